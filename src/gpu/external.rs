//! Textures of the game's own, shown as images.

use std::sync::Weak;

use parking_lot::RwLock;

use crate::assets::Store;
use crate::layout::feature;

/// How a texture's colour relates to its alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    /// Colour is multiplied by alpha, as in anything that was rendered with blending.
    Premultiplied,
    /// Colour is independent of alpha, as in a decoded PNG. It is slower to sample.
    Straight,
}

pub(super) struct External {
    /// Tells when the image has been freed.
    pub assets: Weak<RwLock<Store>>,
    pub group: wgpu::BindGroup,
    pub linear: bool,
    pub alpha: Alpha,
    pub view: wgpu::TextureView,
    /// Whether the renderer made the texture, for views to draw to.
    pub is_drawn: bool,
}

impl External {
    /// The shader features that bring its texels into a blending space.
    pub fn conversion(&self, to_linear: bool) -> u32 {
        (u32::from(to_linear && !self.linear) * feature::DECODE)
            | (u32::from(self.linear && !to_linear) * feature::ENCODE)
            | (u32::from(self.alpha == Alpha::Straight) * feature::STRAIGHT)
    }
}
