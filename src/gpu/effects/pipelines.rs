//! The pipelines of overlays and filter steps, made on first use and kept.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::instances::{OverlayInstance, StepInstance};
use crate::assets::MaterialShader;
use crate::gpu::pipelines::{Pipelines, blend_state, depth_state};
use crate::gpu::shaders::{common, wgsl, with_material};
use crate::gpu::{Gpu, Target};
use crate::layout::feature;
use crate::{Blend, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::gpu) enum EffectShader {
    /// Modes that share a pipeline have the same `blend` here.
    Overlay { blend: Blend, features: u32, reversed_depth: bool },
    /// A function of `shaders/steps.wgsl`.
    Step(&'static str),
    /// With the serial number of its material's shader.
    Shade(u32),
}

impl EffectShader {
    /// For a sheet that stands for the whole pass, and so replaces it where it is clear too.
    pub const WHOLE_PASS: Self =
        Self::Overlay { blend: Blend::Replace, features: 0, reversed_depth: false };

    /// The last is what `Lens::depth` gives.
    pub fn overlay(blend: Blend, clips: bool, (depth, reversed_depth): (u32, bool)) -> Self {
        let blend = match blend {
            Blend::Add => Blend::Normal,
            _ if blend.reads_backdrop() => Blend::Overlay,
            _ => blend,
        };
        let features = (u32::from(clips) * feature::CLIPS) | blend.features() | depth;
        Self::Overlay { blend, features, reversed_depth }
    }

    /// Enough to cover every line of their source.
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        let steps = ["copy", "resample", "blur", "row_distance", "grow", "back", "recolor", "mask"];
        let overlays = [Blend::Replace, Blend::Overlay]
            .map(|blend| Self::overlay(blend, true, (feature::DEPTH, false)));
        steps.map(Self::Step).into_iter().chain(overlays).chain([Self::Shade(0)])
    }

    pub fn source(self, width_shift: u32, material: Option<&MaterialShader>) -> String {
        use Blend::{Add, ColorBurn, ColorDodge, Darken, Difference};
        use Blend::{HardLight, Lighten, Overlay, SoftLight};
        let start = |features| common(width_shift, features) + wgsl!("atlas");
        let step = |name, rest| start(0) + &wgsl!("filters").replace("STEP", name) + rest;
        match self {
            Self::Overlay { blend, features, .. } => {
                let modes = [
                    Add, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
                    Difference,
                ];
                let constant = |mode: Blend| {
                    format!(
                        "const BLEND_{} = {}u;\n",
                        format!("{mode:?}").to_uppercase(),
                        mode as u32
                    )
                };
                let mixing = match blend.reads_backdrop() {
                    true => wgsl!("backdrop"),
                    false => {
                        "fn mixed_with_backdrop(color: vec4f, in: Laid) -> vec4f { return color; }"
                    }
                };
                let ours = start(features) + &modes.map(constant).concat() + wgsl!("overlay");
                with_material(ours + mixing, None)
            }
            Self::Step(name) => with_material(step(name, wgsl!("steps")), None),
            Self::Shade(_) => with_material(step("shade", wgsl!("shade")), material),
        }
    }
}

/// With the material's shader that it was made from, if any.
type Made = (wgpu::RenderPipeline, Option<Weak<MaterialShader>>);

#[derive(Default)]
pub(in crate::gpu) struct EffectPipelines(FxHashMap<(EffectShader, Target), Made>);

impl EffectPipelines {
    /// Drops those of shaders that no material has any more.
    pub fn drop_unused(&mut self) {
        self.0.retain(|_, (_, shader)| shader.as_ref().is_none_or(|it| it.strong_count() > 0));
    }

    /// Fails if the device cannot draw to such a target.
    pub fn get(
        &mut self,
        (gpu, shared): (&Gpu, &mut Pipelines),
        shader: EffectShader,
        material: Option<&Arc<MaterialShader>>,
        target: Target,
    ) -> Result<wgpu::RenderPipeline> {
        if let Some((pipeline, _)) = self.0.get(&(shader, target)) {
            return Ok(pipeline.clone());
        }
        let pipeline = make(gpu, shared, shader, material, target)?;
        self.0.insert((shader, target), (pipeline.clone(), material.map(Arc::downgrade)));
        shared.newly_made += 1;
        Ok(pipeline)
    }
}

#[cold]
fn make(
    gpu: &Gpu,
    shared: &mut Pipelines,
    shader: EffectShader,
    material: Option<&Arc<MaterialShader>>,
    target: Target,
) -> Result<wgpu::RenderPipeline> {
    profiling::scope!("make pipeline");
    let theirs = material.map(|material| shared.add_material(material).clone());
    let texture = &shared.texture_layout;
    let layouts = [&shared.scene_layout, theirs.as_ref().unwrap_or(texture), texture].map(Some);
    let (stride, attributes, blend, groups) = match shader {
        EffectShader::Overlay { blend, .. } => (
            size_of::<OverlayInstance>(),
            OverlayInstance::ATTRIBUTES,
            blend_state(blend),
            2 + usize::from(blend.reads_backdrop()),
        ),
        _ => (size_of::<StepInstance>(), StepInstance::ATTRIBUTES, None, 3),
    };
    let depth_stencil = match shader {
        EffectShader::Overlay { features, reversed_depth, .. } => {
            depth_state(target, features, reversed_depth)
        }
        _ => depth_state(target, 0, false),
    };
    let source = shader.source(shared.width_shift, material.map(|material| &**material));
    let label = Some("tilestage.effect");
    gpu.validated(|device| {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &layouts[..groups],
            immediate_size: 0,
        });
        let step_mode = wgpu::VertexStepMode::Instance;
        let instances =
            wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes };
        let color = wgpu::ColorTargetState { blend, ..target.format.into() };
        let (entry_point, compilation_options) =
            (None, wgpu::PipelineCompilationOptions::default());
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point,
                compilation_options: compilation_options.clone(),
                buffers: &[Some(instances)],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil,
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point,
                compilation_options,
                targets: &[Some(color)],
            }),
            multiview_mask: None,
            cache: None,
        })
    })
}
