//! The snap rule, against the reference and by what a player would see.

use std::f32::consts::FRAC_PI_2;

use tilestage::{
    BVec2, DVec2, ImageFill, Insets, Parallax, PixelRect, PixelSnap, Pixels, RepeatFit, Sampling,
    Sprite, Vec2, View, dvec2, ivec2, vec2,
};

use crate::canvas::Lens;
use crate::gpu::{Random, assert_pixels, assert_same};
use crate::model::{Item, Look};
use crate::stage::*;

const ZOOMS: [f64; 6] = [0.73, 1.0, 1.37, 1.5, 1.939_262_6, 3.0];

/// A sprite, a nine-slice and a repeat, at fractional places within 30 units of the origin.
fn three_kinds(stage: &mut Stage) -> Vec<Item> {
    let art = stage.art(9, 7);
    vec![
        Item::sized(&art, Look::nine(Insets::new(2.0, 3.0, 3.0, 2.0)), 21.4, 15.7).at(-23.3, -17.6),
        Item::sized(&art, Look::repeat(dvec2(2.0, 1.0)), 25.2, 13.9).at(-11.45, 1.7),
        Item { anchor: Vec2::splat(0.5), ..Item::sprite(&art).at(9.3, -8.6) },
    ]
}

fn any_look(random: &mut Random) -> Look {
    let fills =
        [(); 5].map(|()| random.pick(&[ImageFill::Stretch, ImageFill::Repeat, ImageFill::Mirror]));
    let fit = [(); 2].map(|()| random.pick(&[RepeatFit::Round, RepeatFit::Clip]));
    let [a, b, c, d] = [(); 4].map(|()| random.int(1..4) as f32);
    let [left, top, right, bottom] = [(); 4].map(|()| random.float(1.0..7.0));
    match random.below(3) {
        0 => Look::Plain,
        1 => {
            let (slices, borders) = (Insets::new(a, b, c, d), Insets { left, top, right, bottom });
            Look::Nine { slices, borders, fills, edge_fit: fit[0], center_fit: fit[1] }
        }
        _ => {
            let offset = dvec2(random.float(-30.0..30.0).into(), random.float(-30.0..30.0).into());
            Look::Repeat { fill: [fills[0], fills[1]], fit, scale: vec2(left, top) / 3.0, offset }
        }
    }
}

fn any_item(random: &mut Random, art: &Art, depth: u32) -> Item {
    let children = if depth == 0 { 0 } else { random.below(3) };
    let children = (0..children).map(|_| any_item(random, art, depth - 1)).collect();
    let mut pair =
        |range: std::ops::Range<f32>| vec2(random.float(range.clone()), random.float(range));
    let (size, anchor, position) = (pair(6.0..24.0), pair(0.0..1.0), pair(-14.0..14.0));
    Item {
        art: (depth != 1 || random.one_in(2)).then(|| art.clone()),
        look: any_look(random),
        flip: BVec2::new(random.one_in(4), random.one_in(4)),
        rotation: random.pick(&[0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 3.0, 0.4]) * FRAC_PI_2,
        scale: random.pick(&[Vec2::ONE, Vec2::ONE, vec2(1.3, 0.8), vec2(-1.0, 1.0)]),
        snap: random.one_in(4).then(|| random.pick(&SNAPS)),
        snap_root: random.one_in(5),
        retained: random.one_in(3),
        size,
        anchor,
        position,
        children,
        ..Item::group([])
    }
}

fn random_trees_match_the_reference(snap: PixelSnap) {
    let mut stage = Stage::new();
    let art = stage.art(9, 8);
    for seed in 0..60 {
        let mut random = Random(seed);
        let item = Item::group([2, 0].map(|depth| any_item(&mut random, &art, depth))).snap(snap);
        let center = dvec2(random.float(-4.0..4.0).into(), random.float(-4.0..4.0).into());
        let view = stage.view(81, 64).centered_on(center).zoomed(random.float(0.6..2.2).into());
        let view = view.rotated(random.pick(&[0.0, 0.0, 0.0, 1.0, 2.0, 0.3]) * FRAC_PI_2);
        stage.check(
            &item,
            view.with_scale_factor(random.pick(&[1.0, 1.25])),
            format!("seed {seed}"),
        );
    }
}

