//! What holds for the files of every format: limits, cut-off files, growth, and the fuzzer's seeds.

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

#[test]
fn every_seed_of_the_fuzzer_is_a_good_file() {
    let seeds = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds"));
    let seeds: Vec<_> = seeds.unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(seeds.len() >= 10);
    for seed in seeds {
        assert_eq!(import::import(&std::fs::read(&seed).unwrap()), 1, "{}", seed.display());
    }
}
