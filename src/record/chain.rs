//! A sequence of record addresses, in blocks of 64 with slack, as the vertex shader reads it.
//!
//! Records never move. Order lives here, so an insertion or removal anywhere rewrites one block,
//! and now and then the table of blocks. Thin neighbours merge as they arise: nothing is ever
//! compacted in bulk. A block holds entries of one batch, and its unused words are zero.

use std::cmp::Ordering;

use super::entry::Entries;
use super::heap::Heap;
use crate::id::NONE;
use crate::layout::{Texel, block_bits};
use crate::pool::{Pool, position_of};

pub(super) const BLOCK: usize = block_bits::LEN as usize;
const BLOCK_TEXELS: u32 = block_bits::LEN / 4;
/// A run of insertions fills blocks this far, so that the next few in the middle split none.
const FILL: usize = 58;
/// Neighbours merge when they hold this few together.
const MERGED: usize = 48;

/// What all chains share.
#[derive(Default)]
pub(super) struct Memory {
    pub heap: Heap,
    pub entries: Entries,
    pub blocks: Pool<Block>,
    /// By block: the first thing that each of its entries is compared by.
    pub keys: Vec<[u64; BLOCK]>,
}

/// Leads from an entry back to its place in its list.
#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    pub list: u32,
    pub link: u32,
    pub address: u32,
}

impl Memory {
    /// Where a listed record is in its list's chain.
    #[inline]
    pub fn cursor_of(&self, record: u32) -> Cursor {
        let block = self.blocks[self.entries[record].block];
        let offset = position_of(self.heap.words(block.address, BLOCK), record, u32::MAX);
        Cursor { link: block.link as usize, offset: offset.expect("an entry is in its block") }
    }

    /// Compares a listed record's place in its list with `cursor`.
    #[inline]
    pub fn compare(&self, record: u32, cursor: Cursor) -> Ordering {
        let link = self.blocks[self.entries[record].block].link as usize;
        link.cmp(&cursor.link).then_with(|| self.cursor_of(record).offset.cmp(&cursor.offset))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cursor {
    pub link: usize,
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub address: u32,
    pub batch: u32,
    pub len: u32,
    /// In `Memory::blocks`, or `NONE` in a cell's chain.
    pub block: u32,
}

impl Link {
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }
}

#[derive(Clone, Copy)]
pub(super) enum Owner {
    /// The whole order of this list. Entries know their block in it.
    List(u32),
    /// A cell, described to the shader by this texel.
    Cell(Texel),
}

pub(super) struct Chain {
    pub links: Vec<Link>,
    /// The address of each block, in order, then zeros.
    pub table: u32,
    /// In words.
    pub capacity: usize,
    /// Whether blocks have come or gone since its owner last cleared this.
    pub relinked: bool,
    /// How many links have been given a new place since its owner last cleared this.
    pub renumbered: usize,
    owner: Owner,
}

impl Default for Chain {
    fn default() -> Self {
        Self::new(Owner::List(NONE))
    }
}

impl Chain {
    pub fn new(owner: Owner) -> Self {
        Self { links: Vec::new(), table: 0, capacity: 0, relinked: false, renumbered: 0, owner }
    }

    pub fn end(&self) -> Cursor {
        Cursor { link: self.links.len(), offset: 0 }
    }

    #[inline]
    pub fn before(&self, at: Cursor) -> Option<Cursor> {
        if at.offset > 0 {
            return Some(Cursor { offset: at.offset - 1, ..at });
        }
        at.link.checked_sub(1).map(|link| Cursor { link, offset: self.links[link].len() - 1 })
    }

    /// The next place, unless that is the end.
    #[inline]
    pub fn after(&self, at: Cursor) -> Option<Cursor> {
        if at.offset + 1 < self.links[at.link].len() {
            return Some(Cursor { offset: at.offset + 1, ..at });
        }
        (at.link + 1 < self.links.len()).then_some(Cursor { link: at.link + 1, offset: 0 })
    }

    /// The word at a cursor before the end, and its key.
    #[inline]
    pub fn item(&self, memory: &Memory, at: Cursor) -> (u32, u64) {
        let link = &self.links[at.link];
        let key = memory.keys.get(link.block as usize).map_or(0, |keys| keys[at.offset]);
        (memory.heap.words(link.address, BLOCK)[at.offset], key)
    }

    pub fn records<'a>(&'a self, heap: &'a Heap) -> impl Iterator<Item = u32> {
        let words = self.links.iter().flat_map(|link| heap.words(link.address, link.len()));
        words.map(|word| word & !block_bits::SHARED)
    }

