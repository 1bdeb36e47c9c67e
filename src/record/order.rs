//! Painter's order, and putting records in their lists by it. The rule stands only here.
//!
//! Within one sort, things go by z-index, then y if it is a y-sort, then the order of the tree.
//! A node that does not join its parent's sort is one thing there, with its own quad first.

use std::cmp::Ordering;

use super::Recorder;
use super::cells::CellSpan;
use super::chain::{BLOCK, Cursor, gallop};
use super::context::Context;
use super::entry::{Entry, PENDING, traits};
use super::lineage::meet;
use crate::id::NONE;
use crate::{Reason, Scene};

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
        // A list that is taken apart on the way leaves its records to a second round.
        while !self.pending.is_empty() {
            self.insert_round(scene);
        }
    }

    /// Empties a list, and leaves all its records pending.
    #[cold]
    pub(super) fn take_apart(&mut self, index: u32) {
        let (list, memory, first) = (&mut self.lists[index], &mut self.memory, self.pending.len());
        self.pending.extend(list.chain.records(&memory.heap));
        for &record in &self.pending[first..] {
            let entry = &mut memory.entries[record];
            (entry.block, entry.cells) = (PENDING, CellSpan::NONE);
        }
        list.chain.clear(memory);
        list.cells.take().into_iter().for_each(|cells| cells.clear(memory));
        (list.len, list.blending, list.chain.renumbered, list.chain.relinked) = (0, 0, 0, true);
    }

    fn insert_round(&mut self, scene: &Scene) {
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
                let Entry { batch, traits, .. } = self.memory.entries[record];
                at = self.lists[index].chain.insert(
                    &mut self.memory,
                    at,
                    record,
                    unit_key,
                    batch,
                    count >= BLOCK,
                );
                self.count_traits(index, 0, traits);
                let link = self.memory.blocks[self.memory.entries[record].block].link;
                self.lists[index].count(link as usize, 1);
                self.rebound(record, index);
            }
            arrivals = rest;
            if !rest.is_empty() && self.lists[index].is_churning() {
                self.take_apart(index);
                return rest.iter().for_each(|arrival| self.queue(arrival.record));
            }
        }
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
            self.hand_up_bounds(index);
            let mut outer = if self.plan.pictures.is_empty() { NONE } else { index };
            while outer != NONE && self.lists[outer].edited <= self.frame {
                self.lists[outer].edited = self.frame + 1;
                outer = self.lists[outer].parent;
            }
            let list = &mut self.lists[index];
            let is_new = list.version == 0;
            if is_new && scene.props_of(list.node).sort == crate::Sort::Y {
                list.chain.reserve_splits(&mut self.memory);
            }
            let relinked = list.chain.relinked;
            if list.finish(&self.batches) || is_new {
                self.versions += 1;
                list.version = self.versions;
                self.stats.note(
                    scene.handle(list.node),
                    if is_new { Reason::New } else { Reason::Structure },
                );
            }
            list.regrouped.margin = None;
            if list.fragments == 0 {
                list.regrouped.span.resize(&mut self.memory.heap, 0);
            }
            if std::mem::take(&mut self.lists[index].tiles_changed) || relinked {
                self.restack(index);
            }
        }
        for index in self.dead_lists.drain(..) {
            let mut list = std::mem::take(&mut self.lists[index]);
            list.chain.clear(&mut self.memory);
            list.regrouped.span.resize(&mut self.memory.heap, 0);
            list.cells.into_iter().for_each(|cells| cells.clear(&mut self.memory));
            self.lists.free(index);
            self.freed_lists = true;
        }
    }
}
