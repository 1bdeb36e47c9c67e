//! Aseprite's own file format: as an image for a map, or as a sprite sheet through `Atlas::load`.
//!
//! `aseprite_loader` only parses the chunks. Its compositing trusts the file, knows no cel opacity,
//! hidden groups or tilemaps, and gets five blend modes wrong.

mod blend;
mod cels;
mod file;

pub(crate) use file::File;
use glam::UVec2;

use crate::{Error, Pixels, Result};

/// The largest Aseprite file, in bytes.
const MAX_BYTES: usize = 128 << 20;
/// The most pixels in an Aseprite file's canvas, and in each of its cels and tile sets.
const MAX_PIXELS: u64 = 1 << 26;

pub(crate) fn recognizes(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

/// The first frame of an `.aseprite` or `.ase` file, with its visible layers merged.
///
/// Fails if the file is broken, cut off or past a limit of size.
pub fn decode(bytes: &[u8]) -> Result<Pixels> {
    File::parse(bytes)?.first_frame()
}

fn broken(part: &str) -> Error {
    Error::Image(format!("an Aseprite file is broken or cut off in {part}"))
}

fn area(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}
