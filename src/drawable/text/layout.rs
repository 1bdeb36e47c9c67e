//! A text's lines and carets, for measuring and editing.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::Text;
use super::flow::Job;
use crate::{Assets, Rect, Result};

/// What a caret cannot enter: a character with its marks.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cluster {
    pub range: Range<usize>,
    pub left: f32,
    pub width: f32,
    pub is_rtl: bool,
}

impl Cluster {
    /// The x of its start or its end, in the order of reading.
    fn edge(&self, is_end: bool) -> f32 {
        if is_end == self.is_rtl { self.left } else { self.left + self.width }
    }
}

/// One line of a [`TextLayout`].
#[derive(Clone, Debug, PartialEq)]
pub struct TextLine {
    /// Its bytes in the text, with the spaces or line feed that end it.
    pub range: Range<usize>,
    /// What it takes up, without those.
    pub rect: Rect,
    /// The y on which its glyphs stand.
    pub baseline: f32,
    pub(super) clusters: Range<usize>,
}

/// Where a text's lines and characters are, in its node's own space. It needs no GPU.
///
/// Places in the text are byte offsets.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLayout {
    rect: Rect,
    lines: Vec<TextLine>,
    clusters: Vec<Cluster>,
    /// For each line, where its line feed starts, or else its end.
    ends: Vec<usize>,
}

impl TextLayout {
    pub(crate) fn of(assets: &Assets, text: &Text) -> Result<Self> {
        if text.glyphs.is_none() {
            text.content.check_icons(&assets.read())?;
        }
        let job = Job { assets, content: &text.content, style: &text.style };
        let (size, mut lines, mut clusters) =
            job.run(|flow| (flow.size, flow.lines.clone(), flow.clusters.clone()))?;
        let corner = -text.style.anchor * size;
        for line in &mut lines {
            line.rect = Rect { min: line.rect.min + corner, max: line.rect.max + corner };
            line.baseline += corner.y;
        }
        clusters.iter_mut().for_each(|cluster| cluster.left += corner.x);
        let ends = lines.iter().map(|TextLine { range, .. }| {
            range.start + text.text()[range.clone()].trim_end_matches(['\n', '\r']).len()
        });
        let rect = Rect { min: corner, max: corner + size };
        Ok(Self { rect, ends: ends.collect(), lines, clusters })
    }

    /// The wrap width or else the longest line, and the height of all lines. Outlines, shadows and
    /// flourishes may reach outside.
    pub fn size(&self) -> Vec2 {
        self.rect.size()
    }

    /// The same as a rectangle, placed by the anchor.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The width of the longest line, which may be less than the wrap width.
    pub fn content_width(&self) -> f32 {
        self.lines.iter().map(|line| line.rect.size().x).fold(0.0, f32::max)
    }

    /// The lines from the top. Even an empty text has one.
    pub fn lines(&self) -> &[TextLine] {
        &self.lines
    }

    /// The caret before the character at `offset`: no width, and as high as its line. An offset
    /// inside a character counts as its start, and one past the end as the end.
    pub fn caret(&self, offset: usize) -> Rect {
        let index = self.lines.partition_point(|line| line.range.start <= offset);
        let line = &self.lines[index.saturating_sub(1)];
        let clusters = &self.clusters[line.clusters.clone()];
        let before = clusters.iter().find(|cluster| cluster.range.contains(&offset));
        let last = || clusters.iter().max_by_key(|cluster| cluster.range.start);
        let x = before.map(|cluster| cluster.edge(false)).or_else(|| Some(last()?.edge(true)));
        let x = x.unwrap_or(line.rect.min.x);
        Rect { min: vec2(x, line.rect.min.y), max: vec2(x, line.rect.max.y) }
    }

    /// The offset of the caret nearest to a point, as for a click. It stays on the point's line.
    pub fn offset_at(&self, point: Vec2) -> usize {
        let index = self.lines.partition_point(|line| line.rect.max.y <= point.y);
        let index = index.min(self.lines.len() - 1);
        let (line, end) = (&self.lines[index], self.ends[index]);
        // The end of a wrapped line is the start of the next.
        let is_next = |offset| self.lines.get(index + 1).is_some_and(|it| it.range.start == offset);
        let edges = self.clusters[line.clusters.clone()].iter().flat_map(|cluster| {
            [(cluster.range.start, cluster.edge(false)), (cluster.range.end, cluster.edge(true))]
        });
        let distance = |edge: &(usize, f32)| (edge.1 - point.x).abs();
        let nearest = edges
            .filter(|&(offset, _)| offset <= end && !is_next(offset))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(line.range.start, |(offset, _)| offset)
    }

    /// The rectangles that cover a range of bytes, as for a selection or a link. A line has several
    /// where its direction changes.
    pub fn rects(&self, range: Range<usize>) -> Vec<Rect> {
        let inside = |it: &Cluster| it.range.start < range.end && range.start < it.range.end;
        let of_line = |line: &TextLine| {
            let runs = self.clusters[line.clusters.clone()].chunk_by(|a, b| inside(a) == inside(b));
            let Rect { min, max } = line.rect;
            runs.filter(|run| inside(&run[0])).map(move |run| {
                let last = &run[run.len() - 1];
                Rect { min: min.with_x(run[0].left), max: max.with_x(last.left + last.width) }
            })
        };
        self.lines.iter().filter(|_| !range.is_empty()).flat_map(of_line).collect()
    }
}
