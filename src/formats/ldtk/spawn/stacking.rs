//! Sorts tiles that stack and lie off the grid into planes that draw the same picture.
//!
//! A tile layer holds one tile a cell, in no order of ours. So the planes alternate: an even one
//! holds tiles on the grid, no two in a cell, and an odd one is a list in file order. Each tile goes
//! in the lowest plane of its sort that is drawn after all earlier tiles that it overlaps.

use glam::{IVec2, ivec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::drawable::tile::CHUNK;

/// With fewer tiles than this a chunk, sprites take less memory, and fill fewer empty pixels.
const TILES_WORTH_A_CHUNK: usize = 128;
/// The lowest plane is the one that games edit, so it stays a tile layer unless it is this vast.
const SPARE_CHUNKS: usize = 256;

/// Tiles, as indices into the list that was sorted.
#[derive(Debug, PartialEq)]
pub(super) enum Plane {
    /// On the grid, and no two in a cell.
    Cells(Vec<usize>),
    /// Anywhere, in drawing order.
    Sprites(Vec<usize>),
}

/// The top left of a grid of `size` on which most of `corners` lie, if most lie on any.
pub(super) fn common_grid(corners: impl Iterator<Item = IVec2>, size: i32) -> IVec2 {
    let vote = |(leader, lead): (IVec2, usize), corner: IVec2| match corner
        .rem_euclid(IVec2::splat(size))
    {
        own if lead == 0 || own == leader => (own, lead + 1),
        _ => (leader, lead - 1),
    };
    corners.fold((IVec2::ZERO, 0), vote).0
}

/// `tiles` gives each square's top left on a grid of `size`, and whether a tile layer can show it.
pub(super) fn planes(tiles: &[(IVec2, bool)], size: i32) -> Vec<Plane> {
    let size = IVec2::splat(size);
    let mut lowest_free: FxHashMap<IVec2, usize> = FxHashMap::default();
    let mut lists: Vec<Vec<usize>> = Vec::new();
    for (index, &(corner, whole)) in tiles.iter().enumerate() {
        let (first, last) = (corner.div_euclid(size), (corner + size - 1).div_euclid(size));
        let plane = if whole && first == last {
            let free = lowest_free.entry(first).or_default();
            *free = free.next_multiple_of(2) + 1;
            *free - 1
        } else {
            let cells = [first, last, ivec2(first.x, last.y), ivec2(last.x, first.y)];
            let free = cells.iter().filter_map(|cell| lowest_free.get(cell)).max();
            let plane = free.unwrap_or(&0) | 1;
            lowest_free.extend(cells.map(|cell| (cell, plane)));
            plane
        };
        lists.resize_with(lists.len().max(plane + 1), Vec::new);
        lists[plane].push(index);
    }

    let mut planes = Vec::new();
    for (plane, list) in lists.into_iter().enumerate().filter(|(_, list)| !list.is_empty()) {
        let dense = || {
            let chunk = |&index: &usize| tiles[index].0.div_euclid(size * CHUNK);
            let chunks = list.iter().map(chunk).collect::<FxHashSet<_>>().len();
            chunks <= list.len() / TILES_WORTH_A_CHUNK + if plane == 0 { SPARE_CHUNKS } else { 0 }
        };
        match planes.last_mut() {
            _ if plane % 2 == 0 && dense() => planes.push(Plane::Cells(list)),
            Some(Plane::Sprites(below)) => below.extend(list),
            _ => planes.push(Plane::Sprites(list)),
        }
    }
    planes
}
