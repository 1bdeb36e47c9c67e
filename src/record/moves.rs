//! The path of most edits: a leaf has moved, and nothing else about it has changed.
//!
//! In a y-sort, a few movers are taken out and put back one by one. When many move, one sweep over
//! the list is cheaper, since it reads memory in order and searches nothing.

use super::Recorder;
use super::chain::{BLOCK, Cursor};
use super::entry::PENDING;
use super::state::State;
use crate::Scene;
use crate::id::NONE;
use crate::layout::floats;
use crate::scene::dirty;

/// A list is swept if more than one in this many of its records have moved.
const SWEEP_SHARE: usize = 40;

/// A record that is sorted directly under its list's node, and has a new key.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    key: u64,
    record: u32,
    list: u32,
}

#[derive(Default)]
pub(super) struct Movers {
    all: Vec<Mover>,
    /// A bit for each record address of the list being swept: whether it is a mover.
    marks: Vec<u64>,
}

impl Recorder {
    /// Patches the leaves that have only moved, and leaves the other edits in the journal.
    pub(super) fn read_moves(&mut self, scene: &mut Scene) {
        let mut edited = std::mem::take(&mut scene.journal.edited);
        // In the order of memory, once there are enough to pay for a pass over every node.
        if edited.len() > scene.hot.len() / 16 && !edited.is_sorted() {
            let (count, mut next) = (edited.len(), 0);
            for (hot, node) in scene.hot.iter().zip(0..) {
                edited[next.min(count - 1)] = if next < count { node } else { edited[count - 1] };
                next += usize::from(hot.listed);
            }
        }
        let mut patched = 0;
        edited.retain(|&node| {
            let (hot, state) = (&mut scene.hot[node as usize], self.states[node as usize]);
            let only_moved = hot.dirty == dirty::POSITION && state.branch == NONE;
            hot.listed = false;
            if only_moved {
                hot.dirty = 0;
                patched += u32::from(self.move_leaf(scene, node, state));
            }
            !only_moved
        });
        scene.journal.edited = edited;
        self.stats.records_patched += patched;

        let mut movers = std::mem::take(&mut self.movers.all);
        if !movers.is_sorted_by_key(|mover| mover.list) {
            movers.sort_unstable_by_key(|mover| mover.list);
        }
        for movers in movers.chunk_by_mut(|a, b| a.list == b.list) {
            let list = &self.lists[movers[0].list];
            let is_simple = list.cells.is_none() && list.runs.len() == 1;
            if is_simple && movers.len() > BLOCK.max(list.len as usize / SWEEP_SHARE) {
                self.sweep(movers);
            } else {
                movers.iter().for_each(|&mover| self.rekey(mover));
            }
        }
        movers.clear();
        self.movers.all = movers;
    }

    /// Returns whether its record changed.
    #[inline(always)]
    fn move_leaf(&mut self, scene: &Scene, node: u32, State { record, above, .. }: State) -> bool {
        let (context, position) =
            (&self.branches[above].context, scene.hot[node as usize].position);
        let (list, is_unit, sorts) =
            (context.list, context.unit_key.is_none(), context.sorter.y.is_some());
        if record == 0 {
            return false;
        }
        let (origin, heap) = (context.origin(position).as_vec2(), &mut self.memory.heap);
        let [_, _, width, height] = heap.get_floats(record);
        let differs = heap.set(record, floats([origin.x, origin.y, width, height]));
        if self.lists[list].cells.is_none() || self.memory.entries[record].is_quad_in_list() {
            self.rebound(record, list, above);
        }
        self.touch_list(list);
        if sorts {
            let (props, sorter) = (scene.props_of(node), &self.branches[above].context.sorter);
            let key = sorter.key(props.z_index, position.as_dvec2(), props.sort_offset);
            if is_unit {
                self.movers.all.push(Mover { key, record, list });
            } else if std::mem::replace(&mut self.memory.entries[record].key, key) != key {
                self.queue(record);
            }
        }
        differs
    }

    /// Gives a record its new key, in place if that leaves it between the same neighbours.
    fn rekey(&mut self, Mover { key, record, list }: Mover) {
        if std::mem::replace(&mut self.memory.entries[record].key, key) == key {
            return;
        }
        let (at, chain) = (self.memory.cursor_of(record), &self.lists[list].chain);
        let key_at = |at: Cursor| chain.item(&self.memory, at).1;
        if chain.before(at).is_none_or(|at| key_at(at) < key)
            && chain.after(at).is_none_or(|at| key < key_at(at))
        {
            self.memory.keys[chain.links[at.link].block as usize][at.offset] = key;
        } else {
            self.queue(record);
        }
    }

    /// Takes the movers out of each block, and merges in those that now belong there. One that ties
    /// with another key, or finds its block full, is left pending.
    fn sweep(&mut self, movers: &mut [Mover]) {
        let (index, marks) = (movers[0].list, &mut self.movers.marks);
        marks.resize(self.memory.heap.texels().len() / 128 + 1, 0);
        let place = |record: u32| (record as usize / 128, record / 2 % 64);
        for mover in movers.iter() {
            marks[place(mover.record).0] |= 1 << place(mover.record).1;
            self.memory.entries[mover.record].key = mover.key;
        }
        movers.sort_unstable_by_key(|mover| mover.key);

        let (list, memory, first_pending) =
            (&mut self.lists[index], &mut self.memory, self.pending.len());
        let (mut next, mut first_key) = (0, 0);
        for link_index in 0..list.chain.links.len() {
            let link = list.chain.links[link_index];
            let end_key = list
                .chain
                .links
                .get(link_index + 1)
                .map_or(u64::MAX, |next| memory.keys[next.block as usize][0]);
            let (words, keys) = (
                memory.heap.words_mut(link.address, 0..BLOCK),
                &mut memory.keys[link.block as usize],
            );
            let mut len = 0;
            for offset in 0..link.len() {
                let record = words[offset];
                (words[len], keys[len]) = (record, keys[offset]);
                len += usize::from(marks[place(record).0] >> place(record).1 & 1 == 0);
            }
            words[len..].fill(0);
            while let Some(&Mover { key, record, .. }) =
                movers.get(next).filter(|mover| mover.key < end_key)
            {
                next += 1;
                let at = keys[..len].partition_point(|&other| other < key);
                if len == BLOCK || key == first_key || (at < len && keys[at] == key) {
                    self.pending.push(record);
                    continue;
                }
                words.copy_within(at..len, at + 1);
                keys.copy_within(at..len, at + 1);
                (words[at], keys[at], len) = (record, key, len + 1);
                memory.entries[record].block = link.block;
            }
            list.chain.links[link_index].len = len as u32;
            first_key = end_key;
        }
        movers.iter().for_each(|mover| marks[place(mover.record).0] = 0);
        list.chain.tidy(memory);
        list.reordered = true;
        for pending in first_pending..self.pending.len() {
            let entry = &mut self.memory.entries[self.pending[pending]];
            entry.block = PENDING;
            let traits = entry.traits;
            self.lists[index].len -= 1;
            self.count_traits(index, traits, 0);
        }
    }
}
