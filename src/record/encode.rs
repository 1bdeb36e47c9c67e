//! Quads to records and back. No snapped value and no view is ever in a record.

use glam::{Affine2, DMat2, DVec2, Mat2, Vec2, vec2};

use super::batch::Style;
use super::extras::{self, Extras, MORE_TEXELS};
use super::heap::Heap;
use super::tint::Tint;
use crate::assets::FrameData;
use crate::drawable::Quad;
use crate::layout::{MAX_FRAMES, Texel, floats, pack_pair, record_bits, row_word, side_bits};
use crate::{PixelSnap, Rect};

pub(super) const RECORD_TEXELS: u32 = 2;

/// Where a quad is, in the space of its row.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The point that `PixelSnap::Position` snaps.
    pub origin: DVec2,
    pub linear: DMat2,
    /// The point of the quad's own space that lies at `origin`.
    pub pivot: Vec2,
}

impl Placement {
    /// The same, for something placed by `transform` in this one's space.
    #[inline]
    pub fn inner(&self, transform: glam::DAffine2) -> Self {
        let origin = self.origin + self.linear * (transform.translation - self.pivot.as_dvec2());
        Self { origin, linear: self.linear * transform.matrix2, pivot: Vec2::ZERO }
    }
}

/// How a quad looks, apart from its row.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub tint: Tint,
    pub visible: bool,
    pub snap: PixelSnap,
    /// The address of the row.
    pub row: u32,
    pub style: Style,
    pub extras: Extras,
}

#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    pub quad: &'a Quad,
    pub frame: Option<&'a FrameData>,
    pub placement: Placement,
    pub look: Look,
    /// The fractions of its width between which it is drawn, if not all.
    pub strip: Option<Vec2>,
    /// For a tile, which must stay joined to its neighbours: whether its grid is orthogonal.
    pub tile: Option<bool>,
    /// What it covers of its node's space, if that is not the quad's own.
    pub local: Option<Rect>,
}

/// A quad's size, anchor and region, as a record holds them.
pub(super) struct QuadGeometry {
    size: Vec2,
    bits: u32,
    shape: Option<[Texel; 2]>,
}

impl QuadGeometry {
    const BITS: u32 = (15 << record_bits::ANCHOR_SHIFT) | record_bits::HIDDEN;

    #[inline(always)]
    pub fn new(quad: &Quad, linear: Mat2, pivot: Vec2) -> Self {
        // An upright quad anchored at an edge or the middle needs no side data.
        let half = |anchor: f32| u32::from(anchor == 0.5) + 2 * u32::from(anchor == 1.0);
        let halves = glam::uvec2(half(quad.anchor.x), half(quad.anchor.y));
        let upright = linear.x_axis.y == 0.0 && linear.y_axis.x == 0.0 && pivot == Vec2::ZERO;
        if upright && halves.as_vec2() * 0.5 == quad.anchor && quad.region.is_none() {
            let (size, bits) =
                (quad.size * vec2(linear.x_axis.x, linear.y_axis.y), halves.x | (halves.y << 2));
            return Self { size, bits: bits << record_bits::ANCHOR_SHIFT, shape: None };
        }
        let ([across, down, step], region) = (
            edges_and_step(quad.size, quad.anchor, linear, pivot),
            quad.region.unwrap_or_default(),
        );
        let pair = |pair: glam::UVec2| pack_pair(pair.min(glam::UVec2::splat(u16::MAX.into())));
        let second =
            [step.x.to_bits(), step.y.to_bits(), pair(region.origin()), pair(region.size())];
        // Zero stands for no region, so an empty one is hidden instead.
        let is_empty = quad.region.is_some_and(|region| region.size().min_element() == 0);
        let shape = Some([floats([across.x, across.y, down.x, down.y]), second]);
        Self { size: quad.size, bits: u32::from(is_empty) * record_bits::HIDDEN, shape }
    }

    /// Gives a shown record this geometry, an origin and a colour, if its side data can stay where it
    /// is. Returns whether anything differed.
    #[inline(always)]
    pub fn rewrite(&self, heap: &mut Heap, record: u32, origin: Vec2, color: u32) -> Option<bool> {
        let [_, flags, row, side] = heap.get(record + 1);
        // What follows the shape does not depend on it, but for how far the record is displaced.
        let parts = side & !(side_bits::ADDRESS | side_bits::PARAMS | side_bits::MORE);
        if parts != u32::from(self.shape.is_some()) * side_bits::SHAPE
            || row & row_word::DISPLACED != 0
        {
            return None;
        }
        Some(
            heap.set(record, floats([origin.x, origin.y, self.size.x, self.size.y]))
                | heap.set(record + 1, [color, (flags & !Self::BITS) | self.bits, row, side])
                | self.shape.is_some_and(|shape| heap.set_all(side & side_bits::ADDRESS, &shape)),
        )
    }
}

