//! Sorting by y, among sprites, tiles and long buildings.

use tilestage::{
    Container, Footprint, Grid, PixelRect, PixelSnap, Pixels, Sampling, SheetGrid, Sort, Sprite,
    TileDesc, TileLayer, TileRect, Vec2, ivec2, vec2,
};

use crate::gpu::assert_same;
use crate::model::Item;
use crate::stage::*;

/// A sprite that stands on a point.
fn standing(art: &Art, position: Vec2) -> Item {
    Item { anchor: vec2(0.5, 1.0), position, ..Item::sprite(art) }
}

fn in_order(scenery: &Item, walker: Item, in_front: bool) -> Item {
    let scenery = scenery.clone();
    Item::group(if in_front { [scenery, walker] } else { [walker, scenery] })
}

#[test]
fn ties_keep_their_order_while_others_move() {
    let mut stage = Stage::new();
    let world = stage.add(Container::new().sort(Sort::Y));
    let mut movers = Vec::new();
    let items = Vec::from_iter((0..100).map(|index| {
        let item = standing(&stage.art(6, 4), vec2((index * 7 % 50) as f32, 50.0));
        item.spawn(&mut stage.scene, world.any());
        movers
            .push(stage.add_to(world, Sprite::new(item.art.as_ref().unwrap().frame).at(99.0, 0.0)));
        item
    }));
    let view = stage.view(50, 4).centered_on((25.0, 48.0));
    let first = stage.assert_shows(&Item::group(items), view, "in child order");
    for frame in 0..100 {
        for _ in 0..10 {
            let (mover, y) = (stage.random.pick(&movers), stage.random.int(48..53) as f32);
            stage.edit(mover).set_position(vec2(99.0, y)).unwrap();
        }
        assert_same(&stage.draw(view), &first, format!("frame {frame}"));
    }
}

#[test]
fn a_walker_passes_behind_a_tree_of_many_tiles() {
    let mut stage = Stage::new();
    let (tree, walker) = (stage.cut_out(24, 40), stage.art(6, 12));
    let image = stage.image(&tree);
    // Every tile sorts at the foot of the tree, which stands across the corner of four chunks.
    let tiles = SheetGrid::new(8, 8).cells(tree.size()).unwrap().map(|cell: PixelRect| TileDesc {
        sort_offset: (32 - cell.y) as f32,
        ..TileDesc::new(image, cell)
    });
    let set = stage.assets.add_tiles(tiles).unwrap();
    let world = stage.add(Container::new().sort(Sort::Y));
    let node = standing(&walker, Vec2::ZERO).spawn(&mut stage.scene, world.any());
    let layer =
        stage.add_to(world, TileLayer::new(Grid::orthogonal(8.0, 8.0), [set]).joins_sort(true));
    stage.edit(layer).copy_tiles(TileRect::new(-1, -3, 3, 5), &Vec::from_iter(0..15u32)).unwrap();

    let tree = Item::sprite(&stage.framed(tree)).at(-8.0, -24.0);
    let view = stage.view(40, 60).centered_on((4.0, 0.0));
    for y in (-21..30).step_by(2).chain((-21..30).rev().step_by(6)) {
        let position = ivec2(y / 3, y).as_vec2();
        stage.edit(node).set_position(position).unwrap();
        stage.assert_shows(&in_order(&tree, standing(&walker, position), y > 16), view, y);
    }
}

#[test]
fn a_walker_weaves_between_tall_isometric_tiles() {
    let mut stage = Stage::new();
    let (pillar, walker, grid) = (stage.art(16, 24), stage.art(6, 12), Grid::isometric(16.0, 8.0));
    let set = stage.tile_set(&pillar.pixels, 16, 24);
    let world = stage.add(Container::new().sort(Sort::Y));
    let layer = stage.add_to(world, TileLayer::new(grid, [set]).joins_sort(true));
    let node = standing(&walker, Vec2::ZERO).spawn(&mut stage.scene, world.any());
    let mut cells = vec![ivec2(-2, -1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 1), ivec2(0, 3)];
    let feet = |cell| grid.cell_origin(cell).as_vec2() + vec2(8.0, 8.0);
    for y in (-11..24).step_by(2) {
        // The map is edited on the way.
        if y == 5 {
            stage.edit(layer).clear_tiles(cells.remove(3).into());
            cells.push(ivec2(2, 1));
        }
        cells.iter().for_each(|&cell| stage.edit(layer).set_tile(cell, 0u32).unwrap());
        let position = vec2(-2.0, y as f32);
        stage.edit(node).set_position(position).unwrap();
        let mut items =
            Vec::from_iter(cells.iter().copied().map(feet).map(|at| standing(&pillar, at)));
        items.push(standing(&walker, position));
        items.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        stage.assert_shows(&Item::group(items), stage.view(64, 64).centered_on((0.0, 0.0)), y);
    }
}

