//! Nodes that draw above everything else in their view.

use tilestage::{Container, vec2};

use crate::stage::{BLUE, GREEN, RED, Stage, assert_boxes};

#[test]
fn a_node_on_top_escapes_clips_and_later_siblings_until_it_is_put_back() {
    let mut stage = Stage::new();
    let window = stage.clip(stage.root, [0, 0, 40, 40]);
    let card = stage.paint(window, RED, [20, 20, 60, 60]);
    stage.add(stage.root, stage.block(BLUE, [30, 30, 20, 20]).z_index(9));
    let (cut, cover) = ((RED, [20, 20, 20, 20]), (BLUE, [30, 30, 20, 20]));
    stage.expect(&[cut, cover]);
    stage.edit(card).set_on_top(true);
    stage.expect(&[(RED, [20, 20, 60, 60])]);
    // A drag records nothing.
    stage.edit(card).translate(vec2(15.0, 70.0)).unwrap();
    stage.expect(&[cover, (RED, [35, 90, 60, 60])]);
    assert_eq!(stage.rig.stats().recordings, 0);
    stage.edit(card).set_position(vec2(20.0, 20.0)).unwrap();
    stage.edit(card).set_on_top(false);
    stage.expect(&[cut, cover]);
}

#[test]
fn it_keeps_its_ancestors_transform_and_visibility_and_its_own_clip() {
    let mut stage = Stage::new();
    let window = stage.clip(stage.root, [0, 0, 5, 5]);
    let tip = stage.clip(window, [10, 10, 30, 20]);
    stage.edit(tip).set_on_top(true);
    stage.flood(tip, RED);
    stage.edit(window).set_position(vec2(50.0, 0.0)).unwrap();
    stage.expect(&[(RED, [60, 10, 30, 20])]);
    // Its owner may be scrolled out of sight.
    stage.edit(window).set_position(vec2(-20.0, 0.0)).unwrap();
    stage.expect(&[(RED, [0, 10, 20, 20])]);
    stage.edit(window).set_visible(false);
    stage.expect(&[]);
}

#[test]
fn nodes_on_top_keep_their_order_and_stay_below_the_next_view() {
    let mut stage = Stage::new();
    let [world, hud] = [(); 2].map(|()| stage.add(stage.root, Container::new()));
    let first = stage.add(world, stage.block(RED, [0, 0, 50, 50]).on_top(true));
    stage.add(first, stage.block(BLUE, [45, 45, 10, 10]).on_top(true));
    stage.add(world, stage.block(GREEN, [20, 20, 50, 50]).on_top(true));
    stage.paint(hud, BLUE, [0, 0, 30, 30]);
    let views = [world, hud].map(|root| tilestage::View::of(root, (160, 160)));
    let boxes = [
        (RED, [0, 0, 50, 50]),
        (GREEN, [20, 20, 50, 50]),
        (BLUE, [45, 45, 10, 10]),
        (BLUE, [0, 0, 30, 30]),
    ];
    assert_boxes(&stage.draw_views(&views), &boxes);
}
