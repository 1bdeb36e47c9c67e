//! A group as one picture: opacity, tint, clips, order and placement.

use tilestage::glam::Vec4;
use tilestage::{
    Blend, Clip, Color, Container, Effect, Outline, Parallax, PixelRect, Recorder, Shape, Sprite,
    Vec2, View, vec2,
};

use crate::gpu::{Random, assert_close, assert_same};
use crate::stage::{BLUE, CLEAR, GREEN, RED, SIDE, Stage, TARGETS};

#[test]
fn opacity_and_tint_apply_to_the_whole() {
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let above = stage.add(stage.root, Container::new().opacity(0.8));
        let (group, figure) = stage.figure(above, &[Effect::Group]);
        stage.edit(group).set_opacity(0.5).unwrap();
        stage.expect(&figure.faded(0.4), 1, "faded");
        stage.edit(above).set_tint(BLUE).unwrap();
        let tinted = figure.map(|x, y| figure.at(x, y) * figure.color(BLUE));
        stage.expect(&tinted.faded(0.4), 1, "tinted");
        assert_eq!(stage.drawn(), 0);
    }
}

#[test]
fn a_blend_mode_applies_to_the_whole() {
    let mut stage = Stage::new();
    let back = stage.model().paint(BLUE, [0, 0, SIDE, SIDE]);
    stage.paint(stage.root, BLUE, [0, 0, SIDE, SIDE]);
    let above = stage.add(stage.root, Container::new());
    let (_, figure) = stage.figure(above, &[Effect::Blur(4.0)]);
    type Mix = fn(Vec4, Vec4) -> Vec4;
    let modes: [(Blend, Mix); 3] = [
        (Blend::Add, |s, d| (s + d).with_w(1.0)),
        (Blend::Multiply, |s, d| (s * d + d * (1.0 - s.w)).with_w(1.0)),
        (Blend::Screen, |s, d| s + d - s * d),
    ];
    let figure = figure.blurred(2.0);
    for (blend, mix) in modes {
        stage.edit(above).set_blend(Some(blend));
        stage.expect(
            &back.map(|x, y| mix(figure.at(x, y), back.at(x, y))),
            2,
            format!("{blend:?}"),
        );
    }
}

#[test]
fn its_own_clip_cuts_the_content_and_an_outer_one_the_result() {
    let mut stage = Stage::new();
    let above = stage.add(stage.root, Container::new().clip(Clip::new(0.0, 50.0, 128.0, 60.0)));
    let (group, figure) = stage.figure(above, &[Effect::Blur(6.0)]);
    stage.edit(group).set_clip(Some(Clip::new(0.0, 0.0, 64.0, 128.0))).unwrap();
    let blurred = figure.map(|x, y| figure.at(x, y) * f32::from(x < 64)).blurred(3.0);
    let cut =
        |down| blurred.map(|x, y| blurred.at(x, y - down) * f32::from((50..110).contains(&y)));
    stage.expect(&cut(0), 2, "both clips");
    stage.edit(group).translate(vec2(0.0, 30.0)).unwrap();
    stage.expect(&cut(30), 2, "scrolled");
    assert_eq!(stage.drawn(), 0);

    stage.edit(group).translate(vec2(0.0, -30.0)).unwrap();
    let mut hits = |y| Recorder::new().pick(&mut stage.scene, &stage.view, vec2(45.0, y)).unwrap();
    assert!(hits(55.0).is_some() && hits(45.0).is_none(), "picking still sees the outer clip");
}

/// Shapes, turned boxes under a round clip, parallax, and nodes of fixed size or on top.
fn varied(stage: &mut Stage, effects: &[Effect]) {
    let clip = Clip::new(8.0, 8.0, 100.0, 100.0).rounded(30.0);
    let above = stage.add(stage.root, Container::new().clip(clip).tint(Color::hex(0xffe0c0)));
    let group = stage.group(above, effects);
    stage.add(group, stage.block(RED, [-10, -10, 60, 60]));
    stage.add(group, stage.block(GREEN, [80, 20, 50, 30]).rotation(0.5));
    stage.add(group, stage.block(BLUE, [0, 100, 40, 20]).on_top(true));
    stage.add(group, stage.block(BLUE, [60, 60, 16, 16]).fixed_size(true));
    stage
        .add(group, stage.block(GREEN, [20, 70, 16, 16]).parallax(Parallax::new(Vec2::splat(0.5))));
    stage.add(group, Shape::circle(12.0).at(90.0, 90.0));
    stage.paint(stage.root, Color::BLACK, [20, 90, 8, 38]);
}

