//! A mesh's surface under the lights.

use tilestage::glam::{Mat3, Quat};
use tilestage::{
    Color, Container, DepthMode, Geometry, Light, Mat4, Mesh, Target, Vec2, Vec3, vec2, vec3,
};

use crate::gpu::{Rig, assert_pixels};
use crate::model::{Lamp, Patch, bytes, linear};
use crate::{CLEAR, SAND, SIZE, centre, lit_scene, square, targets, view, with_depth};

/// Where a ray first meets the ball of radius 1 under a transform, and its normal there. `None`
/// near the rim too, where triangles differ most from a ball.
fn meet_ball(world_from_ball: Mat4, from: Vec3, way: Vec3) -> Option<(Vec3, Vec3)> {
    let inverse = world_from_ball.inverse();
    let (from, way) = (inverse.transform_point3(from), inverse.transform_vector3(way).normalize());
    let nearest = from - way * from.dot(way);
    let point = nearest - way * (1.0 - nearest.length_squared()).sqrt();
    let normal = (Mat3::from_mat4(inverse).transpose() * point).normalize();
    (nearest.length() < 0.9).then(|| (world_from_ball.transform_point3(point), normal))
}

fn as_color(normal: Vec3) -> [u8; 4] {
    let color = normal * 0.5 + 0.5;
    Color::srgb(color.x, color.y, color.z).to_rgba8()
}

#[test]
fn metalness_roughness_and_emission_follow_their_formulas() {
    let (ball, way) = (Geometry::sphere(40.0, 192).unwrap(), vec3(1.0, 0.5, 1.0));
    let lamps = [
        Lamp::Ambient(Vec3::splat(0.05)),
        Lamp::Directional(Vec3::splat(0.4), way),
        Lamp::Point(Vec3::X, vec3(90.0, 60.0, -60.0), 120.0),
    ];
    let place = Mat4::from_translation(vec3(48.0, 48.0, 0.0)) * Mat4::from_scale(Vec3::splat(40.0));
    for target in targets() {
        let mut rig = Rig::new().with_target(target);
        for (metalness, roughness, glow) in
            [(0.0, 1.0, 0.0), (0.0, 0.4, 0.1), (1.0, 0.5, 0.0), (0.5, 0.7, 0.2)]
        {
            let (mut scene, world) = lit_scene();
            scene.add(world, Light::ambient(Color::WHITE).intensity(0.05)).unwrap();
            scene.add(world, Light::directional(Color::WHITE, way).intensity(0.4)).unwrap();
            scene
                .add(world, Light::point(Color::hex(0xff0000), 120.0).height(60.0).at(90.0, 60.0))
                .unwrap();
            let mesh = Mesh::new(&ball).color(SAND).metalness(metalness).roughness(roughness);
            scene.add(world, mesh.emissive(Color::linear(0.0, 0.0, glow)).at(48.0, 48.0)).unwrap();
            let view = view(&scene);
            assert_pixels(
                &rig.draw(&mut scene, view),
                3,
                format!("{metalness}, {roughness}"),
                |x, y| {
                    let (point, normal) = meet_ball(place, centre(x, y).extend(0.0), Vec3::Z)?;
                    let finish = Some((metalness, roughness, Vec3::NEG_Z));
                    let patch = Patch { point, normal, color: linear(SAND), finish };
                    Some(bytes(patch.under(&lamps) + Vec3::Z * glow))
                },
            );
        }
    }
}

#[test]
fn emission_above_one_reaches_a_float_target() {
    let (mut scene, world) = lit_scene();
    let lamp = Mesh::new(&square(400.0)).emissive(Color::linear(8.0, 2.0, 0.5));
    scene.add(world, lamp).unwrap();
    // A picture is read back as bytes, so a dark veil brings it into their range.
    let veil = Mesh::new(&square(400.0)).color(Color::BLACK.with_alpha(0.875));
    scene.add(scene.root(), veil).unwrap();
    let (view, target) = (view(&scene), Target::new(tilestage::wgpu::TextureFormat::Rgba16Float));
    let picture = Rig::new().with_target(target).draw(&mut scene, view);
    assert_pixels(&picture, 1, "veiled", |_, _| Some(bytes(vec3(1.0, 0.25, 0.0625))));
}

