//! Projects of all ages, read into the model.

use std::path::Path;

use serde_json::{Value, json};
use tilestage::formats::MemoryReader;
use tilestage::formats::ldtk::{FieldValue, LayerKind, Project, WorldLayout};
use tilestage::{Color, Insets, PixelRect, Rect, ivec2, uvec2, vec2};

use crate::corpus;
use crate::fixture::{FILE, definition, field, layer, level, project, read, set, with_entity};

#[test]
fn every_corpus_project_has_the_features_that_its_manifest_lists() {
    for entry in corpus::entries("ldtk") {
        let project = Project::load(&entry.path).unwrap();
        assert_eq!(Some(&*project.levels().count().to_string()), entry.value("levels"));
        assert!(entry.has(&format!("v{}", project.version)), "{}", entry.name);
        let layers = || project.levels().flat_map(|level| &level.layers);
        let tiles = || layers().flat_map(|layer| &layer.tiles);
        for (feature, found) in [
            ("int-grid", layers().any(|layer| layer.int_grid.iter().any(|value| *value > 0))),
            ("entities", layers().any(|layer| !layer.entities.is_empty())),
            ("opacity", layers().any(|layer| layer.opacity < 1.0)),
            ("layer-offset", layers().any(|layer| layer.offset != ivec2(0, 0))),
            ("flip", tiles().any(|tile| tile.flip_x || tile.flip_y)),
            ("tile-alpha", tiles().any(|tile| tile.alpha < 1.0)),
            ("level-background", project.levels().any(|level| level.background_image.is_some())),
            ("world-depth", project.levels().any(|level| level.depth != 0)),
            ("external-levels", project.levels().any(|level| level.file != project.file)),
            ("embedded-icons", project.tile_sheets.iter().any(|sheet| sheet.image.is_none())),
        ] {
            assert_eq!(found, entry.has(feature), "{}: {feature}", entry.name);
        }
        let entities = project.levels().flat_map(|level| level.entities());
        for (name, value) in entities.flat_map(|entity| entity.fields.iter()) {
            assert!(!matches!(value, FieldValue::Other(_)), "{}: {name}", entry.name);
            if let FieldValue::EntityRef(target) = value {
                assert!(project.entity(target).is_some(), "{}: {name}", entry.name);
            }
        }
    }
}

fn two_levels(layout: &str) -> Value {
    let mut json = project("Tiles");
    let mut second = level(&mut json).clone();
    set(&mut second, json!({ "identifier": "Peak", "iid": "peak", "worldX": -32, "worldY": 7 }));
    json["levels"].as_array_mut().unwrap().push(second);
    json["worldLayout"] = layout.into();
    json
}

#[test]
fn levels_have_a_position_in_every_layout() {
    for (layout, position) in [
        ("Free", ivec2(-32, 7)),
        ("GridVania", ivec2(-32, 7)),
        ("LinearHorizontal", ivec2(16 + 48, 0)),
        ("LinearVertical", ivec2(0, 12 + 48)),
    ] {
        assert_eq!(read(two_levels(layout)).unwrap().level("Peak").unwrap().position, position);
    }
    let bounds = read(two_levels("Free")).unwrap().worlds[0].bounds();
    assert_eq!(bounds, Rect::new(-32.0, 0.0, 48.0, 19.0));
}

#[test]
fn each_of_many_worlds_has_its_own_layout() {
    let mut json = two_levels("Free");
    let levels = json["levels"].take();
    let world =
        |name, layout| json!({ "identifier": name, "worldLayout": layout, "levels": levels });
    let worlds = [world("Over", "Free"), world("Under", "LinearVertical")];
    set(&mut json, json!({ "worldLayout": null, "levels": [], "worlds": worlds }));
    let project = read(json).unwrap();
    let under = project.world("Under").unwrap();
    assert_eq!((under.layout, project.levels().count()), (WorldLayout::LinearVertical, 4));
    assert_eq!(under.level("peak").unwrap().position, ivec2(0, 60));
}

#[test]
fn layers_are_listed_lowest_first() {
    let mut json = project("Tiles");
    let mut lower = layer(&mut json).clone();
    lower["visible"] = false.into();
    level(&mut json)["layerInstances"].as_array_mut().unwrap().push(lower);
    let project = read(json).unwrap();
    let visible = project.worlds[0].levels[0].layers.iter().map(|layer| layer.visible);
    assert_eq!(visible.collect::<Vec<_>>(), [false, true]);
}

