//! A level's y-sort: the part that each layer has in it, and the offsets of tiles.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::super::{Layer, TileSheet};
use crate::formats::FormatError;
use crate::formats::map_nodes::{Role, checked_sort_offset};

/// How far below its bottom edge a tile sorts, by the editor's id.
pub(super) type SortOffsets = FxHashMap<u32, f32>;

/// The z-index of the backdrop, and the role of each layer.
pub(super) fn roles(layers: &[Layer], chosen: &[String]) -> (i32, Vec<Role>) {
    if chosen.is_empty() {
        return (0, vec![Role::default(); layers.len()]);
    }
    let joins = |layer: &Layer| chosen.contains(&layer.definition.name);
    let lowest = layers.iter().position(joins).unwrap_or(layers.len());
    let role = |(index, layer)| Role::new(joins(layer), index, lowest);
    (-1 - lowest as i32, layers.iter().enumerate().map(role).collect())
}

pub(super) fn sort_offsets(
    file: &Path,
    sheet: &TileSheet,
    name: &str,
) -> Result<SortOffsets, FormatError> {
    let given = sheet.custom_data.iter().filter_map(|(&id, text)| Some((id, value(text, name)?)));
    given
        .map(|(id, value)| {
            let place = || format!("tileset {:?}, tile {id}", sheet.name);
            let offset = checked_sort_offset(file, name, value.parse().ok());
            Ok((id, offset.map_err(|error| error.at(place()))?))
        })
        .collect()
}

/// Custom data is free text. This reads `name: value` and `name = value`, alone or in JSON.
fn value<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let bare = |part: &'t str| part.trim().trim_matches('"');
    let mut pairs = text.split(['\n', ',', '{', '}']).filter_map(|it| it.split_once([':', '=']));
    pairs.find(|(key, _)| bare(key) == name).map(|(_, value)| bare(value))
}
