//! Finds what is drawn at a point or in a rectangle, from the same lists and cells that draw it.

mod masks;
mod meshes;
mod near;
mod probe;
mod rules;
mod tiles;

use std::ops::{ControlFlow, Range};

use glam::{DAffine2, DVec2, IVec2, Vec2};
use near::Part;
use probe::{Probe, Surface};
use rules::{KnownRules, Rules};

use super::chain::Cursor;
use super::entry::{SPECIAL, traits};
use super::lineage::is_within;
use super::{Recorder, encode, extras};
use crate::assets::{FrameData, Store};
use crate::clock::micros;
use crate::drawable::{Kind, frame_data};
use crate::error::check;
use crate::id::NONE;
use crate::layout::{record_bits, row_word, side_bits};
use crate::{NodeId, Rect, Result, Scene, View};

/// A node that a pick found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The node, or the ancestor that [answers](crate::Picking::answers) for it.
    pub node: NodeId,
    /// The point, or the middle of the rectangle, in that node's own space.
    pub local: DVec2,
    /// On a tile layer, the cell of the tile that was found.
    pub cell: Option<IVec2>,
    /// In a batch, the index of the item.
    pub item: Option<usize>,
}

/// What part of a node was found.
#[derive(Default)]
struct Found {
    cell: Option<IVec2>,
    item: Option<usize>,
}

struct Search<'a> {
    recorder: &'a Recorder,
    scene: &'a Scene,
    store: &'a Store,
    view: &'a View,
    probe: Probe,
    only_first: bool,
    /// A blocking node that has been hit: nothing outside it counts from now on.
    fence: Option<u32>,
    rules: KnownRules,
    /// By list: whether the masks around it let the probe through.
    unmasked: rustc_hash::FxHashMap<u32, bool>,
    /// By list, found once for all its segments.
    near: rustc_hash::FxHashMap<u32, Vec<(Cursor, u32)>>,
    hits: Vec<Hit>,
    reported: rustc_hash::FxHashSet<u32>,
}

impl Recorder {
    /// The topmost node that `view` shows at a point, in physical pixels of the target.
    ///
    /// It respects order, clips, masks, visibility, parallax, snapping and each node's
    /// [`Picking`](crate::Picking). Edits are applied first, and count toward the next frame. Costs
    /// time in proportion to what lies near the point, however large the scene, plus a step for each
    /// quad of fixed size or under a matrix. What has an opacity of zero is not found.
    pub fn pick(&mut self, scene: &mut Scene, view: &View, point: Vec2) -> Result<Option<Hit>> {
        Ok(self.search(scene, view, Probe::Point(point), true)?.pop())
    }

    /// Like [`pick`](Self::pick), but every node there, from the top down.
    pub fn pick_all(&mut self, scene: &mut Scene, view: &View, point: Vec2) -> Result<Vec<Hit>> {
        self.search(scene, view, Probe::Point(point), false)
    }

    /// Every node that reaches into a rectangle of the target, from the top down. It goes by their
    /// quads and the bounds of their clips: alpha, masks, exact outlines and blocking play no part.
    pub fn pick_rect(&mut self, scene: &mut Scene, view: &View, rect: Rect) -> Result<Vec<Hit>> {
        self.search(scene, view, Probe::Rect(Rect::from_corners(rect.min, rect.max)), false)
    }

    fn search(
        &mut self,
        scene: &mut Scene,
        view: &View,
        probe: Probe,
        only_first: bool,
    ) -> Result<Vec<Hit>> {
        let Rect { min, max } = probe.bounds();
        check::finite("a pick's position", &[min.x, min.y, max.x, max.y])?;
        let (views, assets) = (std::slice::from_ref(view), scene.assets().clone());
        Self::check_views(scene, views)?;
        let store = assets.read();
        self.apply_edits(scene, &store, views)?;
        let Some(probe) = probe.within(view.screen_rect()) else { return Ok(Vec::new()) };

        let mut search = Search {
            recorder: self,
            scene,
            store: &store,
            view,
            probe,
            only_first,
            fence: None,
            rules: KnownRules::default(),
            unmasked: Default::default(),
            near: Default::default(),
            hits: Vec::new(),
            reported: Default::default(),
        };
        let parts = search.parts(self.home(view.root.id.index()).list);
        let _ = parts.into_iter().rev().try_for_each(|part| match part {
            Part::Quads(list, runs) => search.quads(list, runs),
            Part::Special(record) => search.record(record),
        });
        Ok(search.hits)
    }
}

