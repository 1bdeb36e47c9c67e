//! Single values, which XML holds as text and JSON holds typed, or as text in old files.

use std::fmt;

use super::json::Json;
use crate::Color;
use crate::formats::tiled::Quoted;

/// The value of an XML attribute or a JSON member.
#[derive(Clone, Copy)]
pub(super) enum Raw<'a> {
    Text(&'a str),
    Int(i64),
    Float(f64),
    Bool(bool),
    /// A JSON array, object or null.
    Other,
}

impl<'a> From<&'a Json<'a>> for Raw<'a> {
    fn from(json: &'a Json<'a>) -> Self {
        match *json {
            Json::String(ref text) => Self::Text(text),
            Json::Int(number) => Self::Int(number),
            Json::Float(number) => Self::Float(number),
            Json::Bool(value) => Self::Bool(value),
            _ => Self::Other,
        }
    }
}

impl fmt::Display for Raw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => Quoted(text).fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Bool(value) => value.fmt(f),
            Self::Other => f.write_str("not a single value"),
        }
    }
}

/// A type that a field can be read as.
pub(super) trait Field<'a>: Sized {
    /// Completes "it should be".
    const EXPECTED: &'static str;

    fn read(raw: Raw<'a>) -> Option<Self>;
}

impl<'a> Field<'a> for &'a str {
    const EXPECTED: &'static str = "text";

    fn read(raw: Raw<'a>) -> Option<Self> {
        if let Raw::Text(text) = raw { Some(text) } else { None }
    }
}

impl Field<'_> for String {
    const EXPECTED: &'static str = "text";

    fn read(raw: Raw) -> Option<Self> {
        match raw {
            Raw::Text(text) => Some(text.to_owned()),
            Raw::Other => None,
            _ => Some(raw.to_string()),
        }
    }
}

impl Field<'_> for bool {
    const EXPECTED: &'static str = "true, false, 1 or 0";

    fn read(raw: Raw) -> Option<Self> {
        match raw {
            Raw::Bool(value) => Some(value),
            Raw::Text(text) if text.trim().eq_ignore_ascii_case("true") => Some(true),
            Raw::Text(text) if text.trim().eq_ignore_ascii_case("false") => Some(false),
            _ => i64::read(raw).map(|number| number != 0),
        }
    }
}

impl Field<'_> for f64 {
    const EXPECTED: &'static str = "a finite number";

    fn read(raw: Raw) -> Option<Self> {
        match raw {
            Raw::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            Raw::Int(number) => Some(number as f64),
            Raw::Float(number) => Some(number),
            _ => None,
        }
    }
}

impl Field<'_> for f32 {
    const EXPECTED: &'static str = f64::EXPECTED;

    fn read(raw: Raw) -> Option<Self> {
        Some(f64::read(raw)? as f32).filter(|number| number.is_finite())
    }
}

impl Field<'_> for i64 {
    const EXPECTED: &'static str = "a whole number";

    fn read(raw: Raw) -> Option<Self> {
        // Scripts that write maps often give 32.0 for 32.
        let from_float = || {
            let number = f64::read(raw)?;
            (number as i64 as f64 == number).then_some(number as i64)
        };
        match raw {
            Raw::Int(number) => Some(number),
            Raw::Text(text) => text.parse().ok().or_else(from_float),
            _ => from_float(),
        }
    }
}

impl Field<'_> for i32 {
    const EXPECTED: &'static str = "a whole number that fits 32 bits";

    fn read(raw: Raw) -> Option<Self> {
        i64::read(raw)?.try_into().ok()
    }
}

impl Field<'_> for u32 {
    const EXPECTED: &'static str = "a whole number from 0 to 4294967295";

    fn read(raw: Raw) -> Option<Self> {
        i64::read(raw)?.try_into().ok()
    }
}

/// `#RGB`, `#RRGGBB` or `#AARRGGBB`. Like Tiled, callers take anything else as no colour.
pub(super) fn color(text: &str) -> Option<Color> {
    hex_color(text.trim().strip_prefix('#')?)
}

/// A colour key, whose `#` is optional.
pub(super) fn color_key(text: &str) -> Option<[u8; 3]> {
    let [r, g, b, _] = hex_color(text.trim().trim_start_matches('#'))?.to_rgba8();
    Some([r, g, b])
}

fn hex_color(digits: &str) -> Option<Color> {
    let value = u32::from_str_radix(digits, 16).ok()?;
    let [a, r, g, b] = value.to_be_bytes();
    match digits.len() {
        3 => Some(Color::rgb8(g * 17, (b >> 4) * 17, (b & 15) * 17)),
        6 => Some(Color::rgb8(r, g, b)),
        8 => Some(Color::rgba8(r, g, b, a)),
        _ => None,
    }
}
