//! Writes a text: a record for each glyph, and one header that they all name as their side data.
//!
//! The header is four texels: the linear part; the origin, and the step from there to the text's
//! corner; the tint; and a distance field's range and outline. A glyph's first texel is its place
//! from that corner, then either its em and packed bounds or its frame's size. So moving or fading
//! a text uploads only the header, and its glyphs stay rigid wherever it is.

use std::sync::Arc;

use glam::Vec2;

use super::Recorder;
use super::heap::{Heap, Span};
use super::parts::Visit;
use super::rasters::scale_of;
use crate::assets::{FrameData, Store};
use crate::drawable::frame_data;
use crate::drawable::text::{Glyph, Glyphs, Layer, Picture};
use crate::layout::{Texel, feature, floats, glyph_bits, record_bits, row_word};
use crate::{Color, Rect, Text};

/// What the recorder keeps for a text.
pub(super) struct TextRecord {
    header: Span,
    counted: Counted,
}

/// The glyphs that a text has told `Rasters` of.
pub(super) struct Counted {
    pub glyphs: Arc<Glyphs>,
    pub row: u32,
    pub list: u32,
    /// From the text's units to the row's.
    pub scale: f32,
}

impl Recorder {
    /// Returns how many records it wrote.
    pub(super) fn write_text(&mut self, store: &Store, visit: &Visit, text: &Text) -> usize {
        let Some(glyphs) = &text.glyphs else { return 0 };
        let branch = self.states[visit.node as usize].branch;
        let (row, list) = (self.branches[branch].context.row, self.branches[branch].context.list);
        let linear = visit.placement.linear.as_mat2();
        let counted = Counted { glyphs: glyphs.clone(), row, list, scale: scale_of(linear) };
        let old = self.branches[branch].text.take();
        self.rasters.swap(old.as_ref().map(|old| &old.counted), Some(&counted));
        let header = old.map(|old| old.header).unwrap_or_default();
        let kept = self.branches[branch].text.insert(TextRecord { header, counted });

        let (origin, step) =
            (visit.placement.origin.as_vec2(), text.corner() - visit.placement.pivot);
        let range = glyphs.distance_range.unwrap_or_default();
        let texels = [
            floats(linear.to_cols_array()),
            floats([origin.x, origin.y, step.x, step.y]),
            visit.look.tint.texel(),
            floats([range, text.style.outline_width(), 0.0, 0.0]),
        ];
        let (differs, [own_flags, row, header]) =
            visit.write_header(&mut self.memory.heap, &mut kept.header, &texels);
        self.stats.records_patched += u32::from(differs);

        self.truncate_parts(store, branch, glyphs.all.len());
        let parts = &mut self.branches[branch].parts;
        parts.reserve_exact(glyphs.all.len() - parts.len());
        let end = text.revealed_end();
        for (index, glyph) in glyphs.all.iter().enumerate() {
            let (first, flags, color, frame) = describe(store, glyphs, glyph, text.color_of(glyph));
            let is_hidden = !visit.look.visible || glyph.offset as usize >= end;
            let flags = flags | own_flags | (u32::from(is_hidden) * record_bits::HIDDEN);
            let color = u32::from_le_bytes(color.to_rgba8());
            let second = [color, flags, row | row_word::GLYPH, header];
            let features = feature::GLYPHS
                | feature::SNAPS
                | (u32::from(flags & glyph_bits::DISTANCE != 0) * feature::DISTANCE)
                | frame.map_or(0, FrameData::features);
            let texture = frame.map_or(0, FrameData::texture_slot);
            self.put_headed(store, visit, index, [first, second], (texture, features));
        }
        glyphs.all.len()
    }

    pub(super) fn free_text(&mut self, branch: u32) {
        if let Some(mut text) = self.branches[branch].text.take() {
            self.rasters.swap(Some(&text.counted), None);
            text.header.write(&mut self.memory.heap, &[]);
        }
    }
}

/// A glyph's first texel, its frame and flags, its colour, and its frame's data if it has one.
#[inline]
fn describe<'a>(
    store: &'a Store,
    glyphs: &Glyphs,
    glyph: &Glyph,
    color: Color,
) -> (Texel, u32, Color, Option<&'a FrameData>) {
    let Vec2 { x, y } = glyph.at;
    match glyph.picture {
        Picture::Vector { entry, em } => {
            let (bounds, has_colors) = store.glyph(entry);
            let is_untinted = has_colors && glyph.layer == Layer::Fill;
            let color = if is_untinted { Color::WHITE.with_alpha(color.a) } else { color };
            let first = [x.to_bits(), y.to_bits(), em.to_bits(), bounds];
            (first, (entry / 2) | glyph_bits::VECTOR, color, None)
        }
        Picture::Frame { index, grown } => {
            let (frame, size) = glyphs.frames[index as usize];
            let frame = frame_data(store, Some(frame));
            let is_distance = glyphs.distance_range.is_some() && glyph.layer != Layer::Icon;
            let flags = frame.map_or(0, |frame| frame.address / 2)
                | (u32::from(is_distance) * glyph_bits::DISTANCE)
                | (u32::from(grown) * glyph_bits::GROWN);
            (floats([x, y, size.x, size.y]), flags, color, frame)
        }
    }
}

/// What a record covers about its pen, if it is a vector glyph.
#[inline]
pub(super) fn vector_bounds(heap: &Heap, record: u32) -> Option<Rect> {
    (heap.get(record + 1)[1] & glyph_bits::VECTOR != 0).then(|| {
        let (em, bounds) = (heap.get_floats(record)[2], Store::glyph_bounds(heap.get(record)[3]));
        Rect { min: bounds.min * em, max: bounds.max * em }
    })
}
