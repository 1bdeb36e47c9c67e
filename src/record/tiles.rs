//! A tile layer on the GPU: its chunks, and a table of them for each band of 64 rows.
//!
//! A layer whose tiles are sorted among sprites, or are too large for the atlas, has a record per
//! tile instead: see `tile_records`.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::Recorder;
use super::batch::Batch;
use super::heap::{Heap, Span};
use super::parts::Visit;
use super::tile_stack::TileStack;
use crate::assets::Store;
use crate::drawable::tile::{CHUNK, Chunk, Lattice};
use crate::drawable::{Props, frame_data};
use crate::layout::{Texel, chunk_bits, feature, floats, layer_bits};
use crate::{PixelSnap, Rect, TileLayer};

/// Texels of a chunk in its band's table.
pub(super) const ENTRY_TEXELS: u32 = 2;

impl Span {
    /// Copies the rows of a chunk's plane that have changed. Returns whether it moved.
    fn copy_rows(&mut self, heap: &mut Heap, bytes: &[u8], rows: u64) -> bool {
        let moved = self.resize(heap, bytes.len() as u32 / 16);
        let stride = bytes.len() / CHUNK as usize;
        for row in bits(if moved { u64::MAX } else { rows }) {
            heap.set_bytes(
                self.address + (row * stride / 16) as u32,
                &bytes[row * stride..][..stride],
            );
        }
        moved
    }
}

/// The positions of the bits that are set.
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

#[derive(Clone, Copy, Default)]
pub(super) struct StoredChunk {
    pub column: i32,
    tiles: Span,
    tints: Span,
}

#[derive(Default)]
pub(super) struct Band {
    /// From left to right.
    pub chunks: Vec<StoredChunk>,
    /// Their entries, then zeros.
    pub table: Span,
    stale: bool,
}

impl StoredChunk {
    pub fn at(column: i32) -> Self {
        Self { column, ..Self::default() }
    }
}

impl Band {
    /// Makes the table large enough for this many chunks, and not far larger.
    pub fn fit_table(&mut self, heap: &mut Heap, chunks: usize) {
        let needed = chunks as u32 * ENTRY_TEXELS;
        if needed > self.table.len || needed * 4 <= self.table.len {
            self.table.resize(heap, if needed == 0 { 0 } else { needed.next_power_of_two() });
        }
    }
}

#[derive(Default)]
pub(super) struct TileRecord {
    header: Span,
    /// Tells these chunks from any that the node's slot had before.
    pub serial: u64,
    /// The bands whose tables have changed since its stack last looked.
    pub rewritten: Vec<i32>,
    pub stack: TileStack,
    pub bands: BTreeMap<i32, Band>,
    pub lattice: Lattice,
    /// Where its own space starts in its row's. A snap root's row starts at the pivot.
    pub offset: DVec2,
    /// What any tile in use covers, from the top left of its cell's box.
    pub reach: Option<Rect>,
    /// The first and last chunk that it has ever had, on each axis.
    extent: Option<(IVec2, IVec2)>,
    pub features: u32,
    pub batch: Batch,
    /// How far its material can move a corner.
    pub displacement: f32,
    /// The frames of the tiles in use.
    pub frames: Vec<u32>,
    /// How many of the layer's used tiles the above account for.
    used: usize,
    needs_records: bool,
    /// The record of each slot, if it has one per tile.
    records: Option<FxHashMap<IVec2, u32>>,
}

