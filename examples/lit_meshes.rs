//! Meshes of many surfaces over a floor of normal-mapped tiles, under lights that move.
//!
//! `cargo run --release --example lit_meshes -- [--png PATH]`

mod common;

use std::f32::consts::TAU;

use tilestage::glam::{Mat4, Quat};
use tilestage::{
    Assets, Color, Container, DepthMode, Geometry, Grid, Handle, Light, Mesh, MeshOutline, NodeId,
    Pixels, Preset, Result, RetainedContainer, Scene, SheetGrid, Tile, TileLayer, TileRect, Vec2,
    Vec3, Window, vec2, vec3,
};

const STAGE: Vec2 = vec2(1280.0, 720.0);
const SLAB: u32 = 128;
const LAMPS: [u32; 3] = [0xff9040, 0x40b0ff, 0xff50a0];

fn main() -> common::Outcome {
    common::start(show)
}

fn show() -> common::Outcome {
    let assets = Assets::with_preset(Preset::smooth());
    let mut scene = Scene::new(&assets);
    let world =
        Container::new().material(assets.lit_material()).depth_mode(DepthMode::TestAndWrite);
    let world = scene.add(scene.root(), world)?.any();
    scene.add(world, Light::ambient(Color::hex(0x383e58)))?;
    scene
        .add(world, Light::directional(Color::hex(0xe8eeff), vec3(0.7, 1.0, 0.9)).intensity(0.6))?;
    add_floor(&mut scene, world)?;
    add_balls(&mut scene, world)?;
    let belt = add_belt(&mut scene, world)?;
    let toys = add_toys(&mut scene, world)?;
    let lamps = add_lamps(&mut scene, world)?;

    let window = Window::new("Lit meshes").depth_buffer(true).multisampled(true);
    common::run(window, &mut scene, |scene, tick| {
        let time = scene.time().as_secs_f32();
        // One row turns the whole belt, and a lamp's move uploads nothing that it shines on.
        scene.get_mut(belt)?.set_rotation(time * 0.05)?;
        for (&lamp, index) in lamps.iter().zip(0u8..) {
            let angle = time * 0.4 + f32::from(index) * TAU / 3.0 + 2.6;
            scene.get_mut(lamp)?.set_position(Vec2::from_angle(angle) * vec2(410.0, 250.0))?;
        }
        for (&toy, index) in toys.iter().zip(0u8..) {
            let turn = Quat::from_axis_angle(
                vec3(1.0, 0.6, 0.4).normalize(),
                time * 0.7 + 0.9 + f32::from(index) * 0.1,
            );
            scene.get_mut(toy)?.set_transform(Mat4::from_quat(turn))?;
        }
        let zoom = (tick.size.as_vec2() / STAGE).min_element() / tick.scale_factor as f32;
        let view = tick.view(scene.root()).centered_on((0.0, 0.0)).zoomed(zoom.into());
        tick.show(view.with_depth_range(-300.0, 300.0));
        Ok(())
    })
}

/// From 0 to 1, and the same for the same numbers.
fn hash(a: u32, b: u32) -> f32 {
    let mixed =
        (a.wrapping_mul(0x9e37_79b1) ^ b.wrapping_mul(0x85eb_ca6b)).wrapping_add(0x27d4_eb2f);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / (1 << 24) as f32
}

/// The height of a bevelled slab with a ring cut into it.
fn slab_height(point: Vec2) -> f32 {
    let from_middle = point - SLAB as f32 / 2.0;
    let inside = 10.0 - (from_middle.abs() - 52.0).max(Vec2::ZERO).length();
    let groove = (3.0 - (from_middle.length() - 34.0).abs()).max(0.0);
    let grain = (point.x * 0.31 + (point.y * 0.23).sin() * 2.0).sin() * (point.y * 0.37).cos();
    inside.clamp(0.0, 6.0) * 0.8 - groove * 0.7 + grain * 0.25
}

fn add_floor(scene: &mut Scene, world: NodeId) -> Result<()> {
    let point = |x: u32, y: u32| vec2(x as f32, y as f32) + 0.5;
    let stone = Pixels::from_fn(SLAB, SLAB, |x, y| {
        let shade = 0.08 + slab_height(point(x, y)).max(0.0) * 0.038 + hash(x, y) * 0.03;
        Color::srgb(shade, shade, shade * 1.1).to_rgba8()
    });
    let normals = Pixels::from_fn(SLAB, SLAB, |x, y| {
        let slope = |step: Vec2| {
            slab_height(point(x, y) + step * 0.5) - slab_height(point(x, y) - step * 0.5)
        };
        let color = vec3(-slope(Vec2::X), slope(Vec2::Y), 1.0).normalize() * 0.5 + 0.5;
        Color::srgb(color.x, color.y, color.z).to_rgba8()
    });
    let assets = scene.assets();
    let image = assets.add_image(stone)?;
    assets.set_normal_map(image, assets.add_image(normals)?)?;
    let set = assets.add_tile_set(image, SheetGrid::new(SLAB, SLAB))?;
    let floor = TileLayer::new(Grid::orthogonal(SLAB as f32, SLAB as f32), [set]).depth(60.0);
    let floor = scene.add(world, floor)?;
    scene.get_mut(floor)?.fill_tiles(TileRect::new(-16, -12, 32, 24), Tile::new(0))
}

