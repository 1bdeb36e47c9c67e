//! A project's worlds, levels, layers and entities. Lengths are pixels.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use serde::Deserialize;

use super::{EntityDefinition, EntityRef, Enum, Fields, LayerDefinition, SheetRect, TileSheet};
use crate::{Color, Rect};

/// An LDtk project with all its levels, external ones included.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Project {
    /// The file it was read from.
    pub file: PathBuf,
    /// The version of LDtk that saved it.
    pub version: String,
    /// Its unique id. Like all iids but a level's, it is empty in files from before LDtk had them.
    pub iid: String,
    /// The colour that the editor shows around levels.
    pub background_color: Color,
    /// At least one. A project without multi-worlds has one named `World`.
    pub worlds: Vec<World>,
    /// Its tile sheets.
    pub tile_sheets: Vec<Arc<TileSheet>>,
    /// Its enums, then the imported ones.
    pub enums: Vec<Enum>,
    /// Its kinds of layer, top first as the editor lists them.
    pub layer_definitions: Vec<Arc<LayerDefinition>>,
    /// Its kinds of entity.
    pub entity_definitions: Vec<Arc<EntityDefinition>>,
}

impl Project {
    /// The world with this identifier or iid.
    pub fn world(&self, name: &str) -> Option<&World> {
        self.worlds.iter().find(|world| world.name == name || world.iid == name)
    }

    /// The levels of all worlds.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.worlds.iter().flat_map(|world| &world.levels)
    }

    /// The first level, in any world, with this identifier or iid.
    pub fn level(&self, name: &str) -> Option<&Level> {
        self.worlds.iter().find_map(|world| world.level(name))
    }

    /// The entity that a field refers to, and its level.
    pub fn entity(&self, reference: &EntityRef) -> Option<(&Level, &Entity)> {
        let level = self.level(&reference.level_iid)?;
        Some((level, level.entities().find(|entity| entity.iid == reference.entity_iid)?))
    }
}

/// How a world arranges its levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum WorldLayout {
    /// Anywhere.
    Free,
    /// On the world's grid.
    GridVania,
    /// In a row, 48 pixels apart.
    LinearHorizontal,
    /// In a column, 48 pixels apart.
    LinearVertical,
}

/// Levels in one coordinate space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct World {
    /// Its identifier.
    pub name: String,
    /// Its unique id.
    pub iid: String,
    /// The project's file.
    pub file: PathBuf,
    /// How the levels were arranged. Their positions already follow it.
    pub layout: WorldLayout,
    /// The cell of a [`WorldLayout::GridVania`].
    pub grid_size: Option<UVec2>,
    /// Its levels, in file order.
    pub levels: Vec<Level>,
}

impl World {
    /// The level with this identifier or iid.
    pub fn level(&self, name: &str) -> Option<&Level> {
        self.levels.iter().find(|level| level.name == name || level.iid == name)
    }

    /// What its levels cover: [`Rect::EMPTY`] if it has none.
    pub fn bounds(&self) -> Rect {
        self.levels.iter().map(Level::bounds).fold(Rect::EMPTY, Rect::union)
    }
}

/// A rectangle of layers. Positions inside it count from its top left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its identifier.
    pub name: String,
    /// Its unique id. In old files, its uid in digits.
    pub iid: String,
    /// The file that holds its layers: the project's, or one of its own.
    pub file: PathBuf,
    /// Its top left in the world, in every layout.
    pub position: IVec2,
    /// Its storey: levels of greater depth lie above.
    pub depth: i32,
    /// Width and height.
    pub size: UVec2,
    /// The colour under everything.
    pub background_color: Color,
    /// The image over that colour.
    pub background_image: Option<BackgroundImage>,
    /// Its layers in drawing order, lowest first. The editor and the file list them in reverse.
    pub layers: Vec<Layer>,
    /// Its custom fields.
    pub fields: Fields,
    /// The levels that touch it.
    pub neighbours: Vec<Neighbour>,
}

