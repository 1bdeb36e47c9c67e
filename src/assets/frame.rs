//! Images and frames, as handles and as descriptions.

use glam::{UVec2, Vec2, uvec2};

use super::pixels::check_region;
use crate::error::check;
use crate::id::Id;
use crate::{Error, Insets, PixelRect, Result};

/// Names an image in an [`Assets`](crate::Assets). Wherever a [`Frame`] is wanted, an image stands
/// for all of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub(crate) id: Id,
    pub(crate) whole: Frame,
}

/// Names a rectangle of an image: what a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame(pub(crate) Id);

impl From<Image> for Frame {
    fn from(image: Image) -> Self {
        image.whole
    }
}

/// Where a frame lies in its image, and what the packing tool did to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameDesc {
    /// The pixels as they are stored. If `rotated`, its width is the frame's height.
    pub rect: PixelRect,
    /// Whether the pixels are stored turned 90 degrees clockwise.
    pub rotated: bool,
    /// The upright size before clear margins were trimmed away, in texels.
    pub source_size: UVec2,
    /// Where the stored pixels, upright, lie within `source_size`.
    pub trim_offset: UVec2,
    /// Texels per unit: 2 for a sheet drawn at double resolution.
    pub density: f32,
    /// The default anchor of sprites that show it, as a fraction of `source_size`.
    pub pivot: Option<Vec2>,
    /// The default slices of nine-slices that show it, in texels from the edges of `source_size`.
    pub slices: Option<Insets>,
}

impl FrameDesc {
    /// A plain frame: upright, untrimmed, one texel per unit.
    pub fn new(rect: PixelRect) -> Self {
        Self {
            rect,
            rotated: false,
            source_size: rect.size(),
            trim_offset: UVec2::ZERO,
            density: 1.0,
            pivot: None,
            slices: None,
        }
    }

    /// The size of a sprite that shows it, in units.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.source_size.as_vec2() / self.density
    }

    /// The stored pixels, upright, within `source_size`.
    pub(crate) fn trimmed(&self) -> PixelRect {
        let size = self.rect.size();
        PixelRect::at(self.trim_offset, if self.rotated { uvec2(size.y, size.x) } else { size })
    }

    /// Whether it is neither trimmed nor rotated.
    pub(crate) fn is_plain(&self) -> bool {
        !self.rotated && self.rect.size() == self.source_size
    }

    /// Where an upright, untrimmed texel is in the image, unless it was trimmed away.
    pub(crate) fn stored_texel(&self, texel: UVec2) -> Option<UVec2> {
        let trimmed = self.trimmed();
        let at = texel.checked_sub(trimmed.origin()).filter(|at| at.cmplt(trimmed.size()).all())?;
        Some(
            self.rect.origin()
                + if self.rotated { uvec2(trimmed.height - 1 - at.y, at.x) } else { at },
        )
    }

    pub(super) fn check(&self, image_size: UVec2) -> Result<()> {
        check_region(self.rect, image_size)?;
        check_region(self.trimmed(), self.source_size)?;
        check::limit("a frame's longer side", self.source_size.max_element().into(), 65_535)?;
        check::positive("a frame's density", &[self.density])?;
        check::finite("a frame's pivot", &self.pivot.unwrap_or_default().to_array())?;
        self.slices.map_or(Ok(()), |slices| check_slices(slices, self.source_size))
    }
}

impl From<PixelRect> for FrameDesc {
    fn from(rect: PixelRect) -> Self {
        Self::new(rect)
    }
}

pub(crate) fn check_slices(slices: Insets, size: UVec2) -> Result<()> {
    check::not_negative("slices", &slices.to_array())?;
    let fits = slices.sum().cmple(size.as_vec2()).all();
    if fits { Ok(()) } else { Err(Error::Slices { slices, size }) }
}

/// A sheet of equal cells, numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetGrid {
    /// The size of a cell, in texels.
    pub cell: UVec2,
    /// Texels before the first column and row.
    pub margin: UVec2,
    /// Texels between cells.
    pub spacing: UVec2,
}

impl SheetGrid {
    /// Cells of this size, with no margin or spacing.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { cell: uvec2(width, height), margin: UVec2::ZERO, spacing: UVec2::ZERO }
    }

    /// The same, with a margin on both axes.
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin: UVec2::splat(margin), ..self }
    }

    /// The same, with spacing on both axes.
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing: UVec2::splat(spacing), ..self }
    }

    /// The cells of an image that must have some. Only a reserved one has no size.
    pub(super) fn cut(self, size: UVec2) -> Result<impl ExactSizeIterator<Item = PixelRect>> {
        let cells = self.cells(size)?;
        if size == UVec2::ZERO {
            return Err(Error::NoPixels);
        }
        check_region(PixelRect::at(self.margin, self.cell), size).map(|()| cells)
    }

    /// The whole cells in an image of `size`. Fails if a cell has no area.
    pub fn cells(self, size: UVec2) -> Result<impl ExactSizeIterator<Item = PixelRect>> {
        check::positive("a grid's cell size", &self.cell.as_vec2().to_array())?;
        let step = self.cell.saturating_add(self.spacing);
        let count = size.saturating_add(self.spacing).saturating_sub(self.margin) / step;
        let count = count.min(size.saturating_sub(self.margin) / self.cell);
        Ok((0..count.x.saturating_mul(count.y)).map(move |index| {
            PixelRect::at(self.margin + uvec2(index % count.x, index / count.x) * step, self.cell)
        }))
    }
}
