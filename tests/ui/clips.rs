//! What clips let through.

use tilestage::{
    Clip, Container, Error, NineSliceSprite, PixelRect, Pixels, Preset, Rect, RepeatingSprite,
    RetainedContainer, Target, Text, TileRect, Vec2, View, vec2,
};

use crate::gpu::{assert_pixels, assert_same};
use crate::stage::{BLUE, CLEAR, GREEN, RED, Stage, area_of, assert_boxes, tint};

#[test]
fn nested_clips_intersect_and_a_later_sibling_gets_the_outer_one() {
    let mut stage = Stage::new();
    let outer = stage.clip(stage.root, [0, 0, 100, 100]);
    let inner = stage.clip(outer, [50, 50, 100, 100]);
    stage.flood(inner, RED);
    stage.paint(outer, GREEN, [20, 10, 200, 10]);
    stage.paint(stage.root, BLUE, [90, 120, 30, 10]);
    stage.expect(&[(RED, [50, 50, 50, 50]), (GREEN, [20, 10, 80, 10]), (BLUE, [90, 120, 30, 10])]);
}

#[test]
fn a_clip_may_reach_past_the_target_or_be_empty_or_inverted() {
    let mut stage = Stage::new();
    stage.view = View::of(stage.root, (1280, 720));
    let window = stage.clip(stage.root, [1200, -10, 200, 50]);
    stage.flood(window, RED);
    stage.tiles(window, RED, TileRect::new(0, 0, 90, 50));
    stage.expect(&[(RED, [1200, 0, 80, 40])]);
    for [x, y, width, height] in [
        [1280.0, 720.0, 1.0, 1.0],
        [9.0, 9.0, 50.0, 0.0],
        [9.0, 9.0, 50.0, -5.0],
        [90.0, 90.0, -50.0, -50.0],
    ] {
        for (radius, rotation) in [(0.0, 0.0), (4.0, 0.0), (0.0, 0.3)] {
            stage
                .edit(window)
                .set_clip(Some(Clip::new(x, y, width, height).rounded(radius)))
                .unwrap();
            stage.edit(window).set_rotation(rotation).unwrap();
            stage.expect(&[]);
        }
    }
}

#[test]
fn a_clip_is_in_units_whatever_the_scale_factor_of_each_view() {
    let mut stage = Stage::new();
    let window = stage.clip(stage.root, [10, 10, 20, 20]);
    stage.flood(window, RED);
    let small = stage.view.in_viewport(PixelRect::new(96, 96, 64, 64));
    let picture = stage.draw_views(&[stage.view.with_scale_factor(2.0), small]);
    assert_boxes(&picture, &[(RED, [20, 20, 40, 40]), (RED, [106, 106, 20, 20])]);
}

#[test]
fn a_clip_can_be_set_changed_moved_and_removed() {
    let mut stage = Stage::new();
    let group = stage.add(stage.root, Container::new());
    let sprite = stage.paint(group, RED, [0, 0, 100, 100]);
    stage.expect(&[(RED, [0, 0, 100, 100])]);
    stage.edit(group).set_clip(Some(Clip::new(10.0, 10.0, 20.0, 30.0))).unwrap();
    stage.expect(&[(RED, [10, 10, 20, 30])]);
    stage.edit(group).set_clip(Some(Clip::new(10.0, 10.0, 200.0, 5.0))).unwrap();
    stage.edit(group).set_position(vec2(7.0, 3.0)).unwrap();
    stage.expect(&[(RED, [17, 13, 90, 5])]);
    // A drawable's clip cuts the drawable itself.
    stage.edit(sprite).set_clip(Some(Clip::new(0.0, 0.0, 40.0, 40.0))).unwrap();
    stage.expect(&[(RED, [17, 13, 30, 5])]);
    stage.edit(group).set_clip(None).unwrap();
    stage.expect(&[(RED, [7, 3, 40, 40])]);
    let other = stage.clip(stage.root, [30, 30, 50, 50]);
    stage.scene.reparent(sprite, other).unwrap();
    stage.expect(&[(RED, [30, 30, 10, 10])]);
}

