//! An array of texels on the GPU, and the cheapest way to send it what has changed.
//!
//! It is an integer texture, since WebGL2 has no storage buffers. Rows in which much has changed
//! are copied whole. The other changes go up as one list, which the GPU scatters.

use std::ops::Range;

use glam::{UVec2, uvec2};

use super::device::{begin_pass, extent, texture_bytes, texture_descriptor};
use super::pipelines::{DATA_FORMAT, POINT_BYTES, Pipelines};
use super::shaders::Shader;
use super::staging::{IDLE_FRAMES, Staging};
use super::{Gpu, Target};
use crate::Result;
use crate::error::check;
use crate::layout::Texel;
use crate::record::bits;

/// Up to this many copies cost less than a pass.
const FEW_COPIES: usize = 6;
/// The most texels in one copy, which keeps staging buffers within any device's limit.
const MAX_COPY: u32 = 1 << 20;
/// A buffer of changes up to this size is kept for good.
const KEPT_BYTES: u64 = 256 << 10;

pub(super) struct DataTexture {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl DataTexture {
    /// A texture that holds `texels`, with some room to spare, and more if it has had to `grow`.
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, texels: &[Texel], grow: bool) -> Result<Self> {
        let (width, max_rows) = (1 << pipelines.width_shift, gpu.max_texture_side());
        let limit = u64::from(width) * u64::from(max_rows) * 16;
        check::limit(
            "the size of a scene's data in bytes, on this device,",
            texels.len() as u64 * 16,
            limit,
        )?;
        let rows = (texels.len() as u32).div_ceil(width);
        let rows = (rows + if grow { rows / 2 } else { (rows / 4).min(32) } + 1).min(max_rows);
        use wgpu::TextureUsages as Usages;
        let usage = Usages::TEXTURE_BINDING
            | Usages::COPY_DST
            | Usages::COPY_SRC
            | Usages::RENDER_ATTACHMENT;
        let texture = gpu.texture(&texture_descriptor(
            "tilestage.data",
            uvec2(width, rows),
            DATA_FORMAT,
            usage,
        ))?;
        Ok(Self { view: texture.create_view(&Default::default()), texture })
    }

    pub fn holds(&self, len: usize) -> bool {
        len <= self.texture.width() as usize * self.texture.height() as usize
    }

    pub fn bytes(&self) -> u64 {
        texture_bytes(&self.texture)
    }

    pub fn copy_from(&self, encoder: &mut wgpu::CommandEncoder, smaller: &Self) {
        encoder.copy_texture_to_texture(
            smaller.texture.as_image_copy(),
            self.texture.as_image_copy(),
            smaller.texture.size(),
        );
    }

    /// Writes through the queue, which is before any encoder's work. Returns the bytes written.
    pub fn write_now(&self, gpu: &Gpu, texels: &[Texel], range: Range<u32>) -> u64 {
        self.each_rectangle(texels, range.clone(), |to, layout, size, bytes| {
            gpu.queue.write_texture(to, bytes, layout, extent(size));
        });
        range.len() as u64 * 16
    }

    fn write(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        staging: &mut Staging,
        texels: &[Texel],
        range: Range<u32>,
    ) {
        self.each_rectangle(texels, range, |to, layout, size, bytes| {
            let alignment = if size.y > 1 { wgpu::COPY_BYTES_PER_ROW_ALIGNMENT } else { 16 };
            if let Some((buffer, offset)) = staging.stage(bytes, alignment.into()) {
                let from = wgpu::TexelCopyBufferInfo {
                    buffer: &buffer,
                    layout: wgpu::TexelCopyBufferLayout { offset, ..layout },
                };
                encoder.copy_buffer_to_texture(from, to, extent(size));
            }
        });
    }

    /// Cuts a range into the end of a row, whole rows, and the start of a row.
    fn each_rectangle(
        &self,
        texels: &[Texel],
        Range { mut start, end }: Range<u32>,
        mut copy: impl FnMut(wgpu::TexelCopyTextureInfo, wgpu::TexelCopyBufferLayout, UVec2, &[u8]),
    ) {
        let width = self.texture.width();
        while start < end {
            let (x, y, left) = (start % width, start / width, (end - start).min(MAX_COPY));
            let size = if x == 0 && left >= width {
                uvec2(width, left / width)
            } else {
                uvec2(left.min(width - x), 1)
            };
            let to = wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..self.texture.as_image_copy()
            };
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: (size.y > 1).then_some(width * 16),
                ..Default::default()
            };
            copy(
                to,
                layout,
                size,
                bytemuck::cast_slice(&texels[start as usize..][..size.element_product() as usize]),
            );
            start += size.element_product();
        }
    }
}

