//! Each format, read into the model.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use serde_json::json;
use tilestage::Direction;
use tilestage::formats::MemoryReader;
use tilestage::formats::atlas::Sheet;
use tilestage::{Insets, PixelRect, ivec2, uvec2, vec2};

use crate::{area, aseprite, corpus_sheets, read};

fn names(sheet: &Sheet) -> Vec<&str> {
    sheet.frames.iter().map(|frame| frame.name.as_str()).collect()
}

#[test]
fn every_corpus_sheet_has_the_features_that_its_manifest_lists() {
    for entry in corpus_sheets() {
        let sheet = Sheet::load(&entry.path).unwrap();
        let own: Vec<_> = sheet.frames.iter().filter(|frame| frame.page == 0).collect();
        assert_eq!(Some(&*own.len().to_string()), entry.value("frames"), "{}", entry.name);
        let plays = |direction| sheet.animations.iter().any(|tag| tag.direction == direction);
        let keys = || sheet.slices.iter().flat_map(|slice| &slice.keys);
        for (feature, found) in [
            ("rotation", own.iter().any(|frame| frame.rotated)),
            ("trim", own.iter().any(|frame| frame.trimmed_size() != frame.size)),
            ("durations", own.iter().all(|frame| frame.duration.is_some())),
            ("scale", sheet.pages[0].scale != 1.0),
            ("multipack", sheet.pages.len() == 2),
            ("tag-reverse", plays(Direction::Reverse)),
            ("tag-pingpong", plays(Direction::PingPong)),
            ("9-slice", keys().any(|key| key.borders.is_some())),
            ("slice-pivot", keys().any(|key| key.pivot.is_some())),
        ] {
            assert_eq!(found, entry.has(feature), "{}: {feature}", entry.name);
        }
        assert!(sheet.pages.iter().all(|page| page.image.is_file()), "{}", entry.name);
    }
}

#[test]
fn hash_and_array_give_the_same_trimmed_and_rotated_frame() {
    let mut frame = json!({
        "frame": area(10, 20, 26, 28), "rotated": true,
        "spriteSourceSize": area(2, 3, 26, 28), "sourceSize": { "w": 32, "h": 40 },
        "anchor": { "x": 0.25, "y": 1 },
    });
    let meta = json!({ "image": "pages/ui.png", "scale": "0.5" });
    let hash = read(json!({ "frames": { "door": frame }, "meta": meta })).unwrap();
    frame["filename"] = "door".into();
    assert_eq!(hash, read(json!({ "frames": [frame], "meta": meta })).unwrap());

    let (page, door) = (&hash.pages[0], &hash.frames[0]);
    assert_eq!((&*page.image, page.scale), (Path::new("art/pages/ui.png"), 0.5));
    assert_eq!((door.stored, door.rotated), (PixelRect::new(10, 20, 28, 26), true));
    assert_eq!((door.offset, door.size), (uvec2(2, 3), uvec2(32, 40)));
    assert_eq!(door.pivot, Some(vec2(0.25, 1.0)));
}

#[test]
fn borders_come_as_insets_or_as_a_centre() {
    let sheet = read(json!({ "frames": [
        { "frame": area(0, 0, 32, 24), "borders": { "left": 3, "top": 5, "right": 7, "bottom": 9 } },
        { "frame": area(0, 0, 32, 24), "scale9Borders": area(3, 5, 22, 10) },
    ]}));
    let borders: Vec<_> = sheet.unwrap().frames.iter().map(|frame| frame.borders).collect();
    assert_eq!(borders, [Some(Insets::new(3.0, 5.0, 7.0, 9.0)); 2]);
}

#[test]
fn a_box_grows_to_hold_pixels_that_stick_out() {
    let sheet = read(json!({ "frames": [{
        "frame": area(0, 0, 8, 8), "spriteSourceSize": area(-2, 3, 8, 8),
        "sourceSize": { "w": 14, "h": 10 }, "pivot": { "x": 0, "y": 0 },
    }]}));
    let frame = &sheet.unwrap().frames[0];
    assert_eq!((frame.offset, frame.size), (uvec2(0, 3), uvec2(16, 11)));
    assert_eq!(frame.pivot, Some(vec2(0.125, 0.0)));
}

