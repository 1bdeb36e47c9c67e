//! Finds room for images in the pages of the shared atlas.

use etagere::{AllocId, Allocation, AtlasAllocator, size2};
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

struct Page {
    allocator: AtlasAllocator,
    /// How far pieces have reached since it was last empty.
    reach: UVec2,
}

impl Page {
    fn new() -> Self {
        let allocator = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
        Self { allocator, reach: UVec2::ZERO }
    }

    /// Room for `size` at a multiple of `align`.
    fn allocate(&mut self, size: UVec2, align: u32) -> Option<Allocation> {
        // Slack is the last resort: with it, a page would hold one piece of 1024 instead of four.
        let exact = self.allocator.allocate(size2(size.x as i32, size.y as i32))?;
        if corner(exact) % align == UVec2::ZERO {
            return Some(exact);
        }
        self.allocator.deallocate(exact.id);
        // A piece too large for the slack fills the page on that axis, and so starts at zero.
        let padded = (size + (align - 1)).min(UVec2::splat(PAGE_SIDE)).as_ivec2();
        self.allocator.allocate(size2(padded.x, padded.y))
    }
}

fn corner(allocation: Allocation) -> UVec2 {
    uvec2(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32)
}

#[derive(Default)]
pub(crate) struct Packer {
    /// The last one is never empty.
    pages: Vec<Page>,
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
        let (page, allocation) = (0..)
            .find_map(|page| {
                if page == self.pages.len() {
                    self.pages.push(Page::new());
                }
                Some((page as u32, self.pages[page].allocate(size, align)?))
            })
            .expect("an empty page holds any piece");
        let at = corner(allocation).map(|v| v.next_multiple_of(align));
        let reach = &mut self.pages[page as usize].reach;
        *reach = reach.max(at + size);
        self.extent = self.extent.max((at + size).extend(page + 1));
        self.has_mipmaps |= max_level > 0;
        Piece { source, page, at, max_level, allocation: allocation.id }
    }

    pub fn free(&mut self, piece: Piece) {
        let page = &mut self.pages[piece.page as usize];
        page.allocator.deallocate(piece.allocation);
        if page.allocator.is_empty() {
            page.reach = UVec2::ZERO;
            while self.pages.pop_if(|page| page.allocator.is_empty()).is_some() {}
            let reach = self.pages.iter().fold(UVec2::ZERO, |most, page| most.max(page.reach));
            self.extent = reach.extend(self.pages.len() as u32);
        }
    }
}
