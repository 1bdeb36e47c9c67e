//! Other tools' files: each is read into a typed model, and a second step makes nodes from it.

#[cfg(feature = "atlas")]
pub mod atlas;
mod error;
#[cfg(feature = "ldtk")]
pub mod ldtk;
mod reader;
mod text;

pub use error::{Cause, FormatError};
pub use reader::{DiskReader, MemoryReader, Reader};
