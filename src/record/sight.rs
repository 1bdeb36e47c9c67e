//! What one view sees of one row's space.

use glam::{DAffine2, DMat2, DVec2, Vec2};

use super::Recorder;
use super::rows::{Row, RowValues, Rows};
use super::tint::Tint;
use crate::id::NONE;
use crate::projection::Projection;
use crate::snap::{Space, rnd};
use crate::{Rect, Scene, View};

/// How far snapping, soft edges and multisampling can carry a quad from its bounds, in pixels.
pub(super) const STRAY_PX: f32 = 3.0;

impl Row {
    /// The camera that the row is drawn with, after parallax.
    pub fn camera(&self, view: &View) -> DVec2 {
        self.world.shift.as_dvec2() + self.world.factor.as_dvec2() * view.camera()
    }

    /// From the row's space to the world, or to its plane, before parallax.
    pub fn world_from_row(&self, view: &View) -> DAffine2 {
        let RowValues { fixed_at, transform, .. } = self.world;
        fixed_at.map_or(transform, |anchor| view.unzoom_about(anchor) * transform)
    }

    /// From the row's space to the screen, unsnapped.
    pub fn screen_from_row(&self, view: &View) -> DAffine2 {
        view.screen_from_world()
            * DAffine2::from_translation(view.camera() - self.camera(view))
            * self.world_from_row(view)
    }

    /// The same to the pixels that it is laid out in, if it is projected.
    pub fn layout_from_row(&self, view: &View) -> DAffine2 {
        view.layout_from_plane() * self.world_from_row(view)
    }

    pub fn shows_in(&self, view: &View) -> bool {
        self.world.visible && self.world.tint.alpha > 0.0 && self.world.audience.includes(view)
    }
}

impl Rows {
    /// How a view sees the plane of a row, this much deeper, if any matrix has a part in that.
    #[inline]
    pub fn projection(&self, view: &View, index: u32, depth: f32) -> Option<Projection> {
        Projection::of(
            view,
            self.seen_plane(view, index).as_ref(),
            self.all[index].world.depth + depth,
        )
    }

    #[inline]
    pub fn is_projected(&self, view: &View, index: u32) -> bool {
        view.projection.is_some() || self.is_in_plane(index)
    }

    /// In the pixels of its layout, if it is projected. `load_space` in `shaders/snap.wgsl` is its twin.
    pub fn space(&self, view: &View, index: u32) -> Space {
        let (row, m) = (&self.all[index], view.linear());
        let scale = |is_fixed: bool| if is_fixed { DMat2::IDENTITY * view.scale_factor } else { m };
        let offset = |row: &Row| {
            scale(row.root.0 != NONE && self.all[row.root.0].world.fixed_at.is_some()) * row.root.1
        };
        let camera = row.camera(view);
        let followed = view.target.filter(|_| camera == view.camera()).unwrap_or(camera);
        let linear = scale(row.world.fixed_at.is_some()) * row.world.transform.matrix2;
        let mut space = Space {
            px_from_row: DAffine2::from_mat2_translation(
                linear,
                if row.world.is_root { DVec2::ZERO } else { offset(row) },
            ),
            exact: view.focus() - m * camera,
            snapped: rnd(view.focus()) - rnd(m * followed) - rnd(m * (camera - followed)),
        };
        if self.is_projected(view, index) {
            (space.exact, space.snapped) = Default::default();
        }
        let mut root = if row.world.is_root { index } else { row.root.0 };
        while root != NONE {
            space.exact += offset(&self.all[root]);
            space.snapped += rnd(offset(&self.all[root]));
            root = self.all[root].root.0;
        }
        space
    }

    /// The rows whose clips cut this one, from the innermost out.
    pub fn clips(&self, row: u32) -> impl Iterator<Item = u32> {
        let some = |row: u32| (row != NONE && Some(row) != self.deferred_clip).then_some(row);
        std::iter::successors(some(self.all[row].clips.0), move |&row| some(self.all[row].clips.1))
    }
}

/// What the scene would find by going through a node's ancestors, in constant time.
impl Recorder {
    pub(super) fn row_from_local(&self, scene: &Scene, node: u32) -> DAffine2 {
        let transform = self.home(node).transform;
        if self.states[node as usize].branch != NONE {
            return transform;
        }
        transform * scene.parent_from_local(node)
    }