/// A quad's two edges, and the step from its origin to its corner.
#[inline(always)]
pub(super) fn edges_and_step(size: Vec2, anchor: Vec2, linear: Mat2, pivot: Vec2) -> [Vec2; 3] {
    [linear.x_axis * size.x, linear.y_axis * size.y, linear * (-anchor * size - pivot)]
}

/// Side data being gathered.
#[derive(Default)]
struct Side {
    texels: [Texel; 13],
    len: usize,
    parts: u32,
}

impl Side {
    #[inline(always)]
    fn add(&mut self, part: u32, texels: &[Texel]) {
        self.texels[self.len..][..texels.len()].copy_from_slice(texels);
        (self.len, self.parts) = (self.len + texels.len(), self.parts | part);
    }
}

pub(super) fn side_len(word: u32) -> u32 {
    let parts = [
        (side_bits::SHAPE, 2),
        (side_bits::TINT, 1),
        (side_bits::STRIP, 1),
        (side_bits::PATTERN, 4),
        (side_bits::PARAMS, 1),
        (side_bits::MORE, MORE_TEXELS),
    ];
    parts.iter().map(|&(part, len)| if word & part != 0 { len } else { 0 }).sum()
}

/// Writes a record over `old`, its second texel or zeros. Returns whether anything differed.
#[inline(always)]
pub(super) fn write(heap: &mut Heap, record: u32, old: Texel, content: &Content) -> bool {
    let Content { quad, frame, placement, look, strip, tile, .. } = *content;
    let (origin, linear) = (placement.origin.as_vec2(), placement.linear.as_mat2());
    let mut side = Side::default();
    let (flags, row) = look.words();
    let mut flags = flags
        | (u32::from(quad.flip.x) * record_bits::FLIP_X)
        | (u32::from(quad.flip.y) * record_bits::FLIP_Y)
        | (u32::from(!look.visible) * record_bits::HIDDEN);
    let row = row
        | tile.map_or(0, |square| {
            if square { row_word::TILE } else { row_word::TILE | row_word::INTERLOCKS }
        });

    let QuadGeometry { size, bits, shape } = QuadGeometry::new(quad, linear, placement.pivot);
    flags |= bits;
    if let Some(shape) = &shape {
        side.add(side_bits::SHAPE, shape);
    }
    let color = look.tint.bytes().unwrap_or_else(|| {
        side.add(side_bits::TINT, &[look.tint.texel()]);
        u32::MAX
    });
    if let Some(strip) = strip {
        side.add(side_bits::STRIP, &[floats([strip.x, strip.y, 0.0, 0.0])]);
    }
    if let Some(pattern) = &quad.pattern {
        let repeats = |[a, b, c]: [f32; 3], phase| floats([a, b, c, phase]);
        let (across, down) =
            (repeats(pattern.across, pattern.phase.x), repeats(pattern.down, pattern.phase.y));
        side.add(
            side_bits::PATTERN,
            &[floats(pattern.edges), floats(pattern.slices), across, down],
        );
        flags |= (u32::from(pattern.endless.x) * record_bits::ENDLESS_X)
            | (u32::from(pattern.endless.y) * record_bits::ENDLESS_Y);
    }
    if let Some(params) = look.params() {
        side.add(side_bits::PARAMS, &[params]);
    }
    if look.needs_more() || quad.scrolls() {
        let local = content.local.unwrap_or_else(|| quad.rect());
        side.add(side_bits::MORE, &look.more(local, placement.linear, quad.pattern.as_ref()));
    }

    let mut side_address = old[3] & side_bits::ADDRESS;
    if side.parts != old[3] & !side_bits::ADDRESS {
        free_side(heap, old);
        side_address = if side.parts == 0 { 0 } else { heap.take(side.len as u32) };
    }
    let frame = frame.map_or(0, |frame| frame.address / 2);
    heap.set(record, floats([origin.x, origin.y, size.x, size.y]))
        | heap.set(record + 1, [color, frame | flags, row, side_address | side.parts])
        | heap.set_all(side_address, &side.texels[..side.len])
}

/// Frees the side data that a record's second texel names.
#[inline]
pub(super) fn free_side(heap: &mut Heap, second: Texel) {
    // A glyph has no parts: what it names is its text's.
    if second[3] & !side_bits::ADDRESS != 0 {
        heap.free(second[3] & side_bits::ADDRESS, side_len(second[3]));
    }
}

pub(super) fn snap_of(flags: u32) -> PixelSnap {
    [PixelSnap::None, PixelSnap::Position, PixelSnap::Geometry]
        [(flags >> record_bits::SNAP_SHIFT) as usize & 3]
}

