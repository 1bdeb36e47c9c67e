//! Editing a mesh.

use glam::Mat4;

use super::{NodeMut, check_kind, dirty};
use crate::{Color, Frame, Geometry, Mesh, MeshOutline, Result};

/// Makes a setter for each field.
macro_rules! setters {
    ($($setter:ident($field:ident: $type:ty);)*) => {$(
        #[doc = concat!("Sets [`Mesh::", stringify!($field), "`].")]
        pub fn $setter(&mut self, $field: $type) -> Result<()> {
            self.change(Mesh { $field: $field.into(), ..(**self).clone() })
        }
    )*};
}

/// An edit patches this instance alone, and allocates nothing.
impl NodeMut<'_, Mesh> {
    /// Sets [`Mesh::geometry`].
    pub fn set_geometry(&mut self, geometry: &Geometry) -> Result<()> {
        self.change(Mesh { geometry: geometry.clone(), ..**self })
    }

    /// Shows another [`Image`](crate::Image) or [`Frame`]. Fails if it has been freed.
    pub fn set_frame(&mut self, frame: impl Into<Frame>) -> Result<()> {
        self.change(Mesh { frame: Some(frame.into()), ..(**self).clone() })
    }

    /// Shows an [animation](crate::Assets::add_animation) from its start, and ends a pause.
    pub fn play(&mut self, animation: Frame) -> Result<()> {
        self.set_frame(animation)?;
        self.set_paused(false);
        self.seek(std::time::Duration::ZERO);
        Ok(())
    }

    /// Shows no picture, but only its colours.
    pub fn clear_frame(&mut self) -> Result<()> {
        self.change(Mesh { frame: None, ..(**self).clone() })
    }

    setters! {
        set_transform(transform: Mat4);
        set_color(color: Color);
        set_metalness(metalness: f32);
        set_roughness(roughness: f32);
        set_emissive(emissive: Color);
        set_outline(outline: impl Into<Option<MeshOutline>>);
        set_flat_shading(flat_shading: bool);
        set_shows_normals(shows_normals: bool);
        set_two_sided(two_sided: bool);
    }

    fn change(&mut self, new: Mesh) -> Result<()> {
        if new != **self {
            check_kind(&self.scene.assets.read(), &new, new.frame != self.frame)?;
            *self.kind_mut() = new;
            self.scene.touch(self.index, dirty::CONTENT);
        }
        Ok(())
    }
}
