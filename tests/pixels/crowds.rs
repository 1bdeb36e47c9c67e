//! Culling and drawing front to back, neither of which may show.

use std::ops::Range;

use tilestage::{
    Color, DVec2, PixelRect, PixelSnap, Pixels, Placements, Preset, SpriteBatch, Vec2, dvec2,
    ivec2, uvec2, vec2,
};

use crate::gpu::{Rig, assert_pixels, assert_same};
use crate::model::{Item, Look};
use crate::retention::VIEW_BYTES;
use crate::stage::*;

/// Cut-outs of all kinds, some of them turned, scattered over a square.
fn scatter(stage: &mut Stage, count: usize, place: Range<f32>, size: Range<f32>) -> Vec<Item> {
    let arts = [(9, 8), (7, 12)].map(|(width, height)| {
        let pixels = stage.cut_out(width, height);
        stage.framed(pixels)
    });
    let random = &mut stage.random;
    let mut item = |index: usize| {
        let look =
            random.pick(&[Look::Plain, Look::Plain, Look::nine(2.0), Look::repeat(DVec2::ZERO)]);
        let [x, y, width, height] = [&place, &place, &size, &size]
            .map(|range| (random.float(range.clone()) * 8.0).round() / 8.0);
        let rotation = random.pick(&[0.0, 0.0, 0.0, 0.7]);
        Item { rotation, ..Item::sized(&arts[index % 2], look, width, height).at(x, y) }
    };
    (0..count).map(&mut item).collect()
}

/// Sprites over thousands of screens, and more of them around each of `stops`.
fn world(stage: &mut Stage, stops: &[Vec2]) -> Vec<Item> {
    let mut items = scatter(stage, 3000, -6000.0..6000.0, 8.0..24.0);
    for (index, mut item) in
        scatter(stage, 150 * stops.len(), -80.0..80.0, 8.0..24.0).into_iter().enumerate()
    {
        item.position += stops[index % stops.len()];
        items.insert(stage.random.below(items.len()), item);
    }
    // Blending would show anything that two cells both drew.
    items.iter_mut().step_by(3).for_each(|item| item.tint = Color::WHITE.with_alpha(0.6));
    items
}

fn tour_a_world(snap: PixelSnap) {
    let mut stage = Stage::new();
    // Round numbers, which are likely to be where cells meet.
    let stops = [vec2(0.0, 0.0), vec2(2048.0, -1024.0), vec2(-4096.0, 4096.0)];
    let mut items = world(&mut stage, &stops);
    items[1000] = Item {
        size: vec2(24_000.0, 9.0),
        rotation: 0.0,
        ..items[1000].clone().at(-12_000.0, -4.0)
    };
    let mut world = Item { retained: true, ..Item::group(items).snap(snap) };
    let node = stage.spawn(&world);
    let start = stage.view(56, 40);
    stage.draw(start);
    let looks = [(0.43, 0.0), (0.61, 0.8), (1.37, 2.5), (0.11, 0.0), (0.013, 0.4)];
    for (index, (zoom, rotation)) in looks.into_iter().chain(looks).enumerate() {
        let center = stops[index % 3].as_dvec2() + dvec2(0.3, -2.6);
        let view = start.centered_on(center).zoomed(zoom).rotated(rotation);
        stage.assert_shows(&world, view, format!("{snap:?}"));
        let stats = stage.rig.stats();
        assert!(stats.recordings == 0 && stats.upload_bytes <= VIEW_BYTES, "{stats}");
        assert!(zoom < 0.3 || stats.quads < 1500, "{stats}");
    }
    // Sprites come from afar into view, and then the whole world turns.
    let view = start.centered_on((0.0, 0.0)).zoomed(0.37);
    for index in (0..3000).step_by(90) {
        let child = stage.scene.child_at(node, index).unwrap().unwrap();
        world.children[index].position =
            vec2(stage.random.eighths(-70..50), stage.random.eighths(-50..30));
        stage.edit(child).set_position(world.children[index].position).unwrap();
    }
    stage.assert_shows(&world, view, "after moves");
    world.rotation = 0.5;
    stage.edit(node).set_rotation(0.5).unwrap();
    stage.assert_shows(&world, view, "turned");
}

#[test]
fn a_culled_world_matches_the_reference() {
    tour_a_world(PixelSnap::None);
}

#[test]
fn a_culled_snapped_world_matches_the_reference() {
    tour_a_world(PixelSnap::Geometry);
}

#[test]
fn culling_leaves_no_line_under_multisampling_or_soft_edges() {
    for (preset, samples) in [(Preset::default(), 4), (Preset::smooth(), 1)] {
        let mut stage = Stage::with(preset, Rig::new());
        stage.rig.target.samples = samples;
        let items = world(&mut stage, &[Vec2::ZERO]);
        let view = stage.view(64, 48).centered_on((0.4, 0.7)).zoomed(0.43).rotated(0.3);
        stage.spawn(&Item::group(items.clone()));
        let culled = stage.draw(view);
        assert!(stage.rig.stats().quads < 1500, "{}", stage.rig.stats());
        stage.clear();
        stage.spawn(&Item::group(items.into_iter().filter(|item| item.position.length() < 280.0)));
        assert_same(&culled, &stage.draw(view), format!("{preset:?}, {samples} samples"));
    }
}

