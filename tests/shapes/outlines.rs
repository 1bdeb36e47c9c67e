//! Edges against distances that are found the slow way, and against `contains`.

use std::f32::consts::TAU;

use tilestage::{Cap, Color, Node, Recorder, Shadow, Shape, Vec2, View, vec2};

use crate::gallery::{shapes, star};
use crate::gpu::{Random, Rig, assert_pixels};
use crate::{alphas, centre, draw, grey, scene_of, view};

fn distance_to(points: &[Vec2], p: Vec2) -> f32 {
    let to_segment = |(&a, &b): (&Vec2, &Vec2)| {
        p.distance(
            a.lerp(b, ((p - a).dot(b - a) / a.distance_squared(b).max(1e-12)).clamp(0.0, 1.0)),
        )
    };
    points.iter().zip(&points[1..]).map(to_segment).fold(f32::MAX, f32::min)
}

/// Negative inside a ring of points, by the angle that it turns through about `p`.
fn signed_distance(ring: &[Vec2], p: Vec2) -> f32 {
    let angle: f32 = ring.iter().zip(&ring[1..]).map(|(&a, &b)| (a - p).angle_to(b - p)).sum();
    distance_to(ring, p) * if (angle / TAU).round() as i32 % 2 == 0 { 1.0 } else { -1.0 }
}

fn curve(centre: Vec2, radii: Vec2, start: f32, sweep: f32) -> Vec<Vec2> {
    let point = |step| centre + radii * Vec2::from_angle(start + sweep * step as f32 / 100.0);
    (0..=100).map(point).collect()
}

/// Checks the outer edge, and the inner edge of a border, of a shape within 30 units of its origin.
#[track_caller]
fn assert_outline(what: &str, shape: Node<Shape>, mut ring: Vec<Vec2>) {
    ring.push(ring[0]);
    let (at, turn) = (vec2(31.3, 32.6), 0.35);
    let shape = shape.position(at).rotation(turn);
    for zoom in [1.0, 1.25, 2.0] {
        let filled = alphas(&draw(shape.clone(), zoom.into()));
        let hollow = shape.clone().fill(Color::TRANSPARENT).border(2.0, Color::WHITE);
        let hollow = alphas(&draw(hollow, zoom.into()));
        let near = |x, y| {
            let p = Vec2::from_angle(-turn).rotate(centre(x, y) / zoom - at);
            ((x + y) % 3 == 0)
                .then(|| if p.length() > 32.0 { 9.0 } else { signed_distance(&ring, p) })
        };
        let covered = |distance: f32| (0.5 - distance * zoom).clamp(0.0, 1.0);
        assert_pixels(&filled, 9, format!("{what} at {zoom}"), |x, y| {
            Some(grey(covered(near(x, y)?)))
        });
        assert_pixels(&hollow, 9, format!("{what}'s border at {zoom}"), |x, y| {
            near(x, y).map(|distance| grey(covered(distance) - covered(distance + 2.0)))
        });
    }
}

#[test]
fn each_corner_of_a_rectangle_has_its_own_radius() {
    let radii = [4.0, 15.0, 9.0, 6.0];
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(Vec2::from);
    let ring = (0..4).flat_map(|index| {
        let (radius, start) = (radii[index], (index + 2) as f32 * TAU / 4.0);
        curve(corners[index] * (vec2(22.0, 15.0) - radius), Vec2::splat(radius), start, TAU / 4.0)
    });
    let rect = Shape::rect(44.0, 30.0).anchor(0.5, 0.5).radii([4.0, 1e30, 9.0, 6.0]);
    assert_outline("a rectangle", rect, ring.collect());
}

#[test]
fn ellipses_follow_the_true_distance() {
    for radii in [vec2(20.0, 20.0), vec2(28.0, 8.0), vec2(12.0, 25.0)] {
        let ellipse = Shape::ellipse(radii.x * 2.0, radii.y * 2.0);
        assert_outline("an ellipse", ellipse, curve(Vec2::ZERO, radii, 0.0, TAU));
    }
}

