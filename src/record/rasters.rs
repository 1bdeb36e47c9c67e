//! Which glyphs a scene shows at which sizes, and keeping their rasters in the atlas.
//!
//! Glyphs are counted per row, so that scaling a row costs its distinct glyphs and not its texts.
//! What is on the screen plays no part, so a pan never needs a raster.

use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::Arc;

use glam::Mat2;
use parking_lot::{RwLockReadGuard, RwLockWriteGuard};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Recorder;
use super::glyphs::Counted;
use super::lineage::is_within;
use crate::assets::{GlyphCache, Pin, RasterKey, Store, level_for};
use crate::drawable::text::Picture;
use crate::layout::glyph_bits;
use crate::{Assets, Result, Scene, View};

/// A glyph's entry, and the bits of its em.
type Sized = (u32, u32);
/// A list, and whether what is in it ignores the view's zoom.
type Place = (u32, bool);
/// With the em in the world's units.
type Shown = (Place, Sized);

#[derive(Default)]
struct RowGlyphs {
    /// With ems in the row's units.
    counts: FxHashMap<Sized, u32>,
    list: u32,
    /// The place and scale with which they are counted in `Sizes`.
    placed: Option<(Place, f32)>,
}

#[derive(Default)]
struct Sizes {
    counts: FxHashMap<Shown, u32>,
    /// Those that came since the last frame.
    fresh: Vec<Shown>,
    any_left: bool,
}

#[derive(Default)]
pub(super) struct Rasters {
    rows: FxHashMap<u32, RowGlyphs>,
    /// Rows that are new or in another list.
    unplaced: Vec<u32>,
    sizes: Sizes,
    /// The node, scale and scale factor of each view of the last frame, and the budget then.
    views: Vec<(u32, f32, f32)>,
    budget: usize,
    /// All rasters that are needed, and some that were.
    pins: FxHashMap<RasterKey, Pin>,
    pinned_bytes: usize,
    /// Whether large glyphs were rasterised smaller, to stay in the budget.
    is_capped: bool,
}

/// How much a matrix enlarges text. `scale_of` in `shaders/glyph.wgsl` must agree.
pub(super) fn scale_of(linear: Mat2) -> f32 {
    linear.x_axis.length().max(linear.y_axis.length())
}

/// Counts a key up or down. Returns whether it has just come or gone.
#[inline]
fn count<K: Eq + Hash>(counts: &mut FxHashMap<K, u32>, key: K, up: bool) -> bool {
    match counts.entry(key) {
        Entry::Vacant(entry) => drop(entry.insert(1)),
        Entry::Occupied(entry) if !up && *entry.get() == 1 => drop(entry.remove()),
        Entry::Occupied(entry) => {
            let count = entry.into_mut();
            *count = if up { *count + 1 } else { *count - 1 };
            return false;
        }
    }
    true
}

impl Sizes {
    fn count(&mut self, (place, scale): (Place, f32), (entry, em): Sized, up: bool) {
        let shown = (place, (entry, (f32::from_bits(em) * scale).to_bits()));
        if count(&mut self.counts, shown, up) {
            self.fresh.extend(up.then_some(shown));
            self.any_left |= !up;
        }
    }
}

impl Rasters {
    /// Replaces the glyphs of one text.
    pub fn swap(&mut self, old: Option<&Counted>, new: Option<&Counted>) {
        let identity =
            |it: &Counted| (Arc::as_ptr(&it.glyphs), it.row, it.list, it.scale.to_bits());
        if old.map(identity) == new.map(identity) {
            return;
        }
        // Up first, so that a glyph in both never leaves.
        for (text, up) in [new.zip(Some(true)), old.zip(Some(false))].into_iter().flatten() {
            let row = self.rows.entry(text.row).or_default();
            if up && (row.counts.is_empty() || row.list != text.list) {
                row.list = text.list;
                self.unplaced.push(text.row);
            }
            for glyph in &text.glyphs.all {
                let Picture::Vector { entry, em } = glyph.picture else { continue };
                let sized = (entry, (em * text.scale).to_bits());
                if let (true, Some(placed)) = (count(&mut row.counts, sized, up), row.placed) {
                    self.sizes.count(placed, sized, up);
                }
            }
            if row.counts.is_empty() {
                self.rows.remove(&text.row);
            }
        }
    }
}

