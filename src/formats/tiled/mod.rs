//! Maps and worlds from the [Tiled](https://www.mapeditor.org) editor, in XML or JSON.
//!
//! [`Map::load`] reads a map, with its tile sets and templates, into plain data that needs no GPU
//! and no images.

mod model;
mod parse;

pub use model::*;