#[test]
fn arcs_and_pies_span_their_angles() {
    let circle = |radius, start, sweep| curve(Vec2::ZERO, Vec2::splat(radius), start, sweep);
    for (start, sweep) in [(0.3, 1.2), (2.0, -4.6)] {
        let pie = [circle(24.0, start, sweep), vec![Vec2::ZERO]].concat();
        assert_outline("a pie", Shape::pie(24.0, start, sweep), pie);
        let band = [circle(24.0, start, sweep), circle(16.0, start + sweep, -sweep)].concat();
        assert_outline("an arc", Shape::arc(20.0, start, sweep).width(8.0), band);
    }
    assert_outline("a whole pie", Shape::pie(24.0, 1.0, 9.0), circle(24.0, 0.0, TAU));
}

#[test]
fn polygons_may_be_concave_or_cross_themselves() {
    let mut points = star(7, 11.0, 28.0);
    assert_outline("a star", Shape::polygon(points.clone()), points.clone());
    points.reverse();
    assert_outline("a star the other way round", Shape::polygon(points.clone()), points);
    let crossed: Vec<_> = (0..5).map(|at| Vec2::from_angle(at as f32 * TAU * 0.4) * 28.0).collect();
    assert_outline("a pentagram", Shape::polygon(crossed.clone()), crossed);
}

#[test]
fn a_flat_cap_ends_at_the_point_or_half_a_width_past_it() {
    for (cap, x) in [(Cap::Butt, 20.0), (Cap::Square, 24.0)] {
        let ring = [(-x, -4.0), (x, -4.0), (x, 4.0), (-x, 4.0)].map(Vec2::from);
        // Points so dense that their joins would stand out of the end.
        for count in [1, 200] {
            let points = (0..=count).map(|at| vec2(at as f32 * 40.0 / count as f32 - 20.0, 0.0));
            let found =
                alphas(&draw(Shape::polyline(points).width(8.0).cap(cap).at(40.3, 30.0), 2.0));
            assert_pixels(&found, 3, format!("{cap:?} of {count}"), |x, y| {
                let p = centre(x, y) / 2.0 - vec2(40.3, 30.0);
                let inside = (ring[2] - p.abs()).min_element() * 2.0;
                ((p.y.abs() - 4.0).abs() > 1.0).then(|| grey(inside + 0.5))
            });
        }
    }
}

#[test]
fn a_translucent_stroke_is_blended_once_at_any_zoom() {
    let mut random = Random(5);
    let mut point = || vec2(random.float(0.0..1000.0), random.float(0.0..1000.0));
    // Out and back over the same ground, so that its pieces overlap.
    let mut points = vec![Vec2::ZERO, vec2(1000.0, 990.0), vec2(4.0, 0.0)];
    points.extend((0..6).map(|_| point()));
    let stroke = Shape::polyline(points.clone()).width(6.0).cap(Cap::Round);
    let (mut scene, _) = scene_of(stroke.fill(Color::WHITE.with_alpha(0.5)));
    let mut rig = Rig::new();
    for (zoom, turn) in [(0.01, 0.0), (0.125, 0.0), (0.3, 0.7), (2.0, 2.0)] {
        let view = view(&scene).centered_on((500.0, 500.0)).zoomed(zoom).rotated(turn);
        let found = alphas(&rig.draw(&mut scene, view));
        assert!(rig.stats().quads > 1, "the stroke is one piece");
        assert_pixels(&found, 1, zoom, |x, y| {
            let distance = distance_to(&points, view.screen_to_world(centre(x, y)).as_vec2());
            let before = |edge: f32| (0.5 + (edge - distance) * zoom as f32).clamp(0.0, 1.0);
            Some(grey((before(3.0) - before(-3.0)) * 0.5))
        });
    }
}

#[test]
fn paths_of_the_most_points_are_drawn_whole() {
    let count = 1 << 18;
    let points = (0..count).map(|at| Vec2::from_angle(at as f32 * TAU / count as f32) * 5000.0);
    let stroke = Shape::polyline(points.clone()).closed(true).width(300.0);
    for (shape, inner, outer) in [(stroke, 48.5, 51.5), (Shape::polygon(points), -9.0, 50.0)] {
        let found = alphas(&draw(shape.at(6400.0, 6400.0), 0.01));
        assert_pixels(&found, 3, inner, |x, y| {
            let radius = centre(x, y).distance(Vec2::splat(64.0));
            Some(grey((outer - radius).min(radius - inner) + 0.5))
        });
    }
}

