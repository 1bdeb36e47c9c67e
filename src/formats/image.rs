//! Reads the images that maps and sheets name.

use std::path::Path;

use super::text::read_bytes;
use super::{FormatError, Reader};
use crate::Pixels;

/// Any format of [`Pixels::decode`], or an Aseprite file. An error names `file`.
pub(crate) fn read_pixels(reader: &dyn Reader, file: &Path) -> Result<Pixels, FormatError> {
    let bytes = read_bytes(reader, file)?;
    let decode = Pixels::decode;
    #[cfg(feature = "ldtk")]
    let decode = if super::aseprite::recognizes(&bytes) { super::aseprite::decode } else { decode };
    decode(&bytes).map_err(|error| FormatError::new(file, error.into()))
}
