//! The showcase: a Tiled map with animated tiles and parallax, villagers who are sorted with its
//! trees and houses, and a HUD of nine-slices. All of it is retained and snapped.
//!
//! Drag or use the arrow keys to pan, scroll to zoom, and press space to go on with the tour. F3
//! shows the debug overlay.

#[path = "../common/mod.rs"]
mod common;
mod hud;
#[path = "../common/island/mod.rs"]
mod island;

use std::time::Duration;

use tilestage::formats::atlas::Atlas;
use tilestage::winit::keyboard::KeyCode;
use tilestage::{Assets, Follow, FreeCamera, Preset, Scene, Window};

use common::{Outcome, asset};
use hud::Hud;
use island::Island;

/// In map pixels a second.
const TOUR_SPEED: f32 = 34.0;

fn main() -> Outcome {
    let assets = Assets::with_preset(Preset::pixel_art());
    let mut scene = Scene::new(&assets);
    let mut island = Island::load(&mut scene, &[])?;
    let mut hud = Hud::new(&mut scene, &Atlas::load(&assets, asset("ui.json"))?)?;

    let center = island.tour.curve_at(0.0).as_dvec2();
    let mut camera = FreeCamera { center, zoom: 2.0, min_zoom: 0.5, ..Default::default() };
    let mut guide = Follow::new(center).with_lag(Duration::from_millis(500));
    let (mut touring, mut toured) = (true, 0.0);

    let window = Window::new("tilestage").clear(island.sea).debug_key(KeyCode::F3);
    common::run(window, &mut scene, |scene, tick| {
        let (dt, view) = (tick.dt.as_secs_f32(), tick.view(island.nodes.root));
        island.advance(scene, dt)?;
        touring = !camera.steer(tick, view) && (touring || tick.input.key_pressed(KeyCode::Space));
        if camera.center != guide.center() {
            guide.jump_to(camera.center);
        }
        if touring {
            toured += TOUR_SPEED * dt;
            guide.update(island.tour.curve_at(toured), tick.dt)?;
            camera.center = guide.center();
        }
        if tick.input.key_pressed(KeyCode::Escape) {
            tick.exit();
        }
        tick.show(camera.aim(view));
        hud.show(scene, tick)
    })
}
