//! Builds a map's nodes apart from the tree, and undoes everything if that fails.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{LayerNode, LevelNode, MapNodes};
use crate::error::check;
use crate::formats::image::Images;
use crate::formats::{FormatError, Reader};
use crate::{
    Handle, Image, Node, NodeKind, Pixels, Rect, Result, RetainedContainer, Scene, Tile, TileDesc,
    TileLayer, TileRect, TileSet,
};

/// Layers in all maps or levels of one spawn.
const MAX_LAYERS: u64 = 1 << 17;
/// Chunks in all its tile layers. Tiles that lie far apart take a chunk each.
const MAX_CHUNKS: u64 = 1 << 16;

/// Stands for a fault that is a warning, until something visible needs what it spoilt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unusable(usize);

/// The red, green and blue of opaque pixels that are to be clear.
type ColorKey = Option<[u8; 3]>;

pub(crate) struct Spawner<'a> {
    pub scene: &'a mut Scene,
    pub nodes: MapNodes,
    reader: &'a dyn Reader,
    images: HashMap<(PathBuf, ColorKey), Result<Image, Unusable>>,
    decoder: Images,
    chunks: u64,
}

impl<'a> Spawner<'a> {
    /// Has `build` fill `nodes.root`, which then becomes the last child of `parent`. On an error,
    /// the scene and its assets are left as they were.
    pub fn run<P>(
        reader: &'a dyn Reader,
        file: &Path,
        scene: &'a mut Scene,
        parent: Handle<P>,
        build: impl FnOnce(&mut Self) -> Result<(), FormatError>,
    ) -> Result<MapNodes, FormatError> {
        let refused = &refused(file);
        scene.get(parent).map_err(refused)?;
        let nodes = MapNodes {
            root: scene.create(RetainedContainer::new()).map_err(refused)?,
            canvas: Rect::EMPTY,
            levels: Vec::new(),
            layers: Vec::new(),
            warnings: Vec::new(),
            images: Vec::new(),
            tile_sets: Vec::new(),
        };
        let mut spawner = Self {
            scene,
            nodes,
            reader,
            images: HashMap::new(),
            decoder: Images::default(),
            chunks: 0,
        };
        let built = build(&mut spawner);
        let Self { scene, nodes, .. } = spawner;
        match built.and_then(|()| scene.reparent(nodes.root, parent).map_err(refused)) {
            Ok(()) => Ok(nodes),
            Err(error) => {
                nodes.despawn(scene);
                Err(error)
            }
        }
    }

    /// Notes a warning that [`fail`](Self::fail) can turn into the error.
    pub fn warn(&mut self, warning: FormatError) -> Unusable {
        self.nodes.warnings.push(warning);
        Unusable(self.nodes.warnings.len() - 1)
    }

    /// The error to end with, now that something visible needs what is unusable.
    pub fn fail(&mut self, unusable: Unusable) -> FormatError {
        self.nodes.warnings.swap_remove(unusable.0)
    }

    /// `None` if a hidden thing needs what is unusable, and the error if a visible one does.
    pub fn need<T>(
        &mut self,
        wanted: Result<T, Unusable>,
        visible: bool,
    ) -> Result<Option<T>, FormatError> {
        match wanted {
            Err(unusable) if visible => Err(self.fail(unusable)),
            _ => Ok(wanted.ok()),
        }
    }

    /// Loads an image file, once for each colour key.
    pub fn image(&mut self, file: &Path, key: ColorKey) -> Result<Image, Unusable> {
        let name = (file.to_owned(), key);
        if let Some(&known) = self.images.get(&name) {
            return known;
        }
        let reader = self.reader;
        let image = self.add_image(file, key, |images| images.read(reader, file));
        self.images.insert(name, image);
        image
    }

    /// Adds an image that `file` holds or describes.
    pub fn add_image(
        &mut self,
        file: &Path,
        key: ColorKey,
        decode: impl FnOnce(&mut Images) -> Result<Pixels, FormatError>,
    ) -> Result<Image, Unusable> {
        let added = decode(&mut self.decoder).and_then(|mut pixels| {
            if let Some([r, g, b]) = key {
                let keyed = pixels.texels_mut().iter_mut().filter(|own| **own == [r, g, b, 255]);
                keyed.for_each(|texel| *texel = [0; 4]);
            }
            self.scene.assets().add_image(pixels).map_err(refused(file))
        });
        self.nodes.images.extend(added.as_ref().ok().map(|&image| (file.to_owned(), image)));
        added.map_err(|error| self.warn(error))
    }

    pub fn add_tile_set(
        &mut self,
        name: &str,
        tiles: impl IntoIterator<Item = impl Into<Option<TileDesc>>>,
    ) -> Result<TileSet> {
        let set = self.scene.assets().add_tiles(tiles)?;
        self.nodes.tile_sets.push((name.to_owned(), set));
        Ok(set)
    }

    /// Adds a map or level of a world to the root. The layers that follow belong to it.
    pub fn add_level(
        &mut self,
        name: &str,
        node: Node<RetainedContainer>,
    ) -> Result<Handle<RetainedContainer>> {
        let node = self.scene.add(self.nodes.root, node.name(name))?;
        self.nodes.levels.push(LevelNode { name: name.to_owned(), node });
        Ok(node)
    }

    /// Adds a node that can be found by its layer's name.
    pub fn add_layer<P, T: NodeKind>(
        &mut self,
        parent: Handle<P>,
        name: &str,
        node: Node<T>,
    ) -> Result<Handle<T>> {
        check::limit("the number of layers", self.nodes.layers.len() as u64 + 1, MAX_LAYERS)?;
        let node = self.scene.add(parent, node.name(name))?;
        self.nodes.layers.push(LayerNode {
            name: name.to_owned(),
            node: node.any(),
            tiles: self.scene.downcast(node.any()).ok(),
            level: self.nodes.levels.len().checked_sub(1),
        });
        Ok(node)
    }

    /// Writes cells, and fails once the layers have too many chunks. So keep `area` small.
    pub fn copy_tiles(
        &mut self,
        layer: Handle<TileLayer>,
        area: TileRect,
        tiles: &[Tile],
    ) -> Result<()> {
        let mut layer = self.scene.get_mut(layer)?;
        let before = layer.chunks.map.len();
        layer.copy_tiles(area, tiles)?;
        self.chunks += (layer.chunks.map.len() - before) as u64;
        check::limit(
            "the number of 64 x 64 chunks that hold a map's tiles",
            self.chunks,
            MAX_CHUNKS,
        )
    }
}

/// Blames `file` for a value that the scene or the assets refuse.
pub(crate) fn refused(file: &Path) -> impl Fn(crate::Error) -> FormatError {
    move |error| FormatError::new(file, error.into())
}
