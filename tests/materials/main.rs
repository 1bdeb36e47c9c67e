//! Materials, parameters, blend and depth modes, matrices and animation: their pixels and costs.

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate browser_test;

#[path = "../common/gpu.rs"]
mod gpu;
mod stage;

mod animation;
mod blending;
mod clocks;
mod costs;
mod depth;
mod displacement;
mod inputs;
mod mistakes;
mod params;
mod pivots;
mod projection;
mod regrouping;
mod uniforms;
