//! What clips cost.

use tilestage::{Clip, Container, Handle, Instruction, Recorder, Text, TileRect, View, vec2};

use crate::stage::{BLUE, GREEN, RED, Stage};

/// Rows of 20 units under a clip that shows five.
fn list(rows: i32) -> (Stage, Handle<Container>) {
    let mut stage = Stage::new();
    let window = stage.clip(stage.root, [0, 0, 100, 100]);
    let list = stage.add(window, Container::new());
    for row in 0..rows {
        stage.paint(list, [RED, GREEN, BLUE][row as usize % 3], [0, row * 20, 120, 20]);
    }
    (stage, list)
}

#[test]
fn scrolling_writes_one_row_and_allocates_nothing() {
    let ((mut stage, list), mut recorder) = (list(20_000), Recorder::new());
    let mut scroll = |frames: std::ops::Range<u32>| {
        for frame in frames {
            stage.edit(list).set_position(vec2(0.0, frame as f32 * -777.3)).unwrap();
            let stats = recorder.record(&mut stage.scene, &[stage.view]).unwrap();
            let work = (stats.rows_patched, stats.records_patched, stats.recordings);
            assert!(frame == 0 || work == (1, 0, 0), "frame {frame}: {stats}");
        }
    };
    scroll(0..5);
    assert_eq!(allocation_counter::measure(|| scroll(5..200)).count_total, 0);
}

#[test]
fn the_first_scroll_of_a_list_of_texts_costs_no_more_than_the_next() {
    let ((mut stage, list), mut recorder) = (list(0), Recorder::new());
    for row in 0..100 {
        stage.add(list, Text::new("Bring fish to the pier").at(0.0, row as f32 * 20.0));
    }
    stage.record(&mut recorder);
    stage.edit(list).set_position(vec2(0.0, -30.0)).unwrap();
    let stats = stage.record(&mut recorder);
    assert_eq!((stats.rows_patched, stats.records_patched, stats.recordings), (1, 0, 0));
}

#[test]
fn a_long_list_draws_and_uploads_only_what_its_clip_shows() {
    let (mut stage, list) = list(30_000);
    // The view alone would see thousands of rows.
    stage.view = stage.view.zoomed(1.0 / 400.0);
    stage.draw();
    assert!(stage.rig.stats().quads < 500, "{}", stage.rig.stats());
    stage.view.zoom = 1.0;
    stage.edit(list).set_position(vec2(0.0, -20.0 * 15_000.0 - 10.0)).unwrap();
    let rows = [
        (RED, 0, 10),
        (GREEN, 10, 20),
        (BLUE, 30, 20),
        (RED, 50, 20),
        (GREEN, 70, 20),
        (BLUE, 90, 10),
    ];
    stage.expect(&rows.map(|(color, y, height)| (color, [0, y, 100, height])));
    let stats = stage.rig.stats();
    assert!(stats.quads < 500 && stats.upload_bytes <= 1024 && stats.recordings == 0, "{stats}");
}

#[test]
fn a_clip_culls_tiles() {
    let (mut stage, mut recorder) = (Stage::new(), Recorder::new());
    stage.view = View::of(stage.root, (4096, 4096));
    let window = stage.clip(stage.root, [0, 0, 4096, 4096]);
    stage.tiles(window, RED, TileRect::new(0, 0, 256, 256));
    assert!(stage.record(&mut recorder).quads >= 256 * 256);
    stage.edit(window).set_clip(Some(Clip::new(800.0, 800.0, 64.0, 64.0))).unwrap();
    assert!((16..1024).contains(&stage.record(&mut recorder).quads));
    stage.edit(window).set_clip(Some(Clip::new(800.0, 800.0, -64.0, 64.0))).unwrap();
    assert_eq!(stage.record(&mut recorder).quads, 0);
}

#[test]
fn two_thousand_clipped_windows_share_their_draws() {
    let mut stage = Stage::new();
    stage.view = View::of(stage.root, (500, 400));
    let (mut contents, mut corners) = (Vec::new(), Vec::new());
    for index in 0..2000 {
        let (x, y) = (index % 50 * 10, index / 50 * 10);
        let window = stage.clip(stage.root, [x, y, 8, 8]);
        let content = stage.add(window, Container::new());
        stage.paint(content, RED, [x - 20, y - 20, 40, 40]);
        stage.add(content, Text::new("x").at(x as f32, y as f32 + 20.0));
        contents.push(content);
        corners.push((x as u32, y as u32));
    }
    stage.draw();
    for &content in contents.iter().step_by(100) {
        stage.edit(content).set_position(vec2(0.0, -3.0)).unwrap();
    }
    let picture = stage.draw();
    let stats = stage.rig.stats();
    assert!(stats.draws <= 16 && stats.recordings == 0 && stats.upload_bytes <= 4096, "{stats}");
    assert_eq!(picture.texels().iter().filter(|texel| texel[3] > 0).count(), 2000 * 64);
    assert!(corners.iter().all(|&(x, y)| picture.get(x + 7, y + 7) == Some(RED)));
}

#[test]
fn a_clip_is_recordable_and_splits_no_draw() {
    let (mut stage, _) = list(3);
    stage.paint(stage.root, RED, [0, 0, 1, 1]);
    assert!(stage.scene.recordability(stage.root).unwrap().is_recordable());
    let set = Recorder::new().instruction_set(&mut stage.scene, stage.root).unwrap();
    assert_eq!(set.instructions(), [Instruction::Quads { records: 0..4, texture: None }]);
}
