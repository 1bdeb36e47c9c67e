//! What sprites upload, record and draw in each frame.

use tilestage::{
    Color, Container, Handle, NineSliceSprite, PixelRect, PixelSnap, RepeatingSprite,
    RetainedContainer, Sort, Sprite, Stats, vec2,
};

use crate::stage::{Stage, VIEW_BYTES, assert_free};

const COUNT: usize = 20_000;

/// Draws a first frame, then `frames` more with an edit before each.
fn run(stage: &mut Stage, frames: usize, mut edit: impl FnMut(&mut Stage)) -> Vec<Stats> {
    stage.draw();
    let frame = |_| {
        edit(stage);
        stage.draw()
    };
    (0..frames).map(frame).collect()
}

/// Asserts that no frame recorded, and that they uploaded at most `bytes` each beside the view.
#[track_caller]
fn assert_within(frames: &[Stats], bytes: usize) {
    for stats in frames {
        assert!(
            stats.upload_bytes <= bytes as u64 + VIEW_BYTES && stats.recordings == 0,
            "{stats}"
        );
        assert!(stats.records_patched + stats.rows_patched > 0, "{stats}");
    }
}

#[track_caller]
fn assert_mean_within(frames: &[Stats], bytes: usize) {
    let mean = frames.iter().map(|stats| stats.upload_bytes as usize).sum::<usize>() / frames.len();
    assert!(mean <= bytes, "a frame uploads {mean} bytes");
}

/// A panel with an icon and a bar.
fn widget<P>(
    stage: &mut Stage,
    parent: Handle<P>,
) -> (Handle<NineSliceSprite>, Handle<RepeatingSprite>) {
    let (frame, at) = (stage.frames[1], stage.point());
    let panel =
        stage.add(parent, NineSliceSprite::new(frame).slices(4.0).size(48.0, 24.0).position(at));
    stage.add(panel, stage.sprite().at(4.0, 4.0));
    let stripe = stage.assets.add_frame(stage.sheet, PixelRect::new(0, 0, 8, 8)).unwrap();
    (panel, stage.add(panel, RepeatingSprite::new(stripe).size(16.0, 8.0).at(20.0, 8.0)))
}

#[test]
fn a_thousand_frames_of_pan_and_zoom_replay_the_same_bundles() {
    let mut stage = Stage::new();
    let world = RetainedContainer::new().snap(PixelSnap::Geometry).scale(vec2(3.0, 3.0));
    let world = stage.add(stage.root, world);
    (0..200).for_each(|_| _ = widget(&mut stage, world));
    let mut step = 0.0;
    for stats in run(&mut stage, 1000, |stage| {
        step += 1.0;
        stage.view = stage.view.centered_on((step * 5.7, step * 3.1)).zoomed(0.5 + step / 400.0);
    }) {
        assert_free(&stats);
        assert_eq!((stats.bundle_replays, stats.draws), (1, 1));
    }
}

#[test]
fn moving_a_retained_container_uploads_one_row() {
    let mut stage = Stage::new();
    let group = stage.add(stage.root, RetainedContainer::new());
    stage.scatter(group, COUNT);
    assert_within(&run(&mut stage, 10, |stage| stage.nudge(group)), 128);
}

#[test]
fn a_container_that_is_hidden_or_off_screen_costs_nothing() {
    let mut stage = Stage::new();
    let group = stage.add(stage.root, RetainedContainer::new());
    stage.scatter(group, 500);
    stage.draw();
    for (visible, x) in [(false, 0.0), (true, 9000.0), (true, 0.0)] {
        let mut node = stage.scene.get_mut(group).unwrap();
        node.set_visible(visible);
        node.set_position(vec2(x, 0.0)).unwrap();
        assert_within(&[stage.draw()], 128);
        for stats in run(&mut stage, 100, |_| ()) {
            assert_free(&stats);
            assert_eq!(stats.quads, if visible && x == 0.0 { 500 } else { 0 });
        }
    }
}

#[test]
fn scattered_moves_upload_at_most_128_bytes_each() {
    let mut stage = Stage::new();
    let sprites = stage.scatter(stage.root, COUNT);
    let frames = run(&mut stage, 20, |stage| {
        sprites.iter().skip(stage.random.below(100)).step_by(100).for_each(|&one| stage.nudge(one));
    });
    assert_within(&frames, COUNT / 100 * 128);
}

#[test]
fn moving_every_sprite_uploads_at_most_40_bytes_each() {
    let mut stage = Stage::new();
    let sprites = stage.scatter(stage.root, COUNT);
    let frames = run(&mut stage, 5, |stage| {
        let positions: Vec<_> = sprites.iter().map(|_| stage.point()).collect();
        stage.scene.set_positions(&sprites, &positions).unwrap();
    });
    assert_within(&frames, COUNT * 40);
}

