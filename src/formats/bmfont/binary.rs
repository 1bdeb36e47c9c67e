//! The binary form: blocks of a type, a length and little-endian fields.

use glam::vec2;

use super::{BmFont, Char};
use crate::PixelRect;
use crate::formats::{Cause, FormatError};

/// `bytes` starts after the signature.
pub(super) fn read(bytes: &[u8], font: &mut BmFont) -> Result<(), FormatError> {
    let Some(mut rest) = bytes.strip_prefix(&[3]) else {
        return Err(font.error(Cause::Invalid("only version 3 of binary BMFont is read".into())));
    };
    while let [kind, after @ ..] = rest {
        let block = after.split_first_chunk();
        let block =
            block.and_then(|(len, all)| all.split_at_checked(u32::from_le_bytes(*len) as usize));
        let read = block.ok_or_else(cut_short).and_then(|(block, after)| {
            rest = after;
            read_block(*kind, block, font)
        });
        read.map_err(|cause| font.error(cause).at(format!("block {kind}")))?;
    }
    Ok(())
}

fn cut_short() -> Cause {
    Cause::Syntax("it is cut short".into())
}

fn read_block(kind: u8, block: &[u8], font: &mut BmFont) -> Result<(), Cause> {
    match kind {
        1 => {
            let (fields, name) = block.split_at_checked(14).ok_or_else(cut_short)?;
            font.size = signed(fields, 0);
            font.face = names(name).next().unwrap_or_default();
        }
        2 => {
            font.packed = *block.get(10).ok_or_else(cut_short)? != 0;
            (font.line_height, font.base) = (short(block, 0) as f32, short(block, 2) as f32);
        }
        3 => names(block).enumerate().try_for_each(|(id, name)| font.set_page(id, &name))?,
        4 => font.chars.extend(records::<20>(block)?.iter().map(|it| Char {
            id: long(it, 0),
            rect: PixelRect::new(short(it, 4), short(it, 6), short(it, 8), short(it, 10)),
            offset: vec2(signed(it, 12), signed(it, 14)),
            advance: signed(it, 16),
            page: it[18].into(),
            channel: it[19],
        })),
        5 => {
            let pairs = records::<10>(block)?.iter();
            font.kernings.extend(pairs.map(|it| (long(it, 0), long(it, 4), signed(it, 8))));
        }
        _ => {}
    }
    Ok(())
}

fn records<const LEN: usize>(block: &[u8]) -> Result<&[[u8; LEN]], Cause> {
    let (records, rest) = block.as_chunks();
    if rest.is_empty() { Ok(records) } else { Err(cut_short()) }
}

fn names(bytes: &[u8]) -> impl Iterator<Item = String> {
    let names = bytes.split(|&byte| byte == 0).filter(|name| !name.is_empty());
    names.map(|name| String::from_utf8_lossy(name).into_owned())
}

fn short(bytes: &[u8], at: usize) -> u32 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn signed(bytes: &[u8], at: usize) -> f32 {
    (short(bytes, at) as i16).into()
}

fn long(bytes: &[u8], at: usize) -> u32 {
    short(bytes, at) | (short(bytes, at + 2) << 16)
}
