//! The nodes that a level becomes, and what happens when its images are missing.

use serde_json::json;
use tilestage::formats::ldtk::SpawnOptions;
use tilestage::formats::{Cause, MapNodes, MemoryReader};
use tilestage::{Assets, Container, Rect, Scene, Tile, View, dvec2, ivec2, vec2};

use crate::fixture::*;
use crate::mutate::each_mutation;

/// The kinds of the nodes in the layer `Main`.
fn kinds((scene, nodes): &(Scene, MapNodes)) -> Vec<&'static str> {
    let children = scene.children(nodes.layer("Main").unwrap()).unwrap();
    children.map(|child| scene.get(child).unwrap().kind_name()).collect()
}

#[test]
fn tiles_on_the_grid_are_a_tile_layer_with_the_editors_cells_and_ids() {
    let mut flipped = tile(6, 8, 4);
    flipped["f"] = 1.into();
    let mut json = with_tiles([tile(1, 0, 0), flipped]);
    set(layer(&mut json), json!({ "__pxTotalOffsetX": 1, "__pxTotalOffsetY": 2 }));
    let spawned = spawn(&json, &art(), bare());
    assert_eq!(kinds(&spawned), ["TileLayer"]);
    let (scene, nodes) = spawned;
    let tiles = scene.get(nodes.tile_layer("Main").unwrap()).unwrap();
    assert_eq!(tiles.tile(ivec2(2, 1)), Tile::new(6).flipped(true, false));
    assert_eq!((tiles.position(), tiles.tiles().count()), (vec2(1.0, 2.0), 2));
}

#[test]
fn stacks_are_tile_layers_where_that_takes_less_than_sprites() {
    let full = |shift| (0..256).map(move |i| tile(0, i % 16 * 4 + shift, i / 16 * 4));
    let spawned = |tiles: Vec<_>| {
        let mut json = with_tiles(tiles);
        set(level(&mut json), json!({ "pxWid": 80, "pxHei": 80 }));
        kinds(&spawn(&json, &art(), bare()))
    };
    assert_eq!(spawned(full(0).chain(full(0)).collect()), ["TileLayer"; 2]);
    assert_eq!(spawned(full(2).chain(full(2)).collect()), ["TileLayer"; 2], "all shifted alike");
    assert_eq!(spawned(full(0).chain([tile(1, 1, 1)]).collect()), ["TileLayer", "SpriteBatch"]);
    assert_eq!(spawned(vec![tile(0, 0, 0); 10_000]), ["TileLayer", "SpriteBatch"]);
    assert_eq!(spawned(Vec::new()), ["TileLayer"]);
}

#[test]
fn an_entity_is_found_by_its_iid_and_stands_on_its_pivot() {
    let icon = json!({ "tilesetUid": 1, "x": 0, "y": 0, "w": 4, "h": 4 });
    let json = with_entity(json!({ "__tile": icon, "__pivot": [0.5, 1] }));
    let (scene, nodes) = spawn(&json, &art(), bare());
    let chest = scene.find(nodes.root, "chest").unwrap().unwrap();
    assert_eq!(scene.get(chest).unwrap().position(), vec2(8.0, 4.0));
    assert_eq!(scene.world_bounds(chest).unwrap(), Rect::new(6.0, 0.0, 4.0, 4.0));
    let without = spawn(&json, &MemoryReader::new(), SpawnOptions { entities: false, ..bare() });
    assert!(kinds(&without).is_empty());
}

#[test]
fn parallax_follows_the_editors_rule_wherever_the_level_is() {
    // The level's top left is at (100, 40) + (1000, 0), and the camera at (30, 20) in the level.
    for (scaling, parallax, expected) in [
        (true, true, dvec2(8.0 * 0.75 + 0.25 * 30.0, 8.0 * 0.75 + 0.5 * 20.0)),
        (false, true, dvec2(8.0 + 0.25 * (30.0 - 8.0), 8.0 + 0.5 * (20.0 - 6.0))),
        (true, false, dvec2(8.0, 8.0)),
    ] {
        let mut json = with_tiles([]);
        set(level(&mut json), json!({ "worldX": 100, "worldY": 40 }));
        let factors =
            json!({ "parallaxFactorX": 0.25, "parallaxFactorY": 0.5, "parallaxScaling": scaling });
        set(definition(&mut json, "layers"), factors);
        let mut scene = Scene::new(&Assets::new());
        let parent = scene.add(scene.root(), Container::new().at(1000.0, 0.0)).unwrap();
        let options = SpawnOptions { parallax, ..bare() };
        let nodes = read(json).unwrap().spawn_with(&art(), &mut scene, parent, &options).unwrap();
        let view = View::of(scene.root(), (64, 64)).centered_on((1130.0, 60.0));
        let on_screen = scene.local_to_screen(nodes.layer("Main").unwrap(), &view, (8.0, 8.0));
        assert_eq!(view.screen_to_world(on_screen.unwrap()) - dvec2(1100.0, 40.0), expected);
    }
}

