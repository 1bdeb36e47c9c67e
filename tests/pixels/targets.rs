//! Kinds of target, viewports, several views and scenes, and the game's own draw code.

use std::f32::consts::FRAC_PI_4;

use tilestage::wgpu::{self, TextureFormat};
use tilestage::{
    CustomDraw, DVec2, DrawInfo, Gpu, PixelRect, PixelSnap, Pixels, Renderer, Scene, Sprite,
    Target, View, dvec2,
};

use crate::gpu::{assert_close, assert_pixels, assert_same, gpu};
use crate::model::{Item, Look};
use crate::retention::VIEW_BYTES;
use crate::stage::*;

/// A snapped pattern that reaches from -100 to 700 in x.
fn backdrop(stage: &mut Stage) -> Item {
    let item = Item::sized(&stage.art(13, 11), Look::repeat(DVec2::ZERO), 800.0, 200.0);
    let item = item.at(-100.0, -100.0).snap(PixelSnap::Geometry);
    stage.spawn(&item);
    item
}

/// Binds draw code that fills the 4 x 4 pixels at its node's origin with blue.
pub fn bind_blue_square(renderer: &mut Renderer, number: u64) {
    const SHADER: &str = "
        @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
            return vec4f(f32(i & 1) * 4.0 - 1.0, f32(i >> 1) * 4.0 - 1.0, 0.0, 1.0);
        }
        @fragment fn fragment() -> @location(0) vec4f { return vec4f(0.0, 0.0, 1.0, 1.0); }";
    let Gpu { device, .. } = renderer.gpu();
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(Target::default().format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    renderer.bind_callback(number, move |pass: &mut wgpu::RenderPass<'_>, info: &DrawInfo| {
        let origin = info.screen_from_local.translation.as_vec2();
        pass.set_viewport(origin.x, origin.y, 4.0, 4.0, 0.0, 1.0);
        pass.set_pipeline(&pipeline);
        pass.draw(0..3, 0..1);
    });
}

#[test]
fn every_kind_of_target_shows_the_same_picture() {
    use TextureFormat::*;
    let mut stage = Stage::new();
    let (item, view) = (backdrop(&mut stage), stage.view(32, 24));

    let expected = stage.assert_shows(&item, view, "the default");
    for target in [
        Target::new(Bgra8UnormSrgb).with_samples(4),
        Target::new(Rgba16Float).with_samples(4),
        Target::new(Rgb10a2Unorm),
        Target::default().with_depth(Depth32Float),
        Target::default().with_depth(Depth24PlusStencil8),
        Target::default().with_depth(Depth16Unorm).with_samples(4),
    ] {
        stage.rig.target = target;
        assert_close(&stage.draw(view), &expected, 1, format!("{target:?}"));
        stage.draw(view);
        assert_eq!(stage.rig.stats().recordings, 0, "{target:?}");
    }
}

#[test]
fn multisampling_softens_an_unsnapped_edge() {
    let mut stage = Stage::new();
    stage.rig.target.samples = 4;
    stage.add(Sprite::new(stage.framed(Pixels::filled(2, 2, GREEN)).frame).at(0.5, 0.0));
    let expected = |x: u32, _| Some([0, [128, 255, 128, 0][x as usize], 0, 255]);
    assert_pixels(&stage.shot(4, 2), 1, "half a pixel in", expected);
}

#[test]
fn an_unusable_target_or_view_is_refused_and_the_next_frame_is_right() {
    let mut stage = Stage::new();
    let (item, view) = (backdrop(&mut stage), stage.view(16, 16));
    for (target, view) in [
        (Target::new(TextureFormat::Rgba8Uint), view),
        (Target::new(TextureFormat::Depth32Float), view),
        (Target::default().with_samples(3), view),
        (Target::default().with_depth(TextureFormat::Rgba8Unorm), view),
        (Target::default(), view.zoomed(f64::NAN)),
        (Target::default(), view.in_viewport(PixelRect::new(u32::MAX, 0, 16, 16))),
    ] {
        stage.add(Sprite::new(stage.solid(1, 1, RED)).at(-50.0, 0.0));
        let mut encoder = gpu().device.create_command_encoder(&Default::default());
        let frame = stage.rig.renderer().prepare(&mut encoder, &mut stage.scene, target, &[view]);
        assert!(frame.is_err(), "{target:?}, {view:?}");
        stage.assert_shows(&item, stage.view(16, 16), "afterwards");
    }
}