#[test]
fn a_bad_clip_is_refused() {
    let mut stage = Stage::new();
    let window = stage.clip(stage.root, [1, 2, 3, 4]);
    let mut node = stage.edit(window);
    let good = node.clip();
    assert!(matches!(
        node.set_clip(Some(Clip::new(f32::NAN, 0.0, 1.0, 1.0))),
        Err(Error::NotFinite(_))
    ));
    assert!(matches!(node.set_clip(good.map(|clip| clip.rounded(-1.0))), Err(Error::Negative(_))));
    assert_eq!(node.clip(), good);
}

/// How far a point is outside a rounded rectangle.
fn outside(clip: Clip, point: Vec2) -> f32 {
    let from_middle = point - clip.rect.center();
    let corner =
        [[0, 1], [3, 2]][usize::from(from_middle.y > 0.0)][usize::from(from_middle.x > 0.0)];
    let radius = clip.radii[corner].min(clip.rect.size().min_element() / 2.0);
    let past = from_middle.abs() - clip.rect.size() / 2.0 + radius;
    past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - radius
}

#[test]
fn rounded_and_rotated_clips_cut_sprites_and_tiles_alike() {
    let rect = Rect::new(-50.0, -30.0, 100.0, 60.0);
    let cases = [
        ([20.0; 4], 0.0),
        ([0.0, 8.0, 28.0, 500.0], 0.0),
        ([0.0; 4], 0.5),
        ([24.0, 0.0, 9.0, 0.0], 2.0),
    ];
    // Tiles are drawn one by one when near, and by the chunk when far.
    for (tile_scale, samples) in
        [(None, 1), (None, 4), (Some(1.0), 1), (Some(1.0), 4), (Some(1.0 / 32.0), 1)]
    {
        for (radii, rotation) in cases {
            let (mut stage, clip) = (Stage::new(), Clip { rect, radii });
            stage.rig.target = Target::default().with_samples(samples);
            let outer = stage.clip(stage.root, [0, 0, 110, 160]);
            let window =
                stage.add(outer, Container::new().at(80.0, 80.0).rotation(rotation).clip(clip));
            match tile_scale {
                None => _ = stage.flood(window, RED),
                Some(scale) => {
                    let layer = stage.tiles(window, RED, TileRect::new(-128, -128, 256, 256));
                    stage.edit(layer).set_scale(Vec2::splat(scale)).unwrap();
                }
            }
            let (picture, what) =
                (stage.draw(), format!("{radii:?} {rotation} {tile_scale:?} x{samples}"));
            assert_pixels(&picture, 0, &what, |x, y| {
                let point = Vec2::from_angle(-rotation).rotate(vec2(x as f32, y as f32) - 79.5);
                match outside(clip, point) {
                    _ if x >= 110 => Some(CLEAR),
                    ..-0.6 => Some(RED),
                    0.6.. => Some(CLEAR),
                    _ => None,
                }
            });
            let soft =
                picture.texels().iter().filter(|texel| (32..224).contains(&texel[3])).count();
            assert!(soft > 16, "{what}: only {soft} pixels are anti-aliased");
        }
    }
}

