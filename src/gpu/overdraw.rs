//! Draws a crowd of cut-out quads front to back, so that each pixel is shaded about once.
//!
//! That needs a depth buffer, which the game's pass may lack. So the crowd is drawn ahead of the
//! pass into a picture of its own. Each pixel there is clear or opaque, so laying it over the target
//! gives exactly what painter's order would.

use glam::UVec2;

use super::device::{begin_pass, texture_bytes, texture_descriptor};
use super::pipelines::Pipelines;
use super::staging::IDLE_FRAMES;
use super::{Gpu, Target};
use crate::{PixelRect, Result};

const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

/// The kind of target that a crowd is drawn to, on its way to `target`.
pub(super) fn target_for(target: Target) -> Target {
    Target::new(target.format).with_depth(DEPTH_FORMAT)
}

struct Picture {
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
    group: wgpu::BindGroup,
    /// Frames since it was drawn to: 0 while it is in use.
    idle: u32,
}

#[derive(Default)]
pub(super) struct Pictures(Vec<Picture>);

impl Pictures {
    pub fn begin_frame(&mut self) {
        self.0.retain_mut(|picture| {
            picture.idle += 1;
            picture.idle <= IDLE_FRAMES
        });
    }

    /// Starts a pass on a picture that this frame has not used, and returns the picture's binding.
    pub fn begin_pass<'a>(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        encoder: &'a mut wgpu::CommandEncoder,
        format: wgpu::TextureFormat,
        viewport: PixelRect,
    ) -> Result<(wgpu::RenderPass<'a>, wgpu::BindGroup)> {
        let fits = |picture: &Picture| {
            let texture = picture.color.texture();
            texture.format() == format
                && viewport.fits_in(UVec2::new(texture.width(), texture.height()))
        };
        let index = match self.0.iter().position(|picture| picture.idle > 0 && fits(picture)) {
            Some(index) => index,
            None => {
                // A window that is being enlarged would otherwise leave a picture of every size.
                self.0.retain(|picture| {
                    picture.idle == 0 || picture.color.texture().format() != format
                });
                let make = |format, usage| {
                    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | usage;
                    gpu.device
                        .create_texture(&texture_descriptor(
                            "tilestage.crowd",
                            viewport.end(),
                            format,
                            usage,
                        ))
                        .create_view(&Default::default())
                };
                let (color, depth) = (
                    make(format, wgpu::TextureUsages::TEXTURE_BINDING),
                    make(DEPTH_FORMAT, wgpu::TextureUsages::empty()),
                );
                self.0.push(Picture {
                    group: pipelines.texture_group(&color)?,
                    color,
                    depth,
                    idle: 0,
                });
                self.0.len() - 1
            }
        };
        let picture = &mut self.0[index];
        picture.idle = 0;
        let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        let mut pass = begin_pass(
            encoder,
            "tilestage.crowd",
            &picture.color,
            None,
            clear,
            Some(&picture.depth),
        );
        super::frame::set_viewport(&mut pass, viewport);
        Ok((pass, picture.group.clone()))
    }

    pub fn bytes(&self) -> u64 {
        self.0
            .iter()
            .map(|picture| {
                texture_bytes(picture.color.texture()) + texture_bytes(picture.depth.texture())
            })
            .sum()
    }

    pub fn bind_groups(&self) -> usize {
        self.0.len()
    }
}
