//! One image.

use glam::{BVec2, Vec2, vec2};

use super::{Drawable, Node, Quad};
use crate::assets::check_region;
use crate::error::check;
use crate::{Frame, FrameDesc, PixelRect, Result};

/// An image, an atlas frame, or a part of either.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// What it shows. With `None` it draws nothing.
    pub frame: Option<Frame>,
    /// The part of the frame that it shows, in upright, untrimmed texels. The default is all.
    pub region: Option<PixelRect>,
    /// Its size in units. The default is that of the frame, or of the region.
    pub size: Option<Vec2>,
    /// The point that lies at the node's origin, as a fraction of the size. The default is the
    /// frame's imported pivot, or else the top left.
    pub anchor: Option<Vec2>,
    /// Mirrors the picture within its rectangle, per axis.
    pub flip: BVec2,
}

impl Sprite {
    /// Shows an [`Image`](crate::Image) or a [`Frame`] at its own size.
    #[inline]
    pub fn new(frame: impl Into<Frame>) -> Node<Self> {
        Node::of(Self { frame: Some(frame.into()), ..Self::default() })
    }

    /// A sprite with no image yet.
    pub fn empty() -> Node<Self> {
        Node::of(Self::default())
    }
}

impl Node<Sprite> {
    /// Shows only a part of the frame, in upright, untrimmed texels.
    pub fn region(self, region: PixelRect) -> Self {
        self.with(|sprite| sprite.region = Some(region))
    }

    /// Stretches it to a size in units.
    pub fn size(self, width: f32, height: f32) -> Self {
        self.with(|sprite| sprite.size = Some(vec2(width, height)))
    }
}

/// The builder methods that all three sprite kinds share.
macro_rules! anchor_and_flip {
    ($($kind:ty),*) => {$(
        impl Node<$kind> {
            /// Puts a point at the node's origin: (0, 0) is the top left and (0.5, 0.5) the middle.
            pub fn anchor(self, x: f32, y: f32) -> Self {
                self.with(|sprite| sprite.anchor = Some(vec2(x, y)))
            }

            /// Mirrors the picture within its rectangle.
            pub fn flip(self, x: bool, y: bool) -> Self {
                self.with(|sprite| sprite.flip = BVec2::new(x, y))
            }
        }
    )*};
}

anchor_and_flip!(Sprite, super::NineSliceSprite, super::RepeatingSprite);

/// A quad with the defaults that all three sprite kinds take from their frame.
#[inline]
pub(super) fn framed(
    frame: Option<&FrameDesc>,
    size: Option<Vec2>,
    anchor: Option<Vec2>,
    flip: BVec2,
) -> Quad {
    Quad {
        size: size.or(frame.map(FrameDesc::size)).unwrap_or_default(),
        anchor: anchor.or(frame.and_then(|frame| frame.pivot)).unwrap_or_default(),
        flip,
        ..Quad::default()
    }
}

#[inline]
pub(super) fn check_box(size: Option<Vec2>, anchor: Option<Vec2>) -> Result<()> {
    check::not_negative("size", &size.unwrap_or_default().to_array())?;
    check::finite("anchor", &anchor.unwrap_or_default().to_array())
}

impl Drawable for Sprite {
    #[inline]
    fn shown(&self) -> Option<Frame> {
        self.frame
    }

    #[inline]
    fn check(&self, frame: Option<&FrameDesc>) -> Result<()> {
        check_box(self.size, self.anchor)?;
        self.region.zip(frame).map_or(Ok(()), |(rect, frame)| check_region(rect, frame.source_size))
    }

    #[inline]
    fn quad(&self, frame: Option<&FrameDesc>) -> Option<Quad> {
        let of_region =
            |(rect, frame): (PixelRect, &FrameDesc)| rect.size().as_vec2() / frame.density;
        let size = self.size.or(self.region.zip(frame).map(of_region));
        Some(Quad { region: self.region, ..framed(frame, size, self.anchor, self.flip) })
    }
}
