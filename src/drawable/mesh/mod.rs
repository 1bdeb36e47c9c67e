//! Triangles in the painter's order.

mod geometry;
mod solids;
mod topology;

pub use geometry::{Geometry, Triangles};
use glam::{Mat4, Vec4};
pub(crate) use topology::Topology;

use super::{Drawable, Node};
use crate::assets::Store;
use crate::error::check;
use crate::{Color, Error, Frame, FrameDesc, Rect, Result};

/// A line around a mesh's silhouette, of one width on the screen at any zoom or distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshOutline {
    /// In logical pixels, up to [`MAX_WIDTH`](Self::MAX_WIDTH). It lies outside the mesh.
    pub width: f32,
    /// Lights do not change it. The node's tint does.
    pub color: Color,
    /// How far it is moved away from the viewer for the depth test, in units. The default is 0.
    pub depth_bias: f32,
}

impl MeshOutline {
    /// The widest outline.
    pub const MAX_WIDTH: f32 = 256.0;

    /// An outline at the depth of the edges that it follows.
    pub const fn new(width: f32, color: Color) -> Self {
        Self { width, color, depth_bias: 0.0 }
    }

    /// The same, with a [`depth_bias`](Self::depth_bias).
    pub const fn depth_bias(self, depth_bias: f32) -> Self {
        Self { depth_bias, ..self }
    }

    fn check(self) -> Result<()> {
        check::not_negative("an outline's width", &[self.width])?;
        check::limit("an outline's width", self.width.ceil() as u64, Self::MAX_WIDTH as u64)?;
        check::finite("an outline's depth bias", &[self.depth_bias])?;
        check::color("an outline's colour", self.color)
    }
}

/// One instance of a [`Geometry`].
///
/// Meshes of one geometry that follow each other in the order are one draw, whatever their other
/// values. Like any drawable, a mesh is unlit until it has the
/// [lit material](crate::Assets::lit_material).
///
/// ```
/// use tilestage::{Assets, Color, Geometry, Light, Mesh, Scene, vec3};
///
/// let assets = Assets::new();
/// let mut scene = Scene::new(&assets);
/// let ball = Geometry::sphere(24.0, 32)?;
/// let gold = Mesh::new(&ball).color(Color::hex(0xffc860)).metalness(1.0).roughness(0.3);
/// scene.add(scene.root(), gold.at(64.0, 64.0).material(assets.lit_material()))?;
/// scene.add(scene.root(), Light::directional(Color::WHITE, vec3(1.0, 1.0, 1.0)))?;
/// # Ok::<(), tilestage::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// Its triangles.
    pub geometry: Geometry,
    /// The picture that its UVs point into. With `None`, the default, it is white.
    pub frame: Option<Frame>,
    /// From the geometry's space to the node's. It must be affine, and does not reach the children.
    pub transform: Mat4,
    /// Multiplies the picture and the vertices' colours. The default is white.
    pub color: Color,
    /// From 0, the default, to 1 for a metal, whose colour is all in its highlights.
    pub metalness: f32,
    /// From 0 for small, bright highlights to 1, the default, for broad, faint ones.
    pub roughness: f32,
    /// Light of its own, added in linear light. [`Color::linear`] may exceed 1. The default is black.
    pub emissive: Color,
    /// The default is none.
    pub outline: Option<MeshOutline>,
    /// Whether each triangle is lit as the plane that it is, whatever its vertices' normals.
    pub flat_shading: bool,
    /// Whether it is coloured by its normal in the world, each axis from -1 to 1, and not lit.
    pub shows_normals: bool,
    /// Whether a [closed](Geometry::is_closed) geometry shows its inside too. An open one always does.
    pub two_sided: bool,
}

impl Mesh {
    /// A white, matt instance of a geometry.
    pub fn new(geometry: &Geometry) -> Node<Self> {
        Node::of(Self {
            geometry: geometry.clone(),
            frame: None,
            transform: Mat4::IDENTITY,
            color: Color::WHITE,
            metalness: 0.0,
            roughness: 1.0,
            emissive: Color::BLACK,
            outline: None,
            flat_shading: false,
            shows_normals: false,
            two_sided: false,
        })
    }
}

/// Makes a builder method for each field.
macro_rules! builders {
    ($($field:ident: $type:ty;)*) => {$(
        #[doc = concat!("Sets [`Mesh::", stringify!($field), "`].")]
        pub fn $field(self, $field: $type) -> Self {
            self.with(|mesh| mesh.$field = $field.into())
        }
    )*};
}

impl Node<Mesh> {
    /// Shows an [`Image`](crate::Image) or a [`Frame`] on it.
    pub fn frame(self, frame: impl Into<Frame>) -> Self {
        self.with(|mesh| mesh.frame = Some(frame.into()))
    }

    builders! {
        transform: Mat4;
        color: Color;
        metalness: f32;
        roughness: f32;
        emissive: Color;
        outline: MeshOutline;
        flat_shading: bool;
        shows_normals: bool;
        two_sided: bool;
    }
}

impl Drawable for Mesh {
    fn shown(&self) -> Option<Frame> {
        self.frame
    }

    fn check(&self, _frame: Option<&FrameDesc>) -> Result<()> {
        check::finite("a mesh's transform", self.transform.as_ref())?;
        if !self.transform.row(3).abs_diff_eq(Vec4::W, 1e-5) {
            return Err(Error::NotAffine);
        }
        check::color("a mesh's colour", self.color)?;
        check::color("a mesh's emissive colour", self.emissive)?;
        check::not_negative("metalness", &[self.metalness])?;
        check::not_negative("roughness", &[self.roughness])?;
        self.outline.map_or(Ok(()), MeshOutline::check)
    }

    fn bounds(&self, _store: &Store) -> Rect {
        self.geometry.bounds(&self.transform)
    }
}
