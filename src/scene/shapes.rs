//! Editing a shape.

use glam::Vec2;

use super::{NodeMut, dirty};
use crate::{Border, Cap, Error, Form, Paint, Result, Shadow, Shape};

/// Makes a setter for each field, which then has `$finish` check the shape.
macro_rules! setters {
    ($finish:expr; $($setter:ident($field:ident: $type:ty);)*) => {$(
        #[doc = concat!("Sets [`Shape::", stringify!($field), "`].")]
        pub fn $setter(&mut self, $field: $type) -> Result<()> {
            self.replace(|shape| &mut shape.$field, $field.into(), $finish)
        }
    )*};
}

/// An edit patches this shape alone. Changing the points, width, caps or closing of a polyline or
/// polygon allocates, and costs time in proportion to its points; no other edit does.
impl NodeMut<'_, Shape> {
    setters! { |shape| shape.check_look();
        set_fill(fill: impl Into<Paint>);
        set_border(border: impl Into<Option<Border>>);
        set_shadow(shadow: impl Into<Option<Shadow>>);
        set_anchor(anchor: Vec2);
        set_radii(radii: [f32; 4]);
    }

    setters! { |shape| shape.check_form().and_then(|()| shape.trace());
        set_form(form: Form);
        set_width(width: f32);
        set_cap(cap: Cap);
        set_closed(closed: bool);
    }

    /// Rounds all four corners of a rectangle alike.
    pub fn set_radius(&mut self, radius: f32) -> Result<()> {
        self.set_radii([radius; 4])
    }

    /// Resizes a rectangle or an ellipse. Fails for any other form.
    pub fn set_size(&mut self, size: Vec2) -> Result<()> {
        self.set_form(match self.form {
            Form::Rect(_) => Form::Rect(size),
            Form::Ellipse(_) => Form::Ellipse(size),
            _ => return Err(Error::WrongKind { expected: "rectangle or an ellipse" }),
        })
    }

    /// Sets the angles of an arc or a pie. Fails for any other form.
    pub fn set_angles(&mut self, start: f32, sweep: f32) -> Result<()> {
        self.set_form(match self.form {
            Form::Arc { radius, .. } => Form::Arc { radius, start, sweep },
            Form::Pie { radius, .. } => Form::Pie { radius, start, sweep },
            _ => return Err(Error::WrongKind { expected: "pie or an arc" }),
        })
    }

    /// Replaces the points of a polyline or a polygon. Fails for any other form.
    pub fn set_points(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<()> {
        let points = points.into_iter().map(Into::into);
        self.set_form(match self.form {
            Form::Polyline(_) => Form::Polyline(points.collect()),
            Form::Polygon(_) => Form::Polygon(points.collect()),
            _ => return Err(Error::WrongKind { expected: "polyline or a polygon" }),
        })
    }

    /// Sets a field, and puts it back if `finish` fails.
    fn replace<T: PartialEq>(
        &mut self,
        field: impl Fn(&mut Shape) -> &mut T,
        value: T,
        finish: impl FnOnce(&mut Shape) -> Result<()>,
    ) -> Result<()> {
        let shape = self.kind_mut();
        if *field(shape) == value {
            return Ok(());
        }
        let old = std::mem::replace(field(shape), value);
        finish(shape).inspect_err(|_| *field(shape) = old)?;
        self.scene.touch(self.index, dirty::CONTENT);
        Ok(())
    }
}