#[test]
fn unsnapped_trees_match_the_reference() {
    random_trees_match_the_reference(PixelSnap::None);
}

#[test]
fn position_snapped_trees_match_the_reference() {
    random_trees_match_the_reference(PixelSnap::Position);
}

#[test]
fn geometry_snapped_trees_match_the_reference() {
    random_trees_match_the_reference(PixelSnap::Geometry);
}

#[test]
fn edges_are_hard_at_fractional_zoom() {
    let mut stage = Stage::new();
    // With four samples, an edge inside a pixel would blend.
    stage.rig.target.samples = 4;
    let item = Item::group(three_kinds(&mut stage)).snap(PixelSnap::Geometry);
    for zoom in ZOOMS {
        stage.check(&item, stage.view(96, 72).centered_on((0.3, -0.2)).zoomed(zoom), "4 samples");
    }
}

#[test]
fn seams_between_neighbours_stay_closed() {
    let mut stage = Stage::new();
    let art = stage.art(6, 6);
    let cell = |index: usize| {
        let look = [Look::Plain, Look::nine(2.0), Look::repeat(DVec2::ZERO)][index % 3];
        let (x, y) = ((index % 8) as f32, (index / 8) as f32);
        Item::sized(&art, look, 10.375, 9.625).at(x * 10.375 + 0.25, y * 9.625 + 0.125)
    };
    let item = Item::group((0..64).map(cell)).snap(PixelSnap::Geometry);
    for zoom in ZOOMS {
        let view = stage.view(48, 48).centered_on((41.1, 38.7)).zoomed(zoom);
        let picture = stage.check(&item, view, "a grid of all kinds");
        assert!(!picture.texels().contains(&BLACK), "a gap at zoom {zoom}");
    }
}

#[test]
fn a_turned_quad_falls_back_to_position() {
    let mut stage = Stage::new();
    let kinds = three_kinds(&mut stage);
    for (node, camera) in [(0.5, 0.0), (0.0, 0.3), (0.02, 0.0)] {
        let turned = kinds.iter().map(|item| Item { rotation: node, ..item.clone() });
        let (item, view) = (Item::group(turned), stage.view(96, 72).centered_on((0.3, 0.4)));
        let [geometry, position] = [PixelSnap::Geometry, PixelSnap::Position].map(|snap| {
            stage.check(&item.clone().snap(snap), view.zoomed(1.37).rotated(camera), "turned")
        });
        assert_same(&geometry, &position, "the two modes");
    }
}

#[test]
fn a_quad_turned_with_the_camera_is_aligned_again() {
    let mut stage = Stage::new();
    let item = Item { rotation: 0.7, ..Item::group(three_kinds(&mut stage)) };
    let view = stage.view(96, 72).centered_on((0.3, 0.4)).zoomed(1.37).rotated(0.7);
    for retained in [false, true] {
        let item = Item { retained, ..item.clone().snap(PixelSnap::Geometry) };
        stage.check(&item, view, format!("retained: {retained}"));
    }
}

#[test]
fn a_pan_is_an_exact_shift() {
    for sampling in [Sampling::NEAREST, Sampling::LINEAR] {
        for snap in [PixelSnap::Position, PixelSnap::Geometry] {
            let mut stage = Stage::sampling(sampling, snap);
            let item = Item::group(three_kinds(&mut stage));
            stage.spawn(&item);
            for zoom in ZOOMS {
                let start = stage.view(80, 60).centered_on((0.0, 0.0)).zoomed(zoom);
                let first = stage.draw(start);
                for frame in 1..12 {
                    let view = start.centered_on(dvec2(0.37, -0.23) * f64::from(frame));
                    let [from, to] = [start, view].map(|view| Lens::of(view).snapped(DVec2::ZERO));
                    let what = format!("{sampling:?}, {snap:?}, zoom {zoom}, frame {frame}");
                    assert_shifted(&stage.draw(view), &first, (to - from).as_ivec2(), what);
                }
            }
        }
    }
}