/// Replaces 100 of 100,000 sprites a frame, putting each new one at the index that `place` gives.
fn churn(place: impl Fn(&mut Stage) -> usize) -> Vec<Stats> {
    let mut stage = Stage::new();
    let mut sprites = stage.scatter(stage.root, 100_000);
    run(&mut stage, 60, |stage| {
        for _ in 0..100 {
            let sprite = &mut sprites[stage.random.below(100_000)];
            stage.scene.remove(*sprite).unwrap();
            let (index, node) = (place(stage), stage.sprite().position(stage.point()));
            *sprite = stage.scene.insert(stage.root, index, node).unwrap();
        }
    })
}

#[test]
fn replacing_a_hundred_sprites_uploads_at_most_64_kib() {
    assert_mean_within(&churn(|_| 99_999), 64 * 1024);
}

#[test]
fn replacing_sprites_in_the_middle_of_the_order_costs_about_as_much() {
    assert_mean_within(&churn(|stage| stage.random.below(100_000)), 2 * 64 * 1024);
}

#[test]
fn restyling_a_few_of_10_000_widgets_uploads_under_16_kib_in_4_draws() {
    let mut stage = Stage::new();
    let root = stage.root;
    let widgets: Vec<_> = (0..10_000).map(|_| widget(&mut stage, root)).collect();
    let frames = run(&mut stage, 20, |Stage { scene, random, .. }| {
        for _ in 0..10 {
            let ([r, g, b, _], width) = (random.rgba(), random.int(8..25) as f32);
            let (panel, bar) = (random.pick(&widgets).0, random.pick(&widgets).1);
            scene.get_mut(panel).unwrap().set_self_tint(Color::rgb8(r, g, b)).unwrap();
            scene.get_mut(bar).unwrap().set_size(vec2(width, 8.0)).unwrap();
        }
    });
    assert_within(&frames, 16 * 1024 - VIEW_BYTES as usize);
    assert!(frames.iter().all(|stats| stats.draws <= 4 && stats.records_patched <= 20));
}

#[test]
fn ten_thousand_small_retained_containers_share_a_few_draws() {
    let mut stage = Stage::new();
    let groups = stage.scene.add_many(stage.root, vec![RetainedContainer::new(); 10_000]).unwrap();
    groups.iter().for_each(|&group| _ = widget(&mut stage, group));
    let frames = run(&mut stage, 20, |stage| {
        groups.iter().skip(stage.random.below(500)).step_by(500).for_each(|&one| stage.nudge(one));
    });
    assert_within(&frames, 20 * 128);
    for stats in frames {
        assert!(stats.draws <= 8 && stats.quads == 30_000, "{stats}");
        assert_eq!((stats.rows_patched, stats.records_patched), (20, 0));
    }
}

#[test]
fn a_large_container_that_moves_is_recorded_once_more_at_most() {
    let mut stage = Stage::new();
    stage.crowd_out_small_recordings();
    let group = stage.add(stage.root, RetainedContainer::new());
    stage.draw();
    stage.scatter(group, 5000);
    assert_within(&run(&mut stage, 10, |stage| stage.nudge(group))[1..], 128);
}

#[test]
fn one_walker_in_a_y_sort_uploads_a_few_blocks() {
    let mut stage = Stage::new();
    let world = stage.add(stage.root, Container::new().sort(Sort::Y));
    let walker = stage.scatter(world, COUNT)[0];
    assert_mean_within(&run(&mut stage, 50, |stage| stage.nudge(walker)), 2048);
}

#[test]
fn a_fast_pan_over_a_world_costs_what_is_in_view() {
    let [small, large] = [40_000, 160_000].map(|count| {
        let (mut stage, side) = (Stage::new(), (400.0 * count as f32).sqrt());
        let (frame, random) = (stage.frames[0], &mut stage.random);
        let place = |_| Sprite::new(frame).at(random.float(0.0..side), random.float(0.0..side));
        stage.scene.add_many(stage.root, (0..count).map(place)).unwrap();
        let mut along = 0.0;
        let frames = run(&mut stage, 50, |stage| {
            along += side / 50.0;
            stage.view = stage.view.centered_on(vec2(along, along));
        });
        frames.iter().for_each(assert_free);
        frames.iter().map(|stats| stats.quads).max().unwrap()
    });
    assert!(small > 5000 && large * 2 <= small * 3, "{small} and {large} quads");
}
