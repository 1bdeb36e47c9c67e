//! Images that come, change and go while they are shown.

use std::sync::mpsc;

use tilestage::{Grid, PixelRect, Pixels, RepeatingSprite, Sprite, TileRect, ivec2, uvec2};

use crate::gpu::{Random, assert_pixels, assert_same};
use crate::model::{Item, Look};
use crate::retention::VIEW_BYTES;
use crate::stage::*;

/// The width of an image in the atlas, and of one with a texture of its own.
const WIDTHS: [u32; 2] = [40, 2100];

#[test]
fn an_updated_region_shows_and_is_all_that_is_uploaded() {
    for width in WIDTHS {
        let mut stage = Stage::new();
        let (before, patch) = (stage.noise(width, 20), stage.noise(5, 3));
        let image = stage.image(&before);
        stage.add(Sprite::new(image));
        assert_only(&stage.shot(48, 24), &before, (0, 0), "before");
        stage.assets.update_image(image, uvec2(7, 9), &patch).unwrap();
        assert_only(&stage.shot(48, 24), &pasted(before, (7, 9), &patch), (0, 0), "after");
        let stats = stage.rig.stats();
        assert!(stats.upload_bytes <= VIEW_BYTES + 5 * 3 * 4 + 128, "{stats}");
        assert_eq!(stats.recordings, 0);
    }
}

#[test]
fn a_reserved_image_shows_once_it_is_filled_in() {
    for width in WIDTHS {
        let mut stage = Stage::new();
        let (image, pixels) = (stage.assets.reserve_image().unwrap(), stage.noise(width, 9));
        stage.add(Sprite::new(image).at(2.0, 3.0));
        stage.add(Sprite::empty().size(9.0, 9.0));
        assert_eq!(covered(&stage.shot(48, 16)), None);
        stage.assets.replace_image(image, pixels.clone()).unwrap();
        assert_only(&stage.shot(48, 16), &pixels, (2, 3), "filled in");
    }
}

#[test]
fn a_replaced_image_shows_at_its_new_size() {
    let mut stage = Stage::new();
    let image = stage.solid(4, 4, RED);
    stage.add(Sprite::new(image).anchor(1.0, 0.0).at(40.0, 0.0));
    for (width, height) in [(4, 4), (30, 12), (2100, 5), (2100, 5), (2200, 7), (6, 2)] {
        stage.shot(48, 16);
        let pixels = stage.noise(width, height);
        stage.assets.replace_image(image, pixels.clone()).unwrap();
        assert_only(&stage.shot(48, 16), &pixels, (40 - width as i32, 0), format!("{pixels:?}"));
    }
}

#[test]
fn a_freed_image_draws_nothing_even_when_its_place_is_taken() {
    for width in WIDTHS {
        let mut stage = Stage::new();
        let image = stage.solid(width, 8, RED);
        let set = stage.assets.add_tile_set(image, tilestage::SheetGrid::new(8, 8)).unwrap();
        stage.add(Sprite::new(image));
        stage.add(RepeatingSprite::new(image).size(32.0, 8.0).at(0.0, 8.0));
        stage.layer(Grid::orthogonal(8.0, 8.0), set, TileRect::new(0, 2, 4, 1), 0);
        assert_all(&stage.shot(32, 24), RED, 0, "before");
        stage.assets.free_image(image).unwrap();
        assert_eq!(covered(&stage.shot(32, 24)), None);

        let successor = stage.solid(width, 8, GREEN);
        stage.assets.add_grid(successor, tilestage::SheetGrid::new(8, 8)).unwrap();
        stage.add(Sprite::new(successor).size(2.0, 2.0));
        assert_only(&stage.shot(32, 24), &Pixels::filled(2, 2, GREEN), (0, 0), "its successor");
    }
}

#[test]
fn large_images_keep_their_place_in_the_order() {
    let mut stage = Stage::new();
    let arts =
        [(12, 9), (2100, 9), (9, 12), (12, 800)].map(|(width, height)| stage.art(width, height));
    let looks = [Look::Plain, Look::nine(3.0), Look::repeat((3.0, 4.0).into())];
    let items = (0..24).map(|index| {
        Item::sized(&arts[index % 4], looks[index % 3], 21.0, 17.0)
            .at(index as f32 * 2.0, index as f32)
    });
    stage.check(&Item::group(items), stage.view(72, 44), "mixed textures");
}

#[test]
fn mixed_images_are_one_draw() {
    let mut stage = Stage::new();
    let arts: Vec<_> = (0..100).map(|index| stage.art(3 + index % 5, 3 + index % 4)).collect();
    let items = arts
        .iter()
        .zip(0..)
        .map(|(art, index)| Item::sprite(art).at((index % 10 * 6) as f32, (index / 10 * 6) as f32));
    stage.check(&Item::group(items), stage.view(64, 64), "100 images");
    assert_eq!(stage.rig.stats().draws, 1);
}

#[test]
fn images_survive_the_growth_of_the_atlas() {
    let (mut stage, mut expected) = (Stage::new(), Pixels::filled(36, 4, BLACK));
    // The last of these no longer fit in one layer.
    for (side, x) in [4, 100, 300, 600, 1024, 1024, 1024, 1024, 8].into_iter().zip((0..).step_by(4))
    {
        let corner = stage.noise(4, 4);
        let pixels = pasted(Pixels::filled(side, side, MAGENTA), (side - 4, side - 4), &corner);
        let sprite = Sprite::new(stage.image(&pixels)).at(x as f32, 0.0);
        stage.add(sprite.region(PixelRect::new(side - 4, side - 4, 4, 4)));
        expected = pasted(expected, (x, 0), &corner);
        assert_same(&stage.shot(36, 4), &expected, format!("with an image of {side}"));
        assert_eq!(stage.rig.stats().draws, 1);
    }
}

