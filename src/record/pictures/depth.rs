//! Where a group's picture lies in depth.
//!
//! A picture has no depth buffer of its own, so it lies in the plane of its nearest content.

use glam::{DMat4, Vec4};

use super::Subject;
use crate::DepthMode;
use crate::projection::Projection;
use crate::record::Recorder;
use crate::record::rows::Rows;

/// A row, and a depth from it.
type Plane = (u32, f32);

/// The planes that a group's content lies in.
#[derive(Clone, Copy)]
pub(super) enum Planes {
    None,
    /// All are parallel, and these have the least and the greatest depth.
    Parallel([Plane; 2]),
    /// They cross, or it holds something that is not flat.
    Any,
}

impl Planes {
    pub fn join(self, other: Self, rows: &Rows) -> Self {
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
    /// A picture's depth mode and `Overlay::depth`, unless it leaves the depth buffer alone.
    pub(super) fn picture_depth(&self, subject: &Subject) -> Option<(DepthMode, Vec4)> {
        let (mode, view) =
            (self.home(self.lists[subject.list].node).style.depth_mode, &subject.pass.view);
        let (Planes::Parallel(planes), true) = (subject.extent.planes, mode != DepthMode::None)
        else {
            return None;
        };
        let matrix = self.rows.plane_of(planes[0].0).unwrap_or(&DMat4::IDENTITY);
        let [low, high] = planes.map(|plane| {
            let depth = depth_of(&self.rows, plane);
            Some((depth, Projection::of(view, Some(matrix), depth)?.depth_from_screen()?))
        });
        let (low, high) = low.zip(high)?;
        let middle = (subject.origin + subject.content.rect().center().as_dvec2()).extend(1.0);
        let is_high_nearer = (high.1.dot(middle) < low.1.dot(middle)) != view.reversed_depth;
        let (depth, slope) = if is_high_nearer { high } else { low };
        if !self.rows.is_projected(view, planes[0].0) {
            return Some((mode, Vec4::Z * depth));
        }
        let at_corner = slope.dot(view.viewport.origin().as_dvec2().extend(1.0));
        Some((mode, slope.with_z(at_corner).extend(1.0).as_vec4()))
    }
}
