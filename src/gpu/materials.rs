//! Each material's uniforms and images on the GPU.

use std::sync::Weak;

use glam::UVec2;
use parking_lot::RwLock;
use rustc_hash::FxHashMap;
use slotmap::DefaultKey;

use super::device::{extent, texture_bytes, texture_descriptor};
use super::pipelines::Pipelines;
use super::staging::Staging;
use super::{External, Gpu};
use crate::assets::{Change, MaterialData, Store};
use crate::error::check;
use crate::id::Id;
use crate::layout::material_bits::FIRST_SAMPLER;
use crate::{PixelRect, Pixels, Result};

/// One material, for one blending space.
struct Bound {
    serial: u32,
    /// `MaterialData::edited`, as of its buffer.
    edited: u64,
    buffer: Option<wgpu::Buffer>,
    views: Vec<wgpu::TextureView>,
    group: wgpu::BindGroup,
}

/// The materials of one set of assets. Each is made when it is first drawn.
pub(super) struct Materials {
    /// Tells when the assets are gone.
    pub assets: Weak<RwLock<Store>>,
    bound: FxHashMap<(DefaultKey, bool), Bound>,
    /// Images as they are stored, which no other texture holds. A null key is one white texel.
    images: FxHashMap<DefaultKey, wgpu::TextureView>,
    /// How far it has read the store's log, and its materials' edits.
    read: (u64, u64),
    words: Vec<u32>,
    /// Bytes uploaded through the queue since this was last reset.
    pub written: u64,
}

impl Materials {
    pub fn new(assets: Weak<RwLock<Store>>) -> Self {
        let (bound, images, words) = Default::default();
        Self { assets, bound, images, read: (0, 0), words, written: 0 }
    }

    pub fn bytes(&self) -> u64 {
        let buffers = self.bound.values().flat_map(|bound| &bound.buffer).map(wgpu::Buffer::size);
        buffers.chain(self.images.values().map(|view| texture_bytes(view.texture()))).sum()
    }

    pub fn bind_groups(&self) -> usize {
        self.bound.len()
    }

    /// Uploads what has changed. Returns whether any of that is in the encoder.
    pub fn sync(
        &mut self,
        gpu: &Gpu,
        store: &Store,
        staging: &mut Staging,
        encoder: &mut wgpu::CommandEncoder,
    ) -> bool {
        let (log, edits) =
            std::mem::replace(&mut self.read, (store.log.end(), store.materials.edits));
        if log != self.read.0 && !self.images.is_empty() {
            self.sync_images(gpu, store, log);
        }
        if edits == self.read.1 {
            return false;
        }
        let staged = staging.written;
        self.bound.retain(|&(key, linear), bound| {
            let Some(data) = store.materials.all.get(key) else { return false };
            let is_stale = std::mem::replace(&mut bound.edited, data.edited) != data.edited;
            if let Some(buffer) =
                bound.buffer.as_ref().filter(|_| is_stale && data.shader.serial == bound.serial)
            {
                data.shader.uniforms.write(&data.uniforms, linear, &mut self.words);
                staging.write_buffer(encoder, buffer, 0, bytemuck::cast_slice(&self.words));
            }
            data.shader.serial == bound.serial
        });
        let is_used =
            |view: &wgpu::TextureView| self.bound.values().any(|it| it.views.contains(view));
        self.images.retain(|_, view| is_used(view));
        staging.written != staged
    }

    fn sync_images(&mut self, gpu: &Gpu, store: &Store, read: u64) {
        let Some(changes) = store.log.since(read) else { return self.images.clear() };
        changes.clone().for_each(|change| {
            if let Change::Replaced(key) = change {
                self.images.remove(key);
            }
        });
        for change in changes {
            if let Change::Pixels(key, rect) = change
                && let Some(view) = self.images.get(key)
                && let Some(pixels) = store.images.get(*key).and_then(|image| image.pixels())
            {
                self.written += write(gpu, view.texture(), pixels, *rect);
            }
        }
    }

