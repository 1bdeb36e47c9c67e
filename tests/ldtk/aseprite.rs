//! Aseprite's own files as images.

use tilestage::formats::aseprite::decode;
use tilestage::{Error, Pixels};

use crate::aseprite_file::{VISIBLE, block, cel, file, layer, words, zlib};
use crate::corpus;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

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
    let blended = |mode, below: [u8; 4], above: [u8; 4]| {
        let layers = [layer(VISIBLE, 0, 0, 0), layer(VISIBLE, 0, 0, mode)];
        let cels = [cel(0, 0, 255, 0, 1, &below), cel(1, 0, 255, 0, 1, &above)];
        texels(&file(1, 32, &[layers, cels].concat()))[0]
    };
    // By the formulas of SVG compositing, in the order of the file's numbers.
    let expected = [
        [30, 140, 220],
        [24, 55, 35],
        [206, 185, 225],
        [158, 110, 69],
        [30, 100, 40],
        [200, 140, 220],
        [227, 222, 255],
        [0, 0, 6],
        [47, 115, 196],
        [167, 106, 84],
        [170, 40, 180],
        [183, 130, 191],
        [51, 144, 211],
        [214, 96, 24],
        [38, 148, 228],
        [192, 92, 32],
        [230, 240, 255],
        [170, 0, 0],
        [255, 182, 46],
    ];
    let (below, above) = ([200, 100, 40, 255], [30, 140, 220, 255]);
    for (mode, [r, g, b]) in (0..).zip(expected) {
        assert_eq!(blended(mode, below, above), [r, g, b, 255], "mode {mode}");
        assert_eq!(blended(mode, CLEAR, above), above, "mode {mode} on nothing");
    }
}

#[test]
fn a_cel_is_cut_to_the_canvas() {
    let wide = cel(0, -1_i16 as u16, 255, 0, 4, &[RED, BLUE, RED, BLUE].concat());
    assert_eq!(texels(&file(2, 32, &[layer(VISIBLE, 0, 0, 0), wide])), [BLUE, RED]);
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
