//! Decides what each view draws, as passes of steps for a renderer to run.
//!
//! This is where views and recordings meet, and it changes no recording.

use std::collections::VecDeque;
use std::ops::Range;

use glam::{DAffine2, DVec2, UVec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Recorder;
use super::cull::{Piece, Replay, Seen};
use super::list::Draw;
use super::pictures::{Lane, Overlay, Pictures, Work};
use super::regroup::Room;
use super::sight::Sight;
use super::traverse::{Traversal, Visitor};
use crate::assets::Store;
use crate::drawable::Kind;
use crate::id::NONE;
use crate::layout::record_bits;
use crate::{Color, Error, Image, NodeId, PixelRect, Result, Scene, Stats, View};

/// The most views in a frame.
pub(crate) const MAX_VIEWS: usize = 256;

/// What planning needs to know of the target and the device.
#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub samples: u32,
    /// Tells apart targets that cannot share pictures.
    pub pixels: u8,
    pub max_side: u32,
    pub has_depth: bool,
    /// What the game's pass starts as, if it is known to hold nothing else but the frame's views.
    pub clear: Option<Color>,
}

impl Default for Output {
    fn default() -> Self {
        Self {
            samples: 1,
            pixels: 0,
            max_side: crate::MAX_IMAGE_SIDE,
            has_depth: false,
            clear: None,
        }
    }
}

/// What a frame is planned from.
pub(super) struct Stage<'a> {
    pub scene: &'a Scene,
    pub store: &'a Store,
    pub views: &'a [View],
    pub output: Output,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    /// The game's pass.
    Target,
    Image(Image),
    /// One of the schedule's.
    Sheet(usize),
}

#[derive(Clone)]
pub(crate) struct Pass {
    /// A sheet has no place yet, so its viewport is moved later.
    pub view: View,
    /// The index of the game's view that it is, or is for.
    pub index: usize,
    pub destination: Destination,
    /// Where its viewport starts on its sheet, which several views may share.
    pub on_sheet: UVec2,
    pub samples: u32,
    pub steps: Range<usize>,
    /// Whether it needs a target that can be read.
    pub(super) reads_backdrop: bool,
    /// How many of its steps are whole segments.
    pub(super) bundle_replays: u32,
    /// The lists that it draws, and whether that is a picture's own, which it must not show instead.
    pub(super) lists: SmallVec<[u32; 2]>,
    pub(super) is_content: bool,
    /// How many pictures it is inside.
    pub(super) depth: u32,
    /// How far it moves what is not snapped, and what takes its pixels to those of the target.
    pub nudge: DVec2,
    pub to_target: DVec2,
    /// The row of the first clip that waits until the picture is laid down, or `NONE`.
    pub(super) deferred_clip: u32,
}

pub(crate) enum Step {
    /// A list and its node, seen or not. Its bundles are kept ready, so that a pan never records.
    List(u32, NodeId),
    Segment {
        list: u32,
        number: usize,
        replay: Replay,
    },
    Draw(Draw),
    Callback {
        callback: u64,
        node: NodeId,
        screen_from_local: DAffine2,
        opacity: f32,
    },
    Picture(Overlay),
}

impl Step {
    pub fn overlay(&self) -> Option<&Overlay> {
        if let Self::Picture(overlay) = self { Some(overlay) } else { None }
    }
}

#[derive(Default)]
pub(crate) struct Plan {
    /// The schedule of `pictures` has the order of those that are not for the target.
    pub passes: Vec<Pass>,
    pub steps: Vec<Step>,
    pub pictures: Pictures,
    pub(super) stats: Stats,
    traversal: Traversal,
    /// By list: what the pass being planned sees of it.
    pub(super) seen: Vec<Seen>,
    pub(super) pieces: Vec<Piece>,
    /// The lists to regroup, each with the farthest that its quads stray in any pass.
    pub(super) margins: FxHashMap<u32, f32>,
    pub(super) room: Room,
    /// The lists that leave the picture just planned, to be drawn on top.
    pub(super) on_top: Vec<u32>,
}

impl Plan {
    pub(super) fn draw(&mut self, draw: Draw, quads: u32) {
        self.stats.draws += 1;
        self.stats.quads += u64::from(quads);
        self.steps.push(Step::Draw(draw));
    }

