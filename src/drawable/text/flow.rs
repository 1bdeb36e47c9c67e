//! Lays a text out in either kind of font, and adds its ellipsis and its shadow.

use std::cell::RefCell;
use std::ops::Range;

use glam::{Vec2, vec2};

use super::layout::{Cluster, TextLine};
use super::style::SpanLook;
use super::{Content, TextStyle, bitmap, shape};
use crate::assets::{Family, Library};
use crate::drawable::frame_data;
use crate::error::check;
use crate::{Assets, Error, Frame, Result};

const MAX_BYTES: u64 = 1 << 20;
const MAX_SPANS: u64 = 1 << 15;
/// A text of up to this many glyphs or bytes keeps spare room for its next edit.
pub(super) const SHORT: usize = 256;
/// How much of an icon lies above the baseline, so that it is level with capitals.
pub(super) const ICON_ASCENT: f32 = 0.875;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Picture {
    /// The address of a glyph's entry in the table, and its units to the em.
    Vector { entry: u32, em: f32 },
    /// An index into `Glyphs::frames`, and whether it is a distance field grown by the outline.
    Frame { index: u32, grown: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layer {
    Shadow,
    Outline,
    Fill,
    Icon,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    /// From the text's top left: the pen, or a frame's top left.
    pub at: Vec2,
    pub picture: Picture,
    /// The byte offset of its character.
    pub offset: u32,
    pub span: u16,
    pub layer: Layer,
}

/// What a text keeps of its layout.
#[derive(Debug, Default)]
pub(crate) struct Glyphs {
    /// Back to front.
    pub all: Vec<Glyph>,
    /// Each with its size in units.
    pub frames: Vec<(Frame, Vec2)>,
    pub size: Vec2,
    /// Of a font of distance fields.
    pub distance_range: Option<f32>,
}

/// A layout in full. One is kept for each thread, for its room.
#[derive(Default)]
pub(super) struct Flow {
    pub fills: Vec<Glyph>,
    pub outlines: Vec<Glyph>,
    pub frames: Vec<(Frame, Vec2)>,
    pub lines: Vec<TextLine>,
    /// Line by line, and from left to right.
    pub clusters: Vec<Cluster>,
    pub size: Vec2,
    pub distance_range: Option<f32>,
    pub shaped: parley::Layout<()>,
}

/// What is to be laid out.
pub(super) struct Job<'a> {
    pub assets: &'a Assets,
    pub content: &'a Content,
    pub style: &'a TextStyle,
}

impl Job<'_> {
    /// Each span's bytes and look. A plain text is one span.
    pub fn spans(&self) -> impl Iterator<Item = (Range<usize>, SpanLook)> {
        let Content { text, spans } = self.content;
        let whole = spans.is_empty().then(|| (text.len(), SpanLook::default()));
        let all = spans.iter().copied().chain(whole);
        all.scan(0, |start, (end, look)| Some((std::mem::replace(start, end)..end, look)))
    }

    /// The size of an icon that is `height` high. One with no pixels yet is square.
    pub fn icon_size(&self, icon: Frame, height: f32) -> Vec2 {
        let size = frame_data(&self.assets.read(), Some(icon)).map(|data| data.desc.size());
        vec2(size.filter(|size| size.y > 0.0).map_or(1.0, |size| size.x / size.y), 1.0) * height
    }

    /// Checks it, lays it out, and gives the result to `then`.
    pub fn run<R>(&self, then: impl FnOnce(&Flow) -> R) -> Result<R> {
        thread_local!(static FLOW: RefCell<Flow> = RefCell::default());
        profiling::scope!("lay out text");
        self.style.check()?;
        check::limit("a text's length in bytes", self.content.text.len() as u64, MAX_BYTES)?;
        check::limit("the number of spans", self.content.spans.len() as u64, MAX_SPANS)?;
        self.content.spans.iter().try_for_each(|span| span.1.check())?;
        FLOW.with_borrow_mut(|flow| {
            let library = &mut *self.assets.fonts();
            self.lay_out(library, flow)?;
            let most = self.style.max_lines.map_or(usize::MAX, |most| most as usize);
            if flow.lines.len() > most {
                self.shorten(library, flow, most)?;
            }
            check::finite("a text's size", &flow.size.to_array())?;
            Ok(then(flow))
        })
    }

    fn lay_out(&self, library: &mut Library, flow: &mut Flow) -> Result<()> {
        let is_bitmap =
            |font| Ok::<_, Error>(matches!(library.families.get(font)?, Family::Bitmap(_)));
        for font in self.content.spans.iter().filter_map(|span| span.1.font).map(Some) {
            if font != self.style.font && (is_bitmap(font)? || is_bitmap(self.style.font)?) {
                return Err(Error::Font("a bitmap font cannot share a text with another".into()));
            }
        }
        flow.fills.clear();
        flow.outlines.clear();
        flow.frames.clear();
        flow.lines.clear();
        flow.clusters.clear();
        flow.distance_range = None;
        match library.families.get(self.style.font)? {
            Family::Bitmap(font) => bitmap::lay_out(self, font, flow),
            Family::Vector(_) => shape::lay_out(self, library, flow)?,
        }
        Ok(())
    }

    /// Lays out the longest start of the text that fits in `most` lines with an ellipsis after it.
    fn shorten(&self, library: &mut Library, flow: &mut Flow, most: usize) -> Result<()> {
        let ellipsis = match library.families.get(self.style.font)? {
            Family::Bitmap(font) if !font.glyphs.contains_key(&'…') => "...",
            _ => "…",
        };
        // The start of a word that was moved down to the next line may fit too.
        let (last, next) = (&flow.lines[most - 1], &flow.lines[most]);
        let broken = self.content.text[last.range.clone()].ends_with(['\n', '\r']);
        let clusters = last.clusters.start..if broken { last } else { next }.clusters.end;
        let mut cuts: Vec<usize> =
            flow.clusters[clusters].iter().map(|it| it.range.start).collect();
        cuts.push(last.range.start);
        cuts.sort_unstable();
        cuts.dedup();
        let first = cuts[0];

        let mut fits = |cut: usize| {
            let kept = first + self.content.text[first..cut].trim_end().len();
            let content = &self.content.cut(kept, ellipsis);
            Job { content, ..*self }.lay_out(library, flow).map(|()| flow.lines.len() <= most)
        };
        let (mut low, mut high) = (0, cuts.len());
        while high - low > 1 {
            let middle = (low + high) / 2;
            if fits(cuts[middle])? { low = middle } else { high = middle }
        }
        // Where not even the ellipsis fits, its lines are dropped.
        if !fits(cuts[low])? {
            let end = flow.lines[most].range.start as u32;
            flow.lines.truncate(most);
            flow.size.y = flow.lines[most - 1].rect.max.y;
            flow.fills.retain(|glyph| glyph.offset < end);
            flow.outlines.retain(|glyph| glyph.offset < end);
        }
        // The ellipsis stands for the rest of the text.
        let (kept, len) =
            (first + self.content.text[first..cuts[low]].trim_end().len(), self.content.text.len());
        let place = |offset: usize| if offset > kept { len } else { offset };
        let ranges = flow.clusters.iter_mut().map(|cluster| &mut cluster.range);
        for range in ranges.chain(flow.lines.iter_mut().map(|line| &mut line.range)) {
            *range = place(range.start)..place(range.end);
        }
        Ok(())
    }
}

