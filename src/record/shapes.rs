//! Writes a shape: a record for each piece, and one header that they all name as their side data.
//!
//! The header starts as a text's does, with the linear part, the origin and the step to the centre
//! of the box, and the tint; `shape_bits` lists the rest. A record's first texel is its quad from
//! that centre, and its colour is its number. So moving a shape uploads one texel, however long.

use std::sync::Arc;

use glam::Vec2;
use smallvec::SmallVec;

use super::Recorder;
use super::heap::Span;
use super::parts::Visit;
use super::tint::Tint;
use crate::assets::Store;
use crate::drawable::shape::{Path, directions};
use crate::layout::{Texel, feature, floats, record_bits, row_word, shape_bits};
use crate::{Border, Cap, Color, Form, Paint, Shadow, Shape};

/// What the recorder keeps for a shape.
#[derive(Default)]
pub(super) struct ShapeRecord {
    header: Span,
    segments: Span,
    /// What `segments` holds.
    path: Option<Arc<Path>>,
}

impl Recorder {
    /// Returns how many records it wrote.
    pub(super) fn write_shape(&mut self, store: &Store, visit: &Visit, shape: &Shape) -> usize {
        let branch = self.states[visit.node as usize].branch;
        let (kept, heap) = (&mut self.branches[branch].shape, &mut self.memory.heap);
        let (kept, mut differs) = (kept.get_or_insert_default(), false);
        if kept.path.as_ref().map(Arc::as_ptr) != shape.path.as_ref().map(Arc::as_ptr) {
            kept.path.clone_from(&shape.path);
            differs = kept.segments.write(heap, shape.path.as_ref().map_or(&[], |it| &it.texels));
        }
        let texels = header(visit, shape, kept.segments.address);
        let (header_differs, [flags, row, header]) =
            visit.write_header(heap, &mut kept.header, &texels);
        let patched = self.stats.records_patched;
        differs |= header_differs;

        let flags =
            flags | (u32::from(!visit.look.visible || shape.is_empty()) * record_bits::HIDDEN);
        let row = row | row_word::SHAPE | (u32::from(visit.as_tile) * row_word::TILE);
        let features = feature::SHAPES
            | (u32::from(shape.path.is_some()) * feature::PATHS)
            | (u32::from(visit.look.snap != crate::PixelSnap::None) * feature::SNAPS);
        let mut count = 0;
        for piece in shape.pieces() {
            let texels = [pairs(piece.min, piece.size()), [count as u32, flags, row, header]];
            self.put_headed(store, visit, count, texels, (0, features));
            count += 1;
        }
        self.truncate_parts(store, branch, count);
        self.stats.records_patched += u32::from(differs && self.stats.records_patched == patched);
        count
    }

    pub(super) fn free_shape(&mut self, branch: u32) {
        if let Some(mut kept) = self.branches[branch].shape.take() {
            kept.header.write(&mut self.memory.heap, &[]);
            kept.segments.write(&mut self.memory.heap, &[]);
        }
    }
}

fn header(visit: &Visit, shape: &Shape, segments: u32) -> SmallVec<[Texel; 32]> {
    let size = shape.size();
    let (kind, details) = match shape.form {
        Form::Rect(_) => (shape_bits::RECT, floats(shape.radii.map(|it| it.min(size.x)))),
        Form::Ellipse(_) => (shape_bits::ELLIPSE, [0; 4]),
        Form::Arc { start, sweep, .. } | Form::Pie { start, sweep, .. } => {
            let [middle, end] = directions(start, sweep);
            (shape_bits::ARC, pairs(middle, end))
        }
        Form::Polyline(_) => (shape_bits::POLYLINE, [0; 4]),
        Form::Polygon(_) => (shape_bits::POLYGON, [0; 4]),
    };
    let ends = shape.ends().map_or(0, |cap| match cap {
        Cap::Butt => shape_bits::FLAT_ENDS,
        Cap::Round => shape_bits::ROUND_ENDS,
        Cap::Square => shape_bits::FLAT_ENDS | shape_bits::SQUARE_ENDS,
    });
    let (paint, fill, stops) = match &shape.fill {
        Paint::Solid(solid) => (0, color(*solid), &[][..]),
        Paint::Gradient(it) => {
            let bit = if it.is_radial { shape_bits::RADIAL } else { shape_bits::LINEAR };
            (bit, pairs(it.start, it.reach), it.stops())
        }
    };
    let bits = kind | ends | paint | (u32::from(shape.shadow.is_some()) * shape_bits::SHADOWED);
    let border = shape.border.unwrap_or(Border::new(0.0, Color::TRANSPARENT));
    let shadow = shape.shadow.unwrap_or(Shadow::new(Vec2::ZERO, 0.0, Color::TRANSPARENT));
    let placement = &visit.placement;
    let corner = shape.bounding_box().min - placement.pivot;
    let mut texels = SmallVec::from_slice(&[
        floats(placement.linear.as_mat2().to_cols_array()),
        pairs(placement.origin.as_vec2(), corner + size * 0.5),
        visit.look.tint.texel(),
        floats([size.x, size.y, border.width, shape.half_width()]),
        [bits, segments, corner.x.to_bits(), corner.y.to_bits()],
        details,
        fill,
        color(border.color),
        floats([shadow.offset.x, shadow.offset.y, shadow.blur * 0.5, shadow.spread]),
        color(shadow.color),
    ]);
    for (index, &(offset, stop)) in stops.iter().enumerate() {
        let [red_green, blue_alpha, ..] = color(stop);
        texels.push([red_green, blue_alpha, offset.to_bits(), (stops.len() - 1 - index) as u32]);
    }
    texels
}

fn pairs(first: Vec2, second: Vec2) -> Texel {
    floats([first.x, first.y, second.x, second.y])
}

fn color(color: Color) -> Texel {
    Tint::of(color, 1.0).texel()
}
