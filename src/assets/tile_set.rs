//! Numbered tiles: the frames that a tile layer shows, with their sizes, offsets and animations.

use std::time::Duration;

use glam::Vec2;
use slotmap::DefaultKey;

use super::store::{FrameData, Store};
use super::timeline::{Timeline, check_length};
use super::{Assets, Frame, FrameDesc, Image, SheetGrid};
use crate::error::check;
use crate::id::Id;
use crate::layout::{TILE_ENTRY, floats};
use crate::{PixelRect, Result};

/// The most ids in a set.
pub(crate) const MAX_TILES: usize = 1 << 18;

/// Names a tile set in an [`Assets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileSet {
    pub(crate) id: Id,
    pub(crate) len: u32,
}

impl TileSet {
    /// One more than its highest tile id.
    pub fn tile_count(self) -> u32 {
        self.len
    }
}

/// One tile of a set.
///
/// It is drawn with its bottom left corner on the bottom left of its cell, plus `offset`.
#[derive(Clone, Debug, PartialEq)]
pub struct TileDesc {
    /// The image that holds it.
    pub image: Image,
    /// Where in the image.
    pub frame: FrameDesc,
    /// Its drawn size in units. The default is the frame's.
    pub size: Option<Vec2>,
    /// Moves it from its cell, in units. Flips do not change it.
    pub offset: Vec2,
    /// Ids of tiles in the same set, each shown for a time and stretched to this tile's size.
    /// It loops on the layer's clock. Empty for a still tile.
    pub animation: Vec<(u32, Duration)>,
    /// In a layer that joins a y-sort, how far below its cell's bottom edge the tile sorts.
    pub sort_offset: f32,
}

impl TileDesc {
    /// A still tile at its own size.
    pub fn new(image: Image, frame: impl Into<FrameDesc>) -> Self {
        let (frame, animation) = (frame.into(), Vec::new());
        Self { image, frame, size: None, offset: Vec2::ZERO, animation, sort_offset: 0.0 }
    }

    fn check(&self, store: &Store, tile_count: usize) -> Result<()> {
        self.frame.check(store.image(self.image)?.size())?;
        check::not_negative("a tile's size", &self.size.unwrap_or_default().to_array())?;
        check::finite("a tile's offset", &[self.offset.x, self.offset.y, self.sort_offset])?;
        for &(id, _) in &self.animation {
            check::index("animation tile", id as usize, tile_count)?;
        }
        check_length(self.animation.iter().map(|step| step.1.as_micros() as f64).sum())
    }
}

pub(crate) struct TileData {
    pub frame: Frame,
    pub size: Vec2,
    pub offset: Vec2,
    pub sort_offset: f32,
}

pub(crate) struct TileSetData {
    /// Of the first tile's entry in the table. The others follow.
    pub address: u32,
    /// The entries, then the animations.
    texels: usize,
    pub tiles: Vec<Option<TileData>>,
}

impl Assets {
    /// Makes a tile set of a sheet's cells.
    ///
    /// For offsets, animations or several images, use [`add_tiles`](Self::add_tiles). Fails if the
    /// image is only reserved, or holds no whole cell.
    pub fn add_tile_set(&self, image: Image, grid: SheetGrid) -> Result<TileSet> {
        let cells = grid.cut(self.image_size(image)?)?;
        self.add_tiles(cells.map(|cell: PixelRect| TileDesc::new(image, cell)))
    }

    /// Makes a tile set from a description of each tile, in order of id from 0. `None` leaves an id
    /// unused: it draws nothing.
    ///
    /// Fails if a tile lies outside its image, an animation names a tile past the end, or there
    /// are more than 262,144 ids.
    pub fn add_tiles(
        &self,
        tiles: impl IntoIterator<Item = impl Into<Option<TileDesc>>>,
    ) -> Result<TileSet> {
        let tiles: Vec<_> = tiles.into_iter().take(MAX_TILES + 1).map(Into::into).collect();
        check::limit("the number of tiles in a set", tiles.len() as u64, MAX_TILES as u64)?;
        self.write().add_tile_set(&tiles)
    }

