//! Writes a tiny TrueType font of 1024 units to the em, whose glyphs are known exactly.

/// A private-use character: a square of half an em on the baseline.
pub const SQUARE: char = '\u{e000}';
/// The next: a red square, and a blue one beside it.
pub const FLAG: char = '\u{e001}';

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

fn square(left: i32, side: i32) -> Vec<u8> {
    let header = words(&[1, left, 0, left + side, side, 3, 0]);
    [header, vec![1; 4], words(&[left, 0, side, 0, 0, side, 0, -side])].concat()
}

/// A font of this weight, whose squares have this side.
pub fn font(weight: i32, side: i32) -> Vec<u8> {
    let glyphs = [square(0, side), square(0, side), square(side, side)];
    let len = glyphs[0].len() as i32 / 2;
    let padded = |mut table: Vec<u8>, len: usize| {
        table.resize(len, 0);
        table
    };
    let first = SQUARE as i32;
    let tables = [
        (b"COLR", words(&[0, 1, 0, 14, 0, 20, 2, 2, 0, 2, 1, 0, 3, 1])),
        (b"CPAL", [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 255]].concat()),
        (b"OS/2", padded(words(&[0, 0, weight, 5]), 78)),
        (
            b"cmap",
            words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, first, 0, first + 1, 0, 1]),
        ),
        (b"glyf", glyphs.concat()),
        (b"head", padded(words(&[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1024]), 54)),
        (b"hhea", [padded(words(&[1, 0, 768, -256]), 34), words(&[4])].concat()),
        (b"hmtx", words(&[1024, 0, 1024, 0, 1024, 0, 1024, side])),
        (b"loca", words(&[0, 0, len, len * 2, len * 3])),
        (b"maxp", padded(words(&[1, 0, 4, 4, 1]), 32)),
        (b"name", words(&[0, 0, 6])),
    ];
    let (mut file, mut data) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        let offset = (12 + 16 * tables.len() + data.len()) as i32;
        file.extend([tag.to_vec(), words(&[0, 0, 0, offset, 0, table.len() as i32])].concat());
        data.extend(padded(table.clone(), table.len().next_multiple_of(4)));
    }
    [file, data].concat()
}
