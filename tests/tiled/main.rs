//! The Tiled importer.

#![cfg(feature = "tiled")]

mod bad_input;
mod blending;
mod cells;
mod colliders;
#[path = "../common/corpus.rs"]
mod corpus;
mod files;
#[path = "../common/gpu.rs"]
mod gpu;
mod model;
mod pictures;
#[path = "../common/png.rs"]
mod png;
mod references;
mod scenes;
mod spawning;

use tilestage::formats::tiled::Map;
use tilestage::formats::{FormatError, MemoryReader};

const SHEET: &str = r#"<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>"#;

/// A map of 2 x 2 cells around `content`, which starts on line 2.
fn tmx(content: &str) -> String {
    let size = r#"width="2" height="2" tilewidth="8" tileheight="8""#;
    format!("<map orientation=\"orthogonal\" {size}>\n{content}</map>")
}

/// A map of 2 x 2 cells with one tile set and these layers.
fn tmj(layers: &str) -> String {
    let tileset = r#"{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "sheet.png"}"#;
    let size = r#""width": 2, "height": 2, "tilewidth": 8, "tileheight": 8"#;
    format!(r#"{{{size}, "tilesets": [{tileset}], "layers": [{layers}]}}"#)
}

fn reader_of(files: &[(&str, &str)]) -> MemoryReader {
    files.iter().fold(MemoryReader::new(), |reader, (path, text)| reader.with(path, *text))
}

/// Loads the first of `files`.
fn load_files(files: &[(&str, &str)]) -> Result<Map, FormatError> {
    Map::load_with(&reader_of(files), files[0].0)
}

fn load(text: &str) -> Result<Map, FormatError> {
    load_files(&[("maps/map", text)])
}

/// Copies of `text`, each with one of its numbers replaced by an extreme one.
fn with_extreme_numbers(text: &str) -> impl Iterator<Item = String> {
    let numbers = regex_lite::Regex::new(r"-?\b[0-9][0-9.]*\b").unwrap();
    let places: Vec<_> = numbers.find_iter(text).map(|found| found.range()).collect();
    places.into_iter().flat_map(move |place| {
        ["0", "-1", "2147483647", "-2147483648", "4294967295", "3e38"]
            .map(|number| [&text[..place.start], number, &text[place.end..]].concat())
    })
}
