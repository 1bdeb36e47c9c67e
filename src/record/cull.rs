//! Which quads of a list a view draws: none, all of them from a bundle, or those of some cells.

use std::ops::Range;

use super::Recorder;
use super::cells::{self, Cells, MARGIN};
use super::chain::{BLOCK, Chain, Cursor};
use super::entry::traits;
use super::list::{Draw, List};
use super::plan::Plan;
use super::sight::{STRAY_PX, Sight};
use crate::{Rect, View};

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

impl Recorder {
    /// Plans the draws of a culled segment, or says how to replay all of it.
    pub(super) fn plan_quads(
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
