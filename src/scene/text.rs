//! Editing and measuring a text.

use glam::Vec2;

use super::{NodeMut, NodeRef, dirty};
use crate::drawable::text::Content;
use crate::{
    Align, Assets, Color, Font, Result, Span, Text, TextLayout, TextOutline, TextShadow, TextStyle,
};

impl NodeRef<'_, Text> {
    /// Its lines and carets. This lays it out again, so keep the result while the text stays.
    pub fn layout(&self) -> Result<TextLayout> {
        TextLayout::of(&self.scene.assets, self)
    }
}

/// Makes a setter for each field of the style.
macro_rules! setters {
    ($($setter:ident($field:ident: $type:ty);)*) => {$(
        #[doc = concat!("Sets [`TextStyle::", stringify!($field), "`].")]
        pub fn $setter(&mut self, $field: $type) -> Result<()> {
            self.set_style(TextStyle { $field: $field.into(), ..self.style })
        }
    )*};
}

/// These lay the text out anew, which costs time in proportion to its length, unless only a colour,
/// the anchor or what is revealed changes. Only glyphs that differ are uploaded.
impl NodeMut<'_, Text> {
    /// Replaces what it says, and drops its spans. Fails if that is over 1 MiB.
    pub fn set_text(&mut self, text: &str) -> Result<()> {
        if self.content.is_plain() && self.text() == text {
            return Ok(());
        }
        self.change(|node, assets| node.set_plain(assets, text))
    }

    /// Replaces what it says with spans. Fails if there are over 32,768, or one has a bad value.
    pub fn set_spans<'s>(
        &mut self,
        spans: impl IntoIterator<Item = impl Into<Span<'s>>>,
    ) -> Result<()> {
        let content = Content::rich(spans);
        if content == self.content {
            return Ok(());
        }
        content.check_icons(&self.scene.assets.read())?;
        let style = self.style;
        self.change(|text, assets| {
            text.lay_out(assets, Some(&content), &style).map(|()| text.content = content)
        })
    }

    /// Changes the whole style, with at most one layout. If any value is bad, none changes.
    pub fn set_style(&mut self, style: TextStyle) -> Result<()> {
        if style == self.style {
            return Ok(());
        }
        style.check()?;
        self.change(|text, assets| {
            if style.for_layout() != text.style.for_layout() {
                text.lay_out(assets, None, &style)?;
            }
            text.style = style;
            Ok(())
        })
    }

    /// Shows only the first `count` characters, or all with `None`. Each stays where it is in the
    /// whole text, so no word jumps to the next line as it appears.
    pub fn set_revealed(&mut self, count: impl Into<Option<usize>>) {
        let count = count.into();
        if std::mem::replace(&mut self.kind_mut().revealed, count) != count {
            self.scene.touch(self.index, dirty::CONTENT);
        }
    }

    /// The same as [`NodeRef::layout`].
    pub fn layout(&self) -> Result<TextLayout> {
        TextLayout::of(&self.scene.assets, self)
    }

    setters! {
        set_font(font: impl Into<Option<Font>>);
        set_font_size(font_size: impl Into<Option<f32>>);
        set_color(color: Color);
        set_weight(weight: u16);
        set_italic(italic: bool);
        set_wrap(wrap: impl Into<Option<f32>>);
        set_align(align: Align);
        set_line_height(line_height: impl Into<Option<f32>>);
        set_letter_spacing(letter_spacing: f32);
        set_max_lines(max_lines: impl Into<Option<u32>>);
        set_anchor(anchor: Vec2);
        set_outline(outline: impl Into<Option<TextOutline>>);
        set_shadow(shadow: impl Into<Option<TextShadow>>);
    }

    fn change(&mut self, edit: impl FnOnce(&mut Text, &Assets) -> Result<()>) -> Result<()> {
        let (text, assets) = self.kind_and_assets();
        edit(text, assets)?;
        self.scene.touch(self.index, dirty::CONTENT);
        Ok(())
    }
}
