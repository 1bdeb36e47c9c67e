//! A panel whose corners keep their size.

use glam::{BVec2, Vec2, vec2};

use super::sprite::{check_box, framed};
use super::{Drawable, ImageFill, Node, Pattern, Quad, RepeatFit};
use crate::assets::check_slices;
use crate::error::check;
use crate::{Frame, FrameDesc, Insets, Result};

/// An image cut into corners, edges and a centre, to be drawn at any size. It is one quad.
///
/// Borders too large for the size shrink by one factor on both axes. An edge repeats at the scale
/// of its border; the centre takes the top's scale across and the left's down. Where opposite
/// slices meet, the texels just before the cut are stretched between them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NineSliceSprite {
    /// What it shows. With `None` it draws nothing.
    pub frame: Option<Frame>,
    /// Its size in units. The default is the frame's.
    pub size: Option<Vec2>,
    /// As for a [`Sprite`](crate::Sprite::anchor).
    pub anchor: Option<Vec2>,
    /// Mirrors the picture within its rectangle, per axis.
    pub flip: BVec2,
    /// Where the frame is cut, in texels. The default is the frame's imported slices, or none.
    pub slices: Option<Insets>,
    /// How wide the borders are drawn, in units. The default is the size of the slices.
    pub borders: Option<Insets>,
    /// The left, top, right and bottom edges. The default is [`ImageFill::Stretch`].
    pub edges: [ImageFill; 4],
    /// The default is [`ImageFill::Stretch`].
    pub center: ImageFill,
    /// The default is [`RepeatFit::Round`].
    pub edge_fit: RepeatFit,
    /// The default is [`RepeatFit::Round`].
    pub center_fit: RepeatFit,
}

impl NineSliceSprite {
    /// Slices an [`Image`](crate::Image) or a [`Frame`]. Give it a [size](Node::size) next, and
    /// [slices](Node::slices) unless its atlas has them.
    pub fn new(frame: impl Into<Frame>) -> Node<Self> {
        Node::of(Self {
            frame: Some(frame.into()),
            size: None,
            anchor: None,
            flip: BVec2::FALSE,
            slices: None,
            borders: None,
            edges: [ImageFill::Stretch; 4],
            center: ImageFill::Stretch,
            edge_fit: RepeatFit::Round,
            center_fit: RepeatFit::Round,
        })
    }

    fn pattern(&self, frame: &FrameDesc, size: Vec2) -> Pattern {
        let texels = frame.source_size.as_vec2();
        // The image may have been replaced by a smaller one since the slices were checked.
        let slices = shrunk_to(self.slices.or(frame.slices).unwrap_or_default(), texels);
        let natural = scaled(slices, 1.0 / frame.density);
        let borders = shrunk_to(self.borders.unwrap_or(natural), size);
        let (middle, source) = (size - borders.sum(), texels - slices.sum());
        let (x_start, x_end) = middle_texels(slices.left, slices.right, texels.x);
        let (y_start, y_end) = middle_texels(slices.top, slices.bottom, texels.y);

        let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| {
            let (border, slice) = (borders.to_array()[side], slices.to_array()[side]);
            (
                self.edges[side],
                if border * slice > 0.0 { border / slice } else { 1.0 / frame.density },
            )
        });
        let counts = |axis: usize, first: (ImageFill, f32), last: (ImageFill, f32)| {
            [
                (first, self.edge_fit),
                ((self.center, first.1), self.center_fit),
                (last, self.edge_fit),
            ]
            .map(|((fill, scale), fit)| fill.count(fit, middle[axis], source[axis] * scale))
        };
        let size = size.max(Vec2::splat(f32::MIN_POSITIVE));
        Pattern {
            edges: [
                borders.left / size.x,
                borders.top / size.y,
                (size.x - borders.right) / size.x,
                (size.y - borders.bottom) / size.y,
            ],
            slices: [x_start, y_start, x_end, y_end],
            across: counts(0, top, bottom),
            down: counts(1, left, right),
            ..Pattern::default()
        }
    }
}

/// Where the middle band starts and ends in a frame that is `length` texels long.
fn middle_texels(before: f32, after: f32, length: f32) -> (f32, f32) {
    let end = length - after;
    if before < end || length == 0.0 {
        return (before, end);
    }
    // A sliver of one texel, too thin to take anything from the corners.
    let sliver = length * 1e-6;
    let start = (end - sliver).max(0.0);
    (start, end.max(sliver))
}

fn scaled(insets: Insets, factor: f32) -> Insets {
    let [left, top, right, bottom] = insets.to_array().map(|inset| inset * factor);
    Insets { left, top, right, bottom }
}

fn shrunk_to(insets: Insets, size: Vec2) -> Insets {
    // `f32::min` passes over the NaN of 0 / 0.
    let room = size / insets.sum();
    scaled(insets, 1f32.min(room.x).min(room.y))
}

impl Node<NineSliceSprite> {
    /// Sets the size in units.
    pub fn size(self, width: f32, height: f32) -> Self {
        self.with(|panel| panel.size = Some(vec2(width, height)))
    }

    /// Sets where the frame is cut, in texels: one number, or [`Insets`].
    pub fn slices(self, slices: impl Into<Insets>) -> Self {
        self.with(|panel| panel.slices = Some(slices.into()))
    }

    /// Sets how wide the borders are drawn, in units: one number, or [`Insets`].
    pub fn borders(self, borders: impl Into<Insets>) -> Self {
        self.with(|panel| panel.borders = Some(borders.into()))
    }

    /// Sets how all four edges are filled.
    pub fn edges(self, fill: ImageFill, fit: RepeatFit) -> Self {
        self.with(|panel| (panel.edges, panel.edge_fit) = ([fill; 4], fit))
    }

    /// Sets how each edge is filled.
    pub fn each_edge(
        self,
        left: ImageFill,
        top: ImageFill,
        right: ImageFill,
        bottom: ImageFill,
    ) -> Self {
        self.with(|panel| panel.edges = [left, top, right, bottom])
    }

    /// Sets how the centre is filled.
    pub fn center(self, fill: ImageFill, fit: RepeatFit) -> Self {
        self.with(|panel| (panel.center, panel.center_fit) = (fill, fit))
    }
}

impl Drawable for NineSliceSprite {
    fn shown(&self) -> Option<Frame> {
        self.frame
    }

    fn check(&self, frame: Option<&FrameDesc>) -> Result<()> {
        check_box(self.size, self.anchor)?;
        check::not_negative("borders", &self.borders.unwrap_or_default().to_array())?;
        let size = frame.map_or(glam::UVec2::MAX, |frame| frame.source_size);
        self.slices.map_or(Ok(()), |slices| check_slices(slices, size))
    }

    fn quad(&self, frame: Option<&FrameDesc>) -> Option<Quad> {
        let quad = framed(frame, self.size, self.anchor, self.flip);
        Some(Quad { pattern: frame.map(|frame| self.pattern(frame, quad.size)), ..quad })
    }
}
