//! What a cell holds.

use glam::{BVec2, DAffine2, DMat2, Vec2, dvec2, vec2};

use crate::assets::TileData;
use crate::drawable::Quad;
use crate::layout::tile_bits::{DIAGONAL, FLIP_X, FLIP_Y, ID_SHIFT, SET_SHIFT, TURN_60, TURN_120};

const TURN: u32 = DIAGONAL | TURN_60 | TURN_120;
const ID_MASK: u32 = (1 << (SET_SHIFT - ID_SHIFT)) - 1;

/// The content of a cell: nothing, or a tile of one of the layer's sets, perhaps flipped or turned.
///
/// The diagonal flip comes first, then the flips in x and y, then a hexagonal turn, in whatever
/// order they were set.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile(pub(crate) u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);

    /// The tile with this id in the layer's first set.
    #[inline]
    pub const fn new(id: u32) -> Self {
        Self::of_set(0, id)
    }

    /// The tile with this id in the layer's set number `set`, from 0.
    #[inline]
    pub const fn of_set(set: u8, id: u32) -> Self {
        // An id too large to store becomes one that no set has, which the layer refuses.
        let stored = if id < ID_MASK { id + 1 } else { ID_MASK };
        Self(((set as u32) << SET_SHIFT) | (stored << ID_SHIFT))
    }

    /// Whether there is no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its id in its set, unless it is empty.
    #[inline]
    pub const fn id(self) -> Option<u32> {
        ((self.0 >> ID_SHIFT) & ID_MASK).checked_sub(1)
    }

    /// The number of its set in the layer.
    #[inline]
    pub const fn set(self) -> u8 {
        (self.0 >> SET_SHIFT) as u8
    }

    /// Toggles the left-right and top-bottom flips.
    pub const fn flipped(self, x: bool, y: bool) -> Self {
        self.with_bits(self.0 ^ (x as u32 * FLIP_X) ^ (y as u32 * FLIP_Y))
    }

    /// Swaps x and y. With a flip in x, that makes a quarter turn clockwise. It replaces a
    /// hexagonal turn.
    pub const fn diagonal(self) -> Self {
        self.with_bits((self.0 & !TURN) | DIAGONAL)
    }

    /// Turns it clockwise about its middle by `sixths` of a turn, for hexagonal grids. It replaces
    /// a diagonal flip. A half turn is kept as a flip in both x and y.
    pub const fn turned(self, sixths: u32) -> Self {
        let turn = [0, TURN_60, TURN_120][sixths as usize % 3];
        let half = sixths % 6 >= 3;
        self.with_bits((self.0 & !TURN) | turn).flipped(half, half)
    }

    /// Whether it is flipped in x, and in y.
    pub const fn flips(self) -> BVec2 {
        BVec2::new(self.0 & FLIP_X != 0, self.0 & FLIP_Y != 0)
    }

    /// Whether x and y are swapped.
    pub const fn is_diagonal(self) -> bool {
        self.0 & TURN == DIAGONAL
    }

    /// Its hexagonal turn in sixths: 0, 1 or 2.
    pub const fn sixths(self) -> u32 {
        (self.0 & TURN == TURN_60) as u32 + 2 * (self.0 & TURN == TURN_120) as u32
    }

    const fn with_bits(self, bits: u32) -> Self {
        if self.is_empty() { self } else { Self(bits) }
    }

    /// Its quad, and the transform from there to its cell's box. The twin of `tile_shape` in
    /// `shaders/tiles.wgsl`, for bounds and for layers whose tiles are sorted one by one.
    pub(crate) fn quad(self, tile: &TileData, cell: Vec2) -> (Quad, DAffine2) {
        let (size, flips) = (tile.size, self.flips());
        let (covered, flip, linear) = match self.is_diagonal() {
            true => (vec2(size.y, size.x), BVec2::new(flips.y, flips.x), [0.0, 1.0, 1.0, 0.0]),
            false => (size, flips, [1.0, 0.0, 0.0, 1.0]),
        };
        let corner = (tile.offset + vec2(0.0, cell.y - covered.y)).as_dvec2();
        let mut place = DAffine2::from_mat2_translation(DMat2::from_cols_array(&linear), corner);
        if self.sixths() > 0 {
            let half = dvec2(size.x.into(), size.y.into()) * 0.5;
            let turn = DMat2::from_angle(f64::from(self.sixths()) * std::f64::consts::FRAC_PI_3);
            place = DAffine2::from_mat2_translation(turn, corner + half - turn * half);
        }
        (Quad { size, flip, ..Quad::default() }, place)
    }
}

/// The tile with this id in the first set.
impl From<u32> for Tile {
    #[inline]
    fn from(id: u32) -> Self {
        Self::new(id)
    }
}

/// The tile with this id in the first set.
impl From<u16> for Tile {
    #[inline]
    fn from(id: u16) -> Self {
        Self::new(id.into())
    }
}

/// The tile with this id in the first set, or none.
impl From<Option<u32>> for Tile {
    #[inline]
    fn from(id: Option<u32>) -> Self {
        id.map_or(Self::EMPTY, Self::new)
    }
}

impl std::fmt::Debug for Tile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Some(id) = self.id() else { return f.write_str("Tile::EMPTY") };
        write!(f, "Tile(set {}, id {id}", self.set())?;
        let marks = [
            (self.is_diagonal(), ", diagonal"),
            (self.flips().x, ", flip x"),
            (self.flips().y, ", flip y"),
            (self.sixths() == 1, ", 60 degrees"),
            (self.sixths() == 2, ", 120 degrees"),
            (true, ")"),
        ];
        marks.iter().filter(|mark| mark.0).try_for_each(|mark| f.write_str(mark.1))
    }
}
