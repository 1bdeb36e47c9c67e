//! Frames as drawn, against pixels cut from the sheet by code that shares nothing with the importer.

use serde_json::{Value, json};
use tilestage::formats::MemoryReader;
use tilestage::formats::atlas::Atlas;
use tilestage::{
    Assets, Frame, NineSliceSprite, Pixels, Preset, Scene, Sprite, UVec2, View, uvec2,
};

use crate::gpu::Rig;
use crate::{area, corpus_sheets, png};

const CLEAR: [u8; 4] = [0; 4];

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

/// The untrimmed, upright picture of a frame's JSON.
fn cut(sheet: &Pixels, frame: &Value) -> Pixels {
    let [stored, kept] = ["frame", "spriteSourceSize"]
        .map(|key| ["x", "y", "w", "h"].map(|part| number(&frame[key][part])));
    let padding = (stored[2] - kept[2]) / 2;
    let size = ["w", "h"].map(|part| number(&frame["sourceSize"][part]) as u32);
    Pixels::from_fn(size[0], size[1], |x, y| {
        let (x, y) = (i64::from(x) - kept[0], i64::from(y) - kept[1]);
        if !(0..kept[2]).contains(&x) || !(0..kept[3]).contains(&y) {
            return CLEAR;
        }
        let (x, y) = if frame["rotated"] == true { (kept[3] - 1 - y, x) } else { (x, y) };
        sheet.get((stored[0] + padding + x) as u32, (stored[1] + padding + y) as u32).unwrap()
    })
}

/// Draws the frames in rows, a texel to a pixel, and compares each and the gap around it.
#[track_caller]
fn assert_draw_as(assets: &Assets, scale: f64, frames: &[(Frame, Pixels)], name: &str) {
    let cell = frames.iter().fold(UVec2::ZERO, |most, (_, own)| most.max(own.size())) + 2;
    let columns = frames.len().isqrt() as u32;
    let size = cell * uvec2(columns, (frames.len() as u32).div_ceil(columns));
    let (mut scene, mut expected) = (Scene::new(assets), Pixels::filled(size.x, size.y, CLEAR));
    for ((frame, pixels), index) in frames.iter().zip(0..) {
        let at = uvec2(index % columns, index / columns) * cell + 1;
        expected.paste(at, pixels).unwrap();
        let sprite = Sprite::new(*frame).anchor(0.0, 0.0).position(at.as_vec2() / scale as f32);
        scene.add(scene.root(), sprite).unwrap();
    }
    let view =
        View::of(scene.root(), size).zoomed(scale).centered_on(size.as_dvec2() / scale / 2.0);
    let found = Rig::new().draw(&mut scene, view);
    // The target holds premultiplied bytes, which is all that can be exact.
    let weighed = |texel: [u8; 4]| texel.map(|c| (u32::from(c) * u32::from(texel[3]) + 127) / 255);
    for ((a, b), index) in found.texels().iter().zip(expected.texels()).zip(0..) {
        let close =
            a[3] == b[3] && weighed(*a).iter().zip(weighed(*b)).all(|(a, b)| a.abs_diff(b) <= 1);
        let at = uvec2(index % size.x, index / size.x);
        assert!(
            a == b || (close && b[3] < 255),
            "{name}: cell {}, pixel {}: {a:?} is not {b:?}",
            at / cell,
            at % cell
        );
    }
}

#[test]
fn every_frame_of_every_corpus_sheet_draws_as_its_pixels() {
    for entry in corpus_sheets() {
        let json: Value = serde_json::from_slice(&std::fs::read(&entry.path).unwrap()).unwrap();
        let sheet =
            Pixels::load(entry.path.with_file_name(json["meta"]["image"].as_str().unwrap()))
                .unwrap();
        let scale = json["meta"]["scale"].to_string().trim_matches('"').parse().unwrap();
        let named: Vec<(&str, &Value)> = match &json["frames"] {
            Value::Object(frames) => frames.iter().map(|(name, frame)| (&**name, frame)).collect(),
            list => list
                .as_array()
                .unwrap()
                .iter()
                .map(|frame| (frame["filename"].as_str().unwrap(), frame))
                .collect(),
        };
        let assets = Assets::with_preset(Preset::pixel_art());
        let atlas = Atlas::load(&assets, &entry.path).unwrap();
        let frames: Vec<_> = named
            .iter()
            .map(|(name, frame)| (atlas.frame(name).unwrap(), cut(&sheet, frame)))
            .collect();
        assert_draw_as(&assets, scale, &frames, &entry.name);
    }
}

