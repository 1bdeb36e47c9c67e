//! What images cost in draws, uploads and memory on the GPU.

use tilestage::{Container, Image, PixelRect, Pixels, SheetGrid, Sort, Sprite};

use crate::stage::{Stage, VIEW_BYTES};

const PAGE_BYTES: u64 = 2048 * 2048 * 4;

fn image(stage: &Stage, width: u32, height: u32) -> Image {
    stage.assets.add_image(Pixels::filled(width, height, [255; 4])).unwrap()
}

#[test]
fn frames_of_a_sheet_of_any_size_share_a_draw_with_other_images() {
    for width in [1100, 2048, 5000] {
        let mut stage = Stage::new();
        let frames = stage.assets.add_grid(image(&stage, width, 24), SheetGrid::new(24, 24));
        let world = stage.add(stage.root, Container::new().sort(Sort::Y));
        for (frame, y) in frames.unwrap().into_iter().zip(0..) {
            stage.add(world, Sprite::new(frame).at(0.0, y as f32));
            stage.add(world, stage.sprite().at(0.0, y as f32));
        }
        assert_eq!(stage.record().draws, 1, "a sheet of {width}");
    }
}

#[test]
fn only_a_whole_image_larger_than_a_page_breaks_a_draw() {
    for (width, draws) in [(2048, 1), (2049, 3)] {
        let mut stage = Stage::new();
        for node in [stage.sprite(), Sprite::new(image(&stage, width, 8)), stage.sprite()] {
            stage.add(stage.root, node);
        }
        assert_eq!(stage.record().draws, draws);
    }
}

#[test]
fn a_large_sheet_is_uploaded_about_once() {
    let mut stage = Stage::new();
    let sheet = image(&stage, 4000, 100);
    stage.draw();
    stage.assets.add_grid(sheet, SheetGrid::new(50, 50)).unwrap();
    let bytes = stage.draw().upload_bytes;
    assert!((1_600_000..1_800_000).contains(&bytes), "{bytes}");
}

#[test]
fn overlapping_frames_cannot_fill_the_atlas() {
    let mut stage = Stage::new();
    let sheet = image(&stage, 3000, 300);
    for x in 0..200 {
        stage.assets.add_frame(sheet, PixelRect::new(x, 0, 2000, 300)).unwrap();
    }
    let bytes = stage.draw().gpu_bytes;
    assert!(bytes < 2 * PAGE_BYTES, "{bytes}");
}

#[test]
fn pixels_of_the_same_size_replace_an_image_for_the_cost_of_their_upload() {
    for width in [64, 2100] {
        let mut stage = Stage::new();
        let video = image(&stage, width, 4);
        stage.scene.add_many(stage.root, vec![Sprite::new(video); 10]).unwrap();
        stage.draw();
        stage.assets.replace_image(video, Pixels::filled(width, 4, [9, 9, 9, 255])).unwrap();
        let (stats, pixels) = (stage.draw(), u64::from(width) * 16);
        assert_eq!((stats.records_patched, stats.recordings), (0, 0));
        assert!((pixels..=pixels + VIEW_BYTES).contains(&stats.upload_bytes), "{stats}");
    }
}

#[test]
fn a_growing_atlas_uploads_only_what_is_new() {
    let mut stage = Stage::new();
    let small = stage.draw().gpu_bytes;
    for _ in 0..6 {
        image(&stage, 1000, 1000);
        let bytes = stage.draw().upload_bytes;
        assert!((4_000_000..4_001_000).contains(&bytes), "{bytes}");
    }
    assert!(stage.draw().gpu_bytes > small + PAGE_BYTES);
}

#[test]
fn the_atlas_shrinks_a_while_after_its_last_pages_are_freed() {
    let mut stage = Stage::new();
    let small = stage.draw().gpu_bytes;
    let images = [(); 3].map(|()| image(&stage, 2048, 2048));
    let large = stage.draw().gpu_bytes;
    images.into_iter().for_each(|image| stage.assets.free_image(image).unwrap());
    assert!(stage.draw().gpu_bytes >= large && large > 3 * PAGE_BYTES);
    assert!((0..60).all(|_| stage.draw().upload_bytes <= VIEW_BYTES));
    assert!(stage.draw().gpu_bytes <= small);
}

#[test]
fn four_images_of_half_a_page_fit_in_one_with_their_mipmaps() {
    let assets = tilestage::Assets::with_preset(tilestage::Preset::smooth());
    let scene = tilestage::Scene::new(&assets);
    let mut stage = Stage::new();
    stage.view.root = scene.root().any();
    (stage.assets, stage.scene) = (assets, scene);
    (0..4).for_each(|_| _ = image(&stage, 1024, 1024));
    let bytes = stage.draw().gpu_bytes;
    assert!(bytes < PAGE_BYTES * 3 / 2, "{bytes}");
}