#[test]
fn paths_in_an_external_level_are_relative_to_the_project() {
    let mut json =
        with_entity(json!({ "fieldInstances": [field("song", "FilePath", json!("a.ogg"))] }));
    let inline = read(&json).unwrap();
    let external = level(&mut json).to_string();
    set(level(&mut json), json!({ "layerInstances": null, "externalRelPath": "game\\Cave.ldtkl" }));
    let files =
        MemoryReader::new().with(FILE, json.to_string()).with("maps/game/Cave.ldtkl", external);
    let project = Project::load_with(&files, FILE).unwrap();
    let cave = project.level("Cave").unwrap();
    assert_eq!(cave.file, Path::new("maps/game/Cave.ldtkl"));
    assert_eq!(cave.layers, inline.level("Cave").unwrap().layers);
}

#[test]
fn fields_have_their_types() {
    let target =
        json!({ "entityIid": "chest", "layerIid": "", "levelIid": "cave", "worldIid": "" });
    let fields = json!([
        field("gold", "Int", json!(-3)),
        field("weight", "Float", json!(2)),
        field("open", "Bool", json!(true)),
        field("note", "Multilines", json!("a\nb")),
        field("glow", "Color", json!("#ff8000")),
        field("song", "FilePath", json!("../a.ogg")),
        field("loot", "ExternEnum.Item", json!("Key")),
        field("path", "Array<Point>", json!([{ "cx": 1, "cy": 2 }, null])),
        field("when", "Date", json!({ "year": 1 })),
        field("icon", "Tile", json!({ "tilesetUid": 1, "x": 4, "y": 0, "w": 8, "h": 4 })),
        field("twin", "EntityRef", target),
    ]);
    let mut json = with_entity(json!({ "fieldInstances": fields }));
    level(&mut json)["fieldInstances"] = fields;
    let project = read(json).unwrap();
    let cave = project.level("Cave").unwrap();
    assert_eq!(cave.fields, cave.entities().next().unwrap().fields);

    let values: Vec<_> = cave.fields.iter().map(|(_, value)| value.clone()).collect();
    let [plain @ .., FieldValue::Tile(icon), FieldValue::EntityRef(twin)] = &values[..] else {
        panic!("{values:?}")
    };
    let expected = [
        FieldValue::Int(-3),
        FieldValue::Float(2.0),
        FieldValue::Bool(true),
        FieldValue::String("a\nb".into()),
        FieldValue::Color(Color::hex(0xff8000)),
        FieldValue::FilePath("a.ogg".into()),
        FieldValue::Enum("Key".into()),
        FieldValue::Array(vec![FieldValue::Point(ivec2(1, 2)), FieldValue::Null]),
        FieldValue::Other(r#"{"year":1}"#.into()),
    ];
    assert_eq!(plain, expected);
    assert_eq!((&*icon.sheet.name, icon.rect), ("Art", PixelRect::new(4, 0, 8, 4)));
    assert_eq!(project.entity(twin).unwrap().1.name(), "Chest");
    assert_eq!(cave.fields.get("gold").and_then(FieldValue::as_float), Some(-3.0));
}

#[test]
fn an_entity_box_follows_its_pivot_and_the_layer_offset() {
    let mut json = with_entity(json!({ "width": 6, "height": 10, "__pivot": [0.5, 1] }));
    set(layer(&mut json), json!({ "__pxTotalOffsetX": 100, "__pxTotalOffsetY": 200 }));
    definition(&mut json, "entities")["nineSliceBorders"] = json!([1, 2, 3, 4]);
    let project = read(json).unwrap();
    let chest = project.level("Cave").unwrap().entities().next().unwrap();
    assert_eq!(chest.bounds(), Rect::new(105.0, 194.0, 6.0, 10.0));
    assert_eq!(chest.definition.borders, Insets::new(4.0, 1.0, 2.0, 3.0));
}

#[test]
fn int_grid_values_are_found_by_cell_and_named_by_value() {
    let mut json = project("IntGrid");
    definition(&mut json, "layers")["intGridValues"] =
        json!([{ "value": 7, "identifier": "lava", "color": "#ff0000" }]);
    let cells = json!([0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0]);
    set(
        layer(&mut json),
        json!({ "intGridCsv": cells, "__pxTotalOffsetX": 2, "__pxTotalOffsetY": 0 }),
    );
    let project = read(json).unwrap();
    let grid = project.level("Cave").unwrap().layer("Main").unwrap();
    assert_eq!(grid.cell_at(vec2(1.5, 4.0)), ivec2(-1, 1));
    let cells = [ivec2(0, 1), ivec2(4, 0), ivec2(-4, 2), ivec2(0, 3)];
    assert_eq!(cells.map(|cell| grid.value(cell)), [7, 0, 0, 0]);
    assert_eq!(grid.definition.int_grid_values[&7].name.as_deref(), Some("lava"));
}

#[test]
fn a_tile_leads_to_its_custom_data_and_enum_tags() {
    let mut json = project("Tiles");
    let data = json!({
        "customData": [{ "tileId": 5, "data": "slippery" }],
        "enumTags": [{ "enumValueId": "Ice", "tileIds": [7, 6, 5] }],
    });
    set(definition(&mut json, "tilesets"), data);
    layer(&mut json)["gridTiles"] = json!([{ "px": [0, 0], "src": [4, 4] }]);
    let project = read(json).unwrap();
    let layer = &project.level("Cave").unwrap().layers[0];
    let (sheet, id) = (layer.sheet.as_ref().unwrap(), layer.tiles[0].id);
    assert_eq!(sheet.custom_data[&id], "slippery");
    assert!(sheet.has_tag(id, "Ice") && !sheet.has_tag(4, "Ice") && !sheet.has_tag(id, "Fire"));
}

#[test]
fn an_old_project_takes_what_it_lacks_from_its_definitions() {
    let entity = json!({
        "__identifier": "Chest", "defUid": 3, "px": [8, 4],
        "__tile": { "tilesetUid": 1, "srcRect": [4, 0, 4, 4] },
    });
    let mut json = project("IntGrid");
    set(&mut json, json!({ "jsonVersion": "0.5.0", "bgColor": "#010203", "worldLayout": null }));
    set(definition(&mut json, "entities"), json!({ "pivotX": 0.5, "tileRenderMode": "Crop" }));
    let values = json!([{ "color": "#000000" }, { "identifier": "water", "color": "#0000ff" }]);
    let old = json!({ "autoTilesetDefUid": 1, "displayOpacity": 0.5, "pxOffsetX": 1, "intGridValues": values });
    set(definition(&mut json, "layers"), old);
    let icon = json!({ "id": "Key", "__tileSrcRect": [8, 4, 4, 4] });
    json["defs"]["enums"] =
        json!([{ "identifier": "Item", "iconTilesetUid": 1, "values": [icon] }]);
    json["levels"] = json!([{
        "identifier": "Cave", "uid": 9, "pxWid": 8, "pxHei": 4,
        "__neighbours": [{ "levelUid": 9, "dir": "e" }],
        "layerInstances": [{
            "__identifier": "Main", "layerDefUid": 2, "__cWid": 2, "__cHei": 1, "pxOffsetX": 2,
            "intGrid": [{ "coordId": 1, "v": 1 }], "entityInstances": [entity],
        }],
    }]);
    let project = read(json).unwrap();
    let cave = project.level("Cave").unwrap();
    assert_eq!(cave.background_color, Color::hex(0x010203));
    assert_eq!(project.level(&cave.neighbours[0].level_iid), Some(cave));
    let layer = &cave.layers[0];
    assert_eq!((layer.definition.kind, &*layer.int_grid), (LayerKind::IntGrid, &[0, 2][..]));
    assert_eq!(layer.definition.int_grid_values[&2].name.as_deref(), Some("water"));
    assert_eq!((layer.opacity, layer.offset, layer.sheet.is_some()), (0.5, ivec2(3, 0), true));
    let chest = &layer.entities[0];
    assert_eq!((chest.size, chest.pivot), (uvec2(4, 4), vec2(0.5, 0.0)));
    assert_eq!(chest.tile.as_ref().unwrap().rect, PixelRect::new(4, 0, 4, 4));
    assert_eq!(project.enums[0].values[0].tile.as_ref().unwrap().rect, PixelRect::new(8, 4, 4, 4));
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let mut json = project("Tiles");
    let clean = read(&json).unwrap();
    layer(&mut json)["addedLater"] = json!({ "levels": [1] });
    definition(&mut json, "tilesets")["relPath"] = "..\\art\\tiles.png".into();
    let text = format!("\u{feff}{json:#}").replace('\n', "\r\n");
    for name in ["cartes d'été/GAME.LDTK", "地図/game.json"] {
        let project =
            Project::load_with(&MemoryReader::new().with(name, text.clone()), name).unwrap();
        assert_eq!(project.worlds[0].levels[0].layers, clean.worlds[0].levels[0].layers);
    }
}
