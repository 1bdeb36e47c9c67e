//! A first sprite, which the arrow keys move.

mod common;

use tilestage::{Assets, Color, Preset, Scene, Sprite, Window};

fn main() -> common::Outcome {
    common::start(game)
}

fn game() -> common::Outcome {
    let assets = Assets::with_preset(Preset::pixel_art());
    let image = assets.decode_image(&common::files().read(&common::asset("hero.png"))?)?;
    let mut scene = Scene::new(&assets);
    let hero = scene.add(scene.root(), Sprite::new(image).anchor(0.5, 0.5))?;

    let window = Window::new("Hello").size(640, 360).clear(Color::hex(0x74b758));
    // This is `window.run(&mut scene, ...)`, with the examples' `--png PATH` option.
    common::run(window, &mut scene, |scene, tick| {
        tick.show(tick.view(scene.root()).centered_on((0.0, 0.0)).zoomed(6.0));
        scene.get_mut(hero)?.translate(tick.input.direction() * 60.0 * tick.dt.as_secs_f32())
    })
}
