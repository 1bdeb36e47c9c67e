//! The text, XML and JSON forms, which are three spellings of the same tags and attributes.

use std::borrow::Cow;

use glam::vec2;
use serde_json::{Map, Value};

use super::{BmFont, Char};
use crate::PixelRect;
use crate::formats::text::{parse_json, parse_xml};
use crate::formats::{Cause, FormatError};

/// Far past any page, and exact in `f32`.
const MAX_NUMBER: f64 = (1u32 << 24) as f64;

/// The attributes of one tag.
struct Tag<'a>(Vec<(&'a str, Cow<'a, str>)>);

pub(super) fn read(text: &str, font: &mut BmFont) -> Result<(), FormatError> {
    let file = font.file.clone();
    let mut add = |name: &str, tag: Tag, place: &dyn Fn() -> String| {
        tag.add_to(name, font).map_err(|cause| FormatError::new(&file, cause).at(place()))
    };
    match text.trim_start().bytes().next() {
        Some(b'<') => {
            let document = parse_xml(&file, text)?;
            for node in document.descendants().filter(|node| node.is_element()) {
                let tag = Tag(node.attributes().map(|it| (it.name(), it.value().into())).collect());
                let place = || format!("line {}", document.text_pos_at(node.range().start).row);
                add(node.tag_name().name(), tag, &place)?;
            }
        }
        Some(b'{') => {
            for (key, value) in &parse_json::<Map<String, Value>>(&file, text)? {
                let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                let name = key.strip_suffix('s').unwrap_or(key);
                for (index, item) in items.iter().enumerate() {
                    add(name, Tag::of_json(item, index), &|| format!("{key}[{index}]"))?;
                }
            }
        }
        _ => {
            for (line, number) in text.lines().map(str::trim).zip(1..) {
                let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                add(name, Tag::of_line(rest), &|| format!("line {number}"))?;
            }
        }
    }
    Ok(())
}

impl<'a> Tag<'a> {
    /// Values may be quoted, bare or empty. A quoted one may itself be a quote, as in `letter="""`.
    fn of_line(mut rest: &'a str) -> Self {
        let mut attributes = Vec::new();
        while let Some((before, after)) = rest.split_once('=') {
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(quoted) => {
                    let closes = |&(at, _): &(usize, &str)| {
                        quoted[at + 1..].chars().next().is_none_or(char::is_whitespace)
                    };
                    let end = quoted.match_indices('"').find(closes);
                    quoted.split_at(end.map_or(quoted.len(), |(at, _)| at))
                }
                None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            let name = before.split_whitespace().next_back().unwrap_or_default();
            attributes.push((name, value.into()));
        }
        Self(attributes)
    }

    /// A page is only its file's name.
    fn of_json(item: &'a Value, index: usize) -> Self {
        let text = |value: &'a Value| match value {
            Value::String(text) => Cow::from(text),
            Value::Bool(flag) => u8::from(*flag).to_string().into(),
            _ => value.to_string().into(),
        };
        match item {
            Value::Object(all) => Self(all.iter().map(|(name, it)| (&**name, text(it))).collect()),
            _ => Self(vec![("id", index.to_string().into()), ("file", text(item))]),
        }
    }

    fn text(&self, name: &str) -> &str {
        self.0.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map_or("", |it| &it.1)
    }

    /// 0 if it is missing or empty.
    fn number(&self, name: &str) -> Result<f32, Cause> {
        let text = self.text(name);
        let number = if text.is_empty() { Some(0.0) } else { text.parse::<f64>().ok() };
        let number = number.filter(|number| number.abs() <= MAX_NUMBER).map(|it| it as f32);
        number.ok_or_else(|| Cause::Invalid(format!("{name} is {text:?}, not a usable number")))
    }

    fn count(&self, name: &str) -> Result<u32, Cause> {
        match self.number(name)? {
            ..0.0 => Err(Cause::Invalid(format!("{name} is negative"))),
            number => Ok(number.round() as u32),
        }
    }

    /// The glyph for missing characters is -1, which some tools write unsigned.
    fn id(&self, name: &str) -> Result<u32, Cause> {
        if ["-1", "4294967295"].contains(&self.text(name)) {
            Ok(u32::MAX)
        } else {
            self.count(name)
        }
    }

    fn add_to(&self, name: &str, font: &mut BmFont) -> Result<(), Cause> {
        match name {
            "info" => (font.face, font.size) = (self.text("face").into(), self.number("size")?),
            "common" => {
                (font.line_height, font.base) = (self.number("lineHeight")?, self.number("base")?);
                font.packed = self.number("packed")? != 0.0;
            }
            "page" => font.set_page(self.count("id")? as usize, self.text("file"))?,
            "distanceField" if self.text("fieldType") != "none" => {
                font.distance_range = Some(self.number("distanceRange")?);
            }
            "char" => font.chars.push(Char {
                id: self.id("id")?,
                rect: PixelRect::new(
                    self.count("x")?,
                    self.count("y")?,
                    self.count("width")?,
                    self.count("height")?,
                ),
                offset: vec2(self.number("xoffset")?, self.number("yoffset")?),
                advance: self.number("xadvance")?,
                page: self.count("page")? as usize,
                channel: self.count("chnl")?.min(15) as u8,
            }),
            "kerning" => {
                font.kernings.push((self.id("first")?, self.id("second")?, self.number("amount")?));
            }
            _ => {}
        }
        Ok(())
    }
}
