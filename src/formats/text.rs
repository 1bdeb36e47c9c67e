//! Reads a file as bytes, text, JSON or XML, with errors that name it.

use std::path::Path;

use super::{Cause, FormatError, Reader};

pub(crate) fn read_bytes(reader: &dyn Reader, file: &Path) -> Result<Vec<u8>, FormatError> {
    reader.read(file).map_err(|error| FormatError::new(file, Cause::Read(error)))
}

#[cfg(any(feature = "atlas", feature = "tiled", feature = "ldtk"))]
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
    // The message ends with the line and column.
    serde_json::from_str(text).map_err(|error| {
        let cause = if error.is_data() { Cause::Invalid } else { Cause::Syntax };
        FormatError::new(file, cause(error.to_string()))
    })
}

#[cfg(any(feature = "atlas", feature = "bmfont", feature = "tiled"))]
pub(crate) fn parse_xml<'a>(
    file: &Path,
    text: &'a str,
) -> Result<roxmltree::Document<'a>, FormatError> {
    /// The parser reserves memory for every `<` and `=`.
    const MAX_TAGS_AND_ATTRIBUTES: usize = 10_000_000;
    let limit = |what: String| Err(FormatError::new(file, Cause::Limit(what)));
    let count = |mark| text.matches(mark).take(MAX_TAGS_AND_ATTRIBUTES + 1).count();
    if count('<') + count('=') > MAX_TAGS_AND_ATTRIBUTES {
        return limit(format!("it has over {MAX_TAGS_AND_ATTRIBUTES} XML tags and attributes"));
    }
    if text.match_indices('<').any(|(at, _)| text[at..].starts_with("<!ENTITY")) {
        return limit("it declares XML entities, which can expand without bound".into());
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| FormatError::new(file, Cause::Syntax(error.to_string())))
}
