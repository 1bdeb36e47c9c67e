//! Recordability, instruction sets, and when the next frame is due.

use std::time::Duration;

use tilestage::{
    Affine2, Barrier, Container, CustomDraw, Error, Instruction, InstructionSet, NextFrame,
    NineSliceSprite, PixelRect, PixelSnap, Pixels, Reason, Recorder, RepeatingSprite,
    RetainedContainer, Sprite, TileDesc, View, uvec2, vec2,
};

use crate::stage::Stage;

impl Stage {
    fn set(&mut self) -> InstructionSet {
        self.recorder.instruction_set(&mut self.scene, self.root).unwrap()
    }

    fn next_frame(&self) -> NextFrame {
        self.recorder.next_frame(&self.scene)
    }
}

fn quads(records: std::ops::Range<usize>) -> Instruction {
    Instruction::Quads { records, texture: None }
}

#[test]
fn recordability_lists_each_barrier_and_ignores_snapping() {
    let mut stage = Stage::new();
    let group = stage.add(stage.root, RetainedContainer::new());
    for snap in [PixelSnap::None, PixelSnap::Position, PixelSnap::Geometry] {
        stage.add(group, stage.sprite().snap(snap).rotation(0.3));
    }
    stage.map(group, 2);
    assert_eq!(stage.scene.recordability(stage.root).unwrap().to_string(), "recordable");

    let inner = stage.add(stage.root, Container::new().visible(false));
    let barriers =
        [inner.any(), stage.root.any()].map(|parent| stage.add(parent, CustomDraw::new(1)));
    let found = stage.scene.recordability(stage.root).unwrap();
    assert!(!found.is_recordable());
    assert_eq!(found.barriers(), barriers.map(|node| (node.any(), Barrier::CustomDraw)));
    assert!(found.to_string().contains(&format!("{:?}: it calls the game's own", barriers[1])));
    assert!(stage.scene.recordability(group).unwrap().is_recordable());
}

#[test]
fn every_kind_of_sprite_and_packed_image_shares_one_draw() {
    let mut stage = Stage::new();
    for side in 1..=10 {
        let image = stage.assets.add_image(Pixels::filled(side * 30, 9, [9; 4])).unwrap();
        stage.add(stage.root, Sprite::new(image));
        stage.add(stage.root, NineSliceSprite::new(image));
        stage.add(stage.root, RepeatingSprite::new(image));
    }
    assert_eq!(stage.set().instructions(), [quads(0..30)]);
    assert_eq!(stage.record().draws, 1);
}

#[test]
fn a_set_splits_around_what_cannot_share_a_draw_and_prints_it() {
    let mut stage = Stage::new();
    let (root, large) = (stage.root, stage.assets.add_external_image(uvec2(8, 4)).unwrap());
    let first = stage.add(root, stage.sprite().at(1.5, 2.0).snap(PixelSnap::Geometry));
    let barrier = stage.add(root, CustomDraw::new(1));
    let second = stage.add(root, Sprite::new(large).visible(false));
    let (map, group) = (stage.map(root, 2), stage.add(root, RetainedContainer::new()));
    let set = stage.set();
    let expected = [
        quads(0..1),
        Instruction::Barrier(barrier.any(), Barrier::CustomDraw),
        Instruction::Quads { records: 1..2, texture: Some(large) },
        Instruction::Tiles(map.any()),
        Instruction::Nested(group.any()),
    ];
    assert_eq!(set.instructions(), expected);
    let text = format!(
        "draw 1 quads from the atlas
  {first:?}: at [1.5, 2], across [16, 0], down [0, 16], snap Geometry
stop for {barrier:?}: it calls the game's own draw code
draw 1 quads from an image's own texture
  {second:?}: at [0, 0], across [8, 0], down [0, 4], snap None, hidden
draw the tiles of {map:?}
replay {group:?}
"
    );
    assert_eq!(set.to_string(), text);
}

#[test]
fn records_are_in_their_retained_containers_space_and_know_no_view() {
    let mut stage = Stage::new();
    let group = stage.add(stage.root, RetainedContainer::new().at(100.3, 0.0));
    let plain = stage.add(group, Container::new().at(0.25, 0.0).snap(PixelSnap::Geometry));
    stage.add(plain, stage.sprite().at(10.0, 0.375));
    let before = stage.recorder.instruction_set(&mut stage.scene, group).unwrap();
    let shape = Affine2::from_scale_angle_translation(vec2(16.0, 16.0), 0.0, vec2(10.25, 0.375));
    assert_eq!(before.records()[0].shape, shape);

    stage.nudge(group);
    let other = stage.view.zoomed(2.7).rotated(1.0).centered_on((5.0, 5.0));
    let stats = stage.recorder.record(&mut stage.scene, &[stage.view, other]).unwrap();
    assert_eq!((stats.recordings, stats.records_patched), (0, 0));
    for node in [group.any(), plain.any()] {
        assert_eq!(stage.recorder.instruction_set(&mut stage.scene, node).unwrap(), before);
    }
    stage.scene.detach(group).unwrap();
    let detached = stage.recorder.instruction_set(&mut stage.scene, plain);
    assert!(matches!(detached, Err(Error::Detached)));
}

