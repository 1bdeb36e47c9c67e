//! The blend modes that read what is behind, against the W3C's formulas.

use tilestage::{Blend, Clip, Color, Container, Effect, PixelRect};

use crate::gpu::Random;
use crate::model::Model;
use crate::stage::{BLUE, GREEN, RED, SIDE, Stage, TARGETS};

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

#[test]
fn each_mode_follows_its_formula() {
    let colors =
        [RED, GREEN, BLUE, Color::WHITE, Color::BLACK, Color::hex(0x6090c0).with_alpha(0.6)];
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let (mut back, mut source) = (stage.model(), stage.model());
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
        let mut expected = stage.model().paint(BLUE, [0, 0, 100, 100]);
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
