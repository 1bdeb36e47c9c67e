//! A grid over a large recording, so that a view draws only the cells that it sees.
//!
//! Each cell lists, in painter's order, the records that touch it. A record in several cells is
//! cut to each in the fragment shader, so every pixel sees the same records in the same order as
//! without culling. Nothing here depends on a view, so a pan uploads nothing.

use glam::{I16Vec2, IVec2, U8Vec2};
use rustc_hash::FxHashMap;

use super::chain::{Chain, Cursor, Memory, Owner};
use crate::Rect;
use crate::layout::block_bits::SHARED;

/// Records are listed this fraction of a cell beyond their bounds, as snapping can move them.
pub(super) const MARGIN: f32 = 1.0 / 32.0;
/// A record across more cells than this is in none, and is drawn between them.
const MAX_SPAN: i32 = 8;
/// The chain of those wide records.
const WIDE: I16Vec2 = I16Vec2::MIN;

/// The cells that list a record.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CellSpan {
    first: I16Vec2,
    count: U8Vec2,
}

impl CellSpan {
    pub const NONE: Self = Self { first: I16Vec2::ZERO, count: U8Vec2::ZERO };

    fn cells(self) -> impl Iterator<Item = I16Vec2> {
        let (first, count) = (self.first, self.count.as_i16vec2());
        (0..count.y).flat_map(move |y| (0..count.x).map(move |x| first + I16Vec2::new(x, y)))
    }
}

/// Room to sort cells in.
#[derive(Default)]
pub(super) struct Ranks {
    /// Each record's place in its list, by half its address.
    by_record: Vec<u32>,
    sorted: Vec<(u32, u32)>,
}

pub(super) struct Cells {
    /// The side of a cell: a power of two, in the list's space.
    pub size: f32,
    /// The address of the list's row.
    row: u32,
    chains: FxHashMap<I16Vec2, Chain>,
}

impl Cells {
    pub fn new(size: f32, row: u32) -> Self {
        Self { size, row, chains: FxHashMap::default() }
    }

    #[inline]
    pub fn span(&self, bounds: Rect) -> CellSpan {
        // Shifted to be positive, so that truncation is `floor`, which is slow without SSE 4.
        const SHIFT: i32 = 1 << 15;
        let cell = |point: glam::Vec2, margin: f32| {
            ((point / self.size + margin).as_dvec2() + f64::from(SHIFT)).as_ivec2()
        };
        let (first, last) = (cell(bounds.min, -MARGIN), cell(bounds.max, MARGIN));
        let near = first.min_element() > 0 && last.max_element() < 2 * SHIFT - 1;
        if bounds.is_empty() {
            CellSpan::NONE
        } else if near && (last - first).max_element() < MAX_SPAN {
            CellSpan { first: (first - SHIFT).as_i16vec2(), count: (last - first + 1).as_u8vec2() }
        } else {
            CellSpan { first: WIDE, count: U8Vec2::ONE }
        }
    }

    /// Lists a record that is at `place` in its list, or comes after all the others if `None`.
    #[inline]
    pub fn add(&mut self, memory: &mut Memory, record: u32, span: CellSpan, place: Option<Cursor>) {
        memory.entries[record].cells = span;
        let word = if span.count == U8Vec2::ONE { record } else { record | SHARED };
        for cell in span.cells() {
            let header = [cell.x as u32, cell.y as u32, self.row, self.size.to_bits()];
            let chain = self.chains.entry(cell).or_insert_with(|| Chain::new(Owner::Cell(header)));
            let at = place.map_or(chain.end(), |place| seek(chain, memory, place));
            chain.insert(memory, at, word, 0, 0, false);
        }
    }

    /// Lists a record in the cells that it now touches, and in no others.
    pub fn relist(&mut self, memory: &mut Memory, record: u32, bounds: Rect) {
        let span = self.span(bounds);
        if span != memory.entries[record].cells {
            let at = memory.cursor_of(record);
            self.remove(memory, record, at);
            self.add(memory, record, span, Some(at));
        }
    }

