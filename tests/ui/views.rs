//! Several views of one scene, and nodes that depend on the view.

use std::f32::consts::FRAC_PI_2;

use tilestage::{
    Audience, Container, PixelRect, Pixels, Preset, Text, TileRect, Vec2, uvec2, vec2,
};

use crate::gpu::assert_same;
use crate::stage::{BLUE, GREEN, RED, Stage, area_of, assert_boxes};

#[test]
fn more_views_record_and_patch_nothing_and_keep_to_their_viewports() {
    let mut stage = Stage::new();
    stage.tiles(stage.root, GREEN, TileRect::new(-20, -20, 40, 40));
    stage.paint(stage.root, RED, [0, 0, 16, 16]);
    let left = stage.view.in_viewport(PixelRect::new(0, 0, 70, 160)).centered_on((0.0, 0.0));
    stage.draw_views(&[left]);
    let right = left.in_viewport(PixelRect::new(90, 0, 70, 160)).zoomed(4.0);
    let map = left.in_viewport(PixelRect::new(60, 130, 40, 30)).zoomed(0.25);
    let picture = stage.draw_views(&[left, right, map]);
    let grass = [[0, 0, 70, 160], [90, 0, 70, 160], [60, 130, 40, 30]].map(|area| (GREEN, area));
    let red = [[35, 80, 16, 16], [125, 80, 35, 64], [80, 145, 4, 4]].map(|area| (RED, area));
    assert_boxes(&picture, &[grass, red].concat());
    let stats = stage.rig.stats();
    assert_eq!((stats.records_patched, stats.rows_patched), (0, 0), "{stats}");
    assert!(stats.upload_bytes <= 3 * 256, "{stats}");
    assert_eq!(stats.recordings, 0, "{stats}");
}

#[test]
fn a_view_shows_the_layers_in_its_mask_and_a_child_can_only_narrow_them() {
    let mut stage = Stage::new();
    stage.paint(stage.root, BLUE, [0, 0, 8, 8]);
    let group = stage.add(stage.root, Container::new().audience(Audience::layers(0b011)));
    stage.tiles(group, GREEN, TileRect::new(1, 0, 1, 1));
    let marker =
        stage.add(group, stage.block(RED, [40, 0, 8, 8]).audience(Audience::layers(0b110)));
    let boxes = [(BLUE, [0, 0, 8, 8]), (GREEN, [16, 0, 16, 16]), (RED, [40, 0, 8, 8])];
    stage.expect(&boxes);
    for (layers, shown) in [(0b001, 2), (0b010, 3), (0b100, 1), (0, 1)] {
        stage.view.layers = layers;
        stage.expect(&boxes[..shown]);
        assert_eq!(stage.rig.stats().recordings, 0);
    }
    stage.view.layers = 0b001;
    stage.edit(marker).set_audience(Audience::ALL).unwrap();
    stage.expect(&boxes);
}

#[test]
fn a_zoom_range_holds_its_start_but_not_its_end_whatever_the_scale_factor() {
    let mut stage = Stage::new();
    stage.add(stage.root, stage.block(RED, [0, 0, 8, 8]).audience(Audience::zoom(1.0..2.0)));
    stage.add(
        stage.root,
        stage.block(BLUE, [0, 0, 8, 8]).audience(Audience::zoom(4.0..f32::INFINITY)),
    );
    stage.view.scale_factor = 2.0;
    for (zoom, color) in
        [(0.5, None), (1.0, Some(RED)), (1.5, Some(RED)), (2.0, None), (8.0, Some(BLUE))]
    {
        stage.view.zoom = zoom;
        let side = (16.0 * zoom) as u32;
        stage.expect(color.map(|color| (color, [0, 0, side, side])).as_slice());
    }
}

#[test]
fn a_node_of_fixed_size_keeps_its_size_and_angle_at_its_anchor() {
    let mut stage = Stage::new();
    let owner = stage.add(stage.root, Container::new().at(108.0, 104.0));
    let tag = stage.add(owner, Container::new().at(0.0, -8.0).fixed_size(true));
    stage.paint(tag, RED, [-10, -6, 20, 6]);
    stage.draw();
    for (zoom, rotation, factor) in
        [(0.25, 0.0, 1), (4.0, 0.0, 1), (2.0, FRAC_PI_2, 1), (0.5, 0.0, 2)]
    {
        stage.view = stage.view.centered_on((100.0, 100.0)).zoomed(zoom).rotated(rotation);
        stage.view.scale_factor = factor.into();
        let anchor = stage.view.world_to_screen((108.0, 96.0)).as_uvec2();
        stage.expect(&[(
            RED,
            [anchor.x - 10 * factor, anchor.y - 6 * factor, 20 * factor, 6 * factor],
        )]);
        assert_eq!((stage.rig.stats().recordings, stage.rig.stats().rows_patched), (0, 0));
    }
}

#[test]
fn a_node_of_fixed_size_shows_while_its_anchor_is_off_the_screen() {
    let mut stage = Stage::new();
    let tag = stage.add(stage.root, Container::new().at(-2.0, 1.0).fixed_size(true));
    stage.paint(tag, RED, [0, 0, 50, 4]);
    stage.view.zoom = 16.0;
    stage.expect(&[(RED, [0, 16, 18, 4])]);
}

#[test]
fn a_name_tag_has_the_same_pixels_at_any_zoom() {
    let mut stage = Stage::with(Preset::pixel_art());
    let tag = stage.add(stage.root, Container::new().at(3.3, 2.1).fixed_size(true));
    let plate = stage.clip(tag, [0, 0, 40, 16]);
    stage.flood(plate, BLUE);
    stage.add(plate, Text::new("Wren the bold").font_size(12.0).position(vec2(2.0, 0.0)));
    let mut tag_at = |zoom: f64| {
        stage.view = stage.view.centered_on(Vec2::ONE).zoomed(zoom);
        let picture = stage.draw();
        let area = area_of(&picture, BLUE);
        assert_eq!(area.size(), uvec2(40, 16), "zoom {zoom}");
        Pixels::from_fn(40, 16, |x, y| picture.get(area.x + x, area.y + y).unwrap())
    };
    let first = tag_at(1.0);
    assert!(first.texels().iter().any(|texel| texel[0] > 200));
    for zoom in [0.1, 0.7, 3.0, 9.5] {
        assert_same(&tag_at(zoom), &first, zoom);
    }
}
