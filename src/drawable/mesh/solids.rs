//! Ready-made geometry, centred on the origin.

use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec2, Vec3, uvec2};

use super::{Geometry, Triangles};
use crate::Result;
use crate::error::check;

/// Each fails if a size is not above zero, or it would have too many triangles. Fewer segments than
/// the form needs count as the fewest.
impl Geometry {
    /// A flat rectangle of `cells` columns and rows. Its vertices go row by row from the top left.
    pub fn grid(size: Vec2, cells: impl Into<UVec2>) -> Result<Self> {
        check::positive("a grid's size", &size.to_array())?;
        let mut triangles = Triangles::default();
        let cells = cells.into().max(UVec2::ONE);
        triangles.add_patch(cells, |uv| (((uv - 0.5) * size).extend(0.0), Vec3::NEG_Z))?;
        Self::new(triangles)
    }

    /// A box. Each face shows the whole frame.
    pub fn cuboid(size: Vec3) -> Result<Self> {
        check::positive("a cuboid's size", &size.to_array())?;
        let mut triangles = Triangles::default();
        for normal in [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
            let down = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z * normal.y };
            let at =
                |uv: Vec2| normal * 0.5 + normal.cross(down) * (uv.x - 0.5) + down * (uv.y - 0.5);
            triangles.add_patch(UVec2::ONE, |uv| (at(uv) * size, normal))?;
        }
        Self::new(triangles)
    }

    /// A ball with its poles on the y axis, of `segments` around. The middle of the frame faces the
    /// viewer.
    pub fn sphere(radius: f32, segments: u32) -> Result<Self> {
        check::positive("a sphere's radius", &[radius])?;
        let mut triangles = Triangles::default();
        triangles.add_patch(uvec2(segments.max(3), (segments / 2).max(2)), |uv| {
            let (ring, down) = ((uv.y.fract() * PI).sin(), -(uv.y * PI).cos());
            let normal = around_y(uv.x) * ring + Vec3::Y * down;
            (normal * radius, normal)
        })?;
        Self::new(triangles)
    }

    /// A closed drum about the y axis, of `segments` around.
    pub fn cylinder(radius: f32, height: f32, segments: u32) -> Result<Self> {
        check::positive("a cylinder's size", &[radius, height])?;
        let (mut triangles, cells) = (Triangles::default(), uvec2(segments.max(3), 1));
        let at = |u: f32, out: f32, down: f32| around_y(u) * radius * out + Vec3::Y * height * down;
        triangles.add_patch(cells, |uv| (at(uv.x, uv.y, -0.5), Vec3::NEG_Y))?;
        triangles.add_patch(cells, |uv| (at(uv.x, 1.0, uv.y - 0.5), around_y(uv.x)))?;
        triangles.add_patch(cells, |uv| (at(uv.x, 1.0 - uv.y, 0.5), Vec3::Y))?;
        Self::new(triangles)
    }

    /// A ring about the y axis, of `segments` around. `radius` is to the middle of its tube.
    pub fn torus(radius: f32, tube_radius: f32, segments: u32) -> Result<Self> {
        check::positive("a torus's size", &[radius, tube_radius])?;
        let mut triangles = Triangles::default();
        triangles.add_patch(uvec2(segments.max(3), (segments / 2).max(3)), |uv| {
            let (out, tube) = (around_y(uv.x), around_y(uv.y));
            let normal = out * -tube.z + Vec3::Y * tube.x;
            (out * radius + normal * tube_radius, normal)
        })?;
        Self::new(triangles)
    }
}

/// A direction that faces the viewer at half a turn. A whole turn gives the same bits as none, so seams close.
fn around_y(turns: f32) -> Vec3 {
    let (sin, cos) = (turns.fract() * TAU).sin_cos();
    Vec3::new(-sin, 0.0, cos)
}

impl Triangles {
    /// Adds a grid of quads. `surface` gives the position and normal at a UV.
    fn add_patch(&mut self, cells: UVec2, surface: impl Fn(Vec2) -> (Vec3, Vec3)) -> Result<()> {
        let (columns, rows) = (u64::from(cells.x), u64::from(cells.y));
        Geometry::check_len(
            (columns + 1).saturating_mul(rows + 1),
            (columns * 2).saturating_mul(rows),
        )?;
        for (x, y) in (0..=cells.y).flat_map(|y| (0..=cells.x).map(move |x| (x, y))) {
            let (uv, here) = (uvec2(x, y).as_vec2() / cells.as_vec2(), self.positions.len() as u32);
            if x < cells.x && y < cells.y {
                let below = here + cells.x + 1;
                self.indices.extend([here, below, here + 1, here + 1, below, below + 1]);
            }
            let (position, normal) = surface(uv);
            self.positions.push(position);
            self.normals.push(normal);
            self.uvs.push(uv);
        }
        Ok(())
    }
}
