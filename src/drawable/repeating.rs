//! An image repeated over a rectangle.

use glam::{BVec2, DVec2, Vec2, vec2};

use super::sprite::{check_box, framed};
use super::{Drawable, Node, Pattern, Quad};
use crate::error::check;
use crate::{Frame, FrameDesc, Result};

/// How a part of an image fills a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFill {
    /// Once, stretched.
    Stretch,
    /// Again and again.
    Repeat,
    /// Again and again, with every second copy mirrored.
    Mirror,
}

/// What becomes of repeats that do not divide the length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepeatFit {
    /// They are scaled to the nearest whole number, at least one.
    Round,
    /// They keep their size, start at the top left, and the last is cut.
    Clip,
}

impl ImageFill {
    /// How many periods fill `length`; negative if mirrored.
    pub(super) fn count(self, fit: RepeatFit, length: f32, period: f32) -> f32 {
        let count = match (self, fit) {
            _ if period <= 0.0 => 1.0,
            (Self::Stretch, _) => 1.0,
            (_, RepeatFit::Round) => (length / period).round().max(1.0),
            (_, RepeatFit::Clip) => length / period,
        };
        if self == Self::Mirror { -count } else { count }
    }
}

/// An image or atlas frame repeated over a rectangle. However many repeats, it is one quad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RepeatingSprite {
    /// What it shows. With `None` it draws nothing.
    pub frame: Option<Frame>,
    /// Its size in units. The default is the frame's.
    pub size: Option<Vec2>,
    /// As for a [`Sprite`](crate::Sprite::anchor).
    pub anchor: Option<Vec2>,
    /// Mirrors the picture within its rectangle, per axis.
    pub flip: BVec2,
    /// Across, then down. The default is [`ImageFill::Repeat`].
    pub fill: [ImageFill; 2],
    /// Across, then down. The default is [`RepeatFit::Clip`].
    pub fit: [RepeatFit; 2],
    /// The scale of one repeat. The default is 1.
    pub tile_scale: Vec2,
    /// How far the pattern has scrolled, in texels. A positive offset moves it left or up.
    pub offset: DVec2,
    /// Texels a second, which the GPU adds to the offset for all of the node's time.
    pub velocity: Vec2,
    /// The axes on which it goes on for ever both ways, as a sky does. Its bounds keep its size;
    /// on such an axis, a size of zero stands for one repeat.
    pub endless: BVec2,
}

impl RepeatingSprite {
    /// Repeats an [`Image`](crate::Image) or a [`Frame`]. Give it a [size](Node::size) next.
    pub fn new(frame: impl Into<Frame>) -> Node<Self> {
        Node::of(Self {
            frame: Some(frame.into()),
            size: None,
            anchor: None,
            flip: BVec2::FALSE,
            fill: [ImageFill::Repeat; 2],
            fit: [RepeatFit::Clip; 2],
            tile_scale: Vec2::ONE,
            offset: DVec2::ZERO,
            velocity: Vec2::ZERO,
            endless: BVec2::FALSE,
        })
    }
}

impl Node<RepeatingSprite> {
    /// Sets the size in units.
    pub fn size(self, width: f32, height: f32) -> Self {
        self.with(|sprite| sprite.size = Some(vec2(width, height)))
    }

    /// Sets how each axis is filled.
    pub fn fill(self, x: ImageFill, y: ImageFill) -> Self {
        self.with(|sprite| sprite.fill = [x, y])
    }

    /// Sets how repeats fit each axis.
    pub fn fit(self, x: RepeatFit, y: RepeatFit) -> Self {
        self.with(|sprite| sprite.fit = [x, y])
    }

    /// Scales each repeat.
    pub fn tile_scale(self, scale: Vec2) -> Self {
        self.with(|sprite| sprite.tile_scale = scale)
    }

    /// Scrolls the pattern left and up, in texels.
    pub fn offset(self, offset: impl Into<DVec2>) -> Self {
        self.with(|sprite| sprite.offset = offset.into())
    }

    /// Keeps it scrolling left and up, in texels a second, with no upload.
    pub fn velocity(self, x: f32, y: f32) -> Self {
        self.with(|sprite| sprite.velocity = vec2(x, y))
    }

    /// Makes it go on for ever, per axis.
    pub fn endless(self, x: bool, y: bool) -> Self {
        self.with(|sprite| sprite.endless = BVec2::new(x, y))
    }
}

impl Drawable for RepeatingSprite {
    fn shown(&self) -> Option<Frame> {
        self.frame
    }

    fn check(&self, _frame: Option<&FrameDesc>) -> Result<()> {
        check_box(self.size, self.anchor)?;
        check::positive("tile scale", &self.tile_scale.to_array())?;
        check::finite("scroll velocity", &self.velocity.to_array())?;
        check::finite("scroll offset", &self.offset.as_vec2().to_array())
    }

    fn quad(&self, frame: Option<&FrameDesc>) -> Option<Quad> {
        let mut quad = framed(frame, self.size, self.anchor, self.flip);
        let Some(frame) = frame else { return Some(quad) };
        let (texels, period) = (frame.source_size.as_vec2(), frame.size() * self.tile_scale);
        // The quad gives an endless pattern its scale, so it needs a length.
        let is_unsized = self.endless & quad.size.cmpeq(Vec2::ZERO);
        quad.size = Vec2::select(is_unsized, period, quad.size);
        quad.anchor = Vec2::select(is_unsized, Vec2::ZERO, quad.anchor);
        let count =
            |axis: usize| self.fill[axis].count(self.fit[axis], quad.size[axis], period[axis]);
        // Two periods, so that a mirrored pattern does not jump.
        let source = texels.as_dvec2().max(DVec2::ONE);
        let pattern = Pattern {
            edges: [0.0, 0.0, 1.0, 1.0],
            slices: [0.0, 0.0, texels.x, texels.y],
            across: [count(0); 3],
            down: [count(1); 3],
            phase: (self.offset.rem_euclid(source * 2.0) / source).as_vec2(),
            velocity: self.velocity,
            endless: self.endless,
        };
        Some(Quad { pattern: Some(pattern), ..quad })
    }
}
