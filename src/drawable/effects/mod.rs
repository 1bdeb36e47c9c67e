//! What is done to a subtree as a whole, once it has been drawn to a picture.

mod matrix;

pub use matrix::ColorMatrix;

use super::Node;
use crate::error::check;
use crate::{Color, Material, Result, Shadow};

/// The most effects on one node.
const MAX_EFFECTS: u64 = 16;

/// A step that a node and its descendants go through together, as one picture.
///
/// A node with any effect is a *group*. Its opacity, tint and blend mode, and its ancestors' clips,
/// apply to the finished picture. Sizes are in the node's own units, so they follow scale and zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// Only makes the node a group, so that its parts do not show through each other as it fades.
    Group,
    /// Cuts the picture to what the node's [mask children](Node::masks_parent) draw.
    Mask(Mask),
    /// A Gaussian blur. The number is twice the standard deviation, as for a [`Shadow`].
    Blur(f32),
    /// Changes each pixel's colour.
    Recolor(ColorMatrix),
    /// A line around the picture's shape, behind it.
    Outline(Outline),
    /// A blurred copy of the picture's shape, behind it. The spread must not be negative.
    DropShadow(Shadow),
    /// A material that is run on the picture, as on a sprite that covers the group's bounds. It
    /// gets the node's parameters and time, and reads other pixels with `color_at`.
    Shader {
        /// Its `displace` plays no part. Once it is freed, the effect does nothing.
        material: Material,
        /// How far from a pixel it reads, and how far outside the bounds it draws, in units.
        reach: f32,
    },
}

/// How much of a picture its mask lets through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mask {
    /// The mask's alpha.
    #[default]
    Inside,
    /// What the mask's alpha leaves: it cuts holes.
    Outside,
    /// The mask's brightness in sRGB, times its alpha.
    Brightness,
}

/// The line of an [`Effect::Outline`]. It surrounds the pixels that are at least an eighth opaque.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// How far it reaches, in units.
    pub width: f32,
    /// Its colour.
    pub color: Color,
    /// Whether its corners are square, as suits pixel art, rather than round.
    pub square: bool,
}

impl Outline {
    /// An outline with round corners.
    pub const fn new(width: f32, color: Color) -> Self {
        Self { width, color, square: false }
    }

    /// The same with square corners.
    pub const fn square(self) -> Self {
        Self { square: true, ..self }
    }
}

macro_rules! conversions {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Effect {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

conversions!(Mask(Mask), Recolor(ColorMatrix), Outline(Outline), DropShadow(Shadow));

impl Effect {
    fn check(&self) -> Result<()> {
        match self {
            Self::Group | Self::Mask(_) => Ok(()),
            Self::Blur(blur) => check::not_negative("a blur", &[*blur]),
            Self::Recolor(matrix) => matrix.check(),
            Self::Shader { reach, .. } => check::not_negative("a shader's reach", &[*reach]),
            Self::Outline(Outline { width, color, .. }) => {
                check::not_negative("an outline's width", &[*width])?;
                check::color("an outline's colour", *color)
            }
            Self::DropShadow(Shadow { offset, blur, spread, color }) => {
                check::finite("a shadow's offset", &offset.to_array())?;
                check::not_negative("a drop shadow's blur or spread", &[*blur, *spread])?;
                check::color("a shadow's colour", *color)
            }
        }
    }

    pub(crate) fn material(&self) -> Option<Material> {
        if let Self::Shader { material, .. } = self { Some(*material) } else { None }
    }

    pub(crate) fn check_all(effects: &[Self]) -> Result<()> {
        check::limit("the number of a node's effects", effects.len() as u64, MAX_EFFECTS)?;
        effects.iter().try_for_each(Self::check)
    }
}

/// A node's part in effects.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Effects {
    pub list: Vec<Effect>,
    /// Counts the changes to the list, so that a picture need not keep a copy.
    pub version: u32,
    pub masks_parent: bool,
}

impl Effects {
    #[inline]
    pub fn materials(&self) -> impl Iterator<Item = Material> {
        self.list.iter().filter_map(Effect::material)
    }
}

impl<T> Node<T> {
    /// Adds an effect, after those that it has.
    pub fn effect(mut self, effect: impl Into<Effect>) -> Self {
        self.props.get_or_insert_default().effects.list.push(effect.into());
        self
    }

    /// Makes the subtree the shape of its parent's [`Effect::Mask`], instead of drawing it.
    pub fn masks_parent(mut self, masks_parent: bool) -> Self {
        self.props.get_or_insert_default().effects.masks_parent = masks_parent;
        self
    }
}
