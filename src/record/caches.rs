//! Subtrees that are drawn once to a picture, which is then only moved.
//!
//! A picture is in screen pixels, so it is as sharp as the subtree itself. It is drawn again when
//! anything in it changes, or its scale, angle or tint on the screen does.

use glam::{DAffine2, DMat2, DVec2, IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::Recorder;
use super::plan::{Destination, Output, Pass, Plan, Step};
use super::sight::{STRAY_PX, Sight};
use super::tint::Tint;
use crate::assets::{Content, Store};
use crate::clock::{Clock, micros};
use crate::drawable::{Kind, frame_data};
use crate::id::NONE;
use crate::layout::MAX_PICTURE_SIDE;
use crate::{Blend, Clip, DepthMode, Parallax, PixelRect, PixelSnap, Rect, Scene, View};

/// A picture is dropped after this many frames out of sight.
const IDLE_FRAMES: u64 = 120;

/// A node, the index of the view that shows it, and the kind of pixels.
pub(crate) type CacheId = (crate::NodeId, usize, u8);

/// All that a picture depends on, but for the clock.
#[derive(PartialEq)]
struct Key {
    edited: u64,
    /// Any other change to an image marks the nodes that show it.
    assets: u64,
    linear: DMat2,
    tint: Tint,
    clip: Option<Clip>,
    layers: u32,
    zoom: f64,
    clock: Clock,
}

pub(super) struct Cache {
    key: Key,
    /// The microseconds of the scene's clock for which it holds.
    times: std::ops::Range<i64>,
    /// Its top left from the node's snapped origin, and its size. `None` if it cannot be cached.
    rect: Option<(IVec2, UVec2)>,
    is_drawn: bool,
    /// The last frame that it was in.
    used: u64,
}

pub(super) type Caches = FxHashMap<CacheId, Cache>;

impl Recorder {
    /// Whether a renderer should keep this picture.
    pub(crate) fn has_cache(&self, id: &CacheId) -> bool {
        self.plan.caches.get(id).is_some_and(|cache| cache.is_drawn)
    }

    pub(super) fn drop_idle_caches(&mut self) {
        self.plan.caches.retain(|_, cache| cache.used + IDLE_FRAMES > self.frame);
    }

    /// Plans a cached list as one picture. Returns false if it must be drawn as usual instead.
    pub(super) fn plan_cached(
        &self,
        plan: &mut Plan,
        scene: &Scene,
        store: &Store,
        index: u32,
        pass: &Pass,
        output: Output,
    ) -> bool {
        let (list, view) = (&self.lists[index], &pass.view);
        let row = &self.rows.all[list.row];
        if row.clips.1 != NONE
            || self.rows.projection(view, list.row, 0.0).is_some()
            || Sight::new(view, view.screen_rect(), &self.rows, list.row).is_none()
        {
            return false;
        }
        let space = self.rows.space(view, list.row);
        let origin = space.place(DAffine2::IDENTITY, DVec2::ZERO, PixelSnap::Position).translation;
        let key = Key {
            edited: list.edited,
            assets: store.pastes,
            linear: space.px_from_row.matrix2,
            tint: row.world.tint,
            clip: row.local.clip,
            layers: view.layers,
            zoom: view.zoom,
            clock: row.world.clock,
        };
        let (id, now) =
            ((scene.handle(list.node), pass.index, output.pixels), micros(scene.time()));
        if !plan.caches.get(&id).is_some_and(|cache| cache.key == key && cache.times.contains(&now))
        {
            let rect = self.measure(scene, store, list.node, key.linear, output);
            let timed =
                || scene.tree.subtree(list.node).filter(|node| self.timed.contains_key(node));
            let end = timed().filter_map(|node| self.next_change(scene, store, node, now)).min();
            let times = timed().next().map_or(0, |_| now)..end.unwrap_or(i64::MAX);
            plan.caches.insert(id, Cache { key, times, rect, is_drawn: false, used: 0 });
        }
        let cache = plan.caches.get_mut(&id).expect("inserted above");
        let Some((offset, size)) = cache.rect else {
            cache.used = self.frame;
            return false;
        };
        // It is drawn only once it is seen.
        let is_stale = !cache.is_drawn;
        cache.used = self.frame;
        let corner = origin + offset.as_dvec2();
        let seen = Rect::from_corners(corner.as_vec2(), (corner + size.as_dvec2()).as_vec2())
            .intersection(view.screen_rect());
        if seen.size().min_element() <= 0.0 {
            return true;
        }
        if is_stale {
            let Some(slot) = plan.take_slot() else { return false };
            let mut view =
                View { viewport: PixelRect::at(UVec2::ZERO, size), shift: DVec2::ZERO, ..*view };
            view.shift = pass.view.focus() - corner - view.focus();
            plan.waiting.push(Pass {
                view,
                slot,
                list: index,
                destination: Destination::Cache(id),
                steps: 0..0,
                ..*pass
            });
        }
        plan.caches.entry(id).and_modify(|cache| cache.is_drawn = true);
        plan.stats.draws += 1;
        plan.steps.push(Step::Picture {
            id,
            corner: corner.as_ivec2(),
            seen: PixelRect::at(seen.min.as_uvec2(), seen.size().as_uvec2()),
        });
        true
    }

    /// The pixels that a subtree covers from its origin, unless it cannot be cached.
    fn measure(
        &self,
        scene: &Scene,
        store: &Store,
        top: u32,
        linear: DMat2,
        output: Output,
    ) -> Option<(IVec2, UVec2)> {
        let style = self.home(top).style;
        let stands_alone = |blend: Blend, depth_mode: DepthMode| {
            matches!(blend, Blend::Normal | Blend::Add) && depth_mode == DepthMode::None
        };
        if !stands_alone(style.blend, style.depth_mode) {
            return None;
        }
        for node in scene.tree.subtree(top) {
            let (props, kind) = (scene.props_of(node), &scene.slots[node as usize].kind);
            let frame = frame_data(store, kind.drawable().shown());
            let follows_view = node != top
                && (props.parallax != Parallax::NONE || props.fixed_size || props.on_top);
            let is_live = frame.is_some_and(|frame| {
                matches!(store.images[frame.image.id.key].content, Content::External(_))
            });
            let is_endless = matches!(kind, Kind::RepeatingSprite(sprite) if sprite.endless.any());
            let is_apart = props.matrix.is_none()
                && stands_alone(
                    props.blend.unwrap_or_default(),
                    props.depth_mode.unwrap_or_default(),
                );
            if follows_view
                || is_live
                || is_endless
                || !is_apart
                || matches!(kind, Kind::CustomDraw(_))
            {
                return None;
            }
        }

        let row = self.home(top).row;
        let mut bounds = self.drawn_bounds(scene, store, top, DAffine2::from_mat2(linear));
        if let Some(clip) = self.rows.all[row].local.clip {
            bounds = bounds
                .intersection(clip.rect.transformed(DAffine2::from_mat2(linear).as_affine2()));
        }
        let (first, end) = ((bounds.min - STRAY_PX).floor(), (bounds.max + STRAY_PX).ceil());
        let fits = !bounds.is_empty()
            && (end - first).max_element() <= output.max_side.min(MAX_PICTURE_SIDE) as f32
            && first.abs().max_element() < 1e6;
        fits.then(|| (first.as_ivec2(), (end - first).as_uvec2()))
    }

    /// From the records, since glyphs and shadows reach past a node's own bounds.
    fn drawn_bounds(&self, scene: &Scene, store: &Store, top: u32, px_from_row: DAffine2) -> Rect {
        let from_world = px_from_row * self.rows.all[self.home(top).row].world.transform.inverse();
        let of = |node: u32| {
            let (state, context) = (self.states[node as usize], self.home(node));
            let transform = from_world * self.rows.all[context.row].world.transform;
            if let Kind::TileLayer(_) = &scene.slots[node as usize].kind {
                return scene.slots[node as usize]
                    .kind
                    .drawable()
                    .bounds(store)
                    .transformed((transform * context.transform).as_affine2());
            }
            let parts =
                if state.branch == NONE { &[][..] } else { &self.branches[state.branch].parts };
            let records = parts.iter().copied().chain((state.record != 0).then_some(state.record));
            let row = super::encode::InList::At(transform.as_affine2());
            records
                .map(|record| super::encode::bounds(&self.memory.heap, record, &row))
                .fold(Rect::EMPTY, Rect::union)
        };
        scene.tree.subtree(top).map(of).fold(Rect::EMPTY, Rect::union)
    }
}
