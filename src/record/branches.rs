//! Decides whether a node has a row and a list of its own, and keeps those and its context up to date.

use glam::DAffine2;

use super::Recorder;
use super::chain::{Chain, Owner};
use super::context::{Context, Sorter};
use super::encode::{InList, Placement};
use super::list::List;
use super::nesting::Nesting;
use super::parts::Visit;
use super::rows::RowValues;
use super::state::{Branch, State};
use super::tint::Tint;
use super::walk::Cause;
use crate::assets::Store;
use crate::clock::Clock;
use crate::drawable::{Kind, Props, Values};
use crate::id::NONE;
use crate::projection::lifted;
use crate::snap::MAX_ROOT_DEPTH;
use crate::{Audience, Clip, Parallax, PixelSnap, Scene, Sort};

/// This many retained containers get a list whatever their size, as any may be shown on its own.
const FREE_LISTS: u32 = 7;
/// Later ones share the list above them, and so its draws, until they are larger than this.
pub(super) const SHARED_SIZE: usize = 256;

/// What a branch has of its own.
struct Ownership {
    /// Whether it is, or has been, a view's root.
    needs_list: bool,
    /// Whether it is a snap root.
    is_root: bool,
    has_row: bool,
    has_list: bool,
}

impl Recorder {
    /// Updates a node's context, row and list, and moves `visit` into its row if it has one.
    pub(super) fn visit_branch(&mut self, scene: &mut Scene, store: &Store, visit: &mut Visit) {
        let node = visit.node;
        let (above, old) = (self.states[node as usize].above, self.states[node as usize].branch);
        let outer = self.branches[above].context;
        let Ownership { needs_list, is_root, has_row, has_list } =
            self.ownership(scene, visit, &outer);
        let had_list = old != NONE && self.branches[old].has_list;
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
            self.enter_row(&mut context, &outer, visit, (values, props), is_root);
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
            self.lists[context.list].nesting = Nesting::of(props);
            self.write_nested(store, index, visit);
            self.hand_up_bounds(context.list);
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
            let cause = match (visit.moved, is_new) {
                (true, _) => Cause::Resorted,
                (_, true) => Cause::Anything,
                _ => cause_of(&old, &context),
            };
            self.tasks.extend(scene.tree.children(node).rev().map(|child| (child, cause)));
        }
    }

    fn ownership(&self, scene: &Scene, visit: &Visit, outer: &Context) -> Ownership {
        let node = visit.node;
        let State { above, branch: old, .. } = self.states[node as usize];
        let (kind, props) = (&scene.slots[node as usize].kind, scene.props_of(node));
        let children = scene.tree.child_count(node);
        let needs_list = above == 0
            || self.wanted_lists.contains(&node)
            || (old != NONE && self.branches[old].needs_list);
        let must_list = needs_list || wants_list(props);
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
                if scene.hot[node as usize].recorded {
                    old != NONE && self.branches[old].has_list
                } else {
                    deserves()
                }
            };
        Ownership { needs_list, is_root, has_row, has_list }
    }

    /// Hands the context's transform, tint and visibility to its row, and starts afresh below it.
    fn enter_row(
        &mut self,
        context: &mut Context,
        outer: &Context,
        visit: &mut Visit,
        (own, props): (&Values, &Props),
        is_root: bool,
    ) {
        // A snap root's origin is its pivot, so that turning it does not shake it.
        let pivot = own.pivot.as_dvec2();
        let starts_planes = props.matrix.is_some() && !outer.style.is_projected;
        let is_fixed = props.fixed_size && (is_root || starts_planes);
        let (transform, inner) = match is_root || is_fixed {
            true => (
                DAffine2::from_mat2_translation(
                    if is_fixed { own.linear() } else { visit.placement.linear },
                    visit.placement.origin,
                ),
                -pivot,
            ),
            false => (context.transform, glam::DVec2::ZERO),
        };
        // A matrix starts a plane, which takes in all that lies above it.
        let to_pivot = lifted(DAffine2::from_translation(inner), 0.0);
        let plane = props.matrix.as_ref().map(|matrix| to_pivot * matrix.as_dmat4());
        let inner = if plane.is_some() { glam::DVec2::ZERO } else { inner };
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
            depth: context.depth,
            clock: props.subtree_time.clock,
            fixed_at: is_fixed.then_some(transform.translation),
            ..RowValues::default()
        };
        self.rows.set(
            context.row,
            outer.row,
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

/// What has happened to the children of a node whose context has changed.
fn cause_of(old: &Context, new: &Context) -> Cause {
    let Context { transform, is_identity, .. } = *new;
    if (Context { transform, is_identity, ..*old }) != *new {
        Cause::Anything
    } else if old.transform.matrix2 == transform.matrix2 {
        Cause::Shifted
    } else {
        Cause::Reshaped
    }
}

/// Whether a node has a row by its own properties.
#[inline]
pub(super) fn wants_row(kind: &Kind, props: &Props) -> bool {
    props.retained
        || is_rigid(props)
        || wants_list(props)
        || props.subtree_time.clock != Clock::SAME
        || props.audience != Audience::ALL
        || (props.sort == Sort::Y && !props.joins_sort)
        || matches!(kind, Kind::SpriteBatch(_) | Kind::TileLayer(_))
}

/// Whether a node has a list by its own properties, whatever its size.
#[inline]
fn wants_list(props: &Props) -> bool {
    props.parallax != Parallax::NONE
        || props.on_top
        || props.is_group()
        || props.effects.masks_parent
        || props.matrix.is_some()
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
