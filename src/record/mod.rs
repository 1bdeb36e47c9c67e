//! Turns a scene into data that the GPU replays, and keeps that in step with edits.
//!
//! Each quad is a *record* at a fixed address of the *heap*, in the space of a *row*. A *list* is
//! one recording: the addresses of its records in painter's order. None of them knows a view. Each
//! frame, `walk` patches what the journal names, `order` puts new and moved records in their
//! places, and `plan` picks what each view draws.

mod batch;
mod branches;
mod cells;
mod chain;
mod context;
mod cull;
mod encode;
mod entry;
mod extras;
#[cfg(feature = "text")]
mod glyphs;
mod heap;
mod inspect;
mod items;
mod levels;
mod lights;
mod lineage;
mod list;
mod meshes;
mod moves;
mod needs;
mod nesting;
mod order;
mod parts;
mod pick;
mod pictures;
mod plan;
#[cfg(feature = "text")]
mod rasters;
mod regroup;
mod rows;
mod shapes;
mod shortcuts;
mod sight;
mod state;
mod stats;
mod survey;
mod tile_plan;
mod tile_records;
mod tile_stack;
mod tiles;
mod timing;
mod tint;
mod traverse;
mod uses;
mod walk;

use std::time::Duration;

pub(crate) use batch::Batch;
pub(crate) use cull::{Replay, is_large};
pub(crate) use heap::Heap;
pub use inspect::{Barrier, Instruction, InstructionSet, Record, Recordability};
pub(crate) use list::{Draw, List, Program};
pub use pick::Hit;
pub(crate) use pictures::{FilterStep, Job, Operation, Overlay, Page, Schedule, Work};
pub(crate) use plan::{Destination, MAX_VIEWS, Output, Pass, Plan, Step};
pub use stats::{Reason, Stats};
pub(crate) use tile_plan::MAX_QUADS;
pub(crate) use tiles::bits;

use crate::assets::{Store, check_region};
use crate::clock::micros;
use crate::error::check;
use crate::id::Id;
use crate::pool::Pool;
use crate::scene::dirty;
use crate::{Error, Result, Scene, View};

/// When a scene next needs drawing, if its views stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextFrame {
    /// Something has changed since it was last drawn.
    Now,
    /// An animation takes its next step when [`Scene::time`] reaches this.
    At(Duration),
    /// Not until it is edited.
    Never,
}

/// Records a scene with no GPU, for tests that assert on what an edit or a pan costs.
///
/// A [`Renderer`](crate::Renderer) has one of its own for each scene. A scene's edits are read by
/// one recorder at a time: when another has read some in between, this one starts afresh.
///
/// ```
/// use tilestage::{Assets, Pixels, Recorder, Scene, Sprite, View, vec2};
///
/// let assets = Assets::new();
/// let image = assets.add_image(Pixels::filled(16, 16, [255; 4]))?;
/// let mut scene = Scene::new(&assets);
/// let hero = scene.add(scene.root(), Sprite::new(image))?;
/// let view = View::of(scene.root(), (640, 360));
/// let mut recorder = Recorder::new();
/// recorder.record(&mut scene, &[view])?;
///
/// scene.get_mut(hero)?.set_position(vec2(5.0, 0.0))?;
/// let stats = recorder.record(&mut scene, &[view.zoomed(2.0)])?;
/// assert_eq!((stats.records_patched, stats.recordings), (1, 0));
/// # Ok::<(), tilestage::Error>(())
/// ```
#[derive(Default)]
pub struct Recorder {
    /// Marks the journal of the scene that it has read. It is new after each fresh start.
    pub(crate) reader: u32,
    smooth_edges: bool,
    /// The scene's clock when it was last recorded.
    time: Duration,
    /// Frames recorded so far.
    frame: u64,
    /// Whether a pick has applied edits that no frame has shown yet.
    is_ahead: bool,
    /// Whether `stats` is that of a finished frame.
    counts_are_old: bool,
    memory: chain::Memory,
    states: Vec<state::State>,
    branches: Pool<state::Branch>,
    rows: rows::Rows,
    pub(crate) lists: Pool<List>,
    list_count: u32,
    versions: u64,
    /// Whether a list has been freed since a renderer last cleared this.
    pub(crate) freed_lists: bool,
    uses: uses::Uses,
    batches: batch::Batches,
    geometries: meshes::Geometries,
    lights: lights::Lights,
    /// The nodes that change as time passes, and whether each does so at every moment.
    timed: rustc_hash::FxHashMap<u32, bool>,
    /// The store's counts of changes to materials, as last read, and whether any node has had one.
    material_edits: u64,
    restyles: u64,
    has_materials: bool,
    #[cfg(feature = "text")]
    rasters: rasters::Rasters,
    /// The tile programs that some zoom would need. A renderer makes them ahead, so that none stalls.
    pub(crate) programs: Vec<(Program, u32, Batch)>,
    pub(crate) plan: plan::Plan,
    pub(crate) stats: Stats,

    // Work in hand during a frame. The room is kept, so that a frame allocates nothing.
    waiting: Vec<(u32, u32)>,
    tasks: Vec<walk::Task>,
    wanted_lists: Vec<u32>,
    /// The row that is being given a list because it has grown large.
    promoted: Option<u32>,
    movers: moves::Movers,
    left_over: Vec<u32>,
    pending: Vec<u32>,
    arrivals: Vec<order::Arrival>,
    touched: Vec<u32>,
    dead_lists: Vec<u32>,
}

