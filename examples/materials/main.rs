//! Three materials: a hit flash, a dissolve, and water with reflections. Only parameters are
//! uploaded as it runs. Save one of the `.wgsl` files beside this one, and press R to reload it.
//!
//! `cargo run --release --example materials -- [--png PATH]`

#[path = "../common/mod.rs"]
mod common;

use std::time::Duration;

use tilestage::formats::atlas::Atlas;
use tilestage::winit::keyboard::KeyCode;
use tilestage::{
    Assets, Color, Container, Frame, Material, Pixels, Preset, Scene, Shape, Sprite, Text, Window,
    vec2, vec4,
};

const STAGE: (f32, f32) = (320.0, 180.0);
const SHORE: f32 = 140.0;
const PEOPLE: [&str; 3] = ["hero", "farmer", "maid"];

macro_rules! shaders {
    ($($name:literal),*) => { [$(($name, include_str!($name))),*] };
}

const SHADERS: [(&str, &str); 4] =
    shaders!("flash.wgsl", "dissolve.wgsl", "water.wgsl", "reflection.wgsl");

fn main() -> common::Outcome {
    common::start(show)
}

fn show() -> common::Outcome {
    let assets = Assets::with_preset(Preset::pixel_art());
    let materials = materials(&assets)?;
    let [flash, dissolve, water, reflection] = materials;
    let mut scene = Scene::new(&assets);
    let root = scene.root();

    // Descendants inherit a material, and each row is one draw whatever its parameters.
    let sea = Shape::rect(STAGE.0 * 3.0, STAGE.1).at(-STAGE.0, SHORE).material(water);
    scene.add(root, sea)?;
    let (walks, mut rows) = (walks(&assets)?, Vec::new());
    let looks =
        [(flash, 44.0), (dissolve, 92.0), (Material::PLAIN, SHORE), (reflection, SHORE + 2.0)];
    for (material, y) in looks {
        let flip = if material == reflection { -1.0 } else { 1.0 };
        let row = scene
            .add(root, Container::new().at(84.0, y).scale(vec2(1.0, flip)).material(material))?;
        let walker = |index: usize| {
            let sprite = Sprite::new(walks[index % walks.len()]).at(index as f32 * 24.0, 0.0);
            sprite.playing_from(Duration::from_millis(index as u64 * 70))
        };
        rows.push(scene.add_many(row, (0..10).map(walker))?);
    }
    for (label, y) in [("Hit flash", 30.0), ("Dissolve", 78.0), ("Water", 126.0)] {
        scene.add(root, Text::new(label).font_size(9.0).at(14.0, y).tint(Color::hex(0xc7d0e8)))?;
    }

    let window = Window::new("Materials").clear(Color::hex(0x1b1e2b));
    common::run(window, &mut scene, |scene, tick| {
        if tick.input.key_pressed(KeyCode::KeyR) {
            reload(&assets, materials);
        }
        let seconds = scene.time().as_secs_f64();
        for (index, (&hit, &burnt)) in rows[0].iter().zip(&rows[1]).enumerate() {
            let phase = |period: f64| (seconds / period + index as f64 * 0.1).fract() as f32;
            let paleness = (index % 2) as f32;
            let strength = (1.0 - phase(1.2) * 1.6).max(0.0);
            scene.get_mut(hit)?.set_params(vec4(1.0, paleness, paleness, strength))?;
            scene.get_mut(burnt)?.set_params(vec4(phase(3.0), index as f32 * 11.0, 0.0, 0.0))?;
        }
        let logical = tick.size.as_vec2() / tick.scale_factor as f32;
        let zoom = (logical / vec2(STAGE.0, STAGE.1)).min_element().floor().max(1.0);
        let middle = (f64::from(STAGE.0 / 2.0), f64::from(STAGE.1 / 2.0));
        tick.show(tick.view(root).centered_on(middle).zoomed(zoom.into()));
        Ok(())
    })
}

fn materials(assets: &Assets) -> tilestage::Result<[Material; 4]> {
    let [flash, dissolve, water, reflection] =
        SHADERS.map(|(_, source)| assets.add_material(source));
    let (dissolve, water) = (dissolve?, water?);
    let noise = Pixels::from_fn(32, 32, |x, y| [((x * 32 + y + 7).wrapping_pow(5) % 251) as u8; 4]);
    assets.set_material_image(dissolve, "noise", assets.add_image(noise)?)?;
    assets.set_uniform(dissolve, "ember", Color::hex(0xffb02e))?;
    assets.set_uniform(dissolve, "ember_width", 0.15)?;
    assets.set_uniform(water, "deep", Color::hex(0x1f4e8c))?;
    assets.set_uniform(water, "crest", Color::hex(0x8fd8e8))?;
    Ok([flash?, dissolve, water, reflection?])
}

/// A mistake is only printed: the last good source goes on drawing.
fn reload(assets: &Assets, materials: [Material; 4]) {
    for ((name, _), material) in SHADERS.into_iter().zip(materials) {
        let path = format!("{}/examples/materials/{name}", env!("CARGO_MANIFEST_DIR"));
        let source = std::fs::read_to_string(path).map_err(Into::into);
        if let Err(error) = source.and_then(|source| assets.reload_material(material, &source)) {
            eprintln!("{name}: {error}");
        }
    }
}

fn walks(assets: &Assets) -> common::Outcome<Vec<Frame>> {
    let atlas = Atlas::load_with(assets, common::files(), common::asset("people.json"))?;
    PEOPLE.iter().map(|name| Ok(atlas.playable(&format!("{name}/walk/down"))?)).collect()
}
