//! Splits a file into frames and chunks. No pixels are unpacked here.

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::raw_frame::RawFrame;
use glam::{UVec2, uvec2};

use super::{MAX_BYTES, MAX_PIXELS, area, broken};
use crate::Result;
use crate::error::check;

const MAX_CHUNKS: u64 = 1 << 20;

const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const USER_DATA: u16 = 0x2020;
const SLICE: u16 = 0x2022;
const TILE_SET: u16 = 0x2023;
const PALETTES: [u16; 3] = [0x0004, 0x0011, 0x2019];

pub(crate) struct File<'a> {
    pub header: Header,
    /// At least one. Each has only the chunks that we use, so that no other can refuse the file.
    pub frames: Vec<RawFrame<'a>>,
    /// The text typed for each slice, in the order of their chunks.
    #[cfg_attr(not(feature = "atlas"), expect(dead_code))]
    pub slice_texts: Vec<Option<&'a str>>,
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        check::limit("an Aseprite file's length in bytes", bytes.len() as u64, MAX_BYTES as u64)?;
        let (mut rest, header) = parse_header(bytes).map_err(|_| broken("its header"))?;
        let size = uvec2(header.width.into(), header.height.into());
        check::positive("an image's size", &size.as_vec2().to_array())?;
        check::limit("an Aseprite file's area", area(size), MAX_PIXELS)?;

        let (mut frames, mut slice_texts, mut count) = (Vec::new(), Vec::new(), 0);
        for number in 1..=header.frames.max(1) {
            let frame = take_block(&mut rest).and_then(|(_, frame)| frame.split_first_chunk());
            let (head, mut body): (&[u8; 16], _) =
                frame.ok_or_else(|| broken(&format!("frame {number}")))?;
            let (mut chunks, mut previous) = (Vec::new(), 0);
            while !body.is_empty() {
                count += 1;
                check::limit("the number of chunks in an Aseprite file", count, MAX_CHUNKS)?;
                let (kind, chunk) = take_block(&mut body).ok_or_else(|| broken("a chunk"))?;
                if matches!(kind, LAYER | CEL | TAGS | SLICE | TILE_SET)
                    || (PALETTES.contains(&kind) && header.color_depth == ColorDepth::Indexed)
                {
                    chunks.push(parse_chunk(chunk).map_err(|_| broken("a chunk"))?.1);
                }
                if previous == SLICE && kind == USER_DATA {
                    *slice_texts.last_mut().expect("a slice came before") = user_text(chunk);
                } else if kind == SLICE {
                    slice_texts.push(None);
                }
                previous = kind;
            }
            frames.push(RawFrame { duration: u16::from_le_bytes([head[8], head[9]]), chunks });
        }
        Ok(Self { header, frames, slice_texts })
    }

    /// That of the canvas.
    pub fn size(&self) -> UVec2 {
        uvec2(self.header.width.into(), self.header.height.into())
    }

    pub fn chunks(&self) -> impl Iterator<Item = &Chunk<'a>> {
        self.frames.iter().flat_map(|frame| &frame.chunks)
    }
}

/// Splits off a frame or a chunk, which starts with its length and a 16-bit kind.
fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<(u16, &'a [u8])> {
    let &[a, b, c, d, low, high] = bytes.first_chunk()?;
    let length = Some(u32::from_le_bytes([a, b, c, d])).filter(|&length| length >= 6)?;
    Some((u16::from_le_bytes([low, high]), bytes.split_off(..length as usize)?))
}

/// The crate's parser would go on to the properties, and recurse into them with no limit.
fn user_text(chunk: &[u8]) -> Option<&str> {
    let (&[.., flags, _, _, _, low, high], text) = chunk.split_first_chunk::<12>()?;
    let text = text.get(..u16::from_le_bytes([low, high]).into()).filter(|_| flags & 1 == 1)?;
    str::from_utf8(text).ok()
}
