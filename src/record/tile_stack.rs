//! Draws up to four far tile layers in one pass over the pixels.
//!
//! A pixel looks down through the layers and stops at the first opaque texel, so it is shaded about
//! once and blended once. Layers stack if they follow each other and their tiles just fill their
//! cells; each frame, they must also have the same place and tint.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::Recorder;
use super::batch::Batch;
use super::entry::{SPECIAL, traits};
use super::heap::Heap;
use super::list::Program;
use super::tiles::{Band, ENTRY_TEXELS, StoredChunk, TileRecord};
use crate::layout::feature;

const MAX_LAYERS: usize = 4;

/// Kept with the lowest layer.
#[derive(Default)]
pub(super) struct TileStack {
    /// From the bottom up: each layer's node and `TileRecord::serial`.
    pub layers: SmallVec<[(u32, u64); MAX_LAYERS]>,
    /// A chunk wherever any layer has one. Its entry holds the addresses of theirs.
    pub bands: BTreeMap<i32, Band>,
}

impl TileStack {
    pub fn clear(&mut self, heap: &mut Heap) {
        self.layers.clear();
        std::mem::take(&mut self.bands).into_values().for_each(|mut band| band.fit_table(heap, 0));
    }

    fn write_band(&mut self, heap: &mut Heap, row: i32, layers: &[&TileRecord]) {
        let band = self.bands.entry(row).or_default();
        band.chunks.clear();
        let all =
            layers.iter().filter_map(|layer| layer.bands.get(&row)).flat_map(|band| &band.chunks);
        band.chunks.extend(all.map(|chunk| StoredChunk::at(chunk.column)));
        band.chunks.sort_unstable_by_key(|chunk| chunk.column);
        band.chunks.dedup_by_key(|chunk| chunk.column);
        band.fit_table(heap, band.chunks.len());
        for index in 0..band.table.len / ENTRY_TEXELS {
            let entry_of = |layer: usize| {
                layers.get(layer)?.entry_at(band.chunks.get(index as usize)?.column, row)
            };
            heap.set(
                band.table.address + index * ENTRY_TEXELS,
                std::array::from_fn(|layer| entry_of(layer).unwrap_or_default()),
            );
        }
        if band.chunks.is_empty() {
            self.bands.remove(&row);
        }
    }
}

impl Recorder {
    pub(super) fn tiles_of(&self, node: u32) -> Option<&TileRecord> {
        let branch = self.states[node as usize].branch;
        (branch != crate::id::NONE).then(|| self.branches[branch].tiles.as_deref()).flatten()
    }

    fn tiles_mut(&mut self, node: u32) -> &mut TileRecord {
        self.branches[self.states[node as usize].branch].tiles.as_mut().expect("it is a tile layer")
    }

    /// Brings the stacks of a list up to date, in the bands that changed.
    pub(super) fn restack(&mut self, list: u32) {
        let mut run = 0;
        while run < self.lists[list].runs.len() {
            let layers = self.stack_from(list, run);
            run += layers.len().max(1);
            let Some(&(lowest, _)) = layers.first() else { continue };
            let mut stack = std::mem::take(&mut self.tiles_mut(lowest).stack);
            let is_new = stack.layers != layers;
            let mut rows = SmallVec::<[i32; 16]>::new();
            for &(node, _) in &layers {
                let tiles = self.branches[self.states[node as usize].branch]
                    .tiles
                    .as_mut()
                    .expect("it is a tile layer");
                rows.extend(
                    tiles
                        .rewritten
                        .drain(..)
                        .chain(tiles.bands.keys().copied().take_while(|_| is_new)),
                );
                tiles.stack.clear(&mut self.memory.heap);
            }
            if is_new {
                stack.clear(&mut self.memory.heap);
                stack.layers.clone_from(&layers);
            }
            if layers.len() > 1 {
                rows.sort_unstable();
                rows.dedup();
                let (states, branches) = (&self.states, &self.branches);
                let records = layers.iter().filter_map(|&(node, _)| {
                    branches[states[node as usize].branch].tiles.as_deref()
                });
                let records: SmallVec<[_; MAX_LAYERS]> = records.collect();
                rows.into_iter()
                    .for_each(|row| stack.write_band(&mut self.memory.heap, row, &records));
                let program =
                    (Program::FarTiles, records[0].features | feature::STACK, Batch::default());
                drop(records);
                self.need_program(program);
            }
            self.tiles_mut(lowest).stack = stack;
        }
    }

    /// The tile layer at a run of a list, if there is one, and those above it that can stack on it.
    fn stack_from(&self, list: u32, start: usize) -> SmallVec<[(u32, u64); MAX_LAYERS]> {
        let mut layers = self.lists[list].runs[start..].iter().map_while(|run| {
            let entry = &self.memory.entries[run.is_special().then_some(run.batch & !SPECIAL)?];
            self.tiles_of(entry.node)
                .filter(|_| entry.traits & traits::NESTED == 0)
                .map(|tiles| (entry.node, tiles))
        });
        let Some(lowest) = layers.next() else { return SmallVec::new() };
        let stacks = |(_, tiles): &(u32, &TileRecord)| {
            (tiles.lattice, tiles.features) == (lowest.1.lattice, lowest.1.features)
                && [tiles.batch, lowest.1.batch] == [Batch::default(); 2]
                && tiles.features & (feature::OVERLAP | feature::MIPMAPS) == 0
        };
        let all = std::iter::once(lowest).chain(layers.take_while(stacks)).take(MAX_LAYERS);
        all.map(|(node, tiles)| (node, tiles.serial)).collect()
    }

    /// The number of layers that `tiles` can draw at once, as they are placed and tinted now.
    pub(super) fn stack_height(&self, tiles: &TileRecord) -> usize {
        let look = |&(node, _): &(u32, u64)| {
            let (row, [color, flags, _, side]) = (
                &self.rows.all[self.home(node).row],
                self.memory.heap.get(self.states[node as usize].record + 1),
            );
            (row.world, row.root, row.clips, self.home(node).transform, color, flags, side)
        };
        let layers = &tiles.stack.layers;
        if layers.windows(2).all(|pair| look(&pair[0]) == look(&pair[1])) {
            layers.len().max(1)
        } else {
            1
        }
    }
}
