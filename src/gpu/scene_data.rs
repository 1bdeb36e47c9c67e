//! What a renderer keeps for one scene. All of it can be made again from the scene.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use super::bundles::Bundles;
use super::canvas::Canvas;
use super::data_texture::DataTexture;
use super::pipelines::Pipelines;
use super::staging::IDLE_FRAMES;
use super::textures::Textures;
use super::uniform::ViewUniform;
use super::{Gpu, Target};
use crate::record::Page;
use crate::{Recorder, Result, Scene};

/// A scene on the GPU.
pub(super) struct SceneData {
    pub alive: Weak<()>,
    pub recorder: Recorder,
    /// With the `Recorder::reader` whose heap it holds.
    pub heap: Option<(DataTexture, u32)>,
    /// For each blending space, with the version of the textures that it binds.
    pub groups: [Option<(wgpu::BindGroup, u64)>; 2],
    pub bundles: Bundles,
    /// The same bindings with the views of pictures, and the group and buffer that it is made from.
    pub picture_group: Option<(wgpu::BindGroup, (wgpu::BindGroup, wgpu::Buffer))>,
    /// A texture for each of the recorder's pages.
    pub pages: Vec<Option<Canvas>>,
    /// For each frame with uploads that has not finished: set once it has, and held by its encoder.
    receipts: Vec<Arc<AtomicBool>>,
    /// Frames in a row in which most of its heap lay unused.
    sparse_frames: u32,
}

impl SceneData {
    pub fn new(scene: &Scene) -> Self {
        Self {
            alive: Arc::downgrade(&scene.alive),
            recorder: Recorder::new(),
            heap: None,
            groups: [None, None],
            bundles: Bundles::default(),
            picture_group: None,
            pages: Vec::new(),
            receipts: Vec::new(),
            sparse_frames: 0,
        }
    }

    /// Notes that `encoder` holds work that later frames build on.
    pub fn rely_on(&mut self, encoder: &wgpu::CommandEncoder) {
        let receipt = Arc::new(AtomicBool::new(false));
        self.receipts.push(receipt.clone());
        encoder.on_submitted_work_done(move || receipt.store(true, Ordering::Release));
    }

    /// Whether the scene is alive, and no encoder that it relied on was dropped unsubmitted.
    pub fn is_sound(&mut self) -> bool {
        self.receipts.retain(|receipt| !receipt.load(Ordering::Acquire));
        self.alive.strong_count() > 0 && !self.has_lost_uploads()
    }

    pub fn has_lost_uploads(&self) -> bool {
        self.receipts.iter().any(|receipt| {
            // An encoder that has let go of its receipt has set it by then, if it ever will.
            let is_settled = Arc::strong_count(receipt) == 1;
            std::sync::atomic::fence(Ordering::Acquire);
            is_settled && !receipt.load(Ordering::Acquire)
        })
    }

    /// Makes and drops textures to match the recorder's pages. New ones are for `target`.
    pub fn sync_pages(&mut self, gpu: &Gpu, pipelines: &Pipelines, target: Target) -> Result<()> {
        let pages = &self.recorder.plan.pictures.pages.all;
        self.pages.resize_with(pages.len(), || None);
        for (canvas, page) in self.pages.iter_mut().zip(pages) {
            let suits = |canvas: &Canvas, page: &Page| {
                let format = Target::new(canvas.view.texture().format());
                (canvas.size(), format.picture_kind()) == (page.size, page.pixels)
            };
            match page {
                None => *canvas = None,
                Some(page) if canvas.as_ref().is_some_and(|canvas| suits(canvas, page)) => {}
                Some(page) => {
                    *canvas =
                        Some(Canvas::new(gpu, pipelines, page.size, target.for_pictures().format)?)
                }
            }
        }
        Ok(())
    }

    /// Counts a frame. Records never move, so only a fresh start can shrink a heap. That costs less
    /// than removing the rest of the scene did, and waits in case the room is filled again.
    pub fn should_shrink(&mut self) -> bool {
        let is_sparse = self.recorder.heap().is_sparse();
        self.sparse_frames = if is_sparse { self.sparse_frames + 1 } else { 0 };
        self.sparse_frames > IDLE_FRAMES
    }

    /// Makes or grows the heap's texture. Returns the bytes uploaded to fill a new one.
    pub fn make_room(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<u64> {
        let (reader, heap) = (self.recorder.reader, self.recorder.heap());
        let old = self.heap.as_ref().filter(|old| old.1 == reader).map(|old| &old.0);
        if old.is_some_and(|old| old.holds(heap.texels().len())) {
            return Ok(0);
        }
        let (new, mut written) =
            (DataTexture::new(gpu, pipelines, heap.texels(), old.is_some())?, 0);
        match old {
            Some(old) => new.copy_from(encoder, old),
            None => {
                written = new.write_now(gpu, heap.texels(), 0..heap.texels().len() as u32);
                heap.take_changes(&mut Vec::new());
                self.bundles = Bundles::default();
            }
        }
        (self.heap, self.groups) = (Some((new, reader)), [None, None]);
        Ok(written)
    }
}

pub(super) fn scene_group(
    gpu: &Gpu,
    pipelines: &Pipelines,
    views: &wgpu::Buffer,
    heap: &DataTexture,
    textures: &Textures,
) -> wgpu::BindGroup {
    use wgpu::BindingResource::{Buffer, Sampler, TextureView};

    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    let atlas = textures
        .atlas
        .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
    let view = wgpu::BufferBinding {
        buffer: views,
        offset: 0,
        size: wgpu::BufferSize::new(size_of::<ViewUniform>() as u64),
    };
    let resources = [
        Buffer(view),
        TextureView(&heap.view),
        TextureView(&textures.table.view),
        TextureView(&atlas),
        Sampler(&pipelines.sampler),
    ];
    let entries: Vec<_> = resources
        .into_iter()
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("tilestage.scene"),
        layout: &pipelines.scene_layout,
        entries: &entries,
    })
}
