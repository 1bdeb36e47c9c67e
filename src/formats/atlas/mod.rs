//! Sprite sheets from TexturePacker, Aseprite, Starling and the tools that write their formats.
//!
//! A [`Sheet`] is the file as plain data. The format is told by the content, not the extension.

mod json;
mod load;
mod model;
mod starling;

pub use load::{MAX_ANIMATION_STEPS, MAX_FRAMES, MAX_PAGES};
pub use model::{Animation, Direction, Page, Sheet, SheetFrame, Slice, SliceKey};
