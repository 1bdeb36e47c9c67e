//! Recordings: what they save, and that they are never stale.

use std::f32::consts::FRAC_PI_2;

use tilestage::{
    Color, Container, DVec2, Grid, PixelSnap, Pixels, RetainedContainer, Sprite, SpriteBatch,
    TileLayer, TileRect, dvec2, ivec2, vec2,
};

use crate::gpu::{assert_pixels, assert_same};
use crate::model::{Item, Look};
use crate::stage::*;

/// The most that a frame may upload for one view.
pub const VIEW_BYTES: u64 = 256;

/// Retained sprites of all three kinds, over a square of `side` units.
fn field(stage: &mut Stage, count: usize, side: f32) -> Item {
    let art = stage.art(8, 8);
    let items = (0..count).map(|index| {
        let look = [Look::Plain, Look::nine(2.0), Look::repeat(DVec2::ZERO)][index % 3];
        let [x, y] = [(); 2].map(|()| stage.random.float(0.0..side));
        Item::sized(&art, look, 13.5, 11.25).at(x, y)
    });
    Item { retained: true, ..Item::group(items).snap(PixelSnap::Geometry) }
}

#[test]
fn a_thousand_frames_of_pan_and_zoom_upload_only_the_view() {
    let mut stage = Stage::new();
    let item = field(&mut stage, 300, 320.0);
    stage.spawn(&item);
    let (offscreen, start) = (stage.rig.offscreen((64, 48)), stage.view(64, 48));
    stage.draw(start);
    assert!(stage.rig.stats().recordings > 0);
    for frame in 0..1000 {
        let time = f64::from(frame) / 100.0;
        let center = 160.0 + dvec2(time.cos(), (time * 1.7).sin()) * 130.0;
        let view = start.centered_on(center).zoomed(1.2 + 0.6 * (time * 2.3).sin());
        offscreen.draw(stage.rig.renderer(), &mut stage.scene, &[view]).unwrap();
        let stats = stage.rig.stats();
        assert_eq!((stats.recordings, stats.bundle_replays), (0, 1), "frame {frame}: {stats}");
        assert!((1..=VIEW_BYTES).contains(&stats.upload_bytes), "frame {frame}: {stats}");
        if frame % 100 == 99 {
            item.reference(view)
                .assert_matches(&offscreen.read().unwrap(), format!("frame {frame}"));
        }
    }
}

#[test]
fn moving_a_retained_container_uploads_one_row() {
    let bytes = [30, 3000].map(|count| {
        let mut stage = Stage::new();
        let mut item = field(&mut stage, count, (count as f32).sqrt() * 16.0);
        let (node, view) = (stage.spawn(&item), stage.view(64, 48));
        stage.draw(view);
        item.position = vec2(-3.3, 2.6);
        stage.edit(node).set_position(item.position).unwrap();
        stage.assert_shows(&item, view, "moved");
        let stats = stage.rig.stats();
        assert_eq!((stats.rows_patched, stats.records_patched, stats.recordings), (1, 0, 0));
        stats.upload_bytes
    });
    assert!(bytes[0] == bytes[1] && bytes[0] <= VIEW_BYTES + 256, "{bytes:?}");
}

#[test]
fn a_hidden_or_distant_container_costs_nothing() {
    let mut stage = Stage::new();
    let item = field(&mut stage, 200, 100.0);
    let (node, near) = (stage.spawn(&item), stage.view(32, 32));
    let first = stage.draw(near);
    for (visible, view) in [(false, near), (true, near.centered_on((5000.0, 0.0)))] {
        stage.edit(node).set_visible(visible);
        for frame in 0..100 {
            assert_eq!(covered(&stage.draw(view)), None);
            let stats = stage.rig.stats();
            assert_eq!((stats.recordings, stats.records_patched), (0, 0), "{stats}");
            assert!(frame == 0 || stats.upload_bytes <= VIEW_BYTES, "{stats}");
        }
    }
    assert_same(&stage.draw(near), &first, "back in view");
    assert_eq!(stage.rig.stats().recordings, 0);
}

#[test]
fn edits_made_while_hidden_show_afterwards() {
    for retained in [false, true] {
        let mut stage = Stage::new();
        let arts = [4, 5, 6].map(|side| stage.art(side, side));
        let group = stage.add(Container::new().retained(retained));
        let sprite = stage.add_to(group, Sprite::new(arts[0].frame).tint(Color::hex(0x804020)));
        for hidden in [group.any(), sprite.any()] {
            stage.shot(16, 16);
            stage.edit(hidden).set_visible(false);
            for (art, at) in [(&arts[1], 1.0), (&arts[2], 7.0)] {
                stage.edit(sprite).set_frame(art.frame).unwrap();
                stage.edit(sprite).set_position(vec2(at, at)).unwrap();
                stage.edit(sprite).set_tint(Color::WHITE).unwrap();
                assert_eq!(covered(&stage.shot(16, 16)), None);
            }
            stage.edit(hidden).set_visible(true);
            assert_only(&stage.shot(16, 16), &arts[2].pixels, (7, 7), "shown again");
        }
    }
}

