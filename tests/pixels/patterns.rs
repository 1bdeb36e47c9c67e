//! Nine-slices and repeats, and frames that a packer has trimmed or turned.

use tilestage::{
    DVec2, FrameDesc, ImageFill, Insets, NineSliceSprite, PixelRect, PixelSnap, Pixels,
    RepeatingSprite, Sampling, Sprite, dvec2, ivec2, uvec2, vec2,
};

use crate::gpu::{assert_close, assert_pixels, assert_same};
use crate::model::{Item, Look};
use crate::stage::*;

#[test]
fn borders_shrink_to_fit_a_small_panel() {
    let mut stage = Stage::new();
    let (art, view) = (stage.art(48, 48), stage.view(40, 110));
    let panel = |width, height| Item::sized(&art, Look::nine(16.0), width, height).at(2.0, 3.0);
    let narrow = stage.check(&panel(20.0, 100.0), view, "narrow");
    assert_eq!(covered(&narrow), Some(PixelRect::new(2, 3, 20, 100)));

    let skip = |at: u32| at + at / 16 * 16;
    let corners = Pixels::from_fn(32, 32, |x, y| art.pixels.get(skip(x), skip(y)).unwrap());
    assert_only(&stage.check(&panel(32.0, 32.0), view, "corners"), &corners, (2, 3), "corners");

    stage.clear();
    stage.spawn(&panel(0.0, 100.0));
    assert_eq!(covered(&stage.draw(view)), None);
}

#[test]
fn each_corner_keeps_its_own_size() {
    let mut stage = Stage::new();
    let part = |at: u32, start: u32, end: u32| u8::from(at >= start) + u8::from(at >= end);
    let parts = |width: u32, height: u32| {
        Pixels::from_fn(width, height, |x, y| {
            [part(x, 3, width - 7) * 100, part(y, 5, height - 9) * 100, 50, 255]
        })
    };
    let frame = stage.framed(parts(32, 24)).frame;
    stage.add(
        NineSliceSprite::new(frame).slices(Insets::new(3.0, 5.0, 7.0, 9.0)).size(200.0, 100.0),
    );
    assert_only(&stage.shot(204, 104), &parts(200, 100), (0, 0), "nine colours");
}

#[test]
fn a_translucent_panel_has_no_line_between_slices() {
    for snap in SNAPS {
        for scale_factor in [1.25, 4.0] {
            let mut stage = Stage::sampling(Sampling::LINEAR, snap);
            let panel = NineSliceSprite::new(stage.framed(Pixels::filled(12, 12, WHITE)).frame);
            stage.add(panel.slices(4.0).size(101.0, 37.0).at(0.3, 0.3).opacity(0.5));
            let picture = stage.draw(stage.view(410, 152).with_scale_factor(scale_factor));
            let inside = trimmed(&picture);
            let size = inside.size().as_dvec2() - dvec2(101.0, 37.0) * scale_factor;
            assert!(size.abs().max_element() < 1.0, "{inside:?}");
            assert_all(&inside, [128, 128, 128, 255], 1, format!("{snap:?} at {scale_factor}"));
        }
    }
}

#[test]
fn a_filtered_centre_shows_no_border_texel() {
    let mut stage = Stage::sampling(Sampling::LINEAR, PixelSnap::None);
    let frame =
        stage.framed(pasted(Pixels::filled(6, 6, RED), (2, 2), &Pixels::filled(2, 2, GREEN)));
    stage.add(NineSliceSprite::new(frame.frame).slices(2.0).size(60.0, 40.0));
    assert_all(&crop(&stage.shot(60, 40), PixelRect::new(2, 2, 56, 36)), GREEN, 0, "the centre");
}

