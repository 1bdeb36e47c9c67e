//! The segments of a polyline or polygon, as a tree that a pixel walks without a stack.
//!
//! Three texels lead: each end's point and outward direction; then the length, the pieces to a unit
//! of length, and the number of texels. Items follow in the path's order, each a point, a skip and
//! the length up to that point. A skip of 0 is a segment to the point. Any other is a group that
//! ends there: its bounds come next, then its items. To a point outside those bounds, one straight
//! segment stands for the whole group, even when crossings are counted.

use glam::{Vec2, vec2};

use super::Cap;
use crate::error::check;
use crate::layout::{Texel, floats, shape_bits};
use crate::{Rect, Result};

const GROUP: usize = 4;
/// The most segments and groups that an average point of the bounds may have to look at.
const MAX_TANGLE: u64 = 4096;
/// A piece is worth its record if it spares about this many square units.
const PIECE_COST: f32 = 256.0;

/// A point, and the length of the path up to it.
type Vertex = (Vec2, f32);

#[derive(Debug, Default)]
pub(crate) struct Path {
    /// Of the points as they were given. All else is counted from its centre.
    pub bounds: Option<Rect>,
    pub texels: Vec<Texel>,
    /// Quads that hold equal lengths of it. A pixel is drawn by the piece that is nearest.
    pub pieces: Vec<Rect>,
}

impl Path {
    pub fn polygon(points: &[Vec2]) -> Result<Self> {
        let (bounds, points) = centred(points, true);
        if points.len() < 4 {
            return Ok(Self { bounds, ..Self::default() });
        }
        let vertices = measured(&points);
        Self::new(bounds, &vertices, cut(&vertices, 1, 0.0))
    }

    pub fn stroke(points: &[Vec2], width: f32, cap: Cap, closed: bool) -> Result<Self> {
        let (bounds, mut points) = centred(points, closed);
        let is_dot = points.len() == 1;
        if points.is_empty() || width == 0.0 || is_dot && (closed || cap == Cap::Butt) {
            return Ok(Self { bounds, ..Self::default() });
        }
        if is_dot {
            points.push(points[0]);
        }
        if cap == Cap::Square && !closed {
            let ([first, last], end) = (outward(&points, |&point| point), points.len() - 1);
            points[0] += first * width * 0.5;
            points[end] += last * width * 0.5;
        }
        let vertices = measured(&points);
        let cost = |pieces: &[Rect]| pieces.iter().map(|it| it.area() + PIECE_COST).sum::<f32>();
        let mut pieces = cut(&vertices, 1, width * 0.5);
        for count in [4, 16, 64, 256] {
            // More pieces cannot pay for themselves.
            if cost(&pieces) < count as f32 * PIECE_COST * 2.0 {
                break;
            }
            let finer = cut(&vertices, count, width * 0.5);
            if cost(&finer) < cost(&pieces) * 0.7 {
                pieces = finer;
            }
        }
        Self::new(bounds, &vertices, pieces)
    }

    fn new(bounds: Option<Rect>, vertices: &[Vertex], pieces: Vec<Rect>) -> Result<Self> {
        let mut texels = Vec::with_capacity(vertices.len() * 2 + 4);
        let ((first, _), (last, length)) = (vertices[0], vertices[vertices.len() - 1]);
        let [back, on] = outward(vertices, |vertex| vertex.0);
        texels.push(floats([first.x, first.y, back.x, back.y]));
        texels.push(floats([last.x, last.y, on.x, on.y]));
        texels.push(floats([length, pieces.len() as f32 / length.max(1e-20), 0.0, 0.0]));
        let mut area = 0.0;
        let whole = write_items(&mut texels, vertices, &mut area);
        (texels[2][2], texels[2][3]) = (texels.len() as u32, pieces.len() as u32);
        let tangle = area * GROUP as f32 / whole.area().max(f32::MIN_POSITIVE);
        check::limit(
            "the number of segments around a path's average point",
            tangle as u64,
            MAX_TANGLE,
        )?;
        Ok(Self { bounds, texels, pieces })
    }

    /// Segments that stand for the path, and are exact within `radius` of `point`.
    fn segments(&self, point: Vec2, radius: f32) -> impl Iterator<Item = [Vertex; 2]> {
        let mut at = shape_bits::PATH_ITEMS as usize;
        let mut from = (self.texels.first().map_or(Vec2::ZERO, |_| self.pairs(0)[0]), 0.0);
        std::iter::from_fn(move || {
            while self.texels.get(at)?[2] != 0 {
                let [min, max] = self.pairs(at + 1);
                if point.distance(point.max(min).min(max)) > radius {
                    break;
                }
                at += 2;
            }
            let [to, rest] = self.pairs(at);
            at += self.texels[at][2].max(1) as usize;
            Some([std::mem::replace(&mut from, (to, rest.y)), from])
        })
    }

