//! Reads the scene's journal, and brings each edited node's context, row and list up to date.

use glam::DAffine2;

use super::Recorder;
use super::chain::{Chain, Owner};
use super::context::{Context, Sorter};
use super::encode::{self, InList, Placement};
use super::list::List;
use super::parts::Visit;
use super::rows::RowValues;
use super::state::{Branch, State};
use super::tint::Tint;
use super::uses::Touched;
use crate::assets::Store;
use crate::clock::Clock;
use crate::drawable::{Kind, Props, Values};
use crate::id::NONE;
use crate::projection::lifted;
use crate::scene::dirty;
use crate::snap::MAX_ROOT_DEPTH;
use crate::{Audience, Clip, Parallax, PixelSnap, Scene, Sort};

/// This many retained containers get a list whatever their size, as any may be shown on its own.
const FREE_LISTS: u32 = 7;
/// Later ones share the list above them, and so its draws, until they are larger than this.
const SHARED_SIZE: usize = 256;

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

    /// Updates a node's context, row and list, and moves `visit` into its row if it has one.
    fn visit_branch(&mut self, scene: &mut Scene, store: &Store, visit: &mut Visit) {
        let node = visit.node;
        let (above, old) = (self.states[node as usize].above, self.states[node as usize].branch);
        let outer = self.branches[above].context;
        let (kind, props) = (&scene.slots[node as usize].kind, scene.props_of(node));
        let children = scene.tree.child_count(node);

        let needs_list = above == 0
            || self.wanted_lists.contains(&node)
            || (old != NONE && self.branches[old].needs_list);
        let must_list = needs_list
            || props.parallax != Parallax::NONE
            || props.on_top
            || props.is_group()
            || props.effects.is_mask
            || props.matrix.is_some();
        let carries = children > 0
            && visit.look.snap == PixelSnap::Position
            && (kind.drawable().quad(None).is_some()
                || matches!(kind, Kind::Shape(_) | Kind::Mesh(_)));
        // A container directly under a clip is likely to be scrolled.
        let scrolls = outer.clips
            && children > 0
            && matches!(kind, Kind::Container(_) | Kind::RetainedContainer(_));
        let is_root = (is_rigid(props) || carries || scrolls)
            && outer.snap_roots < MAX_ROOT_DEPTH
            && !visit.look.style.is_projected;
        let has_row = must_list || is_root || wants_row(kind, props);
        let had_list = old != NONE && self.branches[old].has_list;
        // Strips take part in the sort above, so they must be in its list.
        let in_strips = props.footprint.is_some() && outer.sorter.y.is_some();
        let has_list = must_list
            || self.promoted == Some(node)
            || has_row && !props.joins_sort && !in_strips && {
                let is_group =
                    props.retained || props.sort == Sort::Y || matches!(kind, Kind::SpriteBatch(_));
                // In a y-sort a list is a barrier that moves, and each move would record.
                let is_free = is_group && self.list_count < FREE_LISTS && outer.sorter.y.is_none();
                let deserves = || is_free || is_large(scene, node);
                if scene.hot[node as usize].recorded { had_list } else { deserves() }
            };
        if has_list != had_list && scene.hot[node as usize].recorded {
            scene.forget(node);
            self.release(store, &mut scene.journal.left);
            self.states[node as usize].above = above;
        }

        let is_new = self.states[node as usize].branch == NONE;
        if is_new {
            self.states[node as usize].branch = self.branches.take();
        }
        let index = self.states[node as usize].branch;
        let (props, values) = (scene.props_of(node), scene.values_of(node));
        let Branch { context: old, key: old_key, has_row: had_row, .. } = self.branches[index];
        let local = scene.parent_from_local(node);
        let joins = props.joins_sort && !has_list;
        let mut context = Context {
            transform: outer.transform * local,
            tint: visit.look.tint,
            visible: visit.look.visible,
            snap: visit.look.snap,
            style: visit.look.style,
            depth: visit.look.extras.depth,
            is_clipped: props.clip.is_some() || (outer.is_clipped && !props.on_top),
            clips: props.clip.is_some(),
            snap_roots: outer.snap_roots + u8::from(is_root),
            lineage: outer.lineage.below(node, |node| self.above(node).lineage),
            sorter: if joins {
                outer.sorter.joined(local, props)
            } else {
                Sorter::new(
                    outer.sorter.lineage.below(node, |node| self.above(node).sorter.lineage),
                    props,
                )
            },
            unit_key: if joins { outer.unit_key } else { outer.unit_key.or(Some(visit.key)) },
            ..outer
        };
        if has_row {
            context.row = if had_row { old.row } else { self.rows.add(&mut self.memory.heap) };
            self.enter_row(&mut context, outer.row, visit, (values, props), is_root);
        } else if had_row {
            self.rows.remove(&mut self.memory.heap, old.row);
        }
        context.is_identity = context.transform == DAffine2::IDENTITY;
        if has_list {
            context.list =
                if is_new { self.add_list(node, context.row, outer.list) } else { old.list };
            (context.list_from_row, context.unit_key) = (InList::Own, None);
            (context.row_fades, context.row_hides) = (false, false);
        }
        let branch = &mut self.branches[index];
        (branch.context, branch.key, branch.needs_list) = (context, visit.key, needs_list);
        (branch.has_row, branch.has_list) = (has_row, has_list);
        let own_look = (values.self_tint, props.snaps_as_tile, visit.look.extras);
        visit.restyled |= std::mem::replace(&mut branch.own_look, own_look) != own_look;

        if has_list && above != 0 {
            self.write_nested(store, index, visit);
        }
        let sorts = |context: &Context| (context.unit_key, context.sorter.lineage);
        let resorted =
            !is_new && (sorts(&old) != sorts(&context) || !joins && old_key != visit.key);
        visit.moved = !has_list && (visit.moved || resorted);
        let changed = is_new || old != context || visit.moved;
        visit.restyled |= changed;
        if has_list {
            // In its own list, its place in the sort above means nothing.
            visit.key = 0;
        }
        if changed {
            let Context { transform, is_identity, .. } = context;
            let cause = if visit.moved {
                Cause::Resorted
            } else if is_new || (Context { transform, is_identity, ..old }) != context {
                Cause::Anything
            } else if old.transform.matrix2 == transform.matrix2 {
                Cause::Shifted
            } else {
                Cause::Reshaped
            };
            self.tasks.extend(scene.tree.children(node).rev().map(|child| (child, cause)));
        }
    }

    /// Hands the context's transform, tint and visibility to its row, and starts afresh below it.
    fn enter_row(
        &mut self,
        context: &mut Context,
        above: u32,
        visit: &mut Visit,
        (own, props): (&Values, &Props),
        is_root: bool,
    ) {
        // A snap root's origin is its pivot, so that turning it does not shake it.
        let pivot = own.pivot.as_dvec2();
        let (transform, inner) = match is_root {
            true => (
                DAffine2::from_mat2_translation(
                    if props.fixed_size { own.linear() } else { visit.placement.linear },
                    visit.placement.origin,
                ),
                -pivot,
            ),
            false => (context.transform, glam::DVec2::ZERO),
        };
        // A matrix starts a plane, which takes in all that lies between the row above and it.
        let plane =
            props.matrix.as_ref().map(|it| lifted(transform, context.depth) * it.as_dmat4());
        let (transform, depth) =
            if plane.is_some() { (DAffine2::IDENTITY, 0.0) } else { (transform, context.depth) };
        let values = RowValues {
            transform,
            tint: context.tint,
            visible: context.visible,
            is_root,
            clip: props.clip.map(|clip| Clip { rect: clip.rect.moved(inner.as_vec2()), ..clip }),
            clip_snaps: context.snap != PixelSnap::None,
            escapes_clips: props.on_top,
            isolates: props.isolates(),
            audience: props.audience,
            depth,
            clock: props.subtree_time.clock,
            fixed_at: (is_root && props.fixed_size).then_some(transform.translation),
            ..RowValues::default()
        };
        self.rows.set(
            context.row,
            above,
            context.lineage.depth,
            values.with_parallax(props.parallax),
        );
        self.rows.set_plane(&mut self.memory.heap, context.row, plane);

        let moves_with_view = values.fixed_at.is_some();
        context.list_from_row = if moves_with_view {
            InList::Anywhere
        } else {
            context.list_from_row.then(transform.as_affine2())
        };
        context.row_fades |= context.tint.alpha < 1.0;
        // This only prompts a large row to take a list of its own, which one that joins a sort cannot.
        context.row_hides |= !context.visible && !props.joins_sort;
        context.row_address = self.rows.all[context.row].address;
        (context.transform, context.tint, context.visible) =
            (DAffine2::from_translation(inner), Tint::WHITE, true);
        (context.depth, visit.look.extras.depth) = (0.0, 0.0);
        visit.placement =
            Placement { origin: pivot + inner, linear: glam::DMat2::IDENTITY, pivot: own.pivot };
        (visit.look.tint, visit.look.visible, visit.look.row) =
            (Tint::WHITE, true, context.row_address);
    }

    fn add_list(&mut self, node: u32, row: u32, parent: u32) -> u32 {
        let index = self.lists.take();
        self.lists[index] = List {
            node,
            row,
            parent,
            alive: true,
            chain: Chain::new(Owner::List(index)),
            ..List::default()
        };
        self.list_count += 1;
        self.touch_list(index);
        index
    }
}

