//! LDtk projects: reading them, and drawing their levels.

#![cfg(feature = "ldtk")]

mod aseprite;
mod aseprite_file;
mod bad_input;
#[path = "../common/corpus.rs"]
mod corpus;
mod fixture;
#[path = "../common/gpu.rs"]
mod gpu;
#[path = "../common/mutate.rs"]
mod mutate;
mod nodes;
mod painter;
mod pictures;
#[path = "../common/png.rs"]
mod png;
mod reading;
mod references;
mod sorting;
