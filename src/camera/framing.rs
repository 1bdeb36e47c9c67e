//! Panning, zooming and framing a view.

use glam::{DVec2, UVec2, Vec2};

use crate::{PixelRect, Rect, View};

/// These work from the viewport, zoom, rotation and scale factor that the view has, so set those first.
impl View {
    /// The world point in the middle of the viewport, also when [`center`](Self::center) is `None`.
    pub fn middle(&self) -> DVec2 {
        self.center.unwrap_or_else(|| self.linear().inverse() * self.half_size())
    }

    /// Moves the camera so that the world slides by `pixels` physical pixels, as under a drag.
    pub fn panned(self, pixels: Vec2) -> Self {
        self.centered_on(self.middle() - self.linear().inverse() * pixels.as_dvec2())
    }

    /// Sets the zoom, and keeps the world point at a screen position, such as the cursor's, there.
    pub fn zoomed_about(self, point: Vec2, zoom: f64) -> Self {
        let from_point = self.middle() - self.screen_to_world(point);
        self.centered_on(self.middle() + from_point * (self.zoom / zoom - 1.0)).zoomed(zoom)
    }

    /// Centres on `bounds`, at the largest zoom that shows all of them.
    ///
    /// Empty bounds change nothing. A single point, or a viewport with no area, keeps the zoom.
    pub fn fitted(self, bounds: Rect) -> Self {
        if bounds.is_empty() {
            return self;
        }
        let on_screen = self.linear().abs() * bounds.size().as_dvec2();
        let zoom = self.zoom * (self.viewport.size().as_dvec2() / on_screen).min_element();
        self.centered_on(bounds.center()).zoomed(if zoom.is_normal() { zoom } else { self.zoom })
    }

    /// Moves the camera as little as it can so that nothing outside `bounds` shows. Along an axis on
    /// which they are too small for that, it centres on them. Empty bounds change nothing.
    pub fn clamped(self, bounds: Rect) -> Self {
        if bounds.is_empty() {
            return self;
        }
        let reach = self.linear().inverse().abs() * self.half_size();
        let (min, max) = (bounds.min.as_dvec2() + reach, bounds.max.as_dvec2() - reach);
        let center =
            DVec2::select(min.cmple(max), self.middle().max(min).min(max), (min + max) / 2.0);
        // Where the camera is held, rounding from a moving target would shake the world.
        let free = center.cmpeq(self.middle());
        let target = self.target.map(|target| DVec2::select(free, target, center));
        Self { target, ..self.centered_on(center) }
    }

    /// Shows exactly `size` units, each a whole number of physical pixels wide, in the middle of the
    /// viewport. The bars that are left are not drawn to.
    ///
    /// A viewport that is smaller than `size` shows what it can at one pixel to the unit.
    pub fn letterboxed(self, size: impl Into<UVec2>) -> Self {
        let (size, room) = (size.into().max(UVec2::ONE), self.viewport.size());
        let scale = (room / size).min_element().max(1);
        let used = (size * scale).min(room);
        self.in_viewport(PixelRect::at(self.viewport.origin() + (room - used) / 2, used))
            .zoomed(f64::from(scale) / self.scale_factor)
    }

    /// The pixels of the viewport that a rectangle of the world covers: the viewport for a minimap
    /// in a frame that this view shows.
    pub fn viewport_of(&self, rect: Rect) -> PixelRect {
        let Rect { min, max } = rect.transformed(self.screen_from_world().as_affine2());
        let (min, max) = (min.round().as_uvec2(), max.round().as_uvec2());
        PixelRect::at(min, max.saturating_sub(min)).intersection(self.viewport).unwrap_or_default()
    }

    fn half_size(&self) -> DVec2 {
        self.viewport.size().as_dvec2() / 2.0
    }
}
