//! Colours, and the two spaces in which they blend.

/// A colour with straight alpha, held as sRGB-encoded floats.
///
/// Channels may exceed 1, which brightens when used as a tint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// Red, sRGB-encoded.
    pub r: f32,
    /// Green, sRGB-encoded.
    pub g: f32,
    /// Blue, sRGB-encoded.
    pub b: f32,
    /// Alpha, from 0 (clear) to 1 (opaque).
    pub a: f32,
}

impl Color {
    /// Opaque white: the tint that changes nothing.
    pub const WHITE: Self = Self::srgb(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::srgb(0.0, 0.0, 0.0);
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::BLACK.with_alpha(0.0);

    /// An opaque colour from sRGB-encoded floats.
    pub const fn srgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// An opaque colour from linear-light floats.
    pub fn linear(r: f32, g: f32, b: f32) -> Self {
        Self::srgb(encode(r), encode(g), encode(b))
    }

    /// An opaque colour from sRGB bytes, as an image editor shows them.
    pub const fn rgb8(r: u8, g: u8, b: u8) -> Self {
        Self::rgba8(r, g, b, 255)
    }

    /// A colour from sRGB bytes and straight alpha.
    pub const fn rgba8(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self::srgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
            .with_alpha(a as f32 / 255.0)
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The colour that lies `part` of the way to `other`, from 0 to 1. They mix as premultiplied
    /// sRGB, as the stops of a gradient do.
    ///
    /// ```
    /// use tilestage::Color;
    ///
    /// assert_eq!(Color::BLACK.mix(Color::WHITE, 0.25), Color::srgb(0.25, 0.25, 0.25));
    /// assert_eq!(Color::WHITE.mix(Color::TRANSPARENT, 0.5), Color::WHITE.with_alpha(0.5));
    /// ```
    pub fn mix(self, other: Self, part: f32) -> Self {
        let a = self.a + (other.a - self.a) * part;
        let share = if a > 0.0 { other.a * part / a } else { part };
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self { r: mix(self.r, other.r), g: mix(self.g, other.g), b: mix(self.b, other.b), a }
    }

    /// Red, green and blue in linear light, and straight alpha.
    pub fn to_linear(self) -> [f32; 4] {
        [decode(self.r), decode(self.g), decode(self.b), self.a]
    }

    /// The nearest sRGB bytes, with straight alpha.
    #[inline]
    pub fn to_rgba8(self) -> [u8; 4] {
        self.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
    }

    /// Red, green, blue and alpha as they are held.
    #[inline]
    pub const fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

/// sRGB-encoded to linear light.
pub(crate) fn decode(value: f32) -> f32 {
    match value {
        1.0 => 1.0,
        ..=0.04045 => value / 12.92,
        _ => ((value + 0.055) / 1.055).powf(2.4),
    }
}

/// Linear light to sRGB-encoded.
pub(crate) fn encode(value: f32) -> f32 {
    match value {
        1.0 => 1.0,
        ..=0.003_130_8 => value * 12.92,
        _ => 1.055 * value.powf(1.0 / 2.4) - 0.055,
    }
}
