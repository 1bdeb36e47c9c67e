//! Puts a frame's offscreen work in order, and gives each picture a place.
//!
//! Work is planned on *sheets*, which have a size but no place yet. Each job takes the first *turn*
//! after those that fill its inputs, and the jobs of one turn on one page are one render pass. So
//! the number of passes follows the depth of nesting and the pixels, not the number of groups.

use glam::UVec2;

use super::Overlay;
use super::filters::{FilterStep, Operation, Shading};
use super::kept::PictureId;
use super::pages::{Need, Pages, Spot, Use};
use crate::record::levels::Levels;
use crate::record::plan::{Destination, Output, Pass, Step};
use crate::{Color, PixelRect, Rect, Stats, View};

/// The most pictures that share one copy of the backdrop. Each is tested against the others.
const MAX_SHARERS: usize = 256;
/// Fewer pictures in a row than this are not worth reordering.
const MIN_REGROUPED: usize = 32;

/// A picture of this frame.
pub(crate) struct Sheet {
    pub size: UVec2,
    pub spot: Spot,
    /// What it starts as, if it stands for the game's whole pass. It then has a turn to itself.
    pub clear: Option<Color>,
    /// The turn in which it is filled, or 0 if an earlier frame did that; and the last that reads it.
    filled: u32,
    last_read: u32,
    /// Whose finished picture it is, if later frames may show it too.
    pub(super) kept_by: Option<PictureId>,
}

/// Draws that need different attachments take different turns, and filter steps take yet others.
#[derive(Clone, Copy)]
pub(crate) enum Lane {
    Target,
    /// For the target too, with reversed depth.
    Reversed,
    Image,
}

const LANES: u32 = 4;

