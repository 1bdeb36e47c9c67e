//! Reads a file as bytes, text, or JSON, with errors that name it.

use std::io::ErrorKind;
use std::path::Path;

use super::{Cause, FormatError, Reader};
use crate::assets::file::check_file_length;

pub(crate) fn read_bytes(reader: &dyn Reader, file: &Path) -> Result<Vec<u8>, FormatError> {
    let checked = |bytes: Vec<u8>| check_file_length(bytes.len() as u64).map(|()| bytes);
    reader.read(file).and_then(checked).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => FormatError::new(file, Cause::Limit(error.to_string())),
        _ => FormatError::new(file, Cause::Read(error)),
    })
}

#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(crate) fn read_text(reader: &dyn Reader, file: &Path) -> Result<String, FormatError> {
    decode_text(file, read_bytes(reader, file)?)
}

/// UTF-8 text, without a byte order mark.
pub(crate) fn decode_text(file: &Path, bytes: Vec<u8>) -> Result<String, FormatError> {
    let mut text = String::from_utf8(bytes).map_err(|error| {
        FormatError::new(file, Cause::Syntax(format!("it is not UTF-8 text: {error}")))
    })?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

#[cfg(any(feature = "atlas", feature = "bmfont", feature = "ldtk"))]
pub(crate) fn parse_json<'a, T: serde::Deserialize<'a>>(
    file: &Path,
    text: &'a str,
) -> Result<T, FormatError> {
    serde_json::from_str(text).map_err(|error| FormatError::new(file, json_cause(&error)))
}

/// How a message from inside the JSON parser starts, if it is about a limit.
pub(crate) const OVER_LIMIT: &str = "it goes over the limit of";

/// The message ends with the line and column.
pub(crate) fn json_cause(error: &serde_json::Error) -> Cause {
    let message = error.to_string();
    if message.starts_with(OVER_LIMIT) || message.starts_with("recursion limit") {
        Cause::Limit(message)
    } else if error.is_data() {
        Cause::Invalid(message)
    } else {
        Cause::Syntax(message)
    }
}
