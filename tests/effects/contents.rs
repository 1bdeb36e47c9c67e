//! What a group can hold: animation, callbacks, crowds and perspective.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tilestage::glam::{Mat4, vec3};
use tilestage::{
    AnimationDesc, Blend, Clip, Color, Container, CustomDraw, Effect, Geometry, Handle, Mesh,
    MeshOutline, Outline, Pixels, Sprite, Target, View, vec2,
};

use crate::gpu::{Random, assert_close, distance};
use crate::stage::{BLUE, GREEN, RED, SIDE, Stage, both, perspective};

#[test]
fn an_animation_draws_it_again_at_each_step_and_not_between() {
    let mut stage = Stage::new();
    let assets = stage.scene.assets().clone();
    let frames = [RED, GREEN]
        .map(|it| assets.add_image(Pixels::filled(8, 8, it.to_rgba8())).unwrap().into());
    let clip = assets.add_animation(&AnimationDesc::at_fps(&frames, 10.0)).unwrap();
    let outer = stage.group(stage.root, &[Effect::Group]);
    stage.add(outer, Sprite::new(clip).effect(Effect::Group));
    for (millis, color, drawn) in
        [(0, RED, 2), (99, RED, 0), (100, GREEN, 2), (150, GREEN, 0), (50, RED, 2)]
    {
        stage.scene.set_time(Duration::from_millis(millis));
        stage.expect(&stage.model().paint(color, [0, 0, 8, 8]), 0, format!("at {millis} ms"));
        assert_eq!(stage.drawn(), drawn, "at {millis} ms");
    }
    stage.edit(stage.root).set_time_scale(0.0).unwrap();
    stage.draw();
    stage.scene.advance(Duration::from_millis(100));
    stage.expect(&stage.model().paint(RED, [0, 0, 8, 8]), 0, "paused");
    assert_eq!(stage.drawn(), 0);
}

#[test]
fn a_callback_draws_into_the_picture_every_frame() {
    let mut stage = Stage::on(Target::default().with_samples(4));
    let group = stage.add(stage.root, Container::new().effect(Effect::Blur(2.0)).opacity(0.5));
    stage.add(group, CustomDraw::new(9).at(30.0, 40.0));
    stage.add(group, stage.block(RED, [0, 0, 9, 9]));
    let calls = Arc::new(Mutex::new(Vec::new()));
    let seen = calls.clone();
    stage.rig().renderer().bind_callback(9, move |_, info| seen.lock().push(*info));
    stage.draw();
    stage.draw();
    assert_eq!(calls.lock().len(), 2);
    let info = calls.lock()[0];
    assert_eq!((info.opacity, info.target.samples), (1.0, 4));
    let expected = info.view.world_to_screen((30.0, 40.0));
    assert_eq!(info.screen_from_local.translation.as_vec2(), expected);
    assert!(info.view.viewport.width > SIDE as u32, "it may draw anywhere within reach");
}

#[test]
fn a_crowd_in_a_group_is_still_drawn_front_to_back() {
    let mut stages = [&[Effect::Group][..], &[]].map(|effects| {
        let (mut stage, mut random) = (Stage::new(), Random(5));
        let group = stage.group(stage.root, effects);
        for _ in 0..5000 {
            let area = [random.int(0..100), random.int(0..100), 24, 24];
            stage.paint(group, random.pick(&[RED, GREEN, BLUE]), area);
        }
        stage
    });
    let [grouped, plain] = stages.each_mut().map(Stage::draw);
    assert_close(&grouped, &plain, 0, "a crowd");
    // The crowd and its picture; in a group, also the copy that is kept, and laying that down.
    assert_eq!(stages.map(|mut stage| stage.rig().stats().draws), [4, 2]);
}