    /// The frame of a tile, to show on a sprite; it animates as the tile does. `None` if the id is
    /// unused or past the end.
    pub fn tile_frame(&self, set: TileSet, id: u32) -> Result<Option<Frame>> {
        let store = self.read();
        Ok(store.tile_set(set)?.tiles.get(id as usize).and_then(|tile| Some(tile.as_ref()?.frame)))
    }

    /// Takes every tile of the set from the same place in another image, as for a change of season.
    ///
    /// Nothing is recorded and no tile is uploaded again. Fails if a tile would lie outside it, or
    /// if its old image has been freed: swap first.
    pub fn set_tile_set_image(&self, set: TileSet, image: Image) -> Result<()> {
        let store = &mut *self.write();
        let size = store.image(image)?.size();
        let frames = store.live_frames(set)?;
        if frames.len() < store.tile_set(set)?.tiles.iter().flatten().count() {
            return Err(crate::Error::Stale("image"));
        }
        for &frame in &frames {
            store.frames[frame].desc.check(size)?;
        }
        store.unlist(&frames);
        for key in frames {
            store.frames[key].image = image;
            store.images[image.id.key].frames.push(key);
            store.describe(key);
        }
        Ok(())
    }

    /// Frees a tile set and its frames, but not its images. Its tiles then draw nothing.
    pub fn free_tile_set(&self, set: TileSet) -> Result<()> {
        let store = &mut *self.write();
        let frames = store.live_frames(set)?;
        store.drop_frames(&frames);
        let data = store.tile_sets.remove(set.id.key).expect("checked above");
        store.free_entries(data.address, data.texels);
        Ok(())
    }
}

impl Store {
    pub fn tile_set(&self, set: TileSet) -> Result<&TileSetData> {
        set.id.find(self.owner, &self.tile_sets, "tile set")
    }

    fn add_tile_set(&mut self, descs: &[Option<TileDesc>]) -> Result<TileSet> {
        let animation_texels = |desc: &TileDesc| match desc.animation.len() {
            0 => 0,
            steps => Timeline::texels(steps),
        };
        let entries = descs.len() * TILE_ENTRY as usize;
        let mut texels = entries;
        for desc in descs.iter().flatten() {
            desc.check(self, descs.len())?;
            texels += animation_texels(desc);
        }
        let address = self.take_entries(texels)?;
        let mut next_animation = address + entries as u32;
        let mut tiles = Vec::with_capacity(descs.len());
        for (entry, desc) in (address..).step_by(TILE_ENTRY as usize).zip(descs) {
            tiles.push(desc.as_ref().map(|desc| {
                let animation = self.write_animation(next_animation, &desc.animation, address);
                next_animation += animation_texels(desc) as u32;
                let (size, offset) = (desc.size.unwrap_or(desc.frame.size()), desc.offset);
                self.write_entries(entry + 2, &[floats([offset.x, offset.y, size.x, size.y])]);
                let data = FrameData::new(desc.image, desc.frame, entry);
                let shown =
                    || desc.animation.iter().filter_map(|step| descs[step.0 as usize].as_ref());
                let frame = self.insert_frame(FrameData {
                    is_owned: true,
                    animation,
                    has_one_image: shown().all(|step| step.image == desc.image),
                    has_plain_steps: shown().all(|step| step.frame.is_plain()),
                    ..data
                });
                TileData { frame, size, offset, sort_offset: desc.sort_offset }
            }));
        }
        let key = self.tile_sets.insert(TileSetData { address, texels, tiles });
        Ok(TileSet { id: self.id(key), len: descs.len() as u32 })
    }

    /// Returns `address`, or 0 if no time passes in the animation.
    fn write_animation(&mut self, address: u32, steps: &[(u32, Duration)], tiles: u32) -> u32 {
        let step =
            |&(id, time): &(u32, Duration)| (tiles + id * TILE_ENTRY, time.as_micros() as f64);
        let steps: Vec<_> = steps.iter().map(step).collect();
        if steps.iter().all(|step| step.1 == 0.0) {
            return 0;
        }
        self.write_entries(address, &Timeline::encode(&steps, None));
        address
    }

    /// The set's frames whose images have not been freed.
    fn live_frames(&self, set: TileSet) -> Result<Vec<DefaultKey>> {
        let frames = self.tile_set(set)?.tiles.iter().flatten().map(|tile| tile.frame.0.key);
        Ok(frames.filter(|&frame| self.frames.contains_key(frame)).collect())
    }
}
