//! The path of most edits: a leaf has moved, and nothing else about it has changed.
//!
//! In a y-sort, a few movers are taken out and put back one by one. When many move, one sweep over
//! the list is cheaper, since it reads memory in order and searches nothing.

use glam::{Vec4, Vec4Swizzles as _};

use super::Recorder;
use super::chain::{BLOCK, Cursor};
use super::context::Context;
use super::encode::InList;
use super::entry::PENDING;
use super::heap::Heap;
use super::state::State;
use crate::assets::Store;
use crate::id::NONE;
use crate::layout::{row_word, side_bits};
use crate::scene::{Hot, dirty};
use crate::{Rect, Scene};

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
    ranks: super::cells::Ranks,
}

/// The leaves of one parent.
struct Siblings<'a> {
    above: u32,
    context: &'a Context,
    states: &'a [State],
    is_rough: bool,
}

impl Siblings<'_> {
    /// Returns how many of `nodes` it moved, how many records that changed, and rough bounds for
    /// those that it does not add to `exact`.
    // Apart from its caller, so that the loop keeps its values in registers.
    #[inline(never)]
    fn write_origins(
        &self,
        nodes: &[u32],
        hot: &mut [Hot],
        heap: &mut Heap,
        exact: &mut Vec<u32>,
    ) -> (usize, u32, Rect) {
        let (mut low, mut high, mut count, mut patched) =
            (Vec4::INFINITY, Vec4::NEG_INFINITY, 0, 0);
        for &node in nodes {
            let (hot, State { record, branch, above }) =
                (&mut hot[node as usize], self.states[node as usize]);
            if hot.dirty != dirty::POSITION || branch != NONE || above != self.above {
                break;
            }
            (hot.dirty, hot.listed, count) = (0, false, count + 1);
            if record == 0 {
                continue;
            }
            let origin = if self.context.is_identity {
                hot.position
            } else {
                self.context.origin(hot.position).as_vec2()
            };
            let ([_, _, width, height], [_, _, row, side]) =
                (heap.get_floats(record), heap.get(record + 1));
            patched += u32::from(heap.set_origin(record, origin));
            if self.is_rough
                && side & (side_bits::SHAPE | side_bits::PATTERN) | row & row_word::DISPLACED == 0
            {
                // Not `min` and `max`, which may let a NaN wipe out the rest.
                let values = Vec4::new(origin.x, origin.y, width, height);
                (low, high) = (
                    Vec4::select(values.cmplt(low), values, low),
                    Vec4::select(values.cmpgt(high), values, high),
                );
            } else {
                exact.push(record);
            }
        }
        let reach = high.zw().max(-low.zw()).max(glam::Vec2::ZERO);
        (count, patched, Rect { min: low.xy() - reach, max: high.xy() + reach })
    }
}

impl Recorder {
    /// Patches the leaves that have only moved or have new values, and leaves the other edits in the journal.
    pub(super) fn read_moves(&mut self, scene: &mut Scene, store: &Store) {
        let mut edited = std::mem::take(&mut scene.journal.edited);
        // In the order of memory, once there are enough to pay for a pass over every node.
        if edited.len() > scene.hot.len() / 16 && !edited.is_sorted() {
            let (count, mut next) = (edited.len(), 0);
            for (hot, node) in scene.hot.iter().zip(0..) {
                edited[next.min(count - 1)] = if next < count { node } else { edited[count - 1] };
                next += usize::from(hot.listed);
            }
        }
        let (mut next, mut kept) = (0, 0);
        while let Some(&node) = edited.get(next) {
            if scene.hot[node as usize].dirty & dirty::TRANSFORM != 0 {
                let turned = self.turn_siblings(scene, store, &edited[next..]);
                next += turned;
                if turned > 0 {
                    continue;
                }
            }
            self.patch_values(scene, store, node);
            let what = scene.hot[node as usize].dirty;
            let moved = if what == dirty::POSITION {
                self.move_siblings(scene, &edited[next..])
            } else {
                0
            };
            next += moved.max(1);
            if moved == 0 {
                scene.hot[node as usize].listed = false;
                edited[kept] = node;
                kept += usize::from(what != 0);
            }
        }
        edited.truncate(kept);
        scene.journal.edited = edited;

        let mut movers = std::mem::take(&mut self.movers.all);
        if !movers.is_sorted_by_key(|mover| mover.list) {
            movers.sort_unstable_by_key(|mover| mover.list);
        }
        for movers in movers.chunk_by_mut(|a, b| a.list == b.list) {
            let list = &self.lists[movers[0].list];
            // Cells take a second pass, over every record.
            let share = if list.cells.is_some() { SWEEP_SHARE / 2 } else { SWEEP_SHARE };
            if list.runs.len() == 1 && movers.len() > BLOCK.max(list.len as usize / share) {
                self.sweep(movers);
            } else {
                if list.would_churn(movers.len()) {
                    self.take_apart(movers[0].list);
                }
                movers.iter().for_each(|&mover| self.rekey(mover));
            }
        }
        movers.clear();
        self.movers.all = movers;
    }

