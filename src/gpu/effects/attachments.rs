//! The textures that a pass on a page needs only while it runs. Pages of one size share them.

use std::collections::hash_map::Entry;

use glam::UVec2;
use rustc_hash::FxHashMap;
use wgpu::{TextureFormat, TextureUsages};

use crate::Result;
use crate::gpu::Gpu;
use crate::gpu::canvas::Canvas;
use crate::gpu::device::{texture_bytes, texture_descriptor};
use crate::gpu::pipelines::Pipelines;
use crate::gpu::staging::IDLE_FRAMES;

/// Each with the frames since it was used.
#[derive(Default)]
pub(in crate::gpu) struct Attachments {
    /// Multisampled colour, and depth.
    drawn: FxHashMap<(UVec2, TextureFormat, u32), (wgpu::TextureView, u32)>,
    backdrops: FxHashMap<(UVec2, TextureFormat), (Canvas, u32)>,
}

impl Attachments {
    /// Drops the idle ones, and at once those of a size that no page or render image has.
    pub fn begin_frame(&mut self, is_wanted: impl Fn(UVec2) -> bool) {
        let stays = |size: UVec2, idle: &mut u32| {
            *idle += 1;
            *idle <= IDLE_FRAMES && is_wanted(size)
        };
        self.drawn.retain(|key, (_, idle)| stays(key.0, idle));
        self.backdrops.retain(|key, (_, idle)| stays(key.0, idle));
    }

    /// Fails if the device is out of memory.
    pub fn drawn(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        format: TextureFormat,
        samples: u32,
    ) -> Result<wgpu::TextureView> {
        let (view, idle) = match self.drawn.entry((size, format, samples)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let plain = texture_descriptor(
                    "tilestage.attachment",
                    size,
                    format,
                    TextureUsages::RENDER_ATTACHMENT,
                );
                let texture =
                    gpu.texture(&wgpu::TextureDescriptor { sample_count: samples, ..plain })?;
                entry.insert((texture.create_view(&Default::default()), 0))
            }
        };
        *idle = 0;
        Ok(view.clone())
    }

    /// Where a page or a render image is copied to, for a shader to read while that is drawn to.
    pub fn backdrop(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        size: UVec2,
        format: TextureFormat,
    ) -> Result<&Canvas> {
        let (canvas, idle) = match self.backdrops.entry((size, format)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert((Canvas::new(gpu, pipelines, size, format)?, 0)),
        };
        *idle = 0;
        Ok(canvas)
    }

    pub fn bytes(&self) -> u64 {
        let views =
            self.drawn.values().map(|it| &it.0).chain(self.backdrops.values().map(|it| &it.0.view));
        let bytes =
            |texture: &wgpu::Texture| texture_bytes(texture) * u64::from(texture.sample_count());
        views.map(|view| bytes(view.texture())).sum()
    }

    pub fn bind_groups(&self) -> usize {
        self.backdrops.len()
    }
}
