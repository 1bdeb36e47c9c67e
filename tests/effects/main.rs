//! Groups, masks, filters and the blend modes that read the backdrop: pixels, and what they cost.

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate browser_test;

#[path = "../common/gpu.rs"]
mod gpu;

mod backdrop;
mod bad_input;
mod contents;
mod costs;
mod culling;
mod depth;
mod edits;
mod filters;
mod groups;
mod large;
mod masks;
mod model;
mod shaders;
mod stage;
mod warm_up;
