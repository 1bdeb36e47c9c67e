//! What the recorder keeps for each node, and making, placing and freeing its records.

use super::Recorder;
use super::context::Context;
use super::encode::{self, Content, InList, RECORD_TEXELS};
use super::entry::{PENDING, SPECIAL, traits};
use super::tiles::TileRecord;
use crate::assets::{FrameData, Store};
use crate::id::NONE;
use crate::layout::feature;
use crate::{Color, PixelSnap, Rect};

#[derive(Clone, Copy)]
pub(super) struct State {
    /// Its one record, or 0.
    pub record: u32,
    /// In `Recorder::branches`, or `NONE` for a plain leaf.
    pub branch: u32,
    /// Its parent's branch. The root's is number 0.
    pub above: u32,
}

impl State {
    pub const UNRECORDED: Self = Self { record: 0, branch: NONE, above: NONE };

    /// The branch whose context its records are in.
    #[inline]
    pub fn home(&self) -> u32 {
        if self.branch == NONE { self.above } else { self.branch }
    }
}

/// The rest of the state, for a node with children, a row or several records.
#[derive(Default)]
pub(super) struct Branch {
    pub context: Context,
    pub key: u64,
    /// The properties that its parts depend on but its context does not hold.
    pub own_look: (Color, bool, super::extras::Extras),
    pub has_row: bool,
    /// Whether the node has a list of its own, and the entry for that in the list above, or 0.
    pub has_list: bool,
    pub nested: u32,
    /// Whether it keeps its own list, whatever its size.
    pub needs_list: bool,
    /// The record of its hit area, or 0.
    pub hit_area: u32,
    /// A batch's items, a text's glyphs, or a footprint's strips.
    pub parts: Vec<u32>,
    /// What any of a batch's items covers about its origin, while they only move.
    pub item_reach: Option<Rect>,
    pub tiles: Option<Box<TileRecord>>,
    pub shape: Option<super::shapes::ShapeRecord>,
    pub mesh: Option<super::meshes::MeshRecord>,
    #[cfg(feature = "text")]
    pub text: Option<super::glyphs::TextRecord>,
}

impl Branch {
    /// Whether a sprite or a container has it only for its children's sake.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.has_row && self.hit_area == 0 && self.parts.is_empty()
    }
}

/// An entry's place in the order.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub node: u32,
    pub key: u64,
    pub part: u32,
    /// Whether it must be sorted again even if its key is the same.
    pub moved: bool,
}

/// What an entry is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Quad,
    /// A tile layer or a callback.
    Special,
    Nested,
}

impl Recorder {
    /// Writes a record, which is made if `record` is 0, and keeps its entry in step. Returns it.
    #[inline]
    pub(super) fn put(
        &mut self,
        store: &Store,
        mut record: u32,
        content: &Content,
        order: Order,
        role: Role,
    ) -> u32 {
        let memory = &mut self.memory;
        let old = if record == 0 {
            record = memory.heap.take(RECORD_TEXELS);
            memory.entries.reset(record);
            [0; 4]
        } else {
            memory.heap.get(record + 1)
        };
        let differs = encode::write(&mut memory.heap, record, old, content);
        self.stats.records_patched += u32::from(differs || old[2] == 0);
        self.uses.swap_for(
            order.node,
            store,
            encode::frame_of(old),
            content.frame.map_or(0, |frame| frame.address / 2),
        );

        let home = self.states[order.node as usize].home();
        let (batch, traits) = match role {
            Role::Quad => {
                let texture = content.frame.map_or(0, FrameData::texture_slot);
                let batch = self.batches.number(content.look.style.batch(texture));
                (batch, self.traits_of(content, &self.branches[home].context))
            }
            Role::Special => (SPECIAL | record, 0),
            Role::Nested => (SPECIAL | record, traits::NESTED),
        };
        self.enlist(record, order, role, (batch, traits));
        record
    }

    /// Keeps the entry of a record that has been written in step.
    #[inline]
    pub(super) fn enlist(
        &mut self,
        record: u32,
        order: Order,
        role: Role,
        (batch, traits): (u32, u16),
    ) {
        let entry = self.memory.entries[record];
        if order.moved || (entry.key, entry.batch) != (order.key, batch) || !entry.is_listed() {
            self.queue(record);
        } else if role != Role::Nested {
            let list = self.memory.blocks[entry.block].list;
            self.count_traits(list, entry.traits, traits);
            self.rebound(record, list);
        }
        let entry = &mut self.memory.entries[record];
        (entry.node, entry.key, entry.part) = (order.node, order.key, order.part);
        (entry.batch, entry.traits) = (batch, traits);
    }

    #[inline]
    fn traits_of(&self, content: &Content, context: &Context) -> u16 {
        let Some(frame) = content.frame else { return 0 };
        let fades =
            content.look.tint.alpha < 1.0 || context.row_fades || !content.look.style.covers();
        let blends = !frame.cutout || fades || context.is_clipped || self.smooth_edges;
        let is_long = frame.desc.source_size.max_element() > crate::layout::MAX_INTERPOLATED_SIDE
            || content.quad.size.max_element() > crate::layout::MAX_INTERPOLATED_SIZE as f32;
        let features = frame.features()
            | (u32::from(self.smooth_edges) * feature::FINE)
            | (u32::from(content.quad.scrolls()) * feature::ANIMATED)
            | (u32::from(content.quad.pattern.is_some()) * feature::PATTERN)
            | (u32::from(content.look.snap != PixelSnap::None || is_long) * feature::SNAPS)
            | (u32::from(content.tile == Some(false)) * feature::INTERLOCKS)
            | (u32::from(context.is_clipped) * feature::CLIPS);
        let strays = content.look.snap != PixelSnap::None || self.smooth_edges;
        features as u16
            | (u16::from(blends) * traits::BLENDS)
            | (u16::from(strays) * traits::STRAYS)
    }

