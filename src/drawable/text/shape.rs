//! Lays out text in TTF and OTF fonts: parley shapes it and breaks its lines.

use std::borrow::Cow;

use glam::vec2;
use parley::{
    Alignment, AlignmentOptions, FontFamily, FontStyle, FontWeight, InlineBox, InlineBoxKind,
    LineHeight, OverflowWrap, VerticalAlign,
};

use super::Align;
use super::flow::{Flow, Glyph, ICON_ASCENT, Job, Layer, Picture};
use super::layout::{Cluster, TextLine};
use crate::assets::{Family, Library};
use crate::{Rect, Result};

const DEFAULT_SIZE: f32 = 16.0;
/// From this size up, a unit is taken for about a pixel, and lines lie on whole units.
const MIN_ROUNDED_SIZE: f32 = 6.0;

pub(super) fn lay_out(job: &Job, library: &mut Library, flow: &mut Flow) -> Result<()> {
    let mut shaped = std::mem::take(&mut flow.shaped);
    shape(job, library, &mut shaped)?;
    let mut lines = shaped.lines();
    let placed = lines.try_for_each(|line| place(job, library, &line, shaped.is_rtl(), flow));
    drop(lines);
    flow.size = vec2(job.style.wrap.unwrap_or(shaped.width()), shaped.height());
    flow.shaped = shaped;
    placed
}

fn shape(job: &Job, library: &mut Library, shaped: &mut parley::Layout<()>) -> Result<()> {
    let (style, text) = (job.style, &job.content.text);
    let size = style.font_size.unwrap_or(DEFAULT_SIZE);
    let Library { collection, shaper, families, .. } = library;
    let mut builder = shaper.style_run_builder(collection, text, 1.0, size >= MIN_ROUNDED_SIZE);
    // The first style sets the least height of every line, so it is the text's own.
    let own = (!job.content.is_plain()).then(|| (0..0, Default::default()));
    for (range, look) in own.into_iter().chain(job.spans()) {
        let Family::Vector(names) = families.get(look.font.or(style.font))? else { continue };
        let (font_size, italic) = (look.font_size.unwrap_or(size), look.italic);
        let index = builder.push_style(parley::TextStyle {
            font_family: FontFamily::List(Cow::Borrowed(names)),
            font_size,
            font_weight: FontWeight::new(look.weight.unwrap_or(style.weight).into()),
            font_style: match italic.unwrap_or(style.italic) {
                true => FontStyle::Italic,
                false => FontStyle::Normal,
            },
            line_height: style.line_height.map_or(LineHeight::NORMAL, LineHeight::FontSizeRelative),
            letter_spacing: style.letter_spacing,
            overflow_wrap: OverflowWrap::Anywhere,
            ..Default::default()
        });
        if let Some(icon) = look.icon {
            let size = job.icon_size(icon, font_size);
            builder.push_inline_box(InlineBox {
                id: 0,
                kind: InlineBoxKind::InFlow,
                index: range.start,
                width: size.x,
                height: size.y,
                baseline: Some(size.y * ICON_ASCENT),
                vertical_align: VerticalAlign::BASELINE,
            });
        }
        if !range.is_empty() {
            builder.push_style_run(index, range);
        }
    }
    builder.build_into(shaped, text);
    let alignment = match style.align {
        Align::Start => Alignment::Start,
        Align::End => Alignment::End,
        Align::Left => Alignment::Left,
        Align::Center => Alignment::Center,
        Align::Right => Alignment::Right,
        Align::Justify => Alignment::Justify,
    };
    shaped.set_alignment(alignment, AlignmentOptions::default());
    shaped.break_all_lines(style.wrap);
    Ok(())
}

/// Adds a line, its clusters and its glyphs to `flow`.
fn place(
    job: &Job,
    library: &mut Library,
    line: &parley::Line<()>,
    is_rtl: bool,
    flow: &mut Flow,
) -> Result<()> {
    let (metrics, first) = (line.metrics(), flow.clusters.len());
    let left = metrics.offset + metrics.inline_min_coord;
    // The pen stays behind while a right-to-left ligature's later characters go by.
    let (mut x, mut pen) = (left, left);
    for run in line.runs() {
        let (em, outline) = (run.font_size(), job.style.outline_width());
        let filled = library.glyphs.variant(&run, 0.0);
        let outlined = (outline > 0.0).then(|| library.glyphs.variant(&run, outline / em));
        for cluster in run.visual_clusters() {
            let (range, span) = (cluster.text_range(), cluster.style_index().saturating_sub(1));
            let offset = range.start as u32;
            let glyph = |at, picture, layer| Glyph { at, picture, offset, span, layer };
            let look = job.content.spans.get(usize::from(span)).map(|span| &span.1);
            if let Some((icon, size)) = look.and_then(|look| Some((look.icon?, look.font_size))) {
                let height = size.or(job.style.font_size).unwrap_or(DEFAULT_SIZE);
                let picture = flow.add_frame(icon, job.icon_size(icon, height));
                let at = vec2(x, metrics.baseline - height * ICON_ASCENT);
                flow.fills.push(glyph(at, picture, Layer::Icon));
            } else if !job.content.text[range.clone()].starts_with(char::is_control) {
                for shaped in cluster.glyphs() {
                    let at = vec2(pen + shaped.x, metrics.baseline + shaped.y);
                    pen += shaped.advance;
                    let mut add = |variant, layer, list: &mut Vec<Glyph>| {
                        let entry = library.glyphs.address(job.assets, variant, shaped.id as u16);
                        let add = |entry| glyph(at, Picture::Vector { entry, em }, layer);
                        entry.map(|entry| list.extend(entry.map(add)))
                    };
                    add(filled, Layer::Fill, &mut flow.fills)?;
                    outlined.map_or(Ok(()), |it| add(it, Layer::Outline, &mut flow.outlines))?;
                }
            }
            let (width, is_rtl) = (cluster.advance(), cluster.is_rtl());
            flow.clusters.push(Cluster { range, left: x, width, is_rtl });
            x += width;
            if !(is_rtl && cluster.is_ligature_continuation()) {
                pen = x;
            }
        }
    }
    let hang = metrics.hanging_advance;
    let (left, right) = if is_rtl { (left + hang, x) } else { (left, x - hang) };
    flow.lines.push(TextLine {
        range: line.text_range(),
        rect: Rect {
            min: vec2(left, metrics.block_min_coord),
            max: vec2(right, metrics.block_max_coord),
        },
        baseline: metrics.baseline,
        clusters: first..flow.clusters.len(),
    });
    Ok(())
}