/// The fractions of its width between which a record with this side word is drawn.
pub(super) fn strip(heap: &Heap, side: u32) -> std::ops::RangeInclusive<f32> {
    let [first, last, ..] = heap.get_floats(
        (side & side_bits::ADDRESS) + side_len(side & (side_bits::SHAPE | side_bits::TINT)),
    );
    first..=last
}

/// Half the address of the frame that a record's second texel names.
#[inline]
pub(super) fn frame_of(second: Texel) -> u32 {
    second[1] % MAX_FRAMES
}

/// From the unit square to a record's quad, in the space of its row.
#[inline(always)]
pub(super) fn shape(heap: &Heap, record: u32) -> Affine2 {
    if heap.get(record + 1)[2] & (row_word::GLYPH | row_word::SHAPE) != 0 {
        return headed_shape(heap, record);
    }
    let ([x, y, width, height], [_, flags, _, side]) =
        (heap.get_floats(record), heap.get(record + 1));
    if side & side_bits::SHAPE == 0 {
        let halves = (glam::uvec2(flags, flags >> 2) >> record_bits::ANCHOR_SHIFT) & 3;
        let size = vec2(width, height);
        let corner = vec2(x, y) - halves.as_vec2() * 0.5 * size;
        return Affine2::from_mat2_translation(Mat2::from_diagonal(size), corner);
    }
    let address = side & side_bits::ADDRESS;
    let [step_x, step_y, ..] = heap.get_floats(address + 1);
    Affine2::from_mat2_translation(
        Mat2::from_cols_array(&heap.get_floats(address)),
        vec2(x + step_x, y + step_y),
    )
}

/// The same, for a quad that holds a glyph or a piece of a shape.
#[inline]
fn headed_shape(heap: &Heap, record: u32) -> Affine2 {
    let ([x, y, width, height], header) = (heap.get_floats(record), heap.get(record + 1)[3]);
    let rect = Rect::new(0.0, 0.0, width, height);
    #[cfg(feature = "text")]
    let rect = super::glyphs::vector_bounds(heap, record).unwrap_or(rect);
    let linear = Mat2::from_cols_array(&heap.get_floats(header));
    let [origin_x, origin_y, step_x, step_y] = heap.get_floats(header + 1);
    let corner = vec2(origin_x, origin_y) + linear * (vec2(step_x + x, step_y + y) + rect.min);
    Affine2::from_mat2_translation(linear * Mat2::from_diagonal(rect.size()), corner)
}

/// The same, for a quad that holds a record however its material moves its corners.
fn displaced_shape(heap: &Heap, record: u32) -> Affine2 {
    let (Rect { min, max }, reach) = (
        Rect::new(0.0, 0.0, 1.0, 1.0).transformed(shape(heap, record)),
        extras::reach(heap, record),
    );
    Affine2::from_mat2_translation(Mat2::from_diagonal(max - min + reach * 2.0), min - reach)
}

/// Where a row is in the space of its list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum InList {
    /// It is the list's own.
    Own,
    At(Affine2),
    /// That depends on the view.
    Anywhere,
}

impl InList {
    pub fn then(self, step: Affine2) -> Self {
        match self {
            Self::Own => Self::At(step),
            Self::At(outer) => Self::At(outer * step),
            Self::Anywhere => self,
        }
    }
}

/// What a record covers, in the space of its list: nothing if it is hidden, or has overflowed.
#[inline(always)]
pub(super) fn bounds(heap: &Heap, record: u32, row: &InList) -> Rect {
    if heap.get(record + 1)[1] & record_bits::HIDDEN != 0 && *row != InList::Anywhere {
        return Rect::EMPTY;
    }
    let is_endless =
        heap.get(record + 1)[1] & (record_bits::ENDLESS_X | record_bits::ENDLESS_Y) != 0;
    let is_displaced = heap.get(record + 1)[2] & row_word::DISPLACED != 0;
    let Affine2 { matrix2, translation } = match row {
        InList::Own if !is_endless && !is_displaced => shape(heap, record),
        InList::Own if !is_endless => displaced_shape(heap, record),
        InList::At(outer) if !is_endless && !is_displaced => *outer * shape(heap, record),
        InList::At(outer) if !is_endless => *outer * displaced_shape(heap, record),
        _ => return Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY },
    };
    let (across, down) = (matrix2.x_axis, matrix2.y_axis);
    let min = translation + across.min(Vec2::ZERO) + down.min(Vec2::ZERO);
    let max = translation + across.max(Vec2::ZERO) + down.max(Vec2::ZERO);
    if (max - min + across + down).is_finite() { Rect { min, max } } else { Rect::EMPTY }
}
