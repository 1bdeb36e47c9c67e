//! Layers of tiles, objects and images, and groups of them.

use glam::{BVec2, IVec2, UVec2, Vec2, ivec2};

use super::{Gid, Image, Object, Properties};
use crate::{Blend, Color};

/// A layer of any kind. Its values are its own: those of the groups around it are not applied.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Unique in the map, or 0 in an old file.
    pub id: u32,
    /// Not always unique.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// Whether it is shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies its colours. White changes nothing.
    pub tint: Color,
    /// How far it is shifted, in pixels.
    pub offset: Vec2,
    /// How fast it scrolls: 1 with the map, 0 not at all.
    pub parallax: Vec2,
    /// How it blends with what is below. A group does not pass it on.
    pub blend_mode: Blend,
    /// Custom properties.
    pub properties: Properties,
    /// What it holds.
    pub kind: LayerKind,
}

impl Layer {
    /// Its cells, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileLayer> {
        if let LayerKind::Tiles(tiles) = &self.kind { Some(tiles) } else { None }
    }

    /// Its objects in file order: none, unless it is an object layer.
    pub fn objects(&self) -> &[Object] {
        if let LayerKind::Objects(layer) = &self.kind { &layer.objects } else { &[] }
    }
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum LayerKind {
    /// Tiles on the map's grid.
    Tiles(TileLayer),
    /// Freely placed objects.
    Objects(ObjectLayer),
    /// One image.
    Image(ImageLayer),
    /// Other layers, lowest first.
    Group(Vec<Layer>),
}

/// The cells of a tile layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileLayer {
    /// One chunk in a finite map, and any number in an infinite one.
    pub chunks: Vec<Chunk>,
}

impl TileLayer {
    /// What a cell holds, which is `Gid(0)` outside the layer. Costs O(chunks).
    pub fn get(&self, cell: IVec2) -> Gid {
        self.chunks.iter().rev().find_map(|chunk| chunk.get(cell)).unwrap_or_default()
    }

    /// The cells that are not empty, chunk by chunk and row by row.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Gid)> {
        let rows = self.chunks.iter().flat_map(Chunk::rows);
        rows.flat_map(|(start, row)| {
            let used = (0..).zip(row).filter(|(_, gid)| gid.number() != 0);
            used.map(move |(x, &gid)| (start + ivec2(x, 0), gid))
        })
    }
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chunk {
    /// Its top left cell.
    pub origin: IVec2,
    /// Columns and rows.
    pub size: UVec2,
    /// Its cells, row by row.
    pub gids: Vec<Gid>,
}

impl Chunk {
    /// Each row, with its leftmost cell.
    pub fn rows(&self) -> impl Iterator<Item = (IVec2, &[Gid])> {
        let rows = self.gids.chunks(self.size.x.max(1) as usize);
        (0..).zip(rows).map(|(y, row)| (self.origin + ivec2(0, y), row))
    }

    fn get(&self, cell: IVec2) -> Option<Gid> {
        let at = cell.wrapping_sub(self.origin).as_uvec2();
        let index = at.cmplt(self.size).all().then(|| at.y * self.size.x + at.x)?;
        self.gids.get(index as usize).copied()
    }
}

/// The objects of an object layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectLayer {
    /// In file order.
    pub objects: Vec<Object>,
    /// The order in which they are drawn.
    pub draw_order: DrawOrder,
    /// The colour in which the editor outlines them.
    pub color: Option<Color>,
}

/// The order in which a layer's objects are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawOrder {
    /// By their y, and in file order where it is equal.
    TopDown,
    /// In file order.
    Index,
}

/// The image of an image layer, whose top left is at the layer's offset.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageLayer {
    /// `None` if none has been chosen.
    pub image: Option<Image>,
    /// The axes along which it repeats without end.
    pub repeat: BVec2,
}
