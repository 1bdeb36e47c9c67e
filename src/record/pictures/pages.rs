//! The pool of offscreen textures, as plain data. A renderer makes a texture for each page.
//!
//! Small pictures share pages, so that one render pass serves hundreds. A page is either *kept*,
//! and holds finished pictures from frame to frame, or is *claimed* by one pass of a frame, which
//! clears it. It is free again once all that the pass drew has been read.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

/// A picture or a page is dropped after this many frames with no use for it.
pub(super) const IDLE_FRAMES: u64 = 120;
/// Pictures up to this side share pages.
const SHARED_SIDE: u32 = 256;
/// The first few shared pages are small, so that a few effects take little memory.
const SMALL_PAGES: usize = 4;
/// The others' sides are multiples of this, so that a slow zoom does not need new ones every frame.
const STEP: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Kept,
    /// By the pass that runs in this turn.
    Claimed(u32),
}

pub(crate) struct Page {
    pub size: UVec2,
    /// As `Output::pixels`.
    pub pixels: u8,
    /// Only if it is shared.
    allocator: Option<AtlasAllocator>,
    /// What it is for, and how many kept pictures it holds.
    used_for: Use,
    kept: u32,
    /// The last frame in which it held anything, and the last turn in which that is read.
    busy_until: (u64, u32),
}

impl Page {
    fn is_free(&self, now: (u64, u32)) -> bool {
        self.kept == 0 && self.busy_until < now
    }

    /// Whether a pass on it must leave what is there.
    pub fn holds_others(&self) -> bool {
        self.allocator.is_some() && self.used_for == Use::Kept
    }

    fn area(&self) -> u64 {
        self.size.as_u64vec2().element_product()
    }
}

/// A place on a page.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spot {
    pub page: usize,
    pub at: UVec2,
    allocation: Option<AllocId>,
}

/// What a picture needs of a page.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub size: UVec2,
    pub pixels: u8,
    pub used_for: Use,
    /// The frame and the turn in which it is written, and the last turn in which it is read.
    pub now: (u64, u32),
    pub last_read: u32,
}

pub(super) fn is_shared(size: UVec2) -> bool {
    size.max_element() <= SHARED_SIDE
}

#[derive(Default)]
pub(crate) struct Pages {
    pub all: Vec<Option<Page>>,
    /// The pages that last had room, for a kept picture and for any other.
    open: [usize; 2],
}

impl Pages {
    /// In pixels.
    pub(super) fn area(&self) -> u64 {
        self.all.iter().flatten().map(Page::area).sum()
    }

    pub(super) fn take(&mut self, need: Need, max_side: u32) -> Spot {
        let is_kept = need.used_for == Use::Kept;
        let spot = self.share(need).unwrap_or_else(|| {
            let index = self.free_page(need).unwrap_or_else(|| self.add_page(need, max_side));
            let page = self.page(index);
            page.used_for = need.used_for;
            page.allocator.iter_mut().for_each(AtlasAllocator::clear);
            self.allocate(index, need.size).unwrap_or(Spot { page: index, ..Spot::default() })
        });
        if spot.allocation.is_some() {
            self.open[usize::from(is_kept)] = spot.page;
        }
        let page = self.page(spot.page);
        page.kept += u32::from(is_kept);
        page.busy_until = page.busy_until.max((need.now.0, need.last_read));
        spot
    }

    /// Gives back the spot of a kept picture, which this frame does not read.
    pub(super) fn release(&mut self, spot: Spot, frame: u64) {
        let page = self.page(spot.page);
        page.kept -= 1;
        page.busy_until = page.busy_until.max((frame, 0));
        if let Some((allocator, id)) = page.allocator.as_mut().zip(spot.allocation) {
            allocator.deallocate(id);
        }
    }

    /// Drops the pages that have been empty since `frame`.
    pub(super) fn drop_idle(&mut self, frame: u64) {
        for page in &mut self.all {
            page.take_if(|page| page.kept == 0 && page.busy_until.0 <= frame);
        }
    }

    fn page(&mut self, index: usize) -> &mut Page {
        self.all[index].as_mut().expect("a page in use is not dropped")
    }

    fn allocate(&mut self, index: usize, size: UVec2) -> Option<Spot> {
        let allocator = self.page(index).allocator.as_mut()?;
        let found = allocator.allocate(size2(size.x as i32, size.y as i32))?;
        let at = uvec2(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
        Some(Spot { page: index, at, allocation: Some(found.id) })
    }

    /// Room beside other pictures. Neighbours in order tend to share a page, and so a draw.
    fn share(&mut self, need: Need) -> Option<Spot> {
        let (first, len) = (self.open[usize::from(need.used_for == Use::Kept)], self.all.len());
        (0..len).take_while(|_| is_shared(need.size)).find_map(|step| {
            let index = (first + step) % len;
            let page = self.all[index].as_ref()?;
            let suits = (page.used_for, page.pixels) == (need.used_for, need.pixels);
            (suits && !page.is_free(need.now)).then(|| self.allocate(index, need.size))?
        })
    }

    /// The smallest that will do, unless even that is far too large.
    fn free_page(&self, need: Need) -> Option<usize> {
        let most = (need.size + STEP).as_u64vec2().element_product() * 2;
        let suits = |page: &Page| {
            let fits = match page.allocator {
                Some(_) => is_shared(need.size),
                None => {
                    !is_shared(need.size) && need.size.cmple(page.size).all() && page.area() <= most
                }
            };
            fits && page.pixels == need.pixels && page.is_free(need.now)
        };
        let pages = self.all.iter().zip(0..).filter_map(|(page, at)| Some((page.as_ref()?, at)));
        pages.filter(|(page, _)| suits(page)).min_by_key(|(page, _)| page.area()).map(|it| it.1)
    }

    fn add_page(&mut self, need: Need, max_side: u32) -> usize {
        let shared = self.all.iter().flatten().filter(|page| page.allocator.is_some());
        let size = match is_shared(need.size) {
            true if shared.count() < SMALL_PAGES => UVec2::splat(SHARED_SIDE * 2),
            true => UVec2::splat(SHARED_SIDE * 4),
            false => need.size.map(|side| side.next_multiple_of(STEP)),
        };
        let size = size.min(UVec2::splat(max_side));
        let index = self.all.iter().position(Option::is_none).unwrap_or(self.all.len());
        self.all.resize_with(self.all.len().max(index + 1), || None);
        self.all[index] = Some(Page {
            size,
            pixels: need.pixels,
            allocator: is_shared(need.size)
                .then(|| AtlasAllocator::new(size2(size.x as i32, size.y as i32))),
            used_for: need.used_for,
            kept: 0,
            busy_until: (0, 0),
        });
        index
    }
}
