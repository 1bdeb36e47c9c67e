//! Lost devices, small limits, and memory over time.

use tilestage::wgpu::{self, TextureFormat};
use tilestage::{
    Alpha, Color, CustomDraw, Error, Grid, NineSliceSprite, PixelRect, Pixels, Preset,
    RepeatingSprite, RetainedContainer, SheetGrid, Sprite, TileLayer, TileRect, ivec2, uvec2,
};

use crate::gpu::{Rig, assert_same, cannot_lower_limits, device, gpu};
use crate::own_textures::texture;
use crate::stage::*;
use crate::targets::bind_blue_square;

fn webgl2_rig() -> Rig {
    Rig::fresh(&device(wgpu::Limits::downlevel_webgl2_defaults())).with_clear(Color::BLACK)
}

#[test]
fn a_new_renderer_draws_what_a_lost_one_did() {
    let mut stage = Stage::new();
    let [sheet, patch, own] = [8, 2, 8].map(|side| stage.noise(side, side));
    let (image, external) =
        (stage.image(&sheet), stage.assets.add_external_image(own.size()).unwrap());
    let sprite = stage.add(Sprite::new(image).at(50.0, 0.0));
    stage.add(NineSliceSprite::new(image).slices(2.0).size(12.0, 8.0).at(8.0, 0.0));
    stage.add(Sprite::new(external).at(20.0, 0.0));
    stage.add(CustomDraw::new(1).at(2.0, 6.0));
    let set = stage.assets.add_tile_set(image, SheetGrid::new(4, 4)).unwrap();
    stage.layer(Grid::orthogonal(4.0, 4.0), set, TileRect::new(0, 2, 7, 2), 3);
    // The next renderers must find the edits that this one has consumed.
    stage.shot(28, 16);
    stage.assets.update_image(image, uvec2(5, 5), &patch).unwrap();
    stage.edit(sprite).set_position((0.0, 0.0).into()).unwrap();

    let pictures = [0, 1, 2].map(|round| {
        let gpu = if round == 0 { gpu().clone() } else { device(wgpu::Limits::default()) };
        if round > 0 {
            stage.rig = Rig::fresh(&gpu).with_clear(Color::BLACK);
        }
        let (renderer, alpha) = (stage.rig.renderer(), Alpha::Premultiplied);
        let texture = texture(&gpu, &own, TextureFormat::Rgba8Unorm, alpha);
        renderer.bind_texture(&stage.assets, external, &texture, alpha).unwrap();
        bind_blue_square(renderer, 1);
        let picture = stage.shot(28, 16);
        if round > 0 {
            gpu.device.destroy();
        }
        picture
    });
    assert!(!pictures[0].texels().contains(&BLACK));
    assert_same(&pictures[1], &pictures[0], "on a second device");
    assert_same(&pictures[2], &pictures[0], "on a third device");
}

#[test]
fn everything_draws_within_the_limits_of_webgl2() {
    let mut stage = Stage::new();
    let (sheet, area) = (stage.noise(320, 200), TileRect::new(0, 0, 40, 25));
    let layer = stage.layer(Grid::orthogonal(8.0, 8.0), stage.tile_set(&sheet, 8, 8), area, 0);
    stage.edit(layer).copy_tiles(area, &(0..1000).collect::<Vec<u32>>()).unwrap();
    let mut small = webgl2_rig();
    let view = stage.view(320, 200);
    assert_same(&small.draw(&mut stage.scene, view), &sheet, "1,000 tiles");

    let (pixels, crowd) = (stage.cut_out(8, 8), stage.add(RetainedContainer::new()));
    let image = stage.image(&pixels);
    for index in 0..4400 {
        stage.add_to(
            crowd,
            Sprite::new(image).position(ivec2(index % 20, index / 20 % 20).as_vec2()),
        );
    }
    stage.add(RepeatingSprite::new(image).size(20.0, 9.0).rotation(0.3).opacity(0.5));
    stage.add(Sprite::new(stage.solid(1500, 2, GREEN)));
    for zoom in [1.0, 0.11] {
        stage.edit(layer).set_tile(ivec2(4, 0), (zoom * 100.0) as u32).unwrap();
        let view = stage.view(48, 32).zoomed(zoom);
        assert_same(&small.draw(&mut stage.scene, view), &stage.draw(view), format!("zoom {zoom}"));
    }
}

