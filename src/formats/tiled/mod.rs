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

/// Text from a file, for a message. It is cut short, since thousands of warnings may repeat it.
struct Quoted<'a>(&'a str);

impl std::fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self(text) = self;
        if text.len() > 80 { write!(f, "\"{text:.60}...\"") } else { write!(f, "{text:?}") }
    }
}
