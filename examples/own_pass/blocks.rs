//! The program's own 3D renderer: a ruin of lit boxes, in plain wgpu. Y is up, and a unit is a metre.

use bytemuck::{Pod, Zeroable};
use tilestage::glam::{Mat4, Vec3, vec3};
use wgpu::util::DeviceExt as _;

pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;
pub const GROUND_SIDE: f32 = 15.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Block {
    center: Vec3,
    size: Vec3,
    /// In linear light.
    color: Vec3,
}

/// An islet with a ring of broken columns, a gate and an altar. The ground is at y = 0.
fn ruin() -> Vec<Block> {
    let (grass, soil, stone) =
        (vec3(0.16, 0.4, 0.09), vec3(0.25, 0.14, 0.07), vec3(0.6, 0.56, 0.5));
    let standing = |foot: Vec3, size: Vec3, color| Block {
        center: foot + Vec3::Y * size.y / 2.0,
        size,
        color,
    };
    let mut blocks = vec![
        standing(vec3(0.0, -0.3, 0.0), vec3(GROUND_SIDE, 0.3, GROUND_SIDE), grass),
        standing(vec3(0.0, -1.8, 0.0), vec3(GROUND_SIDE - 0.4, 1.5, GROUND_SIDE - 0.4), soil),
        standing(Vec3::ZERO, vec3(2.4, 0.3, 2.4), stone * 0.7),
        standing(vec3(0.0, 0.3, 0.0), vec3(1.2, 0.8, 1.2), stone),
        standing(vec3(0.0, 3.2, -4.0), vec3(4.0, 0.5, 1.0), stone * 0.9),
    ];
    let columns = [(-1.4, -4.0, 3.2), (1.4, -4.0, 3.2), (4.0, -1.4, 2.4), (4.0, 1.4, 1.0)];
    for (x, z, height) in columns.into_iter().flat_map(|(x, z, h)| [(x, z, h), (-x, -z, 4.2 - h)]) {
        blocks.push(standing(vec3(x, 0.0, z), vec3(1.0, 0.25, 1.0), stone * 0.7));
        blocks.push(standing(vec3(x, 0.25, z), vec3(0.7, height - 0.25, 0.7), stone));
    }
    blocks
}

pub struct Blocks {
    pipeline: wgpu::RenderPipeline,
    camera: wgpu::Buffer,
    group: wgpu::BindGroup,
    instances: wgpu::Buffer,
}

impl Blocks {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("blocks.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("blocks"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Block>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3],
                })],
            },
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let camera = buffer(&[0; 64], wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        let instances = buffer(bytemuck::cast_slice(&ruin()), wgpu::BufferUsages::VERTEX);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("camera"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() }],
        });
        Self { pipeline, camera, group, instances }
    }

    pub fn draw(&self, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass, clip_from_world: Mat4) {
        queue.write_buffer(&self.camera, 0, bytemuck::bytes_of(&clip_from_world));
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..36, 0..self.instances.size() as u32 / size_of::<Block>() as u32);
    }
}

/// The multisampled colour and the depth of a pass.
pub struct Attachments {
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
}

impl Attachments {
    pub fn new(device: &wgpu::Device, output: &wgpu::Texture) -> Self {
        let [color, depth] = [output.format(), DEPTH].map(|format| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: output.size(),
                mip_level_count: 1,
                sample_count: SAMPLES,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        });
        Self { color, depth }
    }

    pub fn fit(&self, output: &wgpu::Texture) -> bool {
        self.color.texture().size() == output.size()
    }

    pub fn begin_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        output: &wgpu::Texture,
        sky: wgpu::Color,
    ) -> wgpu::RenderPass<'a> {
        let store = wgpu::StoreOp::Discard;
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: Some(&output.create_view(&Default::default())),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(sky), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