#[test]
fn a_view_draws_only_in_its_viewport() {
    let mut stage = Stage::new();
    let item = backdrop(&mut stage);
    let corner = stage.view(0, 0).in_viewport(PixelRect::new(7, 5, 21, 14)).with_scale_factor(1.5);
    for view in
        [corner, corner.centered_on((3.3, 4.4)), corner.centered_on((0.0, 0.0)).rotated(1.0)]
    {
        let pane = crop(&stage.assert_shows(&item, view, "a pane"), view.viewport);
        let picture = stage.rig.draw_views(&mut stage.scene, (40, 30), &[view]);
        assert_only(&picture, &pane, (7, 5), "on a larger target");
    }
}

#[test]
fn views_in_one_submit_each_match_the_view_alone() {
    let mut stage = Stage::new();
    backdrop(&mut stage);
    let views = [0.0, 500.0].map(|x| stage.view(24, 16).centered_on((x, 0.0)));
    let (alone, targets) =
        (views.map(|view| stage.draw(view)), views.map(|_| stage.rig.offscreen((24, 16))));
    assert_ne!(alone[0], alone[1]);
    let (renderer, scene, kind) = (stage.rig.renderer(), &mut stage.scene, Target::default());
    for prepared_together in [true, false] {
        let mut encoder = gpu().device.create_command_encoder(&Default::default());
        if prepared_together {
            let frame = renderer.prepare(&mut encoder, scene, kind, &views).unwrap();
            for (index, target) in targets.iter().enumerate() {
                frame.render_view(&mut target.begin_pass(&mut encoder), index);
            }
        } else {
            for (view, target) in views.into_iter().zip(&targets) {
                let frame = renderer.prepare(&mut encoder, scene, kind, &[view]).unwrap();
                frame.render(&mut target.begin_pass(&mut encoder));
            }
        }
        gpu().queue.submit([encoder.finish()]);
        for (target, alone) in targets.iter().zip(&alone) {
            assert_same(&target.read().unwrap(), alone, format!("together: {prepared_together}"));
        }
    }
}

#[test]
fn a_hud_is_drawn_over_the_world_with_its_own_camera() {
    let mut stage = Stage::new();
    let (ground, icon) = (stage.art(40, 40), stage.art(4, 4));
    let (world, hud) = (stage.add(Sprite::new(ground.frame)), stage.add(Sprite::new(icon.frame)));
    for x in [8, 20] {
        let camera = View::of(world, (16, 16)).centered_on((f64::from(x + 8), 8.0));
        let picture =
            stage.rig.draw_views(&mut stage.scene, (16, 16), &[camera, View::of(hud, (16, 16))]);
        let expected =
            pasted(crop(&ground.pixels, PixelRect::new(x, 0, 16, 16)), (0, 0), &icon.pixels);
        assert_same(&picture, &expected, format!("from x = {x}"));
    }
    assert_eq!(stage.rig.stats().recordings, 0);
}

