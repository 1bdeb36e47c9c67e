//! Changes of colour that are one matrix.

use glam::{Mat3, Mat4, Vec3, Vec4};

use crate::error::check;
use crate::{Color, Result};

/// How much red, green and blue count toward brightness, by Rec. 709.
const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// Turns a colour into `matrix * colour + offset`, for [`Effect::Recolor`](crate::Effect::Recolor).
///
/// It works on sRGB-encoded channels with straight alpha, so it looks the same on every target.
/// Clear pixels stay clear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorMatrix {
    /// Its columns are what red, green, blue and alpha each become.
    pub matrix: Mat4,
    /// What is added after that.
    pub offset: Vec4,
}

impl ColorMatrix {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { matrix: Mat4::IDENTITY, offset: Vec4::ZERO };

    /// From the rows that give red, green, blue and alpha, each with its offset last, as in SVG.
    pub fn from_rows(rows: [[f32; 5]; 4]) -> Self {
        let [r, g, b, a, offset] = std::array::from_fn(|at| rows.map(|row| row[at]).into());
        Self { matrix: Mat4::from_cols(r, g, b, a), offset }
    }

    /// 0 is grey, 1 changes nothing, and more is more vivid.
    pub fn saturation(amount: f32) -> Self {
        Self::of(grey(Vec3::ONE) * (1.0 - amount) + Mat3::IDENTITY * amount, Vec3::ZERO)
    }

    /// Brightness alone, in shades of one colour. White gives grey, and `0xffe0b0` an old photograph.
    pub fn monochrome(color: Color) -> Self {
        Self::of(grey(Vec3::new(color.r, color.g, color.b)), Vec3::ZERO)
    }

    /// Turns hues by an angle in radians. A third of a turn takes red to green.
    pub fn hue(angle: f32) -> Self {
        Self::of(Mat3::from_axis_angle(Vec3::ONE.normalize(), angle), Vec3::ZERO)
    }

    /// 0 is black, and 1 changes nothing.
    pub fn brightness(amount: f32) -> Self {
        Self::of(Mat3::IDENTITY * amount, Vec3::ZERO)
    }

    /// 0 is mid grey, and 1 changes nothing.
    pub fn contrast(amount: f32) -> Self {
        Self::of(Mat3::IDENTITY * amount, Vec3::splat((1.0 - amount) * 0.5))
    }

    /// The negative.
    pub fn inverted() -> Self {
        Self::contrast(-1.0)
    }

    /// This change and then another, at the cost of one.
    pub fn then(self, next: Self) -> Self {
        Self { matrix: next.matrix * self.matrix, offset: next.matrix * self.offset + next.offset }
    }

    fn of(matrix: Mat3, offset: Vec3) -> Self {
        Self { matrix: Mat4::from_mat3(matrix), offset: offset.extend(0.0) }
    }

    pub(super) fn check(&self) -> Result<()> {
        check::finite("a colour matrix", &self.matrix.to_cols_array())?;
        check::finite("a colour matrix", &self.offset.to_array())
    }
}

fn grey(shade: Vec3) -> Mat3 {
    Mat3::from_cols(shade * LUMA.x, shade * LUMA.y, shade * LUMA.z)
}
