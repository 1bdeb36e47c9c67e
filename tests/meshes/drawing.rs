//! A mesh is a drawable like any other.

use std::time::Duration;

use tilestage::{
    AnimationDesc, Assets, Blend, Clip, Color, Container, DepthMode, FrameDesc, Geometry, Mat4,
    Mesh, MeshOutline, Node, NodeKind, PixelRect, PixelSnap, Pixels, Rect, RetainedContainer,
    Scene, SheetGrid, Sprite, Triangles, Vec2, Vec3, vec2, vec3, vec4,
};

use crate::gpu::{Random, Rig, assert_close, assert_pixels, assert_same};
use crate::{CLEAR, GREEN, RED, SIZE, WHITE, centre, square, view, with_depth};

fn noise(width: u32, height: u32) -> Pixels {
    Pixels::from_fn(width, height, |x, y| Random(u64::from(y * width + x)).rgba())
}

/// Draws a node in a container, over a sprite and under another.
fn sandwich<T: NodeKind>(assets: &Assets, holder: Node<Container>, node: Node<T>) -> Pixels {
    let (mut scene, image) = (Scene::new(assets), assets.add_image(noise(30, 30)).unwrap());
    scene.add(scene.root(), Sprite::new(image).at(20.0, 20.0)).unwrap();
    let holder = scene.add(scene.root(), holder).unwrap();
    scene.add(holder, node).unwrap();
    scene.add(scene.root(), Sprite::new(image).at(52.0, 52.0)).unwrap();
    let view = view(&scene);
    Rig::new().with_clear(Color::hex(0x405060)).draw(&mut scene, view)
}

#[test]
fn a_textured_square_draws_as_a_sprite_does() {
    let assets = Assets::new();
    let image = assets.add_image(noise(40, 40)).unwrap();
    let packed = FrameDesc {
        rotated: true,
        source_size: (32, 32).into(),
        trim_offset: (3, 5).into(),
        ..FrameDesc::new(PixelRect::new(4, 2, 20, 26))
    };
    let frames = [PixelRect::new(5, 3, 32, 32).into(), packed]
        .map(|it| assets.add_frame(image, it).unwrap());
    let source = "const MAX_DISPLACEMENT = 8.0;
        fn displace(in: Corner) -> vec2f { return in.params.zw; }
        fn fragment(in: Pixel) -> vec3f {
            return vec3f(in.uv.x * in.params.x, in.local.y / 32.0 + 0.5, in.world.x / 96.0) * in.color.rgb;
        }";
    let holder = || Container::new().at(48.0, 48.0);
    let holders = [
        holder(),
        holder().retained(true).scale(vec2(-2.0, 1.0)).rotation(std::f32::consts::FRAC_PI_2),
        holder().tint(Color::hex(0x80ff40)).opacity(0.5),
        holder().visible(false),
        holder().clip(Clip { rect: Rect::new(-10.0, -12.0, 20.0, 22.0), radii: [6.0; 4] }),
        holder().blend(Blend::Add),
        holder().blend(Blend::Multiply),
        holder().blend(Blend::Erase),
        holder().material(assets.add_material(source).unwrap()),
        holder().at(48.3, 47.6).snap(PixelSnap::Position),
        holder().cached(true),
    ];
    for ((index, holder), frame) in
        holders.iter().enumerate().flat_map(|it| frames.map(|frame| (it, frame)))
    {
        let params = vec4(0.75, 0.0, 3.0, -2.0);
        let mesh =
            sandwich(&assets, holder.clone(), Mesh::new(&square(32.0)).frame(frame).params(params));
        let sprite =
            sandwich(&assets, holder.clone(), Sprite::new(frame).anchor(0.5, 0.5).params(params));
        assert_close(&mesh, &sprite, 1, format!("holder {index}"));
    }
}

fn scene_of(mesh: Node<Mesh>) -> (Scene, tilestage::Handle<Mesh>) {
    let mut scene = Scene::new(&Assets::new());
    let mesh = scene.add(scene.root(), mesh).unwrap();
    (scene, mesh)
}

