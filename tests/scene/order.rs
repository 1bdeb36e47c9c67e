//! Painter's order: layers, y-sorts, joined sorts and footprints.

use tilestage::{
    BatchItem, Container, Footprint, Grid, Handle, PixelRect, Placements, RetainedContainer, Sort,
    Sprite, SpriteBatch, TileDesc, TileLayer, TileRect, Vec2, vec2,
};

use crate::stage::{RED, Stage};

fn y_sorted() -> (Stage, Handle<Container>) {
    let mut stage = Stage::new();
    let world = stage.add(stage.root, Container::new().sort(Sort::Y));
    (stage, world)
}

#[test]
fn z_index_comes_before_y_and_y_before_child_order() {
    let (mut stage, world) = y_sorted();
    let [above, low, tied, high, lifted] = [
        stage.sprite().z_index(1).at(0.0, -99.0),
        stage.sprite().at(0.0, 5.0),
        stage.sprite().at(0.0, 1.0).sort_offset(4.0),
        stage.sprite().at(0.0, -5.0),
        stage.sprite().at(0.0, 99.0).z_index(i32::MIN),
    ]
    .map(|sprite| stage.add(world, sprite));
    assert_eq!(stage.order(world), [lifted, high, low, tied, above]);
    stage.scene.get_mut(world).unwrap().set_sort(Sort::Layer);
    assert_eq!(stage.order(world), [lifted, low, tied, high, above]);
}

#[test]
fn adding_a_child_again_puts_it_on_top_once() {
    let mut stage = Stage::new();
    let sprites = stage.scatter(stage.root, 2);
    stage.record();
    stage.scene.reparent(sprites[0], stage.root).unwrap();
    assert_eq!(stage.order(stage.root), [sprites[1], sprites[0]]);
}

#[test]
fn a_child_may_be_edited_and_its_retained_parent_removed_in_one_frame() {
    let mut stage = Stage::new();
    let group = stage.add(stage.root, RetainedContainer::new());
    let child = stage.scatter(group, 1)[0];
    stage.record();
    stage.scene.get_mut(child).unwrap().set_tint(RED).unwrap();
    stage.scene.remove(group).unwrap();
    let heirs = stage.scatter(stage.root, 2);
    assert_eq!(stage.order(stage.root), heirs);
}

#[test]
fn sprites_at_one_y_keep_their_order_while_others_move() {
    let (mut stage, world) = y_sorted();
    let (mut still, mut walkers) = (Vec::new(), Vec::new());
    for _ in 0..100 {
        still.push(stage.add(world, stage.sprite().at(0.0, 50.0)).any());
        walkers.push(stage.add(world, stage.sprite()));
    }
    for _ in 0..100 {
        let places = [(); 100].map(|()| vec2(0.0, stage.random.int(45..56) as f32));
        stage.scene.set_positions(&walkers, &places).unwrap();
        let order = stage.order(world);
        assert!(order.iter().filter(|node| still.contains(node)).eq(&still));
        assert!(order.iter().map(|&node| stage.scene.get(node).unwrap().position().y).is_sorted());
    }
}

#[test]
fn a_subtree_sorts_as_one_unit_or_joins_the_sort() {
    let (mut stage, world) = y_sorted();
    let group = stage.add(world, Container::new().at(0.0, 10.0));
    let [near, far] = [20.0, -20.0].map(|y| stage.add(group, stage.sprite().at(0.0, y)));
    let between = stage.add(world, stage.sprite());
    assert_eq!(stage.order(world), [between, near, far]);
    stage.scene.get_mut(group).unwrap().set_joins_sort(true);
    assert_eq!(stage.order(world), [far, between, near]);
    stage.scene.get_mut(group).unwrap().set_z_index(-1);
    assert_eq!(stage.order(world), [far, near, between]);
}

#[test]
fn a_container_that_grew_large_can_still_join_a_sort() {
    let (mut stage, world) = y_sorted();
    stage.crowd_out_small_recordings();
    stage.record();
    let (group, walker) = (stage.add(world, RetainedContainer::new()), stage.scatter(world, 1)[0]);
    stage.scene.get_mut(walker).unwrap().set_position(vec2(0.0, 500.0)).unwrap();
    stage.record();
    stage.scatter(group, 1000);
    stage.nudge(group);
    stage.record();
    stage.scene.get_mut(group).unwrap().set_joins_sort(true);
    let place = stage.order(world).iter().position(|&node| node == walker).unwrap();
    assert!((400..600).contains(&place), "the walker is at {place} of 1001");
}

