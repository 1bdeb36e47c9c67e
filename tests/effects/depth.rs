//! Groups and the depth buffer.

use tilestage::glam::{Mat4, vec3};
use tilestage::wgpu::TextureFormat;
use tilestage::{
    Audience, Color, Container, DepthMode, Effect, Geometry, Handle, Mesh, Node, Outline,
    RetainedContainer, Shadow, Sprite, Target, View, vec2,
};

use crate::gpu::assert_close;
use crate::stage::{BLUE, GREEN, RED, SIDE, Stage, both, perspective};

#[test]
fn depth_is_tested_within_a_group() {
    for (samples, reversed) in [(1, false), (4, true)] {
        let format = [TextureFormat::Depth32Float, TextureFormat::Depth24PlusStencil8][samples / 4];
        let mut stage =
            Stage::on(Target::default().with_samples(samples as u32).with_depth(format));
        let group = stage.add(stage.root, Container::new().depth_mode(DepthMode::TestAndWrite));
        stage.edit(group).set_effects(&[Effect::Group]).unwrap();
        stage.add(group, stage.block(RED, [10, 10, 30, 30]).depth(0.2));
        stage.add(group, stage.block(GREEN, [20, 20, 30, 30]).depth(0.6));
        stage.view.reversed_depth = reversed;
        let expected = stage.model().paint(GREEN, [20, 20, 30, 30]).paint(RED, [10, 10, 30, 30]);
        stage.expect(&expected, 0, format!("reversed: {reversed}"));
    }
}

#[test]
fn an_effect_leaves_a_sprite_at_its_depth() {
    let target = Target::default().with_depth(TextureFormat::Depth32Float);
    for (mode, reversed) in [
        (DepthMode::Test, false),
        (DepthMode::TestAndWrite, false),
        (DepthMode::TestAndWrite, true),
    ] {
        let mut stage = Stage::on(target);
        stage.view.reversed_depth = reversed;
        let world =
            stage.add(stage.root, Container::new().depth_mode(DepthMode::TestAndWrite).depth(0.1));
        stage.add(world, stage.block(RED, [10, 10, 30, 30]).depth(0.2));
        let marked = stage.block(GREEN, [20, 20, 30, 30]).depth(0.5).depth_mode(mode);
        let marked = stage.add(world, marked.effect(Outline::new(2.0, Color::WHITE).square()));
        stage.add(world, stage.block(BLUE, [40, 40, 30, 30]).depth(0.7));
        let paint = |stage: &Stage, order: &[usize]| {
            let boxes = [
                (RED, [10, 10, 30, 30]),
                (Color::WHITE, [18, 18, 34, 34]),
                (GREEN, [20, 20, 30, 30]),
                (BLUE, [40, 40, 30, 30]),
            ];
            order.iter().fold(stage.model(), |model, &at| model.paint(boxes[at].0, boxes[at].1))
        };
        let writes = mode == DepthMode::TestAndWrite;
        let expected = paint(&stage, if writes { &[3, 1, 2, 0] } else { &[1, 2, 0, 3] });
        stage.expect(&expected, 0, format!("{mode:?}, reversed: {reversed}"));

        // At the same depth, the later one wins.
        stage.edit(marked).set_depth(0.2).unwrap();
        let expected = paint(&stage, if writes { &[0, 3, 1, 2] } else { &[0, 1, 2, 3] });
        stage.expect(&expected, 0, format!("{mode:?}, moved"));
    }
}

#[test]
fn a_faint_shadow_hides_nothing_that_is_drawn_behind_it_later() {
    for depth in [Some(TextureFormat::Depth32Float), None] {
        let mut stage =
            Stage::on(depth.map_or(Target::default(), |it| Target::default().with_depth(it)));
        stage.edit(stage.root).set_depth_mode(Some(DepthMode::TestAndWrite));
        let shadow = Shadow::new(vec2(20.0, 0.0), 0.0, Color::BLACK.with_alpha(0.3));
        stage.add(stage.root, stage.block(RED, [10, 10, 20, 20]).depth(0.5).effect(shadow));
        stage.add(stage.root, stage.block(BLUE, [20, 20, 60, 60]).depth(0.9));
        let picture = stage.draw();
        let overlap = if depth.is_some() { RED } else { BLUE };
        assert_eq!(
            [25, 40].map(|x| picture.get(x, 25).unwrap()),
            [overlap, BLUE].map(Color::to_rgba8)
        );
        let shaded = crate::stage::CLEAR.to_rgba8().map(|level| (f32::from(level) * 0.7) as u8);
        assert!(picture.get(40, 15).unwrap()[0].abs_diff(shaded[0]) <= 2, "{depth:?}");
    }
}

