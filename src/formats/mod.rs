//! Other tools' files: each is read into a typed model, and a second step makes nodes from it.

mod error;
mod reader;
mod text;

pub use error::{Cause, FormatError};
pub use reader::{DiskReader, MemoryReader, Reader};
