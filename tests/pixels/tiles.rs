//! Tile layers: flips, edits, animation, parallax, size and distance.

use std::time::Duration;

use tilestage::{
    Color, Grid, IVec2, Parallax, PixelRect, PixelSnap, Pixels, RetainedContainer, Sampling,
    SheetGrid, Sprite, Tile, TileDesc, TileLayer, TileRect, Vec2, dvec2, ivec2, vec2,
};

use crate::gpu::{assert_pixels, assert_same};
use crate::retention::VIEW_BYTES;
use crate::stage::*;

const GRID: Grid = Grid::orthogonal(16.0, 16.0);
/// A zoom at which tiles are quads, and one at which they are found per pixel.
const NEAR_AND_FAR: [f64; 2] = [1.0, 0.125];

/// A row of 16 px tiles in plain colours.
fn swatches(colors: &[[u8; 4]]) -> Pixels {
    Pixels::from_fn(colors.len() as u32 * 16, 16, |x, _| colors[x as usize / 16])
}

#[test]
fn all_eight_flips_are_as_in_tiled() {
    let mut stage = Stage::new();
    let letter = |letter: u8| [letter, 255 - letter, (letter - b'a') * 80, 255];
    let picture =
        |rows: &str| Pixels::from_fn(2, 2, |x, y| letter(rows.as_bytes()[(y * 2 + x) as usize]));
    let set = stage.tile_set(&picture("abcd"), 2, 2);
    let layer = stage.add(TileLayer::new(Grid::orthogonal(2.0, 2.0), [set]));
    let by_flags = ["abcd", "badc", "cdab", "dcba", "acbd", "cadb", "bdac", "dbca"];
    for (flags, rows) in by_flags.into_iter().enumerate() {
        let tile = Tile::new(0).flipped(flags & 1 != 0, flags & 2 != 0);
        let tile = if flags & 4 != 0 { tile.diagonal() } else { tile };
        stage.edit(layer).set_tile(IVec2::ZERO, tile).unwrap();
        assert_same(&stage.shot(2, 2), &picture(rows), format!("{tile:?}"));
        let near = stage.draw(stage.view(16, 16).zoomed(8.0));
        assert_pixels(&near, 0, format!("{tile:?}, near"), |x, y| picture(rows).get(x / 8, y / 8));
    }
}

#[test]
fn margins_spacing_and_high_ids_find_their_tile() {
    let mut stage = Stage::new();
    let sheet = stage.noise(2 + 70 * 7, 2 + 70 * 7);
    let grid = SheetGrid::new(6, 6).margin(2).spacing(1);
    let set = stage.assets.add_tile_set(stage.image(&sheet), grid).unwrap();
    let layer = stage.add(TileLayer::new(Grid::orthogonal(6.0, 6.0), [set]));
    let cell = |id: u32| crop(&sheet, PixelRect::new(2 + id % 70 * 7, 2 + id / 70 * 7, 6, 6));
    stage.edit(layer).set_tile(ivec2(1, 0), 71u32).unwrap();
    for id in [0, 4093, 4094, 4095, 4899, 3] {
        stage.edit(layer).set_tile(IVec2::ZERO, id).unwrap();
        let expected =
            pasted(pasted(Pixels::filled(12, 6, BLACK), (0, 0), &cell(id)), (6, 0), &cell(71));
        assert_same(&stage.shot(12, 6), &expected, format!("id {id}"));
    }
}

#[test]
fn sets_too_large_for_the_atlas_mix_with_others() {
    let mut stage = Stage::new();
    let sets = [(2080, RED), (16, GREEN), (2400, BLUE)]
        .map(|(width, color)| stage.tile_set(&Pixels::filled(width, 16, color), 16, 16));
    let layer = stage.add(TileLayer::new(GRID, sets));
    let row = [0, 1, 2, 0].map(|set| Tile::of_set(set, 0));
    stage.edit(layer).copy_tiles(TileRect::new(0, 0, 4, 1), &row).unwrap();
    for zoom in NEAR_AND_FAR {
        let side = (16.0 * zoom) as u32;
        let picture = stage.draw(stage.view(side * 4, side).zoomed(zoom));
        assert_pixels(&picture, 0, zoom, |x, _| Some([RED, GREEN, BLUE, RED][(x / side) as usize]));
    }
}

