//! One set of assets on the GPU, for one blending space: the atlas, large images and the table.

use std::sync::Weak;

use glam::{UVec2, UVec3};
use parking_lot::RwLock;
use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::DefaultKey;

use super::Gpu;
use super::data_texture::DataTexture;
use super::device::{extent, texture_bytes, texture_descriptor};
use super::pipelines::Pipelines;
use super::texels::Encoding;
use crate::assets::{Change, ImageData, MAX_LEVEL, Piece, Store};
use crate::error::check;
use crate::{PixelRect, Pixels, Result};

const USAGE: wgpu::TextureUsages =
    wgpu::TextureUsages::TEXTURE_BINDING.union(wgpu::TextureUsages::COPY_DST);
/// Frames for which the atlas must be twice too large before it shrinks, so that it stays as it is
/// while one level's images make way for the next's.
const SHRINK_DELAY: u32 = 60;
const EVERYTHING: PixelRect = PixelRect::new(0, 0, u32::MAX, u32::MAX);

pub(super) struct Textures {
    /// Tells when the assets are gone.
    pub assets: Weak<RwLock<Store>>,
    encoding: Encoding,
    /// Where it has read the store's log up to.
    read: Option<u64>,
    pub table: DataTexture,
    pub atlas: wgpu::Texture,
    /// The texels that were needed when the atlas was made.
    made_for: u64,
    /// Frames in a row in which half of that would have done.
    roomy_frames: u32,
    /// Large images, uploaded when first drawn.
    own: FxHashMap<DefaultKey, (wgpu::Texture, wgpu::BindGroup)>,
    /// Rises when the table or the atlas is replaced.
    pub version: u64,
    /// Bytes uploaded since this was last reset.
    pub written: u64,
}

impl Textures {
    pub fn new(
        gpu: &Gpu,
        pipelines: &Pipelines,
        assets: Weak<RwLock<Store>>,
        store: &Store,
        linear: bool,
    ) -> Result<Self> {
        let encoding = Encoding { linear };
        let (table, atlas) = (
            DataTexture::new(gpu, pipelines, &store.table, false)?,
            make_atlas(gpu, store, encoding)?,
        );
        Ok(Self {
            assets,
            encoding,
            read: None,
            table,
            atlas,
            made_for: needed_texels(store),
            roomy_frames: 0,
            own: FxHashMap::default(),
            version: 0,
            written: 0,
        })
    }

    pub fn bytes(&self) -> u64 {
        self.table.bytes()
            + texture_bytes(&self.atlas)
            + self.own.values().map(|own| texture_bytes(&own.0)).sum::<u64>()
    }

    pub fn bind_groups(&self) -> usize {
        self.own.len()
    }

