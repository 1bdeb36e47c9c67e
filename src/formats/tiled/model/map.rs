//! A map, its grid, and how it refers to tiles.

use std::path::PathBuf;

use glam::{IVec2, UVec2, Vec2};

use super::{Layer, LayerKind, Object, Properties, TileData, Tileset};
use crate::Color;
use crate::formats::FormatError;

/// A Tiled map, with its tile sets loaded and its templates applied.
#[derive(Debug)]
#[non_exhaustive]
pub struct Map {
    /// The file that it came from.
    pub file: PathBuf,
    /// Its class, or an empty string.
    pub class: String,
    /// The shape of its grid.
    pub orientation: Orientation,
    /// The order of tiles in a layer. Only orthogonal and oblique maps use it.
    pub render_order: RenderOrder,
    /// Columns and rows. The tiles of an infinite map may lie outside.
    pub size: UVec2,
    /// The size of a cell in pixels.
    pub tile_size: UVec2,
    /// Whether its layers are stored as chunks with no fixed bounds.
    pub infinite: bool,
    /// The colour that the editor shows behind it.
    pub background: Option<Color>,
    /// The view centre, in pixels, at which parallax shifts nothing.
    pub parallax_origin: Vec2,
    /// Its own tile sets in file order, then any that only its templates use.
    pub tilesets: Vec<Tileset>,
    /// The top-level layers, lowest first.
    pub layers: Vec<Layer>,
    /// Custom properties.
    pub properties: Properties,
    /// Tile set files that are missing, but that nothing uses.
    pub warnings: Vec<FormatError>,
    pub(crate) gids: GidRanges,
}

impl Map {
    /// Every layer, lowest first, each group before its contents.
    pub fn all_layers(&self) -> impl Iterator<Item = &Layer> {
        let mut pending: Vec<_> = self.layers.iter().rev().collect();
        std::iter::from_fn(move || {
            let layer = pending.pop()?;
            if let LayerKind::Group(inner) = &layer.kind {
                pending.extend(inner.iter().rev());
            }
            Some(layer)
        })
    }

    /// The lowest layer of that name, inside groups too. Costs O(layers).
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.all_layers().find(|layer| layer.name == name)
    }

    /// The objects of every layer, in file order.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.all_layers().flat_map(Layer::objects)
    }

    /// The object that a [`Value::Object`](super::Value::Object) refers to. Costs O(objects).
    pub fn object(&self, id: u32) -> Option<&Object> {
        self.objects().find(|object| object.id == id)
    }

    /// The tile that a layer's cell holds, or `None` for an empty cell. Costs O(log tile sets).
    pub fn tile(&self, gid: Gid) -> Option<Tile> {
        self.gids.tile(gid)
    }

    /// The class, properties, collision shapes and animation of a tile that has any.
    pub fn tile_data(&self, tile: Tile) -> Option<&TileData> {
        self.tilesets.get(tile.tileset)?.tiles.get(&tile.id)
    }
}

/// The shape of a map's grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles.
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric,
    /// Diamonds in rows or columns, of which every other one is shifted.
    Staggered(Stagger),
    /// Hexagons.
    Hexagonal {
        /// Which rows or columns are shifted.
        stagger: Stagger,
        /// The length in pixels of the sides that run along the stagger axis.
        side: u32,
    },
    /// Parallelograms.
    Oblique {
        /// Pixels to the right per row, and down per column.
        skew: IVec2,
    },
}

/// Which rows or columns are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stagger {
    /// Whether columns or rows are shifted.
    pub axis: StaggerAxis,
    /// Whether the odd or the even ones are.
    pub index: StaggerIndex,
}

/// The axis along which shifted and unshifted cells alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StaggerAxis {
    /// Every other column is shifted down.
    X,
    /// Every other row is shifted right.
    Y,
}

/// The parity of the shifted rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StaggerIndex {
    /// 1, 3, 5 and so on.
    Odd,
    /// 0, 2, 4 and so on.
    Even,
}

/// The direction in which each row is drawn, and in which the rows follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RenderOrder {
    /// From the top left.
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

/// A cell as Tiled stores it: a number that is unique across the map's tile sets, and four flags.
///
/// [`Map::tile`] tells which tile it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Gid(pub u32);

impl Gid {
    /// The number without its flags. 0 is an empty cell.
    #[inline]
    pub const fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// The flags.
    #[inline]
    pub const fn flips(self) -> Flips {
        Flips {
            horizontal: self.0 & 0x8000_0000 != 0,
            vertical: self.0 & 0x4000_0000 != 0,
            diagonal: self.0 & 0x2000_0000 != 0,
            rotated_120: self.0 & 0x1000_0000 != 0,
        }
    }
}

/// How a placed tile is mirrored and turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    /// Left and right change places.
    pub horizontal: bool,
    /// Top and bottom change places.
    pub vertical: bool,
    /// X and y change places, before the other flips. On a hexagonal map: a turn of 60° after them.
    pub diagonal: bool,
    /// A turn of 120° after the flips. Only hexagonal maps use it.
    pub rotated_120: bool,
}

/// A tile placed in a cell or as an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// An index into [`Map::tilesets`].
    pub tileset: usize,
    /// The tile's id in that set.
    pub id: u32,
    /// How it is mirrored and turned.
    pub flips: Flips,
}

/// The first number of each tile set of a map or template, with its index in [`Map::tilesets`].
/// Sorted by number.
#[derive(Clone, Debug, Default)]
pub(crate) struct GidRanges(pub Vec<(u32, usize)>);

impl GidRanges {
    pub fn tile(&self, gid: Gid) -> Option<Tile> {
        let after = self.0.partition_point(|&(first, _)| first <= gid.number());
        let (first, tileset) = self.0[after.checked_sub(1)?];
        Some(Tile { tileset, id: gid.number() - first, flips: gid.flips() })
    }
}