#[test]
fn vertex_colours_are_interpolated_and_multiplied_by_the_meshs() {
    let triangle = Triangles {
        positions: vec![Vec3::ZERO, Vec3::X * 96.0, Vec3::Y * 96.0],
        colors: [0xff0000, 0x00ff00, 0x0000ff].map(Color::hex).into(),
        ..Triangles::default()
    };
    let (mut scene, _) =
        scene_of(Mesh::new(&Geometry::new(triangle).unwrap()).color(Color::srgb(1.0, 0.5, 1.0)));
    let view = view(&scene);
    assert_pixels(&Rig::new().draw(&mut scene, view), 1, "a triangle", |x, y| {
        let Vec2 { x: across, y: down } = centre(x, y) / 96.0;
        let color = Color::srgb(1.0 - across - down, across * 0.5, down).to_rgba8();
        (x + y != 95).then_some(if x + y < 95 { color } else { CLEAR })
    });
}

#[test]
fn uvs_past_one_repeat_the_frame_and_it_animates() {
    let positions = [(0.0, 0.0), (96.0, 0.0), (0.0, 96.0), (96.0, 96.0)].map(Vec2::from);
    let triangles = Triangles {
        positions: positions.map(|it| it.extend(0.0)).into(),
        uvs: positions.map(|it| it / 8.0 - 2.0).into(),
        indices: vec![0, 1, 2, 2, 1, 3],
        ..Triangles::default()
    };
    let (mut scene, mesh) = scene_of(Mesh::new(&Geometry::new(triangles).unwrap()));
    let (assets, sheet) = (scene.assets().clone(), noise(16, 8));
    let image = assets.add_image(sheet.clone()).unwrap();
    let frames = assets.add_grid(image, SheetGrid::new(8, 8)).unwrap();
    let clip = assets.add_animation(&AnimationDesc::at_fps(&frames, 1.0)).unwrap();
    scene.advance(Duration::from_secs(7));
    scene.get_mut(mesh).unwrap().play(clip).unwrap();
    let (view, mut rig) = (view(&scene), Rig::new());
    for step in 0..2 {
        assert_pixels(&rig.draw(&mut scene, view), 0, step, |x, y| {
            sheet.get(step * 8 + x % 8, y % 8)
        });
        scene.advance(Duration::from_secs(1));
    }
    assets.free_image(image).unwrap();
    assert_same(&rig.draw(&mut scene, view), &Pixels::filled(SIZE, SIZE, CLEAR), "freed");
}

#[test]
fn a_solid_shows_only_its_near_side_unless_it_is_two_sided() {
    let cube = Geometry::cuboid(Vec3::splat(40.0)).unwrap();
    // The same, wound the other way and with no normals.
    let (positions, indices) =
        (cube.positions().collect(), cube.indices().iter().rev().copied().collect());
    let bare = Geometry::new(Triangles { positions, indices, ..Triangles::default() }).unwrap();
    for (geometry, flip) in [(&cube, 1.0), (&cube, -1.0), (&bare, 1.0)] {
        let glass = Mesh::new(geometry).shows_normals(true).opacity(0.6).scale(vec2(flip, 1.0));
        let (mut scene, mesh) = scene_of(glass.at(48.0, 48.0));
        let (view, mut rig) = (view(&scene), Rig::new());
        assert_eq!(rig.draw(&mut scene, view).get(40, 44).unwrap()[2..], [0, 153]);
        scene.get_mut(mesh).unwrap().set_two_sided(true).unwrap();
        assert!(rig.draw(&mut scene, view).get(40, 44).unwrap()[3].abs_diff(214) <= 1);
    }
    let solids =
        [Geometry::sphere(1.0, 7), Geometry::cylinder(1.0, 2.0, 9), Geometry::torus(2.0, 1.0, 8)];
    assert!(solids.iter().flatten().filter(|solid| solid.is_closed()).count() == 3);
    assert!(!square(1.0).is_closed());
}

