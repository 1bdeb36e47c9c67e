//! Decides what each view draws, as passes of steps for a renderer to run.
//!
//! This is where views and recordings meet, and it changes no recording.

use std::ops::Range;

use glam::{DAffine2, IVec2};

use super::Recorder;
use super::caches::{CacheId, Caches};
use super::cull::{Piece, Replay, Seen};
use super::list::Draw;
use super::sight::Sight;
use super::traverse::{Traversal, Visitor};
use crate::assets::Store;
use crate::drawable::Kind;
use crate::layout::record_bits;
use crate::{Image, NodeId, PixelRect, Scene, Stats, View};

/// The most views in a frame, those that draw cached pictures included.
pub(crate) const MAX_VIEWS: usize = 256;

/// What planning needs to know of the target and the device.
#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub samples: u32,
    /// Tells apart targets that cannot share cached pictures.
    pub pixels: u8,
    pub max_side: u32,
}

impl Default for Output {
    fn default() -> Self {
        Self { samples: 1, pixels: 0, max_side: u32::MAX }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    /// The game's pass.
    Target,
    Image(Image),
    Cache(CacheId),
}

#[derive(Clone)]
pub(crate) struct Pass {
    pub view: View,
    /// The index of the game's view that it is, or is for.
    pub index: usize,
    /// Which of the frame's uniforms holds its view.
    pub slot: usize,
    pub destination: Destination,
    pub(super) list: u32,
    pub steps: Range<usize>,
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
    /// A cached picture with its top left at `corner`, of which `seen` is in the viewport.
    Picture {
        id: CacheId,
        corner: IVec2,
        seen: PixelRect,
    },
}

#[derive(Default)]
pub(crate) struct Plan {
    /// Each comes after those that draw its cached pictures.
    pub passes: Vec<Pass>,
    pub steps: Vec<Step>,
    pub(super) stats: Stats,
    pub(super) caches: Caches,
    pub(super) waiting: Vec<Pass>,
    slots: usize,
    traversal: Traversal,
    /// By list: what the pass being planned sees of it.
    pub(super) seen: Vec<Seen>,
    pub(super) pieces: Vec<Piece>,
}

impl Plan {
    pub(super) fn draw(&mut self, draw: Draw, quads: u32) {
        self.stats.draws += 1;
        self.stats.quads += u64::from(quads);
        self.steps.push(Step::Draw(draw));
    }

    pub(super) fn take_slot(&mut self) -> Option<usize> {
        self.slots += 1;
        (self.slots <= MAX_VIEWS).then(|| self.slots - 1)
    }
}

/// Plans one pass.
struct Planner<'a> {
    recorder: &'a Recorder,
    plan: &'a mut Plan,
    scene: &'a Scene,
    store: &'a Store,
    pass: &'a Pass,
    output: Output,
    /// The tile layers that have been drawn with one below them.
    stacked: &'a [(u32, u64)],
}

impl Visitor for Planner<'_> {
    fn enter(&mut self, index: u32) -> bool {
        let Self { recorder, scene, store, pass, output, .. } = *self;
        let (plan, list) = (&mut *self.plan, &recorder.lists[index]);
        let is_this_pass = index == pass.list && matches!(pass.destination, Destination::Cache(_));
        if scene.props_of(list.node).cached
            && !is_this_pass
            && recorder.plan_cached(plan, scene, store, index, pass, output)
        {
            return false;
        }
        plan.steps.push(Step::List(index, scene.handle(list.node)));
        let samples = if pass.destination == Destination::Target { output.samples } else { 1 };
        plan.seen.resize(plan.seen.len().max(index as usize + 1), Seen::Nothing);
        plan.seen[index as usize] = recorder.cull(plan, list, &pass.view, samples);
        true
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
        let Self { recorder, scene, pass: Pass { view, .. }, .. } = *self;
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
            let lineage = scene.tree.lineage(node).map(|node| scene.props_of(node));
            let opacity = lineage
                .map(|props| props.opacity.clamp(0.0, 1.0) * props.tint.a.min(1.0))
                .product();
            let node = scene.handle(node);
            let screen_from_local =
                scene.screen_from_local(node, view).unwrap_or(sight.screen_from_row);
            self.plan.steps.push(Step::Callback {
                callback: custom.callback,
                node,
                screen_from_local,
                opacity,
            });
        } else if let Some(tiles) = recorder.tiles_of(node)
            && tiles.plan(self.plan, &sight, || recorder.stack_height(tiles)) > 1
        {
            self.stacked = &tiles.stack.layers;
        }
    }
}

impl Recorder {
    pub(super) fn plan_views(
        &mut self,
        scene: &Scene,
        store: &Store,
        views: &[View],
        output: Output,
    ) {
        profiling::scope!("plan");
        self.drop_idle_caches();
        let mut plan = std::mem::take(&mut self.plan);
        plan.passes.clear();
        plan.steps.clear();
        plan.stats.reset();
        plan.slots = views.len();
        for (index, &view) in views.iter().enumerate() {
            let (list, first) = (self.home(view.root.id.index()).list, plan.passes.len());
            let destination = view.image.map_or(Destination::Target, Destination::Image);
            plan.waiting.push(Pass { view, index, slot: index, destination, list, steps: 0..0 });
            while let Some(pass) = plan.waiting.pop() {
                self.plan_pass(&mut plan, scene, store, pass, output);
            }
            plan.passes[first..].reverse();
        }
        let (from, to) = (&plan.stats, &mut self.stats);
        (to.draws, to.bundle_replays, to.quads) = (from.draws, from.bundle_replays, from.quads);
        to.pictures_drawn = from.pictures_drawn;
        self.plan = plan;
    }

    fn plan_pass(
        &self,
        plan: &mut Plan,
        scene: &Scene,
        store: &Store,
        mut pass: Pass,
        output: Output,
    ) {
        let (mut traversal, first) = (std::mem::take(&mut plan.traversal), plan.steps.len());
        plan.pieces.clear();
        let mut planner =
            Planner { recorder: self, plan, scene, store, pass: &pass, output, stacked: &[] };
        traversal.run(self, scene, pass.list, &mut planner);
        (plan.traversal, pass.steps) = (traversal, first..plan.steps.len());
        plan.stats.pictures_drawn += u32::from(pass.destination != Destination::Target);
        plan.passes.push(pass);
    }
}
