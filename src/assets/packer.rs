//! Finds room for images in the pages of the shared atlas.

use std::ops::Range;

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

impl Piece {
    /// For each axis, the log of the shortest texture that holds it.
    fn reach(&self) -> [usize; 2] {
        (self.at + self.source.size())
            .to_array()
            .map(|end| end.next_power_of_two().ilog2() as usize)
    }
}

/// Room for `size` at a multiple of `align`.
fn allocate(page: &mut AtlasAllocator, size: UVec2, align: u32) -> Option<Allocation> {
    // Slack is the last resort: with it, a page would hold one piece of 1024 instead of four.
    let exact = page.allocate(size2(size.x as i32, size.y as i32))?;
    if corner(exact) % align == UVec2::ZERO {
        return Some(exact);
    }
    page.deallocate(exact.id);
    // A piece too large for the slack fills the page on that axis, and so starts at zero.
    let padded = (size + (align - 1)).min(UVec2::splat(PAGE_SIDE)).as_ivec2();
    page.allocate(size2(padded.x, padded.y))
}

fn corner(allocation: Allocation) -> UVec2 {
    uvec2(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32)
}

#[derive(Default)]
pub(crate) struct Packer {
    /// The last one is never empty.
    pages: Vec<AtlasAllocator>,
    /// For each axis, the pieces counted by their `reach`.
    reaches: [[u32; PAGE_SIDE.ilog2() as usize + 1]; 2],
    /// The texels of all pieces.
    used: u64,
    /// The texels that have been freed since a piece last could not be moved.
    freed: u64,
    pub has_mipmaps: bool,
}

impl Packer {
    /// The width, height and pages that a texture needs. The sides are powers of two.
    pub fn extent(&self) -> UVec3 {
        let side = |counts: [u32; _]| 1 << counts.iter().rposition(|&count| count > 0).unwrap_or(0);
        UVec2::from(self.reaches.map(side)).extend(self.pages.len() as u32)
    }

    /// Places `source`, which must be no larger than a page.
    pub fn place(&mut self, source: PixelRect, mipmaps: bool) -> Piece {
        let max_level =
            if mipmaps { source.size().min_element().ilog2().min(MAX_LEVEL) } else { 0 };
        self.has_mipmaps |= max_level > 0;
        self.place_in(0..self.pages.len(), source, max_level).unwrap_or_else(|| {
            self.pages.push(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)));
            self.place_in(self.pages.len() - 1..self.pages.len(), source, max_level)
                .expect("an empty page holds any piece")
        })
    }

    fn place_in(
        &mut self,
        mut pages: Range<usize>,
        source: PixelRect,
        max_level: u32,
    ) -> Option<Piece> {
        let align = 1 << max_level;
        let (page, allocation) = pages.find_map(|page| {
            Some((page as u32, allocate(&mut self.pages[page], source.size(), align)?))
        })?;
        let at = corner(allocation).map(|v| v.next_multiple_of(align));
        let piece = Piece { source, page, at, max_level, allocation: allocation.id };
        self.reaches.iter_mut().zip(piece.reach()).for_each(|(counts, reach)| counts[reach] += 1);
        self.used += u64::from(source.size().element_product());
        Some(piece)
    }

    pub fn free(&mut self, piece: Piece) {
        self.pages[piece.page as usize].deallocate(piece.allocation);
        while self.pages.pop_if(|page| page.is_empty()).is_some() {}
        self.reaches.iter_mut().zip(piece.reach()).for_each(|(counts, reach)| counts[reach] -= 1);
        let area = u64::from(piece.source.size().element_product());
        (self.used, self.freed) = (self.used - area, self.freed + area);
    }

    /// The last page, if it is worth trying to move its pieces: to the others when there are more
    /// than `max_pages` or two thirds of them lie unused, or closer together when it is the only one.
    pub fn page_to_clear(&self, max_pages: u32) -> Option<u32> {
        let (pages, area) = (self.pages.len() as u32, u64::from(PAGE_SIDE * PAGE_SIDE));
        let is_sparse = || match u64::from(self.extent().truncate().element_product()) {
            reached if pages == 1 => reached >= area / 2 && self.used * 8 <= reached,
            _ => self.used * 3 <= u64::from(pages) * area,
        };
        let is_due = self.freed >= area / 4 && is_sparse() || pages > max_pages && self.freed > 0;
        pages.checked_sub(1).filter(|_| is_due)
    }

    /// Places pieces anew, in their order, in as few pages as that takes. They must be all that it has.
    pub fn start_again<'a>(&mut self, pieces: impl Iterator<Item = &'a mut Piece>) {
        *self = Self { has_mipmaps: self.has_mipmaps, ..Self::default() };
        pieces.for_each(|piece| *piece = self.place(piece.source, piece.max_level > 0));
    }

    /// Moves a piece to an earlier page. `None` if none has room.
    pub fn move_down(&mut self, piece: &mut Piece) -> Option<()> {
        let Some(moved) = self.place_in(0..piece.page as usize, piece.source, piece.max_level)
        else {
            self.freed = 0;
            return None;
        };
        self.free(std::mem::replace(piece, moved));
        Some(())
    }
}
