//! Tile layers.

use std::collections::BTreeSet;

use glam::uvec2;

use super::layers::{MapBuilder, Placed};
use super::tile_set::Slot;
use crate::formats::FormatError;
use crate::formats::tiled::{self, Flips, Gid, Orientation, Quoted};
use crate::{Tile, TileLayer, TileRect};

/// The most tile sets that a layer can draw from.
const MAX_SETS: usize = 256;
/// Cells are converted in pieces of up to this many, so that the buffer stays in the cache.
const PIECE: usize = 1 << 14;
/// Remembered conversions, by the low bits of a cell's number.
const MEMO: usize = 1 << 12;

impl MapBuilder<'_, '_, '_> {
    pub(super) fn tile_layer(
        &mut self,
        placed: Placed,
        tiles: &tiled::TileLayer,
    ) -> Result<(), FormatError> {
        let listed = self.listed_sets(tiles);
        let node = TileLayer::new(self.map.grid(), listed.iter().map(|&own| self.sets[own].set));
        let node = self.add(placed, node, self.map.grid_origin())?;
        let mut memo = vec![(Gid(0), Tile::EMPTY); MEMO];
        let (mut buffer, mut absent) = (Vec::new(), None);
        for (area, gids) in tiles.chunks.iter().flat_map(pieces) {
            buffer.clear();
            buffer.resize(gids.len(), Tile::EMPTY);
            for (cell, &gid) in buffer.iter_mut().zip(gids) {
                // The flags move a tile to another entry, so that its flips do not evict each other.
                let entry = &mut memo[(gid.0 ^ (gid.0 >> 20 & 0xf00)) as usize % MEMO];
                if entry.0.0 != gid.0 {
                    let tile = self.tile(gid, &listed, placed.shown)?;
                    absent = absent.or(tile.is_none().then_some(gid));
                    *entry = (gid, tile.unwrap_or_default());
                }
                *cell = entry.1;
            }
            self.job.spawner.copy_tiles(node, area, &buffer).map_err(self.refused(placed.layer))?;
        }
        if let Some(tile) = absent.and_then(|gid| self.map.tile(gid)) {
            self.warn_of_absent(placed.layer, tile);
        }
        Ok(())
    }

    /// The indices of the layer's tile sets: all of the map's if they fit, so that a set has the
    /// same number in the model and in every layer.
    fn listed_sets(&self, tiles: &tiled::TileLayer) -> Vec<usize> {
        if self.sets.len() <= MAX_SETS {
            return (0..self.sets.len()).collect();
        }
        let mut used = BTreeSet::new();
        used.extend(tiles.cells().filter_map(|(_, gid)| Some(self.map.tile(gid)?.tileset)));
        used.into_iter().collect()
    }

    /// `None` if its tile set has no such tile.
    fn tile(
        &mut self,
        gid: Gid,
        listed: &[usize],
        shown: bool,
    ) -> Result<Option<Tile>, FormatError> {
        let Some(tile) = self.map.tile(gid) else { return Ok(Some(Tile::EMPTY)) };
        let set = &self.sets[tile.tileset];
        match self.job.spawner.need(set.slot(tile.id), shown)? {
            Some(Slot::Ready { .. }) => {}
            Some(Slot::Absent) => return Ok(None),
            None => return Ok(Some(Tile::EMPTY)),
        }
        let Flips { horizontal, vertical, diagonal, rotated_120 } = tile.flips;
        let number = listed.partition_point(|&index| index < tile.tileset) as u8;
        let flipped = |id| Tile::of_set(number, id).flipped(horizontal, vertical);
        Ok(Some(match self.map.orientation {
            Orientation::Hexagonal { .. } => {
                flipped(tile.id).turned(u32::from(diagonal) + 2 * u32::from(rotated_120))
            }
            _ if diagonal => flipped(tile.id + set.first_diagonal).diagonal(),
            _ => flipped(tile.id),
        }))
    }

    pub(super) fn warn_of_absent(&mut self, layer: &tiled::Layer, tile: tiled::Tile) {
        let (id, set) = (tile.id, Quoted(&self.map.tilesets[tile.tileset].name));
        self.warn(layer, format!("tile set {set} has no tile {id}; such tiles are left out"));
    }
}

/// Cuts a chunk into bands of whole rows, or into parts of one row if it is very wide.
fn pieces(chunk: &tiled::Chunk) -> impl Iterator<Item = (TileRect, &[Gid])> {
    let width = chunk.size.x.max(1) as usize;
    let rows = (PIECE / width).max(1);
    chunk.gids.chunks(rows * width).enumerate().flat_map(move |(band, gids)| {
        gids.chunks(PIECE).enumerate().map(move |(part, gids)| {
            let origin =
                chunk.origin + uvec2((part * PIECE) as u32, (band * rows) as u32).as_ivec2();
            let size = uvec2(gids.len().min(width) as u32, gids.len().div_ceil(width) as u32);
            (TileRect { origin, size }, gids)
        })
    })
}