/// Moves `item` in fractional steps. It must match the reference and never change its picture.
fn assert_moves_rigidly(mut stage: Stage, mut item: Item) {
    let node = stage.spawn(&item);
    for zoom in [1.0, 1.37, 1.5] {
        let (view, mut first) = (stage.view(96, 80).centered_on((0.2, 0.1)).zoomed(zoom), None);
        for frame in 0..12 {
            item.position = vec2(0.37, 0.21) * frame as f32;
            stage.edit(node).set_position(item.position).unwrap();
            let picture = trimmed(&stage.assert_shows(&item, view, format!("frame {frame}")));
            let first = first.get_or_insert_with(|| picture.clone());
            assert_same(&picture, first, format!("zoom {zoom}, frame {frame}"));
        }
    }
}

#[test]
fn a_dragged_panel_stays_rigid() {
    let mut stage = Stage::new();
    let panel = Item { snap_root: true, ..Item::group(three_kinds(&mut stage)) };
    assert_moves_rigidly(stage, panel.snap(PixelSnap::Geometry));
}

#[test]
fn a_layered_character_walks_rigidly() {
    let mut stage = Stage::new();
    let [body, hat, feather, sword] =
        [(9, 15), (7, 4), (2, 5), (3, 11)].map(|(w, h)| stage.art(w, h));
    let hat = Item { children: vec![Item::sprite(&feather).at(4.6, -3.7)], ..Item::sprite(&hat) };
    let children = vec![hat.at(-3.3, -17.6), Item::sprite(&sword).at(3.4, -9.25)];
    let hero = Item { anchor: vec2(0.5, 1.0), children, ..Item::sprite(&body) };
    assert_moves_rigidly(stage, hero.snap(PixelSnap::Position));
}

#[test]
fn a_followed_player_stays_on_one_pixel() {
    let mut stage = Stage::new();
    let art = stage.art(3, 3);
    let player = stage.add(Sprite::new(art.frame).anchor(0.5, 0.5).snap(PixelSnap::Position));
    // Side by side: zoom 1 and 3 on the player, then a camera that leads it.
    let views = |stage: &Stage, at: DVec2| {
        let pane = |x| stage.view(0, 0).in_viewport(PixelRect::new(x, 0, 15, 14));
        let leading = pane(30).following(at, (1.3, 0.6)).zoomed(1.37);
        [pane(0).centered_on(at), pane(15).centered_on(at).zoomed(3.0), leading]
    };
    let mut first = None;
    for frame in 0..1000 {
        let at = vec2(0.37, 0.11) * frame as f32;
        stage.edit(player).set_position(at).unwrap();
        let views = views(&stage, at.as_dvec2());
        let picture = stage.rig.draw_views(&mut stage.scene, (45, 14), &views);
        assert_same(
            &picture,
            first.get_or_insert_with(|| picture.clone()),
            format!("frame {frame}"),
        );
    }
    assert_eq!(
        first.unwrap().texels().iter().filter(|&&pixel| pixel != BLACK).count(),
        9 + 81 + 16
    );
}

#[test]
fn still_sprites_keep_their_distance_under_a_pan() {
    let mut stage = Stage::sampling(Sampling::NEAREST, PixelSnap::Position);
    let image = stage.solid(2, 2, GREEN);
    for x in [10.3, 20.6] {
        stage.add(Sprite::new(image).at(x, 0.0));
    }
    for frame in 0..40 {
        let view = stage.view(32, 8).centered_on((14.0 + 0.1 * f64::from(frame), 0.0));
        assert_eq!(covered(&stage.draw(view)).unwrap().width, 21 - 10 + 2, "frame {frame}");
    }
}

#[test]
fn a_parallax_layer_never_steps_backwards() {
    let mut stage = Stage::pixel_art();
    let layer = Sprite::new(stage.solid(2, 2, GREEN)).parallax(Parallax::new(Vec2::splat(0.5)));
    stage.add(layer.at(10.3, 0.0));
    let mut column = |frame: u32| {
        let view = stage.view(32, 8).centered_on((0.3 * f64::from(frame), 0.0));
        covered(&stage.draw(view)).unwrap().x
    };
    let columns: Vec<_> = (0..=100).map(&mut column).collect();
    assert!(columns.is_sorted_by(|a, b| a >= b), "{columns:?}");
    assert_eq!((columns[0], columns[100]), (26, 11));
}

