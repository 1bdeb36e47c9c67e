//! Transforms, bounds, and conversion between local, world and screen space.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use tilestage::{
    Container, DVec2, Node, Parallax, PixelRect, Placements, Rect, RetainedContainer, SpriteBatch,
    Vec2, View, dvec2, vec2,
};

use crate::gpu::Random;
use crate::stage::Stage;

#[track_caller]
fn assert_near(found: impl Into<DVec2>, expected: impl Into<DVec2>) {
    let (found, expected) = (found.into(), expected.into());
    assert!(found.abs_diff_eq(expected, 1e-3), "{found} is not {expected}");
}

#[test]
fn each_property_moves_a_point_as_documented() {
    let lean = f64::from(FRAC_PI_4).sin();
    let cases = [
        (Container::new().at(10.0, 20.0), (12.0, 21.0)),
        (Container::new().rotation(FRAC_PI_2), (-1.0, 2.0)),
        (Container::new().scale(vec2(3.0, -2.0)), (6.0, -2.0)),
        (Container::new().skew(vec2(FRAC_PI_4, 0.0)), (2.0 + lean, lean)),
        (Container::new().skew(vec2(0.0, FRAC_PI_4)), (2.0 * lean, 1.0 + 2.0 * lean)),
        (Container::new().pivot(vec2(2.0, 0.0)).rotation(FRAC_PI_2).at(5.0, 5.0), (4.0, 5.0)),
        (Container::new().scale(vec2(2.0, 1.0)).rotation(FRAC_PI_2), (-1.0, 4.0)),
    ];
    let mut stage = Stage::new();
    for (node, expected) in cases {
        let node = stage.add(stage.root, node);
        assert_near(stage.scene.local_to_world(node, (2.0, 1.0)).unwrap(), expected);
        assert_near(stage.scene.world_to_local(node, expected).unwrap(), (2.0, 1.0));
    }
}

fn any_transform(random: &mut Random) -> Node<Container> {
    let mut pair = |low, high| vec2(random.float(low..high), random.float(low..high));
    let (position, pivot, scale) = (pair(-50.0, 50.0), pair(-9.0, 9.0), pair(0.5, 2.0));
    let (skew, mirror) = (pair(-0.5, 0.5), pair(-1.0, 1.0).signum());
    let node = Container::new().position(position).pivot(pivot).scale(scale * mirror);
    node.skew(skew).rotation(random.float(-4.0..4.0))
}

#[test]
fn reparenting_can_keep_the_world_transform() {
    let (mut stage, random) = (Stage::new(), &mut Random(3));
    for _ in 0..200 {
        let [old, new] = [(); 2].map(|()| stage.add(stage.root, any_transform(random)));
        let node = stage.add(old, any_transform(random));
        let before = stage.scene.world_from_local(node).unwrap();
        stage.scene.reparent_keeping_world(node, new).unwrap();
        assert_eq!(stage.scene.parent(node).unwrap(), Some(new.any()));
        assert!(stage.scene.world_from_local(node).unwrap().abs_diff_eq(before, 1e-3));
    }
}

#[test]
fn bounds_cover_visible_descendants_of_every_kind() {
    for retained in [false, true] {
        let mut stage = Stage::new();
        let group = Container::new().at(100.0, 0.0).scale(Vec2::splat(2.0)).retained(retained);
        let group = stage.add(stage.root, group);
        assert!(stage.scene.local_bounds(group).unwrap().is_empty());
        stage.add(group, stage.sprite().anchor(0.5, 1.0).rotation(FRAC_PI_2));
        stage.add(group, stage.sprite().at(-500.0, 0.0).visible(false));
        assert_eq!(stage.scene.local_bounds(group).unwrap(), Rect::new(0.0, -8.0, 16.0, 16.0));

        stage.map(group, 3);
        let batch = stage.add(group, SpriteBatch::new(stage.sheet));
        let items = Placements::Rects(&[Rect::new(-10.0, 0.0, 1.0, 1.0)]);
        stage.scene.get_mut(batch).unwrap().refill(items, None, None).unwrap();
        assert_eq!(stage.scene.local_bounds(group).unwrap(), Rect::new(-10.0, -8.0, 58.0, 56.0));
        assert_eq!(stage.scene.world_bounds(group).unwrap(), Rect::new(80.0, -16.0, 116.0, 112.0));
    }
}

#[test]
fn a_view_maps_the_world_to_its_viewport() {
    let mut stage = Stage::new();
    let node = stage.add(stage.root, Container::new().at(110.0, 50.0));
    assert_near(stage.view.world_to_screen((7.0, 9.0)), (7.0, 9.0));
    let view = stage.view.in_viewport(PixelRect::new(200, 100, 400, 200));
    let view = view.centered_on((100.0, 50.0)).zoomed(2.0).with_scale_factor(2.0);
    assert_eq!(view.world_bounds(), Rect::new(50.0, 25.0, 100.0, 50.0));
    for (view, expected) in [(view, (440.0, 200.0)), (view.rotated(FRAC_PI_2), (400.0, 160.0))] {
        let on_screen = stage.scene.local_to_screen(node, &view, DVec2::ZERO).unwrap();
        assert_near(on_screen, expected);
        assert_near(view.screen_to_world(on_screen), (110.0, 50.0));
        assert_near(stage.scene.screen_to_local(node, &view, on_screen).unwrap(), DVec2::ZERO);
    }
}

#[test]
fn nested_parallax_factors_multiply_on_the_screen_and_leave_the_world_alone() {
    let mut stage = Stage::new();
    let layer = RetainedContainer::new().parallax(Parallax::new(vec2(0.5, 1.0)));
    let layers = stage.nest(stage.root, layer, 2);
    let view = View::of(stage.root, (100, 100)).centered_on((40.0, 40.0));
    for (layer, x) in layers.into_iter().zip([30.0, 40.0]) {
        assert_near(stage.scene.local_to_screen(layer, &view, DVec2::ZERO).unwrap(), (x, 10.0));
        assert_eq!(stage.scene.local_to_world(layer, DVec2::ZERO).unwrap(), DVec2::ZERO);
    }
}

#[test]
fn conversions_keep_fractions_far_from_the_origin() {
    let mut stage = Stage::new();
    let far = stage.add(stage.root, Container::new().at(1.6e8, 0.0));
    let near = stage.add(far, Container::new().at(0.25, 0.0));
    let view = View::of(stage.root, (100, 100)).centered_on(dvec2(1.6e8 - 0.125, 0.0));
    assert_eq!(stage.scene.local_to_screen(near, &view, DVec2::ZERO).unwrap().x, 50.375);
}

#[test]
fn a_mirrored_node_stays_upright_when_it_changes_parent() {
    let mut stage = Stage::new();
    for scale in [vec2(-1.0, 1.0), vec2(1.0, -2.0), vec2(-3.0, -1.0), Vec2::ONE] {
        for mirror in [Vec2::ONE, vec2(-1.0, 1.0)] {
            let parent = stage.add(stage.root, Container::new().scale(mirror).at(5.0, 7.0));
            let hero = stage.add(stage.root, stage.sprite().scale(scale));
            stage.scene.reparent_keeping_world(hero, parent).unwrap();
            let hero = stage.scene.get(hero).unwrap();
            assert_eq!((hero.scale(), hero.rotation()), (scale * mirror, 0.0));
        }
    }
}
