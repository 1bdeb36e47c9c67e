//! Maps and worlds from the [Tiled](https://www.mapeditor.org) editor, in XML or JSON.
//!
//! [`Map::load`] reads a map, with its tile sets and templates, into plain data that needs no GPU
//! and no images. [`Map::spawn`] then loads the images and makes nodes.

mod geometry;
mod model;
mod parse;
mod placement;
mod spawn;

pub use model::*;
pub use placement::Collider;
pub use spawn::SpawnOptions;