#[test]
fn a_square_clip_only_removes_pixels_of_any_kind_of_content() {
    for (samples, rotation, zoom) in
        [(1, 0.0, 1.0), (4, 0.0, 1.0), (1, 0.4, 1.0), (4, 0.4, 1.0), (1, 0.0, 2.0)]
    {
        let mut stage = Stage::new();
        stage.rig.target = Target::default().with_samples(samples);
        stage.view.zoom = zoom;
        let art = Pixels::from_fn(8, 8, |x, y| [x as u8 * 32, y as u8 * 32, 90, 255]);
        let art = stage.scene.assets().add_image(art).unwrap();
        let window = stage.clip(stage.root, [-500, -500, 1000, 1000]);
        let content = stage.add(window, RetainedContainer::new().rotation(rotation));
        stage.tiles(content, BLUE, TileRect::new(0, 0, 2, 2));
        stage.add(
            content,
            tilestage::Sprite::new(art).size(32.0, 32.0).at(40.0, 0.0).flip(true, false),
        );
        stage.add(content, NineSliceSprite::new(art).slices(2.0).size(36.0, 28.0).at(4.0, 44.0));
        stage.add(content, RepeatingSprite::new(art).size(40.0, 30.0).at(44.0, 40.0));
        stage.add(content, Text::new("Quest log").font_size(20.0).color(tint(GREEN)).at(0.0, 22.0));
        stage.add(content, tilestage::Shape::circle(12.0).fill(tint(RED)).at(58.0, 14.0));
        let whole = stage.draw();
        stage.edit(window).set_clip(Some(Clip::new(13.0, 11.0, 48.0, 50.0))).unwrap();
        let inside = |at: u32, from: f64, to: f64| (from..to).contains(&(f64::from(at) / zoom));
        assert_pixels(
            &stage.draw(),
            1,
            format!("x{samples}, turned {rotation}, zoom {zoom}"),
            |x, y| {
                if inside(x, 13.0, 61.0) && inside(y, 11.0, 61.0) {
                    whole.get(x, y)
                } else {
                    Some(CLEAR)
                }
            },
        );
    }
}

#[test]
fn far_tiles_are_cut_to_whole_pixels() {
    let mut stage = Stage::new();
    let window = stage.clip(stage.root, [640, 1280, 3200, 1920]);
    stage.tiles(window, RED, TileRect::new(0, 0, 512, 512));
    stage.view.zoom = 1.0 / 64.0;
    stage.expect(&[(RED, [10, 20, 50, 30])]);
    assert!(stage.rig.stats().quads < 200, "{}", stage.rig.stats());
}

#[test]
fn a_clip_snaps_with_its_content() {
    let mut stage = Stage::with(Preset::pixel_art());
    let window = stage.clip(stage.root, [3, 5, 41, 37]);
    stage.flood(window, RED);
    stage.paint(window, GREEN, [3, 5, 41, 37]);
    for zoom in [1.0, 1.25, 1.7, 2.5] {
        stage.view.zoom = zoom;
        let mut sizes = Vec::new();
        for step in 0..8 {
            stage.edit(window).set_position(Vec2::splat(step as f32 * 0.13)).unwrap();
            let cut = stage.draw();
            sizes.push(area_of(&cut, GREEN).size());
            // Neither a line of what lies outside shows, nor is a line of the content lost.
            assert!(!cut.texels().contains(&RED), "zoom {zoom}, step {step}");
            stage.edit(window).set_clip(Some(Clip::new(0.0, 0.0, 60.0, 60.0))).unwrap();
            assert_eq!(area_of(&stage.draw(), GREEN), area_of(&cut, GREEN));
            stage.edit(window).set_clip(Some(Clip::new(3.0, 5.0, 41.0, 37.0))).unwrap();
        }
        assert!(sizes.iter().all(|&size| size == sizes[0]), "zoom {zoom}: {sizes:?}");
    }
}

#[test]
fn scrolled_content_stays_rigid() {
    let mut stage = Stage::with(Preset::pixel_art());
    stage.view.scale_factor = 1.25;
    let window = stage.clip(stage.root, [0, 0, 120, 120]);
    let list = stage.add(window, Container::new());
    stage.paint(list, GREEN, [0, 20, 9, 3]);
    for row in 0..5 {
        stage.paint(list, [RED, BLUE][row as usize % 2], [0, 23 + row * 13, 100, 13]);
        stage
            .add(list, Text::new("Fetch 3 fish").font_size(10.0).at(2.0, 23.0 + row as f32 * 13.0));
    }
    let first = stage.draw();
    for step in 1..24 {
        stage.edit(list).set_position(vec2(0.0, step as f32 * -0.37)).unwrap();
        let picture = stage.draw();
        let moved = area_of(&first, GREEN).y - area_of(&picture, GREEN).y;
        assert!((moved as f32 - step as f32 * 0.37 * 1.25).abs() <= 0.51);
        let shifted = Pixels::from_fn(160, 160, |x, y| first.get(x, y + moved).unwrap_or(CLEAR));
        assert_same(&picture, &shifted, step);
    }
}