#[test]
fn a_list_of_textures_gives_a_page_each() {
    let texture = |name: &str, scale| {
        let frames = json!([{ "filename": name, "frame": area(0, 0, 4, 4) }]);
        json!({ "image": format!("{name}.png"), "scale": scale, "frames": frames })
    };
    let sheet = read(json!({ "textures": [texture("a", 1), texture("b", 2)] })).unwrap();
    assert_eq!((sheet.frames[1].page, sheet.pages[1].scale), (1, 2.0));
    assert_eq!(sheet.pages[1].image, Path::new("art/b.png"));
}

#[test]
fn packs_that_name_each_other_are_read_once_and_share_animations() {
    let pack = |frame: &str, others: &[&str], animations| {
        let frames = json!({ frame: { "frame": area(0, 0, 4, 4) } });
        let meta = json!({ "related_multi_packs": others });
        json!({ "frames": frames, "animations": animations, "meta": meta }).to_string()
    };
    let files = MemoryReader::new()
        .with("0.json", pack("a", &["0.json", "more\\1.json"], json!({ "walk": ["b", "a", "b"] })))
        .with("more/1.json", pack("b", &["../0.json"], json!({})));
    let sheet = Sheet::load_with(&files, "./0.json").unwrap();
    assert_eq!(names(&sheet), ["a", "b"]);
    assert_eq!(sheet.pages[1].image, Path::new("more/1.png"));
    assert_eq!(sheet.animations[0].frames, [1, 0, 1]);
}

