//! A view, as the shaders read it: all that a pan or zoom uploads.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use glam::{DVec4, Vec2, Vec4};

use crate::View;

/// The reference point moves in steps of about this many pixels.
const REFERENCE_STEP_PX: f64 = 1024.0;

/// See `View` in `shaders/data.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct ViewUniform {
    pub linear: [f32; 4],
    pub reference: Vec2,
    pub fraction: Vec2,
    pub camera: Vec2,
    pub followed: Vec2,
    pub focus: Vec2,
    pub viewport_origin: Vec2,
    pub viewport_size: Vec2,
    pub atlas_texel: Vec2,
    pub clock: [u32; 2],
    pub blends_linear: u32,
    pub soft_edges: u32,
    pub unzoom: Vec2,
    pub zoom: f32,
    pub layers: u32,
    pub clip_from_world: [f32; 16],
    pub eye: [f32; 4],
    pub projects: u32,
    /// Zero, but for a group's picture.
    pub deferred_clip: u32,
    pub nudge: Vec2,
    pub to_target: Vec2,
    pub lights: u32,
    pub padding: u32,
}

impl ViewUniform {
    /// Shaders work from a point near the camera, so that `f32` is as exact far away as at the origin.
    pub fn new(
        view: &View,
        time: Duration,
        atlas_size: Vec2,
        blends_linear: bool,
        soft_edges: bool,
    ) -> Self {
        let (linear, camera) = (view.linear(), view.camera());
        let step = (REFERENCE_STEP_PX / (view.zoom * view.scale_factor)).log2().floor().exp2();
        let reference = ((camera / step).round() * step).as_vec2();
        let (from_reference, clock) = (
            |point: glam::DVec2| (point - reference.as_dvec2()).as_vec2(),
            crate::clock::micros(time),
        );
        Self {
            linear: linear.as_mat2().to_cols_array(),
            reference,
            fraction: (linear * reference.as_dvec2()).fract_gl().as_vec2(),
            camera: from_reference(camera),
            followed: from_reference(view.target.unwrap_or(camera)),
            focus: view.focus().as_vec2(),
            viewport_origin: view.viewport.origin().as_vec2(),
            viewport_size: view.viewport.size().as_vec2(),
            atlas_texel: atlas_size.recip(),
            clock: [clock as u32, (clock >> 32) as u32],
            blends_linear: blends_linear.into(),
            soft_edges: soft_edges.into(),
            unzoom: view.unzoom_about(camera).x_axis.as_vec2(),
            zoom: view.zoom as f32,
            layers: view.layers,
            clip_from_world: view.clip_from_world().as_mat4().to_cols_array(),
            eye: eye_of(view).into(),
            projects: view.projection.is_some().into(),
            ..Self::zeroed()
        }
    }
}

/// Where the viewer is in the world, with a `w` of 1; or the way to a viewer at infinity, with 0.
fn eye_of(view: &View) -> Vec4 {
    let Some(projection) = view.projection else { return Vec4::NEG_Z };
    // The one point that has no place on the screen, on the near side.
    let near = if view.reversed_depth { DVec4::Z } else { DVec4::NEG_Z };
    let eye = projection.as_dmat4().inverse() * near;
    let point = (eye / eye.w).as_vec4();
    if point.length() < 1e12 {
        point
    } else {
        eye.truncate().normalize_or(glam::DVec3::NEG_Z).as_vec3().extend(0.0)
    }
}
