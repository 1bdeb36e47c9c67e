//! Statistics, bounds and flashes, drawn over a finished frame.

use std::time::Duration;

use glam::{UVec2, vec2};
use rustc_hash::FxHashMap;

use super::marks::{MAX_MARKS, Marks};
use super::{History, title};
use crate::gpu::device::{begin_pass, texture_size};
use crate::{
    Align, Assets, Color, Container, Handle, NodeId, Pixels, Preset, Rect, Renderer, Result, Scene,
    Sprite, Stats, Target, Text, View,
};

const FLASH_TIME: Duration = Duration::from_millis(600);
const FLASH: Color = Color::hex(0xff3df0);
const LABELS: &str = "draws\nbundles replayed\nquads\nrecords patched\nrows patched\nbytes uploaded\n\
    MB on the GPU\npictures drawn\nrecordings";
/// Of the panel's text, in logical pixels.
const WIDTH: f32 = 220.0;
const PADDING: f32 = 8.0;
/// How many of the latest recordings the panel names.
const LATEST: usize = 4;

/// Draws a frame's statistics over it, flashes what was recorded, and can outline bounds.
///
/// It has a scene, assets and a renderer of its own, so nothing that it does shows in what it
/// reports. In a [`Window`](crate::Window), [`debug_key`](crate::Window::debug_key) sets one up.
pub struct Overlay {
    /// Whether it shows the panel of statistics. The default is true.
    pub statistics: bool,
    /// Whether what was recorded flashes, fading by the scene's clock. The default is true. The
    /// start of a flash costs O(subtree).
    pub flashes: bool,
    /// Whether it outlines recordings in blue, clips in orange and drawables in green, up to 4,096
    /// in all. The default is false. It costs O(scene) a frame.
    pub bounds: bool,
    history: History,
    /// Each flash's start, and its bounds in its node's space.
    fading: FxHashMap<NodeId, (Duration, Rect)>,
    latest: Vec<String>,
    own: Scene,
    renderer: Option<Renderer>,
    marks: Marks,
    panel: Handle<Container>,
    backdrop: Handle<Sprite>,
    figures: Handle<Text>,
    reasons: Handle<Text>,
}

impl Overlay {
    /// An overlay that has seen no frame. It needs no GPU until it draws.
    pub fn new() -> Result<Self> {
        let assets = Assets::with_preset(Preset::pixel_art());
        let mut own = Scene::new(&assets);
        let marks = Marks::new(&mut own)?;
        let panel = own.add(own.root(), Container::new())?;
        let dark = assets.add_image(Pixels::filled(1, 1, [12, 14, 24, 225]))?;
        let backdrop = own.add(panel, Sprite::new(dark).at(-PADDING, -PADDING))?;
        let text = |text| Text::new(text).font_size(12.0).wrap(WIDTH);
        let labels = own.add(panel, text(LABELS).color(Color::hex(0xb8c0d8)))?;
        let figures = own.add(panel, text("").align(Align::Right))?;
        let below = own.get(labels)?.size().y + PADDING;
        let reasons = own.add(panel, text("").font_size(10.0).color(FLASH).at(0.0, below))?;
        Ok(Self {
            statistics: true,
            flashes: true,
            bounds: false,
            history: History::new(),
            fading: FxHashMap::default(),
            latest: Vec::new(),
            own,
            renderer: None,
            marks,
            panel,
            backdrop,
            figures,
            reasons,
        })
    }

    /// The recordings in the frames that it has seen, for [`dump`](super::dump).
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Whether a flash is fading, so that a game that draws on demand needs another frame.
    pub fn is_flashing(&self) -> bool {
        !self.fading.is_empty()
    }

