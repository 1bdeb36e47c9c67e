//! What is recorded after any edits, with no GPU.

use tilestage::{
    Affine2, Barrier, Instruction, NodeId, PixelSnap, Recorder, Shape, Text, TileLayer, View,
};

use crate::picks::assert_same_picks;
use crate::script::for_scripts;
use crate::world::World;

/// A step of a recording, with nested ones written out, in terms that all worlds share.
#[derive(Debug, PartialEq)]
enum Drawn {
    Quad { shape: Affine2, snap: PixelSnap, visible: bool, own_texture: bool },
    Tiles,
    Barrier,
}

fn flatten(world: &mut World, recorder: &mut Recorder, node: NodeId) -> Vec<(NodeId, Drawn)> {
    let (set, mut all) = (recorder.instruction_set(&mut world.scene, node).unwrap(), Vec::new());
    for instruction in set.instructions() {
        match instruction.clone() {
            Instruction::Quads { records, texture } => {
                all.extend(set.records()[records].iter().map(|record| {
                    let (shape, snap, visible) = (record.shape, record.snap, record.visible);
                    let own_texture = texture.is_some();
                    (record.node, Drawn::Quad { shape, snap, visible, own_texture })
                }));
            }
            Instruction::Tiles(node) => all.push((node, Drawn::Tiles)),
            Instruction::Barrier(node, Barrier::CustomDraw) => all.push((node, Drawn::Barrier)),
            Instruction::Nested(node) | Instruction::Barrier(node, _) => {
                all.extend(flatten(world, recorder, node));
            }
            other => panic!("unknown instruction {other:?}"),
        }
    }
    all
}

fn record(world: &mut World, recorder: &mut Recorder) -> Vec<(NodeId, Drawn)> {
    let views = world.views(View::of(world.root(), (64, 64)));
    recorder.record(&mut world.scene, &views).unwrap();
    flatten(world, recorder, world.root())
}

/// Records a frame in which only some nodes are shown on their own, now and then for a stranger.
/// A pick may come before it, or in its place.
fn passing_frame(world: &mut World, recorder: &mut Recorder) {
    let view = View::of(world.root(), (64, 64));
    if !world.maybe_pick(&view, |scene, point| recorder.pick(scene, &view, point)) {
        return;
    }
    let mut views = world.views(view);
    views.retain(|_| world.random.one_in(2));
    match world.random.one_in(40) {
        true => Recorder::new().record(&mut world.scene, &views).map(drop).unwrap(),
        false => recorder.record(&mut world.scene, &views).map(drop).unwrap(),
    }
}

#[track_caller]
fn assert_same_list<T: PartialEq + std::fmt::Debug>(found: &[T], expected: &[T]) {
    let same = found.iter().zip(expected).take_while(|(a, b)| a == b).count();
    let from_there = |list: &[T]| format!("{:?}", &list[same..list.len().min(same + 3)]);
    let (rest, expected_rest) = (from_there(found), from_there(expected));
    assert!(found == expected, "from step {same}: found {rest}, expected {expected_rest}");
}

fn assert_in_painters_order(world: &mut World, recorder: &mut Recorder) {
    let mut found = Vec::new();
    for (node, drawn) in record(world, recorder) {
        let is_layer = world.scene.downcast::<TileLayer>(node).is_ok();
        assert!(is_layer || drawn != Drawn::Tiles);
        let has_pieces = world.scene.downcast::<Text>(node).is_ok()
            || world.scene.downcast::<Shape>(node).is_ok();
        if has_pieces && found.last() == Some(&node) {
            continue;
        }
        let count = if drawn == Drawn::Tiles { world.parts(node).len() } else { 1 };
        found.extend(std::iter::repeat_n(node, count));
    }
    assert_same_list(&found, &world.painters_order());
}

fn start() -> World {
    World::new(false)
}

#[test]
fn edits_record_what_a_fresh_build_does() {
    let hits = std::cell::Cell::new(0);
    for_scripts(200, 150, start, |script| {
        let (mut edited, mut fresh, mut recorder) = (start(), start(), Recorder::new());
        edited.play(script, |world| passing_frame(world, &mut recorder));
        fresh.play(script, |_| ());
        let numbered = |world: &mut World, recorder: &mut Recorder| -> Vec<_> {
            let steps = record(world, recorder).into_iter();
            steps.map(|(node, drawn)| (world.number(node), drawn)).collect()
        };
        let found = numbered(&mut edited, &mut recorder);
        let mut other = Recorder::new();
        assert_same_list(&found, &numbered(&mut fresh, &mut other));
        assert_eq!(recorder.next_frame(&edited.scene), other.next_frame(&fresh.scene));
        let found = assert_same_picks((&mut edited, &mut recorder), (&mut fresh, &mut other));
        hits.set(hits.get() + found);
        edited.assert_tree_matches_model();
    });
    assert!(hits.get() > 1000, "the picks found only {hits:?} nodes");
}

#[test]
fn every_frame_is_in_painters_order() {
    for_scripts(100, 150, start, |script| {
        let (mut world, mut recorder) = (start(), Recorder::new());
        world.play(script, |world| assert_in_painters_order(world, &mut recorder));
        assert_in_painters_order(&mut world, &mut recorder);
    });
}

#[test]
fn a_frame_after_a_frame_does_nothing() {
    for_scripts(50, 150, start, |script| {
        let (mut world, mut recorder) = (start(), Recorder::new());
        world.play(script, |world| {
            let views = world.views(View::of(world.root(), (64, 64)));
            recorder.record(&mut world.scene, &views).unwrap();
            assert_ne!(recorder.next_frame(&world.scene), tilestage::NextFrame::Now);
            let stats = recorder.record(&mut world.scene, &views).unwrap();
            let patched = stats.records_patched + stats.rows_patched + stats.tile_rows_patched;
            assert_eq!((patched, stats.recordings), (0, 0));
        });
    });
}
