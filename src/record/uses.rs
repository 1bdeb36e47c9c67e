//! Which frames a scene shows, so that changes to other assets cost it nothing.

use rustc_hash::FxHashSet;

use crate::assets::{Change, Store};

/// Frames are named by half their address, as in a record. 0 is no frame.
#[derive(Default)]
pub(super) struct Uses {
    counts: Vec<u32>,
    /// The node that last took up each frame. It may have let go since.
    latest: Vec<u32>,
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
        }
        if new != 0 {
            if new as usize >= self.counts.len() {
                self.counts.resize(store.table.len() / 2, 0);
                self.latest.resize(self.counts.len(), 0);
            }
            self.counts[new as usize] += 1;
        }
    }

    /// The same as `swap`, for a record of `node`.
    #[inline]
    pub fn swap_for(&mut self, node: u32, store: &Store, old: u32, new: u32) {
        self.swap(store, old, new);
        if old != new && new != 0 {
            self.latest[new as usize] = node;
        }
    }

    /// The nodes that show the touched frames, if each frame has one use and `shows` confirms that
    /// it is by the node that last took it up.
    pub fn only_users(
        &self,
        touched: &Touched,
        shows: impl Fn(u32, u32) -> bool,
    ) -> Option<Vec<u32>> {
        let Touched::These(frames) = touched else { return None };
        let user = |&frame: &u32| {
            let node = self.latest[frame as usize];
            (self.counts[frame as usize] == 1 && shows(node, frame)).then_some(node)
        };
        frames.iter().map(user).collect()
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
        let Some(changes) = store.log.since(read) else { return Some(Touched::Any) };
        let written = changes.flat_map(|change| match change {
            Change::Entries(addresses) => addresses.start / 2..addresses.end.div_ceil(2),
            _ => 0..0,
        });
        let in_use = |frame: &u32| self.counts.get(*frame as usize).is_some_and(|&count| count > 0);
        let frames: FxHashSet<u32> = written.filter(in_use).collect();
        (!frames.is_empty()).then_some(Touched::These(frames))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Assets, Pixels};

    #[test]
    fn a_frame_with_one_user_needs_no_search() {
        let assets = Assets::new();
        let image = assets.reserve_image().unwrap();
        let frame = assets.read().frame(image.into()).unwrap().address / 2;
        let mut uses = Uses::default();
        uses.catch_up(&assets.read());
        uses.swap_for(7, &assets.read(), 0, frame);
        assets.replace_image(image, Pixels::filled(4, 4, [255; 4])).unwrap();

        let store = assets.read();
        let touched = uses.catch_up(&store).unwrap();
        assert_eq!(uses.only_users(&touched, |_, _| true), Some(vec![7]));
        uses.swap_for(8, &store, 0, frame);
        assert_eq!(uses.only_users(&touched, |_, _| true), None);
        uses.swap_for(8, &store, frame, 0);
        assert_eq!(uses.only_users(&touched, |node, _| node == 7), None);
    }
}
