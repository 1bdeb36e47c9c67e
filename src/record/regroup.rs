//! A second order for a list whose batches alternate, in which they take few draws.
//!
//! It is made only once a view replays all of such a list, and again after each edit to the list.
//! That costs a small part of what a draw for each run would.

use std::ops::Range;

use super::Recorder;
use super::chain::BLOCK;
use super::cull::Replay;
use super::heap::Span;
use super::levels::Levels;
use super::list::{Draw, List, Program};
use super::plan::{Plan, Step};

/// Fewer draws than this are not worth joining.
const MIN_DRAWS: usize = 64;
/// Nor are those that have room for more quads than this, on average.
const MAX_MEAN_QUADS: usize = 32;

/// Whether a segment is many small draws.
pub(super) fn is_fragmented(draws: &[Draw]) -> bool {
    let quads = draws.iter().map(|draw| draw.instances.len() * draw.quads.len());
    draws.len() >= MIN_DRAWS
        && !draws[0].batch.is_projected
        && quads.sum::<usize>() <= draws.len() * MAX_MEAN_QUADS
}

#[derive(Default)]
pub(crate) struct Regrouped {
    /// How far quads may stray from their bounds, in the list's space. An edit leaves none.
    pub(super) margin: Option<f32>,
    /// Blocks, and then their table.
    pub(super) span: Span,
    draws: Vec<Draw>,
    /// Each segment's draws. One that is not fragmented, or gains nothing, has none.
    segments: Vec<Range<usize>>,
}

/// Room to work in.
#[derive(Default)]
pub(super) struct Room {
    pub levels: Levels,
    /// Each record with its run.
    records: Vec<(u32, usize)>,
    words: Vec<u32>,
}

impl List {
    /// Whether a view that replays all of a segment has it regrouped, and so needs no bundle of it.
    pub fn regroups(&self, segment: usize, view_projects: bool) -> bool {
        self.fragmented[segment] && !view_projects
    }

    /// The draws of a segment that the plan has regrouped.
    pub fn regrouped_draws(&self, segment: usize) -> &[Draw] {
        match &self.regrouped.draws[self.regrouped.segments[segment].clone()] {
            [] => &self.draws[self.segments[segment].clone()],
            fewer => fewer,
        }
    }
}

impl Recorder {
    /// Brings up to date the second orders that the plan uses, and counts their draws.
    pub(super) fn regroup_planned(&mut self, plan: &mut Plan) {
        if plan.margins.is_empty() {
            return;
        }
        for (index, needed) in plan.margins.drain() {
            // In wide steps, so that a zoom seldom makes it again.
            let margin = self.lists[index].regrouped.margin;
            if margin.is_none_or(|it| !(needed..=needed * 8.0).contains(&it)) {
                self.stats.records_regrouped += self.lists[index].len;
                self.regroup(&mut plan.room, index, needed * 1.5);
            }
        }
        for step in &plan.steps {
            if let Step::Segment { list, number, replay: Replay::Regrouped } = *step {
                plan.stats.draws += self.lists[list].regrouped_draws(number).len() as u32;
            }
        }
    }

    fn regroup(&mut self, room: &mut Room, index: u32, margin: f32) {
        let mut new = std::mem::take(&mut self.lists[index].regrouped);
        let list = &self.lists[index];
        new.draws.clear();
        new.segments.clear();
        room.words.clear();
        for (runs, &is_fragmented) in list.segments.iter().zip(&list.fragmented) {
            let (first, words) = (new.draws.len(), room.words.len());
            if is_fragmented {
                self.regroup_segment(room, list, runs.clone(), margin, &mut new.draws);
            }
            if new.draws.len() - first >= runs.len() {
                new.draws.truncate(first);
                room.words.truncate(words);
            }
            new.segments.push(first..new.draws.len());
        }

        let (heap, words) = (&mut self.memory.heap, &mut room.words);
        let (blocks, table) = ((words.len() / BLOCK) as u32, words.len() as u32);
        let texels = table / 4 + blocks.div_ceil(4);
        if !(texels..=texels * 2).contains(&new.span.len) {
            new.span.resize(heap, texels + texels / 4);
        }
        words.extend((0..blocks).map(|block| new.span.address + block * BLOCK as u32 / 4));
        words.resize(texels as usize * 4, 0);
        heap.set_all(new.span.address, words.as_chunks().0);
        let first = new.span.address * 4 + table;
        for Draw { instances, .. } in &mut new.draws {
            *instances = first + instances.start..first + instances.end;
        }
        self.lists[index].regrouped = Regrouped { margin: Some(margin), ..new };
    }

    /// Adds a segment's blocks to `room.words`, and draws whose instances count from the first there.
    fn regroup_segment(
        &self,
        room: &mut Room,
        list: &List,
        runs: Range<usize>,
        margin: f32,
        draws: &mut Vec<Draw>,
    ) {
        let Room { levels, records, words } = room;
        records.clear();
        for index in runs {
            let run = &list.runs[index];
            for link in &list.chain.links[run.links.clone()] {
                for &record in self.memory.heap.words(link.address, link.len()) {
                    records.push((record, index));
                    levels.things.push((self.bounds_in_list(record), run.batch));
                }
            }
        }
        for group in levels.sort(margin).chunk_by(|a, b| a.kind == b.kind) {
            let (first, run) = (words.len() / BLOCK, records[group[0].index as usize].1);
            words.extend(group.iter().map(|it| records[it.index as usize].0));
            words.resize(words.len().next_multiple_of(BLOCK), 0);
            let draw = &list.draws[run];
            // For meshes, that is where the last block ends.
            let quads = if draw.program == Program::Meshes {
                (group.len() - 1) % BLOCK + 1
            } else {
                group.len().min(BLOCK)
            };
            let instances = first as u32..(words.len() / BLOCK) as u32;
            draws.push(Draw { instances, quads: 0..quads as u32, ..*draw });
        }
    }
}
