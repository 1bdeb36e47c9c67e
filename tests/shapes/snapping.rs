//! Whole pixels, seams, clips and order.

use std::f32::consts::FRAC_PI_2;

use tilestage::{
    Assets, Clip, Color, Container, PixelSnap, Pixels, Preset, Scene, Shape, Sort, Sprite, vec2,
};

use crate::gpu::{Random, Rig, assert_close, assert_pixels, assert_same};
use crate::{alphas, draw, grey, scene_of, view};

const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
fn a_square_cornered_rectangle_covers_the_pixels_that_a_sprite_does() {
    let (assets, mut random, mut rig) = (Assets::new(), Random(1), Rig::new());
    let image = assets.add_image(Pixels::filled(1, 1, [255; 4])).unwrap();
    for case in 0..90 {
        let snap = [PixelSnap::None, PixelSnap::Position, PixelSnap::Geometry][case % 3];
        let [x, y, width, height] = [(); 4].map(|()| random.eighths(2..24));
        let (anchor, zoom) = (random.pick(&[0.0, 0.5]), random.pick(&[1.0, 1.25, 2.0]));
        let group = Container::new().at(x + 24.0, y + 24.0).snap(snap);
        let group = group.rotation(random.int(0..4) as f32 * FRAC_PI_2);
        let group = group.scale(vec2(random.pick(&[1.0, -1.0]), random.pick(&[1.0, 0.5])));
        let [found, expected] = [true, false].map(|is_shape| {
            let mut scene = Scene::new(&assets);
            let group = scene.add(scene.root(), group.clone()).unwrap();
            if is_shape {
                scene.add(group, Shape::rect(width, height).anchor(anchor, anchor)).unwrap();
            } else {
                let sprite = Sprite::new(image).size(width, height).anchor(anchor, anchor);
                scene.add(group, sprite).unwrap();
            }
            let view = view(&scene).zoomed(zoom);
            rig.draw(&mut scene, view)
        });
        assert_same(&found, &expected, format!("case {case}, {snap:?}"));
    }
}

#[test]
fn a_snapped_border_is_whole_pixels_and_the_same_on_every_side() {
    for (zoom, width, pixels) in
        [(1.0, 1.0, 1), (1.25, 1.0, 1), (1.25, 2.0, 3), (2.0, 1.5, 3), (1.0, 0.2, 1)]
    {
        let rect = Shape::rect(41.3, 30.6).radius(4.0).border(width, Color::hex(0xff0000));
        let found = draw(rect.at(5.4, 7.7).snap(PixelSnap::Geometry), zoom);
        let row: Vec<_> = (0..128).map(|x| found.get(x, 30).unwrap()).collect();
        let column: Vec<_> = (0..128).map(|y| found.get(30, y).unwrap()).collect();
        for line in [row, column] {
            let runs: Vec<_> = line.chunk_by(|a, b| a == b).collect();
            let colors: Vec<_> = runs.iter().map(|run| run[0]).collect();
            assert_eq!(colors, [[0; 4], RED, [255; 4], RED, [0; 4]], "{width} at {zoom}");
            assert_eq!([runs[1].len(), runs[3].len()], [pixels; 2], "{width} at {zoom}");
        }
    }
}

#[test]
fn rectangles_that_abut_leave_no_seam_and_do_not_overlap() {
    let (mut random, mut rig) = (Random(2), Rig::new());
    let modes =
        [(PixelSnap::None, false), (PixelSnap::Geometry, false), (PixelSnap::Position, true)];
    for preset in [Preset::pixel_art(), Preset::smooth()] {
        for (snap, as_tile) in modes {
            let mut scene = Scene::new(&Assets::with_preset(preset));
            for cell in 0..40 * 40 {
                let rect = Shape::rect(9.5, 11.25).opacity(0.5).snap(snap).snaps_as_tile(as_tile);
                let place = vec2((cell % 40) as f32 * 9.5, (cell / 40) as f32 * 11.25);
                scene.add(scene.root(), rect.position(place)).unwrap();
            }
            for _ in 0..6 {
                let camera = vec2(random.float(150.0..220.0), random.float(150.0..220.0));
                let view = view(&scene).centered_on(camera).zoomed(random.float(0.5..4.0).into());
                let found = alphas(&rig.draw(&mut scene, view));
                assert_pixels(&found, 1, format!("{snap:?}, {view:?}"), |_, _| Some(grey(0.5)));
            }
        }
    }
}

#[test]
fn a_clip_cuts_a_shape_where_the_same_rectangle_ends() {
    for turn in [0.0, 0.5] {
        let placed = |shape: tilestage::Node<Shape>| {
            alphas(&draw(shape.at(30.3, 10.6).rotation(turn).snap(PixelSnap::Geometry), 2.0))
        };
        let clipped =
            placed(Shape::circle(90.0).clip(Clip::new(0.0, 0.0, 30.0, 24.0).rounded(7.0)));
        assert_close(&clipped, &placed(Shape::rect(30.0, 24.0).radius(7.0)), 1, turn);
    }
}

#[test]
fn shapes_sort_by_y_and_by_layer() {
    let (mut scene, _) = scene_of(Shape::rect(0.0, 0.0));
    let world = scene.add(scene.root(), Container::new().sort(Sort::Y)).unwrap();
    let disc = scene.add(world, Shape::circle(20.0).fill(Color::hex(0xff0000)).at(30.0, 35.0));
    let line = Shape::line(vec2(-400.0, -400.0), vec2(400.0, 400.0)).width(9.0);
    let line = scene.add(world, line.at(30.0, 30.0)).unwrap();
    let (view, mut rig) = (view(&scene), Rig::new());
    assert_eq!(rig.draw(&mut scene, view).get(30, 30), Some(RED));
    scene.get_mut(line).unwrap().set_position(vec2(40.0, 40.0)).unwrap();
    assert_eq!(rig.draw(&mut scene, view).get(30, 30), Some([255; 4]));
    scene.get_mut(disc.unwrap()).unwrap().set_z_index(1);
    assert_eq!(rig.draw(&mut scene, view).get(30, 30), Some(RED));
}
