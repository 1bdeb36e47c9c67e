//! A lost device, and the renderer that takes its place.

use std::time::Duration;

use tilestage::glam::Vec4;
use tilestage::wgpu::Limits;
use tilestage::{
    AnimationDesc, Blend, Clip, Color, Container, Effect, Error, Geometry, Gradient, Grid, Handle,
    Image, Light, Material, Mesh, NineSliceSprite, PixelRect, Placements, Preset, RepeatingSprite,
    Shape, SheetGrid, Sort, Sprite, SpriteBatch, Text, TileDesc, TileLayer, TileRect, ivec2, uvec2,
    vec2,
};

use crate::gpu::{assert_same, device, gpu};
use crate::stage::*;

/// Every kind of node, each in a square of 16 of its own, in a row.
struct Sampler {
    stage: Stage,
    image: Image,
    label: Handle<Text>,
    map: Handle<TileLayer>,
    glow: Material,
}

const KINDS: u32 = 14;

const GLOW: &str = "
@group(1) @binding(0) var<uniform> glow: Glow;
struct Glow { amount: f32 }
@group(1) @binding(1) var mask: texture_2d<f32>;

fn fragment(in: Pixel) -> vec3f {
    return vec3f(glow.amount, in.params.x, textureLoad(mask, vec2i(2), 0).b);
}";

impl Sampler {
    fn new(preset: Preset) -> Self {
        let mut stage = Stage::with(preset, gpu(), (KINDS * 16, 16));
        let (image, wide) = (stage.image(pattern(16, 16, 1)), stage.image(pattern(2048, 16, 2)));
        let mut tiles = [0, 8].map(|x| TileDesc::new(image, PixelRect::new(x, 0, 8, 8)));
        tiles[0].animation = [0, 1].map(|id| (id, Duration::from_millis(100))).to_vec();
        let set = stage.assets.add_tiles(tiles).unwrap();
        let squares: [_; KINDS as usize] =
            std::array::from_fn(|index| stage.add(Container::new().at(index as f32 * 16.0, 0.0)));
        let scene = &mut stage.scene;
        scene.add(squares[0], Sprite::new(image)).unwrap();
        scene.add(squares[1], NineSliceSprite::new(image).slices(3.0).size(12.0, 16.0)).unwrap();
        scene.add(squares[2], RepeatingSprite::new(wide).size(16.0, 16.0)).unwrap();
        let layer = || TileLayer::new(Grid::orthogonal(8.0, 8.0), [set]);
        let map = scene.add(squares[3], layer()).unwrap();
        scene.get_mut(squares[4]).unwrap().set_sort(Sort::Y);
        for map in [map, scene.add(squares[4], layer().joins_sort(true)).unwrap()] {
            scene.get_mut(map).unwrap().fill_tiles(TileRect::new(0, 0, 2, 2), 0u32).unwrap();
        }
        let label = scene.add(squares[5], Text::new("a").font_size(12.0)).unwrap();
        let fill = Gradient::vertical(Color::hex(0xff8000), Color::hex(0x0080ff));
        let triangle = Shape::polygon([(0.0, 0.0), (15.0, 4.0), (3.0, 15.0)]);
        scene.add(squares[6], triangle.fill(fill)).unwrap();
        let clip = Clip::new(0.0, 0.0, 14.0, 14.0).rounded(5.0);
        scene.add(squares[7], Sprite::new(image).clip(clip)).unwrap();
        scene.add(squares[8], Sprite::new(image).size(12.0, 12.0).cached(true)).unwrap();
        let batch = scene.add(squares[9], SpriteBatch::new(image)).unwrap();
        let places = Placements::Positions(&[vec2(0.0, -9.0), vec2(0.0, 9.0)]);
        scene.get_mut(batch).unwrap().refill(places, None, None).unwrap();
        let glow = stage.assets.add_material(GLOW).unwrap();
        stage.assets.set_material_image(glow, "mask", image).unwrap();
        scene.add(squares[10], Sprite::new(image).material(glow).params(Vec4::splat(0.5))).unwrap();
        let frames = stage.assets.add_grid(image, SheetGrid::new(8, 8)).unwrap();
        let walk = stage.assets.add_animation(&AnimationDesc::at_fps(&frames, 10.0)).unwrap();
        scene.add(squares[11], Sprite::new(walk).blend(Blend::Add)).unwrap();
        let blurred = Sprite::new(image).size(8.0, 8.0).effect(Effect::Blur(2.0));
        scene.add(squares[12], blurred.at(4.0, 4.0)).unwrap();
        let ball = Mesh::new(&Geometry::sphere(6.0, 8).unwrap()).at(8.0, 8.0);
        scene.add(squares[13], ball.material(stage.assets.lit_material())).unwrap();
        scene.add(squares[13], Light::point(Color::WHITE, 60.0)).unwrap();
        Self { stage, image, label, map, glow }
    }

