//! Products of tints, kept for both blending spaces so that a recording suits any target.

use glam::Vec3;
use half::f16;

use crate::Color;
use crate::layout::Texel;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tint {
    encoded: Vec3,
    /// Only where two colours were multiplied: otherwise it follows from `encoded`.
    linear: Option<Vec3>,
    pub alpha: f32,
}

impl Default for Tint {
    fn default() -> Self {
        Self::WHITE
    }
}

impl Tint {
    pub const WHITE: Self = Self { encoded: Vec3::ONE, linear: None, alpha: 1.0 };

    #[inline]
    pub fn of(color: Color, opacity: f32) -> Self {
        let alpha = color.a.min(1.0) * opacity.clamp(0.0, 1.0);
        Self { encoded: Vec3::new(color.r, color.g, color.b), linear: None, alpha }
    }

    #[inline]
    pub fn times(self, other: Self) -> Self {
        let linear = match (self.is_white(), other.is_white()) {
            (true, _) => other.linear,
            (_, true) => self.linear,
            _ => Some(self.linear() * other.linear()),
        };
        Self { encoded: self.encoded * other.encoded, linear, alpha: self.alpha * other.alpha }
    }

    /// As sRGB bytes, unless it is too bright or is a product.
    #[inline]
    pub fn bytes(self) -> Option<u32> {
        let Vec3 { x, y, z } = self.encoded;
        let fits = self.linear.is_none() && self.encoded.max_element() <= 1.0;
        fits.then(|| u32::from_le_bytes(Color::srgb(x, y, z).with_alpha(self.alpha).to_rgba8()))
    }

    /// The same, if a record with the `old` bytes would stay as opaque or translucent as it is.
    #[inline]
    pub fn bytes_in_place_of(self, old: u32) -> Option<u32> {
        let (new, was_opaque) =
            (if self == Self::WHITE { u32::MAX } else { self.bytes()? }, old >> 24 == 255);
        (was_opaque == (self.alpha >= 1.0) && was_opaque == (new >> 24 == 255)).then_some(new)
    }

    /// Seven half floats: encoded red, green and blue, alpha, then the linear three.
    pub fn texel(self) -> Texel {
        let half = |value: f32| u32::from(f16::from_f32(value.min(f16::MAX.to_f32())).to_bits());
        let pair = |low, high| half(low) | (half(high) << 16);
        let (encoded, linear) = (self.encoded, self.linear());
        [
            pair(encoded.x, encoded.y),
            pair(encoded.z, self.alpha),
            pair(linear.x, linear.y),
            half(linear.z),
        ]
    }

    #[inline]
    fn is_white(self) -> bool {
        self.encoded == Vec3::ONE && self.linear.is_none()
    }

    pub fn linear(self) -> Vec3 {
        self.linear.unwrap_or_else(|| self.encoded.map(crate::color::decode))
    }
}
