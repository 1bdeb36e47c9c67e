//! Pipelines, made on first use and kept, and the fixed objects that they share.

use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt as _;

use super::shaders::Shader;
use super::uniform::ViewUniform;
use super::{Gpu, Target};
use crate::Result;
use crate::layout::feature;
use crate::record::MAX_QUADS;

pub(super) const DATA_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
/// A scattered texel: its address, then its four words.
pub(super) const POINT_BYTES: usize = 20;

pub(super) struct Pipelines {
    gpu: Gpu,
    /// The integer textures are `1 << width_shift` texels wide.
    pub width_shift: u32,
    pub scene_layout: wgpu::BindGroupLayout,
    texture_layout: wgpu::BindGroupLayout,
    pub sampler: wgpu::Sampler,
    /// Two triangles for each of `MAX_QUADS` quads.
    pub indices: wgpu::Buffer,
    modules: FxHashMap<Shader, wgpu::ShaderModule>,
    made: FxHashMap<(Shader, Target), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::{BindingType, TextureSampleType, TextureViewDimension};

        let device = &gpu.device;
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let layout = |label, types: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(label),
                entries: &entries,
            })
        };
        let (data, color) = (
            texture(TextureSampleType::Uint, TextureViewDimension::D2),
            TextureSampleType::Float { filterable: true },
        );
        let view = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size_of::<ViewUniform>() as u64),
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let indices: Vec<u16> = (0..MAX_QUADS as u16)
            .flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner))
            .collect();
        Self {
            gpu: gpu.clone(),
            width_shift: gpu.max_texture_side().min(4096).ilog2(),
            scene_layout: layout(
                "tilestage.scene",
                &[view, data, data, texture(color, TextureViewDimension::D2Array), sampler],
            ),
            texture_layout: layout(
                "tilestage.texture",
                &[texture(color, TextureViewDimension::D2)],
            ),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("tilestage.linear"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
            indices: device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("tilestage.quads"),
                contents: bytemuck::cast_slice(&indices),
                usage: wgpu::BufferUsages::INDEX,
            }),
            modules: FxHashMap::default(),
            made: FxHashMap::default(),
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

    /// Fails if the device cannot draw to such a target.
    pub fn get(&mut self, shader: Shader, target: Target) -> Result<&wgpu::RenderPipeline> {
        if !self.made.contains_key(&(shader, target)) {
            let pipeline = self.make(shader, target)?;
            self.made.insert((shader, target), pipeline);
        }
        Ok(&self.made[&(shader, target)])
    }

    #[cold]
    fn make(&mut self, shader: Shader, target: Target) -> Result<wgpu::RenderPipeline> {
        profiling::scope!("make pipeline");
        let label = Some("tilestage");
        let module = &*self.modules.entry(shader).or_insert_with(|| {
            let source = wgpu::ShaderSource::Wgsl(shader.source(self.width_shift).into());
            self.gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source })
        });
        let has =
            |wanted: u32| matches!(shader, Shader::Quads(_, features) if features & wanted != 0);
        let (scene, texture) = (Some(&self.scene_layout), Some(&self.texture_layout));
        let bind_group_layouts: &[_] = match shader {
            Shader::Quads(..) if has(feature::OWN_TEXTURE) => &[scene, texture],
            Shader::Quads(..) => &[scene],
            Shader::Composite => &[texture],
            Shader::Scatter => &[],
        };
        let (scatters, first_wins) = (shader == Shader::Scatter, has(feature::FRONT_TO_BACK));
        let points = [Some(wgpu::VertexBufferLayout {
            array_stride: POINT_BYTES as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Uint32, 1 => Uint32x4],
        })];
        self.gpu.validated(|device| {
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
                // No quad is nearer than those before it, so `Less` lets only the first at a pixel through.
                depth_stencil: target.depth.map(|format| wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: Some(first_wins),
                    depth_compare: Some(if first_wins {
                        wgpu::CompareFunction::Less
                    } else {
                        wgpu::CompareFunction::Always
                    }),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: target.format,
                        blend: (!scatters && !first_wins)
                            .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}
