//! Wang sets, and the two older forms that Tiled 1.5 replaced with them.

use std::collections::BTreeMap;

use super::element::Element;
use super::field::{Field, Raw};
use super::json::Json;
use super::limits::Budget;
use super::property::properties;
use crate::formats::FormatError;
use crate::formats::tiled::{Properties, WangColor, WangKind, WangSet};

pub(super) fn wang_sets(
    tileset: &Element,
    tiles: &[(u32, Element)],
    budget: &mut Budget,
) -> Result<Vec<WangSet>, FormatError> {
    let listed = tileset.wrapped_list("wangset", "wangsets")?;
    let mut sets = listed.iter().map(|at| wang_set(at, budget)).collect::<Result<Vec<_>, _>>()?;
    let terrains = tileset.wrapped_list("terrain", tileset.spelled("terraintypes", "terrains"))?;
    if !terrains.is_empty() {
        sets.push(from_terrains(&terrains, tiles, budget)?);
    }
    Ok(sets)
}

fn wang_set(at: &Element, budget: &mut Budget) -> Result<WangSet, FormatError> {
    budget.take_bytes(at, size_of::<WangSet>())?;
    let mut listed = at.list("wangcolor", "colors")?;
    // Edges and corners once had colours of their own, each counted from 1.
    let edges = at.list("wangedgecolor", "edgecolors")?;
    let corners = at.list("wangcornercolor", "cornercolors")?;
    let kind = match (edges.len(), corners.len()) {
        (0, 1..) => WangKind::Corner,
        (1.., 0) => WangKind::Edge,
        _ => at.choice(
            "type",
            &[("mixed", WangKind::Mixed), ("corner", WangKind::Corner), ("edge", WangKind::Edge)],
        )?,
    };
    let before_corners = edges.len() as i64;
    listed.extend(edges.into_iter().chain(corners));
    let mut tiles = BTreeMap::new();
    for tile in &at.list("wangtile", "wangtiles")? {
        let mut colors: [i64; 8] = match tile.raw("wangid") {
            Some(Raw::Text(text)) if text.starts_with("0x") => {
                let packed = i64::from_str_radix(&text[2..], 16)
                    .map_err(|error| tile.invalid(format!("wangid is not hexadecimal: {error}")))?;
                std::array::from_fn(|index| (packed >> (4 * index)) & 15)
            }
            _ => numbers(tile, "wangid")?,
        };
        for corner in colors.iter_mut().skip(1).step_by(2).filter(|color| **color > 0) {
            *corner = corner.saturating_add(before_corners);
        }
        tiles.insert(tile.required("tileid")?, checked(tile, colors, listed.len())?);
    }
    Ok(WangSet {
        name: at.string("name")?,
        class: at.string("class")?,
        kind,
        tile: example_tile(at)?,
        colors: colors(&listed, budget)?,
        tiles,
        properties: properties(at, budget)?,
    })
}

fn from_terrains(
    terrains: &[Element],
    listed: &[(u32, Element)],
    budget: &mut Budget,
) -> Result<WangSet, FormatError> {
    let mut tiles = BTreeMap::new();
    for (id, tile) in listed.iter().filter(|(_, tile)| tile.raw("terrain").is_some()) {
        let [top_left, top_right, bottom_left, bottom_right] =
            numbers(tile, "terrain")?.map(|terrain| terrain.saturating_add(1));
        let colors = [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left];
        tiles.insert(*id, checked(tile, colors, terrains.len())?);
    }
    Ok(WangSet {
        name: "Terrains".into(),
        class: String::new(),
        kind: WangKind::Corner,
        tile: None,
        colors: colors(terrains, budget)?,
        tiles,
        properties: Properties::default(),
    })
}

fn colors(listed: &[Element], budget: &mut Budget) -> Result<Vec<WangColor>, FormatError> {
    let color = |at: &Element| {
        budget.take_bytes(at, size_of::<WangColor>())?;
        Ok(WangColor {
            name: at.string("name")?,
            class: at.string("class")?,
            color: at.color("color")?,
            tile: example_tile(at)?,
            probability: at.or("probability", 1.0)?,
            properties: properties(at, budget)?,
        })
    };
    listed.iter().map(color).collect()
}

fn example_tile(at: &Element) -> Result<Option<u32>, FormatError> {
    Ok(at.or("tile", -1_i64)?.try_into().ok())
}

/// A JSON array, or text with commas in which a gap is -1.
fn numbers<const N: usize>(at: &Element, name: &str) -> Result<[i64; N], FormatError> {
    let word = |word: &str| if word.is_empty() { Some(-1) } else { i64::read(Raw::Text(word)) };
    let numbers: Option<Vec<_>> = match at.json(name) {
        Some(Json::Numbers(own)) => own.iter().take(N + 1).map(|&n| Some(n.into())).collect(),
        Some(Json::Array(items)) => items.iter().map(|item| i64::read(item.into())).collect(),
        _ => at.required::<&str>(name)?.split(',').take(N + 1).map(word).collect(),
    };
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| at.invalid(format!("{name} should be {N} whole numbers")))
}

/// Refuses a colour that the set lacks, so that a game can index with it.
fn checked(at: &Element, colors: [i64; 8], count: usize) -> Result<[u8; 8], FormatError> {
    match colors.iter().find(|color| !(0..=count.min(255) as i64).contains(color)) {
        Some(color) => Err(at.invalid(format!("it has colour {color}, but its set has {count}"))),
        None => Ok(colors.map(|color| color as u8)),
    }
}