#[test]
fn an_oversized_tile_shows_while_its_cell_is_out_of_view() {
    let mut stage = Stage::new();
    let pixels = stage.noise(70, 70);
    let set = stage.tile_set(&pixels, 70, 70);
    // The last column and the first row of a chunk, so that it reaches into three others.
    stage.layer(Grid::orthogonal(32.0, 32.0), set, ivec2(-1, 0).into(), 0);
    for (left, top) in [(18, -10), (-40, -58), (18, -58)] {
        let view = stage.view(40, 40).centered_on((ivec2(left, top) + 20).as_dvec2());
        assert_only(
            &stage.draw(view),
            &pixels,
            (-32 - left, -38 - top),
            format!("from {left}, {top}"),
        );
    }
}

#[test]
fn edits_in_a_recorded_group_show_next_frame() {
    for zoom in NEAR_AND_FAR {
        let mut stage = Stage::new();
        let set = stage.tile_set(&swatches(&[RED, WHITE]), 16, 16);
        let group = stage.add(RetainedContainer::new());
        let layer = stage.add_to(group, TileLayer::new(GRID, [set]));
        let side = (16.0 * zoom) as u32;
        let view = stage.view(side * 2, side).centered_on((0.0, 8.0)).zoomed(zoom);
        let expect = |stage: &mut Stage, colors: [[u8; 4]; 2], what: &str| {
            let what = format!("{what}, zoom {zoom}");
            assert_pixels(&stage.draw(view), 0, what, |x, _| Some(colors[(x / side) as usize]));
        };
        expect(&mut stage, [BLACK, BLACK], "empty");
        stage.edit(layer).set_tile(ivec2(0, 0), 0u32).unwrap();
        expect(&mut stage, [BLACK, RED], "a first chunk");
        stage.edit(layer).set_tile(ivec2(0, 0), 1u32).unwrap();
        expect(&mut stage, [BLACK, WHITE], "another tile");
        assert_eq!(stage.rig.stats().recordings, 0);
        stage.edit(layer).set_tile(ivec2(-1, 0), 1u32).unwrap();
        expect(&mut stage, [WHITE, WHITE], "a second chunk");
        stage.edit(layer).set_tile_tint(ivec2(0, 0), Color::hex(0x00ffff)).unwrap();
        expect(&mut stage, [WHITE, [0, 255, 255, 255]], "a tile's tint");
        stage.edit(group).set_tint(Color::hex(0xff00ff)).unwrap();
        expect(&mut stage, [MAGENTA, BLUE], "the group's tint");
        stage.edit(layer).clear_tiles(TileRect::new(-64, 0, 64, 64));
        expect(&mut stage, [BLACK, BLUE], "a dropped region");
        stage.edit(layer).set_visible(false);
        expect(&mut stage, [BLACK, BLACK], "hidden");
    }
}

#[test]
fn an_actor_is_drawn_between_two_layers() {
    let mut stage = Stage::new();
    let set = stage.tile_set(&swatches(&[RED, BLUE]), 16, 16);
    stage.layer(GRID, set, TileRect::new(0, 0, 3, 1), 0);
    stage.add(Sprite::new(stage.solid(32, 16, GREEN)).at(16.0, 0.0));
    let roof = stage.layer(GRID, set, ivec2(2, 0).into(), 1);
    stage.edit(roof).set_opacity(0.5).unwrap();
    let expected = swatches(&[RED, GREEN, [0, 128, 128, 255]]);
    crate::gpu::assert_close(&stage.shot(48, 16), &expected, 1, "three layers");
}

