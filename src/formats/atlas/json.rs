//! TexturePacker's JSON forms, and Aseprite's, which extends them.

use std::num::NonZeroU32;
use std::time::Duration;

use glam::{Vec2, Vec2Swizzles, vec2};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::load::{Builder, Draft, KeyDraft, borders_around};
use crate::Direction;
use crate::formats::reader::resolve;
use crate::formats::text::parse_json;
use crate::formats::{Cause, FormatError};
use crate::{Insets, Rect};

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    textures: Option<Vec<Texture>>,
    animations: Option<Animations>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    scale: Option<Number>,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: Option<String>,
    scale: Option<Number>,
    related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<Tag>,
    slices: Vec<RawSlice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: Option<String>,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    borders: Option<Sides>,
    scale9_borders: Option<Area>,
    duration: Option<Number>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    direction: Option<String>,
    repeat: Option<Number>,
}

#[derive(Deserialize)]
struct RawSlice {
    name: String,
    data: Option<String>,
    keys: Vec<RawKey>,
}

#[derive(Deserialize)]
struct RawKey {
    frame: usize,
    bounds: Area,
    center: Option<Area>,
    pivot: Option<Point>,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

impl Area {
    fn origin(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    fn size(self) -> Vec2 {
        vec2(self.w, self.h)
    }

    fn rect(self) -> Rect {
        Rect::new(self.x, self.y, self.w, self.h)
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Sides {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

/// A number, which these formats often put in quotes.
#[derive(Clone, Copy)]
struct Number(f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        let number = text.trim_matches('"').trim().parse();
        number.map(Self).map_err(|_| D::Error::custom(format!("{text:.80} is not a number")))
    }
}

/// Frames in file order. Tags count them, so a map type that sorts or merges keys will not do.
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object or an array of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some(frame) = frames.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some((name, frame)) = frames.next_entry()? {
            self.0.push(Frame { filename: Some(name), ..frame });
        }
        Ok(self)
    }
}

/// Names in file order. Their frames stay text for now, so that an error can name the animation.
struct Animations(Vec<(String, Box<RawValue>)>);

impl<'de> Deserialize<'de> for Animations {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Animations {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object of animations")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut animations: A) -> Result<Self, A::Error> {
        while let Some(animation) = animations.next_entry()? {
            self.0.push(animation);
        }
        Ok(self)
    }
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), FormatError> {
    let File { frames, textures, animations, meta } = parse_json(&builder.file, text)?;
    let Some(textures) = textures
        .or_else(|| Some(vec![Texture { image: meta.image, scale: None, frames: frames? }]))
    else {
        let cause = "it has neither \"frames\" nor \"textures\", so it is not a sprite sheet";
        return Err(FormatError::new(&builder.file, Cause::Invalid(cause.into())));
    };
    let first = builder.sheet.frames.len();
    for texture in textures {
        let scale = texture.scale.or(meta.scale).map_or(1.0, |scale| scale.0 as f32);
        builder.page(texture.image.as_deref(), scale)?;
        for frame in texture.frames.0 {
            let draft = draft(frame, builder)?;
            builder.frame(draft)?;
        }
    }
    for (name, frames) in animations.into_iter().flat_map(|all| all.0) {
        let frames = serde_json::from_str(frames.get())
            .map_err(|error| builder.invalid(format!("animation {name:?}"), error.to_string()))?;
        builder.listed_animation(name, frames)?;
    }
    for tag in meta.tags {
        read_tag(tag, first, builder)?;
    }
    for RawSlice { name, data, keys } in meta.slices {
        builder.slice(name, data, first, keys.into_iter().map(key_draft))?;
    }
    for pack in meta.related_multi_packs {
        builder.include(resolve(&builder.file, &pack))?;
    }
    Ok(())
}

fn draft(frame: Frame, builder: &Builder) -> Result<Draft, FormatError> {
    let name = frame.filename.unwrap_or_else(|| builder.sheet.frames.len().to_string());
    let duration = frame.duration.map(|Number(ms)| {
        Duration::try_from_secs_f64(ms / 1e3).map_err(|_| {
            builder.invalid(format!("frame {name:?}"), format!("{ms} ms is not a duration"))
        })
    });
    let duration = duration.transpose()?;

    let (mut origin, mut trimmed) = (frame.frame.origin(), frame.frame.size());
    if let (Some(kept), Some(_)) = (frame.sprite_source_size, duration) {
        // Aseprite, which alone gives durations, counts its inner padding as part of the frame.
        let padding = ((trimmed - kept.size()) / 2.0).floor().max(Vec2::ZERO);
        (origin, trimmed) = (origin + padding, trimmed - 2.0 * padding);
    }
    let stored = if frame.rotated { trimmed.yx() } else { trimmed };
    let size = frame.source_size.map_or(trimmed, |size| vec2(size.w, size.h));
    let sides = frame.borders.map(|s| Insets::new(s.left, s.top, s.right, s.bottom));
    Ok(Draft {
        name,
        stored: Rect { min: origin, max: origin + stored },
        rotated: frame.rotated,
        offset: frame.sprite_source_size.map_or(Vec2::ZERO, Area::origin),
        size,
        pivot: frame.pivot.or(frame.anchor).map(|pivot| vec2(pivot.x, pivot.y) * size),
        borders: sides.or(frame.scale9_borders.map(|center| borders_around(center.rect(), size))),
        duration,
    })
}

/// `first` is the sheet's index for this file's frame 0.
fn read_tag(tag: Tag, first: usize, builder: &mut Builder) -> Result<(), FormatError> {
    let Tag { name, from, to, direction, repeat } = tag;
    let invalid = |cause| builder.invalid(format!("tag {name:?}"), cause);
    let direction = match direction.map(|word| word.to_ascii_lowercase()).as_deref() {
        None | Some("forward") => Direction::Forward,
        Some("reverse") => Direction::Reverse,
        Some("pingpong") => Direction::PingPong,
        Some("pingpong_reverse") => Direction::PingPongReverse,
        Some(other) => return Err(invalid(format!("{other:?} is not a direction"))),
    };
    let passes = repeat.map_or(0.0, |repeat| repeat.0);
    if f64::from(passes as u32) != passes {
        return Err(invalid(format!("{passes} is not a repeat count")));
    }
    builder.tag(name, first, from..=to, direction, NonZeroU32::new(passes as u32))
}

fn key_draft(key: RawKey) -> KeyDraft {
    let (bounds, center) = (key.bounds.rect(), key.center.map(Area::rect));
    KeyDraft { frame: key.frame, bounds, center, pivot: key.pivot.map(|at| vec2(at.x, at.y)) }
}
