//! Small levels of our own, pixel by pixel, for what the corpus lacks.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tilestage::formats::MemoryReader;
use tilestage::formats::ldtk::SpawnOptions;
use tilestage::{PixelSnap, Pixels, View, uvec2};

use crate::aseprite;
use crate::fixture::*;
use crate::gpu::{self, Rig};
use crate::painter::Painter;

const CLEAR: [u8; 4] = [0; 4];
const BACKGROUND: [u8; 4] = [0x10, 0x20, 0x30, 255];
/// Pictures show this much around the level, where only entities may draw.
const MARGIN: i32 = 4;

fn picture(json: &Value, files: &MemoryReader, options: SpawnOptions) -> Pixels {
    let (mut scene, _) = spawn(json, files, options);
    let view = View::of(scene.root(), uvec2(16, 12) + 2 * MARGIN as u32).centered_on((8.0, 6.0));
    Rig::new().draw(&mut scene, view)
}

/// `expected` gets the level's pixels, from -4.
#[track_caller]
fn assert_pixels(picture: &Pixels, name: &str, expected: impl Fn(i32, i32) -> [u8; 4]) {
    gpu::assert_pixels(picture, 0, name, |x, y| {
        Some(expected(x as i32 - MARGIN, y as i32 - MARGIN))
    });
}

fn sheet_at((x, y): (i32, i32)) -> [u8; 4] {
    texel(x as u32, y as u32)
}

fn any_tile() -> impl Strategy<Value = Value> {
    let shift = || prop_oneof![12 => Just(0), 1 => -3..4];
    let place = (-1..13, -1..13, shift(), shift());
    let alpha = prop_oneof![3 => Just(1.0), 1 => Just(0.5)];
    (0..8, place, shift(), 0..4, alpha).prop_map(|(id, (x, y, dx, dy), off_cell, f, a)| {
        let src = [id % 4 * 4 + off_cell, id / 4 * 4];
        json!({ "px": [x * 4 + dx, y * 4 + dy], "src": src, "f": f, "a": a })
    })
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(3), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn stacked_flipped_off_grid_and_cut_tiles_draw_in_file_order(
        tiles in prop::collection::vec(any_tile(), 0..1500),
        (width, height, offset) in (45_u32..52, 45_u32..52, -5_i32..5),
    ) {
        let mut json = with_tiles(tiles);
        set(level(&mut json), json!({ "pxWid": width, "pxHei": height }));
        set(layer(&mut json), json!({ "__pxTotalOffsetX": offset, "__pxTotalOffsetY": -offset }));
        let (mut scene, _) = spawn(&json, &art(), bare());
        let size = uvec2(width, height);
        let bounds = scene.world_bounds(scene.root()).unwrap();
        assert!(bounds.min.min_element() >= 0.0 && bounds.max.cmple(size.as_vec2()).all());

        let mut painter = Painter::new(size);
        painter.tiles(&read(&json).unwrap().worlds[0].levels[0].layers[0], &sheet());
        let view = View::of(scene.root(), size);
        painter.assert_matches(&Rig::new().draw(&mut scene, view), "random tiles");
    }
}

#[test]
fn a_tile_larger_than_its_cell_is_placed_by_the_pivot_and_flips_about_the_cell() {
    for (pivot, flip, left) in [(0.0, 0, 8), (1.0, 0, 6), (0.5, 0, 7), (0.0, 1, 6)] {
        let mut json = with_tiles([json!({ "px": [8, 4], "src": [4, 0], "f": flip })]);
        set(definition(&mut json, "layers"), json!({ "gridSize": 2, "tilePivotX": pivot }));
        assert_pixels(&picture(&json, &art(), bare()), &format!("{pivot} {flip}"), |x, y| {
            let across = if flip == 1 { 3 - (x - left) } else { x - left };
            if within(x, y, [left, 4, 4, 4]) { sheet_at((4 + across, y - 4)) } else { CLEAR }
        });
    }
}

#[test]
fn a_sheet_may_have_padding_and_spacing() {
    let mut json = with_tiles([json!({ "px": [0, 0], "src": [7, 1] })]);
    set(definition(&mut json, "tilesets"), json!({ "padding": 1, "spacing": 2 }));
    let expected = |x, y| if within(x, y, [0, 0, 4, 4]) { sheet_at((7 + x, 1 + y)) } else { CLEAR };
    assert_pixels(&picture(&json, &art(), bare()), "padded", expected);
    let (scene, nodes) = spawn(&json, &art(), bare());
    assert_eq!(
        scene.get(nodes.tile_layer("Main").unwrap()).unwrap().tile((0, 0).into()).id(),
        Some(1)
    );
}

