//! Broken files, and files past the limits.

use tilestage::formats::Cause;
use tilestage::formats::tiled::World;

use crate::cells::{COMPRESSIONS, packed};
use crate::model::{JSON, XML};
use crate::{SHEET, load, load_files, reader_of, tmj, tmx};

fn layer(size: u32, how: &str, data: &str) -> String {
    let layer = format!("<layer name='Floor' width='{size}' height='{size}'>");
    tmx(&format!("{SHEET}\n{layer}<data {how}>{data}</data></layer>"))
}

/// Asserts that loading hits a limit, with little memory beyond the text.
#[track_caller]
fn assert_limit(text: &str, words: &str) {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = load(text).err()).bytes_max;
    let error = result.unwrap();
    assert!(matches!(error.cause, Cause::Limit(_)) && error.to_string().contains(words), "{error}");
    assert!(peak < 30 * text.len() as u64 + (1 << 20), "{peak} bytes");
}

#[test]
fn errors_name_the_file_the_place_and_the_cause() {
    let csv = |data| layer(2, "encoding='csv'", data);
    let cases = [
        (csv("1,2,3"), r#"line 3, layer "Floor", data: 2 x 2 needs 4 tiles, but it has 3"#),
        (csv("1,2,3,4,5"), r#"line 3, layer "Floor", data: 2 x 2 needs 4 tiles, but it has more"#),
        (csv("1,2x,3,4"), r#"data: tile 2 is "2x", which is no tile number"#),
        (csv("1,2,4294967296,4"), r#"data: tile 3 is "4294967296", which is no tile number"#),
        (
            layer(2, "encoding='hex'", "00"),
            r#"encoding is "hex", but should be one of base64, csv"#,
        ),
        (layer(2, "encoding='base64'", "AAAAAAA="), "its length is not a multiple of 4 bytes"),
        (
            tmx("<layer><data encoding='csv'>0,0,0,3</data></layer>"),
            "tile 3 at (1, 1) is in no tile set",
        ),
        (
            tmx("<group opacity='NaN'/>"),
            r#"line 2, group: opacity is "NaN", but should be a finite number"#,
        ),
        (tmx("").replace("tilewidth=\"8\"", "tilewidth='0'"), "line 1: tilewidth is 0"),
        (tmx("<tileset name='a'><tile/></tileset>"), r#"line 2, tileset "a", tile: id is missing"#),
        (
            tmj(r#"{"type": "objectgroup", "name": "Things", "objects": [{"id": 7, "x": 1e99}]}"#),
            r#"layer "Things", object 7: x is 1e99, but should be a finite number"#,
        ),
        (
            tmj(
                r#"{"type": "tilelayer", "id": 2, "chunks": [{"x": -16, "y": 0, "width": 1, "height": 1, "data": [-1]}]}"#,
            ),
            "layer 2, chunk at (-16, 0): a tile is -1, but should be a whole number from 0 to 4294967295",
        ),
        ("<tileset/>".into(), "it is a Tiled tileset, not a map"),
        (r#"{"frames": []}"#.into(), "it is not a Tiled map"),
        ("GIF89a".into(), "it is neither XML nor JSON"),
        (String::new(), "it is empty"),
    ];
    for (text, ending) in cases {
        let message = load(&text).unwrap_err().to_string().replace('\\', "/");
        assert!(message.starts_with("maps/map: ") && message.ends_with(ending), "{message}");
    }
}

#[test]
fn an_error_in_a_tile_set_names_that_file() {
    let map = tmx("<tileset firstgid='1' source='set.tsx'/>");
    let error = load_files(&[("map", &map), ("set.tsx", "<tileset margin='-1'/>")]).unwrap_err();
    assert!(error.to_string().starts_with(r#"set.tsx: line 1: margin is "-1""#), "{error}");
}

#[test]
fn a_file_cut_off_anywhere_is_an_error() {
    for text in [XML.trim_end(), JSON.trim_end()] {
        for (end, _) in text.char_indices().step_by(7) {
            assert!(matches!(load(&text[..end]).unwrap_err().cause, Cause::Syntax(_)), "{end}");
        }
    }
}

#[test]
fn cut_off_tile_data_is_an_error() {
    for name in COMPRESSIONS {
        let data = packed(&[1, 2, 3, 4], name);
        for end in (4..data.len() - 4).step_by(4) {
            let how = format!("encoding='base64' compression='{name}'");
            assert!(load(&layer(2, &how, &data[..end])).is_err(), "{name} cut at {end}");
        }
    }
}

#[test]
fn extreme_numbers_in_any_field_are_read_or_refused() {
    for text in [XML, JSON] {
        let refused = crate::with_extreme_numbers(text).filter(|text| load(text).is_err()).count();
        assert!(refused > 100, "{refused}");
    }
}

#[test]
fn a_bomb_is_not_unpacked() {
    let zeros = vec![0; 4 << 20];
    for name in ["zlib", "gzip", "zstd"] {
        let text =
            layer(2, &format!("encoding='base64' compression='{name}'"), &packed(&zeros, name));
        let peak = allocation_counter::measure(|| {
            assert!(load(&text).unwrap_err().to_string().ends_with("but it has more"));
        });
        assert!(peak.bytes_max < 2 << 20, "{name}: {} bytes", peak.bytes_max);
    }
}

#[test]
fn huge_sizes_are_refused_before_memory_is_taken() {
    assert_limit(&layer(u32::MAX, "encoding='base64'", "AAAAAA=="), "cells in all");
    assert_limit(&layer(16385, "encoding='csv'", "1"), "cells in all");
    let far = "<chunk x='-2147483648' y='0' width='1' height='1'>1</chunk>";
    assert_limit(&layer(2, "encoding='csv'", far), "from the origin");
    assert_limit(&tmx("<tileset tilewidth='65537'/>"), "over the limit of 65536");
    assert_limit(&tmx(&"<a/>".repeat(10_000_000)), "XML tags and attributes");
    let attributes = |count| (0..count).map(|n| format!(" a{n}='>'")).collect::<String>();
    assert_limit(&tmx(&format!("<novel{}/>", attributes(257))), "over 256 attributes");
    assert!(load(&tmx(&format!("<novel{0}>{0}</novel>", attributes(256)))).is_ok());
    let scopes: String = (0..1025).map(|n| format!("<a xmlns:n{n}='n'>")).collect();
    assert_limit(&tmx(&scopes), "over 1024 XML namespaces");
    assert_limit(&format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", tmx("")), "entities");
}

#[test]
fn deep_nesting_is_refused() {
    let nest = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    let xml_groups = |depth| tmx(&nest("<group>", "</group>", depth));
    let json_groups = |depth| tmj(&nest(r#"{"type": "group", "layers": ["#, "]}", depth));
    for groups in [&xml_groups as &dyn Fn(usize) -> String, &json_groups] {
        assert_eq!(load(&groups(50)).unwrap().all_layers().count(), 50);
        assert_limit(&groups(51), "nested over 50 deep");
    }
    assert_limit(&xml_groups(100_000), "nested over 50 deep");
    let classes = nest("<properties><property type='class'>", "</property></properties>", 100_000);
    assert_limit(&tmx(&classes), "nested over 50 deep");
    assert_limit(&json_groups(100_000), "recursion limit");
    assert!(load(&tmx(&nest("<novel>", "</novel>", 100_000))).unwrap().layers.is_empty());
}

#[test]
fn cycles_and_long_chains_of_files_are_refused() {
    let uses = |file: &str| format!("<objectgroup><object template='{file}'/></objectgroup>");
    let template = |next: &str| format!("<template><object template='{next}'/></template>");
    let map = tmx(&uses("0"));
    let message = |files: &[(&str, &str)]| load_files(files).unwrap_err().to_string();
    let pair = message(&[("map", &map), ("0", &template("1")), ("1", &template("./0"))]);
    assert_eq!(pair, "1: line 1, object: template 0 refers to itself in a cycle");

    let tiled = "<template><tileset source='set'/><object gid='1'/></template>";
    let set = format!("<tileset><tile id='0'>{}</tile></tileset>", uses("0"));
    assert!(message(&[("map", &map), ("0", tiled), ("set", &set)]).ends_with("in a cycle"));

    let chain: Vec<_> = (0..20).map(|n| (n.to_string(), template(&(n + 1).to_string()))).collect();
    let mut files = vec![("map", &*map)];
    files.extend(chain.iter().map(|(name, text)| (&**name, &**text)));
    assert!(message(&files).ends_with("over 8 files refer to each other in a chain"));
}

#[test]
fn instances_cannot_multiply_a_template_without_bound() {
    let template = format!("<template><object name='{}'/></template>", "n".repeat(1 << 20));
    let map = tmx(&format!("<objectgroup>{}</objectgroup>", "<object template='t'/>".repeat(600)));
    let error = load_files(&[("map", &map), ("t", &template)]).map(drop).unwrap_err();
    assert!(error.to_string().ends_with("need over 512 MiB"), "{error}");
}

#[test]
fn bad_patterns_in_a_world_are_errors() {
    for (regexp, words) in [
        ("(", "regexp cannot be used"),
        ("(a{1000}){1000}(b)", "regexp cannot be used"),
        ("m(\\\\d+)", "should capture two numbers"),
        ("m(\\\\d+)_(\\\\d+)", "\"m99999999999_0\" no position"),
    ] {
        let world = format!(r#"{{"patterns": [{{"regexp": "{regexp}"}}]}}"#);
        let error = World::load_with(&reader_of(&[("w", &world), ("m99999999999_0", "")]), "w");
        assert!(error.unwrap_err().to_string().contains(words), "{regexp}");
    }
}
