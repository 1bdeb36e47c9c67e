//! Lights on flat drawables, and how they follow the tree.

use std::f32::consts::FRAC_PI_2;

use tilestage::{
    Audience, Color, Container, Grid, Handle, Light, Mat4, Parallax, PixelSnap, Pixels,
    RetainedContainer, Shape, SheetGrid, Tile, TileLayer, TileRect, Vec2, Vec3, View, dvec2, vec2,
    vec3,
};

use crate::gpu::{Random, Rig, assert_close, assert_pixels, assert_same};
use crate::model::{Lamp, Patch, bytes, linear};
use crate::{SAND, SIZE, add_floor, centre, lit_scene, targets, view};

const WARM: Color = Color::hex(0xffc080);
const DUSK: Color = Color::hex(0x303850);

#[track_caller]
fn assert_floor(picture: &Pixels, view: View, lamps: &[Lamp], what: impl std::fmt::Display) {
    assert_pixels(picture, 2, what, |x, y| {
        let point = view.screen_to_world(centre(x, y)).as_vec2().extend(0.0);
        Some(bytes(Patch::flat(point, SAND).under(lamps)))
    });
}

#[test]
fn each_kind_of_light_follows_its_formula_in_both_blending_spaces() {
    let (mut scene, world) = lit_scene();
    add_floor(&mut scene, world);
    let way = vec3(2.0, 1.0, 0.5);
    scene.add(world, Light::ambient(DUSK)).unwrap();
    scene.add(world, Light::directional(Color::hex(0x80a0ff), way).intensity(0.5)).unwrap();
    scene.add(world, Light::point(WARM, 50.0).intensity(1.5).height(10.0).at(30.0, 40.0)).unwrap();
    let lamps = [
        Lamp::Ambient(linear(DUSK)),
        Lamp::Directional(linear(Color::hex(0x80a0ff)) * 0.5, way),
        Lamp::Point(linear(WARM) * 1.5, vec3(30.0, 40.0, -10.0), 50.0),
    ];
    let plain = view(&scene);
    for target in targets() {
        let mut rig = Rig::new().with_target(target);
        for view in [plain, plain.centered_on((40.0, 30.0)).zoomed(0.7).rotated(0.6)] {
            assert_floor(&rig.draw(&mut scene, view), view, &lamps, format!("{target:?}"));
        }
    }
}

#[test]
fn with_no_light_it_is_black_and_under_white_it_is_as_unlit() {
    let (mut scene, world) = lit_scene();
    add_floor(&mut scene, world);
    let (view, mut rig) = (view(&scene), Rig::new());
    assert_floor(&rig.draw(&mut scene, view), view, &[], "no light");
    scene.add(world, Light::ambient(Color::WHITE)).unwrap();
    assert_same(&rig.draw(&mut scene, view), &Pixels::filled(SIZE, SIZE, SAND.to_rgba8()), "white");
}

#[test]
fn tiles_near_and_far_and_shapes_are_lit_as_sprites_are() {
    let lamps = [Lamp::Point(linear(WARM), vec3(200.0, 150.0, -50.0), 200.0)];
    for is_tiles in [true, false] {
        let (mut scene, world) = lit_scene();
        scene.add(world, Light::point(WARM, 200.0).at(200.0, 150.0)).unwrap();
        if is_tiles {
            let image = scene.assets().add_image(Pixels::filled(8, 8, SAND.to_rgba8())).unwrap();
            let set = scene.assets().add_tile_set(image, SheetGrid::new(8, 8)).unwrap();
            let layer =
                scene.add(world, TileLayer::new(Grid::orthogonal(8.0, 8.0), [set])).unwrap();
            scene
                .get_mut(layer)
                .unwrap()
                .fill_tiles(TileRect::new(0, 0, 80, 80), Tile::new(0))
                .unwrap();
        } else {
            scene.add(world, Shape::rect(640.0, 640.0).fill(SAND)).unwrap();
        }
        let mut rig = Rig::new();
        for view in [1.0, 0.25].map(|zoom| view(&scene).zoomed(zoom)) {
            assert_floor(&rig.draw(&mut scene, view), view, &lamps, view.zoom);
        }
    }
}

