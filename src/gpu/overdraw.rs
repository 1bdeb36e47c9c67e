//! Draws a crowd of cut-out quads front to back, so that each pixel is shaded about once.
//!
//! That needs a depth buffer, which the game's pass may lack. So the crowd is drawn ahead of the
//! pass into a picture of its own. Each pixel there is clear or opaque, so laying it over the target
//! gives exactly what painter's order would.

use super::canvas::Canvas;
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

/// Whether a crowd's picture, which needs alpha, could stand in for drawing this batch to `target`.
pub(super) fn can_draw(batch: crate::record::Batch, target: Target) -> bool {
    (batch.blend, batch.depth_mode) == Default::default()
        && batch.triangles == 0
        && target.samples == 1
        && target.format.components() == 4
}

struct Crowd {
    color: Canvas,
    depth: wgpu::TextureView,
    /// Frames since it was drawn to: 0 while it is in use.
    idle: u32,
}

#[derive(Default)]
pub(super) struct Crowds(Vec<Crowd>);

impl Crowds {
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
        let has_format = |picture: &Crowd| picture.color.view.texture().format() == format;
        let fits = |picture: &Crowd| has_format(picture) && viewport.fits_in(picture.color.size());
        let index = match self.0.iter().position(|picture| picture.idle > 0 && fits(picture)) {
            Some(index) => index,
            None => {
                // A window that is being enlarged would otherwise leave a picture of every size.
                self.0.retain(|picture| picture.idle == 0 || !has_format(picture));
                let color = Canvas::new(gpu, pipelines, viewport.end(), format)?;
                let depth = texture_descriptor(
                    "tilestage.depth",
                    viewport.end(),
                    DEPTH_FORMAT,
                    wgpu::TextureUsages::RENDER_ATTACHMENT,
                );
                let depth = gpu.texture(&depth)?.create_view(&Default::default());
                self.0.push(Crowd { color, depth, idle: 0 });
                self.0.len() - 1
            }
        };
        let picture = &mut self.0[index];
        picture.idle = 0;
        let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        let mut pass = begin_pass(
            encoder,
            "tilestage.crowd",
            &picture.color.view,
            None,
            clear,
            Some((&picture.depth, 1.0)),
        );
        super::frame::set_viewport(&mut pass, viewport);
        Ok((pass, picture.color.group.clone()))
    }

    pub fn bytes(&self) -> u64 {
        self.0
            .iter()
            .map(|picture| {
                texture_bytes(picture.color.view.texture()) + texture_bytes(picture.depth.texture())
            })
            .sum()
    }

    pub fn bind_groups(&self) -> usize {
        self.0.len()
    }
}
