//! A pick finds a mesh where its triangles are drawn.

use tilestage::glam::Quat;
use tilestage::{
    Assets, Container, Geometry, Light, Mat4, Mesh, Picking, Pixels, Rect, Scene, Vec3, vec2, vec3,
};

use crate::gpu::Rig;
use crate::{CLEAR, SIZE, WHITE, centre, square, view};

#[test]
fn a_point_hits_just_where_the_mesh_is_drawn() {
    let mut scene = Scene::new(&Assets::new());
    let holder = Container::new().retained(true).scale(vec2(-1.5, 1.0)).rotation(0.3);
    let holder = scene.add(scene.root(), holder).unwrap();
    let turn = Mat4::from_rotation_translation(Quat::from_rotation_x(1.0), vec3(3.0, 0.0, 5.0));
    let ring = Mesh::new(&Geometry::torus(20.0, 6.0, 12).unwrap()).transform(turn);
    let ring = scene.add(holder, ring.pivot(vec2(2.0, 4.0)).depth(7.0)).unwrap();
    scene.add(holder, Light::point(tilestage::Color::WHITE, 100.0)).unwrap();
    let lens = tilestage::glam::camera::rh::proj::directx::perspective(1.0, 1.0, 1.0, 500.0);
    let camera = tilestage::glam::camera::rh::view::look_at_mat4(
        vec3(30.0, 20.0, 80.0),
        Vec3::ZERO,
        Vec3::Y,
    );
    let mut rig = Rig::new();
    for view in [view(&scene).centered_on((0.0, 0.0)), view(&scene).projected(lens * camera)] {
        let picture = rig.draw(&mut scene, view);
        let (mut hits, mut wrong) = (0, 0);
        for (x, y) in (0..SIZE).step_by(2).flat_map(|y| (0..SIZE).step_by(2).map(move |x| (x, y))) {
            let hit = rig.renderer().pick(&mut scene, &view, centre(x, y)).unwrap();
            hits += u32::from(hit.is_some_and(|hit| hit.node == ring));
            wrong += u32::from(hit.is_some() != (picture.get(x, y) == Some(WHITE)));
        }
        // The rasteriser rounds corners to a fraction of a pixel.
        assert!(hits > 200 && wrong <= 2, "{hits} hits, {wrong} wrong");
        let mut count = |rect| rig.renderer().pick_rect(&mut scene, &view, rect).unwrap().len();
        assert_eq!(
            [Rect::new(40.0, 40.0, 20.0, 20.0), Rect::new(0.0, 0.0, 2.0, 2.0)].map(&mut count),
            [1, 0]
        );
    }
}

#[test]
fn the_alpha_test_reads_the_texel_at_the_uv() {
    let mut scene = Scene::new(&Assets::new());
    let image = Pixels::from_fn(2, 1, |x, _| if x == 0 { CLEAR } else { WHITE });
    let mesh = Mesh::new(&square(40.0)).frame(scene.assets().add_image(image).unwrap());
    let picking = Picking { min_alpha: 0.5, ..Picking::NORMAL };
    scene.add(scene.root(), mesh.at(48.0, 48.0).picking(picking)).unwrap();
    let (view, mut recorder) = (view(&scene), tilestage::Recorder::new());
    let hits =
        [46.0, 50.0].map(|x| recorder.pick(&mut scene, &view, vec2(x, 48.0)).unwrap().is_some());
    assert_eq!(hits, [false, true]);
}
