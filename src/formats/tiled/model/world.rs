//! Worlds: maps laid out side by side.

use std::path::PathBuf;

use glam::{IVec2, UVec2};

use super::{Map, Properties};

/// Where the maps of a world lie. It holds no map, so that a game can load just the near ones.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct World {
    /// The file that it came from.
    pub file: PathBuf,
    /// The listed maps, then those that each pattern finds, by name.
    pub maps: Vec<WorldMap>,
    /// Custom properties.
    pub properties: Properties,
}

/// One map's place in a [`World`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldMap {
    /// The path to give to [`Map::load`].
    pub file: PathBuf,
    /// Where the map's pixel (0, 0) lies.
    pub position: IVec2,
    /// Its size in pixels as the world states it, or 0.
    pub size: UVec2,
}

/// A file that was opened without knowing which of the two it is.
#[derive(Debug)]
pub enum MapOrWorld {
    /// It is a map.
    Map(Box<Map>),
    /// It is a world.
    World(World),
}