/// A sheet in which no two texels are alike, with `text` as its description.
fn own_sheet(text: impl ToString) -> (Assets, Atlas, Pixels) {
    let sheet = Pixels::from_fn(16, 16, |x, y| [x as u8 * 16, y as u8 * 16, 99, 255]);
    let files = MemoryReader::new().with("a", text.to_string()).with("a.png", png::encode(&sheet));
    let assets = Assets::with_preset(Preset::pixel_art());
    let atlas = Atlas::load_with(&assets, &files, "a").unwrap();
    (assets, atlas, sheet)
}

/// 5 x 7 pixels at (2, 1) in a box of 9 x 10.
fn trimmed(rotated: bool) -> Value {
    json!({
        "frame": area(3, 4, 5, 7), "rotated": rotated,
        "spriteSourceSize": area(2, 1, 5, 7), "sourceSize": { "w": 9, "h": 10 },
    })
}

#[test]
fn a_rotated_starling_frame_draws_like_the_same_in_json() {
    let (assets, atlas, sheet) = own_sheet(
        "<TextureAtlas><SubTexture name='a' x='3' y='4' width='7' height='5' rotated='true' \
         frameX='-2' frameY='-1' frameWidth='9' frameHeight='10'/></TextureAtlas>",
    );
    assert_draw_as(&assets, 1.0, &[(atlas.frames()[0], cut(&sheet, &trimmed(true)))], "starling");
}

#[test]
fn slices_draw_their_part_of_a_trimmed_frame() {
    let bounds =
        [[3, 2, 2, 3], [0, 0, 4, 4], [5, 6, 8, 8], [-3, -3, 15, 15], [7, 0, 2, 9], [-9, 20, 2, 2]];
    let slice = |([x, y, w, h], name): ([i32; 4], u8)| json!({ "name": name.to_string(), "keys": [{ "frame": 0, "bounds": area(x, y, w, h) }] });
    let slices: Value = bounds.into_iter().zip(0..).map(slice).collect();
    for rotated in [false, true] {
        let (assets, atlas, sheet) =
            own_sheet(json!({ "frames": [trimmed(rotated)], "meta": { "slices": slices } }));
        let whole = cut(&sheet, &trimmed(rotated));
        let part = |([left, top, w, h], name): ([i32; 4], u8)| {
            let texel =
                |x: u32, y: u32| whole.get(x.wrapping_add_signed(left), y.wrapping_add_signed(top));
            let pixels = Pixels::from_fn(w as u32, h as u32, |x, y| texel(x, y).unwrap_or(CLEAR));
            (atlas.slice(&name.to_string()).unwrap(), pixels)
        };
        let parts: Vec<_> = bounds.into_iter().zip(0..).map(part).collect();
        assert_draw_as(&assets, 1.0, &parts, &format!("rotated: {rotated}"));
    }
}

#[test]
fn imported_pivots_and_borders_are_a_nodes_defaults() {
    let (assets, atlas, sheet) = own_sheet(json!({ "frames": [{
        "frame": area(4, 4, 4, 4), "pivot": { "x": 0.5, "y": 1 }, "scale9Borders": area(1, 2, 1, 1),
    }]}));
    let mut scene = Scene::new(&assets);
    let root = scene.root();
    scene.add(root, NineSliceSprite::new(atlas.frames()[0]).size(10.0, 8.0).at(5.0, 8.0)).unwrap();
    let (across, down) = ([0, 1, 1, 1, 1, 1, 1, 1, 2, 3], [0, 1, 2, 2, 2, 2, 2, 3]);
    let expected = Pixels::from_fn(10, 8, |x, y| {
        sheet.get(4 + across[x as usize], 4 + down[y as usize]).unwrap()
    });
    assert_eq!(Rig::new().draw(&mut scene, View::of(root, (10, 8))).texels(), expected.texels());
}
