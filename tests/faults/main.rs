//! What a shipped game meets: lost devices, small limits, deep trees and long runs.

#![cfg(feature = "text")]

#[path = "../common/gpu.rs"]
mod gpu;
mod stage;

mod atlas;
mod barriers;
mod depth;
mod large_maps;
mod limits;
mod loss;
mod memory;
mod soak;
