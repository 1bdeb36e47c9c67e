//! Decides what each view draws, as passes of steps for a renderer to run.
//!
//! This is where views and recordings meet, and it changes no recording.

use std::collections::VecDeque;
use std::ops::Range;

use glam::{DAffine2, IVec2};

use super::Recorder;
use super::caches::{CacheId, Caches};
use super::cull::Replay;
use super::entry::{SPECIAL, traits};
use super::list::Draw;
use super::sight::Sight;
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
    /// How many of the next tile layers have been drawn with the one below them.
    stacked: usize,
    walk: Walk,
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

/// A stretch of a list.
pub(super) enum Part {
    /// The quads between two barriers, and which such segment of the list that is.
    Quads { list: u32, number: usize, runs: Range<usize> },
    /// The record of a tile layer or a callback.
    Special(u32),
    /// A list whose parts come next.
    Nested(u32),
}

/// Room to walk lists in.
#[derive(Default)]
pub(super) struct Walk {
    /// Each list with its next run and the number of its next segment.
    stack: Vec<(u32, usize, usize)>,
    /// The lists that wait to be drawn above all that.
    on_top: VecDeque<u32>,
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
        let samples = if pass.destination == Destination::Target { output.samples } else { 1 };
        let (mut walk, first) = (std::mem::take(&mut plan.walk), plan.steps.len());
        self.each_part(scene, pass.list, &mut walk, |part| {
            match part {
                Part::Quads { list, number, runs } => {
                    let replay =
                        self.plan_quads(plan, &self.lists[list], runs.clone(), &pass.view, samples);
                    let node = scene.handle(self.lists[list].node);
                    plan.steps.push(Step::Segment { list, node, number, draws: runs, replay });
                }
                Part::Special(_) if plan.stacked > 0 => plan.stacked -= 1,
                Part::Special(record) => self.plan_special(plan, scene, &pass.view, record),
                Part::Nested(list) => {
                    let is_this_pass =
                        list == pass.list && matches!(pass.destination, Destination::Cache(_));
                    let is_cached = scene.props_of(self.lists[list].node).cached && !is_this_pass;
                    return !(is_cached
                        && self.plan_cached(plan, scene, store, list, &pass, output));
                }
            }
            true
        });
        (plan.walk, pass.steps) = (walk, first..plan.steps.len());
        plan.stats.pictures_drawn += u32::from(pass.destination != Destination::Target);
        plan.passes.push(pass);
    }

    /// Visits a list and all within it in painter's order. `visit` says whether to enter a nested one.
    pub(super) fn each_part(
        &self,
        scene: &Scene,
        top: u32,
        walk: &mut Walk,
        mut visit: impl FnMut(Part) -> bool,
    ) {
        walk.on_top.push_back(top);
        while let Some((index, start, number)) =
            walk.stack.pop().or_else(|| Some((walk.on_top.pop_front()?, 0, 0)))
        {
            let runs = &self.lists[index].runs;
            if start == 0 && !visit(Part::Nested(index)) || start == runs.len() {
                continue;
            }
            let end = start + runs[start..].iter().take_while(|run| !run.is_special()).count();
            if end > start {
                visit(Part::Quads { list: index, number, runs: start..end });
                walk.stack.push((index, end, number + 1));
                continue;
            }
            walk.stack.push((index, start + 1, number));
            let record = runs[start].batch & !SPECIAL;
            let entry = &self.memory.entries[record];
            if entry.traits & traits::NESTED == 0 {
                visit(Part::Special(record));
            } else if scene.props_of(entry.node).on_top {
                walk.on_top.push_back(self.home(entry.node).list);
            } else {
                walk.stack.push((self.home(entry.node).list, 0, 0));
            }
        }
    }

    fn plan_special(&self, plan: &mut Plan, scene: &Scene, view: &View, record: u32) {
        let (node, flags) = (self.memory.entries[record].node, self.memory.heap.get(record + 1)[1]);
        let sight = Sight::new(view, view.screen_rect(), &self.rows, self.home(node).row);
        let Some(sight) = sight.filter(|_| flags & record_bits::HIDDEN == 0) else { return };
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
            plan.stacked = tiles.plan(plan, &sight, || self.stack_height(tiles)) - 1;
        }
    }
}