#[test]
#[cfg_attr(target_arch = "wasm32", ignore = "a page has one thread")]
fn images_load_on_another_thread_while_frames_are_drawn() {
    const COUNT: u32 = 48;
    let mut stage = Stage::new();
    let images: Vec<_> = (0..COUNT).map(|_| stage.assets.reserve_image().unwrap()).collect();
    for (&image, x) in images.iter().zip(0..) {
        stage.add(Sprite::new(image).size(1.0, 1.0).position(ivec2(x, 0).as_vec2()));
    }
    let color = |index: u32| Random(index.into()).rgba();
    let (assets, (start, started)) = (stage.assets.clone(), mpsc::channel());
    let loader = std::thread::spawn(move || {
        for ((image, index), ()) in images.into_iter().zip(0..).zip(started) {
            assets.replace_image(image, Pixels::filled(90, 70, color(index))).unwrap();
        }
    });
    // Each frame lets one more image load, and does not wait for it.
    for frame in 0..COUNT {
        start.send(()).unwrap();
        let picture = stage.shot(COUNT, 1);
        let loaded = |x, _| (picture.get(x, 0) != Some(BLACK)).then(|| color(x));
        assert_pixels(&picture, 0, format!("frame {frame}"), loaded);
    }
    loader.join().unwrap();
    assert_pixels(&stage.shot(COUNT, 1), 0, "at the end", |x, _| Some(color(x)));
}

#[test]
fn frames_of_a_large_sheet_show_their_own_texels_through_updates() {
    let mut stage = Stage::new();
    let mut sheet = stage.noise(2300, 12);
    let image = stage.image(&sheet);
    // Within a block, across two, too wide for one, and in the last.
    for (x, width) in [(3, 20), (1010, 30), (700, 400), (2280, 20)] {
        let rect = PixelRect::new(x, 2, width, 9);
        stage.clear();
        stage.add(Sprite::new(stage.assets.add_frame(image, rect).unwrap()));
        assert_only(&stage.shot(400, 9), &crop(&sheet, rect), (0, 0), rect);
        let patch = stage.noise(18, 3);
        stage.assets.update_image(image, uvec2(x + 1, 4), &patch).unwrap();
        sheet = pasted(sheet, (x + 1, 4), &patch);
        assert_only(&stage.shot(400, 9), &crop(&sheet, rect), (0, 0), "updated");
        sheet = stage.noise(2300, 12);
        stage.assets.replace_image(image, sheet.clone()).unwrap();
        assert_only(&stage.shot(400, 9), &crop(&sheet, rect), (0, 0), "replaced");
    }
}

#[test]
fn mipmaps_and_updates_survive_an_atlas_that_grows_and_shrinks() {
    let mut stage = Stage::with(tilestage::Preset::smooth(), crate::gpu::Rig::new());
    let image = stage.solid(64, 64, RED);
    stage.add(Sprite::new(image).size(64.0, 64.0).at(-2.0, -2.0));
    stage.add(Sprite::new(image).size(8.0, 8.0).at(-2.0, -2.0));
    assert_all(&stage.shot(16, 4), RED, 0, "before");
    let large = stage.solid(2048, 64, BLUE);
    assert_all(&stage.shot(16, 4), RED, 0, "grown");

    let tall = stage.solid(64, 2048, BLUE);
    stage.assets.update_image(image, uvec2(0, 0), &Pixels::filled(64, 64, GREEN)).unwrap();
    assert_all(&stage.shot(16, 4), GREEN, 0, "updated as it grew");
    let grown = stage.rig.stats().gpu_bytes;
    [large, tall].into_iter().for_each(|image| stage.assets.free_image(image).unwrap());
    (0..62).for_each(|frame| assert_all(&stage.shot(16, 4), GREEN, 0, frame));
    assert!(stage.rig.stats().gpu_bytes < grown);
}

#[test]
fn a_cached_subtree_shows_an_image_that_was_replaced() {
    let mut stage = Stage::new();
    let image = stage.solid(4, 4, RED);
    let panel = stage.add(tilestage::RetainedContainer::new().cached(true));
    stage.add_to(panel, Sprite::new(image));
    assert_all(&stage.shot(4, 4), RED, 0, "before");
    for (rgba, shown) in [(GREEN, GREEN), ([0, 0, 255, 51], [0, 0, 51, 255])] {
        stage.assets.replace_image(image, Pixels::filled(4, 4, rgba)).unwrap();
        assert_all(&stage.shot(4, 4), shown, 0, "after");
    }
}

#[test]
fn an_opacity_out_of_range_draws_as_the_nearer_end() {
    let mut stage = Stage::new();
    let image = stage.solid(4, 4, RED);
    let group = stage.add(tilestage::Container::new());
    let sprite = stage.add_to(group, Sprite::new(image).opacity(-1.0));
    for (opacity, shown) in [(-0.001, BLACK), (255.0, RED), (-1.0, BLACK)] {
        stage.edit(group).set_opacity(opacity).unwrap();
        stage.edit(sprite).set_opacity(opacity).unwrap();
        assert_all(&stage.shot(4, 4), shown, 0, opacity);
    }
}
