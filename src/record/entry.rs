//! What the CPU knows of each record besides its texels: whose it is, and where it is listed.

use std::ops::{Index, IndexMut};

use super::cells::CellSpan;
use crate::id::NONE;

/// In `Entry::block`: it waits to be put in its list.
pub(super) const PENDING: u32 = NONE - 1;

/// A batch with this bit is one entry that is no quad: a nested recording, tiles or a callback.
pub(crate) const SPECIAL: u32 = 1 << 31;

/// Facts about an entry. The low bits are the shader features that it needs.
pub(super) mod traits {
    pub const FEATURES: u16 = crate::layout::feature::OF_RECORDS as u16;
    /// Some pixel of it may be neither clear nor opaque.
    pub const BLENDS: u16 = 1 << 12;
    /// It may be drawn a pixel or two outside its bounds.
    pub const STRAYS: u16 = 1 << 13;
    /// It stands for its node's own recording, in the recording above.
    pub const NESTED: u16 = 1 << 14;
    /// It draws nothing, and only puts its node's hit area in the cells.
    pub const HIT_AREA: u16 = 1 << 15;
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Its z-index and y, among the things that it is sorted with.
    pub key: u64,
    pub node: u32,
    /// Orders the entries of one node.
    pub part: u32,
    /// The block of its list that holds it, `PENDING`, or `NONE`.
    pub block: u32,
    /// Entries are drawn together if this is equal: a number from `Batches`, or `SPECIAL`.
    pub batch: u32,
    pub cells: CellSpan,
    pub traits: u16,
}

const _: () = assert!(size_of::<Entry>() == 32);

impl Entry {
    pub const UNUSED: Self = Self {
        key: 0,
        node: NONE,
        part: 0,
        block: NONE,
        batch: 0,
        cells: CellSpan::NONE,
        traits: 0,
    };

    #[inline]
    pub fn is_listed(&self) -> bool {
        self.block < PENDING
    }
}

const PAGE: usize = 256;

/// Entries by their record's address. It is paged, as the heap also holds long runs of tiles.
#[derive(Default)]
pub(super) struct Entries {
    pages: Vec<Option<Box<[Entry; PAGE]>>>,
}

impl Entries {
    #[inline]
    pub fn reset(&mut self, record: u32) {
        let (page, index) = place(record);
        if page >= self.pages.len() {
            self.pages.resize(page + 1, None);
        }
        self.pages[page].get_or_insert_with(|| Box::new([Entry::UNUSED; PAGE]))[index] =
            Entry::UNUSED;
    }
}

#[inline]
fn place(record: u32) -> (usize, usize) {
    (record as usize / 2 / PAGE, record as usize / 2 % PAGE)
}

impl Index<u32> for Entries {
    type Output = Entry;

    #[inline]
    fn index(&self, record: u32) -> &Entry {
        let (page, index) = place(record);
        &self.pages[page].as_ref().expect("every record has an entry")[index]
    }
}

impl IndexMut<u32> for Entries {
    #[inline]
    fn index_mut(&mut self, record: u32) -> &mut Entry {
        let (page, index) = place(record);
        &mut self.pages[page].as_mut().expect("every record has an entry")[index]
    }
}
