//! Random edits to a tree of groups give the picture of a fresh start.

use std::time::Duration;

use tilestage::glam::vec4;
use tilestage::{
    Blend, Clip, ColorMatrix, Container, Effect, Mask, Material, NodeId, Outline, Parallax,
    PixelSnap, Shadow, Shape, Vec2, vec2,
};

use crate::gpu::{Random, assert_close};
use crate::stage::{BLUE, GREEN, RED, Stage, TARGETS};

const SHADER: &str = "fn fragment(in: Pixel) -> vec4f {
    let moved = color_at(in.uv + vec2f(3.0, 0.0) / frame_size());
    return vec4f(moved.rg, fract(in.params.x + cycle(4.0)), moved.a);
}";

fn point(random: &mut Random, most: i32) -> Vec2 {
    vec2(random.eighths(-most..most), random.eighths(-most..most))
}

fn effect(random: &mut Random, material: Material) -> Effect {
    let color = random.pick(&[RED, GREEN, BLUE]);
    match random.below(7) {
        0 => Effect::Group,
        1 => random.pick(&[Mask::Inside, Mask::Outside, Mask::Outside]).into(),
        2 => Effect::Blur(random.pick(&[2.0, 12.0])),
        3 => ColorMatrix::hue(random.float(0.0..6.0)).into(),
        4 => Outline::new(2.0, color).into(),
        5 => Shadow::new(point(random, 20), 4.0, color).into(),
        _ => Effect::Shader { material, reach: 3.0 },
    }
}

fn edit(stage: &mut Stage, random: &mut Random, material: Material) {
    let nodes: Vec<NodeId> = stage.scene.descendants(stage.root).unwrap().collect();
    let parent =
        if nodes.is_empty() || random.one_in(4) { stage.root.any() } else { random.pick(&nodes) };
    let (color, place) = (random.pick(&[RED, GREEN, BLUE]), point(random, 30));
    if nodes.len() < 8 || random.one_in(8) {
        match random.below(4) {
            0 => _ = stage.add(parent, Container::new().position(place)),
            1 => _ = stage.add(parent, Shape::circle(12.0).fill(color).position(place)),
            _ => _ = stage.add(parent, stage.block(color, [0, 0, 24, 16]).position(place)),
        }
        return;
    }
    let (node, on) = (random.pick(&nodes), random.one_in(3));
    let effects: Vec<_> = (0..random.below(3)).map(|_| effect(random, material)).collect();
    let mut it = stage.edit(node);
    match random.below(26) {
        0..5 => it.set_effects(&effects).unwrap(),
        5 | 6 => it.set_position(place).unwrap(),
        7 => it.set_masks_parent(on),
        8 => it.set_cached(!on),
        9 => it.set_opacity(random.pick(&[0.0, 0.5, 1.0, 1.0])).unwrap(),
        10 => it.set_self_tint(color).unwrap(),
        11 => it.set_visible(!on),
        12 => it.set_on_top(on),
        13 => it.set_clip(on.then_some(Clip::new(-20.0, -20.0, 50.0, 40.0))).unwrap(),
        14 => it.set_scale(Vec2::splat(random.pick(&[0.5, 1.0, 2.0, -1.0]))).unwrap(),
        15 => it.set_pivot(point(random, 8)).unwrap(),
        16 => it.set_blend(random.pick(&[
            None,
            Some(Blend::Add),
            Some(Blend::Darken),
            Some(Blend::Multiply),
        ])),
        17 => it.set_params(vec4(random.float(0.0..0.2), 0.0, 0.0, 0.0)).unwrap(),
        18 => it.set_snap(on.then_some(PixelSnap::Geometry)),
        19 => it.set_z_index(random.int(-1..2)),
        20 => it.set_retained(on),
        21 => it
            .set_parallax(if on { Parallax::new(Vec2::splat(0.5)) } else { Parallax::NONE })
            .unwrap(),
        22 => it.set_fixed_size(on),
        23 => _ = stage.scene.reparent(node, parent),
        24 => stage.scene.remove(node).unwrap(),
        _ => stage.scene.advance(Duration::from_millis(125)),
    }
}

/// Edits a new scene in steps, and calls `after` at each.
fn play(seed: usize, steps: usize, mut after: impl FnMut(&mut Stage, usize)) {
    let (mut stage, mut random) = (Stage::on(TARGETS[seed % 2 * 2]), Random(seed as u64));
    let material = stage.scene.assets().add_material(SHADER).unwrap();
    for step in 1..=steps {
        (0..random.int(1..3)).for_each(|_| edit(&mut stage, &mut random, material));
        let zoom = if random.one_in(12) { random.pick(&[1.0, 2.0]) } else { stage.view.zoom };
        stage.view = stage.view.centered_on(point(&mut random, 20)).zoomed(zoom);
        after(&mut stage, step);
    }
}

#[test]
fn edits_give_the_picture_of_a_fresh_start() {
    let (mut needed, mut drawn) = (0, 0);
    for seed in 0..3 {
        let mut pictures = Vec::new();
        play(seed, 150, |stage, _| {
            // Once another recorder has read the edits, the renderer starts afresh.
            tilestage::Recorder::new().record(&mut stage.scene, &[]).unwrap();
            pictures.push(stage.draw());
            needed += stage.drawn();
        });
        play(seed, 150, |stage, step| {
            assert_close(
                &stage.draw(),
                &pictures[step - 1],
                2,
                format!("seed {seed}, step {step}"),
            );
            drawn += stage.drawn();
        });
    }
    assert!(needed > drawn + 200 && drawn > 200, "{drawn} of {needed} pictures were drawn");
}
