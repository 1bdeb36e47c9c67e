//! The showcase: a Tiled map with animated tiles and parallax, villagers who are sorted with its
//! trees and houses, and a HUD of nine-slices. All of it is retained and snapped.
//!
//! Drag or use the arrow keys to pan, scroll to zoom, and press space to go on with the tour.

#[path = "../../src/bin/tilestage/view/camera.rs"]
mod camera;
#[path = "../common/mod.rs"]
mod common;
mod hud;
#[path = "../../src/bin/tilestage/view/label.rs"]
mod label;
mod route;
mod walker;

use tilestage::formats::atlas::Atlas;
use tilestage::formats::{DiskReader, tiled};
use tilestage::winit::keyboard::KeyCode;
use tilestage::{Assets, Preset, Scene, Window};

use camera::Camera;
use common::{Outcome, asset};
use hud::Hud;
use route::Route;
use walker::Walker;

/// In map pixels a second.
const TOUR_SPEED: f32 = 34.0;

fn main() -> Outcome {
    let assets = Assets::with_preset(Preset::pixel_art());
    let mut scene = Scene::new(&assets);

    // The objects of "Things" are sorted by y with whatever is added to the map's root.
    let map = tiled::Map::load(asset("island.tmx"))?;
    let options = tiled::SpawnOptions { y_sort: vec!["Things".into()], ..Default::default() };
    let root = scene.root();
    let island = map.spawn_with(&DiskReader, &mut scene, root, &options)?;

    // A hidden layer of polygons says where the camera and each villager go.
    let people = Atlas::load(&assets, asset("people.json"))?;
    let routes = map.layer("Routes").ok_or("the map has no routes")?.objects();
    let (tour, walks) = routes.split_last().ok_or("the camera has no route")?;
    let tour = Route::of(tour)?;
    let walker = |object| Walker::new(&mut scene, island.root, &people, object);
    let mut walkers = walks.iter().map(walker).collect::<Outcome<Vec<_>>>()?;

    let mut hud = Hud::new(&mut scene, Atlas::load(&assets, asset("ui.json"))?)?;
    let mut camera = Camera { center: tour.curve_at(0.0).as_dvec2(), zoom: 2.0, min_zoom: 0.5 };
    let (mut touring, mut toured) = (true, 0.0);

    let window = Window::new("tilestage").clear(map.background.unwrap_or_default());
    common::run(window, &mut scene, |scene, tick| {
        let dt = tick.dt.as_secs_f32();
        for walker in &mut walkers {
            walker.walk(scene, dt)?;
        }
        touring = !camera.steer(tick) && (touring || tick.input.key_pressed(KeyCode::Space));
        if touring {
            toured += TOUR_SPEED * dt;
            let goal = tour.curve_at(toured).as_dvec2();
            camera.center = goal.lerp(camera.center, f64::from(-2.0 * dt).exp());
        }
        if tick.input.key_pressed(KeyCode::Escape) {
            tick.exit();
        }
        tick.show(camera.view(tick, island.root));
        hud.show(scene, tick)
    })
}
