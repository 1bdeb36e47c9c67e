//! How a geometry's triangles are joined: what an index buffer and an outline are made from.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::id::Id;
use crate::layout::Texel;

/// Vertices are at one place if they round alike on a grid of this many steps across the bounds.
const WELD_STEPS: f32 = 262_144.0;

pub(crate) struct Topology {
    /// No other has the same.
    pub serial: u32,
    vertices: u32,
    pub indices: Vec<u32>,
    /// The two ends of each edge, and the third corner of the triangle on either side. An edge of
    /// just one triangle has that corner twice.
    pub edges: Vec<Texel>,
    pub is_closed: bool,
}

impl Topology {
    pub fn new(indices: Vec<u32>, positions: &[Vec3], size: Vec3) -> Self {
        // A crease or a seam of UVs has two vertices at one place, and is no edge of the surface.
        let (scale, mut places) = (WELD_STEPS / size.max_element(), FxHashMap::default());
        let place = |(&position, index): (&Vec3, u32)| {
            *places.entry(((position - positions[0]) * scale).round().as_ivec3()).or_insert(index)
        };
        let welded: Vec<u32> = positions.iter().zip(0..).map(place).collect();

        let (mut edges, mut unpaired) = (Vec::<Texel>::new(), FxHashMap::default());
        for triangle in indices.as_chunks().0 {
            let [a, b, c] = triangle.map(|index| welded[index as usize]);
            if a == b || b == c || c == a {
                continue;
            }
            for [from, to, third] in [[a, b, c], [b, c, a], [c, a, b]] {
                let ends = (from.min(to), from.max(to));
                if let Some(edge) = unpaired.remove(&ends).map(|index: usize| &mut edges[index]) {
                    edge[3] = third;
                } else {
                    unpaired.insert(ends, edges.len());
                    edges.push([from, to, third, third]);
                }
            }
        }
        // A sheet that is given once for each side has no open edge, but is no solid either.
        let is_closed = unpaired.is_empty() && size.min_element() > 0.0;
        Self {
            serial: Id::new_owner(),
            vertices: positions.len() as u32,
            indices,
            edges,
            is_closed,
        }
    }

    /// The mean direction of the triangles at each vertex, by area. They point out of a solid.
    pub fn normals(&self, positions: &[Vec3]) -> Vec<Vec3> {
        let (mut sums, mut volume) = (vec![DVec3::ZERO; positions.len()], 0.0);
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| positions[index as usize].as_dvec3());
            let normal = (b - a).cross(c - a);
            volume += normal.dot(a);
            triangle.iter().for_each(|&index| sums[index as usize] += normal);
        }
        let outward = if self.is_closed { volume.signum() } else { 1.0 };
        sums.into_iter().map(|sum| (sum.normalize_or_zero() * outward).as_vec3()).collect()
    }

    /// What a draw runs through: a quad for each edge, and then the triangles, which cover them.
    /// The shader takes a number past the vertices for a corner of an edge's quad.
    pub fn draw_order(&self, outlined: bool) -> Vec<u32> {
        let quads = 0..if outlined { self.edges.len() as u32 } else { 0 };
        let corners =
            quads.flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|it| self.vertices + quad * 4 + it));
        corners.chain(self.indices.iter().copied()).collect()
    }
}
