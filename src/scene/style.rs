//! A node's material and matrix.

use glam::Mat4;

use super::{NodeMut, NodeRef, dirty};
use crate::assets::Store;
use crate::drawable::Props;
use crate::{Material, Result};

pub(super) fn check_material(store: &Store, material: Option<Material>) -> Result<()> {
    let material = material.filter(|&material| material != Material::PLAIN);
    material.map_or(Ok(()), |material| store.material(material).map(drop))
}

impl<T> NodeMut<'_, T> {
    /// Sets the material. With `None`, the default, it inherits its parent's. Neighbours in the
    /// painter's order share a draw only if their material is the same. Fails if it has been freed.
    pub fn set_material(&mut self, material: impl Into<Option<Material>>) -> Result<()> {
        let material = material.into();
        if self.material() != material {
            check_material(&self.scene.assets.read(), material)?;
            self.scene.props_mut(self.index).material = material;
            self.scene.touch(self.index, dirty::PROPERTY);
        }
        Ok(())
    }

    /// Places the subtree in three dimensions: the matrix acts on it first, with depth as z, and the
    /// node's own transform after that. It may hold a perspective. The default is none.
    ///
    /// The node is then retained, so a new matrix uploads only itself. Nothing below it is snapped,
    /// and only tile layers are culled. The first matrix allocates.
    pub fn set_matrix(&mut self, matrix: impl Into<Option<Mat4>>) -> Result<()> {
        let matrix = matrix.into();
        Props::check_matrix(matrix.as_ref())?;
        if self.matrix() != matrix {
            match (&mut self.scene.props_mut(self.index).matrix, matrix) {
                (Some(old), Some(new)) => **old = new,
                (old, new) => *old = new.map(Box::new),
            }
            self.scene.touch(self.index, dirty::PROPERTY);
        }
        Ok(())
    }
}

macro_rules! getters {
    ($($access:ident),*) => {$(
        impl<T> $access<'_, T> {
            /// The value of [`NodeMut::set_material`].
            pub fn material(&self) -> Option<Material> {
                self.scene.props_of(self.index).material
            }

            /// The value of [`NodeMut::set_matrix`].
            pub fn matrix(&self) -> Option<Mat4> {
                self.scene.props_of(self.index).matrix.as_deref().copied()
            }
        }
    )*};
}

getters!(NodeRef, NodeMut);
