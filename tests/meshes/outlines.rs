//! Outlines: their width on the screen, and their depth.

use tilestage::glam::Quat;
use tilestage::{
    Assets, Color, DepthMode, Geometry, Mat4, Mesh, MeshOutline, Scene, Vec2, Vec3, vec2,
};

use crate::gpu::{Rig, assert_pixels};
use crate::{CLEAR, GREEN, RED, WHITE, centre, square, view, with_depth};

const INK: Color = Color::hex(0xff0000);

/// The colour at a distance from the silhouette, unless that is on an edge.
fn banded(distance: f32, width: f32) -> Option<[u8; 4]> {
    match distance {
        ..-0.3 => Some(WHITE),
        0.3.. if distance < width - 0.7 => Some(RED),
        _ => (distance > width + 0.7).then_some(CLEAR),
    }
}

#[test]
fn an_outline_is_as_wide_in_logical_pixels_at_any_zoom_and_scale() {
    let solids = [
        square(20.0),
        Geometry::cuboid(Vec3::splat(20.0)).unwrap(),
        Geometry::sphere(10.0, 64).unwrap(),
    ];
    let mut rig = Rig::new();
    for (index, geometry) in solids.iter().enumerate() {
        for (zoom, scale_factor, scale) in [(1.0, 1.0, 1.0), (3.0, 1.0, -1.0), (0.5, 2.0, 2.0)] {
            let mut scene = Scene::new(&Assets::new());
            let mesh = Mesh::new(geometry)
                .outline(MeshOutline::new(5.0, INK))
                .scale(vec2(scale, scale.abs()));
            scene.add(scene.root(), mesh.rotation(0.4)).unwrap();
            let view =
                view(&scene).centered_on((0.0, 0.0)).zoomed(zoom).with_scale_factor(scale_factor);
            let half = 10.0 * (zoom * scale_factor) as f32 * scale.abs();
            assert_pixels(&rig.draw(&mut scene, view), 0, format!("{index} at {zoom}"), |x, y| {
                let point = Vec2::from_angle(-0.4).rotate(centre(x, y) - 48.0);
                let outside = point.abs() - half;
                let from_box = outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0);
                banded(
                    if index == 2 { point.length() - half } else { from_box },
                    5.0 * scale_factor as f32,
                )
            });
        }
    }
}

#[test]
fn an_outline_keeps_its_width_in_perspective() {
    let mut rig = Rig::new().with_target(with_depth());
    for distance in [4.0f32, 10.0] {
        let mut scene = Scene::new(&Assets::new());
        let ball =
            Mesh::new(&Geometry::sphere(1.0, 64).unwrap()).outline(MeshOutline::new(4.0, INK));
        let turned = Mat4::from_quat(Quat::from_scaled_axis(Vec3::ONE));
        scene
            .add(
                scene.root(),
                ball.transform(turned).depth(-distance).depth_mode(DepthMode::TestAndWrite),
            )
            .unwrap();
        let view = view(&scene).projected(tilestage::glam::camera::rh::proj::directx::perspective(
            0.8, 1.0, 1.0, 20.0,
        ));
        let radius = distance.recip().asin().tan() / 0.4f32.tan() * 48.0;
        assert_pixels(&rig.draw(&mut scene, view), 0, distance, |x, y| {
            banded((centre(x, y) - 48.0).length() - radius, 4.0)
        });
    }
}

#[test]
fn a_depth_bias_puts_an_outline_behind_its_neighbours() {
    for (bias, expected) in [(0.0, RED), (4.0, RED), (6.0, GREEN)] {
        let mut scene = Scene::new(&Assets::new());
        scene.get_mut(scene.root()).unwrap().set_depth_mode(Some(DepthMode::TestAndWrite));
        scene
            .add(scene.root(), Mesh::new(&square(400.0)).color(Color::hex(0x00ff00)).depth(5.0))
            .unwrap();
        let outline = MeshOutline::new(4.0, INK).depth_bias(bias);
        scene.add(scene.root(), Mesh::new(&square(40.0)).outline(outline)).unwrap();
        let view = view(&scene).with_depth_range(-50.0, 50.0);
        let picture = Rig::new().with_target(with_depth()).draw(&mut scene, view);
        assert_eq!([19, 21].map(|x| picture.get(x, 5)), [Some(WHITE), Some(expected)], "{bias}");
    }
}

#[test]
fn an_outline_shows_when_its_mesh_is_out_of_view() {
    let mut scene = Scene::new(&Assets::new());
    let mesh = Mesh::new(&square(20.0)).outline(MeshOutline::new(30.0, INK));
    scene.add(scene.root(), mesh.at(-30.0, 48.0)).unwrap();
    let view = view(&scene);
    let picture = Rig::new().draw(&mut scene, view);
    assert_eq!([9, 10].map(|x| picture.get(x, 48)), [Some(RED), Some(CLEAR)]);
}