impl Lane {
    pub fn of(view: &View) -> Self {
        match view.image {
            // Images have neither samples nor depth.
            Some(_) => Self::Image,
            None if view.reversed_depth => Self::Reversed,
            None => Self::Target,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Work {
    /// One of the plan's passes.
    Draw(usize, Lane),
    /// One of the schedule's filter steps.
    Filter(usize),
}

impl Work {
    pub fn pass(self) -> Option<usize> {
        if let Self::Draw(pass, _) = self { Some(pass) } else { None }
    }

    /// Whether its depth buffer starts at 0.
    pub fn is_reversed(self) -> bool {
        matches!(self, Self::Draw(_, Lane::Reversed))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Job {
    pub work: Work,
    /// What it fills, unless it draws to an image.
    pub sheet: Option<usize>,
    depth: u32,
    turn: u32,
}

#[derive(Default)]
pub(crate) struct Schedule {
    pub sheets: Vec<Sheet>,
    pub filters: Vec<FilterStep>,
    pub shadings: Vec<Shading>,
    jobs: Vec<Job>,
    /// Room to regroup pictures in.
    unsorted: Vec<Overlay>,
    /// How many jobs have their turn, and the last turn that all later jobs wait for.
    timed: usize,
    floor: u32,
    /// Of all the sheets.
    pub(super) area: u64,
}

impl Schedule {
    pub(super) fn clear(&mut self) {
        self.sheets.clear();
        self.filters.clear();
        self.shadings.clear();
        self.jobs.clear();
        (self.timed, self.floor, self.area) = (0, 0, 0);
    }

    pub(super) fn add_sheet(&mut self, size: UVec2) -> usize {
        self.area += size.as_u64vec2().element_product();
        let spot = Spot::default();
        self.sheets.push(Sheet { size, spot, clear: None, filled: 0, last_read: 0, kept_by: None });
        self.sheets.len() - 1
    }

    /// A job reads only earlier ones of its own depth, and deeper ones.
    pub(in crate::record) fn add_job(&mut self, work: Work, sheet: Option<usize>, depth: u32) {
        self.jobs.push(Job { work, sheet, depth, turn: 0 });
    }

    /// The jobs of each render pass, in order.
    pub fn passes(&self) -> impl Iterator<Item = &[Job]> {
        self.jobs.chunk_by(|a, b| self.pass_of(a) == self.pass_of(b))
    }

    /// The jobs of each draw in a pass of filter steps.
    pub fn draws<'a>(&'a self, jobs: &'a [Job]) -> impl Iterator<Item = &'a [Job]> {
        jobs.chunk_by(|a, b| self.draw_of(a) == self.draw_of(b))
    }

    fn pass_of(&self, job: &Job) -> (u32, Option<usize>) {
        (job.turn, job.sheet.map(|sheet| self.sheets[sheet].spot.page))
    }

    fn draw_of(&self, job: &Job) -> Option<(&'static str, Option<u32>, [usize; 2])> {
        let Work::Filter(step) = job.work else { return None };
        let FilterStep { operation, inputs } = &self.filters[step];
        let material = match *operation {
            Operation::Shade(index) => self.shadings[index].material.0.map(|id| id.index()),
            _ => None,
        };
        Some((operation.name(), material, inputs.map(|input| self.sheets[input.sheet].spot.page)))
    }

    /// Puts later jobs after all so far. Those of one lane then have one turn, and can share a sheet.
    pub(super) fn wait_for_all(&mut self) {
        self.floor = self.jobs.iter().map(|job| job.turn).fold(self.floor, u32::max);
    }

    /// Gives turns to the jobs that have none yet.
    pub(in crate::record) fn give_turns(&mut self, passes: &[Pass], steps: &[Step]) {
        let Self { sheets, filters, jobs, timed, floor, .. } = self;
        let first = std::mem::replace(timed, jobs.len());
        let jobs = &mut jobs[first..];
        jobs.sort_by_key(|job| std::cmp::Reverse(job.depth));
        for job in jobs {
            let (inputs, steps) = match job.work {
                Work::Filter(step) => (&filters[step].inputs[..], &[][..]),
                Work::Draw(pass, _) => (&[][..], &steps[passes[pass].steps.clone()]),
            };
            let inputs = inputs.iter().map(|input| input.sheet).chain(shown(steps));
            let ready = inputs.clone().map(|sheet| sheets[sheet].filled).fold(*floor, u32::max);
            let lane = match job.work {
                Work::Draw(_, lane) => lane as u32,
                Work::Filter(_) => LANES - 1,
            };
            job.turn = ready + 1 + (lane + LANES - ready % LANES) % LANES;
            for sheet in inputs {
                sheets[sheet].last_read = sheets[sheet].last_read.max(job.turn);
            }
            match job.sheet {
                Some(sheet) => sheets[sheet].filled = job.turn,
                None => *floor = job.turn,
            }
        }
    }

    /// Gives each new sheet a spot, and sorts the jobs into passes and draws.
    pub(super) fn place(
        &mut self,
        pages: &mut Pages,
        (passes, steps): (&[Pass], &[Step]),
        output: Output,
        frame: u64,
    ) {
        for pass in passes.iter().filter(|pass| pass.destination == Destination::Target) {
            shown(&steps[pass.steps.clone()])
                .for_each(|sheet| self.sheets[sheet].last_read = u32::MAX);
        }
        let mut jobs = std::mem::take(&mut self.jobs);
        jobs.sort_by_key(|job| job.turn);
        for job in jobs.chunk_by(|a, b| a.sheet == b.sheet).map(|sharers| sharers[0]) {
            let Some(sheet) = job.sheet.map(|sheet| &mut self.sheets[sheet]) else { continue };
            let need = Need {
                size: sheet.size,
                pixels: output.pixels,
                used_for: sheet.kept_by.map_or(Use::Claimed(job.turn), |_| Use::Kept),
                now: (frame, job.turn),
                last_read: sheet.last_read.max(job.turn),
            };
            sheet.spot = pages.take(need, output.max_side);
        }
        jobs.sort_by_key(|job| (self.pass_of(job), self.draw_of(job)));
        self.jobs = jobs;
    }

    /// Brings together the pictures of a pass that could share a draw, where no overlap forbids it.
    pub(super) fn regroup(&mut self, steps: &mut [Step], levels: &mut Levels) {
        let rows = steps.chunk_by_mut(|a, b| a.overlay().and(b.overlay()).is_some());
        for steps in rows.filter(|steps| steps.len() >= MIN_REGROUPED) {
            self.unsorted.clear();
            self.unsorted.extend(steps.iter().filter_map(Step::overlay));
            let thing = |it: &Overlay| {
                (
                    Rect { min: it.to.origin().as_vec2(), max: it.to.end().as_vec2() },
                    self.kind_of(it),
                )
            };
            levels.things.extend(self.unsorted.iter().map(thing));
            for (step, ranked) in steps.iter_mut().zip(levels.sort(0.0)) {
                *step = Step::Picture(self.unsorted[ranked.index as usize]);
            }
        }
    }

    /// What pictures must have in common to share a draw.
    fn kind_of(&self, overlay: &Overlay) -> u32 {
        let page = self.sheets[overlay.sheet].spot.page as u32;
        (page << 16)
            | u32::from(u16::from_le_bytes([overlay.blend as u8, overlay.depth_mode as u8]))
    }

    /// Joins pictures that follow each other into draws, and counts the passes and draws.
    pub(super) fn count(&self, passes: &[Pass], steps: &mut [Step], stats: &mut Stats) {
        for jobs in self.passes() {
            stats.offscreen_passes += 1;
            if matches!(jobs[0].work, Work::Filter(_)) {
                stats.draws += self.draws(jobs).count() as u32;
            }
        }
        for pass in passes.iter().filter(|_| !self.sheets.is_empty()) {
            let mut steps = &mut steps[pass.steps.clone()];
            while !steps.is_empty() {
                let len = self.shared_draw(steps);
                if let Step::Picture(first) = &mut steps[0] {
                    first.leads = len;
                    stats.draws += 1;
                    stats.offscreen_passes += u32::from(first.blend.reads_backdrop());
                }
                steps = &mut steps[len.max(1)..];
            }
        }
    }

    /// How many of the first steps are pictures that one draw can lay down.
    fn shared_draw(&self, steps: &[Step]) -> usize {
        let overlays = steps.iter().map_while(Step::overlay);
        let Some(first) = overlays.clone().next() else { return 0 };
        let is_apart = |index: usize, to: PixelRect| {
            overlays.clone().take(index).all(|earlier| earlier.to.intersection(to).is_none())
        };
        let joins = |&(index, next): &(usize, &Overlay)| {
            self.kind_of(next) == self.kind_of(first)
                && (!next.blend.reads_backdrop() || index < MAX_SHARERS && is_apart(index, next.to))
        };
        overlays.clone().enumerate().take_while(joins).count()
    }
}

/// The sheets that these steps lay down.
fn shown(steps: &[Step]) -> impl Iterator<Item = usize> + Clone {
    steps.iter().filter_map(Step::overlay).map(|overlay| overlay.sheet)
}
