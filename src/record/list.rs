//! One recording: the order of its records, and the draws that follow from it.

use std::ops::Range;

use super::batch::{Batch, Batches};
use super::cells::Cells;
use super::chain::{BLOCK, Chain};
use super::cull::is_large;
use super::entry::{SPECIAL, traits};
use super::nesting::{Cover, Nesting};
use super::regroup::{Regrouped, is_fragmented};
use crate::Rect;
use crate::layout::feature;

/// A list that starts with this many entries has a shader with no snapping until one needs it.
const LEAN_LEN: u32 = 4096;

/// A culled list with this many segments seldom replays them, yet one moving barrier changes them all.
const MANY_SEGMENTS: usize = 256;

/// Consecutive blocks of one batch.
#[derive(Clone)]
pub(crate) struct Run {
    pub(super) links: Range<usize>,
    pub(super) batch: u32,
    /// What that number stands for.
    key: Batch,
    /// The entries in it.
    pub(super) len: u32,
    /// The segment that it is in, unless it is special.
    pub(super) segment: usize,
}

impl Run {
    pub(super) fn is_special(&self) -> bool {
        self.batch & SPECIAL != 0
    }
}

/// Which program draws, and with what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Program {
    /// An instance is a block, and its quads are the block's records.
    Records,
    /// An instance is a row of a band, and its quads are the tiles along it.
    Tiles,
    /// An instance is a band, and its quads are whole chunks.
    FarTiles,
    /// As `Records`, but the device is given an instance for each of a block's records.
    Meshes,
}

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draw {
    pub program: Program,
    pub features: u32,
    pub batch: Batch,
    pub instances: Range<u32>,
    pub quads: Range<u32>,
}

#[derive(Default)]
pub(crate) struct List {
    pub(super) node: u32,
    /// The row whose space it is in.
    pub(super) row: u32,
    /// The list that it is nested in, or `NONE`.
    pub(super) parent: u32,
    /// The last frame in which anything within it changed. Kept only while there are caches.
    pub(super) edited: u64,
    pub(super) alive: bool,
    pub(super) chain: Chain,
    pub(super) cells: Option<Cells>,
    /// Holds every quad's bounds. It does not shrink until the list is empty.
    pub(super) bounds: Option<Rect>,
    /// The same for its barriers and nested lists.
    pub(super) specials: Cover,
    pub(super) nesting: Nesting,
    pub(super) regrouped: Regrouped,
    /// Whether each segment is many small draws, and how many runs those have.
    pub(super) fragmented: Vec<bool>,
    pub(super) fragments: usize,
    pub(super) len: u32,
    /// How many of its entries blend.
    pub(super) blending: u32,
    /// Every trait that an entry has had, so that a pipeline is not swapped back and forth.
    pub(super) traits: u16,
    pub(super) survey: super::survey::Survey,
    /// In logical pixels, of any mesh that it has had.
    pub(super) widest_outline: f32,
    /// Whether anything in it has had a material that reads the lights.
    pub(super) is_lit: bool,
    pub(super) runs: Vec<Run>,
    /// The runs of each stretch of quads between barriers.
    pub segments: Vec<Range<usize>>,
    /// A draw for each run. Those of special runs are never issued.
    pub draws: Vec<Draw>,
    /// Changes whenever `draws` does. No two lists have the same.
    pub version: u64,
    /// Whether a tile layer in it has been written since it was last finished.
    pub(super) tiles_changed: bool,
    /// Whether it is in the recorder's list of lists to finish.
    pub(super) touched: bool,
    /// The features of `draws`, unless a run has grown or shrunk in a way that may change them.
    pub(super) drawn_with: Option<u32>,
}

impl List {
    #[inline]
    pub(super) fn cover(&mut self, bounds: Rect) {
        self.bounds = Some(self.bounds.map_or(bounds, |all| all.union(bounds)));
    }

    /// The shader features of all its draws.
    pub(super) fn features(&self) -> u32 {
        u32::from(self.traits & traits::FEATURES)
            | (u32::from(self.cells.is_some()) * feature::CELLS)
    }

    /// Whether a segment's draws are issued directly, since a bundle would cost more than it saves.
    pub fn draws_directly(&self, segment: usize) -> bool {
        self.cells.is_some()
            && self.segments.len() >= MANY_SEGMENTS
            && !is_large(&self.draws[self.segments[segment].clone()])
    }

    /// Whether this frame's edits have cost as much as putting all its entries in order afresh.
    ///
    /// Where batches alternate, each entry that comes or goes moves all the links after it.
    #[inline]
    pub(super) fn is_churning(&self) -> bool {
        self.chain.renumbered as u64 > self.cost_afresh()
    }

