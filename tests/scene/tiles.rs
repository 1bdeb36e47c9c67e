//! What tile layers upload and record.

use std::time::Duration;

use tilestage::{Container, Error, PixelRect, Pixels, Sort, TileDesc, TileRect, Vec2, ivec2};

use crate::stage::{RED, Stage, VIEW_BYTES, assert_free};

#[test]
fn a_tile_edit_uploads_the_same_few_bytes_in_any_size_of_map() {
    let [small, large] = [(256, 256), (8400, 2400)].map(|(width, height)| {
        let mut stage = Stage::new();
        let map = stage.map(stage.root, 0);
        let area = TileRect::new(0, 0, width, height);
        stage.scene.get_mut(map).unwrap().fill_tiles(area, 1u32).unwrap();
        stage.draw();
        stage.scene.get_mut(map).unwrap().set_tile(ivec2(70, 40), 2u32).unwrap();
        stage.draw()
    });
    assert_eq!((small.upload_bytes, small.quads), (large.upload_bytes, large.quads));
    assert!(large.upload_bytes <= VIEW_BYTES + 64, "{large}");
    assert_eq!((large.recordings, large.tile_rows_patched), (0, 1));
    assert!(large.gpu_bytes - small.gpu_bytes <= 4 * 8400 * 2400, "{large}");
    assert!(small.gpu_bytes <= 24_000_000, "{small}");
}

#[test]
fn many_edits_before_a_frame_copy_each_row_once() {
    let mut stage = Stage::new();
    let map = stage.map(stage.root, 128);
    stage.record();
    let mut layer = stage.scene.get_mut(map).unwrap();
    for _ in 0..250_000 {
        let cell = ivec2(stage.random.int(0..128), stage.random.int(0..128));
        layer.set_tile(cell, stage.random.below(16) as u32).unwrap();
    }
    let stats = stage.record();
    assert_eq!((stats.tile_rows_patched, stats.recordings), (4 * 64, 0));
}

#[test]
fn a_hundred_edits_a_frame_upload_under_32_kib() {
    let mut stage = Stage::new();
    let layers = [(); 4].map(|()| stage.map(stage.root, 256));
    stage.draw();
    for _ in 0..20 {
        for _ in 0..100 {
            let (random, scene) = (&mut stage.random, &mut stage.scene);
            let (cell, id) = (ivec2(random.int(0..120), random.int(0..68)), random.below(16));
            scene.get_mut(random.pick(&layers)).unwrap().set_tile(cell, id as u32).unwrap();
        }
        let stats = stage.draw();
        assert!(
            (1000..32 * 1024).contains(&stats.upload_bytes) && stats.recordings == 0,
            "{stats}"
        );
    }
}

#[test]
fn panning_zooming_and_animating_a_map_upload_only_the_view() {
    let mut stage = Stage::new();
    let mut tiles = vec![TileDesc::new(stage.sheet, PixelRect::new(0, 0, 16, 16)); 2];
    tiles[1].animation = [0, 1].map(|id| (id, Duration::from_millis(20))).to_vec();
    stage.tiles = stage.assets.add_tiles(tiles).unwrap();
    stage.map(stage.root, 512);
    stage.draw();
    for frame in (0..100).map(f64::from) {
        stage.scene.advance(Duration::from_millis(16));
        stage.view = stage.view.centered_on((frame * 80.0, 4000.0)).zoomed(4.0 / (frame + 1.0));
        let stats = stage.draw();
        assert_free(&stats);
        assert!(stats.quads > 0);
    }
}

#[test]
fn a_new_image_for_a_tile_set_copies_no_tile() {
    let mut stage = Stage::new();
    stage.map(stage.root, 128);
    let winter = stage.assets.add_image(Pixels::filled(64, 64, [200; 4])).unwrap();
    stage.draw();
    stage.assets.set_tile_set_image(stage.tiles, winter).unwrap();
    let stats = stage.draw();
    assert_eq!((stats.recordings, stats.tile_rows_patched, stats.records_patched), (0, 0, 0));
}

#[test]
fn a_tile_set_whose_image_was_freed_refuses_another() {
    let stage = Stage::new();
    let winter = stage.assets.add_image(Pixels::filled(64, 64, [200; 4])).unwrap();
    stage.assets.free_image(stage.sheet).unwrap();
    let result = stage.assets.set_tile_set_image(stage.tiles, winter);
    assert!(matches!(result, Err(Error::Stale("image"))), "{result:?}");
}

#[test]
fn adding_a_large_tile_set_uploads_no_other_image_again() {
    let mut stage = Stage::new();
    stage.assets.add_image(Pixels::filled(1000, 1000, [200; 4])).unwrap();
    stage.map(stage.root, 128);
    stage.draw();
    let tile = TileDesc::new(stage.sheet, PixelRect::new(0, 0, 16, 16));
    stage.assets.add_tiles(vec![tile; 10_000]).unwrap();
    let stats = stage.draw();
    assert!(stats.upload_bytes < 3_000_000, "{stats:?}");
}

#[test]
fn moving_or_tinting_a_layer_patches_one_row() {
    let mut stage = Stage::new();
    let map = stage.map(stage.root, 128);
    stage.record();
    stage.nudge(map);
    stage.scene.get_mut(map).unwrap().set_tint(RED).unwrap();
    let stats = stage.record();
    assert_eq!((stats.rows_patched, stats.tile_rows_patched, stats.records_patched), (1, 0, 0));
}

#[test]
fn a_y_sorted_map_of_any_size_costs_a_frame_the_same() {
    let [small, large] = [150, 400].map(|side| {
        let mut stage = Stage::new();
        let world = stage.add(stage.root, Container::new().sort(Sort::Y));
        let (map, walker) = (stage.map(world, side), stage.scatter(world, 1)[0]);
        stage.scene.get_mut(map).unwrap().set_joins_sort(true);
        stage.view = stage.view.centered_on((800.0, 800.0)).zoomed(2.0);
        stage.draw();
        let mut walked = 0;
        for _ in 0..20 {
            stage.scene.get_mut(walker).unwrap().translate(Vec2::Y * 7.0).unwrap();
            let stats = stage.draw();
            assert_eq!(stats.records_patched, 1);
            walked += stats.upload_bytes;
        }
        stage.scene.get_mut(map).unwrap().set_tile(ivec2(50, 50), 2u32).unwrap();
        let stats = stage.draw();
        assert_eq!(stats.records_patched, 1);
        (stats.quads, walked)
    });
    assert_eq!(small.0, large.0);
    assert!(large.1 <= small.1 * 2, "a walk uploads {} and {} bytes", small.1, large.1);
}

#[test]
fn a_layer_lets_go_of_a_set_that_is_freed_after_its_image() {
    let mut stage = Stage::new();
    let world = stage.add(stage.root, Container::new().sort(Sort::Y));
    let map = stage.map(world, 2);
    stage.scene.get_mut(map).unwrap().set_joins_sort(true);
    stage.assets.free_image(stage.sheet).unwrap();
    stage.record();
    stage.assets.free_tile_set(stage.tiles).unwrap();
    assert_eq!(stage.order(world), [map; 0]);
}
