//! Patches for edits that change a sprite's values, but nothing of how it is drawn or sorted.
//!
//! Each does what a visit would in far less time, or else declines and leaves it to one.

use glam::{DAffine2, Vec2, Vec4Swizzles as _, vec2};

use super::Recorder;
use super::context::Context;
use super::encode::{self, InList, Placement, QuadGeometry, edges_and_step};
use super::heap::Heap;
use super::state::State;
use super::tint::Tint;
use super::walk::Cause;
use crate::assets::Store;
use crate::drawable::{Drawable as _, Kind, frame_data};
use crate::id::NONE;
use crate::layout::{floats, record_bits, row_word, side_bits};
use crate::scene::dirty;
use crate::{Rect, Scene, Vec4};

impl Recorder {
    /// Patches `nodes` from the first on, while they are sprites of one parent that were turned
    /// before, and have only a new transform. Returns how many that was.
    // Apart from its caller, so that the loop keeps its values in registers.
    #[inline(never)]
    pub(super) fn turn_siblings(
        &mut self,
        scene: &mut Scene,
        store: &Store,
        nodes: &[u32],
    ) -> usize {
        let above = self.states[nodes[0] as usize].above;
        if above == NONE {
            return 0;
        }
        let (context, heap) = (&self.branches[above].context, &mut self.memory.heap);
        // With no cells to keep, rough bounds will do. A move in a y-sort is more than a patch.
        if context.list == NONE
            || self.lists[context.list].cells.is_some()
            || context.list_from_row != InList::Own
        {
            return 0;
        }
        let allowed =
            dirty::TRANSFORM | if context.sorter.y.is_some() { 0 } else { dirty::POSITION };
        let (mut low, mut high, mut count, mut patched) =
            (Vec4::INFINITY, Vec4::NEG_INFINITY, 0, 0);
        for &node in nodes {
            let (hot, state) = (scene.hot[node as usize], self.states[node as usize]);
            let Kind::Sprite(sprite) = &scene.slots[node as usize].kind else { break };
            let [_, _, row, side] = heap.get(state.record + 1);
            if (hot.dirty & !allowed, state.branch, state.above) != (0, NONE, above)
                || hot.dirty & dirty::TRANSFORM == 0
                || side & side_bits::SHAPE == 0
                || row & row_word::DISPLACED != 0
            {
                break;
            }
            let anchor = sprite.anchor.or_else(|| frame_data(store, sprite.frame)?.desc.pivot);
            let Placement { origin, linear, pivot } =
                context.placement(hot.position, scene.values_of(node));
            let (origin, side) = (origin.as_vec2(), side & side_bits::ADDRESS);
            let ([_, _, width, height], [_, _, region @ ..]) =
                (heap.get_floats(state.record), heap.get(side + 1));
            let [across, down, step] = edges_and_step(
                vec2(width, height),
                anchor.unwrap_or_default(),
                linear.as_mat2(),
                pivot,
            );
            patched += u32::from(
                heap.set_origin(state.record, origin)
                    | heap.set(side, floats([across.x, across.y, down.x, down.y]))
                    | heap
                        .set(side + 1, [step.x.to_bits(), step.y.to_bits(), region[0], region[1]]),
            );
            // Not `min` and `max`, which may let a NaN wipe out the rest.
            let values = Vec4::from((origin, across.abs() + down.abs() + step.abs()));
            (low, high) = (
                Vec4::select(values.cmplt(low), values, low),
                Vec4::select(values.cmpgt(high), values, high),
            );
            let hot = &mut scene.hot[node as usize];
            (hot.dirty, hot.listed, count) = (0, false, count + 1);
        }
        if count > 0 {
            let list = context.list;
            self.lists[list].cover(Rect { min: low.xy() - high.zw(), max: high.xy() + high.zw() });
            self.touch_list(list);
            self.stats.records_patched += patched;
        }
        count
    }

    /// Patches a leaf's transform, tint and parameters, and marks what is left to do: at most a
    /// move in a y-sort.
    #[inline]
    pub(super) fn patch_values(&mut self, scene: &mut Scene, store: &Store, node: u32) {
        let (hot, State { record, branch, above }) =
            (scene.hot[node as usize], self.states[node as usize]);
        let what = hot.dirty & !dirty::POSITION;
        if what == 0
            || what & !(dirty::TRANSFORM | dirty::COLORS) != 0
            || branch != NONE
            || record == 0
        {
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
    let geometry = QuadGeometry::new(&quad, placement.linear.as_mat2(), placement.pivot);
    geometry.rewrite(heap, record, placement.origin.as_vec2(), color)
}
