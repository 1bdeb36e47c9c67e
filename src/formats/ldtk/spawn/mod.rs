//! The model to nodes: a container for each level, and one in it for each layer.

mod backdrop;
mod entities;
mod int_grid;
mod order;
mod stacking;
mod tiles;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine2, Vec2};

use self::order::{SortOffsets, roles};
use super::{Layer, LayerKind, Level, Project, TileSheet, World};
use crate::formats::map_nodes::{
    SORT_OFFSET, Spawner, Unusable, check_sorted_layers, refused, spawn_from_disk,
};
use crate::formats::text::read_bytes;
use crate::formats::{Cause, FormatError, MapNodes, Reader};
use crate::{
    Frame, Handle, Image, Parallax, PixelRect, Rect, Result, RetainedContainer, Scene, Sort,
    TileSet,
};

/// What [`Level::spawn_with`] draws. By default, everything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpawnOptions {
    /// Whether layers scroll and scale by their parallax factors.
    ///
    /// The parallax origin is fixed in the world when the level is spawned.
    pub parallax: bool,
    /// Whether a level has its background colour and image.
    pub background: bool,
    /// Whether entities show their tiles. Their layers get a node either way.
    pub entities: bool,
    /// Whether an IntGrid layer with no tile sheet shows its colours.
    pub int_grid_colors: bool,
    /// The names of layers whose tiles and entities share one y-sort, in each level, with the nodes
    /// that the game adds to that [level](MapNodes::level). The default is none.
    ///
    /// Layers below the lowest of them stay behind all that is sorted, and the others in front.
    /// It is an error if no layer has one of the names.
    pub y_sort: Vec<String>,
    /// The name in a tile's custom data that says how many pixels below its bottom edge it sorts,
    /// as in `sort_offset: 32` or `{"sort_offset": 32}`. The default is `sort_offset`.
    pub sort_offset_property: String,
}

impl Default for SpawnOptions {
    fn default() -> Self {
        Self {
            parallax: true,
            background: true,
            entities: true,
            int_grid_colors: true,
            y_sort: Vec::new(),
            sort_offset_property: SORT_OFFSET.into(),
        }
    }
}

spawn_from_disk!(Project, World, Level);

impl Project {
    /// Spawns its first [world](World::spawn_with), and warns of unused images that are missing.
    pub fn spawn_with<P>(
        &self,
        reader: &dyn Reader,
        scene: &mut Scene,
        parent: Handle<P>,
        options: &SpawnOptions,
    ) -> Result<MapNodes, FormatError> {
        spawn(reader, &self.file, scene, parent, options, |job| {
            self.worlds.iter().take(1).try_for_each(|world| job.world(world))?;
            let unused =
                self.tile_sheets.iter().filter(|sheet| !job.sheets.contains_key(&key(sheet)));
            let files = unused.filter_map(|sheet| sheet.image.as_ref());
            job.spawner
                .nodes
                .warnings
                .extend(files.filter_map(|file| read_bytes(reader, file).err()));
            Ok(())
        })
    }
}

impl World {
    /// Spawns each level at its place in the world, as one of [`MapNodes::levels`]. They share
    /// their images, and a level's depth is its z-index.
    ///
    /// Fails, changing nothing, if one of them does.
    pub fn spawn_with<P>(
        &self,
        reader: &dyn Reader,
        scene: &mut Scene,
        parent: Handle<P>,
        options: &SpawnOptions,
    ) -> Result<MapNodes, FormatError> {
        spawn(reader, &self.file, scene, parent, options, |job| job.world(self))
    }
}

impl Level {
    /// Loads its images from `reader`, and adds it in one container on top of `parent`'s children,
    /// with its top left at the origin. Costs O(tiles + cells + entities + pixels).
    ///
    /// Fails, changing nothing, if something visible uses an image that cannot be loaded.
    pub fn spawn_with<P>(
        &self,
        reader: &dyn Reader,
        scene: &mut Scene,
        parent: Handle<P>,
        options: &SpawnOptions,
    ) -> Result<MapNodes, FormatError> {
        spawn(reader, &self.file, scene, parent, options, |job| job.level(self, Vec2::ZERO))
    }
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
        let (sheets, tile_sets, palettes, frames) = Default::default();
        build(&mut Job {
            spawner,
            options,
            world_from_root,
            sheets,
            tile_sets,
            palettes,
            frames,
            white: None,
        })?;
        check_sorted_layers(file, &spawner.nodes, &options.y_sort)
    })
}

/// Tells shared definitions apart without comparing them.
fn key<T>(definition: &Arc<T>) -> usize {
    Arc::as_ptr(definition).addr()
}

