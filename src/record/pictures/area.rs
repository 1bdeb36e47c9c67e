//! Rectangles of whole pixels, counted from a group's origin.

use glam::{DVec2, I64Vec2, UVec2};

use crate::Rect;

/// Further than any view is from a node, and far from overflow.
const FAR: f64 = (1u64 << 48) as f64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub min: I64Vec2,
    pub max: I64Vec2,
}

/// The pixel at or before a point, which may be infinitely far.
pub(super) fn pixel(point: DVec2) -> I64Vec2 {
    point.floor().max(DVec2::splat(-FAR)).min(DVec2::splat(FAR)).as_i64vec2()
}

impl Area {
    /// The pixels that a rectangle touches.
    pub fn around(rect: Rect) -> Self {
        match rect.is_empty() {
            true => Self::default(),
            false => Self { min: pixel(rect.min.into()), max: pixel(rect.max.ceil().into()) },
        }
    }

    /// As a reach: this far each way.
    pub fn radius(x: i64, y: i64) -> Self {
        Self { min: -I64Vec2::new(x, y), max: I64Vec2::new(x, y) }
    }

    pub fn rect(self) -> Rect {
        match self.is_empty() {
            true => Rect::EMPTY,
            false => Rect { min: self.min.as_vec2(), max: self.max.as_vec2() },
        }
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    pub fn span(self) -> I64Vec2 {
        self.max - self.min
    }

    /// Of one that fits in a texture.
    pub fn size(self) -> UVec2 {
        self.span().as_uvec2()
    }

    pub fn holds(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn moved(self, step: I64Vec2) -> Self {
        Self { min: self.min + step, max: self.max + step }
    }

    /// Where its pixels can get to, if each moves by anything within `reach`.
    pub fn spread(self, reach: Self) -> Self {
        Self { min: self.min + reach.min, max: self.max + reach.max }
    }

    /// Where the pixels that get to it can come from.
    pub fn gathered(self, reach: Self) -> Self {
        Self { min: self.min - reach.max, max: self.max - reach.min }
    }

    /// The same, in pixels that are `1 << level` times as large.
    pub fn coarser(self, level: u32) -> Self {
        Self { min: self.min >> level, max: (self.max + ((1 << level) - 1)) >> level }
    }

    /// The part within `bounds`, or else one pixel, since a texture cannot be empty.
    pub fn within(self, bounds: Self) -> Self {
        let part = self.intersection(bounds);
        if part.is_empty() { Self { min: self.min, max: self.min + 1 } } else { part }
    }

    /// Cuts it into the fewest equal parts of at most `side` pixels a side.
    pub fn split(self, side: i64) -> impl Iterator<Item = Self> {
        let count = (self.span() + (side - 1)) / side;
        let corner = move |index: I64Vec2| self.min + self.span() * index / count;
        (0..count.x * count.y).map(move |index| {
            let index = I64Vec2::new(index % count.x, index / count.x);
            Self { min: corner(index), max: corner(index + 1) }
        })
    }
}