#[test]
fn a_sheet_may_be_an_aseprite_file() {
    let mut json = with_tiles([json!({ "px": [4, 4], "src": [1, 0] })]);
    set(definition(&mut json, "tilesets"), json!({ "relPath": "a.ASE", "tileGridSize": 1 }));
    let files = MemoryReader::new().with("maps/a.ASE", aseprite::two_pixels());
    let expected = |x, y| if (x, y) == (4, 4) { [0, 0, 255, 255] } else { CLEAR };
    assert_pixels(&picture(&json, &files, bare()), "aseprite", expected);
}

#[test]
fn an_int_grid_shows_its_colours_unless_it_has_a_sheet() {
    let mut json = project("IntGrid");
    definition(&mut json, "layers")["intGridValues"] =
        json!([{ "value": 5, "color": "#ff0000" }, { "value": 2, "color": "#00ff00" }]);
    let cells = [5, 0, 0, 2, 0, 2, 9, 0, 0, 0, 5, 5];
    set(
        layer(&mut json),
        json!({ "intGridCsv": cells, "__pxTotalOffsetX": 1, "__pxTotalOffsetY": -2 }),
    );
    assert_pixels(&picture(&json, &art(), bare()), "with a sheet", |_, _| CLEAR);

    layer(&mut json)["__tilesetDefUid"] = json!(null);
    assert_pixels(&picture(&json, &art(), bare()), "colours", |x, y| {
        match within(x, y, [1, 0, 15, 10]).then(|| cells[((y + 2) / 4 * 4 + (x - 1) / 4) as usize])
        {
            Some(5) => [255, 0, 0, 255],
            Some(2) => [0, 255, 0, 255],
            _ => CLEAR,
        }
    });
    let options = SpawnOptions { int_grid_colors: false, ..bare() };
    assert_pixels(&picture(&json, &art(), options), "switched off", |_, _| CLEAR);
}

type Source = fn(i32, i32) -> (i32, i32);

#[test]
fn backgrounds_are_placed_in_every_mode() {
    // An image of 16 x 8 in a level of 16 x 12, with the placements that the editor would write.
    let modes: [(&str, Value, [i32; 4], Source); 4] = [
        ("Unscaled", json!([[0, 4], [1, 1], [0, 0, 16, 8]]), [0, 4, 16, 8], |x, y| (x, y - 4)),
        ("Cover", json!([[0, 0], [2, 2], [2.5, 1, 8, 6]]), [0, 0, 16, 12], |x, y| {
            ((x + 5) / 2, y / 2 + 1)
        }),
        ("CoverDirty", json!([[0, 0], [2, 3], [0, 0, 8, 4]]), [0, 0, 16, 12], |x, y| {
            (x / 2, y / 3)
        }),
        ("Repeat", json!([[0, 0], [1, 1], [0, 0, 16, 8]]), [0, 0, 16, 12], |x, y| (x, (y + 6) % 8)),
    ];
    let opaque = |x, y| [x as u8 * 16, y as u8 * 32, 0, 255];
    let files = art().with("maps/sky.png", crate::png::encode(&Pixels::from_fn(16, 8, opaque)));
    for (mode, placement, area, source) in modes {
        let mut json = with_tiles([]);
        let placement =
            json!({ "topLeftPx": placement[0], "scale": placement[1], "cropRect": placement[2] });
        set(
            level(&mut json),
            json!({ "bgRelPath": "sky.png", "bgPos": mode, "__bgPos": placement }),
        );
        assert_pixels(&picture(&json, &files, SpawnOptions::default()), mode, |x, y| {
            match (within(x, y, area), within(x, y, [0, 0, 16, 12])) {
                (true, _) => opaque(source(x, y).0 as u32, source(x, y).1 as u32),
                (_, true) => BACKGROUND,
                _ => CLEAR,
            }
        });
    }
}

