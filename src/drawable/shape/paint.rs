//! What a shape is filled with, and its border and shadow.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::check_lengths;
use crate::error::check;
use crate::{Color, Result};

const MAX_STOPS: u64 = 64;

/// What fills a [`Shape`](super::Shape). A [`Color`] or a [`Gradient`] converts into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// Colours that run into each other.
    Gradient(Gradient),
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

impl Paint {
    pub(super) fn check(&self) -> Result<()> {
        let Gradient { start, reach, is_radial, stops } = match self {
            Self::Solid(color) => return check::color("a fill", *color),
            Self::Gradient(gradient) => gradient,
        };
        check_lengths("a gradient's position", &[start.x, start.y, reach.x, reach.y])?;
        let extent = if *is_radial { reach.min_element() } else { reach.length_squared() };
        check::positive("a gradient's length or radius", &[extent])?;
        check::positive("the number of stops in a gradient", &[stops.len() as f32])?;
        check::limit("the number of stops in a gradient", stops.len() as u64, MAX_STOPS)?;
        stops.iter().try_for_each(|&(offset, color)| {
            check_lengths("a gradient's stop", &[offset])?;
            check::color("a gradient's colour", color)
        })
    }
}

/// From 1 to 64 stops, each an offset and a colour, along a line or out from a centre.
///
/// Points are fractions of the shape's [box](super::Shape::bounding_box): (0, 0) is its top left and (1, 1)
/// its bottom right. Stops are sorted by offset, and two at one offset make a hard step. Colours
/// mix as premultiplied sRGB on any target, as in CSS. A clone shares the stops.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    pub(crate) start: Vec2,
    /// The step to offset 1, or the two radii.
    pub(crate) reach: Vec2,
    pub(crate) is_radial: bool,
    pub(crate) stops: Arc<[(f32, Color)]>,
}

impl Gradient {
    /// Offset 0 is at `from` and 1 at `to`.
    pub fn linear(from: Vec2, to: Vec2, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let mut stops: Vec<_> = stops.into_iter().collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { start: from, reach: to - from, is_radial: false, stops: stops.into() }
    }

    /// Offset 0 is at `center` and 1 at `radius` from it. It stretches with the box.
    pub fn radial(
        center: Vec2,
        radius: f32,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        Self { reach: Vec2::splat(radius), is_radial: true, ..Self::linear(center, center, stops) }
    }

    /// Two colours, from the top to the bottom.
    pub fn vertical(top: Color, bottom: Color) -> Self {
        Self::linear(Vec2::ZERO, vec2(0.0, 1.0), [(0.0, top), (1.0, bottom)])
    }

    /// Two colours, from the left to the right.
    pub fn horizontal(left: Color, right: Color) -> Self {
        Self::linear(Vec2::ZERO, vec2(1.0, 0.0), [(0.0, left), (1.0, right)])
    }

    /// Its offsets and colours, in order.
    pub fn stops(&self) -> &[(f32, Color)] {
        &self.stops
    }
}

/// A band just inside a shape's edge. It takes the place of the fill there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Border {
    /// In units.
    pub width: f32,
    /// Its colour.
    pub color: Color,
}

impl Border {
    /// From a width in units and a colour.
    pub const fn new(width: f32, color: Color) -> Self {
        Self { width, color }
    }

    pub(super) fn check(&self) -> Result<()> {
        check::not_negative("a border's width", &[self.width])?;
        check_lengths("a border's width", &[self.width])?;
        check::color("a border's colour", self.color)
    }
}

/// A blurred copy of a shape, behind it. It does not show through the shape, as in CSS.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// How far it is moved, in the shape's own units.
    pub offset: Vec2,
    /// Twice the standard deviation of the blur, in units. With 0 it is sharp.
    pub blur: f32,
    /// How far its edge is moved out before the blur. A negative one shrinks it.
    pub spread: f32,
    /// Its colour.
    pub color: Color,
}

impl Shadow {
    /// A shadow of the shape's own size.
    pub const fn new(offset: Vec2, blur: f32, color: Color) -> Self {
        Self { offset, blur, spread: 0.0, color }
    }

    /// The same, larger by `spread` on every side.
    pub const fn spread(self, spread: f32) -> Self {
        Self { spread, ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        check::not_negative("a shadow's blur", &[self.blur])?;
        let Self { offset, blur, spread, color } = *self;
        check_lengths("a shadow's offset, blur or spread", &[offset.x, offset.y, blur, spread])?;
        check::color("a shadow's colour", color)
    }
}
