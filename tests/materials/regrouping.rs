//! Materials and blend modes that alternate: few draws, and the picture of painter's order.

use tilestage::{
    Blend, Color, Container, CustomDraw, Geometry, Handle, Mesh, MeshOutline, NodeId, PixelRect,
    PixelSnap, Preset, RetainedContainer, Shadow, Shape, Sort, Sprite, Vec3, Vec4, View, vec2,
};

use crate::gpu::{Random, assert_same};
use crate::stage::*;

const AREA: f32 = 240.0;

/// Things of every kind and look. `is_split` puts barriers among them, which nothing may pass.
fn crowd(preset: Preset, is_split: bool) -> (Stage, Vec<NodeId>) {
    let (mut stage, mut random) = (Stage::with(preset), Random(5));
    stage.view = View::of(stage.scene.root(), (256, 256));
    let (ramp, cube) = (stage.ramp(), Geometry::cuboid(Vec3::splat(6.0)).unwrap());
    let materials = [stage.material(SHOWS_PARAMS), stage.showing("in.color.bgr * in.tint.rgb")];
    let add = |index: u32| {
        if is_split && index.is_multiple_of(16) {
            stage.add(CustomDraw::new(0));
        }
        let node = match random.below(12) {
            _ if index == 300 => {
                stage.add(Sprite::new(ramp).scale(vec2(60.0, 60.0)).opacity(0.3)).any()
            }
            0 => stage
                .add(Shape::circle(4.0).shadow(Shadow::new(vec2(2.0, 2.0), 3.0, Color::BLACK)))
                .any(),
            1 => stage.add(Mesh::new(&cube).outline(MeshOutline::new(2.0, Color::WHITE))).any(),
            #[cfg(feature = "text")]
            2 => stage.add(tilestage::Text::new("Wg").font_size(11.0)).any(),
            3 => {
                let holder = stage.add(Container::new().retained(index > 100).snap_root(true));
                stage.scene.add(holder, Sprite::new(ramp).at(3.3, 1.7).size(7.0, 7.0)).unwrap();
                holder.any()
            }
            4 => stage.add(Sprite::new(ramp).size(9.0, 4.0).rotation(random.float(0.0..6.0))).any(),
            _ => stage.add(Sprite::new(ramp).size(6.0, 6.0)).any(),
        };
        let ([red, green, blue, _], mut edit) = (random.rgba(), stage.edit(node));
        edit.set_position(vec2(random.float(0.0..AREA), random.float(0.0..AREA))).unwrap();
        edit.set_tint(Color::rgba8(red, green, blue, 255)).unwrap();
        edit.set_params(Vec4::from_array(random.rgba().map(f32::from)) / 255.0).unwrap();
        match random.below(4) {
            0 => edit.set_blend(Some(Blend::Multiply)),
            1 => {}
            which => edit.set_material(materials[which - 2]).unwrap(),
        }
        node
    };
    let nodes = (0..700).map(add).collect();
    (stage, nodes)
}

#[test]
fn the_picture_is_that_of_painters_order_through_zooms_and_edits() {
    let snapped = Preset { snap: PixelSnap::Geometry, ..Preset::default() };
    for preset in [Preset::default(), snapped, Preset::smooth()] {
        let (mut crowds, mut random) = ([false, true].map(|it| crowd(preset, it)), Random(6));
        for (step, zoom) in [4.0, 1.0, 1.0, 1.0, 0.37, 0.05, 1.0].into_iter().enumerate() {
            let (moved, hidden) = (random.below(600), random.below(700));
            let [found, expected] = crowds.each_mut().map(|(stage, nodes)| {
                for &node in nodes[moved..moved + 100].iter().filter(|_| step == 2 || step == 3) {
                    stage.edit(node).translate(vec2(7.3, -5.1)).unwrap();
                    stage.edit(nodes[hidden]).set_visible(false);
                }
                stage.view = stage.view.centered_on((120.0, 120.0)).zoomed(zoom);
                (stage.draw(), stage.rig.stats().draws)
            });
            let what = format!("step {step}, {preset:?}: {} draws for {}", found.1, expected.1);
            assert_same(&found.0, &expected.0, &what);
            assert!(zoom != 1.0 || found.1 * 2 < expected.1, "{what}");
        }
    }
}

