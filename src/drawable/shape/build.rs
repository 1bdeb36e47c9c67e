//! Making shapes.

use glam::{Vec2, vec2};

use super::{Border, Cap, Form, Paint, Shadow, Shape};
use crate::{Color, Node};

impl Shape {
    /// A white rectangle with its top left at the origin.
    pub fn rect(width: f32, height: f32) -> Node<Self> {
        Self::of(Form::Rect(vec2(width, height))).anchor(0.0, 0.0)
    }

    /// A white ellipse of this size, centred on the origin.
    pub fn ellipse(width: f32, height: f32) -> Node<Self> {
        Self::of(Form::Ellipse(vec2(width, height)))
    }

    /// A white disc, centred on the origin.
    pub fn circle(radius: f32) -> Node<Self> {
        Self::ellipse(radius * 2.0, radius * 2.0)
    }

    /// A stroke along a circle about the origin. Angles are in radians, clockwise from the x axis.
    /// A negative `sweep` goes the other way, and a whole turn makes a ring.
    pub fn arc(radius: f32, start: f32, sweep: f32) -> Node<Self> {
        Self::of(Form::Arc { radius, start, sweep })
    }

    /// A sector of a disc about the origin, with angles as for an [arc](Self::arc).
    pub fn pie(radius: f32, start: f32, sweep: f32) -> Node<Self> {
        Self::of(Form::Pie { radius, start, sweep })
    }

    /// A stroke between two points.
    pub fn line(from: Vec2, to: Vec2) -> Node<Self> {
        Self::polyline([from, to])
    }

    /// A stroke through up to 262,144 points, with round joins.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Node<Self> {
        Self::of(Form::Polyline(points.into_iter().map(Into::into).collect()))
    }

    /// The area inside up to 262,144 points, in either direction. It may be concave. Where it
    /// crosses itself, the even-odd rule applies.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Node<Self> {
        Self::of(Form::Polygon(points.into_iter().map(Into::into).collect()))
    }

    fn of(form: Form) -> Node<Self> {
        Node::of(Self {
            form,
            fill: Paint::Solid(Color::WHITE),
            border: None,
            shadow: None,
            anchor: Vec2::splat(0.5),
            radii: [0.0; 4],
            width: 1.0,
            cap: Cap::Butt,
            closed: false,
            path: None,
        })
    }
}

impl Node<Shape> {
    /// Sets [`Shape::fill`] to a [`Color`] or a [`Gradient`](crate::Gradient).
    pub fn fill(self, fill: impl Into<Paint>) -> Self {
        self.with(|shape| shape.fill = fill.into())
    }

    /// Draws a band of `width` units just inside the edge.
    pub fn border(self, width: f32, color: Color) -> Self {
        self.with(|shape| shape.border = Some(Border { width, color }))
    }

    /// Draws a shadow behind it.
    pub fn shadow(self, shadow: Shadow) -> Self {
        self.with(|shape| shape.shadow = Some(shadow))
    }

    /// Sets [`Shape::anchor`].
    pub fn anchor(self, x: f32, y: f32) -> Self {
        self.with(|shape| shape.anchor = vec2(x, y))
    }

    /// Rounds all four corners of a rectangle.
    pub fn radius(self, radius: f32) -> Self {
        self.radii([radius; 4])
    }

    /// Sets [`Shape::radii`].
    pub fn radii(self, radii: [f32; 4]) -> Self {
        self.with(|shape| shape.radii = radii)
    }

    /// Sets [`Shape::width`].
    pub fn width(self, width: f32) -> Self {
        self.with(|shape| shape.width = width)
    }

    /// Sets [`Shape::cap`].
    pub fn cap(self, cap: Cap) -> Self {
        self.with(|shape| shape.cap = cap)
    }

    /// Sets [`Shape::closed`].
    pub fn closed(self, closed: bool) -> Self {
        self.with(|shape| shape.closed = closed)
    }
}
