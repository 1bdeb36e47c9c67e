//! The stretches of lists, and the records in them, that lie near enough for a pick to try.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Search;
use crate::layout::row_word;
use crate::record::chain::{Chain, Cursor};
use crate::record::sight::{STRAY_PX, Sight};
use crate::record::survey::MIN_CULLED;
use crate::record::traverse::{Traversal, Visitor};
use crate::record::{List, encode};

/// With fewer runs, trying each costs less than finding those that are near.
const MANY_RUNS: usize = 32;

pub(super) enum Part {
    Quads(u32, Range<usize>),
    Special(u32),
}

struct Gatherer<'a> {
    search: &'a Search<'a>,
    parts: Vec<Part>,
    /// By list, if it has many: the runs that reach near the probe, in order.
    near: FxHashMap<u32, Vec<usize>>,
}

impl Search<'_> {
    /// Those of a list and of all within it.
    pub(super) fn parts(&self, list: u32) -> Vec<Part> {
        let mut gatherer = Gatherer { search: self, parts: Vec::new(), near: FxHashMap::default() };
        Traversal::default().run(self.recorder, self.scene, list, &mut gatherer);
        gatherer.parts
    }

    /// The records of a flat list that lie near the probe, in order and with their places.
    pub(super) fn near_records(&self, list: &List) -> Vec<(Cursor, u32)> {
        let (recorder, memory) = (self.recorder, &self.recorder.memory);
        let sight = Sight::new(self.view, self.probe.bounds(), &recorder.rows, list.row);
        let Some(area) = sight.map(|sight| sight.area()) else { return Vec::new() };
        let row = recorder.rows.all[list.row].address;
        let is_near = |&record: &u32| match memory.heap.get(record + 1)[2] {
            // Most records are in the list's own row, and need no look at their entries.
            word if word == row => {
                encode::bounds(&memory.heap, record, &encode::InList::Own).intersects(area)
            }
            word => {
                let context = recorder.home(memory.entries[record].node);
                let (mut place, mut area) = (context.list_from_row, area);
                if place == encode::InList::Anywhere {
                    let screen_from_row = recorder.rows.all[context.row].screen_from_row(self.view);
                    (place, area) = (
                        encode::InList::At(screen_from_row.as_affine2()),
                        self.probe.bounds().grown(STRAY_PX),
                    );
                }
                let bounds = encode::bounds(&memory.heap, record, &place);
                // A text is found between its glyphs too.
                let is_glyph = word & row_word::GLYPH != 0 && !bounds.is_empty();
                bounds
                    .grown(if is_glyph { bounds.size().max_element() * 4.0 } else { 0.0 })
                    .intersects(area)
            }
        };
        let mut near = Vec::new();
        let mut gather = |chain: &Chain| {
            let records = chain.records(&memory.heap).filter(is_near);
            near.extend(records.map(|record| (memory.cursor_of(record), record)));
        };
        if let Some(cells) = &list.cells {
            cells.each_in(area, &mut gather);
            cells.wide().into_iter().for_each(gather);
        } else if list.bounds.is_some_and(|bounds| bounds.intersects(area)) || list.len < MIN_CULLED
        {
            gather(&list.chain);
        }
        near.sort_unstable();
        near.dedup();
        near
    }
}

impl Visitor for Gatherer<'_> {
    fn enter(&mut self, index: u32) -> bool {
        let Search { recorder, view, probe, .. } = *self.search;
        let (list, memory) = (&recorder.lists[index], &recorder.memory);
        let is_worthwhile =
            list.runs.len() >= MANY_RUNS && !recorder.rows.is_projected(view, list.row);
        if let Some(cells) = list.cells.as_ref().filter(|_| is_worthwhile) {
            let mut runs = Vec::new();
            let mut gather = |chain: &Chain| {
                let records = chain.records(&memory.heap);
                runs.extend(records.map(|record| list.run_at(memory.cursor_of(record).link)));
            };
            if let Some(sight) = Sight::new(view, probe.bounds(), &recorder.rows, list.row) {
                cells.each_in(sight.area().grown(list.specials.margin(&sight, view)), &mut gather);
            }
            cells.wide().into_iter().for_each(gather);
            runs.sort_unstable();
            self.near.insert(index, runs);
        }
        true
    }

    fn next_run(&self, list: u32, from: usize) -> usize {
        let Some(runs) = self.near.get(&list) else { return from };
        runs.get(runs.partition_point(|&run| run < from)).copied().unwrap_or(usize::MAX)
    }

    fn quads(&mut self, list: u32, runs: Range<usize>) {
        self.parts.push(Part::Quads(list, runs));
    }

    fn special(&mut self, record: u32) {
        self.parts.push(Part::Special(record));
    }
}