impl Recorder {
    /// Returns roughly how many records it wrote.
    pub(super) fn write_tiles(
        &mut self,
        store: &Store,
        visit: &Visit,
        layer: &mut TileLayer,
        props: &Props,
    ) -> usize {
        let branch = self.states[visit.node as usize].branch;
        let old = self.branches[branch].tiles.take();
        let mut is_new = old.is_none();
        let mut tiles = old.unwrap_or_default();
        if visit.restyled || tiles.used != layer.used.len() {
            self.survey_tiles(store, &mut tiles, layer, visit.restyled);
        }
        tiles.features = (tiles.features & !(feature::SNAPS | feature::CLIPS))
            | (u32::from(visit.look.snap != PixelSnap::None) * feature::SNAPS)
            | (u32::from(self.branches[branch].context.is_clipped) * feature::CLIPS);
        (tiles.batch, tiles.displacement) =
            (visit.look.style.batch(0), visit.look.style.traits.reach);
        tiles.offset = visit.row_from_local().translation;
        let sorter = self.joined_sorter(branch, props);
        let per_tile = sorter.is_some() || tiles.needs_records;
        if per_tile != tiles.records.is_some() {
            self.clear_tiles(store, &mut tiles);
            tiles.records = per_tile.then(FxHashMap::default);
            is_new = true;
        }

        let all = is_new || (per_tile && visit.restyled);
        let chunks = &layer.chunks;
        let every = chunks.map.iter().map(|(&at, chunk)| (at, chunk, u64::MAX));
        let some = chunks
            .changed
            .iter()
            .filter(|_| !all)
            .map(|at| (*at, &chunks.map[at], chunks.map[at].changed));
        let changes = all.then_some(every).into_iter().flatten().chain(some);
        let mut work = 1;
        if let Some(records) = &mut tiles.records {
            let whole = std::mem::take(&mut self.states[visit.node as usize].record);
            self.free_record(store, whole);
            for (at, chunk, rows) in changes {
                self.write_tile_records(store, visit, layer, sorter, records, (at, chunk, rows));
            }
            work = if all { records.len() } else { 1 };
        } else {
            for at in changes.clone().map(|(at, ..)| at) {
                tiles.extent = Some(
                    tiles.extent.map_or((at, at), |(first, last)| (first.min(at), last.max(at))),
                );
            }
            let bounds = tiles.bounds();
            // Its record's bounds are read as a tile layer's.
            self.branches[branch].tiles = Some(tiles);
            self.write_special(store, visit, bounds);
            tiles = self.branches[branch].tiles.take().expect("put back above");
            self.lists[self.branches[branch].context.list].tiles_changed = true;
            self.need_program(tiles.near_program());
            self.need_program(tiles.far_program());
            if is_new {
                self.versions += 1;
                tiles.serial = self.versions;
            }
            let record = self.states[visit.node as usize].record;
            let heap = &mut self.memory.heap;
            let mut any_moved = tiles.write_header(heap, store, layer, record);
            let header_moved = any_moved;
            for (at, chunk, rows) in changes {
                self.stats.tile_rows_patched += rows.count_ones();
                any_moved |= tiles.write_chunk(heap, at, chunk, rows);
            }
            if any_moved {
                tiles.write_bands(heap, header_moved);
            }
        }
        layer.chunks.settle();
        self.branches[branch].tiles = Some(tiles);
        work
    }

    pub(super) fn need_program(&mut self, program: (super::Program, u32, Batch)) {
        if !self.programs.contains(&program) {
            self.programs.push(program);
        }
    }

    /// Finds what the tiles in use need: from all of them if `afresh`, or else from the new ones.
    fn survey_tiles(
        &mut self,
        store: &Store,
        tiles: &mut TileRecord,
        layer: &TileLayer,
        afresh: bool,
    ) {
        let grid = layer.grid();
        if afresh {
            tiles.frames.drain(..).for_each(|frame| self.uses.swap(store, frame, 0));
            (tiles.reach, tiles.used, tiles.needs_records) = (None, 0, false);
            tiles.features =
                u32::from(!grid.is_orthogonal()) * (feature::OVERLAP | feature::INTERLOCKS);
        }
        tiles.lattice = grid.lattice();
        for &tile in &layer.used[tiles.used..] {
            // The entry counts even with no frame, as another set may come to its address.
            let set = store.tile_sets.get(layer.tile_sets()[usize::from(tile.set())].id.key);
            let Some((set, id)) = set.zip(tile.id()) else { continue };
            let entry = (set.address + id * crate::layout::TILE_ENTRY) / 2;
            self.uses.swap(store, 0, entry);
            tiles.frames.push(entry);
            let Some(frame) = frame_data(store, layer.data(store, tile).map(|data| data.frame))
            else {
                continue;
            };
            let reach = layer.reach(store, tile);
            tiles.reach = Some(tiles.reach.map_or(reach, |all| all.union(reach)));
            tiles.needs_records |= frame.own_texture;
            let sampling = store.images[frame.image.id.key].sampling;
            let fills_cell =
                reach == Rect { min: Vec2::ZERO, max: grid.cell_size() } && tile.sixths() == 0;
            tiles.features |= frame.features()
                | (u32::from(!fills_cell) * feature::OVERLAP)
                | (u32::from(sampling.mipmaps) * feature::MIPMAPS);
        }
        tiles.used = layer.used.len();
    }

    /// Frees the chunks or records, but not what is known of the tiles in use.
    fn clear_tiles(&mut self, store: &Store, tiles: &mut TileRecord) {
        for record in tiles.records.take().unwrap_or_default().into_values() {
            self.free_record(store, record);
        }
        for band in std::mem::take(&mut tiles.bands).into_values() {
            let planes = band.chunks.iter().flat_map(|chunk| [chunk.tiles, chunk.tints]);
            for mut span in planes.chain([band.table]) {
                span.resize(&mut self.memory.heap, 0);
            }
        }
        tiles.header.resize(&mut self.memory.heap, 0);
        tiles.stack.clear(&mut self.memory.heap);
    }

    pub(super) fn free_tiles(&mut self, store: &Store, mut tiles: TileRecord) {
        self.clear_tiles(store, &mut tiles);
        tiles.frames.into_iter().for_each(|frame| self.uses.swap(store, frame, 0));
    }
}

