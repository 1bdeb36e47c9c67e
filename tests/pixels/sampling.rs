//! Filters, mipmaps and the two presets.

use tilestage::wgpu::TextureFormat;
use tilestage::{
    DVec2, Grid, PixelRect, PixelSnap, Pixels, Preset, RepeatingSprite, Sampling, Sprite, Target,
    TileRect, Vec2, uvec2,
};

use crate::gpu::{Rig, assert_close, assert_pixels};
use crate::model::Item;
use crate::stage::*;

const GREY: [u8; 4] = [128, 128, 128, 255];

fn checkers(width: u32, height: u32) -> Pixels {
    Pixels::from_fn(width, height, |x, y| if (x + y) % 2 == 0 { WHITE } else { BLACK })
}

#[test]
fn a_linear_filter_blends_the_nearest_texels() {
    let mut stage = Stage::new();
    let image = stage.image(&checkers(2, 1));
    stage.add(Sprite::new(image).size(16.0, 1.0));
    assert_pixels(&stage.shot(16, 1), 0, "nearest", |x, _| Some(if x < 8 { WHITE } else { BLACK }));
    stage.assets.set_sampling(image, Sampling::LINEAR).unwrap();
    assert_pixels(&stage.shot(16, 1), 2, "linear", |x, _| {
        let level = (255.0 * (11.5 - x as f32) / 8.0).round() as u8;
        Some([level, level, level, 255])
    });
}

#[test]
fn a_filtered_repeat_blends_across_its_joins() {
    let mut stage = Stage::sampling(Sampling::LINEAR, PixelSnap::None);
    let frame = stage.framed(checkers(4, 4)).frame;
    stage.add(RepeatingSprite::new(frame).size(20.0, 20.0).offset((0.5, 0.0)));
    assert_all(
        &crop(&stage.shot(20, 20), PixelRect::new(1, 1, 18, 18)),
        GREY,
        2,
        "half a texel on",
    );
}

#[test]
fn mipmaps_average_in_the_blending_space() {
    for (format, grey) in [(TextureFormat::Rgba8Unorm, 128), (TextureFormat::Rgba8UnormSrgb, 188)] {
        for (width, filter) in
            [(128, Sampling::NEAREST), (128, Sampling::LINEAR), (1101, Sampling::LINEAR)]
        {
            let mut stage = Stage::sampling(filter.with_mipmaps(), PixelSnap::None);
            stage.rig.target = Target::new(format);
            let pixels = checkers(width, 128);
            stage.add(Sprite::new(stage.image(&pixels)));
            assert_only(&stage.shot(8, 8), &pixels, (0, 0), "at full size");
            for zoom in [0.5, 0.31, 0.07] {
                let picture = stage.draw(stage.view(8, 8).zoomed(zoom));
                let what = format!("{format:?}, {filter:?}, {width} wide, zoom {zoom}");
                assert_all(&picture, [grey, grey, grey, 255], 2, what);
            }
        }
    }
}

#[test]
fn mipmaps_follow_an_update_and_a_change_of_sampling() {
    let mut stage = Stage::new();
    let (image, view) = (stage.image(&checkers(64, 64)), stage.view(8, 8).zoomed(0.125));
    stage.add(Sprite::new(image));
    assert!(stage.draw(view).texels().iter().all(|pixel| [BLACK, WHITE].contains(pixel)));
    stage.assets.set_sampling(image, Sampling::NEAREST.with_mipmaps()).unwrap();
    assert_all(&stage.draw(view), GREY, 1, "with mipmaps");
    stage.assets.update_image(image, uvec2(16, 0), &Pixels::filled(20, 64, RED)).unwrap();
    let columns = [GREY, GREY, RED, RED, [191, 64, 64, 255], GREY, GREY, GREY];
    assert_pixels(&stage.draw(view), 2, "updated", |x, _| Some(columns[x as usize]));
}

#[test]
fn a_far_map_with_mipmaps_does_not_twinkle() {
    for snap in [PixelSnap::None, PixelSnap::Geometry] {
        let mut stage = Stage::sampling(Sampling::LINEAR.with_mipmaps(), snap);
        let set = stage.tile_set(&surrounded(&checkers(16, 16)), 16, 16);
        stage.layer(Grid::orthogonal(16.0, 16.0), set, TileRect::new(-200, -200, 400, 400), 4);
        for zoom in [0.45, 0.2, 0.06, 0.013] {
            for step in 0..6 {
                let view = stage.view(32, 32).centered_on((f64::from(step) * 0.37 / zoom, 0.0));
                assert_all(
                    &stage.draw(view.zoomed(zoom)),
                    GREY,
                    2,
                    format!("{snap:?}, zoom {zoom}"),
                );
            }
        }
    }
}

#[test]
fn tiles_smaller_than_a_pixel_change_gradually_under_a_pan() {
    for grid in [Grid::orthogonal(16.0, 16.0), Grid::isometric(16.0, 16.0)] {
        let mut stage = Stage::with(Preset::smooth(), Rig::new());
        let sheet = Pixels::from_fn(32, 16, |x, _| if x < 16 { WHITE } else { BLACK });
        let (set, area) = (stage.tile_set(&sheet, 16, 16), TileRect::new(-100, -100, 200, 200));
        let layer = stage.layer(grid, set, area, 0);
        let ids: Vec<_> = (0..200 * 200).map(|_| stage.random.below(2) as u32).collect();
        stage.edit(layer).copy_tiles(area, &ids).unwrap();
        for units_per_px in [20.0, 32.0, 53.0] {
            // The view holds the corner of four chunks.
            let view = stage.view(24, 24).zoomed(1.0 / units_per_px);
            let pictures = Vec::from_iter((0..=8).map(|step| {
                stage.draw(view.centered_on(DVec2::splat(f64::from(step) / 8.0 * units_per_px)))
            }));
            assert_ne!(pictures[0], pictures[8]);
            // An eighth of a pixel on each axis can change a quarter of what a pixel holds.
            for (pair, step) in pictures.windows(2).zip(1..) {
                let what = format!("{grid:?}, {units_per_px} units a pixel, step {step}");
                assert_close(&pair[1], &pair[0], 64, what);
            }
        }
    }
}

#[test]
fn the_pixel_art_preset_is_snapped_and_nearest() {
    let mut stage = Stage::pixel_art();
    let item = Item::sprite(&stage.art(9, 7)).at(2.3, 1.6);
    stage.spawn(&item);
    stage.assert_shows(
        &item.snap(PixelSnap::Geometry),
        stage.view(32, 24).zoomed(2.37),
        "a sprite",
    );
}

#[test]
fn the_smooth_preset_fades_turned_edges_outward_over_a_pixel() {
    let mut stage = Stage::with(Preset::smooth(), Rig::new());
    let square = Sprite::new(stage.framed(Pixels::filled(24, 24, GREEN)).frame).anchor(0.5, 0.5);
    let square = stage.add(square.at(24.0, 24.0));
    assert_only(&stage.shot(48, 48), &Pixels::filled(24, 24, GREEN), (12, 12), "upright");

    stage.edit(square).set_rotation(0.4).unwrap();
    assert_pixels(&stage.shot(48, 48), 8, "turned", |x, y| {
        let local = Vec2::from_angle(-0.4).rotate(uvec2(x, y).as_vec2() + 0.5 - 24.0);
        let outside = local.abs() - 12.0;
        let at_corner = outside.min_element() > 0.0 && outside.max_element() < 1.0;
        (!at_corner).then(|| [0, (255.0 * (1.0 - outside.max_element())) as u8, 0, 255])
    });
}
