//! Which nodes change as time passes, and when they next do.

use super::{Recorder, encode};
use crate::assets::Store;
use crate::drawable::Kind;
use crate::id::NONE;
use crate::{Scene, Vec2};

impl Recorder {
    /// The frames that a node's records and tiles name, as halves of their addresses.
    pub(super) fn frames_of<'a>(
        &'a self,
        scene: &Scene,
        node: u32,
    ) -> impl Iterator<Item = u32> + use<'a> {
        let state = self.states[node as usize];
        let branch = (state.branch != NONE).then(|| &self.branches[state.branch]);
        // Only a text's parts differ in their frames.
        let parts = branch.map_or(&[][..], |branch| &branch.parts);
        let distinct = if scene.slots[node as usize].kind.is_text() { parts.len() } else { 1 };
        let records = parts.iter().take(distinct).copied().chain([state.record]);
        let tiles = branch.and_then(|branch| branch.tiles.as_ref()).into_iter();
        records
            .map(|record| encode::frame_of(self.memory.heap.get(record + 1)))
            .chain(tiles.flat_map(|tiles| tiles.frames.iter().copied()))
    }

    /// Notes whether a node that has just been written changes with time.
    #[inline]
    pub(super) fn note_timing(
        &mut self,
        scene: &Scene,
        store: &Store,
        node: u32,
        reads_time: bool,
    ) {
        let state = self.states[node as usize];
        let flows = match &scene.slots[node as usize].kind {
            Kind::Container(_) | Kind::RetainedContainer(_) | Kind::CustomDraw(_) => false,
            Kind::RepeatingSprite(sprite) => reads_time || sprite.velocity != Vec2::ZERO,
            _ => reads_time,
        };
        let mut filters = scene.props_of(node).effects.materials();
        let flows = flows
            || filters.any(|it| store.material(it).is_ok_and(|it| it.shader.traits.reads_time));
        let animates = |frame: u32| timeline_of(store, frame) != 0;
        let steps = match state.branch {
            NONE => animates(encode::frame_of(self.memory.heap.get(state.record + 1))),
            _ => self.frames_of(scene, node).any(animates),
        };
        if flows || steps {
            self.timed.insert(node, flows);
        } else if !self.timed.is_empty() {
            self.timed.remove(&node);
        }
    }

    /// When a node next looks different, if it is not edited. Both times are the scene's, in microseconds.
    pub(super) fn next_change(
        &self,
        scene: &Scene,
        store: &Store,
        node: u32,
        now: i64,
    ) -> Option<i64> {
        let flows = *self.timed.get(&node)?;
        let (row, own) =
            (self.rows.all[self.home(node).row].world.clock, scene.props_of(node).playback.clock);
        let time = own.at(row.at(now));
        let steps = self
            .frames_of(scene, node)
            .filter_map(|frame| store.timeline(timeline_of(store, frame)));
        let next =
            if flows { Some(time + 1) } else { steps.filter_map(|it| it.next_step(time)).min() };
        row.when(own.when(next?)?)
    }

    /// The same for any node. Costs a step for each that animates.
    pub(super) fn next_change_of_any(&self, scene: &Scene, store: &Store, now: i64) -> Option<i64> {
        let mut soonest = None;
        for time in self.timed.keys().filter_map(|&node| self.next_change(scene, store, node, now))
        {
            if time <= now + 1 {
                return Some(time);
            }
            soonest = Some(soonest.map_or(time, |soonest: i64| soonest.min(time)));
        }
        soonest
    }
}

#[inline]
fn timeline_of(store: &Store, frame: u32) -> u32 {
    store.table[frame as usize * 2][3]
}
