//! The renderer: what it keeps, its public calls, and its counts.

use rustc_hash::FxHashMap;

use super::data_texture::Scatter;
use super::device::{texture_bytes, texture_size};
use super::effects::Effects;
use super::frame::{Callbacks, Commands};
use super::materials::Materials;
use super::overdraw::Crowds;
use super::pipelines::Pipelines;
use super::scene_data::SceneData;
use super::staging::Staging;
use super::textures::Textures;
use super::uniform::ViewUniform;
use super::{Alpha, DrawCallback, External, Gpu, PreparedFrame, Target};
use crate::error::check;
use crate::id::Id;
use crate::{Assets, Error, Image, NextFrame, Recorder, Result, Scene, Stats, View};
use crate::{Color, Hit, Rect, Vec2};

/// Draws scenes with wgpu, into a pass of the game's own.
///
/// It draws any number of scenes, and switching between them records nothing. What it holds for a
/// scene or a set of assets is freed at the next frame after they are dropped. It holds nothing that
/// they cannot give again, so after device loss make a new one.
pub struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) pipelines: Pipelines,
    pub(super) staging: Staging,
    pub(super) scatter: Scatter,
    pub(super) crowds: Crowds,
    pub(super) effects: Effects,
    /// Room to lay out the uniforms of pictures' views.
    pub(super) picture_views: Vec<u8>,
    pub(super) views: wgpu::Buffer,
    pub(super) view_stride: u32,
    pub(super) max_side: u32,
    pub(super) max_pages: u32,
    pub(super) scenes: FxHashMap<u32, SceneData>,
    /// By set of assets, and whether blending is in linear light.
    pub(super) textures: FxHashMap<(u32, bool), Textures>,
    /// By set of assets.
    pub(super) materials: FxHashMap<u32, Materials>,
    pub(super) externals: FxHashMap<Id, External>,
    pub(super) bindings_changed: u64,
    callbacks: Callbacks,
    pub(super) commands: Commands,
    /// Whether `commands` are those of a frame that succeeded.
    pub(super) is_prepared: bool,
    stats: Stats,
}

impl Renderer {
    /// The most views in one frame.
    pub const MAX_VIEWS: usize = crate::record::MAX_VIEWS;

