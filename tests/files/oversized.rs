//! Small files that ask for far too much.

use std::io::Write;

use base64::Engine;

/// Its files, of which the first is opened, and words that the error must have.
pub type Case = (Vec<(&'static str, Vec<u8>)>, &'static str);

/// A QOI image of one colour, which takes about a byte for 62 pixels.
pub fn image(width: u32, height: u32) -> Vec<u8> {
    let runs = vec![0xFD; (width * height).div_ceil(62) as usize];
    [&image_header(width, height, 4)[..], &runs, &[0, 0, 0, 0, 0, 0, 0, 1]].concat()
}

pub fn image_header(width: u32, height: u32, channels: u8) -> Vec<u8> {
    [b"qoif", &width.to_be_bytes()[..], &height.to_be_bytes(), &[channels, 0]].concat()
}

pub fn tmx(content: &str) -> Vec<u8> {
    format!("<map width='1' height='1' tilewidth='1' tileheight='1'>{content}</map>").into()
}

pub fn repeat(count: usize, item: impl Fn(usize) -> String, between: &str) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(between)
}

/// A tile layer of this size, whose data unpacks to `cells` zeros.
fn packed_layer(side: u32, cells: usize) -> String {
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&vec![0; 4 * cells]).unwrap();
    let data = base64::engine::general_purpose::STANDARD.encode(packed.finish().unwrap());
    let how = "encoding='base64' compression='zlib'";
    format!("<layer width='{side}' height='{side}'><data {how}>{data}</data></layer>")
}

pub fn maps() -> Vec<Case> {
    let map = |content: &str| ("map.tmx", tmx(content));
    let shows = |file| format!("<imagelayer><image source='{file}'/></imagelayer>");
    let uses =
        |count| format!("<objectgroup>{}</objectgroup>", "<object template='t'/>".repeat(count));
    let template = |object: &str| ("t", format!("<template>{object}</template>").into_bytes());
    let sheets = |n| {
        let first = format!("firstgid='{}' tilewidth='1' tileheight='1'", n + 1);
        format!("<tileset {first}><tile id='262143'><image source='a'/></tile></tileset>")
    };
    let last_tile = "<layer><data encoding='csv'>1000</data></layer>";
    let world = format!(r#"{{"maps": [{}]}}"#, [r#"{"fileName": "a"}"#; 1000].join(","));
    let long = "n".repeat(1 << 20);
    let levels = repeat(2_000_000, |_| r#"{"identifier":"","pxWid":0,"pxHei":0}"#.into(), ",");
    let cells = format!(r#"{{"layers": [{{"data": [0{}]}}]}}"#, ",0".repeat((1 << 27) + 1));
    vec![
        (vec![("a.tmj", cells.into())], "cells included"),
        (vec![map(&packed_layer(1 << 20, 1))], "cells in all"),
        (vec![map(&packed_layer(1, 1 << 24))], "needs 1 tiles, but it has more"),
        (vec![map(&("<group>".repeat(100_000) + &"</group>".repeat(100_000)))], "over 50 deep"),
        (vec![map(&uses(1)), template("<object template='t'/>")], "in a cycle"),
        (vec![map(&uses(600)), template(&format!("<object name='{long}'/>"))], "over 512 MiB"),
        (
            vec![map(&uses(5)), template(&format!("<object><text>{long}</text></object>"))],
            "bytes in text objects",
        ),
        (vec![map(&uses(1)), template(&" ".repeat(32 << 20))], "over 32 MiB of text"),
        (vec![map(&"<group/>".repeat(2_000_001))], "lists over 2000000 items"),
        (vec![map(&"<group/>".repeat((1 << 17) + 1))], "the number of layers"),
        (
            vec![map(&(repeat(1000, sheets, "") + last_tile)), ("a", image(1, 1))],
            "tile ids in all sets",
        ),
        (vec![map(&shows("a")), ("a", image_header(16_385, 1, 4))], "longer side is 16385"),
        (
            vec![map(&shows("a")), ("a", image_header(16_384, 16_384, 3))],
            "that an image unpacks to",
        ),
        (vec![map(&shows("a")), ("a", image_header(16_384, 16_384, 4))], "not a usable image"),
        (
            vec![
                map(&(shows("a") + &shows("b"))),
                ("a", image(1, 1)),
                ("b", image_header(16_384, 16_384, 4)),
            ],
            "pixels in all images",
        ),
        (
            vec![("a.world", world.into()), ("a", tmx(&format!("<!--{long}-->")))],
            "cells in its maps",
        ),
        (
            vec![("a.ldtk", format!(r#"{{"defs":{{}},"levels":[{levels}]}}"#).into())],
            "512 MiB for the project",
        ),
    ]
}