#[test]
fn statistics_say_what_was_recorded_and_why() {
    let mut stage = Stage::new();
    let (root, sprites) = (stage.root.any(), stage.scatter(stage.root, 2));
    assert_eq!(stage.record().reasons, [(root, Reason::New)]);
    stage.scene.insert(root, 1, CustomDraw::new(1)).unwrap();
    let stats = stage.record();
    assert_eq!((&stats.reasons[..], stats.bundle_replays), (&[(root, Reason::Structure)][..], 2));
    assert!(stats.to_string().contains("1 recordings (first node"), "{stats}");
    stage.nudge(sprites[1]);
    assert_eq!(stage.work(), (1, 0, 0));
}

#[test]
fn a_view_of_a_subtree_records_it_once() {
    let mut stage = Stage::new();
    stage.scatter(stage.root, 5);
    let hud = stage.add(stage.root, Container::new());
    stage.scatter(hud, 3);
    stage.record();
    let views = [View::of(hud, (1920, 1080)), stage.view];
    assert_eq!(stage.recorder.record(&mut stage.scene, &views[..1]).unwrap().quads, 3);
    for (view, quads) in views.into_iter().zip([3, 8]).cycle().take(4) {
        let stats = stage.recorder.record(&mut stage.scene, &[view]).unwrap();
        assert_eq!((stats.quads, stats.recordings, stats.records_patched), (quads, 0, 0));
    }
}

#[test]
fn a_recorder_that_missed_edits_starts_afresh() {
    let mut stage = Stage::new();
    let sprites = stage.scatter(stage.root, 3);
    stage.record();
    stage.scene.remove(sprites[0]).unwrap();
    Recorder::new().record(&mut stage.scene, &[]).unwrap();
    assert_eq!(stage.next_frame(), NextFrame::Now);
    assert_eq!(stage.order(stage.root), sprites[1..]);
}

#[test]
fn a_frame_is_due_after_each_change_and_never_otherwise() {
    let mut stage = Stage::new();
    let sprites = stage.scatter(stage.root, 3);
    let changes: [&dyn Fn(&mut Stage); 6] = [
        &|_| (),
        &|stage| stage.nudge(sprites[0]),
        &|stage| stage.scene.remove(sprites[1]).unwrap(),
        &|stage| stage.scene.reorder(sprites[2], 0).unwrap(),
        &|stage| drop(stage.scatter(sprites[2], 1)),
        &|stage| {
            let dot = Pixels::filled(1, 1, [0, 0, 0, 255]);
            stage.assets.update_image(stage.sheet, uvec2(0, 0), &dot).unwrap();
        },
    ];
    for change in changes {
        change(&mut stage);
        assert_eq!(stage.next_frame(), NextFrame::Now);
        stage.record();
        stage.scene.advance(Duration::from_secs(1));
        assert_eq!(stage.next_frame(), NextFrame::Never);
    }
}

#[test]
fn a_frame_is_due_at_the_next_step_of_an_animation() {
    let (mut stage, ms) = (Stage::new(), Duration::from_millis);
    let mut tiles = vec![TileDesc::new(stage.sheet, PixelRect::new(0, 0, 16, 16)); 2];
    tiles[1].animation = vec![(0, ms(100)), (1, ms(250))];
    stage.tiles = stage.assets.add_tiles(tiles).unwrap();
    let frame = stage.assets.tile_frame(stage.tiles, 1).unwrap().unwrap();
    for as_sprite in [true, false] {
        let root = stage.root;
        let node = match as_sprite {
            true => stage.add(root, Sprite::new(frame)).any(),
            false => stage.map(root, 2).any(),
        };
        for (now, due) in [(0, 100), (100, 350), (360, 450)] {
            stage.scene.set_time(ms(now));
            stage.record();
            stage.scene.set_time(ms(due - 1));
            assert_eq!(stage.next_frame(), NextFrame::At(ms(due)));
            stage.scene.advance(ms(1));
            assert_eq!(stage.next_frame(), NextFrame::Now);
            assert_eq!(stage.work(), (0, 0, 0));
        }
        stage.scene.remove(node).unwrap();
        stage.record();
        assert_eq!(stage.next_frame(), NextFrame::Never);
    }
}

#[test]
fn a_sprite_animates_after_its_still_tile_set_is_reloaded_as_an_animated_one() {
    let (mut stage, ms) = (Stage::new(), Duration::from_millis);
    let sprite = stage.add(stage.root, Sprite::empty());
    for (animated, due) in [(1, NextFrame::Never), (0, NextFrame::At(ms(100)))] {
        let mut tiles = vec![TileDesc::new(stage.sheet, PixelRect::new(0, 0, 16, 16)); 2];
        tiles[animated].animation = vec![(0, ms(100)), (1, ms(100))];
        let set = stage.assets.add_tiles(tiles).unwrap();
        let frame = stage.assets.tile_frame(set, 0).unwrap().unwrap();
        stage.scene.get_mut(sprite).unwrap().set_frame(frame).unwrap();
        stage.record();
        assert_eq!(stage.next_frame(), due);
        stage.assets.free_tile_set(set).unwrap();
    }
}
