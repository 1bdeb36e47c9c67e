//! What is drawn, pixel by pixel.

#[path = "../common/gpu.rs"]
mod gpu;

use gpu::{Random, Rig, assert_same};
use tilestage::{Assets, Pixels, Scene, Sprite, View};

#[test]
fn a_sprite_shows_its_image() {
    let (assets, mut random) = (Assets::new(), Random(1));
    let pixels = Pixels::from_fn(9, 7, |_, _| random.rgba());
    let mut scene = Scene::new(&assets);
    scene.add(scene.root(), Sprite::new(assets.add_image(pixels.clone()).unwrap())).unwrap();
    let view = View::of(scene.root(), (9, 7));
    assert_same(&Rig::new().draw(&mut scene, view), &pixels, "at the origin");
}
