//! Lays out text in a bitmap font: from left to right, a frame to a character.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::Align;
use super::flow::{Flow, Glyph, ICON_ASCENT, Job, Layer, Picture};
use super::layout::{Cluster, TextLine};
use crate::drawable::frame_data;
use crate::{BitmapFont, Frame, Rect};

/// A character, measured.
struct Item {
    character: char,
    offset: usize,
    span: u16,
    /// From the pen on the baseline, and its size.
    picture: Option<(Frame, Rect)>,
    layer: Layer,
    /// With the character before it, unless it starts a line.
    kerning: f32,
    advance: f32,
    extent: Extent,
}

/// How far a line reaches above and below its baseline.
#[derive(Clone, Copy)]
struct Extent {
    above: f32,
    below: f32,
}

impl Item {
    fn is_space(&self) -> bool {
        self.character.is_whitespace() && self.character != '\u{a0}'
    }
}

pub(super) fn lay_out(job: &Job, font: &BitmapFont, flow: &mut Flow) {
    let items = measure(job, font);
    let lines = break_lines(&items, job.style.wrap.unwrap_or(f32::INFINITY));
    let widths = lines.iter().map(|line| width(&items[line.clone()]));
    flow.size = vec2(job.style.wrap.unwrap_or_else(|| widths.fold(0.0, f32::max)), 0.0);
    flow.distance_range = font.distance_range;
    let offset = |index| items.get(index).map_or(job.content.text.len(), |item: &Item| item.offset);
    for line in lines {
        let ends_paragraph = line.end == items.len() || items[line.end - 1].character == '\n';
        let bytes = offset(line.start)..offset(line.end);
        place(job, font, &items[line], bytes, ends_paragraph, flow);
    }
}

fn extent(job: &Job, font: &BitmapFont, size: f32) -> Extent {
    let (above, own) = (font.baseline * size / font.size, font.line_height * size / font.size);
    let leading = job.style.line_height.map_or(0.0, |height| height * size - own) * 0.5;
    Extent { above: above + leading, below: own - above + leading }
}

fn measure(job: &Job, font: &BitmapFont) -> Vec<Item> {
    let missing = font.glyphs.get(&'\u{fffd}').or(font.glyphs.get(&'?'));
    let mut items: Vec<Item> = Vec::with_capacity(job.content.text.len());
    for ((range, look), span) in job.spans().zip(0..) {
        let size = look.font_size.or(job.style.font_size).unwrap_or(font.size);
        let (scale, extent) = (size / font.size, extent(job, font, size));
        let icon = look.icon.map(|icon| (icon, job.icon_size(icon, size)));
        let store = job.assets.read();
        for (offset, character) in job.content.text[range.clone()].char_indices() {
            let glyph = match font.glyphs.get(&character) {
                _ if character.is_control() && character != '\t' => None,
                None if character.is_whitespace() => font.glyphs.get(&' '),
                glyph => glyph.or(missing),
            };
            let mut advance = glyph.map(|glyph| glyph.advance * scale);
            let mut picture = glyph.filter(|_| !character.is_whitespace()).and_then(|glyph| {
                let min = (glyph.offset - vec2(0.0, font.baseline)) * scale;
                let size = frame_data(&store, glyph.frame)?.desc.size() * scale;
                Some((glyph.frame?, Rect { min, max: min + size }))
            });
            if let Some((icon, size)) = icon {
                picture = Some((icon, Rect::new(0.0, -size.y * ICON_ASCENT, size.x, size.y)));
                advance = Some(size.x);
            }
            let pair = items.last().and_then(|last| font.kerning.get(&(last.character, character)));
            items.push(Item {
                character,
                offset: range.start + offset,
                span,
                picture,
                layer: if icon.is_some() { Layer::Icon } else { Layer::Fill },
                kerning: pair.map_or(0.0, |amount| amount * scale),
                advance: advance.map_or(0.0, |advance| advance + job.style.letter_spacing),
                extent,
            });
        }
    }
    items
}

