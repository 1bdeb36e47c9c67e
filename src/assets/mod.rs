//! Images, frames and tile sets, shared by scenes and between threads. Nothing here needs a GPU.

mod animation;
mod changes;
mod compaction;
#[cfg(any(feature = "images", feature = "text"))]
pub(crate) mod file;
#[cfg(feature = "text")]
mod font;
mod frame;
mod material;
mod normal_map;
mod packer;
mod pixels;
mod preset;
mod store;
mod tile_set;
mod timeline;

use std::sync::Arc;

use glam::UVec2;
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};

pub use animation::{AnimationDesc, Direction};
pub(crate) use changes::Change;
#[cfg(feature = "text")]
pub use font::{BitmapFont, BitmapGlyph, Font, FontEdges};
#[cfg(feature = "text")]
pub(crate) use font::{Family, GlyphCache, Library, Pin, RasterKey, level_for};
pub(crate) use frame::check_slices;
pub use frame::{Frame, FrameDesc, Image, SheetGrid};
pub use material::{Material, Uniform};
pub(crate) use material::{MaterialData, MaterialShader, MaterialTraits};
pub(crate) use packer::{MAX_LEVEL, Piece};
pub(crate) use pixels::check_region;
pub use pixels::{MAX_IMAGE_SIDE, Pixels};
pub use preset::{Preset, Sampling, TextureFilter};
pub(crate) use store::{Content, FrameData, ImageData, Store};
#[cfg(feature = "tiled")]
pub(crate) use tile_set::MAX_TILES;
pub(crate) use tile_set::TileData;
pub use tile_set::{TileDesc, TileSet};

use crate::Result;

/// The images, frames and tile sets that scenes show.
///
/// A clone is another reference to the same assets, so other threads can load while a scene is
/// drawn. Images and frames up to 2048 pixels a side are packed into one atlas, and any mix of them
/// is one draw; a larger one is drawn from a texture of its own. The pixels also stay in memory, so
/// that a new renderer can rebuild everything.
#[derive(Clone)]
pub struct Assets {
    store: Arc<RwLock<Store>>,
    preset: Preset,
    #[cfg(feature = "text")]
    fonts: Arc<std::sync::OnceLock<parking_lot::Mutex<Library>>>,
}

impl Default for Assets {
    fn default() -> Self {
        Self::new()
    }
}

impl Assets {
    /// Empty assets with the default [`Preset`]: nearest sampling and no snapping.
    pub fn new() -> Self {
        Self::with_preset(Preset::default())
    }

    /// Empty assets whose images and scenes take their defaults from `preset`.
    pub fn with_preset(preset: Preset) -> Self {
        Self {
            store: Arc::new(RwLock::new(Store::new())),
            preset,
            #[cfg(feature = "text")]
            fonts: Arc::default(),
        }
    }

    /// The defaults that these assets were made with.
    pub fn preset(&self) -> Preset {
        self.preset
    }

    /// Reads an image file. See [`Pixels::decode`] for the formats.
    #[cfg(feature = "images")]
    pub fn load_image(&self, path: impl AsRef<std::path::Path>) -> Result<Image> {
        self.add_image(Pixels::load(path)?)
    }

    /// Decodes an image file that is already in memory.
    #[cfg(feature = "images")]
    pub fn decode_image(&self, bytes: &[u8]) -> Result<Image> {
        self.add_image(Pixels::decode(bytes)?)
    }

    /// Adds an image. Fails if a side is zero or longer than [`MAX_IMAGE_SIDE`].
    pub fn add_image(&self, pixels: Pixels) -> Result<Image> {
        let content = content(pixels)?;
        self.write().add_image(content, self.preset.sampling)
    }

    /// A handle to [fill in](Self::replace_image) later. Until then it has no size and draws nothing.
    pub fn reserve_image(&self) -> Result<Image> {
        self.write().add_image(Content::Reserved, self.preset.sampling)
    }

    /// An image whose pixels are the game's own texture, given to
    /// [`Renderer::bind_texture`](crate::Renderer::bind_texture). Until then it draws nothing.
    pub fn add_external_image(&self, size: UVec2) -> Result<Image> {
        pixels::check_size(size)?;
        self.write().add_image(Content::External(size), self.preset.sampling)
    }

