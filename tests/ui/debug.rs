//! The overlay and the dump.

use std::time::Duration;

use tilestage::debug::{History, Overlay, dump};
use tilestage::{CustomDraw, NextFrame, Pixels, Reason, Recorder, View};

use crate::gpu::{Rig, assert_same, gpu};
use crate::stage::{BLUE, CLEAR, Stage};

fn draw_with(overlay: &mut Overlay, stage: &mut Stage) -> Pixels {
    let (offscreen, views) = (stage.rig.offscreen(stage.view.viewport.end()), [stage.view]);
    offscreen.draw(stage.rig.renderer(), &mut stage.scene, &views).unwrap();
    let mut encoder = gpu().device.create_command_encoder(&Default::default());
    let (target, format) =
        (offscreen.texture().create_view(&Default::default()), offscreen.target().format);
    overlay
        .draw(stage.rig.renderer(), &stage.scene, &views, &mut encoder, &target, format)
        .unwrap();
    gpu().queue.submit([encoder.finish()]);
    offscreen.read().unwrap()
}

#[test]
fn the_overlay_changes_nothing_that_it_reports() {
    let mut overlay = Overlay::new().unwrap();
    overlay.bounds = true;
    let [mut watched, mut alone] = [(); 2].map(|()| {
        let mut stage = Stage::new();
        (stage.rig, stage.view) = (Rig::fresh(gpu()), View::of(stage.root, (400, 240)));
        stage
    });
    let mut panels = Vec::new();
    for frame in 0..6 {
        for stage in [&mut watched, &mut alone].into_iter().filter(|_| frame < 3) {
            stage.paint(stage.root, BLUE, [frame * 20, 0, 10, 10]);
        }
        panels.push(draw_with(&mut overlay, &mut watched));
        alone.draw();
        assert_eq!(format!("{:?}", watched.rig.stats()), format!("{:?}", alone.rig.stats()));
        assert_eq!(watched.rig.renderer().next_frame(&watched.scene), NextFrame::Never);
    }
    // The panel follows the figures, and settles with them.
    assert_ne!(panels[2].texels(), panels[3].texels());
    assert_same(&panels[5], &panels[4], "idle");
}

#[test]
fn what_is_recorded_again_flashes_and_fades() {
    let (mut stage, mut overlay) = (Stage::new(), Overlay::new().unwrap());
    overlay.statistics = false;
    stage.add(stage.root, stage.block(BLUE, [10, 10, 30, 30]).on_top(true));
    let busy = stage.add(stage.root, stage.block(BLUE, [80, 80, 30, 30]).on_top(true));
    let plain = stage.draw();
    assert_same(&draw_with(&mut overlay, &mut stage), &plain, "nothing recorded");

    (0..500).for_each(|_| _ = stage.paint(busy, BLUE, [0, 0, 5, 5]));
    let red = [0, 300, 400].map(|elapsed| {
        stage.scene.advance(Duration::from_millis(elapsed));
        let picture = draw_with(&mut overlay, &mut stage);
        assert_eq!((picture.get(25, 25), picture.get(60, 60)), (Some(BLUE), Some(CLEAR)));
        picture.get(95, 95).unwrap()[0]
    });
    assert!(red[0] > red[1] && red[1] > 0 && red[2] == 0, "{red:?}");
    assert!(!overlay.is_flashing());
    assert_eq!(overlay.history().last(busy).unwrap().reason, Reason::Structure);

    // A node may go while it flashes.
    (0..2000).for_each(|_| _ = stage.paint(busy, BLUE, [0, 0, 5, 5]));
    draw_with(&mut overlay, &mut stage);
    assert!(overlay.is_flashing());
    stage.scene.remove(busy).unwrap();
    assert_eq!(draw_with(&mut overlay, &mut stage).get(95, 95), Some(CLEAR));
}

#[test]
fn bounds_outline_drawables_clips_and_recordings_where_the_view_shows_them() {
    let (mut stage, mut overlay) = (Stage::new(), Overlay::new().unwrap());
    (overlay.statistics, overlay.flashes, overlay.bounds) = (false, false, true);
    stage.view.zoom = 2.0;
    let window = stage.clip(stage.root, [5, 5, 30, 30]);
    stage.paint(window, BLUE, [10, 10, 10, 10]);
    stage.paint(window, BLUE, [45, 45, 5, 5]);
    stage.paint(stage.root, BLUE, [60, 60, 10, 10]);
    stage.add(stage.root, stage.block(BLUE, [45, 45, 5, 5]).visible(false));
    let picture = draw_with(&mut overlay, &mut stage);
    let found = [(39, 30), (10, 30), (139, 30), (30, 30), (90, 95)]
        .map(|(x, y)| picture.get(x, y).unwrap());
    assert_eq!(
        found,
        [[0x5c, 0xff, 0x8a, 255], [0xff, 0xb1, 0x3d, 255], [0x4c, 0xc3, 0xff, 255], BLUE, CLEAR]
    );
}

#[test]
fn the_dump_says_what_each_node_is_and_why_it_was_recorded() {
    let (mut stage, mut recorder, mut history) = (Stage::new(), Recorder::new(), History::new());
    let window = stage.clip(stage.root, [0, 0, 9, 9]);
    let card = stage.add(window, stage.block(BLUE, [1, 2, 3, 4]).name("card").on_top(true));
    let water = stage.add(stage.root, CustomDraw::new(1).visible(false));
    for _ in 0..3 {
        let stats = stage.record(&mut recorder);
        history.note(&stage.scene, &stats);
        if history.frames() == 2 {
            stage.add(card, CustomDraw::new(2));
        }
    }
    let (root, inner) = (stage.root, stage.scene.child_at(card, 0).unwrap().unwrap());
    let barrier = "barrier: it calls the game's own draw code";
    assert_eq!(
        dump(&stage.scene, root, Some(&recorder), &history).unwrap().lines().collect::<Vec<_>>(),
        [
            format!(
                "RetainedContainer ({root:?}) at [0, 0], retained; own recording; recorded 1x, last in frame 1: new"
            ),
            format!("  Container ({window:?}) at [0, 0], clips"),
            format!(
                "    Sprite \"card\" ({card:?}) at [1, 2], on top; own recording; recorded 2x, last in frame 3: its draws changed"
            ),
            format!("      CustomDraw ({inner:?}) at [0, 0]; {barrier}"),
            format!("  CustomDraw ({water:?}) at [0, 0], hidden; {barrier}"),
        ]
    );
    // Another scene's recorder has nothing to say, and a stale node is an error.
    let other = Stage::new();
    assert!(!dump(&other.scene, other.root, Some(&recorder), &history).unwrap().contains("record"));
    stage.scene.remove(card).unwrap();
    assert!(dump(&stage.scene, card, None, &history).is_err());
}
