//! Walls, soil and the bag, as the map's data has them.

use tilestage::winit::keyboard::KeyCode::*;
use tilestage::{Vec2, uvec2, vec2};

use crate::items::{ITEMS, Item};
use crate::player::Player;

/// The map's pixel at a place given in tiles.
pub fn tile(x: f32, y: f32) -> Vec2 {
    vec2(x, y) * 16.0
}

#[test]
fn houses_cliffs_and_the_sea_stop_the_hero() {
    let mut player = Player::new();
    let walks = [
        ("the inn", tile(45.0, 27.0), ArrowUp, tile(45.0, 25.9)),
        ("the cliff", tile(55.0, 23.0), ArrowUp, tile(55.0, 21.6)),
        ("the pier's end", tile(48.0, 35.0), ArrowDown, tile(48.0, 38.2)),
    ];
    for (what, start, key, end) in walks {
        player.game.hero.walker.position = start;
        player.hold(key, 2.0);
        assert!(player.position().distance(end) < 12.0, "{what}: {}", player.position() / 16.0);
    }
    let walls = &player.game.walls;
    assert!(walls.slide(tile(48.0, 38.0), vec2(0.0, 400.0)).y < tile(0.0, 38.5).y, "a long step");
    assert!(walls.is_free(tile(60.0, 50.0)) && player.way_to(tile(60.0, 50.0), 16.0).is_none());
}

#[test]
fn the_hero_steps_round_a_lamp_post() {
    let mut player = Player::new();
    player.game.hero.walker.position = tile(46.4, 32.6);
    player.hold(ArrowDown, 0.5);
    assert!(player.position().y > tile(0.0, 34.0).y, "{}", player.position() / 16.0);
}

#[test]
fn villagers_keep_to_where_one_can_walk() {
    let Player { mut game, mut scene, .. } = Player::new();
    let mut astray = std::collections::BTreeMap::new();
    for _ in 0..1000 {
        game.island.advance(&mut scene, 0.1, None).unwrap();
        for who in game.island.villagers.iter() {
            if !game.walls.is_free(who.walker.position) {
                astray.insert(who.name.clone(), who.walker.position / 16.0);
            }
        }
    }
    assert!(astray.is_empty(), "{astray:?}");
}

#[test]
fn soft_ground_is_dug_once_and_paving_never() {
    let mut player = Player::new();
    let mut dig_at = |place| {
        player.game.hero.walker.position = place;
        player.costs.clear();
        player.dig();
        let rows: u32 = player.costs.iter().map(|cost| cost.tile_rows_patched).sum();
        (rows, player.game.bag.stacks[1..].to_vec())
    };
    assert_eq!(dig_at(tile(45.0, 26.5)), (0, vec![]));
    assert_eq!(dig_at(tile(52.5, 16.0)), (1, vec![]));
    assert_eq!(dig_at(tile(52.5, 16.0)), (0, vec![]));
    assert_eq!(dig_at(tile(25.5, 34.0)).1.last(), Some(&(Item::named("pumpkin").unwrap(), 1)));
}

#[test]
fn every_item_but_the_spade_is_on_the_map() {
    let map = Player::new().game.island.map;
    let cells = map.layer("Details").unwrap().tiles().unwrap().cells();
    let tiles = cells.filter_map(|(_, gid)| map.tile_data(map.tile(gid)?));
    let mut held: Vec<_> =
        tiles.filter_map(|tile| tile.properties.get("holds")?.as_str()).collect();
    let mut names: Vec<_> = ITEMS[1..].iter().map(|item| item.0).collect();
    held.sort();
    held.dedup();
    names.sort();
    assert_eq!(held, names);
}

#[test]
fn a_window_of_any_size_is_drawn() {
    let mut player = Player::new();
    for size in [uvec2(1, 1), uvec2(90, 400), uvec2(391, 845), uvec2(1281, 3)] {
        player.size = size;
        player.frame();
        let picture = player.picture(&size.x.to_string());
        assert!(picture.pixels.texels().iter().all(|pixel| pixel[3] == 255), "a gap at {size}");
    }
}
