//! Colour and alpha, in both blending spaces.

use tilestage::wgpu::TextureFormat;
use tilestage::{
    Alpha, Color, Container, PixelSnap, Pixels, RetainedContainer, Sampling, Scene, Sprite, Target,
    Vec2, View,
};

use crate::gpu::assert_pixels;
use crate::stage::*;

const ENCODED: Target = Target::new(TextureFormat::Rgba8Unorm);
const LINEAR: Target = Target::new(TextureFormat::Rgba8UnormSrgb);

#[test]
fn filtering_leaves_no_dark_fringe() {
    for target in [ENCODED, LINEAR] {
        for (sampling, scale) in [(Sampling::LINEAR, 8.0), (Sampling::LINEAR.with_mipmaps(), 0.3)] {
            let mut stage = Stage::sampling(sampling, PixelSnap::None);
            stage.rig.target = target;
            let stripes = Pixels::from_fn(32, 32, |x, _| if x % 2 == 0 { WHITE } else { CLEAR });
            stage.add(Sprite::new(stage.image(&stripes)).scale(Vec2::splat(scale)));
            assert!(covered(&stage.shot(16, 8)).is_some());
            stage.rig.clear = Color::WHITE;
            assert_all(&stage.shot(16, 8), WHITE, 1, format!("{target:?}, {sampling:?}"));
        }
    }
}

#[test]
fn half_white_over_black_is_the_same_through_a_texture() {
    for (target, grey) in [(ENCODED, 128), (LINEAR, 188)] {
        let (mut stage, expected) = (Stage::new(), [grey, grey, grey, 255]);
        stage.rig.target = target;
        stage.add(Sprite::new(stage.solid(4, 4, WHITE)).opacity(0.5));
        assert_all(&stage.shot(4, 4), expected, 1, "by opacity");

        let (layer, view) = (stage.rig.offscreen((4, 4)), stage.view(4, 4));
        let layer = layer.with_clear(Color::TRANSPARENT);
        layer.draw(stage.rig.renderer(), &mut stage.scene, &[view]).unwrap();
        assert_all(&layer.read().unwrap(), [255, 255, 255, 128], 1, "read back straight");

        let image = stage.assets.add_external_image(layer.size()).unwrap();
        let renderer = stage.rig.renderer();
        renderer.bind_texture(&stage.assets, image, layer.texture(), Alpha::Premultiplied).unwrap();
        let mut scene = Scene::new(&stage.assets);
        let view = View::of(scene.add(scene.root(), Sprite::new(image)).unwrap(), (4, 4));
        assert_all(&stage.rig.draw(&mut scene, view), expected, 1, "through a texture");

        stage.clear();
        stage.add(Sprite::new(stage.solid(4, 4, [255, 255, 255, 128])));
        assert_all(&stage.shot(4, 4), expected, 1, "by the texel's alpha");
    }
}

#[test]
fn a_texel_a_tint_and_a_clear_colour_read_back_unchanged() {
    use TextureFormat::*;
    let (rgba, color) = ([85, 160, 158, 255], Color::rgb8(85, 160, 158));
    let mut stage = Stage::new();
    let white = stage.solid(1, 1, WHITE);
    stage.add(Sprite::new(stage.solid(1, 1, rgba)));
    stage.add(Sprite::new(white).tint(color).at(1.0, 0.0));
    let group = stage.add(RetainedContainer::new().tint(color).at(2.0, 0.0));
    stage.add_to(group, Sprite::new(white));
    for format in
        [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb, Rgb10a2Unorm, Rgba16Float]
    {
        (stage.rig.target, stage.rig.clear) = (Target::new(format), Color::BLACK);
        assert_all(&stage.shot(3, 1), rgba, 1, format!("{format:?}"));
        stage.rig.clear = color;
        assert_all(&stage.shot(3, 2), rgba, 1, format!("{format:?}, cleared"));
    }
}

#[test]
fn every_opaque_level_survives_both_spaces() {
    let mut stage = Stage::new();
    let ramp = Pixels::from_fn(256, 1, |x, _| [x as u8, 255 - x as u8, (x * 7) as u8, 255]);
    stage.add(Sprite::new(stage.image(&ramp)));
    for target in [ENCODED, LINEAR] {
        stage.rig.target = target;
        assert_only(&stage.shot(256, 1), &ramp, (0, 0), format!("{target:?}"));
    }
}

#[test]
fn a_premultiplied_export_is_white_over_white() {
    for target in [ENCODED, LINEAR] {
        let mut stage = Stage::new();
        (stage.rig.target, stage.rig.clear) = (target, Color::WHITE);
        stage.add(Sprite::new(stage.image(&Pixels::filled(2, 2, [128; 4]).from_premultiplied())));
        assert_all(&stage.shot(2, 2), WHITE, 1, format!("{target:?}"));
    }
}

#[test]
fn tints_multiply_in_the_blending_space() {
    let grey = Color::rgb8(128, 128, 128);
    // 128 is 0.216 in linear light, whose square is 61.
    for (target, product) in [(ENCODED, 64), (LINEAR, 61)] {
        for retained in [false, true] {
            let mut stage = Stage::new();
            stage.rig.target = target;
            let white = stage.solid(1, 1, WHITE);
            let group = stage.add(Container::new().tint(grey).retained(retained));
            let parent = stage.add_to(group, Sprite::new(white).self_tint(grey));
            stage.add_to(parent, Sprite::new(white).at(1.0, 0.0));
            stage.add_to(group, Sprite::new(stage.solid(1, 1, grey.to_rgba8())).at(2.0, 0.0));
            assert_pixels(&stage.shot(3, 1), 1, format!("{target:?}, {retained}"), |x, _| {
                let level = [product, 128, product][x as usize];
                Some([level, level, level, 255])
            });
        }
    }
}

#[test]
fn a_tint_over_one_brightens() {
    let mut stage = Stage::new();
    stage.add(Sprite::new(stage.solid(1, 1, [50, 60, 70, 255])).tint(Color::srgb(2.0, 3.0, 0.5)));
    assert_all(&stage.shot(1, 1), [100, 180, 35, 255], 1, "brightened");
}
