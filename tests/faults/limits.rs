//! Outgrowing a limit splits the work or is an error, and the next frame within it is right.

use tilestage::wgpu::Limits;
use tilestage::{
    Error, Grid, Pixels, Placements, SheetGrid, Sprite, SpriteBatch, Text, TileLayer, TileRect,
    Vec2, View, vec2,
};

use crate::gpu::{assert_pixels, assert_same, device, gpu};
use crate::stage::*;

#[test]
fn too_many_atlas_pages_are_an_error_until_any_of_their_images_is_freed() {
    let gpu = device(Limits { max_texture_array_layers: 2, ..webgl2() });
    for freed in 0..3 {
        let mut stage = Stage::on(&gpu, (3, 1));
        let mut expected = [RED, GREEN, BLUE];
        // No two of these fit in a page.
        let images = expected.map(|rgba| stage.solid(1100, 1100, rgba));
        for (image, x) in images.into_iter().zip([0.0, 1.0, 2.0]) {
            stage.add(Sprite::new(image).size(1.0, 1.0).at(x, 0.0));
        }
        let error = stage.try_draw().unwrap_err();
        assert!(matches!(error, Error::Limit { found: 3, limit: 2, .. }), "{error}");
        stage.assets.free_image(images[freed]).unwrap();
        expected[freed] = [0; 4];
        assert_eq!(stage.picture().texels(), expected);
    }
}

#[test]
fn a_device_whose_textures_are_smaller_than_a_page_draws_what_fits() {
    let mut stage =
        Stage::on(&device(Limits { max_texture_dimension_2d: 1024, ..webgl2() }), (1, 1));
    stage.add(Sprite::new(stage.solid(8, 8, GREEN)));
    assert_eq!(stage.picture().texels(), [GREEN]);
    let wide = stage.solid(1500, 8, RED);
    let error = stage.try_draw().unwrap_err();
    assert!(matches!(error, Error::Limit { limit: 1024, .. }), "{error}");
    stage.assets.free_image(wide).unwrap();
    assert_eq!(stage.picture().texels(), [GREEN]);
}

#[test]
fn a_viewport_or_a_render_image_larger_than_a_texture_is_an_error() {
    let mut stage = Stage::on(&device(webgl2()), (1, 1));
    stage.add(Sprite::new(stage.solid(1, 1, GREEN)));
    let (root, large) = (stage.scene.root(), stage.assets.add_render_image((2049, 4)).unwrap());
    for view in [View::of(root, (2049, 1)), View::of(root, (4, 4)).to_image(large)] {
        let error = stage.offscreen.draw(&mut stage.renderer, &mut stage.scene, &[view]);
        assert!(matches!(error, Err(Error::Limit { found: 2049, limit: 2048, .. })), "{error:?}");
        assert_eq!(stage.picture().texels(), [GREEN]);
    }
}

#[test]
fn a_glyph_wider_than_a_texture_is_drawn_whole() {
    let mut stage = Stage::on(&device(webgl2()), (256, 64));
    let label = stage.add(Text::new("‱").font_size(40.0));
    let ink = |picture: Pixels| picture.texels().iter().map(|at| f64::from(at[3])).sum::<f64>();
    let small = ink(stage.picture());
    // Rasters follow the zoom of the closest view, here 4,000 pixels to the em.
    let mut node = stage.scene.get_mut(label).unwrap();
    node.set_font_size(4000.0).unwrap();
    stage.draw();
    stage.view = stage.view.zoomed(0.01);
    let large = ink(stage.picture());
    assert!(small > 255.0 * 100.0 && (large / small - 1.0).abs() < 0.1, "{small} and {large}");
}

#[test]
fn cached_subtrees_that_are_too_many_or_too_large_are_drawn_as_usual() {
    let mut stage = Stage::on(&device(webgl2()), (300, 2));
    let (green, blue) = (stage.solid(1, 1, GREEN), stage.solid(1, 1, BLUE));
    stage.add(Sprite::new(blue).size(3000.0, 1.0).at(0.0, 1.0).cached(true));
    for x in 0..300 {
        stage.add(Sprite::new(green).at(x as f32, 0.0).cached(true));
    }
    for frame in 0..3 {
        assert_pixels(&stage.picture(), 0, frame, |_, y| Some([GREEN, BLUE][y as usize]));
    }
}