impl Level {
    /// The layer with this identifier.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name() == name)
    }

    /// The entities of all its layers, lowest first.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.layers.iter().flat_map(|layer| &layer.entities)
    }

    /// What it covers in the world.
    pub fn bounds(&self) -> Rect {
        let min = self.position.as_vec2();
        Rect { min, max: min + self.size.as_vec2() }
    }
}

/// A level that touches another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbour {
    /// For [`World::level`].
    pub level_iid: String,
    /// Where it lies: `n`, `e`, `s`, `w`, a corner such as `nw`, `o` if it overlaps, or `<` and
    /// `>` for a lesser and a greater depth.
    pub direction: String,
}

/// A level's background image, and where the editor put it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BackgroundImage {
    /// The image, as a path for the reader.
    pub image: PathBuf,
    /// The part of the image that shows, in its own pixels.
    pub crop: Rect,
    /// Where that part is drawn in the level, unless it repeats.
    pub area: Rect,
    /// Whether it repeats unscaled over the level, with one copy aligned by `pivot`.
    pub repeats: bool,
    /// The point that image and level share, as a fraction of each.
    pub pivot: Vec2,
}

/// One layer of one level. Which of its lists are filled depends on the definition's kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its name, kind, grid size, parallax and IntGrid values.
    pub definition: Arc<LayerDefinition>,
    /// Its unique id.
    pub iid: String,
    /// Columns and rows.
    pub cells: UVec2,
    /// Where its origin lies in the level.
    pub offset: IVec2,
    /// The opacity of each of its tiles.
    pub opacity: f32,
    /// Whether the editor shows it.
    pub visible: bool,
    /// Where its tiles come from.
    pub sheet: Option<Arc<TileSheet>>,
    /// Its tiles in drawing order. They may stack, and lie off the grid.
    pub tiles: Vec<PlacedTile>,
    /// An IntGrid's numbers, row by row; 0 is empty.
    pub int_grid: Vec<u32>,
    /// Its entities in drawing order.
    pub entities: Vec<Entity>,
}

impl Layer {
    /// Its identifier.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// The cell that holds a point of the level. It may be outside the layer.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.offset.as_vec2()) / self.definition.grid_size as f32).floor().as_ivec2()
    }

    /// The IntGrid's number in a cell: 0 if it is empty or outside.
    pub fn value(&self, cell: IVec2) -> u32 {
        let inside = UVec2::try_from(cell).ok().filter(|cell| cell.cmplt(self.cells).all());
        let index = inside.map(|cell| cell.y as usize * self.cells.x as usize + cell.x as usize);
        index.and_then(|index| self.int_grid.get(index).copied()).unwrap_or(0)
    }
}

/// A tile in a [`Layer`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedTile {
    /// The top left of its cell, from the layer's origin.
    pub position: IVec2,
    /// Its top left in the sheet's image.
    pub source: IVec2,
    /// Its number in the sheet, for custom data and enum tags.
    pub id: u32,
    /// Whether left and right are swapped.
    pub flip_x: bool,
    /// Whether top and bottom are swapped.
    pub flip_y: bool,
    /// Its own opacity, which multiplies the layer's.
    pub alpha: f32,
}

/// An entity in a [`Layer`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// Its name, tags and look.
    pub definition: Arc<EntityDefinition>,
    /// Its unique id.
    pub iid: String,
    /// Where its pivot lies in the level. The layer's offset is included.
    pub position: IVec2,
    /// The size of its box.
    pub size: UVec2,
    /// The point of the box that `position` names, as a fraction of it.
    pub pivot: Vec2,
    /// The picture that the editor shows, from the definition or from a field.
    pub tile: Option<SheetRect>,
    /// Its custom fields.
    pub fields: Fields,
}

impl Entity {
    /// Its definition's identifier.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// Its box in the level.
    pub fn bounds(&self) -> Rect {
        let size = self.size.as_vec2();
        let min = self.position.as_vec2() - self.pivot * size;
        Rect { min, max: min + size }
    }
}