#[test]
fn the_last_column_of_a_distant_node_is_drawn() {
    let mut stage = Stage::new();
    let (large, small, view) = (stage.art(150, 150), stage.art(16, 16), stage.view(8, 8));
    let anchored = Item { anchor: vec2(-0.5, 0.0), ..Item::sprite(&large).at(-224.0, 0.0) };
    let long = Item::sized(&small, Look::repeat(DVec2::ZERO), 1000.0, 16.0).at(-999.0, 0.0);
    for item in [anchored, long] {
        for others in [0, 2000] {
            let mut items = scatter(&mut stage, others, 200.0..4000.0, 8.0..9.0);
            items.push(item.clone());
            let picture = stage.check(&Item { retained: true, ..Item::group(items) }, view, others);
            assert_eq!(covered(&picture), Some(PixelRect::new(0, 0, 1, 8)));
        }
    }
}

#[test]
fn a_dense_crowd_of_cut_outs_matches_the_reference() {
    let mut stage = Stage::new();
    let backdrop = Item { tint: Color::WHITE.with_alpha(0.5), ..Item::sprite(&stage.art(60, 44)) };
    let crowd =
        Item { retained: true, ..Item::group(scatter(&mut stage, 4400, -6.0..36.0, 3.0..6.0)) };
    let mut item = Item::group([backdrop.clone(), crowd, backdrop.at(30.0, 20.0)]);
    let near = stage.view(0, 0).in_viewport(PixelRect::new(3, 2, 44, 32));
    stage.check(&item, stage.view(48, 48).zoomed(0.1), "sparse");
    let draws = stage.rig.stats().draws;
    stage.assert_shows(&item, near, "dense");
    assert_eq!(stage.rig.stats().draws, draws + 1, "the crowd's own picture is laid over the rest");
    assert_eq!(stage.rig.stats().recordings, 0);

    item.children[1].tint = Color::rgb8(255, 128, 40);
    stage.check(&item.clone().snap(PixelSnap::Geometry), near.zoomed(1.37), "snapped and tinted");
    item.children[1].children[4390].tint.a = 0.5;
    stage.check(&item, near, "with one that blends");
}

#[test]
fn a_crowd_blends_once_its_image_is_no_longer_a_cut_out() {
    let mut stage = Stage::new();
    let image = stage.solid(8, 8, WHITE);
    let batch = stage.add(SpriteBatch::new(image));
    let mut colors = vec![Color::hex(0x00ff00); 5000];
    colors[4999] = Color::hex(0xff0000);
    let places = Placements::Positions(&[Vec2::ZERO; 5000]);
    stage.edit(batch).refill(places, None, Some(&colors)).unwrap();
    assert_all(&stage.shot(8, 8), RED, 0, "opaque");
    assert_eq!(stage.rig.stats().draws, 2, "front to back");
    stage
        .assets
        .update_image(image, uvec2(0, 0), &Pixels::filled(8, 8, [255, 255, 255, 128]))
        .unwrap();
    assert_all(&stage.shot(8, 8), [128, 127, 0, 255], 2, "translucent");

    stage.assets.replace_image(image, Pixels::filled(8, 8, WHITE)).unwrap();
    assert_all(&stage.shot(8, 8), RED, 0, "opaque again");
    stage.edit(stage.scene.root()).set_opacity(0.5).unwrap();
    assert_all(&stage.shot(8, 8), [128, 127, 0, 255], 2, "faded");
}

#[test]
fn the_last_of_very_many_quads_is_on_top() {
    // More than a 16-bit index or depth can tell apart. Each pixel is covered 70 times.
    const COUNT: i32 = 70 * 1024;
    let mut stage = Stage::new();
    let batch = stage.add(SpriteBatch::new(stage.solid(1, 1, WHITE)));
    let places = Vec::from_iter((0..COUNT).map(|i| ivec2(i / 70 % 32, i / 70 / 32).as_vec2()));
    let colors = Vec::from_iter((0..COUNT).map(|_| Color::hex(stage.random.bits() as u32)));
    stage.edit(batch).refill(Placements::Positions(&places), None, Some(&colors)).unwrap();
    let last = |x, y| Some(colors[(y * 32 + x) as usize * 70 + 69].to_rgba8());
    assert_pixels(&stage.shot(32, 32), 0, "71,680 quads", last);
    assert_eq!(stage.rig.stats().draws, 2, "front to back");
}

#[test]
fn many_small_containers_share_their_draws() {
    let mut stage = Stage::new();
    let art = stage.art(2, 2);
    let unit = |index: i32| Item {
        position: ivec2(index % 40 * 3, index / 40 * 2).as_vec2(),
        retained: true,
        ..Item::group([Item::sprite(&art), Item::sprite(&art).at(1.0, 1.0)])
    };
    let view = stage.view(120, 52).centered_on(dvec2(60.0, 26.0));
    let draws = [100, 1000].map(|count| {
        stage.check(&Item::group((0..count).map(unit)), view, format!("{count} containers"));
        stage.rig.stats().draws
    });
    assert!(draws[0] == draws[1] && draws[1] <= 8, "{draws:?}");
}
