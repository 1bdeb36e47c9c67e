//! Shapes: pictures against a model on the CPU, snapping, what edits cost, and bad input.

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate browser_test;

mod bad_input;
mod costs;
mod gallery;
#[path = "../common/gpu.rs"]
mod gpu;
mod outlines;
mod paint;
mod snapping;

use gpu::Rig;
use tilestage::{Assets, Handle, Node, Pixels, Scene, Shape, Vec2, View, vec2};

fn scene_of(shape: Node<Shape>) -> (Scene, Handle<Shape>) {
    let mut scene = Scene::new(&Assets::new());
    let shape = scene.add(scene.root(), shape).unwrap();
    (scene, shape)
}

fn view(scene: &Scene) -> View {
    View::of(scene.root(), (128, 128))
}

/// One shape on a transparent target, with `zoom` pixels to the unit.
fn draw(shape: Node<Shape>, zoom: f64) -> Pixels {
    let (mut scene, _) = scene_of(shape);
    let view = view(&scene).zoomed(zoom);
    Rig::new().draw(&mut scene, view)
}

fn centre(x: u32, y: u32) -> Vec2 {
    vec2(x as f32, y as f32) + 0.5
}

/// The alpha of each pixel, as a picture in which small alphas do not lose their colour.
fn alphas(picture: &Pixels) -> Pixels {
    Pixels::from_fn(picture.width(), picture.height(), |x, y| {
        grey(f32::from(picture.get(x, y).unwrap()[3]) / 255.0)
    })
}

fn grey(value: f32) -> [u8; 4] {
    let level = (value.clamp(0.0, 1.0) * 255.0).round() as u8;
    [level, level, level, 255]
}
