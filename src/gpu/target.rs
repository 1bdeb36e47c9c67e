//! The kind of target that is drawn to.

use wgpu::TextureFormat;

use crate::{Color, View};

/// The first two also stand in for any other that blends as they do.
const PICTURE_FORMATS: [TextureFormat; 5] = [
    TextureFormat::Rgba8Unorm,
    TextureFormat::Rgba16Float,
    TextureFormat::Rgba8UnormSrgb,
    TextureFormat::Bgra8Unorm,
    TextureFormat::Bgra8UnormSrgb,
];

/// The attachments of the pass that a frame is rendered into.
///
/// Blending happens in linear light for an `*Srgb` or float format, and in encoded sRGB for any
/// other. The default is `Rgba8Unorm`, which blends as Tiled, LDtk and Aseprite do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The format of the colour attachment's view.
    pub format: TextureFormat,
    /// Samples per pixel. The default is 1.
    pub samples: u32,
    /// The format of the pass's depth attachment, if it has one. Nodes use it as their [`DepthMode`](crate::DepthMode) says.
    pub depth: Option<TextureFormat>,
}

impl Default for Target {
    fn default() -> Self {
        Self::new(TextureFormat::Rgba8Unorm)
    }
}

impl Target {
    /// One colour attachment, with one sample and no depth.
    pub const fn new(format: TextureFormat) -> Self {
        Self { format, samples: 1, depth: None }
    }

    /// The same, multisampled.
    pub const fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// The same, with a depth attachment.
    pub const fn with_depth(self, format: TextureFormat) -> Self {
        Self { depth: Some(format), ..self }
    }

    /// Whether it blends in linear light.
    pub fn blends_linear(&self) -> bool {
        holds_linear(self.format)
    }

    /// The kind of render images and cached pictures that are shown on it. Where it can, that has the
    /// same format, so that the same pipelines serve, the game's own too.
    pub(super) fn for_pictures(&self) -> Self {
        Self::new(PICTURE_FORMATS[usize::from(self.picture_kind())])
    }

    /// Tells apart targets that cannot share pictures.
    pub(super) fn picture_kind(&self) -> u8 {
        let own = PICTURE_FORMATS.iter().position(|&format| format == self.format);
        own.map_or(u8::from(self.blends_linear()), |index| index as u8)
    }

    /// The kind that a view draws on ahead of it: with samples and depth if it has them, unless the
    /// view is for an image.
    pub(super) fn ahead_for(&self, view: &View) -> Self {
        let is_shown = view.image.is_none();
        // Every device has four.
        let samples = if is_shown && self.samples > 1 { 4 } else { 1 };
        Self { samples, depth: self.depth.filter(|_| is_shown), ..self.for_pictures() }
    }

    /// The value to clear it with, so that it shows `color`.
    pub fn clear_color(&self, color: Color) -> wgpu::Color {
        let [r, g, b, a] =
            if self.blends_linear() { color.to_linear() } else { color.to_array() }.map(f64::from);
        wgpu::Color { r: r * a, g: g * a, b: b * a, a }
    }
}

/// Whether shaders read and write linear light in this format.
pub(super) fn holds_linear(format: TextureFormat) -> bool {
    use TextureFormat::{Rg11b10Ufloat, Rgb9e5Ufloat, Rgba16Float, Rgba32Float};
    format.is_srgb() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat | Rgb9e5Ufloat)
}
