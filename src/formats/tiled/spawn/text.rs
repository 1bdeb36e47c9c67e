//! Text objects.

use glam::vec2;

use super::Job;
use super::layers::{MapBuilder, Placed};
use crate::error::check;
use crate::formats::FormatError;
use crate::formats::map_nodes::refused;
use crate::formats::tiled::{self, HorizontalAlign, Map, Object, Shape, VerticalAlign};
use crate::{Align, Node, Rect, Text};

/// Text in all objects of one spawn. A template can repeat a long one, and layout is slow.
const MAX_TEXT_BYTES: u64 = 4 << 20;

impl Job<'_, '_> {
    pub(super) fn count_text(&mut self, map: &Map) -> Result<(), FormatError> {
        for object in map.objects().filter(|_| self.options.text) {
            if let Shape::Text(text) = &object.shape {
                self.text_bytes += text.text.len() as u64 + 16;
            }
        }
        let what = "the number of bytes in text objects, with 16 for each,";
        check::limit(what, self.text_bytes, MAX_TEXT_BYTES).map_err(refused(&map.file))
    }
}

impl MapBuilder<'_, '_, '_> {
    /// A text that is aligned in the object's box, and turns about the box's top left.
    pub(super) fn text(
        &self,
        placed: Placed,
        object: &Object,
        text: &tiled::Text,
    ) -> Result<Node<Text>, FormatError> {
        let (align, x) = match text.horizontal_align {
            HorizontalAlign::Left => (Align::Left, 0.0),
            HorizontalAlign::Center => (Align::Center, 0.5),
            HorizontalAlign::Right => (Align::Right, 1.0),
            HorizontalAlign::Justify => (Align::Justify, 0.0),
        };
        let y = match text.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Center => 0.5,
            VerticalAlign::Bottom => 1.0,
        };
        let corner = -vec2(x, y) * object.size;
        let mut node = Text::new(&text.text)
            .font_size(text.pixel_size)
            .color(text.color)
            .weight(if text.bold { 700 } else { 400 })
            .italic(text.italic)
            .align(align)
            .anchor(x, y)
            .pivot(corner)
            .rotation(object.rotation);
        let mut fonts = self.job.options.fonts.iter();
        if let Some((_, font)) = fonts.find(|own| own.0.eq_ignore_ascii_case(&text.font_family)) {
            node = node.font(*font);
        }
        // Old files give a text no box.
        if object.size.min_element() > 0.0 {
            node = if text.wrap { node.wrap(object.size.x) } else { node };
            let layout = node.layout(self.job.spawner.scene.assets());
            if layout.map_err(refused(&self.map.file))?.size().cmpgt(object.size).any() {
                node = node.clip(Rect { min: corner, max: corner + object.size }.into());
            }
        }
        self.as_object(node, placed, object, object.size.y)
    }
}
