//! Groups and cached subtrees: each is drawn to a picture, which is then laid over what is behind.
//!
//! A picture is in screen pixels, with its node's origin on a pixel's corner. So it does not depend
//! on where the node or the camera is, and is reused until something in it changes, or its scale or
//! angle on the screen does. Of a large one, only the part in sight and a margin are drawn.

mod apart;
mod area;
mod chain;
mod contents;
mod depth;
mod extent;
mod filters;
mod kept;
mod pages;
mod schedule;
mod sways;

use glam::{DAffine2, DMat2, DVec2, I64Vec2, UVec2, Vec4};

use area::{Area, pixel};
pub(super) use chain::reach_of;
use chain::{Chain, Link};
use extent::Extent;
pub(crate) use filters::{FilterStep, Operation};
use filters::{Layer, Shading, Steps};
pub(crate) use kept::Pictures;
use kept::{Edits, Key, PictureId, Piece};
pub(crate) use pages::Page;
pub(crate) use schedule::{Job, Lane, Schedule, Work};
use sways::Moment;

use super::Recorder;
use super::plan::{Destination, Pass, Plan, Stage, Step};
use super::sight::Sight;
use crate::clock::micros;
use crate::error::check;
use crate::id::NONE;
use crate::layout::Texel;
use crate::projection::lifted;
use crate::snap::rnd;
use crate::{Blend, DepthMode, Material, PixelRect, PixelSnap, Result, Scene, View};

/// The most pictures that can lie one inside another.
const MAX_DEPTH: u32 = 32;
/// The most pixels that a frame draws to pictures or shows from them.
const MAX_AREA: u64 = 1 << 29;
/// How far a pan can go before a large picture is drawn again.
const MARGIN_PX: i64 = 128;
/// A picture is drawn whole up to this many pixels, or as many as the viewport has.
const WHOLE_AREA: f64 = 512.0 * 512.0;

/// For a shader, a group of more units than this has the view's bounds in place of its own.
const MAX_SHADED_SIDE: f32 = 16384.0;

/// A part of a sheet, to be laid over a pass.
#[derive(Clone, Copy)]
pub(crate) struct Overlay {
    pub sheet: usize,
    /// Its top left in the sheet, and its place from the viewport's top left.
    pub from: UVec2,
    pub to: PixelRect,
    pub tint: Texel,
    /// The address of the row of the innermost clip, or 0.
    pub clip: u32,
    pub blend: Blend,
    /// With `TestAndWrite` it adds no colour, and writes only where it is at least half opaque.
    pub depth_mode: DepthMode,
    /// See `Instance::depth` in `shaders/overlay.wgsl`.
    pub depth: Vec4,
    /// How many steps its draw serves. It is 0 for all but the first of them.
    pub leads: usize,
}

impl Overlay {
    /// The modes of each overlay that lays down a picture with these. Depth is written apart, or a
    /// faint shadow would cut a hole in what is drawn behind it later.
    pub fn draw_modes(blend: Blend, mode: DepthMode) -> impl Iterator<Item = (Blend, DepthMode)> {
        let writes = mode == DepthMode::TestAndWrite;
        let colors = (blend, if writes { DepthMode::Test } else { mode });
        std::iter::once(colors).chain(writes.then_some((Blend::Normal, mode)))
    }
}

/// A node with a picture, as one pass sees it.
struct Subject<'a> {
    id: PictureId,
    list: u32,
    pass: &'a Pass,
    /// Where the snap rule puts its origin in the pass, and how far that is from its exact place.
    snapped: DVec2,
    nudge: DVec2,
    /// Where it is laid.
    origin: DVec2,
    linear: DMat2,
    /// The row of the innermost clip that cuts the picture rather than what is in it, or `NONE`.
    clip: u32,
    depth_mode: DepthMode,
    chain: Chain,
    extent: Extent,
    content: Area,
    mask: Area,
}