#[test]
fn an_upload_larger_than_a_buffer_goes_up_in_pieces() {
    // 1.2 million items are 38 MB of records.
    let gpu = device(Limits { max_buffer_size: 32 << 20, ..Limits::default() });
    let mut stage = Stage::on(&gpu, (2, 1));
    let batch = stage.add(SpriteBatch::new(stage.solid(1, 1, GREEN)));
    assert_eq!(stage.picture().texels(), [[0; 4]; 2]);
    let mut places = vec![vec2(-50.0, 0.0); 1_200_000];
    (places[0], places[1_199_999]) = (Vec2::ZERO, Vec2::X);
    stage.scene.get_mut(batch).unwrap().refill(Placements::Positions(&places), None, None).unwrap();
    assert_eq!(stage.picture().texels(), [GREEN; 2]);
    assert!(stage.renderer.stats().upload_bytes > 32 << 20);
}

#[test]
fn a_row_of_more_tiles_than_a_draw_can_index_is_split() {
    let mut stage = Stage::on(gpu(), (2048, 512));
    // A tile is 32 square pixels, so each is a quad, and 16 share a column of pixels.
    let sheet = stage.image(Pixels::from_fn(3, 1, |x, _| [RED, GREEN, BLUE][x as usize]));
    let size = vec2(1.0 / 16.0, 512.0);
    let tile = |x| tilestage::TileDesc {
        size: Some(size),
        ..tilestage::TileDesc::new(sheet, tilestage::PixelRect::new(x, 0, 1, 1))
    };
    let set = stage.assets.add_tiles([0, 1, 2].map(tile)).unwrap();
    let map = stage.add(TileLayer::new(Grid::orthogonal(size.x, size.y), [set]));
    let ids: Vec<u32> = (0..32_768).map(|x| x / 16 % 3).collect();
    stage.scene.get_mut(map).unwrap().copy_tiles(TileRect::new(0, 0, 32_768, 1), &ids).unwrap();
    let expected = Pixels::from_fn(2048, 512, |x, _| [RED, GREEN, BLUE][x as usize % 3]);
    assert_same(&stage.picture(), &expected, "32,768 tiles in a row");
    assert_eq!(stage.renderer.stats().draws, 3);
}

#[test]
fn the_room_of_freed_frames_serves_frames_and_tiles_of_any_number() {
    let stage = Stage::idle();
    let kept = stage.solid(1, 1, GREEN);
    for _ in 0..2 {
        let sheet = stage.solid(800, 800, RED);
        assert_eq!(stage.assets.add_grid(sheet, SheetGrid::new(1, 1)).unwrap().len(), 640_000);
        let error = stage.assets.add_grid(sheet, SheetGrid::new(1, 1)).unwrap_err();
        assert!(matches!(error, Error::Limit { .. }), "{error}");
        // This one lies after them all.
        stage.assets.add_frame(kept, tilestage::PixelRect::new(0, 0, 1, 1)).unwrap();
        stage.assets.free_image(sheet).unwrap();
    }
    for height in [500, 440, 380] {
        let sheet = stage.solid(500, height, RED);
        let set = stage.assets.add_tile_set(sheet, SheetGrid::new(1, 1)).unwrap();
        stage.assets.free_tile_set(set).unwrap();
        stage.assets.free_image(sheet).unwrap();
    }
}

#[test]
fn the_prepared_frame_can_be_drawn_later_unless_it_failed() {
    let mut stage = Stage::on(gpu(), (1, 1));
    stage.add(Sprite::new(stage.solid(1, 1, GREEN)));
    let Stage { renderer, scene, offscreen, view, .. } = &mut stage;
    assert!(renderer.prepared_frame().is_none());
    let mut encoder = gpu().device.create_command_encoder(&Default::default());
    _ = renderer.prepare(&mut encoder, scene, offscreen.target(), &[*view]).unwrap();
    renderer.prepared_frame().unwrap().render(&mut offscreen.begin_pass(&mut encoder));
    gpu().queue.submit([encoder.finish()]);
    assert_eq!(offscreen.read().unwrap().texels(), [GREEN]);
    assert!(offscreen.draw(renderer, scene, &[view.zoomed(0.0)]).is_err());
    assert!(renderer.prepared_frame().is_none());
}
