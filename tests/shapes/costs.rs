//! What shapes cost a frame, and that edits give the picture of a fresh build.

use tilestage::{
    Assets, Border, Cap, Color, Container, Gradient, NextFrame, NodeMut, Pixels, Recorder, Result,
    Scene, Shadow, Shape, Sprite, Vec2, View, vec2,
};

use crate::gallery::{add_all, shapes, star};
use crate::gpu::{Random, Rig, assert_close, assert_same};
use crate::{scene_of, view};

#[test]
fn shapes_share_one_draw_with_sprites_and_glyphs() {
    let assets = Assets::new();
    let image = assets.add_image(Pixels::filled(4, 4, [255; 4])).unwrap();
    let mut scene = Scene::new(&assets);
    for shape in shapes() {
        let shape = scene.add(scene.root(), shape.at(30.0, 30.0)).unwrap();
        scene.add(shape, Sprite::new(image)).unwrap();
        #[cfg(feature = "text")]
        scene.add(shape, tilestage::Text::new("a")).unwrap();
    }
    let view = view(&scene);
    assert_eq!(Recorder::new().record(&mut scene, &[view]).unwrap().draws, 1);
}

#[test]
fn an_edit_patches_one_record_and_allocates_nothing() {
    let (mut scene, rect) = scene_of(Shape::rect(20.0, 20.0));
    let root = scene.root().any();
    add_all(&mut scene, root);
    let (view, mut recorder) = (view(&scene), Recorder::new());
    recorder.record(&mut scene, &[view]).unwrap();
    type Edit = fn(&mut NodeMut<Shape>) -> Result<()>;
    let edits: [Edit; 6] = [
        |shape| shape.set_size(vec2(30.0, 9.0)),
        |shape| shape.set_fill(Color::BLACK),
        |shape| shape.set_radius(3.0),
        |shape| shape.set_border(Border::new(1.0, Color::WHITE)),
        |shape| shape.set_shadow(Shadow::new(Vec2::ONE, 2.0, Color::BLACK)),
        |shape| shape.set_position(Vec2::ONE),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        // The second time, it sets what is already there.
        for patched in [1, 0] {
            let made =
                allocation_counter::measure(|| edit(&mut scene.get_mut(rect).unwrap()).unwrap());
            assert_eq!(recorder.next_frame(&scene) == NextFrame::Never, patched == 0, "{index}");
            let stats = recorder.record(&mut scene, &[view]).unwrap();
            assert_eq!(
                (stats.records_patched, stats.recordings, made.count_total),
                (patched, 0, 0),
                "{index}"
            );
        }
    }
}

#[test]
fn moving_or_recolouring_a_long_polyline_uploads_none_of_its_points() {
    let (mut scene, line) = scene_of(Shape::polyline(star(10_000, 400.0, 410.0)));
    let (view, mut rig) = (view(&scene).zoomed(0.2), Rig::new());
    rig.draw(&mut scene, view);
    scene.get_mut(line).unwrap().set_position(vec2(3.0, 4.0)).unwrap();
    scene.get_mut(line).unwrap().set_fill(Color::BLACK).unwrap();
    rig.draw(&mut scene, view);
    assert!(rig.stats().upload_bytes <= 256, "{}", rig.stats());
    assert_eq!(rig.stats().recordings, 0);
}

#[test]
fn shapes_off_the_screen_are_culled_but_not_their_shadows() {
    let far = Shadow::new(vec2(-9000.0, 0.0), 4.0, Color::WHITE);
    let (mut scene, _) = scene_of(Shape::circle(9.0).shadow(far).at(9060.0, 60.0));
    let (view, mut rig) = (view(&scene), Rig::new());
    let alone = rig.draw(&mut scene, view);
    assert!(alone.get(60, 60).unwrap()[3] > 250);
    for cell in 0..20_000 {
        let place = vec2((cell % 200) as f32, (cell / 200) as f32) * 100.0 + 200.0;
        scene.add(scene.root(), Shape::circle(9.0).position(place)).unwrap();
    }
    assert_same(&rig.draw(&mut scene, view), &alone, "in a crowd");
    assert!(rig.stats().quads < 1000, "{}", rig.stats());
}

#[test]
fn edited_shapes_draw_what_fresh_ones_do() {
    let (mut random, mut rig) = (Random(3), Rig::new());
    let (mut scene, first) = scene_of(Shape::circle(4.0));
    let mut nodes = vec![first];
    let sources: Vec<_> = shapes().into_iter().map(scene_of).collect();
    for round in 0..20 {
        let place = vec2(random.eighths(0..128), random.eighths(0..128));
        nodes.push(scene.add(scene.root(), Shape::rect(9.0, 9.0).position(place)).unwrap());
        if random.one_in(3) {
            scene.remove(nodes.swap_remove(random.below(nodes.len()))).unwrap();
        }
        for _ in 0..8 {
            let (other, source) = &sources[random.below(sources.len())];
            let source = other.get(*source).unwrap();
            let mut shape = scene.get_mut(random.pick(&nodes)).unwrap();
            match random.below(8) {
                0 | 1 => shape.set_form(source.form.clone()),
                2 => shape.set_fill(source.fill.clone()),
                3 => shape.set_border(source.border).and(shape.set_shadow(source.shadow)),
                4 => shape.set_width(source.width).and(shape.set_closed(source.closed)),
                5 => shape.set_cap(random.pick(&[Cap::Butt, Cap::Round, Cap::Square])),
                6 => shape.set_fill(Gradient::vertical(Color::BLACK, Color::WHITE)),
                _ => shape.set_form(tilestage::Form::Polyline(star(2, 9.0, 600.0).into())),
            }
            .unwrap();
        }
        let view = view(&scene);
        let edited = rig.draw(&mut scene, view);
        // Another reader of the scene's edits makes the renderer start afresh.
        if round % 4 == 3 {
            Recorder::new().record(&mut scene, &[view]).unwrap();
            assert_same(&edited, &rig.draw(&mut scene, view), round);
            assert!(rig.stats().recordings > 0);
        }
    }
}

#[test]
fn retained_shapes_draw_what_plain_ones_do() {
    let [plain, retained] = [false, true].map(|retained| {
        let mut scene = Scene::new(&Assets::new());
        let group = Container::new().retained(retained).at(3.125, 1.5).scale(vec2(0.5, 1.0));
        let group = scene.add(scene.root(), group.tint(Color::hex(0xc0e0a0))).unwrap();
        add_all(&mut scene, group.any());
        let view = View::of(scene.root(), (192, 192));
        Rig::new().with_clear(Color::BLACK).draw(&mut scene, view)
    });
    assert_close(&retained, &plain, 1, "retained");
}

#[test]
fn replacing_points_and_shapes_reuses_their_memory() {
    let (mut scene, line) = scene_of(Shape::polyline(star(2000, 40.0, 50.0)));
    let (view, mut rig) = (view(&scene), Rig::fresh(crate::gpu::gpu()));
    let sizes = (0..24).map(|round| {
        scene.get_mut(line).unwrap().set_points(star(2000 + round % 2 * 900, 40.0, 50.0)).unwrap();
        let passing = scene.add(scene.root(), Shape::polygon(star(3000, 4.0, 5.0))).unwrap();
        rig.draw(&mut scene, view);
        scene.remove(passing).unwrap();
        rig.stats().gpu_bytes
    });
    let sizes: Vec<_> = sizes.collect();
    assert_eq!(sizes[7], sizes[23]);
}