    /// Uploads what has changed in the store.
    pub fn sync(&mut self, gpu: &Gpu, pipelines: &Pipelines, store: &Store) -> Result<()> {
        let is_roomy = needed_texels(store) * 2 <= self.made_for;
        self.roomy_frames = if is_roomy { self.roomy_frames + 1 } else { 0 };
        let shrinks = self.roomy_frames > SHRINK_DELAY;
        if self.read == Some(store.log.end()) && !shrinks {
            return Ok(());
        }
        profiling::scope!("upload assets");
        let size = self.atlas.size();
        let fits = store
            .packer
            .extent()
            .cmple(UVec3::new(size.width, size.height, size.depth_or_array_layers))
            .all()
            && (self.atlas.mip_level_count() > 1 || !store.packer.has_mipmaps);
        let atlas =
            if fits && !shrinks { None } else { Some(make_atlas(gpu, store, self.encoding)?) };
        let table = if self.table.holds(store.table.len()) {
            None
        } else {
            Some(DataTexture::new(gpu, pipelines, &store.table, true)?)
        };
        let changes = self.read.and_then(|read| store.log.since(read));
        let all_entries = table.is_some() || changes.is_none();
        self.version += u64::from(table.is_some() || atlas.is_some());
        table.into_iter().for_each(|table| self.table = table);
        if let Some(atlas) = atlas {
            if self.read.is_some() {
                copy_atlas(gpu, &self.atlas, &atlas, store.packer.extent().z);
            }
            (self.atlas, self.made_for, self.roomy_frames) = (atlas, needed_texels(store), 0);
        }
        if changes.is_none() {
            self.catch_up(gpu, store);
        }

        // Each image is uploaded once, however often it changed.
        let (mut entries, mut images) =
            (Vec::new(), FxHashMap::<DefaultKey, Vec<PixelRect>>::default());
        let mut placed = FxHashSet::default();
        for change in changes.into_iter().flatten() {
            match change {
                Change::Entries(addresses) => entries.push(addresses.clone()),
                Change::Pixels(image, rect) => {
                    let rects = images.entry(*image).or_default();
                    rects.extend(
                        Some(*rect).filter(|rect| {
                            ![Some(&EVERYTHING), Some(rect)].contains(&rects.last())
                        }),
                    );
                }
                Change::Placed(image, source) => drop(placed.insert((*image, *source))),
                Change::Replaced(image) => {
                    self.own.remove(image);
                    images.insert(*image, vec![EVERYTHING]);
                }
            }
        }
        if all_entries {
            entries = std::iter::once(0..store.table.len() as u32).collect();
        }
        entries.sort_unstable_by_key(|range| range.start);
        entries.dedup_by(|next, last| {
            (next.start <= last.end + 64).then(|| last.end = last.end.max(next.end)).is_some()
        });
        self.written += entries
            .into_iter()
            .map(|range| self.table.write_now(gpu, &store.table, range))
            .sum::<u64>();

        for (key, source) in placed {
            let is_due = images.get(&key).is_some_and(|rects| rects[0] == EVERYTHING);
            let Some(image) = store.images.get(key).filter(|_| !is_due) else { continue };
            if let Some(piece) = image.pieces.get(&source) {
                self.write_piece(gpu, image, piece, EVERYTHING);
            }
        }
        for (key, rects) in images {
            let Some(image) = store.images.get(key) else { continue };
            for rect in rects {
                self.write_pieces(gpu, image, rect);
                if let Some((texture, _)) = self.own.get(&key) {
                    self.written += self.write_own(gpu, texture, image, rect);
                }
            }
        }
        self.read = Some(store.log.end());
        Ok(())
    }

    /// Uploads whole each image that has changed, when the log no longer says how.
    fn catch_up(&mut self, gpu: &Gpu, store: &Store) {
        let read = self.read.unwrap_or(0);
        self.own.retain(|&key, _| store.images.get(key).is_some_and(|image| image.changed <= read));
        for image in store.images.values().filter(|image| image.changed > read) {
            self.write_pieces(gpu, image, EVERYTHING);
        }
    }

    /// Binds a large image. `None` if it has no pixels. Fails if the device cannot hold it.
    pub fn own_texture(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        store: &Store,
        key: DefaultKey,
    ) -> Result<Option<&wgpu::BindGroup>> {
        let image = &store.images[key];
        if image.pixels().is_some() && !self.own.contains_key(&key) {
            let (size, max_level) = (image.size(), image.max_level());
            check::limit(
                "an image's longer side, on this device,",
                size.max_element().into(),
                gpu.max_texture_side().into(),
            )?;
            // Every level must be exactly half the one before, or frames would drift in it.
            let padded = size.map(|side| side.next_multiple_of(1 << max_level));
            let descriptor =
                texture_descriptor("tilestage.image", padded, self.encoding.format(), USAGE);
            let descriptor =
                wgpu::TextureDescriptor { mip_level_count: max_level + 1, ..descriptor };
            let texture = gpu.texture(&descriptor)?;
            self.written += self.write_own(gpu, &texture, image, PixelRect::at(UVec2::ZERO, size));
            let group = pipelines.texture_group(&texture.create_view(&Default::default()))?;
            self.own.insert(key, (texture, group));
        }
        Ok(self.own.get(&key).map(|own| &own.1))
    }

    fn write_pieces(&mut self, gpu: &Gpu, image: &ImageData, rect: PixelRect) {
        image.pieces.values().for_each(|piece| self.write_piece(gpu, image, piece, rect));
    }

    fn write_piece(&mut self, gpu: &Gpu, image: &ImageData, piece: &Piece, rect: PixelRect) {
        if let Some(pixels) = image.pixels() {
            let place = Place {
                texture: &self.atlas,
                at: piece.at.extend(piece.page),
                max_level: piece.max_level,
            };
            self.written += place.write(gpu, self.encoding, pixels, piece.source, rect);
        }
    }

    fn write_own(
        &self,
        gpu: &Gpu,
        texture: &wgpu::Texture,
        image: &ImageData,
        rect: PixelRect,
    ) -> u64 {
        let place = Place { texture, at: UVec3::ZERO, max_level: image.max_level() };
        let whole = PixelRect::at(UVec2::ZERO, image.size());
        image.pixels().map_or(0, |pixels| place.write(gpu, self.encoding, pixels, whole, rect))
    }
}