#[test]
fn an_odd_centred_sprite_shows_each_texel_once() {
    for snap in [PixelSnap::Position, PixelSnap::Geometry] {
        let mut stage = Stage::sampling(Sampling::LINEAR, snap);
        let Art { frame, pixels } = stage.art(31, 31);
        let sprite = stage.add(Sprite::new(frame).anchor(0.5, 0.5).at(100.0, 100.0));
        assert_only(&stage.shot(128, 128), &pixels, (85, 85), format!("{snap:?}, upright"));
        stage.edit(sprite).set_rotation(FRAC_PI_2).unwrap();
        let turned = Pixels::from_fn(31, 31, |x, y| pixels.get(y, 30 - x).unwrap());
        assert_only(&stage.shot(128, 128), &turned, (85, 85), format!("{snap:?}, turned"));

        stage.clear();
        let dot = Sprite::new(stage.solid(1, 1, GREEN)).anchor(0.5, 0.5).scale(Vec2::splat(32.0));
        stage.add(dot.at(100.0, 100.0));
        assert_only(&stage.shot(128, 128), &Pixels::filled(32, 32, GREEN), (84, 84), "a dot");
    }
}

#[test]
fn snapping_is_to_physical_pixels() {
    let mut stage = Stage::sampling(Sampling::NEAREST, PixelSnap::Position);
    let art = stage.art(4, 4);
    let sprite = stage.add(Sprite::new(art.frame).at(10.4, 0.0));
    let view = stage.view(32, 32);
    assert_eq!(covered(&stage.draw(view.with_scale_factor(1.5))).unwrap().x, 16);
    stage.edit(sprite).set_position(vec2(10.6, 0.0)).unwrap();
    assert_eq!(covered(&stage.draw(view)).unwrap().x, 11);

    let at = |x: f64| -> View { view.centered_on((x, 2.0)).zoomed(4.0) };
    assert_shifted(&stage.draw(at(12.25)), &stage.draw(at(12.0)), ivec2(-1, 0), "a quarter unit");
}

#[test]
fn an_odd_target_keeps_texels_square() {
    let mut stage = Stage::pixel_art();
    let sheet = stage.noise(16, 16);
    let image = stage.image(&sheet);
    for cell in 0..48 {
        stage
            .add(Sprite::new(image).at((cell % 8 - 4) as f32 * 16.0, (cell / 8 - 3) as f32 * 16.0));
    }
    let picture = stage.draw(stage.view(641, 481).centered_on((0.0, 0.0)).zoomed(6.0));
    // The origin is on pixel (321, 241).
    let texel = |pixel: u32, origin: u32| (pixel + 960 - origin) / 6 % 16;
    assert_pixels(&picture, 0, "zoom 6", |x, y| sheet.get(texel(x, 321), texel(y, 241)));
}

#[test]
fn a_sprite_snaps_in_a_group_as_it_does_alone() {
    let mut stage = Stage::pixel_art();
    let (art, view) = (stage.art(9, 7), stage.view(48, 48).zoomed(1.37));
    let scale = Vec2::splat(1.25);
    let alone = Item { scale, ..Item::sprite(&art).at(3.3 + 1.25 * 4.4, 2.7 + 1.25 * 5.1) };
    let group = Item { scale, retained: true, ..Item::group([Item::sprite(&art).at(4.4, 5.1)]) };
    let [alone, grouped] = [alone, group.at(3.3, 2.7)]
        .map(|item| stage.check(&item.snap(PixelSnap::Geometry), view, "scaled"));
    assert_same(&grouped, &alone, "in a group");
}

#[test]
fn sprites_far_from_the_origin_snap_by_the_rule() {
    let mut stage = Stage::new();
    let kinds = three_kinds(&mut stage);
    for far in [100_000.0, -3_000_000.0] {
        let item = Item { retained: true, ..Item::group(kinds.clone()).at(far, far) };
        let view = stage.view(96, 72).centered_on(DVec2::splat(f64::from(far) + 0.3)).zoomed(1.37);
        for snap in SNAPS {
            stage.check(&item.clone().snap(snap), view, format!("{snap:?}"));
        }
    }
}
