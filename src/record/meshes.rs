//! Writes a mesh: one record, whose side data is a header with all that its instance has.
//!
//! The header starts as a shape's does, and the record's quad is the geometry's bounds, so ordering
//! and culling take it for a shape. `mesh_bits` lists the rest. Vertices are in the heap once.

use std::sync::Arc;

use glam::{DMat3, Vec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Recorder;
use super::heap::{Heap, MAX_TEXELS, Span};
use super::parts::Visit;
use super::tint::Tint;
use crate::assets::{FrameData, Store};
use crate::drawable::frame_data;
use crate::drawable::mesh::Topology;
use crate::layout::{Texel, feature, floats, mesh_bits, record_bits, row_word};
use crate::projection::solid;
use crate::{Color, Geometry, Mesh, MeshOutline, PixelSnap};

/// What the recorder keeps for a mesh.
pub(super) struct MeshRecord {
    header: Span,
    geometry: Geometry,
}

/// Something of a geometry in the heap, and how many use it.
#[derive(Default)]
struct Shared {
    texels: Span,
    users: u32,
}

impl Shared {
    fn take(&mut self, heap: &mut Heap, texels: &[Texel]) -> u32 {
        if self.texels.address == 0 {
            self.texels.write(heap, texels);
        }
        self.texels.address
    }

    /// Returns whether that was the last user.
    fn leave(&mut self, heap: &mut Heap) -> bool {
        self.users -= 1;
        if self.users == 0 {
            self.texels.write(heap, &[]);
        }
        self.users == 0
    }
}

struct Joins {
    topology: Arc<Topology>,
    /// They are written once a mesh has an outline.
    edges: Shared,
    /// The numbers of the batches that name it.
    batches: SmallVec<[u32; 2]>,
}

#[derive(Default)]
pub(super) struct Geometries {
    /// By their address in memory, which their users keep from being used again.
    vertices: FxHashMap<usize, Shared>,
    /// By serial number.
    joins: FxHashMap<u32, Joins>,
    has_new_joins: bool,
}

impl Geometries {
    /// How large the heap may be. A mesh's instance number is 64 times a word's address in it.
    pub fn max_texels(&self) -> u32 {
        if self.joins.is_empty() { MAX_TEXELS } else { MAX_TEXELS / 4 }
    }

    /// They have no users if they are new.
    fn of(&mut self, geometry: &Geometry) -> (&mut Shared, &mut Joins) {
        let topology = &geometry.0.topology;
        let joins = self.joins.entry(topology.serial).or_insert_with(|| {
            self.has_new_joins = true;
            Joins { topology: topology.clone(), edges: Shared::default(), batches: SmallVec::new() }
        });
        (self.vertices.entry(Arc::as_ptr(&geometry.0).addr()).or_default(), joins)
    }
}

impl Recorder {
    /// All that the meshes are drawn with, if any of it is new since the last call.
    pub(crate) fn take_topologies(&mut self) -> impl Iterator<Item = &Arc<Topology>> {
        let is_news = std::mem::take(&mut self.geometries.has_new_joins);
        self.geometries.joins.values().take_while(move |_| is_news).map(|joins| &joins.topology)
    }

    pub(super) fn write_mesh(&mut self, store: &Store, visit: &Visit, mesh: &Mesh) {
        let (branch, geometry) = (self.states[visit.node as usize].branch, &mesh.geometry);
        let (kept, heap) = (&mut self.branches[branch].mesh, &mut self.memory.heap);
        let (vertices, joins) = self.geometries.of(geometry);
        let is_new = kept.as_ref().is_none_or(|kept| kept.geometry != *geometry);
        vertices.users += u32::from(is_new);
        joins.edges.users += u32::from(is_new);
        let outline = mesh.outline.filter(|outline| outline.width > 0.0);
        let addresses = [
            vertices.take(heap, &geometry.0.texels),
            outline.map_or(0, |_| joins.edges.take(heap, &joins.topology.edges)),
        ];
        let old = kept
            .as_mut()
            .filter(|_| is_new)
            .map(|it| std::mem::replace(&mut it.geometry, geometry.clone()));
        let kept = kept.get_or_insert_with(|| MeshRecord {
            header: Span::default(),
            geometry: geometry.clone(),
        });
        let (differs, [flags, row, header]) =
            visit.write_header(heap, &mut kept.header, &header(visit, mesh, addresses));

        let frame = frame_data(store, mesh.frame);
        let is_hidden = !visit.look.visible || frame.is_some() != mesh.frame.is_some();
        let flags = flags
            | (u32::from(is_hidden) * record_bits::HIDDEN)
            | frame.map_or(0, |it| it.address / 2);
        let features = frame.map_or(0, FrameData::features)
            | (u32::from(visit.look.snap != PixelSnap::None) * feature::SNAPS)
            | (u32::from(outline.is_some()) * feature::OUTLINES);
        let (bounds, patched) = (geometry.bounds(&mesh.transform), self.stats.records_patched);
        let texels = [
            floats([bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y]),
            [0, flags, row | row_word::SHAPE, header],
        ];
        let mut visit = *visit;
        visit.look.style.triangles = geometry.0.topology.serial;
        self.put_headed(
            store,
            &visit,
            0,
            texels,
            (frame.map_or(0, FrameData::texture_slot), features),
        );
        self.stats.records_patched += u32::from(differs && self.stats.records_patched == patched);

        let Self { branches, lists, geometries, memory, .. } = self;
        let list = &mut lists[branches[branch].context.list];
        list.widest_outline = list.widest_outline.max(outline.map_or(0.0, |outline| outline.width));
        let (batch, batches) = (
            memory.entries[branches[branch].parts[0]].batch,
            &mut geometries.of(geometry).1.batches,
        );
        batches.extend((!batches.contains(&batch)).then_some(batch));
        old.into_iter().for_each(|old| self.free_geometry(&old));
    }

    /// Its record has been freed.
    pub(super) fn free_mesh(&mut self, branch: u32) {
        if let Some(mut kept) = self.branches[branch].mesh.take() {
            kept.header.write(&mut self.memory.heap, &[]);
            self.free_geometry(&kept.geometry);
        }
    }

    fn free_geometry(&mut self, geometry: &Geometry) {
        let ((vertices, joins), heap) = (self.geometries.of(geometry), &mut self.memory.heap);
        let (was_last_of_vertices, was_last_of_joins) =
            (vertices.leave(heap), joins.edges.leave(heap));
        if was_last_of_joins {
            joins.batches.iter().for_each(|&batch| self.batches.free(batch));
            self.geometries.joins.remove(&geometry.0.topology.serial);
        }
        if was_last_of_vertices {
            self.geometries.vertices.remove(&Arc::as_ptr(&geometry.0).addr());
        }
    }
}

fn header(visit: &Visit, mesh: &Mesh, [vertices, edges]: [u32; 2]) -> [Texel; 13] {
    let (placement, geometry) = (&visit.placement, &mesh.geometry);
    let (origin, step): (Vec2, Vec2) = (placement.origin.as_vec2(), -placement.pivot);
    let normals = normal_matrix(DMat3::from_mat4(
        solid(visit.row_from_local(), 0.0) * mesh.transform.as_dmat4(),
    ));
    let normals =
        |column: usize, last: f32| floats(normals.col(column).as_vec3().extend(last).into());
    let bits = (u32::from(mesh.flat_shading) * mesh_bits::FLAT)
        | (u32::from(mesh.shows_normals) * mesh_bits::SHOWS_NORMALS)
        | (u32::from(geometry.is_closed() && !mesh.two_sided) * mesh_bits::HIDES_BACK)
        | (u32::from(geometry.0.repeats) * mesh_bits::REPEATS);
    let outline = mesh.outline.unwrap_or(MeshOutline::new(0.0, Color::TRANSPARENT));
    let emissive = Tint::of(mesh.emissive, 1.0);
    let emissive = (emissive.linear() * emissive.alpha).min(glam::Vec3::splat(6e4));
    [
        floats(placement.linear.as_mat2().to_cols_array()),
        floats([origin.x, origin.y, step.x, step.y]),
        visit.look.tint.texel(),
        floats(mesh.transform.row(0).into()),
        floats(mesh.transform.row(1).into()),
        floats(mesh.transform.row(2).into()),
        normals(0, mesh.metalness.min(1.0)),
        normals(1, mesh.roughness.min(1.0)),
        normals(2, outline.depth_bias),
        [vertices, edges, geometry.positions().len() as u32, bits],
        Tint::of(mesh.color, 1.0).texel(),
        floats(emissive.extend(outline.width).into()),
        Tint::of(outline.color, 1.0).texel(),
    ]
}

/// The inverse transpose, but for its scale. It is made of cofactors, so a flattened mesh has one too.
fn normal_matrix(matrix: DMat3) -> DMat3 {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = matrix;
    let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    let largest = cofactors.abs().to_cols_array().into_iter().fold(f64::MIN_POSITIVE, f64::max);
    cofactors * (matrix.determinant().signum() / largest)
}
