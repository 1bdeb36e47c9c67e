//! Pipelines, made on first use and kept, and the fixed objects that they share.

use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};
use wgpu::{BindingType, TextureSampleType, TextureViewDimension};

use super::shaders::Shader;
use super::triangles::IndexBuffers;
use super::uniform::ViewUniform;
use super::{Gpu, Target};
use crate::assets::MaterialShader;
use crate::layout::feature;
use crate::layout::material_bits::FIRST_SAMPLER;
use crate::record::MAX_QUADS;
use crate::{Blend, Result};

pub(super) const DATA_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
/// A scattered texel: its address, then its four words.
pub(super) const POINT_BYTES: usize = 20;

const COLOR: TextureSampleType = TextureSampleType::Float { filterable: true };
const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

/// What a pipeline has besides its shader and its target.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub blend: Blend,
    pub reversed_depth: bool,
}

pub(super) type Key = (Shader, State, Target);

/// A pipeline, and its module.
type Made = (wgpu::RenderPipeline, wgpu::ShaderModule);

pub(super) struct Pipelines {
    gpu: Gpu,
    /// The integer textures are `1 << width_shift` texels wide.
    pub width_shift: u32,
    pub scene_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    pub sampler: wgpu::Sampler,
    /// Two triangles for each of `MAX_QUADS` quads.
    pub indices: wgpu::Buffer,
    pub triangles: IndexBuffers,
    modules: FxHashMap<Shader, wgpu::ShaderModule>,
    made: FxHashMap<Key, wgpu::RenderPipeline>,
    /// How many of those are new since this was last reset.
    pub newly_made: u32,
    /// In the order of `shaders/material_inputs.wgsl`.
    pub material_samplers: [wgpu::Sampler; 4],
    /// By serial number.
    materials: FxHashMap<u32, (Weak<MaterialShader>, wgpu::BindGroupLayout)>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let device = &gpu.device;
        let layout =
            |label, types: &[BindingType]| layout(device, label, (0..).zip(types.iter().copied()));
        let data = texture(TextureSampleType::Uint, TextureViewDimension::D2);
        let view = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size_of::<ViewUniform>() as u64),
        };
        let indices: Vec<u16> = (0..MAX_QUADS as u16)
            .flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner))
            .collect();
        Self {
            gpu: gpu.clone(),
            width_shift: gpu.max_texture_side().min(4096).ilog2(),
            scene_layout: layout(
                "tilestage.scene",
                &[view, data, data, texture(COLOR, TextureViewDimension::D2Array), SAMPLER],
            ),
            texture_layout: layout(
                "tilestage.texture",
                &[texture(COLOR, TextureViewDimension::D2)],
            ),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("tilestage.linear"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
            indices: gpu.buffer_with(
                "tilestage.quads",
                bytemuck::cast_slice(&indices),
                wgpu::BufferUsages::INDEX,
            ),
            triangles: IndexBuffers::default(),
            modules: FxHashMap::default(),
            made: FxHashMap::default(),
            newly_made: 0,
            material_samplers: std::array::from_fn(|index| {
                let filter = [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear][index / 2];
                let wrap = [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat][index % 2];
                device.create_sampler(&wgpu::SamplerDescriptor {
                    label: Some("tilestage.material"),
                    address_mode_u: wrap,
                    address_mode_v: wrap,
                    mag_filter: filter,
                    min_filter: filter,
                    ..Default::default()
                })
            }),
            materials: FxHashMap::default(),
        }
    }

    /// Binds one colour texture. Fails if it cannot be sampled with a filter.
    pub fn texture_group(&self, view: &wgpu::TextureView) -> Result<wgpu::BindGroup> {
        self.gpu.validated(|device| {
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("tilestage.texture"),
                layout: &self.texture_layout,
                entries: &[wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(view),
                }],
            })
        })
    }

    /// Makes a material's shader known, for pipelines to name. Returns the layout of its bindings.
    pub fn add_material(&mut self, shader: &Arc<MaterialShader>) -> &wgpu::BindGroupLayout {
        let make = || {
            let (ty, has_dynamic_offset, min_binding_size) =
                (wgpu::BufferBindingType::Uniform, false, None);
            let buffer = (
                shader.uniforms.binding,
                BindingType::Buffer { ty, has_dynamic_offset, min_binding_size },
            );
            let textures =
                shader.textures.iter().map(|it| (it.1, texture(COLOR, TextureViewDimension::D2)));
            let types = (shader.uniforms.bytes > 0).then_some(buffer).into_iter().chain(textures);
            let types = types.chain((FIRST_SAMPLER..).zip([SAMPLER; 4]));
            (Arc::downgrade(shader), layout(&self.gpu.device, "tilestage.material", types))
        };
        &self.materials.entry(shader.serial).or_insert_with(make).1
    }

    /// Drops what was made for shaders that no material has any more.
    pub fn drop_unused_materials(&mut self) {
        let count = self.materials.len();
        self.materials.retain(|_, (shader, _)| shader.strong_count() > 0);
        if self.materials.len() < count {
            let is_live = |shader: &Shader| {
                shader.material() == 0 || self.materials.contains_key(&shader.material())
            };
            self.modules.retain(|shader, _| is_live(shader));
            self.made.retain(|(shader, ..), _| is_live(shader));
        }
    }

    /// One that blends normally. Fails if the device cannot draw to such a target.
    pub fn get(&mut self, shader: Shader, target: Target) -> Result<&wgpu::RenderPipeline> {
        self.get_with((shader, State::default(), target))
    }

    pub fn get_with(&mut self, key: Key) -> Result<&wgpu::RenderPipeline> {
        if !self.made.contains_key(&key) {
            self.keep(key, self.make(key)?);
        }
        Ok(&self.made[&key])
    }

    /// Makes those that are new on several threads, since a driver can take a third of a second over
    /// each. One that fails is left for `get_with` to report.
    pub fn make_side_by_side(&mut self, mut keys: Vec<Key>) {
        let mut seen = FxHashSet::default();
        keys.retain(|key| !self.made.contains_key(key) && seen.insert(*key));
        // OpenGL has one context, which threads would only wait for.
        if keys.len() > 1 && self.gpu.device.adapter_info().backend != wgpu::Backend::Gl {
            for (key, made) in super::threads::map(&keys, |key| (key, self.make(key))) {
                made.into_iter().for_each(|made| self.keep(key, made));
            }
        }
    }

    fn keep(&mut self, key: Key, (pipeline, module): Made) {
        self.made.insert(key, pipeline);
        self.modules.insert(key.0, module);
        self.newly_made += 1;
    }

    #[cold]
    fn make(&self, (shader, state, target): Key) -> Result<Made> {
        profiling::scope!("make pipeline");
        let (label, material) = (Some("tilestage"), self.materials.get(&shader.material()));
        let module = &self.modules.get(&shader).cloned().map_or_else(
            || {
                let theirs = material.and_then(|material| material.0.upgrade());
                let source = wgpu::ShaderSource::Wgsl(
                    shader.source(self.width_shift, theirs.as_deref()).into(),
                );
                let descriptor = wgpu::ShaderModuleDescriptor { label, source };
                self.gpu.validated(|device| device.create_shader_module(descriptor))
            },
            Ok,
        )?;
        let features = shader.features();
        let has = |wanted: u32| features & wanted != 0;
        let layouts = [
            matches!(shader, Shader::Quads(..)).then_some(&self.scene_layout),
            material.map(|material| &material.1),
            (has(feature::OWN_TEXTURE) || shader == Shader::Composite)
                .then_some(&self.texture_layout),
        ];
        let bind_group_layouts = &layouts.into_iter().filter(Option::is_some).collect::<Vec<_>>();
        let (scatters, first_wins) = (shader == Shader::Scatter, has(feature::FRONT_TO_BACK));
        let points = [Some(wgpu::VertexBufferLayout {
            array_stride: POINT_BYTES as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Uint32, 1 => Uint32x4],
        })];
        let pipeline = self.gpu.validated(|device| {
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts,
                immediate_size: 0,
            });
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label,
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: if scatters { &points } else { &[] },
                },
                primitive: wgpu::PrimitiveState {
                    topology: if scatters {
                        wgpu::PrimitiveTopology::PointList
                    } else {
                        wgpu::PrimitiveTopology::TriangleList
                    },
                    ..Default::default()
                },
                depth_stencil: depth_state(target, features, state.reversed_depth),
                multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: target.format,
                        blend: blend_state(state.blend).filter(|_| !scatters && !first_wins),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
        })?;
        Ok((pipeline, module.clone()))
    }
}

