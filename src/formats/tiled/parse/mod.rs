//! Files to the model. One path serves XML and JSON, through [`Element`].

mod cells;
mod element;
mod field;
mod json;
mod layer;
mod limits;
mod map;
mod object;
mod property;
mod tileset;
mod wang;
mod world;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use self::element::{Element, with_root};
use self::limits::{Budget, MAX_FILE_CHAIN};
use super::{Map, MapOrWorld, Object, Tileset, World};
use crate::formats::reader::normalize;
use crate::formats::text::read_text;
use crate::formats::{Cause, DiskReader, FormatError, Reader};

/// Gives each kind of file the same two ways to be loaded.
macro_rules! load_from_disk {
    ($($kind:ty),*) => {$(
        impl $kind {
            /// Like [`load_with`](Self::load_with), from disk.
            pub fn load(file: impl AsRef<Path>) -> Result<Self, FormatError> {
                Self::load_with(&DiskReader, file)
            }
        }
    )*};
}

load_from_disk!(Map, World, MapOrWorld);

impl Map {
    /// Reads a TMX or JSON map with its tile sets and templates, but not their images.
    ///
    /// The content tells the syntax; the extension does not matter. Time and memory are in
    /// proportion to the files, plus four bytes a cell.
    pub fn load_with(reader: &dyn Reader, file: impl AsRef<Path>) -> Result<Self, FormatError> {
        open(reader, file.as_ref(), |root| Loader::new(reader).map(root))
    }
}

impl World {
    /// Reads a world file, and lists its folder if it has patterns. It loads no map.
    pub fn load_with(reader: &dyn Reader, file: impl AsRef<Path>) -> Result<Self, FormatError> {
        open(reader, file.as_ref(), |root| world::world(reader, root))
    }
}

impl MapOrWorld {
    /// Reads a map or a world, whichever the file holds.
    pub fn load_with(reader: &dyn Reader, file: impl AsRef<Path>) -> Result<Self, FormatError> {
        open(reader, file.as_ref(), |root| match file_kind(root) {
            "world" => world::world(reader, root).map(Self::World),
            _ => Loader::new(reader).map(root).map(|map| Self::Map(Box::new(map))),
        })
    }
}

fn open<T>(
    reader: &dyn Reader,
    file: &Path,
    read: impl FnOnce(&Element) -> Result<T, FormatError>,
) -> Result<T, FormatError> {
    let file = normalize(file);
    with_root(&file, &read_text(reader, &file)?, read)
}

/// What a file holds. Old JSON does not say, but its members tell.
fn file_kind<'a>(root: &Element<'a>) -> &'a str {
    let has = |key| root.json(key).is_some();
    match root.kind() {
        "" if has("layers") => "map",
        "" if has("maps") || has("patterns") => "world",
        "" if has("object") => "template",
        "" if has("tilewidth") => "tileset",
        kind => kind,
    }
}

fn expect_kind(root: &Element, expected: &str) -> Result<(), FormatError> {
    match file_kind(root) {
        kind if kind == expected => Ok(()),
        kind @ ("map" | "world" | "template" | "tileset") => {
            Err(root.invalid(format!("it is a Tiled {kind}, not a {expected}")))
        }
        _ => Err(root.invalid(format!("it is not a Tiled {expected}"))),
    }
}

/// The state of loading one map. Each file that the map refers to is read once.
struct Loader<'r> {
    reader: &'r dyn Reader,
    budget: Budget,
    tilesets: Vec<Tileset>,
    tileset_files: HashMap<PathBuf, usize>,
    /// Why a tile set could not be read, by its index. An empty one stands in for it.
    unread_tilesets: Vec<(usize, FormatError)>,
    templates: HashMap<PathBuf, Rc<Object>>,
    /// The referenced files that are being read, outermost first.
    chain: Vec<PathBuf>,
}

impl<'r> Loader<'r> {
    fn new(reader: &'r dyn Reader) -> Self {
        Self {
            reader,
            budget: Budget::default(),
            tilesets: Vec::new(),
            tileset_files: HashMap::new(),
            unread_tilesets: Vec::new(),
            templates: HashMap::new(),
            chain: Vec::new(),
        }
    }

    /// Reads the file of some `kind` that `from` refers to.
    fn follow<T>(
        &mut self,
        from: &Element,
        file: &Path,
        kind: &str,
        read: impl FnOnce(&mut Self, &Element) -> Result<T, FormatError>,
    ) -> Result<T, FormatError> {
        if self.chain.iter().any(|open| open == file) {
            let message = format!("{kind} {} refers to itself in a cycle", file.display());
            return Err(from.invalid(message));
        }
        if self.chain.len() == MAX_FILE_CHAIN {
            let message = format!("over {MAX_FILE_CHAIN} files refer to each other in a chain");
            return Err(from.error(Cause::Limit(message)));
        }
        let text = read_text(self.reader, file)?;
        self.budget.take_file(from, text.len())?;
        self.chain.push(file.to_owned());
        let result = with_root(file, &text, |root| {
            expect_kind(root, kind)?;
            read(self, root)
        });
        self.chain.pop();
        result
    }
}
