//! Decides what each view draws: whole recordings to replay, or only the parts that it sees.
//!
//! This is the only place where views and recordings meet, and it changes no recording.

use std::ops::Range;

use glam::DAffine2;

use super::Recorder;
use super::cells::{self, Cells, MARGIN};
use super::chain::{BLOCK, Chain, Cursor};
use super::entry::{SPECIAL, traits};
use super::list::{Draw, List};
use super::sight::{STRAY_PX, Sight};
use crate::drawable::Kind;
use crate::layout::record_bits;
use crate::{NodeId, Rect, Scene, Stats, View};

/// Cut-outs are drawn front to back once they would fill the viewport this many times over.
const MIN_OVERDRAW: f32 = 5.0;

/// Whether a segment could be worth drawing front to back, so that a bundle for that is kept ready.
pub(crate) fn is_large(draws: &[Draw]) -> bool {
    draws.iter().map(|draw| draw.instances.len()).sum::<usize>() >= 64
}

/// What becomes of the quads between two barriers of a recording.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Replay {
    /// Not now. Its bundle is still kept ready, so that a pan never records.
    Skip,
    Whole,
    /// The picture is the same if the first quad to cover a pixel, from the front, keeps it.
    FrontToBack,
}

pub(crate) enum Step {
    /// The steps that follow are of the view with this index.
    View(usize),
    Segment {
        list: u32,
        node: NodeId,
        number: usize,
        draws: Range<usize>,
        replay: Replay,
    },
    Draw(Draw),
    Callback {
        callback: u64,
        node: NodeId,
        screen_from_local: DAffine2,
        opacity: f32,
    },
}

#[derive(Default)]
pub(crate) struct Plan {
    pub steps: Vec<Step>,
    pub(super) stats: Stats,
    /// The lists being walked, each with its next run and the number of its next segment.
    stack: Vec<(u32, usize, usize)>,
    /// The lists that wait to be drawn above all that.
    on_top: std::collections::VecDeque<u32>,
}

impl Plan {
    pub(super) fn draw(&mut self, draw: Draw, quads: u32) {
        self.stats.draws += 1;
        self.stats.quads += u64::from(quads);
        self.steps.push(Step::Draw(draw));
    }
}

impl Recorder {
    pub(super) fn plan_view(&self, plan: &mut Plan, scene: &Scene, view: &View, samples: u32) {
        plan.stack.push((self.home(view.root.id.index()).list, 0, 0));
        while let Some((index, start, number)) =
            plan.stack.pop().or_else(|| plan.on_top.pop_front().map(|list| (list, 0, 0)))
        {
            let list = &self.lists[index];
            let Some(run) = list.runs.get(start) else { continue };
            if !run.is_special() {
                let end =
                    start + list.runs[start..].iter().take_while(|run| !run.is_special()).count();
                let replay = self.plan_quads(plan, list, start..end, view, samples);
                plan.steps.push(Step::Segment {
                    list: index,
                    node: scene.handle(list.node),
                    number,
                    draws: start..end,
                    replay,
                });
                plan.stack.push((index, end, number + 1));
                continue;
            }
            plan.stack.push((index, start + 1, number));
            let record = run.batch & !SPECIAL;
            let entry = &self.memory.entries[record];
            if entry.traits & traits::NESTED != 0 {
                match (self.home(entry.node).list, scene.props_of(entry.node).on_top) {
                    (list, true) => plan.on_top.push_back(list),
                    (list, false) => plan.stack.push((list, 0, 0)),
                }
            } else if self.memory.heap.get(record + 1)[1] & record_bits::HIDDEN == 0 {
                self.plan_special(plan, scene, view, entry.node);
            }
        }
    }

    fn plan_special(&self, plan: &mut Plan, scene: &Scene, view: &View, node: u32) {
        let Some(sight) = Sight::new(view, view.screen_rect(), &self.rows, self.home(node).row)
        else {
            return;
        };
        if let Kind::CustomDraw(custom) = &scene.slots[node as usize].kind {
            let node = scene.handle(node);
            let screen_from_local =
                scene.screen_from_local(node, view).unwrap_or(sight.screen_from_row);
            let lineage = scene.tree.lineage(node.id.index()).map(|node| scene.props_of(node));
            let opacity =
                lineage.map(|props| props.opacity.min(1.0) * props.tint.a.min(1.0)).product();
            plan.steps.push(Step::Callback {
                callback: custom.callback,
                node,
                screen_from_local,
                opacity,
            });
        } else if let Some(tiles) = &self.branches[self.states[node as usize].branch].tiles {
            tiles.plan(plan, &sight);
        }
    }