#[test]
fn a_group_of_several_depths_lies_at_the_nearest() {
    let target = Target::default().with_depth(TextureFormat::Depth32Float);
    let views: [fn(View) -> View; 3] = [
        |view| view.with_depth_range(-20.0, 20.0),
        |view| view.with_depth_range(-20.0, 20.0).with_reversed_depth(),
        |view| view.projected(perspective()),
    ];
    for view in views {
        let [grouped, plain] = both(target, |stage, group| {
            stage.view = view(stage.view);
            stage.edit(stage.root).set_depth_mode(Some(DepthMode::TestAndWrite));
            stage.add(stage.root, stage.block(BLUE, [0, 50, SIDE, 10]).depth(-10.0).z_index(-1));
            stage.add(group, stage.block(RED, [80, 40, 20, 20]).depth(10.0));
            stage.add(group, stage.block(RED, [30, 40, 20, 50]).depth(-5.0));
            stage.add(stage.root, stage.block(GREEN, [0, 70, SIDE, 10]));
        });
        assert_close(&grouped, &plain, 0, "between a nearer bar and a farther one");
    }
}

#[test]
fn a_tilted_group_cuts_through_a_wall_where_its_content_does() {
    let target = Target::default().with_depth(TextureFormat::Depth32Float);
    let [grouped, plain] = both(target, |stage, group| {
        let viewport = tilestage::PixelRect::new(8, 16, 112, 104);
        stage.view = stage.view.in_viewport(viewport).projected(perspective());
        stage.edit(stage.root).set_depth_mode(Some(DepthMode::TestAndWrite));
        stage.add(stage.root, stage.block(BLUE, [0, 0, SIDE, SIDE]).z_index(-1));
        stage.add(stage.root, stage.block(GREEN, [0, 70, SIDE, 20]).depth(-5.0));
        let tilt = Mat4::from_rotation_y(0.6) * Mat4::from_rotation_x(0.4);
        let card = stage.add(group, Container::new().at(64.0, 64.0).matrix(tilt));
        stage.paint(card, RED, [-40, -40, 80, 80]);
    });
    let pairs = || grouped.texels().iter().zip(plain.texels());
    let red = pairs().filter(|(_, plain)| plain[0] > 200).count();
    let differing = pairs().filter(|(a, b)| a != b).count();
    assert!(red > 500 && differing <= 8, "{differing} pixels differ, and {red} are red");
}

/// The perspective of a depth buffer in which greater is nearer.
fn reversed(view: View) -> View {
    let flip = Mat4::from_translation(vec3(0.0, 0.0, 1.0)) * Mat4::from_scale(vec3(1.0, 1.0, -1.0));
    view.projected(flip * perspective()).with_reversed_depth()
}

fn cube(side: f32) -> Node<Mesh> {
    Mesh::new(&Geometry::cuboid(vec3(side, side, side)).unwrap()).color(RED)
}

#[test]
fn any_content_goes_behind_what_is_nearer_and_before_what_is_farther() {
    let views: [fn(View) -> View; 4] = [
        |view| view.with_depth_range(-60.0, 60.0),
        |view| view.with_depth_range(-60.0, 60.0).with_reversed_depth(),
        |view| view.projected(perspective()),
        reversed,
    ];
    // Each comes nearer than -8, though its node is at 0, and never as near as -35.
    let contents: [fn(&mut Stage, Handle<Container>); 4] = [
        |stage, group| {
            let row =
                stage.add(group, RetainedContainer::new().at(64.0, 64.0).scale(vec2(2.0, 2.0)));
            stage.add(row, cube(5.0).scale(vec2(4.0, 4.0)));
        },
        |stage, group| {
            let turned = Mat4::from_rotation_y(std::f32::consts::FRAC_PI_2);
            stage.add(group, cube(40.0).at(64.0, 64.0).matrix(turned));
        },
        |stage, group| {
            for angle in [0.3, -0.3] {
                let card = Container::new().at(64.0, 64.0).depth(-20.0);
                let card = stage.add(group, card.matrix(Mat4::from_rotation_x(angle)));
                stage.paint(card, RED, [-20, -20, 40, 40]);
            }
        },
        |stage, group| {
            for index in 0..1600 {
                let speck = stage.block(RED, [44 + index % 40, 44 + index / 40, 2, 2]);
                stage.add(group, speck.depth(-20.0 - (index % 3) as f32));
            }
        },
    ];
    let target = Target::default().with_depth(TextureFormat::Depth32Float);
    for (view, content) in (0..4).flat_map(|view| (0..4).map(move |content| (view, content))) {
        let [grouped, plain] = both(target, |stage, group| {
            stage.view = views[view](stage.view);
            stage.edit(stage.root).set_depth_mode(Some(DepthMode::TestAndWrite));
            for (z_index, y) in [(-1, 50), (1, 66)] {
                for (color, depth, y) in [(BLUE, -35.0, y), (GREEN, -8.0, y + 7)] {
                    let bar = stage.block(color, [0, y, SIDE, 4]);
                    stage.add(stage.root, bar.depth(depth).z_index(z_index));
                }
            }
            contents[content](stage, group);
        });
        let pairs = || grouped.texels().iter().zip(plain.texels());
        let red = pairs().filter(|(_, plain)| **plain == RED.to_rgba8()).count();
        // An edge that passes through a pixel's centre may fall either way.
        let wrong = pairs().filter(|(a, b)| a != b).count();
        assert!(red > 500 && wrong <= 2, "view {view}, content {content}: {wrong} of {red} differ");
    }
}