    fn pairs(&self, at: usize) -> [Vec2; 2] {
        let [a, b, c, d] = self.texels[at].map(f32::from_bits);
        [vec2(a, b), vec2(c, d)]
    }

    /// By the even-odd rule.
    pub fn encloses(&self, point: Vec2) -> bool {
        let crosses = |&[(a, _), (b, _)]: &[Vertex; 2]| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        self.segments(point, 0.0).filter(crosses).count() % 2 == 1
    }

    pub fn is_within(&self, point: Vec2, radius: f32, flat_ends: bool) -> bool {
        let is_past = |end: usize| (point - self.pairs(end)[0]).dot(self.pairs(end)[1]) > 0.0;
        self.segments(point, radius).any(|[(a, start), (b, end)]| {
            let t = ((point - a).dot(b - a) / a.distance_squared(b).max(1e-30)).clamp(0.0, 1.0);
            let (along, length) = (start + (end - start) * t, self.pairs(2)[0].x);
            let is_cut = along <= radius && is_past(0) || length - along <= radius && is_past(1);
            point.distance(a.lerp(b, t)) <= radius && !(flat_ends && is_cut)
        })
    }
}

/// The bounds of the points, and the points from its centre with no repeats.
fn centred(points: &[Vec2], closed: bool) -> (Option<Rect>, Vec<Vec2>) {
    let bounds = points.iter().map(|&point| Rect { min: point, max: point }).reduce(Rect::union);
    let centre = bounds.map_or(Vec2::ZERO, Rect::center);
    let again = points.first().filter(|_| closed);
    let mut points: Vec<_> = points.iter().chain(again).map(|&point| point - centre).collect();
    points.dedup();
    (bounds, points)
}

fn measured(points: &[Vec2]) -> Vec<Vertex> {
    let (mut last, mut length) = (points[0], 0.0);
    let vertex = |&point: &Vec2| {
        length += f64::from(std::mem::replace(&mut last, point).distance(point));
        (point, length as f32)
    };
    points.iter().map(vertex).collect()
}

/// The directions out of the first and the last point.
fn outward<T>(items: &[T], point: impl Fn(&T) -> Vec2) -> [Vec2; 2] {
    let step = |from: usize, to: usize| point(&items[to]) - point(&items[from]);
    let last = items.len() - 1;
    [step(1, 0).normalize_or(Vec2::NEG_X), step(last - 1, last).normalize_or(Vec2::X)]
}

/// Writes the items of a run of segments and returns its bounds. Adds its groups' areas to `area`.
fn write_items(texels: &mut Vec<Texel>, vertices: &[Vertex], area: &mut f32) -> Rect {
    let (count, mut bounds) = (vertices.len() - 1, Rect::EMPTY);
    let mut step = 1;
    while step * GROUP < count {
        step *= GROUP;
    }
    for first in (0..count).step_by(step) {
        let run = &vertices[first..=(first + step).min(count)];
        let ((point, length), at) = (run[run.len() - 1], texels.len());
        texels.push(floats([point.x, point.y, 0.0, length]));
        let mut inner = Rect::from_corners(run[0].0, point);
        if run.len() > 2 {
            texels.push([0; 4]);
            inner = write_items(texels, run, area);
            texels[at][2] = (texels.len() - at) as u32;
            texels[at + 1] = floats([inner.min.x, inner.min.y, inner.max.x, inner.max.y]);
            *area += inner.area();
        }
        bounds = bounds.union(inner);
    }
    bounds
}

/// The bounds of `count` equal lengths of a path, grown by `margin`.
fn cut(vertices: &[Vertex], count: usize, margin: f32) -> Vec<Rect> {
    let length = vertices[vertices.len() - 1].1;
    let (mut pieces, mut index) = (vec![Rect::EMPTY; count], 0);
    for (&(a, start), &(b, end)) in vertices.iter().zip(&vertices[1..]) {
        let mut from = a;
        loop {
            let border = length * ((index + 1) as f32 / count as f32);
            let to = if border < end { a.lerp(b, (border - start) / (end - start)) } else { b };
            pieces[index] = pieces[index].union(Rect::from_corners(from, to));
            if border >= end {
                break;
            }
            (from, index) = (to, index + 1);
        }
    }
    // The shader's lengths are rounded another way.
    let slack = if count > 1 { length * 1e-6 } else { 0.0 };
    pieces.iter_mut().for_each(|piece| *piece = piece.grown(margin + slack));
    pieces
}
