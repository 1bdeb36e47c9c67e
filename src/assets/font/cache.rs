//! Glyphs in the table, and their rasters in the atlas.
//!
//! A glyph's entry is three texels. The first two never change, so rasterising touches no record:
//! zeros, where a frame has its picture; then its bounds, its size if it is of a pixel font, and
//! whether it has colours of its own. The third is the address and length of its list of rasters,
//! in order of level. Each of those is a texel: place, size, page and level, and corner.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::DefaultKey;
use swash::scale::ScaleContext;

use super::raster::{Glyph, Raster};
use crate::assets::{Content, ImageData, Store};
use crate::layout::{Texel, glyph_bits, pack_pair};
use crate::{Image, PixelRect, Rect, Result, Sampling};

/// How far a raster drawn at a nearby size may reach past the ink, in ems.
const SLACK: f32 = 0.05;

/// A raster is not evicted while one of these exists.
pub(crate) type Pin = Arc<()>;

/// The address of a glyph's entry, and a level.
pub(crate) type RasterKey = (u32, u32);

struct Kept {
    level: u32,
    image: Image,
    texel: Texel,
    pin: Pin,
    /// When it was last asked for.
    asked: u64,
}

struct Entry {
    glyph: Glyph,
    /// In order of level.
    rasters: Vec<Kept>,
    /// The address and capacity of its list in the table.
    list: (u32, usize),
}

pub(crate) struct GlyphCache {
    pub budget: usize,
    pub bytes: usize,
    /// Rasters are images, but not the game's.
    pub images: usize,
    entries: FxHashMap<u32, Entry>,
    clock: u64,
    context: ScaleContext,
}

impl Default for GlyphCache {
    fn default() -> Self {
        let (entries, context) = Default::default();
        Self { budget: 32 << 20, bytes: 0, images: 0, entries, clock: 0, context }
    }
}

impl GlyphCache {
    /// The raster that serves a glyph at a level.
    pub fn key(&self, address: u32, level: u32) -> RasterKey {
        (address, self.entries[&address].glyph.level(level))
    }

    /// No fewer than the bytes of a raster.
    pub fn bytes_of(&self, (address, level): RasterKey) -> usize {
        self.entries[&address].glyph.bytes_at(level)
    }

    fn pin(&mut self, (address, level): RasterKey) -> Option<Pin> {
        let rasters = &mut self.entries.get_mut(&address)?.rasters;
        let at = rasters.binary_search_by_key(&level, |kept| kept.level).ok()?;
        rasters[at].asked = self.clock;
        Some(rasters[at].pin.clone())
    }
}

impl Store {
    pub(super) fn add_glyph(&mut self, glyph: Glyph) -> Result<u32> {
        let address = self.take_entries(3)?;
        let ink = glyph.ink.grown(SLACK);
        let scale = glyph_bits::BOUNDS_PER_EM as f32;
        let (min, max) = ((ink.min * scale).floor(), (ink.max * scale).ceil());
        let bounds = u32::from_le_bytes([min.x, min.y, max.x, max.y].map(|at| at as i8 as u8));
        let pixels = glyph.pixels_per_em().unwrap_or_default().to_bits();
        self.write_entries(address + 1, &[[bounds, pixels, glyph.has_colors().into(), 0]]);
        self.glyphs.entries.insert(address, Entry { glyph, rasters: Vec::new(), list: (0, 0) });
        Ok(address)
    }

    /// A glyph's packed bounds, and whether it has colours of its own.
    #[inline]
    pub fn glyph(&self, address: u32) -> (u32, bool) {
        let [bounds, _, has_colors, _] = self.table[address as usize + 1];
        (bounds, has_colors != 0)
    }

    /// Unpacks a glyph's bounds, in ems from the pen.
    #[inline]
    pub fn glyph_bounds(packed: u32) -> Rect {
        let [left, top, right, bottom] =
            packed.to_le_bytes().map(|at| f32::from(at as i8) / glyph_bits::BOUNDS_PER_EM as f32);
        Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
    }

    /// Pins each raster, and makes those that are missing. Fails if the table is full.
    pub fn pin_rasters(
        &mut self,
        keys: &[RasterKey],
        pins: &mut FxHashMap<RasterKey, Pin>,
    ) -> Result<()> {
        profiling::scope!("rasterise");
        self.glyphs.clock += 1;
        let mut missing = Vec::new();
        for &key in keys {
            match self.glyphs.pin(key) {
                Some(pin) => drop(pins.insert(key, pin)),
                None => missing.push(key),
            }
        }
        // The rasteriser keeps its hinting for only a few sizes.
        missing.sort_unstable_by_key(|&(address, level)| (level, address));
        self.evict(missing.iter().map(|&key| self.glyphs.bytes_of(key)).sum())?;
        for key in missing {
            pins.insert(key, self.add_raster(key)?);
        }
        Ok(())
    }

