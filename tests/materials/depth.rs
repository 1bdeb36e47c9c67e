//! The depth buffer.

use tilestage::{
    Container, DepthMode, Offscreen, Pixels, RetainedContainer, Sprite, Target, vec2, wgpu,
};

use crate::stage::*;

#[test]
fn what_writes_hides_what_tests_and_is_farther() {
    use DepthMode::{None, Test, TestAndWrite};
    let mut stage = Stage::with_depth();
    let (white, red) = (stage.solid(WHITE), stage.solid(RED));
    // The first one's mode, the second one's mode and depth, and whether the second shows.
    let cases = [
        (TestAndWrite, Test, 0.6, false),
        (TestAndWrite, Test, 0.5, true),
        (TestAndWrite, TestAndWrite, 0.4, true),
        (TestAndWrite, None, 0.6, true),
        (Test, Test, 0.6, true),
        (None, TestAndWrite, 0.6, true),
    ];
    for kind in KINDS {
        for (first, second, depth, shows) in cases {
            let node = stage.only(kind, white);
            stage.edit(node).set_depth_mode(Some(first));
            stage.edit(node).set_depth(0.5).unwrap();
            stage.add(Sprite::new(red).size(32.0, 32.0).depth_mode(second).depth(depth));
            let picture = stage.draw();
            let what = (kind, first, second, depth);
            assert_eq!(picture.get(15, 8), Some(if shows { RED } else { WHITE }), "{what:?}");
            assert_eq!(picture.get(16, 8), Some(RED), "{what:?}");
        }
    }
}

#[test]
fn clear_texels_hide_nothing() {
    let mut stage = Stage::with_depth();
    let half = Pixels::from_fn(16, 16, |x, _| if x < 8 { WHITE } else { [0; 4] });
    let group = stage.add(Container::new().depth_mode(DepthMode::TestAndWrite));
    let sprites = [
        Sprite::new(stage.assets.add_image(half).unwrap()),
        Sprite::new(stage.solid(RED)).depth(0.5),
    ];
    stage.scene.add_many(group, sprites).unwrap();
    assert_eq!([stage.pixel(4, 4), stage.pixel(12, 4)], [WHITE, RED]);
    assert_eq!(stage.rig.stats().draws, 1);
}

#[test]
fn depths_add_up_and_a_retained_one_writes_only_its_row() {
    let mut stage = Stage::with_depth();
    stage.view = stage.view.with_depth_range(100.0, -100.0);
    stage.add(Sprite::new(stage.solid(WHITE)).depth(30.0).depth_mode(DepthMode::TestAndWrite));
    let outer = stage.add(RetainedContainer::new().depth(5.0).depth_mode(DepthMode::Test));
    let inner = stage.scene.add(outer, Container::new().depth(10.0)).unwrap();
    stage.scene.add(inner, Sprite::new(stage.solid(RED)).depth(10.0)).unwrap();
    assert_eq!(stage.pixel(1, 1), WHITE);
    stage.edit(outer).set_depth(15.0).unwrap();
    assert_eq!(stage.pixel(1, 1), RED);
    assert_eq!((stage.rig.stats().records_patched, stage.rig.stats().rows_patched), (0, 1));
}

#[test]
fn with_no_depth_buffer_it_is_painters_order() {
    let mut stage = Stage::new();
    for (color, depth) in [(WHITE, -5.0), (RED, 5.0)] {
        stage.add(Sprite::new(stage.solid(color)).depth(depth).depth_mode(DepthMode::TestAndWrite));
    }
    assert_eq!(stage.pixel(1, 1), RED);
}

#[test]
fn sprites_sit_in_the_games_own_depth_buffer_either_way_round() {
    for reversed in [false, true] {
        let mut stage = Stage::with_depth();
        for (color, depth, x) in [(RED, 0.2, 0.0), (GREEN, 0.4, 20.0)] {
            let sprite = Sprite::new(stage.solid(color)).position(vec2(x, 0.0));
            stage.add(sprite.depth(depth).depth_mode(DepthMode::Test));
        }
        let (gpu, target) = (stage.rig.renderer().gpu().clone(), stage.rig.target);
        let color = Offscreen::new(&gpu, (SIDE, SIDE), Target::default()).unwrap();
        let depth = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: color.texture().size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: target.depth.unwrap(),
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let view = if reversed { stage.view.with_reversed_depth() } else { stage.view };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let frame =
            stage.rig.renderer().prepare(&mut encoder, &mut stage.scene, target, &[view]).unwrap();
        // The game's own wall is at a depth of 0.3.
        let load = wgpu::LoadOp::Clear(if reversed { 0.7 } else { 0.3 });
        frame.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color.texture().create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth.create_view(&Default::default()),
                depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        }));
        gpu.queue.submit([encoder.finish()]);
        let picture = color.read().unwrap();
        assert_eq!(
            [picture.get(1, 1), picture.get(21, 1)],
            [Some(RED), Some([0; 4])],
            "{reversed}"
        );
    }
}