    /// Whether it would, were so many of its entries to change places.
    pub(super) fn would_churn(&self, movers: usize) -> bool {
        let at_joins = movers as u64 * self.runs.len() as u64 / u64::from(self.len.max(1));
        at_joins * 2 * self.chain.links.len() as u64 > self.cost_afresh()
    }

    /// In links that could be moved in the same time.
    fn cost_afresh(&self) -> u64 {
        (u64::from(self.len) + BLOCK as u64) * 1024
    }

    /// The index of the run that holds a link.
    pub(super) fn run_at(&self, link: usize) -> usize {
        self.runs.partition_point(|run| run.links.end <= link)
    }

    /// Counts an entry that has come to a link, or gone from it.
    #[inline]
    pub(super) fn count(&mut self, link: usize, change: i32) {
        self.len = self.len.wrapping_add_signed(change);
        if !self.chain.relinked {
            let index = self.run_at(link);
            let run = &mut self.runs[index];
            run.len = run.len.wrapping_add_signed(change);
            self.drawn_with.take_if(|_| run.links.len() == 1);
        }
    }

    pub(super) fn draw(&self, run: &Run, instances: Range<u32>, quads: Range<u32>) -> Draw {
        let (program, unused) = match run.key.triangles {
            0 => (Program::Records, feature::OUTLINES),
            _ => (Program::Meshes, feature::NOT_OF_MESHES),
        };
        Draw { program, features: self.features() & !unused, batch: run.key, instances, quads }
    }

    /// Brings `runs` and `draws` up to date. Returns whether the draws changed.
    pub(super) fn finish(&mut self, batches: &Batches) -> bool {
        // Only a large list gains enough without snapping to risk a recording when it is switched on.
        if self.version == 0 && self.len < LEAN_LEN {
            self.traits |= feature::SNAPS as u16;
        }
        let (relinked, features) = (std::mem::take(&mut self.chain.relinked), self.features());
        if relinked {
            self.chain.renumbered = 0;
            self.find_runs(batches);
        }
        if self.drawn_with.replace(features) == Some(features) && !relinked {
            return false;
        }
        let mut changed = self.draws.len() != self.runs.len();
        self.draws.truncate(self.runs.len());
        for (index, run) in self.runs.iter().enumerate() {
            let first = self.chain.table * 4 + run.links.start as u32;
            let old = self.draws.get(index).filter(|old| old.instances.start == first);
            let (blocks, quads) = self.extent(run, old);
            let draw = self.draw(run, first..first + blocks as u32, 0..quads);
            changed |= self.draws.get(index) != Some(&draw);
            match self.draws.get_mut(index) {
                Some(old) => *old = draw,
                None => self.draws.push(draw),
            }
        }
        self.fragmented.clear();
        self.fragmented
            .extend(self.segments.iter().map(|runs| is_fragmented(&self.draws[runs.clone()])));
        let segments = self.segments.iter().zip(&self.fragmented);
        self.fragments = segments.filter(|it| *it.1).map(|it| it.0.len()).sum();
        changed
    }

    fn find_runs(&mut self, batches: &Batches) {
        self.runs.clear();
        self.segments.clear();
        let mut start = 0;
        for links in self.chain.links.chunk_by(|a, b| a.batch == b.batch) {
            let (index, batch) = (self.runs.len(), links[0].batch);
            match self.segments.last_mut() {
                _ if batch & SPECIAL != 0 => {}
                Some(segment) if segment.end == index => segment.end += 1,
                _ => self.segments.push(index..index + 1),
            }
            let (len, segment) =
                (links.iter().map(|link| link.len).sum(), self.segments.len().saturating_sub(1));
            self.runs.push(Run {
                links: start..start + links.len(),
                batch,
                key: batches.get(batch),
                len,
                segment,
            });
            start += links.len();
        }
    }

    /// The blocks, and quads in each, that a run's draw covers. The last run also covers some of
    /// the table's empty end, so that sorting, adding and removing seldom change the draw.
    fn extent(&self, run: &Run, old: Option<&Draw>) -> (usize, u32) {
        let needed = run.links.len();
        if run.key.triangles != 0 {
            // An empty slot costs as many vertices as the geometry has, so there is less slack.
            return (needed, if needed == 1 { run.len.next_power_of_two() } else { BLOCK as u32 });
        }
        // With no quads, so that the draws change when a barrier trades places with a short run.
        if run.is_special() {
            return (needed, 0);
        }
        if run.links.end < self.chain.links.len() {
            return (needed, if needed == 1 { run.len.next_multiple_of(8) } else { BLOCK as u32 });
        }
        let room = self.chain.capacity - run.links.start;
        let old = old.map(|old| old.instances.len());
        let kept = old.filter(|&old| (needed..=(needed + needed / 8 + 2).min(room)).contains(&old));
        (kept.unwrap_or((needed + needed / 64 + usize::from(needed > 1)).min(room)), BLOCK as u32)
    }
}
