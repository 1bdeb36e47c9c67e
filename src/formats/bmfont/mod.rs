//! BMFont files: text, XML, JSON and binary, with kerning, pages, packed channels and distance fields.
//!
//! ```no_run
//! use tilestage::{Assets, Text, formats::bmfont::BmFont};
//!
//! let assets = Assets::new();
//! let font = BmFont::load("fonts/title.fnt")?.add_to(&assets)?;
//! let title = Text::new("Game over").font(font);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod binary;
mod pages;
mod tags;

use std::path::{Path, PathBuf};

use glam::Vec2;

use super::text::{decode_text, read_bytes};
use super::{Cause, DiskReader, FormatError, Reader};
use crate::PixelRect;

/// The largest description, in bytes.
const MAX_BYTES: usize = 32 << 20;
/// The most pages in a font.
const MAX_PAGES: usize = 256;

/// A font's description. Lengths are in pixels of its pages.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BmFont {
    /// The file that it was read from.
    pub file: PathBuf,
    /// The name of its typeface.
    pub face: String,
    /// The size at which it was made.
    pub size: f32,
    /// From one line to the next.
    pub line_height: f32,
    /// From the top of a line to its baseline.
    pub base: f32,
    /// Whether each channel of a page holds other glyphs.
    pub packed: bool,
    /// Its images.
    pub pages: Vec<PathBuf>,
    /// Its characters.
    pub chars: Vec<Char>,
    /// Two characters' ids, and what is added to the advance between them.
    pub kernings: Vec<(u32, u32, f32)>,
    /// If its pages are distance fields: the pixels over which a channel goes from 0 to 255.
    pub distance_range: Option<f32>,
}

/// One character of a [`BmFont`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Char {
    /// Its code point. `u32::MAX` is the glyph for missing characters.
    pub id: u32,
    /// Where it is in its page.
    pub rect: PixelRect,
    /// From the pen, at the top of the line, to its top left.
    pub offset: Vec2,
    /// How far the pen moves on.
    pub advance: f32,
    /// An index into [`BmFont::pages`].
    pub page: usize,
    /// In a packed font: 1 for blue, 2 for green, 4 for red, 8 for alpha or 15 for all.
    pub channel: u8,
}

impl BmFont {
    /// Reads a description from disk. Its form is told by its content. No image is opened.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FormatError> {
        Self::load_with(&DiskReader, path)
    }

    /// Like [`load`](Self::load), with the file from `reader`.
    pub fn load_with(reader: &dyn Reader, path: impl AsRef<Path>) -> Result<Self, FormatError> {
        let mut font = Self { file: path.as_ref().to_owned(), ..Self::default() };
        let bytes = read_bytes(reader, &font.file)?;
        if bytes.len() > MAX_BYTES {
            return Err(font.error(Cause::Limit(format!("it has over {MAX_BYTES} bytes"))));
        }
        match bytes.strip_prefix(b"BMF") {
            Some(blocks) => binary::read(blocks, &mut font)?,
            None => tags::read(&decode_text(&font.file, bytes)?, &mut font)?,
        }
        font.finish()
    }

    fn error(&self, cause: Cause) -> FormatError {
        FormatError::new(&self.file, cause)
    }

    fn set_page(&mut self, id: usize, name: &str) -> Result<(), Cause> {
        if id >= MAX_PAGES {
            return Err(Cause::Limit(format!("it has over {MAX_PAGES} pages")));
        }
        self.pages.resize(self.pages.len().max(id + 1), PathBuf::new());
        self.pages[id] = super::reader::resolve(&self.file, name);
        Ok(())
    }

    /// Checks what the forms have in common.
    fn finish(mut self) -> Result<Self, FormatError> {
        if self.chars.is_empty() || self.line_height <= 0.0 {
            let cause = "it has no characters or no line height, so it is not a BMFont file";
            return Err(self.error(Cause::Invalid(cause.into())));
        }
        // A negative size says that the tool matched the characters' height and not the cell's.
        self.size = if self.size == 0.0 { self.line_height } else { self.size.abs() };
        let has_page =
            |it: &&Char| self.pages.get(it.page).is_some_and(|page| page != Path::new(""));
        if let Some(Char { id, page, .. }) = self.drawn().find(|it| !has_page(it)) {
            let cause = Cause::Invalid(format!("it is on page {page}, which has no file"));
            return Err(self.error(cause).at(format!("char {id}")));
        }
        Ok(self)
    }

    /// The characters that have a picture.
    fn drawn(&self) -> impl Iterator<Item = &Char> {
        self.chars.iter().filter(|it| it.rect.size().min_element() > 0)
    }
}
