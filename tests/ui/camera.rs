//! The camera helpers.

use std::time::Duration;

use tilestage::{
    Assets, DVec2, Follow, PixelRect, PixelSnap, Rect, Scene, Vec2, View, dvec2, vec2,
};

use crate::stage::{BLUE, RED, Stage, area_of};

const FRAME: Duration = Duration::from_micros(16_667);

fn view() -> View {
    let view = View::of(Scene::new(&Assets::new()).root(), (1, 1));
    view.in_viewport(PixelRect::new(100, 50, 400, 200)).with_scale_factor(2.0)
}

fn cameras() -> [View; 3] {
    [view(), view().centered_on((1e6, -40.0)).zoomed(2.5), view().rotated(0.7).shifted((9.0, 4.0))]
}

#[track_caller]
fn assert_near(found: impl Into<DVec2>, expected: impl Into<DVec2>) {
    let (found, expected) = (found.into(), expected.into());
    assert!(found.abs_diff_eq(expected, 1e-3), "{found} is not {expected}");
}

#[test]
fn a_pan_slides_the_world_by_that_many_pixels() {
    for view in cameras() {
        let point = view.screen_to_world(vec2(130.0, 70.0));
        assert_near(view.panned(vec2(12.0, -5.0)).world_to_screen(point), (142.0, 65.0));
    }
}

#[test]
fn a_zoom_keeps_the_point_under_the_cursor() {
    for view in cameras() {
        let cursor = vec2(431.0, 77.0);
        let zoomed = view.zoomed_about(cursor, 7.0);
        assert_eq!(zoomed.zoom, 7.0);
        assert_near(zoomed.world_to_screen(view.screen_to_world(cursor)), cursor);
    }
}

#[test]
fn a_fit_shows_all_of_the_bounds_and_no_more_than_it_must() {
    let bounds = Rect::new(-30.0, 10.0, 100.0, 400.0);
    assert_eq!(view().fitted(bounds).zoom, 0.25);
    let turned = view().zoomed(3.0).rotated(0.7).fitted(bounds);
    let on_screen = bounds.transformed(turned.screen_from_world().as_affine2());
    assert_near(on_screen.center(), (300.0, 150.0));
    assert!((on_screen.size().y - 200.0).abs() < 1e-3 && on_screen.size().x < 400.0);

    assert_eq!(turned.fitted(Rect::EMPTY), turned);
    assert_eq!(turned.fitted(Rect::new(1.0, 2.0, 0.0, 0.0)), turned.centered_on((1.0, 2.0)));
}

#[test]
fn a_clamp_stops_at_the_edges_and_centres_on_what_is_too_small() {
    let bounds = Rect::new(0.0, 0.0, 1000.0, 60.0);
    let clamped = |x: f64| view().centered_on((x, 500.0)).clamped(bounds).middle();
    assert_eq!([-50.0, 300.0, 990.0].map(clamped), [100.0, 300.0, 900.0].map(|x| dvec2(x, 30.0)));
    let turned = view().rotated(0.7).clamped(Rect::new(0.0, 0.0, 900.0, 900.0));
    assert_near(turned.world_bounds().min, Vec2::ZERO);
    assert_eq!(turned.clamped(Rect::EMPTY), turned);
}

#[test]
fn a_letterbox_scales_by_whole_pixels_at_any_scale_factor() {
    for factor in [1.0, 1.25, 1.1, 2.0] {
        let mut stage = Stage::new();
        stage.flood(stage.root, BLUE);
        stage.paint(stage.root, RED, [47, 26, 1, 1]);
        let view = stage.view.with_scale_factor(factor).letterboxed((48, 27));
        let boxes = [(BLUE, [8, 39, 144, 81]), (RED, [149, 117, 3, 3])];
        crate::stage::assert_boxes(&stage.draw_views(&[view]), &boxes);
    }
    let cramped = view().letterboxed((640, 100));
    assert_eq!((cramped.viewport, cramped.zoom), (PixelRect::new(100, 100, 400, 100), 0.5));
}

#[test]
fn a_frame_in_a_hud_gives_a_viewport() {
    assert_eq!(
        view().viewport_of(Rect::new(10.0, -5.0, 20.2, 30.0)),
        PixelRect::new(120, 50, 40, 50)
    );
    assert_eq!(view().viewport_of(Rect::EMPTY).size().x, 0);
}

#[test]
fn a_low_resolution_world_keeps_its_grid_and_scrolls_by_single_pixels() {
    for (size, snap) in [((20, 20), PixelSnap::None), ((19, 19), PixelSnap::Geometry)] {
        let mut stage = Stage::new();
        let world = stage.add(stage.root, tilestage::Container::new().snap(snap));
        stage.flood(world, BLUE);
        let dot = stage.paint(world, RED, [0, 0, 2, 1]);
        stage.edit(dot).set_position(vec2(0.25, 0.25)).unwrap();
        let screen = tilestage::LowResolution::new(&mut stage.scene, size).unwrap();
        let (bar, side) = (80 - size.0 * 4, size.0 * 8);
        for step in 0..20 {
            let camera = dvec2(f64::from(step), -f64::from(step)) / 8.0;
            let view = View::of(world, (160, 160)).with_scale_factor(1.25).centered_on(camera);
            let boxes = [(BLUE, [bar, bar, side, side]), (RED, [80 - step, 80 + step, 16, 8])];
            crate::stage::assert_boxes(&stage.draw_views(&screen.views(view)), &boxes);
            assert!(step == 0 || stage.rig.stats().recordings == 0);
            assert_near(
                screen.on_screen(view).world_to_screen(DVec2::ZERO),
                (f64::from(80 - step), f64::from(80 + step)),
            );
        }
        screen.remove(&mut stage.scene).unwrap();
        assert!(tilestage::LowResolution::new(&mut stage.scene, (0, 9)).is_err());
        assert!(tilestage::LowResolution::new(&mut stage.scene, (u32::MAX, 9)).is_err());
    }
}

