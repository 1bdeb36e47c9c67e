//! Below the limits, memory and work grow in proportion to the file.

use tilestage::formats::MemoryReader;
use tilestage::{Recorder, View};

use crate::load;
use crate::oversized::{image, repeat, tmx};

const SHEET: &str =
    "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='a'/></tileset>";

/// Loads and records `text(n)` and `text(8 * n)`. Lists double as they grow, so a power of two
/// leaves both equally full.
#[track_caller]
fn assert_linear<T: Into<Vec<u8>>>(file: &str, n: usize, text: impl Fn(usize) -> T) {
    let costs = |n| {
        let template = "<template><object name='chest' width='1' height='1'/></template>";
        let others = MemoryReader::new().with("a", image(4, 4)).with("t", template);
        let map = tmx(&format!("{SHEET}<layer><data encoding='csv'>1</data></layer>"));
        let reader = others.with("m", map).with(file, text(n));
        let used = allocation_counter::measure(|| {
            let mut scene = load(&reader, file).unwrap();
            let view = View::of(scene.root(), (64, 64));
            Recorder::new().record(&mut scene, &[view]).unwrap();
        });
        [used.count_total, used.bytes_total, used.bytes_max].map(|cost| cost as f64)
    };
    // What any load costs would hide the growth.
    let (least, small, large) = (costs(1), costs(n), costs(8 * n));
    let growth: [f64; 3] =
        std::array::from_fn(|i| (large[i] - least[i]) / (small[i] - least[i]).max(1.0));
    assert!(growth.iter().all(|&own| own < 10.0) && growth[1] > 5.0, "{growth:?}");
}

#[test]
fn tiled_cells() {
    assert_linear("a.tmx", 256, |rows| {
        let cells = "1,".repeat(256 * rows);
        tmx(&format!(
            "{SHEET}<layer width='256' height='{rows}'><data encoding='csv'>{cells}</data></layer>"
        ))
    });
    assert_linear("a.tmj", 256, |rows| {
        let set = r#"{"firstgid": 1, "tilewidth": 1, "tileheight": 1, "image": "a"}"#;
        let cells = vec!["1"; 256 * rows].join(",");
        let layer = format!(
            r#"{{"type": "tilelayer", "width": 256, "height": {rows}, "data": [{cells}]}}"#
        );
        format!(r#"{{"tilewidth": 1, "tileheight": 1, "tilesets": [{set}], "layers": [{layer}]}}"#)
    });
    assert_linear("a.tmx", 256, |count| {
        let chunk = |n| {
            format!(
                "<chunk x='{}' y='0' width='16' height='16'>{}</chunk>",
                n * 16,
                "1,".repeat(256)
            )
        };
        tmx(&format!(
            "{SHEET}<layer><data encoding='csv'>{}</data></layer>",
            repeat(count, chunk, "")
        ))
    });
}

#[test]
fn tiled_objects_and_properties() {
    assert_linear("a.tmx", 512, |count| {
        let object = |n| format!("<object template='t' gid='1' x='{n}' y='{}'/>", n % 50);
        tmx(&format!("{SHEET}<objectgroup>{}</objectgroup>", repeat(count, object, "")))
    });
    assert_linear("a.tmx", 512, |count| {
        let property = |n| format!("<property name='{n:05}' value='some'/>");
        tmx(&format!("<properties>{}</properties>", repeat(count, property, "")))
    });
}

#[test]
fn tiled_layers_that_each_have_a_tile_set() {
    assert_linear("a.tmx", 512, |count| {
        let set = |n| SHEET.replace("firstgid='1'", &format!("firstgid='{}'", 16 * n + 1));
        let layer = |n| format!("<layer><data encoding='csv'>{}</data></layer>", 16 * n + 1);
        tmx(&(repeat(count, set, "") + &repeat(count, layer, "")))
    });
}

#[test]
fn tiled_worlds() {
    assert_linear("a.world", 64, |count| {
        let map = |n| format!(r#"{{"fileName": "m", "x": {n}}}"#);
        format!(r#"{{"maps": [{}]}}"#, repeat(count, map, ","))
    });
}

#[test]
fn ldtk_tiles_entities_and_levels() {
    let project = |levels: usize, items: usize| {
        let tile = |n| format!(r#"{{"px": [{}, {}], "src": [0, 0]}}"#, n % 64, n / 64);
        let entity = |n| {
            let tile = r#""__tile": {"tilesetUid": 1, "w": 1, "h": 1}"#;
            format!(r#"{{"__identifier": "E", "defUid": 4, "px": [{}, 0], {tile}}}"#, n % 64)
        };
        let layer = |uid, content| {
            let size = r#""__cWid": 64, "__cHei": 4096, "__tilesetDefUid": 1"#;
            format!(r#"{{"__identifier": "L", "layerDefUid": {uid}, {size}, {content}}}"#)
        };
        let tiles = layer(2, format!(r#""gridTiles": [{}]"#, repeat(items, tile, ",")));
        let entities = layer(3, format!(r#""entityInstances": [{}]"#, repeat(items, entity, ",")));
        let level = format!(
            r#"{{"identifier": "A", "pxWid": 64, "pxHei": 4096, "layerInstances": [{tiles}, {entities}]}}"#
        );
        let definitions = r#"{
            "tilesets": [{"identifier": "S", "uid": 1, "relPath": "a", "tileGridSize": 1}],
            "layers": [{"identifier": "T", "uid": 2, "__type": "Tiles", "gridSize": 1},
                {"identifier": "N", "uid": 3, "__type": "Entities", "gridSize": 1}],
            "entities": [{"identifier": "E", "uid": 4, "width": 1, "height": 1}]}"#;
        format!(r#"{{"defs": {definitions}, "levels": [{}]}}"#, vec![level; levels].join(","))
    };
    assert_linear("a.ldtk", 4096, |items| project(1, items));
    // The cost of a level takes one step up between 128 and 256 of them, and is flat after it.
    assert_linear("a.ldtk", 256, |levels| project(levels, 4));
}

#[test]
fn frames_and_glyphs() {
    assert_linear("a.json", 512, |count| {
        let frame = |n| format!(r#""{n:05}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}"#);
        let animation = |n| format!(r#""{n:05}": ["{n:05}"]"#);
        let (frames, animations) = (repeat(count, frame, ","), repeat(count, animation, ","));
        format!(
            r#"{{"frames": {{{frames}}}, "animations": {{{animations}}}, "meta": {{"image": "a"}}}}"#
        )
    });
    assert_linear("a.fnt", 512, |count| {
        let glyph =
            |n| format!("char id={n} width=1 height=1 xadvance=1\nkerning first={n} amount=1\n");
        format!("common lineHeight=1\npage id=0 file=a\n{}", repeat(count, glyph, ""))
    });
}