#[test]
fn an_image_over_the_limit_of_the_device_is_an_error_that_names_it() {
    if cannot_lower_limits() {
        return;
    }
    let mut stage = Stage::with(Preset::default(), webgl2_rig());
    stage.add(Sprite::new(stage.solid(4, 4, GREEN)));
    let tall = stage.solid(2048, 3040, RED);
    stage.add(Sprite::new(tall));
    let (offscreen, view) = (stage.rig.offscreen((4, 4)), stage.view(4, 4));
    let error = offscreen.draw(stage.rig.renderer(), &mut stage.scene, &[view]).unwrap_err();
    assert!(matches!(error, Error::Limit { found: 3040, limit: 2048, .. }), "{error}");
    stage.assets.free_image(tall).unwrap();
    assert_all(&stage.draw(view), GREEN, 0, "once it is freed");
}

#[test]
fn a_scene_too_large_for_the_device_is_an_error_not_a_blank_frame() {
    if cannot_lower_limits() {
        return;
    }
    let limits = wgpu::Limits { max_texture_dimension_2d: 2048, ..Default::default() };
    let mut stage = Stage::with(Preset::default(), Rig::fresh(&device(limits)));
    let set = stage.tile_set(&Pixels::filled(1, 1, GREEN), 1, 1);
    let layer = stage.add(TileLayer::new(Grid::orthogonal(1.0, 1.0), [set]));
    // A tile in each of 10,000 chunks is over 64 MiB.
    for chunk in 0..10_000 {
        stage.edit(layer).set_tile(ivec2(chunk % 100, chunk / 100) * 64, 0u32).unwrap();
    }
    let (offscreen, view) = (stage.rig.offscreen((1, 1)), stage.view(1, 1));
    let error = offscreen.draw(stage.rig.renderer(), &mut stage.scene, &[view]).unwrap_err();
    assert!(matches!(error, Error::Limit { .. }), "{error}");

    stage.clear();
    stage.add(Sprite::new(stage.solid(1, 1, BLUE)));
    assert_all(&stage.draw(view), BLUE, 0, "once the scene is small again");
}

#[test]
fn a_4k_target_is_drawn_to_its_last_pixel() {
    let mut stage = Stage::pixel_art();
    let art = stage.art(8, 8);
    stage.add(Sprite::new(art.frame).at(3832.0, 2152.0));
    let corner = crop(&stage.shot(3840, 2160), PixelRect::new(3830, 2150, 10, 10));
    assert_only(&corner, &art.pixels, (2, 2), "the far corner");
}

#[test]
fn memory_does_not_grow_as_things_come_and_go() {
    let mut stage = Stage::with(Preset::default(), Rig::fresh(gpu()));
    let (pixels, offscreen) = (Pixels::filled(256, 256, GREEN), stage.rig.offscreen((16, 16)));
    let mut usage = Vec::new();
    for round in 1..=1000 {
        let (image, x) = (stage.image(&pixels), round as f32 * 37.0);
        let set = stage.assets.add_tile_set(image, SheetGrid::new(64, 64)).unwrap();
        let group = stage.add(RetainedContainer::new().at(x, 0.0));
        let layer = stage.add_to(group, TileLayer::new(Grid::orthogonal(64.0, 64.0), [set]));
        stage.edit(layer).fill_tiles(TileRect::new(0, 0, 64, 64), 1u32).unwrap();
        stage.add_to(group, Sprite::new(image).anchor(1.0, 0.0));
        let view = stage.view(16, 16).centered_on((x.into(), 8.0));
        offscreen.draw(stage.rig.renderer(), &mut stage.scene, &[view]).unwrap();
        // As a window would, so that uploads do not queue up.
        gpu().wait().unwrap();
        if round == 100 || round == 1000 {
            assert_all(&offscreen.read().unwrap(), GREEN, 0, format!("round {round}"));
            usage.push((stage.rig.stats().gpu_bytes, stage.rig.stats().bind_groups));
        }
        stage.scene.remove(group).unwrap();
        stage.assets.free_tile_set(set).unwrap();
        stage.assets.free_image(image).unwrap();
    }
    assert!(usage[1].0 <= usage[0].0 && usage[1].1 <= usage[0].1, "{usage:?}");
}
