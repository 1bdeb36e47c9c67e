//! Scenes with the lit material.

use std::f32::consts::TAU;

use tilestage::{
    Color, DVec2, Geometry, Handle, Light, Mat4, Mesh, Pixels, Result, Scene, Sprite, Vec2, Vec3,
    vec3,
};

use crate::args::Args;
use crate::rng::Rng;
use crate::{AREA, Script, art, tiles};

fn light_up(scene: &mut Scene) -> Result<()> {
    let (root, material) = (scene.root(), scene.assets().lit_material());
    scene.get_mut(root)?.set_material(material)?;
    scene.add(root, Light::ambient(Color::hex(0x40_48_60))).map(drop)
}

/// `meshes`: cubes, no two of which have the same surface.
pub struct Cubes;

impl Cubes {
    pub fn new(scene: &mut Scene, n: u32, rng: &mut Rng) -> Result<Self> {
        light_up(scene)?;
        scene.add(scene.root(), Light::directional(Color::WHITE, vec3(1.0, 1.0, 2.0)))?;
        let cube = Geometry::cuboid(Vec3::splat(12.0))?;
        for _ in 0..n {
            let turn =
                Mat4::from_rotation_x(rng.unit() * TAU) * Mat4::from_rotation_y(rng.unit() * TAU);
            let mesh = Mesh::new(&cube)
                .transform(turn)
                .color(rng.light_color())
                .metalness(rng.unit())
                .roughness(rng.unit())
                .emissive(Color::linear(rng.unit() / 16.0, 0.0, 0.0));
            scene.add(scene.root(), mesh.position(rng.point(AREA)))?;
        }
        Ok(Self)
    }
}

impl Script for Cubes {}

/// `lit`: the map of `tiles`, and sprites with a normal map, under lights that all move.
pub struct Night {
    middle: DVec2,
    lights: Vec<(Handle<Light>, Vec2)>,
}

/// Each cell is a dome.
fn domes() -> Pixels {
    Pixels::from_fn(256, 256, |x, y| {
        let normal = vec3((x % 16) as f32 - 7.5, 7.5 - (y % 16) as f32, 8.0).normalize();
        (normal * 127.0 + 128.0).extend(255.0).to_array().map(|value| value as u8)
    })
}

impl Night {
    pub fn new(scene: &mut Scene, args: &Args, rng: &mut Rng) -> Result<Self> {
        light_up(scene)?;
        let (middle, _) = tiles::Map::new(scene, args, rng)?.camera(0);
        let (assets, root, area) = (scene.assets().clone(), scene.root(), middle.as_vec2() * 2.0);
        let image = assets.add_image(art::sheet(1, true))?;
        assets.set_normal_map(image, assets.add_image(domes())?)?;
        let cells = assets.add_grid(image, art::CELLS)?;
        for _ in 0..u64::from(args.n).pow(2) / 8 {
            scene
                .add(root, Sprite::new(cells[rng.below(256) as usize]).position(rng.point(area)))?;
        }
        let add_light = |_| {
            let light = Light::point(rng.light_color(), 256.0).position(rng.point(area));
            Ok((scene.add(root, light)?, rng.step()))
        };
        Ok(Self { middle, lights: (0..200).map(add_light).collect::<Result<_>>()? })
    }
}

impl Script for Night {
    fn camera(&self, _frame: u32) -> (DVec2, f64) {
        (self.middle, 1.0)
    }

    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        self.lights.iter().try_for_each(|&(light, step)| scene.get_mut(light)?.translate(step))
    }
}