impl Subject<'_> {
    /// Whether fractions of its bounds would be too coarse for a shader.
    fn is_boundless(&self) -> bool {
        self.extent.content.size().max_element() > MAX_SHADED_SIDE
    }
}

impl Recorder {
    /// Plans a list as one picture. Returns false if it is only cached, and must be drawn as usual.
    pub(super) fn plan_picture(
        &self,
        plan: &mut Plan,
        stage: &Stage,
        index: u32,
        pass: &Pass,
    ) -> Result<bool> {
        let (list, view, scene) = (&self.lists[index], &pass.view, stage.scene);
        let (row, props) = (&self.rows.all[list.row], scene.props_of(list.node));
        let (isolates, is_flat) = (props.isolates(), !self.rows.is_projected(view, list.row));
        let space = self.rows.space(view, list.row);
        let linear = match is_flat {
            true => space.px_from_row.matrix2,
            false => self.screen_from_picture(pass, list.row).matrix2,
        };
        let is_shown = row.shows_in(view) && row.group_tint.alpha > 0.0;
        // Snap roots nest only so far, which bounds how often a subtree is looked through.
        let is_spent = !row.world.is_root
            || pass.depth >= MAX_DEPTH / 2
            || plan.pictures.schedule.area > MAX_AREA / 2;
        if !(is_shown && linear.determinant().is_normal()) || !isolates && is_spent {
            return Ok(isolates);
        }

        let depth_mode = self.depth_mode_of(stage, view, list.node);
        let needs_depths = isolates && depth_mode != DepthMode::None;
        let id = (scene.handle(list.node), pass.index, stage.output.pixels);
        let key = Key {
            edits: Edits {
                draws: list.version,
                records: list.edited,
                effects: props.effects.version,
                restyles: stage.store.materials.restyles,
            },
            images: stage.store.pastes,
            linear,
            phase: space.px_from_row.translation.fract_gl(),
            tint: row.world.tint,
            clip: row.local.clip,
            clock: row.world.clock,
            root: view.root,
            layers: view.layers,
            zoom: view.zoom,
            scale_factor: view.scale_factor,
            samples: pass.samples,
            is_flat,
            needs_depths,
        };
        let extent = plan.pictures.extent(
            id,
            key,
            || (stage.views[pass.index], row.world),
            self.frame,
            |known| self.extent(known, stage, pass, (index, pass.depth + 1), needs_depths),
        )?;
        let is_worthwhile = |plan: &mut Plan| {
            !extent.follows_camera
                && plan.pictures.sways(&id, || self.sways(stage, list.node)).can_be_cached()
        };
        if !(isolates || is_worthwhile(plan)) {
            return Ok(false);
        }
        plan.on_top.extend(&extent.on_top);

        let place = |snap| space.place(DAffine2::IDENTITY, DVec2::ZERO, snap).translation;
        let (exact, snapped) = (place(PixelSnap::None), place(PixelSnap::Position));
        let (origin, snapped, nudge) = match is_flat {
            true if !isolates || self.home(list.node).snap != PixelSnap::None => {
                (snapped, snapped, snapped - exact)
            }
            true => (rnd(exact + pass.nudge), snapped, snapped - exact),
            // It has no one origin, so its picture is in the target's pixels.
            false => (-pass.to_target, -pass.to_target, pass.nudge),
        };
        let [content, mask] = extent.areas(linear);
        let subject = Subject {
            id,
            list: index,
            pass,
            snapped,
            nudge,
            origin,
            linear,
            clip: if is_flat { row.clips.1 } else { pass.deferred_clip },
            depth_mode,
            chain: Chain::new(&props.effects.list, linear, stage),
            extent,
            content,
            mask,
        };
        self.show(plan, stage, &subject).map(|()| true)
    }

    /// How a node's picture is laid down.
    pub(super) fn blend_of_picture(&self, scene: &Scene, node: u32) -> Blend {
        let props = scene.props_of(node);
        if props.isolates() {
            props.blend.unwrap_or(self.above(node).style.blend)
        } else {
            Blend::Normal
        }
    }