#[test]
fn erasing_inside_a_group_leaves_what_is_behind_it() {
    let mut stage = Stage::new();
    stage.paint(stage.root, BLUE, [0, 0, SIDE, SIDE]);
    let (group, figure) = stage.figure(stage.root, &[Effect::Group]);
    stage.add(group, stage.block(RED, [0, 0, 64, SIDE]).blend(Blend::Erase));
    let left = figure.map(|x, y| figure.at(x, y) * f32::from(x >= 64));
    let expected = left.over(&stage.model().paint(BLUE, [0, 0, SIDE, SIDE]));
    stage.expect(&expected, 0, "erased");
    stage.edit(group).set_blend(Some(Blend::Replace));
    stage.expect(&expected, 0, "a group replaces only where it is not clear");
}

#[test]
fn a_projected_group_looks_like_its_content() {
    let fill = |stage: &mut Stage, parent: Handle<Container>| {
        stage.add(parent, stage.block(RED, [20, 20, 50, 40]).depth(-30.0));
        stage.add(parent, stage.block(GREEN, [60, 70, 50, 40]).depth(40.0));
        stage.add(parent, stage.block(BLUE, [0, 0, 128, 128]).depth(-300.0));
    };
    let tilt = || Container::new().matrix(Mat4::from_rotation_y(0.6));
    type Case<'a> = &'a dyn Fn(&mut Stage, Handle<Container>);
    let cases: [Case; 4] = [
        &|stage, group| {
            stage.view = stage.view.projected(perspective());
            fill(stage, group);
        },
        &|stage, group| {
            stage.view = stage.view.projected(perspective());
            let plane = stage.add(group, tilt());
            stage.paint(plane, RED, [-400, 40, 800, 50]);
        },
        &|stage, group| {
            let plane = stage.add(group, tilt());
            fill(stage, plane);
        },
        &|stage, group| {
            let plane = stage.add(stage.root, tilt().clip(Clip::new(30.0, 30.0, 60.0, 60.0)));
            stage.scene.reparent(group, plane).unwrap();
            stage.paint(group, RED, [0, 0, 70, 128]);
        },
    ];
    for (index, case) in cases.into_iter().enumerate() {
        let [grouped, plain] = both(Target::default(), case);
        let pairs = || grouped.texels().iter().zip(plain.texels());
        // An edge that passes through a pixel's centre may fall either way.
        let wrong = pairs().filter(|(a, b)| distance(**a, **b) > 1).count();
        let drawn = pairs().filter(|(_, b)| **b != crate::stage::CLEAR.to_rgba8()).count();
        assert!(wrong <= 2 && drawn > 500, "case {index}: {wrong} of {drawn} pixels differ");
    }
}

#[test]
fn projected_groups_cost_only_the_pixels_that_they_cover() {
    let mut stage = Stage::new();
    stage.view = View::of(stage.root, (2000, 2000)).projected(perspective());
    for index in 0..1000 {
        let depth = if index < 600 { 0.0 } else { -200.0 };
        let sprite = stage.block(RED, [index % 40 * 3, index / 40 * 3, 1, 1]).depth(depth);
        stage.add(stage.root, sprite.effect(Outline::new(1.0, Color::BLACK)));
    }
    stage.add(
        stage.root,
        stage.block(RED, [0, 0, 1, 1]).position(vec2(900.0, 0.0)).effect(Effect::Group),
    );
    let stats = stage.record();
    assert!(stats.pictures_drawn == 600 && stats.offscreen_passes < 40, "{stats:?}");
}

#[test]
fn a_mesh_keeps_its_outline_and_its_depth() {
    for view in [|view| view, |view: View| view.projected(perspective())] {
        let [grouped, plain] = both(Target::default(), |stage, group| {
            stage.view = view(stage.view);
            let cube = Mesh::new(&Geometry::cuboid(vec3(30.0, 30.0, 90.0)).unwrap())
                .outline(MeshOutline::new(9.0, BLUE));
            stage.add(group, cube.at(44.0, 74.0));
        });
        assert!(plain.texels().contains(&BLUE.to_rgba8()));
        assert_close(&grouped, &plain, 1, "a mesh");
    }
}