    /// Where a record that it holds is, found with no help from its order.
    pub fn find(&self, heap: &Heap, record: u32) -> Cursor {
        let found = self.links.iter().enumerate().find_map(|(link, block)| {
            let offset =
                position_of(heap.words(block.address, BLOCK), record, !block_bits::SHARED)?;
            Some(Cursor { link, offset })
        });
        found.expect("a record is in its cells")
    }

    /// The first place from `from` on for which `before` is false. Costs O(log distance).
    #[inline]
    pub fn seek(&self, from: Cursor, before: impl Fn(Cursor) -> bool) -> Cursor {
        let passed = |link: usize| before(Cursor { link, offset: self.links[link].len() - 1 });
        let link = gallop(from.link, self.links.len(), passed);
        let Some(found) = self.links.get(link) else { return self.end() };
        let start = if link == from.link { from.offset } else { 0 };
        Cursor {
            link,
            offset: bisect(start, found.len() - 1, |offset| before(Cursor { link, offset })),
        }
    }

    /// Inserts before `at`, and returns the place after the new word. With `more`, many will follow
    /// it, so a full block is cut here rather than in half.
    #[inline]
    pub fn insert(
        &mut self,
        memory: &mut Memory,
        at: Cursor,
        word: u32,
        key: u64,
        batch: u32,
        more: bool,
    ) -> Cursor {
        let Cursor { link: index, offset } = self.make_room(memory, at, batch, more);
        let link = &mut self.links[index];
        let len = link.len();
        link.len += 1;
        let words = memory.heap.words_mut(link.address, offset..len + 1);
        words.copy_within(..len - offset, 1);
        words[0] = word;
        if let Some(keys) = memory.keys.get_mut(link.block as usize) {
            keys.copy_within(offset..len, offset + 1);
            keys[offset] = key;
            memory.entries[word].block = link.block;
        }
        if offset == len {
            Cursor { link: index + 1, offset: 0 }
        } else {
            Cursor { link: index, offset: offset + 1 }
        }
    }

    #[inline]
    pub fn remove(&mut self, memory: &mut Memory, at: Cursor) {
        let link = &mut self.links[at.link];
        let len = link.len();
        link.len -= 1;
        let words = memory.heap.words_mut(link.address, at.offset..len);
        words.copy_within(1.., 0);
        words[len - 1 - at.offset] = 0;
        if let Some(keys) = memory.keys.get_mut(link.block as usize) {
            keys.copy_within(at.offset + 1..len, at.offset);
        }
        if len == 1 {
            self.remove_link(memory, at.link);
        } else if self.merge(memory, at.link) {
            return;
        }
        if at.link > 0 {
            self.merge(memory, at.link - 1);
        }
    }

    /// Room for as many blocks again, which is more than sorting can split these into.
    pub fn reserve_splits(&mut self, memory: &mut Memory) {
        let count = self.links.len();
        self.links.reserve(count);
        memory.keys.reserve(count);
        memory.blocks.reserve(memory.keys.len() + count);
        memory.heap.reserve(count as u32, BLOCK_TEXELS + 1);
    }

    /// Drops empty blocks and merges thin ones, after their words have been edited in place.
    pub fn tidy(&mut self, memory: &mut Memory) {
        for index in (0..self.links.len()).rev() {
            if self.links[index].len == 0 {
                self.remove_link(memory, index);
            } else {
                self.merge(memory, index);
            }
        }
    }

    /// Frees every block and the table.
    pub fn clear(&mut self, memory: &mut Memory) {
        for link in std::mem::take(&mut self.links) {
            self.free_block(memory, link);
        }
        self.free_table(&mut memory.heap);
    }

    #[inline]
    fn make_room(&mut self, memory: &mut Memory, at: Cursor, batch: u32, more: bool) -> Cursor {
        let limit = if more || at == self.end() { FILL } else { BLOCK };
        let fits = |link: &Link| link.batch == batch && link.len() < limit;
        if at.offset == 0 && at.link > 0 && fits(&self.links[at.link - 1]) {
            return Cursor { link: at.link - 1, offset: self.links[at.link - 1].len() };
        }
        match self.links.get(at.link) {
            Some(link) if fits(link) => at,
            Some(link) if link.batch == batch && !more => {
                self.split(memory, at.link, BLOCK / 2);
                let second = at.offset.checked_sub(BLOCK / 2);
                second.map_or(at, |offset| Cursor { link: at.link + 1, offset })
            }
            _ if at.offset > 0 => {
                self.split(memory, at.link, at.offset);
                self.make_room(memory, Cursor { link: at.link + 1, offset: 0 }, batch, more)
            }
            _ => {
                self.add_link(memory, at.link, batch);
                at
            }
        }
    }

    fn split(&mut self, memory: &mut Memory, index: usize, kept: usize) {
        self.add_link(memory, index + 1, self.links[index].batch);
        self.move_tail(memory, index, kept, index + 1);
    }