    /// Lays down what the pass sees of a picture, and has it drawn if no kept piece holds that.
    fn show(&self, plan: &mut Plan, stage: &Stage, subject: &Subject) -> Result<()> {
        let Subject { id, pass: Pass { view, .. }, ref chain, .. } = *subject;
        let list = &self.lists[subject.list];
        let (row, bounds) = (&self.rows.all[list.row], chain.covers(subject.content, subject.mask));
        let corner = view.viewport.origin().as_i64vec2() - pixel(subject.origin);
        let viewport = Area { min: corner, max: corner + view.viewport.size().as_i64vec2() };
        let mut wanted = viewport.intersection(bounds);
        let clip =
            Some(subject.clip).filter(|&row| row != NONE && row != subject.pass.deferred_clip);
        if let Some(clip) = clip.filter(|_| !wanted.is_empty()) {
            let sight = Sight::new(view, view.screen_rect(), &self.rows, clip);
            let Some(Sight { screen: [min, max, ..], .. }) = sight else { return Ok(()) };
            let (min, max) = (pixel(min - subject.origin), pixel(max - subject.origin));
            wanted = wanted.intersection(Area { min, max });
        }
        if wanted.is_empty() {
            return Ok(());
        }

        let props = stage.scene.props_of(list.node);
        let now = Moment::new(stage, subject.origin + subject.pass.to_target, row);
        let is_busy = plan.pictures.expire(&id, self.frame, now, |sways, then| {
            let has_shader = || props.effects.materials().next().is_some();
            !(subject.is_boundless() && has_shader() && then.on_screen != now.on_screen)
                && sways
                    .get_or_insert_with(|| self.sways(stage, list.node))
                    .holds(self, stage, then, &now)
        });
        let blend = self.blend_of_picture(stage.scene, list.node);
        let (depth_mode, depth) = self
            .picture_depth(subject)
            .map(|depth| (subject.depth_mode, depth))
            .unwrap_or_default();
        let side = (i64::from(stage.output.max_side) - chain.reach().span().max_element()).max(1);
        for part in wanted.split(side) {
            let piece = plan.pictures.find(&id, part, self.frame).unwrap_or_else(|| {
                let room = (I64Vec2::splat(side) - part.span()) / 2;
                let margin = room.min(I64Vec2::splat(if is_busy { 0 } else { MARGIN_PX }));
                let most = WHOLE_AREA.max(viewport.span().as_dvec2().element_product());
                let is_small = bounds.span().max_element() <= side
                    && bounds.span().as_dvec2().element_product() <= most;
                let area = match is_small && !is_busy {
                    true => bounds,
                    false => part.spread(Area::radius(margin.x, margin.y)).intersection(bounds),
                };
                let sheet = self.draw(plan, stage, subject, area);
                plan.pictures.keep(&id, Piece::new(area, sheet, self.frame))
            });
            check::limit("the pixels of a frame's effects", plan.pictures.schedule.area, MAX_AREA)?;
            let overlay = Overlay {
                sheet: piece.sheet,
                from: (part.min - piece.area.min).as_uvec2(),
                to: PixelRect::at((part.min - corner).as_uvec2(), part.size()),
                tint: row.group_tint.texel(),
                clip: clip.map_or(0, |clip| self.rows.all[clip].address),
                blend,
                depth_mode,
                depth,
                leads: 0,
            };
            let laid =
                |(blend, depth_mode)| Step::Picture(Overlay { blend, depth_mode, ..overlay });
            plan.steps.extend(Overlay::draw_modes(blend, depth_mode).map(laid));
        }
        Ok(())
    }

