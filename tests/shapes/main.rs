//! Shapes: pictures against a model on the CPU, snapping, what edits cost, and bad input.

mod gallery;
#[path = "../common/gpu.rs"]
mod gpu;
