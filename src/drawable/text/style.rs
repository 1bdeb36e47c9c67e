//! How a text, and each span of it, looks.

use glam::Vec2;

use crate::error::check;
use crate::{Color, Font, Frame, Result};

/// The largest font size, letter spacing and line height.
const MAX_SIZE: u64 = 1 << 16;

/// Where lines lie within the wrap width, or else within the longest line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// At the left, or at the right if the text runs from right to left.
    #[default]
    Start,
    /// At the other side.
    End,
    /// At the left.
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
    /// Spread to both sides, except for the last line of a paragraph.
    Justify,
}

/// A border around each glyph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextOutline {
    /// How far it reaches outward, in units. At most half the font size is drawn.
    pub width: f32,
    /// Its colour.
    pub color: Color,
}

/// A copy of the glyphs and their outline, drawn below them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextShadow {
    /// How far it is moved, in units.
    pub offset: Vec2,
    /// Its colour.
    pub color: Color,
}

/// All of a [`Text`](crate::Text) but its content.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The default is DejaVu Sans, which is built in.
    pub font: Option<Font>,
    /// Units to the em. The default is 16, or a bitmap font's own size.
    pub font_size: Option<f32>,
    /// The default is white.
    pub color: Color,
    /// From 1 to 1000: 400, the default, is regular, and 700 bold. Bitmap fonts ignore it.
    pub weight: u16,
    /// Whether it is slanted. Bitmap fonts ignore it.
    pub italic: bool,
    /// The width in units at which lines break. By default they break only at line feeds.
    pub wrap: Option<f32>,
    /// The default is [`Align::Start`].
    pub align: Align,
    /// From one line to the next, in font sizes. The default is the font's own.
    pub line_height: Option<f32>,
    /// Units added after each character. The default is 0.
    pub letter_spacing: f32,
    /// The most lines. What does not fit is replaced by an ellipsis.
    pub max_lines: Option<u32>,
    /// The point that lies at the node's origin, as a fraction of the text's size. The default is
    /// the top left.
    pub anchor: Vec2,
    /// The default is none.
    pub outline: Option<TextOutline>,
    /// The default is none.
    pub shadow: Option<TextShadow>,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            font: None,
            font_size: None,
            color: Color::WHITE,
            weight: 400,
            italic: false,
            wrap: None,
            align: Align::Start,
            line_height: None,
            letter_spacing: 0.0,
            max_lines: None,
            anchor: Vec2::ZERO,
            outline: None,
            shadow: None,
        }
    }
}

impl TextStyle {
    pub(crate) fn check(&self) -> Result<()> {
        check_look(self.font_size, Some(self.color), Some(self.weight))?;
        check::not_negative("a wrap width", self.wrap.as_slice())?;
        check::not_negative("a line height", self.line_height.as_slice())?;
        check::finite("letter spacing", &[self.letter_spacing])?;
        check::limit("letter spacing", self.letter_spacing.abs().ceil() as u64, MAX_SIZE)?;
        check::limit(
            "a line height",
            self.line_height.unwrap_or_default().ceil() as u64,
            MAX_SIZE,
        )?;
        check::positive("the most lines", self.max_lines.map(|lines| lines as f32).as_slice())?;
        check::finite("anchor", &self.anchor.to_array())?;
        if let Some(TextOutline { width, color }) = self.outline {
            check::not_negative("an outline's width", &[width])?;
            check::color("an outline's colour", color)?;
        }
        if let Some(TextShadow { offset, color }) = self.shadow {
            check::finite("a shadow's offset", &offset.to_array())?;
            check::color("a shadow's colour", color)?;
        }
        Ok(())
    }

    /// The same, without what takes no part in layout.
    pub(crate) fn for_layout(self) -> Self {
        let color = Color::WHITE;
        let outline = self.outline.map(|outline| TextOutline { color, ..outline });
        let shadow = self.shadow.map(|shadow| TextShadow { color, ..shadow });
        Self { color, anchor: Vec2::ZERO, outline, shadow, ..self }
    }

    pub(crate) fn outline_width(&self) -> f32 {
        self.outline.map_or(0.0, |outline| outline.width)
    }
}

fn check_look(size: Option<f32>, color: Option<Color>, weight: Option<u16>) -> Result<()> {
    check::positive("a font size", size.as_slice())?;
    check::limit("a font size", size.unwrap_or_default().ceil() as u64, MAX_SIZE)?;
    check::color("a text's colour", color.unwrap_or_default())?;
    check::positive("a font weight", weight.map(f32::from).as_slice())?;
    check::limit("a font weight", weight.unwrap_or_default().into(), 1000)
}

/// A piece of a [rich](crate::Text::rich) text. What it does not set, it takes from the text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Span<'a> {
    pub(crate) text: &'a str,
    pub(crate) look: SpanLook,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SpanLook {
    pub font: Option<Font>,
    pub font_size: Option<f32>,
    pub color: Option<Color>,
    pub weight: Option<u16>,
    pub italic: Option<bool>,
    pub icon: Option<Frame>,
}

impl SpanLook {
    pub fn check(&self) -> Result<()> {
        check_look(self.font_size, self.color, self.weight)
    }
}

impl<'a> Span<'a> {
    /// Characters in the text's own style.
    pub fn new(text: &'a str) -> Self {
        Self { text, look: SpanLook::default() }
    }

    /// An [`Image`](crate::Image) or a [`Frame`] in the line, as high as the font size. It counts as
    /// one character, U+FFFC. Only its own colour tints it, and it has no outline or shadow.
    pub fn icon(frame: impl Into<Frame>) -> Self {
        Self { text: "\u{fffc}", look: SpanLook { icon: Some(frame.into()), ..Default::default() } }
    }

    /// Sets its font. Bitmap fonts cannot be mixed with any other.
    pub fn font(self, font: Font) -> Self {
        Self { look: SpanLook { font: Some(font), ..self.look }, ..self }
    }

    /// Sets its units to the em.
    pub fn font_size(self, size: f32) -> Self {
        Self { look: SpanLook { font_size: Some(size), ..self.look }, ..self }
    }

    /// Sets its colour.
    pub fn color(self, color: Color) -> Self {
        Self { look: SpanLook { color: Some(color), ..self.look }, ..self }
    }

    /// Sets its weight: 400 is regular and 700 bold.
    pub fn weight(self, weight: u16) -> Self {
        Self { look: SpanLook { weight: Some(weight), ..self.look }, ..self }
    }

    /// Slants it, or sets it upright.
    pub fn italic(self, italic: bool) -> Self {
        Self { look: SpanLook { italic: Some(italic), ..self.look }, ..self }
    }
}

impl<'a> From<&'a str> for Span<'a> {
    fn from(text: &'a str) -> Self {
        Self::new(text)
    }
}
