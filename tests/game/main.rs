//! `examples/game`, played by a script: its rules, its pictures and what its frames cost.

#![cfg(all(feature = "atlas", feature = "tiled", feature = "bmfont", feature = "window"))]

#[path = "../common/gpu.rs"]
mod gpu;
mod pictures;
mod player;
mod rules;
mod story;

#[path = "../../examples/game/beacon.rs"]
mod beacon;
#[path = "../../examples/common/mod.rs"]
mod common;
#[path = "../../examples/game/daylight.rs"]
mod daylight;
#[path = "../../examples/game/game.rs"]
mod game;
#[path = "../../examples/game/hero.rs"]
mod hero;
#[path = "../../examples/common/island/mod.rs"]
mod island;
#[path = "../../examples/game/items.rs"]
mod items;
#[path = "../../examples/game/quest.rs"]
mod quest;
#[path = "../../examples/game/sky.rs"]
mod sky;
#[path = "../../examples/game/soil.rs"]
mod soil;
#[path = "../../examples/game/sparks.rs"]
mod sparks;
#[path = "../../examples/common/theme.rs"]
mod theme;
#[path = "../../examples/game/ui/mod.rs"]
mod ui;
#[path = "../../examples/game/walls.rs"]
mod walls;
