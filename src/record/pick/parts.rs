//! The stretches of lists that a pick must try, in painter's order.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Search;
use crate::record::chain::Chain;
use crate::record::sight::Sight;
use crate::record::traverse::{Traversal, Visitor};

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
