//! A scene's data on the GPU follows what the scene holds, not all that it has ever held.

use tilestage::{
    Grid, Handle, Placements, SheetGrid, Sprite, SpriteBatch, TileLayer, TileRect, Vec2, vec2,
};

use crate::gpu::{assert_same, gpu};
use crate::stage::*;

/// 8 KiB for each chunk.
fn add_map(stage: &mut Stage, chunks: u32) -> Handle<TileLayer> {
    let set = stage.assets.add_tile_set(stage.solid(8, 8, BLUE), SheetGrid::new(8, 8)).unwrap();
    let map = stage.add(TileLayer::new(Grid::orthogonal(8.0, 8.0), [set]));
    let mut layer = stage.scene.get_mut(map).unwrap();
    for chunk in 0..chunks as i32 {
        layer.fill_tiles(TileRect::new(chunk % 32 * 64, chunk / 32 * 64, 1, 1), 0u32).unwrap();
    }
    map
}

/// About 40 bytes for each item. The last is at the origin.
fn add_crowd(stage: &mut Stage, count: usize) -> Handle<SpriteBatch> {
    let batch = stage.add(SpriteBatch::new(stage.solid(4, 4, RED)));
    let places: Vec<_> = (0..count).rev().map(|index| Vec2::X * index as f32).collect();
    stage.scene.get_mut(batch).unwrap().refill(Placements::Positions(&places), None, None).unwrap();
    batch
}

#[test]
fn sprites_take_the_room_that_tiles_have_left_and_tiles_that_of_sprites() {
    let mut stage = Stage::on(gpu(), (16, 8));
    let map = add_map(&mut stage, 1000);
    // It lies after the map, so that the map leaves a gap.
    stage.add(Sprite::new(stage.image(pattern(8, 8, 1))).at(8.0, 0.0));
    let before = stage.picture();
    let bytes = stage.renderer.stats().gpu_bytes;
    stage.scene.remove(map).unwrap();

    let crowd = add_crowd(&mut stage, 150_000);
    assert_eq!(stage.picture().get(0, 0), Some(RED));
    stage.scene.remove(crowd).unwrap();
    add_map(&mut stage, 800);
    assert_same(&stage.picture(), &before, "the second map");
    assert!(stage.settle() < bytes + bytes / 8, "{bytes}; {}", stage.renderer.stats());
}

#[test]
fn memory_is_given_back_a_while_after_most_of_a_scene_is_removed() {
    let mut stage = Stage::on(gpu(), (16, 8));
    stage.add(Sprite::new(stage.image(pattern(8, 8, 1))).at(8.0, 0.0));
    let (before, small) = (stage.picture(), stage.renderer.stats().gpu_bytes);
    let (map, crowd) = (add_map(&mut stage, 1000), add_crowd(&mut stage, 40_000));
    stage.draw();
    // Scattered edits need a buffer of their own.
    let mut batch = stage.scene.get_mut(crowd).unwrap();
    for index in (0..40_000).step_by(3) {
        batch.set_item(index, tilestage::BatchItem::at(vec2(index as f32, 9.0))).unwrap();
    }
    assert!(stage.draw().gpu_bytes > small + 8_000_000);
    stage.scene.remove(map).unwrap();
    stage.scene.remove(crowd).unwrap();
    assert!(stage.draw().gpu_bytes > small + 8_000_000, "not at once: more may be on its way");
    assert!(stage.settle() <= small, "{small}; {}", stage.renderer.stats());
    assert_same(&stage.picture(), &before, "what is left");
}

#[test]
fn a_scene_that_has_lost_only_half_is_not_recorded_again() {
    let mut stage = Stage::idle();
    let [map, _] = [(); 2].map(|()| add_map(&mut stage, 1000));
    stage.draw();
    stage.scene.remove(map).unwrap();
    stage.draw();
    assert!((0..300).all(|_| stage.draw().recordings == 0));
}

#[test]
fn frames_that_fail_gather_no_memory() {
    let mut stage = Stage::on(&idle_device(webgl2()), (4, 4));
    add_map(&mut stage, 100);
    stage.add(Sprite::new(stage.solid(2049, 1, RED)));
    let mut fail = || {
        allocation_counter::measure(|| {
            for _ in 0..20 {
                assert!(stage.try_draw().is_err());
                stage.renderer.gpu().wait().unwrap();
            }
        })
    };
    fail();
    let growth = fail().bytes_current;
    assert!(growth < 100_000, "{growth} bytes");
}
