//! Four floats that follow their node.

use tilestage::{
    Color, DepthMode, Handle, RepeatingSprite, Sort, Sprite, SpriteData, Vec4, vec2, vec4,
};

use crate::gpu::Random;
use crate::stage::*;

/// Each of the four reaches the picture, and so does the texel.
const MIXES: &str = "fn fragment(in: Pixel) -> vec3f {
    return vec3f(in.params.xy, (in.params.z + in.params.w * in.color.r) * in.tint.b);
}";

#[test]
fn two_sprites_that_differ_only_in_parameters() {
    let params = [vec4(0.8, 0.2, 0.1, 0.5), vec4(0.3, 0.9, 0.6, 0.25)];
    for mode in [DepthMode::None, DepthMode::Test, DepthMode::TestAndWrite] {
        for scrolls in [false, true] {
            let mut stage = Stage::with_depth();
            let (ramp, material) = (stage.ramp(), stage.material(MIXES));
            for (params, x) in params.into_iter().zip([0.0, 32.0]) {
                let node = match scrolls {
                    true => stage.add(RepeatingSprite::new(ramp).velocity(3.0, 0.0)).any(),
                    false => stage.add(Sprite::new(ramp)).any(),
                };
                let mut node = stage.edit(node);
                node.set_position(vec2(x, 0.0)).unwrap();
                node.set_tint(Color::srgb(0.4, 0.6, 0.8)).unwrap();
                node.set_material(material).unwrap();
                node.set_params(params).unwrap();
                node.set_depth_mode(Some(mode));
            }
            stage.advance(2000);
            let (picture, texel) = (stage.draw(), if scrolls { 5.0 + 6.0 } else { 5.0 });
            assert_eq!(stage.rig.stats().draws, 1);
            for (params, x) in params.iter().zip([5, 37]) {
                let blue = (params.z + params.w * texel * 16.0 / 255.0) * 0.8;
                assert_near(
                    picture.get(x, 8).unwrap(),
                    bytes(params.x, params.y, blue),
                    (mode, scrolls, x),
                );
            }
        }
    }
}

#[test]
fn every_kind_gets_them_after_it_has_been_drawn_and_loses_them_again() {
    let mut stage = Stage::new();
    let (white, material) = (stage.solid(WHITE), stage.material(SHOWS_PARAMS));
    for kind in KINDS {
        let node = stage.only(kind, white);
        assert_eq!(stage.pixel(8, 8), WHITE, "{kind:?}");
        stage.edit(node).set_material(material).unwrap();
        assert_eq!(stage.pixel(8, 8), BLACK, "{kind:?} starts with zeros");
        stage.edit(node).set_params(Vec4::Y).unwrap();
        assert_eq!(stage.pixel(8, 8), GREEN, "{kind:?}");
        stage.edit(node).set_params(Vec4::ZERO).unwrap();
        assert_eq!(stage.pixel(8, 8), BLACK, "{kind:?}");
    }
}

#[test]
fn they_combine_with_scrolling_in_either_order() {
    let pictures = [true, false].map(|params_first| {
        let mut stage = Stage::new();
        let node = stage.add(RepeatingSprite::new(stage.ramp()).material(stage.material(MIXES)));
        for sets_params in [params_first, !params_first] {
            stage.draw();
            match sets_params {
                true => stage.edit(node).set_params(vec4(1.0, 0.0, 0.0, 1.0)).unwrap(),
                false => stage.edit(node).set_velocity(vec2(4.0, 0.0)).unwrap(),
            }
        }
        stage.advance(1000);
        stage.pixel(2, 2)
    });
    assert_eq!(pictures, [[255, 0, 6 * 16, 255]; 2]);
}

#[test]
fn they_follow_their_nodes_through_sorts_growth_and_removal() {
    let (mut stage, mut random) = (Stage::new(), Random(3));
    let (dot, root) = (stage.solid(WHITE), stage.scene.root());
    let material = stage.material(SHOWS_PARAMS);
    stage.edit(root).set_material(material).unwrap();
    stage.edit(root).set_sort(Sort::Y);
    // By pixel: the sprite there, and its parameters.
    let mut live: Vec<Option<(Handle<Sprite>, Vec4)>> = vec![None; (SIDE * SIDE) as usize];
    let place = |index: usize| vec2((index as u32 % SIDE) as f32, (index as u32 / SIDE) as f32);
    for round in 0..8 {
        for _ in 0..1500 {
            let (index, other) = (random.below(live.len()), random.below(live.len()));
            match (live[index], random.below(4)) {
                (None, _) => {
                    let sprite = stage.add(Sprite::new(dot).size(1.0, 1.0).position(place(index)));
                    live[index] = Some((sprite, Vec4::ZERO));
                }
                (Some((sprite, _)), 0) => {
                    stage.scene.remove(sprite).unwrap();
                    live[index] = None;
                }
                (Some((sprite, _)), 1) if live[other].is_none() => {
                    stage.edit(sprite).set_position(place(other)).unwrap();
                    live.swap(index, other);
                }
                (Some((sprite, _)), _) => {
                    let params = Vec4::from_array(random.rgba().map(f32::from)) / 255.0;
                    let data = SpriteData { params: Some(&[params]), ..Default::default() };
                    stage.scene.sync_sprites(&[sprite], data).unwrap();
                    live[index] = Some((sprite, params));
                }
            }
        }
        crate::gpu::assert_pixels(&stage.draw(), 0, round, |x, y| {
            let params = live[(y * SIDE + x) as usize].map_or(Vec4::ZERO, |it| it.1);
            Some(bytes(params.x, params.y, params.z))
        });
    }
}

#[test]
fn a_value_that_is_not_finite_changes_nothing() {
    let mut stage = Stage::new();
    let sprite = stage.add(Sprite::new(stage.solid(WHITE)).params(Vec4::ONE));
    stage.draw();
    for bad in [f32::NAN, f32::INFINITY] {
        let error = stage.edit(sprite).set_params(vec4(0.0, 0.0, 0.0, bad)).unwrap_err();
        assert_eq!(error.to_string(), "parameters must be finite, not NaN or infinite");
    }
    stage.draw();
    assert_eq!((stage.edit(sprite).params(), stage.rig.stats().records_patched), (Vec4::ONE, 0));
}
