//! Editing a mesh.

use glam::Mat4;

use super::{NodeMut, check_kind, dirty};
use crate::{Color, Frame, Geometry, Mesh, MeshOutline, Result};

/// Makes a setter for each field.
macro_rules! setters {
    ($($setter:ident($field:ident: $type:ty);)*) => {$(
        #[doc = concat!("Sets [`Mesh::", stringify!($field), "`].")]
        pub fn $setter(&mut self, $field: $type) -> Result<()> {
            self.change(|mesh| mesh.$field = $field.into())
        }
    )*};
}

/// An edit patches this instance alone, and allocates nothing.
impl NodeMut<'_, Mesh> {
    /// Sets [`Mesh::geometry`].
    pub fn set_geometry(&mut self, geometry: &Geometry) -> Result<()> {
        self.change(|mesh| mesh.geometry = geometry.clone())
    }

    super::setters::frame_setters!(change);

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

    fn change(&mut self, change: impl FnOnce(&mut Mesh)) -> Result<()> {
        let mut new = (**self).clone();
        change(&mut new);
        if new != **self {
            check_kind(&self.scene.assets.read(), &new, new.frame != self.frame)?;
            *self.kind_mut() = new;
            self.scene.touch(self.index, dirty::CONTENT);
        }
        Ok(())
    }
}
