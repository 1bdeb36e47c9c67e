//! Bad values are refused and change nothing. Shapes with no area draw nothing.

use tilestage::{
    Assets, Cap, Color, Error, Gradient, NextFrame, Pixels, Recorder, Scene, Shadow, Shape, Vec2,
    vec2,
};

use crate::gpu::{Random, assert_same};
use crate::{draw, scene_of, view};

const WHITE: Color = Color::WHITE;

fn scribble(count: usize) -> Vec<Vec2> {
    let mut random = Random(4);
    (0..count).map(|_| vec2(random.float(0.0..500.0), random.float(0.0..500.0))).collect()
}

#[test]
fn a_bad_shape_is_refused_with_its_cause() {
    let rect = || Shape::rect(9.0, 9.0);
    let stops = |count| (0..count).map(|_| (0.0, WHITE));
    let cases = [
        (Shape::rect(-1.0, 9.0), "a shape's size must not be negative"),
        (Shape::circle(f32::NAN), "a shape's size must be finite"),
        (Shape::rect(1e9, 9.0), "a shape's size is 1000000000, over the limit of 16777216"),
        (Shape::pie(-1.0, 0.0, 1.0), "a radius must not be negative"),
        (Shape::arc(9.0, 0.0, f32::INFINITY), "an angle must be finite"),
        (Shape::arc(9.0, 0.0, 1.0).width(-1.0), "a stroke's width must not be negative"),
        (Shape::line(Vec2::ZERO, Vec2::NAN), "a shape's point must be finite"),
        (Shape::polygon(vec![Vec2::ZERO; (1 << 18) + 1]), "points in a shape is 262145"),
        (Shape::polygon(scribble(20_000)), "segments around a path's average point"),
        (rect().radius(-1.0), "a corner's radius must not be negative"),
        (rect().anchor(f32::NAN, 0.0), "anchor must be finite"),
        (rect().border(-1.0, WHITE), "a border's width must not be negative"),
        (rect().fill(WHITE.with_alpha(f32::NAN)), "a fill must be finite"),
        (rect().shadow(Shadow::new(Vec2::ZERO, -1.0, WHITE)), "blur must not be negative"),
        (rect().fill(Gradient::linear(Vec2::ONE, Vec2::ONE, stops(2))), "length or radius must be"),
        (rect().fill(Gradient::radial(Vec2::ONE, -1.0, stops(2))), "length or radius must be"),
        (rect().fill(Gradient::radial(Vec2::ONE, 1.0, stops(0))), "stops in a gradient must be"),
        (rect().fill(Gradient::radial(Vec2::ONE, 1.0, stops(65))), "is 65, over the limit of 64"),
        (rect().fill(Gradient::radial(Vec2::ONE, 1.0, [(f32::NAN, WHITE)])), "stop must be finite"),
    ];
    let mut scene = Scene::new(&Assets::new());
    for (shape, cause) in cases {
        let message = scene.add(scene.root(), shape).unwrap_err().to_string();
        assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    }
    scene.add(scene.root(), Shape::polyline(scribble(3000))).unwrap();
}

#[test]
fn a_refused_edit_changes_nothing() {
    let (mut scene, line) = scene_of(Shape::line(Vec2::ZERO, vec2(20.0, 0.0)));
    let (view, mut recorder) = (view(&scene), Recorder::new());
    recorder.record(&mut scene, &[view]).unwrap();
    let mut shape = scene.get_mut(line).unwrap();
    let before = format!("{:?}", *shape);
    assert!(matches!(shape.set_width(-1.0), Err(Error::Negative(_))));
    assert!(matches!(shape.set_points([Vec2::NAN]), Err(Error::NotFinite(_))));
    assert!(matches!(shape.set_points(scribble(20_000)), Err(Error::Limit { .. })));
    assert!(matches!(shape.set_fill(WHITE.with_alpha(-1.0)), Err(Error::Negative(_))));
    assert!(matches!(shape.set_size(Vec2::ONE), Err(Error::WrongKind { .. })));
    assert!(matches!(shape.set_angles(0.0, 1.0), Err(Error::WrongKind { .. })));
    assert_eq!(format!("{:?}", *shape), before);
    assert_eq!(recorder.next_frame(&scene), NextFrame::Never);
}

#[test]
fn a_shape_with_no_area_draws_and_contains_nothing() {
    let none: [Vec2; 0] = [];
    let cases = [
        Shape::rect(0.0, 9.0),
        Shape::ellipse(9.0, 0.0),
        Shape::pie(9.0, 1.0, 0.0),
        Shape::pie(0.0, 0.0, 1.0),
        Shape::arc(9.0, 0.0, 1.0).width(0.0),
        Shape::polyline(none).cap(Cap::Round),
        Shape::line(Vec2::ZERO, Vec2::ZERO).width(9.0),
        Shape::line(Vec2::ZERO, Vec2::ONE).width(0.0),
        Shape::polygon(none),
        Shape::polygon([Vec2::ZERO, Vec2::ONE, Vec2::ONE]),
    ];
    let (blank, shadow) = (Pixels::filled(128, 128, [0; 4]), Shadow::new(Vec2::ONE, 3.0, WHITE));
    for (index, shape) in cases.into_iter().enumerate() {
        let shape = shape.border(2.0, WHITE).shadow(shadow).at(30.5, 30.5);
        assert_same(&draw(shape.clone(), 1.0), &blank, index);
        let (scene, shape) = scene_of(shape);
        assert!(!scene.get(shape).unwrap().contains(Vec2::ZERO), "{index}");
    }
    for shape in [Shape::rect(9.0, 9.0), Shape::circle(9.0)] {
        let shape = shape.at(30.5, 30.5);
        assert_same(&draw(shape.clone().scale(vec2(1.0, 0.0)), 1.0), &blank, "flat");
        assert_same(&draw(shape.visible(false), 1.0), &blank, "hidden");
    }
}

#[test]
fn the_largest_shapes_fill_the_screen() {
    let (side, full) = (16_777_216.0, Pixels::filled(128, 128, [255; 4]));
    let cases = [
        Shape::rect(side, side).anchor(0.5, 0.5).radius(f32::MAX),
        Shape::ellipse(side, side / 2.0),
        Shape::line(Vec2::splat(-side), Vec2::splat(side)).width(side),
        Shape::polygon([(-side, -side), (side, -side), (0.0, side)]),
        Shape::rect(128.0, 128.0).fill(Color::BLACK).border(side, WHITE),
    ];
    for (index, shape) in cases.into_iter().enumerate() {
        assert_same(&draw(shape, 1.0), &full, index);
    }
}
