//! One scene with every form, for tests that compare two routes to a picture.

use std::f32::consts::{PI, TAU};

use tilestage::{
    Assets, Cap, Color, Container, Gradient, Node, NodeId, PixelSnap, Scene, Shadow, Shape, Vec2,
    View, vec2,
};

use crate::gpu::{Rig, assert_pixels, save};

pub fn star(points: usize, inner: f32, outer: f32) -> Vec<Vec2> {
    let corner = |index: usize| {
        Vec2::from_angle(index as f32 * PI / points as f32 + 0.3) * [outer, inner][index % 2]
    };
    (0..points * 2).map(corner).collect()
}

pub fn shapes() -> Vec<Node<Shape>> {
    let [blue, gold, red, ink] = [0x3070d0, 0xf0b030, 0xd04040, 0x202838].map(Color::hex);
    let shadow = Shadow::new(vec2(2.0, 3.0), 5.0, Color::BLACK.with_alpha(0.6));
    let stops = [(0.0, Color::WHITE), (0.4, gold), (1.0, red)];
    let rect = || Shape::rect(40.0, 30.0).anchor(0.5, 0.5).fill(blue);
    let zigzag = [(-20.0, 14.0), (-8.0, -16.0), (4.0, 16.0), (20.0, -8.0), (-18.0, -4.0)];
    let wave = (0..=200).map(|x| vec2(x as f32 * 0.2 - 20.0, (x as f32 * 0.05).sin() * 9.0));
    vec![
        rect().border(1.0, ink),
        rect().radius(8.0).border(2.0, ink).shadow(shadow),
        rect().radii([0.0, 15.0, 4.0, 10.0]).fill(Gradient::vertical(gold, red)),
        rect().radius(5.0).border(1.0, ink).rotation(0.4).shadow(shadow).opacity(0.5),
        rect().fill(Gradient::horizontal(red, Color::TRANSPARENT)).skew(vec2(0.4, 0.0)),
        rect().radius(3.0).shadow(Shadow::new(vec2(2.0, 2.0), 0.0, ink).spread(1.0)),
        Shape::circle(18.0).fill(Gradient::radial(vec2(0.35, 0.35), 0.7, stops)).shadow(shadow),
        Shape::ellipse(48.0, 20.0).fill(gold).border(3.0, ink).rotation(-0.5),
        Shape::arc(16.0, -PI / 2.0, 4.5).width(6.0).cap(Cap::Round).fill(blue).shadow(shadow),
        Shape::arc(16.0, 0.5, -4.0).width(8.0).cap(Cap::Square).fill(gold).border(1.0, ink),
        Shape::pie(20.0, 0.6, TAU - 1.2).fill(gold).border(1.5, ink),
        Shape::arc(9.0, 0.0, TAU).width(0.5).fill(ink).scale(vec2(2.5, 1.0)),
        Shape::polyline(zigzag).width(6.0).fill(red.with_alpha(0.5)),
        Shape::polyline(zigzag).width(4.0).cap(Cap::Round).fill(blue).shadow(shadow),
        Shape::polyline(star(3, 8.0, 22.0)).closed(true).fill(ink),
        Shape::polyline(wave).width(5.0).fill(Gradient::horizontal(blue, red)),
        Shape::polygon(star(5, 10.0, 22.0)).fill(gold).border(1.5, ink).shadow(shadow),
        Shape::polygon(zigzag).fill(blue),
    ]
}

/// Lays the shapes out in 360 x 180 units.
pub fn add_all(scene: &mut Scene, parent: NodeId) {
    for (shape, index) in shapes().into_iter().zip(0..) {
        let place = vec2((index % 6) as f32, (index / 6) as f32) * 60.0 + 30.0;
        scene.add(parent, shape.position(place)).unwrap();
    }
}

#[test]
fn a_pan_over_snapped_shapes_shifts_the_picture_by_whole_pixels() {
    let mut scene = Scene::new(&Assets::new());
    let group = scene.add(scene.root(), Container::new().snap(PixelSnap::Geometry)).unwrap();
    add_all(&mut scene, group.any());
    let mut rig = Rig::new().with_clear(Color::hex(0xe8e8e0));
    for factor in [1.0, 1.25, 2.0] {
        let size = (vec2(360.0, 180.0) * factor as f32).as_uvec2();
        let view = View::of(scene.root(), size).with_scale_factor(factor);
        let still = rig.draw(&mut scene, view.centered_on((180.0, 90.0)));
        save(&still, &format!("x{factor}"));
        let panned = rig.draw(&mut scene, view.centered_on((180.0 + 7.2 / factor, 90.0)));
        assert_eq!(rig.stats().draws, 1);
        assert_ne!(still, panned);
        assert_pixels(&panned, 0, factor, |x, y| still.get(x + 7, y));
    }
}
