//! The tile layer itself: its sets, and reading and writing its cells.

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2};

use super::chunks::Chunks;
use super::{CHUNK, Grid, Tile};
use crate::assets::{Store, TileData};
use crate::drawable::{Drawable, Node};
use crate::error::check;
use crate::layout::tile_bits::{DIAGONAL, ID_SHIFT};
use crate::{Color, Error, FrameDesc, Rect, Result, TileSet};

/// The furthest that a cell can be from the origin, on either axis.
pub(crate) const MAX_COORDINATE: u32 = 1 << 29;
/// The most cells that one call can write.
const MAX_AREA: u64 = 1 << 28;
/// Rows are converted in pieces of this many cells, on the stack.
const PIECE: usize = 256;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileRect {
    /// The cell with the lowest x and y.
    pub origin: IVec2,
    /// Columns and rows.
    pub size: UVec2,
}

impl TileRect {
    /// From its first cell and its size.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { origin: ivec2(x, y), size: uvec2(width, height) }
    }

    /// Whether a cell is inside.
    pub fn contains(&self, cell: IVec2) -> bool {
        let offset = cell.as_i64vec2() - self.origin.as_i64vec2();
        offset.min_element() >= 0 && offset.cmplt(self.size.as_i64vec2()).all()
    }

    /// Its number of cells, if it is within the limits.
    #[inline]
    fn checked_area(&self) -> Result<usize> {
        let (first, size) = (self.origin.as_i64vec2(), self.size.as_i64vec2());
        let furthest = first.abs().max((first + size).abs()).max_element();
        check::limit("a cell's distance from the origin", furthest as u64, MAX_COORDINATE.into())?;
        let area = self.size.as_u64vec2().element_product();
        check::limit("the number of cells written at once", area, MAX_AREA)?;
        Ok(area as usize)
    }
}

impl From<IVec2> for TileRect {
    fn from(cell: IVec2) -> Self {
        Self { origin: cell, size: UVec2::ONE }
    }
}

/// A grid of tiles with no fixed bounds, edited through [`NodeMut`](crate::NodeMut).
///
/// Tiles are kept in chunks of 64 x 64, and an empty chunk costs nothing. A tile takes two bytes,
/// or four in a chunk that uses a second set or an id over 4094. Cells reach to 2^29 either way.
#[derive(Clone)]
pub struct TileLayer {
    grid: Grid,
    sets: Vec<TileSet>,
    pub(crate) chunks: Chunks,
    /// For each set and id, a bit for each way it has ever been turned in this layer.
    seen: Vec<Vec<u8>>,
    /// One tile for each of those bits. They decide how far tiles reach out of their cells.
    pub(crate) used: Vec<Tile>,
}

impl TileLayer {
    /// An empty layer that draws from up to 256 tile sets.
    pub fn new(grid: Grid, sets: impl IntoIterator<Item = TileSet>) -> Node<Self> {
        let sets: Vec<_> = sets.into_iter().collect();
        let seen = vec![Vec::new(); sets.len()];
        Node::of(Self { grid, sets, chunks: Chunks::default(), seen, used: Vec::new() })
    }

    /// The grid, which converts between points and cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The tile sets, by number.
    pub fn tile_sets(&self) -> &[TileSet] {
        &self.sets
    }

    /// The tile in a cell. Costs one hash look-up.
    pub fn tile(&self, cell: IVec2) -> Tile {
        self.chunks
            .get(self.grid.slot(cell))
            .map_or(Tile::EMPTY, |(chunk, index)| chunk.tile(index))
    }

    /// The tint of a cell, to the nearest byte.
    pub fn tile_tint(&self, cell: IVec2) -> Color {
        let found = self.chunks.get(self.grid.slot(cell));
        let [r, g, b, a] = found.map_or([255; 4], |(chunk, index)| chunk.tint(index));
        Color::rgba8(r, g, b, a)
    }

