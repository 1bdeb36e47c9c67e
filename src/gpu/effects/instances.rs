//! The instances of overlays and filter steps, as their shaders read them.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4, vec2, vec4};

use crate::Mask;
use crate::gpu::Gpu;
use crate::gpu::staging::{IDLE_FRAMES, Staging};
use crate::layout::Texel;
use crate::record::{FilterStep, Operation, Overlay, Schedule};

/// See `Instance` in `shaders/overlay.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(in crate::gpu) struct OverlayInstance {
    rect: Vec4,
    tint: Texel,
    rest: Texel,
    depth: Vec4,
}

impl OverlayInstance {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32x4, 2 => Uint32x4, 3 => Float32x4];

    pub fn new(overlay: &Overlay, schedule: &Schedule) -> Self {
        let Overlay { to, tint, clip, blend, depth, .. } = *overlay;
        let from = schedule.sheets[overlay.sheet].spot.at + overlay.from;
        Self {
            rect: corners(to.origin(), to.size()),
            tint,
            rest: [from.x, from.y, clip, blend as u32],
            depth,
        }
    }
}

/// See `Instance` in `shaders/filters.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(in crate::gpu) struct StepInstance {
    place: Vec4,
    inputs: [[Vec4; 2]; 2],
    values: [Vec4; 5],
}

impl StepInstance {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4,
    ];

    /// The step that fills `sheet`, which is on a page of this size.
    pub fn new(
        step: &FilterStep,
        schedule: &Schedule,
        sheet: usize,
        page: UVec2,
        linear: bool,
    ) -> Self {
        let rect =
            |sheet: usize| corners(schedule.sheets[sheet].spot.at, schedule.sheets[sheet].size);
        let at = |sheet: usize| schedule.sheets[sheet].spot.at.as_vec2();
        let mut inputs = step.inputs.map(|input| {
            let offset = at(input.sheet) + input.offset - at(sheet) * input.scale;
            [rect(input.sheet), vec4(input.scale, offset.x, offset.y, 0.0)]
        });
        let one = |value: Vec4| [value, Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::ZERO];
        let values = match step.operation {
            Operation::Copy | Operation::Resample => one(Vec4::ZERO),
            Operation::Blur { direction, sigma, radius } => {
                one(join(direction, vec2(sigma, radius)))
            }
            Operation::Distance { radius } => one(Vec4::X * radius),
            Operation::Grow { width, square } => one(vec4(width, square.into(), 0.0, 0.0)),
            Operation::Back { color, hollow } => {
                let color = if linear { color.to_linear() } else { color.to_array() };
                [color.into(), Vec4::X * f32::from(hollow), Vec4::ZERO, Vec4::ZERO, Vec4::ZERO]
            }
            Operation::Mask(Mask::Inside) => one(Vec4::X),
            Operation::Mask(Mask::Outside) => one(Vec4::Z - Vec4::X),
            Operation::Mask(Mask::Brightness) => one(Vec4::Y),
            Operation::Recolor(change) => {
                let columns = change.matrix;
                [columns.x_axis, columns.y_axis, columns.z_axis, columns.w_axis, change.offset]
            }
            Operation::Shade(index) => {
                let shading = &schedule.shadings[index];
                let (local, world) = (shading.local_from_sheet, shading.world_from_local);
                let columns = |matrix: glam::Mat2| Vec4::from(matrix.to_cols_array());
                // It has one input, so the room of the second holds its place in the world.
                inputs[1] = [columns(world.matrix2), join(world.translation, at(sheet))];
                let time = [0, 16, 32, 48].map(|shift| f32::from((shading.time >> shift) as u16));
                [
                    columns(local.matrix2),
                    join(local.translation, shading.on_screen),
                    join(shading.bounds.min, shading.bounds.size()),
                    shading.params,
                    time.into(),
                ]
            }
        };
        let unit = rect(sheet) / join(page.as_vec2(), page.as_vec2());
        Self { place: (unit * 2.0 - 1.0) * vec4(1.0, -1.0, 1.0, -1.0), inputs, values }
    }
}

fn join(first: Vec2, second: Vec2) -> Vec4 {
    (first, second).into()
}

fn corners(origin: UVec2, size: UVec2) -> Vec4 {
    join(origin.as_vec2(), (origin + size).as_vec2())
}

/// A buffer that each frame fills from its start. It follows the size that frames need.
pub(in crate::gpu) struct FrameBuffer {
    usage: wgpu::BufferUsages,
    pub buffer: Option<wgpu::Buffer>,
    /// Frames since one filled much of it.
    idle: u32,
}

impl FrameBuffer {
    pub fn new(usage: wgpu::BufferUsages) -> Self {
        Self { usage: usage | wgpu::BufferUsages::COPY_DST, buffer: None, idle: 0 }
    }

    pub fn fill(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        staging: &mut Staging,
        bytes: &[u8],
    ) {
        let len = bytes.len() as u64;
        self.idle = if len * 4 < self.bytes() { self.idle + 1 } else { 0 };
        self.buffer.take_if(|buffer| buffer.size() < len || self.idle > IDLE_FRAMES);
        if len > 0 {
            let buffer = self.buffer.get_or_insert_with(|| {
                gpu.device.create_buffer(&wgpu::BufferDescriptor {
                    label: Some("tilestage.effects"),
                    size: len.next_power_of_two(),
                    usage: self.usage,
                    mapped_at_creation: false,
                })
            });
            staging.write_buffer(encoder, buffer, 0, bytes);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.buffer.as_ref().map_or(0, wgpu::Buffer::size)
    }
}
