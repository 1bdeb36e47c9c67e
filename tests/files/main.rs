//! What holds for the files of every format: limits, cut-off files, growth, and what fuzzing found.

#![cfg(all(feature = "atlas", feature = "bmfont", feature = "ldtk", feature = "tiled"))]

mod cut_off;
#[path = "../../fuzz/import.rs"]
mod import;
mod limits;
#[allow(dead_code, reason = "the program's tests use the rest")]
mod oversized;
mod scaling;

use std::path::Path;

use tilestage::formats::atlas::Atlas;
use tilestage::formats::bmfont::BmFont;
use tilestage::formats::{FormatError, MemoryReader, ldtk, tiled};
use tilestage::{Assets, Scene};

/// Loads `file` as its extension says, into a new scene.
fn load(reader: &MemoryReader, file: &str) -> Result<Scene, FormatError> {
    let assets = Assets::new();
    let mut scene = Scene::new(&assets);
    let root = scene.root();
    match file.rsplit('.').next() {
        Some("fnt") => drop(BmFont::load_with(reader, file)?.add_with(reader, &assets)?),
        Some("json" | "xml") => drop(Atlas::load_with(&assets, reader, file)?),
        Some("ldtk") => {
            let project = ldtk::Project::load_with(reader, file)?;
            project.spawn_with(reader, &mut scene, root, &Default::default())?;
        }
        _ => {
            let map = tiled::MapOrWorld::load_with(reader, file)?;
            map.spawn_with(reader, &mut scene, root, &Default::default())?;
        }
    }
    Ok(scene)
}

/// The names and contents of the files in a folder of `fuzz`.
fn fuzz_inputs(folder: &str) -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz").join(folder);
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.map(|path| (path.display().to_string(), std::fs::read(path).unwrap()));
    files.collect()
}

#[test]
fn every_seed_of_the_fuzzer_is_a_good_file() {
    let seeds = fuzz_inputs("seeds");
    assert!(seeds.len() >= 10);
    for (name, seed) in seeds {
        assert_eq!(import::import(&seed), 1, "{name}");
    }
}