#[test]
fn meshes_and_sprites_cut_through_each_other_by_depth() {
    let slope = Mesh::new(&square(400.0))
        .color(Color::hex(0xff0000))
        .transform(Mat4::from_rotation_y(-0.8));
    let (mut scene, _) = scene_of(slope.at(48.0, 48.0).depth(10.0));
    let image = scene.assets().add_image(Pixels::filled(SIZE, SIZE, GREEN)).unwrap();
    scene.add(scene.root(), Sprite::new(image).depth(10.0)).unwrap();
    scene.get_mut(scene.root()).unwrap().set_depth_mode(Some(DepthMode::TestAndWrite));
    let view = view(&scene).with_depth_range(-500.0, 500.0);
    let picture = Rig::new().with_target(with_depth()).draw(&mut scene, view);
    assert_pixels(&picture, 0, "with depth", |x, _| Some(if x < 48 { RED } else { GREEN }));
    assert_pixels(&Rig::new().draw(&mut scene, view), 0, "with none", |_, _| Some(GREEN));
}

#[test]
fn a_geometry_that_takes_anothers_place_is_drawn_with_its_own_triangles() {
    let (mut scene, first) = scene_of(Mesh::new(&square(400.0)));
    let (view, mut rig) = (view(&scene), Rig::new());
    rig.draw(&mut scene, view);
    scene.remove(first).unwrap();
    let strip = Geometry::grid(vec2(20.0, 400.0), (3, 5)).unwrap();
    let second = scene.add(scene.root(), Mesh::new(&strip)).unwrap();
    assert_pixels(&rig.draw(&mut scene, view), 0, "added", |x, _| {
        Some(if x < 10 { WHITE } else { CLEAR })
    });
    let wider: Vec<_> = strip.positions().map(|position| position * vec3(3.0, 1.0, 1.0)).collect();
    scene.get_mut(second).unwrap().set_geometry(&strip.deformed(&wider).unwrap()).unwrap();
    assert_pixels(&rig.draw(&mut scene, view), 0, "deformed", |x, _| {
        Some(if x < 30 { WHITE } else { CLEAR })
    });
    assert_eq!(rig.stats().recordings, 0);
}

/// Translucent, outlined meshes and sprites over a wide world, as many as `keeps` lets through.
fn crowd(keeps: impl Fn(Vec2) -> bool) -> Scene {
    let (mut scene, mut random) = (Scene::new(&Assets::new()), Random(3));
    let world = scene.add(scene.root(), RetainedContainer::new()).unwrap();
    let (gem, image) =
        (Geometry::sphere(4.0, 5).unwrap(), scene.assets().add_image(noise(8, 8)).unwrap());
    for index in 0..12_000 {
        let at = vec2(random.eighths(-700..700), random.eighths(-700..700));
        let tint = Color::hex(random.bits() as u32).with_alpha(0.6);
        let mesh = Mesh::new(&gem).outline(MeshOutline::new(random.eighths(0..4), Color::WHITE));
        match (keeps(at), index / 3000 == 2) {
            (false, _) => {}
            (_, true) => {
                scene.add(world, Sprite::new(image).position(at).tint(tint)).unwrap();
            }
            (_, false) => _ = scene.add(world, mesh.position(at).tint(tint)).unwrap(),
        }
    }
    scene
}

#[test]
fn culling_does_not_show() {
    let (mut all, mut near) = (crowd(|_| true), crowd(|at| at.length() < 120.0));
    let mut rig = Rig::new();
    for rotation in [0.0, 0.7] {
        let look =
            |scene: &Scene| view(scene).centered_on((3.0, -5.0)).zoomed(1.5).rotated(rotation);
        let (of_all, of_near) = (look(&all), look(&near));
        let expected = rig.draw(&mut near, of_near);
        assert_same(&rig.draw(&mut all, of_all), &expected, rotation);
        assert!(rig.stats().quads < 3000, "{}", rig.stats());
    }
}
