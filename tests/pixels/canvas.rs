//! The reference rasteriser: the snap rule in `f64`, and quads filled back to front on the CPU.
//!
//! It shares nothing with the shaders. Where a pixel's centre is on an edge between texels, or of a
//! quad, a GPU may take either side, so each pixel holds every colour that is right for it.

use std::fmt::Display;

use tilestage::glam::DMat2;
use tilestage::{Color, DAffine2, DVec2, PixelRect, PixelSnap, Pixels, View, dvec2};

use crate::gpu::{assert_pixels, distance};
use crate::stage::{BLACK, CLEAR};

/// How near to an edge is on it, in pixels. GPUs place vertices to 1/256.
const TIE: f64 = 1.0 / 200.0;
/// The browser's software GPU places them to 1/16, which a shader can undo only for upright edges.
const TURNED_TIE: f64 = if cfg!(target_arch = "wasm32") { TIE + 1.0 / 32.0 } else { TIE };

fn rnd(point: DVec2) -> DVec2 {
    (point + 0.5 + 1.0 / 1024.0).floor()
}

/// A camera, and the snap root that points are rounded from.
#[derive(Clone, Copy)]
pub struct Lens {
    screen_from_world: DAffine2,
    root: DVec2,
    root_px: DVec2,
}

impl Lens {
    pub fn of(view: View) -> Self {
        let linear = DMat2::from_angle(-f64::from(view.rotation)) * (view.zoom * view.scale_factor);
        let middle = view.center.map_or(DVec2::ZERO, |_| view.viewport.size().as_dvec2() / 2.0);
        let focus = view.viewport.origin().as_dvec2() + middle;
        let camera = view.center.unwrap_or_default();
        let target = view.target.unwrap_or(camera);
        Self {
            screen_from_world: DAffine2::from_mat2_translation(linear, focus - linear * camera),
            root: DVec2::ZERO,
            root_px: rnd(focus) - rnd(linear * target) - rnd(linear * (camera - target)),
        }
    }

    pub fn snapped(&self, point: DVec2) -> DVec2 {
        self.root_px + rnd(self.screen_from_world.matrix2 * (point - self.root))
    }

    /// The lens of what lies under a snap root with this origin.
    pub fn rooted_at(self, root: DVec2) -> Self {
        Self { root, root_px: self.snapped(root), ..self }
    }

    /// Whether the sides of a quad run along the screen's. Quarter turns and flips count.
    pub fn aligns(&self, world_from_unit: DAffine2) -> bool {
        let sides = self.screen_from_world.matrix2 * world_from_unit.matrix2;
        [sides.x_axis, sides.y_axis].iter().all(|side| side.abs().min_element() < 1e-4)
    }

    /// From the unit square to the screen, for a quad whose node is at `origin` in the world.
    pub fn place(&self, world_from_unit: DAffine2, origin: DVec2, snap: PixelSnap) -> DAffine2 {
        let exact = self.screen_from_world * world_from_unit;
        let origin_px = self.screen_from_world.transform_point2(origin);
        let moved = |step| DAffine2::from_translation(step) * exact;
        match (snap, self.aligns(world_from_unit)) {
            (PixelSnap::None, _) => exact,
            (_, false) => moved(self.snapped(origin) - origin_px),
            (PixelSnap::Position, true) => {
                let top_left = exact.translation;
                moved(self.snapped(origin) + rnd(top_left - origin_px) - top_left)
            }
            (PixelSnap::Geometry, true) => {
                let [corner, across, down] = [DVec2::ZERO, DVec2::X, DVec2::Y]
                    .map(|unit| self.snapped(world_from_unit.transform_point2(unit)));
                DAffine2::from_cols(across - corner, down - corner, corner)
            }
        }
    }
}

/// The least and greatest corners of the box around a quad.
fn extent(quad: DAffine2) -> (DVec2, DVec2) {
    let DMat2 { x_axis, y_axis } = quad.matrix2;
    let low = quad.translation + x_axis.min(DVec2::ZERO) + y_axis.min(DVec2::ZERO);
    (low, low + x_axis.abs() + y_axis.abs())
}

/// The nearest texel to a point given in texels.
pub fn texel(pixels: &Pixels, x: f64, y: f64) -> [u8; 4] {
    let (x, y) = ((x as u32).min(pixels.width() - 1), (y as u32).min(pixels.height() - 1));
    pixels.texels()[(y * pixels.width() + x) as usize]
}

