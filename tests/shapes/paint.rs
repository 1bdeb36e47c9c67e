//! Colours, gradients and shadows.

use tilestage::wgpu::TextureFormat;
use tilestage::{Color, Gradient, Node, Pixels, Shadow, Shape, Target, Vec2, vec2};

use crate::gpu::{Rig, assert_pixels, distance};
use crate::{alphas, centre, draw, grey, scene_of, view};

/// A shape over black: blended in encoded sRGB, then in linear light.
fn in_both_spaces(shape: Node<Shape>) -> [Pixels; 2] {
    let (mut scene, _) = scene_of(shape);
    let view = view(&scene);
    [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb].map(|format| {
        Rig::new().with_target(Target::new(format)).with_clear(Color::BLACK).draw(&mut scene, view)
    })
}

#[test]
fn fill_border_and_shadow_are_tinted_and_blended_in_the_targets_space() {
    let [fill, border, shade] = [0xc08040, 0x2060e0, 0x50d090].map(Color::hex);
    let shadow = Shadow::new(vec2(0.0, 40.0), 0.0, shade);
    for (tint, opacity) in [(Color::WHITE, 1.0), (Color::hex(0xe0a070), 0.5)] {
        for shape in [Shape::rect(60.0, 60.0), Shape::circle(30.0).anchor(0.0, 0.0)] {
            let shape = shape.fill(fill).border(6.0, border).shadow(shadow);
            let [encoded, linear] = in_both_spaces(shape.tint(tint).opacity(opacity));
            // The shadow lies under the first place too, and must not show through.
            for (y, color) in [(45, fill), (57, border), (80, shade)] {
                let product =
                    |a: [f32; 4], b: [f32; 4]| [0, 1, 2].map(|at| a[at] * b[at] * opacity);
                let [r, g, b] = product(color.to_array(), tint.to_array());
                assert!(
                    distance(encoded.get(30, y).unwrap(), Color::srgb(r, g, b).to_rgba8()) <= 1
                );
                let [r, g, b] = product(color.to_linear(), tint.to_linear());
                assert!(
                    distance(linear.get(30, y).unwrap(), Color::linear(r, g, b).to_rgba8()) <= 1
                );
            }
        }
    }
}

#[test]
fn a_gradient_has_the_same_colours_on_any_target() {
    let stops = [(0.9, 0.2), (0.1, 0.0), (0.5, 1.0), (0.5, 0.6)];
    let stops = stops.map(|(offset, level)| (offset, Color::srgb(level, level, level)));
    let level = |offset: f32| match offset {
        ..0.5 => ((offset - 0.1) / 0.4).max(0.0),
        _ => (0.6 - (offset - 0.5)).max(0.2),
    };
    let linear = Gradient::linear(vec2(0.25, 0.0), vec2(0.75, 1.0), stops);
    let along: fn(Vec2) -> f32 = |p| (p - vec2(0.25, 0.0)).dot(vec2(0.5, 1.0)) / 1.25;
    let radial = Gradient::radial(vec2(0.4, 0.5), 0.6, stops);
    for (gradient, offset) in [(linear, along), (radial, |p| p.distance(vec2(0.4, 0.5)) / 0.6)] {
        let corners = [(0.0, 0.0), (128.0, 0.0), (128.0, 64.0), (0.0, 64.0)];
        for shape in [Shape::rect(128.0, 64.0), Shape::polygon(corners)] {
            for found in in_both_spaces(shape.fill(gradient.clone())) {
                assert_pixels(&found, 1, format!("{gradient:?}"), |x, y| {
                    let offset = offset(centre(x, y) / vec2(128.0, 64.0));
                    (y < 64 && (offset - 0.5).abs() > 1e-4).then(|| grey(level(offset)))
                });
            }
        }
    }
}

#[test]
fn a_fade_to_transparent_does_not_darken() {
    let fade = Gradient::horizontal(Color::WHITE, Color::TRANSPARENT);
    let [found, _] = in_both_spaces(Shape::rect(128.0, 128.0).fill(fade));
    assert_pixels(&found, 1, "a fade", |x, y| Some(grey(1.0 - centre(x, y).x / 128.0)));
}

#[test]
fn a_rectangles_shadow_is_its_gaussian_blur() {
    let offset = vec2(0.0, 200.0);
    for (radius, blur, spread) in [(0.0, 12.0, 0.0), (14.0, 8.0, 4.0), (9.0, 24.0, -3.0)] {
        let shadow = Shadow::new(offset, blur, Color::WHITE).spread(spread);
        let shape = Shape::rect(44.0, 30.0).radius(radius).shadow(shadow);
        let found = alphas(&draw(shape.position(vec2(42.0, 49.0) - offset), 1.0));
        let size = vec2(44.0, 30.0) + spread * 2.0;
        let (scene, caster) = scene_of(Shape::rect(size.x, size.y).radius(radius + spread));
        let caster = scene.get(caster).unwrap();
        let points = (0..128 * 128).map(|at| centre(at % 128, at / 128) * 0.5);
        let points: Vec<_> = points.filter(|&point| caster.contains(point)).collect();
        let variance = blur * blur / 4.0;
        assert_pixels(&found, 3, blur, |x, y| {
            let p = centre(x, y) - (64.0 - size * 0.5);
            let weights = points.iter().map(|at| (-at.distance_squared(p) / variance / 2.0).exp());
            (x % 5 == 0 && y % 5 == 0)
                .then(|| grey(weights.sum::<f32>() * 0.25 / (std::f32::consts::TAU * variance)))
        });
    }
}

#[test]
fn a_strokes_shadow_is_its_blur_along_every_piece() {
    let shadow = Shadow::new(vec2(30.0, -30.0), 8.0, Color::WHITE);
    let line = Shape::line(Vec2::splat(-500.0), Vec2::splat(500.0)).width(6.0);
    let found = alphas(&draw(line.shadow(shadow), 1.0));
    assert_pixels(&found, 2, "a line", |x, y| {
        let across = (x as f32 - y as f32) / 2f32.sqrt();
        let weight = |step| {
            let gap = across - shadow.offset.length() + (step as f32 + 0.5) * 0.1;
            (-gap * gap / 32.0).exp() * 0.1 / (std::f32::consts::TAU * 16.0).sqrt()
        };
        Some(grey((-30..30).map(weight).sum::<f32>() + (3.5 - across.abs()).max(0.0)))
    });
}
