//! Patches for edits that change a sprite's values, but nothing of how it is drawn or sorted.
//!
//! Each does what a visit would in far less time, or else declines and leaves it to one.

use glam::{DAffine2, Vec2};

use super::Recorder;
use super::context::Context;
use super::encode::{self, Geometry};
use super::heap::Heap;
use super::state::State;
use super::tint::Tint;
use super::walk::Cause;
use crate::assets::Store;
use crate::drawable::{Drawable as _, Kind, frame_data};
use crate::id::NONE;
use crate::layout::{floats, record_bits, side_bits};
use crate::scene::dirty;
use crate::{Scene, Vec4};

impl Recorder {
    /// Patches a leaf's transform, tint and parameters, and marks what is left to do: at most a
    /// move in a y-sort.
    #[inline]
    pub(super) fn patch_values(&mut self, scene: &mut Scene, store: &Store, node: u32) {
        let (hot, State { record, branch, above }) =
            (scene.hot[node as usize], self.states[node as usize]);
        if hot.dirty & !dirty::POSITION != dirty::VALUES || branch != NONE || record == 0 {
            return;
        }
        let (context, values, heap) =
            (&self.branches[above].context, scene.values_of(node), &mut self.memory.heap);
        let tint = context
            .tint
            .times(Tint::of(values.tint, values.opacity))
            .times(Tint::of(values.self_tint, 1.0));
        let [old_color, _, _, side] = heap.get(record + 1);
        let has_params = side & side_bits::PARAMS != 0;
        // Only what may skip its material needs to look further than its own parameters.
        let is_own = !has_params || hot.props == 0 && !context.style.skips_material;
        let params = if is_own {
            values.params
        } else {
            context.look(store, values, scene.props_of(node)).extras.params
        };
        let color =
            tint.bytes_in_place_of(old_color).filter(|_| has_params == (params != Vec4::ZERO));
        let Some(mut differs) =
            color.and_then(|color| reshape(heap, scene, store, context, (node, record), color))
        else {
            return;
        };
        if has_params {
            let after_shape = if side & side_bits::SHAPE == 0 { 0 } else { 2 };
            differs |= heap.set((side & side_bits::ADDRESS) + after_shape, floats(params.into()));
        }
        scene.hot[node as usize].dirty &=
            if context.sorter.y.is_some() { dirty::POSITION } else { 0 };
        self.patched(record, above, differs);
    }

    /// Takes a node along with its parent, whose transform alone has changed. Returns whether it could.
    #[inline]
    pub(super) fn carry(&mut self, scene: &Scene, store: &Store, node: u32, cause: Cause) -> bool {
        let (hot, State { record, branch, above }) =
            (scene.hot[node as usize], self.states[node as usize]);
        let is_plain = match scene.slots[node as usize].kind {
            Kind::Container(_)
            | Kind::Sprite(_)
            | Kind::NineSliceSprite(_)
            | Kind::RepeatingSprite(_) => branch == NONE || self.branches[branch].is_plain(),
            _ => false,
        };
        if !is_plain || !hot.recorded || hot.dirty != 0 {
            return false;
        }
        let (outer, heap) = (&self.branches[above].context, &mut self.memory.heap);
        let (outer_transform, origin) = (outer.transform, outer.origin(hot.position));
        if record != 0 {
            let differs = match cause {
                Cause::Shifted => Some(heap.set_origin(record, origin.as_vec2())),
                _ => reshape(heap, scene, store, outer, (node, record), heap.get(record + 1)[0]),
            };
            let Some(differs) = differs else { return false };
            self.patched(record, above, differs);
        }
        if branch != NONE {
            let context = &mut self.branches[branch].context;
            if cause == Cause::Shifted && scene.values_of(node).pivot == Vec2::ZERO {
                context.transform.translation = origin;
            } else {
                context.transform = outer_transform * scene.parent_from_local(node);
            }
            context.is_identity = context.transform == DAffine2::IDENTITY;
            self.tasks.extend(scene.tree.children(node).rev().map(|child| (child, cause)));
        }
        true
    }

    /// Keeps a record's list in step. `above` is a branch of its row.
    #[inline(always)]
    fn patched(&mut self, record: u32, above: u32, differs: bool) {
        let Context { list, ref list_from_row, .. } = self.branches[above].context;
        if self.lists[list].cells.is_none() {
            self.lists[list].cover(encode::bounds(&self.memory.heap, record, list_from_row));
        } else if self.memory.entries[record].is_listed() {
            self.rebound(record, list);
        }
        self.stats.records_patched += u32::from(differs);
        self.touch_list(list);
    }
}

/// Places a shown sprite's record anew. Returns whether anything differed.
#[inline(always)]
fn reshape(
    heap: &mut Heap,
    scene: &Scene,
    store: &Store,
    context: &Context,
    (node, record): (u32, u32),
    color: u32,
) -> Option<bool> {
    let Kind::Sprite(sprite) = &scene.slots[node as usize].kind else { return None };
    if heap.get(record + 1)[1] & record_bits::HIDDEN != 0 {
        return None;
    }
    let quad = sprite.quad(frame_data(store, sprite.frame).map(|frame| &frame.desc))?;
    let placement = context.placement(scene.hot[node as usize].position, scene.values_of(node));
    let geometry = Geometry::new(&quad, placement.linear.as_mat2(), placement.pivot);
    geometry.rewrite(heap, record, placement.origin.as_vec2(), color)
}