fn circle_a_building(snap: PixelSnap, zoom: f64) {
    let mut stage = Stage::sampling(Sampling::NEAREST, snap);
    let (house, walker) = (stage.art(48, 44), stage.art(6, 14));
    let world = stage.add(Container::new().sort(Sort::Y));
    let building = Item { anchor: vec2(1.0 / 3.0, 1.0), ..Item::sprite(&house) };
    let node = building.spawn(&mut stage.scene, world.any());
    stage.edit(node).set_footprint(Some(Footprint::isometric(vec2(16.0, 8.0), 2.0, 4.0))).unwrap();
    let node = standing(&walker, Vec2::ZERO).spawn(&mut stage.scene, world.any());

    // In cells from the front corner, along the left wall and the right, half a cell outside them.
    let corners = [vec2(-0.5, -0.5), vec2(2.5, -0.5), vec2(2.5, 4.5), vec2(-0.5, 4.5)];
    let view = stage.view(96, 80).centered_on((8.0, -18.0)).zoomed(zoom);
    for step in 0..32 {
        let ground = corners[step / 8].lerp(corners[(step / 8 + 1) % 4], (step % 8) as f32 / 8.0);
        let position = vec2(ground.y - ground.x, -(ground.x + ground.y) / 2.0) * 8.0;
        stage.edit(node).set_position(position).unwrap();
        let expected = in_order(&building, standing(&walker, position), ground.min_element() < 0.0);
        stage.assert_shows(&expected.snap(snap), view, format!("at {ground}"));
    }
}

#[test]
fn a_walker_circles_a_long_building() {
    circle_a_building(PixelSnap::None, 1.0);
}

#[test]
fn a_footprint_does_not_change_how_a_building_snaps() {
    circle_a_building(PixelSnap::Geometry, 1.37);
    circle_a_building(PixelSnap::Position, 1.37);
}

#[test]
fn a_frame_of_a_sorted_map_costs_the_same_at_any_size() {
    // A device with the least textures that WebGL2 allows has room for 1.5 million sorted tiles.
    let is_small = crate::gpu::gpu().device.limits().max_texture_dimension_2d < 4096;
    let costs = [400, if is_small { 1200 } else { 2000 }].map(|side| {
        let mut stage = Stage::new();
        let set = stage.tile_set(&Pixels::filled(16, 16, GREEN), 16, 16);
        let world = stage.add(Container::new().sort(Sort::Y));
        let layer = TileLayer::new(Grid::orthogonal(16.0, 16.0), [set]).joins_sort(true);
        let layer = stage.add_to(world, layer);
        stage.edit(layer).fill_tiles(TileRect::new(0, 0, side, side), 0u32).unwrap();
        let walker = stage.add_to(world, Sprite::new(stage.solid(4, 4, RED)).anchor(0.0, 1.0));
        let view = stage.view(64, 64).centered_on((3200.0, 3200.0));
        for y in [3170.0, 3190.0, 3201.0] {
            stage.edit(walker).set_position(vec2(3200.0, y)).unwrap();
            stage.draw(view);
        }
        stage.edit(walker).set_position(vec2(3200.0, 3217.0)).unwrap();
        // Its feet are behind the next row of tiles.
        let picture = stage.draw(view);
        assert_eq!([47, 48].map(|y| picture.get(33, y).unwrap()), [RED, GREEN]);
        let stats = stage.rig.stats();
        (stats.quads, stats.records_patched, stats.recordings)
    });
    assert_eq!(costs[1], costs[0], "quads, records patched and recordings");
    assert_eq!(costs[1].2, 0);
}

#[test]
fn a_culled_crowd_that_all_walks_draws_what_a_fresh_one_does() {
    let mut stage = Stage::new();
    let frames = [(); 8].map(|()| stage.art(4, 4).frame);
    let point = |stage: &mut Stage, reach: i32| {
        // Whole units, so that many tie.
        vec2(stage.random.int(-reach..reach) as f32, stage.random.int(-reach..reach) as f32)
    };
    let reaches = (0..6000).map(|index| if index % 8 == 0 { 24 } else { 600 });
    let mut positions = Vec::from_iter(reaches.map(|reach| point(&mut stage, reach)));
    let build = |stage: &mut Stage, positions: &[Vec2]| {
        stage.clear();
        let world = stage.add(Container::new().sort(Sort::Y));
        let sprites = positions.iter().zip(frames.iter().cycle());
        stage
            .scene
            .add_many(world, sprites.map(|(&at, &frame)| Sprite::new(frame).position(at)))
            .unwrap()
    };
    let (walkers, view) =
        (build(&mut stage, &positions), stage.view(64, 64).centered_on((0.0, 0.0)));
    for _ in 0..6 {
        stage.draw(view);
        positions.iter_mut().for_each(|position| *position += point(&mut stage, 3) / 2.0);
        stage.scene.set_positions(&walkers, &positions).unwrap();
    }
    let walked = stage.draw(view);
    assert!(stage.rig.stats().quads < 3000, "{}", stage.rig.stats());
    build(&mut stage, &positions);
    assert_same(&walked, &stage.draw(view), "walked against fresh");
}
