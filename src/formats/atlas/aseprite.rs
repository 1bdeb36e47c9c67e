//! An `.aseprite` file as a sheet, as if its frames had been exported untrimmed in a grid.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::slice;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use glam::{UVec2, Vec2, uvec2, vec2};

use super::load::{Builder, Draft, KeyDraft};
use crate::Direction;
use crate::error::check;
use crate::formats::FormatError;
use crate::formats::aseprite::File;
use crate::formats::image::Images;
use crate::{MAX_IMAGE_SIDE, Pixels, Rect};

/// Pixels in the grid of all frames.
const MAX_PIXELS: u64 = 1 << 27;

/// Where the frames lie in the sheet's image.
struct Grid {
    cell: UVec2,
    columns: u32,
    size: UVec2,
}

impl Grid {
    /// About as wide as it is high.
    fn of(file: &File) -> crate::Result<Self> {
        let (cell, count) = (file.size(), file.frames.len() as u32);
        let square = (f64::from(count * cell.y) / f64::from(cell.x)).sqrt().ceil() as u32;
        let rows = count.div_ceil(square.min(MAX_IMAGE_SIDE / cell.x).clamp(1, count));
        let columns = count.div_ceil(rows);
        let size = cell * uvec2(columns, rows);
        let area = size.as_u64vec2().element_product();
        check::limit("the area of an Aseprite file's frames", area, MAX_PIXELS)?;
        let side = size.max_element().into();
        check::limit("a side of the grid of its frames", side, MAX_IMAGE_SIDE.into())?;
        Ok(Self { cell, columns, size })
    }

    fn corner(&self, frame: usize) -> UVec2 {
        uvec2(frame as u32 % self.columns, frame as u32 / self.columns) * self.cell
    }
}

pub(super) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), FormatError> {
    let path = builder.file.clone();
    let refused = |error: crate::Error| FormatError::new(&path, error.into());
    let file = File::parse(bytes).map_err(refused)?;
    let grid = Grid::of(&file).map_err(refused)?;
    let first = builder.sheet.frames.len();
    builder.page(None, 1.0)?.image.clone_from(&path);
    for (index, frame) in file.frames.iter().enumerate() {
        let (min, size) = (grid.corner(index).as_vec2(), grid.cell.as_vec2());
        builder.frame(Draft {
            name: frame_name(&path, index, file.frames.len()),
            stored: Rect { min, max: min + size },
            rotated: false,
            offset: Vec2::ZERO,
            size,
            pivot: None,
            borders: None,
            duration: Some(Duration::from_millis(frame.duration.into())),
        })?;
    }
    let mut texts = file.slice_texts.iter();
    file.chunks().try_for_each(|chunk| match chunk {
        Chunk::Tags(all) => all.tags.iter().try_for_each(|tag| read_tag(tag, first, builder)),
        Chunk::Slice(slice) => {
            let text = texts.next().copied().flatten().map(str::to_owned);
            builder.slice(slice.name.into(), text, first, slice.slice_keys.iter().map(key))
        }
        _ => Ok(()),
    })
}

/// The image that [`read`] describes.
pub(super) fn pixels(bytes: &[u8], images: &mut Images) -> crate::Result<Pixels> {
    let file = File::parse(bytes)?;
    let grid = Grid::of(&file)?;
    images.count(grid.size)?;
    let frames = file.draw(file.frames.len())?;
    let mut sheet = Pixels::filled(grid.size.x, grid.size.y, [0; 4]);
    for (index, frame) in frames.enumerate() {
        sheet.paste(grid.corner(index), &frame?)?;
    }
    Ok(sheet)
}

/// What an export calls it by default, so that a game can switch between the two.
fn frame_name(path: &Path, index: usize, count: usize) -> String {
    let stem = path.file_stem().unwrap_or_default().display();
    let extension = path.extension().map_or(String::new(), |own| format!(".{}", own.display()));
    if count == 1 { format!("{stem}{extension}") } else { format!("{stem} {index}{extension}") }
}

fn read_tag(tag: &Tag, first: usize, builder: &mut Builder) -> Result<(), FormatError> {
    let direction = match tag.animation_direction {
        AnimationDirection::Forward => Direction::Forward,
        AnimationDirection::Reverse => Direction::Reverse,
        AnimationDirection::PingPong => Direction::PingPong,
        AnimationDirection::PingPongReverse => Direction::PingPongReverse,
        AnimationDirection::Unknown(_) => {
            let place = format!("tag {:?}", tag.name);
            return Err(builder.invalid(place, "its direction is unknown".into()));
        }
    };
    let frames = (*tag.frames.start()).into()..=(*tag.frames.end()).into();
    let repeat = NonZeroU32::new(tag.animation_repeat.into());
    builder.tag(tag.name.into(), first, frames, direction, repeat)
}

fn key(key: &slice::SliceKey) -> KeyDraft {
    let area = |x: i32, y: i32, width: u32, height: u32| {
        Rect::new(x as f32, y as f32, width as f32, height as f32)
    };
    KeyDraft {
        frame: key.frame_number as usize,
        bounds: area(key.x, key.y, key.width, key.height),
        center: key.nine_patch.map(|own| area(own.x, own.y, own.width, own.height)),
        pivot: key.pivot.map(|own| vec2(own.x as f32, own.y as f32)),
    }
}