/// Sends changes to data textures. Its lists are kept, so that a frame allocates nothing.
#[derive(Default)]
pub(super) struct Scatter {
    /// Groups of 64 texels, with a bit for each that changed.
    pub changes: Vec<(u32, u64)>,
    per_row: Vec<u32>,
    dense_rows: Vec<u32>,
    points: Vec<[u32; POINT_BYTES / 4]>,
    buffer: Option<wgpu::Buffer>,
    /// Frames since an upload filled a good part of the buffer.
    idle: u32,
}

impl Scatter {
    pub fn bytes(&self) -> u64 {
        self.buffer.as_ref().map_or(0, wgpu::Buffer::size)
    }

    /// Gives back the room that a burst of changes took, once it has long been idle.
    pub fn begin_frame(&mut self) {
        self.idle = self.idle.saturating_add(1);
        if self.idle > IDLE_FRAMES && self.bytes() > KEPT_BYTES {
            *self = Self::default();
        }
    }

    /// Sends the texels that `changes` names.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        pipelines: &mut Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        staging: &mut Staging,
        data: &DataTexture,
        texels: &[Texel],
    ) -> Result<()> {
        profiling::scope!("upload changes");
        let runs = |word: u64| (word & !(word << 1)).count_ones() as usize;
        if self.changes.len() <= FEW_COPIES
            && self.changes.iter().map(|change| runs(change.1)).sum::<usize>() <= FEW_COPIES
        {
            for &(group, word) in &self.changes {
                for (first, last) in bits(word & !(word << 1)).zip(bits(word & !(word >> 1))) {
                    data.write(
                        encoder,
                        staging,
                        texels,
                        group * 64 + first as u32..group * 64 + last as u32 + 1,
                    );
                }
            }
            return Ok(());
        }

        self.sort_out(texels, pipelines.width_shift);
        for rows in self.dense_rows.chunk_by(|a, b| a + 1 == *b) {
            let end =
                ((rows[rows.len() - 1] + 1) << pipelines.width_shift).min(texels.len() as u32);
            data.write(encoder, staging, texels, rows[0] << pipelines.width_shift..end);
        }
        for points in self.points.chunks(MAX_COPY as usize) {
            let bytes: &[u8] = bytemuck::cast_slice(points);
            self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
            let buffer = self.buffer.get_or_insert_with(|| {
                gpu.device.create_buffer(&wgpu::BufferDescriptor {
                    label: Some("tilestage.changes"),
                    size: (bytes.len() as u64 * 3 / 2).next_power_of_two(),
                    usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                    mapped_at_creation: false,
                })
            });
            if bytes.len() as u64 * 8 > buffer.size() {
                self.idle = 0;
            }
            staging.write_buffer(encoder, buffer, 0, bytes);
            let pipeline = pipelines.get(Shader::Scatter, Target::new(DATA_FORMAT))?;
            let mut pass = begin_pass(
                encoder,
                "tilestage.scatter",
                &data.view,
                None,
                wgpu::LoadOp::Load,
                None,
            );
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..points.len() as u32, data.texture.height()..data.texture.height() + 1);
        }
        Ok(())
    }

    /// Splits the changes into dense rows and single points.
    fn sort_out(&mut self, texels: &[Texel], width_shift: u32) {
        let row_of = |group: u32| ((group * 64) >> width_shift) as usize;
        // A point costs the GPU about as much as three texels of a copy.
        let dense = (1 << width_shift) / 3;
        self.per_row.resize(self.per_row.len().max((texels.len() >> width_shift) + 1), 0);
        self.dense_rows.clear();
        self.points.clear();
        for &(group, word) in &self.changes {
            let count = &mut self.per_row[row_of(group)];
            let was_sparse = *count < dense;
            *count += word.count_ones();
            self.dense_rows.extend((was_sparse && *count >= dense).then_some(row_of(group) as u32));
        }
        for &(group, word) in
            self.changes.iter().filter(|change| self.per_row[row_of(change.0)] < dense)
        {
            for address in bits(word).map(|bit| group * 64 + bit as u32) {
                let [a, b, c, d] = texels[address as usize];
                self.points.push([address, a, b, c, d]);
            }
        }
        self.changes.iter().for_each(|change| self.per_row[row_of(change.0)] = 0);
        self.dense_rows.sort_unstable();
    }
}