    /// Edits nodes, assets and the clock, and makes the atlas grow.
    fn edit(&mut self, round: u8) {
        let Stage { assets, scene, .. } = &mut self.stage;
        assets.update_image(self.image, uvec2(1, 1), &pattern(9, 9, round * 50)).unwrap();
        assets.add_image(pattern(600, 300 * u32::from(round), 0)).unwrap();
        scene.get_mut(self.label).unwrap().set_text(&round.to_string()).unwrap();
        scene.get_mut(self.map).unwrap().set_tile(ivec2(1, 1), u32::from(round % 2)).unwrap();
        assets.set_uniform(self.glow, "amount", f32::from(round) * 0.25).unwrap();
        scene.advance(Duration::from_millis(100));
    }
}

#[test]
fn each_new_renderer_draws_what_one_that_was_never_lost_does() {
    for (preset, limits) in [(Preset::pixel_art(), Limits::default()), (Preset::smooth(), webgl2())]
    {
        let (mut kept, mut lost) = (Sampler::new(preset), Sampler::new(preset));
        for round in 1..=3 {
            let gpu = device(limits.clone());
            lost.stage.move_to(&gpu);
            let picture = lost.stage.picture();
            assert_same(&picture, &kept.stage.picture(), format!("device {round}"));
            for kind in 0..KINDS {
                let mut pixels = (0..256).map(|at| picture.get(kind * 16 + at % 16, at / 16));
                assert!(pixels.any(|pixel| pixel != Some([0; 4])), "kind {kind} is blank");
            }

            // A game goes on until it hears of the loss, so the old renderer consumes these edits.
            gpu.device.destroy();
            kept.edit(round);
            lost.edit(round);
            for _ in 0..3 {
                let drawn = lost.stage.try_draw();
                assert!(matches!(drawn, Ok(_) | Err(Error::Gpu(_))), "{drawn:?}");
            }
            assert!(matches!(lost.stage.offscreen.read(), Err(Error::Gpu(_))));
        }
    }
}

#[test]
fn a_device_may_be_lost_before_the_first_frame() {
    let (mut sampler, lost) = (Sampler::new(Preset::default()), device(Limits::default()));
    let expected = sampler.stage.picture();
    sampler.stage.move_to(&lost);
    lost.device.destroy();
    for _ in 0..2 {
        let drawn = sampler.stage.try_draw();
        assert!(matches!(drawn, Ok(_) | Err(Error::Gpu(_))), "{drawn:?}");
        sampler.stage.renderer = tilestage::Renderer::new(&lost);
    }
    sampler.stage.move_to(gpu());
    assert_same(&sampler.stage.picture(), &expected, "on the next device");
}

#[test]
fn a_device_may_be_lost_between_preparing_a_frame_and_submitting_it() {
    let (mut sampler, lost) = (Sampler::new(Preset::default()), device(Limits::default()));
    sampler.edit(1);
    let expected = sampler.stage.picture();
    sampler.stage.move_to(&lost);
    let Stage { renderer, scene, offscreen, view, .. } = &mut sampler.stage;
    let mut encoder = lost.device.create_command_encoder(&Default::default());
    let frame = renderer.prepare(&mut encoder, scene, offscreen.target(), &[*view]).unwrap();
    lost.device.destroy();
    frame.render(&mut offscreen.begin_pass(&mut encoder));
    lost.queue.submit([encoder.finish()]);
    sampler.stage.move_to(gpu());
    assert_same(&sampler.stage.picture(), &expected, "on the next device");
}
