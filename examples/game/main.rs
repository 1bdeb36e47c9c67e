//! The Dark Lighthouse: a small top-down game. A storm has scattered the lighthouse's sunstones
//! over the island. Dig them up, and bring them to the keeper.
//!
//! | Key | Does |
//! |---|---|
//! | Arrows, or W, A, S and D | Walk |
//! | Space | Talk, or dig |
//! | E | Open the bag |
//! | T, held | Let the hours pass |
//! | F3 | Show the debug overlay |
//!
//! Begin reading at `game.rs`. The map is `examples/assets/island.tmx`, which Tiled opens.

mod beacon;
mod coarse;
#[path = "../common/mod.rs"]
mod common;
mod daylight;
mod game;
mod hero;
#[path = "../common/island/mod.rs"]
mod island;
mod items;
mod quest;
mod sky;
mod soil;
mod sparks;
#[path = "../common/theme.rs"]
mod theme;
mod ui;
mod walls;

use tilestage::Window;
use tilestage::winit::keyboard::KeyCode;

use coarse::Coarse;
use common::Outcome;
use game::Game;

fn main() -> Outcome {
    common::start(|| {
        let (mut game, mut scene) = Game::load()?;
        let window = Window::new("The Dark Lighthouse").debug_key(KeyCode::F3);
        let mut coarse = Coarse::default();
        common::run(window, &mut scene, |scene, tick| {
            game.update(scene, tick.input, tick.dt)?;
            let [world, interface, minimap] = game.views(scene, tick.size)?;
            coarse.show(scene, tick, world)?;
            tick.show(interface);
            tick.show(minimap);
            Ok(())
        })
    })
}
