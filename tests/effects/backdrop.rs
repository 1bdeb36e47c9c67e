//! The blend modes that read what is behind, against the W3C's formulas.

use std::sync::Arc;

use parking_lot::Mutex;
use tilestage::wgpu::TextureFormat;
use tilestage::{
    Blend, Clip, Color, Container, CustomDraw, DepthMode, Effect, PixelRect, Sprite, Target, UVec2,
    View,
};

use crate::gpu::{Random, assert_close};
use crate::model::Model;
use crate::stage::{BLUE, CLEAR, GREEN, RED, SIDE, Stage, TARGETS};

fn hard_light(back: f32, source: f32) -> f32 {
    let screen = |other: f32| back + other - back * other;
    if source <= 0.5 { back * 2.0 * source } else { screen(2.0 * source - 1.0) }
}

fn soft_light(back: f32, source: f32) -> f32 {
    let lifted =
        if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    match source <= 0.5 {
        true => back - (1.0 - 2.0 * source) * back * (1.0 - back),
        false => back + (2.0 * source - 1.0) * (lifted - back),
    }
}

type Mix = fn(f32, f32) -> f32;

const MODES: [(Blend, Mix); 9] = [
    (Blend::Overlay, |back, source| hard_light(source, back)),
    (Blend::Darken, f32::min),
    (Blend::Lighten, f32::max),
    (
        Blend::ColorDodge,
        |back, source| if back == 0.0 { 0.0 } else { (back / (1.0 - source)).min(1.0) },
    ),
    (
        Blend::ColorBurn,
        |back, source| if back == 1.0 { 1.0 } else { 1.0 - ((1.0 - back) / source).min(1.0) },
    ),
    (Blend::HardLight, hard_light),
    (Blend::SoftLight, soft_light),
    (Blend::Difference, |back, source| (back - source).abs()),
    (Blend::Exclusion, |back, source| back + source - 2.0 * back * source),
];

fn difference(source: &Model, back: &Model) -> Model {
    source.blended(back, MODES[7].1)
}

/// What a frame starts as.
fn cleared(stage: &Stage) -> Model {
    stage.model().paint(CLEAR, [0, 0, SIDE, SIDE])
}

#[test]
fn each_mode_follows_its_formula() {
    let colors =
        [RED, GREEN, BLUE, Color::WHITE, Color::BLACK, Color::hex(0x6090c0).with_alpha(0.6)];
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let (mut back, mut source) = (cleared(&stage), stage.model());
        let layer = stage.add(stage.root, Container::new().z_index(1).opacity(0.75));
        for (color, at) in colors.into_iter().zip((0..).step_by(18)) {
            stage.paint(stage.root, color, [at, 0, 18, SIDE]);
            back = back.paint(color, [at, 0, 18, SIDE]);
            stage.paint(layer, color, [0, at, SIDE, 18]);
            source = source.paint(color, [0, at, SIDE, 18]);
        }
        stage.add(stage.root, stage.block(RED, [50, 50, 9, 70]).z_index(2));
        for (blend, mix) in MODES {
            stage.edit(layer).set_blend(Some(blend));
            let expected = source.faded(0.75).blended(&back, mix).paint(RED, [50, 50, 9, 70]);
            stage.expect(&expected, 3, format!("{blend:?}"));
        }
    }
}

#[test]
fn each_sees_those_before_it() {
    for target in [TARGETS[0], TARGETS[2]] {
        let (mut stage, mut random) = (Stage::on(target), Random(3));
        stage.view = stage.view.in_viewport(PixelRect::new(8, 4, 120, 124));
        stage.paint(stage.root, BLUE, [0, 0, 100, 100]);
        let mut expected = cleared(&stage).paint(BLUE, [0, 0, 100, 100]);
        for _ in 0..40 {
            let area = [random.int(0..100), random.int(0..100), 16, 16];
            let color = random.pick(&[RED, GREEN, Color::WHITE]);
            stage.add(stage.root, stage.block(color, area).blend(Blend::Difference));
            expected = difference(&stage.model().paint(color, area), &expected);
        }
        stage.expect(&expected.moved(8, 4), 1, "overlapping boxes");
    }
}

