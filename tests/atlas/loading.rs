//! Sheets loaded into `Assets`.

use serde_json::json;
use tilestage::formats::atlas::Atlas;
use tilestage::formats::{Cause, MemoryReader};
use tilestage::{Assets, Error, Insets, PixelRect, Pixels, Scene, Sprite, uvec2, vec2};

use crate::mutate::each_mutation;
use crate::{area, aseprite, png};

/// `text` as `sheet.json`, beside a `sheet.png` of 32 x 16.
fn files(text: impl ToString) -> MemoryReader {
    let image = png::encode(&Pixels::filled(32, 16, [255; 4]));
    MemoryReader::new().with("sheet.json", text.to_string()).with("sheet.png", image)
}

fn load(assets: &Assets, text: impl ToString) -> Atlas {
    Atlas::load_with(assets, &files(text), "sheet.json").unwrap()
}

#[test]
fn frames_are_found_by_name_by_order_and_through_animations() {
    let assets = Assets::new();
    let tags = json!([{ "name": "run", "from": 1, "to": 2 }]);
    let atlas = load(&assets, aseprite(3, json!({ "scale": 2, "frameTags": tags })));
    let second = atlas.frame("f1").unwrap();
    assert_eq!(atlas.frames()[atlas.animation("run").unwrap().frames[0]], second);
    let (image, desc) = assets.frame(second).unwrap();
    assert_eq!(atlas.images(), [image]);
    assert_eq!((desc.rect, desc.size()), (PixelRect::new(8, 0, 8, 8), vec2(4.0, 4.0)));
    assert_eq!(atlas.frame("f9").unwrap_err().to_string(), "sheet.json: there is no frame \"f9\"");
    assert!(atlas.animation("fly").is_err() && atlas.slice("box").is_err());
}

#[test]
fn a_tag_plays_in_its_direction_for_its_passes() {
    let assets = Assets::new();
    let tag = json!({ "name": "nod", "from": 1, "to": 3, "direction": "pingpong", "repeat": "2" });
    let mut sheet = aseprite(4, json!({ "frameTags": [tag] }));
    sheet["frames"][3]["duration"] = json!(200);
    let atlas = load(&assets, sheet);
    let nod = atlas.playable("nod").unwrap();
    assert!(atlas.playable("nod").unwrap() == nod && atlas.playable("fly").is_err());

    let mut scene = Scene::new(&assets);
    let sprite = scene.add(scene.root(), Sprite::new(nod)).unwrap();
    let shown = [50, 150, 250, 350, 450, 550, 650].map(|milliseconds| {
        scene.set_time(std::time::Duration::from_millis(milliseconds));
        scene.get(sprite).unwrap().frame_index().unwrap()
    });
    assert_eq!(shown, [0, 1, 2, 2, 1, 0, 0]);
    assert!(scene.get(sprite).unwrap().has_ended());
}

#[test]
fn a_slice_is_a_frame_with_its_own_pivot_and_borders() {
    let key = json!({ "frame": 1, "bounds": area(1, 2, 6, 4), "center": area(2, 1, 1, 2), "pivot": { "x": 3, "y": 4 } });
    let assets = Assets::new();
    let atlas = load(&assets, aseprite(3, json!({ "slices": [{ "name": "box", "keys": [key] }] })));
    let desc = assets.frame(atlas.slice("box").unwrap()).unwrap().1;
    assert_eq!((desc.rect, desc.source_size), (PixelRect::new(9, 2, 6, 4), uvec2(6, 4)));
    assert_eq!(
        (desc.pivot, desc.slices),
        (Some(vec2(0.5, 1.0)), Some(Insets::new(2.0, 1.0, 3.0, 1.0)))
    );
    let parts = atlas.slice_frames("box").unwrap().iter();
    let lefts: Vec<_> = parts.map(|part| Some(assets.frame((*part)?).unwrap().1.rect.x)).collect();
    assert_eq!(lefts, [None, Some(9), Some(17)]);
}

#[test]
fn a_starling_file_that_names_a_missing_image_uses_its_own_name() {
    let xml = "<TextureAtlas imagePath='sprites.png'>\
        <SubTexture name='a' x='0' y='0' width='4' height='4'/></TextureAtlas>";
    let assets = Assets::new();
    assert_eq!(assets.image_size(load(&assets, xml).images()[0]).unwrap(), uvec2(32, 16));
    let bare = MemoryReader::new().with("sheet.xml", xml);
    assert!(
        Atlas::load_with(&assets, &bare, "sheet.xml").unwrap_err().file.ends_with("sprites.png")
    );
}

#[test]
fn a_failure_leaves_the_assets_as_they_were() {
    let assets = Assets::new();
    let page =
        |image, x| json!({ "image": image, "frames": { "door": { "frame": area(x, 0, 8, 8) } } });
    for (second, message) in [
        (page("gone.png", 0), "gone.png: cannot read it"),
        (page("sheet.json", 0), "sheet.json: not a usable image"),
        (
            page("sheet.png", 30),
            "sheet.json: frame \"door\": the rectangle 8 x 8 at (30, 0) does not fit in 32 x 16",
        ),
    ] {
        let files = files(json!({ "textures": [page("sheet.png", 0), second] }));
        let error = Atlas::load_with(&assets, &files, "sheet.json").unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
        assert_eq!(assets.image_count(), 0);
    }
}

#[test]
fn too_many_slices_of_too_many_frames_are_refused() {
    let slices = vec![json!({ "name": "s", "keys": [] }); 1000];
    let files = files(aseprite(1000, json!({ "slices": slices })));
    let error = Atlas::load_with(&Assets::new(), &files, "sheet.json").unwrap_err();
    assert!(matches!(error.cause, Cause::Limit(_)), "{error}");
}

#[test]
fn freeing_removes_the_images_and_frames_once() {
    let assets = Assets::new();
    let atlas = load(&assets, aseprite(1, json!({})));
    assert!(matches!(atlas.free(&Assets::new()), Err(Error::Foreign(_))));
    atlas.free(&assets).unwrap();
    assert_eq!(assets.image_count(), 0);
    assert!(matches!(assets.frame(atlas.frames()[0]), Err(Error::Stale(_))));
    assert!(matches!(atlas.free(&assets), Err(Error::Stale(_))));
}

#[test]
fn no_value_anywhere_causes_a_panic_or_leaves_anything_behind() {
    let key = json!({ "frame": 0, "bounds": area(1, 1, 6, 6), "center": area(2, 2, 2, 2), "pivot": { "x": 1, "y": 1 } });
    let tag = json!({ "name": "a", "from": 0, "to": 0, "direction": "reverse", "repeat": "2" });
    let json = json!({
        "frames": { "door": {
            "frame": area(3, 4, 7, 9), "rotated": true, "spriteSourceSize": area(2, 1, 5, 7),
            "sourceSize": { "w": 9, "h": 10 }, "pivot": { "x": 0, "y": 1 }, "duration": 9,
            "scale9Borders": area(1, 1, 1, 1),
        }},
        "animations": { "open": ["door"] },
        "meta": { "image": "sheet.png", "scale": 1, "frameTags": [tag], "slices": [{ "name": "s", "keys": [key] }] },
    });
    let assets = Assets::new();
    let (accepted, refused) = each_mutation(&json, |json| {
        let atlas = Atlas::load_with(&assets, &files(json), "sheet.json");
        let accepted = atlas.map(|atlas| atlas.free(&assets).unwrap()).is_ok();
        assert_eq!(assets.image_count(), 0);
        accepted
    });
    assert!(accepted > 100 && refused > 100);
}