impl Recorder {
    /// Rasterises what `views` lack, after recording. Gives the lock back.
    pub(super) fn rasterise<'a>(
        &mut self,
        scene: &mut Scene,
        assets: &'a Assets,
        store: RwLockReadGuard<'a, Store>,
        views: &[View],
        output: super::Output,
    ) -> Result<RwLockReadGuard<'a, Store>> {
        let Some((keys, replaces)) = self.lacking(&store.glyphs, views) else {
            return Ok(store);
        };
        drop(store);
        let mut store = assets.write();
        let (is_behind, rasters) = (self.uses.is_behind(&store), &mut self.rasters);
        if replaces {
            rasters.pins.clear();
            rasters.pinned_bytes = 0;
        }
        rasters.pinned_bytes += bytes_of(&store.glyphs, &keys);
        if let Err(error) = store.pin_rasters(&keys, &mut rasters.pins) {
            rasters.budget = 0;
            return Err(error);
        }
        let store = RwLockWriteGuard::downgrade(store);
        if is_behind {
            // Another thread changed the assets while they were let go.
            self.counts_are_old = false;
            self.plan.pictures.clear();
            self.record_with(scene, &store, views, output)?;
        } else {
            self.uses.catch_up(&store);
        }
        Ok(store)
    }

    /// Counts the glyphs of new and rescaled rows at their sizes in the world.
    pub(super) fn place_rows(&mut self) {
        let Rasters { rows, unplaced, sizes, .. } = &mut self.rasters;
        for index in unplaced.drain(..).chain(self.rows.reshaped.iter().copied()) {
            let Some(row) = rows.get_mut(&index) else { continue };
            let world = &self.rows.all[index].world;
            let new =
                ((row.list, world.fixed_at.is_some()), scale_of(world.transform.matrix2.as_mat2()));
            let old = row.placed.replace(new);
            for &sized in row.counts.keys().filter(|_| old != Some(new)) {
                sizes.count(new, sized, true);
                old.into_iter().for_each(|old| sizes.count(old, sized, false));
            }
        }
    }

    /// The rasters to pin, if any, and whether they replace those that are pinned now.
    fn lacking(&mut self, cache: &GlyphCache, views: &[View]) -> Option<(Vec<RasterKey>, bool)> {
        let Self { rasters, lists, states, branches, .. } = self;
        let lineage = |node: u32| branches[states[node as usize].above].context.lineage;
        let now = views.iter().map(|view| {
            (view.root.id.index(), (view.zoom * view.scale_factor) as f32, view.scale_factor as f32)
        });
        let zoomed = !rasters.views.iter().copied().eq(now.clone());
        let rebudgeted = std::mem::replace(&mut rasters.budget, cache.budget) != cache.budget;
        let Rasters { sizes, views, pins, .. } = rasters;
        let may_grow = std::mem::take(&mut sizes.any_left) && rasters.is_capped;
        if !(zoomed || rebudgeted || may_grow) && sizes.fresh.is_empty() {
            return None;
        }
        views.clear();
        views.extend(now);

        // A view needs only the lists below its node: zooming the world leaves the HUD alone.
        let mut shows = FxHashMap::default();
        let mut needs = |shown: &mut dyn Iterator<Item = &Shown>, only_new: bool| {
            let mut keys = FxHashSet::default();
            for &((list, is_fixed), (entry, em)) in shown {
                for &(root, zoomed, fixed) in views.iter() {
                    let scale = if is_fixed { fixed } else { zoomed };
                    let key = cache.key(entry, level_for(f32::from_bits(em) * scale));
                    let is_below = || is_within(lists[list].node, root, lineage);
                    if !(only_new && pins.contains_key(&key))
                        && *shows.entry((list, root)).or_insert_with(is_below)
                    {
                        keys.insert(key);
                    }
                }
            }
            Vec::from_iter(keys)
        };
        let limit = cache.budget / 2;
        let added = match zoomed {
            true => needs(&mut sizes.counts.keys(), true),
            false => {
                needs(&mut sizes.fresh.iter().filter(|it| sizes.counts.contains_key(it)), true)
            }
        };
        sizes.fresh.clear();
        let fits = rasters.pinned_bytes + bytes_of(cache, &added) <= limit;
        if fits && !rasters.is_capped && !rebudgeted {
            return (!added.is_empty()).then_some((added, false));
        }

        let (mut keys, mut cap) = (needs(&mut sizes.counts.keys(), false), glyph_bits::MAX_LEVEL);
        rasters.is_capped = bytes_of(cache, &keys) > limit;
        while bytes_of(cache, &keys) > limit && cap > level_for(0.0) {
            cap = (cap * 3 / 4).max(level_for(0.0));
            keys.iter_mut().for_each(|key| *key = cache.key(key.0, key.1.min(cap)));
            keys.sort_unstable();
            keys.dedup();
        }
        let is_same = keys.len() == pins.len() && keys.iter().all(|key| pins.contains_key(key));
        (!is_same).then_some((keys, true))
    }
}

fn bytes_of(cache: &GlyphCache, keys: &[RasterKey]) -> usize {
    keys.iter().map(|&key| cache.bytes_of(key)).sum()
}
