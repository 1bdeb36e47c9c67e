//! The one shape that every sprite kind becomes.

use glam::{BVec2, Vec2};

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
    /// The axes on which it goes on past the quad.
    pub endless: BVec2,
}

impl Quad {
    pub fn rect(&self) -> Rect {
        let min = -self.anchor * self.size;
        Rect { min, max: min + self.size }
    }
}