    /// Fails if the device cannot hold one of its images.
    pub fn bind(
        &mut self,
        gpu: &Gpu,
        pipelines: &mut Pipelines,
        (store, externals): (&Store, &FxHashMap<Id, External>),
        (key, data): (DefaultKey, &MaterialData),
        linear: bool,
    ) -> Result<wgpu::BindGroup> {
        let mut views = smallvec::SmallVec::<[_; 8]>::new();
        for (name, _) in &data.shader.textures {
            let image = data.images.get(name).filter(|&&image| store.image(image).is_ok());
            let pixels =
                image.and_then(|image| Some((image.id.key, store.images[image.id.key].pixels()?)));
            views.push(match (pixels, image.and_then(|image| externals.get(&image.id))) {
                (Some((key, pixels)), _) => self.image(gpu, key, || pixels)?,
                (_, Some(external)) => external.view.clone(),
                _ => self.image(gpu, DefaultKey::default(), || Pixels::filled(1, 1, [255; 4]))?,
            });
        }
        if let Some(bound) = self.bound.get(&(key, linear)).filter(|bound| *bound.views == *views) {
            return Ok(bound.group.clone());
        }

        let uniforms = &data.shader.uniforms;
        uniforms.write(&data.uniforms, linear, &mut self.words);
        self.written += u64::from(uniforms.bytes);
        let buffer = (uniforms.bytes > 0).then(|| {
            let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
            gpu.buffer_with("tilestage.uniforms", bytemuck::cast_slice(&self.words), usage)
        });
        let layout = pipelines.add_material(&data.shader).clone();
        let textures = data.shader.textures.iter().map(|texture| texture.1);
        let entries: Vec<_> = (buffer.iter().map(|it| (uniforms.binding, it.as_entire_binding())))
            .chain(textures.zip(views.iter().map(wgpu::BindingResource::TextureView)))
            .chain(
                (FIRST_SAMPLER..)
                    .zip(pipelines.material_samplers.iter().map(wgpu::BindingResource::Sampler)),
            )
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let label = Some("tilestage.material");
        let group = gpu.validated(|device| {
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label,
                layout: &layout,
                entries: &entries,
            })
        })?;
        let (serial, edited, views) = (data.shader.serial, data.edited, views.to_vec());
        self.bound
            .insert((key, linear), Bound { serial, edited, buffer, views, group: group.clone() });
        Ok(group)
    }

    fn image<P: std::borrow::Borrow<Pixels>>(
        &mut self,
        gpu: &Gpu,
        key: DefaultKey,
        pixels: impl FnOnce() -> P,
    ) -> Result<wgpu::TextureView> {
        if let Some(view) = self.images.get(&key) {
            return Ok(view.clone());
        }
        let pixels = pixels();
        let size = pixels.borrow().size();
        check::limit(
            "an image's longer side, on this device,",
            size.max_element().into(),
            gpu.max_texture_side().into(),
        )?;
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let descriptor =
            texture_descriptor("tilestage.material", size, wgpu::TextureFormat::Rgba8Unorm, usage);
        let texture = gpu.texture(&descriptor)?;
        self.written += write(gpu, &texture, pixels.borrow(), PixelRect::at(UVec2::ZERO, size));
        Ok(self.images.entry(key).or_insert(texture.create_view(&Default::default())).clone())
    }
}

/// Returns the bytes written.
fn write(gpu: &Gpu, texture: &wgpu::Texture, pixels: &Pixels, rect: PixelRect) -> u64 {
    let Some(rect) = rect.intersection(PixelRect::at(UVec2::ZERO, pixels.size())) else { return 0 };
    let origin = wgpu::Origin3d { x: rect.x, y: rect.y, z: 0 };
    let layout = wgpu::TexelCopyBufferLayout {
        offset: (u64::from(rect.y) * u64::from(pixels.width()) + u64::from(rect.x)) * 4,
        bytes_per_row: Some(pixels.width() * 4),
        rows_per_image: None,
    };
    let to = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
    gpu.queue.write_texture(to, pixels.texels().as_flattened(), layout, extent(rect.size()));
    u64::from(rect.width) * u64::from(rect.height) * 4
}
