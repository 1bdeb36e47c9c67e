//! Reads the scene's journal, and visits each edited node and as much below it as that changes.

use super::Recorder;
use super::branches::{SHARED_SIZE, wants_row};
use super::encode::{self};
use super::parts::Visit;
use super::state::{Branch, State};
use super::tint::Tint;
use super::uses::Touched;
use crate::Scene;
use crate::assets::Store;
use crate::id::NONE;
use crate::scene::dirty;

/// What has happened above a node.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// Its parent has only moved.
    Shifted,
    /// Only its parent's transform has changed.
    Reshaped,
    Anything,
    /// It must also be sorted again.
    Resorted,
}

pub(super) type Task = (u32, Cause);

impl Recorder {
    /// Applies every edit. The nodes of `shown` are given lists of their own.
    pub(super) fn read_journal(
        &mut self,
        scene: &mut Scene,
        store: &Store,
        shown: impl Iterator<Item = u32>,
    ) {
        self.states.resize(scene.slots.len(), State::UNRECORDED);
        self.release(store, &mut scene.journal.left);
        if let Some(touched) = self.uses.catch_up(store) {
            self.mark_users(scene, &touched);
        }
        self.mark_materials(scene, store);
        self.wanted_lists.clear();
        for node in shown {
            let branch = self.states[node as usize].branch;
            self.wanted_lists.push(node);
            if branch != NONE && self.branches[branch].has_list {
                self.branches[branch].needs_list = true;
            } else {
                scene.touch(node, dirty::PROPERTY);
            }
        }

        // Leaves are patched at once. Branches wait, so that each subtree is walked once, from the top.
        self.read_moves(scene, store);
        let mut edited = std::mem::take(&mut scene.journal.edited);
        for &node in &edited {
            let (hot, state) = (scene.hot[node as usize], self.states[node as usize]);
            let is_leaf = hot.recorded && state.branch == NONE && scene.tree.child_count(node) == 0;
            match hot.dirty {
                0 => {}
                _ if is_leaf => self.walk(scene, store, node),
                _ => self.waiting.push((self.depth_below(scene, node), node)),
            }
        }
        edited.clear();
        scene.journal.edited = edited;

        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.sort_unstable();
        for (_, node) in waiting.drain(..) {
            if scene.hot[node as usize].dirty != 0 {
                self.walk(scene, store, node);
            }
        }
        self.waiting = waiting;
    }

    /// The depth of a node whose parent is recorded.
    fn depth_below(&self, scene: &Scene, node: u32) -> u32 {
        match self.states.get(scene.tree.parent(node) as usize) {
            None => 0,
            Some(parent) => {
                self.branches[parent.home()].context.lineage.depth
                    + 1
                    + u32::from(parent.branch == NONE)
            }
        }
    }

    /// Marks the nodes whose frames were replaced, freed or moved to another texture.
    fn mark_users(&self, scene: &mut Scene, touched: &Touched) {
        let shown = |node: u32| self.memory.heap.get(self.states[node as usize].record + 1);
        let shows = |node, frame| encode::frame_of(shown(node)) == frame;
        if let Some(users) = self.uses.only_users(touched, shows) {
            return users.into_iter().for_each(|node| scene.touch(node, dirty::CONTENT));
        }
        let is_touched = |frame: u32| match touched {
            Touched::These(frames) => frames.contains(&frame),
            Touched::Any => frame != 0,
        };
        for node in 0..self.states.len() as u32 {
            if self.frames_of(scene, node).any(is_touched) {
                scene.touch(node, dirty::CONTENT);
            }
        }
    }

    /// Marks the nodes that have a material, if any material has been freed or needs other things.
    fn mark_materials(&mut self, scene: &mut Scene, store: &Store) {
        self.material_edits = store.materials.edits;
        let restyles = std::mem::replace(&mut self.restyles, store.materials.restyles);
        if self.has_materials && restyles != self.restyles {
            for node in 0..self.states.len() as u32 {
                let props = scene.props_of(node);
                if props.material.is_some() || props.effects.materials().next().is_some() {
                    scene.touch(node, dirty::PROPERTY);
                }
            }
        }
    }

