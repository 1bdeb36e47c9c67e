//! The textures that a pass needs beside the one that holds its picture.

use glam::UVec2;

use super::Target;
use super::device::{begin_pass, texture_descriptor};
use crate::{Color, View};

#[derive(Debug)]
pub(crate) struct Attachments {
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only a window resizes"))]
    pub size: UVec2,
    target: Target,
    multisampled: Option<wgpu::TextureView>,
    depth: Option<wgpu::TextureView>,
}

impl Attachments {
    pub fn new(device: &wgpu::Device, size: UVec2, target: Target) -> Self {
        let make = |format| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let descriptor = texture_descriptor("tilestage.attachment", size, format, usage);
            let descriptor = wgpu::TextureDescriptor { sample_count: target.samples, ..descriptor };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let multisampled = (target.samples != 1).then(|| make(target.format));
        Self { size, target, multisampled, depth: target.depth.map(make) }
    }

    /// Starts a pass that clears, and leaves its picture in `picture`. Depth is cleared to suit `views`.
    pub fn begin_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
        clear: Color,
        views: &[View],
    ) -> wgpu::RenderPass<'a> {
        let (view, resolve) =
            self.multisampled.as_ref().map_or((picture, None), |view| (view, Some(picture)));
        let load = wgpu::LoadOp::Clear(self.target.clear_color(clear));
        let depth = self.depth.as_ref().zip(Some(f32::from(!View::reverse_depth(views))));
        begin_pass(encoder, "tilestage.target", view, resolve, load, depth)
    }
}
