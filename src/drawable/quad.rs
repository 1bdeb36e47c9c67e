//! The one shape that every sprite kind becomes.

use glam::{BVec2, UVec2, Vec2};

use crate::{PixelRect, Rect};

/// A rectangle in a node's own space, and how its frame fills it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Quad {
    pub size: Vec2,
    /// The fraction of `size` that lies before the node's origin.
    pub anchor: Vec2,
    pub flip: BVec2,
    /// The part of the frame that it shows, if not all.
    pub region: Option<PixelRect>,
    pub pattern: Option<Pattern>,
}

/// Three by three bands, each of which repeats its part of the frame.
///
/// A nine-slice uses all of them. A repeating sprite has only the middle one. Counts are stored
/// rather than periods, so that a period follows the snapped edges.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pattern {
    /// The left, top, right and bottom inner edges, as fractions of the size.
    pub edges: [f32; 4],
    /// The same edges in the frame, in texels from its top left.
    pub slices: [f32; 4],
    /// Repeats across the middle column, in the top, middle and bottom rows. Negative if mirrored.
    pub across: [f32; 3],
    /// Repeats down the middle row, in the left, middle and right columns. Negative if mirrored.
    pub down: [f32; 3],
    /// How far the pattern has scrolled, in repeats, from 0 to 2.
    pub phase: Vec2,
    /// How fast it scrolls on, in texels a second.
    pub velocity: Vec2,
    /// The axes on which it goes on past the quad.
    pub endless: BVec2,
}

impl Quad {
    #[inline]
    pub fn scrolls(&self) -> bool {
        self.pattern.as_ref().is_some_and(|pattern| pattern.velocity != Vec2::ZERO)
    }

    pub fn rect(&self) -> Rect {
        let min = -self.anchor * self.size;
        Rect { min, max: min + self.size }
    }

    /// The texel that a point of the unit square shows, in a frame of `size`. The shaders do the same.
    pub fn texel_at(&self, unit: Vec2, size: UVec2) -> UVec2 {
        let unit = Vec2::select(self.flip, 1.0 - unit, unit);
        let region = self.region.unwrap_or(PixelRect::at(UVec2::ZERO, size));
        let Some(pattern) = &self.pattern else {
            return region.origin() + (unit * region.size().as_vec2()).as_uvec2();
        };
        let band = |axis: usize| match pattern.endless.test(axis) {
            true => 1,
            false => {
                usize::from(unit[axis] >= pattern.edges[axis])
                    + usize::from(unit[axis] >= pattern.edges[axis + 2])
            }
        };
        UVec2::from_array([0, 1].map(|axis| {
            let (own, other) = (band(axis), band(1 - axis));
            let edges = [0.0, pattern.edges[axis], pattern.edges[axis + 2], 1.0];
            let slices = [0.0, pattern.slices[axis], pattern.slices[axis + 2], size[axis] as f32];
            let repeats = if own == 1 { [pattern.across, pattern.down][axis][other] } else { 1.0 };
            let turns = (unit[axis] - edges[own]) / (edges[own + 1] - edges[own]) * repeats.abs()
                + pattern.phase[axis];
            let is_mirrored = repeats < 0.0 && turns.rem_euclid(2.0) >= 1.0;
            let along =
                if is_mirrored { 1.0 - turns.rem_euclid(1.0) } else { turns.rem_euclid(1.0) };
            (slices[own] + along * (slices[own + 1] - slices[own])) as u32
        }))
    }
}