/// Breaks after line feeds; then after spaces and hyphens; then, if it must, within a word.
fn break_lines(items: &[Item], wrap: f32) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let (mut start, mut index, mut chance, mut x) = (0, 0, None, 0.0);
    while let Some(item) = items.get(index) {
        x += item.advance + if index > start { item.kerning } else { 0.0 };
        let end = match item.character {
            '\n' => Some(index + 1),
            _ if x > wrap && index > start && !item.is_space() => chance.or(Some(index)),
            _ => None,
        };
        index += 1;
        if let Some(end) = end {
            lines.push(start..end);
            (start, index, chance, x) = (end, end, None, 0.0);
        } else if item.is_space() || item.character == '-' {
            chance = Some(index);
        }
    }
    lines.push(start..items.len());
    lines
}

/// A line without the spaces at its end.
fn trimmed(line: &[Item]) -> &[Item] {
    &line[..line.iter().rposition(|item| !item.is_space()).map_or(0, |last| last + 1)]
}

fn width(line: &[Item]) -> f32 {
    let kerning: f32 = trimmed(line).iter().skip(1).map(|item| item.kerning).sum();
    kerning + trimmed(line).iter().map(|item| item.advance).sum::<f32>()
}

/// Adds a line below the others.
fn place(
    job: &Job,
    font: &BitmapFont,
    line: &[Item],
    range: Range<usize>,
    ends_paragraph: bool,
    flow: &mut Flow,
) {
    let taller =
        |a: Extent, b: Extent| Extent { above: a.above.max(b.above), below: a.below.max(b.below) };
    let extent = (line.iter().map(|item| item.extent).reduce(taller))
        .unwrap_or_else(|| extent(job, font, job.style.font_size.unwrap_or(font.size)));
    let (top, first) = (flow.size.y, flow.clusters.len());
    let (baseline, mut width) = (top + extent.above, width(line));
    flow.size.y = baseline + extent.below;

    let free = (flow.size.x - width).max(0.0);
    let spaces = trimmed(line).iter().filter(|item| item.is_space()).count();
    let (left, stretch) = match job.style.align {
        Align::Center => (free * 0.5, 0.0),
        Align::Right | Align::End => (free, 0.0),
        Align::Justify if !ends_paragraph && spaces > 0 => (0.0, free / spaces as f32),
        _ => (0.0, 0.0),
    };
    width += stretch * spaces as f32;
    let mut x = left - line.first().map_or(0.0, |item| item.kerning);
    for item in line {
        x += item.kerning;
        if let Some((frame, rect)) = item.picture {
            let (at, picture) = (vec2(x, baseline) + rect.min, flow.add_frame(frame, rect.size()));
            let Item { offset, span, layer, .. } = *item;
            add(job, font, Glyph { at, picture, offset: offset as u32, span, layer }, flow);
        }
        let width = item.advance + if item.is_space() { stretch } else { 0.0 };
        let range = item.offset..item.offset + item.character.len_utf8();
        flow.clusters.push(Cluster { range, left: x, width, is_rtl: false });
        x += width;
    }
    let rect = Rect::new(left, top, width, flow.size.y - top);
    flow.lines.push(TextLine { range, rect, baseline, clusters: first..flow.clusters.len() });
}

/// Adds a glyph and its outline: a grown distance field, or else eight copies around it.
fn add(job: &Job, font: &BitmapFont, glyph: Glyph, flow: &mut Flow) {
    flow.fills.push(glyph);
    let (width, outline) = (job.style.outline_width(), Glyph { layer: Layer::Outline, ..glyph });
    match glyph.picture {
        _ if width == 0.0 || glyph.layer == Layer::Icon => {}
        Picture::Frame { index, .. } if font.distance_range.is_some() => {
            flow.outlines.push(Glyph { picture: Picture::Frame { index, grown: true }, ..outline });
        }
        _ => {
            let steps = (0..9).map(|index| vec2((index % 3) as f32, (index / 3) as f32) - 1.0);
            let copy = |step: Vec2| Glyph { at: glyph.at + step * width, ..outline };
            flow.outlines.extend(steps.filter(|&step| step != Vec2::ZERO).map(copy));
        }
    }
}
