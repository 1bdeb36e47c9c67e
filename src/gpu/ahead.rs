//! A render pass on a texture, ahead of the game's pass.

use std::ops::Range;

use super::device::extent;
use crate::PixelRect;

#[derive(Clone)]
pub(super) struct Ahead {
    pub color: wgpu::TextureView,
    /// Where it is drawn first, if it has several samples.
    pub samples: Option<wgpu::TextureView>,
    /// With the value that is farthest.
    pub depth: Option<(wgpu::TextureView, f32)>,
    pub clears: bool,
    pub clear_color: wgpu::Color,
    /// Where to copy a part of it afterwards, if it ends only so that the next can read that.
    pub copy: Option<(wgpu::Texture, PixelRect)>,
    /// Of the frame's views ahead.
    pub views: Range<usize>,
}

impl Ahead {
    pub fn new(color: &wgpu::TextureView, clears: bool) -> Self {
        let (color, clear_color) = (color.clone(), wgpu::Color::TRANSPARENT);
        Self { color, samples: None, depth: None, clears, clear_color, copy: None, views: 0..0 }
    }

    pub fn run(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        let color = wgpu::RenderPassColorAttachment {
            view: self.samples.as_ref().unwrap_or(&self.color),
            depth_slice: None,
            resolve_target: self.samples.as_ref().map(|_| &self.color),
            ops: self.operations(self.clear_color, self.samples.is_none()),
        };
        let depth =
            self.depth.as_ref().map(|(view, farthest)| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(self.operations(*farthest, false)),
                stencil_ops: view
                    .texture()
                    .format()
                    .has_stencil_aspect()
                    .then(|| self.operations(0, false)),
            });
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("tilestage.picture"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth,
            ..Default::default()
        }));
        if let Some((to, rect)) = &self.copy {
            let origin = wgpu::Origin3d { x: rect.x, y: rect.y, z: 0 };
            let [from, to] = [self.color.texture(), to]
                .map(|texture| wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() });
            encoder.copy_texture_to_texture(from, to, extent(rect.size()));
        }
    }

    fn operations<T>(&self, clear: T, is_result: bool) -> wgpu::Operations<T> {
        let is_needed = is_result || self.copy.is_some();
        wgpu::Operations {
            load: if self.clears { wgpu::LoadOp::Clear(clear) } else { wgpu::LoadOp::Load },
            store: if is_needed { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard },
        }
    }
}
