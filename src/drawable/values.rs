//! The properties that games change every frame. They are kept apart from the rest, which are five
//! times as large, so that changing them for a crowd reads little memory.

use glam::{DAffine2, DMat2, Vec2, Vec4, dvec2};

use crate::error::check;
use crate::math::quick_sin_cos;
use crate::{Color, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Values {
    pub rotation: f32,
    pub scale: Vec2,
    pub skew: Vec2,
    pub pivot: Vec2,
    pub opacity: f32,
    pub tint: Color,
    pub self_tint: Color,
    pub params: Vec4,
}

impl Default for Values {
    fn default() -> Self {
        Self {
            rotation: 0.0,
            scale: Vec2::ONE,
            skew: Vec2::ZERO,
            pivot: Vec2::ZERO,
            opacity: 1.0,
            tint: Color::WHITE,
            self_tint: Color::WHITE,
            params: Vec4::ZERO,
        }
    }
}

impl Values {
    /// Scale, then skew and rotation.
    #[inline(always)]
    pub fn linear(&self) -> DMat2 {
        if self.rotation == 0.0 && self.skew == Vec2::ZERO {
            return DMat2::from_diagonal(self.scale.as_dvec2());
        }
        let (sin_x, cos_x) = quick_sin_cos(self.rotation + self.skew.y);
        let (sin_y, cos_y) = if self.skew == Vec2::ZERO {
            (sin_x, cos_x)
        } else {
            quick_sin_cos(self.rotation - self.skew.x)
        };
        let scale = self.scale.as_dvec2();
        DMat2::from_cols(dvec2(cos_x, sin_x) * scale.x, dvec2(-sin_y, cos_y) * scale.y)
    }

    /// From the node's space to its parent's.
    pub fn parent_from_local(&self, position: Vec2) -> DAffine2 {
        let linear = self.linear();
        DAffine2::from_mat2_translation(
            linear,
            position.as_dvec2() - linear * self.pivot.as_dvec2(),
        )
    }

    pub fn check(&self) -> Result<()> {
        check::finite("rotation", &[self.rotation])?;
        check::finite("scale", &self.scale.to_array())?;
        check::finite("skew", &self.skew.to_array())?;
        check::finite("pivot", &self.pivot.to_array())?;
        check::color("tint", self.tint)?;
        check::color("tint", self.self_tint)?;
        check::finite("opacity", &[self.opacity])?;
        check::finite("parameters", self.params.as_ref())
    }
}
