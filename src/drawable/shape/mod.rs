//! Shapes: an outline, and how it is painted.
//!
//! None is cut into triangles. Each pixel works out its distance from the outline, so one
//! recording is smooth at any zoom, and no pixel is blended twice.

mod build;
mod paint;
mod path;

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Vec2, vec2};

pub use paint::{Border, Gradient, Paint, Shadow};
pub(crate) use path::Path;

use super::{Drawable, Quad};
use crate::assets::Store;
use crate::error::check;
use crate::{Assets, FrameDesc, Rect, Result};

const MAX_POINTS: u64 = 1 << 18;
/// Past this, an `f32` cannot tell one unit from the next.
const MAX_LENGTH: u64 = 1 << 24;

/// The outline of a [`Shape`], in units and radians.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's constructor explains its fields")]
pub enum Form {
    /// A rectangle of this size.
    Rect(Vec2),
    /// An ellipse of this size.
    Ellipse(Vec2),
    /// See [`Shape::arc`].
    Arc { radius: f32, start: f32, sweep: f32 },
    /// See [`Shape::pie`].
    Pie { radius: f32, start: f32, sweep: f32 },
    /// See [`Shape::polyline`].
    Polyline(Arc<[Vec2]>),
    /// See [`Shape::polygon`].
    Polygon(Arc<[Vec2]>),
}

/// How an arc or an open polyline ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cap {
    /// Flat, at the end point.
    #[default]
    Butt,
    /// With half a disc.
    Round,
    /// Flat, half the width past the end point.
    Square,
}

/// An anti-aliased rectangle, ellipse, arc, pie, polyline or polygon. It shares the sprites' draws.
///
/// ```
/// use tilestage::{Assets, Color, Scene, Shape, vec2};
///
/// let mut scene = Scene::new(&Assets::new());
/// let panel = Shape::rect(200.0, 80.0).fill(Color::hex(0x283044)).radius(8.0);
/// let panel = scene.add(scene.root(), panel.border(1.0, Color::WHITE).at(16.0, 16.0))?;
/// scene.get_mut(panel)?.set_size(vec2(240.0, 80.0))?;
/// assert!(scene.get(panel)?.contains(vec2(220.0, 40.0)));
/// # Ok::<(), tilestage::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shape {
    /// Its outline.
    pub form: Form,
    /// What fills it, or colours its stroke. The default is white.
    pub fill: Paint,
    /// The default is none.
    pub border: Option<Border>,
    /// The default is none.
    pub shadow: Option<Shadow>,
    /// The point of its [box](Self::bounding_box) that lies at the origin: (0, 0) is the top left and
    /// (0.5, 0.5) the middle. A polyline or polygon ignores it.
    pub anchor: Vec2,
    /// A rectangle's corners, clockwise from the top left. None counts for more than half a side.
    pub radii: [f32; 4],
    /// The width of an arc's or a polyline's stroke, in units. The default is 1.
    pub width: f32,
    /// How an arc or a polyline ends. The default is [`Cap::Butt`].
    pub cap: Cap,
    /// Whether a polyline goes back to its first point. The default is not.
    pub closed: bool,
    /// For a polyline or polygon, once it is in a scene.
    pub(crate) path: Option<Arc<Path>>,
}

