//! Which frames a scene shows, so that changes to other assets cost it nothing.

use rustc_hash::FxHashSet;

use crate::assets::{Change, Store};

/// Frames are named by half their address, as in a record. 0 is no frame.
#[derive(Default)]
pub(super) struct Uses {
    counts: Vec<u32>,
    animated: FxHashSet<u32>,
    /// Where it has read the store's log up to.
    read: u64,
}

/// The frames in use whose entries have been written.
pub(super) enum Touched {
    These(FxHashSet<u32>),
    /// The log was too short to tell.
    Any,
}

impl Uses {
    #[inline]
    pub fn swap(&mut self, store: &Store, old: u32, new: u32) {
        if old == new {
            return;
        }
        if old != 0 {
            self.counts[old as usize] -= 1;
            if self.counts[old as usize] == 0 {
                self.animated.remove(&old);
            }
        }
        if new != 0 {
            if new as usize >= self.counts.len() {
                self.counts.resize(store.table.len() / 2, 0);
            }
            self.counts[new as usize] += 1;
            if animation(store, new) != 0 {
                self.animated.insert(new);
            }
        }
    }

    /// Whether the store has changed since `catch_up`.
    pub fn is_behind(&self, store: &Store) -> bool {
        self.read != store.log.end()
    }

    pub fn catch_up(&mut self, store: &Store) -> Option<Touched> {
        let read = std::mem::replace(&mut self.read, store.log.end());
        if read == self.read || self.counts.is_empty() {
            return None;
        }
        let Some(changes) = store.log.since(read) else {
            let in_use = (0..).zip(&self.counts).filter(|(_, count)| **count > 0);
            let frames = in_use.map(|(frame, _)| frame);
            self.animated = frames.filter(|&frame| animation(store, frame) != 0).collect();
            return Some(Touched::Any);
        };
        let written = changes.flat_map(|change| match change {
            Change::Entries(addresses) => addresses.start / 2..addresses.end.div_ceil(2),
            _ => 0..0,
        });
        let in_use = |frame: &u32| self.counts.get(*frame as usize).is_some_and(|&count| count > 0);
        let frames: FxHashSet<u32> = written.filter(in_use).collect();
        // Another frame may have come to the same address.
        self.animated.extend(frames.iter().filter(|&&frame| animation(store, frame) != 0));
        (!frames.is_empty()).then_some(Touched::These(frames))
    }

    /// Milliseconds from `now` until any frame in use shows its next step.
    pub fn next_step_in(&self, store: &Store, now: u64) -> Option<u64> {
        self.animated
            .iter()
            .filter_map(|&frame| store.next_step_in(animation(store, frame), now))
            .min()
    }
}

#[inline]
fn animation(store: &Store, frame: u32) -> u32 {
    store.table[frame as usize * 2][3]
}