#[test]
fn a_plain_group_looks_like_its_content() {
    for target in TARGETS {
        let mut stages = [&[Effect::Group][..], &[]].map(|effects| {
            let mut stage = Stage::on(target);
            varied(&mut stage, effects);
            stage
        });
        let views: [fn(View) -> View; 4] = [
            |view| view,
            |view| view.centered_on((40.0, 80.0)),
            |view| view.centered_on((60.0, 60.0)).zoomed(2.0),
            |view| view.in_viewport(PixelRect::new(30, 17, 71, 60)),
        ];
        for (index, change) in views.into_iter().enumerate() {
            let [grouped, plain] = stages.each_mut().map(|stage| {
                stage.view = change(View::of(stage.root, (128, 128)));
                stage.draw()
            });
            crate::gpu::assert_close_however_cut(
                &grouped,
                &plain,
                2,
                format!("view {index} on {target:?}"),
            );
        }
    }
}

#[test]
fn a_picture_does_not_depend_on_where_it_was_first_drawn() {
    let build = |cached: bool, position: Vec2| {
        let mut stage = Stage::new();
        let node = Container::new().position(position).cached(cached);
        let group =
            stage.add(stage.root, if cached { node } else { node.effect(Effect::Blur(1.0)) });
        stage.add(group, Shape::circle(9.3).at(20.2, 20.7));
        stage.add(group, stage.block(RED, [0, 0, 9, 9]).at(40.3, 40.6));
        (stage, group)
    };
    let mut random = Random(1);
    for cached in [true, false] {
        let (mut edited, group) = build(cached, Vec2::ZERO);
        edited.draw();
        for step in 0..6 {
            let mut point = || vec2(random.float(0.0..30.0), random.float(0.0..30.0));
            let (position, camera) = (point(), point() + 30.0);
            edited.edit(group).set_position(position).unwrap();
            let mut fresh = build(cached, position).0;
            edited.view = edited.view.centered_on(camera);
            fresh.view = fresh.view.centered_on(camera);
            assert_close(&edited.draw(), &fresh.draw(), 1, format!("step {step}"));
            assert_eq!(edited.drawn(), 0);
        }
    }
}

#[test]
fn views_and_render_images_each_get_their_own() {
    let mut stage = Stage::new();
    let world = stage.add(stage.root, Container::new());
    stage.figure(world, &[Outline::new(2.0, BLUE).into()]);
    let image = stage.scene.assets().add_render_image((128, 128)).unwrap();
    let screen = stage.add(stage.root, Sprite::new(image).effect(Effect::Group));
    let (direct, shown) = (View::of(world, (128, 128)), View::of(screen, (128, 128)));
    let mut rig = crate::gpu::Rig::new().with_clear(CLEAR);
    for zoom in [1.0, 0.5] {
        let direct = direct.zoomed(zoom);
        let found = rig.draw_views(&mut stage.scene, (128, 128), &[shown, direct.to_image(image)]);
        assert_same(&found, &rig.draw(&mut stage.scene, direct), format!("zoom {zoom}"));
    }
}

#[test]
fn hundreds_that_share_pages_do_not_bleed() {
    let mut stage = Stage::new();
    stage.view = View::of(stage.root, (256, 256));
    let (mut random, mut boxes) = (Random(2), Vec::new());
    for index in 0..400 {
        let area = [index % 20 * 12 + 6, index / 20 * 12 + 6, random.int(1..7), random.int(1..7)];
        let color = random.pick(&[RED, GREEN, BLUE]);
        let sprite = stage.block(color, area).effect(Outline::new(1.0, Color::BLACK).square());
        boxes.push((stage.add(stage.root, sprite.effect(Effect::Blur(1.5))), color, area));
    }
    for round in 0..3 {
        let expected = stage.model().map(|x, y| {
            let cell = ((y - 3) / 12).min(19) * 20 + ((x - 3) / 12).min(19);
            let (_, color, [left, top, width, height]) = boxes[cell as usize];
            let outside =
                (left - x).max(x + 1 - left - width).max(top - y).max(y + 1 - top - height);
            match outside {
                ..=0 => Vec4::from(color.to_array()),
                1 => Vec4::W,
                _ => Vec4::ZERO,
            }
        });
        stage.expect(&expected.blurred(0.75), 2, format!("round {round}"));
        for (sprite, _, area) in boxes.iter_mut().step_by(3) {
            area[2] = random.int(1..7);
            stage.edit(*sprite).set_size(vec2(area[2] as f32, area[3] as f32)).unwrap();
        }
    }
}

#[test]
fn a_group_can_trade_places_with_a_few_sprites() {
    let mut stage = Stage::new();
    stage.paint(stage.root, RED, [0, 0, 20, 20]);
    let group = stage.add(stage.root, stage.block(GREEN, [10, 10, 20, 20]).effect(Effect::Group));
    stage.group(stage.root, &[Effect::Group]);
    stage.draw();
    stage.edit(group).set_z_index(-1);
    let expected = stage.model().paint(GREEN, [10, 10, 20, 20]).paint(RED, [0, 0, 20, 20]);
    stage.expect(&expected, 0, "the sprite is in front");
}
