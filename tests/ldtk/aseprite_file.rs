//! Writes small Aseprite files.

#![allow(dead_code, reason = "each test program uses a part")]

pub const VISIBLE: u16 = 1;

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn block(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

/// A file of one frame, `width` x 1.
pub fn file(width: u16, bits: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    film([width, 1], bits, &[frame(100, chunks)])
}

pub fn film([width, height]: [u16; 2], bits: u16, frames: &[Vec<u8>]) -> Vec<u8> {
    let mut header = words(&[0, 0, 0xA5E0, frames.len() as u16, width, height, bits, 1]);
    header.resize(128, 0);
    [header, frames.concat()].concat()
}

pub fn frame(milliseconds: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    block(0xF1FA, &[&words(&[chunks.len() as u16, milliseconds, 0, 0, 0]), &chunks.concat()])
}

/// A cel that shows the pixels of the one in an earlier frame.
pub fn linked_cel(layer: u16, frame: u16) -> Vec<u8> {
    block(0x2005, &[&words(&[layer, 0, 0]), &[255, 1], &[0; 8], &words(&[frame])])
}

/// Each has a name, its first and last frame, its direction from 0 to 3, and its passes or 0.
pub fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let tag = |&(name, from, to, direction, passes): &(&str, _, _, _, _)| {
        let rest = words(&[passes, 0, 0, 0, 0, 0, name.len() as u16]);
        [words(&[from, to]), vec![direction], rest, name.into()].concat()
    };
    let all: Vec<u8> = tags.iter().flat_map(tag).collect();
    block(0x2018, &[&words(&[tags.len() as u16, 0, 0, 0, 0]), &all])
}

/// `kind` is 0 for pixels, 1 for a group and 2 for a tilemap.
pub fn layer(flags: u16, kind: u16, depth: u16, blend: u16) -> Vec<u8> {
    block(0x2004, &[&words(&[flags, kind, depth, 0, 0, blend, 255, 0, 0, 0, 0])])
}

pub fn cel(layer: u16, x: u16, opacity: u8, z: i16, width: u16, pixels: &[u8]) -> Vec<u8> {
    let (place, size) = (words(&[layer, x, 0]), words(&[width, 1]));
    block(0x2005, &[&place, &[opacity], &words(&[0, z as u16]), &[0; 5], &size, pixels])
}

/// A zlib stream that stores `data` as it is.
pub fn zlib(data: &[u8]) -> Vec<u8> {
    let add = |(a, b), &byte| ((a + u16::from(byte)) % 65521, (b + a + u16::from(byte)) % 65521);
    let ((a, b), length) = (data.iter().fold((1, 0), add), data.len() as u16);
    [&[0x78, 1, 1][..], &words(&[length, !length]), data, &b.to_be_bytes(), &a.to_be_bytes()]
        .concat()
}
