//! Reading and writing a node's effects.

use super::{NodeMut, NodeRef, dirty};
use crate::assets::Store;
use crate::{Effect, Result};

pub(super) fn check_materials(store: &Store, effects: &[Effect]) -> Result<()> {
    effects.iter().try_for_each(|effect| super::style::check_material(store, effect.material()))
}

impl<T> NodeMut<'_, T> {
    /// Replaces the node's effects, which apply in order. It allocates only for a longer list than
    /// the node has had. Fails if a value is bad, a material has been freed, or there are more than 16.
    ///
    /// The first effect records the subtree again, and so does taking the last away. The node
    /// becomes a snap root, is placed on whole pixels, and sorts as one unit.
    pub fn set_effects(&mut self, effects: &[Effect]) -> Result<()> {
        Effect::check_all(effects)?;
        if self.effects() != effects {
            check_materials(&self.scene.assets.read(), effects)?;
            let own = &mut self.scene.props_mut(self.index).effects;
            effects.clone_into(&mut own.list);
            own.version = own.version.wrapping_add(1);
            self.scene.touch(self.index, dirty::PROPERTY);
        }
        Ok(())
    }

    /// Makes the subtree the shape of its parent's [`Effect::Mask`], or stops. A mask is neither
    /// drawn nor picked. Several make one shape together.
    pub fn set_masks_parent(&mut self, masks_parent: bool) {
        if self.masks_parent() != masks_parent {
            self.scene.props_mut(self.index).effects.masks_parent = masks_parent;
            self.scene.touch(self.index, dirty::PROPERTY);
        }
    }
}

macro_rules! getters {
    ($($access:ident),*) => {$(
        impl<T> $access<'_, T> {
            /// The value of [`NodeMut::set_effects`].
            pub fn effects(&self) -> &[Effect] {
                &self.scene.props_of(self.index).effects.list
            }

            /// The value of [`NodeMut::set_masks_parent`].
            pub fn masks_parent(&self) -> bool {
                self.scene.props_of(self.index).effects.masks_parent
            }
        }
    )*};
}

getters!(NodeRef, NodeMut);