#[test]
fn flips_and_uneven_scale_keep_normals_upright_on_the_surface() {
    let (ball, mut rig) = (Geometry::sphere(1.0, 96).unwrap(), Rig::new());
    let turn = Quat::from_scaled_axis(vec3(0.4, 0.9, 0.2));
    for (own, outer) in [
        (vec3(20.0, 20.0, 20.0), vec2(2.0, 2.0)),
        (vec3(-30.0, 12.0, 20.0), vec2(1.0, 1.0)),
        (vec3(20.0, 14.0, -8.0), vec2(-2.0, 1.2)),
    ] {
        let own = Mat4::from_scale_rotation_translation(own, turn, vec3(2.0, 1.0, 3.0));
        let scale = outer.extend(outer.element_product().abs().sqrt());
        let above = Mat4::from_scale_rotation_translation(
            scale,
            Quat::from_rotation_z(0.5),
            vec3(48.0, 48.0, 0.0),
        );
        for way in ["plain", "retained", "matrix"] {
            let (mut scene, world) = lit_scene();
            let holder = match way {
                "matrix" => Container::new().matrix(above),
                _ => Container::new()
                    .retained(way == "retained")
                    .scale(outer)
                    .rotation(0.5)
                    .at(48.0, 48.0),
            };
            let holder = scene.add(world, holder).unwrap();
            scene.add(holder, Mesh::new(&ball).transform(own).shows_normals(true)).unwrap();
            let view = view(&scene);
            assert_pixels(&rig.draw(&mut scene, view), 2, format!("{way}, {outer}"), |x, y| {
                Some(as_color(meet_ball(above * own, centre(x, y).extend(0.0), Vec3::Z)?.1))
            });
        }
    }
}

#[test]
fn flat_shading_shows_each_triangles_own_plane() {
    let positions = vec![
        vec3(0.0, -40.0, 0.0),
        vec3(0.0, 40.0, 0.0),
        vec3(-40.0, 0.0, 30.0),
        vec3(40.0, 0.0, 30.0),
    ];
    let roof =
        tilestage::Triangles { positions, indices: vec![0, 1, 2, 1, 0, 3], ..Default::default() };
    let (mut scene, world) = lit_scene();
    let roof = Mesh::new(&Geometry::new(roof).unwrap()).shows_normals(true);
    let roof = scene.add(world, roof.at(48.0, 48.0)).unwrap();
    let (view, mut rig) = (view(&scene), Rig::new());
    let smooth = rig.draw(&mut scene, view);
    assert!(crate::gpu::distance(smooth.get(48, 48).unwrap(), as_color(Vec3::NEG_Z)) <= 2);

    scene.get_mut(roof).unwrap().set_flat_shading(true).unwrap();
    assert_pixels(&rig.draw(&mut scene, view), 1, "flat", |x, y| {
        let point = centre(x, y) - 48.0;
        (point.abs().element_sum() < 39.0)
            .then(|| as_color(vec3(0.6 * point.x.signum(), 0.0, -0.8)))
    });
}

#[test]
fn highlights_follow_the_eye_of_a_perspective_view() {
    let (eye, way) = (vec3(2.0, 1.5, 2.5), vec3(-1.0, -0.2, -0.3));
    let camera = tilestage::glam::camera::rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
    let projection =
        tilestage::glam::camera::rh::proj::directx::perspective(0.7, 1.0, 0.5, 10.0) * camera;
    let (mut scene, world) = lit_scene();
    scene.add(world, Light::directional(Color::WHITE, way).intensity(0.5)).unwrap();
    let ball =
        Mesh::new(&Geometry::sphere(1.0, 192).unwrap()).color(SAND).metalness(1.0).roughness(0.5);
    scene.add(world, ball.depth_mode(DepthMode::TestAndWrite)).unwrap();
    let view = view(&scene).projected(projection);
    let picture = Rig::new().with_target(with_depth()).draw(&mut scene, view);
    assert_eq!(picture.get(0, 0), Some(CLEAR));
    assert_pixels(&picture, 3, "in perspective", |x, y| {
        let clip = (centre(x, y) / SIZE as f32 * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let ray = projection.inverse().project_point3(clip.extend(0.5)) - eye;
        let (point, normal) = meet_ball(Mat4::IDENTITY, eye, ray)?;
        let finish = Some((1.0, 0.5, -ray.normalize()));
        let patch = Patch { point, normal, color: linear(SAND), finish };
        Some(bytes(patch.under(&[Lamp::Directional(Vec3::splat(0.5), way)])))
    });
}
