//! A plane that is seen through a matrix. `shaders/plane.wgsl` draws by the same matrices.

use glam::{DAffine2, DMat3, DMat4, DVec2, DVec3, DVec4, Vec2, Vec4Swizzles as _, dvec2, dvec3};
use smallvec::SmallVec;

use crate::{Rect, View};

/// How far a plane is taken to reach, where it runs to the horizon.
const FAR: f64 = 1e9;

/// A 2D transform, with a step in depth.
pub(crate) fn lifted(transform: DAffine2, depth: f32) -> DMat4 {
    let DAffine2 { matrix2, translation } = transform;
    let [x, y] = [matrix2.x_axis, matrix2.y_axis].map(|axis| axis.extend(0.0).extend(0.0));
    DMat4::from_cols(x, y, DVec4::Z, translation.extend(depth.into()).extend(1.0))
}

/// The same for something solid.
pub(crate) fn solid(transform: DAffine2, depth: f32) -> DMat4 {
    DMat4 { z_axis: DVec4::Z * scale_of_z(transform), ..lifted(transform, depth) }
}

/// A solid grows in z as it does in x and y.
pub(crate) fn scale_of_z(transform: DAffine2) -> f64 {
    transform.matrix2.determinant().abs().sqrt()
}

impl View {
    pub(crate) fn clip_from_world(&self) -> DMat4 {
        if let Some(projection) = self.projection {
            return projection.as_dmat4();
        }
        let (near, far) = self.depth_range;
        let (near, far) = if self.reversed_depth { (far, near) } else { (near, far) };
        let mut matrix = lifted(self.screen_from_clip().inverse() * self.screen_from_world(), 0.0);
        matrix.z_axis.z = 1.0 / (f64::from(far) - f64::from(near));
        matrix.w_axis.z = -f64::from(near) * matrix.z_axis.z;
        matrix
    }

    /// Whether views that share a depth buffer need it cleared to 0. A sky or a HUD need not say so.
    pub(crate) fn reverse_depth<'a>(views: impl IntoIterator<Item = &'a Self>) -> bool {
        views.into_iter().any(|view| view.image.is_none() && view.reversed_depth)
    }

    pub(crate) fn screen_from_clip(&self) -> DAffine2 {
        let half = self.viewport.size().max(glam::UVec2::ONE).as_dvec2() * 0.5;
        let middle = self.viewport.origin().as_dvec2() + half;
        DAffine2::from_scale_angle_translation(half * dvec2(1.0, -1.0), 0.0, middle)
    }

    /// Moves a plane that is drawn with another `camera`, and has a fixed size about `anchor`. Through
    /// a projection, neither counts. `seen_point` in `shaders/plane.wgsl` is its twin.
    pub(crate) fn moves_plane(&self, camera: DVec2, anchor: Option<DVec2>) -> DMat4 {
        let unzoom = anchor.map(|anchor| self.unzoom_about(anchor)).unwrap_or_default();
        match self.projection {
            Some(_) => DMat4::IDENTITY,
            None => lifted(DAffine2::from_translation(self.camera() - camera) * unzoom, 0.0),
        }
    }

    /// To the pixels that a plane's quads are laid out in, before they are projected.
    pub(crate) fn layout_from_plane(&self) -> DAffine2 {
        DAffine2::from_mat2(self.linear())
    }
}

pub(crate) struct Projection {
    /// From `(x, y, 1)` to a screen position times `w`, and `w`.
    screen_from_plane: DMat3,
    /// The same to z in clip space.
    depth: DVec3,
    /// Whether the view cuts off what is too near or far.
    cuts: bool,
}

impl Projection {
    /// As [`new`](Self::new), but `None` if neither the plane nor the view has a matrix.
    pub fn of(view: &View, world_from_plane: Option<&DMat4>, depth: f32) -> Option<Self> {
        let has_matrix = world_from_plane.is_some() || view.projection.is_some();
        has_matrix.then(|| Self::new(view, world_from_plane, depth))
    }

    /// For the points of a plane at `depth`.
    pub fn new(view: &View, world_from_plane: Option<&DMat4>, depth: f32) -> Self {
        let clip = view.clip_from_world() * *world_from_plane.unwrap_or(&DMat4::IDENTITY);
        let columns = [clip.x_axis, clip.y_axis, clip.w_axis + clip.z_axis * f64::from(depth)];
        let [x, y, w] = columns.map(|column| column.xyw());
        Self {
            screen_from_plane: DMat3::from(view.screen_from_clip()) * DMat3::from_cols(x, y, w),
            depth: columns.map(|column| column.z).into(),
            cuts: view.projection.is_some(),
        }
    }

    pub fn to_screen(&self, point: DVec2) -> Vec2 {
        let screen = self.screen_from_plane * point.extend(1.0);
        (screen.truncate() / screen.z).as_vec2()
    }

    /// A point's place on the screen, and its value in a depth buffer. `None` if it is behind the camera.
    pub fn seen(&self, point: DVec2) -> Option<(Vec2, f64)> {
        let w = self.screen_from_plane.row(2).dot(point.extend(1.0));
        (w > 0.0).then(|| (self.to_screen(point), self.depth.dot(point.extend(1.0)) / w))
    }

    /// `None` if the plane is seen edge on.
    fn plane_from_screen(&self) -> Option<DMat3> {
        self.screen_from_plane.determinant().is_normal().then(|| self.screen_from_plane.inverse())
    }

    /// From a screen position `(x, y, 1)` to the plane's value in a depth buffer there.
    pub fn depth_from_screen(&self) -> Option<DVec3> {
        Some(self.plane_from_screen()?.transpose() * self.depth)
    }

    /// `None` if the plane is seen edge on, or is behind the camera there.
    pub fn to_plane(&self, screen: Vec2) -> Option<DVec2> {
        let point = self.plane_from_screen()? * screen.as_dvec2().extend(1.0);
        (point.z > 0.0).then(|| point.truncate() / point.z)
    }

    /// The bounds of what a part of the screen shows of the plane.
    pub fn area(&self, screen: Rect) -> Rect {
        let [x, y, w] = [0, 1, 2].map(|row| self.screen_from_plane.row(row));
        let (min, max) = (screen.min.as_dvec2(), screen.max.as_dvec2());
        let sides = [x - w * min.x, w * max.x - x, y - w * min.y, w * max.y - y];
        let corners = [(-FAR, -FAR), (FAR, -FAR), (FAR, FAR), (-FAR, FAR)];
        let mut polygon: SmallVec<[_; 12]> =
            corners.map(|(x, y)| dvec3(x, y, 1.0)).into_iter().collect();
        for side in
            sides.into_iter().chain([self.depth, w - self.depth].into_iter().filter(|_| self.cuts))
        {
            let whole = std::mem::take(&mut polygon);
            for (&from, &to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
                let (before, after) = (side.dot(from), side.dot(to));
                polygon.extend((before >= 0.0).then_some(from));
                if (before >= 0.0) != (after >= 0.0) {
                    polygon.push(from.lerp(to, before / (before - after)));
                }
            }
        }
        let points = polygon.iter().map(|point| point.truncate().as_vec2());
        points.fold(Rect::EMPTY, |all, point| all.union(Rect { min: point, max: point }))
    }
}
