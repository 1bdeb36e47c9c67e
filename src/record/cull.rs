//! Which parts of a list a view draws: none, all of them from bundles, or those of some cells.

use std::ops::Range;

use smallvec::SmallVec;

use super::Recorder;
use super::cells::{self, Cells, MARGIN};
use super::chain::{BLOCK, Chain, Cursor};
use super::entry::traits;
use super::list::{Draw, List};
use super::plan::{Plan, Step};
use super::sight::{STRAY_PX, Sight};
use crate::layout::block_bits::SHARED;
use crate::{Rect, View};

/// A draw costs about as much as this many blocks.
const DRAW_COST: usize = 2;

/// Cut-outs are drawn front to back once they would fill the viewport this many times over.
const MIN_OVERDRAW: f32 = 5.0;

/// Whether a segment could be worth drawing front to back, so that a bundle for that is kept ready.
pub(crate) fn is_large(draws: &[Draw]) -> bool {
    draws.iter().map(|draw| draw.instances.len()).sum::<usize>() >= 64
}

/// What becomes of the quads between two barriers of a recording.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Replay {
    Whole,
    /// The picture is the same if the first quad to cover a pixel, from the front, keeps it.
    FrontToBack,
    /// In the list's second order.
    Regrouped,
}

/// What a view sees of a list.
#[derive(Clone, Default)]
pub(super) enum Seen {
    /// None of its quads.
    #[default]
    Nothing,
    /// Enough to replay it, in which it would fill the viewport this many times per quad. Quads may
    /// stray so far from their bounds, unless it is projected and bounds tell nothing.
    Whole { fill: f32, stray: Option<f32> },
    /// These of the plan's pieces, and nothing else of the list.
    Pieces(Range<usize>),
}

/// A stretch of a cell that lies within one run. A special run's has no draw.
pub(super) struct Piece {
    pub run: usize,
    /// Orders it among the wide records of its run, and among the other pieces of its cell.
    after: usize,
    draw: Option<(Draw, u32)>,
}

impl Recorder {
    pub(super) fn cull(&self, plan: &mut Plan, list: &List, view: &View, samples: u32) -> Seen {
        // Each record may have a depth of its own, so no area of the plane holds all that is seen.
        if self.rows.is_projected(view, list.row) {
            let is_shown =
                self.rows.all[list.row].shows_in(view) && view.viewport.size().min_element() > 0;
            return if is_shown { Seen::Whole { fill: 0.0, stray: None } } else { Seen::Nothing };
        }
        let outline_px = list.widest_outline * view.scale_factor as f32;
        let Some(sight) = Sight::new(view, view.screen_rect(), &self.rows, list.row) else {
            return self.without_groups(&mut plan.pieces, list);
        };
        let area = sight.area().grown(outline_px * sight.units_per_pixel());
        let stray_px = match (list.traits & traits::STRAYS != 0, samples > 1) {
            (true, _) => STRAY_PX,
            (_, true) => 1.0,
            _ => 0.05,
        };
        let stray = (stray_px + outline_px) * sight.units_per_pixel();
        if let Some(cells) = &list.cells {
            let first = plan.pieces.len();
            let area = area.grown(list.specials.margin(&sight, view));
            if stray <= cells.size * MARGIN && self.cut(&mut plan.pieces, list, cells, area) {
                plan.pieces[first..].sort_unstable_by_key(|piece| (piece.run, piece.after));
                return Seen::Pieces(first..plan.pieces.len());
            }
            plan.pieces.truncate(first);
        }
        let Some(bounds) = list.bounds.filter(|bounds| bounds.intersects(area)) else {
            return Seen::Nothing;
        };
        let cut_out =
            list.blending == 0 && self.rows.all[list.row].world.tint.alpha == 1.0 && samples == 1;
        let share = area.intersection(bounds).area() / bounds.area();
        let fill = list.survey.area * share * sight.magnification() / view.screen_rect().area();
        Seen::Whole { fill: if cut_out { fill } else { 0.0 }, stray: Some(stray) }
    }

    /// For a list that is wholly out of sight: only what is in no cell need be entered.
    fn without_groups(&self, pieces: &mut Vec<Piece>, list: &List) -> Seen {
        let Some(cells) = list.cells.as_ref().filter(|_| list.specials.has_groups()) else {
            return Seen::Nothing;
        };
        let wide = cells.wide().into_iter().flat_map(|chain| chain.records(&self.memory.heap));
        let runs = wide.map(|record| list.run_at(self.memory.cursor_of(record).link));
        let first = pieces.len();
        let specials = runs.filter(|&run| list.runs[run].is_special());
        pieces.extend(specials.map(|run| Piece { run, after: 0, draw: None }));
        Seen::Pieces(first..pieces.len())
    }