impl Content {
    /// Its first `len` bytes and then `ending`, which looks like the span before it. Spans keep
    /// their numbers.
    fn cut(&self, len: usize, ending: &str) -> Self {
        let text = [&self.text[..len], ending].concat();
        let whole = self.spans.partition_point(|span| span.0 < len);
        let mut spans = self.spans[..whole].to_vec();
        match self.spans.get(whole) {
            Some(&(end, look)) if look.icon.is_some() && end == len => {
                spans.extend([(end, look), (text.len(), SpanLook::default())]);
            }
            Some(&(_, look)) => spans.push((text.len(), SpanLook { icon: None, ..look })),
            None => {}
        }
        Self { text, spans }
    }
}

impl Flow {
    pub fn add_frame(&mut self, frame: Frame, size: Vec2) -> Picture {
        self.frames.push((frame, size));
        Picture::Frame { index: self.frames.len() as u32 - 1, grown: false }
    }
}

impl Glyphs {
    /// Takes a layout's glyphs, into the room that it has.
    pub(super) fn fill(&mut self, flow: &Flow, style: &TextStyle) {
        let (outlines, fills) = (&flow.outlines, &flow.fills);
        let casters = if outlines.is_empty() { fills } else { outlines };
        let shadows = style.shadow.map_or(0, |_| casters.len());
        make_room(&mut self.all, shadows + outlines.len() + fills.len());
        if let Some(shadow) = style.shadow {
            let cast = |glyph: &Glyph| Glyph {
                at: glyph.at + shadow.offset,
                layer: Layer::Shadow,
                ..*glyph
            };
            self.all.extend(casters.iter().filter(|glyph| glyph.layer != Layer::Icon).map(cast));
        }
        self.all.extend_from_slice(outlines);
        self.all.extend_from_slice(fills);
        make_room(&mut self.frames, flow.frames.len());
        self.frames.extend_from_slice(&flow.frames);
        (self.size, self.distance_range) = (flow.size, flow.distance_range);
    }
}

/// Empties a list, and leaves it room for `len` items but not for very many more.
fn make_room<T>(list: &mut Vec<T>, len: usize) {
    list.clear();
    list.shrink_to(len.max(SHORT));
    list.reserve_exact(len);
}
