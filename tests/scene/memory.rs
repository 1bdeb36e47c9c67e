//! Freed memory is reused, on the CPU and on the GPU.

use tilestage::{
    Container, Pixels, Placements, RetainedContainer, Sort, Sprite, SpriteBatch, TileRect, Vec2,
    vec2,
};

use crate::stage::{RED, Stage};

/// Asserts that rounds 100 to 1,000 leave the GPU no fuller, and the CPU's heap hardly so.
#[track_caller]
fn assert_steady(stage: &mut Stage, mut round: impl FnMut(&mut Stage, i32)) {
    let mut rounds = |numbers: std::ops::Range<i32>| {
        let mut last = (0, 0);
        let heap = allocation_counter::measure(|| {
            for number in numbers {
                round(stage, number);
                let stats = stage.draw();
                last = (stats.gpu_bytes, stats.bind_groups);
            }
        });
        (last, heap.bytes_current)
    };
    let ((early, _), (late, growth)) = (rounds(0..100), rounds(100..1000));
    assert!(late.0 <= early.0 && late.1 <= early.1, "bytes and bind groups: {early:?}, {late:?}");
    // The log of changes to assets grows up to its bound of 256 KiB.
    assert!(growth < 400_000, "the heap grew by {growth} bytes");
}

#[test]
fn images_maps_and_containers_come_and_go_while_the_camera_pans() {
    let pixels = Pixels::filled(256, 256, [255; 4]);
    assert_steady(&mut Stage::new(), |stage, round| {
        let (image, at) =
            (stage.assets.add_image(pixels.clone()).unwrap(), vec2(round as f32 * 50.0, 0.0));
        let group = stage.add(stage.root, RetainedContainer::new().position(at));
        stage.add(group, Sprite::new(image));
        stage.map(group, 64);
        stage.view = stage.view.centered_on(at);
        assert!(stage.draw().quads > 1000);
        stage.scene.remove(group).unwrap();
        stage.assets.free_image(image).unwrap();
    });
}

#[test]
fn sprites_of_every_layout_churn_in_a_sort() {
    let mut stage = Stage::new();
    let world = stage.add(stage.root, Container::new().sort(Sort::Y).tint(RED));
    let mut sprites = stage.scatter(world, 300);
    assert_steady(&mut stage, |stage, round| {
        for _ in 0..50 {
            let plain = stage.sprite().position(stage.point());
            let node = match round % 4 {
                0 => plain.rotation(1.0),
                1 => plain.tint(RED),
                2 => plain.retained(true),
                _ => plain,
            };
            let sprite = &mut sprites[stage.random.below(300)];
            stage.scene.remove(*sprite).unwrap();
            *sprite = stage.add(world, node);
        }
    });
}

#[test]
fn a_streamed_map_loads_ahead_and_drops_behind() {
    let mut stage = Stage::new();
    let map = stage.map(stage.root, 0);
    assert_steady(&mut stage, |stage, round| {
        let region = |index: i32| TileRect::new(index * 64, index * 64, 64, 64);
        let mut layer = stage.scene.get_mut(map).unwrap();
        layer.fill_tiles(region(round), 1u32).unwrap();
        layer.set_tile_tint(region(round).origin, RED).unwrap();
        layer.clear_tiles(region(round - 3));
    });
}

#[test]
fn a_crowd_wanders_through_ever_new_cells() {
    let mut stage = Stage::new();
    let batch = stage.add(stage.root, SpriteBatch::new(stage.frames[0]));
    let mut positions: Vec<_> = (0..1100).map(|_| stage.point() * 3.0).collect();
    stage
        .scene
        .get_mut(batch)
        .unwrap()
        .refill(Placements::Positions(&positions), None, None)
        .unwrap();
    assert_steady(&mut stage, |stage, round| {
        for index in (round as usize % 22..1100).step_by(22) {
            positions[index] += Vec2::X * 700.0;
            let item = tilestage::BatchItem::at(positions[index]);
            stage.scene.get_mut(batch).unwrap().set_item(index, item).unwrap();
        }
    });
}