impl Search<'_> {
    /// Tries the records of a segment that lie near the probe, from the top down.
    fn quads(&mut self, index: u32, runs: Range<usize>) -> ControlFlow<()> {
        let (recorder, list) = (self.recorder, &self.recorder.lists[index]);
        let links = list.runs[runs.start].links.start..list.runs[runs.end - 1].links.end;
        if recorder.rows.is_projected(self.view, list.row) {
            let all = list.chain.links[links].iter();
            let all = all.flat_map(|link| recorder.memory.heap.words(link.address, link.len()));
            return all.rev().try_for_each(|&record| self.record(record));
        }
        let near = match self.near.remove(&index) {
            Some(near) => near,
            None => self.near_records(list),
        };
        let [first, end] =
            [links.start, links.end].map(|link| near.partition_point(|it| it.0.link < link));
        let flow = near[first..end].iter().rev().try_for_each(|&(_, record)| self.record(record));
        self.near.insert(index, near);
        flow
    }

    fn record(&mut self, record: u32) -> ControlFlow<()> {
        let (recorder, scene) = (self.recorder, self.scene);
        let node = recorder.memory.entries[record].node;
        let Rules { is_barred, min_alpha, answerer, blocker, .. } = self.rules.of(scene, node);
        let lineage = |node| recorder.above(node).lineage;
        if is_barred || self.fence.is_some_and(|fence| !is_within(node, fence, lineage)) {
            return ControlFlow::Continue(());
        }
        let (reported, own) = (answerer.unwrap_or(node), scene.props_of(node).picking);
        let blocks = blocker.is_some() && matches!(self.probe, Probe::Point(_));
        let is_news = own.own && !self.reported.contains(&reported);
        let found = (is_news || blocks).then(|| self.test(record, min_alpha)).flatten();
        let Some(found) = found.filter(|_| self.passes_masks(node)) else {
            return ControlFlow::Continue(());
        };
        if is_news {
            self.reported.insert(reported);
            let point = self.probe.bounds().center();
            let local = recorder.screen_to_local(scene, reported, self.view, point);
            let (node, local) = (scene.handle(reported), local.unwrap_or_default());
            self.hits.push(Hit { node, local, cell: found.cell, item: found.item });
        }
        self.fence = blocker.filter(|_| blocks).or(self.fence);
        if self.only_first && is_news { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Whether the probe touches a record, where it is drawn.
    fn test(&self, record: u32, min_alpha: f32) -> Option<Found> {
        let (recorder, heap) = (self.recorder, &self.recorder.memory.heap);
        let (entry, [_, flags, row, side]) =
            (&recorder.memory.entries[record], heap.get(record + 1));
        let (node, index) = (entry.node, recorder.home(entry.node).row);
        let (area, branch) =
            (&self.scene.props_of(node).hit_area, recorder.states[node as usize].branch);
        let has_area = branch != NONE && recorder.branches[branch].hit_area != 0;
        if flags & record_bits::HIDDEN != 0
            || has_area != (entry.traits & traits::HIT_AREA != 0)
            || !recorder.rows.all[index].shows_in(self.view)
        {
            return None;
        }
        let depth = extras::depth(heap, record);
        let probe = self.probe.clipped(self.view, &recorder.rows, index, depth)?;
        let kind = &self.scene.slots[node as usize].kind;
        if let (Kind::Mesh(mesh), None) = (kind, area) {
            return self.touches_mesh(mesh, record, probe, min_alpha).then(Found::default);
        }
        let probe = probe.laid_out(self.view, &recorder.rows, index, depth)?;
        let (space, snap) = (recorder.rows.space(self.view, index), encode::snap_of(flags));
        let (shape, [x, y, ..]) =
            (encode::shape(heap, record).as_daffine2(), heap.get_floats(record));
        let placed = match row & row_word::TILE {
            0 => space.place(shape, DVec2::new(x.into(), y.into()), snap),
            _ => space.place_tile(shape, snap, row & row_word::INTERLOCKS != 0),
        };
        if let Some(area) = area {
            return probe
                .touches(placed, |unit| {
                    area.contains(area.bounds().min + unit * area.bounds().size())
                })
                .then(Found::default);
        }

        let frame = frame_data(self.store, kind.drawable().shown());
        let desc = frame.map(|frame| &frame.desc);
        let (quad, item) = match kind {
            Kind::TileLayer(layer) => {
                let cell = self.tiles(layer, record, probe, space, min_alpha)?;
                return Some(Found { cell: Some(cell), item: None });
            }
            _ if entry.batch & SPECIAL != 0 => return None,
            Kind::SpriteBatch(batch) => (
                Some(batch.item_quad(&batch.items()[entry.part as usize], desc)),
                Some(entry.part as usize),
            ),
            _ => (kind.drawable().quad(desc), None),
        };
        let Some(quad) = quad.filter(|_| kind.drawable().shown().is_some()) else {
            return self.touches_box(node, probe, space, snap).then(Found::default);
        };
        let surface = Surface { store: self.store, frame: self.shown_now(node)?, quad, min_alpha };
        let strip =
            if side & side_bits::STRIP == 0 { 0.0..=1.0 } else { encode::strip(heap, side) };
        let endless = quad.pattern.unwrap_or_default().endless;
        probe
            .touches_endless(placed, endless, |unit| {
                (endless.x || strip.contains(&unit.x)) && surface.holds(unit)
            })
            .then_some(Found { cell: None, item })
    }

    /// A node's frame, or the step that its animation is at.
    fn shown_now(&self, node: u32) -> Option<&FrameData> {
        let (recorder, scene) = (self.recorder, self.scene);
        let frame = scene.slots[node as usize].kind.drawable().shown()?;
        let clock = recorder.rows.all[recorder.home(node).row].world.clock;
        let time = scene.props_of(node).playback.clock.at(clock.at(micros(scene.time())));
        self.store.shown_at(frame, time).map_or(frame_data(self.store, Some(frame)), |it| it.1)
    }

    /// For kinds that are not pictures, such as text: their bounds, and what they say of a point there.
    fn touches_box(
        &self,
        node: u32,
        probe: Probe,
        space: crate::snap::Space,
        snap: crate::PixelSnap,
    ) -> bool {
        let drawable = self.scene.slots[node as usize].kind.drawable();
        let transform = self.recorder.row_from_local(self.scene, node);
        let bounds = drawable.bounds(self.store);
        let shape = transform
            * DAffine2::from_scale_angle_translation(bounds.size().into(), 0.0, bounds.min.into());
        let placed = space.place(
            shape,
            transform.transform_point2(self.scene.values_of(node).pivot.into()),
            snap,
        );
        !bounds.is_empty()
            && probe.touches(placed, |unit| drawable.contains(bounds.min + unit * bounds.size()))
    }
}
