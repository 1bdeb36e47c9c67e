//! Whether a probe touches a mesh's triangles, where they are drawn.

use glam::{BVec3, DMat3, DMat4, DVec3, Vec2, Vec3, Vec4Swizzles as _};

use super::Search;
use super::probe::{Probe, Surface};
use crate::drawable::Quad;
use crate::projection::lifted;
use crate::record::{encode, extras};
use crate::{Mesh, PixelSnap, Rect};

impl Search<'_> {
    /// A point is tested against each triangle, and a rectangle against the bounds on the screen.
    pub(super) fn touches_mesh(
        &self,
        mesh: &Mesh,
        record: u32,
        probe: Probe,
        min_alpha: f32,
    ) -> bool {
        let matrix = self.screen_from_mesh(record) * mesh.transform.as_dmat4();
        let project = |point: Vec3| (matrix * point.as_dvec3().extend(1.0)).xyw();
        let (min, max) = (mesh.geometry.0.min, mesh.geometry.0.max);
        let corner = |bits: u32| {
            Vec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), min, max)
        };
        let corners = [0, 1, 2, 3, 4, 5, 6, 7].map(corner).map(project);
        let on_screen = corners.iter().map(|it| (it.truncate() / it.z).as_vec2());
        let bounds = on_screen.fold(Rect::EMPTY, |all, it| all.union(Rect { min: it, max: it }));
        // One that reaches behind the camera has no bounds.
        let is_near = match corners.iter().filter(|corner| corner.z > 0.0).count() {
            0 => false,
            8 => bounds.intersects(probe.bounds()),
            _ => true,
        };
        let (Probe::Point(point), true) = (probe, is_near) else { return is_near };

        let frame = self.shown_now(self.recorder.memory.entries[record].node);
        let surface = frame.map(|frame| Surface {
            store: self.store,
            frame,
            quad: Quad::default(),
            min_alpha,
        });
        mesh.geometry.triangles().any(|[a, b, c]| {
            let corners = DMat3::from_cols(project(a.0), project(b.0), project(c.0));
            let inverse =
                Some(corners).filter(|it| it.determinant().is_normal()).map(|it| it.inverse());
            let weights = inverse.map_or(DVec3::NEG_ONE, |it| it * point.as_dvec2().extend(1.0));
            weights.min_element() >= -1e-9
                && surface.as_ref().is_none_or(|surface| {
                    let weights = (weights / weights.element_sum()).as_vec3();
                    let uv = a.1 * weights.x + b.1 * weights.y + c.1 * weights.z;
                    let uv = if mesh.geometry.0.repeats { uv.fract_gl() } else { uv };
                    surface.holds(uv.clamp(Vec2::ZERO, Vec2::splat(1.0 - f32::EPSILON)))
                })
        })
    }

    /// From the node's space to a screen position times `w`.
    fn screen_from_mesh(&self, record: u32) -> DMat4 {
        let (recorder, view, heap) = (self.recorder, self.view, &self.recorder.memory.heap);
        let node = recorder.memory.entries[record].node;
        let (context, rows) = (recorder.home(node), &recorder.rows);
        if rows.is_projected(view, context.row) {
            let depth = extras::depth(heap, record);
            let in_plane = rows.solid_in(view, context.row, context.transform, depth);
            let seen = rows.seen_plane(view, context.row).unwrap_or_default() * in_plane;
            return lifted(view.screen_from_clip(), 0.0) * view.clip_from_world() * seen;
        }
        let snaps = encode::snap_of(heap.get(record + 1)[1]) != PixelSnap::None;
        let snap = if snaps { PixelSnap::Position } else { PixelSnap::None };
        let origin = context.transform.transform_point2(self.scene.values_of(node).pivot.into());
        lifted(rows.space(view, context.row).place(context.transform, origin, snap), 0.0)
    }
}
