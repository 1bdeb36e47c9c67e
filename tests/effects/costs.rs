//! What effects cost, in counts.

use std::time::Duration;

use tilestage::{
    Barrier, Blend, Color, ColorMatrix, Container, Effect, Instruction, Mask, Outline, Parallax,
    Recorder, Shadow, View, vec2,
};

use crate::gpu::{Rig, gpu};
use crate::stage::{BLUE, RED, Stage};

const OUTLINE: Effect = Effect::Outline(Outline::new(1.0, BLUE));

#[test]
fn each_is_a_barrier_with_recordings_inside_and_around() {
    let node = Container::new;
    for (node, why) in [
        (node().effect(Effect::Group), Barrier::Group),
        (node().effect(Mask::Inside), Barrier::Mask),
        (node().effect(Effect::Blur(2.0)), Barrier::Filter),
        (node().effect(ColorMatrix::inverted()), Barrier::Filter),
        (node().effect(OUTLINE), Barrier::Filter),
        (node().effect(Shadow::new(vec2(1.0, 1.0), 2.0, BLUE)), Barrier::Filter),
        (node().blend(Blend::Overlay), Barrier::Backdrop),
    ] {
        let mut stage = Stage::new();
        stage.paint(stage.root, RED, [0, 0, 9, 9]);
        let group = stage.add(stage.root, node);
        stage.paint(group, RED, [0, 0, 9, 9]);
        stage.paint(stage.root, RED, [0, 0, 9, 9]);
        assert_eq!(stage.scene.recordability(stage.root).unwrap().barriers(), [(group.any(), why)]);

        let mut recorder = Recorder::new();
        let around = recorder.instruction_set(&mut stage.scene, stage.root).unwrap();
        assert_eq!(around.instructions()[1], Instruction::Barrier(group.any(), why));
        assert_eq!((around.instructions().len(), around.records().len()), (3, 2));
        assert_eq!(recorder.instruction_set(&mut stage.scene, group).unwrap().records().len(), 1);
    }
}

#[test]
fn only_a_change_to_the_picture_draws_it_again_and_nothing_records() {
    let mut stage = Stage::new();
    let hero = stage.add(stage.root, stage.block(RED, [20, 20, 16, 16]).effect(OUTLINE));
    let hat = stage.paint(hero, BLUE, [4, -4, 8, 4]);
    let other = stage.paint(stage.root, BLUE, [0, 0, 9, 9]);
    assert_eq!(stage.record().pictures_drawn, 1);
    type Edit<'a> = &'a dyn Fn(&mut Stage);
    let edits: [(&str, u32, Edit); 10] = [
        ("pan", 0, &|it| it.view = it.view.centered_on((30.3, 41.7))),
        ("move", 0, &|it| it.edit(hero).translate(vec2(3.3, 0.4)).unwrap()),
        ("fade", 0, &|it| it.edit(hero).set_opacity(0.5).unwrap()),
        ("sibling", 0, &|it| it.edit(other).translate(vec2(3.0, 0.0)).unwrap()),
        ("time", 0, &|it| it.scene.advance(Duration::from_secs(1))),
        ("the same effects", 0, &|it| it.edit(hero).set_effects(&[OUTLINE]).unwrap()),
        ("other effects", 1, &|it| it.edit(hero).set_effects(&[Effect::Blur(2.0)]).unwrap()),
        ("child", 1, &|it| it.edit(hat).translate(vec2(1.0, 0.0)).unwrap()),
        ("own quad", 1, &|it| it.edit(hero).set_self_tint(BLUE).unwrap()),
        ("zoom", 1, &|it| it.view.zoom = 1.5),
    ];
    for (what, drawn, edit) in edits {
        edit(&mut stage);
        let (first, second) = (stage.record(), stage.record());
        assert_eq!((first.pictures_drawn, first.recordings), (drawn, 0), "{what}");
        assert_eq!((second.pictures_drawn, second.offscreen_passes), (0, 0), "{what}");
    }
}