    /// A pass's view, with the viewport where its sheet has been placed, and how far that moved it.
    pub fn placed_view(&self, pass: &Pass) -> (View, DVec2) {
        let Destination::Sheet(sheet) = pass.destination else { return (pass.view, DVec2::ZERO) };
        let at = self.pictures.schedule.sheets[sheet].spot.at + pass.on_sheet;
        let old = pass.view.viewport;
        (
            pass.view.in_viewport(PixelRect::at(at, old.size())),
            at.as_dvec2() - old.origin().as_dvec2(),
        )
    }

    /// Puts a pass in the schedule, unless it is the game's own.
    pub(super) fn schedule(&mut self, index: usize, lane: Lane) {
        let Pass { destination, depth, .. } = self.passes[index];
        let sheet = match destination {
            Destination::Target => return,
            Destination::Image(_) => None,
            Destination::Sheet(sheet) => Some(sheet),
        };
        self.pictures.schedule.add_job(Work::Draw(index, lane), sheet, depth);
    }
}

/// Plans one pass.
struct Planner<'a> {
    recorder: &'a Recorder,
    plan: &'a mut Plan,
    stage: &'a Stage<'a>,
    pass: &'a Pass,
    /// The tile layers that have been drawn with one below them.
    stacked: &'a [(u32, u64)],
    /// Whether it shows a node that reads the backdrop, on the screen or off it.
    reads_backdrop: bool,
    error: Option<Error>,
}

impl Visitor for Planner<'_> {
    fn enter(&mut self, index: u32) -> bool {
        let Self { recorder, stage, pass, .. } = *self;
        let (plan, list) = (&mut *self.plan, &recorder.lists[index]);
        let props = stage.scene.props_of(list.node);
        if props.is_group() && !(pass.is_content && pass.lists[0] == index) {
            let shows = recorder.rows.all[list.row].shows_in(&pass.view);
            self.reads_backdrop |= shows && props.reads_backdrop();
            if self.error.is_some() {
                return false;
            }
            plan.stats.groups_visited += 1;
            let planned = recorder.plan_picture(plan, stage, index, pass);
            if planned.map_err(|error| self.error = Some(error)) != Ok(false) {
                return false;
            }
        }
        plan.steps.push(Step::List(index, stage.scene.handle(list.node)));
        plan.seen.resize(plan.seen.len().max(index as usize + 1), Seen::Nothing);
        plan.seen[index as usize] = recorder.cull(plan, list, &pass.view, pass.samples);
        true
    }

    fn lift(&mut self, list: Option<u32>, on_top: &mut VecDeque<u32>) {
        // The outermost picture has handed on all that are in it.
        let lists = self.plan.on_top.drain(..).chain(list);
        on_top.extend(lists.filter(|_| self.pass.depth == 0));
    }

    fn next_run(&self, list: u32, from: usize) -> usize {
        let Seen::Pieces(range) = &self.plan.seen[list as usize] else { return from };
        let pieces = &self.plan.pieces[range.clone()];
        pieces
            .get(pieces.partition_point(|piece| piece.run < from))
            .map_or(usize::MAX, |piece| piece.run)
    }

    fn quads(&mut self, list: u32, runs: Range<usize>) {
        self.recorder.plan_quads(self.plan, list, runs);
    }

    fn special(&mut self, record: u32) {
        let Self { recorder, stage: Stage { scene, .. }, pass: Pass { view, .. }, .. } = *self;
        let node = recorder.memory.entries[record].node;
        let is_hidden = recorder.memory.heap.get(record + 1)[1] & record_bits::HIDDEN != 0;
        if is_hidden || self.stacked.iter().any(|layer| layer.0 == node) {
            return;
        }
        let Some(sight) =
            Sight::new(view, view.screen_rect(), &recorder.rows, recorder.home(node).row)
        else {
            return;
        };
        if let Kind::CustomDraw(custom) = &scene.slots[node as usize].kind {
            self.plan.steps.push(Step::Callback {
                callback: custom.callback,
                node: scene.handle(node),
                screen_from_local: recorder.screen_from_local(scene, node, view),
                opacity: recorder.opacity(scene, node),
            });
        } else if let Some(tiles) = recorder.tiles_of(node)
            && tiles.plan(self.plan, &sight, || recorder.stack_height(tiles)) > 1
        {
            self.stacked = &tiles.stack.layers;
        }
    }
}