    /// Visits `top`, and as much below it as that changes.
    fn walk(&mut self, scene: &mut Scene, store: &Store, top: u32) {
        let old = self.states[top as usize].branch;
        let shared = (old != NONE).then(|| self.branches[old].context);
        let mut work = self.visit(scene, store, (top, Cause::Anything));
        while let Some((node, cause)) = self.tasks.pop() {
            let is_carried = matches!(cause, Cause::Shifted | Cause::Reshaped)
                && self.carry(scene, store, node, cause);
            work += if is_carried { 1 } else { self.visit(scene, store, (node, cause)) };
        }
        // Moving or fading a row that shares a list costs its size, so a large one stops sharing.
        if let Some(old) = shared.filter(|_| work > SHARED_SIZE) {
            let Branch { context: new, has_row, has_list, .. } =
                self.branches[self.states[top as usize].branch];
            let row_changed = (old.list_from_row, old.row_fades, old.row_hides)
                != (new.list_from_row, new.row_fades, new.row_hides);
            let props = scene.props_of(top);
            if has_row && !has_list && row_changed && !props.joins_sort && props.footprint.is_none()
            {
                self.promoted = Some(top);
                self.walk(scene, store, top);
                self.promoted = None;
            }
        }
    }

    /// Returns roughly how many records it wrote.
    #[inline]
    fn visit(&mut self, scene: &mut Scene, store: &Store, (node, cause): Task) -> usize {
        let (parent, hot) = (scene.tree.parent(node), scene.hot[node as usize]);
        let above = self.states.get(parent as usize).map_or(0, |parent| parent.branch);
        let props = scene.props_of(node);
        let context = &self.branches[above].context;
        let mut visit = Visit {
            node,
            key: context.sorter.key(props.z_index, hot.position.as_dvec2(), props.sort_offset),
            moved: cause == Cause::Resorted || hot.dirty & dirty::ORDER != 0,
            placement: context.placement(hot.position, scene.values_of(node)),
            look: context.look(store, scene.values_of(node), props),
            restyled: hot.dirty & dirty::CONTENT != 0,
            as_tile: props.snaps_as_tile,
        };
        self.states[node as usize].above = above;
        self.has_materials |=
            visit.look.style.material != 0 || props.effects.materials().next().is_some();
        let is_leaf = self.states[node as usize].branch == NONE
            && scene.tree.child_count(node) == 0
            && !wants_row(&scene.slots[node as usize].kind, props)
            && !scene.slots[node as usize].kind.has_header()
            && props.footprint.is_none()
            && props.hit_area.is_none()
            && !self.wanted_lists.contains(&node);
        let mut is_written = false;
        if !is_leaf {
            let outer = context.list;
            self.visit_branch(scene, store, &mut visit);
            // Rows, tiles and texts change no entry, but a cached picture of them is stale.
            let has_changed = visit.restyled || hot.dirty & dirty::ITEMS != 0;
            // Writing a group's own records again would make its picture stale, when it only moved.
            let (props, branch) = (scene.props_of(node), self.states[node as usize].branch);
            is_written = !has_changed && props.is_group() && props.footprint.is_none();
            if !is_written || props.hit_area.is_some() || self.branches[branch].hit_area != 0 {
                self.write_hit_area(store, &visit, props, &scene.slots[node as usize].kind);
            }
            let list = if has_changed { self.home(node).list } else { outer };
            if list != NONE {
                self.touch_list(list);
            }
        }
        let hot = &mut scene.hot[node as usize];
        (hot.dirty, hot.recorded) = (0, true);
        visit.look.tint = visit.look.tint.times(Tint::of(scene.values_of(node).self_tint, 1.0));
        let work = if is_written { 0 } else { self.write_parts(scene, store, &visit) };
        self.note_timing(scene, store, node, visit.look.style.traits.reads_time);
        work
    }
}