#[test]
fn a_missing_image_that_shows_is_an_error_that_changes_nothing() {
    let mut with_background = project("IntGrid");
    let placement = json!({ "topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 4, 4] });
    set(
        level(&mut with_background),
        json!({ "bgRelPath": "../art/tiles.png", "__bgPos": placement }),
    );
    let icon = json!({ "__tile": { "tilesetUid": 1, "x": 0, "y": 0, "w": 4, "h": 4 } });
    for json in [with_tiles([tile(0, 0, 0)]), with_entity(icon), with_background] {
        let mut scene = Scene::new(&Assets::new());
        let (root, project) = (scene.root(), read(json).unwrap());
        let error = project.spawn_with(&MemoryReader::new(), &mut scene, root, &Default::default());
        let error = error.unwrap_err();
        assert!(matches!(error.cause, Cause::Read(_)) && error.file.ends_with("art/tiles.png"));
        assert_eq!((scene.node_count(), scene.assets().image_count()), (1, 0));
    }
}

#[test]
fn an_image_that_is_hidden_unused_or_built_in_is_a_warning() {
    let mut hidden = with_tiles([tile(0, 0, 0)]);
    layer(&mut hidden)["visible"] = false.into();
    let mut built_in = with_tiles([tile(0, 0, 0)]);
    definition(&mut built_in, "tilesets")["relPath"] = json!(null);
    for (json, message) in [
        (hidden, "art/tiles.png: cannot read it"),
        (with_tiles([]), "art/tiles.png: cannot read it"),
        (with_entity(json!({})), "art/tiles.png: cannot read it"),
        (built_in, "maps/game.ldtk: level \"Cave\", layer \"Main\": tileset \"Art\" has no image"),
    ] {
        let warnings = spawn(&json, &MemoryReader::new(), bare()).1.warnings;
        assert!(
            matches!(&warnings[..], [one] if one.to_string().starts_with(message)),
            "{warnings:?}"
        );
    }
}

#[test]
fn levels_share_their_images_and_despawning_frees_them() {
    let mut json = with_tiles([tile(0, 0, 0)]);
    json["levels"] = vec![level(&mut json).clone(); 3].into();
    let (mut scene, nodes) = spawn(&json, &art(), SpawnOptions::default());
    assert_eq!((nodes.levels.len(), scene.assets().image_count()), (3, 2), "the sheet, and white");
    nodes.despawn(&mut scene);
    assert_eq!((scene.node_count(), scene.assets().image_count()), (1, 0));
}

#[test]
fn no_value_anywhere_causes_a_panic_or_leaves_anything_behind() {
    let icon = json!({ "tilesetUid": 1, "x": 0, "y": 0, "w": 4, "h": 4 });
    let mut entity =
        with_entity(json!({ "__tile": icon, "width": 6, "height": 3, "__pivot": [0.5, 1] }));
    let look =
        json!({ "tileRenderMode": "Cover", "tileOpacity": 1, "nineSliceBorders": [1, 1, 1, 1] });
    set(definition(&mut entity, "entities"), look);
    let mut sliced = entity.clone();
    definition(&mut sliced, "entities")["tileRenderMode"] = "NineSlice".into();

    let mut tiles = with_tiles([json!({ "px": [1, 2], "src": [4, 4], "f": 3, "a": 0.5 })]);
    set(definition(&mut tiles, "tilesets"), json!({ "spacing": 0, "padding": 0 }));
    set(
        definition(&mut tiles, "layers"),
        json!({ "parallaxFactorX": 0.5, "tilePivotX": 1, "pxOffsetX": 1 }),
    );
    let placement = json!({ "topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 4, 4] });
    set(level(&mut tiles), json!({ "bgRelPath": "../art/tiles.png", "__bgPos": placement }));

    let mut grid = project("IntGrid");
    definition(&mut grid, "layers")["intGridValues"] = json!([{ "value": 1, "color": "#ffffff" }]);
    let cells =
        json!({ "__tilesetDefUid": null, "intGrid": [{ "coordId": 1, "v": 0 }], "pxOffsetY": -1 });
    set(layer(&mut grid), cells);

    let (files, mut scene) = (art(), Scene::new(&Assets::new()));
    let root = scene.root();
    for json in [entity, sliced, tiles, grid] {
        let (accepted, refused) = each_mutation(&json, |json| {
            let spawned = read(json).and_then(|project| {
                project.spawn_with(&files, &mut scene, root, &Default::default())
            });
            let accepted = spawned.map(|nodes| nodes.despawn(&mut scene)).is_ok();
            assert_eq!((scene.node_count(), scene.assets().image_count()), (1, 0));
            accepted
        });
        assert!(accepted > 100 && refused > 100);
    }
}
