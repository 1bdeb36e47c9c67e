//! Draw calls with their GPU objects, and issuing them to a pass or a bundle alike.

use std::ops::Range;

use super::{Gpu, Target};
use crate::Result;

#[derive(Clone, PartialEq)]
pub(super) struct Call {
    pub pipeline: wgpu::RenderPipeline,
    pub material: Option<wgpu::BindGroup>,
    pub texture: Option<wgpu::BindGroup>,
    /// A mesh's indices, all of which each instance draws. Otherwise an instance draws `quads`.
    pub triangles: Option<wgpu::Buffer>,
    pub writes_depth: bool,
    pub instances: Range<u32>,
    pub quads: Range<u32>,
}

/// What all the calls of one view of one scene bind.
#[derive(Clone, Copy)]
pub(super) struct Bindings<'a> {
    pub scene: &'a wgpu::BindGroup,
    pub view_offset: u32,
    pub indices: &'a wgpu::Buffer,
}

/// A macro, since wgpu's `RenderEncoder` trait would tie the calls' lifetime to the game's pass.
macro_rules! issue {
    ($encoder:expr, $bindings:expr, $calls:expr) => {
        $encoder.set_bind_group(0, $bindings.scene, &[$bindings.view_offset]);
        let (mut pipeline, mut bound) = (None, None);
        for call in $calls {
            if pipeline.replace(&call.pipeline) != Some(&call.pipeline) {
                $encoder.set_pipeline(&call.pipeline);
            }
            for (group, index) in call.material.iter().chain(&call.texture).zip(1..) {
                $encoder.set_bind_group(index, group, &[]);
            }
            let (buffer, format, indices) = match &call.triangles {
                Some(buffer) => (buffer, wgpu::IndexFormat::Uint32, 0..(buffer.size() / 4) as u32),
                None => (
                    $bindings.indices,
                    wgpu::IndexFormat::Uint16,
                    call.quads.start * 6..call.quads.end * 6,
                ),
            };
            if bound.replace(buffer) != Some(buffer) {
                $encoder.set_index_buffer(buffer.slice(..), format);
            }
            $encoder.draw_indexed(indices, 0, call.instances.clone());
        }
    };
}

impl Bindings<'_> {
    pub fn draw(self, pass: &mut wgpu::RenderPass, calls: &[Call]) {
        issue!(pass, self, calls);
    }

    pub fn bundle(self, gpu: &Gpu, target: Target, calls: &[Call]) -> Result<wgpu::RenderBundle> {
        let label = Some("tilestage.recording");
        let mut encoder =
            gpu.device.create_render_bundle_encoder(&wgpu::RenderBundleEncoderDescriptor {
                label,
                color_formats: &[Some(target.format)],
                depth_stencil: target.depth.map(|format| wgpu::RenderBundleDepthStencil {
                    format,
                    depth_read_only: !calls.iter().any(|call| call.writes_depth),
                    stencil_read_only: true,
                }),
                sample_count: target.samples,
                multiview: None,
            });
        issue!(encoder, self, calls);
        // Other calls do nothing on a lost device, but this one panics.
        gpu.check_not_lost()?;
        Ok(encoder.finish(&wgpu::RenderBundleDescriptor { label }))
    }
}
