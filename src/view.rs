//! Cameras. Nothing that is recorded depends on one.

use glam::{DAffine2, DMat2, DVec2, Mat4, UVec2, Vec2};

use crate::error::check;
use crate::math::sin_cos;
use crate::projection::Projection;
use crate::{Handle, Image, NodeId, PixelRect, Rect, Result};

/// Which part of a scene is drawn, where, and through what camera.
///
/// A view is a plain value: make a new one each frame. *World* space is the scene's, in units.
/// *Screen* space is the whole target's, in physical pixels from its top left. One unit covers
/// `zoom * scale_factor` pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The node that is drawn, with its descendants. It keeps its place in the world.
    pub root: NodeId,
    /// The part of the target that is drawn to, in physical pixels.
    pub viewport: PixelRect,
    /// The world point in the middle of the viewport. With `None`, the world's origin is at the
    /// viewport's top left, as suits a HUD.
    pub center: Option<DVec2>,
    /// A world point that stays on one screen pixel while its distance from `center` is constant.
    pub target: Option<DVec2>,
    /// Logical pixels per unit. The default is 1.
    pub zoom: f64,
    /// How far the camera is turned clockwise, in radians. The default is 0.
    pub rotation: f32,
    /// Physical pixels per logical pixel. The default is 1.
    pub scale_factor: f64,
    /// Moves the picture within the viewport, in physical pixels. The default is 0.
    pub shift: DVec2,
    /// A bit for each layer that it shows; see [`Audience`](crate::Audience). The default is all.
    pub layers: u32,
    /// The image that it draws to instead of the target; see [`to_image`](Self::to_image).
    pub image: Option<Image>,
    /// The game's own matrix from the world to clip space; see [`projected`](Self::projected).
    pub projection: Option<Mat4>,
    /// With no projection, the nearest and the farthest depth. The default is 0 and 1.
    pub depth_range: (f32, f32),
    /// Whether the depth buffer holds 1 for what is nearest, and 0 for what is farthest.
    pub reversed_depth: bool,
}

impl View {
    /// Shows `root` on a whole target of `size` physical pixels, with (0, 0) at the top left.
    ///
    /// The first view of a node that has no recording of its own gives it one.
    pub fn of<T>(root: Handle<T>, size: impl Into<UVec2>) -> Self {
        Self {
            root: root.any(),
            viewport: PixelRect::at(UVec2::ZERO, size.into()),
            center: None,
            target: None,
            zoom: 1.0,
            rotation: 0.0,
            scale_factor: 1.0,
            layers: u32::MAX,
            image: None,
            shift: DVec2::ZERO,
            projection: None,
            depth_range: (0.0, 1.0),
            reversed_depth: false,
        }
    }

    /// Puts a world point in the middle of the viewport.
    pub fn centered_on(self, center: impl Into<DVec2>) -> Self {
        Self { center: Some(center.into()), ..self }
    }

    /// Centres on `target + offset`, and rounds the offset apart from the target, so that a
    /// snapped sprite at `target` does not tremble as the camera leads or trails it.
    pub fn following(self, target: impl Into<DVec2>, offset: impl Into<DVec2>) -> Self {
        let target = target.into();
        Self { target: Some(target), ..self.centered_on(target + offset.into()) }
    }

    /// Sets the logical pixels per unit.
    pub fn zoomed(self, zoom: f64) -> Self {
        Self { zoom, ..self }
    }

