//! The blend modes that need no picture of the backdrop, against their formulas.

use tilestage::wgpu::TextureFormat;
use tilestage::{Blend, Clip, Color, Container, Sprite, Target, Vec4};

use crate::gpu::{assert_close, distance};
use crate::stage::*;

const MODES: [Blend; 6] =
    [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen, Blend::Erase, Blend::Replace];

/// On premultiplied colours.
fn formula(mode: Blend, s: Vec4, d: Vec4) -> Vec4 {
    match mode {
        Blend::Add => (s + d).with_w(d.w).min(Vec4::ONE),
        Blend::Multiply => {
            let kept = (s + 1.0 - s.w).truncate().element_sum() / 3.0;
            (s * d + d * (1.0 - s.w)).with_w(1.0 - (1.0 - d.w) * kept)
        }
        Blend::Screen => s + d - s * d,
        Blend::Erase => d * (1.0 - s.w),
        Blend::Replace => s,
        _ => s + d * (1.0 - s.w),
    }
}

#[test]
fn every_mode_matches_its_formula_on_every_kind_in_both_spaces() {
    let (source, backdrop) = (Color::rgba8(90, 40, 120, 150), Color::rgba8(110, 150, 30, 220));
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let mut stage = Stage::new();
        (stage.rig.target, stage.rig.clear) = (Target::new(format), backdrop);
        let premultiplied = |color: Color| {
            let color = Vec4::from_array(if format.is_srgb() {
                color.to_linear()
            } else {
                color.to_array()
            });
            (color * color.w).with_w(color.w)
        };
        let (white, same) = (stage.solid(WHITE), stage.showing("in.color.rgb * in.tint.rgb"));
        for mode in MODES {
            let result = formula(mode, premultiplied(source), premultiplied(backdrop));
            let [r, g, b, _] = (result / result.w).to_array();
            let color =
                if format.is_srgb() { Color::linear(r, g, b) } else { Color::srgb(r, g, b) };
            let expected = color.with_alpha(result.w).to_rgba8();
            let kinds = if format.is_srgb() { &KINDS[..1] } else { &KINDS };
            for (&kind, material) in
                kinds.iter().zip([None; 7]).chain([(&Kind::Sprite, Some(same))])
            {
                let node = stage.only(kind, white);
                stage.edit(node).set_tint(source).unwrap();
                stage.edit(node).set_material(material).unwrap();
                stage.edit(node).set_blend(Some(mode));
                let picture = stage.draw();
                let [inside, outside] = [15, 16].map(|x| picture.get(x, 8).unwrap());
                assert!(
                    distance(inside, expected) <= 2,
                    "{mode:?} {kind:?} {format:?}: {inside:?}, not {expected:?}"
                );
                assert_near(outside, backdrop.to_rgba8(), (mode, kind));
            }
        }
    }
}

#[test]
fn replacing_takes_clear_texels_along_but_respects_a_clip() {
    let mut stage = Stage::new();
    let clip = stage.add(Container::new().clip(Clip::new(0.0, 0.0, 16.0, 16.0).rounded(8.0)));
    stage.scene.add(clip, Sprite::new(stage.solid([0; 4])).blend(Blend::Replace)).unwrap();
    assert_eq!([stage.pixel(8, 8), stage.pixel(0, 0)], [[0; 4], BLACK]);
}

#[test]
fn adding_shares_a_draw_with_covering_and_other_modes_do_not() {
    for (mode, draws) in [(Blend::Add, 1), (Blend::Multiply, 20)] {
        let mut stage = Stage::new();
        let grey = stage.solid([20, 20, 20, 255]);
        for mode in [Blend::Normal, mode].repeat(10) {
            stage.add(Sprite::new(grey).blend(mode));
        }
        assert_near(
            stage.pixel(1, 1),
            if draws == 1 { [40, 40, 40, 255] } else { [2, 2, 2, 255] },
            mode,
        );
        assert_eq!(stage.rig.stats().draws, draws);
    }
}

#[test]
fn caching_a_subtree_changes_no_mode() {
    for mode in MODES {
        let mut stage = Stage::new();
        stage.add(Sprite::new(stage.ramp()));
        let group = stage.add(Container::new().at(4.0, 4.0));
        stage.scene.add(group, Sprite::new(stage.solid([40, 10, 30, 255])).blend(mode)).unwrap();
        let plain = stage.draw();
        stage.edit(group).set_cached(true);
        assert_close(&stage.draw(), &plain, 1, format_args!("{mode:?}"));
    }
}

#[test]
fn a_crowd_that_adds_is_not_drawn_front_to_back() {
    let mut stage = Stage::new();
    let dim = stage.solid([1, 0, 0, 255]);
    let crowd = stage.add(Container::new().blend(Blend::Add));
    stage.scene.add_many(crowd, vec![Sprite::new(dim); 5000]).unwrap();
    assert_eq!(stage.pixel(1, 1), RED);
}

#[test]
fn light_that_is_added_to_nothing_can_be_saved() {
    let mut stage = Stage::new();
    stage.rig.clear = Color::TRANSPARENT;
    stage.add(Sprite::new(stage.solid([128, 64, 0, 255])).blend(Blend::Add));
    let found = stage.pixel(1, 1);
    assert!(distance(found, [255, 128, 0, 128]) <= 3, "{found:?}");
}

#[test]
fn a_grey_shadow_is_the_same_inside_a_group() {
    let mut stage = Stage::new();
    stage.add(Sprite::new(stage.ramp()));
    let hero = stage.add(Container::new().at(4.0, 4.0));
    stage
        .scene
        .add(hero, Sprite::new(stage.solid([90, 90, 90, 200])).blend(Blend::Multiply))
        .unwrap();
    let plain = stage.draw();
    stage.edit(hero).set_effects(&[tilestage::Effect::Group]).unwrap();
    assert_close(&stage.draw(), &plain, 1, "in a group");
    assert_near(plain.get(8, 8).unwrap(), [63, 63, 98, 255], "the shadow");
}