#[test]
fn a_follower_takes_the_same_path_at_any_frame_rate() {
    // A second each: away, back through the dead zone, and at rest.
    let path = |rate: u32| {
        let lag = Duration::from_millis(400);
        let mut camera = Follow::new((0.0, 0.0)).with_lag(lag).with_dead_zone((20.0, 5.0));
        let mut target = DVec2::ZERO;
        [dvec2(90.0, -40.0), dvec2(-150.0, 70.0), DVec2::ZERO].map(|velocity| {
            for _ in 0..rate {
                target += velocity / f64::from(rate);
                camera.update(target, Duration::from_secs(1) / rate).unwrap();
            }
            camera.center()
        })
    };
    for rate in [1, 7, 30, 240] {
        path(rate).into_iter().zip(path(60)).for_each(|(a, b)| assert_near(a, b));
    }
    // It starts once the target has left the zone, and closes in on 0.4 s behind that.
    let chased = 1.0 - 20.0 / 90.0;
    assert!((path(60)[0].x - (70.0 - 36.0 * (1.0 - f64::exp(-chased / 0.4)))).abs() < 1e-3);
}

#[test]
fn a_follower_rests_in_its_dead_zone_and_comes_to_rest_at_its_edge() {
    let mut camera = Follow::new((5.0, 5.0)).with_dead_zone((10.0, 10.0));
    camera.update((14.0, -4.0), FRAME).unwrap();
    assert_eq!((camera.center(), camera.is_moving()), (dvec2(5.0, 5.0), false));
    camera.update((100.0, 5.0), Duration::ZERO).unwrap();
    assert!(camera.is_moving());
    (0..120).for_each(|_| camera.update((100.0, 5.0), FRAME).unwrap());
    assert_near(camera.center(), (90.0, 5.0));
    assert!(!camera.is_moving());

    let before = camera;
    assert!(camera.update((f64::NAN, 0.0), FRAME).is_err() && camera == before);
    camera.lag = Duration::ZERO;
    camera.update((0.0, 0.0), FRAME).unwrap();
    assert_near(camera.center(), (10.0, 5.0));
    camera.jump_to((7.0, 7.0));
    assert_eq!((camera.center(), camera.dead_zone), (dvec2(7.0, 7.0), dvec2(10.0, 10.0)));
}

/// Where a walker and a post are drawn in each of 30 frames of uneven length, after a run-up.
fn walk(mut camera: Follow, run_up: u32, bounds: Rect) -> [Vec<u32>; 2] {
    let mut stage = Stage::new();
    stage.add(stage.root, stage.block(BLUE, [20, 10, 4, 4]).snap(PixelSnap::Geometry));
    let walker = stage.add(stage.root, stage.block(RED, [0, 0, 4, 4]).snap(PixelSnap::Position));
    let (mut at, mut places) = (Vec2::ZERO, [Vec::new(), Vec::new()]);
    for frame in 0..run_up + 30 {
        let dt = FRAME * (2 + frame % 3) / 3;
        at.x += 13.7 * dt.as_secs_f32();
        stage.edit(walker).set_position(at).unwrap();
        camera.update(at, dt).unwrap();
        if frame >= run_up {
            let picture = stage.draw_views(&[camera.aim(stage.view.zoomed(1.7)).clamped(bounds)]);
            places[0].push(area_of(&picture, RED).x);
            places[1].push(area_of(&picture, BLUE).x);
        }
    }
    places.iter_mut().for_each(Vec::dedup);
    places
}

#[test]
fn a_followed_sprite_does_not_tremble() {
    let [walker, post] = walk(Follow::new((0.0, 0.0)).with_dead_zone((3.0, 3.0)), 120, Rect::EMPTY);
    assert_eq!(walker.len(), 1, "{walker:?}");
    assert!(post.len() > 5 && post.is_sorted_by(|a, b| a > b), "{post:?}");
}

#[test]
fn the_world_does_not_tremble_while_the_camera_rests_or_is_held() {
    let (camera, room) = (Follow::new((0.25, 0.0)), Rect::new(-29.75, -30.0, 60.0, 60.0));
    for [walker, post] in
        [walk(camera.with_dead_zone((50.0, 50.0)), 0, Rect::EMPTY), walk(camera, 60, room)]
    {
        assert_eq!(post.len(), 1, "{post:?}");
        assert!(walker.len() > 5 && walker.is_sorted(), "{walker:?}");
    }
}
