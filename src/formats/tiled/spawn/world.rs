//! Loads the maps of a world within a limit: a short world can name one large map again and again.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::Path;

use crate::error::check;
use crate::formats::map_nodes::refused;
use crate::formats::tiled::{Layer, Map, World};
use crate::formats::{FormatError, Reader};

/// In cells, or what costs as much.
const MAX_WEIGHT: u64 = 1 << 29;

pub(super) struct WorldMaps<'a> {
    world: &'a World,
    reader: &'a dyn Reader,
    /// How often the world names each map that is not yet loaded.
    uses: HashMap<&'a Path, u64>,
    weight: u64,
}

impl<'a> WorldMaps<'a> {
    pub fn new(world: &'a World, reader: &'a dyn Reader) -> Self {
        let mut uses = HashMap::new();
        world.maps.iter().for_each(|map| *uses.entry(&*map.file).or_default() += 1);
        Self { world, reader, uses, weight: 0 }
    }

    /// The first use of a map counts for all, so that too many are refused before the work is done.
    pub fn load(&mut self, file: &Path) -> Result<Map, FormatError> {
        let reader = Counting { inner: self.reader, bytes: Cell::new(0) };
        let map = Map::load_with(&reader, file)?;
        if let Some(uses) = self.uses.remove(file) {
            let repeated_text = (uses - 1) * reader.bytes.get();
            self.weight += uses * map.all_layers().map(weight).sum::<u64>() + repeated_text;
        }
        let what = "the number of cells in its maps, with 256 for each layer and object,";
        check::limit(what, self.weight, MAX_WEIGHT).map_err(refused(&self.world.file))?;
        Ok(map)
    }
}

fn weight(layer: &Layer) -> u64 {
    let chunks = layer.tiles().into_iter().flat_map(|tiles| &tiles.chunks);
    let objects = layer.objects().iter().map(|object| 256 + object.name.len());
    chunks.map(|chunk| chunk.gids.len()).chain(objects).map(|part| part as u64).sum::<u64>() + 256
}

struct Counting<'a> {
    inner: &'a dyn Reader,
    bytes: Cell<u64>,
}

impl Reader for Counting<'_> {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self.inner.read(path).inspect(|file| self.bytes.update(|bytes| bytes + file.len() as u64))
    }
}