    fn add_raster(&mut self, (address, level): RasterKey) -> Result<Pin> {
        let GlyphCache { entries, context, .. } = &mut self.glyphs;
        // Room for the image and a longer list, so that neither is added without the other.
        let room = entries[&address].rasters.len() * 2 + 8;
        let Raster { pixels, phases, corner } = entries[&address].glyph.rasterise(context, level);
        self.check_room(room)?;
        let size = pixels.size();
        let image = self.add_image(Content::Pixels { pixels, cutout: false }, Sampling::LINEAR)?;
        let mut texel = [
            0,
            pack_pair(size / UVec2::new(1, phases)),
            pack_pair(UVec2::new((phases - 1) << glyph_bits::PHASES_SHIFT, level)),
            pack_pair(corner.as_uvec2() & 0xffff),
        ];
        write_place(&mut texel, &self.images[image.id.key]);
        let (cache, pin) = (&mut self.glyphs, Pin::default());
        cache.bytes += size.element_product() as usize * 4;
        cache.images += 1;
        let rasters = &mut cache.entries.get_mut(&address).expect("read above").rasters;
        let at = rasters.partition_point(|kept| kept.level < level);
        rasters.insert(at, Kept { level, image, texel, pin: pin.clone(), asked: cache.clock });
        self.write_list(address)?;
        Ok(pin)
    }

    /// Brings the rasters up to date whose images have moved in the atlas.
    pub fn follow_rasters(&mut self, moved: &FxHashSet<DefaultKey>) {
        let mut lists = Vec::new();
        for entry in self.glyphs.entries.values_mut() {
            for (kept, address) in entry.rasters.iter_mut().zip(entry.list.0..) {
                if moved.contains(&kept.image.id.key) {
                    write_place(&mut kept.texel, &self.images[kept.image.id.key]);
                    lists.push((address, kept.texel));
                }
            }
        }
        lists.into_iter().for_each(|(address, texel)| self.write_entries(address, &[texel]));
    }

    /// Frees the rasters that were asked for longest ago, if `needed` more bytes would not fit.
    fn evict(&mut self, needed: usize) -> Result<()> {
        let cache = &self.glyphs;
        if cache.bytes + needed <= cache.budget {
            return Ok(());
        }
        // A good part at once, so that they need not all be looked through again soon.
        let goal = (cache.budget - cache.budget / 8).saturating_sub(needed);
        let mut idle = VecDeque::new();
        for (&address, entry) in &cache.entries {
            let unpinned = entry.rasters.iter().filter(|kept| Arc::strong_count(&kept.pin) == 1);
            idle.extend(unpinned.map(|kept| (kept.asked, address, kept.level)));
        }
        idle.make_contiguous().sort_unstable();
        while let Some((_, address, level)) = idle.pop_front().filter(|_| self.glyphs.bytes > goal)
        {
            let rasters = &mut self.glyphs.entries.get_mut(&address).expect("listed above").rasters;
            let image = rasters.remove(rasters.partition_point(|kept| kept.level < level)).image;
            self.glyphs.bytes -= self.image(image)?.size().element_product() as usize * 4;
            self.glyphs.images -= 1;
            self.free_image(image)?;
            self.write_list(address)?;
        }
        Ok(())
    }

    fn write_list(&mut self, address: u32) -> Result<()> {
        let entry = &self.glyphs.entries[&address];
        let texels: Vec<Texel> = entry.rasters.iter().map(|kept| kept.texel).collect();
        let (mut list, mut capacity) = entry.list;
        if texels.len() > capacity {
            let old = std::mem::replace(&mut list, self.take_entries(texels.len() * 2)?);
            if capacity > 0 {
                self.free_entries(old, capacity);
            }
            capacity = texels.len() * 2;
            self.glyphs.entries.entry(address).and_modify(|entry| entry.list = (list, capacity));
        }
        self.write_entries(list, &texels);
        self.write_entries(address + 2, &[[list, texels.len() as u32, 0, 0]]);
        Ok(())
    }
}

/// Sets the place and page of a raster's texel.
fn write_place(texel: &mut Texel, image: &ImageData) {
    let piece = image.pieces[&PixelRect::at(UVec2::ZERO, image.size())];
    texel[0] = pack_pair(piece.at);
    texel[2] = (texel[2] & (u32::MAX << glyph_bits::PHASES_SHIFT)) | piece.page;
}
