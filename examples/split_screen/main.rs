//! Four views of one scene: two players, a HUD and a minimap. They share every recording.
//!
//! W, A, S and D move one player and the arrow keys the other. The wheel zooms the half that the
//! cursor is in, and name tags keep their size. F3 shows the debug overlay, and F4 prints the tree.

#[path = "../common/mod.rs"]
mod common;
mod hud;
#[path = "../common/island/mod.rs"]
mod island;
mod player;
#[path = "../common/theme.rs"]
mod theme;

use tilestage::formats::atlas::Atlas;
use tilestage::winit::keyboard::KeyCode;
use tilestage::{Assets, PixelRect, Preset, Scene, Window, debug};

use common::{Outcome, asset, files};
use hud::Hud;
use island::{Island, MINIMAP, NEAR};
use player::{PLAYERS, Player};

fn main() -> Outcome {
    common::start(play)
}

fn play() -> Outcome {
    let assets = Assets::with_preset(Preset::pixel_art());
    let mut scene = Scene::new(&assets);
    let ui = Atlas::load_with(&assets, files(), asset("ui.json"))?;
    let mut island = Island::load(&mut scene)?;
    let (world, bounds) = (island.nodes.root, island.nodes.canvas);
    let players = PLAYERS.iter().map(|who| Player::new(&mut scene, &mut island, who));
    let mut players = players.collect::<Outcome<Vec<_>>>()?;
    let hud = Hud::new(&mut scene, &ui)?;
    let mut history = debug::History::new();

    let window = Window::new("Split screen").clear(island.sea).debug_key(KeyCode::F3);
    common::run(window, &mut scene, |scene, tick| {
        island.advance(scene, tick.dt.as_secs_f32(), None)?;
        let half = tick.size.x / 2;
        let halves = [(0, half), (half, tick.size.x - half)];
        for (player, (x, width)) in players.iter_mut().zip(halves) {
            let view = tick.view(world).in_viewport(PixelRect::new(x, 0, width, tick.size.y));
            let view = player.update(scene, tick, view, bounds)?;
            tick.show(view.with_layers(NEAR));
        }
        let opening = hud.show(scene, tick)?;
        tick.show(tick.view(world).in_viewport(opening).fitted(bounds).with_layers(MINIMAP));

        if !tick.new_renderer {
            history.note(scene, tick.stats());
        }
        if tick.input.key_pressed(KeyCode::F4) {
            let recorder = tick.renderer.recorder_of(scene);
            print!("{}", debug::dump(scene, scene.root(), recorder, &history)?);
        }
        Ok(())
    })
}
