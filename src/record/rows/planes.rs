//! Rows that have a matrix. Each starts a *plane*, which takes the world's place for the rows below.

use glam::{DAffine2, DMat4, DVec2, DVec4};

use super::{RowValues, Rows};
use crate::View;
use crate::id::NONE;
use crate::layout::floats;
use crate::projection::{lifted, scale_of_z, solid};
use crate::record::heap::Heap;

/// The matrix's columns, the parallax, and the anchor. `shaders/plane.wgsl` reads them.
const PLANE_TEXELS: u32 = 6;

/// The matrix of a row that has one.
pub(super) struct Plane {
    pub address: u32,
    /// From the space of the row above, and from the world.
    local: DMat4,
    world: DMat4,
    /// As `RowValues::fixed_at`, of a node that is outside all planes or starts the outermost.
    anchor: Option<DVec2>,
}

impl Rows {
    pub fn set_plane(&mut self, heap: &mut Heap, index: u32, matrix: Option<DMat4>) {
        let row = &mut self.all[index];
        match (&mut row.own_plane, matrix) {
            (None, None) => return,
            (Some(plane), Some(local)) if plane.local == local => return,
            (Some(plane), Some(local)) => plane.local = local,
            (None, Some(local)) => {
                row.own_plane = Some(Box::new(Plane {
                    address: heap.take(PLANE_TEXELS),
                    local,
                    world: local,
                    anchor: None,
                }));
            }
            (Some(plane), None) => {
                heap.free(plane.address, PLANE_TEXELS);
                row.own_plane = None;
            }
        }
        row.stale = true;
        self.stale.push((row.depth, index));
    }

    pub fn is_in_plane(&self, index: u32) -> bool {
        self.all[index].plane.is_some()
    }

    fn plane_around(&self, index: u32) -> Option<&Plane> {
        self.all[self.all[index].plane?].own_plane.as_deref()
    }

    /// From the plane that a row is in to where a view sees it in the world, if it is under a matrix.
    #[inline]
    pub fn seen_plane(&self, view: &View, index: u32) -> Option<DMat4> {
        let Plane { world, anchor, .. } = *self.plane_around(index)?;
        let seen = view.moves_plane(self.all[index].camera(view), anchor) * world;
        Some(anchor.map_or(seen, |_| seen * lifted(view.unzoom_about(DVec2::ZERO).inverse(), 0.0)))
    }

    /// To a row's plane as a view lays it out, from something solid with this place and depth in the row.
    pub fn solid_in(&self, view: &View, index: u32, place: DAffine2, depth: f32) -> DMat4 {
        let row = &self.all[index];
        let laid_out = row.world_from_row(view) * place;
        // `seen_plane` takes a fixed size back out of x and y alone.
        let sized = if self.is_in_plane(index) { row.world.transform * place } else { laid_out };
        DMat4 { z_axis: DVec4::Z * scale_of_z(sized), ..lifted(laid_out, row.world.depth + depth) }
    }

    /// Whether two rows are under the same matrix, or under none.
    pub fn share_a_matrix(&self, a: u32, b: u32) -> bool {
        self.all[a].plane == self.all[b].plane
    }

    /// To the world, from the space of something solid that has this place and depth in a row.
    pub fn world_in(&self, index: u32, place: DAffine2, depth: f32) -> DMat4 {
        let row = &self.all[index].world;
        let in_plane = solid(row.transform * place, row.depth + depth);
        self.plane_around(index).map_or(in_plane, |plane| plane.world * in_plane)
    }

    /// Composes and writes a row's matrix, which takes over the place that the rows above gave it.
    pub(super) fn compose_plane(
        &mut self,
        heap: &mut Heap,
        index: u32,
        world: &mut RowValues,
    ) -> bool {
        let parent = self.all[index].parent;
        let outer = (parent != NONE).then(|| self.plane_around(parent)).flatten();
        let (outer, anchor) =
            outer.map_or((DMat4::IDENTITY, world.fixed_at), |it| (it.world, it.anchor));
        let outer = outer * lifted(world.transform, world.depth);
        (world.transform, world.depth) = (DAffine2::IDENTITY, 0.0);
        // Its rows keep a fixed size, so that text and edges are made for the size that is seen.
        (world.fixed_at, world.is_root) = (anchor.map(|_| DVec2::ZERO), anchor.is_some());
        self.all[index].own_plane.as_mut().is_some_and(|plane| {
            (plane.world, plane.anchor) = (outer * plane.local, anchor);
            let [x, y, z, w] = plane.world.as_mat4().to_cols_array_2d();
            let parallax = [world.factor.x, world.factor.y, world.shift.x, world.shift.y];
            let anchor = anchor.map_or([0.0; 4], |at| [at.x as f32, at.y as f32, 1.0, 0.0]);
            heap.set_all(plane.address, &[x, y, z, w, parallax, anchor].map(floats))
        })
    }
}
