//! Seeded property tests: random edits, with frames in between, against a fresh build and a model.
//!
//! `TILESTAGE_CASES=50` runs fifty times the usual cases, and `TILESTAGE_SEED=7` runs other ones.

#![cfg(feature = "text")]

mod culling;
mod edits;
#[path = "../common/gpu.rs"]
mod gpu;
mod nodes;
mod order;
mod painter;
mod picks;
mod pictures;
mod script;
mod styles;
mod values;
mod world;
