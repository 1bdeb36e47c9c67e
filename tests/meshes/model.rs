//! The lighting formulas of the manual.

use tilestage::{Color, Vec3};

pub fn linear(color: Color) -> Vec3 {
    Vec3::from_slice(&color.to_linear())
}

pub fn bytes(light: Vec3) -> [u8; 4] {
    Color::linear(light.x, light.y, light.z).to_rgba8()
}

/// A light in the world, with its colour in linear light.
#[derive(Clone, Copy)]
pub enum Lamp {
    Ambient(Vec3),
    /// The way that it travels.
    Directional(Vec3, Vec3),
    /// Its position and radius.
    Point(Vec3, Vec3, f32),
}

#[derive(Clone, Copy)]
pub struct Patch {
    pub point: Vec3,
    pub normal: Vec3,
    pub color: Vec3,
    /// A mesh's metalness and roughness, and the way to the eye.
    pub finish: Option<(f32, f32, Vec3)>,
}

impl Patch {
    /// Of a sprite or tile with no normal map.
    pub fn flat(point: Vec3, color: Color) -> Self {
        Self { point, normal: Vec3::NEG_Z, color: linear(color), finish: None }
    }

    pub fn under(self, lamps: &[Lamp]) -> Vec3 {
        let of = |lamp: &Lamp| match *lamp {
            Lamp::Ambient(light) => light * self.color,
            Lamp::Directional(light, way) => light * self.reflects(-way.normalize()),
            Lamp::Point(light, at, radius) => {
                let fade = (1.0 - (at.distance(self.point) / radius).powi(2)).max(0.0).powi(2);
                light * fade * self.reflects((at - self.point).normalize())
            }
        };
        lamps.iter().map(of).sum()
    }

    fn reflects(self, to_light: Vec3) -> Vec3 {
        let facing = self.normal.dot(to_light).max(0.0);
        let Some((metalness, roughness, to_eye)) = self.finish else { return self.color * facing };
        let (half, alpha) = ((to_light + to_eye).normalize(), (roughness * roughness).max(0.01));
        let seen = self.normal.dot(to_eye).max(1e-3);
        let spread =
            (alpha / (self.normal.dot(half).powi(2) * (alpha * alpha - 1.0) + 1.0)).powi(2);
        let shadowing = 0.5 / (2.0 * facing * seen * (1.0 - alpha) + (facing + seen) * alpha);
        let head_on = Vec3::splat(0.04).lerp(self.color, metalness);
        let fresnel = head_on.lerp(Vec3::ONE, (1.0 - to_eye.dot(half)).powi(5));
        (self.color * (1.0 - metalness) + fresnel * spread * shadowing) * facing
    }
}
