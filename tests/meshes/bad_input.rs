//! Bad values are errors that name the cause and change nothing.

use tilestage::{
    Assets, Color, Geometry, Light, Mat4, Mesh, MeshOutline, Pixels, Result, Triangles, Vec2, Vec3,
    vec2,
};

use crate::gpu::{Rig, assert_same};
use crate::{WHITE, add_floor, lit_scene, square, view};

#[track_caller]
fn assert_refused<T>(result: Result<T>, words: &str) {
    let message = result.err().expect("it must be refused").to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}

#[test]
fn bad_triangles_are_refused() {
    let good =
        || Triangles { positions: vec![Vec3::ZERO, Vec3::X, Vec3::Y], ..Triangles::default() };
    let cases = [
        (Triangles::default(), "number of vertices must be greater than zero"),
        (Triangles { indices: vec![0, 1, 3], ..good() }, "item 2: vertex 3 is out of range"),
        (Triangles { indices: vec![0, 1, 2, 0], ..good() }, "has 4 items, but 6"),
        (Triangles { uvs: vec![Vec2::ZERO], ..good() }, "`uvs` has 1 items, but 3"),
        (Triangles { uvs: vec![Vec2::NAN; 3], ..good() }, "a UV must be finite"),
        (Triangles { normals: vec![Vec3::INFINITY; 3], ..good() }, "a normal must be finite"),
        (
            Triangles { colors: vec![Color::srgb(-1.0, 0.0, 0.0); 3], ..good() },
            "must not be negative",
        ),
        (
            Triangles { positions: vec![Vec3::ZERO, Vec3::NAN, Vec3::Y], ..good() },
            "item 1: a position",
        ),
        (
            Triangles { positions: vec![Vec3::ZERO; Geometry::MAX_LEN + 1], ..good() },
            "over the limit",
        ),
    ];
    for (triangles, words) in cases {
        assert_refused(Geometry::new(triangles), words);
    }
    assert_refused(Geometry::sphere(1.0, u32::MAX), "over the limit");
    assert_refused(Geometry::grid(Vec2::ONE, (u32::MAX, u32::MAX)), "over the limit");
    assert_refused(Geometry::cuboid(Vec3::X), "greater than zero");
    assert_refused(square(1.0).deformed(&[Vec3::ZERO]), "has 1 items, but 4");
}

#[test]
fn bad_values_of_meshes_and_lights_change_nothing() {
    let (mut scene, world) = lit_scene();
    let mesh = scene.add(world, Mesh::new(&square(8.0))).unwrap();
    let light = scene.add(world, Light::point(Color::WHITE, 8.0)).unwrap();
    assert_refused(scene.add(world, Light::directional(Color::WHITE, Vec3::ZERO)), "direction");
    assert_refused(scene.add(world, Mesh::new(&square(1.0)).roughness(f32::NAN)), "roughness");
    let foreign = Assets::new().add_image(Pixels::filled(1, 1, WHITE)).unwrap();

    let mut mesh = scene.get_mut(mesh).unwrap();
    let before = (*mesh).clone();
    assert_refused(mesh.set_transform(Mat4::NAN), "finite");
    assert_refused(mesh.set_transform(Mat4::ZERO), "affine");
    assert_refused(mesh.set_metalness(-1.0), "metalness");
    assert_refused(
        mesh.set_outline(MeshOutline::new(300.0, Color::BLACK)),
        "over the limit of 256",
    );
    assert_refused(mesh.set_frame(foreign), "foreign");
    assert_eq!(*mesh, before);

    let mut light = scene.get_mut(light).unwrap();
    let before = *light;
    assert_refused(light.set_radius(-1.0), "radius");
    assert_refused(light.set_intensity(f32::INFINITY), "intensity");
    assert_eq!(*light, before);
}

#[test]
fn a_normal_map_must_have_pixels_and_its_images_size() {
    let assets = Assets::new();
    let [image, small] =
        [4, 2].map(|side| assets.add_image(Pixels::filled(side, side, WHITE)).unwrap());
    assert_refused(
        assets.set_normal_map(image, small),
        "size is [2, 2], but its image's is [4, 4]",
    );
    assert_refused(
        assets.set_normal_map(image, assets.add_render_image((4, 4)).unwrap()),
        "no pixels",
    );
    assets.free_image(small).unwrap();
    assert_refused(assets.set_normal_map(image, small), "stale");
}

#[test]
fn extreme_values_leave_the_rest_of_the_picture_alone() {
    let (mut scene, world) = lit_scene();
    add_floor(&mut scene, world);
    scene.add(world, Light::point(Color::WHITE, 80.0)).unwrap();
    let (view, mut rig) = (view(&scene), Rig::new());
    let before = rig.draw(&mut scene, view);
    for (radius, x) in [(0.0, 9.0), (1e-40, 9.0), (1e-3, -3e38), (1e30, 3e38), (50.0, 3e38)] {
        scene.add(world, Light::point(Color::WHITE, radius).intensity(3e38).at(x, 0.0)).unwrap();
    }
    scene.add(world, Light::directional(Color::WHITE, Vec3::Z).scale(Vec2::ZERO)).unwrap();
    let point =
        Geometry::new(Triangles { positions: vec![Vec3::ONE; 3], ..Triangles::default() }).unwrap();
    let outline = MeshOutline::new(3.0, Color::WHITE);
    scene.add(world, Mesh::new(&point).outline(outline)).unwrap();
    scene.add(world, Mesh::new(&square(9.0)).outline(outline).scale(vec2(0.0, 0.0))).unwrap();
    assert_same(&rig.draw(&mut scene, view), &before, "with them");
}
