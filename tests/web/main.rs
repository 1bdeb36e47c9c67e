//! What gives a game one `main` for desktops and browsers. It runs on both.

#![cfg(feature = "tiled")]

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate browser_test;

#[path = "../common/gpu.rs"]
mod gpu;

use std::io::ErrorKind;
use std::path::Path;

use gpu::{Rig, assert_same, block_on};
use tilestage::formats::{AssetReader, Cause, Reader, tiled};
use tilestage::{Assets, Pixels, Scene, View};

const ODD_NAME: &str = "web/fixtures/a #1 100% é.txt";
const PICTURE: &str = "tiled/fixtures/pictures/mist.png";

fn reader() -> AssetReader {
    let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");
    AssetReader::new(if cfg!(target_arch = "wasm32") { "tests/" } else { on_disk })
}

#[test]
fn files_arrive_byte_for_byte_whether_prefetched_or_not() {
    let mut prefetched = reader();
    block_on(prefetched.prefetch([PICTURE, ODD_NAME])).unwrap();
    for files in [reader(), prefetched] {
        let picture = include_bytes!("../tiled/fixtures/pictures/mist.png");
        assert_eq!(files.read(PICTURE.as_ref()).unwrap(), picture);
        assert_eq!(files.read(&Path::new("./x/..").join(ODD_NAME)).unwrap(), b"odd");
    }
}

#[test]
fn text_with_a_byte_order_mark_keeps_its_characters() {
    let map = tiled::Map::load_with(&reader(), "web/fixtures/marked.tmx").unwrap();
    assert!(map.layer("é城").is_some());
}

#[test]
fn a_missing_file_is_an_error_that_names_it() {
    let mut files = reader();
    assert_eq!(files.read("no/such.png".as_ref()).unwrap_err().kind(), ErrorKind::NotFound);
    let error = block_on(files.prefetch([PICTURE, "no/such.png"])).unwrap_err();
    assert_eq!(error.file, Path::new("no/such.png"));
    assert!(matches!(error.cause, Cause::Read(cause) if cause.kind() == ErrorKind::NotFound));
}

#[test]
fn a_folder_lists_its_prefetched_files() {
    let mut files = reader();
    block_on(files.prefetch([PICTURE, ODD_NAME])).unwrap();
    let names = files.list("web/fixtures".as_ref()).unwrap();
    assert!(names.contains(&"a #1 100% é.txt".into()) && !names.contains(&"mist.png".into()));
}

#[test]
fn a_map_brings_its_templates_tile_sets_and_images() {
    let (files, folder) = (reader(), Path::new("tiled/fixtures/pictures"));
    let mut scene = Scene::new(&Assets::new());
    let root = scene.root();
    let map = tiled::Map::load_with(&files, folder.join("templates.tmx")).unwrap();
    map.spawn_with(&files, &mut scene, root, &Default::default()).unwrap();
    let expected = files.read(&folder.join("templates.expected.png")).unwrap();
    let expected = Pixels::decode(&expected).unwrap();
    let picture = Rig::new().draw(&mut scene, View::of(root, expected.size()));
    assert_same(&picture, &expected, "the map");
}