impl Shape {
    /// Its box in its own space, without the shadow. That of an arc or pie holds the whole circle,
    /// and that of a polyline is its points' bounds, grown by half its width.
    pub fn bounding_box(&self) -> Rect {
        let size = match self.form {
            Form::Rect(size) | Form::Ellipse(size) => size,
            Form::Arc { radius, .. } => Vec2::splat(radius * 2.0 + self.width),
            Form::Pie { radius, .. } => Vec2::splat(radius * 2.0),
            Form::Polyline(_) | Form::Polygon(_) => {
                let bounds = self.path.as_ref().and_then(|path| path.bounds);
                return bounds.unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0)).grown(self.half_width());
            }
        };
        Quad { size, anchor: self.anchor, ..Quad::default() }.rect()
    }

    /// The size of its [box](Self::bounding_box).
    pub fn size(&self) -> Vec2 {
        match self.form {
            Form::Rect(size) | Form::Ellipse(size) => size,
            _ => self.bounding_box().size(),
        }
    }

    /// Whether a point of its own space is on it, whatever its colours. The shadow does not count.
    pub fn contains(&self, point: Vec2) -> bool {
        let (area, reach) = (self.bounding_box(), self.half_width());
        let (p, half) = (point - area.center(), area.size() * 0.5);
        let path = self.path.as_deref();
        match self.form {
            _ if self.is_empty() || !point.is_finite() => false,
            Form::Rect(_) => {
                let corner = [[0, 1], [3, 2]][usize::from(p.y > 0.0)][usize::from(p.x > 0.0)];
                let radius = self.radii[corner].min(half.min_element());
                let outside = (p.abs() - half + radius).max(Vec2::ZERO);
                area.contains(point) && (radius == 0.0 || outside.length() <= radius)
            }
            Form::Ellipse(_) => (p / half).length_squared() <= 1.0,
            Form::Arc { start, sweep, .. } | Form::Pie { start, sweep, .. } => {
                let [middle, end] = directions(start, sweep);
                let (p, radius) = (vec2(middle.dot(p), middle.perp_dot(p).abs()), half.x - reach);
                let from_end = vec2(end.perp_dot(p), end.dot(p) - radius);
                match self.ends() {
                    Some(Cap::Round) if from_end.length() <= reach => true,
                    Some(Cap::Square) if from_end.x > 0.0 => from_end.abs().max_element() <= reach,
                    Some(_) if from_end.x > 0.0 => false,
                    _ => (p.length() - radius).abs() <= reach,
                }
            }
            Form::Polyline(_) => {
                let flat_ends = self.ends().is_some_and(|cap| cap != Cap::Round);
                path.is_some_and(|path| path.is_within(p, reach, flat_ends))
            }
            Form::Polygon(_) => path.is_some_and(|path| path.encloses(p)),
        }
    }

    /// How far a stroke reaches from its middle. A pie is a stroke along a circle of no radius.
    pub(crate) fn half_width(&self) -> f32 {
        match self.form {
            Form::Arc { .. } | Form::Polyline(_) => self.width * 0.5,
            Form::Pie { radius, .. } => radius,
            _ => 0.0,
        }
    }

    /// How it ends, if it has ends.
    pub(crate) fn ends(&self) -> Option<Cap> {
        match self.form {
            Form::Arc { sweep, .. } if sweep.abs() < TAU => Some(self.cap),
            Form::Pie { sweep, .. } if sweep.abs() < TAU => Some(Cap::Butt),
            Form::Polyline(_) if !self.closed => Some(self.cap),
            _ => None,
        }
    }

    /// Whether it has no area, and so draws nothing.
    pub(crate) fn is_empty(&self) -> bool {
        match self.form {
            Form::Rect(size) | Form::Ellipse(size) => size.min_element() == 0.0,
            Form::Arc { sweep, .. } | Form::Pie { sweep, .. } => {
                self.half_width() == 0.0 || sweep == 0.0 && self.ends() == Some(Cap::Butt)
            }
            _ => self.path.as_ref().is_none_or(|path| path.pieces.is_empty()),
        }
    }

    /// Quads that hold all that it draws, from the centre of its box. There is at least one.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Rect> {
        let of_path = self.path.as_ref().map_or(&[][..], |path| &path.pieces);
        // The corners of a square cap stand out of the circle.
        let corners = if self.ends() == Some(Cap::Square) { self.half_width() * 0.5 } else { 0.0 };
        let half = self.size() * 0.5 + corners;
        let whole = of_path.is_empty().then_some(Rect { min: -half, max: half });
        of_path.iter().copied().chain(whole).map(|piece| match self.shadow {
            Some(Shadow { offset, blur, spread, .. }) => {
                piece.union(piece.moved(offset).grown(spread.max(0.0) + blur * 1.5))
            }
            None => piece,
        })
    }

    /// Builds the path from values that have been checked.
    pub(crate) fn trace(&mut self) -> Result<()> {
        self.path = match &self.form {
            Form::Polyline(points) => {
                Some(Path::stroke(points, self.width, self.cap, self.closed)?)
            }
            Form::Polygon(points) => Some(Path::polygon(points)?),
            _ => None,
        }
        .map(Arc::new);
        Ok(())
    }

    pub(crate) fn check_form(&self) -> Result<()> {
        let extent = |what, values: &[f32]| {
            check::not_negative(what, values).and_then(|()| check_lengths(what, values))
        };
        extent("a stroke's width", &[self.width])?;
        match &self.form {
            Form::Rect(size) | Form::Ellipse(size) => extent("a shape's size", &size.to_array()),
            &Form::Arc { radius, start, sweep } | &Form::Pie { radius, start, sweep } => {
                check::finite("an angle", &[start, sweep])?;
                extent("a radius", &[radius])
            }
            Form::Polyline(points) | Form::Polygon(points) => {
                check::limit("the number of points in a shape", points.len() as u64, MAX_POINTS)?;
                check_lengths("a shape's point", bytemuck::cast_slice(points))
            }
        }
    }

    pub(crate) fn check_look(&self) -> Result<()> {
        check_lengths("anchor", &self.anchor.to_array())?;
        check::not_negative("a corner's radius", &self.radii)?;
        self.border.as_ref().map_or(Ok(()), Border::check)?;
        self.shadow.as_ref().map_or(Ok(()), Shadow::check)?;
        self.fill.check()
    }
}

/// The direction of an arc's middle, and that of its end if the middle were the x axis.
pub(crate) fn directions(start: f32, sweep: f32) -> [Vec2; 2] {
    let half = (sweep * 0.5).clamp(-PI, PI);
    [start + half, half.abs()].map(Vec2::from_angle)
}

fn check_lengths(what: &'static str, values: &[f32]) -> Result<()> {
    check::finite(what, values)?;
    let most = values.iter().fold(0.0, |most: f32, value| most.max(value.abs()));
    check::limit(what, most as u64, MAX_LENGTH)
}

impl Drawable for Shape {
    fn prepare(&mut self, _assets: &Assets) -> Result<()> {
        self.trace()
    }

    fn check(&self, _frame: Option<&FrameDesc>) -> Result<()> {
        self.check_form().and_then(|()| self.check_look())
    }

    fn contains(&self, point: Vec2) -> bool {
        Shape::contains(self, point)
    }

    fn bounds(&self, _store: &Store) -> Rect {
        if self.path.as_ref().is_some_and(|path| path.pieces.is_empty()) {
            return Rect::EMPTY;
        }
        self.pieces().fold(Rect::EMPTY, Rect::union).moved(self.bounding_box().center())
    }
}
