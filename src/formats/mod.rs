//! Other tools' files: each is read into a typed model, and a second step makes nodes from it.

#[cfg(feature = "ldtk")]
pub mod aseprite;
#[cfg(feature = "atlas")]
pub mod atlas;
mod error;
mod image;
#[cfg(feature = "ldtk")]
pub mod ldtk;
mod reader;
mod text;
#[cfg(feature = "tiled")]
pub mod tiled;

pub use error::{Cause, FormatError};
pub use reader::{ConfinedReader, DiskReader, MemoryReader, Reader};
