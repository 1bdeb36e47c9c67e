//! Culling among barriers, hidden pools and nodes whose numbers have overflowed.

use tilestage::{
    Container, Grid, Pixels, RetainedContainer, SheetGrid, Sort, Sprite, TileLayer, Vec2, ivec2,
    vec2,
};

use crate::stage::Stage;

#[test]
fn a_world_of_small_tile_layers_and_sprites_costs_what_is_in_view() {
    let work = [40, 90].map(|side| {
        let mut stage = Stage::new();
        let assets = stage.scene.assets().clone();
        let set = assets
            .add_tile_set(
                assets.add_image(Pixels::filled(16, 16, [255; 4])).unwrap(),
                SheetGrid::new(16, 16),
            )
            .unwrap();
        for index in 0..side * side {
            let at = vec2((index % side) as f32, (index / side) as f32) * 400.0;
            let house = stage
                .add(stage.root, TileLayer::new(Grid::orthogonal(16.0, 16.0), [set]).position(at));
            stage.scene.get_mut(house).unwrap().set_tile(ivec2(0, 0), 0u32).unwrap();
            stage.add(stage.root, stage.sprite().position(at));
        }
        let stats = stage.record();
        (stats.draws, stats.quads)
    });
    assert_eq!(work[0], work[1]);
    assert!((2..200).contains(&work[0].0), "{work:?}");
}

#[test]
fn a_hidden_pool_is_not_drawn_in_a_culled_world() {
    let mut stage = Stage::new();
    for index in 0..10_000 {
        stage.add(
            stage.root,
            stage.sprite().at((index % 100 * 200) as f32, (index / 100 * 200) as f32),
        );
    }
    let alone = stage.record().quads;
    let pool: Vec<_> =
        (0..5000).map(|_| stage.add(stage.root, stage.sprite().visible(false))).collect();
    assert_eq!(stage.record().quads, alone);
    stage.scene.get_mut(pool[7]).unwrap().set_visible(true);
    assert!(stage.record().quads > alone);
}

#[test]
fn a_node_whose_transform_overflows_hides_nothing_else() {
    let mut stage = Stage::new();
    stage.scatter(stage.root, 50);
    let before = stage.record().draws;
    let huge = stage.add(stage.root, Container::new().scale(Vec2::splat(1e30)));
    let lost =
        stage.add(huge, stage.sprite().scale(Vec2::splat(1e30)).at(1e10, -1e10).rotation(1.0));
    assert_eq!((stage.record().draws, before), (1, 1));
    stage.scene.get_mut(lost).unwrap().set_position(vec2(-1e10, 1e10)).unwrap();
    assert_eq!(stage.record().draws, 1);
}

#[test]
fn a_retained_hero_walks_through_a_y_sort_without_recording() {
    let mut stage = Stage::new();
    let world = stage.add(stage.root, Container::new().sort(Sort::Y));
    for y in 0..40 {
        stage.add(world, stage.sprite().at(0.0, y as f32));
    }
    let hero = stage.add(world, RetainedContainer::new());
    stage.add(hero, stage.sprite());
    stage.record();
    for _ in 0..30 {
        stage.scene.get_mut(hero).unwrap().translate(vec2(0.0, 1.5)).unwrap();
        assert_eq!(stage.work(), (0, 1, 0));
    }
}

#[test]
fn a_few_large_sprites_on_a_texture_of_their_own_leave_culling_on() {
    let mut stage = Stage::new();
    let wide = stage.assets.add_image(Pixels::filled(2056, 4, [255; 4])).unwrap();
    for index in 0..10_000u32 {
        let at = vec2((index * 37 % 101) as f32, (index * 61 % 103) as f32) * 400.0;
        stage.add(stage.root, stage.sprite().position(at));
        if index % 60 == 0 {
            stage.add(stage.root, Sprite::new(wide).position(at));
        }
    }
    let quads = stage.record().quads;
    assert!((1..2000).contains(&quads), "{quads}");
}
