//! Files that refer to files: tile sets, templates and worlds.

use std::path::Path;

use tilestage::formats::tiled::{ImageSource, MapOrWorld, Shape, Value, World};
use tilestage::{ivec2, uvec2, vec2};

use crate::{SHEET, load_files, reader_of, tmj, tmx};

const TSX: &str = r#"<tileset name="loot" tilewidth="8" tileheight="8"><image source="loot.png"/>
    <tile id="2" type="Treasure"><properties><property name="shiny" value="tile"/>
    <property name="worth" value="tile"/></properties></tile></tileset>"#;
const TSJ: &str = r#"{"name": "loot", "tilewidth": 8, "tileheight": 8, "image": "loot.png"}"#;

#[test]
fn either_syntax_refers_to_either_and_paths_follow_the_file() {
    let xml = tmx(r#"<tileset firstgid="1" source="..\sets\loot"/>"#);
    let json = tmj("").replace(r#""firstgid": 1,"#, r#""firstgid": 1, "source": "../sets/loot","#);
    for (map, set) in [(&xml, TSX), (&xml, TSJ), (&json, TSX), (&json, TSJ)] {
        let map = load_files(&[("maps/map", map), ("sets/loot", set)]).unwrap();
        let source = &map.tilesets[0].image.as_ref().unwrap().source;
        assert_eq!(*source, ImageSource::File("sets/loot.png".into()));
    }
}

#[test]
fn an_instance_overrides_its_template_which_overrides_its_tile() {
    let xml = r#"<template><tileset firstgid="5" source="../loot.tsx"/>
        <object name="coin" gid="7" width="4" height="6" rotation="180" visible="0"><properties>
        <property name="worth" value="template"/><property name="owner" value="template"/>
        </properties></object></template>"#;
    let json = r#"{"tileset": {"firstgid": 5, "source": "../loot.tsx"}, "object": {"name": "coin",
        "gid": 7, "width": 4, "height": 6, "rotation": 180, "visible": false, "properties": [
        {"name": "worth", "value": "template"}, {"name": "owner", "value": "template"}]}}"#;
    let map = tmx(&format!(
        r#"{SHEET}<objectgroup><object id="1" template="kit/coin" x="1" y="2"/>
        <object id="2" template="kit/coin" name="mine" width="9" rotation="0" visible="1">
        <properties><property name="owner" value="instance"/></properties></object>
        <object id="3" template="kit/coin" gid="7"/></objectgroup>"#
    ));
    for template in [xml, json] {
        let map = load_files(&[("map", &map), ("kit/coin", template), ("loot.tsx", TSX)]).unwrap();
        let [plain, changed, retiled] = map.layers[0].objects() else { panic!() };
        assert_eq!((&*plain.name, &*plain.class, plain.visible), ("coin", "Treasure", false));
        assert_eq!((plain.position, plain.size), (vec2(1.0, 2.0), vec2(4.0, 6.0)));
        assert_eq!(plain.template.as_deref(), Some(Path::new("kit/coin")));
        assert_eq!((&*changed.name, changed.size, changed.visible), ("mine", vec2(9.0, 6.0), true));
        assert_eq!((plain.rotation, changed.rotation), (std::f32::consts::PI, 0.0));
        let sources =
            ["shiny", "worth", "owner"].map(|name| changed.properties.get(name)?.as_str());
        assert_eq!(sources, ["tile", "template", "instance"].map(Some));

        // The template's number counts in its own tile set, which the map does not list.
        let tile = |shape: &Shape| match shape {
            Shape::Tile(tile) => (&*map.tilesets[tile.tileset].name, tile.id),
            _ => panic!(),
        };
        assert_eq!((tile(&plain.shape), tile(&retiled.shape)), (("loot", 2), ("sheet", 6)));
        assert_eq!(map.tilesets.len(), 2);
    }
}

#[test]
fn a_missing_tile_set_is_an_error_only_if_it_is_used() {
    let with = |cells| {
        let layer = format!("<layer><data encoding='csv'>{cells}</data></layer>");
        load_files(&[(
            "map",
            &tmx(&format!("{SHEET}<tileset firstgid='9' source='gone.tsx'/>{layer}")),
        )])
    };
    assert_eq!(with("1,8,0,0").unwrap().warnings[0].file, Path::new("gone.tsx"));
    assert!(with("1,9,0,0").unwrap_err().to_string().starts_with("gone.tsx: cannot read it"));
}

#[test]
fn a_world_lists_maps_and_finds_them_by_pattern() {
    let world = r#"{"maps": [{"fileName": "../home.tmx", "x": -3, "y": 4, "width": 5, "height": 6}],
        "patterns": [{"regexp": "ow_(-?\\d+)_(-?\\d+)\\.tmx", "multiplierX": 100,
            "multiplierY": -50, "offsetX": 7}],
        "properties": [{"name": "seed", "type": "int", "value": 8}]}"#;
    let others = ["w/ow_1_02.tmx", "w/ow_-1_0.tmx", "w/notes.txt", "ow_5_5.tmx"];
    let reader = others.iter().fold(reader_of(&[("w/all", world)]), |all, path| all.with(path, ""));
    let world = World::load_with(&reader, "w/all").unwrap();
    let maps: Vec<_> =
        world.maps.iter().map(|map| (map.file.clone(), map.position, map.size)).collect();
    let expected = [
        ("home.tmx".into(), ivec2(-3, 4), uvec2(5, 6)),
        ("w/ow_-1_0.tmx".into(), ivec2(-93, 0), uvec2(100, 50)),
        ("w/ow_1_02.tmx".into(), ivec2(107, -100), uvec2(100, 50)),
    ];
    assert_eq!(maps, expected);
    assert_eq!(world.properties.get("seed"), Some(&Value::Int(8)));
    assert!(
        matches!(MapOrWorld::load_with(&reader, "w/all"), Ok(MapOrWorld::World(own)) if own == world)
    );
}
