//! Triangles that any number of meshes share.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};

use super::topology::Topology;
use crate::error::check;
use crate::layout::Texel;
use crate::{Color, Error, Rect, Result};

/// The vertices of a [`Geometry`], and the triangles between them.
///
/// Each list of attributes has an item for every position, or is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangles {
    /// In units: x right, y down, and z into the screen.
    pub positions: Vec<Vec3>,
    /// Three positions for each triangle. If it is empty, each three in a row make one.
    pub indices: Vec<u32>,
    /// From (0, 0) at the top left of a mesh's frame to (1, 1). If any lies outside that square,
    /// the frame repeats. By default the frame is stretched over the bounds in x and y.
    pub uvs: Vec<Vec2>,
    /// They multiply the mesh's colour, and are kept as bytes. The default is white.
    pub colors: Vec<Color>,
    /// They point out of a solid, and may have any length. By default each is the mean of the
    /// triangles that share its vertex, which must then all wind the same way.
    pub normals: Vec<Vec3>,
}

/// Triangles for [`Mesh`](crate::Mesh)es to share. It never changes, and a clone is another
/// reference to it.
///
/// A scene uploads it once, however many meshes show it. Meshes are drawn together if their
/// geometry is the same, or was [deformed](Self::deformed) from the same.
#[derive(Clone)]
pub struct Geometry(pub(crate) Arc<Vertices>);

pub(crate) struct Vertices {
    pub topology: Arc<Topology>,
    /// Two for each vertex: position and colour; UV and normal.
    pub texels: Vec<Texel>,
    pub min: Vec3,
    pub max: Vec3,
    /// Whether a UV lies outside the unit square.
    pub repeats: bool,
}

impl Geometry {
    /// The most vertices, and the most triangles.
    pub const MAX_LEN: usize = 1 << 20;

    /// Costs time in proportion to the triangles. Fails if a value is not finite, an index is out
    /// of range, a list has the wrong length, or there are more than [`MAX_LEN`](Self::MAX_LEN).
    pub fn new(triangles: Triangles) -> Result<Self> {
        let Triangles { positions, mut indices, uvs, colors, normals } = triangles;
        let len = positions.len();
        Self::check_len(len as u64, indices.len() as u64 / 3)?;
        check_positions(&positions)?;
        if indices.is_empty() {
            indices.extend(0..len as u32);
        }
        let whole = indices.len().next_multiple_of(3);
        check::length("the list of triangles' corners", indices.len(), whole)?;
        check::each(&indices, |&index| check::index("vertex", index as usize, len))?;
        let lists =
            [("`uvs`", uvs.len()), ("`colors`", colors.len()), ("`normals`", normals.len())];
        for (what, found) in lists.into_iter().filter(|list| list.1 > 0) {
            check::length(what, found, len)?;
        }
        check::each(&uvs, |uv| check::finite("a UV", &uv.to_array()))?;
        check::each(&colors, |&color| check::color("a vertex's colour", color))?;
        check::each(&normals, |normal| check::finite("a normal", &normal.to_array()))?;

        let (min, max) = extent(&positions);
        let size = (max - min).truncate().max(Vec2::splat(f32::MIN_POSITIVE));
        let stretched = |index: usize| (positions[index] - min).truncate() / size;
        let paint = |index: usize| {
            let color = colors.get(index).map_or(u32::MAX, |it| u32::from_le_bytes(it.to_rgba8()));
            (uvs.get(index).copied().unwrap_or_else(|| stretched(index)), color)
        };
        let topology = Arc::new(Topology::new(indices, &positions, max - min));
        let normals = if normals.is_empty() { topology.normals(&positions) } else { normals };
        Ok(Self::assemble(topology, &positions, &normals, paint))
    }