impl Recorder {
    /// A recorder that has seen no scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Does the CPU's share of a frame: applies the edits since the last call, and culls for `views`.
    ///
    /// Costs time in proportion to what changed and what is visible. Fails, changing nothing, if a
    /// view has a bad value or its node is stale or detached.
    pub fn record(&mut self, scene: &mut Scene, views: &[View]) -> Result<&Stats> {
        Self::check_views(scene, views)?;
        let assets = scene.assets().clone();
        drop(self.record_and_lock(scene, &assets, views, Output::default())?);
        Ok(&self.stats)
    }

    /// When the scene next needs drawing. Hidden and off-screen changes and animations count too.
    pub fn next_frame(&self, scene: &Scene) -> NextFrame {
        let store = scene.assets().read();
        if self.is_ahead || self.is_behind(scene, &store) {
            return NextFrame::Now;
        }
        let Some(due) = self.next_change_of_any(scene, &store, micros(self.time)) else {
            return NextFrame::Never;
        };
        let due = Duration::from_micros(due as u64);
        if (self.time..due).contains(&scene.time()) { NextFrame::At(due) } else { NextFrame::Now }
    }

    pub(crate) fn check_views(scene: &Scene, views: &[View]) -> Result<()> {
        let root = scene.root().id.index();
        views.iter().try_for_each(|view| {
            view.check()?;
            if let Some(image) = view.image {
                check_region(view.viewport, scene.assets().read().image(image)?.external_size()?)?;
            }
            let node = scene.index(view.root)?;
            let in_tree =
                scene.hot[node as usize].recorded || scene.tree.lineage(node).last() == Some(root);
            if in_tree { Ok(()) } else { Err(Error::Detached) }
        })
    }

    /// Records views that have been checked, and leaves the assets locked as they were then.
    pub(crate) fn record_and_lock<'a>(
        &mut self,
        scene: &mut Scene,
        assets: &'a crate::Assets,
        views: &[View],
        output: Output,
    ) -> Result<parking_lot::RwLockReadGuard<'a, Store>> {
        let store = assets.read();
        self.record_with(scene, &store, views, output)?;
        #[cfg(feature = "text")]
        let store = self.rasterise(scene, assets, store, views, output)?;
        Ok(store)
    }

    fn record_with(
        &mut self,
        scene: &mut Scene,
        store: &Store,
        views: &[View],
        output: Output,
    ) -> Result<()> {
        self.apply_edits(scene, store, views)?;
        (self.time, self.is_ahead) = (scene.time(), false);
        self.plan_views(scene, store, views, output)?;
        self.check_limits()?;
        self.frame += 1;
        self.counts_are_old = true;
        Ok(())
    }

    /// Brings the recordings up to date. What that costs counts toward the next frame.
    pub(crate) fn apply_edits(
        &mut self,
        scene: &mut Scene,
        store: &Store,
        views: &[View],
    ) -> Result<()> {
        profiling::scope!("record");
        let is_behind = self.is_behind(scene, store);
        if !self.follows(scene) {
            self.start_afresh(scene);
        }
        self.is_ahead |= is_behind;
        if std::mem::take(&mut self.counts_are_old) {
            self.stats.reset();
        }
        self.read_journal(scene, store, views.iter().map(|view| view.root.id.index()));
        self.stats.rows_patched += self.rows.flush(&mut self.memory.heap);
        #[cfg(feature = "text")]
        self.place_rows();
        self.place_lights();
        self.insert_pending(scene);
        self.finish_lists(scene);
        self.check_limits()
    }

    /// Past a limit it forgets the scene, so that the next frame starts afresh.
    fn check_limits(&mut self) -> Result<()> {
        let (clips, texels) = (self.rows.most_clips, self.memory.heap.texels().len() as u64);
        let limit = u64::from(self.geometries.max_texels()) * 16;
        check::limit("the number of nested clips", clips.into(), rows::MAX_NESTED_CLIPS.into())
            .and_then(|()| check::limit("a scene's size on the GPU in bytes", texels * 16, limit))
            .inspect_err(|_| *self = Self::default())
    }

    pub(crate) fn heap(&mut self) -> &mut Heap {
        &mut self.memory.heap
    }

    fn is_behind(&self, scene: &Scene, store: &Store) -> bool {
        let edited = !(scene.journal.edited.is_empty() && scene.journal.left.is_empty());
        let has_new_uniforms = self.has_materials && self.material_edits != store.materials.edits;
        edited || has_new_uniforms || !self.follows(scene) || self.uses.is_behind(store)
    }

    fn follows(&self, scene: &Scene) -> bool {
        self.reader != 0 && self.reader == scene.journal.reader
    }

    fn start_afresh(&mut self, scene: &mut Scene) {
        let preset = scene.assets().preset();
        *self =
            Self { reader: Id::new_owner(), smooth_edges: preset.smooth_edges, ..Self::default() };
        let above_root = self.branches.take();
        self.branches[above_root].context.snap = preset.snap;

        let root = scene.root().id.index();
        scene
            .hot
            .iter_mut()
            .for_each(|hot| (hot.dirty, hot.listed, hot.recorded) = (0, false, false));
        scene.journal.edited.clear();
        scene.journal.left.clear();
        scene.journal.reader = self.reader;
        scene.journal.list(root, &mut scene.hot[root as usize], dirty::PROPERTY);
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").field("stats", &self.stats).finish_non_exhaustive()
    }
}
