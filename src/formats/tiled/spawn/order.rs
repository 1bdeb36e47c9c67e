//! Each layer's part in a y-sort.
//!
//! The map's root does the sorting. Sorted layers join it at z-index 0, where the game's own nodes
//! are by default. Every other layer keeps its place through a z-index of its own.

use std::path::Path;

use crate::formats::tiled::{Layer, LayerKind, Properties};
use crate::formats::{Cause, FormatError};

#[derive(Clone, Copy, Default)]
pub(super) struct Role {
    pub joins_sort: bool,
    pub z_index: i32,
}

/// The role of every layer, each group before its contents.
pub(super) fn roles(layers: &[Layer], chosen: &[String]) -> Vec<Role> {
    let mut joins = Vec::new();
    mark(layers, chosen, false, &mut joins);
    if chosen.is_empty() {
        return vec![Role::default(); joins.len()];
    }
    let lowest = joins.iter().position(|&mark| mark == Mark::Sorted).unwrap_or(joins.len());
    let role = |(index, &mark): (usize, &Mark)| match mark {
        Mark::Apart => Role { joins_sort: false, z_index: index as i32 - lowest as i32 },
        _ => Role { joins_sort: true, z_index: 0 },
    };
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
    number.map(|number| number as f32).filter(|number| number.is_finite()).ok_or_else(|| {
        FormatError::new(file, Cause::Invalid(format!("property {name:?} should be a number")))
    })
}