#[test]
fn entities_show_their_tiles_in_every_mode() {
    /// Borders of one texel, and the two between them repeated.
    fn sliced(at: i32, length: i32) -> i32 {
        if at == 0 {
            0
        } else if at == length - 1 {
            3
        } else {
            1 + (at - 1) % 2
        }
    }
    // A tile of 4 x 4 in a box whose bottom centre is at (8, 4). Sources count from `area`.
    let modes: [(&str, [i32; 2], [i32; 4], Source); 7] = [
        ("Stretch", [12, 8], [2, -4, 12, 8], |x, y| (x / 3, y / 2)),
        ("FitInside", [12, 8], [4, -4, 8, 8], |x, y| (x / 2, y / 2)),
        ("Cover", [12, 5], [2, -1, 12, 5], |x, y| (x / 3, (y + 7) / 3)),
        ("FullSizeCropped", [2, 6], [7, 0, 2, 4], |x, y| (x + 1, y)),
        ("FullSizeUncropped", [2, 2], [6, 0, 4, 4], |x, y| (x, y)),
        ("Repeat", [10, 7], [3, -3, 10, 7], |x, y| (x % 4, y % 4)),
        ("NineSlice", [10, 7], [3, -3, 10, 7], |x, y| (sliced(x, 10), sliced(y, 7))),
    ];
    for (mode, [width, height], area, source) in modes {
        let icon = json!({ "tilesetUid": 1, "x": 4, "y": 4, "w": 4, "h": 4 });
        let mut json = with_entity(
            json!({ "__tile": icon, "width": width, "height": height, "__pivot": [0.5, 1] }),
        );
        let look = json!({ "tileRenderMode": mode, "nineSliceBorders": [1, 1, 1, 1] });
        set(definition(&mut json, "entities"), look);
        assert_pixels(&picture(&json, &art(), bare()), mode, |x, y| {
            let (across, down) = source(x - area[0], y - area[1]);
            if within(x, y, area) { sheet_at((4 + across, 4 + down)) } else { CLEAR }
        });
    }
}

#[test]
fn opacities_multiply_and_a_hidden_layer_draws_nothing() {
    let mut json =
        with_entity(json!({ "__tile": { "tilesetUid": 1, "x": 0, "y": 0, "w": 4, "h": 4 } }));
    definition(&mut json, "entities")["tileOpacity"] = 0.5.into();
    layer(&mut json)["__opacity"] = 0.5.into();
    assert_eq!(picture(&json, &art(), bare()).get(12, 8).unwrap()[3], 64);
    layer(&mut json)["visible"] = false.into();
    assert_pixels(&picture(&json, &art(), bare()), "hidden", |_, _| CLEAR);
}

#[test]
fn a_world_draws_deeper_levels_on_top() {
    let mut json = with_tiles([]);
    let mut upper = level(&mut json).clone();
    set(
        &mut upper,
        json!({ "worldX": -2, "worldY": 10, "pxWid": 4, "pxHei": 4, "worldDepth": 1, "__bgColor": "#ffffff" }),
    );
    json["levels"].as_array_mut().unwrap().insert(0, upper);
    assert_pixels(&picture(&json, &art(), SpawnOptions::default()), "depths", |x, y| {
        let lower = if within(x, y, [0, 0, 16, 12]) { BACKGROUND } else { CLEAR };
        if within(x, y, [-2, 10, 4, 4]) { [255; 4] } else { lower }
    });
    assert_eq!(spawn(&json, &art(), bare()).1.canvas, tilestage::Rect::new(-2.0, 0.0, 18.0, 14.0));
}

#[test]
fn a_parallax_layer_follows_the_camera_by_its_factor() {
    let mut json = with_tiles([tile(0, 4, 4)]);
    set(
        definition(&mut json, "layers"),
        json!({ "parallaxFactorX": 0.5, "parallaxScaling": false }),
    );
    let (mut scene, _) = spawn(&json, &art(), bare());
    // Six right of the level's centre, so the layer moves three right, and three left on screen.
    let view = View::of(scene.root(), (24, 20)).centered_on((14.0, 6.0));
    assert_pixels(&Rig::new().draw(&mut scene, view), "parallax", |x, y| {
        if within(x, y, [1, 4, 4, 4]) { sheet_at((x - 1, y - 4)) } else { CLEAR }
    });
}

#[test]
fn no_seam_opens_between_whole_and_cut_tiles_and_a_pan_records_nothing() {
    let mut json = with_tiles((0..20).map(|i| tile(0, i % 5 * 4, i / 5 * 4)));
    set(
        layer(&mut json),
        json!({ "__pxTotalOffsetX": -1, "__pxTotalOffsetY": -2, "__opacity": 0.5 }),
    );
    let mut rig = Rig::new();
    for snap in [PixelSnap::None, PixelSnap::Position, PixelSnap::Geometry] {
        let (mut scene, nodes) = spawn(&json, &art(), bare());
        scene.get_mut(nodes.root).unwrap().set_snap(Some(snap));
        for step in 0..24 {
            // All of the view is inside the level, and takes in cut tiles on every side.
            let (zoom, pan) = (3.07 + f64::from(step) * 0.031, f64::from(step) / 97.0);
            let view =
                View::of(scene.root(), (45, 33)).zoomed(zoom).centered_on((8.0 + pan, 6.0 - pan));
            let picture = rig.draw(&mut scene, view);
            let once = picture.texels().iter().all(|texel| texel[3].abs_diff(128) <= 1);
            assert!(once, "{snap:?} at zoom {zoom}: {}", gpu::save(&picture, "seam"));
            assert!(step == 0 || rig.stats().recordings == 0, "{}", rig.stats());
        }
    }
}
