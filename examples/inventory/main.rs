//! A paused game's inventory, laid out with taffy. It draws a frame only when something happens.
//!
//! Hover over an item for its tooltip, and drag it to another slot. Scroll the quests, and hover
//! over one to see its place on the map. F3 shows the debug overlay.

mod bag;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/island/mod.rs"]
mod island;
mod layout;
mod quests;
#[path = "../common/theme.rs"]
mod theme;

use tilestage::formats::atlas::Atlas;
use tilestage::winit::keyboard::KeyCode;
use tilestage::{
    Assets, Color, Container, Follow, Preset, Scene, Span, Sprite, Text, Vec2, View, Window, vec2,
};

use bag::Bag;
use common::{Outcome, asset, files};
use layout::Layout;
use quests::Quests;
use theme::{CREAM, GOLD, INK, MUTED, frame};

fn main() -> Outcome {
    common::start(play)
}

fn play() -> Outcome {
    let assets = Assets::with_preset(Preset::pixel_art());
    let mut scene = Scene::new(&assets);
    let ui = Atlas::load_with(&assets, files(), asset("ui.json"))?;

    // The paused world is drawn once, to an image that the backdrop and the map both show.
    let island = island::Island::load(&mut scene)?.nodes;
    let still_size = island.canvas.size().as_uvec2();
    let still = assets.add_render_image(still_size)?;
    let backdrop = scene.add(scene.root(), Sprite::new(still).tint(Color::hex(0x565a86)))?;
    let map = scene.add(scene.root(), Sprite::new(still))?;
    let pin = Sprite::new(ui.frame("heart")?).anchor(0.5, 1.0).scale(Vec2::splat(2.0));
    let pin = scene.add(map, pin.fixed_size(true))?;
    let mut camera = Follow::new(quests::START);

    // The map's view goes between these two, so that a dragged item passes over it.
    let back = scene.add(scene.root(), Container::new())?;
    let front = scene.add(scene.root(), Container::new())?;
    let mut layout = Layout::new()?;
    let mut panels = Vec::new();
    for (area, name) in layout.panels.into_iter().zip(["panel", "panel-dark", "panel-dark"]) {
        panels.push((area, scene.add(back, frame(&ui, name)?)?));
    }
    let heading = |text, color| Text::new(text).font_size(18.0).weight(700).color(color);
    let coins = [Span::icon(ui.frame("coin")?), Span::new(" 1,250")];
    let texts = [
        (layout.title, heading("Inventory", CREAM).font_size(30.0).outline(2.0, INK)),
        (
            layout.coins,
            Text::rich(coins).font_size(20.0).color(GOLD).outline(2.0, INK).anchor(1.0, 0.0),
        ),
        (layout.bag_title, heading("Wren’s bag", INK)),
        (layout.quests_title, heading("Quests", GOLD)),
        (
            layout.hint,
            Text::new("Drag an item to move it. F3 shows what a frame costs.")
                .font_size(13.0)
                .color(MUTED),
        ),
    ];
    let mut labels = Vec::new();
    for (area, text) in texts {
        labels.push((area, scene.add(front, text)?));
    }
    let mut quests = Quests::new(&mut scene, front, &ui)?;
    let mut bag = Bag::new(&mut scene, front, &ui, layout.slots.len())?;

    let window = Window::new("Inventory").size(960, 600).on_demand(true).debug_key(KeyCode::F3);
    common::run(window, &mut scene, |scene, tick| {
        // Its animations would keep the window awake, so it leaves the scene once it is drawn.
        if tick.new_renderer {
            scene.reparent(island.root, scene.root())?;
        } else if tick.stats().pictures_drawn > 0 {
            scene.detach(island.root)?;
        }
        if scene.parent(island.root)?.is_some() {
            tick.show(View::of(island.root, still_size).fitted(island.canvas).to_image(still));
        }

        let view = tick.view(front);
        if layout.resize(view.world_bounds().size()) {
            for &(area, panel) in &panels {
                scene.get_mut(panel)?.set_position(layout.rect(area).min)?;
                scene.get_mut(panel)?.set_size(layout.rect(area).size())?;
            }
            for &(area, label) in &labels {
                scene.get_mut(label)?.set_position(layout.rect(area).min)?;
            }
            bag.place(scene, layout.slots.iter().map(|&slot| layout.rect(slot)))?;
            quests.place(scene, layout.rect(layout.quests))?;
        }

        bag.update(scene, tick, &view)?;
        let place = quests.update(scene, tick, &view)?;
        scene.get_mut(pin)?.set_position(place)?;
        camera.update(place, tick.dt)?;
        if camera.is_moving() {
            tick.request_frame();
        }

        tick.show(tick.view(backdrop).centered_on(vec2(640.0, 460.0)).zoomed(2.0));
        tick.show(tick.view(back));
        let opening = view.viewport_of(layout.rect(layout.map));
        tick.show(camera.aim(tick.view(map).in_viewport(opening)).clamped(island.canvas));
        tick.show(view);
        Ok(())
    })
}
