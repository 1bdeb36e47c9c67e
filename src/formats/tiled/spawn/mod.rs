//! The model to nodes: one for each layer, in a tree that mirrors the groups.

mod cells;
mod layers;
mod objects;
mod order;
#[cfg(feature = "text")]
mod text;
mod tile_set;
mod world;

use std::path::Path;

use glam::Vec2;

use self::layers::MapBuilder;
use self::tile_set::TileSets;
use self::world::WorldMaps;
use super::{Map, MapOrWorld, World};
use crate::formats::map_nodes::{
    SORT_OFFSET, Spawner, check_sorted_layers, refused, spawn_from_disk,
};
use crate::formats::{FormatError, MapNodes, Reader};
use crate::{Handle, Rect, RetainedContainer, Scene, Sort};

/// How [`Map::spawn_with`] makes nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnOptions {
    /// Whether layers scroll by their parallax factors. The default is true.
    ///
    /// The parallax origin is fixed in the world when the map is spawned.
    pub parallax: bool,
    /// The names of tile layers, object layers and groups whose tiles and objects share one y-sort
    /// with the nodes that the game adds to [`MapNodes::root`]. The default is none.
    ///
    /// Layers below the lowest of them stay behind all that is sorted, and the others in front.
    /// It is an error if no layer has one of the names.
    pub y_sort: Vec<String>,
    /// The custom property of a tile or object that says how many pixels below its bottom edge it
    /// sorts. The default is `sort_offset`.
    pub sort_offset_property: String,
    /// Whether text objects are drawn. The default is true. It needs the `text` feature.
    pub text: bool,
    /// The font for each family name of text objects, in any case. Others get the default font.
    #[cfg(feature = "text")]
    pub fonts: Vec<(String, crate::Font)>,
}

impl Default for SpawnOptions {
    fn default() -> Self {
        Self {
            parallax: true,
            y_sort: Vec::new(),
            sort_offset_property: SORT_OFFSET.into(),
            text: true,
            #[cfg(feature = "text")]
            fonts: Vec::new(),
        }
    }
}

spawn_from_disk!(Map, World, MapOrWorld);

impl Map {
    /// Loads its images from `reader`, and adds its layers in one container on top of `parent`'s
    /// children. Costs O(cells + objects + pixels).
    ///
    /// Fails, changing nothing, if something visible uses an image that cannot be loaded.
    pub fn spawn_with<P>(
        &self,
        reader: &dyn Reader,
        scene: &mut Scene,
        parent: Handle<P>,
        options: &SpawnOptions,
    ) -> Result<MapNodes, FormatError> {
        spawn(reader, &self.file, scene, parent, options, |job| {
            job.spawner.nodes.canvas = self.canvas();
            MapBuilder::build(job, self, job.spawner.nodes.root, Vec2::ZERO)
        })
    }
}

impl World {
    /// Loads and spawns all its maps, each as one of [`MapNodes::levels`]. They share their images
    /// and tile sets, and one y-sort.
    ///
    /// Fails, changing nothing, if one of them does.
    pub fn spawn_with<P>(
        &self,
        reader: &dyn Reader,
        scene: &mut Scene,
        parent: Handle<P>,
        options: &SpawnOptions,
    ) -> Result<MapNodes, FormatError> {
        spawn(reader, &self.file, scene, parent, options, |job| {
            let mut maps = WorldMaps::new(self, reader);
            for entry in &self.maps {
                let map = maps.load(&entry.file)?;
                let (position, bounds) = (entry.position.as_vec2(), map.exported_bounds());
                let nodes = &mut job.spawner.nodes;
                let placed = Rect { min: bounds.min + position, max: bounds.max + position };
                nodes.canvas = nodes.canvas.union(placed);
                let name = entry.file.file_stem().unwrap_or_default().to_string_lossy();
                let sorted = !options.y_sort.is_empty();
                let node = RetainedContainer::new().position(position).joins_sort(sorted);
                let level = job.spawner.add_level(&name, node).map_err(refused(&self.file))?;
                MapBuilder::build(job, &map, level, position)?;
            }
            Ok(())
        })
    }
}

impl MapOrWorld {
    /// Spawns the [map](Map::spawn_with) or the [world](World::spawn_with).
    pub fn spawn_with<P>(
        &self,
        reader: &dyn Reader,
        scene: &mut Scene,
        parent: Handle<P>,
        options: &SpawnOptions,
    ) -> Result<MapNodes, FormatError> {
        match self {
            Self::Map(map) => map.spawn_with(reader, scene, parent, options),
            Self::World(world) => world.spawn_with(reader, scene, parent, options),
        }
    }
}

/// What all maps of one spawn share.
struct Job<'j, 'a> {
    spawner: &'j mut Spawner<'a>,
    options: &'j SpawnOptions,
    world_from_root: glam::DAffine2,
    tile_sets: TileSets,
    /// In all its tile sets so far.
    tile_ids: u64,
    #[cfg(feature = "text")]
    text_bytes: u64,
}

fn spawn<P>(
    reader: &dyn Reader,
    file: &Path,
    scene: &mut Scene,
    parent: Handle<P>,
    options: &SpawnOptions,
    build: impl FnOnce(&mut Job) -> Result<(), FormatError>,
) -> Result<MapNodes, FormatError> {
    Spawner::run(reader, file, scene, parent, |spawner| {
        let world_from_root = spawner.scene.world_from_local(parent).map_err(refused(file))?;
        build(&mut Job {
            spawner,
            options,
            world_from_root,
            tile_sets: TileSets::default(),
            tile_ids: 0,
            #[cfg(feature = "text")]
            text_bytes: 0,
        })?;
        if options.y_sort.is_empty() {
            return Ok(());
        }
        check_sorted_layers(file, &spawner.nodes, &options.y_sort)?;
        spawner.scene.get_mut(spawner.nodes.root).map_err(refused(file))?.set_sort(Sort::Y);
        Ok(())
    })
}
