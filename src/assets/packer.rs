//! Finds room for images in the pages of the shared atlas.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, UVec3, uvec2};

use crate::PixelRect;

/// The side of a page: the largest texture that every device offers.
pub(crate) const PAGE_SIDE: u32 = 2048;
/// Mipmaps go down to a 64th.
pub(crate) const MAX_LEVEL: u32 = 6;

/// A part of an image, and where it lies in the atlas.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub source: PixelRect,
    pub page: u32,
    /// A multiple of `1 << max_level`, so that no mipmap texel is shared with a neighbour.
    pub at: UVec2,
    pub max_level: u32,
    allocation: AllocId,
}

#[derive(Default)]
pub(crate) struct Packer {
    pages: Vec<AtlasAllocator>,
    /// The width, height and pages in use. A texture need be no larger.
    pub extent: UVec3,
    pub has_mipmaps: bool,
}

impl Packer {
    /// Places `source`, which must be no larger than a page.
    pub fn place(&mut self, source: PixelRect, mipmaps: bool) -> Piece {
        let size = source.size();
        let max_level = if mipmaps { size.min_element().ilog2().min(MAX_LEVEL) } else { 0 };
        let align = 1 << max_level;
        // A piece too large for the slack fills the page on that axis, and so starts at zero.
        let padded = (size + (align - 1)).min(UVec2::splat(PAGE_SIDE)).as_ivec2();
        let (page, allocation) = (0..)
            .find_map(|page| {
                if page == self.pages.len() {
                    self.pages.push(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)));
                }
                Some((page as u32, self.pages[page].allocate(size2(padded.x, padded.y))?))
            })
            .expect("an empty page holds any piece");
        let corner = allocation.rectangle.min;
        let at = uvec2(corner.x as u32, corner.y as u32).map(|v| v.next_multiple_of(align));
        self.extent = self.extent.max((at + size).extend(page + 1));
        self.has_mipmaps |= max_level > 0;
        Piece { source, page, at, max_level, allocation: allocation.id }
    }

    pub fn free(&mut self, piece: Piece) {
        self.pages[piece.page as usize].deallocate(piece.allocation);
    }
}
