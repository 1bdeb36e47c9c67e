//! `tilestage view`. It draws only when something has changed.

mod layers;
mod panels;
mod watch;

use std::sync::Arc;
use std::time::{Duration, Instant};

use tilestage::winit::event::MouseButton;
use tilestage::winit::keyboard::KeyCode;
use tilestage::{Color, FreeCamera, Result, Scene, Tick, View, Window};

use self::layers::Layers;
use self::panels::Panels;
use self::watch::Watcher;
use crate::arguments::Source;
use crate::map::{Map, Shown, scene_for};
use crate::{Outcome, report};

const BACKGROUND: Color = Color::hex(0x30323d);
/// The statistics change no faster than this, so that they can be read.
const REFRESH: Duration = Duration::from_millis(250);

pub fn run(source: &Source) -> Outcome {
    let (mut scene, watcher) = (scene_for(source), Arc::new(Watcher::default()));
    let map = Map::spawn(&mut scene, &*watcher, source, Shown { parallax: true, text: true })?;
    let mut layers = Layers::default();
    layers.adopt(&mut scene, &map.nodes)?;
    let mut viewer = Viewer {
        source,
        map,
        watcher,
        layers,
        panels: Panels::new(&mut scene)?,
        camera: FreeCamera::default(),
        parallax: true,
        started: false,
        error: String::new(),
        statistics: String::new(),
        refreshed: Instant::now(),
        stale: true,
    };
    let name = source.map.file_name().unwrap_or_default().display();
    let window = Window::new(&format!("{name} - tilestage")).on_demand(true).debug_key(KeyCode::F3);
    Ok(window.run(&mut scene, |scene, tick| viewer.update(scene, tick))?)
}

struct Viewer<'a> {
    source: &'a Source,
    map: Map,
    watcher: Arc<Watcher>,
    layers: Layers,
    panels: Panels,
    camera: FreeCamera,
    parallax: bool,
    started: bool,
    /// Why the last reload failed, or nothing.
    error: String,
    statistics: String,
    refreshed: Instant,
    /// Whether something has happened since the statistics were taken.
    stale: bool,
}

impl Viewer<'_> {
    fn update(&mut self, scene: &mut Scene, tick: &mut Tick) -> Result<()> {
        if !std::mem::replace(&mut self.started, true) {
            self.map.report_warnings();
            self.watcher.clone().start(tick.waker());
            self.fit(tick);
            self.refreshed = Instant::now();
        }
        if self.watcher.take_change() {
            self.reload(scene)?;
        }
        self.obey(scene, tick)?;
        self.count(tick);

        *tick.clear = self.map.background.unwrap_or(BACKGROUND);
        tick.show(self.view(tick));
        if self.panels.visible {
            let view = self.panels.view(tick);
            let window = view.world_bounds().size();
            self.panels.update(scene, window, &self.layers, &self.statistics, &self.error)?;
            tick.show(view);
        }
        Ok(())
    }

    fn view(&self, tick: &Tick) -> View {
        self.camera.aim(tick.view(self.map.nodes.root))
    }

    fn reload(&mut self, scene: &mut Scene) -> Result<()> {
        self.stale = true;
        match Map::spawn(
            scene,
            &*self.watcher,
            self.source,
            Shown { parallax: self.parallax, text: true },
        ) {
            Ok(map) => {
                std::mem::replace(&mut self.map, map).nodes.despawn(scene);
                self.error.clear();
                self.map.report_warnings();
                report("reloaded", self.source.map.display());
                self.layers.adopt(scene, &self.map.nodes)
            }
            Err(error) => {
                report("error", &error);
                // The folder is of no help here, and may fill the panel.
                let folder = self.source.map.with_file_name("").display().to_string();
                let error = error.to_string();
                self.error = error.strip_prefix(&folder).unwrap_or(&error).to_owned();
                Ok(())
            }
        }
    }

    fn obey(&mut self, scene: &mut Scene, tick: &mut Tick) -> Result<()> {
        use KeyCode::{Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9};
        let input = tick.input;
        let pressed = |keys: &[KeyCode]| keys.iter().any(|&key| input.key_pressed(key));
        match self.panels.pointed_layer(tick) {
            Some(layer) if input.button_pressed(MouseButton::Left) => {
                self.layers.toggle(scene, layer)?
            }
            Some(_) if input.scroll().y != 0.0 => self.panels.scroll_list(-3.0 * input.scroll().y),
            _ => _ = self.camera.steer(tick, self.view(tick)),
        }
        let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
        for (layer, key) in digits.into_iter().enumerate() {
            if input.key_pressed(key) {
                self.layers.toggle(scene, layer)?;
            }
        }
        if pressed(&[KeyCode::KeyF, KeyCode::Home]) {
            self.fit(tick);
        }
        if pressed(&[KeyCode::Digit0]) {
            self.camera.zoom = 1.0;
        }
        if pressed(&[KeyCode::KeyP]) {
            self.parallax ^= true;
            self.reload(scene)?;
            // The last good picture keeps the setting that it was made with.
            self.parallax ^= !self.error.is_empty();
        }
        self.panels.visible ^= pressed(&[KeyCode::Tab]);
        if pressed(&[KeyCode::Escape, KeyCode::KeyQ]) {
            tick.exit();
        }
        Ok(())
    }

    /// Shows the whole map, at a whole zoom if it is smaller than the window.
    fn fit(&mut self, tick: &Tick) {
        let canvas = self.map.nodes.canvas;
        if !canvas.is_empty() {
            let fitted = self.view(tick).fitted(canvas);
            // The nudge keeps a map that fits exactly from dropping to the zoom below.
            let zoom = fitted.zoom * tick.scale_factor;
            let zoom = if zoom > 1.0 { (zoom + 1e-9).floor().min(8.0) } else { zoom };
            (self.camera.center, self.camera.zoom) = (fitted.middle(), zoom / tick.scale_factor);
            self.camera.min_zoom = self.camera.min_zoom.min(self.camera.zoom);
        }
    }

    /// Takes the statistics when they are due, and stays awake until they are up to date.
    fn count(&mut self, tick: &mut Tick) {
        self.stale |= !tick.input.events().is_empty();
        if self.refreshed.elapsed() >= REFRESH {
            let (stats, view) = (tick.stats(), self.view(tick));
            let at = tick
                .input
                .cursor()
                .map_or(self.camera.center, |own| view.screen_to_world(own))
                .floor();
            self.statistics = [
                format!("zoom {:.1}%", self.camera.zoom * 100.0),
                format!("at {}, {}", at.x as i64, at.y as i64),
                format!("parallax {}", if self.parallax { "on" } else { "off" }),
                format!("{} draws", stats.draws),
                format!("{} quads", stats.quads),
                format!("{} recordings", stats.recordings),
                format!("{} bytes uploaded", stats.upload_bytes),
                format!("{:.1} MB on the GPU", stats.gpu_bytes as f64 / 1e6),
            ]
            .join("\n");
            (self.refreshed, self.stale) = (Instant::now(), false);
        }
        if self.stale {
            tick.request_frame();
        }
    }
}