impl Recorder {
    /// Fails if the frame is past a limit on effects.
    pub(super) fn plan_views(
        &mut self,
        scene: &Scene,
        store: &Store,
        views: &[View],
        output: Output,
    ) -> Result<()> {
        profiling::scope!("plan");
        // An error leaves the default behind, since its new pictures are never drawn.
        let (mut plan, stage) =
            (std::mem::take(&mut self.plan), Stage { scene, store, views, output });
        plan.passes.clear();
        plan.steps.clear();
        plan.stats.reset();
        plan.pictures.begin_frame(scene, self.frame);
        // Images come first, since pictures for the target may show them.
        for to_image in [true, false] {
            for index in (0..views.len()).filter(|&index| views[index].image.is_some() == to_image)
            {
                self.plan_view(&mut plan, &stage, index)?;
            }
        }
        plan.draw_apart(output.clear);
        // A bundle binds a view of the game's, so pictures issue their draws directly.
        let bundled =
            plan.passes.iter().filter(|it| !matches!(it.destination, Destination::Sheet(_)));
        plan.stats.bundle_replays = bundled.map(|pass| pass.bundle_replays).sum();
        self.regroup_planned(&mut plan);
        plan.pictures.end_frame(
            (&plan.passes, &mut plan.steps, &mut plan.room.levels),
            output,
            self.frame,
            &mut plan.stats,
        );
        let (from, to) = (&plan.stats, &mut self.stats);
        (to.draws, to.bundle_replays, to.quads) = (from.draws, from.bundle_replays, from.quads);
        (to.pictures_drawn, to.offscreen_passes) = (from.pictures_drawn, from.offscreen_passes);
        to.groups_visited = from.groups_visited;
        self.plan = plan;
        Ok(())
    }

    /// Plans a view's pass, and then those of the pictures that it needs.
    fn plan_view(&mut self, plan: &mut Plan, stage: &Stage, index: usize) -> Result<()> {
        let (view, first) = (stage.views[index], plan.passes.len());
        plan.stats.pictures_drawn += u32::from(view.image.is_some());
        plan.passes.push(Pass {
            view,
            index,
            destination: view.image.map_or(Destination::Target, Destination::Image),
            on_sheet: UVec2::ZERO,
            samples: view.image.map_or(stage.output.samples, |_| 1),
            steps: 0..0,
            reads_backdrop: false,
            bundle_replays: 0,
            lists: [self.home(view.root.id.index()).list][..].into(),
            is_content: false,
            depth: 0,
            nudge: DVec2::ZERO,
            to_target: DVec2::ZERO,
            deferred_clip: NONE,
        });
        let mut next = first;
        while next < plan.passes.len() {
            self.plan_pass(plan, stage, next)?;
            next += 1;
        }
        plan.schedule(first, Lane::of(&view));
        plan.pictures.schedule.give_turns(&plan.passes, &plan.steps);
        Ok(())
    }

    fn plan_pass(&mut self, plan: &mut Plan, stage: &Stage, index: usize) -> Result<()> {
        let (mut traversal, first) = (std::mem::take(&mut plan.traversal), plan.steps.len());
        let pass = &plan.passes[index].clone();
        plan.pieces.clear();
        self.rows.deferred_clip = Some(pass.deferred_clip);
        let mut planner = Planner {
            recorder: self,
            plan,
            stage,
            pass,
            stacked: &[],
            reads_backdrop: false,
            error: None,
        };
        pass.lists.iter().for_each(|&list| traversal.run(self, stage.scene, list, &mut planner));
        let Planner { reads_backdrop, error, .. } = planner;
        self.rows.deferred_clip = None;
        // Over the game's own drawing a picture looks different, so there it must not come and go.
        let in_sight = || {
            plan.steps[first..].iter().filter_map(Step::overlay).any(|it| it.blend.reads_backdrop())
        };
        let reads_backdrop = reads_backdrop && (stage.output.clear.is_none() || in_sight());
        plan.traversal = traversal;
        let pass = &mut plan.passes[index];
        (pass.steps, pass.reads_backdrop) = (first..plan.steps.len(), reads_backdrop);
        pass.bundle_replays = std::mem::take(&mut plan.stats.bundle_replays);
        error.map_or(Ok(()), Err)
    }

    /// The address of the row of the first clip that a pass leaves out, or 0.
    pub(crate) fn deferred_clip(&self, pass: &Pass) -> u32 {
        if pass.deferred_clip == NONE { 0 } else { self.rows.all[pass.deferred_clip].address }
    }
}
