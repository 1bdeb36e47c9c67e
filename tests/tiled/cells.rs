//! Every encoding and compression of tile data, in finite and infinite maps.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tilestage::formats::tiled::Gid;
use tilestage::ivec2;

use crate::{SHEET, load, tmj, tmx};

pub const COMPRESSIONS: [&str; 4] = ["", "zlib", "gzip", "zstd"];

pub fn packed(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => out = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => out = bytes,
    }
    STANDARD.encode(out)
}

/// The same cells in every way that a map can hold them: in the layer, or in a chunk at (-5, 7).
fn maps_of(gids: &[u32], width: usize, chunked: bool) -> Vec<String> {
    let height = gids.len() / width;
    let csv = gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let elements = gids.iter().map(|gid| format!(r#"<tile gid="{gid}"/>"#)).collect();
    let mut xml = vec![(r#"encoding="csv""#.to_owned(), csv.clone()), (String::new(), elements)];
    let mut json = vec![(r#""encoding": "csv""#.to_owned(), format!("[{csv}]"))];
    for name in COMPRESSIONS {
        let text = packed(gids, name);
        xml.push((format!(r#"encoding="base64" compression="{name}""#), format!("\n {text}\n")));
        let escaped = format!("{text:?}").replace('/', "\\/");
        json.push((format!(r#""encoding": "base64", "compression": "{name}""#), escaped));
    }
    let xml = xml.into_iter().map(|(how, mut data)| {
        let size = format!(r#"width="{width}" height="{height}""#);
        if chunked {
            data = format!(r#"<chunk x="-5" y="7" {size}>{data}</chunk>"#);
        }
        tmx(&format!("{SHEET}<layer {size}><data {how}>{data}</data></layer>"))
    });
    let json = json.into_iter().map(|(how, data)| {
        let mut data = format!(r#""width": {width}, "height": {height}, "data": {data}"#);
        if chunked {
            data = format!(r#""chunks": [{{"x": -5, "y": 7, {data}}}]"#);
        }
        tmj(&format!(r#"{{"type": "tilelayer", {how}, {data}}}"#))
    });
    xml.chain(json).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn all_encodings_give_the_same_cells(
        rows in prop::collection::vec(prop::array::uniform5(prop_oneof![0..3_u32, any::<u32>()]), 1..9),
        chunked: bool,
    ) {
        let gids = rows.concat();
        for text in maps_of(&gids, 5, chunked) {
            let map = load(&text).unwrap();
            let origin = if chunked { ivec2(-5, 7) } else { ivec2(0, 0) };
            for (index, &gid) in (0..).zip(&gids) {
                let cell = origin + ivec2(index % 5, index / 5);
                prop_assert_eq!(map.layers[0].tiles().unwrap().get(cell), Gid(gid), "{}", text);
            }
        }
    }
}

#[test]
fn data_larger_than_a_block_of_the_decoder_is_whole() {
    let gids: Vec<u32> = (0..200 * 200).collect();
    for text in maps_of(&gids, 200, false) {
        let map = load(&text).unwrap();
        let read = &map.layers[0].tiles().unwrap().chunks[0].gids;
        assert!(read.iter().map(|gid| gid.0).eq(0..200 * 200));
    }
}

#[test]
fn loosely_written_data_is_read() {
    let base64 = packed(&[1, 2, 3, 4], "");
    let wrapped = format!("{}\r\n  {}", &base64[..9], base64[9..].trim_end_matches('='));
    let xml =
        |how, data| tmx(&format!("{SHEET}<layer><data encoding='{how}'>{data}</data></layer>"));
    for text in [
        xml("csv", "\r\n1, 2,\r\n<!-- second row -->3,\t4,\r\n"),
        xml("CSV", "<![CDATA[1,2\n3,4]]>"),
        xml("base64", &wrapped),
        tmj(r#"{"type": "tilelayer", "data": [1, 2.0, 3, 4]}"#),
    ] {
        let map = load(&text).unwrap();
        assert_eq!(map.layers[0].tiles().unwrap().chunks[0].gids, [1, 2, 3, 4].map(Gid), "{text}");
    }
}

#[test]
fn an_empty_layer_of_an_infinite_map_has_no_chunks() {
    for text in [
        tmx("<layer width='30' height='20'><data encoding='base64' compression='zlib'/></layer>"),
        tmj(r#"{"type": "tilelayer", "width": 30, "height": 20, "chunks": []}"#),
    ] {
        assert_eq!(load(&text).unwrap().layers[0].tiles().unwrap().chunks, []);
    }
}

#[test]
fn a_cell_takes_four_bytes() {
    let gids = vec![7; 256 * 256];
    for text in maps_of(&gids, 256, false) {
        let mut map = None;
        let kept = allocation_counter::measure(|| map = load(&text).ok()).bytes_current;
        assert!((4 << 16..(4 << 16) + 8192).contains(&kept), "{kept} bytes");
    }
}