#[test]
fn trimmed_and_turned_frames_draw_as_the_plain_image() {
    for sampling in [Sampling::NEAREST, Sampling::LINEAR] {
        let mut stage = Stage::sampling(sampling, PixelSnap::None);
        let inner = stage.noise(26, 28);
        let plain = stage.framed(pasted(Pixels::filled(32, 32, CLEAR), (2, 3), &inner));
        for (trim, rotated) in [(true, false), (false, true), (true, true)] {
            let upright = if trim { &inner } else { &*plain.pixels };
            let (width, height) = upright.size().into();
            let turned =
                Pixels::from_fn(height, width, |x, y| upright.get(y, height - 1 - x).unwrap());
            let stored = if rotated { &turned } else { upright };
            let desc = FrameDesc {
                rotated,
                source_size: uvec2(32, 32),
                trim_offset: uvec2(2, 3) * u32::from(trim),
                ..PixelRect::at(stored.size(), stored.size()).into()
            };
            let frame = stage.assets.add_frame(stage.image(&surrounded(stored)), desc).unwrap();
            let packed = Art { frame, ..plain.clone() };
            let looks = [
                (Look::Plain, 32.0),
                (Look::nine(Insets::new(5.0, 6.0, 7.0, 8.0)), 72.0),
                (Look::repeat(dvec2(5.0, 9.0)), 72.0),
            ];
            for ((look, width), flip) in looks.into_iter().flat_map(|l| [(l, false), (l, true)]) {
                let [found, expected] = [&packed, &plain].map(|art| {
                    stage.clear();
                    let item = Item::sized(art, look, width, width.min(50.0)).at(3.0, 2.0);
                    stage.spawn(&Item { flip: [flip, false].into(), ..item });
                    stage.shot(80, 56)
                });
                let what =
                    format!("{sampling:?}, trim {trim}, turn {rotated}, flip {flip}, {look:?}");
                assert!(covered(&expected).is_some(), "{what}");
                assert_close(&found, &expected, u8::from(sampling == Sampling::LINEAR) * 2, what);
            }
        }
    }
}

#[test]
fn a_region_of_a_turned_frame_is_upright() {
    let mut stage = Stage::new();
    let (upright, region) = (stage.noise(12, 8), PixelRect::new(3, 1, 7, 4));
    let stored = Pixels::from_fn(8, 12, |x, y| upright.get(y, 7 - x).unwrap());
    let desc = FrameDesc {
        rotated: true,
        source_size: uvec2(12, 8),
        ..PixelRect::new(8, 12, 8, 12).into()
    };
    let frame = stage.assets.add_frame(stage.image(&surrounded(&stored)), desc).unwrap();
    stage.add(Sprite::new(frame).region(region).at(2.0, 2.0));
    assert_only(&stage.shot(16, 16), &crop(&upright, region), (2, 2), "a region");
}

#[test]
fn a_dense_frame_is_drawn_smaller() {
    let mut stage = Stage::new();
    let pixels = stage.noise(12, 8);
    let desc = FrameDesc { density: 2.0, ..PixelRect::new(0, 0, 12, 8).into() };
    stage.add(Sprite::new(stage.assets.add_frame(stage.image(&pixels), desc).unwrap()));
    assert_only(&stage.draw(stage.view(16, 16).with_scale_factor(2.0)), &pixels, (0, 0), "at 2x");
}

#[test]
fn a_filtered_repeat_does_not_bleed() {
    let mut stage = Stage::sampling(Sampling::LINEAR, PixelSnap::None);
    let frame = stage.framed(Pixels::filled(24, 24, GREEN)).frame;
    stage.add(RepeatingSprite::new(frame).size(100.0, 50.0).at(0.5, 0.0));
    assert_all(&crop(&stage.shot(104, 54), PixelRect::new(1, 0, 99, 50)), GREEN, 0, "inside");
}

#[test]
fn offsets_a_whole_period_apart_give_one_picture() {
    let mut stage = Stage::new();
    let pattern = stage.noise(24, 24);
    let sheet = stage.image(&pasted(Pixels::filled(512, 512, MAGENTA), (100, 200), &pattern));
    let frame = stage.assets.add_frame(sheet, PixelRect::new(100, 200, 24, 24)).unwrap();
    let sprite = stage.add(RepeatingSprite::new(frame).size(100.0, 50.0));
    for offset in [5.0, 29.0, 533.0, -19.0, 2_400_005.0] {
        stage.edit(sprite).set_offset(DVec2::splat(offset)).unwrap();
        let expected = |x, y| pattern.get((x + 5) % 24, (y + 5) % 24);
        assert_pixels(&stage.shot(100, 50), 0, format!("offset {offset}"), expected);
    }
}

