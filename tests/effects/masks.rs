//! Masks by each kind of drawable.

use tilestage::glam::vec3;
use tilestage::{
    Color, Container, Effect, Grid, Handle, Mask, Outline, Shape, SheetGrid, TileLayer, TileRect,
    vec2,
};

use crate::gpu::assert_close;
use crate::stage::{BLUE, RED, SIDE, Stage, TARGETS};

#[test]
fn each_mode_follows_its_formula() {
    let boxes = [(Color::WHITE, [30, 30, 25, 60]), (BLUE.with_alpha(0.5), [50, 56, 60, 20])];
    for target in TARGETS {
        let mut stage = Stage::on(target);
        let (group, figure) = stage.figure(stage.root, &[]);
        let mut shape = stage.model();
        for (color, area) in boxes {
            stage.add(group, stage.block(color, area).masks_parent(true));
            shape = shape.paint(color, area);
        }
        stage.expect(&figure, 1, "a mask that nothing uses is not drawn");
        for mode in [Mask::Inside, Mask::Outside, Mask::Brightness] {
            stage.edit(group).set_effects(&[mode.into()]).unwrap();
            let share = |color: tilestage::glam::Vec4| match mode {
                Mask::Inside => color.w,
                Mask::Outside => 1.0 - color.w,
                _ => color.truncate().dot(vec3(0.2126, 0.7152, 0.0722)) * color.w,
            };
            let expected = figure.map(|x, y| figure.at(x, y) * share(shape.straight(x, y)));
            stage.expect(&expected, 2, format!("{mode:?}"));
        }
    }
}

#[test]
fn any_drawable_is_a_mask() {
    type Add = fn(&mut Stage, Handle<Container>);
    let kinds: &[Add] = &[
        |stage, to| _ = stage.add(to, Shape::circle(30.0).at(60.0, 60.0)),
        #[cfg(feature = "text")]
        |stage, to| _ = stage.add(to, tilestage::Text::new("Mask").font_size(40.0).at(9.0, 30.0)),
        |stage, to| {
            let set = stage.scene.assets().add_tile_set(stage.white, SheetGrid::new(16, 16));
            let layer = stage.add(to, TileLayer::new(Grid::orthogonal(16.0, 16.0), [set.unwrap()]));
            stage.edit(layer).fill_tiles(TileRect::new(1, 2, 3, 4), 0u32).unwrap();
        },
        |stage, to| {
            let soft = stage.block(Color::WHITE, [30, 40, 50, 50]).effect(Effect::Blur(8.0));
            stage.add(to, soft);
        },
    ];
    for (index, add) in kinds.iter().enumerate() {
        let mut plain = Stage::new();
        let tinted = plain.add(plain.root, Container::new().tint(RED));
        add(&mut plain, tinted);

        let mut masked = Stage::new();
        let group =
            masked.add(masked.root, masked.block(RED, [0, 0, SIDE, SIDE]).effect(Mask::Inside));
        let mask = masked.add(group, Container::new().masks_parent(true));
        add(&mut masked, mask);
        assert_close(&masked.draw(), &plain.draw(), 1, format!("kind {index}"));
    }
}

#[test]
fn a_mask_follows_its_edits_and_later_effects_follow_it() {
    let mut stage = Stage::new();
    let effects = [Mask::Inside.into(), Outline::new(2.0, BLUE).square().into()];
    let group = stage.group(stage.root, &effects);
    stage.paint(group, RED, [0, 0, SIDE, SIDE]);
    stage.expect(&stage.model(), 0, "no mask");
    let mask = stage.paint(group, Color::WHITE, [10, 10, 20, 20]);
    stage.draw();
    stage.edit(mask).set_masks_parent(true);
    let boxes = stage.model().paint(BLUE, [8, 8, 24, 24]).paint(RED, [10, 10, 20, 20]);
    stage.expect(&boxes, 0, "made a mask");
    stage.edit(mask).translate(vec2(50.0, 30.0)).unwrap();
    stage.expect(&boxes.moved(50, 30), 0, "moved");
    stage.edit(group).set_opacity(0.5).unwrap();
    stage.expect(&boxes.moved(50, 30).faded(0.5), 1, "opacity counts once");
    stage.scene.remove(mask).unwrap();
    stage.expect(&stage.model(), 0, "removed");
}

#[test]
fn neither_a_mask_nor_what_it_hides_is_picked() {
    let mut stage = Stage::new();
    let group = stage.group(stage.root, &[]);
    let inner = stage.group(group, &[Effect::Group]);
    let content = stage.paint(inner, RED, [0, 0, SIDE, SIDE]).any();
    let lifted = stage.add(inner, stage.block(RED, [100, 100, 9, 9]).on_top(true)).any();
    stage.add(group, Shape::circle(20.0).at(30.0, 30.0).masks_parent(true));
    for (mode, inside, outside) in
        [(Mask::Inside, &[content][..], &[][..]), (Mask::Outside, &[], &[content])]
    {
        stage.edit(group).set_effects(&[mode.into()]).unwrap();
        let mut hits = |at: f32| {
            let hits =
                tilestage::Recorder::new().pick_all(&mut stage.scene, &stage.view, vec2(at, at));
            Vec::from_iter(hits.unwrap().iter().map(|hit| hit.node))
        };
        assert_eq!((&*hits(30.0), &*hits(12.0)), (inside, outside), "{mode:?}");
        assert_eq!(hits(104.0).first(), Some(&lifted), "what is on top leaves the mask");
    }
}

#[test]
fn a_mask_does_not_inherit_a_material() {
    let mut stage = Stage::new();
    let source = "fn fragment(in: Pixel) -> vec3f { return vec3f(0.0, 0.0, 1.0); }";
    let material = stage.scene.assets().add_material(source).unwrap();
    let content = stage.block(RED, [0, 0, SIDE, SIDE]).material(material);
    let group = stage.add(stage.root, content.effect(Mask::Brightness));
    stage.add(group, stage.block(Color::WHITE, [10, 10, 20, 20]).masks_parent(true));
    stage.expect(&stage.model().paint(Color::hex(0x0000ff), [10, 10, 20, 20]), 1, "a white mask");
}
