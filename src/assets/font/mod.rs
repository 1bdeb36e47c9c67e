//! Fonts, and the pictures of their glyphs.
//!
//! Layout uses the `Library`, which has a lock of its own and may take the store's while it holds
//! that. Drawing uses only the `GlyphCache`, which is part of the store.

mod bitmap;
mod cache;
mod face;
mod level;
mod library;
mod raster;

use std::borrow::Cow;
use std::path::Path;

use parking_lot::MutexGuard;

pub use bitmap::{BitmapFont, BitmapGlyph};
pub(crate) use cache::{GlyphCache, Pin, RasterKey};
pub(crate) use level::level_for;
pub(crate) use library::{Family, Library};

use super::Assets;
use super::pixels::in_file;
use crate::Result;
use crate::error::check;

/// Names a font in an [`Assets`]. It lives as long as they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Font {
    pub(crate) index: u32,
    pub(crate) owner: u32,
}

/// How the glyphs of a TTF or OTF font get their edges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FontEdges {
    /// Hard if every glyph is made of squares on one grid, of at most 32 to the em. Else smooth.
    #[default]
    Detect,
    /// Anti-aliased, and rasterised anew for each size.
    Smooth,
    /// A pixel font with this many pixels to the em. It is rasterised at that size alone, with no
    /// grey, and scaled like pixel art.
    Hard(f32),
}

impl Assets {
    /// Reads a TTF, OTF or TTC file. An error names the path.
    pub fn load_font(&self, path: impl AsRef<Path>) -> Result<Font> {
        in_file(path.as_ref(), |path| self.add_font(super::file::read_file(path)?))
    }

    /// Adds a TTF, OTF or TTC file that is already in memory. Fails if it is broken.
    pub fn add_font(&self, bytes: impl Into<Cow<'static, [u8]>>) -> Result<Font> {
        self.add_font_family([bytes], FontEdges::Detect)
    }

    /// Adds several files as one font, such as its regular, bold and italic. A text takes the one
    /// nearest to its weight and slant. Fails if there is none, or any is broken.
    pub fn add_font_family(
        &self,
        files: impl IntoIterator<Item = impl Into<Cow<'static, [u8]>>>,
        edges: FontEdges,
    ) -> Result<Font> {
        if let FontEdges::Hard(size) = edges {
            check::positive("a pixel font's size", &[size])?;
            check::limit("a pixel font's size", size.ceil() as u64, 256)?;
        }
        let files = files.into_iter().map(|bytes| face::read(bytes.into(), edges));
        let files = files.collect::<Result<Vec<_>>>()?;
        check::positive("the number of a font's files", &[files.len() as f32])?;
        Ok(self.fonts().add_family(files))
    }

    /// Adds a font whose glyphs are frames. Fails if a frame is stale or a number is bad.
    pub fn add_bitmap_font(&self, font: BitmapFont) -> Result<Font> {
        font.check(&self.read())?;
        Ok(self.fonts().add_bitmap(font))
    }

    /// Makes `font` supply the characters that other TTF and OTF fonts lack, in texts laid out from
    /// now on. Fallbacks are tried in the order they were added, and the default font last.
    ///
    /// Fails if it is a bitmap font.
    pub fn add_fallback_font(&self, font: Font) -> Result<()> {
        self.fonts().add_fallback(font)
    }

    /// Sets the most bytes that rasterised glyphs may take. The default is 32 MiB.
    ///
    /// A scene keeps up to half of that in use: past it, its largest glyphs are rasterised smaller
    /// and stretched. The rest holds glyphs no longer shown, until their room is needed. Only
    /// several scenes that together use more can exceed it. Fails if it is under 64 KiB.
    pub fn set_glyph_budget(&self, bytes: usize) -> Result<()> {
        check::not_negative("the glyph budget less 64 KiB", &[bytes as f32 - 65_536.0])?;
        self.write().glyphs.budget = bytes;
        Ok(())
    }

    /// The bytes that rasterised glyphs take in memory. They take as much again in the atlas.
    pub fn glyph_bytes(&self) -> usize {
        self.read().glyphs.bytes
    }

    /// Never take this while holding the store.
    pub(crate) fn fonts(&self) -> MutexGuard<'_, Library> {
        self.fonts.get_or_init(|| Library::new(self.read().owner).into()).lock()
    }
}