#[test]
fn switching_between_scenes_records_nothing() {
    let (mut stage, mut other) = (Stage::new(), Stage::new());
    let arts = [stage.art(8, 8), stage.art(8, 8), other.art(8, 8)];
    let mut scenes = [&stage.assets, &stage.assets, &other.assets].map(Scene::new);
    for (scene, art) in scenes.iter_mut().zip(&arts) {
        scene.add(scene.root(), Sprite::new(art.frame)).unwrap();
    }
    for round in 0..3 {
        for (scene, art) in scenes.iter_mut().zip(&arts) {
            let view = View::of(scene.root(), (8, 8));
            assert_same(&stage.rig.draw(scene, view), &art.pixels, format!("round {round}"));
            let stats = stage.rig.stats();
            assert!(
                round == 0 || (stats.recordings == 0 && stats.upload_bytes <= VIEW_BYTES),
                "{stats}"
            );
        }
    }
}

#[test]
fn two_renderers_follow_the_edits_of_one_scene() {
    let (mut stage, mut second) = (Stage::new(), Stage::new().rig);
    let art = stage.art(4, 4);
    let (sprite, view) = (stage.add(Sprite::new(art.frame)), stage.view(16, 8));
    for x in 0..6 {
        stage.edit(sprite).set_position((x as f32, 0.0).into()).unwrap();
        let rig = if x % 3 == 0 { &mut second } else { &mut stage.rig };
        assert_only(&rig.draw(&mut stage.scene, view), &art.pixels, (x, 0), format!("x = {x}"));
    }
}

#[test]
fn a_turned_view_keeps_its_centre_and_its_corners() {
    let mut stage = Stage::new();
    let (art, center) = (stage.art(4, 4), dvec2(3000.0, -2000.0));
    let view = stage.view(48, 32).centered_on(center).rotated(FRAC_PI_4);
    let places = [(24.0, 16.0), (0.0, 0.0), (48.0, 0.0), (0.0, 32.0), (48.0, 32.0)];
    let items = places.map(|place| {
        let position = view.screen_to_world(place.into()).as_vec2();
        let sprite = Item { anchor: (0.5, 0.5).into(), ..Item::sprite(&art) };
        Item { position, retained: true, ..Item::group([sprite]) }
    });
    let picture = stage.check(&Item::group(items), view, "45 degrees");
    for (x, y) in [(24, 16), (0, 0), (47, 0), (0, 31), (47, 31)] {
        assert_ne!(picture.get(x, y), Some(BLACK), "({x}, {y})");
    }
}

#[test]
fn a_window_may_shrink_to_nothing_and_back() {
    let mut stage = Stage::new();
    backdrop(&mut stage);
    let view = |stage: &Stage, (width, height)| stage.view(width, height).centered_on((0.0, 0.0));
    let first = stage.draw(view(&stage, (800, 600)));
    for size in [(0, 0), (800, 0)] {
        let views = [view(&stage, size)];
        assert_eq!(covered(&stage.rig.draw_views(&mut stage.scene, (4, 4), &views)), None);
    }
    assert_same(&stage.draw(view(&stage, (800, 600))), &first, "restored");
    assert_eq!(stage.rig.stats().recordings, 0);
}

#[test]
fn custom_code_draws_between_recorded_sprites() {
    let mut stage = Stage::new();
    stage.add(Sprite::new(stage.solid(12, 8, RED)));
    let custom = stage.add(CustomDraw::new(1).at(2.0, 2.0));
    stage.add(CustomDraw::new(2));
    stage.add(Sprite::new(stage.solid(8, 2, GREEN)).at(4.0, 4.0));
    let with_square = |square: [u8; 4]| {
        let below = pasted(Pixels::filled(12, 8, RED), (2, 2), &Pixels::filled(4, 4, square));
        pasted(below, (4, 4), &Pixels::filled(8, 2, GREEN))
    };
    bind_blue_square(stage.rig.renderer(), 1);
    for frame in 0..2 {
        assert_same(&stage.shot(12, 8), &with_square(BLUE), format!("frame {frame}"));
    }
    assert_eq!((stage.rig.stats().recordings, stage.rig.stats().bundle_replays), (0, 2));
    stage.edit(custom).set_visible(false);
    assert_same(&stage.shot(12, 8), &with_square(RED), "hidden");
}
