//! Lights: nodes that draw nothing, and shine on what has the lit material.

use glam::Vec3;

use super::{Drawable, Node};
use crate::error::check;
use crate::{Color, FrameDesc, Result};

/// Where a [`Light`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LightKind {
    /// From all sides alike.
    Ambient,
    /// From far away, as the sun's does.
    Directional,
    /// From the node's origin, fading to nothing at its radius.
    Point,
}

/// Shines on what has the [lit material](crate::Assets::lit_material), in every view that shows it.
///
/// It follows the tree: its ancestors move, turn, scale, tint, fade and hide it. An edit uploads
/// the light, and nothing that it shines on.
///
/// ```
/// use tilestage::{Assets, Color, Container, Light, Scene};
///
/// let assets = Assets::new();
/// let mut scene = Scene::new(&assets);
/// let world = scene.add(scene.root(), Container::new().material(assets.lit_material()))?;
/// scene.add(world, Light::ambient(Color::hex(0x303850)))?;
/// let torch = scene.add(world, Light::point(Color::hex(0xffc080), 96.0).at(160.0, 90.0))?;
/// scene.get_mut(torch)?.set_intensity(1.5)?;
/// # Ok::<(), tilestage::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it comes from.
    pub kind: LightKind,
    /// Its colour. Its alpha dims it.
    pub color: Color,
    /// Multiplies the colour in linear light. At 1, the default, white light that falls straight
    /// on a surface shows the surface's own colour.
    pub intensity: f32,
    /// How far a point light reaches, in units.
    pub radius: f32,
    /// How far a point light is in front of its node's depth. The default is a quarter of its
    /// first radius.
    pub height: f32,
    /// The way that a directional light travels, of any length. Into the screen is `Vec3::Z`.
    pub direction: Vec3,
}

impl Light {
    fn of(kind: LightKind, color: Color) -> Self {
        Self { kind, color, intensity: 1.0, radius: 0.0, height: 0.0, direction: Vec3::Z }
    }

    /// Light that reaches every surface, whichever way it faces.
    pub fn ambient(color: Color) -> Node<Self> {
        Node::of(Self::of(LightKind::Ambient, color))
    }

    /// Light that travels one way everywhere.
    pub fn directional(color: Color, direction: Vec3) -> Node<Self> {
        Node::of(Self { direction, ..Self::of(LightKind::Directional, color) })
    }

    /// Light from a point in front of the node's origin.
    pub fn point(color: Color, radius: f32) -> Node<Self> {
        Node::of(Self { radius, height: radius / 4.0, ..Self::of(LightKind::Point, color) })
    }
}

impl Node<Light> {
    /// Sets [`Light::intensity`].
    pub fn intensity(self, intensity: f32) -> Self {
        self.with(|light| light.intensity = intensity)
    }

    /// Sets [`Light::height`].
    pub fn height(self, height: f32) -> Self {
        self.with(|light| light.height = height)
    }
}

impl Drawable for Light {
    fn check(&self, _frame: Option<&FrameDesc>) -> Result<()> {
        check::color("a light's colour", self.color)?;
        check::not_negative("a light's intensity", &[self.intensity])?;
        check::not_negative("a light's radius", &[self.radius])?;
        check::finite("a light's height", &[self.height])?;
        check::finite("a light's direction", &self.direction.to_array())?;
        check::positive("the length of a light's direction", &[self.direction.abs().max_element()])
    }
}