impl TileRecord {
    /// Holds all of its tiles.
    fn bounds(&self) -> Rect {
        let (Some((first, last)), Some(reach)) = (self.extent, self.reach) else {
            return Rect::new(0.0, 0.0, 0.0, 0.0);
        };
        let slots =
            Rect { min: (first * CHUNK).as_vec2(), max: (last * CHUNK + CHUNK - 1).as_vec2() };
        let (corners, spread) = (
            slots.transformed(glam::Affine2::from_mat2(self.lattice.axes().as_mat2())),
            self.lattice.spread(reach),
        );
        let bounds = Rect { min: corners.min + spread.min, max: corners.max + spread.max };
        bounds.grown(bounds.min.abs().max(bounds.max.abs()).max_element() * f32::EPSILON * 4.0)
    }

    /// Returns whether the header moved.
    fn write_header(
        &mut self,
        heap: &mut Heap,
        store: &Store,
        layer: &TileLayer,
        record: u32,
    ) -> bool {
        let sets = layer.tile_sets();
        let moved = self.header.resize(heap, layer_bits::SETS_AT + sets.len().div_ceil(4) as u32);
        let pairs = |a: Vec2, b: Vec2| floats([a.x, a.y, b.x, b.y]);
        let (Lattice { origin, column, row, odd }, cell) = (self.lattice, layer.grid().cell_size());
        let reach = self.reach.unwrap_or(Rect { min: Vec2::ZERO, max: cell });
        let flags = (u32::from(!layer.grid().is_orthogonal()) * layer_bits::INTERLOCKS)
            | (u32::from(self.offset != DVec2::ZERO) * layer_bits::HAS_OFFSET);
        let third = [cell.x.to_bits(), cell.y.to_bits(), record, flags];
        let offset = pairs(self.offset.as_vec2(), Vec2::ZERO);
        heap.set_all(
            self.header.address,
            &[pairs(column, row), pairs(origin, odd), third, pairs(reach.min, reach.max), offset],
        );
        for (index, set) in sets.iter().enumerate() {
            let address = store.tile_sets.get(set.id.key).map_or(0, |set| set.address);
            heap.set_word(self.header.address + layer_bits::SETS_AT, index, address);
        }
        moved
    }

    /// Returns whether its band's table must be written again.
    fn write_chunk(&mut self, heap: &mut Heap, at: IVec2, chunk: &Chunk, rows: u64) -> bool {
        let band = self.bands.entry(at.y).or_default();
        let index =
            band.chunks.binary_search_by_key(&at.x, |chunk| chunk.column).unwrap_or_else(|index| {
                band.chunks.insert(index, StoredChunk::at(at.x));
                index
            });
        let (stored, is_empty) = (&mut band.chunks[index], chunk.tile_bytes().is_empty());
        band.stale |= stored.tiles.copy_rows(heap, chunk.tile_bytes(), rows)
            | stored.tints.copy_rows(heap, if is_empty { &[] } else { chunk.tint_bytes() }, rows)
            | is_empty;
        if is_empty {
            band.chunks.remove(index);
        }
        band.stale
    }

    /// Tables are made together and in order, so that one draw can run through several.
    fn write_bands(&mut self, heap: &mut Heap, all: bool) {
        let mut rows = smallvec::SmallVec::<[i32; 12]>::new();
        self.bands.retain(|&row, band| {
            band.fit_table(heap, band.chunks.len());
            // The bands beside it link to its entries.
            if std::mem::take(&mut band.stale) || all {
                rows.extend((row - 1).max(rows.last().map_or(i32::MIN, |last| last + 1))..=row + 1);
            }
            !band.chunks.is_empty()
        });
        self.rewritten.extend(&rows);
        for (row, band) in rows.into_iter().filter_map(|row| Some((row, self.bands.get(&row)?))) {
            for index in 0..band.table.len / ENTRY_TEXELS {
                let entry = band
                    .chunks
                    .get(index as usize)
                    .map_or([[0; 4]; 2], |chunk| self.entry(row, chunk));
                heap.set_all(band.table.address + index * ENTRY_TEXELS, &entry);
            }
        }
    }

    /// The address of a chunk's entry.
    pub fn entry_at(&self, column: i32, row: i32) -> Option<u32> {
        let band = self.bands.get(&row)?;
        let index = band.chunks.binary_search_by_key(&column, |chunk| chunk.column).ok()?;
        Some(band.table.address + index as u32 * ENTRY_TEXELS)
    }

    fn entry(&self, row: i32, chunk: &StoredChunk) -> [Texel; 2] {
        let neighbour = |right: i32, down: i32| self.entry_at(chunk.column + right, row + down);
        let flags = (u32::from(chunk.tiles.len == (CHUNK * CHUNK / 4) as u32) * chunk_bits::WIDE)
            | (u32::from(neighbour(-1, 0).is_some()) * chunk_bits::HAS_LEFT)
            | (u32::from(neighbour(1, 0).is_some()) * chunk_bits::HAS_RIGHT);
        let [above, below] = [-1, 1].map(|down| neighbour(0, down).unwrap_or_default());
        [
            [chunk.tiles.address, chunk.tints.address, self.header.address, flags],
            [chunk.column as u32, row as u32, above, below],
        ]
    }
}
