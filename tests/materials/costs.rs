//! What materials, parameters and animation cost, in counts.

use std::time::Duration;

use tilestage::{Blend, Container, Material, Sprite, Vec4, vec2};

use crate::gpu::{Random, Rig, assert_same, gpu};
use crate::stage::*;

#[test]
fn a_hundred_thousand_animated_sprites_upload_only_the_view() {
    let (mut stage, mut random) = (Stage::new(), Random(1));
    let counter = stage.counter(8, 12.0);
    let sprites = (0..100_000).map(|index| {
        let sprite = Sprite::new(counter).at(random.float(0.0..2000.0), random.float(0.0..2000.0));
        sprite.playing_from(Duration::from_millis(index))
    });
    stage.scene.add_many(stage.scene.root(), sprites).unwrap();
    let first = stage.draw();
    stage.advance(100);
    assert_ne!(stage.draw().texels(), first.texels());
    let stats = stage.rig.stats();
    assert!(stats.upload_bytes <= VIEW_BYTES && stats.recordings == 0, "{stats}");
    assert!(stage.scene.recordability(stage.scene.root()).unwrap().is_recordable());
}

#[test]
fn sprites_without_parameters_pay_no_bytes_and_new_ones_patch_one_record() {
    let uploaded = |material: Option<&str>, params: Vec4| {
        let mut stage = Stage::new();
        let material = material.map_or(Material::PLAIN, |source| stage.material(source));
        let group = stage.add(Container::new().material(material));
        let sprite = Sprite::new(stage.solid(WHITE)).size(1.0, 1.0).params(params);
        let sprites = stage.scene.add_many(group, vec![sprite; 500]).unwrap();
        stage.draw();
        let first = stage.rig.stats().upload_bytes;
        stage.edit(sprites[250]).set_params(Vec4::splat(2.0)).unwrap();
        stage.draw();
        let stats = stage.rig.stats();
        assert_eq!((stats.records_patched, stats.draws, stats.recordings), (1, 1, 0));
        first
    };
    let plain = uploaded(None, Vec4::ZERO);
    assert_eq!(uploaded(Some(SHOWS_PARAMS), Vec4::ZERO), plain);
    assert!((1..=500 * 32 + 4096).contains(&(uploaded(Some(SHOWS_PARAMS), Vec4::ONE) - plain)));
}

#[test]
fn a_crowd_with_a_material_is_still_drawn_front_to_back_and_the_same() {
    let [kept, set] =
        ["vec3f { return in.params.rgb; }", "vec4f { return vec4f(in.params.rgb, in.color.a); }"]
            .map(|rest| {
                let (mut stage, mut random) = (Stage::new(), Random(2));
                let material = stage.material(&format!("fn fragment(in: Pixel) -> {rest}"));
                let (crowd, counter) =
                    (stage.add(Container::new().material(material)), stage.counter(4, 1.0));
                for _ in 0..5000 {
                    let sprite = Sprite::new(counter)
                        .position(vec2(random.eighths(0..60), random.eighths(0..60)));
                    let params = Vec4::from_array(random.rgba().map(f32::from)) / 255.0;
                    stage.scene.add(crowd, sprite.params(params)).unwrap();
                }
                (stage.draw(), stage.rig.stats().draws)
            });
    assert_same(&kept.0, &set.0, "front to back");
    assert_eq!((kept.1, set.1), (2, 1), "the extra draw lays the crowd's picture down");
}

#[test]
fn pipelines_are_made_ahead_shared_by_source_and_dropped() {
    let mut stage = Stage::new();
    stage.rig = Rig::fresh(gpu());
    let white = stage.solid(WHITE);
    let nodes = [Kind::Sprite, Kind::NearTiles].map(|kind| stage.add_kind(kind, white));
    let (material, target, view) = (stage.material(SHOWS_PARAMS), stage.rig.target, stage.view);
    stage.draw();
    stage
        .rig
        .renderer()
        .warm_up(&mut stage.scene, target, &view, &[(material, Blend::Screen)])
        .unwrap();
    let mut made = |material: Material, blend: Blend| {
        for node in nodes {
            stage.edit(node).set_material(material).unwrap();
            stage.edit(node).set_blend(Some(blend));
        }
        stage.draw();
        (stage.rig.stats().pipelines_made, stage.assets.add_material(SHOWS_PARAMS).unwrap())
    };
    let (count, copy) = made(material, Blend::Screen);
    assert_eq!([count, made(copy, Blend::Screen).0], [0; 2]);
    assert!(made(copy, Blend::Erase).0 > 0);

    let groups = stage.rig.stats().bind_groups;
    stage.assets.free_material(material).unwrap();
    stage.assets.free_material(copy).unwrap();
    stage.draw();
    assert_eq!(stage.rig.stats().bind_groups, groups - 2);
}

#[test]
fn plain_nodes_in_a_y_sort_share_the_draw_of_the_material_around_them() {
    let mut stage = Stage::new();
    let (green, material) = (stage.solid(GREEN), stage.material(SHOWS_PARAMS));
    let world = stage.add(Container::new().material(material).sort(tilestage::Sort::Y));
    let sprites = (0..6).map(|index| {
        let sprite =
            Sprite::new(green).size(8.0, 8.0).at(index as f32 * 10.0, index as f32).params(Vec4::X);
        if index % 2 == 0 { sprite } else { sprite.material(Material::PLAIN) }
    });
    let sprites = stage.scene.add_many(world, sprites).unwrap();
    stage.draw();
    stage.edit(sprites[1]).set_position(vec2(10.0, 6.0)).unwrap();
    stage.edit(sprites[3]).set_params(Vec4::Z).unwrap();
    let picture = stage.draw();
    assert_eq!([1, 11, 21, 31].map(|x| picture.get(x, 7).unwrap()), [RED, GREEN, RED, GREEN]);
    assert_eq!((stage.rig.stats().draws, stage.rig.stats().recordings), (1, 0));

    stage
        .assets
        .reload_material(material, "fn fragment(in: Pixel) -> vec3f { discard; return vec3f(); }")
        .unwrap();
    assert_eq!([stage.pixel(1, 7), stage.pixel(11, 7)], [BLACK, GREEN]);
}

#[test]
fn a_kept_picture_has_the_lights_of_the_view_that_shows_it() {
    use tilestage::{Color, Effect, Light, View};
    let mut stage = Stage::new();
    let room = stage.add(Container::new().material(stage.assets.lit_material()));
    stage.scene.add(room, Sprite::new(stage.solid(WHITE)).effect(Effect::Group)).unwrap();
    stage.scene.add(room, Light::ambient(Color::hex(0xff0000))).unwrap();
    stage.add(Light::ambient(Color::hex(0x0000ff)));
    for (root, color) in [(room.any(), RED), (stage.scene.root().any(), [255, 0, 255, 255])] {
        stage.view = View::of(root, (SIDE, SIDE));
        assert_eq!(stage.pixel(4, 4), color);
    }
}
