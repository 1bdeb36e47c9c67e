//! Layers that share a y-sort with the game's sprites.

use serde_json::{Value, json};
use tilestage::formats::ldtk::SpawnOptions;
use tilestage::{Assets, Pixels, Scene, Sprite, View, vec2};

use crate::fixture::*;
use crate::gpu::{Rig, assert_pixels, assert_same};

const SIDE: i32 = 32;
const HERO: [u8; 4] = [255, 0, 0, 255];

fn sorted(names: &[&str]) -> SpawnOptions {
    SpawnOptions { y_sort: names.iter().map(|&name| name.into()).collect(), ..Default::default() }
}

/// A tree of 3 x 5 tiles whose rows are the tiles 0 to 4, over a ground and under a roof, and a
/// chest whose pivot is at (26, 16). `flips` and `kind` are the tree's.
fn wood(kind: &str, [left, top]: [i32; 2], flips: u8) -> Value {
    let mut json = project(kind);
    set(level(&mut json), json!({ "pxWid": SIDE, "pxHei": SIDE }));
    let data = [
        "sort_offset: 16",
        "leaves\r\nsort_offset = 12\r\n",
        r#"{"a": [1, 2], "sort_offset": 8}"#,
        "sort_offset:4.0",
        "no_sort_offset: 9",
    ];
    let data = data.iter().zip(0..).map(|(data, id)| json!({ "tileId": id, "data": data }));
    definition(&mut json, "tilesets")["customData"] = data.collect();

    let tree = (0..15).map(|index| {
        let mut tile = tile(index / 3, left + index % 3 * 4, top + index / 3 * 4);
        tile["f"] = flips.into();
        tile
    });
    let chest = json!({
        "__identifier": "Chest", "defUid": 3, "px": [26, 16], "__pivot": [0.5, 0.5],
        "__tile": { "tilesetUid": 1, "x": 8, "y": 4, "w": 4, "h": 4 },
    });
    let list = if kind == "Tiles" { "gridTiles" } else { "autoLayerTiles" };
    let layers = [
        ("Roof", "Tiles", "gridTiles", json!([tile(6, 0, 0)])),
        ("Props", "Entities", "entityInstances", json!([chest])),
        ("Trees", kind, list, tree.collect()),
        ("Ground", "Tiles", "gridTiles", json!([tile(5, 0, 28)])),
    ];
    let (definitions, instances): (Vec<_>, Vec<_>) = (layers.into_iter().zip(10..))
        .map(|((name, kind, list, content), uid)| {
            let instance = json!({
                "__identifier": name, "layerDefUid": uid, "__cWid": 8, "__cHei": 8,
                "__tilesetDefUid": 1, list: content,
            });
            (json!({ "identifier": name, "uid": uid, "__type": kind, "gridSize": 4 }), instance)
        })
        .unzip();
    json["defs"]["layers"] = definitions.into();
    level(&mut json)["layerInstances"] = instances.into();
    json
}

/// Walks a hero who covers the whole level down through it, so that only what is in front shows.
fn assert_walk(json: &Value, tree: [i32; 2]) {
    let (mut rig, size) = (Rig::new(), (SIDE as u32, SIDE as u32));
    let (mut plain, _) = spawn(json, &art(), SpawnOptions::default());
    let view = View::of(plain.root(), size);
    let unsorted = rig.draw(&mut plain, view);

    let (mut scene, nodes) = spawn(json, &art(), sorted(&["Trees", "Props"]));
    let view = View::of(scene.root(), size);
    assert_same(&rig.draw(&mut scene, view), &unsorted, "with no hero");
    let image = scene.assets().add_image(Pixels::filled(32, 128, HERO)).unwrap();
    let hero =
        scene.add(nodes.level("Cave").unwrap(), Sprite::new(image).anchor(0.0, 0.5)).unwrap();
    for feet in -2..SIDE + 8 {
        scene.get_mut(hero).unwrap().set_position(vec2(0.0, feet as f32)).unwrap();
        // Each thing's rectangle, and the y at which it sorts.
        let things =
            [([tree[0], tree[1], 12, 20], tree[1] + 20), ([24, 14, 4, 4], 16), ([0, 0, 4, 4], 99)];
        assert_pixels(&rig.draw(&mut scene, view), 0, format!("feet at {feet}"), |x, y| {
            let hides = |&(rect, foot): &_| feet < foot && within(x as i32, y as i32, rect);
            if things.iter().any(hides) { unsorted.get(x, y) } else { Some(HERO) }
        });
    }
}

#[test]
fn a_hero_walks_behind_a_whole_tree_and_an_entity_between_ground_and_roof() {
    for kind in ["Tiles", "AutoLayer"] {
        assert_walk(&wood(kind, [8, 4], 0), [8, 4]);
    }
}

#[test]
fn tiles_that_are_flipped_off_the_grid_or_cut_sort_like_the_rest() {
    for (corner, flips) in [([9, -2], 0), ([9, -2], 3), ([-1, 6], 2), ([8, 14], 1)] {
        assert_walk(&wood("AutoLayer", corner, flips), corner);
    }
}

#[test]
fn an_unknown_layer_or_an_offset_that_is_no_number_is_an_error_that_changes_nothing() {
    let mut json = wood("Tiles", [8, 4], 0);
    definition(&mut json, "tilesets")["customData"][2]["data"] = "sort_offset: tall".into();
    let mut scene = Scene::new(&Assets::new());
    let (project, root) = (read(&json).unwrap(), scene.root());
    let mut error = |options| {
        let error = project.spawn_with(&art(), &mut scene, root, &options).unwrap_err();
        assert_eq!(scene.node_count(), 1);
        error.to_string()
    };
    assert_eq!(
        error(sorted(&["Trees"])),
        r#"maps/game.ldtk: tileset "Art", tile 2: property "sort_offset" should be a number"#
    );
    assert_eq!(
        error(SpawnOptions { sort_offset_property: "foot".into(), ..sorted(&["Tres"]) }),
        r#"maps/game.ldtk: there is no layer "Tres" to sort by y"#
    );
    spawn(&json, &art(), SpawnOptions::default());
}
