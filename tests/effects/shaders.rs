//! A game's own WGSL as a filter.

use std::time::Duration;

use tilestage::glam::vec4;
use tilestage::{Color, Effect, Material, vec2};

use crate::stage::{BLUE, GREEN, RED, Stage, TARGETS};

fn material(stage: &Stage, body: &str) -> Material {
    let source = format!(
        "struct Values {{ color: vec4f }}
        @group(1) @binding(0) var<uniform> values: Values;
        fn blur() {{}}
        fn fragment(in: Pixel) -> vec4f {{ {body} }}"
    );
    stage.scene.assets().add_material(&source).unwrap()
}

#[test]
fn it_reads_other_pixels_within_its_reach() {
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let material =
            material(&stage, "return color_at(in.uv - vec2f(20.0, -7.0) / frame_size());");
        let (_, figure) = stage.figure(stage.root, &[Effect::Shader { material, reach: 20.0 }]);
        stage.expect(&figure.moved(20, -7), 1, "moved");
    }
}

#[test]
fn it_gets_its_place_and_the_node_s_parameters() {
    let mut stage = Stage::new();
    let sprite = stage.block(RED, [40, 30, 32, 16]).pivot(vec2(8.0, 4.0));
    let sprite = stage.add(stage.root, sprite.params(vec4(0.0, 0.0, 0.6, 0.0)));
    stage.view = stage.view.shifted((5.0, 9.0));
    for (value, from, size) in [
        ("in.uv", (37, 35), (32.0, 16.0)),
        ("in.local / 64.0", (37, 35), (64.0, 64.0)),
        ("in.world.xy / 128.0", (5, 9), (128.0, 128.0)),
        ("in.screen / 128.0", (0, 0), (128.0, 128.0)),
    ] {
        let material =
            material(&stage, &format!("return vec4f({value}, in.params.z, in.color.a);"));
        stage.edit(sprite).set_effects(&[Effect::Shader { material, reach: 0.0 }]).unwrap();
        let shape = stage.model().paint(RED, [37, 35, 32, 16]);
        let expected = shape.map(|x, y| {
            let at = (vec2((x - from.0) as f32, (y - from.1) as f32) + 0.5) / vec2(size.0, size.1);
            vec4(at.x, at.y, 0.6, 1.0) * shape.at(x, y).w
        });
        stage.expect(&expected, 1, value);
    }
}

#[test]
fn it_follows_uniforms_reloads_and_freeing() {
    let mut stage = Stage::new();
    let assets = stage.scene.assets().clone();
    let other = material(&stage, "return values.color;");
    let material = material(&stage, "return vec4f(values.color.rgb, in.color.a);");
    let (_, figure) = stage.figure(stage.root, &[Effect::Shader { material, reach: 0.0 }]);
    for color in [BLUE, GREEN] {
        assets.set_uniform(material, "color", color).unwrap();
        stage.expect(&figure.filled(color), 0, "a uniform");
    }
    assets.set_uniform(other, "color", RED).unwrap();
    stage.draw();
    assert_eq!(stage.drawn(), 0, "another material's uniform");
    let black = "fn fragment(in: Pixel) -> vec3f { return vec3f(); }";
    assets.reload_material(material, black).unwrap();
    stage.expect(&figure.filled(Color::BLACK), 0, "reloaded");
    assets.free_material(material).unwrap();
    stage.expect(&figure, 0, "freed");
    let stale = [Effect::Shader { material, reach: 1.0 }];
    assert!(stage.edit(stage.root).set_effects(&stale).is_err());
}

/// As a filter, and as the material of something inside a group.
#[test]
fn a_picture_is_reused_as_far_as_a_material_allows() {
    let cases = [
        ("in.uv.x", [0, 0, 0]),
        ("in.time", [1, 0, 0]),
        ("cycle(2.0)", [1, 0, 0]),
        ("in.screen.x", [0, 1, 1]),
        ("in.world.x", [0, 0, 1]),
    ];
    for ((value, expected), is_filter) in cases.into_iter().flat_map(|it| [(it, true), (it, false)])
    {
        let mut stage = Stage::new();
        let material = material(&stage, &format!("return vec4f({value});"));
        let effect =
            if is_filter { Effect::Shader { material, reach: 0.0 } } else { Effect::Group };
        let group = stage.group(stage.root, &[effect]);
        let inside = if is_filter { Material::PLAIN } else { material };
        stage.add(group, stage.block(RED, [9, 9, 9, 9]).material(inside));
        stage.record();
        stage.scene.advance(Duration::from_millis(20));
        let later = stage.record().pictures_drawn;
        stage.view = stage.view.shifted((3.0, 0.0));
        let panned = stage.record().pictures_drawn;
        stage.edit(group).translate(vec2(4.0, 0.0)).unwrap();
        assert_eq!(
            [later, panned, stage.record().pictures_drawn],
            expected,
            "{value}, {is_filter}"
        );
    }
}

#[test]
fn a_material_inside_a_group_sees_the_target_s_pixels() {
    let [grouped, plain] = [&[Effect::Group][..], &[]].map(|effects| {
        let mut stage = Stage::new();
        let material = material(&stage, "return vec4f(in.screen / 128.0, cycle(4.0), 1.0);");
        stage.figure(stage.root, effects);
        let group = stage.group(stage.root, effects);
        stage.add(group, stage.block(RED, [70, 20, 40, 30]).material(material));
        stage.scene.advance(Duration::from_secs(1));
        stage.draw()
    });
    crate::gpu::assert_close(&grouped, &plain, 1, "in.screen");
}
