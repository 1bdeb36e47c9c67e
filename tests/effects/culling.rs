//! Many groups, most of them out of sight.

use tilestage::{
    Clip, Color, Container, CustomDraw, Effect, Mat4, NodeId, Outline, Parallax, Recorder, Rect,
    RetainedContainer, Shadow, Shape, Sort, Vec2, Vec3, vec2,
};

use crate::gpu::assert_close;
use crate::stage::{BLUE, CLEAR, GREEN, RED, Stage};

/// Adds so many small sprites, far away, that their list is culled by small cells.
fn crowd(stage: &mut Stage, parent: NodeId) {
    for index in 0..1500 {
        let speck = stage.block(GREEN, [9000 + index % 40 * 50, index / 40 * 50, 4, 4]);
        stage.add(parent, speck.effect(Effect::Group));
    }
}

fn shadow(x: f32) -> Effect {
    Shadow::new(vec2(x, 0.0), 2.0, BLUE).into()
}

/// Adds a group this far left of the origin.
fn left(stage: &mut Stage, parent: NodeId, distance: i32, effect: Effect) -> NodeId {
    stage.add(parent, stage.block(RED, [-distance, 20, 30, 30]).effect(effect)).any()
}

/// Adds a group far to the left, and draws it once.
fn drawn_far(stage: &mut Stage, world: NodeId) -> NodeId {
    let group = left(stage, world, 2000, Effect::Group);
    stage.draw();
    group
}

/// Each way for a group whose own quad is, or was, far out of sight to show near the origin.
const CASES: [fn(&mut Stage, NodeId); 10] = [
    |stage, world| _ = left(stage, world, 400, shadow(420.0)),
    |stage, world| {
        let outer = left(stage, world, 400, Effect::Group);
        left(stage, outer, 0, shadow(420.0));
    },
    |stage, world| {
        // It stays round, so it reaches four times as many units along x.
        stage.edit(world).set_scale(vec2(0.25, 4.0)).unwrap();
        let outline = Outline::new(200.0, BLUE);
        stage.add(world, stage.block(RED, [-800, 0, 100, 8]).effect(outline));
    },
    |stage, world| {
        let group = drawn_far(stage, world);
        stage.edit(group).translate(vec2(2020.0, 0.0)).unwrap();
    },
    |stage, world| {
        let carrier = stage.add(world, RetainedContainer::new()).any();
        let between = stage.add(carrier, Container::new().effect(Effect::Group)).any();
        let group = drawn_far(stage, between);
        stage.edit(group).translate(vec2(2020.0, 0.0)).unwrap();
    },
    |stage, world| {
        let group = drawn_far(stage, world);
        stage.paint(group, GREEN, [2020, 0, 30, 30]);
    },
    |stage, world| {
        let group = drawn_far(stage, world);
        stage.edit(group).set_position(vec2(-400.0, 20.0)).unwrap();
        stage.draw();
        stage.edit(group).set_effects(&[shadow(420.0)]).unwrap();
    },
    |stage, world| {
        let group = drawn_far(stage, world);
        let parallax = Parallax { factor: Vec2::ZERO, origin: vec2(-2020.0, 0.0) };
        stage.add(group, stage.block(GREEN, [0, 0, 30, 30]).parallax(parallax));
    },
    |stage, world| {
        let group = drawn_far(stage, world);
        let matrix = Mat4::from_translation(Vec3::X * 2020.0);
        stage.add(group, Shape::rect(30.0, 30.0).matrix(matrix));
    },
    |stage, world| {
        stage.edit(world).set_clip(Some(Clip::new(-3000.0, 0.0, 99.0, 99.0))).unwrap();
        let group = left(stage, world, 0, Effect::Group);
        stage.add(group, stage.block(GREEN, [0, 0, 30, 30]).on_top(true));
    },
];

#[test]
fn culling_them_changes_no_picture_and_no_pick() {
    for (index, case) in CASES.into_iter().enumerate() {
        let [culled, whole] = [true, false].map(|is_culled| {
            let mut stage = Stage::new();
            let world = stage.add(stage.root, RetainedContainer::new()).any();
            if is_culled {
                crowd(&mut stage, world);
            }
            case(&mut stage, world);
            let (picture, view) = (stage.draw(), stage.view);
            assert!(stage.rig().stats().groups_visited < 9, "case {index}");
            let renderer = stage.rig.as_mut().unwrap().renderer();
            let hits =
                renderer.pick_rect(&mut stage.scene, &view, Rect::new(0.0, 0.0, 128.0, 128.0));
            (picture, hits.unwrap().len())
        });
        assert!(whole.0.texels().iter().any(|&pixel| pixel != CLEAR.to_rgba8()), "case {index}");
        assert_close(&culled.0, &whole.0, 0, format!("case {index}"));
        assert_eq!(culled.1, whole.1, "case {index}");
    }
}

#[test]
fn a_frame_looks_only_at_those_nearby() {
    let costs = [1500, 6000].map(|count| {
        let mut stage = Stage::new();
        let list =
            stage.add(stage.root, RetainedContainer::new().clip(Clip::new(0.0, 0.0, 99.0, 99.0)));
        for index in 0..count {
            let badge = Shape::circle(4.0).at(20.0, index as f32 * 12.0);
            stage.add(list, badge.effect(Outline::new(1.0, Color::BLACK)));
        }
        let shown = stage.record().groups_visited;
        let hit = Recorder::new().pick(&mut stage.scene, &stage.view, vec2(20.0, 24.0)).unwrap();
        assert!(hit.is_some());
        stage.edit(list).set_visible(false);
        (shown, stage.record().groups_visited)
    });
    assert!(costs[0] == costs[1] && (9..100).contains(&costs[0].0) && costs[0].1 == 0, "{costs:?}");
}

#[test]
fn one_with_a_callback_is_drawn_wherever_it_is() {
    let mut stage = Stage::new();
    let root = stage.root.any();
    crowd(&mut stage, root);
    let group = stage.add(root, stage.block(RED, [-5000, 0, 9, 9]).effect(Effect::Group));
    assert_eq!(stage.record().pictures_drawn, 0);
    stage.add(group, CustomDraw::new(1));
    assert_eq!(stage.record().pictures_drawn, 1);
}

#[test]
fn one_that_walks_through_a_sorted_forest_makes_no_bundles() {
    let mut stage = Stage::new();
    let world = stage.add(stage.root, Container::new().sort(Sort::Y));
    for index in 0..600 {
        stage.add(world, stage.block(GREEN, [40, index * 20, 8, 8]).effect(Effect::Group));
        stage.paint(world, BLUE, [60, index * 20 + 10, 8, 8]);
    }
    let hero = stage.add(world, stage.block(RED, [44, 1, 20, 4]).effect(Effect::Group));
    stage.draw();
    for y in [15, 25, 35] {
        stage.edit(hero).set_position(vec2(44.0, y as f32)).unwrap();
        let picture = stage.draw();
        assert_eq!([50, 62].map(|x| picture.get(x, y).unwrap()), [RED.to_rgba8(); 2]);
        assert_eq!(picture.get(66, 12), Some(BLUE.to_rgba8()));
        assert!(stage.rig().stats().recordings <= 1, "{}", stage.rig().stats());
    }

    // With all of it in sight, cells do not serve.
    stage.view = stage.view.zoomed(0.01);
    stage.draw();
    let stats = stage.rig().stats();
    assert_eq!((stats.quads >= 600, stats.bundle_replays, stats.recordings), (true, 0, 0));
}
