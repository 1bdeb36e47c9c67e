//! A texture that is drawn to ahead of the game's pass, and shown in it.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::Gpu;
use super::device::{texture_descriptor, texture_size};
use super::pipelines::Pipelines;
use crate::Result;
use crate::error::check;

pub(super) struct Canvas {
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

impl Canvas {
    pub fn new(
        gpu: &Gpu,
        pipelines: &Pipelines,
        size: UVec2,
        format: TextureFormat,
    ) -> Result<Self> {
        check::limit(
            "an image's longer side, on this device,",
            size.max_element().into(),
            gpu.max_texture_side().into(),
        )?;
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST;
        let view = gpu
            .texture(&texture_descriptor("tilestage.canvas", size, format, usage))?
            .create_view(&Default::default());
        Ok(Self { group: pipelines.texture_group(&view)?, view })
    }

    pub fn size(&self) -> UVec2 {
        texture_size(self.view.texture())
    }
}
