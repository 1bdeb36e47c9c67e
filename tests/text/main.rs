//! Text: layout, what edits cost, pictures, fonts and BMFont files.

#![cfg(feature = "bmfont")]

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate browser_test;

mod bad_input;
mod bmfont;
#[path = "../common/corpus.rs"]
mod corpus;
mod costs;
mod edits;
mod font_file;
mod fonts;
#[path = "../common/gpu.rs"]
mod gpu;
mod layout;
#[path = "../common/mutate.rs"]
mod mutate;
mod pictures;
#[path = "../common/png.rs"]
mod png;
#[cfg(feature = "tiled")]
mod tiled;

use gpu::Rig;
use tilestage::{Assets, Handle, Node, PixelRect, Pixels, Scene, Text, View, uvec2};

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn scene_of(assets: &Assets, text: Node<Text>) -> (Scene, Handle<Text>) {
    let mut scene = Scene::new(assets);
    let text = scene.add(scene.root(), text).unwrap();
    (scene, text)
}

fn view(scene: &Scene) -> View {
    View::of(scene.root(), (256, 128))
}

/// One text on a transparent target, with `zoom` pixels to the unit.
fn draw_zoomed(assets: &Assets, text: Node<Text>, zoom: f64) -> Pixels {
    let (mut scene, _) = scene_of(assets, text);
    let view = view(&scene).zoomed(zoom);
    Rig::new().draw(&mut scene, view)
}

fn draw(assets: &Assets, text: Node<Text>) -> Pixels {
    draw_zoomed(assets, text, 1.0)
}

/// The bounds of the pixels that pass a test. There must be some.
#[track_caller]
fn bounds_where(picture: &Pixels, test: impl Fn([u8; 4]) -> bool) -> PixelRect {
    let places = (0..).map(|index| uvec2(index % picture.width(), index / picture.width()));
    let found = places.zip(picture.texels()).filter(|(_, pixel)| test(**pixel));
    let corners = found.map(|(at, _)| (at, at + 1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (first, end) = corners.expect("no pixel passes");
    PixelRect::at(first, end - first)
}

#[track_caller]
fn ink(picture: &Pixels) -> PixelRect {
    bounds_where(picture, |pixel| pixel[3] > 0)
}

/// Only the part that is drawn on.
#[track_caller]
fn cropped(picture: &Pixels) -> Pixels {
    let PixelRect { x, y, width, height } = ink(picture);
    Pixels::from_fn(width, height, |across, down| picture.get(x + across, y + down).unwrap())
}

/// How many whole pixels' worth is drawn.
fn coverage(picture: &Pixels) -> f32 {
    picture.texels().iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
}

/// How many pixels are neither clear nor opaque.
fn greys(picture: &Pixels) -> usize {
    picture.texels().iter().filter(|pixel| !matches!(pixel[3], 0 | 255)).count()
}
