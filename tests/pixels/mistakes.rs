//! Slips that a game can make around a frame.

use tilestage::{Alpha, CustomDraw, Error, Pixels, Sprite, Target, UVec2, uvec2, vec2};

use crate::gpu::gpu;
use crate::stage::*;

#[test]
fn edits_survive_an_encoder_that_is_dropped() {
    let mut stage = Stage::new();
    let sprite = stage.add(Sprite::new(stage.solid(4, 4, GREEN)).at(50.0, 0.0));
    stage.shot(4, 4);
    stage.edit(sprite).set_position(vec2(0.0, 0.0)).unwrap();
    let (view, mut encoder) =
        (stage.view(4, 4), gpu().device.create_command_encoder(&Default::default()));
    drop(
        stage
            .rig
            .renderer()
            .prepare(&mut encoder, &mut stage.scene, Target::default(), &[view])
            .unwrap(),
    );
    drop(encoder);
    assert_eq!(stage.rig.renderer().next_frame(&stage.scene), tilestage::NextFrame::Now);
    assert_all(&stage.shot(4, 4), GREEN, 0, "the frame after");
    stage.shot(4, 4);
    assert_eq!(stage.rig.stats().recordings, 0);
}

#[test]
fn an_offscreen_target_cannot_show_itself() {
    let mut stage = Stage::new();
    let (offscreen, image) =
        (stage.rig.offscreen((4, 4)), stage.assets.add_external_image(uvec2(4, 4)).unwrap());
    stage
        .rig
        .renderer()
        .bind_texture(&stage.assets, image, offscreen.texture(), Alpha::Premultiplied)
        .unwrap();
    stage.add(Sprite::new(image));
    let view = stage.view(4, 4);
    assert!(matches!(
        offscreen.draw(stage.rig.renderer(), &mut stage.scene, &[view]),
        Err(Error::Feedback)
    ));
}

#[test]
fn a_callback_can_change_assets_while_a_view_draws_to_an_image() {
    let mut stage = Stage::new();
    let (assets, image) = (stage.assets.clone(), stage.solid(4, 4, [0, 0, 0, 255]));
    let canvas = assets.add_render_image((4, 4)).unwrap();
    stage.add(Sprite::new(image));
    stage.add(CustomDraw::new(77));
    let paint = Pixels::filled(4, 4, GREEN);
    stage
        .rig
        .renderer()
        .bind_callback(77, move |_, _| assets.update_image(image, UVec2::ZERO, &paint).unwrap());
    stage.draw(stage.view(4, 4).to_image(canvas));
    assert_all(&stage.shot(4, 4), GREEN, 0, "the updated image");
}