/// A picture that starts black and blends in encoded sRGB.
pub struct Canvas {
    viewport: PixelRect,
    choices: Vec<Vec<[u8; 4]>>,
    /// Whether anything was tinted or blended, which rounds.
    rounded: bool,
}

impl Canvas {
    pub fn new(viewport: PixelRect) -> Self {
        let choices = vec![vec![BLACK]; viewport.end().element_product() as usize];
        Self { viewport, choices, rounded: false }
    }

    /// Draws a quad over the rest. `paint` gives the colour at a point of the unit square.
    pub fn fill(&mut self, quad: DAffine2, tint: Color, paint: impl Fn(f64, f64) -> [u8; 4]) {
        let (low, high) = extent(quad);
        let first = (low - 0.51 - TURNED_TIE).ceil().as_uvec2().max(self.viewport.origin());
        let end = (high + 0.51 + TURNED_TIE).floor().as_uvec2().min(self.viewport.end());
        if first.cmpge(end).any() || quad.matrix2.determinant() == 0.0 {
            return;
        }
        let (unit_from_screen, width) = (quad.inverse(), self.viewport.end().x);
        let DMat2 { x_axis, y_axis } = unit_from_screen.matrix2;
        let is_upright =
            [x_axis, y_axis].iter().all(|axis| axis.abs().min_element() < 1e-5 * axis.length());
        let tie = if is_upright { TIE } else { TURNED_TIE };
        let (reach, mut sources) = ((x_axis.abs() + y_axis.abs()) * tie, Vec::new());
        for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
            let low = unit_from_screen.transform_point2(dvec2(x.into(), y.into()) + 0.5) - reach;
            // The corners of a box around the centre. If they differ, slivers may lie between them.
            for steps in if tie > TIE { [4, 32] } else { [1, 6] } {
                sources.clear();
                for probe in 0..(steps + 1) * (steps + 1) {
                    let part = |step: u32| 2.0 * f64::from(step) / f64::from(steps);
                    let u = low.x + reach.x * part(probe % (steps + 1));
                    let v = low.y + reach.y * part(probe / (steps + 1));
                    let inside = u.min(v) >= 0.0 && u.max(v) < 1.0;
                    let source = if inside { paint(u, v) } else { CLEAR };
                    if !sources.contains(&source) {
                        sources.push(source);
                    }
                }
                if sources.len() == 1 {
                    break;
                }
            }
            self.blend((y * width + x) as usize, &sources, tint);
        }
    }

    fn blend(&mut self, index: usize, sources: &[[u8; 4]], tint: Color) {
        let below = std::mem::take(&mut self.choices[index]);
        let above = &mut self.choices[index];
        for &source in sources {
            match source[3] {
                0 => above.extend(&below),
                255 if tint == Color::WHITE => above.push(source),
                _ => {
                    self.rounded = true;
                    above.extend(below.iter().map(|&below| over(source, tint, below)));
                }
            }
        }
        if above.len() > 1 {
            above.sort_unstable();
            above.dedup();
        }
    }

    /// Asserts that each pixel of `found` is one of those that are right.
    #[track_caller]
    pub fn assert_matches(&self, found: &Pixels, what: impl Display) {
        assert_eq!(found.size(), self.viewport.end(), "{what}: the sizes differ");
        assert!(self.choices.iter().any(|own| own != &[BLACK]), "{what}: nothing is in view");
        assert_pixels(found, if self.rounded { 2 } else { 0 }, what, |x, y| {
            let index = (y * found.width() + x) as usize;
            match self.choices[index][..] {
                [only] => Some(only),
                ref all => all.iter().copied().min_by_key(|&c| distance(c, found.texels()[index])),
            }
        });
    }
}

fn over(source: [u8; 4], tint: Color, below: [u8; 4]) -> [u8; 4] {
    let (alpha, tint) = (f32::from(source[3]) / 255.0 * tint.a, tint.to_array());
    let mix = |i: usize| {
        (f32::from(source[i]) * tint[i] * alpha + f32::from(below[i]) * (1.0 - alpha)).round() as u8
    };
    [mix(0), mix(1), mix(2), 255]
}