#[test]
fn an_offset_is_in_texels_at_any_scale_factor() {
    let mut stage = Stage::new();
    let (art, view) = (stage.art(8, 8), stage.view(64, 16).with_scale_factor(2.0));
    let sprite = stage.add(RepeatingSprite::new(art.frame).size(32.0, 8.0));
    let before = stage.draw(view);
    stage.edit(sprite).set_offset((4.0, 0.0)).unwrap();
    assert_shifted(&stage.draw(view), &before, ivec2(-8, 0), "half a period");
}

#[test]
fn a_mirrored_repeat_scrolls_without_a_jump() {
    let mut stage = Stage::new();
    let art = stage.art(6, 4);
    let sprite =
        RepeatingSprite::new(art.frame).size(40.0, 4.0).fill(ImageFill::Mirror, ImageFill::Repeat);
    let sprite = stage.add(sprite.offset((-15.0, 0.0)));
    let mut before = stage.shot(40, 4);
    for offset in -14..15 {
        stage.edit(sprite).set_offset((f64::from(offset), 0.0)).unwrap();
        let picture = stage.shot(40, 4);
        assert_shifted(&picture, &before, ivec2(-1, 0), format!("offset {offset}"));
        before = picture;
    }
}

#[test]
fn a_new_anchor_moves_a_drawn_repeat() {
    let mut stage = Stage::new();
    let sprite = stage.add(RepeatingSprite::new(stage.solid(8, 8, GREEN)).size(200.0, 300.0));
    let view = stage.view(64, 84).centered_on((0.0, 0.0)).zoomed(0.2);
    assert_eq!(covered(&stage.draw(view)).unwrap().origin(), uvec2(32, 42));
    stage.edit(sprite).set_anchor(vec2(0.5, 0.5)).unwrap();
    assert_eq!(covered(&stage.draw(view)), Some(PixelRect::new(12, 12, 40, 60)));
}

#[test]
fn an_endless_repeat_fills_any_view() {
    for snap in SNAPS {
        let mut stage = Stage::sampling(Sampling::NEAREST, snap);
        let art = stage.art(7, 5);
        stage.add(RepeatingSprite::new(art.frame).endless(true, false).at(3.0, 2.0));
        for left in [0, -50_001, 1_000_003] {
            let view = stage.view(40, 10).centered_on((f64::from(left + 20), 5.0));
            let expected = Pixels::from_fn(40, 10, |x, y| {
                let column = (left + x as i32 - 3).rem_euclid(7) as u32;
                art.pixels.get(column, y.wrapping_sub(2)).unwrap_or(BLACK)
            });
            assert_same(&stage.draw(view), &expected, format!("{snap:?}, from x = {left}"));
        }
    }
}

#[test]
fn slices_that_meet_stretch_the_texels_at_the_cut() {
    for sampling in [Sampling::NEAREST, Sampling::LINEAR] {
        for (cut, fill) in [
            (8, ImageFill::Stretch),
            (8, ImageFill::Repeat),
            (0, ImageFill::Mirror),
            (16, ImageFill::Stretch),
        ] {
            let mut stage = Stage::sampling(sampling, PixelSnap::None);
            let (art, before) = (stage.art(16, 16), cut as f32);
            let slices = Insets::new(before, before, 16.0 - before, 16.0 - before);
            let panel = NineSliceSprite::new(art.frame).slices(slices).size(40.0, 40.0);
            stage.add(panel.edges(fill, tilestage::RepeatFit::Clip));
            let texel = |at: u32| match at.checked_sub(cut) {
                None => at,
                Some(0..24) => cut.saturating_sub(1),
                Some(_) => at - 24,
            };
            let what = format!("{sampling:?}, cut at {cut}, {fill:?}");
            assert_pixels(&stage.shot(40, 40), 0, what, |x, y| art.pixels.get(texel(x), texel(y)));
        }
    }
}

#[test]
fn an_endless_axis_needs_no_size() {
    let mut stage = Stage::new();
    let art = stage.art(8, 8);
    let sky = RepeatingSprite::new(art.frame).endless(true, false).size(0.0, 12.0);
    stage.add(sky.anchor(0.5, 0.0).at(19.0, 0.0));
    assert_pixels(&stage.shot(40, 16), 0, "a sky", |x, y| {
        if y < 12 { art.pixels.get((x + 5) % 8, y % 8) } else { Some(BLACK) }
    });
}
