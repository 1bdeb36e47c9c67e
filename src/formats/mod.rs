//! Other tools' files: each is read into a typed model, and a second step makes nodes from it.

#[cfg(any(feature = "atlas", feature = "ldtk"))]
pub mod aseprite;
mod asset_reader;
#[cfg(feature = "atlas")]
pub mod atlas;
#[cfg(feature = "bmfont")]
pub mod bmfont;
mod error;
mod image;
#[cfg(feature = "ldtk")]
pub mod ldtk;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod map_nodes;
mod reader;
mod text;
#[cfg(feature = "tiled")]
pub mod tiled;
#[cfg(any(feature = "atlas", feature = "bmfont", feature = "tiled"))]
mod xml;

pub use asset_reader::AssetReader;
pub use error::{Cause, FormatError};
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub use map_nodes::{LayerNode, LevelNode, MapNodes};
pub use reader::{ConfinedReader, DiskReader, MemoryReader, Reader};