    /// Moves the next block into this one, if both are thin.
    #[inline]
    fn merge(&mut self, memory: &mut Memory, index: usize) -> bool {
        let Some([first, second]) = self.links.get(index..index + 2) else { return false };
        let merges = first.batch == second.batch && first.len() + second.len() <= MERGED;
        if merges {
            self.move_tail(memory, index + 1, 0, index);
            self.remove_link(memory, index + 1);
        }
        merges
    }

    /// Moves the words of one block from `start` on to the end of another.
    fn move_tail(&mut self, memory: &mut Memory, from_index: usize, start: usize, to_index: usize) {
        let (from, to) = (self.links[from_index], self.links[to_index]);
        let (source, target) = (start..from.len(), to.len()..to.len() + from.len() - start);
        let mut moved = [0; BLOCK];
        let moved = &mut moved[..source.len()];
        moved.swap_with_slice(memory.heap.words_mut(from.address, source.clone()));
        memory.heap.words_mut(to.address, target.clone()).copy_from_slice(moved);
        (self.links[from_index].len, self.links[to_index].len) = (start as u32, target.end as u32);
        if to.block != NONE {
            let keys = memory.keys[from.block as usize];
            memory.keys[to.block as usize][target].copy_from_slice(&keys[source]);
            moved.iter().for_each(|&record| memory.entries[record].block = to.block);
        }
    }

    fn add_link(&mut self, memory: &mut Memory, index: usize, batch: u32) {
        let address = memory.heap.take_zeroed(BLOCK_TEXELS + 1);
        let block = match self.owner {
            Owner::List(list) => {
                let block = memory.blocks.insert(Block { list, link: 0, address });
                memory.keys.resize(memory.keys.len().max(block as usize + 1), [0; BLOCK]);
                block
            }
            Owner::Cell(_) => NONE,
        };
        memory.heap.set(address + BLOCK_TEXELS, self.footer());
        self.relinked = true;
        self.links.insert(index, Link { address, batch, len: 0, block });
        if self.links.len() < self.capacity {
            return self.renumber(memory, index);
        }
        self.free_table(&mut memory.heap);
        self.capacity = (self.links.len() * 2).next_multiple_of(8);
        self.table = memory.heap.take_zeroed(self.capacity as u32 / 4);
        for link in &self.links {
            memory.heap.set(link.address + BLOCK_TEXELS, self.footer());
        }
        self.renumber(memory, 0);
    }

    fn remove_link(&mut self, memory: &mut Memory, index: usize) {
        self.relinked = true;
        let link = self.links.remove(index);
        self.free_block(memory, link);
        memory.heap.set_word(self.table, self.links.len(), 0);
        self.renumber(memory, index);
    }

    /// Writes the table, and each block's place in it, from `start` on.
    fn renumber(&mut self, memory: &mut Memory, start: usize) {
        self.renumbered += self.links.len() - start;
        for (links, first) in self.links[start..].chunks(128).zip((start..).step_by(128)) {
            let words = memory.heap.words_mut(self.table, first..first + links.len());
            for ((word, link), index) in words.iter_mut().zip(links).zip(first as u32..) {
                *word = link.address;
                if link.block != NONE {
                    memory.blocks[link.block].link = index;
                }
            }
        }
    }

    /// What the shader needs besides a block's words: its cell, or else how to tell its depth.
    fn footer(&self) -> Texel {
        match self.owner {
            Owner::Cell(cell) => cell,
            Owner::List(_) => [self.table * 4, self.capacity as u32, 0, 0],
        }
    }

    fn free_block(&self, memory: &mut Memory, link: Link) {
        memory.heap.free(link.address, BLOCK_TEXELS + 1);
        if link.block != NONE {
            memory.blocks.free(link.block);
        }
    }

    fn free_table(&mut self, heap: &mut Heap) {
        if self.capacity > 0 {
            heap.free(self.table, std::mem::take(&mut self.capacity) as u32 / 4);
        }
    }
}

/// The first index in `low..high` for which `before` is false, or `high`.
#[inline]
fn bisect(mut low: usize, mut high: usize, before: impl Fn(usize) -> bool) -> usize {
    let mut len = high - low;
    // No early exit, so that the comparison becomes a conditional move.
    while len > 0 {
        let middle = low + len / 2;
        (low, high) =
            std::hint::select_unpredictable(before(middle), (middle + 1, high), (low, middle));
        len = high - low;
    }
    low
}

/// Like `bisect`, but in doubling steps from `low`, as the answer is likely to be near it.
#[inline]
pub(super) fn gallop(mut low: usize, high: usize, before: impl Fn(usize) -> bool) -> usize {
    let mut step = 1;
    while low + step <= high && before(low + step - 1) {
        low += step;
        step *= 2;
    }
    bisect(low, (low + step - 1).min(high), before)
}
