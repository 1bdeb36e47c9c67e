//! Runs the schedule of groups' pictures: their textures, buffers and pipelines.

mod attachments;
mod instances;
mod passes;
mod pipelines;
mod warm_up;

use attachments::Attachments;
use instances::{FrameBuffer, OverlayInstance, StepInstance};
use pipelines::EffectPipelines;
pub(super) use pipelines::EffectShader;
use wgpu::BufferUsages;

use super::Gpu;
use super::staging::Staging;

/// What a renderer keeps for the effects of all its scenes.
pub(super) struct Effects {
    pub pipelines: EffectPipelines,
    pub attachments: Attachments,
    /// The views of pictures. They have a buffer of their own, so that no bundle minds it growing.
    pub views: FrameBuffer,
    /// Of overlays, and of filter steps.
    instances: [FrameBuffer; 2],
    overlays: Vec<OverlayInstance>,
    steps: Vec<StepInstance>,
}

impl Effects {
    pub fn new() -> Self {
        Self {
            pipelines: EffectPipelines::default(),
            attachments: Attachments::default(),
            views: FrameBuffer::new(BufferUsages::UNIFORM),
            instances: [(); 2].map(|()| FrameBuffer::new(BufferUsages::VERTEX)),
            overlays: Vec::new(),
            steps: Vec::new(),
        }
    }

    /// Uploads the instances of the commands that have been built, and returns their buffers.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        staging: &mut Staging,
    ) -> [Option<wgpu::Buffer>; 2] {
        self.instances[0].fill(gpu, encoder, staging, bytemuck::cast_slice(&self.overlays));
        self.instances[1].fill(gpu, encoder, staging, bytemuck::cast_slice(&self.steps));
        self.overlays.clear();
        self.steps.clear();
        self.instances.each_ref().map(|it| it.buffer.clone())
    }

    pub fn bytes(&self) -> u64 {
        self.instances.iter().chain([&self.views]).map(FrameBuffer::bytes).sum::<u64>()
            + self.attachments.bytes()
    }
}