#[test]
fn tags_count_hash_keys_in_file_order_even_when_they_repeat() {
    let frame = |x| json!({ "frame": area(x, 0, 8, 8), "duration": 50 + x });
    let (a, b, c) = (frame(0), frame(8), frame(16));
    let tags = r#"{ "frameTags": [{ "name": "end", "from": 1, "to": 2 }] }"#;
    let text = format!(r#"{{ "frames": {{ "9": {a}, "10": {b}, "10": {c} }}, "meta": {tags} }}"#);
    let sheet = read(text).unwrap();
    assert_eq!(names(&sheet), ["9", "10", "10"]);
    assert_eq!(sheet.animations[0].frames, [1, 2]);
    assert_eq!(sheet.frames[2].duration, Some(Duration::from_millis(66)));
}

#[test]
fn tags_keep_their_direction_and_repeat_count() {
    let tags = json!([
        { "name": "a", "from": 0, "to": 2, "direction": "forward" },
        { "name": "b", "from": 1, "to": 2, "direction": "reverse", "repeat": "3" },
        { "name": "c", "from": 0, "to": 0, "direction": "pingpong", "repeat": 2 },
        { "name": "d", "from": 0, "to": 1, "direction": "PingPong_Reverse", "repeat": "0" },
    ]);
    let sheet = read(aseprite(3, json!({ "frameTags": tags }))).unwrap();
    let found: Vec<_> = sheet.animations.iter().map(|tag| (tag.direction, tag.repeat)).collect();
    let expected = [
        (Direction::Forward, None),
        (Direction::Reverse, NonZeroU32::new(3)),
        (Direction::PingPong, NonZeroU32::new(2)),
        (Direction::PingPongReverse, None),
    ];
    assert_eq!(found, expected);
}

#[test]
fn inner_padding_is_not_part_of_an_aseprite_frame() {
    let sheet = read(json!({ "frames": [{
        "frame": area(10, 20, 9, 7), "spriteSourceSize": area(1, 2, 5, 3),
        "sourceSize": { "w": 8, "h": 8 }, "duration": 100,
    }]}));
    assert_eq!(sheet.unwrap().frames[0].stored, PixelRect::new(12, 22, 5, 3));
}

#[test]
fn a_slice_key_lasts_until_the_next() {
    let keys = json!([
        { "frame": 1, "bounds": area(-1, 2, 8, 4), "center": area(1, 1, 4, 1), "pivot": { "x": 2, "y": 4 } },
        { "frame": 3, "bounds": area(0, 0, 0, 0), "center": area(1, 1, 4, 1) },
    ]);
    let meta = json!({ "slices": [{ "name": "hit", "data": "head", "keys": keys }] });
    let slice = &read(aseprite(5, meta)).unwrap().slices[0];
    assert_eq!(
        [0, 1, 2, 3, 4].map(|i| slice.key_at(i).is_some()),
        [false, true, true, false, false]
    );
    let key = slice.key_at(2).unwrap();
    assert_eq!((key.position, key.size), (ivec2(-1, 2), uvec2(8, 4)));
    assert_eq!(key.pivot, Some(vec2(0.25, 1.0)));
    assert_eq!(key.borders, Some(Insets::new(1.0, 1.0, 3.0, 2.0)));
    assert_eq!(slice.data.as_deref(), Some("head"));
}

#[test]
fn an_absolute_image_path_means_the_image_beside_the_file() {
    for image in ["C:\\Users\\me\\hero.png", "/home/me/hero.png"] {
        let sheet = read(aseprite(1, json!({ "image": image }))).unwrap();
        assert_eq!(sheet.pages[0].image, Path::new("art/hero.png"));
    }
}

const STARLING: &str = r#"<TextureAtlas imagePath="pages\ui.png">
<SubTexture name="run0" x="10" y="20" width="28" height="26" rotated="true"
  frameX="-2" frameY="-3" frameWidth="32" frameHeight="40" pivotX="8" pivotY="40"/>
<SubTexture name="run1" x="0" y="0" width="16" height="80"/>
<SubTexture name="sign" x="1" y="2" width="3" height="4"/>
</TextureAtlas>"#;

#[test]
fn starling_gives_areas_as_stored_and_pivots_in_pixels() {
    let sheet = read(STARLING).unwrap();
    let [run0, run1, sign] = &sheet.frames[..] else { panic!("{sheet:?}") };
    assert_eq!((run0.stored, run0.rotated), (PixelRect::new(10, 20, 28, 26), true));
    assert_eq!((run0.offset, run0.size), (uvec2(2, 3), uvec2(32, 40)));
    assert_eq!(run0.pivot, Some(vec2(0.25, 1.0)));
    assert_eq!(run1.pivot, Some(vec2(0.5, 0.5)), "an animation shares its first frame's pivot");
    assert_eq!((sign.size, sign.pivot), (uvec2(3, 4), None));
    assert_eq!(sheet.pages[0].image, Path::new("art/pages/ui.png"));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let prologue = "\u{feff}<?xml version=\"1.0\"?>\n<!DOCTYPE TextureAtlas>\n<!-- packed -->\n";
    let noisy =
        STARLING.replace("</Tex", "<Extra a=\"1\"/><!-- end --></Tex").replace("true", "True");
    assert_eq!(
        read(format!("{prologue}{noisy}").replace('\n', "\r\n")).unwrap(),
        read(STARLING).unwrap()
    );

    let clean = aseprite(2, json!({ "image": "hero.png" }));
    let mut noisy = clean.clone();
    noisy["frames"][0]["vertices"] = json!([[0, 0]]);
    noisy["meta"]["new"] = json!({ "frames": 1 });
    let text = format!("\u{feff}\n{noisy:#}").replace('\n', "\r\n");
    for name in ["héros/シート.JSON", "héros/sheet.txt", "héros/sheet"] {
        let sheet = Sheet::load_with(&MemoryReader::new().with(name, text.clone()), name).unwrap();
        assert_eq!(sheet.frames, read(&clean).unwrap().frames);
        assert_eq!(sheet.pages[0].image, Path::new("héros/hero.png"));
    }
}
