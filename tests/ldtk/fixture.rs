//! A small project as JSON, for tests to alter.

use serde_json::{Value, json};
use tilestage::formats::ldtk::Project;
use tilestage::formats::{FormatError, MemoryReader};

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