#[test]
fn a_walker_passes_behind_a_tree_of_3_by_5_tiles() {
    let (mut stage, world) = y_sorted();
    let rows = (0..5).map(|row| TileDesc {
        sort_offset: (4 - row) as f32 * 16.0,
        ..TileDesc::new(stage.sheet, PixelRect::new(0, 0, 16, 16))
    });
    let set = stage.assets.add_tiles(rows).unwrap();
    let tree =
        stage.add(world, TileLayer::new(Grid::orthogonal(16.0, 16.0), [set]).joins_sort(true));
    let ids: Vec<u32> = (0..15).map(|index| index / 3).collect();
    stage.scene.get_mut(tree).unwrap().copy_tiles(TileRect::new(0, 0, 3, 5), &ids).unwrap();
    let walker = stage.add(world, stage.sprite().anchor(0.5, 1.0));
    for (feet, tiles_behind) in [(20.0, 0), (79.0, 0), (81.0, 15), (40.0, 0)] {
        stage.scene.get_mut(walker).unwrap().set_position(vec2(24.0, feet)).unwrap();
        let order = stage.order(world);
        assert_eq!(order.iter().position(|&node| node == walker), Some(tiles_behind));
        assert_eq!(order.len(), 16);
    }
}

/// Walks around a building of 2 x 4 isometric cells, whose front corner is at the origin.
fn circle_a_building(retained: bool) {
    let (mut stage, world) = y_sorted();
    let footprint = Footprint::isometric(vec2(64.0, 32.0), 2.0, 4.0);
    let building = Sprite::new(stage.sheet).size(192.0, 200.0).anchor(1.0 / 3.0, 1.0);
    stage.add(world, building.footprint(footprint).retained(retained));
    let walker = stage.add(world, stage.sprite());
    let corners = [footprint.left, Vec2::ZERO, footprint.right, footprint.left + footprint.right];
    for side in 0..4 {
        let (from, to, is_near) = (corners[side], corners[(side + 1) % 4], side < 2);
        for step in 0..8 {
            let outward = if is_near { 4.0 } else { -4.0 };
            let at = from.lerp(to, (step as f32 + 0.5) / 8.0) + vec2(0.0, outward);
            stage.scene.get_mut(walker).unwrap().set_position(at).unwrap();
            // The footprint rises to the right, so its strips are drawn from right to left.
            let order = stage.order(world);
            let behind = order.iter().position(|&node| node == walker).unwrap();
            let strips = (order.len() - 1) as f32;
            let over = ((at.x - footprint.right.x) / -192.0 * strips) as usize;
            assert_eq!(over < behind, is_near, "at {at}, with {behind} of {strips} strips behind");
        }
    }
}

#[test]
fn a_walker_is_in_front_of_a_buildings_near_sides_and_behind_its_far_ones() {
    circle_a_building(false);
}

#[test]
fn a_retained_building_is_still_sorted_in_strips() {
    circle_a_building(true);
}

#[test]
fn a_batch_keeps_its_order_when_its_own_place_changes() {
    let mut stage = Stage::new();
    let batch = stage.add(stage.root, SpriteBatch::new(stage.sheet).at(0.0, 5.0));
    let places = [0.0, 1.0, 2.0].map(|x| vec2(x, 0.0));
    stage.scene.get_mut(batch).unwrap().refill(Placements::Positions(&places), None, None).unwrap();
    stage.record();
    stage.scene.get_mut(stage.root).unwrap().set_sort(Sort::Y);
    stage.scene.get_mut(batch).unwrap().set_item(0, BatchItem::at(Vec2::Y)).unwrap();
    let set = stage.recorder.instruction_set(&mut stage.scene, batch).unwrap();
    let found: Vec<_> = set.records().iter().map(|record| record.shape.translation).collect();
    assert_eq!(found, [Vec2::Y, places[1], places[2]]);
}

/// So many move that the list is swept whole. Whole-number steps make many ties.
#[test]
fn a_crowd_that_moves_at_once_stays_sorted() {
    for step in [1.0, 0.013] {
        let (mut stage, world) = y_sorted();
        let mut sprites: Vec<_> =
            (0..2000).map(|_| (stage.add(world, stage.sprite()), 0.0)).collect();
        for frame in 0..12 {
            // Every third frame they bunch up, which empties some blocks and overfills others.
            let range = if frame % 3 == 2 { 40 } else { 4000 };
            for (sprite, y) in sprites.iter_mut().skip(frame % 4).step_by(1 + frame % 4) {
                *y = stage.random.int(0..range) as f32 * step / 40.0;
                stage.scene.get_mut(*sprite).unwrap().set_position(vec2(0.0, *y)).unwrap();
            }
            let mut expected = sprites.clone();
            expected.sort_by(|a, b| a.1.total_cmp(&b.1));
            assert!(
                stage.order(world).into_iter().eq(expected.iter().map(|it| it.0)),
                "frame {frame}"
            );
        }
    }
}
