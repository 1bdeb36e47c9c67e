//! What has changed in a store, for any number of readers that each keep their own place.

use std::collections::VecDeque;
use std::ops::Range;

use slotmap::DefaultKey;

use crate::PixelRect;
use crate::layout::TILE_ENTRY;

/// A reader that falls further behind than this starts again from the whole store.
const KEPT: usize = 8192;

#[derive(Clone)]
pub(crate) enum Change {
    /// These addresses of the table were written, so records that name them may be stale.
    Entries(Range<u32>),
    /// Part of an image has new pixels. No record depends on them.
    Pixels(DefaultKey, PixelRect),
    /// This part of an image was given a place in the atlas, or another one.
    Placed(DefaultKey, PixelRect),
    /// An image was added, placed anew or freed.
    Replaced(DefaultKey),
}

#[derive(Default)]
pub(crate) struct ChangeLog {
    changes: VecDeque<Change>,
    dropped: u64,
    /// Whether the latest change was made under the present lock, so that no reader has seen it.
    is_open: bool,
}

impl ChangeLog {
    pub fn push(&mut self, change: Change) {
        // A tile set writes thousands of entries in a row, which would flush all else from the log.
        if let (true, Some(Change::Entries(last)), Change::Entries(next)) =
            (self.is_open, self.changes.back_mut(), &change)
            && next.start <= last.end + TILE_ENTRY
            && last.start <= next.end
        {
            *last = last.start.min(next.start)..last.end.max(next.end);
            return;
        }
        self.is_open = true;
        if self.changes.len() == KEPT {
            self.changes.pop_front();
            self.dropped += 1;
        }
        self.changes.push_back(change);
    }

    /// Keeps later changes apart from those so far, which a reader may have seen.
    pub fn seal(&mut self) {
        self.is_open = false;
    }

    /// The place after the latest change.
    pub fn end(&self) -> u64 {
        self.dropped + self.changes.len() as u64
    }

    /// The changes from `place` on, unless some are no longer kept.
    pub fn since(&self, place: u64) -> Option<impl Iterator<Item = &Change> + Clone> {
        Some(self.changes.range(place.checked_sub(self.dropped)? as usize..))
    }
}