/// Rougher to the right and more metallic downward, in one draw.
fn add_balls(scene: &mut Scene, world: NodeId) -> Result<()> {
    let ball = Geometry::sphere(34.0, 48)?;
    for (row, color) in (0u8..).zip([0xd84848, 0x48c0a8, 0xffc860]) {
        for column in (0u8..7).map(f32::from) {
            let mesh = Mesh::new(&ball).color(Color::hex(color));
            let mesh = mesh.metalness(f32::from(row) * 0.45).roughness(0.22 + column * 0.12);
            scene.add(world, mesh.at((column - 3.0) * 82.0, f32::from(row) * 82.0 - 150.0))?;
        }
    }
    Ok(())
}

/// Thousands of gems, each with a surface of its own, in one draw.
fn add_belt(scene: &mut Scene, world: NodeId) -> Result<Handle<RetainedContainer>> {
    let (gem, belt) = (Geometry::sphere(1.0, 5)?, scene.add(world, RetainedContainer::new())?);
    for index in 0..2500 {
        let [angle, near, far, size, hue, x, y] =
            [0, 1, 2, 3, 4, 5, 6].map(|part| hash(index, part));
        let turn = Quat::from_scaled_axis(vec3(x, y, hue) * TAU);
        let scale = vec3(1.0, 1.7, 1.0) * (2.5 + size.powi(4) * 7.0);
        let color = Color::hex(0x70d8ff).mix(Color::hex(0xe080ff), hue);
        let glow = if index % 23 == 0 { color } else { Color::BLACK };
        let mesh = Mesh::new(&gem)
            .transform(Mat4::from_scale_rotation_translation(
                scale,
                turn,
                Vec3::Z * (x * 60.0 - 20.0),
            ))
            .color(color)
            .metalness(x * 0.6)
            .roughness(0.3 + y * 0.4)
            .emissive(glow)
            .flat_shading(true);
        scene.add(
            belt,
            mesh.position(Vec2::from_angle(angle * TAU) * (480.0 + (near + far) * 70.0)),
        )?;
    }
    Ok(belt)
}

/// One of each style.
fn add_toys(scene: &mut Scene, world: NodeId) -> Result<Vec<Handle<Mesh>>> {
    let (ring, cube) = (Geometry::torus(34.0, 14.0, 64)?, Geometry::cuboid(Vec3::splat(62.0))?);
    let (white, black) = (MeshOutline::new(3.0, Color::WHITE), MeshOutline::new(3.0, Color::BLACK));
    let toys = [
        Mesh::new(&ring).color(Color::hex(0xf0a070)).metalness(0.8).roughness(0.4),
        Mesh::new(&ring).shows_normals(true).outline(black),
        Mesh::new(&cube).color(Color::hex(0x5888f0)).roughness(0.5).outline(white),
        Mesh::new(&Geometry::sphere(46.0, 10)?)
            .color(Color::hex(0x90e060))
            .roughness(0.5)
            .flat_shading(true),
        Mesh::new(&Geometry::cylinder(28.0, 70.0, 48)?)
            .color(Color::hex(0xf0e8d8))
            .roughness(0.3)
            .outline(black),
    ];
    let place = |(toy, index): (tilestage::Node<Mesh>, u8)| {
        scene.add(world, toy.at((f32::from(index) - 2.0) * 124.0, 135.0))
    };
    toys.into_iter().zip(0..).map(place).collect()
}

/// Each is a glowing bulb that carries a light.
fn add_lamps(scene: &mut Scene, world: NodeId) -> Result<Vec<Handle<Mesh>>> {
    let bulb = Geometry::sphere(8.0, 24)?;
    let add = |color: Color| {
        let glow = Mesh::new(&bulb).color(Color::BLACK).emissive(color.mix(Color::WHITE, 0.6));
        let lamp = scene.add(world, glow.depth(-70.0))?;
        scene.add(lamp, Light::point(color, 440.0).height(0.0).intensity(4.0))?;
        Ok(lamp)
    };
    LAMPS.map(Color::hex).into_iter().map(add).collect()
}