/// Where a part of an image goes.
struct Place<'a> {
    texture: &'a wgpu::Texture,
    at: UVec3,
    max_level: u32,
}

impl Place<'_> {
    /// Uploads what `changed` touches of `source`, at every level. Returns the bytes written.
    fn write(
        &self,
        gpu: &Gpu,
        encoding: Encoding,
        pixels: &Pixels,
        source: PixelRect,
        changed: PixelRect,
    ) -> u64 {
        let Some(changed) = changed.intersection(source) else { return 0 };
        // Out to whole texels of the coarsest level.
        let step = 1 << self.max_level;
        let offset = (changed.origin() - source.origin()) / step * step;
        let end =
            (changed.end() - source.origin()).map(|v| v.next_multiple_of(step)).min(source.size());
        let (mut size, mut written) = (end - offset, 0);
        let mut texels =
            encoding.premultiply(pixels, PixelRect::at(source.origin() + offset, size));
        for mip_level in 0..=self.max_level {
            if mip_level > 0 {
                (texels, size) = (encoding.halve(&texels, size), size / 2);
            }
            if texels.is_empty() {
                break;
            }
            let at = (self.at.truncate() + offset) >> mip_level;
            let origin = wgpu::Origin3d { x: at.x, y: at.y, z: self.at.z };
            let to =
                wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() };
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(size.x * 4),
                ..Default::default()
            };
            gpu.queue.write_texture(to, texels.as_flattened(), layout, extent(size));
            written += texels.len() as u64 * 4;
        }
        written
    }
}

/// Copies what both atlases have room for, of the first `pages`.
fn copy_atlas(gpu: &Gpu, from: &wgpu::Texture, to: &wgpu::Texture, pages: u32) {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let size = UVec2::new(from.width().min(to.width()), from.height().min(to.height()));
    for mip_level in 0..from.mip_level_count().min(to.mip_level_count()) {
        // GL copies one layer at a time.
        for z in 0..pages.min(from.depth_or_array_layers()) {
            let origin = wgpu::Origin3d { x: 0, y: 0, z };
            let [from, to] = [from, to].map(|texture| wgpu::TexelCopyTextureInfo {
                mip_level,
                origin,
                ..texture.as_image_copy()
            });
            encoder.copy_texture_to_texture(from, to, extent(size >> mip_level));
        }
    }
    // Submitted at once: the game's encoder would run after the queue's writes to the new atlas,
    // and put old pixels over them.
    gpu.queue.submit([encoder.finish()]);
}

/// The device's layers, as far as a frame's entry can name them.
pub(super) fn max_pages(gpu: &Gpu) -> u32 {
    gpu.device.limits().max_texture_array_layers.min(crate::layout::frame_flags::SHAPE)
}

/// The width and height of an atlas for what is packed.
fn page_size(store: &Store) -> UVec2 {
    store.packer.extent().truncate().max(UVec2::splat(256))
}

fn needed_texels(store: &Store) -> u64 {
    u64::from(page_size(store).element_product()) * u64::from(store.packer.extent().z.max(1))
}

/// An atlas just large enough for what is packed, rounded up so that it seldom grows.
fn make_atlas(gpu: &Gpu, store: &Store, encoding: Encoding) -> Result<wgpu::Texture> {
    let (packed, max_layers) = (store.packer.extent(), max_pages(gpu));
    check::limit("the number of atlas pages, on this device,", packed.z.into(), max_layers.into())?;
    let (size, usage) = (page_size(store), USAGE | wgpu::TextureUsages::COPY_SRC);
    let (side, max_side) = (size.max_element().into(), gpu.max_texture_side().into());
    check::limit("the side of an atlas page, on this device,", side, max_side)?;
    let mut layers = (packed.z + packed.z / 4).clamp(1, max_layers);
    // GL guesses a texture's kind: one layer is no array, and a multiple of six is a cube map.
    if gpu.device.adapter_info().backend == wgpu::Backend::Gl && (layers == 1 || layers % 6 == 0) {
        layers += 1;
    }
    let mut descriptor = texture_descriptor("tilestage.atlas", size, encoding.format(), usage);
    descriptor.size.depth_or_array_layers = layers;
    descriptor.mip_level_count += u32::from(store.packer.has_mipmaps) * MAX_LEVEL;
    gpu.texture(&descriptor)
}
