//! Text: styles, wrapping, scripts, a typewriter, carets, and a sign that stays sharp under zoom.
//!
//! The arrow keys pan the sign and the wheel zooms it. TTF, OTF and BMFont files that are named on
//! the command line are shown too.

mod common;

use std::path::Path;

use tilestage::formats::atlas::Atlas;
use tilestage::formats::bmfont::BmFont;
use tilestage::{
    Align, Assets, Color, Container, Font, Pixels, Scene, Span, Sprite, Text, Window, vec2,
};

const GOLD: Color = Color::hex(0xffd166);
const SKY: Color = Color::hex(0x8ecae6);
const STORY: &str = "The ferry leaves at dawn. Bring rope, a lantern and whatever courage you can \
    borrow from the innkeeper.";

fn main() -> common::Outcome {
    let assets = Assets::new();
    let icons = Atlas::load(&assets, common::asset("ui.json"))?;
    let white = assets.add_image(Pixels::filled(1, 1, [255; 4]))?;
    let mut scene = Scene::new(&assets);
    let world = scene.add(scene.root(), Container::new())?;
    let hud = scene.add(scene.root(), Container::new())?;

    let title = Text::new("Text in tilestage").font_size(32.0).color(GOLD);
    let title = title.outline(2.0, Color::hex(0x6b3e1e)).shadow(vec2(2.0, 3.0), Color::BLACK);
    scene.add(hud, title.at(24.0, 14.0))?;
    let reward = Text::rich([
        Span::new("Reward: "),
        Span::new("250 ").color(GOLD).font_size(24.0),
        Span::icon(icons.frame("coin")?),
        Span::new(" and a "),
        Span::new("rare").weight(700).color(SKY),
        Span::new(" map, "),
        Span::new("slightly torn").italic(true),
    ]);
    scene.add(hud, reward.at(24.0, 62.0))?;
    scene.add(hud, Text::new("Ελληνικά, русский, שלום עולם, مرحبا بالعالم").at(24.0, 98.0))?;

    for (align, x) in [(Align::Left, 24.0), (Align::Center, 214.0), (Align::Justify, 404.0)] {
        scene.add(hud, Text::new(STORY).font_size(13.0).wrap(170.0).align(align).at(x, 132.0))?;
    }
    scene.add(hud, Text::new(STORY).wrap(360.0).max_lines(1).color(SKY).at(24.0, 222.0))?;
    let mut y = 252.0;
    for size in [9.0, 11.0, 13.0] {
        let sample = Text::new("Sphinx of black quartz, judge my vow: 0123456789").font_size(size);
        let sample = scene.add(hud, sample.at(24.0, y))?;
        y += scene.get(sample)?.size().y;
    }

    let typed = scene.add(hud, Text::new(STORY).wrap(400.0).line_height(1.4).at(24.0, 306.0))?;
    let layout = scene.get(typed)?.layout()?;
    let caret = scene.add(typed, Sprite::new(white).size(1.0, 22.0).tint(GOLD))?;

    y = 384.0;
    for file in common::Arguments::parse()?.files {
        let sample = Text::new("Wavy AVA, 1234 quick jigs!").font(load_font(&assets, &file)?);
        let sample = scene.add(hud, sample.outline(1.0, Color::BLACK).at(24.0, y))?;
        y += scene.get(sample)?.size().y + 6.0;
    }

    let sign = Text::new("Harbour\n→ 2 miles").align(Align::Center).anchor(0.5, 0.5);
    scene.add(world, sign.clone())?;
    scene.add(world, sign.font_size(8.0).color(SKY).rotation(-0.3).at(0.0, 40.0))?;

    let (mut camera, mut zoom) = (vec2(0.0, 20.0), 3.3);
    let window = Window::new("Text").size(900, 540).clear(Color::hex(0x263142));
    common::run(window, &mut scene, |scene, tick| {
        zoom = (zoom * 1.1_f32.powf(tick.input.scroll().y)).clamp(0.1, 60.0);
        camera += tick.input.direction() * 300.0 / zoom * tick.dt.as_secs_f32();
        let center = camera - vec2(264.0 / zoom, 0.0);
        tick.show(tick.view(world).centered_on(center).zoomed(zoom.into()));
        tick.show(tick.view(hud));

        // The story is ASCII, so a count of characters is also a byte offset.
        let count = (70 + scene.time().as_millis() as usize / 50) % (STORY.len() + 30);
        scene.get_mut(typed)?.set_revealed(count);
        scene.get_mut(caret)?.set_position(layout.caret(count).min)
    })
}

fn load_font(assets: &Assets, file: &Path) -> common::Outcome<Font> {
    let extension = file.extension().unwrap_or_default();
    if ["ttf", "otf", "ttc"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return Ok(assets.load_font(file)?);
    }
    Ok(BmFont::load(file)?.add_to(assets)?)
}
