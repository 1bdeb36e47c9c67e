//! A game's own textures, shown as images.

use tilestage::wgpu::util::{DeviceExt, TextureDataOrder};
use tilestage::wgpu::{self, TextureFormat};
use tilestage::{Alpha, Color, Error, Gpu, PixelRect, Pixels, Sampling, Sprite, Target, uvec2};

use crate::gpu::{assert_close, gpu, is_webgl};
use crate::stage::*;

/// A texture that holds a picture, as a game would store it in this format.
pub fn texture(gpu: &Gpu, pixels: &Pixels, format: TextureFormat, alpha: Alpha) -> wgpu::Texture {
    let bytes = pixels.texels().iter().flat_map(|&[r, g, b, a]| {
        let (color, is_float) = (Color::rgba8(r, g, b, a), format == TextureFormat::Rgba16Float);
        let [r, g, b, a] =
            if format.is_srgb() || is_float { color.to_linear() } else { color.to_array() };
        let [r, g, b] =
            [r, g, b].map(|value| if alpha == Alpha::Straight { value } else { value * a });
        if is_float {
            return [r, g, b, a].map(|value| half::f16::from_f32(value).to_le_bytes()).concat();
        }
        let stored = if format.is_srgb() { Color::linear(r, g, b) } else { Color::srgb(r, g, b) };
        let [r, g, b, a] = stored.with_alpha(a).to_rgba8();
        let is_bgra = format.remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        if is_bgra { vec![b, g, r, a] } else { vec![r, g, b, a] }
    });
    let (width, height) = pixels.size().into();
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let (order, bytes) = (TextureDataOrder::LayerMajor, bytes.collect::<Vec<_>>());
    gpu.device.create_texture_with_data(&gpu.queue, &descriptor, order, &bytes)
}

#[test]
fn a_texture_of_any_format_draws_as_the_same_image_does() {
    use TextureFormat::*;
    let mut stage = Stage::new();
    let mut pixels = stage.noise(8, 4);
    for (texel, alpha) in pixels.texels_mut().iter_mut().zip([255, 128, 0, 200].iter().cycle()) {
        texel[3] = *alpha;
    }
    stage.rig.clear = Color::rgb8(90, 140, 60);
    let (plain, own) =
        (stage.image(&pixels), stage.assets.add_external_image(uvec2(8, 4)).unwrap());
    let sprite = stage.add(Sprite::new(plain));
    for target in [Rgba8Unorm, Rgba8UnormSrgb] {
        stage.rig.target = Target::new(target);
        stage.edit(sprite).set_frame(plain).unwrap();
        let expected = stage.shot(8, 4);
        stage.edit(sprite).set_frame(own).unwrap();
        for format in [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb, Rgba16Float] {
            // WebGL2 has no way to upload these.
            if is_webgl() && format.remove_srgb_suffix() == Bgra8Unorm {
                continue;
            }
            for alpha in [Alpha::Straight, Alpha::Premultiplied] {
                let texture = texture(gpu(), &pixels, format, alpha);
                stage.rig.renderer().bind_texture(&stage.assets, own, &texture, alpha).unwrap();
                let what = format!("{format:?}, {alpha:?}, onto {target:?}");
                assert_close(&stage.shot(8, 4), &expected, 2, what);
            }
        }
    }
}

#[test]
fn a_frame_of_a_straight_texture_has_no_fringe_and_does_not_bleed() {
    let mut stage = Stage::sampling(Sampling::LINEAR, tilestage::PixelSnap::None);
    let sheet =
        surrounded(&pasted(Pixels::filled(2, 2, CLEAR), (0, 0), &Pixels::filled(1, 2, WHITE)));
    let image = stage.assets.add_external_image(sheet.size()).unwrap();
    let frame = stage.assets.add_frame(image, PixelRect::new(2, 2, 2, 2)).unwrap();
    stage.add(Sprite::new(frame).size(16.0, 16.0));
    assert_eq!(covered(&stage.shot(16, 16)), None, "nothing is bound yet");

    let texture = texture(gpu(), &sheet, TextureFormat::Rgba8Unorm, Alpha::Straight);
    stage.rig.renderer().bind_texture(&stage.assets, image, &texture, Alpha::Straight).unwrap();
    assert_eq!(covered(&stage.shot(16, 16)), Some(PixelRect::new(0, 0, 12, 16)));
    stage.rig.clear = Color::WHITE;
    assert_all(&stage.shot(16, 16), WHITE, 1, "over white");
}

#[test]
fn a_texture_that_does_not_suit_is_refused() {
    let mut stage = Stage::new();
    let pixels = Pixels::filled(4, 4, GREEN);
    let [own, larger] =
        [4, 8].map(|side| stage.assets.add_external_image(uvec2(side, side)).unwrap());
    let plain = stage.image(&pixels);
    let mut bind = |image, format| {
        let texture = texture(gpu(), &pixels, format, Alpha::Straight);
        stage.rig.renderer().bind_texture(&stage.assets, image, &texture, Alpha::Straight)
    };
    bind(own, TextureFormat::Rgba8Unorm).unwrap();
    for (image, format) in [(larger, TextureFormat::Rgba8Unorm), (own, TextureFormat::Rgba8Uint)] {
        assert!(matches!(bind(image, format), Err(Error::Unsupported(_))), "{format:?}");
    }
    assert!(matches!(bind(plain, TextureFormat::Rgba8Unorm), Err(Error::NotExternal)));
    stage.add(Sprite::new(own));
    assert_all(&stage.shot(4, 4), GREEN, 0, "the first binding");
}
