//! What is drawn, pixel by pixel, and what drawing it costs.

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate browser_test;

mod canvas;
#[path = "../common/gpu.rs"]
mod gpu;
mod model;
mod stage;

mod color;
mod crowds;
mod devices;
mod images;
mod mistakes;
mod own_textures;
mod patterns;
mod retention;
mod sampling;
mod seams;
mod snapping;
mod sorting;
mod targets;
mod tile_grids;
mod tile_stacks;
mod tiles;
