//! Aseprite's own files as images.

use tilestage::formats::aseprite::decode;
use tilestage::{Error, Pixels};

use crate::corpus;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];
const VISIBLE: u16 = 1;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn block(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

/// A file of one frame, `width` x 1.
fn file(width: u16, bits: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    let mut header = words(&[0, 0, 0xA5E0, 1, width, 1, bits, 1]);
    header.resize(128, 0);
    [header, block(0xF1FA, &[&words(&[chunks.len() as u16, 100, 0, 0, 0]), &chunks.concat()])]
        .concat()
}

/// `kind` is 0 for pixels, 1 for a group and 2 for a tilemap.
fn layer(flags: u16, kind: u16, depth: u16, blend: u16) -> Vec<u8> {
    block(0x2004, &[&words(&[flags, kind, depth, 0, 0, blend, 255, 0, 0, 0, 0])])
}

fn cel(layer: u16, x: u16, opacity: u8, z: i16, width: u16, pixels: &[u8]) -> Vec<u8> {
    let (place, size) = (words(&[layer, x, 0]), words(&[width, 1]));
    block(0x2005, &[&place, &[opacity], &words(&[0, z as u16]), &[0; 5], &size, pixels])
}

/// A zlib stream that stores `data` as it is.
fn zlib(data: &[u8]) -> Vec<u8> {
    let add = |(a, b), &byte| ((a + u16::from(byte)) % 65521, (b + a + u16::from(byte)) % 65521);
    let ((a, b), length) = (data.iter().fold((1, 0), add), data.len() as u16);
    [&[0x78, 1, 1][..], &words(&[length, !length]), data, &b.to_be_bytes(), &a.to_be_bytes()]
        .concat()
}

/// Two pixels: red and blue.
pub fn two_pixels() -> Vec<u8> {
    file(2, 32, &[layer(VISIBLE, 0, 0, 0), cel(0, 0, 255, 0, 2, &[RED, BLUE].concat())])
}

fn texels(bytes: &[u8]) -> Vec<[u8; 4]> {
    decode(bytes).unwrap().texels().to_vec()
}

#[test]
fn a_file_of_many_layers_looks_like_its_export() {
    let Some(root) = corpus::root() else { return };
    let folder = root.join("atlas/aseprite-test-data");
    let decoded = decode(&std::fs::read(folder.join("_src/complex.aseprite")).unwrap()).unwrap();
    let export = Pixels::load(folder.join("hash/complex.aseprite.png")).unwrap();
    let visible = |texel: [u8; 4]| if texel[3] == 0 { CLEAR } else { texel };
    let first_frame = Pixels::from_fn(8, 8, |x, y| visible(export.get(x, y).unwrap()));
    assert!(first_frame.texels().iter().any(|texel| *texel != CLEAR));
    assert_eq!(
        decoded.texels().iter().map(|texel| visible(*texel)).collect::<Vec<_>>(),
        first_frame.texels()
    );
}

#[test]
fn hidden_groups_reference_layers_cel_opacity_and_cel_order_count() {
    let chunks = [
        layer(0, 1, 0, 0),
        layer(VISIBLE, 0, 1, 0),
        layer(VISIBLE | 64, 0, 0, 0),
        layer(VISIBLE, 0, 0, 0),
        layer(VISIBLE, 0, 0, 0),
        cel(1, 0, 255, 0, 1, &RED),
        cel(2, 1, 255, 0, 1, &RED),
        cel(3, 3, 255, 1, 1, &RED),
        cel(4, 2, 128, 0, 2, &[BLUE, BLUE].concat()),
    ];
    assert_eq!(texels(&file(4, 32, &chunks)), [CLEAR, CLEAR, [0, 0, 255, 128], RED]);
}

#[test]
fn layers_blend_by_their_mode() {
    let (multiply, grey) = (layer(VISIBLE, 0, 0, 1), [128, 128, 128, 255]);
    let chunks = [
        layer(VISIBLE, 0, 0, 0),
        multiply,
        cel(0, 0, 255, 0, 1, &RED),
        cel(1, 0, 255, 0, 1, &grey),
    ];
    assert_eq!(texels(&file(1, 32, &chunks)), [[128, 0, 0, 255]]);
}

#[test]
fn grey_and_indexed_files_become_rgba() {
    let grey = file(1, 16, &[layer(VISIBLE, 0, 0, 0), cel(0, 0, 255, 0, 1, &[90, 255])]);
    assert_eq!(texels(&grey), [[90, 90, 90, 255]]);
    let palette = block(0x0004, &[&words(&[1]), &[0, 2], &RED[..3], &BLUE[..3]]);
    let indexed = |flags| {
        file(2, 8, &[palette.clone(), layer(flags, 0, 0, 0), cel(0, 0, 255, 0, 2, &[0, 1])])
    };
    assert_eq!(texels(&indexed(VISIBLE))[0][3], 0);
    assert_eq!(texels(&indexed(VISIBLE | 8)), [RED, BLUE], "a background has no clear index");
}

#[test]
fn tilemap_layers_are_drawn_with_their_flips() {
    let tiles = zlib(&[CLEAR, CLEAR, RED, BLUE].concat());
    let (head, length) = (words(&[0, 0, 2, 0, 2, 0, 2, 1, 1]), (tiles.len() as u32).to_le_bytes());
    let set = block(0x2023, &[&head, &[0; 16], &length, &tiles]);
    let ids = zlib(&[1_u32, 0, 0x8000_0001].map(u32::to_le_bytes).concat());
    let map = block(0x2005, &[&[0; 6], &[255, 3], &[0; 8], &words(&[3, 1, 32]), &[0; 26], &ids]);
    let found = texels(&file(6, 32, &[set, layer(VISIBLE, 2, 0, 0), map]));
    assert_eq!(found, [RED, BLUE, CLEAR, CLEAR, BLUE, RED]);
}

#[test]
fn broken_files_are_errors() {
    let good = two_pixels();
    assert_eq!(texels(&good), [RED, BLUE]);
    assert!((0..good.len()).all(|end| decode(&good[..end]).is_err()));
    for (layer, cel, part) in [
        (layer(VISIBLE, 0, 0, 0), cel(1, 0, 255, 0, 1, &RED), "a cel's layer"),
        (layer(VISIBLE, 0, 0, 0), cel(0, 0, 255, 0, 2, &RED), "a cel's pixels"),
        (layer(VISIBLE, 0, 0, 99), cel(0, 0, 255, 0, 1, &RED), "a layer's blend mode"),
    ] {
        assert!(decode(&file(1, 32, &[layer, cel])).unwrap_err().to_string().ends_with(part));
    }
    let mut huge = good;
    huge[8..12].fill(255);
    assert!(matches!(decode(&huge), Err(Error::Limit { .. })));
}
