//! Reads the images that maps, sheets and fonts name.

use std::path::Path;

use glam::UVec2;

use super::text::read_bytes;
use super::{FormatError, Reader};
use crate::error::check;
use crate::{Pixels, Result};

/// Pixels in all images of one map, sheet or font, which take 1 GiB.
const MAX_PIXELS: u64 = 1 << 28;

/// Decodes the images of one load. Each is counted by its header, before its memory is taken.
#[derive(Default)]
pub(crate) struct Images {
    pixels: u64,
}

impl Images {
    /// An error names `file`.
    pub fn read(&mut self, reader: &dyn Reader, file: &Path) -> Result<Pixels, FormatError> {
        let refused = |error: crate::Error| FormatError::new(file, error.into());
        // Once past the limit, no more files are even read.
        self.count(UVec2::ZERO).map_err(refused)?;
        self.decode(&read_bytes(reader, file)?).map_err(refused)
    }

    /// Any format of [`Pixels::decode`], or the first frame of an Aseprite file.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<Pixels> {
        #[cfg(any(feature = "atlas", feature = "ldtk"))]
        if super::aseprite::recognizes(bytes) {
            let file = super::aseprite::File::parse(bytes)?;
            self.count(file.size())?;
            return file.first_frame();
        }
        Pixels::decode_if(bytes, |size| self.count(size))
    }

    pub fn count(&mut self, size: UVec2) -> Result<()> {
        self.pixels += size.as_u64vec2().element_product();
        check::limit("the number of pixels in all images of one load", self.pixels, MAX_PIXELS)
    }
}
