//! Sparse storage for tiles, and which rows of it have changed.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::Tile;

/// The side of a chunk, in slots. A row is one bit of a `u64`.
pub(crate) const CHUNK: i32 = crate::layout::CHUNK as i32;
const AREA: usize = (CHUNK * CHUNK) as usize;
const WHITE: u32 = u32::MAX;

/// Two bytes a tile, until one needs more.
#[derive(Clone, Default)]
enum Cells {
    #[default]
    Empty,
    Narrow(Box<[u16]>),
    Wide(Box<[u32]>),
}

#[derive(Clone, Default)]
pub(crate) struct Chunk {
    cells: Cells,
    /// sRGB bytes, once any tile is tinted.
    tints: Option<Box<[u32]>>,
    count: u32,
    /// The rows that have changed since they were last recorded.
    pub changed: u64,
}

impl Chunk {
    #[inline]
    pub fn tile(&self, index: usize) -> Tile {
        Tile(match &self.cells {
            Cells::Empty => 0,
            Cells::Narrow(cells) => cells[index].into(),
            Cells::Wide(cells) => cells[index],
        })
    }

    pub fn tint(&self, index: usize) -> [u8; 4] {
        self.tints.as_ref().map_or(WHITE, |tints| tints[index]).to_le_bytes()
    }

    /// The tiles as the GPU holds them. Nothing, if there are none.
    pub fn tile_bytes(&self) -> &[u8] {
        match &self.cells {
            Cells::Empty => &[],
            Cells::Narrow(cells) => bytemuck::cast_slice(cells),
            Cells::Wide(cells) => bytemuck::cast_slice(cells),
        }
    }

    pub fn tint_bytes(&self) -> &[u8] {
        self.tints.as_ref().map_or(&[], |tints| bytemuck::cast_slice(tints))
    }

    /// Writes tiles along one row. Returns whether any differed.
    #[inline]
    fn write(&mut self, start: usize, tiles: &[Tile]) -> bool {
        fn copy<T: Copy + Into<u32>>(
            to: &mut [T],
            tiles: &[Tile],
            narrow: fn(u32) -> T,
        ) -> (u32, u32) {
            let (mut differences, mut gained) = (0, 0u32);
            for (cell, tile) in to.iter_mut().zip(tiles) {
                let old: u32 = (*cell).into();
                differences |= old ^ tile.0;
                gained =
                    gained.wrapping_add(u32::from(tile.0 != 0)).wrapping_sub(u32::from(old != 0));
                *cell = narrow(tile.0);
            }
            (differences, gained)
        }

        let bits = tiles.iter().fold(0, |bits, tile| bits | tile.0);
        if bits > u16::MAX.into() && !matches!(self.cells, Cells::Wide(_)) {
            self.cells = Cells::Wide((0..AREA).map(|index| self.tile(index).0).collect());
        } else if bits != 0 && matches!(self.cells, Cells::Empty) {
            self.cells = Cells::Narrow(vec![0; AREA].into());
        }
        let (differences, gained) = match &mut self.cells {
            Cells::Empty => (0, 0),
            Cells::Narrow(cells) => copy(&mut cells[start..], tiles, |word| word as u16),
            Cells::Wide(cells) => copy(&mut cells[start..], tiles, |word| word),
        };
        self.count = self.count.wrapping_add(gained);
        if self.count == 0 {
            self.cells = Cells::Empty;
        }
        differences != 0
    }

    fn write_tints(&mut self, start: usize, tints: &[u32]) -> bool {
        let all = self.tints.get_or_insert_with(|| vec![WHITE; AREA].into());
        let differs = all[start..][..tints.len()] != *tints;
        all[start..][..tints.len()].copy_from_slice(tints);
        differs
    }
}

#[derive(Clone, Default)]
pub(crate) struct Chunks {
    pub map: FxHashMap<IVec2, Chunk>,
    /// The chunks whose `changed` is not zero.
    pub changed: Vec<IVec2>,
}

/// A slot's chunk, and its index there.
#[inline]
pub(super) fn locate(slot: IVec2) -> (IVec2, usize) {
    let inside = slot & (CHUNK - 1);
    (slot >> CHUNK.ilog2(), (inside.y * CHUNK + inside.x) as usize)
}

impl Chunks {
    #[inline]
    pub fn get(&self, slot: IVec2) -> Option<(&Chunk, usize)> {
        let (chunk, index) = locate(slot);
        Some((self.map.get(&chunk)?, index))
    }

    /// Writes tiles from `slot` to the right. Returns whether any differed.
    #[inline]
    pub fn write(&mut self, slot: IVec2, tiles: &[Tile]) -> bool {
        self.along_row(slot, tiles, Tile::EMPTY, Chunk::write)
    }

    pub fn write_tints(&mut self, slot: IVec2, tints: &[u32]) -> bool {
        self.along_row(slot, tints, WHITE, |chunk, start, tints| {
            (chunk.tints.is_some() || tints.iter().any(|&tint| tint != WHITE))
                && chunk.write_tints(start, tints)
        })
    }

    /// Splits a row at chunk borders. Values that are all `blank` make no new chunk.
    #[inline]
    fn along_row<T: PartialEq>(
        &mut self,
        mut slot: IVec2,
        mut values: &[T],
        blank: T,
        write: impl Fn(&mut Chunk, usize, &[T]) -> bool,
    ) -> bool {
        let mut any = false;
        while !values.is_empty() {
            let (at, index) = locate(slot);
            let len = values.len().min((CHUNK - (slot.x & (CHUNK - 1))) as usize);
            let (part, rest) = values.split_at(len);
            (values, slot.x) = (rest, slot.x + len as i32);
            let chunk = match self.map.get_mut(&at) {
                Some(chunk) => chunk,
                None if part.iter().all(|value| *value == blank) => continue,
                None => {
                    // Room to list every chunk, so that later edits never allocate.
                    self.changed.reserve((self.map.len() + 1).saturating_sub(self.changed.len()));
                    self.map.entry(at).or_default()
                }
            };
            if write(chunk, index, part) {
                if chunk.changed == 0 {
                    self.changed.push(at);
                }
                chunk.changed |= 1 << (slot.y & (CHUNK - 1));
                any = true;
            }
        }
        any
    }

    /// Empties the slots that `inside` picks in the chunks that `near` picks, tints too.
    pub fn clear(&mut self, near: impl Fn(IVec2) -> bool, inside: impl Fn(IVec2) -> bool) -> bool {
        let mut any = false;
        for (&at, chunk) in self.map.iter_mut().filter(|(at, _)| near(**at)) {
            let was_changed = chunk.changed != 0;
            for index in 0..AREA {
                let (column, row) = (index as i32 % CHUNK, index as i32 / CHUNK);
                if inside(at * CHUNK + IVec2::new(column, row)) {
                    let tinted = chunk.tints.is_some() && chunk.write_tints(index, &[WHITE]);
                    if chunk.write(index, &[Tile::EMPTY]) || tinted {
                        chunk.changed |= 1 << row;
                        any = true;
                    }
                }
            }
            chunk.tints.take_if(|tints| tints.iter().all(|&tint| tint == WHITE));
            if !was_changed && chunk.changed != 0 {
                self.changed.push(at);
            }
        }
        any
    }

    /// Forgets the changes, and the chunks that they left blank.
    pub fn settle(&mut self) {
        for at in self.changed.drain(..) {
            let chunk = self.map.get_mut(&at).expect("changed chunks are kept");
            chunk.changed = 0;
            if chunk.count == 0 && chunk.tints.is_none() {
                self.map.remove(&at);
            }
        }
    }
}
