//! Reusable memory for a frame's uploads.
//!
//! They are copied by the game's encoder rather than the queue, so that two frames in one submit
//! each see their own data.

use wgpu::util::StagingBelt;

use crate::Result;

const CHUNK_BYTES: u64 = 128 << 10;
/// Large chunks are dropped after this many frames with no use for them.
pub(super) const IDLE_FRAMES: u32 = 120;

pub(super) struct Staging {
    device: wgpu::Device,
    belt: StagingBelt,
    /// Bytes written in this frame.
    pub written: u64,
    /// The most that a frame has written to this belt, and the frames since one wrote near that.
    peak: (u64, u32),
    /// Whether a chunk could not be mapped in this frame, which happens only on a lost device.
    is_lost: bool,
}

impl Staging {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            device: device.clone(),
            belt: StagingBelt::new(device.clone(), CHUNK_BYTES),
            written: 0,
            peak: (0, 0),
            is_lost: false,
        }
    }

    /// Stages bytes, of which there must be some, and says where to copy them from.
    pub fn stage(&mut self, bytes: &[u8], alignment: u64) -> Option<(wgpu::Buffer, u64)> {
        let len = bytes.len() as u64;
        // Rounded up, so that uploads of changing size share chunks.
        let room = if len > CHUNK_BYTES { len.next_power_of_two() } else { len };
        let slice =
            self.belt.allocate(wgpu::BufferSize::new(room)?, wgpu::BufferSize::new(alignment)?);
        let mapped = slice.slice(..len).get_mapped_range_mut().ok();
        self.is_lost |= mapped.is_none();
        mapped?.copy_from_slice(bytes);
        self.written += len;
        Some((slice.buffer().clone(), slice.offset()))
    }

    pub fn write_buffer(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
        offset: u64,
        bytes: &[u8],
    ) {
        if let Some((source, start)) = self.stage(bytes, wgpu::COPY_BUFFER_ALIGNMENT) {
            encoder.copy_buffer_to_buffer(&source, start, buffer, offset, bytes.len() as u64);
        }
    }

    /// Ends the frame, and returns the bytes that it wrote. Fails if the device is lost.
    pub fn finish(&mut self, encoder: &wgpu::CommandEncoder) -> Result<u64> {
        if self.is_lost {
            // Closing such a chunk would be a validation error.
            *self = Self::new(&self.device);
            return Err(super::allocation::lost());
        }
        self.belt.finish_and_recall_on_submit(encoder);
        let written = std::mem::take(&mut self.written);
        let is_idle = self.peak.0 > CHUNK_BYTES && written < self.peak.0 / 4;
        self.peak = (self.peak.0.max(written), if is_idle { self.peak.1 + 1 } else { 0 });
        if self.peak.1 > IDLE_FRAMES {
            *self = Self::new(&self.device);
        }
        Ok(written)
    }

    /// What one frame's chunks take. The belt does not tell how many frames it holds.
    pub fn bytes(&self) -> u64 {
        self.peak.0.max(CHUNK_BYTES).next_power_of_two()
    }
}