    /// A renderer for this device. Pipelines are made when they are first needed.
    pub fn new(gpu: &Gpu) -> Self {
        let alignment = gpu.device.limits().min_uniform_buffer_offset_alignment;
        let view_stride = (size_of::<ViewUniform>() as u32).next_multiple_of(alignment);
        Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(gpu),
            staging: Staging::new(&gpu.device),
            scatter: Scatter::default(),
            crowds: Crowds::default(),
            effects: Effects::new(),
            picture_views: Vec::new(),
            views: gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("tilestage.views"),
                size: u64::from(view_stride) * Self::MAX_VIEWS as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
            view_stride,
            max_side: gpu.max_texture_side(),
            max_pages: super::textures::max_pages(gpu),
            scenes: FxHashMap::default(),
            textures: FxHashMap::default(),
            materials: FxHashMap::default(),
            externals: FxHashMap::default(),
            bindings_changed: 0,
            callbacks: Callbacks::default(),
            commands: Commands::default(),
            is_prepared: false,
            stats: Stats::default(),
        }
    }

    /// The device that it draws with.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// What the last frame cost.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Its recorder for a scene that it has drawn.
    pub fn recorder_of(&self, scene: &Scene) -> Option<&Recorder> {
        self.scenes.get(&scene.owner()).map(|data| &data.recorder)
    }

    /// When a scene next needs drawing if its views stay as they are, so that an idle one need not
    /// be drawn at all. Hidden and off-screen changes and animations count too.
    pub fn next_frame(&self, scene: &Scene) -> NextFrame {
        self.scenes
            .get(&scene.owner())
            .filter(|data| !data.has_lost_uploads())
            .map_or(NextFrame::Now, |data| data.recorder.next_frame(scene))
    }

    /// The topmost node that `view` shows at a point. See [`Recorder::pick`].
    pub fn pick(&mut self, scene: &mut Scene, view: &View, point: Vec2) -> Result<Option<Hit>> {
        self.recorder(scene).pick(scene, view, point)
    }

    /// Every node at a point, from the top down. See [`Recorder::pick_all`].
    pub fn pick_all(&mut self, scene: &mut Scene, view: &View, point: Vec2) -> Result<Vec<Hit>> {
        self.recorder(scene).pick_all(scene, view, point)
    }

    /// Every node that reaches into a rectangle, from the top down. See [`Recorder::pick_rect`].
    pub fn pick_rect(&mut self, scene: &mut Scene, view: &View, rect: Rect) -> Result<Vec<Hit>> {
        self.recorder(scene).pick_rect(scene, view, rect)
    }

    /// What is recorded for a subtree. See [`Recorder::instruction_set`].
    pub fn instruction_set<T>(
        &mut self,
        scene: &mut Scene,
        node: crate::Handle<T>,
    ) -> Result<crate::InstructionSet> {
        self.recorder(scene).read_back(scene, node)
    }

    pub(super) fn recorder(&mut self, scene: &Scene) -> &mut Recorder {
        &mut self.scenes.entry(scene.owner()).or_insert_with(|| SceneData::new(scene)).recorder
    }

    /// Gives the code for [`CustomDraw`](crate::CustomDraw) nodes with this number.
    pub fn bind_callback(
        &mut self,
        number: u64,
        callback: impl Fn(&mut wgpu::RenderPass<'_>, &super::DrawInfo) + wgpu::WasmNotSendSync + 'static,
    ) {
        self.callbacks.insert(number, Box::new(callback) as Box<dyn DrawCallback>);
    }

    /// Gives the texture for an image from [`Assets::add_external_image`]. It is taken to hold linear
    /// light if its format is `*Srgb` or float, and encoded sRGB otherwise.
    ///
    /// Fails if the image is of another kind or size, or the texture cannot be sampled and filtered.
    pub fn bind_texture(
        &mut self,
        assets: &Assets,
        image: Image,
        texture: &wgpu::Texture,
        alpha: Alpha,
    ) -> Result<()> {
        let found = texture_size(texture);
        let size = assets.read().image(image)?.external_size()?;
        if size != found {
            return Err(Error::Unsupported(format!(
                "the texture's size is {found}, but the image's is {size}"
            )));
        }
        self.gpu.check_sampled(texture)?;
        let view = self.gpu.validated(|_| texture.create_view(&Default::default()))?;
        let (group, linear) =
            (self.pipelines.texture_group(&view)?, super::target::holds_linear(texture.format()));
        self.externals.insert(
            image.id,
            External { assets: assets.downgrade(), group, linear, alpha, view, is_drawn: false },
        );
        self.bindings_changed += 1;
        Ok(())
    }

    /// Applies the scene's edits, puts their uploads in `encoder`, and culls for each view.
    ///
    /// Submit the encoder before any that a later frame is prepared with. If it is dropped instead,
    /// the next frame records the scene afresh. Costs time
    /// in proportion to what changed and what is visible. Fails if a view has a bad value or a stale
    /// or detached node, the device cannot draw to `target`, or a limit is passed. It may fail
    /// with [`Error::Gpu`] once the device is lost or out of memory.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &mut Scene,
        target: Target,
        views: &[View],
    ) -> Result<PreparedFrame<'_>> {
        self.prepare_with(encoder, scene, target, views, None)
    }

    /// Like [`prepare`](Self::prepare), for a pass that is cleared to `clear` and holds this frame
    /// alone. Blend modes that [read the backdrop](crate::Blend::reads_backdrop) then see the clear
    /// colour and earlier views.
    ///
    /// While such a mode is in sight, all views are drawn to one picture, which replaces what the
    /// pass holds and writes no depth. So use [`render`](PreparedFrame::render), and not `render_view`.
    pub fn prepare_alone(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &mut Scene,
        target: Target,
        views: &[View],
        clear: Color,
    ) -> Result<PreparedFrame<'_>> {
        self.prepare_with(encoder, scene, target, views, Some(clear))
    }

    fn prepare_with(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &mut Scene,
        target: Target,
        views: &[View],
        clear: Option<Color>,
    ) -> Result<PreparedFrame<'_>> {
        profiling::scope!("prepare");
        self.is_prepared = false;
        check::limit("the number of views", views.len() as u64, Self::MAX_VIEWS as u64)?;
        for view in views {
            check::limit(
                "a viewport's far edge, on this device,",
                view.viewport.end().max_element().into(),
                self.max_side.into(),
            )?;
        }
        self.gpu.check_blending(target)?;
        Recorder::check_views(scene, views)?;
        self.free_unused();
        scene.assets().compact(self.max_pages);
        let prepared = self.prepare_commands(encoder, scene, target, views, clear);
        let staged = self.staging.finish(encoder);
        let staged = prepared.and(staged).inspect_err(|_| {
            // The game may drop this encoder and its uploads, or empty a scene that was too large.
            self.scenes.remove(&scene.owner());
            self.materials.clear();
            self.bindings_changed += 1;
            // The queue holds what was written to it until a submit, which the game may now skip.
            self.gpu.queue.submit([]);
        })?;
        self.count(scene, staged);
        self.is_prepared = true;
        let frame = self.prepared_frame().expect("set above");
        // Only now that the assets are unlocked, since callbacks may use them.
        frame.draw_pictures(encoder);
        Ok(frame)
    }

    /// What the last [`prepare`](Self::prepare) returned, unless it failed. This is for hosts such as
    /// egui, which prepare in one callback and draw in another, with only a shared reference.
    pub fn prepared_frame(&self) -> Option<PreparedFrame<'_>> {
        self.is_prepared.then_some(PreparedFrame {
            commands: &self.commands,
            indices: &self.pipelines.indices,
            callbacks: &self.callbacks,
        })
    }

    fn free_unused(&mut self) {
        let mut lost_uploads = false;
        self.scenes.retain(|_, data| {
            let is_sound = data.is_sound();
            lost_uploads |= !is_sound && data.alive.strong_count() > 0;
            is_sound && !data.should_shrink()
        });
        self.materials.retain(|_, materials| materials.assets.strong_count() > 0 && !lost_uploads);
        self.bindings_changed += u64::from(lost_uploads);
        self.pipelines.drop_unused_materials();
        self.effects.pipelines.drop_unused();
        let drawn = || drawn_textures(&self.scenes, &self.externals);
        self.effects.attachments.begin_frame(|size| drawn().any(|it| texture_size(it) == size));
        self.scatter.begin_frame();
        self.textures.retain(|_, textures| textures.assets.strong_count() > 0);
        self.externals.retain(|id, external| {
            external.assets.upgrade().is_some_and(|store| store.read().images.contains_key(id.key))
        });
    }

    fn count(&mut self, scene: &Scene, staged: u64) {
        let reasons = std::mem::take(&mut self.stats.reasons);
        let recorded =
            &mut self.scenes.get_mut(&scene.owner()).expect("recorded above").recorder.stats;
        self.stats = std::mem::replace(recorded, Stats { reasons, ..Stats::default() });
        let (scenes, textures) = (self.scenes.values(), self.textures.values());
        let heaps: u64 =
            scenes.clone().flat_map(|data| &data.heap).map(|(heap, _)| heap.bytes()).sum();
        let buffers = self.views.size()
            + self.pipelines.indices.size()
            + self.pipelines.triangles.bytes
            + self.scatter.bytes()
            + self.staging.bytes();
        let pages = scenes.clone().flat_map(|data| &data.pages).flatten().count();
        self.stats.gpu_bytes = heaps
            + drawn_textures(&self.scenes, &self.externals).map(texture_bytes).sum::<u64>()
            + textures.clone().map(Textures::bytes).sum::<u64>()
            + self.materials.values().map(Materials::bytes).sum::<u64>()
            + buffers
            + self.effects.bytes()
            + self.crowds.bytes();
        let groups = scenes.clone().flat_map(|data| &data.groups).flatten().count()
            + scenes.flat_map(|data| &data.picture_group).count()
            + self.effects.attachments.bind_groups()
            + self.materials.values().map(Materials::bind_groups).sum::<usize>()
            + textures.map(Textures::bind_groups).sum::<usize>();
        self.stats.bind_groups =
            (groups + pages + self.externals.len() + self.crowds.bind_groups()) as u32;
        self.stats.pipelines_made = std::mem::take(&mut self.pipelines.newly_made);
        self.stats.upload_bytes = staged
            + std::mem::take(&mut self.pipelines.triangles.written)
            + self.materials.values_mut().map(|it| std::mem::take(&mut it.written)).sum::<u64>()
            + self
                .textures
                .values_mut()
                .map(|textures| std::mem::take(&mut textures.written))
                .sum::<u64>();
    }
}

/// The pages of pictures, and the images that views have drawn to.
fn drawn_textures<'a>(
    scenes: &'a FxHashMap<u32, SceneData>,
    externals: &'a FxHashMap<Id, External>,
) -> impl Iterator<Item = &'a wgpu::Texture> {
    let pages = scenes.values().flat_map(|data| &data.pages).flatten().map(|page| &page.view);
    let images = externals.values().filter(|it| it.is_drawn).map(|it| &it.view);
    pages.chain(images).map(wgpu::TextureView::texture)
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("stats", &self.stats).finish_non_exhaustive()
    }
}