    /// The same triangles, UVs and colours at other positions, with normals worked out anew.
    ///
    /// Giving it to a mesh uploads its vertices and records nothing, so it suits a rope or a flag
    /// that moves every frame. Fails if the number of positions differs, or one is not finite.
    pub fn deformed(&self, positions: &[Vec3]) -> Result<Self> {
        check::length("`positions`", positions.len(), self.positions().len())?;
        check_positions(positions)?;
        let (topology, old) = (self.0.topology.clone(), self.0.texels.as_chunks::<2>().0);
        let normals = topology.normals(positions);
        Ok(Self::assemble(topology, positions, &normals, |index| {
            (uv(&old[index]), old[index][0][3])
        }))
    }

    /// The position of each vertex.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.0.texels.as_chunks().0.iter().map(position)
    }

    /// Three vertices for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.0.topology.indices
    }

    /// Whether it is a solid: every edge joins two triangles, counting vertices at one place as one.
    /// A mesh then leaves out the faces that are turned away.
    pub fn is_closed(&self) -> bool {
        self.0.topology.is_closed
    }

    pub(super) fn check_len(vertices: u64, triangles: u64) -> Result<()> {
        check::limit("the number of vertices", vertices, Self::MAX_LEN as u64)?;
        check::limit("the number of triangles", triangles, Self::MAX_LEN as u64)
    }

    /// Holds its x and y after an affine transform.
    pub(crate) fn bounds(&self, transform: &Mat4) -> Rect {
        let [min, max] = self.corners(transform).map(Vec3::truncate);
        Rect { min, max }
    }

    /// The least and the greatest of a box that holds it after an affine transform.
    pub(crate) fn corners(&self, transform: &Mat4) -> [Vec3; 2] {
        let Vertices { min, max, .. } = *self.0;
        let middle = transform.transform_point3(min * 0.5 + max * 0.5);
        let reach = transform.abs().transform_vector3(max * 0.5 - min * 0.5);
        [middle - reach, middle + reach]
    }

    /// The position and UV of each triangle's corners.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [(Vec3, Vec2); 3]> {
        let vertices = self.0.texels.as_chunks::<2>().0;
        let corner =
            |index: u32| (position(&vertices[index as usize]), uv(&vertices[index as usize]));
        self.indices().as_chunks().0.iter().map(move |triangle| triangle.map(corner))
    }

    fn assemble(
        topology: Arc<Topology>,
        positions: &[Vec3],
        normals: &[Vec3],
        paint: impl Fn(usize) -> (Vec2, u32),
    ) -> Self {
        let (mut texels, mut repeats) = (Vec::with_capacity(positions.len() * 2), false);
        for (index, (position, normal)) in positions.iter().zip(normals).enumerate() {
            let (uv, color) = paint(index);
            let normal = normal.as_dvec3().normalize_or(glam::DVec3::NEG_Z) * f64::from(i16::MAX);
            let normal = normal.round().as_i16vec3().as_u16vec3().as_uvec3();
            let [x, y, z] = position.to_array().map(f32::to_bits);
            texels.push([x, y, z, color]);
            texels.push([uv.x.to_bits(), uv.y.to_bits(), normal.x | (normal.y << 16), normal.z]);
            repeats |= (uv - 0.5).abs().max_element() > 0.501;
        }
        let (min, max) = extent(positions);
        Self(Arc::new(Vertices { topology, texels, min, max, repeats }))
    }
}

/// Two are equal if they are references to one.
impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Geometry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (vertices, triangles) = (self.positions().len(), self.indices().len() / 3);
        write!(f, "Geometry({vertices} vertices, {triangles} triangles)")
    }
}

fn check_positions(positions: &[Vec3]) -> Result<()> {
    if positions.is_empty() {
        return Err(Error::NotPositive("the number of vertices"));
    }
    check::each(positions, |position| check::finite("a position", &position.to_array()))
}

fn extent(positions: &[Vec3]) -> (Vec3, Vec3) {
    let nothing = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    positions.iter().fold(nothing, |(min, max), &point| (min.min(point), max.max(point)))
}

fn position([[x, y, z, _], _]: &[Texel; 2]) -> Vec3 {
    [*x, *y, *z].map(f32::from_bits).into()
}

fn uv([_, [u, v, ..]]: &[Texel; 2]) -> Vec2 {
    [*u, *v].map(f32::from_bits).into()
}
