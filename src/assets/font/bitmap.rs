//! Fonts whose glyphs are frames.

use std::collections::HashMap;

use glam::Vec2;

use crate::assets::Store;
use crate::error::check;
use crate::{Frame, Result};

/// A font whose glyphs are frames, for [`Assets::add_bitmap_font`](crate::Assets::add_bitmap_font).
///
/// Lengths are in units at the font's own `size`. A character that it lacks is drawn as its U+FFFD
/// or else its `?`, or is left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BitmapFont {
    /// The font size at which its frames are drawn at their own size.
    pub size: f32,
    /// From one line to the next.
    pub line_height: f32,
    /// From the top of a line to its baseline.
    pub baseline: f32,
    /// Its glyphs.
    pub glyphs: HashMap<char, BitmapGlyph>,
    /// What is added to the advance between two characters.
    pub kerning: HashMap<(char, char), f32>,
    /// If the frames are opaque distance fields: the texels over which a channel goes from 0 to 255.
    pub distance_range: Option<f32>,
}

/// One character of a [`BitmapFont`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BitmapGlyph {
    /// Its picture. A space has none.
    pub frame: Option<Frame>,
    /// From the pen, at the top of the line, to the picture's top left.
    pub offset: Vec2,
    /// How far the pen moves on.
    pub advance: f32,
}

impl BitmapFont {
    pub(super) fn check(&self, store: &Store) -> Result<()> {
        self.check_numbers()?;
        let mut frames = self.glyphs.values().filter_map(|glyph| glyph.frame);
        frames.try_for_each(|frame| store.frame(frame).map(drop))
    }

    fn check_numbers(&self) -> Result<()> {
        check::positive("a bitmap font's size", &[self.size])?;
        check::not_negative("a bitmap font's line height", &[self.line_height])?;
        check::finite("a bitmap font's baseline", &[self.baseline])?;
        check::positive("a bitmap font's distance range", self.distance_range.as_slice())?;
        self.kerning.values().try_for_each(|&amount| check::finite("kerning", &[amount]))?;
        self.glyphs.values().try_for_each(|&BitmapGlyph { offset, advance, .. }| {
            check::finite("a glyph's offset and advance", &[offset.x, offset.y, advance])
        })
    }
}
