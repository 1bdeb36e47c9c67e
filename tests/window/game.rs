//! A game that keys tell what to do. Its sprite is a texture of its own, bound on each renderer.

use std::time::Duration;

use tilestage::winit::event::MouseButton;
use tilestage::winit::keyboard::KeyCode;
use tilestage::{
    Alpha, Assets, Color, Offscreen, PixelRect, Pixels, Result, Scene, Sprite, Target, TileDesc,
    Window, uvec2,
};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

pub fn run() -> Result<()> {
    let assets = Assets::new();
    let mut scene = Scene::new(&assets);
    let (root, own) = (scene.root(), assets.add_external_image(uvec2(20, 20))?);
    scene.add(root, Sprite::new(own))?;
    let black = assets.add_image(Pixels::filled(20, 20, [0, 0, 0, 255]))?;
    scene.add(root, Sprite::new(black).at(20.0, 0.0).opacity(0.5))?;

    let mut frames = 0;
    let window = Window::new("game").size(200, 100).clear(Color::rgb8(200, 200, 200));
    window.on_demand(true).run(&mut scene, |scene, tick| {
        frames += 1;
        #[cfg(not(target_arch = "wasm32"))]
        std::fs::write("frames", frames.to_string())?;
        #[cfg(target_arch = "wasm32")]
        {
            let backend = tick.renderer.gpu().device.adapter_info().backend;
            let state = format!("{frames} {backend:?} {}", tick.scale_factor);
            js_sys::Reflect::set(&js_sys::global(), &"lastFrame".into(), &state.into()).unwrap();
        }
        if tick.new_renderer {
            let paint = Offscreen::new(tick.renderer.gpu(), (20, 20), Target::default())?;
            let paint = paint.with_clear(Color::hex(0xff0000));
            paint.draw(tick.renderer, scene, &[])?;
            tick.renderer.bind_texture(&assets, own, paint.texture(), Alpha::Straight)?;
        }
        if tick.input.key_pressed(KeyCode::KeyL) {
            tick.renderer.gpu().device.destroy();
            let x = 20.0 * (scene.child_count(root)? as f32);
            scene.add(root, Sprite::new(own).at(x, 0.0))?;
        }
        if tick.input.key_pressed(KeyCode::KeyA) {
            let sheet = assets.add_image(Pixels::from_fn(2, 1, |x, _| [RED, BLUE][x as usize]))?;
            let tile = |x| TileDesc::new(sheet, PixelRect::new(x, 0, 1, 1));
            let animation = [0, 1].map(|id| (id, Duration::from_millis(300))).into();
            let set = assets.add_tiles([TileDesc { animation, ..tile(0) }, tile(1)])?;
            let frame = assets.tile_frame(set, 0)?.unwrap();
            scene.add(root, Sprite::new(frame).at(0.0, 20.0).size(20.0, 20.0))?;
        }
        if tick.input.button_pressed(MouseButton::Left) {
            let at = tick.input.cursor().unwrap() / tick.scale_factor as f32;
            scene.add(root, Sprite::new(own).position(at))?;
        }
        if tick.input.key_pressed(KeyCode::KeyE) {
            scene.remove(root)?;
        }
        if tick.input.key_pressed(KeyCode::KeyQ) {
            tick.exit();
        }
        Ok(())
    })
}
