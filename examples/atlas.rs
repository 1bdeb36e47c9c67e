//! Shows every frame of a sprite sheet as a sprite, a nine-slice and a repeat, under a panning
//! camera that records and uploads nothing of the scene.
//!
//! `cargo run --release --example atlas -- [SHEET] [--png PATH]`

mod common;

use tilestage::formats::atlas::Atlas;
use tilestage::{
    Assets, Color, Frame, Handle, Image, Insets, NineSliceSprite, Pixels, Preset, RepeatingSprite,
    RetainedContainer, Scene, Sprite, Vec2, Window, vec2,
};

/// The room for each of a card's three pictures.
const SLOT: Vec2 = vec2(128.0, 96.0);
const GAP: f32 = 8.0;
const CARD: Vec2 = vec2(SLOT.x * 3.0 + GAP * 4.0, SLOT.y + GAP * 2.0);

fn main() -> common::Outcome {
    let file = common::Arguments::parse()?.files.pop().unwrap_or_else(|| common::asset("ui.json"));
    let assets = Assets::with_preset(Preset::pixel_art());
    let atlas = Atlas::load(&assets, &file)?;
    let slices = atlas.sheet().slices.iter().filter_map(|slice| atlas.slice(&slice.name).ok());
    let frames: Vec<_> = atlas.frames().iter().copied().chain(slices).collect();

    let mut scene = Scene::new(&assets);
    let board = scene.add(scene.root(), RetainedContainer::new())?;
    let white = assets.add_image(Pixels::filled(1, 1, [255; 4]))?;
    let columns = (frames.len() / 2).isqrt().max(2);
    for (index, &frame) in frames.iter().enumerate() {
        let cell = vec2((index % columns) as f32, (index / columns) as f32);
        let card = scene.add(board, RetainedContainer::new().position(cell * (CARD + GAP)))?;
        fill_card(&mut scene, card, frame, white)?;
    }
    let size = vec2(columns as f32, frames.len().div_ceil(columns) as f32) * (CARD + GAP) - GAP;

    let window = Window::new(&file.to_string_lossy()).clear(Color::hex(0x1b1e2b));
    common::run(window, &mut scene, |scene, tick| {
        // From the board's top left to each of its edges, or a slight sway if all of it shows.
        let screen = tick.size.as_vec2() / tick.scale_factor as f32;
        let reach = ((size - screen) / 2.0).max(Vec2::ZERO) + 2.0 * GAP;
        let angle = scene.time().as_secs_f32() * vec2(120.0, 90.0) / (reach + 100.0);
        let center = size / 2.0 - reach * angle.map(f32::cos);
        tick.show(tick.view(scene.root()).centered_on(center));
        Ok(())
    })
}

fn fill_card(
    scene: &mut Scene,
    card: Handle<RetainedContainer>,
    frame: Frame,
    white: Image,
) -> tilestage::Result<()> {
    let (_, desc) = scene.assets().frame(frame)?;
    scene.add(card, Sprite::new(white).size(CARD.x, CARD.y).tint(Color::hex(0x4a5270)))?;
    // Small frames are enlarged by a whole number, and large ones shrunk to fit.
    let fit = (SLOT / desc.size().max(Vec2::ONE)).min_element();
    let scale = if fit < 1.0 { fit } else { (fit / 2.0).floor().clamp(1.0, 4.0) };
    let middle = |slot: f32| vec2(slot * (SLOT.x + GAP), 0.0) + GAP + SLOT / 2.0;

    let sprite = Sprite::new(frame).anchor(0.5, 0.5);
    scene.add(card, sprite.scale(Vec2::splat(scale)).position(middle(0.0)))?;

    let (third, size) = ((desc.source_size / 3).as_vec2(), SLOT / scale);
    let slices = desc.slices.unwrap_or(Insets::new(third.x, third.y, third.x, third.y));
    let panel = NineSliceSprite::new(frame).slices(slices).size(size.x, size.y).anchor(0.5, 0.5);
    scene.add(card, panel.scale(Vec2::splat(scale)).position(middle(1.0)))?;

    let repeat = RepeatingSprite::new(frame).size(SLOT.x, SLOT.y).anchor(0.5, 0.5);
    scene.add(card, repeat.tile_scale(Vec2::splat(scale.min(fit / 2.0))).position(middle(2.0)))?;
    Ok(())
}
