//! Text: what it says, how it looks, and the glyphs it becomes.
//!
//! A text is laid out when it is added or changed, and keeps only its glyphs and its size. Lines
//! and carets are worked out again for whoever asks.

mod bitmap;
mod flow;
mod layout;
mod shape;
mod style;

use std::cell::Cell;
use std::sync::Arc;

use glam::{Vec2, vec2};

pub(crate) use flow::{Glyph, Glyphs, Layer, Picture};
use flow::{Job, SHORT};
pub use layout::{TextLayout, TextLine};
use style::SpanLook;
pub use style::{Align, Span, TextOutline, TextShadow, TextStyle};

use super::{Drawable, Node};
use crate::assets::Store;
use crate::{Assets, Color, Font, Rect, Result};

/// Characters in a TTF, OTF or bitmap font. Its glyphs share the sprites' draws.
///
/// ```
/// use tilestage::{Align, Assets, Scene, Text};
///
/// let mut scene = Scene::new(&Assets::new());
/// let sign = Text::new("Beware of the dog").font_size(20.0).wrap(120.0).align(Align::Center);
/// let sign = scene.add(scene.root(), sign.at(16.0, 16.0))?;
/// assert_eq!(scene.get(sign)?.layout()?.lines().len(), 2);
/// scene.get_mut(sign)?.set_text("Welcome")?;
/// # Ok::<(), tilestage::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Text {
    pub(crate) content: Content,
    pub(crate) style: TextStyle,
    /// How many characters are shown, if not all.
    pub(crate) revealed: Option<usize>,
    /// `None` until it is in a scene.
    pub(crate) glyphs: Option<Arc<Glyphs>>,
    /// The glyphs before the last edit. A recorder holds `glyphs` until it has seen the next ones,
    /// so the two take turns.
    spare: Option<Arc<Glyphs>>,
}

/// A string, and the end and look of each of its spans. A plain text has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Content {
    pub text: String,
    spans: Vec<(usize, SpanLook)>,
}

impl Content {
    pub fn plain(text: String) -> Self {
        Self { text, spans: Vec::new() }
    }

    pub fn rich<'a>(spans: impl IntoIterator<Item = impl Into<Span<'a>>>) -> Self {
        let mut content = Self::default();
        for span in spans.into_iter().map(Into::into).filter(|span| !span.text.is_empty()) {
            content.text.push_str(span.text);
            content.spans.push((content.text.len(), span.look));
        }
        content
    }

    pub fn is_plain(&self) -> bool {
        self.spans.is_empty()
    }
}

impl Text {
    /// White text of 16 units in the default font, with its top left at the origin.
    pub fn new(text: impl Into<String>) -> Node<Self> {
        Self::of(Content::plain(text.into()))
    }

    /// Text made of [`Span`]s, which differ in colour, size, weight or font, or are icons.
    pub fn rich<'a>(spans: impl IntoIterator<Item = impl Into<Span<'a>>>) -> Node<Self> {
        Self::of(Content::rich(spans))
    }

    fn of(content: Content) -> Node<Self> {
        Node::of(Self {
            content,
            style: TextStyle::default(),
            revealed: None,
            glyphs: None,
            spare: None,
        })
    }

    /// What it says, with its spans joined.
    pub fn text(&self) -> &str {
        &self.content.text
    }

    /// How it looks.
    pub fn style(&self) -> &TextStyle {
        &self.style
    }

    /// How many characters are shown, if not all.
    pub fn revealed(&self) -> Option<usize> {
        self.revealed
    }

    /// Its size in units, as [`TextLayout::size`] gives it.
    pub fn size(&self) -> Vec2 {
        self.glyphs.as_ref().map_or(Vec2::ZERO, |glyphs| glyphs.size)
    }

    /// Makes the glyphs of other content or another style, and leaves the caller to store those.
    /// Fails, changing nothing, if a value is bad or the text is too long.
    pub(crate) fn lay_out(
        &mut self,
        assets: &Assets,
        content: Option<&Content>,
        style: &TextStyle,
    ) -> Result<()> {
        Job { assets, content: content.unwrap_or(&self.content), style }.run(|flow| {
            let is_free = |glyphs: &Arc<Glyphs>| Arc::strong_count(glyphs) == 1;
            if !self.glyphs.as_ref().is_some_and(is_free) {
                let held = self.glyphs.take().filter(|glyphs| glyphs.all.capacity() <= SHORT);
                self.glyphs = std::mem::replace(&mut self.spare, held).filter(is_free);
            }
            let glyphs = Arc::get_mut(self.glyphs.get_or_insert_default());
            glyphs.expect("nothing else holds them").fill(flow, style);
        })
    }

    /// Makes it say `text`, with no spans, in the room that it has.
    pub(crate) fn set_plain(&mut self, assets: &Assets, text: &str) -> Result<()> {
        thread_local!(static DRAFT: Cell<String> = const { Cell::new(String::new()) });
        let (mut draft, style) = (Content::plain(DRAFT.take()), self.style);
        text.clone_into(&mut draft.text);
        self.lay_out(assets, Some(&draft), &style)?;
        text.clone_into(&mut self.content.text);
        self.content.text.shrink_to(SHORT);
        self.content.spans = Vec::new();
        DRAFT.set(draft.text);
        Ok(())
    }

    /// Its top left in its own space.
    pub(crate) fn corner(&self) -> Vec2 {
        -self.style.anchor * self.size()
    }

    /// The byte offset of the first character that is not shown.
    pub(crate) fn revealed_end(&self) -> usize {
        let first = self.revealed.and_then(|count| self.text().char_indices().nth(count));
        first.map_or(usize::MAX, |(offset, _)| offset)
    }

    #[inline]
    pub(crate) fn color_of(&self, glyph: &Glyph) -> Color {
        let own = self.content.spans.get(usize::from(glyph.span)).and_then(|span| span.1.color);
        match glyph.layer {
            Layer::Shadow => self.style.shadow.map(|shadow| shadow.color),
            Layer::Outline => self.style.outline.map(|outline| outline.color),
            Layer::Fill => own.or(Some(self.style.color)),
            Layer::Icon => own,
        }
        .unwrap_or(Color::WHITE)
    }
}

