//! Groups that are larger than the screen, or than a texture can be.

use tilestage::{Color, Effect, Handle, Outline, Shadow, View, vec2};

use crate::gpu::{self, Random, Rig, assert_close};
use crate::stage::{BLUE, GREEN, RED, SIDE, Stage};

/// Boxes around the origin, and two far away.
fn world(stage: &mut Stage, effects: &[Effect]) -> Handle<tilestage::Container> {
    let (group, mut random) = (stage.group(stage.root, effects), Random(4));
    for _ in 0..1500 {
        let area =
            [random.int(-200..2300), random.int(-200..400), random.int(4..30), random.int(4..30)];
        stage.paint(group, random.pick(&[RED, GREEN, BLUE]), area);
    }
    for far in [-900_000, 900_000] {
        stage.paint(group, RED, [far, far, 9, 9]);
    }
    group
}

#[test]
fn what_is_out_of_sight_reaches_in() {
    let mut stage = Stage::new();
    let shadow = Shadow::new(vec2(300.0, 0.0), 0.0, BLUE);
    stage.add(stage.root, stage.block(RED, [-290, 10, 20, 20]).effect(shadow));
    let inner = stage.block(RED, [-590, 50, 20, 20]).effect(shadow);
    let outer = stage.group(stage.root, &[shadow.into()]);
    stage.add(outer, inner);
    stage.expect(
        &stage.model().paint(BLUE, [10, 10, 20, 20]).paint(BLUE, [10, 50, 20, 20]),
        0,
        "shadows",
    );
}

#[test]
fn a_blurred_world_does_not_fade_at_the_edges_of_the_view() {
    let mut stage = Stage::new();
    let world = stage.paint(stage.root, RED, [-50_000, -50_000, 100_000, 100_000]);
    // Once it keeps changing it has no margin, and only its reach lies outside the view.
    for blur in [40.0, 30.0, 20.0, 6.0] {
        stage.edit(world).set_effects(&[Effect::Blur(blur)]).unwrap();
        stage.expect(&stage.model().paint(RED, [0, 0, SIDE, SIDE]), 2, format!("a blur of {blur}"));
    }
}

#[test]
fn a_pan_shows_what_a_fresh_start_does_and_seldom_draws() {
    let effects = [Outline::new(2.0, Color::BLACK).into(), Effect::Blur(18.0)];
    let (mut panned, mut drawn) = (Stage::new(), 0);
    world(&mut panned, &effects);
    for step in 0..30 {
        let camera = vec2(13.0, 3.0) * step as f32;
        panned.view = panned.view.centered_on(camera);
        let found = panned.draw();
        drawn += panned.drawn();
        if step % 7 == 2 {
            let mut fresh = Stage::new();
            world(&mut fresh, &effects);
            fresh.view = fresh.view.centered_on(camera);
            assert_close(&found, &fresh.draw(), 2, format!("step {step}"));
        }
    }
    assert_eq!(drawn, 3);
}

#[test]
fn a_view_as_wide_as_the_largest_texture_is_drawn_in_pieces_with_no_seam() {
    if gpu::cannot_lower_limits() {
        return;
    }
    let small = gpu::device(tilestage::wgpu::Limits::downlevel_webgl2_defaults());
    let [pieces, whole] = [Rig::fresh(&small), Rig::new()].map(|rig| {
        let mut stage = Stage::new();
        let inner = world(&mut stage, &[Effect::Blur(20.0)]);
        let outer =
            stage.group(stage.root, &[Shadow::new(vec2(30.0, 9.0), 6.0, Color::BLACK).into()]);
        stage.scene.reparent(inner, outer).unwrap();
        (stage.rig, stage.view) = (Some(rig), View::of(stage.root, (2048, 48)));
        (stage.draw(), stage.drawn())
    });
    assert!(pieces.1 >= 4, "{} pictures", pieces.1);
    assert_close(&pieces.0, &whole.0, 2, "in pieces");
}

#[test]
fn an_absurd_blur_or_zoom_is_cut_down_and_stays_cheap() {
    let mut stage = Stage::new();
    let shadow = Shadow::new(vec2(1e30, 0.0), 1e30, RED).spread(1e30);
    let (group, _) = stage.figure(stage.root, &[]);
    for effect in [Effect::Blur(1e30), Outline::new(1e30, RED).into(), shadow.into()] {
        stage.edit(group).set_effects(&[effect]).unwrap();
        for zoom in [1e-20, 1.0, 1e20] {
            stage.view = stage.view.centered_on((60.0, 60.0)).zoomed(zoom);
            assert!(stage.record().offscreen_passes <= 12, "{effect:?} at {zoom}");
        }
    }
}