    /// Every cell that is not empty, in no particular order.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.chunks.map.iter().flat_map(move |(&at, chunk)| {
            (0..CHUNK * CHUNK).filter_map(move |index| {
                let (tile, slot) =
                    (chunk.tile(index as usize), ivec2(index % CHUNK, index / CHUNK));
                (!tile.is_empty()).then(|| (self.grid.cell_of(at * CHUNK + slot), tile))
            })
        })
    }

    pub(crate) fn add_set(&mut self, set: TileSet) -> Result<u8> {
        check::limit("the number of tile sets in a layer", self.sets.len() as u64 + 1, 256)?;
        self.sets.push(set);
        self.seen.push(Vec::new());
        Ok((self.sets.len() - 1) as u8)
    }

    /// A tile's description, unless it is empty, unused or freed.
    pub(crate) fn data<'a>(&self, store: &'a Store, tile: Tile) -> Option<&'a TileData> {
        let set = store.tile_sets.get(self.sets.get(usize::from(tile.set()))?.id.key)?;
        set.tiles.get(tile.id()? as usize)?.as_ref()
    }

    /// What a tile covers, from the top left of its cell's box.
    pub(crate) fn reach(&self, store: &Store, tile: Tile) -> Rect {
        self.data(store, tile).map_or(Rect::EMPTY, |data| {
            let (quad, place) = tile.quad(data, self.grid.cell_size());
            quad.rect().transformed(place.as_affine2())
        })
    }

    /// Writes the tiles that `source` gives for each index of `area`, row by row. It must have
    /// `len` of them. Returns whether any differed.
    #[inline]
    pub(crate) fn write(
        &mut self,
        area: TileRect,
        len: Option<usize>,
        source: impl Fn(usize) -> Tile,
    ) -> Result<bool> {
        let cells = area.checked_area()?;
        check::length("the list of tiles", len.unwrap_or(cells), cells)?;
        // Without a length, every tile is the same.
        let distinct = len.unwrap_or(1);
        if !(0..distinct).all(|index| self.has_seen(source(index))) {
            (0..distinct).try_for_each(|index| self.check_tile(source(index)))?;
            (0..distinct).for_each(|index| self.see(source(index)));
        }
        Ok(by_rows(&self.grid, area, source, |slot, tiles| self.chunks.write(slot, tiles)))
    }

    pub(crate) fn write_tints(&mut self, area: TileRect, tints: &[Color]) -> Result<bool> {
        check::length("the list of tints", tints.len(), area.checked_area()?)?;
        tints.iter().try_for_each(|&tint| check::color("a tile's tint", tint))?;
        let source = |index: usize| u32::from_le_bytes(tints[index].to_rgba8());
        Ok(by_rows(&self.grid, area, source, |slot, tints| self.chunks.write_tints(slot, tints)))
    }

    /// Looks only at chunks that exist, so the area can be of any size.
    pub(crate) fn clear(&mut self, area: TileRect) -> bool {
        let limit = glam::I64Vec2::splat(MAX_COORDINATE.into());
        let first = area.origin.as_i64vec2();
        let [first, end] =
            [first, first + area.size.as_i64vec2()].map(|v| v.clamp(-limit, limit).as_ivec2());
        let grid = self.grid;
        let slots =
            [first, end, ivec2(first.x, end.y), ivec2(end.x, first.y)].map(|cell| grid.slot(cell));
        let low = (slots.into_iter().fold(IVec2::MAX, IVec2::min) - 1) >> CHUNK.ilog2();
        let high = (slots.into_iter().fold(IVec2::MIN, IVec2::max) + 1) >> CHUNK.ilog2();
        let near = |at: IVec2| at.cmpge(low).all() && at.cmple(high).all();
        self.chunks.clear(near, |slot| area.contains(grid.cell_of(slot)))
    }

    /// Indexes by the stored id, which is 0 for an empty tile, so that there is no branch on that.
    #[inline]
    fn seen_place(tile: Tile) -> (usize, usize, u8) {
        let stored = (tile.0 << 8 >> 8 >> ID_SHIFT) as usize;
        (tile.set().into(), stored, 1 << ((tile.0 / DIAGONAL) & 3))
    }

    #[inline]
    fn has_seen(&self, tile: Tile) -> bool {
        let (set, id, bit) = Self::seen_place(tile);
        self.seen.get(set).and_then(|ids| ids.get(id)).is_some_and(|bits| bits & bit != 0)
    }

    fn check_tile(&self, tile: Tile) -> Result<()> {
        let Some(id) = tile.id() else { return Ok(()) };
        let (index, len) = (tile.set().into(), self.sets.len());
        let set = self.sets.get(index).ok_or(Error::OutOfRange { what: "tile set", index, len })?;
        check::index("tile id", id as usize, set.len as usize)
    }

    fn see(&mut self, tile: Tile) {
        let (set, id, bit) = Self::seen_place(tile);
        let Some(ids) = self.seen.get_mut(set) else { return };
        if ids.is_empty() {
            let len = self.sets[set].len as usize;
            ids.resize(len + 1, 0);
            ids[0] = 1;
            self.used.reserve(len);
        }
        if ids[id] & bit == 0 {
            ids[id] |= bit;
            self.used.push(tile);
        }
    }
}

/// Passes the values of `area` to `write` in runs of adjacent slots.
#[inline]
fn by_rows<T: Copy + Default>(
    grid: &Grid,
    area: TileRect,
    source: impl Fn(usize) -> T,
    mut write: impl FnMut(IVec2, &[T]) -> bool,
) -> bool {
    if area.size == UVec2::ONE {
        return write(grid.slot(area.origin), &[source(0)]);
    }
    let (width, mut any) = (area.size.x as usize, false);
    let step = if grid.keeps_rows() { PIECE } else { 1 };
    let mut piece = [T::default(); PIECE];
    for y in 0..area.size.y as usize {
        for x in (0..width).step_by(step) {
            let piece = &mut piece[..step.min(width - x)];
            piece.iter_mut().zip(y * width + x..).for_each(|(value, index)| *value = source(index));
            any |= write(grid.slot(area.origin + ivec2(x as i32, y as i32)), piece);
        }
    }
    any
}

impl Drawable for TileLayer {
    fn check(&self, _frame: Option<&FrameDesc>) -> Result<()> {
        check::limit("the number of tile sets in a layer", self.sets.len() as u64, 256)?;
        self.grid.check()
    }

    fn check_assets(&self, store: &Store) -> Result<()> {
        self.sets.iter().try_for_each(|&set| store.tile_set(set).map(drop))
    }

    fn bounds(&self, store: &Store) -> Rect {
        let of = |(cell, tile)| {
            let (reach, corner): (_, Vec2) =
                (self.reach(store, tile), self.grid.cell_origin(cell).as_vec2());
            Rect { min: reach.min + corner, max: reach.max + corner }
        };
        self.tiles().map(of).fold(Rect::EMPTY, Rect::union)
    }
}

impl std::fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TileLayer")
            .field("grid", &self.grid)
            .field("sets", &self.sets)
            .finish_non_exhaustive()
    }
}