#[test]
fn a_light_takes_its_ancestors_transform_tint_and_visibility() {
    let group = Container::new().effect(tilestage::Effect::Group);
    for (index, cart) in
        [Container::new(), Container::new().retained(true), group].into_iter().enumerate()
    {
        let (mut scene, world) = lit_scene();
        add_floor(&mut scene, world);
        let cart = scene.add(world, cart).unwrap();
        scene.add(cart, Light::point(Color::WHITE, 20.0).at(10.0, 0.0)).unwrap();
        scene.add(cart, Light::directional(DUSK, vec3(1.0, 0.0, 1.0))).unwrap();
        let (view, mut rig) = (view(&scene), Rig::new());
        rig.draw(&mut scene, view);

        let mut node = scene.get_mut(cart).unwrap();
        node.set_position(vec2(50.0, 20.0)).unwrap();
        node.set_rotation(FRAC_PI_2).unwrap();
        node.set_scale(Vec2::splat(2.0)).unwrap();
        node.set_depth(-3.0).unwrap();
        node.set_tint(WARM).unwrap();
        node.set_opacity(0.5).unwrap();
        let lamps = [
            Lamp::Point(linear(WARM) * 0.5, vec3(50.0, 40.0, -13.0), 40.0),
            Lamp::Directional(linear(WARM) * linear(DUSK) * 0.5, vec3(0.0, 1.0, 1.0)),
        ];
        assert_floor(&rig.draw(&mut scene, view), view, &lamps, index);
        scene.get_mut(cart).unwrap().set_visible(false);
        assert_floor(&rig.draw(&mut scene, view), view, &[], "hidden");
        scene.get_mut(cart).unwrap().set_visible(true);
        assert_floor(&rig.draw(&mut scene, view), view, &lamps, "shown again");
        scene.remove(cart).unwrap();
        assert_floor(&rig.draw(&mut scene, view), view, &[], "removed");
    }
}

#[test]
fn a_view_is_lit_only_by_the_lights_that_it_shows() {
    let (mut scene, world) = lit_scene();
    let room = scene.add(world, Container::new()).unwrap().any();
    add_floor(&mut scene, room);
    scene.add(room, Light::ambient(DUSK)).unwrap();
    scene
        .add(room, Light::ambient(WARM).audience(Audience { layers: 2, ..Audience::ALL }))
        .unwrap();
    scene.add(world, Light::point(WARM, 80.0)).unwrap();
    let lamps = [
        Lamp::Ambient(linear(DUSK)),
        Lamp::Point(linear(WARM), vec3(0.0, 0.0, -20.0), 80.0),
        Lamp::Ambient(linear(WARM)),
    ];
    let (all, mut rig) = (view(&scene), Rig::new());
    assert_floor(&rig.draw(&mut scene, all), all, &lamps, "everything");
    assert_floor(&rig.draw(&mut scene, all.with_layers(1)), all, &lamps[..2], "one layer");
    let inside = View::of(room, (SIZE, SIZE)).with_layers(1);
    assert_floor(&rig.draw(&mut scene, inside), inside, &lamps[..1], "the room alone");
}

#[test]
fn point_lights_of_any_size_mix_with_those_that_have_an_audience() {
    let (mut scene, world) = lit_scene();
    add_floor(&mut scene, world);
    let (mut rig, all, mut lamps) = (Rig::new(), view(&scene), [Vec::new(), Vec::new()]);
    for (index, radius) in [90.0, 20.0, 25.0, 100.0, 400.0, 30.0].into_iter().enumerate() {
        let (layers, x) = (if index % 2 == 0 { 2 } else { u32::MAX }, 10.0 * index as f32);
        let light = Light::point(DUSK, radius).height(5.0).at(x, 20.0);
        scene.add(world, light.audience(Audience::layers(layers))).unwrap();
        for lamps in &mut lamps[..1 + index % 2] {
            lamps.push(Lamp::Point(linear(DUSK), vec3(x, 20.0, -5.0), radius));
        }
        for (view, lamps) in [all, all.with_layers(1)].into_iter().zip(&lamps) {
            assert_floor(&rig.draw(&mut scene, view), view, lamps, format!("light {index}"));
        }
    }
}

#[test]
fn light_falls_where_it_is_seen_under_parallax() {
    let slow = || Container::new().parallax(Parallax::new(Vec2::splat(0.5)));
    for (floor_is_slow, light_is_slow) in [(true, false), (false, true), (true, true)] {
        let (mut scene, world) = lit_scene();
        let layer = scene.add(world, slow()).unwrap().any();
        add_floor(&mut scene, if floor_is_slow { layer } else { world });
        scene.add(if light_is_slow { layer } else { world }, Light::point(WARM, 80.0)).unwrap();
        let view = view(&scene).centered_on((40.0, 20.0));
        let seen = if light_is_slow { vec2(20.0, 10.0) } else { Vec2::ZERO };
        let lamps = [Lamp::Point(linear(WARM), seen.extend(-20.0), 80.0)];
        assert_floor(&Rig::new().draw(&mut scene, view), view, &lamps, light_is_slow);
    }
}

