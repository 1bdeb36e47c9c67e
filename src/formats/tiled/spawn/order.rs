//! Which layers join the y-sort of the map's root, and at what offsets.

use std::path::Path;

use crate::formats::FormatError;
use crate::formats::map_nodes::{Role, checked_sort_offset};
use crate::formats::tiled::{Layer, LayerKind, Properties};

/// The role of every layer, each group before its contents.
pub(super) fn roles(layers: &[Layer], chosen: &[String]) -> Vec<Role> {
    let mut joins = Vec::new();
    mark(layers, chosen, false, &mut joins);
    if chosen.is_empty() {
        return vec![Role::default(); joins.len()];
    }
    let lowest = joins.iter().position(|&mark| mark == Mark::Sorted).unwrap_or(joins.len());
    let role = |(index, &mark)| Role::new(mark != Mark::Apart, index, lowest);
    joins.iter().enumerate().map(role).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Apart,
    Sorted,
    HoldsSorted,
}

/// Returns whether any of the layers joins the sort.
fn mark(layers: &[Layer], chosen: &[String], in_chosen: bool, marks: &mut Vec<Mark>) -> bool {
    let mut any = false;
    for layer in layers {
        let (index, is_chosen) = (marks.len(), in_chosen || chosen.contains(&layer.name));
        marks.push(Mark::Apart);
        marks[index] = match &layer.kind {
            LayerKind::Group(inner) if mark(inner, chosen, is_chosen, marks) => Mark::HoldsSorted,
            LayerKind::Tiles(_) | LayerKind::Objects(_) if is_chosen => Mark::Sorted,
            _ => Mark::Apart,
        };
        any |= marks[index] != Mark::Apart;
    }
    any
}

/// The sort offset among a tile's or an object's properties, or 0.
pub(super) fn sort_offset(
    file: &Path,
    properties: &Properties,
    name: &str,
) -> Result<f32, FormatError> {
    let Some(value) = properties.get(name) else { return Ok(0.0) };
    // A property that is added in the editor is a string unless another type is picked.
    let number = value.as_float().or_else(|| value.as_str()?.trim().parse().ok());
    checked_sort_offset(file, name, number)
}
