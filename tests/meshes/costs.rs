//! What meshes and lights cost, in counts.

use tilestage::{
    Color, Geometry, Handle, Light, Mat4, Mesh, MeshOutline, NodeId, RetainedContainer, Scene,
    Stats, Vec3, View, vec2,
};

use crate::gpu::{Random, Rig};
use crate::{add_floor, lit_scene, view};

fn add_meshes(scene: &mut Scene, world: NodeId, count: u32) -> Vec<Handle<Mesh>> {
    let (cube, mut random) = (Geometry::cuboid(Vec3::splat(4.0)).unwrap(), Random(1));
    let add = |index: u32| {
        let mesh = Mesh::new(&cube)
            .transform(Mat4::from_rotation_x(random.float(0.0..6.0)))
            .color(Color::hex(random.bits() as u32))
            .metalness(random.float(0.0..1.0))
            .roughness(random.float(0.0..1.0))
            .emissive(Color::linear(random.float(0.0..3.0), 0.0, 0.0))
            .outline(MeshOutline::new((index % 3) as f32, Color::BLACK).depth_bias(index as f32))
            .flat_shading(random.one_in(2))
            .shows_normals(random.one_in(9));
        scene.add(world, mesh.at(random.float(0.0..96.0), random.float(0.0..96.0))).unwrap()
    };
    (0..count).map(add).collect()
}

fn frame(rig: &mut Rig, scene: &mut Scene, view: View) -> Stats {
    rig.draw(scene, view);
    rig.stats().clone()
}

/// What a frame uploads when nothing has changed.
fn view_bytes(rig: &mut Rig) -> u64 {
    let (mut scene, _) = lit_scene();
    let view = view(&scene);
    frame(rig, &mut scene, view);
    frame(rig, &mut scene, view).upload_bytes
}

#[test]
fn ten_thousand_meshes_of_differing_surfaces_are_one_draw_that_no_light_or_camera_touches() {
    let (mut scene, world) = lit_scene();
    let meshes = add_meshes(&mut scene, world, 10_000);
    let torch = scene.add(world, Light::point(Color::WHITE, 60.0).at(40.0, 40.0)).unwrap();
    let (view, mut rig) = (view(&scene), Rig::new());
    let view_bytes = view_bytes(&mut rig);
    let first = frame(&mut rig, &mut scene, view);
    assert_eq!((first.draws, first.quads), (1, 10_000));
    assert!(first.upload_bytes < 10_000 * 450, "{first}");

    let panned = frame(&mut rig, &mut scene, view.centered_on((50.0, 44.0)).rotated(0.2));
    assert_eq!((panned.draws, panned.recordings, panned.upload_bytes), (1, 0, view_bytes));

    scene.get_mut(torch).unwrap().translate(vec2(1.0, 1.0)).unwrap();
    let lit = frame(&mut rig, &mut scene, view);
    assert_eq!((lit.records_patched, lit.recordings), (0, 0));
    assert!(lit.upload_bytes <= view_bytes + 32, "{lit}");

    scene.get_mut(meshes[77]).unwrap().set_transform(Mat4::from_rotation_y(1.0)).unwrap();
    scene.get_mut(meshes[9000]).unwrap().set_roughness(0.5).unwrap();
    let edited = frame(&mut rig, &mut scene, view);
    assert_eq!((edited.records_patched, edited.recordings), (2, 0));
    assert!(edited.upload_bytes <= view_bytes + 256, "{edited}");
}

#[test]
fn among_thousands_of_lights_a_pan_uploads_the_view_and_a_move_one_light() {
    let (mut scene, world) = lit_scene();
    add_floor(&mut scene, world);
    let mut random = Random(2);
    for _ in 0..2000 {
        let at = vec2(random.float(-4000.0..4000.0), random.float(-4000.0..4000.0));
        scene.add(world, Light::point(Color::WHITE, 64.0).position(at)).unwrap();
    }
    let cart = scene.add(world, RetainedContainer::new()).unwrap();
    scene.add(cart, Light::point(Color::WHITE, 64.0)).unwrap();
    let (view, mut rig) = (view(&scene), Rig::new());
    let view_bytes = view_bytes(&mut rig);
    frame(&mut rig, &mut scene, view);
    let panned = frame(&mut rig, &mut scene, view.centered_on((3000.0, -2000.0)));
    assert_eq!((panned.draws, panned.recordings, panned.upload_bytes), (1, 0, view_bytes));

    scene.get_mut(cart).unwrap().set_position(vec2(900.0, 700.0)).unwrap();
    let moved = frame(&mut rig, &mut scene, view);
    assert_eq!((moved.records_patched, moved.recordings), (0, 0));
    assert!(moved.upload_bytes < view_bytes + 2000, "{moved}");
}

#[test]
fn meshes_geometry_and_lights_that_come_and_go_leave_nothing_behind() {
    let (mut scene, world) = lit_scene();
    let (view, mut rig) = (view(&scene), Rig::fresh(crate::gpu::gpu()));
    let sizes = [(); 40].map(|()| {
        let room = scene.add(world, RetainedContainer::new()).unwrap().any();
        let meshes = add_meshes(&mut scene, room, 50);
        for index in 0..200 {
            scene.add(room, Light::point(Color::WHITE, 20.0).at(index as f32 * 30.0, 0.0)).unwrap();
        }
        frame(&mut rig, &mut scene, View { root: room, ..view });
        scene
            .get_mut(meshes[0])
            .unwrap()
            .set_geometry(&Geometry::sphere(9.0, 32).unwrap())
            .unwrap();
        frame(&mut rig, &mut scene, view);
        scene.remove(room).unwrap();
        frame(&mut rig, &mut scene, view).gpu_bytes
    });
    assert_eq!(sizes[39], sizes[4], "{sizes:?}");
}

#[test]
#[cfg(not(target_arch = "wasm32"))]
fn setters_allocate_nothing() {
    let (mut scene, world) = lit_scene();
    let mesh = scene.add(world, Mesh::new(&crate::square(8.0))).unwrap();
    let (torch, other) =
        (scene.add(world, Light::point(Color::WHITE, 9.0)).unwrap(), crate::square(4.0));
    let (view, _first) = (view(&scene), scene.get(mesh).unwrap().geometry.clone());
    tilestage::Recorder::new().record(&mut scene, &[view]).unwrap();
    let counted = allocation_counter::measure(|| {
        scene.get_mut(torch).unwrap().set_radius(3.0).unwrap();
        let mut mesh = scene.get_mut(mesh).unwrap();
        mesh.set_transform(Mat4::from_rotation_x(1.0)).unwrap();
        mesh.set_outline(MeshOutline::new(1.0, Color::BLACK)).unwrap();
        mesh.set_geometry(&other).unwrap();
    });
    assert_eq!(counted.count_total, 0);
}
