//! Effects by their definitions, on the CPU.

use tilestage::glam::{Vec3, Vec4};
use tilestage::{Color, ColorMatrix, Pixels};

use crate::gpu::assert_pixels;

/// A picture of premultiplied colours in the blending space. Outside it, all is clear.
#[derive(Clone)]
pub struct Model {
    size: [i32; 2],
    colors: Vec<Vec4>,
    pub linear: bool,
}

impl Model {
    pub fn clear(width: i32, height: i32, linear: bool) -> Self {
        Self { size: [width, height], colors: vec![Vec4::ZERO; (width * height) as usize], linear }
    }

    pub fn at(&self, x: i32, y: i32) -> Vec4 {
        let inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        if inside { self.colors[(y * self.size[0] + x) as usize] } else { Vec4::ZERO }
    }

    pub fn map(&self, color: impl Fn(i32, i32) -> Vec4) -> Self {
        let [width, height] = self.size;
        Self {
            colors: (0..width * height).map(|at| color(at % width, at / width)).collect(),
            ..*self
        }
    }

    pub fn color(&self, color: Color) -> Vec4 {
        let color = Vec4::from(if self.linear { color.to_linear() } else { color.to_array() });
        color.with_w(1.0) * color.w
    }

    /// With a box on top, from its left, top, width and height.
    pub fn paint(&self, color: Color, [left, top, width, height]: [i32; 4]) -> Self {
        let color = self.color(color);
        let holds = |x, y| (left..left + width).contains(&x) && (top..top + height).contains(&y);
        self.map(|x, y| if holds(x, y) { color } else { Vec4::ZERO }).over(self)
    }

    pub fn over(&self, back: &Self) -> Self {
        self.map(|x, y| self.at(x, y) + back.at(x, y) * (1.0 - self.at(x, y).w))
    }

    pub fn faded(&self, opacity: f32) -> Self {
        self.map(|x, y| self.at(x, y) * opacity)
    }

    pub fn moved(&self, right: i32, down: i32) -> Self {
        self.map(|x, y| self.at(x - right, y - down))
    }

    pub fn blurred(&self, sigma: f32) -> Self {
        let radius = (sigma * 4.0).ceil() as i32;
        let weight = |step: i32| (-0.5 * (step as f32 / sigma).powi(2)).exp();
        let weights: Vec<_> = (-radius..=radius).map(|step| (step, weight(step))).collect();
        let total: f32 = weights.iter().map(|it| it.1).sum();
        [(1, 0), (0, 1)].into_iter().fold(self.clone(), |from, (right, down)| {
            let part = |x, y, (step, weight)| from.at(x + step * right, y + step * down) * weight;
            from.map(|x, y| weights.iter().map(|&it| part(x, y, it)).sum::<Vec4>() / total)
        })
    }

    /// The pixels within `width` of an opaque one.
    pub fn grown(&self, width: f32, square: bool) -> Self {
        let radius = width.ceil() as i32;
        let steps = || (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| (x, y)));
        let apart = |x: f32, y: f32| if square { x.abs().max(y.abs()) } else { x.hypot(y) };
        self.map(|x, y| {
            let found = steps().filter(|step| self.at(x + step.0, y + step.1).w == 1.0);
            let nearest = found.map(|(x, y)| apart(x as f32, y as f32)).fold(f32::MAX, f32::min);
            Vec4::splat((width + 1.0 - nearest).clamp(0.0, 1.0))
        })
    }

    /// Its shape in one colour.
    pub fn filled(&self, color: Color) -> Self {
        let color = self.color(color);
        self.map(|x, y| color * self.at(x, y).w)
    }

    /// With straight alpha, in sRGB.
    pub fn straight(&self, x: i32, y: i32) -> Vec4 {
        let color = self.at(x, y);
        self.encoded(color.truncate() / color.w.max(1e-9)).extend(color.w)
    }

    pub fn recolored(&self, change: ColorMatrix) -> Self {
        self.map(|x, y| {
            let new = change.matrix * self.straight(x, y) + change.offset;
            let [r, g, b, a] = new.clamp(Vec4::ZERO, Vec4::ONE).to_array();
            self.color(Color { r, g, b, a: if self.at(x, y).w > 0.0 { a } else { 0.0 } })
        })
    }

    /// Over `back`, by the W3C's general formula with `mix` as its function of backdrop and source.
    pub fn blended(&self, back: &Self, mix: impl Fn(f32, f32) -> f32) -> Self {
        self.map(|x, y| {
            let (source, back) = (self.at(x, y), back.at(x, y));
            let straight = |color: Vec4, channel: usize| color[channel] / color.w.max(1e-9);
            let mixed = [0, 1, 2].map(|it| mix(straight(back, it), straight(source, it)));
            source * (1.0 - back.w)
                + back * (1.0 - source.w)
                + Vec3::from(mixed).extend(1.0) * source.w * back.w
        })
    }

    fn encoded(&self, color: Vec3) -> Vec3 {
        let Color { r, g, b, .. } = Color::linear(color.x, color.y, color.z);
        if self.linear { Vec3::new(r, g, b) } else { color }
    }

    /// Asserts that a picture shows this over an opaque colour.
    #[track_caller]
    pub fn assert_on(
        &self,
        clear: Color,
        found: &Pixels,
        levels: u8,
        what: impl std::fmt::Display,
    ) {
        let shown = self.over(&self.map(|_, _| self.color(clear)));
        assert_pixels(found, levels, what, |x, y| {
            let color = self.encoded(shown.at(x as i32, y as i32).truncate());
            Some(Color::srgb(color.x, color.y, color.z).to_rgba8())
        });
    }
}