    /// Plans the draws of a culled segment, or says how to replay all of it.
    fn plan_quads(
        &self,
        plan: &mut Plan,
        list: &List,
        runs: Range<usize>,
        view: &View,
        samples: u32,
    ) -> Replay {
        let row = &self.rows.all[list.row].world;
        let (Some(sight), Some(bounds)) =
            (Sight::new(view, view.screen_rect(), &self.rows, list.row), list.bounds)
        else {
            return Replay::Skip;
        };
        let area = sight.area();
        if !area.intersects(bounds) {
            return Replay::Skip;
        }
        let quads: u32 = list.runs[runs.clone()].iter().map(|run| run.len).sum();
        if let Some(cells) = &list.cells {
            let stray_px = match (list.traits & traits::STRAYS != 0, samples > 1) {
                (true, _) => STRAY_PX,
                (_, true) => 1.0,
                _ => 0.05,
            };
            let exact = stray_px * sight.units_per_pixel() <= cells.size * MARGIN;
            if exact && self.plan_cells(plan, list, cells, runs.clone(), area, quads) {
                return Replay::Skip;
            }
        }
        plan.stats.draws += runs.len() as u32;
        plan.stats.quads += u64::from(quads);
        plan.stats.bundle_replays += 1;

        let seen = area.intersection(bounds).area() / bounds.area();
        let filled = quads as f32 * list.survey.1 * seen * sight.magnification();
        let crowded = filled > MIN_OVERDRAW * view.screen_rect().area();
        let cut_out = list.blending == 0 && row.tint.alpha == 1.0 && samples == 1;
        if crowded && cut_out && is_large(&list.draws[runs]) {
            Replay::FrontToBack
        } else {
            Replay::Whole
        }
    }

    /// Plans the cells in `area`, unless that would be more work than replaying everything.
    fn plan_cells(
        &self,
        plan: &mut Plan,
        list: &List,
        cells: &Cells,
        runs: Range<usize>,
        area: Rect,
        quads: u32,
    ) -> bool {
        let mut seen = smallvec::SmallVec::<[&Chain; 64]>::new();
        cells.each_in(area, |chain| seen.push(chain));
        let wide = cells.wide().into_iter().flat_map(|chain| chain.records(&self.memory.heap));
        let wide: smallvec::SmallVec<[Cursor; 16]> = wide
            .filter(|&record| self.bounds_in_list(record).intersects(area))
            .map(|record| self.memory.cursor_of(record))
            .collect();
        // A draw costs about as much as a few blocks.
        let blocks: usize = seen.iter().map(|chain| chain.links.len()).sum();
        let share = quads as f32 / list.len as f32;
        let cost = blocks as f32 * share + (seen.len() * (runs.len() + wide.len())) as f32 * 2.0;
        if cost > 0.7 * quads as f32 / BLOCK as f32 {
            return false;
        }

        for run in &list.runs[runs] {
            let (mut from, end) = (
                Cursor { link: run.links.start, offset: 0 },
                Cursor { link: run.links.end, offset: 0 },
            );
            let stops = wide.iter().copied().filter(|at| run.links.contains(&at.link));
            for stop in stops.chain([end]) {
                for chain in &seen {
                    let find = |place: Cursor| match place {
                        Cursor { link: 0, offset: 0 } => place,
                        _ if place == list.chain.end() => chain.end(),
                        _ => cells::seek(chain, &self.memory, place),
                    };
                    plan_range(plan, list, chain, run.batch, find(from)..find(stop));
                }
                if stop != end {
                    plan_range(
                        plan,
                        list,
                        &list.chain,
                        run.batch,
                        stop..Cursor { offset: stop.offset + 1, ..stop },
                    );
                }
                from = stop;
            }
        }
        true
    }
}

/// Up to three draws: the rest of the first block, the whole blocks, and the start of the last.
fn plan_range(
    plan: &mut Plan,
    list: &List,
    chain: &Chain,
    batch: u32,
    Range { start, end }: Range<Cursor>,
) {
    let mut draw = |links: Range<usize>, quads: Range<usize>| {
        if !links.is_empty() && !quads.is_empty() {
            let count = chain.links[links.clone()]
                .iter()
                .map(|link| link.len().min(quads.end) - quads.start)
                .sum::<usize>();
            let first = chain.table * 4;
            let instances = first + links.start as u32..first + links.end as u32;
            plan.draw(
                list.draw(batch, instances, quads.start as u32..quads.end as u32),
                count as u32,
            );
        }
    };
    if start.link == end.link {
        return draw(start.link..start.link + 1, start.offset..end.offset);
    }
    let whole = start.link + usize::from(start.offset > 0);
    draw(start.link..whole, start.offset..BLOCK);
    draw(whole..end.link, 0..BLOCK);
    draw(end.link..end.link + 1, 0..end.offset);
}
