//! Where a group's picture lies in depth.
//!
//! A picture has no depth buffer of its own, so it lies in the plane of its nearest content. If
//! those planes are not parallel, it faces the camera from the nearest corner of their bounds.

use glam::Vec4;

use super::Subject;
use crate::projection::Projection;
use crate::record::Recorder;
use crate::record::plan::Stage;
use crate::record::rows::Rows;
use crate::{DepthMode, View};

/// A row, and a depth from it.
type Plane = (u32, f32);

/// The planes that a group's content lies in.
#[derive(Clone, Copy)]
pub(super) enum Planes {
    None,
    /// All are parallel, and these have the least and the greatest depth.
    Parallel([Plane; 2]),
    /// They cross, or it holds a projected mesh, whose planes may be seen edge on.
    Any,
}

/// A value in a view's depth buffer, negated if that is reversed, so that less is always nearer.
#[derive(Clone, Copy)]
pub(super) struct Nearest(f64);

impl Nearest {
    pub const NOTHING: Self = Self(f64::INFINITY);

    /// `None` is for a point behind the camera.
    pub fn of(view: &View, value: Option<f64>) -> Self {
        Self(value.map_or(f64::NEG_INFINITY, |value| value * sign(view)))
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// `None` if it reaches the camera, so that nothing can be in front.
    fn value(self, view: &View) -> Option<f64> {
        let near_plane = if view.reversed_depth { -1.0 } else { 0.0 };
        let is_cut = view.projection.is_some() && self.0 < near_plane;
        (self.0.is_finite() && !is_cut).then(|| self.0 * sign(view))
    }
}

fn sign(view: &View) -> f64 {
    if view.reversed_depth { -1.0 } else { 1.0 }
}

/// Where a group's content is in depth.
#[derive(Clone, Copy)]
pub(super) struct Depths {
    pub planes: Planes,
    /// It goes stale unless something is projected, which is the only way to `Planes::Any`.
    pub nearest: Nearest,
}

impl Depths {
    pub const NONE: Self = Self { planes: Planes::None, nearest: Nearest::NOTHING };

    pub fn join(self, other: Self, rows: &Rows) -> Self {
        Self {
            planes: self.planes.join(other.planes, rows),
            nearest: self.nearest.min(other.nearest),
        }
    }
}

impl Planes {
    fn join(self, other: Self, rows: &Rows) -> Self {
        let ([low, high], [other_low, other_high]) = match (self, other) {
            (Self::None, planes) | (planes, Self::None) => return planes,
            (Self::Parallel(a), Self::Parallel(b)) if rows.share_a_matrix(a[0].0, b[0].0) => (a, b),
            _ => return Self::Any,
        };
        let by_depth = |a: &Plane, b: &Plane| depth_of(rows, *a).total_cmp(&depth_of(rows, *b));
        Self::Parallel([
            std::cmp::min_by(low, other_low, by_depth),
            std::cmp::max_by(high, other_high, by_depth),
        ])
    }
}

/// In the world, or from the matrix above it.
fn depth_of(rows: &Rows, (row, depth): Plane) -> f32 {
    rows.all[row].world.depth + depth
}

impl Recorder {
    /// That of a group's picture in a view.
    pub(super) fn depth_mode_of(&self, stage: &Stage, view: &View, node: u32) -> DepthMode {
        let has_depth = stage.output.has_depth && view.image.is_none();
        if has_depth { self.home(node).style.depth_mode } else { DepthMode::None }
    }

    /// A picture's `Overlay::depth`, unless it leaves the depth buffer alone.
    pub(super) fn picture_depth(&self, subject: &Subject) -> Option<Vec4> {
        let (Depths { planes, nearest }, view) = (subject.extent.depths, &subject.pass.view);
        let planes = match planes {
            Planes::None => return None,
            Planes::Parallel(planes) => planes,
            Planes::Any => return Some(Vec4::W.with_z(nearest.value(view)? as f32)),
        };
        let [low, high] = planes.map(|plane| {
            let (depth, matrix) =
                (depth_of(&self.rows, plane), self.rows.seen_plane(view, plane.0));
            Some((depth, Projection::new(view, matrix.as_ref(), depth).depth_from_screen()?))
        });
        let (low, high) = low.zip(high)?;
        let middle = (subject.origin + subject.content.rect().center().as_dvec2()).extend(1.0);
        let is_high_nearer = (high.1.dot(middle) < low.1.dot(middle)) != view.reversed_depth;
        let (depth, slope) = if is_high_nearer { high } else { low };
        if !self.rows.is_projected(view, planes[0].0) {
            return Some(Vec4::Z * depth);
        }
        let at_corner = slope.dot(view.viewport.origin().as_dvec2().extend(1.0));
        Some(slope.with_z(at_corner).extend(1.0).as_vec4())
    }
}