    pub(super) fn screen_from_local(&self, scene: &Scene, node: u32, view: &View) -> DAffine2 {
        self.rows.all[self.home(node).row].screen_from_row(view) * self.row_from_local(scene, node)
    }

    /// `None` if a scale is zero, or the point's ray does not meet the node's plane.
    pub(super) fn screen_to_local(
        &self,
        scene: &Scene,
        node: u32,
        view: &View,
        point: Vec2,
    ) -> Option<DVec2> {
        let (context, is_leaf) = (self.home(node), self.states[node as usize].branch == NONE);
        let depth = context.depth + if is_leaf { scene.props_of(node).depth } else { 0.0 };
        let (from_local, point) = match self.rows.projection(view, context.row, depth) {
            Some(projection) => (
                self.rows.all[context.row].world_from_row(view) * self.row_from_local(scene, node),
                projection.to_plane(point)?,
            ),
            None => (self.screen_from_local(scene, node, view), point.into()),
        };
        Some(from_local.inverse().transform_point2(point)).filter(|local| local.is_finite())
    }

    /// Up to the nearest group, which fades its picture instead.
    pub(super) fn opacity(&self, scene: &Scene, node: u32) -> f32 {
        let context = self.home(node);
        let is_leaf = self.states[node as usize].branch == NONE;
        let values = scene.values_of(node);
        let own = if is_leaf { Tint::of(values.tint, values.opacity).alpha } else { 1.0 };
        self.rows.all[context.row].world.tint.alpha * context.tint.alpha * own
    }
}

pub(super) struct Sight {
    pub screen_from_row: DAffine2,
    pub row_from_screen: DAffine2,
    /// The corners of the part of the screen that counts, with a margin.
    pub screen: [DVec2; 4],
    /// Whether that screen is the one that a plane is laid out on.
    pub is_projected: bool,
}

impl Sight {
    /// What of `screen` the row's clips leave. `None` if that is nothing, or the row is hidden or flat.
    pub fn new(view: &View, screen: Rect, rows: &Rows, index: u32) -> Option<Self> {
        let row = Some(&rows.all[index])
            .filter(|row| row.shows_in(view) && view.viewport.size().min_element() > 0)?;
        let projection = rows.projection(view, index, 0.0);
        let screen = projection.as_ref().map_or(screen, |it| {
            it.area(screen.grown(STRAY_PX)).transformed(view.layout_from_plane().as_affine2())
        });
        let from_row =
            if projection.is_some() { Row::layout_from_row } else { Row::screen_from_row };
        let clips = rows.clips(index).filter(|&row| rows.share_a_matrix(row, index));
        let clipped = clips.map(|row| &rows.all[row]).fold(screen, |screen, row| {
            let rect = row.local.clip.map_or(Rect::EMPTY, |clip| clip.rect);
            screen.intersection(rect.transformed(from_row(row, view).as_affine2()).grown(STRAY_PX))
        });
        let (Rect { min, max }, screen_from_row) = (clipped.grown(STRAY_PX), from_row(row, view));
        let screen = [min, max, min.with_x(max.x), min.with_y(max.y)].map(Into::into);
        (!clipped.is_empty() && screen_from_row.matrix2.determinant().is_normal()).then(|| Self {
            screen_from_row,
            row_from_screen: screen_from_row.inverse(),
            screen,
            is_projected: projection.is_some(),
        })
    }

    /// Its bounds in the row's space.
    pub fn area(&self) -> Rect {
        let corners: [Vec2; 4] =
            self.screen.map(|corner| self.row_from_screen.transform_point2(corner).as_vec2());
        let area = Rect::from_corners(corners[0], corners[1])
            .union(Rect::from_corners(corners[2], corners[3]));
        // Far from the origin, bounds are only as exact as an `f32`.
        area.grown(area.min.abs().max(area.max.abs()).max_element() * f32::EPSILON * 4.0)
    }

    /// Square pixels per square unit.
    pub fn magnification(&self) -> f32 {
        self.screen_from_row.matrix2.determinant().abs() as f32
    }

    /// The most units that a pixel spans on either axis.
    pub fn units_per_pixel(&self) -> f32 {
        let axes = self.row_from_screen.matrix2.abs();
        (axes.x_axis + axes.y_axis).max_element() as f32
    }
}
