//! Broken sheets give errors that name the file, the place and the cause.

use serde_json::{Value, json};
use tilestage::formats::{Cause, FormatError};

use crate::{area, aseprite, read};

fn error(text: impl ToString) -> FormatError {
    read(text).map(|sheet| sheet.frames.len()).unwrap_err()
}

#[track_caller]
fn assert_says(text: impl ToString, expected: &str) {
    let message = error(text).to_string();
    assert!(message.starts_with("art/sheet.json: ") && message.contains(expected), "{message}");
}

#[test]
fn other_files_are_not_sheets() {
    assert_says("", "neither JSON nor XML");
    assert_says("sheet.png\nsize: 4,4", "neither JSON nor XML");
    assert_says(r#"{ "layers": [] }"#, "not a sprite sheet");
    assert_says("<map/>", "line 1: the root is <map>");
}

#[test]
fn a_bad_frame_is_named() {
    let sheet = |key: &str, value: Value| {
        let mut frame = json!({ "frame": area(0, 0, 8, 8) });
        frame[key] = value;
        json!({ "frames": { "door": frame } })
    };
    assert_says(sheet("frame", area(0, 0, -8, 8)), "frame \"door\": its size (-8, 8)");
    assert_says(sheet("frame", area(-1, 0, 8, 8)), "frame \"door\": its position (-1, 0)");
    assert_says(sheet("frame", json!({ "x": 0 })), "missing field `y` at line 1");
    assert_says(sheet("sourceSize", json!({ "w": 1e30, "h": 1 })), "its untrimmed size");
    assert_says(sheet("pivot", json!({ "x": 1e300, "y": 1 })), "pivot is not finite");
    assert_says(sheet("borders", json!({ "left": 5, "right": 4 })), "do not fit in 8 x 8");
    assert_says(sheet("scale9Borders", area(4, 0, 5, 8)), "do not fit in 8 x 8");
    assert_says(sheet("duration", json!(-5)), "-5 ms is not a duration");
}

#[test]
fn bad_tags_slices_and_scales_are_named() {
    let tag = |tag| aseprite(3, json!({ "frameTags": [tag] }));
    assert_says(
        tag(json!({ "name": "a", "from": 1, "to": 3 })),
        "tag \"a\": it runs from frame 1 to 3",
    );
    assert_says(tag(json!({ "name": "a", "from": 2, "to": 1 })), "from frame 2 to 1");
    assert_says(tag(json!({ "name": "a", "from": 0, "to": 1, "direction": "up" })), "\"up\"");
    assert_says(tag(json!({ "name": "a", "from": 0, "to": 1, "repeat": "-1" })), "repeat count");
    let key = json!({ "frame": 0, "bounds": area(0, 0, 4, 4), "center": area(2, 2, 4, 4) });
    let slices = json!({ "slices": [{ "name": "box", "keys": [key] }] });
    assert_says(aseprite(1, slices), "slice \"box\": its nine-slice borders");
    assert_says(aseprite(1, json!({ "scale": "0" })), "scale: 0 is not");
    assert_says(aseprite(1, json!({ "scale": "big" })), "\"big\" is not a number");
    let animation = json!({ "frames": [], "animations": { "walk": ["step"] } });
    assert_says(animation, "animation \"walk\": there is no frame \"step\"");
}

#[test]
fn a_bad_subtexture_is_found_by_line() {
    let sheet =
        |rest| format!("<TextureAtlas>\n\n<SubTexture name='a' x='0' {rest}/></TextureAtlas>");
    assert_says(sheet("y='0' width='1'"), "line 3: <SubTexture> has no \"height\"");
    assert_says(sheet("y='NaN' width='1' height='1'"), "line 3: y=\"NaN\" is not a number");
}

#[test]
fn a_missing_pack_is_named() {
    let error = error(aseprite(1, json!({ "related_multi_packs": ["gone.json"] })));
    assert!(matches!(error.cause, Cause::Read(_)) && error.file.ends_with("art/gone.json"));
}

#[test]
fn a_file_cut_off_anywhere_is_a_syntax_error() {
    let xml =
        "<TextureAtlas><SubTexture name='a' x='0' y='0' width='1' height='1'/></TextureAtlas>";
    for text in [&aseprite(2, json!({ "scale": "1" })).to_string(), xml] {
        for end in 0..text.len() {
            assert!(matches!(error(&text[..end]).cause, Cause::Syntax(_)), "{}", &text[..end]);
        }
    }
}

#[test]
fn counts_past_the_limits_are_refused() {
    let list = |item: &str, count| vec![item; count].join(",");
    let frames = list(r#"{"frame":{"x":0,"y":0,"w":1,"h":1}}"#, 262_144 + 1);
    let pages = list(r#"{"frames":[]}"#, 1024 + 1);
    let tags = vec![json!({ "name": "all", "from": 0, "to": 4095 }); 4_194_304 / 4096 + 1];
    for (text, what) in [
        (" ".repeat((32 << 20) + 1), "bytes"),
        (format!(r#"{{"frames":[{frames}]}}"#), "frames"),
        (format!(r#"{{"textures":[{pages}]}}"#), "pages"),
        (aseprite(4096, json!({ "frameTags": tags })).to_string(), "animation steps"),
    ] {
        assert!(matches!(error(text).cause, Cause::Limit(cause) if cause.ends_with(what)));
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let depth = 100_000;
    let json = format!(
        r#"{{"frames":[],"animations":{{"a":{}{}}}}}"#,
        "[".repeat(depth),
        "]".repeat(depth)
    );
    assert_says(json, "animation \"a\": invalid type: sequence");
    let xml =
        format!("<TextureAtlas>{}{}</TextureAtlas>", "<a>".repeat(depth), "</a>".repeat(depth));
    assert_eq!(read(xml).unwrap().frames, []);
}
