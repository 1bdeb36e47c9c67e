//! Rectangles and insets. X points right and y down.

use glam::{Affine2, DVec2, UVec2, Vec2, uvec2, vec2};

/// An axis-aligned rectangle in floats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// Holds no point, and leaves any [`union`](Self::union) unchanged.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// From the top left corner and the size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// The smallest rectangle that holds both points.
    #[inline]
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether it holds no point at all. A rectangle of size zero holds one.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Whether `point` is inside. The right and bottom edges are outside.
    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The part that both share, which may be [empty](Self::is_empty).
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The same size, `step` away.
    #[inline]
    pub fn moved(self, step: Vec2) -> Self {
        Self { min: self.min + step, max: self.max + step }
    }

    /// Larger by `margin` on every side.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The bounds of its four corners after `transform`.
    pub fn transformed(self, transform: Affine2) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let across = Self::from_corners(x * self.min.x, x * self.max.x);
        let down = Self::from_corners(y * self.min.y, y * self.max.y);
        Self {
            min: across.min + down.min + transform.translation,
            max: across.max + down.max + transform.translation,
        }
    }

    /// The area inside, or 0.
    pub(crate) fn area(self) -> f32 {
        self.size().max(Vec2::ZERO).element_product()
    }
}

/// A rectangle of whole pixels in an image or a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl PixelRect {
    /// From the top left corner and the size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// From the top left corner and the size, as vectors.
    pub const fn at(origin: UVec2, size: UVec2) -> Self {
        Self::new(origin.x, origin.y, size.x, size.y)
    }

    /// The top left corner.
    pub const fn origin(self) -> UVec2 {
        uvec2(self.x, self.y)
    }

    /// Width and height.
    pub const fn size(self) -> UVec2 {
        uvec2(self.width, self.height)
    }

    /// The corner just past the last pixel.
    pub const fn end(self) -> UVec2 {
        self.origin().saturating_add(self.size())
    }

    /// Whether it lies wholly inside an image of `size`.
    pub fn fits_in(self, size: UVec2) -> bool {
        self.end().cmple(size).all()
    }

    /// The pixels that both share, if any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (origin, end) = (self.origin().max(other.origin()), self.end().min(other.end()));
        origin.cmplt(end).all().then(|| Self::at(origin, end - origin))
    }

    /// The smallest that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let origin = self.origin().min(other.origin());
        Self::at(origin, self.end().max(other.end()) - origin)
    }
}

impl std::fmt::Display for PixelRect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} x {} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}

/// A distance inward from each side of a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Insets {
    /// From the left edge.
    pub left: f32,
    /// From the top edge.
    pub top: f32,
    /// From the right edge.
    pub right: f32,
    /// From the bottom edge.
    pub bottom: f32,
}

impl Insets {
    /// One distance for each side.
    pub const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { left, top, right, bottom }
    }

    /// The same distance on all sides.
    pub const fn all(inset: f32) -> Self {
        Self::new(inset, inset, inset, inset)
    }

    /// Left plus right, and top plus bottom.
    pub fn sum(self) -> Vec2 {
        vec2(self.left + self.right, self.top + self.bottom)
    }

    /// Left, top, right and bottom.
    pub const fn to_array(self) -> [f32; 4] {
        [self.left, self.top, self.right, self.bottom]
    }
}

impl From<f32> for Insets {
    fn from(inset: f32) -> Self {
        Self::all(inset)
    }
}

/// Sine and cosine, exact at quarter turns so that those stay axis-aligned.
pub(crate) fn sin_cos(angle: f32) -> (f64, f64) {
    squared_up(f64::from(angle).sin_cos())
}

/// The same, only as exact as an `f32`. For a spinning crowd, the standard library's was a third of
/// the frame, since it branches on the angle.
#[inline]
pub(crate) fn quick_sin_cos(angle: f32) -> (f64, f64) {
    // Adding this rounds to a whole number, which is then in the low bits.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    let angle = f64::from(angle.clamp(-1e12, 1e12));
    let quarters = angle * std::f64::consts::FRAC_2_PI + ROUNDER;
    let rest = angle - (quarters - ROUNDER) * std::f64::consts::FRAC_PI_2;
    // Taylor's series of both at once, for an eighth of a turn at most.
    let terms =
        [[72.0, 56.0], [42.0, 30.0], [20.0, 12.0], [6.0, 2.0]].map(|it| DVec2::from(it).recip());
    let near = terms.iter().fold(DVec2::ONE, |sum, &term| 1.0 - sum * (term * (rest * rest)));
    let (sin, cos) = squared_up((near.x * rest, near.y));
    let (turns, all) = (quarters.to_bits() as usize, [sin, cos, -sin, -cos]);
    (all[turns % 4], all[turns.wrapping_add(1) % 4])
}

#[inline]
fn squared_up((sin, cos): (f64, f64)) -> (f64, f64) {
    if sin.abs().min(cos.abs()) < 1e-6 { (sin.round(), cos.round()) } else { (sin, cos) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_sine_is_as_exact_as_an_f32_and_whole_at_quarter_turns() {
        let quarters = (-8..8).map(|turns| turns as f32 * std::f32::consts::FRAC_PI_2);
        quarters.for_each(|angle| assert_eq!(quick_sin_cos(angle), sin_cos(angle)));
        for angle in (-5000..5000).flat_map(|step| [step as f32 * 0.0123, step as f32 * 321.7]) {
            let [quick, exact] = [quick_sin_cos(angle), sin_cos(angle)].map(DVec2::from);
            assert!(quick.abs_diff_eq(exact, 5e-8), "{angle}: {quick} is not {exact}");
        }
        assert!((DVec2::from(quick_sin_cos(f32::MAX)).length() - 1.0).abs() < 1e-7);
    }
}
