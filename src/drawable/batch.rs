//! Many sprites in one node, with no handles.

use glam::{Affine2, Vec2, vec2};

use super::sprite::check_box;
use super::{Drawable, Node, Quad, Sprite, frame_data};
use crate::assets::{Store, check_region};
use crate::error::check;
use crate::{Color, Frame, FrameDesc, PixelRect, Rect, Result};

/// One sprite of a [`SpriteBatch`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BatchItem {
    /// From the item's space to the batch's.
    pub transform: Affine2,
    /// Its size in units. The default is that of its source.
    pub size: Option<Vec2>,
    /// The part of the batch's frame that it shows. The default is all.
    pub source: Option<PixelRect>,
    /// Its tint.
    pub color: Color,
}

impl BatchItem {
    /// The whole frame, untinted, with its anchor at `position`.
    pub fn at(position: Vec2) -> Self {
        let transform = Affine2::from_translation(position);
        Self { transform, size: None, source: None, color: Color::WHITE }
    }

    #[inline]
    pub(crate) fn check(&self, frame: Option<&FrameDesc>) -> Result<()> {
        check::finite("an item's transform", &self.transform.to_cols_array())?;
        check_box(self.size, None)?;
        check::color("an item's colour", self.color)?;
        self.source.zip(frame).map_or(Ok(()), |(rect, frame)| check_region(rect, frame.source_size))
    }
}

/// Where the items of a refilled batch go.
#[derive(Clone, Copy, Debug)]
pub enum Placements<'a> {
    /// Each has its source's size, and its anchor at a position.
    Positions(&'a [Vec2]),
    /// Each fills a rectangle.
    Rects(&'a [Rect]),
    /// Each has its source's size, and its anchor at the origin of a transform.
    Transforms(&'a [Affine2]),
}

impl Placements<'_> {
    fn len(self) -> usize {
        match self {
            Self::Positions(all) => all.len(),
            Self::Rects(all) => all.len(),
            Self::Transforms(all) => all.len(),
        }
    }

    #[inline]
    fn item(self, index: usize, anchor: Vec2) -> BatchItem {
        match self {
            Self::Positions(all) => BatchItem::at(all[index]),
            Self::Rects(all) => {
                let (corner, size) = (all[index].min, all[index].size());
                BatchItem { size: Some(size), ..BatchItem::at(corner + anchor * size) }
            }
            Self::Transforms(all) => {
                BatchItem { transform: all[index], ..BatchItem::at(Vec2::ZERO) }
            }
        }
    }
}

/// Parts of one image, drawn in order of index: for particles, and games that keep their own lists.
///
/// Items are set by index or refilled from slices, through [`NodeMut`](crate::NodeMut). Only those
/// that differ are uploaded.
#[derive(Clone, Debug)]
pub struct SpriteBatch {
    frame: Frame,
    anchor: Vec2,
    items: Vec<BatchItem>,
    /// Items set by index since the last frame, unless all have changed anyway.
    pub(crate) changed: Vec<u32>,
    pub(crate) refill: Refill,
}

/// What has changed of all a batch's items since the last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Refill {
    #[default]
    None,
    Positions,
    Anything,
}

impl SpriteBatch {
    /// An empty batch of parts of an [`Image`](crate::Image) or a [`Frame`].
    pub fn new(frame: impl Into<Frame>) -> Node<Self> {
        let (frame, items, changed) = (frame.into(), Vec::new(), Vec::new());
        Node::of(Self { frame, anchor: Vec2::ZERO, items, changed, refill: Refill::Anything })
    }

    /// The items, in the order they are drawn.
    pub fn items(&self) -> &[BatchItem] {
        &self.items
    }

    pub(crate) fn reserve(&mut self, total: usize) {
        self.items.reserve(total.saturating_sub(self.items.len()));
        self.changed.reserve(self.items.capacity().saturating_sub(self.changed.len()));
    }

    /// Sets an item that has been checked, or adds it at the end.
    pub(crate) fn put(&mut self, index: usize, item: BatchItem) {
        self.reserve(index + 1);
        match self.items.get_mut(index) {
            Some(slot) => *slot = item,
            None => self.items.push(item),
        }
        if self.changed.len() >= self.items.len() {
            self.refill = Refill::Anything;
        } else if self.refill != Refill::Anything {
            self.changed.push(index as u32);
        }
    }

    pub(crate) fn refill(
        &mut self,
        frame: Option<&FrameDesc>,
        placements: Placements,
        sources: Option<&[PixelRect]>,
        colors: Option<&[Color]>,
    ) -> Result<()> {
        let (len, anchor) = (placements.len(), self.anchor);
        check::length("the list of sources", sources.map_or(len, <[_]>::len), len)?;
        check::length("the list of colours", colors.map_or(len, <[_]>::len), len)?;
        let items = (0..len).map(|index| BatchItem {
            source: sources.map(|all| all[index]),
            color: colors.map_or(Color::WHITE, |all| all[index]),
            ..placements.item(index, anchor)
        });
        // Items that have only moved were checked before, but for their positions.
        let only_moves = |(new, old): (BatchItem, &BatchItem)| {
            let translation = new.transform.translation;
            translation.is_finite()
                && new == BatchItem { transform: Affine2 { translation, ..old.transform }, ..*old }
        };
        if len == self.items.len() && items.clone().zip(&self.items).all(only_moves) {
            for (index, item) in self.items.iter_mut().enumerate() {
                item.transform.translation = placements.item(index, anchor).transform.translation;
            }
            self.refill = self.refill.max(Refill::Positions);
            return Ok(());
        }
        check::each(items.clone(), |item| item.check(frame))?;
        self.items.clear();
        self.reserve(len);
        self.items.extend(items);
        self.refill = Refill::Anything;
        Ok(())
    }

    #[inline]
    pub(crate) fn item_quad(&self, item: &BatchItem, frame: Option<&FrameDesc>) -> Quad {
        let (region, size, anchor) = (item.source, item.size, Some(self.anchor));
        Sprite { region, size, anchor, ..Sprite::default() }.quad(frame).unwrap_or_default()
    }
}

impl Node<SpriteBatch> {
    /// Sets the anchor of every item, as a fraction of its size. The default is the top left.
    pub fn anchor(self, x: f32, y: f32) -> Self {
        self.with(|batch| batch.anchor = vec2(x, y))
    }
}

impl Drawable for SpriteBatch {
    fn shown(&self) -> Option<Frame> {
        Some(self.frame)
    }

    fn check(&self, _frame: Option<&FrameDesc>) -> Result<()> {
        check_box(None, Some(self.anchor))
    }

    fn bounds(&self, store: &Store) -> Rect {
        let frame = frame_data(store, self.shown()).map(|data| &data.desc);
        let of = |item: &BatchItem| self.item_quad(item, frame).rect().transformed(item.transform);
        self.items.iter().map(of).fold(Rect::EMPTY, Rect::union)
    }
}
