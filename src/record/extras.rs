//! What a record has besides its looks: parameters, playback, depth. Most have none, and pay nothing.
//!
//! They end a sprite's side data, or come ahead of the header of a text or a shape.
//! `shaders/extras.wgsl` reads them.

use glam::{DMat2, Vec2, Vec4};

use super::encode::{Look, side_len};
use super::heap::Heap;
use crate::clock::Clock;
use crate::drawable::Pattern;
use crate::layout::{Texel, floats, row_word, side_bits};
use crate::{Blend, Rect};

pub(super) const MORE_TEXELS: u32 = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Extras {
    pub params: Vec4,
    /// The node's own time, from its row's.
    pub playback: Clock,
    /// From the row.
    pub depth: f32,
}

impl Look {
    #[inline]
    pub fn params(&self) -> Option<Texel> {
        (self.extras.params != Vec4::ZERO).then(|| floats(self.extras.params.into()))
    }

    #[inline]
    pub fn needs_more(&self) -> bool {
        self.extras.playback != Clock::SAME
            || self.extras.depth != 0.0
            || self.style.traits.reads_local
    }

    /// `local` is a quad's box in its node's space; for a header, its corner is the pivot.
    pub fn more(
        &self,
        local: Rect,
        linear: DMat2,
        pattern: Option<&Pattern>,
    ) -> [Texel; MORE_TEXELS as usize] {
        let [low, high, rate] = self.extras.playback.words();
        let reach = (linear.x_axis.abs() + linear.y_axis.abs()).as_vec2() * self.style.traits.reach;
        [
            [low, high, rate, self.extras.depth.to_bits()],
            floats([local.min.x, local.min.y, local.size().x, local.size().y]),
            pattern.map_or([0; 4], scroll_rates),
            floats([reach.x, reach.y, 0.0, 0.0]),
        ]
    }

    /// The flags that its style gives a record, and the record's row word.
    #[inline]
    pub fn words(&self) -> (u32, u32) {
        let flags = ((self.snap as u32) << crate::layout::record_bits::SNAP_SHIFT)
            | (u32::from(self.style.blend == Blend::Add) * crate::layout::record_bits::ADDS);
        (flags, self.row | (u32::from(self.style.traits.reach > 0.0) * row_word::DISPLACED))
    }

    /// What goes ahead of a header, if anything must.
    pub fn ahead_of_header(
        &self,
        linear: DMat2,
        pivot: Vec2,
    ) -> Option<[Texel; side_bits::EXTRAS_TEXELS as usize]> {
        (self.style.material != 0 || self.needs_more() || self.params().is_some()).then(|| {
            let [a, b, c, d] = self.more(Rect { min: pivot, max: pivot }, linear, None);
            [self.params().unwrap_or_default(), a, b, c, d, [0; 4]]
        })
    }
}

/// For each axis, the 64-bit fraction of two repeats that it scrolls in a microsecond.
fn scroll_rates(pattern: &Pattern) -> Texel {
    let [x, y] = [0, 1].map(|axis| {
        let cycle = 2e6 * f64::from(pattern.slices[axis + 2].max(1.0));
        (f64::from(pattern.velocity[axis]) / cycle * (1u128 << 64) as f64).round() as i128 as u64
    });
    [x as u32, (x >> 32) as u32, y as u32, (y >> 32) as u32]
}

/// The address of the four texels after a record's parameters, or 0.
fn more_at([_, _, row, side]: Texel) -> u32 {
    match (row & row_word::EXTRAS != 0, side & side_bits::MORE != 0) {
        (true, _) => side - side_bits::EXTRAS_TEXELS + 1,
        (_, true) => (side & side_bits::ADDRESS) + side_len(side) - MORE_TEXELS,
        _ => 0,
    }
}

/// How far a material can move a record's corners, in the space of its row.
pub(super) fn reach(heap: &Heap, record: u32) -> Vec2 {
    Vec2::from_slice(&heap.get_floats(more_at(heap.get(record + 1)) + 3))
}

/// A record's depth, from its row.
pub(super) fn depth(heap: &Heap, record: u32) -> f32 {
    heap.get_floats(more_at(heap.get(record + 1)))[3]
}