#[test]
fn hundreds_of_lights_of_all_sizes_stay_right_through_edits() {
    let (mut scene, world) = lit_scene();
    add_floor(&mut scene, world);
    let (mut random, mut rig, mut all) = (Random(7), Rig::new(), Vec::<Handle<Light>>::new());
    let view = view(&scene).centered_on((0.0, 0.0)).zoomed(0.25);
    for round in 0..4 {
        for _ in 0..200 {
            let at = vec2(random.float(-500.0..500.0), random.float(-500.0..500.0));
            let radius = random.float(3.0..8.0).exp2();
            let light = Light::point(WARM, radius).intensity(0.3).position(at);
            match (random.below(4), all.len()) {
                (0, 1..) => scene.remove(all.swap_remove(random.below(all.len()))).unwrap(),
                (1, 1..) => {
                    let mut light = scene.get_mut(random.pick(&all)).unwrap();
                    light.set_position(at).unwrap();
                    light.set_radius(radius).unwrap();
                }
                _ => all.push(scene.add(world, light).unwrap()),
            }
        }
        let lamps = all.iter().map(|&light| scene.get(light).unwrap());
        let lamps: Vec<_> = lamps
            .map(|it| Lamp::Point(linear(WARM) * 0.3, it.position().extend(-it.height), it.radius))
            .collect();
        assert_floor(&rig.draw(&mut scene, view), view, &lamps, round);
    }
    let edited = rig.draw(&mut scene, view);
    assert_same(&edited, &Rig::new().draw(&mut scene, view), "recorded afresh");
}

#[test]
fn a_pan_shifts_a_snapped_and_lit_picture_by_whole_pixels() {
    let (mut scene, world) = lit_scene();
    scene.get_mut(world).unwrap().set_snap(Some(PixelSnap::Geometry));
    add_floor(&mut scene, world);
    scene.add(world, Light::point(WARM, 12.0).intensity(2.0)).unwrap();
    let (view, mut rig) = (view(&scene), Rig::new());
    let [before, after] = [0.0, 3.4].map(|x| rig.draw(&mut scene, view.centered_on(dvec2(x, 0.0))));
    assert_pixels(&after, 1, "panned", |x, y| before.get(x + 3, y));
}

#[test]
fn a_cached_picture_follows_the_lights_and_its_own_moves() {
    let pictures = [true, false].map(|cached| {
        let (mut scene, world) = lit_scene();
        let sign = scene.add(world, RetainedContainer::new().cached(cached)).unwrap();
        scene.add(sign, Shape::rect(60.0, 60.0).fill(SAND)).unwrap();
        let torch = scene.add(world, Light::point(WARM, 50.0)).unwrap();
        let (view, mut rig) = (view(&scene), Rig::new());
        rig.draw(&mut scene, view);
        scene.get_mut(torch).unwrap().set_position(vec2(40.0, 40.0)).unwrap();
        let first = rig.draw(&mut scene, view);
        scene.get_mut(sign).unwrap().set_position(vec2(20.0, 20.0)).unwrap();
        let second = rig.draw(&mut scene, view);
        assert_eq!(rig.stats().pictures_drawn, u32::from(cached));
        rig.draw(&mut scene, view);
        assert_eq!(rig.stats().pictures_drawn, 0);
        [first, second]
    });
    assert_close(&pictures[0][0], &pictures[1][0], 1, "the light moved");
    assert_close(&pictures[0][1], &pictures[1][1], 1, "the picture moved");
}

#[test]
fn a_plane_under_a_matrix_is_lit_by_its_own_normal() {
    let (mut scene, world) = lit_scene();
    let wall = scene.add(world, Container::new().matrix(Mat4::from_rotation_y(1.0))).unwrap();
    add_floor(&mut scene, wall.any());
    let lamps = [Lamp::Directional(Vec3::ONE, vec3(1.0, 0.0, 0.2))];
    scene.add(world, Light::directional(Color::WHITE, vec3(1.0, 0.0, 0.2))).unwrap();
    let normal = Mat4::from_rotation_y(1.0).transform_vector3(Vec3::NEG_Z);
    let expected = bytes(Patch { normal, ..Patch::flat(Vec3::ZERO, SAND) }.under(&lamps));
    let view = view(&scene);
    assert_pixels(&Rig::new().draw(&mut scene, view), 1, "turned", |_, _| Some(expected));
}

#[test]
fn a_material_of_the_games_can_call_the_lights() {
    let (mut scene, world) = lit_scene();
    let source =
        "fn fragment(in: Pixel) -> vec3f { return lit(in, in.color.rgb) * in.params.rgb; }";
    let (material, floor) =
        (scene.assets().add_material(source).unwrap(), add_floor(&mut scene, world));
    scene.get_mut(floor).unwrap().set_material(material).unwrap();
    scene.get_mut(floor).unwrap().set_params(tilestage::Vec4::X).unwrap();
    scene.add(world, Light::point(WARM, 80.0)).unwrap();
    let (view, red) = (view(&scene), Lamp::Point(Vec3::X, vec3(0.0, 0.0, -20.0), 80.0));
    assert_floor(&Rig::new().draw(&mut scene, view), view, &[red], "red alone");
}
