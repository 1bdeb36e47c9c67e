//! What the map formats share for making nodes: the result, and the bookkeeping behind it.

mod sort;
mod spawner;

pub(crate) use sort::{Role, SORT_OFFSET, check_sorted_layers, checked_sort_offset};
pub(crate) use spawner::{Spawner, Unusable, refused};

use std::path::{Path, PathBuf};

use super::FormatError;
use crate::{Handle, Image, NodeId, Rect, RetainedContainer, Scene, TileLayer, TileSet};

/// The nodes made from a map or a world, and the assets that were loaded for them.
///
/// Dropping it changes nothing. [`despawn`](Self::despawn) frees them.
#[derive(Debug)]
#[non_exhaustive]
pub struct MapNodes {
    /// Holds everything. One unit in its space is one pixel of the map.
    pub root: Handle<RetainedContainer>,
    /// What the editor exports as a picture, in the space of `root`. Nodes may reach outside.
    pub canvas: Rect,
    /// The maps or levels of a world, in its order.
    pub levels: Vec<LevelNode>,
    /// Every layer, lowest first, each group before its contents.
    pub layers: Vec<LayerNode>,
    /// Faults that did not stop it, such as a missing image that nothing visible uses.
    pub warnings: Vec<FormatError>,
    /// Each image, with the file that holds it.
    pub images: Vec<(PathBuf, Image)>,
    tile_sets: Vec<(String, TileSet)>,
}

/// The container of one map or level of a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelNode {
    /// The level's name, or the map's file name without its extension.
    pub name: String,
    /// Its node, which has the same name.
    pub node: Handle<RetainedContainer>,
}

/// The node of one layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerNode {
    /// The layer's name.
    pub name: String,
    /// Its node, which has the same name.
    pub node: NodeId,
    /// The same node, if it is a tile layer.
    pub tiles: Option<Handle<TileLayer>>,
    /// In a world, an index into [`MapNodes::levels`].
    pub level: Option<usize>,
}

impl MapNodes {
    /// The node of the first layer with that name. Costs O(layers).
    pub fn layer(&self, name: &str) -> Option<NodeId> {
        self.layers.iter().find(|layer| layer.name == name).map(|layer| layer.node)
    }

    /// The first tile layer with that name, to read or edit its cells. Costs O(layers).
    pub fn tile_layer(&self, name: &str) -> Option<Handle<TileLayer>> {
        self.layers.iter().filter(|layer| layer.name == name).find_map(|layer| layer.tiles)
    }

    /// The container of the first map or level with that name. Costs O(levels).
    pub fn level(&self, name: &str) -> Option<Handle<RetainedContainer>> {
        self.levels.iter().find(|level| level.name == name).map(|level| level.node)
    }

    /// The first tile set with that name, to swap its image or show its tiles on sprites.
    pub fn tile_set(&self, name: &str) -> Option<TileSet> {
        self.tile_sets.iter().find(|(own, _)| own == name).map(|&(_, set)| set)
    }

    /// The first image from that file, as the map's model names it. Costs O(images).
    pub fn image(&self, file: &Path) -> Option<Image> {
        self.images.iter().find(|(own, _)| own == file).map(|&(_, image)| image)
    }

    /// Removes `root` with all that is below it, the game's own nodes too, and frees the images and
    /// tile sets. What the game has already removed or freed is skipped.
    pub fn despawn(self, scene: &mut Scene) {
        scene.remove(self.root).ok();
        // Images go first: otherwise each set would search the frames of all that share its image.
        for (_, image) in self.images {
            scene.assets().free_image(image).ok();
        }
        for (_, set) in self.tile_sets {
            scene.assets().free_tile_set(set).ok();
        }
    }
}

/// Gives each kind of file that has `spawn_with` a short way to call it.
macro_rules! spawn_from_disk {
    ($($kind:ty),*) => {$(
        impl $kind {
            /// Like [`spawn_with`](Self::spawn_with), from disk and with the default options.
            pub fn spawn<P>(
                &self,
                scene: &mut Scene,
                parent: Handle<P>,
            ) -> Result<MapNodes, FormatError> {
                self.spawn_with(&crate::formats::DiskReader, scene, parent, &Default::default())
            }
        }
    )*};
}

pub(crate) use spawn_from_disk;
