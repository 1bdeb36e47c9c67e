//! Goes through a list and those within it in painter's order, for drawing and picking alike.

use std::collections::VecDeque;
use std::ops::Range;

use super::Recorder;
use super::entry::{SPECIAL, traits};
use crate::Scene;

pub(super) trait Visitor {
    /// Whether to go through a list.
    fn enter(&mut self, list: u32) -> bool;

    /// Queues a list that is on top, and any that the last one entered has handed on.
    fn lift(&mut self, list: Option<u32>, on_top: &mut VecDeque<u32>) {
        on_top.extend(list);
    }

    /// The first run from `from` on that is worth a visit.
    fn next_run(&self, _list: u32, from: usize) -> usize {
        from
    }

    /// The quads from here to the next barrier.
    fn quads(&mut self, list: u32, runs: Range<usize>);

    /// The record of a tile layer or a callback.
    fn special(&mut self, record: u32);
}

/// Room to work in.
#[derive(Default)]
pub(super) struct Traversal {
    /// Each list with its next run.
    stack: Vec<(u32, usize)>,
    /// The lists that wait to be drawn above all that.
    on_top: VecDeque<u32>,
}

impl Traversal {
    pub fn run(
        &mut self,
        recorder: &Recorder,
        scene: &Scene,
        top: u32,
        visitor: &mut impl Visitor,
    ) {
        self.on_top.push_back(top);
        while let Some((index, from)) =
            self.stack.pop().or_else(|| Some((self.on_top.pop_front()?, 0)))
        {
            if from == 0 && !visitor.enter(index) {
                visitor.lift(None, &mut self.on_top);
                continue;
            }
            let (list, start) = (&recorder.lists[index], visitor.next_run(index, from));
            let Some(run) = list.runs.get(start) else { continue };
            if !run.is_special() {
                let end = list.segments[run.segment].end;
                visitor.quads(index, start..end);
                self.stack.push((index, end));
                continue;
            }
            self.stack.push((index, start + 1));
            let entry = &recorder.memory.entries[run.batch & !SPECIAL];
            if entry.traits & traits::NESTED == 0 {
                visitor.special(run.batch & !SPECIAL);
            } else if scene.props_of(entry.node).effects.masks_parent {
                continue;
            } else if scene.props_of(entry.node).on_top {
                visitor.lift(Some(recorder.home(entry.node).list), &mut self.on_top);
            } else {
                self.stack.push((recorder.home(entry.node).list, 0));
            }
        }
    }
}