/// Whether a node has a row by its own properties.
#[inline]
fn wants_row(kind: &Kind, props: &Props) -> bool {
    props.retained
        || is_rigid(props)
        || props.on_top
        || props.effects.is_mask
        || props.matrix.is_some()
        || props.subtree_time.clock != Clock::SAME
        || props.audience != Audience::ALL
        || props.parallax != Parallax::NONE
        || (props.sort == Sort::Y && !props.joins_sort)
        || matches!(kind, Kind::SpriteBatch(_) | Kind::TileLayer(_))
}

/// Whether a node is a snap root by its own properties.
#[inline]
fn is_rigid(props: &Props) -> bool {
    props.snap_root || props.clip.is_some() || props.fixed_size || props.is_group()
}

/// Whether a subtree has more than `SHARED_SIZE` records, going by its first few levels.
fn is_large(scene: &Scene, top: u32) -> bool {
    let (mut stack, mut size) =
        (smallvec::SmallVec::<[(u32, u32); 32]>::from_slice(&[(top, 0)]), 0);
    while let Some((node, depth)) = stack.pop() {
        size += scene.tree.child_count(node)
            + match &scene.slots[node as usize].kind {
                Kind::SpriteBatch(batch) => batch.items().len(),
                #[cfg(feature = "text")]
                Kind::Text(text) => text.text().len(),
                _ => 0,
            };
        if size > SHARED_SIZE {
            return true;
        }
        stack.extend(
            scene.tree.children(node).take_while(|_| depth < 4).map(|child| (child, depth + 1)),
        );
    }
    false
}
