//! What the player sees.

use tilestage::winit::keyboard::KeyCode::*;
use tilestage::{Rect, vec2};

use crate::gpu::assert_same;
use crate::player::{Player, around, brightness};
use crate::rules::tile;

/// At noon, with no clouds or gulls to pass over what is compared.
fn in_clear_weather() -> Player {
    let mut player = Player::new();
    player.game.daylight.hours = 12.0;
    let clouds = player.game.island.layer("Cloud shadows").unwrap();
    player.scene.get_mut(clouds).unwrap().set_visible(false);
    player.frame();
    player
}

#[test]
fn the_hero_goes_behind_a_tree_and_in_front_of_it() {
    let mut player = in_clear_weather();
    let foot = tile(36.6, 33.2);
    let trunk = Rect::new(-2.0, -10.0, 4.0, 4.0).moved(foot);
    let mut seen_from = |offset: f32, name| {
        player.game.hero.walker.position = foot + vec2(0.0, offset);
        player.wait(2.0);
        player.picture(name).of_world(trunk)
    };
    let alone = seen_from(26.0, "alone");
    assert!(seen_from(-4.0, "behind") == alone);
    assert!(seen_from(3.0, "in-front") != alone);
}

#[test]
fn a_hole_shows_where_it_was_dug() {
    let mut player = in_clear_weather();
    player.game.hero.walker.position = tile(54.5, 34.7);
    player.wait(2.0);
    let spot = around(tile(54.5, 35.6), 2.0);
    let before = brightness(&player.picture("mound").of_world(spot));
    player.dig();
    player.wait(2.0);
    let after = brightness(&player.picture("hole").of_world(spot));
    assert!(before > 100.0 && after < 60.0, "from {before} to {after}");
}

#[test]
fn the_water_moves_and_the_houses_do_not() {
    let mut player = in_clear_weather();
    player.game.hero.walker.position = tile(38.0, 27.0);
    player.wait(2.0);
    let before = player.picture("before");
    player.wait(0.3);
    let after = player.picture("after");
    let [river, roof] = [tile(31.0, 25.0), tile(38.0, 23.6)].map(|at| around(at, 8.0));
    assert!(before.of_world(river) != after.of_world(river));
    assert!(before.of_world(roof) == after.of_world(roof));
}

#[test]
fn night_darkens_the_world_but_not_the_lamps_or_the_interface() {
    let mut player = in_clear_weather();
    let noon = player.picture("noon");
    player.hold(KeyT, 2.6);
    let night = player.picture("night");
    assert_eq!(player.game.daylight.darkness(), 1.0);

    let kept = |area| brightness(&night.of_world(area)) / brightness(&noon.of_world(area));
    let roof = kept(around(tile(45.0, 21.6), 6.0));
    let by_a_lamp = kept(around(tile(41.6, 27.6), 4.0));
    let glass = kept(around(tile(41.6, 27.2) - vec2(0.0, 19.0), 1.5));
    assert!(roof < 0.5 && by_a_lamp > 0.8 && glass > 1.2, "{roof}, {by_a_lamp}, {glass}");

    let border = Rect::new(20.0, 6.0, 80.0, 4.0);
    assert_eq!(noon.through(&noon.views[1], border), night.through(&night.views[1], border));
}

#[test]
fn the_minimap_follows_the_hero() {
    let mut player = in_clear_weather();
    // Large enough for the hero's face to cover a few pixels.
    player.size *= 2;
    let place = tile(20.0, 15.0);
    let mark = |player: &mut Player, name| {
        let picture = player.picture(name);
        brightness(&picture.through(&picture.views[2], around(place, 10.0)))
    };
    assert!(mark(&mut player, "away") < 120.0);
    player.game.hero.walker.position = place;
    player.frame();
    assert!(mark(&mut player, "there") > 160.0);
}

#[test]
fn the_world_stands_still_while_the_bag_is_open() {
    let mut player = Player::new();
    player.game.hero.walker.position = tile(25.5, 34.0);
    player.dig();
    player.wait(2.0);
    player.press(KeyE);
    let (spade, place) = (player.picture("spade"), player.position());
    player.wait(1.3);
    assert_same(&player.picture("later").pixels, &spade.pixels, "later");

    player.press(ArrowRight);
    assert!(player.picture("pumpkin").pixels != spade.pixels && player.position() == place);

    player.press(KeyE);
    let beside = around(place + vec2(130.0, 40.0), 12.0);
    assert!(
        brightness(&player.picture("shut").of_world(beside))
            > 1.2 * brightness(&spade.of_world(beside))
    );
}

#[test]
fn fireflies_come_out_at_night_and_take_turns_to_blink() {
    let mut player = Player::new();
    player.game.hero.walker.position = tile(14.0, 46.0);
    player.game.daylight.hours = 23.0;
    player.wait(2.0);
    // Nothing else in the orchard is so green and bright after dark.
    for moment in ["first", "second", "third"] {
        let orchard = player.picture(moment).of_world(around(tile(14.0, 40.0), 48.0));
        let glowing = orchard.iter().filter(|[red, green, ..]| green > red && *green > 200).count();
        assert!(glowing > 5, "{glowing} pixels glow at the {moment} look");
        player.wait(1.3);
    }
}
