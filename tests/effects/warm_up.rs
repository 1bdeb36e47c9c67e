//! Making the pipelines of effects ahead.

use tilestage::wgpu::TextureFormat;
use tilestage::{
    Blend, Clip, Color, ColorMatrix, Container, DepthMode, Effect, Mask, Material, Outline, Shadow,
    Target, vec2,
};

use crate::gpu::{Rig, gpu};
use crate::stage::{BLUE, RED, Stage};

const TARGET: Target =
    Target::new(TextureFormat::Rgba8Unorm).with_samples(4).with_depth(TextureFormat::Depth32Float);

/// The pipelines that frames still make at several zooms, after a warm-up at one.
fn made_late(
    stage: &mut Stage,
    looks: &[(Material, Blend)],
    after: impl FnOnce(&mut Stage),
) -> u32 {
    let mut rig = Rig::fresh(gpu());
    rig.renderer().warm_up(&mut stage.scene, stage.target, &stage.view, looks).unwrap();
    stage.rig = Some(rig);
    after(stage);
    let made = [0.01, 1.0, 8.0].map(|zoom| {
        stage.draw_views(&[stage.view.zoomed(zoom)]);
        assert!(stage.drawn() > 0);
        stage.rig().stats().pipelines_made
    });
    made.iter().sum()
}

#[test]
fn a_hidden_node_is_enough_for_each_effect() {
    let source = "fn fragment(in: Pixel) -> vec4f { return in.color.bgra; }";
    for index in 0..6 {
        let mut stage = Stage::on(TARGET);
        let material = stage.scene.assets().add_material(source).unwrap();
        let effect = [
            Effect::Blur(4.0),
            Mask::Outside.into(),
            ColorMatrix::saturation(0.5).into(),
            Outline::new(1.0, BLUE).into(),
            Shadow { spread: 1.0, ..Shadow::new(vec2(1.0, 1.0), 4.0, Color::BLACK) }.into(),
            Effect::Shader { material, reach: 0.0 },
        ][index];
        let clip = stage.add(stage.root, Container::new().clip(Clip::new(0.0, 0.0, 20.0, 20.0)));
        let world =
            stage.add(clip, stage.block(RED, [0, 0, 30, 30]).depth_mode(DepthMode::TestAndWrite));
        stage.add(stage.root, Container::new().effect(effect).visible(false));
        let late =
            made_late(&mut stage, &[], |stage| stage.edit(world).set_effects(&[effect]).unwrap());
        assert_eq!(late, 0, "{effect:?}");
    }
}

#[test]
fn groups_are_ready_however_they_are_laid_down() {
    for target in [TARGET, Target::new(TextureFormat::Bgra8Unorm)] {
        let mut stage = Stage::on(target);
        stage.edit(stage.root).set_depth_mode(Some(DepthMode::TestAndWrite));
        let clip = stage.add(stage.root, Container::new().clip(Clip::new(0.0, 0.0, 20.0, 20.0)));
        stage
            .add(clip, stage.block(RED, [0, 0, 30, 30]).effect(Effect::Group).blend(Blend::Screen));
        stage.add(stage.root, stage.block(BLUE, [0, 0, 9, 9]).blend(Blend::Overlay));
        assert_eq!(made_late(&mut stage, &[], |_| ()), 0, "{target:?}");
    }
}

#[test]
fn looks_are_ready_for_groups_and_for_the_backdrop() {
    for (blend, effects) in [(Blend::Overlay, &[][..]), (Blend::Multiply, &[Effect::Group])] {
        let mut stage = Stage::on(TARGET);
        let node = stage.group(stage.root, effects);
        stage.paint(node, RED, [0, 0, 30, 30]);
        let edit = |stage: &mut Stage| stage.edit(node).set_blend(Some(blend));
        assert_eq!(made_late(&mut stage, &[(Material::PLAIN, blend)], edit), 0, "{blend:?}");
    }
}

#[test]
fn a_view_of_an_image_is_ready() {
    let mut stage = Stage::on(TARGET);
    stage.paint(stage.root, RED, [0, 0, 30, 30]);
    let image = stage.scene.assets().add_render_image(stage.view.viewport.size()).unwrap();
    stage.view = stage.view.to_image(image);
    assert_eq!(made_late(&mut stage, &[], |_| ()), 0);
}
