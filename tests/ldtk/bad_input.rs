//! Broken projects give errors that name the file, the place and the cause.

use serde_json::{Value, json};
use tilestage::formats::ldtk::Project;
use tilestage::formats::{Cause, MemoryReader};

use crate::fixture::{FILE, definition, field, layer, level, project, read, set, with_entity};

#[track_caller]
fn assert_says(text: impl ToString, expected: &str) {
    let message = read(text).unwrap_err().to_string();
    assert!(message.starts_with("maps/game.ldtk: ") && message.contains(expected), "{message}");
}

fn with(part: fn(&mut Value) -> &mut Value, changes: Value) -> Value {
    let mut json = project("IntGrid");
    set(part(&mut json), changes);
    json
}

#[test]
fn a_bad_layer_is_named_with_its_level() {
    let says = |changes, cause| {
        assert_says(with(layer, changes), &format!("level \"Cave\", layer \"Main\": {cause}"));
    };
    says(json!({ "intGridCsv": [1, 2] }), "it has 2 values, but its size needs 12");
    says(json!({ "intGrid": [{ "coordId": 12, "v": 0 }] }), "cell 12 is not among its 12");
    says(json!({ "layerDefUid": 40 }), "the project defines no layer with uid 40");
    let tiles = json!([{ "px": [0, 0], "src": [0, 0] }]);
    says(json!({ "__tilesetDefUid": 41, "gridTiles": tiles }), "the project defines no tileset");
}

#[test]
fn a_bad_entity_is_named_with_its_position() {
    let place = "layer \"Main\", entity \"Chest\" at (8, 4)";
    let json = with_entity(json!({ "fieldInstances": [field("gold", "Int", json!("lots"))] }));
    assert_says(json, &format!("{place}: field \"gold\" (Int): invalid type: string \"lots\""));
    assert_says(with_entity(json!({ "defUid": 42 })), "defines no entity with uid 42");
    assert_says(with_entity(json!({ "__pivot": [1e300, 0] })), "its pivot is [inf, 0]");
}

#[test]
fn bad_definitions_and_values_are_named() {
    let grid = with(|json| definition(json, "layers"), json!({ "gridSize": 0 }));
    assert_says(grid, "layer \"Main\": its grid size is 0");
    let tiles = with(|json| definition(json, "tilesets"), json!({ "tileGridSize": 0 }));
    assert_says(tiles, "tileset \"Art\": its tile size is 0");
    assert_says(with(level, json!({ "__bgColor": "red" })), "\"red\" is not a colour");
    assert_says(with(level, json!({ "pxWid": -1 })), "at line 1");
    assert_says(with(level, json!({ "layerInstances": null })), "has no \"layerInstances\"");
    assert_says(json!({ "frames": [] }), "missing field `defs`");
}

#[test]
fn a_fault_in_an_external_level_names_that_file() {
    let external = level(&mut with(layer, json!({ "layerDefUid": 40 }))).to_string();
    let json = with(level, json!({ "layerInstances": null, "externalRelPath": "Cave.ldtkl" }));
    let missing = read(&json).unwrap_err();
    assert!(matches!(missing.cause, Cause::Read(_)) && missing.file.ends_with("maps/Cave.ldtkl"));
    let files = MemoryReader::new().with(FILE, json.to_string()).with("maps/Cave.ldtkl", external);
    let message = Project::load_with(&files, FILE).unwrap_err().to_string();
    assert!(message.starts_with("maps/Cave.ldtkl: level \"Cave\", layer \"Main\""), "{message}");
}

#[test]
fn levels_cannot_multiply_one_file() {
    let external = level(&mut project("IntGrid")).to_string();
    let mut json = with(level, json!({ "layerInstances": null, "externalRelPath": "Cave.ldtkl" }));
    json["levels"] = vec![level(&mut json).clone(); 2].into();
    let files = MemoryReader::new().with(FILE, json.to_string()).with("maps/Cave.ldtkl", external);
    let message = Project::load_with(&files, FILE).unwrap_err().to_string();
    assert!(message.ends_with("another level is in \"Cave.ldtkl\" too"), "{message}");
}

#[test]
fn a_file_cut_off_anywhere_is_a_syntax_error() {
    let text = with_entity(json!({})).to_string();
    for end in 0..text.len() {
        assert!(matches!(read(&text[..end]).unwrap_err().cause, Cause::Syntax(_)), "{end}");
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for json in [
        with(level, json!({ "pxWid": 4_000_000_000_u32 })),
        with(layer, json!({ "__cWid": 1_000_000, "__cHei": 1_000_000 })),
        with(layer, json!({ "gridTiles": [{ "px": [i32::MIN, 0], "src": [0, 0] }] })),
        with(level, json!({ "identifier": "n".repeat(257) })),
    ] {
        assert!(matches!(read(json).unwrap_err().cause, Cause::Limit(_)));
    }
    let long = json!({ "fieldInstances": [field("a", "String", json!("LONG"))] });
    let long = with(level, long).to_string().replace("LONG", &"a".repeat(16 << 20));
    assert_says(long, "level \"Cave\": the project's fields hold more than");
    let vast = MemoryReader::new().with(FILE, vec![0; (256 << 20) + 1]);
    assert!(matches!(Project::load_with(&vast, FILE).unwrap_err().cause, Cause::Limit(_)));
    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let json = with_entity(json!({ "fieldInstances": [field("a", "Array<Int>", json!("DEEP"))] }));
    assert_says(json.to_string().replace("\"DEEP\"", &deep), "limit");
}