/// Builder methods that each set one field of the style.
macro_rules! builders {
    ($($(#[$doc:meta])* $field:ident: $type:ty;)*) => {$(
        $(#[$doc])*
        pub fn $field(self, $field: $type) -> Self {
            self.with(|text| text.style.$field = $field.into())
        }
    )*};
}

impl Node<Text> {
    builders! {
        /// Sets the font.
        font: Font;
        /// Sets the units to the em.
        font_size: f32;
        /// Sets the colour.
        color: Color;
        /// Sets the weight: 400 is regular and 700 bold.
        weight: u16;
        /// Slants it.
        italic: bool;
        /// Breaks lines at a width in units. A word that is wider is broken too.
        wrap: f32;
        /// Sets where lines lie within the wrap width.
        align: Align;
        /// Sets the distance between lines, in font sizes.
        line_height: f32;
        /// Adds units after each character.
        letter_spacing: f32;
        /// Replaces what does not fit in this many lines with an ellipsis.
        max_lines: u32;
    }

    /// Sets the whole style, as one that many texts share.
    pub fn style(self, style: TextStyle) -> Self {
        self.with(|text| text.style = style)
    }

    /// Puts a point at the node's origin: (0, 0) is the top left and (0.5, 0.5) the middle.
    pub fn anchor(self, x: f32, y: f32) -> Self {
        self.with(|text| text.style.anchor = vec2(x, y))
    }

    /// Draws a border of `width` units around each glyph.
    pub fn outline(self, width: f32, color: Color) -> Self {
        self.with(|text| text.style.outline = Some(TextOutline { width, color }))
    }

    /// Draws a shadow, moved by `offset` units.
    pub fn shadow(self, offset: Vec2, color: Color) -> Self {
        self.with(|text| text.style.shadow = Some(TextShadow { offset, color }))
    }

    /// Shows only the first `count` characters.
    pub fn revealed(self, count: usize) -> Self {
        self.with(|text| text.revealed = Some(count))
    }

    /// Lays it out without adding it to a scene, to measure it. Fails as adding it would.
    pub fn layout(&self, assets: &Assets) -> Result<TextLayout> {
        TextLayout::of(assets, &self.kind)
    }
}

impl Drawable for Text {
    fn prepare(&mut self, assets: &Assets) -> Result<()> {
        let style = self.style;
        self.lay_out(assets, None, &style)
    }

    fn check_assets(&self, store: &Store) -> Result<()> {
        self.content.check_icons(store)
    }

    fn bounds(&self, _store: &Store) -> Rect {
        Rect { min: self.corner(), max: self.corner() + self.size() }
    }
}

impl Content {
    /// An icon that has been freed is an error only when it is newly given.
    pub fn check_icons(&self, store: &Store) -> Result<()> {
        let mut icons = self.spans.iter().filter_map(|span| span.1.icon);
        icons.try_for_each(|icon| store.frame(icon).map(drop))
    }
}
