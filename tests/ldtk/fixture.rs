//! A small project as JSON, for tests to alter.

use serde_json::{Value, json};
use tilestage::formats::ldtk::{Project, SpawnOptions};
use tilestage::formats::{FormatError, MapNodes, MemoryReader};
use tilestage::{Assets, Pixels, Preset, Scene};

use crate::png;

pub const FILE: &str = "maps/game.ldtk";

/// One level, `Cave`, of 16 x 12 pixels, whose one layer, `Main`, is of `kind` on a grid of 4.
pub fn project(kind: &str) -> Value {
    json!({
        "jsonVersion": "1.5.3",
        "worldLayout": "Free",
        "defs": {
            "tilesets": [{
                "identifier": "Art", "uid": 1, "relPath": "../art/tiles.png",
                "pxWid": 16, "pxHei": 8, "tileGridSize": 4,
            }],
            "layers": [{ "identifier": "Main", "uid": 2, "__type": kind, "gridSize": 4 }],
            "entities": [{ "identifier": "Chest", "uid": 3, "width": 4, "height": 4 }],
        },
        "levels": [{
            "identifier": "Cave", "iid": "cave", "worldX": 0, "worldY": 0, "pxWid": 16, "pxHei": 12,
            "__bgColor": "#102030",
            "layerInstances": [{
                "__identifier": "Main", "layerDefUid": 2, "__cWid": 4, "__cHei": 3,
                "__tilesetDefUid": 1,
            }],
        }],
    })
}

pub fn level(project: &mut Value) -> &mut Value {
    &mut project["levels"][0]
}

pub fn layer(project: &mut Value) -> &mut Value {
    &mut level(project)["layerInstances"][0]
}

/// The first definition in a list: `tilesets`, `layers` or `entities`.
pub fn definition<'a>(project: &'a mut Value, list: &str) -> &'a mut Value {
    &mut project["defs"][list][0]
}

/// Sets each of the keys of `changes` in `object`.
pub fn set(object: &mut Value, changes: Value) {
    let Value::Object(changes) = changes else { panic!("{changes} is not an object") };
    object.as_object_mut().unwrap().extend(changes);
}

/// A project with one `Chest` at (8, 4), with these changes.
pub fn with_entity(changes: Value) -> Value {
    let mut entity = json!({ "__identifier": "Chest", "defUid": 3, "iid": "chest", "px": [8, 4] });
    set(&mut entity, changes);
    let mut project = project("Entities");
    layer(&mut project)["entityInstances"] = json!([entity]);
    project
}

pub fn field(name: &str, kind: &str, value: Value) -> Value {
    json!({ "__identifier": name, "__type": kind, "__value": value })
}

pub fn read(text: impl ToString) -> Result<Project, FormatError> {
    Project::load_with(&MemoryReader::new().with(FILE, text.to_string()), FILE)
}

/// The texel of the sheet `Art`, which is 4 x 2 tiles. No two are alike, and the last tile is
/// half clear.
pub fn texel(x: u32, y: u32) -> [u8; 4] {
    [x as u8 * 16, y as u8 * 32, 200, if x >= 12 && y >= 4 { 128 } else { 255 }]
}

pub fn sheet() -> Pixels {
    Pixels::from_fn(16, 8, texel)
}

/// The sheet's file.
pub fn art() -> MemoryReader {
    MemoryReader::new().with("art/tiles.png", png::encode(&sheet()))
}

/// No background, so that what is not drawn is clear.
pub fn bare() -> SpawnOptions {
    SpawnOptions { background: false, ..SpawnOptions::default() }
}

/// A new scene with the project's first world in it.
pub fn spawn(json: &Value, files: &MemoryReader, options: SpawnOptions) -> (Scene, MapNodes) {
    let mut scene = Scene::new(&Assets::with_preset(Preset::pixel_art()));
    let root = scene.root();
    let nodes = read(json).unwrap().spawn_with(files, &mut scene, root, &options).unwrap();
    (scene, nodes)
}

/// A tile from the sheet's cell `id`, at a pixel.
pub fn tile(id: i32, x: i32, y: i32) -> Value {
    json!({ "px": [x, y], "src": [id % 4 * 4, id / 4 * 4] })
}

/// A project with these tiles in a `Tiles` layer.
pub fn with_tiles(tiles: impl IntoIterator<Item = Value>) -> Value {
    let mut project = project("Tiles");
    layer(&mut project)["gridTiles"] = tiles.into_iter().collect();
    project
}

/// Whether a pixel is in the rectangle x, y, width, height.
pub fn within(x: i32, y: i32, [left, top, width, height]: [i32; 4]) -> bool {
    (left..left + width).contains(&x) && (top..top + height).contains(&y)
}