#[test]
fn a_group_that_reaches_the_camera_is_still_shown() {
    let target = Target::default().with_depth(TextureFormat::Depth32Float);
    // The camera is at -100, and cuts off what is nearer than -99.
    for front in [-99.5, -120.0] {
        for view in [|view: View| view.projected(perspective()), reversed] {
            let [grouped, plain] = both(target, |stage, group| {
                stage.view = view(stage.view);
                stage.edit(stage.root).set_depth_mode(Some(DepthMode::TestAndWrite));
                stage.add(group, cube(100.0).at(130.0, 64.0).depth(front + 50.0));
                stage.add(stage.root, stage.block(BLUE, [64, 60, 10, 8]).depth(-85.0));
            });
            assert!([RED, BLUE].iter().all(|color| plain.texels().contains(&color.to_rgba8())));
            assert_close(&grouped, &plain, 0, format!("from {front}"));
        }
    }
}

#[test]
fn a_depth_mode_costs_no_draw_where_there_is_no_depth_buffer() {
    let draws = [DepthMode::None, DepthMode::TestAndWrite].map(|mode| {
        let mut stage = Stage::new();
        stage
            .add(stage.root, stage.block(RED, [0, 0, 9, 9]).depth_mode(mode).effect(Effect::Group));
        stage.draw();
        stage.rig().stats().draws
    });
    assert_eq!(draws[1], draws[0]);
}

#[test]
fn projected_meshes_cost_only_the_pixels_that_they_cover() {
    let mut stage = Stage::new();
    stage.view = View::of(stage.root, (2000, 2000)).projected(perspective());
    for index in 0..400 {
        let mesh = cube(1.0).at((index % 20 * 6) as f32, (index / 20 * 6) as f32);
        stage.add(stage.root, mesh.effect(Effect::Group));
    }
    let stats = stage.record();
    assert!(stats.pictures_drawn == 400 && stats.offscreen_passes < 40, "{stats:?}");
}

#[test]
fn what_draws_nothing_does_not_bring_a_group_nearer() {
    let unseen: [fn(Node<Sprite>) -> Node<Sprite>; 5] = [
        |node| node.opacity(0.0),
        |node| node.self_tint(Color::TRANSPARENT),
        |node| node.opacity(0.0).effect(Effect::Group),
        |node| node.audience(Audience { layers: 2, ..Audience::ALL }),
        |_| Sprite::empty(),
    ];
    for (index, unseen) in unseen.into_iter().enumerate() {
        let mut stage = Stage::on(Target::default().with_depth(TextureFormat::Depth32Float));
        stage.view.layers = 1;
        stage.edit(stage.root).set_depth_mode(Some(DepthMode::TestAndWrite));
        stage.add(stage.root, stage.block(BLUE, [0, 0, 20, 60]).depth(0.3));
        let hero = stage.block(RED, [10, 10, 30, 30]).depth(0.6).effect(Effect::Group);
        let hero = stage.add(stage.root, hero);
        stage.add(hero, unseen(stage.block(GREEN, [0, 0, 9, 9])).depth(-0.5));
        let expected = stage.model().paint(RED, [10, 10, 30, 30]).paint(BLUE, [0, 0, 20, 60]);
        stage.expect(&expected, 0, format!("case {index}"));
    }
}