#[test]
fn an_edit_draws_only_the_groups_that_hold_it() {
    let mut stage = Stage::new();
    let outer = stage.group(stage.root, &[Effect::Blur(2.0)]);
    let (first, _) = stage.figure(outer, &[OUTLINE]);
    stage.figure(outer, &[OUTLINE]);
    assert_eq!(stage.record().pictures_drawn, 3);
    stage.edit(first).translate(vec2(5.0, 0.0)).unwrap();
    assert_eq!(stage.record().pictures_drawn, 1);
    stage.paint(first, RED, [0, 0, 9, 9]);
    assert_eq!(stage.record().pictures_drawn, 2);
}

#[test]
fn one_that_is_hidden_or_out_of_reach_costs_no_draw() {
    let mut stage = Stage::new();
    stage.add(stage.root, stage.block(RED, [-60, 0, 16, 16]).effect(Effect::Blur(8.0)));
    stage.add(stage.root, stage.block(RED, [0, 0, 16, 16]).effect(OUTLINE).opacity(0.0));
    stage.add(stage.root, stage.block(RED, [0, 0, 16, 16]).blend(Blend::Overlay).visible(false));
    let stats = stage.record();
    assert_eq!((stats.draws, stats.offscreen_passes), (0, 0));
}

#[test]
fn thousands_share_their_passes_and_draws() {
    let mut stage = Stage::new();
    stage.view = View::of(stage.root, (1600, 1000));
    for index in 0..4000 {
        let area = [index % 80 * 20, index / 80 * 20, 16, 16];
        stage.add(stage.root, stage.block(RED, area).effect(OUTLINE));
    }
    let first = stage.record();
    assert_eq!(first.pictures_drawn, 4000);
    assert!(first.offscreen_passes < 30, "{} passes", first.offscreen_passes);
    let second = stage.record();
    assert!(second.draws < 10 && second.offscreen_passes == 0, "{second}");
}

#[test]
fn pictures_that_alternate_share_draws_and_keep_their_order() {
    let (mut stage, mut random) = (Stage::new(), crate::gpu::Random(3));
    let mut model = stage.model();
    for index in 0..300 {
        let [red, green, blue, _] = random.rgba();
        let (color, area) =
            (Color::rgba8(red, green, blue, 255), [random.int(0..120), random.int(0..120), 5, 5]);
        let blend = [Blend::Normal, Blend::Replace][index % 2];
        stage.add(stage.root, stage.block(color, area).effect(Effect::Group).blend(blend));
        model = model.paint(color, area);
    }
    for frame in ["new", "kept"] {
        stage.expect(&model, 0, frame);
    }
    assert!(stage.rig().stats().draws < 100, "{}", stage.rig().stats());
}

#[test]
fn textures_are_pooled_and_given_back() {
    let mut stage = Stage::new();
    stage.rig = Some(Rig::fresh(gpu()));
    stage.paint(stage.root, RED, [0, 0, 9, 9]);
    let bytes = |stage: &mut Stage| {
        stage.draw();
        stage.rig().stats().gpu_bytes
    };
    let (before, mut seen) = (bytes(&mut stage), Vec::new());
    for step in 0..12 {
        let (group, _) = stage.figure(stage.root, &[OUTLINE, Effect::Blur(2.0 + step as f32)]);
        seen.push(bytes(&mut stage));
        stage.scene.remove(group).unwrap();
    }
    assert!(
        seen[0] > before + (1 << 20) && seen.iter().all(|&bytes| bytes < seen[0] + 4096),
        "{seen:?}"
    );
    let after = (0..125).map(|_| bytes(&mut stage)).last().unwrap();
    assert!(after < before + (1 << 19), "{after} bytes, from {before}");
}

#[test]
fn one_that_holds_parallax_is_reused_until_the_camera_moves() {
    let mut stage = Stage::new();
    let (world, _) = stage.figure(stage.root, &[Effect::Blur(4.0)]);
    stage.add(world, stage.block(RED, [0, 0, 9, 9]).parallax(Parallax::new(vec2(0.5, 0.5))));
    let drawn = [0.0, 0.0, 9.0, 9.0].map(|x| {
        stage.view = stage.view.centered_on((x, 40.0));
        stage.record().pictures_drawn
    });
    assert_eq!(drawn, [1, 0, 1, 0]);
}
