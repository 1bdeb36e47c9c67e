//! Pausing and scaling time, for a node and for a subtree, and scrolling by it.

use std::time::Duration;

use tilestage::{AnimationDesc, Container, ImageFill, NextFrame, RepeatingSprite, Sprite, vec2};

use crate::gpu::assert_same;
use crate::stage::*;

#[test]
fn speed_pause_seek_and_play_never_jump() {
    let mut stage = Stage::new();
    let counter = stage.counter(250, 10.0);
    stage.scene.set_time(Duration::from_secs(9 * 86_400 + 7));
    let sprite = stage.add(Sprite::new(counter).playing_from(Duration::from_millis(500)));
    type Change = fn(&mut tilestage::NodeMut<Sprite>);
    let steps: [(Change, usize); 6] = [
        (|_| {}, 15),
        (|node| node.set_speed(2.5).unwrap(), 40),
        (|node| node.set_paused(true), 40),
        (|node| node.set_paused(false), 65),
        (|node| node.set_speed(-1.0).unwrap(), 65),
        (|node| node.set_speed(0.5).unwrap(), 70),
    ];
    for (change, a_second_later) in steps {
        let before = stage.shown(sprite);
        change(&mut stage.edit(sprite));
        assert_eq!(stage.shown(sprite), before);
        stage.advance(1000);
        assert_eq!(stage.shown(sprite), a_second_later);
    }
    stage.edit(sprite).seek(Duration::from_secs(20));
    assert_eq!(stage.shown(sprite), 200);
    stage.edit(sprite).set_paused(true);
    stage.edit(sprite).play(counter).unwrap();
    stage.advance(1000);
    assert_eq!(stage.shown(sprite), 5);
}

#[test]
fn a_menu_plays_over_a_paused_world() {
    let mut stage = Stage::new();
    let counter = stage.counter(250, 10.0);
    let (world, menu) = (stage.add(Container::new()), stage.add(Sprite::new(counter)));
    let slow = stage.scene.add(world, Container::new().time_scale(0.5)).unwrap();
    let hero = stage.scene.add(world, Sprite::new(counter).at(10.0, 0.0)).unwrap();
    let snail = stage.scene.add(slow, Sprite::new(counter).at(20.0, 0.0).speed(0.5)).unwrap();
    for (scale, expected) in
        [(1.0, [20, 20, 5]), (0.0, [40, 20, 5]), (2.0, [60, 60, 15]), (1.0, [80, 80, 20])]
    {
        stage.edit(world).set_time_scale(scale).unwrap();
        stage.draw();
        stage.advance(2000);
        assert_eq!([menu, hero, snail].map(|sprite| stage.shown(sprite)), expected);
        assert!(stage.rig.stats().upload_bytes <= VIEW_BYTES);
    }

    let once = AnimationDesc::at_fps(&stage.numbered(5), 10.0).once();
    let spark = stage
        .scene
        .add(slow, Sprite::new(stage.assets.add_animation(&once).unwrap()).at(30.0, 0.0));
    stage.advance(400);
    assert_eq!(stage.shown(spark.unwrap()), 2, "it starts by its parent's clock");
}

#[test]
fn time_reaches_tiles_and_materials_of_every_kind() {
    let mut stage = Stage::new();
    let (white, material, root) =
        (stage.solid(WHITE), stage.showing("vec3f(in.time / 10.0)"), stage.scene.root());
    stage.edit(root).set_time_scale(2.0).unwrap();
    for kind in KINDS {
        let node = stage.only(kind, white);
        stage.edit(node).set_material(material).unwrap();
        stage.edit(node).seek(Duration::from_secs(1));
        stage.edit(node).set_speed(1.5).unwrap();
        stage.advance(1000);
        assert_near(stage.pixel(8, 8), bytes(0.4, 0.4, 0.4), kind);
    }
}

