//! Clips, picking, views, cameras and the debug tools.

#![cfg(feature = "text")]

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate browser_test;

mod cached;
mod camera;
mod clip_costs;
mod clips;
mod debug;
#[path = "../common/gpu.rs"]
mod gpu;
mod on_top;
mod pick_property;
mod picking;
mod render_images;
mod stage;
mod views;