    /// Plans the drawing of a part of a picture, and returns the sheet that will hold it.
    fn draw(&self, plan: &mut Plan, stage: &Stage, subject: &Subject, area: Area) -> usize {
        let Subject { pass, ref chain, content, mask, .. } = *subject;
        let areas = filters::needs(chain, content, mask, area);
        let depth = pass.depth + 1;
        let draw_lists = |plan: &mut Plan, lists: &[u32], area: Area, is_content: bool| {
            let view = window(&pass.view, subject.snapped + area.min.as_dvec2(), area.size());
            let sheet = plan.pictures.schedule.add_sheet(area.size());
            plan.passes.push(Pass {
                view,
                destination: Destination::Sheet(sheet),
                lists: lists.into(),
                is_content,
                depth,
                nudge: subject.nudge,
                to_target: pass.to_target + subject.origin + area.min.as_dvec2(),
                deferred_clip: subject.clip,
                steps: 0..0,
                ..*pass
            });
            plan.schedule(plan.passes.len() - 1, Lane::of(&view));
            Layer::new(sheet, area)
        };
        let mut layer = draw_lists(plan, &[subject.list], areas[0], true);
        let masked = chain.0.iter().zip(&areas[1..]).filter(|it| matches!(it.0, Link::Mask(_)));
        let shape = masked.map(|(_, &area)| area).reduce(Area::union).map_or(layer, |needed| {
            draw_lists(plan, &subject.extent.masks, needed.within(mask), false)
        });
        let mut steps = Steps { schedule: &mut plan.pictures.schedule, depth };
        for (link, &area) in chain.0.iter().zip(&areas[1..]) {
            let shading = |material| self.shading(stage, subject, material, area);
            layer = steps.apply(link, [layer, shape], area, shading);
        }
        // A draw needs a page that it can clear.
        if chain.0.is_empty() && pages::is_shared(area.size()) {
            layer = steps.copy(layer);
        }
        plan.stats.pictures_drawn += 1;
        layer.sheet
    }

    /// What a material needs to know to fill `area` of a picture.
    fn shading(&self, stage: &Stage, subject: &Subject, material: Material, area: Area) -> Shading {
        let (list, pass) = (&self.lists[subject.list], subject.pass);
        // A snap root's row has its origin at the pivot.
        let is_flat = !self.rows.is_projected(&pass.view, list.row);
        let row_from_local =
            if is_flat { self.home(list.node).transform } else { DAffine2::IDENTITY };
        let px_from_local = DAffine2::from_mat2(subject.linear) * row_from_local;
        let corner = DAffine2::from_translation(area.min.as_dvec2());
        let (row, props) = (&self.rows.all[list.row], stage.scene.props_of(list.node));
        let origin = pass.to_target + subject.origin;
        let bounds = match subject.is_boundless() {
            true => {
                let from_target = px_from_local.inverse() * DAffine2::from_translation(-origin);
                stage.views[pass.index].screen_rect().transformed(from_target.as_affine2())
            }
            false => subject.extent.content.transformed(row_from_local.inverse().as_affine2()),
        };
        Shading {
            material,
            local_from_sheet: (px_from_local.inverse() * corner).as_affine2(),
            world_from_local: (row.world.transform * row_from_local).as_affine2(),
            on_screen: (origin + corner.translation).as_vec2(),
            bounds,
            params: stage.scene.values_of(list.node).params,
            time: props.playback.clock.at(row.world.clock.at(micros(stage.scene.time()))),
        }
    }
}

/// The view that shows, at zero, the pixels that `outer` would put at `corner`.
fn window(outer: &View, corner: DVec2, size: UVec2) -> View {
    let mut view =
        View { viewport: PixelRect::at(UVec2::ZERO, size), shift: DVec2::ZERO, ..*outer };
    view.shift = outer.focus() - corner - view.focus();
    view.projection = outer.projection.map(|projection| {
        let to_window = view.screen_from_clip().inverse() * DAffine2::from_translation(-corner);
        (lifted(to_window * outer.screen_from_clip(), 0.0) * projection.as_dmat4()).as_mat4()
    });
    view
}
