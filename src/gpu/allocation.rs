//! Errors where wgpu would panic: on a device that is out of memory, or lost.

use std::task::{Context, Poll, Waker};

use super::Gpu;
use crate::{Error, Result};

impl Gpu {
    /// Fails where wgpu would panic for want of memory. A browser reports too late for that.
    pub(super) fn texture(&self, descriptor: &wgpu::TextureDescriptor) -> Result<wgpu::Texture> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let texture = self.device.create_texture(descriptor);
        match std::pin::pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(_)) => Err(Error::Gpu(format!(
                "out of memory for a texture of {} bytes",
                super::device::texture_bytes(&texture)
            ))),
            _ => Ok(texture),
        }
    }

    /// Like `create_buffer_init`, which panics on a lost device. `bytes` must be whole words.
    pub(super) fn buffer_with(
        &self,
        label: &str,
        bytes: &[u8],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        let (label, size) = (Some(label), bytes.len() as u64);
        let descriptor = wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: true };
        let buffer = self.device.create_buffer(&descriptor);
        if buffer.get_mapped_range_mut(..).map(|mut all| all.copy_from_slice(bytes)).is_ok() {
            buffer.unmap();
        }
        buffer
    }

    /// wgpu tells of a loss only through a callback, which is the game's. But a lost device gives
    /// no memory to map.
    pub(super) fn check_not_lost(&self) -> Result<()> {
        let probe = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("tilestage.probe"),
            size: wgpu::COPY_BUFFER_ALIGNMENT,
            usage: wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC,
            mapped_at_creation: true,
        });
        probe.get_mapped_range_mut(..).map(drop).map_err(|_| lost())
    }
}

pub(crate) fn lost() -> Error {
    Error::Gpu("the device is lost".into())
}
