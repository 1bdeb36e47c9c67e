//! The scene's API, and what each edit costs in counts. Nothing here needs a GPU.

mod allocations;
mod atlas;
mod bad_input;
mod barriers;
#[path = "../common/gpu.rs"]
mod gpu;
mod grids;
mod memory;
mod order;
mod patches;
mod recordings;
mod space;
mod stage;
mod tiles;
mod tree;
mod uploads;