    /// Takes a record out of its list, to be put back in order once all edits are read.
    #[inline]
    pub(super) fn queue(&mut self, record: u32) {
        self.unlist(record);
        if std::mem::replace(&mut self.memory.entries[record].block, PENDING) != PENDING {
            self.pending.push(record);
        }
    }

    #[inline]
    fn unlist(&mut self, record: u32) {
        let entry = self.memory.entries[record];
        if !entry.is_listed() {
            return;
        }
        let index = self.memory.blocks[entry.block].list;
        // A list that is going away is cleared at once.
        if self.lists[index].alive {
            let (list, at) = (&mut self.lists[index], self.memory.cursor_of(record));
            if let Some(cells) = &mut list.cells {
                cells.remove(&mut self.memory, record, at);
            }
            list.chain.remove(&mut self.memory, at);
            list.count(at.link, -1);
            self.count_traits(index, entry.traits, 0);
        }
        self.memory.entries[record].block = NONE;
        if self.lists[index].is_churning() {
            self.take_apart(index);
        }
    }

    #[inline]
    pub(super) fn count_traits(&mut self, index: u32, old: u16, new: u16) {
        let list = &mut self.lists[index];
        list.blending += u32::from(new & traits::BLENDS != 0);
        list.blending -= u32::from(old & traits::BLENDS != 0);
        list.traits |= new;
        self.touch_list(index);
    }

    #[inline]
    pub(super) fn touch_list(&mut self, index: u32) {
        if !std::mem::replace(&mut self.lists[index].touched, true) {
            self.touched.push(index);
        }
    }

    /// Keeps a list's bounds and cells in step with an entry that is new or may have moved.
    #[inline(always)]
    pub(super) fn rebound(&mut self, record: u32, index: u32) {
        let bounds = self.bounds_in_list(record);
        match self.memory.entries[record].batch & SPECIAL {
            0 => self.lists[index].cover(bounds),
            _ => self.cover_special(record, index, bounds),
        }
        if let Some(cells) = &mut self.lists[index].cells {
            cells.relist(&mut self.memory, record, bounds);
        }
    }

    /// What an entry covers. A callback may draw anywhere.
    #[inline(always)]
    pub(super) fn bounds_in_list(&self, record: u32) -> Rect {
        let entry = &self.memory.entries[record];
        if entry.traits & traits::NESTED != 0 {
            return self.nested_bounds(entry.node);
        }
        let is_anywhere = entry.batch & SPECIAL != 0 && self.tiles_of(entry.node).is_none();
        let row =
            if is_anywhere { &InList::Anywhere } else { &self.home(entry.node).list_from_row };
        encode::bounds(&self.memory.heap, record, row)
    }

    /// Frees a record, unless it is 0.
    #[inline]
    pub(super) fn free_record(&mut self, store: &Store, record: u32) {
        if record == 0 {
            return;
        }
        self.unlist(record);
        self.memory.entries[record].block = NONE;
        let second = self.memory.heap.get(record + 1);
        self.uses.swap(store, encode::frame_of(second), 0);
        encode::free_side(&mut self.memory.heap, second);
        self.memory.heap.free(record, RECORD_TEXELS);
    }

    /// Frees a branch's parts from `len` on.
    pub(super) fn truncate_parts(&mut self, store: &Store, branch: u32, len: usize) {
        while self.branches[branch].parts.len() > len {
            let record = self.branches[branch].parts.pop().unwrap_or_default();
            self.free_record(store, record);
        }
    }

    /// Frees all that is kept for the nodes that left the tree.
    pub(super) fn release(&mut self, store: &Store, left: &mut Vec<u32>) {
        if left.is_empty() {
            return;
        }
        for &node in left.iter() {
            let branch = self.states[node as usize].branch;
            if branch != NONE && self.branches[branch].has_list {
                self.lists[self.branches[branch].context.list].alive = false;
            }
        }
        // Last first, since removing from the end of a list shifts nothing.
        for node in left.drain(..).rev() {
            let state = std::mem::replace(&mut self.states[node as usize], State::UNRECORDED);
            self.free_record(store, state.record);
            if !self.timed.is_empty() {
                self.timed.remove(&node);
            }
            if state.branch != NONE {
                self.release_branch(store, state.branch);
            }
        }
    }

    fn release_branch(&mut self, store: &Store, index: u32) {
        self.truncate_parts(store, index, 0);
        self.free_shape(index);
        self.free_mesh(index);
        #[cfg(feature = "text")]
        self.free_text(index);
        if let Some(tiles) = self.branches[index].tiles.take() {
            self.free_tiles(store, *tiles);
        }
        let Branch { context, has_row, has_list, nested, hit_area, .. } =
            std::mem::take(&mut self.branches[index]);
        self.free_light(index, has_list.then_some(context.list));
        self.free_record(store, nested);
        self.free_record(store, hit_area);
        if has_row {
            self.rows.remove(&mut self.memory.heap, context.row);
        }
        if has_list {
            self.dead_lists.push(context.list);
            self.list_count -= 1;
        }
        self.branches.free(index);
    }
}
