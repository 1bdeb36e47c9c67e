//! Aseprite's blend modes, on straight sRGB bytes.
//!
//! They are those of SVG compositing, with addition, subtraction and division. Where the backdrop
//! is translucent, Aseprite fades a mode towards normal by a rule of its own.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{IVec3, Vec3, vec3};

/// The product of two fractions of 255.
pub(super) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

pub(super) fn blend(mode: BlendMode, below: [u8; 4], above: [u8; 4], opacity: u8) -> [u8; 4] {
    let rgb = |[r, g, b, _]: [u8; 4]| IVec3::new(r.into(), g.into(), b.into());
    let cover = multiply(above[3], opacity);
    if cover == 0 {
        return below;
    }
    let alpha = below[3] - multiply(below[3], cover) + cover;
    let over =
        |color: IVec3| rgb(below) + (color - rgb(below)) * i32::from(cover) / i32::from(alpha);
    let mut color = over(rgb(above));
    if !matches!(mode, BlendMode::Normal) {
        let mixed = mix(mode, rgb(below).as_vec3() / 255.0, rgb(above).as_vec3() / 255.0);
        let mixed = over((mixed.clamp(Vec3::ZERO, Vec3::ONE) * 255.0).round().as_ivec3());
        let [backdrop, cover] = [below[3], cover].map(|byte| f32::from(byte) / 255.0);
        let share = 1.0 - (1.0 - backdrop) * (1.0 - backdrop * cover);
        color = color.as_vec3().lerp(mixed.as_vec3(), share).round().as_ivec3();
    }
    [color.x as u8, color.y as u8, color.z as u8, alpha]
}

/// The colour where the source `s` lies on the backdrop `b`, both opaque. It is yet to be clamped.
fn mix(mode: BlendMode, b: Vec3, s: Vec3) -> Vec3 {
    let each = |rule: fn(f32, f32) -> f32| vec3(rule(b.x, s.x), rule(b.y, s.y), rule(b.z, s.z));
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => s,
        BlendMode::Multiply => b * s,
        BlendMode::Screen => b + s - b * s,
        BlendMode::Overlay => each(|b, s| hard_light(s, b)),
        BlendMode::Darken => b.min(s),
        BlendMode::Lighten => b.max(s),
        BlendMode::ColorDodge => each(|b, s| divide(b, 1.0 - s)),
        BlendMode::ColorBurn => each(|b, s| 1.0 - divide(1.0 - b, s)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => (b - s).abs(),
        BlendMode::Exclusion => b + s - 2.0 * b * s,
        BlendMode::Hue => with_luminosity(with_saturation(s, saturation(b)), luminosity(b)),
        BlendMode::Saturation => with_luminosity(with_saturation(b, saturation(s)), luminosity(b)),
        BlendMode::Color => with_luminosity(s, luminosity(b)),
        BlendMode::Luminosity => with_luminosity(b, luminosity(s)),
        BlendMode::Addition => b + s,
        BlendMode::Subtract => b - s,
        BlendMode::Divide => each(divide),
    }
}

/// At most 1, and 0 for 0 over 0.
fn divide(a: f32, b: f32) -> f32 {
    if a == 0.0 { 0.0 } else { (a / b).min(1.0) }
}

fn hard_light(b: f32, s: f32) -> f32 {
    if s < 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) }
}

fn soft_light(b: f32, s: f32) -> f32 {
    let lightest = if b > 0.25 { b.sqrt() } else { b * (4.0 + b * (16.0 * b - 12.0)) };
    let goal = if s > 0.5 { lightest } else { b * b };
    b + (goal - b) * (2.0 * s - 1.0).abs()
}

fn luminosity(color: Vec3) -> f32 {
    color.dot(vec3(0.3, 0.59, 0.11))
}

fn saturation(color: Vec3) -> f32 {
    color.max_element() - color.min_element()
}

fn with_saturation(color: Vec3, wanted: f32) -> Vec3 {
    (color - color.min_element()) * wanted / saturation(color).max(1e-6)
}

/// What would leave the range is drawn towards grey.
fn with_luminosity(color: Vec3, wanted: f32) -> Vec3 {
    let tone = color - luminosity(color);
    let room = |room: f32, used: f32| if used > room.max(1e-6) { room / used } else { 1.0 };
    wanted + tone * room(wanted, -tone.min_element()).min(room(1.0 - wanted, tone.max_element()))
}