pub(super) fn blend_state(blend: Blend) -> Option<wgpu::BlendState> {
    use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let [color, alpha] = match blend {
        Blend::Multiply => [(Dst, Zero), (One, OneMinusSrcAlpha)],
        Blend::Screen => [(One, OneMinusSrc), (One, OneMinusSrcAlpha)],
        Blend::Erase => [(Zero, OneMinusSrcAlpha); 2],
        Blend::Replace => return None,
        _ => [(One, OneMinusSrcAlpha); 2],
    }
    .map(|(src_factor, dst_factor)| wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    });
    Some(wgpu::BlendState { color, alpha })
}

fn texture(sample_type: TextureSampleType, view_dimension: TextureViewDimension) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

fn layout(
    device: &wgpu::Device,
    label: &str,
    types: impl Iterator<Item = (u32, BindingType)>,
) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = types.map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

/// How a shader with these features meets the target's depth buffer, if it has one.
pub(super) fn depth_state(
    target: Target,
    features: u32,
    reversed: bool,
) -> Option<wgpu::DepthStencilState> {
    let has = |wanted: u32| features & wanted != 0;
    target.depth.map(|format| wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(has(feature::FRONT_TO_BACK | feature::WRITES_DEPTH)),
        depth_compare: Some(match (has(feature::DEPTH), reversed) {
            // No quad is nearer than those before it, so only the first at a pixel gets through.
            _ if has(feature::FRONT_TO_BACK) => wgpu::CompareFunction::Less,
            (false, _) => wgpu::CompareFunction::Always,
            (_, false) => wgpu::CompareFunction::LessEqual,
            (_, true) => wgpu::CompareFunction::GreaterEqual,
        }),
        stencil: Default::default(),
        bias: Default::default(),
    })
}
