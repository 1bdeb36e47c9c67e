//! The text, XML and JSON forms, which are three spellings of the same tags and attributes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::vec2;
use serde_json::value::RawValue;

use super::{BmFont, Char};
use crate::PixelRect;
use crate::formats::text::parse_json;
use crate::formats::xml::parse_xml;
use crate::formats::{Cause, FormatError};

/// Far past any page, and exact in `f32`.
const MAX_NUMBER: f64 = (1u32 << 24) as f64;

/// Those of a tag after this many are ignored.
const MAX_ATTRIBUTES: usize = 256;

/// The attributes of one tag.
struct Tag<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

pub(super) fn read(text: &str, font: &mut BmFont) -> Result<(), FormatError> {
    let file = font.file.clone();
    let mut add = |name: &str, tag: Tag, place: &dyn Fn() -> String| {
        tag.add_to(name, font).map_err(|cause| FormatError::new(&file, cause).at(place()))
    };
    match text.trim_start().bytes().next() {
        Some(b'<') => {
            let document = parse_xml(&file, text)?;
            for node in document.descendants().filter(|node| node.is_element()) {
                let tag = Tag(node
                    .attributes()
                    .map(|it| (it.name().into(), it.value().into()))
                    .collect());
                let place = || format!("line {}", document.text_pos_at(node.range().start).row);
                add(node.tag_name().name(), tag, &place)?;
            }
        }
        Some(b'{') => {
            // Values stay text until they are needed: a tree takes a hundred times the memory.
            for (key, value) in parse_json::<BTreeMap<String, &RawValue>>(&file, text)? {
                let items = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
                let name = key.strip_suffix('s').unwrap_or(&key);
                for (index, item) in items.into_iter().enumerate() {
                    add(name, Tag::of_json(item, index), &|| format!("{key}[{index}]"))?;
                }
            }
        }
        _ => {
            for (line, number) in text.lines().map(str::trim).zip(1..) {
                let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                add(name, Tag::of_line(rest), &|| format!("line {number}"))?;
            }
            if is_cut_off(text, font) {
                let cause = "it is cut off: it ends before all that its `count` promises";
                return Err(font.error(Cause::Syntax(cause.into())));
            }
        }
    }
    Ok(())
}

/// Whether the text form ends in the middle of a list or of a line. It has no end mark, and counts
/// are often wrong, since some tools are off by one and people delete lines.
fn is_cut_off(text: &str, font: &BmFont) -> bool {
    let mut lines = text.lines().rev().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let Some(&last) = lines.peek().filter(|_| !font.chars.is_empty()) else { return false };
    let (found, header, needed) = match last.starts_with('k') {
        true => (font.kernings.len(), "kernings ", "amount"),
        false => (font.chars.len(), "chars ", "xadvance"),
    };
    let count = lines.find_map(|line| Tag::of_line(line.strip_prefix(header)?).count("count").ok());
    let missing = count.map_or(0, |count| (count as usize).saturating_sub(found));
    let is_item = last.starts_with("char ") || last.starts_with("kerning ");
    let is_partial = is_item && matches!(Tag::of_line(last).text(needed), "" | "-");
    missing > usize::from(text.ends_with('\n')) || is_partial
}

impl<'a> Tag<'a> {
    /// Values may be quoted, bare or empty. A quoted one may itself be a quote, as in `letter="""`.
    fn of_line(mut rest: &'a str) -> Self {
        let mut attributes = Vec::new();
        while attributes.len() < MAX_ATTRIBUTES
            && let Some((before, after)) = rest.split_once('=')
        {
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
            attributes.push((name.into(), value.into()));
        }
        Self(attributes)
    }

    /// A page is only its file's name.
    fn of_json(item: &'a RawValue, index: usize) -> Self {
        let text = |value: &'a RawValue| match value.get() {
            "true" => Cow::from("1"),
            "false" => "0".into(),
            json if json.starts_with('"') => {
                serde_json::from_str::<String>(json).map_or(json.into(), Cow::from)
            }
            json => json.into(),
        };
        if !item.get().starts_with('{') {
            return Self(vec![
                ("id".into(), index.to_string().into()),
                ("file".into(), text(item)),
            ]);
        }
        let all: BTreeMap<String, _> = serde_json::from_str(item.get()).unwrap_or_default();
        Self(
            all.into_iter()
                .take(MAX_ATTRIBUTES)
                .map(|(name, it)| (name.into(), text(it)))
                .collect(),
        )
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