    /// Reports on the frame that `renderer` has just drawn of `scene` and `views`, in a pass of its
    /// own on top of `target`.
    ///
    /// `target` has one sample and is viewed as `format`: with MSAA, give the resolved texture. Call
    /// it once a frame. Fails if a view is bad, or the device cannot draw to `format`.
    pub fn draw(
        &mut self,
        renderer: &Renderer,
        scene: &Scene,
        views: &[View],
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        format: wgpu::TextureFormat,
    ) -> Result<()> {
        self.take_in(scene, renderer.stats())?;
        if !(self.statistics || self.bounds || self.is_flashing()) {
            return Ok(());
        }
        let size = texture_size(target.texture());
        let views: Vec<View> = views.iter().copied().filter(|view| view.image.is_none()).collect();
        self.mark(renderer, scene, &views)?;
        let panel = self.report(renderer.stats(), size, views.last())?;

        self.renderer.take_if(|own| own.gpu().device != renderer.gpu().device);
        let own = self.renderer.get_or_insert_with(|| Renderer::new(renderer.gpu()));
        let views = [View::of(self.marks.root, size), panel];
        let frame = own.prepare(encoder, &mut self.own, Target::new(format), &views)?;
        frame.render(&mut begin_pass(
            encoder,
            "tilestage.debug",
            target,
            None,
            wgpu::LoadOp::Load,
            None,
        ));
        Ok(())
    }

    fn take_in(&mut self, scene: &Scene, stats: &Stats) -> Result<()> {
        self.history.note(scene, stats);
        let (now, frame) = (scene.time(), self.history.frames());
        self.fading.retain(|&node, (start, _)| {
            self.flashes && scene.contains(node) && now.abs_diff(*start) < FLASH_TIME
        });
        let mut seen = rustc_hash::FxHashSet::default();
        for &(node, reason) in &stats.reasons {
            if !scene.contains(node) || !seen.insert(node) {
                continue;
            }
            if self.flashes && self.fading.len() < MAX_MARKS {
                self.fading.insert(node, (now, scene.local_bounds(node)?));
            }
            if seen.len() <= LATEST {
                self.latest.insert(0, format!("#{frame} {:.40}: {reason}", title(scene, node)));
            }
        }
        self.latest.truncate(LATEST);
        Ok(())
    }

    fn mark(&mut self, renderer: &Renderer, scene: &Scene, views: &[View]) -> Result<()> {
        for (&node, &(start, bounds)) in &self.fading {
            let color =
                FLASH.with_alpha(1.0 - scene.time().abs_diff(start).div_duration_f32(FLASH_TIME));
            self.marks.fill(&mut self.own, (scene, views), node, bounds, color)?;
        }
        if self.bounds {
            let recorder = renderer.recorder_of(scene).into_iter();
            let recordings = recorder.flat_map(|recorder| recorder.recordings(scene)).collect();
            for view in views {
                self.marks.outline(&mut self.own, scene, view, &recordings)?;
            }
        }
        self.marks.finish(&mut self.own)
    }

    /// Fills in the panel, and returns the view that shows it at the top right.
    fn report(&mut self, stats: &Stats, size: UVec2, topmost: Option<&View>) -> Result<View> {
        let Stats { draws, bundle_replays, quads, records_patched, rows_patched, .. } = stats;
        let (bytes, megabytes) = (stats.upload_bytes, stats.gpu_bytes as f64 / 1e6);
        self.own.get_mut(self.figures)?.set_text(&format!(
            "{draws}\n{bundle_replays}\n{quads}\n{records_patched}\n{rows_patched}\n{bytes}\n\
             {megabytes:.1}\n{}\n{}",
            stats.pictures_drawn, stats.recordings
        ))?;
        let mut reasons = self.own.get_mut(self.reasons)?;
        reasons.set_text(&self.latest.join("\n"))?;
        let height =
            reasons.position().y + if self.latest.is_empty() { -PADDING } else { reasons.size().y };
        self.own.get_mut(self.backdrop)?.set_size(vec2(WIDTH, height) + 2.0 * PADDING)?;

        let view = View::of(self.panel, size)
            .with_scale_factor(topmost.map_or(1.0, |view| view.scale_factor));
        let mut panel = self.own.get_mut(self.panel)?;
        panel.set_visible(self.statistics);
        panel
            .set_position(vec2(view.world_bounds().max.x - WIDTH - 2.0 * PADDING, 2.0 * PADDING))?;
        Ok(view)
    }
}

impl std::fmt::Debug for Overlay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Overlay").field("latest", &self.latest).finish_non_exhaustive()
    }
}