#[test]
fn animation_runs_from_the_clock_with_no_upload() {
    let mut stage = Stage::new();
    let image = stage.image(&swatches(&[MAGENTA, RED, GREEN, BLUE]));
    let mut tiles = [0, 16, 32, 48].map(|x| TileDesc::new(image, PixelRect::new(x, 0, 16, 16)));
    tiles[0].animation =
        [(1, 100), (2, 50), (3, 250)].map(|(id, ms)| (id, Duration::from_millis(ms))).into();
    let set = stage.assets.add_tiles(tiles).unwrap();
    stage.layer(GRID, set, IVec2::ZERO.into(), 0);
    stage.add(Sprite::new(stage.assets.tile_frame(set, 0).unwrap().unwrap()).at(16.0, 0.0));
    stage.shot(32, 16);
    let year = 365 * 24 * 3_600_000;
    let steps = [
        (0, RED),
        (99, RED),
        (100, GREEN),
        (150, BLUE),
        (399, BLUE),
        (400, RED),
        (year + 149, GREEN),
    ];
    for (ms, color) in steps {
        stage.scene.set_time(Duration::from_millis(ms));
        for zoom in NEAR_AND_FAR {
            let side = (16.0 * zoom) as u32;
            let picture = stage.draw(stage.view(side * 2, side).zoomed(zoom));
            assert_all(&picture, color, 0, format!("at {ms} ms, zoom {zoom}"));
            let stats = stage.rig.stats();
            assert!(stats.recordings == 0 && stats.upload_bytes <= VIEW_BYTES, "{stats}");
        }
    }
}

#[test]
fn swapping_the_image_of_a_set_records_nothing() {
    let mut stage = Stage::new();
    let set = stage.tile_set(&swatches(&[RED, GREEN]), 16, 16);
    let winter = stage.image(&swatches(&[BLUE, WHITE]));
    stage.layer(GRID, set, TileRect::new(0, 0, 100, 100), 1);
    assert_all(&stage.shot(32, 32), GREEN, 0, "summer");
    stage.assets.set_tile_set_image(set, winter).unwrap();
    assert_all(&stage.shot(32, 32), WHITE, 0, "winter");
    let stats = stage.rig.stats();
    assert_eq!((stats.recordings, stats.tile_rows_patched), (0, 0), "{stats}");
}

#[test]
fn a_parallax_layer_scrolls_and_is_culled_where_it_draws() {
    for snap in [PixelSnap::None, PixelSnap::Geometry] {
        let mut stage = Stage::sampling(Sampling::NEAREST, snap);
        let pixels = stage.noise(16, 16);
        let parallax = Parallax { factor: vec2(0.5, 1.0), origin: vec2(100.0, 0.0) };
        let outer = stage.add(RetainedContainer::new().parallax(parallax));
        let inner =
            RetainedContainer::new().parallax(Parallax { factor: Vec2::splat(0.5), ..parallax });
        let inner = stage.add_to(outer, inner);
        let layer = stage.add_to(inner, TileLayer::new(GRID, [stage.tile_set(&pixels, 16, 16)]));
        stage.edit(layer).set_tile(ivec2(100, 100), 0u32).unwrap();
        stage.add_to(inner, Sprite::new(stage.image(&pixels)).at(1616.0, 1600.0));
        let pair = Pixels::from_fn(32, 16, |x, y| pixels.get(x % 16, y).unwrap());
        // From here, the layer is seen as from (1600, 1600).
        for step in 0..4 {
            let center = dvec2(6100.0, 3200.0) + f64::from(step) * 8.0;
            let picture = stage.draw(stage.view(64, 48).centered_on(center));
            assert_only(
                &picture,
                &pair,
                (32 - step * 2, 24 - step * 4),
                format!("{snap:?}, {step}"),
            );
            assert!(step == 0 || stage.rig.stats().upload_bytes <= VIEW_BYTES);
        }
    }
}

