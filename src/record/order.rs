//! Painter's order, and putting records in their lists by it. The rule stands only here.
//!
//! Within one sort, things go by z-index, then y if it is a y-sort, then the order of the tree.
//! A node that does not join its parent's sort is one thing there, with its own quad first.

use std::cmp::Ordering;

use super::Recorder;
use super::cells::{CellSpan, Cells};
use super::chain::{BLOCK, Cursor, gallop};
use super::context::Context;
use super::encode;
use super::entry::{Entry, PENDING, SPECIAL, traits};
use super::lineage::meet;
use crate::id::NONE;
use crate::{Reason, Scene};

/// A list with fewer records is drawn whole: the GPU discards them faster than we could cull.
const MIN_CULLED: u32 = 1024;
/// A cell's side, in sides of a typical record.
const CELL_SIDES: f32 = 32.0;

/// A record on its way into a list.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    /// The key of the thing that holds it, directly under the list's node. Most comparisons end here.
    unit_key: u64,
    list: u32,
    record: u32,
}

impl Recorder {
    /// Puts every pending record in its place.
    pub(super) fn insert_pending(&mut self, scene: &Scene) {
        let mut arrivals = std::mem::take(&mut self.arrivals);
        for index in 0..self.pending.len() {
            let record = self.pending[index];
            // It may have been freed since, and its address may even be in use again.
            let entry = &mut self.memory.entries[record];
            if entry.block == PENDING {
                entry.block = NONE;
                arrivals.push(self.arrival(record));
            }
        }
        self.pending.clear();
        arrivals.sort_unstable_by(|a, b| {
            (a.list, a.unit_key)
                .cmp(&(b.list, b.unit_key))
                .then_with(|| self.compare(scene, a.record, b.record))
        });
        for group in arrivals.chunk_by(|a, b| a.list == b.list) {
            self.insert_sorted(scene, group);
        }
        arrivals.clear();
        self.arrivals = arrivals;
    }

    #[inline]
    fn arrival(&self, record: u32) -> Arrival {
        let entry = &self.memory.entries[record];
        let state = self.states[entry.node as usize];
        let above = &self.branches[state.above].context;
        let list = match entry.traits & traits::NESTED {
            0 => self.branches[state.home()].context.list,
            _ => above.list,
        };
        // A node's own quad comes first in its own list.
        let unit_key = if list == above.list { above.unit_key.unwrap_or(entry.key) } else { 0 };
        Arrival { unit_key, list, record }
    }

    /// Merges arrivals into their list in one sweep.
    fn insert_sorted(&mut self, scene: &Scene, mut arrivals: &[Arrival]) {
        let index = arrivals[0].list;
        let mut at = Cursor::default();
        while let Some(first) = arrivals.first() {
            let chain = &self.lists[index].chain;
            let precedes = |at: Cursor, arrival: &Arrival| {
                let (record, key) = chain.item(&self.memory, at);
                if key == arrival.unit_key {
                    self.compare(scene, record, arrival.record).is_lt()
                } else {
                    key < arrival.unit_key
                }
            };
            let goes_last = chain.before(chain.end()).is_none_or(|last| precedes(last, first));
            at = if goes_last { chain.end() } else { chain.seek(at, |at| precedes(at, first)) };
            let count = if goes_last {
                arrivals.len()
            } else {
                gallop(1, arrivals.len(), |next| !precedes(at, &arrivals[next]))
            };

            let (run, rest) = arrivals.split_at(count);
            for &Arrival { unit_key, record, .. } in run {
                let Entry { batch, traits, node, .. } = self.memory.entries[record];
                at = self.lists[index].chain.insert(
                    &mut self.memory,
                    at,
                    record,
                    unit_key,
                    batch,
                    count >= BLOCK,
                );
                self.count_traits(index, 0, traits);
                if batch & SPECIAL == 0 {
                    self.rebound(record, index, self.states[node as usize].home());
                }
            }
            self.lists[index].len += count as u32;
            arrivals = rest;
        }
        self.lists[index].reordered = true;
    }

    #[inline]
    pub(super) fn home(&self, node: u32) -> &Context {
        &self.branches[self.states[node as usize].home()].context
    }

    #[inline]
    pub(super) fn above(&self, node: u32) -> &Context {
        &self.branches[self.states[node as usize].above].context
    }

    /// The painter's order of two records of one list. Costs O(log depth) at worst.
    fn compare(&self, scene: &Scene, a: u32, b: u32) -> Ordering {
        let (a, b) = (&self.memory.entries[a], &self.memory.entries[b]);
        if a.node == b.node {
            return (a.key, a.part).cmp(&(b.key, b.part));
        }
        let sorts = |node: u32| self.above(node).sorter.lineage;
        let (unit_a, unit_b) = meet(a.node, b.node, sorts);
        let key = |entry: &Entry, unit: u32| {
            if unit == entry.node {
                entry.key
            } else {
                self.branches[self.states[unit as usize].branch].key
            }
        };
        let outer_first = || sorts(a.node).depth.cmp(&sorts(b.node).depth);
        key(a, unit_a)
            .cmp(&key(b, unit_b))
            .then_with(|| self.tree_order(scene, unit_a, unit_b))
            .then_with(outer_first)
    }