#[test]
fn a_group_is_the_whole_backdrop_of_what_is_in_it() {
    let mut stage = Stage::new();
    stage.paint(stage.root, BLUE, [0, 0, SIDE, SIDE]);
    let (group, figure) = stage.figure(stage.root, &[Effect::Group]);
    let clip = stage.add(group, Container::new().clip(Clip::new(20.0, 0.0, 50.0, 128.0)));
    stage.add(clip, stage.block(Color::WHITE, [0, 50, SIDE, 20]).blend(Blend::Difference));
    let (back, bar) = (
        stage.model().paint(BLUE, [0, 0, SIDE, SIDE]),
        stage.model().paint(Color::WHITE, [20, 50, 50, 20]),
    );
    stage.expect(&difference(&bar, &figure).over(&back), 1, "in a group");

    stage.edit(group).set_effects(&[]).unwrap();
    stage.edit(group).set_cached(true);
    stage.expect(&difference(&bar, &figure.over(&back)), 1, "a cache changes no picture");
}

#[test]
fn those_that_do_not_overlap_share_one_copy_of_the_backdrop() {
    let mut stage = Stage::new();
    for index in 0..64 {
        let sprite = stage.block(RED, [index % 8 * 16, index / 8 * 16, 8, 8]);
        stage.add(stage.root, sprite.blend(Blend::Overlay));
    }
    stage.record();
    let stats = stage.record();
    assert_eq!((stats.offscreen_passes, stats.draws, stats.pictures_drawn), (2, 2, 1));
}

/// A world, and above it a view of a white bar in `Difference` and then one of a red box.
fn three_views(stage: &mut Stage) -> [View; 3] {
    let roots = [(); 3].map(|()| stage.add(stage.root, Container::new()));
    stage.paint(roots[0], BLUE, [0, 0, 60, 60]);
    stage.add(roots[1], stage.block(Color::WHITE, [0, 10, 100, 20]).blend(Blend::Difference));
    stage.paint(roots[2], RED, [0, 0, 8, 100]);
    let viewports = [
        PixelRect::new(10, 6, 70, 70),
        PixelRect::new(4, 20, 124, 108),
        PixelRect::new(30, 2, 50, 50),
    ];
    [0, 1, 2].map(|at| View::of(roots[at], (1, 1)).in_viewport(viewports[at]))
}

fn three_views_over(stage: &Stage, back: Model) -> Model {
    let bar = stage.model().paint(Color::WHITE, [4, 30, 100, 20]);
    difference(&bar, &back.paint(BLUE, [10, 6, 60, 60])).paint(RED, [30, 2, 8, 50])
}

#[test]
fn the_clear_colour_and_earlier_views_are_in_the_backdrop() {
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let [world, bar, top] = three_views(&mut stage);
        let empty = top.in_viewport(PixelRect::new(0, 0, 0, 9));
        let picture = stage.draw_views(&[empty, world, bar, top]);
        let expected = three_views_over(&stage, cleared(&stage));
        expected.assert_on(CLEAR, &picture, 1, format!("{target:?}"));
    }
}

#[test]
fn earlier_views_of_an_image_are_in_the_backdrop() {
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let image = stage.scene.assets().add_render_image(UVec2::splat(SIDE as u32)).unwrap();
        let [world, bar, top] = three_views(&mut stage).map(|view| view.to_image(image));
        let screen = stage.add(stage.root, Sprite::new(image));
        let views = [world, bar, top, View { root: screen.any(), ..stage.view }];
        let expected = three_views_over(&stage, stage.model());
        expected.assert_on(CLEAR, &stage.draw_views(&views), 1, format!("{target:?}"));
    }
}

