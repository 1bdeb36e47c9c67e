//! Sprite sheets from TexturePacker, Aseprite, Starling and the tools that write their formats,
//! and Aseprite's own files.
//!
//! [`Atlas::load`] puts a sheet's frames into [`Assets`](crate::Assets); a [`Sheet`] is the file
//! alone, as plain data. The format is told by the content, not the extension.

mod aseprite;
mod json;
mod load;
mod loaded;
mod model;
mod starling;

pub use loaded::Atlas;
pub use model::{Animation, Page, Sheet, SheetFrame, Slice, SliceKey};
