//! The rectangle that a node's subtree is cut to.

use crate::error::check;
use crate::{Rect, Result};

/// A rectangle, perhaps with round corners, in a node's own space.
///
/// One with no area, or with a negative size, hides everything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    /// The part that shows.
    pub rect: Rect,
    /// The corners' radii, clockwise from the top left. None counts for more than half a side.
    pub radii: [f32; 4],
}

impl Clip {
    /// From the top left corner and the size, with square corners.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { rect: Rect::new(x, y, width, height), radii: [0.0; 4] }
    }

    /// The same, with all four corners rounded.
    pub const fn rounded(self, radius: f32) -> Self {
        Self { radii: [radius; 4], ..self }
    }

    pub(crate) fn check(clip: &Option<Self>) -> Result<()> {
        let Some(Self { rect, radii }) = clip else { return Ok(()) };
        check::finite("a clip", &[rect.min.x, rect.min.y, rect.size().x, rect.size().y])?;
        check::not_negative("a clip's radii", radii)
    }
}

impl From<Rect> for Clip {
    fn from(rect: Rect) -> Self {
        Self { rect, radii: [0.0; 4] }
    }
}

/// Which views show a subtree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Audience {
    /// A view shows it if this has a bit in common with [`View::layers`](crate::View::layers).
    pub layers: u32,
    /// The least zoom at which it shows.
    pub min_zoom: f32,
    /// It shows below this zoom.
    pub max_zoom: f32,
}

impl Audience {
    /// Every view.
    pub const ALL: Self = Self::layers(u32::MAX);

    /// Views that show any of these layers.
    pub const fn layers(layers: u32) -> Self {
        Self { layers, min_zoom: 0.0, max_zoom: f32::MAX }
    }

    /// Views whose zoom is in this range. Its end may be infinite.
    pub const fn zoom(range: std::ops::Range<f32>) -> Self {
        Self { min_zoom: range.start, max_zoom: range.end, ..Self::ALL }
    }

    /// What is left for a node inside another.
    pub(crate) fn within(self, outer: Self) -> Self {
        let (min_zoom, max_zoom) =
            (self.min_zoom.max(outer.min_zoom), self.max_zoom.min(outer.max_zoom));
        Self { layers: self.layers & outer.layers, min_zoom, max_zoom }
    }

    pub(crate) fn includes(&self, view: &crate::View) -> bool {
        *self == Self::ALL
            || self.layers & view.layers != 0
                && (self.min_zoom..self.max_zoom).contains(&(view.zoom as f32))
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::not_negative(
            "a zoom range",
            &[self.min_zoom, self.max_zoom.clamp(f32::MIN, f32::MAX)],
        )
    }
}