#[test]
fn a_hairline_keeps_its_weight_wherever_it_is() {
    for y in [10.0, 10.3, 10.5] {
        let line = Shape::line(vec2(0.0, y), vec2(50.0, y)).width(0.25);
        for shape in [line, Shape::rect(50.0, 0.25).at(0.0, y)] {
            let found = draw(shape, 1.0);
            let weight: u32 = (5..15).map(|y| u32::from(found.get(20, y).unwrap()[3])).sum();
            assert!(weight.abs_diff(64) <= 1, "{weight} at {y}");
        }
    }
}

#[test]
fn a_speck_weighs_about_its_area() {
    for place in [10.0, 10.3, 10.5] {
        let found = draw(Shape::circle(0.25).at(place, 10.4), 1.0);
        let weight: u32 = found.texels().iter().map(|pixel| u32::from(pixel[3])).sum();
        assert!((35..=75).contains(&weight), "{weight} at {place}, for an area of 50");
    }
}

#[test]
fn a_shape_contains_what_it_draws() {
    let extra = [
        Shape::line(Vec2::ONE, Vec2::ONE).width(20.0).cap(Cap::Round),
        Shape::line(Vec2::ONE, Vec2::ONE).width(20.0).cap(Cap::Square),
        Shape::arc(5.0, 1.0, 2.0).width(24.0),
        Shape::pie(20.0, 0.0, 2.0).anchor(0.3, 0.6).pivot(vec2(3.0, -2.0)),
        Shape::ellipse(30.0, 12.0).scale(vec2(-1.0, 3.0)),
    ];
    let mut rig = Rig::new();
    for (index, shape) in shapes().into_iter().chain(extra).enumerate() {
        let (mut scene, shape) = scene_of(shape.fill(Color::WHITE).opacity(1.0));
        scene.get_mut(shape).unwrap().set_shadow(None).unwrap();
        let view = View::of(scene.root(), (192, 192)).centered_on((0.0, 0.0)).zoomed(3.0);
        let (found, mut inside) = (rig.draw(&mut scene, view), 0);
        let bounds = scene.local_bounds(shape).unwrap();
        for (x, y) in (0..192).flat_map(|y| (0..192).map(move |x| (x, y))) {
            let point = scene.screen_to_local(shape, &view, centre(x, y)).unwrap().as_vec2();
            let (alpha, contains) =
                (found.get(x, y).unwrap()[3], scene.get(shape).unwrap().contains(point));
            assert!(
                if contains { alpha > 60 } else { alpha < 160 },
                "shape {index}: {alpha} at {point}"
            );
            assert!(alpha == 0 || bounds.grown(0.34).contains(point), "shape {index} at {point}");
            inside += usize::from(contains);
        }
        assert!(inside > 300, "shape {index}");
    }
}

#[test]
fn a_pick_finds_the_outline_but_not_the_box_or_the_shadow() {
    let shadow = Shadow::new(vec2(0.0, 40.0), 4.0, Color::BLACK);
    let (mut scene, disc) = scene_of(Shape::circle(20.0).shadow(shadow).at(90.0, 30.0));
    let line = Shape::line(Vec2::ZERO, Vec2::splat(900.0)).width(6.0);
    let line = scene.add(scene.root(), line).unwrap();
    let (view, mut recorder) = (view(&scene), Recorder::new());
    let mut at = |x, y| recorder.pick(&mut scene, &view, vec2(x, y)).unwrap().map(|hit| hit.node);
    assert_eq!([at(100.0, 40.0), at(51.0, 50.0)], [Some(disc.any()), Some(line.any())]);
    assert_eq!([at(108.0, 12.0), at(90.0, 70.0), at(56.0, 50.0)], [None; 3]);
}