#[test]
fn scrolling_is_an_offset_that_grows_and_a_new_velocity_does_not_jump() {
    for fill in [ImageFill::Repeat, ImageFill::Mirror] {
        let mut stage = Stage::new();
        let sprite = RepeatingSprite::new(stage.ramp()).size(50.0, 50.0).fill(fill, fill);
        let scrolled = stage.add(sprite.clone().velocity(7.0, -3.0));
        stage.scene.set_time(Duration::from_secs(1_000_003));
        let first = stage.draw();
        stage.edit(scrolled).set_velocity(vec2(-1.0, 0.0)).unwrap();
        assert_same(&stage.draw(), &first, "at the change");
        stage.advance(5000);
        let second = stage.draw();
        assert!(stage.rig.stats().upload_bytes <= VIEW_BYTES);

        for (picture, offset) in
            [(first, (7_000_021.0, -3_000_009.0)), (second, (7_000_016.0, -3_000_009.0))]
        {
            stage.clear();
            stage.add(sprite.clone().offset(offset));
            assert_same(&picture, &stage.draw(), format_args!("{fill:?} at {offset:?}"));
        }
    }
}

#[test]
fn an_idle_game_knows_when_to_draw_next() {
    let mut stage = Stage::new();
    let next = |stage: &mut Stage| {
        stage.draw();
        stage.rig.renderer().next_frame(&stage.scene)
    };
    let at = |millis| NextFrame::At(Duration::from_millis(millis));
    let once = stage.assets.add_animation(&AnimationDesc::at_fps(&stage.numbered(2), 10.0).once());
    let group = stage.add(Container::new().time_scale(0.5));
    stage.scene.add(group, Sprite::new(once.unwrap())).unwrap();
    assert_eq!(next(&mut stage), at(200));
    stage.advance(250);
    assert_eq!(next(&mut stage), at(400));
    stage.edit(group).set_time_scale(0.0).unwrap();
    assert_eq!(next(&mut stage), NextFrame::Never);
    stage.edit(group).set_time_scale(1.0).unwrap();
    stage.advance(75);
    assert_eq!(next(&mut stage), NextFrame::Never, "it has ended");

    for (color, flows) in
        [("in.tint.rgb /* time */", false), ("vec3f(in.time)", true), ("vec3f(cycle(1.0))", true)]
    {
        stage.clear();
        stage.add(Sprite::new(stage.solid(WHITE)).material(stage.showing(color)));
        assert_eq!(next(&mut stage) != NextFrame::Never, flows, "{color}");
    }
}

#[test]
fn a_cached_picture_is_drawn_again_only_at_each_step() {
    let mut stage = Stage::new();
    let panel = stage.add(Container::new().cached(true));
    let sprite = stage.scene.add(panel, Sprite::new(stage.counter(9, 10.0)).speed(2.0)).unwrap();
    for (frame, drawn) in [(0, 1), (0, 0), (1, 1), (1, 0), (2, 1)] {
        assert_eq!((stage.shown(sprite), stage.rig.stats().pictures_drawn), (frame, drawn));
        stage.advance(30);
    }
}

#[test]
fn an_animation_that_ends_keeps_its_time_when_it_moves_to_another_clock() {
    let mut stage = Stage::new();
    let once = AnimationDesc::at_fps(&stage.numbered(50), 10.0).once();
    let (once, root) = (stage.assets.add_animation(&once).unwrap(), stage.scene.root());
    let world = stage.add(Container::new().time_scale(0.0));
    let prefab = stage.scene.create(Container::new()).unwrap();
    let spark = stage.scene.add(prefab, Sprite::new(once)).unwrap();
    stage.advance(1000);
    stage.edit(world).set_time_scale(1.0).unwrap();
    for (parent, frame) in [(world.any(), 13), (root.any(), 16), (world.any(), 19)] {
        stage.scene.reparent(prefab, parent).unwrap();
        stage.advance(300);
        assert_eq!(stage.shown(spark), frame);
    }
    let copy = stage.scene.clone_subtree(spark).unwrap();
    stage.scene.detach(prefab).unwrap();
    assert_eq!([spark, copy].map(|node| stage.edit(node).frame_index()), [Some(19); 2]);
}