    /// Cuts the cells in `area` into pieces, unless that is more work than replaying everything.
    fn cut(&self, pieces: &mut Vec<Piece>, list: &List, cells: &Cells, area: Rect) -> bool {
        let (memory, mut seen) = (&self.memory, SmallVec::<[&Chain; 64]>::new());
        cells.each_in(area, |chain| seen.push(chain));
        // A run that is regrouped costs about a quarter of a block.
        let (links, runs) =
            (list.chain.links.len() - list.fragments, list.runs.len() - list.fragments);
        let whole = (links + runs * DRAW_COST + list.fragments / 4) * 7 / 10;
        // Each block of wide records could be a draw for every record in it.
        let wide_cost =
            cells.wide().map_or(0, |chain| chain.links.len().saturating_sub(1) * BLOCK / 4);
        let Some(spare) = whole
            .checked_sub(seen.iter().map(|chain| chain.links.len()).sum::<usize>() + wide_cost)
        else {
            return false;
        };
        // Each record of a fragmented segment is likely to be a piece.
        let links = seen.iter().take_while(|_| list.fragments > 0).flat_map(|chain| &chain.links);
        let records: u64 = links.map(|link| u64::from(link.len)).sum();
        if records * list.fragments as u64 > (spare / DRAW_COST) as u64 * u64::from(list.len) {
            return false;
        }
        let most = pieces.len() + spare / DRAW_COST;

        let wide = cells.wide().into_iter().flat_map(|chain| chain.records(&memory.heap));
        let wide = wide.filter(|&record| self.bounds_in_list(record).intersects(area));
        let wide: SmallVec<[Cursor; 16]> = wide.map(|record| memory.cursor_of(record)).collect();
        for (index, &at) in wide.iter().enumerate() {
            add_pieces(
                pieces,
                list,
                &list.chain,
                (list.run_at(at.link), index * 2 + 1),
                at..Cursor { offset: at.offset + 1, ..at },
            );
        }
        for chain in seen {
            let mut from = Cursor::default();
            while from != chain.end() && pieces.len() <= most {
                // A piece ends with its run, or at the next wide record.
                let place = memory.cursor_of(chain.item(memory, from).0 & !SHARED);
                let (run, passed) =
                    (list.run_at(place.link), wide.partition_point(|&at| at < place));
                let end = Cursor { link: list.runs[run].links.end, offset: 0 };
                let end = wide.get(passed).map_or(end, |&next| next.min(end));
                let to = if end == list.chain.end() {
                    chain.end()
                } else {
                    cells::seek(chain, memory, end)
                };
                add_pieces(pieces, list, chain, (run, passed * 2), from..to);
                from = to;
            }
        }
        pieces.len() <= most
    }

    /// Plans what is seen of one segment.
    pub(super) fn plan_quads(&self, plan: &mut Plan, index: u32, runs: Range<usize>) {
        let list = &self.lists[index];
        match plan.seen[index as usize].clone() {
            Seen::Nothing => {}
            Seen::Pieces(all) => {
                let first = all.start
                    + plan.pieces[all.clone()].partition_point(|piece| piece.run < runs.start);
                for piece in (first..all.end).take_while(|&piece| plan.pieces[piece].run < runs.end)
                {
                    if let Some((draw, quads)) = &plan.pieces[piece].draw {
                        (plan.stats.draws, plan.stats.quads) =
                            (plan.stats.draws + 1, plan.stats.quads + u64::from(*quads));
                        plan.steps.push(Step::Draw(draw.clone()));
                    }
                }
            }
            Seen::Whole { fill, stray } => {
                let quads: u32 = list.runs[runs.clone()].iter().map(|run| run.len).sum();
                plan.stats.quads += u64::from(quads);
                let (number, draws) = (list.runs[runs.start].segment, &list.draws[runs]);
                let replay = match stray.filter(|_| list.regroups(number, false)) {
                    Some(stray) => {
                        let margin = plan.margins.entry(index).or_default();
                        *margin = margin.max(stray);
                        Replay::Regrouped
                    }
                    None if quads as f32 * fill > MIN_OVERDRAW && is_large(draws) => {
                        Replay::FrontToBack
                    }
                    None => Replay::Whole,
                };
                if replay != Replay::Regrouped {
                    plan.stats.draws += draws.len() as u32;
                    plan.stats.bundle_replays += u32::from(!list.draws_directly(number));
                }
                plan.steps.push(Step::Segment { list: index, number, replay });
            }
        }
    }
}

/// Up to three draws: the rest of the first block, the whole blocks, and the start of the last.
fn add_pieces(
    pieces: &mut Vec<Piece>,
    list: &List,
    chain: &Chain,
    (run, after): (usize, usize),
    Range { start, end }: Range<Cursor>,
) {
    if list.runs[run].is_special() {
        return pieces.push(Piece { run, after: after * 4, draw: None });
    }
    let mut add = |order: usize, links: Range<usize>, quads: Range<usize>| {
        if !links.is_empty() && !quads.is_empty() {
            let count = chain.links[links.clone()]
                .iter()
                .map(|link| link.len().min(quads.end) - quads.start)
                .sum::<usize>();
            let instances =
                chain.table * 4 + links.start as u32..chain.table * 4 + links.end as u32;
            let draw = list.draw(&list.runs[run], instances, quads.start as u32..quads.end as u32);
            pieces.push(Piece { run, after: after * 4 + order, draw: Some((draw, count as u32)) });
        }
    };
    if start.link == end.link {
        return add(0, start.link..start.link + 1, start.offset..end.offset);
    }
    let whole = start.link + usize::from(start.offset > 0);
    add(0, start.link..whole, start.offset..BLOCK);
    add(1, whole..end.link, 0..BLOCK);
    add(2, end.link..end.link + 1, 0..end.offset);
}