#[test]
fn a_mixed_crowd_that_all_walks_comes_and_goes_is_in_the_order_of_a_fresh_one() {
    let (mut stage, mut random) = (Stage::new(), Random(8));
    let (ramp, material) = (stage.ramp(), stage.material(SHOWS_PARAMS));
    let (world, mut sprites) =
        (stage.add(Container::new().sort(Sort::Y)), Vec::<Handle<Sprite>>::new());
    let point = |random: &mut Random| vec2(random.eighths(0..100), random.eighths(0..1500));
    for (added, moved, removed) in
        [(16_000, 0, 0), (0, 6000, 0), (16_000, 0, 0), (0, 2000, 26_000), (5, 5, 5)]
    {
        for _ in 0..removed {
            stage.scene.remove(sprites.swap_remove(random.below(sprites.len()))).unwrap();
        }
        for &sprite in &sprites[..moved] {
            stage.edit(sprite).set_position(point(&mut random)).unwrap();
        }
        for _ in 0..added {
            let params = Vec4::from_array(random.rgba().map(f32::from)) / 255.0;
            let sprite =
                Sprite::new(ramp).size(4.0, 4.0).position(point(&mut random)).params(params);
            let sprite = if random.one_in(2) { sprite.material(material) } else { sprite };
            sprites.push(stage.scene.add(world, sprite).unwrap());
        }
        let views = [(0, 1.0), (64, 0.15)].map(|(x, zoom)| {
            stage
                .view
                .in_viewport(PixelRect::new(x, 0, 64, 256))
                .centered_on((50.0, 750.0))
                .zoomed(zoom)
        });
        let found = stage.rig.draw_views(&mut stage.scene, (128, 256), &views);
        let copy = stage.scene.clone_subtree(world).unwrap();
        stage.scene.reparent(copy, stage.scene.root()).unwrap();
        let views = views.map(|view| {
            let mut view = view;
            view.root = copy.any();
            view
        });
        let expected = stage.rig.draw_views(&mut stage.scene, (128, 256), &views);
        stage.scene.remove(copy).unwrap();
        assert_same(&found, &expected, format!("{added} added, {moved} moved, {removed} removed"));
    }
}

#[test]
fn ten_thousand_that_alternate_are_few_draws_and_a_pan_uploads_only_the_view() {
    let (mut stage, mut random) = (Stage::new(), Random(7));
    let (white, material) = (stage.solid(WHITE), stage.material(SHOWS_PARAMS));
    let world = stage.add(RetainedContainer::new().sort(Sort::Y));
    let sprites = (0..10_000).map(|index| {
        let sprite = Sprite::new(white).at(random.float(0.0..4000.0), random.float(0.0..4000.0));
        if index % 2 == 0 { sprite.material(material) } else { sprite }
    });
    let sprites = stage.scene.add_many(world, sprites).unwrap();
    stage.view = View::of(stage.scene.root(), (256, 256)).zoomed(0.064);
    for (center, is_still) in [(2000.0, false), (2040.0, true)] {
        stage.view = stage.view.centered_on((center, center));
        stage.draw();
        let stats = stage.rig.stats();
        assert_eq!(stats.records_regrouped, if is_still { 0 } else { 10_000 });
        assert!(stats.draws < 100 && stats.quads == 10_000, "{stats}");
        assert!(!is_still || stats.upload_bytes <= VIEW_BYTES && stats.recordings == 0, "{stats}");
    }
    stage.edit(sprites[1]).set_tint(Color::BLACK).unwrap();
    stage.draw();
    assert!(stage.rig.stats().upload_bytes <= VIEW_BYTES + 32, "{}", stage.rig.stats());
}
