//! How images are sampled, and the two looks that most games want.

use crate::PixelSnap;

/// How texels become pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextureFilter {
    /// The nearest texel: hard edges.
    #[default]
    Nearest,
    /// A blend of the four nearest texels.
    Linear,
}

/// How an image is sampled. The default is nearest, without mipmaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampling {
    /// The filter.
    pub filter: TextureFilter,
    /// Whether a shrunken image is averaged, so that it does not sparkle. Costs a third more memory.
    pub mipmaps: bool,
}

impl Sampling {
    /// Nearest, without mipmaps.
    pub const NEAREST: Self = Self { filter: TextureFilter::Nearest, mipmaps: false };
    /// Linear, without mipmaps.
    pub const LINEAR: Self = Self { filter: TextureFilter::Linear, mipmaps: false };

    /// The same filter, with mipmaps.
    pub const fn with_mipmaps(self) -> Self {
        Self { mipmaps: true, ..self }
    }
}

/// The defaults of an [`Assets`](crate::Assets) and of the scenes made from it.
///
/// `Preset::default()` samples nearest, and neither snaps nor anti-aliases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preset {
    /// The sampling of images added without one of their own.
    pub sampling: Sampling,
    /// The snap mode of nodes that neither set nor inherit one.
    pub snap: PixelSnap,
    /// Whether the edges of rotated quads are anti-aliased, without MSAA. They fade outward over
    /// one pixel, so that neighbours stay joined.
    pub smooth_edges: bool,
}

impl Preset {
    /// Hard texels on whole pixels: nearest sampling and [`PixelSnap::Geometry`].
    pub const fn pixel_art() -> Self {
        Self { sampling: Sampling::NEAREST, snap: PixelSnap::Geometry, smooth_edges: false }
    }

    /// For painted art: linear sampling, mipmaps and anti-aliased edges, with no snapping.
    pub const fn smooth() -> Self {
        let sampling = Sampling::LINEAR.with_mipmaps();
        Self { sampling, snap: PixelSnap::None, smooth_edges: true }
    }
}
