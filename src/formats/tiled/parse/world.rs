//! World files.

use std::path::Path;

use glam::{IVec2, UVec2};

use super::element::Element;
use super::expect_kind;
use super::limits::{Budget, MAX_PATTERNS, MAX_WORLD_MAPS};
use super::property::properties;
use crate::formats::reader::resolve;
use crate::formats::tiled::{World, WorldMap};
use crate::formats::{Cause, FormatError, Reader};

pub(super) fn world(reader: &dyn Reader, root: &Element) -> Result<World, FormatError> {
    expect_kind(root, "world")?;
    let mut maps = root.list("map", "maps")?.iter().map(listed).collect::<Result<Vec<_>, _>>()?;
    let patterns = root.list("pattern", "patterns")?;
    let over = |limit, what| Err(root.error(Cause::Limit(format!("it has over {limit} {what}"))));
    if patterns.len() > MAX_PATTERNS {
        return over(MAX_PATTERNS, "patterns");
    }
    let names = if patterns.is_empty() { Vec::new() } else { neighbours(reader, root.file)? };
    for pattern in &patterns {
        if maps.len() <= MAX_WORLD_MAPS {
            maps.extend(matched(pattern, &names)?);
        }
    }
    if maps.len() > MAX_WORLD_MAPS {
        return over(MAX_WORLD_MAPS, "maps");
    }
    let properties = properties(root, &mut Budget::default())?;
    Ok(World { file: root.file.to_owned(), maps, properties })
}

fn listed(at: &Element) -> Result<WorldMap, FormatError> {
    Ok(WorldMap {
        file: resolve(at.file, at.required("fileName")?),
        position: at.pair::<i32, _>("x", "y", IVec2::ZERO)?,
        size: at.pair::<u32, _>("width", "height", UVec2::ZERO)?,
    })
}

/// The names in the folder of `file`, sorted.
fn neighbours(reader: &dyn Reader, file: &Path) -> Result<Vec<String>, FormatError> {
    let listed = reader.list(file.parent().unwrap_or(Path::new("")));
    let mut names =
        listed.map_err(|error| FormatError::new(file, Cause::Read(error)).at("patterns"))?;
    names.sort_unstable();
    Ok(names)
}

fn matched(at: &Element, names: &[String]) -> Result<Vec<WorldMap>, FormatError> {
    let regex = regex_lite::RegexBuilder::new(at.required("regexp")?).size_limit(1 << 16).build();
    let regex = regex.map_err(|error| at.invalid(format!("regexp cannot be used: {error}")))?;
    if regex.captures_len() != 3 {
        return Err(at.invalid("regexp should capture two numbers, x and y"));
    }
    let multiplier = at.pair::<i32, _>("multiplierX", "multiplierY", IVec2::ONE)?;
    let offset = at.pair::<i32, _>("offsetX", "offsetY", IVec2::ZERO)?;
    let step = UVec2::from(multiplier.to_array().map(i32::unsigned_abs));
    let size = at.pair::<u32, _>("mapWidth", "mapHeight", step)?;
    let place = |name: &String, captures: regex_lite::Captures| {
        let along = |axis: usize| {
            let index: i32 = captures.get(axis + 1)?.as_str().parse().ok()?;
            index.checked_mul(multiplier[axis])?.checked_add(offset[axis])
        };
        let position = along(0).zip(along(1));
        let position =
            position.ok_or_else(|| at.invalid(format!("it gives {name:?} no position")))?;
        Ok(WorldMap { file: resolve(at.file, name), position: position.into(), size })
    };
    names.iter().filter_map(|name| Some(place(name, regex.captures(name)?))).collect()
}
