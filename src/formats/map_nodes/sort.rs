//! Each layer's part in a y-sort.
//!
//! Sorted layers join the sort at z-index 0, where the game's own nodes are by default. Every other
//! layer keeps its place through a z-index of its own.

use std::collections::HashSet;
use std::path::Path;

use super::MapNodes;
use crate::Node;
use crate::formats::{Cause, FormatError};

/// The default name under which a tile says how far below its bottom edge it sorts.
pub(crate) const SORT_OFFSET: &str = "sort_offset";

#[derive(Clone, Copy, Default)]
pub(crate) struct Role {
    pub joins_sort: bool,
    pub z_index: i32,
}

impl Role {
    /// For the layer at `index` in drawing order, where the first sorted one is at `lowest`.
    pub fn new(joins_sort: bool, index: usize, lowest: usize) -> Self {
        Self { joins_sort, z_index: if joins_sort { 0 } else { index as i32 - lowest as i32 } }
    }

    pub fn give_to<T>(self, node: Node<T>) -> Node<T> {
        node.z_index(self.z_index).joins_sort(self.joins_sort)
    }
}

/// Fails if one of the `chosen` names is no layer's.
pub(crate) fn check_sorted_layers(
    file: &Path,
    nodes: &MapNodes,
    chosen: &[String],
) -> Result<(), FormatError> {
    let names: HashSet<_> = nodes.layers.iter().map(|layer| &layer.name).collect();
    chosen.iter().find(|name| !names.contains(name)).map_or(Ok(()), |name| {
        let message = format!("there is no layer {name:?} to sort by y");
        Err(FormatError::new(file, Cause::Invalid(message)))
    })
}

/// The value of the property `name` as a sort offset. `None` stands for one that is no number.
pub(crate) fn checked_sort_offset(
    file: &Path,
    name: &str,
    number: Option<f64>,
) -> Result<f32, FormatError> {
    number.map(|number| number as f32).filter(|number| number.is_finite()).ok_or_else(|| {
        FormatError::new(file, Cause::Invalid(format!("property {name:?} should be a number")))
    })
}
