//! Tile layers: the grid, the value in a cell, and the sparse chunks that hold them.
//!
//! Whatever the grid, cells are stored by *slot*: a column and row in the order they are drawn.
//! So one shader and one culling rule serve every grid and render order.

mod chunks;
mod grid;
mod layer;
mod value;

pub(crate) use chunks::{CHUNK, Chunk};
pub(crate) use grid::Lattice;
pub use grid::{Axis, Grid, Parity, RenderOrder};
#[cfg(feature = "tiled")]
pub(crate) use layer::MAX_COORDINATE;
pub use layer::{TileLayer, TileRect};
pub use value::Tile;