    /// Turns the camera clockwise, in radians, so that the world appears turned the other way.
    pub fn rotated(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Draws to a part of the target, given in physical pixels.
    pub fn in_viewport(self, viewport: PixelRect) -> Self {
        Self { viewport, ..self }
    }

    /// Sets the physical pixels per logical pixel, as the window reports it.
    pub fn with_scale_factor(self, scale_factor: f64) -> Self {
        Self { scale_factor, ..self }
    }

    /// Moves the picture by physical pixels without moving the camera, so that parallax stays as it
    /// is. For a screen shake, or for drawing a large picture in pieces.
    pub fn shifted(self, shift: impl Into<DVec2>) -> Self {
        Self { shift: shift.into(), ..self }
    }

    /// Shows only nodes that are in one of these layers, or in none in particular.
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Draws to an image from [`Assets::add_render_image`](crate::Assets::add_render_image) instead
    /// of the target. The viewport is then a part of that image.
    ///
    /// Such views are drawn in order while the frame is prepared, and the first for an image clears it
    /// to transparent. The image keeps its picture in frames that have no view for it. Preparing
    /// fails if the view shows the image that it draws to.
    pub fn to_image(self, image: Image) -> Self {
        Self { image: Some(image), ..self }
    }

    /// Draws through the game's own view-projection matrix, with each node's depth as its z.
    ///
    /// The centre, rotation and shift then play no part, nor do snapping and parallax. The zoom says
    /// how many pixels a unit is likely to cover: text, the edges of shapes, and fixed sizes with no
    /// matrix are made for that. Tile layers are culled, but other quads are left to the GPU.
    pub fn projected(self, clip_from_world: Mat4) -> Self {
        Self { projection: Some(clip_from_world), ..self }
    }

    /// Sets the nearest and the farthest depth, for a view with no projection. What lies outside
    /// them is drawn at the nearer of the two.
    pub fn with_depth_range(self, near: f32, far: f32) -> Self {
        Self { depth_range: (near, far), ..self }
    }

    /// For a depth buffer that is cleared to 0, in which greater is nearer. A `Window` or an
    /// [`Offscreen`](crate::Offscreen) clears it so if any of a frame's views says this.
    pub fn with_reversed_depth(self) -> Self {
        Self { reversed_depth: true, ..self }
    }

    /// From the world to the screen, before snapping and parallax. It ignores a projection.
    pub fn screen_from_world(&self) -> DAffine2 {
        let linear = self.linear();
        DAffine2::from_mat2_translation(linear, self.focus() - linear * self.camera())
    }

    /// Where a world point is on the screen.
    pub fn world_to_screen(&self, point: impl Into<DVec2>) -> Vec2 {
        match Projection::of(self, None, 0.0) {
            Some(projection) => projection.to_screen(point.into()),
            None => (self.linear() * (point.into() - self.camera()) + self.focus()).as_vec2(),
        }
    }

    /// The world point at a screen position, such as the cursor's. Through a projection, it is the
    /// one at depth 0, or NaN if the cursor's ray does not meet that plane.
    pub fn screen_to_world(&self, point: Vec2) -> DVec2 {
        match Projection::of(self, None, 0.0) {
            Some(projection) => projection.to_plane(point).unwrap_or(DVec2::NAN),
            None => self.linear().inverse() * (point.as_dvec2() - self.focus()) + self.camera(),
        }
    }

    /// The bounds of what the viewport shows of the world.
    pub fn world_bounds(&self) -> Rect {
        match Projection::of(self, None, 0.0) {
            Some(projection) => projection.area(self.screen_rect()),
            None => self.screen_rect().transformed(self.screen_from_world().inverse().as_affine2()),
        }
    }

    pub(crate) fn screen_rect(&self) -> Rect {
        Rect { min: self.viewport.origin().as_vec2(), max: self.viewport.end().as_vec2() }
    }

    /// Zoom, scale factor and rotation.
    pub(crate) fn linear(&self) -> DMat2 {
        let (sin, cos) = sin_cos(self.rotation);
        DMat2::from_cols_array(&[cos, -sin, sin, cos]) * (self.zoom * self.scale_factor)
    }

    /// Undoes zoom and rotation about a world point.
    pub(crate) fn unzoom_about(&self, anchor: DVec2) -> DAffine2 {
        let linear = self.linear().inverse() * self.scale_factor;
        DAffine2::from_mat2_translation(linear, anchor - linear * anchor)
    }

    /// The world point that the camera looks at.
    pub(crate) fn camera(&self) -> DVec2 {
        self.center.unwrap_or_default()
    }

    /// The screen point that the camera looks at.
    pub(crate) fn focus(&self) -> DVec2 {
        let half = self.center.map_or(DVec2::ZERO, |_| self.viewport.size().as_dvec2() * 0.5);
        self.viewport.origin().as_dvec2() + half + self.shift
    }

    pub(crate) fn check(&self) -> Result<()> {
        let (camera, target) = (self.camera().as_vec2(), self.target.unwrap_or_default().as_vec2());
        check::finite("a view's centre", &[camera.x, camera.y, target.x, target.y])?;
        check::finite("a view's shift", &self.shift.as_vec2().to_array())?;
        check::finite("a view's rotation", &[self.rotation])?;
        check::finite("a view's projection", self.projection.unwrap_or_default().as_ref())?;
        check::positive(
            "a view's depth range",
            &[(self.depth_range.1 - self.depth_range.0).abs()],
        )?;
        check::positive("a view's scale factor", &[self.scale_factor as f32])?;
        check::positive("a view's zoom", &[(self.zoom * self.scale_factor) as f32])
    }
}