#[test]
fn in_the_games_own_pass_each_view_is_its_own_backdrop() {
    let mut stage = Stage::new();
    let views = three_views(&mut stage);
    stage.paint(views[1].root, GREEN, [80, 0, 10, 50]);
    stage.add(views[1].root, stage.block(RED, [0, 40, 100, 5]).blend(Blend::Difference));
    let offscreen = stage.rig().offscreen((SIDE as u32, SIDE as u32));
    let renderer = stage.rig.as_mut().unwrap().renderer();
    let gpu = renderer.gpu().clone();
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let frame = renderer.prepare(&mut encoder, &mut stage.scene, stage.target, &views).unwrap();
    let mut pass = offscreen.begin_pass(&mut encoder);
    [1, 0].into_iter().for_each(|view| frame.render_view(&mut pass, view));
    drop(pass);
    gpu.queue.submit([encoder.finish()]);

    let own = stage.model().paint(Color::WHITE, [4, 30, 100, 20]).paint(GREEN, [84, 20, 10, 50]);
    let own = difference(&stage.model().paint(RED, [4, 60, 100, 5]), &own);
    own.paint(BLUE, [10, 6, 60, 60]).assert_on(CLEAR, &offscreen.read().unwrap(), 1, "own pass");
}

#[test]
fn one_changes_no_pixel_that_it_does_not_cover() {
    for reversed in [false, true] {
        let [with, without] = [Blend::Overlay, Blend::Normal].map(|blend| {
            let mut stage = Stage::on(Target::default().with_depth(TextureFormat::Depth32Float));
            stage.edit(stage.root).set_depth_mode(Some(DepthMode::TestAndWrite));
            let roots = [(); 2].map(|()| stage.add(stage.root, Container::new()));
            stage.add(roots[0], stage.block(Color::TRANSPARENT, [0, 0, 9, 9]).blend(blend));
            for (blend, x) in [(Blend::Multiply, 0), (Blend::Erase, 40), (Blend::Normal, 80)] {
                stage.add(roots[0], stage.block(GREEN, [x, 0, 30, 60]).blend(blend));
            }
            stage.add(roots[1], stage.block(BLUE, [0, 40, SIDE, 40]).depth(0.5));
            let view = View { reversed_depth: reversed, ..stage.view };
            let [near, far] = roots.map(|root| View { root: root.any(), ..view });
            let sky = View { root: stage.add(stage.root, Container::new()).any(), ..stage.view };
            let picture = stage.draw_views(&[sky, near, far]);
            assert_eq!(stage.drawn() > 0, blend == Blend::Overlay);
            assert_eq!(
                [50, 70].map(|y| picture.get(90, y)),
                [GREEN, BLUE].map(|it| Some(it.to_rgba8()))
            );
            picture
        });
        assert_close(&with, &without, 0, format!("reversed: {reversed}"));
    }
}

#[test]
fn a_callback_keeps_its_kind_of_target() {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb};
    let bgra = [Target::new(Bgra8Unorm), Target::new(Bgra8UnormSrgb).with_samples(4)];
    for target in TARGETS.into_iter().chain(bgra) {
        let mut stage = Stage::on(target);
        let [world, bar, top] = three_views(&mut stage);
        stage.add(world.root, CustomDraw::new(4));
        stage.add(top.root, CustomDraw::new(4).effect(Effect::Group));
        let calls = Arc::new(Mutex::new(Vec::new()));
        let seen = calls.clone();
        stage.rig().renderer().bind_callback(4, move |_, info| seen.lock().push(info.target));
        let picture = stage.draw_views(&[world, bar, top]);
        assert_eq!(*calls.lock(), [target; 2]);
        three_views_over(&stage, cleared(&stage)).assert_on(
            CLEAR,
            &picture,
            1,
            format!("{target:?}"),
        );
    }
}

#[test]
fn one_that_is_out_of_sight_costs_no_pass() {
    let mut stage = Stage::new();
    stage.paint(stage.root, BLUE, [0, 0, 9, 9]);
    stage.add(stage.root, stage.block(RED, [900, 0, 9, 9]).blend(Blend::Overlay));
    stage.draw();
    let stats = stage.rig().stats();
    assert_eq!((stats.offscreen_passes, stats.bundle_replays), (0, 1));
}
