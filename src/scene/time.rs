//! Each node's time: the scene's clock, scaled by its ancestors, then by its own playback.

use std::time::Duration;

use super::{NodeMut, NodeRef, Scene, dirty};
use crate::Result;
use crate::assets::Store;
use crate::clock::{Clock, Pace, micros};
use crate::drawable::Props;
use crate::id::NONE;

impl Scene {
    /// The clock of a node's subtree. It is composed from the top, as rows are, so the two agree.
    pub(super) fn clock_of(&self, node: u32) -> Clock {
        let lineage = self.tree.lineage(node).take_while(|_| self.has_clocks);
        let clocks = lineage.map(|node| self.props_of(node).subtree_time.clock);
        let clocks: smallvec::SmallVec<[_; 8]> = clocks.filter(|&it| it != Clock::SAME).collect();
        clocks.into_iter().rev().fold(Clock::SAME, |outer, clock| clock.within(outer))
    }

    fn subtree_time(&self, node: u32) -> i64 {
        self.clock_of(node).at(micros(self.time))
    }

    /// The time below a parent, which may be `NONE`.
    pub(super) fn outer_time(&self, parent: u32) -> i64 {
        if parent == NONE { micros(self.time) } else { self.subtree_time(parent) }
    }

    /// Lets what has a time of its own in a subtree go on from there, once it is under `parent`.
    pub(super) fn keep_times(&mut self, top: u32, parent: u32) {
        if self.has_clocks {
            self.rebase_times(top, self.outer_time(self.tree.parent(top)), self.outer_time(parent));
        }
    }

    /// The same, for an outer time that jumps from `old` to `new`.
    pub(super) fn rebase_times(&mut self, top: u32, old: i64, new: i64) {
        let (assets, mut stack) =
            (self.assets.clone(), Vec::from_iter((old != new).then_some(top)));
        let rebased = |pace: Pace| pace.showing(pace.clock.at(old), new);
        while let Some(node) = stack.pop() {
            let Props { subtree_time, playback, .. } = *self.props_of(node);
            if subtree_time.clock != Clock::SAME {
                self.props_mut(node).subtree_time = rebased(subtree_time);
                continue;
            }
            let shown = self.slots[node as usize].kind.drawable().shown();
            if playback.clock != Clock::SAME
                || assets.read().timeline_of(shown).is_some_and(|it| it.ends())
            {
                self.props_mut(node).playback = rebased(playback);
            }
            stack.extend(self.tree.children(node));
        }
    }

    /// In microseconds.
    fn time_of(&self, node: u32) -> i64 {
        self.props_of(node).playback.clock.at(self.subtree_time(node))
    }

    fn has_ended(&self, store: &Store, node: u32) -> Option<bool> {
        let timeline = store.timeline_of(self.slots[node as usize].kind.drawable().shown())?;
        Some(timeline.has_ended(self.time_of(node)))
    }
}

/// Where there are time scales, these take a step for each ancestor. None makes anything jump.
impl<T> NodeMut<'_, T> {
    /// Sets how fast time passes for the node and its descendants: for their animations, scrolling
    /// and materials. Zero or less pauses them. The default is 1, and the most is 255.
    ///
    /// The node is then retained, so a change writes one row for each retained node.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<()> {
        Pace::check_speed(scale)?;
        let old = self.scene.props_of(self.index).subtree_time;
        if old.speed != scale {
            let outer = self.scene.outer_time(self.scene.tree.parent(self.index));
            self.scene.props_mut(self.index).subtree_time =
                Pace { speed: scale, ..old }.resumed(outer);
            self.scene.has_clocks = true;
            self.scene.touch(self.index, dirty::PROPERTY);
        }
        Ok(())
    }

    /// Sets how fast the node's own time passes. Zero or less holds it. The default is 1, and the
    /// most is 255.
    pub fn set_speed(&mut self, speed: f32) -> Result<()> {
        Pace::check_speed(speed)?;
        if self.speed() != speed {
            self.replay(|pace, now| Pace { speed, ..pace }.resumed(now));
        }
        Ok(())
    }

    /// Holds the node's own time, or lets it go on at its speed.
    pub fn set_paused(&mut self, paused: bool) {
        if self.paused() != paused {
            self.replay(|pace, now| Pace { paused, ..pace }.resumed(now));
        }
    }

    /// Sets the node's own time, from which it goes on.
    pub fn seek(&mut self, time: Duration) {
        self.replay(|pace, now| pace.showing(micros(time), now));
    }

    fn replay(&mut self, change: impl FnOnce(Pace, i64) -> Pace) {
        let old = self.scene.props_of(self.index).playback;
        let new = change(old, self.scene.subtree_time(self.index));
        if new != old {
            self.scene.props_mut(self.index).playback = new;
            self.scene.touch(self.index, dirty::PROPERTY);
        }
    }
}

macro_rules! getters {
    ($($access:ident),*) => {$(
        impl<T> $access<'_, T> {
            /// The node's own time, to the microsecond: what its animation, scrolling and material go by.
            pub fn time(&self) -> Duration {
                Duration::from_micros(self.scene.time_of(self.index) as u64)
            }

            /// Which frame its [animation](crate::Assets::add_animation) shows now, as an index into
            /// the frames that it was made from. `None` if it shows no such animation.
            pub fn frame_index(&self) -> Option<usize> {
                let frame = self.scene.slots[self.index as usize].kind.drawable().shown()?;
                Some(self.scene.assets.read().shown_at(frame, self.scene.time_of(self.index))?.0)
            }

            /// Whether it shows an animation that has come to its end.
            pub fn has_ended(&self) -> bool {
                self.scene.has_ended(&self.scene.assets.read(), self.index).unwrap_or_default()
            }

            /// The value of [`NodeMut::set_time_scale`].
            pub fn time_scale(&self) -> f32 {
                self.scene.props_of(self.index).subtree_time.speed
            }

            /// The value of [`NodeMut::set_speed`].
            pub fn speed(&self) -> f32 {
                self.scene.props_of(self.index).playback.speed
            }

            /// The value of [`NodeMut::set_paused`].
            pub fn paused(&self) -> bool {
                self.scene.props_of(self.index).playback.paused
            }
        }
    )*};
}

getters!(NodeRef, NodeMut);