    /// An image for views to [draw to](crate::View::to_image). Until one has, it draws nothing.
    ///
    /// Its picture is only on the GPU, so a new renderer must draw it again.
    pub fn add_render_image(&self, size: impl Into<UVec2>) -> Result<Image> {
        self.add_external_image(size.into())
    }

    /// Fills in a reserved image, or replaces any other. Nodes that show it follow, in size too.
    ///
    /// New pixels of the same size cost only their upload, unless just one of the two pictures has
    /// translucent pixels. Otherwise the nodes that show it are patched, and a scene with several
    /// looks through its nodes once. Fails if one of the image's frames would lie outside the new
    /// pixels.
    pub fn replace_image(&self, image: Image, pixels: Pixels) -> Result<()> {
        let size = pixels.size();
        let content = content(pixels)?;
        self.write().replace_pixels(image, content, size)
    }

    /// Overwrites part of an image, and uploads only that part. Fails if it would reach outside.
    pub fn update_image(&self, image: Image, at: UVec2, pixels: &Pixels) -> Result<()> {
        let mut store = self.write();
        store.paste(image, at, pixels).map(|()| store.pastes += 1)
    }

    /// Changes how an image and all its frames are sampled.
    pub fn set_sampling(&self, image: Image, sampling: Sampling) -> Result<()> {
        let mut store = self.write();
        if store.image(image)?.sampling != sampling {
            store.images[image.id.key].sampling = sampling;
            store.repack(image.id.key);
        }
        Ok(())
    }

    /// Frees an image and its frames. Nodes and tiles that still show them stay in the scene and
    /// draw nothing; they never show an image that takes its place.
    pub fn free_image(&self, image: Image) -> Result<()> {
        self.write().free_image(image)
    }

    /// An image's size in pixels; zero while it is only reserved.
    pub fn image_size(&self, image: Image) -> Result<UVec2> {
        Ok(self.read().image(image)?.size())
    }

    /// The number of images that have not been freed.
    pub fn image_count(&self) -> usize {
        let store = self.read();
        #[cfg(feature = "text")]
        return store.images.len() - store.glyphs.images;
        #[cfg(not(feature = "text"))]
        store.images.len()
    }

    /// Names a rectangle of an image. The frame lives as long as the image.
    ///
    /// Fails if the rectangle, the trim or the slices do not fit.
    pub fn add_frame(&self, image: Image, desc: impl Into<FrameDesc>) -> Result<Frame> {
        let desc = desc.into();
        let mut store = self.write();
        desc.check(store.image(image)?.size())?;
        let address = store.take_entries(2)?;
        Ok(store.insert_frame(FrameData::new(image, desc, address)))
    }

    /// Cuts an image into a frame per cell, row by row.
    ///
    /// Fails if the image is only reserved, or holds no whole cell.
    pub fn add_grid(&self, image: Image, grid: SheetGrid) -> Result<Vec<Frame>> {
        let mut store = self.write();
        let cells = grid.cut(store.image(image)?.size())?;
        store.check_room(cells.len() * 2)?;
        cells
            .map(|cell| {
                let address = store.take_entries(2)?;
                Ok(store.insert_frame(FrameData::new(image, cell.into(), address)))
            })
            .collect()
    }

    /// A frame's image, and its place there.
    pub fn frame(&self, frame: impl Into<Frame>) -> Result<(Image, FrameDesc)> {
        let store = self.read();
        store.frame(frame.into()).map(|data| (data.image, data.desc))
    }

    /// Never hold one while taking another: a waiting writer would block the second.
    pub(crate) fn read(&self) -> RwLockReadGuard<'_, Store> {
        self.store.read()
    }

    pub(crate) fn downgrade(&self) -> std::sync::Weak<RwLock<Store>> {
        Arc::downgrade(&self.store)
    }

    pub(crate) fn write(&self) -> RwLockWriteGuard<'_, Store> {
        let mut store = self.store.write();
        store.log.seal();
        store
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Assets").field("preset", &self.preset).finish_non_exhaustive()
    }
}

/// Looks at every pixel, so it is called before the lock is taken.
fn content(pixels: Pixels) -> Result<Content> {
    pixels::check_size(pixels.size())?;
    Ok(Content::Pixels { cutout: pixels.is_cutout(), pixels })
}