#[test]
fn a_child_added_again_is_on_top_once() {
    let mut stage = Stage::new();
    let group = stage.add(RetainedContainer::new());
    let first = stage.add_to(group, Sprite::new(stage.solid(2, 2, RED)).opacity(0.5));
    stage.add_to(group, Sprite::new(stage.solid(1, 2, GREEN)));
    assert_all(&stage.shot(1, 2), GREEN, 0, "before");
    stage.scene.reparent(first, group).unwrap();
    let picture = stage.shot(2, 2);
    let expected = |x, _| Some([128, if x == 0 { 128 } else { 0 }, 0, 255]);
    assert_pixels(&picture, 1, "after", expected);
}

#[test]
fn a_larger_frame_draws_larger() {
    let mut stage = Stage::new();
    let (small, large) = (stage.art(16, 16), stage.art(32, 32));
    let sprite = stage.add(Sprite::new(small.frame));
    assert_only(&stage.shot(40, 40), &small.pixels, (0, 0), "before");
    stage.edit(sprite).set_frame(large.frame).unwrap();
    assert_only(&stage.shot(40, 40), &large.pixels, (0, 0), "after");
}

#[test]
fn removed_nodes_are_gone_next_frame() {
    let mut stage = Stage::new();
    let image = stage.solid(2, 2, GREEN);
    let group = stage.add(RetainedContainer::new());
    let [left, right] = [0.0, 4.0].map(|x| stage.add_to(group, Sprite::new(image).at(x, 0.0)));
    assert_eq!(covered(&stage.shot(8, 8)).unwrap().width, 6);
    stage.scene.remove(left).unwrap();
    assert_only(&stage.shot(8, 8), &Pixels::filled(2, 2, GREEN), (4, 0), "without a child");
    stage.edit(right).translate(vec2(1.0, 1.0)).unwrap();
    stage.scene.remove(group).unwrap();
    assert_eq!(covered(&stage.shot(8, 8)), None);
}

#[test]
fn only_the_moved_child_moves_after_an_earlier_node_is_hidden() {
    let mut stage = Stage::new();
    let art = stage.art(4, 4);
    let earlier = stage.add(Sprite::new(art.frame).at(20.0, 0.0));
    let mut item = Item::group([0.0, 5.0, 10.0].map(|x| Item::sprite(&art).at(x, 0.0)));
    item.retained = true;
    let (group, view) = (stage.spawn(&item), stage.view(24, 12));
    stage.draw(view);
    stage.edit(earlier).set_visible(false);
    stage.assert_shows(&item, view, "hidden");
    let child = stage.scene.child_at(group, 1).unwrap().unwrap();
    item.children[1].position.y = 6.0;
    stage.edit(child).set_position(item.children[1].position).unwrap();
    stage.assert_shows(&item, view, "moved");
    assert_eq!((stage.rig.stats().records_patched, stage.rig.stats().recordings), (1, 0));
}

#[test]
fn retaining_a_drawn_container_keeps_its_picture() {
    let mut stage = Stage::new();
    let item = Item { retained: false, ..field(&mut stage, 20, 40.0).at(1.25, 2.5) };
    let (node, view) = (stage.spawn(&item), stage.view(64, 48).zoomed(1.37));
    for retained in [false, true, false] {
        stage.edit(node).set_retained(retained);
        stage.assert_shows(&item, view, format!("retained: {retained}"));
    }
}

#[test]
fn every_kind_follows_a_group_that_moves_and_turns() {
    let mut stage = Stage::pixel_art();
    let (art, sheet) = (stage.art(8, 8), stage.noise(8, 8));
    let looks = [Look::Plain, Look::nine(2.0), Look::repeat(DVec2::ZERO)];
    let items =
        looks.iter().zip([0.0, 8.0, 16.0]).map(|(&l, x)| Item::sized(&art, l, 8.0, 8.0).at(x, 0.0));
    let group = stage.spawn(&Item { retained: true, ..Item::group(items) });
    let layer = TileLayer::new(Grid::orthogonal(8.0, 8.0), [stage.tile_set(&sheet, 8, 8)]);
    let layer = stage.add_to(group, layer);
    stage.edit(layer).fill_tiles(TileRect::new(0, 1, 2, 1), 0u32).unwrap();
    let batch = stage.add_to(group, SpriteBatch::new(art.frame));
    stage.edit(batch).push_item(tilestage::BatchItem::at(vec2(16.0, 8.0))).unwrap();
    let upright = stage.shot(24, 16);
    assert!(!upright.texels().contains(&BLACK));

    stage.edit(group).set_position(vec2(20.0, 3.0)).unwrap();
    stage.edit(group).set_rotation(FRAC_PI_2).unwrap();
    let turned = Pixels::from_fn(16, 24, |x, y| upright.get(y, 15 - x).unwrap());
    assert_only(&stage.shot(32, 32), &turned, ivec2(4, 3), "turned");
}
