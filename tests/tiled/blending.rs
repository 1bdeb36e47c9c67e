//! The blend modes of layers.

use tilestage::formats::tiled::Map;
use tilestage::{Assets, Pixels, Scene, View};

use crate::gpu::{Rig, assert_close};
use crate::png::encode;
use crate::{SHEET, reader_of, tmx};

const BELOW: [u8; 3] = [200, 100, 40];
const ABOVE: [u8; 3] = [30, 140, 220];

/// `ABOVE` on `BELOW`, by the formulas of SVG compositing.
const MODES: [(&str, [u8; 3]); 13] = [
    ("normal", ABOVE),
    ("add", [230, 240, 255]),
    ("multiply", [24, 55, 35]),
    ("screen", [206, 185, 225]),
    ("overlay", [158, 110, 69]),
    ("darken", [30, 100, 40]),
    ("lighten", [200, 140, 220]),
    ("color-dodge", [227, 222, 255]),
    ("color-burn", [0, 0, 6]),
    ("hard-light", [47, 115, 196]),
    ("soft-light", [167, 106, 84]),
    ("difference", [170, 40, 180]),
    ("exclusion", [183, 130, 191]),
];

/// Draws `layers` over a ground of `BELOW`. Tile 2 and `top.png` are `ABOVE`.
fn draw(rig: &mut Rig, layers: &str) -> Pixels {
    let opaque = |[r, g, b]: [u8; 3]| [r, g, b, 255];
    let sheet = Pixels::from_fn(16, 8, |x, _| opaque(if x < 8 { BELOW } else { ABOVE }));
    let map = tmx(&format!("{SHEET}<layer><data encoding='csv'>1,1,1,1</data></layer>{layers}"));
    let reader = reader_of(&[("map", &map)]).with("sheet.png", encode(&sheet));
    let reader = reader.with("top.png", encode(&Pixels::filled(8, 8, opaque(ABOVE))));
    let mut scene = Scene::new(&Assets::new());
    let (map, root) = (Map::load_with(&reader, "map").unwrap(), scene.root());
    let nodes = map.spawn_with(&reader, &mut scene, root, &Default::default()).unwrap();
    assert!(nodes.warnings.is_empty(), "{:?}", nodes.warnings);
    rig.draw(&mut scene, View::of(root, (16, 16)))
}

fn tiles(attributes: &str) -> String {
    format!("<layer {attributes}><data encoding='csv'>2,0,0,0</data></layer>")
}

/// The ground, with its first cell this far towards `color`.
fn expected(color: [u8; 3], opacity: f32) -> Pixels {
    Pixels::from_fn(16, 16, |x, y| {
        let share = if x < 8 && y < 8 { opacity } else { 0.0 };
        let mix = |i: usize| f32::from(BELOW[i]) * (1.0 - share) + f32::from(color[i]) * share;
        [mix(0).round() as u8, mix(1).round() as u8, mix(2).round() as u8, 255]
    })
}

#[test]
fn every_mode_is_drawn_on_every_kind_of_layer() {
    let rig = &mut Rig::new();
    for (mode, color) in MODES {
        for layer in [
            tiles(&format!("mode='{mode}'")),
            format!("<objectgroup mode='{mode}'><object gid='2' y='8'/></objectgroup>"),
            format!("<imagelayer mode='{mode}'><image source='top.png'/></imagelayer>"),
        ] {
            assert_close(&draw(rig, &layer), &expected(color, 1.0), 1, layer);
        }
    }
}

#[test]
fn a_layer_in_a_translucent_group_blends_with_what_is_below_the_group() {
    let rig = &mut Rig::new();
    // Adding is cut off at white after the opacity, so it is no mix.
    for (mode, color) in MODES.into_iter().filter(|&(mode, _)| mode != "add") {
        let layer = tiles(&format!("mode='{mode}' opacity='0.8'"));
        let found = draw(rig, &format!("<group opacity='0.5'>{layer}</group>"));
        assert_close(&found, &expected(color, 0.4), 2, mode);
    }
}

#[test]
fn the_mode_of_a_group_does_nothing() {
    let rig = &mut Rig::new();
    for mode in ["multiply", "difference"] {
        let found = draw(rig, &format!("<group mode='{mode}'>{}</group>", tiles("")));
        assert_close(&found, &expected(ABOVE, 1.0), 0, mode);
    }
}