/// What all levels of one spawn share.
struct Job<'j, 'a> {
    spawner: &'j mut Spawner<'a>,
    options: &'j SpawnOptions,
    world_from_root: DAffine2,
    /// By sheet: its image, or `None` if it has no file.
    sheets: HashMap<usize, Option<Result<Image, Unusable>>>,
    /// By sheet.
    tile_sets: HashMap<usize, (TileSet, Rc<SortOffsets>)>,
    /// By IntGrid definition: a texel and a tile for each value.
    palettes: HashMap<usize, (Image, TileSet)>,
    frames: HashMap<(Image, PixelRect), Frame>,
    white: Option<Image>,
}

/// A layer being filled.
#[derive(Clone, Copy)]
struct Site<'m> {
    level: &'m Level,
    layer: &'m Layer,
    node: Handle<RetainedContainer>,
    /// Whether it joins the y-sort of its level.
    sorted: bool,
}

impl Site<'_> {
    fn refused(self) -> impl Fn(crate::Error) -> FormatError {
        move |error| self.error(error.into())
    }

    fn error(self, cause: Cause) -> FormatError {
        let place = format!("level {:?}, layer {:?}", self.level.name, self.layer.name());
        FormatError::new(&self.level.file, cause).at(place)
    }
}

impl Job<'_, '_> {
    fn world(&mut self, world: &World) -> Result<(), FormatError> {
        world.levels.iter().try_for_each(|level| self.level(level, level.position.as_vec2()))
    }

    fn level(&mut self, level: &Level, position: Vec2) -> Result<(), FormatError> {
        let refused = refused(&level.file);
        let canvas = &mut self.spawner.nodes.canvas;
        *canvas = canvas.union(Rect { min: position, max: position + level.size.as_vec2() });
        let sort = if self.options.y_sort.is_empty() { Sort::Layer } else { Sort::Y };
        let node = RetainedContainer::new().position(position).z_index(level.depth).sort(sort);
        let (backdrop_z, roles) = roles(&level.layers, &self.options.y_sort);
        let parent = self.spawner.add_level(&level.name, node).map_err(&refused)?;
        if self.options.background {
            self.backdrop(level, parent, backdrop_z)?;
        }
        for (layer, role) in level.layers.iter().zip(roles) {
            let (scale, parallax) = self.parallax(level, layer, position);
            let node = RetainedContainer::new().scale(scale).parallax(parallax);
            let node = role.give_to(node).opacity(layer.opacity).visible(layer.visible);
            let node = self.spawner.add_layer(parent, layer.name(), node).map_err(&refused)?;
            self.fill(Site { level, layer, node, sorted: role.joins_sort })?;
        }
        Ok(())
    }

    fn fill(&mut self, site: Site) -> Result<(), FormatError> {
        let Site { layer, .. } = site;
        let has_art = layer.sheet.as_ref().is_some_and(|sheet| sheet.image.is_some());
        let tiles = match layer.definition.kind {
            LayerKind::Entities if self.options.entities => return self.entities(site),
            LayerKind::IntGrid if !has_art && self.options.int_grid_colors => {
                self.int_grid(site)?
            }
            _ => self.tiles(site)?,
        };
        self.spawner.nodes.layers.last_mut().expect("the layer was just added").tiles = tiles;
        Ok(())
    }

    /// The scale and parallax of a layer, in a level at `position`.
    fn parallax(&self, level: &Level, layer: &Layer, position: Vec2) -> (Vec2, Parallax) {
        let follows = layer.definition.parallax;
        if !self.options.parallax || follows == Vec2::ZERO {
            return (Vec2::ONE, Parallax::NONE);
        }
        let (scale, rest) = match layer.definition.parallax_scaling {
            true => ((1.0 - follows.x).max(0.01), position),
            false => (1.0, position + level.size.as_vec2() / 2.0),
        };
        let origin = self.world_from_root.transform_point2(rest.as_dvec2()).as_vec2();
        (Vec2::splat(scale), Parallax { factor: 1.0 - follows, origin })
    }

    /// A sheet's image, if it can be had. It is an error if it is `seen` and its file is unusable.
    fn sheet(
        &mut self,
        site: Site,
        sheet: &Arc<TileSheet>,
        seen: bool,
    ) -> Result<Option<Image>, FormatError> {
        let image = *self.sheets.entry(key(sheet)).or_insert_with(|| {
            if sheet.image.is_none() {
                let cause =
                    format!("tileset {:?} has no image file, so it is not drawn", sheet.name);
                self.spawner.warn(site.error(Cause::Invalid(cause)));
            }
            Some(self.spawner.image(sheet.image.as_ref()?, None))
        });
        image.map_or(Ok(None), |image| self.spawner.need(image, seen && site.layer.visible))
    }

    /// An image of plain colours, one texel each.
    fn colors(&mut self, file: &Path, colors: &[[u8; 4]]) -> Result<Image, FormatError> {
        let row = crate::Pixels::new(colors.len() as u32, 1, colors.as_flattened());
        let image = self.spawner.add_image(file, None, |_| row.map_err(refused(file)));
        image.map_err(|unusable| self.spawner.fail(unusable))
    }
}
