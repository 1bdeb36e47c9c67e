//! Meshes and light: pictures against formulas on the CPU, what edits cost, and bad input.

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate browser_test;

mod bad_input;
mod costs;
mod drawing;
#[path = "../common/gpu.rs"]
mod gpu;
mod lights;
mod model;
mod normal_maps;
mod outlines;
mod picking;
mod shading;

use tilestage::wgpu::TextureFormat;
use tilestage::{
    Assets, Color, Container, Geometry, NodeId, Pixels, Scene, Sprite, Target, Vec2, View, vec2,
};

const SIZE: u32 = 96;
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];
const SAND: Color = Color::hex(0xe0c090);

/// A scene, and a container in it that has the lit material.
fn lit_scene() -> (Scene, NodeId) {
    let assets = Assets::new();
    let mut scene = Scene::new(&assets);
    let world = scene.add(scene.root(), Container::new().material(assets.lit_material())).unwrap();
    (scene, world.any())
}

/// Covers the world near the origin with [`SAND`].
fn add_floor(scene: &mut Scene, parent: NodeId) -> NodeId {
    let image = scene.assets().add_image(Pixels::filled(1, 1, SAND.to_rgba8())).unwrap();
    scene.add(parent, Sprite::new(image).size(8192.0, 8192.0).anchor(0.5, 0.5)).unwrap().any()
}

fn view(scene: &Scene) -> View {
    View::of(scene.root(), (SIZE, SIZE))
}

fn centre(x: u32, y: u32) -> Vec2 {
    vec2(x as f32, y as f32) + 0.5
}

fn square(side: f32) -> Geometry {
    Geometry::grid(Vec2::splat(side), (1, 1)).unwrap()
}

/// One for each blending space.
fn targets() -> [Target; 2] {
    [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb].map(Target::new)
}

fn with_depth() -> Target {
    Target { depth: Some(TextureFormat::Depth32Float), ..Target::default() }
}
