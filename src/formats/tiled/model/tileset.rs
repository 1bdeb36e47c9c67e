//! Tile sets, their tiles, and Wang sets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::{IVec2, UVec2, Vec2};

use super::{Object, Properties};
use crate::{Color, PixelRect};

/// A sheet of equal tiles, or a collection of separate images.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its own file, or the map that embeds it.
    pub file: PathBuf,
    /// Its name.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// The sheet, or `None` for a collection.
    pub image: Option<Image>,
    /// The size of a sheet's tiles, or the largest in a collection.
    pub tile_size: UVec2,
    /// Pixels above and left of a sheet's first tile.
    pub margin: u32,
    /// Pixels between a sheet's tiles.
    pub spacing: u32,
    /// As the file states it, or 0. Drawing goes by the real image.
    pub tile_count: u32,
    /// As the file states it, or 0. Drawing goes by the real image.
    pub columns: u32,
    /// How far its tiles are shifted when drawn, in pixels.
    pub offset: IVec2,
    /// The point of a tile object's box that is at its position, from (0, 0) at the top left to
    /// (1, 1). `None` means bottom centre on isometric maps, and bottom left on others.
    pub object_alignment: Option<Vec2>,
    /// The size at which tile layers draw its tiles.
    pub render_size: RenderSize,
    /// How a tile fills a box of another size.
    pub fill_mode: FillMode,
    /// The cell size, if its tiles' collision shapes are drawn on an isometric grid.
    pub isometric_grid: Option<UVec2>,
    /// By id: all tiles of a collection, and those of a sheet that have something to say.
    pub tiles: BTreeMap<u32, TileData>,
    /// Its Wang sets. The terrains of an old file become one set of corners.
    pub wang_sets: Vec<WangSet>,
    /// Custom properties.
    pub properties: Properties,
}

/// The size at which a tile layer draws a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderSize {
    /// The tile's own.
    #[default]
    Tile,
    /// That of the map's cells.
    Grid,
}

/// How a tile fills a box of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FillMode {
    /// It covers the box.
    #[default]
    Stretch,
    /// It is scaled evenly to fit, and centred.
    PreserveAspectFit,
}

/// An image that a file refers to. Loading a map does not read it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Image {
    /// Where its pixels are.
    pub source: ImageSource,
    /// As the file states it, which may be out of date.
    pub size: Option<UVec2>,
    /// The red, green and blue of pixels that are to be clear. Collections ignore it.
    pub color_key: Option<[u8; 3]>,
}

impl Image {
    /// Its file, unless it is embedded.
    pub fn file(&self) -> Option<&Path> {
        match &self.source {
            ImageSource::File(path) => Some(path),
            ImageSource::Embedded(_) => None,
        }
    }
}

/// Where the pixels of an [`Image`] are.
#[derive(Clone, Debug, PartialEq)]
pub enum ImageSource {
    /// In a file, whose path is joined to the folder of the file that names it.
    File(PathBuf),
    /// In these bytes of an image file, which the XML held.
    Embedded(Vec<u8>),
}

/// What a tile set says about one tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileData {
    /// Its class, or an empty string.
    pub class: String,
    /// Its image, in a collection.
    pub image: Option<Image>,
    /// The part of that image that it shows, or `None` for all.
    pub region: Option<PixelRect>,
    /// Its weight when the editor picks tiles at random.
    pub probability: f32,
    /// Empty unless it is animated.
    pub animation: Vec<Frame>,
    /// Its collision shapes, relative to its top left.
    pub collision: Vec<Object>,
    /// Custom properties.
    pub properties: Properties,
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The id of the tile that is shown, in the same tile set.
    pub tile: u32,
    /// For how long.
    pub duration: Duration,
}

/// Colours on the corners and edges of tiles, which tell what tiles fit together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WangSet {
    /// Its name.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// Which parts of a tile it colours.
    pub kind: WangKind,
    /// The id of the tile that stands for it.
    pub tile: Option<u32>,
    /// Its colours, which `tiles` counts from 1.
    pub colors: Vec<WangColor>,
    /// By tile id, the colours clockwise from the top edge: top, top right, right and so on.
    /// 0 is no colour.
    pub tiles: BTreeMap<u32, [u8; 8]>,
    /// Custom properties.
    pub properties: Properties,
}

/// Which parts of a tile a [`WangSet`] colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WangKind {
    /// The four corners.
    Corner,
    /// The four edges.
    Edge,
    /// Both.
    Mixed,
}

/// One terrain of a [`WangSet`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WangColor {
    /// Its name.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// The colour in which the editor marks it.
    pub color: Option<Color>,
    /// The id of the tile that stands for it.
    pub tile: Option<u32>,
    /// Its weight when the editor picks tiles at random.
    pub probability: f32,
    /// Custom properties.
    pub properties: Properties,
}