#[test]
fn all_tiles_of_a_large_map_in_view_are_drawn() {
    let mut stage = Stage::new();
    let (set, area) =
        (stage.tile_set(&swatches(&[RED, GREEN, BLUE]), 16, 16), TileRect::new(0, 0, 400, 400));
    let layer = stage.layer(GRID, set, area, 0);
    let ids: Vec<_> = (0..160_000).map(|_| stage.random.below(3) as u32).collect();
    stage.edit(layer).copy_tiles(area, &ids).unwrap();
    let picture = stage.draw(stage.view(400, 400).zoomed(1.0 / 16.0));
    assert_pixels(&picture, 0, "a tile a pixel", |x, y| {
        Some([RED, GREEN, BLUE][ids[(y * 400 + x) as usize] as usize])
    });
}

#[test]
fn an_edit_uploads_as_much_in_a_huge_map_as_in_a_small_one() {
    let bytes = [(256, 256), (8400, 2400)].map(|(width, height)| {
        let mut stage = Stage::new();
        let set = stage.tile_set(&swatches(&[RED, GREEN]), 16, 16);
        let layer = stage.layer(GRID, set, TileRect::new(0, 0, width, height), 0);
        let view = stage.view(16, 16).centered_on((1608.0, 1608.0));
        stage.draw(view.zoomed(0.01));
        assert_all(&stage.draw(view), RED, 0, "before");
        assert!(stage.rig.stats().upload_bytes <= VIEW_BYTES);
        stage.edit(layer).set_tile(ivec2(100, 100), 1u32).unwrap();
        assert_all(&stage.draw(view), GREEN, 0, "after");
        assert_eq!(stage.rig.stats().recordings, 0);
        stage.rig.stats().upload_bytes
    });
    assert!(bytes[0] == bytes[1] && bytes[0] <= 1024, "{bytes:?}");
}

#[test]
fn many_edits_before_a_frame_send_each_row_once() {
    let mut stage = Stage::new();
    let set = stage.tile_set(&swatches(&[RED, BLUE, GREEN]), 16, 16);
    let layer = stage.layer(GRID, set, TileRect::new(0, 0, 128, 128), 0);
    stage.shot(16, 16);
    for edit in (0..250_000).rev() {
        let id = if edit < 128 * 128 { 2 } else { edit as u32 / (128 * 128) % 2 };
        stage.edit(layer).set_tile(ivec2(edit % 128, edit / 128 % 128), id).unwrap();
    }
    assert_all(&stage.draw(stage.view(128, 128).zoomed(1.0 / 16.0)), GREEN, 0, "the last edits");
    assert_eq!(stage.rig.stats().tile_rows_patched, 4 * 64);
}

#[test]
fn tiles_far_from_the_origin_look_the_same() {
    let places = [ivec2(0, 0), ivec2(20_000, 20_000), ivec2(10_000_000, 0)];
    for snap in [PixelSnap::None, PixelSnap::Geometry] {
        let mut stage = Stage::sampling(Sampling::NEAREST, snap);
        let sheet = stage.noise(32, 32);
        let layer = stage.add(TileLayer::new(GRID, [stage.tile_set(&sheet, 16, 16)]));
        for place in places {
            let area = TileRect::new(place.x - 1, place.y - 1, 2, 2);
            stage.edit(layer).copy_tiles(area, &[0u32, 1, 2, 3]).unwrap();
        }
        for (zoom, step) in
            [1.0, 2.0, 3.0, 0.25].into_iter().flat_map(|z| (0..8).map(move |s| (z, s)))
        {
            let [home, away @ ..] = places.map(|place| {
                let center = place.as_dvec2() * 16.0 + f64::from(step) * 0.25;
                stage.draw(stage.view(40, 40).centered_on(center).zoomed(zoom))
            });
            assert!(covered(&home).is_some());
            for (picture, place) in away.iter().zip(&places[1..]) {
                assert_same(picture, &home, format!("{snap:?}, {place}, zoom {zoom}, step {step}"));
            }
        }
    }
}
