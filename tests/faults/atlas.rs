//! The atlas follows what is loaded, with no more uploads than it needs.

use tilestage::{Grid, Preset, SheetGrid, Sprite, Text, TileLayer, TileRect, uvec2};

use crate::gpu::{assert_same, gpu};
use crate::stage::*;

#[test]
fn it_shrinks_though_its_last_page_holds_images_tiles_and_glyphs() {
    for preset in [Preset::default(), Preset::smooth()] {
        let mut stage = Stage::with(preset, gpu(), (48, 16));
        let level = [(); 3].map(|()| stage.solid(2048, 2048, RED));
        let image = stage.image(pattern(64, 64, 1));
        stage.add(Sprite::new(image).size(16.0, 16.0));
        let sheet = stage.image(pattern(2100, 8, 2));
        let set = stage.assets.add_tile_set(sheet, SheetGrid::new(8, 8)).unwrap();
        let map = stage.add(TileLayer::new(Grid::orthogonal(8.0, 8.0), [set]));
        let mut map = stage.scene.get_mut(map).unwrap();
        map.copy_tiles(TileRect::new(2, 0, 2, 2), &[0u32, 127, 128, 261]).unwrap();
        stage.add(Text::new("Hg").font_size(10.0).at(32.0, 0.0));
        let before = stage.picture();
        assert!(stage.renderer.stats().gpu_bytes > 4 * PAGE_BYTES);

        level.into_iter().for_each(|image| stage.assets.free_image(image).unwrap());
        let mut uploaded = 0;
        for frame in 0..70 {
            assert_same(&stage.picture(), &before, format!("frame {frame}"));
            uploaded += stage.renderer.stats().upload_bytes;
        }
        let stats = stage.renderer.stats();
        assert!(stats.gpu_bytes < PAGE_BYTES / 2 && uploaded < 200_000, "{uploaded}; {stats}");
        stage.move_to(gpu());
        assert_same(&stage.picture(), &before, "on a new renderer");
    }
}

#[test]
fn a_single_page_shrinks_around_what_is_left() {
    for is_first in [true, false] {
        let mut stage = Stage::on(gpu(), (16, 16));
        let early = is_first.then(|| stage.image(pattern(1500, 16, 1)));
        let level = [(); 3].map(|()| stage.solid(2048, 600, RED));
        let image = early.unwrap_or_else(|| stage.image(pattern(1500, 16, 1)));
        stage.add(Sprite::new(image));
        assert!(stage.draw().gpu_bytes > PAGE_BYTES);
        level.into_iter().for_each(|image| stage.assets.free_image(image).unwrap());
        // An eighth of a page is left, and OpenGL has a spare layer.
        assert!(stage.settle() < PAGE_BYTES / 2);
        assert_same(&stage.picture(), &pattern(16, 16, 1), format!("loaded first: {is_first}"));
    }
}

#[test]
fn one_level_takes_the_place_of_another_and_nothing_is_moved() {
    let mut stage = Stage::idle();
    let level = |stage: &Stage| [(); 3].map(|()| stage.solid(2048, 2048, RED));
    let first = level(&stage);
    stage.solid(512, 512, GREEN);
    let bytes = stage.draw().gpu_bytes;
    first.into_iter().for_each(|image| stage.assets.free_image(image).unwrap());
    level(&stage);
    let stats = stage.draw();
    assert!(stats.upload_bytes < 3 * PAGE_BYTES + 1000 && stats.gpu_bytes == bytes, "{stats}");
}

#[test]
fn thousands_of_changes_in_one_frame_upload_no_other_image_again() {
    let mut stage = Stage::on(gpu(), (5, 1));
    let [kept, painted, wide, wide_painted] =
        [(1024, 1024), (4, 4), (4096, 256), (2100, 1)].map(|(x, y)| stage.solid(x, y, GREEN));
    let show =
        |stage: &mut Stage, image, x| stage.add(Sprite::new(image).size(1.0, 1.0).at(x, 0.0));
    for (image, x) in [(kept, 0.0), (painted, 1.0), (wide, 2.0), (wide_painted, 3.0)] {
        show(&mut stage, image, x);
    }
    stage.draw();
    for (image, width, height) in [(painted, 4, 4), (wide_painted, 2100, 1)] {
        let red = tilestage::Pixels::filled(width, height, RED);
        stage.assets.update_image(image, uvec2(0, 0), &red).unwrap();
    }
    let first = stage.solid(2, 2, BLUE);
    (0..5000).for_each(|_| _ = stage.solid(2, 2, RED));
    show(&mut stage, first, 4.0);
    assert_eq!(stage.picture().texels(), [GREEN, RED, GREEN, RED, BLUE]);
    let stats = stage.renderer.stats();
    assert!(stats.upload_bytes < 400_000, "{stats}");
}
