//! The index buffer of each geometry. Vertices need no buffer: the shader reads them from the heap.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::Gpu;
use crate::drawable::mesh::Topology;

/// By a topology's serial number: itself, and its buffers without and with outlines.
#[derive(Default)]
pub(super) struct IndexBuffers {
    all: FxHashMap<u32, (Weak<Topology>, [Option<wgpu::Buffer>; 2])>,
    /// Bytes uploaded since this was last reset.
    pub written: u64,
    pub bytes: u64,
}

impl IndexBuffers {
    /// Makes topologies known, and drops the buffers of those that are gone.
    pub fn sync<'a>(&mut self, topologies: impl Iterator<Item = &'a Arc<Topology>>) {
        for (_, (_, buffers)) in self.all.extract_if(|_, kept| kept.0.strong_count() == 0) {
            self.bytes -= buffers.iter().flatten().map(wgpu::Buffer::size).sum::<u64>();
        }
        for topology in topologies {
            self.all
                .entry(topology.serial)
                .or_insert_with(|| (Arc::downgrade(topology), [None, None]));
        }
    }

    /// Makes it if it is new. `None` if the topology is not known.
    pub fn get(&mut self, gpu: &Gpu, serial: u32, outlined: bool) -> Option<&wgpu::Buffer> {
        let (topology, buffers) = self.all.get_mut(&serial)?;
        let topology = topology.upgrade()?;
        Some(buffers[usize::from(outlined)].get_or_insert_with(|| {
            let (indices, usage) = (topology.draw_order(outlined), wgpu::BufferUsages::INDEX);
            let buffer =
                gpu.buffer_with("tilestage.triangles", bytemuck::cast_slice(&indices), usage);
            (self.written, self.bytes) = (self.written + buffer.size(), self.bytes + buffer.size());
            buffer
        }))
    }
}
