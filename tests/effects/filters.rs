//! Each filter against its formula.

use tilestage::{Color, ColorMatrix, Effect, Outline, Shadow, Vec2, vec2};

use crate::gpu::assert_close;
use crate::stage::{BLUE, FIGURE, RED, Stage, TARGETS};

const INK: Color = Color::hex(0x302858);

#[test]
fn a_blur_is_gaussian_at_every_size() {
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let (group, figure) = stage.figure(stage.root, &[]);
        for sigma in [0.6, 2.0, 4.0, 4.5, 9.0, 20.0] {
            stage.edit(group).set_effects(&[Effect::Blur(sigma * 2.0)]).unwrap();
            stage.expect(&figure.blurred(sigma), 3, format!("a deviation of {sigma}"));
        }
    }
}

#[test]
fn a_colour_matrix_works_on_straight_srgb() {
    let swap = ColorMatrix::from_rows([
        [0.0, 0.0, 1.0, 0.0, 0.1],
        [0.5, 0.0, 0.0, 0.0, 0.2],
        [0.0, 1.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 0.5, 0.25],
    ]);
    let dim = ColorMatrix::saturation(0.2).then(ColorMatrix::brightness(0.7));
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let (group, figure) = stage.figure(stage.root, &[]);
        stage.paint(group, BLUE.with_alpha(0.6), [10, 10, 40, 40]);
        let figure = figure.paint(BLUE.with_alpha(0.6), [10, 10, 40, 40]);
        for matrix in [swap, dim, ColorMatrix::inverted()] {
            stage.edit(group).set_effects(&[matrix.into()]).unwrap();
            stage.expect(&figure.recolored(matrix), 2, format!("{matrix:?}"));
        }
    }
}

#[test]
fn the_named_matrices_do_what_they_say() {
    let red = |change: ColorMatrix| {
        change.matrix * tilestage::glam::vec4(1.0, 0.0, 0.0, 1.0) + change.offset
    };
    for (change, expected) in [
        (ColorMatrix::hue(std::f32::consts::TAU / 3.0), [0.0, 1.0, 0.0, 1.0]),
        (ColorMatrix::saturation(0.0), [0.2126, 0.2126, 0.2126, 1.0]),
        (ColorMatrix::monochrome(Color::srgb(1.0, 0.5, 0.0)), [0.2126, 0.1063, 0.0, 1.0]),
        (ColorMatrix::contrast(0.5), [0.75, 0.25, 0.25, 1.0]),
        (ColorMatrix::inverted().then(ColorMatrix::brightness(0.5)), [0.0, 0.5, 0.5, 1.0]),
    ] {
        assert!(red(change).abs_diff_eq(expected.into(), 1e-5), "{} for {expected:?}", red(change));
    }
}

#[test]
fn an_outline_is_the_same_distance_all_round() {
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let (group, figure) = stage.figure(stage.root, &[]);
        for (width, square) in [(1.0, false), (2.5, false), (9.0, false), (3.0, true)] {
            stage.edit(group).set_effects(&[Outline { width, color: INK, square }.into()]).unwrap();
            let expected = figure.over(&figure.grown(width, square).filled(INK));
            stage.expect(&expected, 1, format!("a width of {width}"));
        }
    }
}

#[test]
fn a_drop_shadow_is_the_shape_spread_blurred_and_moved() {
    let color = INK.with_alpha(0.75);
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let (group, figure) = stage.figure(stage.root, &[]);
        for (right, down, blur, spread) in [(5, 7, 0.0, 0.0), (-4, 3, 5.0, 2.0), (1, -3, 14.0, 0.0)]
        {
            let shadow = Shadow::new(vec2(right as f32, down as f32), blur, color).spread(spread);
            stage.edit(group).set_effects(&[shadow.into()]).unwrap();
            let shape = figure.grown(spread, false).moved(right, down);
            let shape = if blur > 0.0 { shape.blurred(blur / 2.0) } else { shape };
            stage.expect(&figure.over(&shape.filled(color)), 3, format!("{shadow:?}"));
        }
    }
}

#[test]
fn effects_apply_in_order_and_nest() {
    let (outline, invert) = (Outline::new(3.0, BLUE), ColorMatrix::inverted());
    let mut stage = Stage::new();
    let (_, figure) = stage.figure(stage.root, &[outline.into(), invert.into(), Effect::Blur(3.0)]);
    let expected =
        figure.over(&figure.grown(3.0, false).filled(BLUE)).recolored(invert).blurred(1.5);
    stage.expect(&expected, 2, "in one list");

    let mut stage = Stage::new();
    let outer = stage.group(stage.root, &[Effect::Blur(3.0)]);
    let middle = stage.group(outer, &[invert.into()]);
    stage.figure(middle, &[outline.into()]);
    stage.expect(&expected, 2, "nested");
}

#[test]
fn sizes_follow_zoom_and_scale() {
    let picture = |units: f32, zoom: f64, scale: f32| {
        let mut stage = Stage::new();
        let shadow = Shadow::new(vec2(8.0, 4.0) * units, 12.0 * units, INK);
        let group =
            stage.group(stage.root, &[Outline::new(4.0 * units, RED).into(), shadow.into()]);
        for (color, area) in FIGURE {
            stage.paint(group, color, area.map(|it| (it as f32 * units) as i32));
        }
        stage.edit(group).set_scale(Vec2::splat(scale)).unwrap();
        stage.view.zoom = zoom;
        stage.draw()
    };
    assert_close(&picture(0.5, 2.0, 1.0), &picture(1.0, 1.0, 1.0), 1, "zoom");
    assert_close(&picture(2.0, 1.0, 0.5), &picture(1.0, 1.0, 1.0), 1, "scale");
}

#[test]
fn an_outline_does_not_show_through_a_translucent_inside() {
    let (mut stage, glass) = (Stage::new(), RED.with_alpha(0.5));
    stage.add(
        stage.root,
        stage.block(glass, [20, 20, 30, 30]).effect(Outline::new(2.0, INK).square()),
    );
    let filled = stage.model().paint(INK, [18, 18, 34, 34]);
    let is_between = |at: i32| (21..49).contains(&at);
    // A half-covered pixel counts as half a pixel further away.
    let share = |x: i32, y: i32| match [x, y].iter().any(|at| [18, 51].contains(at)) {
        true => 0.5,
        false => f32::from(!(is_between(x) && is_between(y))),
    };
    let ring = filled.map(|x, y| filled.at(x, y) * share(x, y));
    stage.expect(&ring.paint(glass, [20, 20, 30, 30]), 2, "glass");
}