    /// Parents first, then children in order.
    #[inline]
    fn tree_order(&self, scene: &Scene, a: u32, b: u32) -> Ordering {
        let lineage = |node: u32| self.above(node).lineage;
        match meet(a, b, lineage) {
            (top_a, top_b) if top_a == top_b => lineage(a).depth.cmp(&lineage(b).depth),
            (top_a, top_b) => scene.tree.sibling_key(top_a).cmp(&scene.tree.sibling_key(top_b)),
        }
    }

    /// Remakes the cells and draws of the lists that were touched, and frees the dead ones.
    pub(super) fn finish_lists(&mut self, scene: &Scene) {
        while let Some(index) = self.touched.pop() {
            self.lists[index].touched = false;
            if !self.lists[index].alive {
                continue;
            }
            self.survey(index);
            let mut outer = if self.plan.caches.is_empty() { NONE } else { index };
            while outer != NONE && self.lists[outer].edited <= self.frame {
                self.lists[outer].edited = self.frame + 1;
                outer = self.lists[outer].parent;
            }
            let list = &mut self.lists[index];
            let is_new = list.version == 0;
            if is_new && scene.props_of(list.node).sort == crate::Sort::Y {
                list.chain.reserve_splits(&mut self.memory);
            }
            if list.finish() || is_new {
                self.versions += 1;
                list.version = self.versions;
                self.stats.note(
                    scene.handle(list.node),
                    if is_new { Reason::New } else { Reason::Structure },
                );
            }
            self.restack(index);
        }
        for index in self.dead_lists.drain(..) {
            let mut list = std::mem::take(&mut self.lists[index]);
            list.chain.clear(&mut self.memory);
            list.cells.into_iter().for_each(|cells| cells.clear(&mut self.memory));
            self.lists.free(index);
            self.freed_lists = true;
        }
    }

    /// Gives a list cells once it is large and spread out, sized to its records.
    fn survey(&mut self, index: u32) {
        let list = &self.lists[index];
        if list.len == 0 {
            self.lists[index].bounds = None;
            return;
        }
        let surveyed = list.survey.2;
        if list.len >= MIN_CULLED && !(surveyed / 2..surveyed * 2).contains(&list.len) {
            let links = list.chain.links.iter().filter(|link| link.batch & SPECIAL == 0);
            let mut sizes = smallvec::SmallVec::<[glam::Vec2; 128]>::new();
            for link in links.step_by(list.chain.links.len().div_ceil(128)) {
                // Not always the first, since blocks may all start with the same kind of thing.
                let record =
                    self.memory.heap.words(link.address, link.len())[sizes.len() % link.len()];
                sizes.extend(
                    Some(self.bounds_in_list(record).size()).filter(|size| size.is_finite()),
                );
            }
            sizes.sort_unstable_by(|a, b| a.max_element().total_cmp(&b.max_element()));
            let side = sizes.get(sizes.len() * 3 / 4).map_or(0.0, |size| size.max_element());
            let area = sizes.iter().map(|size| size.element_product()).sum::<f32>()
                / sizes.len().max(1) as f32;
            self.lists[index].survey = (side, area, self.lists[index].len);
        }

        let list = &self.lists[index];
        let size = (list.survey.0 * CELL_SIDES).log2().round().exp2();
        let extent = list.bounds.map_or(glam::Vec2::ZERO, |bounds| bounds.size() / size);
        let wanted = match &list.cells {
            Some(cells) => !(0.3..3.0).contains(&(size / cells.size)),
            None => extent.element_product() > 12.0 || extent.max_element() > 8.0,
        };
        if wanted && size.is_normal() {
            self.build_cells(index, size);
        }
    }

    fn build_cells(&mut self, index: u32, size: f32) {
        let list = &mut self.lists[index];
        list.cells.take().into_iter().for_each(|old| old.clear(&mut self.memory));
        let mut cells = Cells::new(size, self.rows.all[list.row].address);
        for link in 0..list.chain.links.len() {
            let link = self.lists[index].chain.links[link];
            for offset in 0..link.len() {
                let record = self.memory.heap.words(link.address, BLOCK)[offset];
                let span = if link.batch & SPECIAL == 0 {
                    cells.span(self.bounds_in_list(record))
                } else {
                    CellSpan::NONE
                };
                cells.add(&mut self.memory, record, span, None);
            }
        }
        self.lists[index].cells = Some(cells);
    }

    #[inline]
    pub(super) fn bounds_in_list(&self, record: u32) -> crate::Rect {
        let list_from_row = &self.home(self.memory.entries[record].node).list_from_row;
        encode::bounds(&self.memory.heap, record, list_from_row)
    }
}