    /// Takes out a record that is still at `place` in its list.
    pub fn remove(&mut self, memory: &mut Memory, record: u32, place: Cursor) {
        self.remove_at(memory, record, |chain, memory| seek(chain, memory, place));
    }

    /// Puts every cell in the new order of its list, which the records of `left` are no longer in.
    pub fn follow(&mut self, memory: &mut Memory, list: &Chain, left: &[u32], room: &mut Ranks) {
        for &record in left {
            self.remove_at(memory, record, |chain, memory| chain.find(&memory.heap, record));
        }
        let Ranks { by_record, sorted } = room;
        by_record.resize(by_record.len().max(memory.heap.texels().len() / 2), 0);
        for (record, rank) in list.records(&memory.heap).zip(0..) {
            by_record[record as usize / 2] = rank;
        }
        for chain in self.chains.values() {
            let words =
                chain.links.iter().flat_map(|link| memory.heap.words(link.address, link.len()));
            sorted.clear();
            sorted.extend(words.map(|&word| (by_record[(word & !SHARED) as usize / 2], word)));
            if !resort(sorted) {
                continue;
            }
            let places =
                chain.links.iter().flat_map(|link| (0..link.len()).map(|at| (link.address, at)));
            places
                .zip(&*sorted)
                .for_each(|((block, at), it)| memory.heap.set_word(block, at, it.1));
        }
    }

    #[inline]
    fn remove_at(
        &mut self,
        memory: &mut Memory,
        record: u32,
        find: impl Fn(&Chain, &Memory) -> Cursor,
    ) {
        for cell in std::mem::replace(&mut memory.entries[record].cells, CellSpan::NONE).cells() {
            let chain = self.chains.get_mut(&cell).expect("a record's cells exist");
            chain.remove(memory, find(chain, memory));
            if chain.links.is_empty() {
                chain.clear(memory);
                self.chains.remove(&cell);
            }
        }
    }

    pub fn clear(self, memory: &mut Memory) {
        self.chains.into_values().for_each(|mut chain| chain.clear(memory));
    }

    /// The records that are in no cell.
    pub fn wide(&self) -> Option<&Chain> {
        self.chains.get(&WIDE)
    }

    /// Calls `visit` with the chain of each cell that touches `area`.
    pub fn each_in<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Chain)) {
        let limit = IVec2::splat(i16::MAX.into());
        let [first, last] =
            [area.min, area.max].map(|v| (v / self.size).floor().as_ivec2().clamp(-limit, limit));
        if (last - first + 1).as_i64vec2().element_product() > self.chains.len() as i64 {
            let inside = |cell: IVec2| cell.cmpge(first).all() && cell.cmple(last).all();
            let found = self.chains.iter().filter(|(cell, _)| inside(cell.as_ivec2()));
            return found.for_each(|(_, chain)| visit(chain));
        }
        for y in first.y..=last.y {
            let row = (first.x..=last.x).map(|x| I16Vec2::new(x as i16, y as i16));
            row.filter_map(|cell| self.chains.get(&cell)).for_each(&mut visit);
        }
    }
}

/// The first record of a cell's chain that is at or after `place` in the list.
pub(super) fn seek(chain: &Chain, memory: &Memory, place: Cursor) -> Cursor {
    let before = |at| memory.compare(chain.item(memory, at).0 & !SHARED, place).is_lt();
    chain.seek(Cursor::default(), before)
}

/// Sorts what was in order a frame ago. Returns whether anything moved.
fn resort(items: &mut [(u32, u32)]) -> bool {
    let mut steps = 0;
    for index in 1..items.len() {
        let (item, mut at) = (items[index], index);
        while at > 0 && items[at - 1].0 > item.0 {
            (items[at], at) = (items[at - 1], at - 1);
        }
        (items[at], steps) = (item, steps + index - at);
        if steps > items.len() * 4 {
            items.sort_unstable_by_key(|item| item.0);
            break;
        }
    }
    steps > 0
}