    /// Patches `nodes` from the first on, while they are leaves of one parent that have only moved.
    /// Returns how many that was.
    fn move_siblings(&mut self, scene: &mut Scene, nodes: &[u32]) -> usize {
        let above = self.states[nodes[0] as usize].above;
        if above == NONE {
            return 0;
        }
        let (context, heap) = (&self.branches[above].context, &mut self.memory.heap);
        // With no cells to keep, rough bounds will do, and need not be worked out from the record.
        let is_rough = context.list != NONE
            && self.lists[context.list].cells.is_none()
            && context.list_from_row == InList::Own;
        let (list, mut exact) = (context.list, std::mem::take(&mut self.left_over));
        let siblings = Siblings { above, context, states: &self.states, is_rough };
        let (count, patched, bounds) =
            siblings.write_origins(nodes, &mut scene.hot, heap, &mut exact);
        if count > 0 {
            self.lists[list].cover(bounds);
            self.touch_list(list);
            self.stats.records_patched += patched;
        }
        for record in exact.drain(..) {
            if self.memory.entries[record].is_listed() {
                self.rebound(record, list);
            }
        }
        self.left_over = exact;

        let Context { sorter, unit_key, .. } = self.branches[above].context;
        for &node in nodes[..count].iter().take_while(|_| sorter.y.is_some()) {
            let (hot, record) = (scene.hot[node as usize], self.states[node as usize].record);
            let props = &scene.props[hot.props];
            let key = sorter.key(props.z_index, hot.position.as_dvec2(), props.sort_offset);
            if record == 0 {
                continue;
            } else if unit_key.is_none() {
                self.movers.all.push(Mover { key, record, list });
            } else if std::mem::replace(&mut self.memory.entries[record].key, key) != key {
                self.queue(record);
            }
        }
        count
    }

    /// Gives a record its new key, in place if that leaves it between the same neighbours.
    fn rekey(&mut self, Mover { key, record, list }: Mover) {
        let entry = &mut self.memory.entries[record];
        if std::mem::replace(&mut entry.key, key) == key || !entry.is_listed() {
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
        marks.resize(self.memory.heap.capacity() / 128 + 1, 0);
        let place = |record: u32| (record as usize / 128, record / 2 % 64);
        for mover in movers.iter() {
            marks[place(mover.record).0] |= 1 << place(mover.record).1;
            self.memory.entries[mover.record].key = mover.key;
        }
        movers.sort_unstable_by_key(|mover| mover.key);

        let (list, memory, first_pending) =
            (&mut self.lists[index], &mut self.memory, self.pending.len());
        let (mut next, mut first_key, mut stayers) = (0, 0, [(0, 0); BLOCK + 1]);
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
            for (&record, &key) in words.iter().zip(keys.iter()).take(link.len()) {
                stayers[len % BLOCK] = (key, record);
                len += usize::from(marks[place(record).0] >> place(record).1 & 1 == 0);
            }
            stayers[len] = (u64::MAX, 0);

            // Each stayer up to the next mover is copied as it is passed: no search, and no shifting.
            let (mut room, mut read, mut written, mut last_key) = (BLOCK - len, 0, 0, first_key);
            loop {
                let mover = movers.get(next).filter(|mover| mover.key < end_key);
                while stayers[read].0 < mover.map_or(u64::MAX, |mover| mover.key) {
                    (keys[written], words[written]) = stayers[read];
                    (read, written) = (read + 1, written + 1);
                }
                let Some(&Mover { key, record, .. }) = mover else { break };
                next += 1;
                if room == 0 || key == last_key || key == stayers[read].0 {
                    self.pending.push(record);
                    continue;
                }
                (keys[written], words[written]) = (key, record);
                (room, written, last_key) = (room - 1, written + 1, key);
                memory.entries[record].block = link.block;
            }
            words[written..].fill(0);
            len = written;
            list.chain.links[link_index].len = len as u32;
            first_key = end_key;
        }
        movers.iter().for_each(|mover| marks[place(mover.record).0] = 0);
        list.chain.tidy(memory);
        for pending in first_pending..self.pending.len() {
            let entry = &mut self.memory.entries[self.pending[pending]];
            entry.block = PENDING;
            let traits = entry.traits;
            self.lists[index].count(0, -1);
            self.count_traits(index, traits, 0);
        }
        let list = &mut self.lists[index];
        if let Some(cells) = &mut list.cells {
            let left = &self.pending[first_pending..];
            cells.follow(&mut self.memory, &list.chain, left, &mut self.movers.ranks);
        }
    }
}
