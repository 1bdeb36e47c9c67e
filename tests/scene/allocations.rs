//! Edits allocate nothing, and nor does a warm frame.

use tilestage::{
    BatchItem, Container, Footprint, NineSliceSprite, Parallax, PixelRect, PixelSnap, Placements,
    RepeatingSprite, Result, RetainedContainer, Sort, SpriteBatch, SpriteData, Vec2, ivec2, vec2,
};

use crate::stage::{RED, Stage};

fn allocations(run: impl FnOnce() -> Result<()>) -> u64 {
    allocation_counter::measure(|| run().unwrap()).count_total
}

/// The allocations of 20 frames, edits included, after `warm_up` others.
fn when_warm(stage: &mut Stage, warm_up: u32, mut edit: impl FnMut(&mut Stage)) -> u64 {
    let mut frames = |count: u32| {
        (0..count).try_for_each(|_| {
            edit(stage);
            stage.recorder.record(&mut stage.scene, &[stage.view]).map(drop)
        })
    };
    frames(warm_up).unwrap();
    allocations(|| frames(20))
}

#[test]
fn setters_allocate_nothing_even_the_first_time() {
    let mut stage = Stage::new();
    let (sprites, frame) = (stage.scatter(stage.root, 3000), stage.frames[1]);
    let panel = stage.add(stage.root, NineSliceSprite::new(frame));
    let pattern = stage.add(stage.root, RepeatingSprite::new(frame));
    let map = stage.map(stage.root, 200);
    stage.record();
    let scene = &mut stage.scene;
    let count = allocations(|| {
        for (&sprite, index) in sprites.iter().zip(0..) {
            let mut node = scene.get_mut(sprite)?;
            node.set_position(Vec2::ONE)?;
            node.set_rotation(1.0)?;
            node.set_scale(Vec2::NEG_ONE)?;
            node.set_tint(RED)?;
            node.set_opacity(0.5)?;
            node.set_frame(frame)?;
            node.set_size(Vec2::ONE)?;
            node.set_region(PixelRect::new(0, 0, 2, 2))?;
            node.set_footprint(Some(Footprint::isometric(Vec2::ONE, 1.0, 1.0)))?;
            node.set_parallax(Parallax::new(Vec2::ZERO))?;
            node.set_snap(Some(PixelSnap::Position));
            node.set_visible(false);
            node.set_z_index(index);
            node.set_user_data(1);
            scene.get_mut(map)?.set_tile(ivec2(index % 200, index / 15), index as u32 % 16)?;
        }
        scene.get_mut(panel)?.set_size(vec2(50.0, 20.0))?;
        scene.get_mut(pattern)?.set_offset((1.0, 2.0))
    });
    assert_eq!(count, 0);
    assert_eq!(allocations(|| scene.get_mut(panel).map(|mut node| node.set_name("panel"))), 1);
}

#[test]
fn bulk_calls_allocate_nothing() {
    let mut stage = Stage::new();
    let sprites = stage.scatter(stage.root, 3000);
    stage.record();
    let (pairs, frames) = (vec![Vec2::splat(2.0); 3000], vec![stage.frames[1]; 3000]);
    let params = vec![tilestage::Vec4::ONE; sprites.len()];
    let data = SpriteData {
        positions: Some(&[Vec2::ONE; 3000]),
        rotations: Some(&[1.0; 3000]),
        scales: Some(&pairs),
        sizes: Some(&pairs),
        tints: Some(&[RED; 3000]),
        frames: Some(&frames),
        params: Some(&params),
    };
    assert_eq!(allocations(|| stage.scene.set_positions(&sprites, &pairs)), 0);
    assert_eq!(allocations(|| stage.scene.sync_sprites(&sprites, data)), 0);
    let node = stage.scene.get(sprites[2999]).unwrap();
    assert_eq!((node.position(), node.rotation(), node.scale()), (Vec2::ONE, 1.0, pairs[0]));
    assert_eq!((node.size, node.tint(), node.frame), (Some(pairs[0]), RED, Some(frames[0])));
}

#[test]
fn a_reserved_batch_is_filled_with_no_allocation() {
    let mut stage = Stage::new();
    let batch = stage.add(stage.root, SpriteBatch::new(stage.sheet));
    let mut node = stage.scene.get_mut(batch).unwrap();
    node.reserve(1000).unwrap();
    let count = allocations(|| {
        (0..1000).try_for_each(|_| node.push_item(BatchItem::at(Vec2::ONE)))?;
        node.clear_items()?;
        node.refill(Placements::Positions(&[Vec2::ONE; 1000]), None, Some(&[RED; 1000]))
    });
    assert_eq!(count, 0);
}

#[test]
fn frames_that_refill_a_warm_batch_allocate_nothing() {
    let mut stage = Stage::new();
    let batch = stage.add(stage.root, SpriteBatch::new(stage.frames[0]));
    let positions: Vec<_> = (0..2000).map(|_| stage.point()).collect();
    let mut lengths = [2000, 0, 1500, 700].into_iter().cycle();
    let count = when_warm(&mut stage, 8, |stage| {
        let items = Placements::Positions(&positions[2000 - lengths.next().unwrap()..]);
        stage.scene.get_mut(batch).unwrap().refill(items, None, None).unwrap();
    });
    assert_eq!(count, 0);
}

#[test]
fn frames_that_move_sprites_and_containers_allocate_nothing() {
    let mut stage = Stage::new();
    let sprites = stage.scatter(stage.root, 3000);
    let plain = stage.add(stage.root, Container::new()).any();
    let groups = [plain, stage.add(stage.root, RetainedContainer::new()).any()];
    groups.iter().for_each(|&group| drop(stage.scatter(group, 30)));
    let count = when_warm(&mut stage, 5, |stage| {
        sprites.iter().step_by(10).for_each(|&sprite| stage.nudge(sprite));
        groups.iter().for_each(|&group| stage.nudge(group));
    });
    assert_eq!(count, 0);
}

#[test]
fn warm_sorting_allocates_nothing() {
    let mut stage = Stage::new();
    let world = stage.add(stage.root, Container::new().sort(Sort::Y));
    let sprites = stage.scatter(world, 5000);
    let count = when_warm(&mut stage, 5, |stage| {
        for _ in 0..500 {
            let sprite = stage.random.pick(&sprites);
            stage.nudge(sprite);
        }
    });
    assert_eq!(count, 0);
}

#[test]
fn a_pan_over_a_culled_world_allocates_nothing() {
    let mut stage = Stage::new();
    stage.map(stage.root, 256);
    for index in 0..20_000 {
        let position = ivec2(index % 200, index / 200).as_vec2() * 40.0;
        stage.add(stage.root, stage.sprite().position(position));
    }
    let mut stops = [500.0, 3000.0, 7000.0, 1700.0, 4100.0].into_iter().cycle();
    let count = when_warm(&mut stage, 5, |stage| {
        stage.view = stage.view.centered_on((stops.next().unwrap(), 2000.0));
    });
    assert_eq!(count, 0);
}

#[test]
fn parameters_and_playback_allocate_nothing() {
    let mut stage = Stage::new();
    let sprite = stage.scatter(stage.root, 100)[50];
    stage.record();
    let edits = || {
        let mut sprite = stage.scene.get_mut(sprite)?;
        sprite.set_params(tilestage::Vec4::ONE)?;
        sprite.set_speed(2.0)?;
        sprite.play(stage.frames[1])
    };
    assert_eq!(allocations(edits), 0);
    assert_eq!(stage.work(), (1, 0, 0));
}
