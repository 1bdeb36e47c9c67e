//! Reads and checks font files, and tells pixel fonts from others.

use std::borrow::Cow;
use std::sync::Arc;

use parley::fontique::{Blob, FontInfo, SourceId, SourceInfo, SourceKind};
use swash::scale::ScaleContext;
use swash::zeno::{Command, PathData as _, Point};
use swash::{CacheKey, FontDataRef, FontRef, tag_from_bytes};

use super::FontEdges;
use crate::assets::file::MAX_FILE_BYTES;
use crate::error::check;
use crate::{Error, Result};

/// A finer grid is taken for a blocky design, which should be smooth when it is small.
const MAX_DETECTED_PIXELS: f32 = 32.0;
const MAX_FACES: u64 = 1024;
const MAX_TABLES: u64 = 1024;

/// One font of a file.
pub(super) struct Face {
    pub blob: Blob<u8>,
    offset: u32,
    key: CacheKey,
    /// For a pixel font, its pixels to the em.
    pub pixels: Option<f32>,
}

impl Face {
    pub fn font(&self) -> FontRef<'_> {
        FontRef { data: self.blob.data(), offset: self.offset, key: self.key }
    }
}

/// The faces of a file, in order. There is at least one.
pub(super) fn read(bytes: Cow<'static, [u8]>, edges: FontEdges) -> Result<Vec<Face>> {
    let broken = |why: &str| Error::Font(why.into());
    check::limit("a font file's length in bytes", bytes.len() as u64, MAX_FILE_BYTES)?;
    let blob = Blob::new(Arc::new(bytes));
    let file = FontDataRef::new(blob.data()).filter(|file| !file.is_empty());
    let file = file.ok_or_else(|| broken("not a TTF, OTF or TTC file"))?;
    check::limit("the number of fonts in a file", file.len() as u64, MAX_FACES)?;
    let mut context = ScaleContext::new();
    let faces = (0..file.len()).map(|index| {
        let font = file.get(index).ok_or_else(|| broken("its header is cut short"))?;
        let listed = table_records(font).ok_or_else(|| broken("its header is cut short"))?;
        check::limit("the number of tables in a font", listed.len() as u64, MAX_TABLES)?;
        // Tools that strip a signature may leave its record behind.
        let listed =
            listed.iter().filter_map(|own| own.first_chunk()).filter(|&tag| tag != b"DSIG");
        for tag in [b"head", b"maxp", b"cmap", b"hhea", b"hmtx"].into_iter().chain(listed) {
            if font.table(tag_from_bytes(tag)).is_none() {
                let tag = tag.escape_ascii();
                return Err(broken(&format!("its `{tag}` table is missing or cut short")));
            }
        }
        let source = SourceInfo::new(SourceId::new(), SourceKind::Memory(blob.clone()));
        if font.metrics(&[]).units_per_em == 0
            || FontInfo::from_source(source, index as u32).is_none()
        {
            return Err(broken("its header is damaged"));
        }
        let scaler = context.builder(font).build();
        if !(scaler.has_outlines() || scaler.has_bitmaps() || scaler.has_color_bitmaps()) {
            return Err(broken("its glyphs are missing or cut short"));
        }
        let pixels = match edges {
            FontEdges::Detect => pixels_per_em(&mut context, font),
            FontEdges::Smooth => None,
            FontEdges::Hard(size) => Some(size),
        };
        Ok(Face { blob: blob.clone(), offset: font.offset, key: font.key, pixels })
    });
    faces.collect()
}

/// The font's list of its tables. Each record starts with the tag.
fn table_records(font: FontRef<'_>) -> Option<&[[u8; 16]]> {
    let (header, rest) = font.data.get(font.offset as usize..)?.split_first_chunk::<12>()?;
    rest.as_chunks().0.get(..u16::from_be_bytes([header[4], header[5]]).into())
}

/// The size of the grid, if every edge of every glyph runs along one. Rasterising such a font on
/// that grid loses nothing. Other fonts are ruled out by their first curve.
fn pixels_per_em(context: &mut ScaleContext, font: FontRef) -> Option<f32> {
    let metrics = font.metrics(&[]);
    let mut scaler = context.builder(font).build();
    let (mut grid, mut last) = (0, Point::ZERO);
    // Glyph 0 is the box for missing characters, which font editors draw in their own way.
    for outline in (1..metrics.glyph_count).filter_map(|id| scaler.scale_outline(id)) {
        for command in outline.path().commands() {
            last = match command {
                Command::MoveTo(to) => to,
                Command::LineTo(to) if to.x == last.x || to.y == last.y => to,
                Command::Close => continue,
                _ => return None,
            };
            grid = [last.x, last.y].iter().fold(grid, |grid, at| gcd(grid, at.abs() as u32));
        }
    }
    Some(f32::from(metrics.units_per_em) / grid as f32).filter(|&size| size <= MAX_DETECTED_PIXELS)
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
