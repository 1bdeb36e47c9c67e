//! What tilestage draws inside the 3D scene: a map on the ground, and trees and people that stand on it.

use std::f32::consts::{FRAC_PI_2, TAU};

use tilestage::formats::atlas::Atlas;
use tilestage::formats::{DiskReader, tiled};
use tilestage::glam::Quat;
use tilestage::{
    Clip, Color, Container, DepthMode, Handle, Mat4, NodeId, Rect, Result, Scene, SheetGrid,
    Sprite, Text, Vec2, Vec3, vec2, vec3,
};

use crate::blocks::GROUND_SIDE;
use crate::common::{Outcome, asset};

const UNITS_PER_METRE: f32 = 16.0;
/// A scene's y points down, and the 3D world's up.
const METRES_FROM_UNITS: Vec3 = vec3(1.0 / UNITS_PER_METRE, -1.0 / UNITS_PER_METRE, 1.0);
const WALKERS: usize = 5;

pub struct Cast {
    pub root: Handle<Container>,
    /// Each with the place of its foot.
    trees: Vec<(NodeId, Vec3)>,
    walkers: Vec<Handle<Sprite>>,
}

impl Cast {
    pub fn new(scene: &mut Scene) -> Outcome<Self> {
        let root = scene.add(scene.root(), Container::new().depth_mode(DepthMode::TestAndWrite))?;
        lay_ground(scene, root)?;

        let assets = scene.assets().clone();
        let kinds =
            assets.add_grid(assets.load_image(asset("trees.png"))?, SheetGrid::new(48, 80))?;
        let feet = [(-5.8, -5.6), (5.6, -5.9), (-6.0, 4.2), (-3.4, -6.4), (6.3, -2.8)];
        let mut trees = Vec::new();
        for (&kind, (x, z)) in kinds.iter().zip(feet) {
            let tree = scene.add(root, Sprite::new(kind).anchor(0.5, 0.93))?;
            trees.push((tree.any(), vec3(x, 0.0, z)));
        }

        let people = Atlas::load(&assets, asset("people.json"))?;
        let walk = people.playable("hero/walk/side")?;
        let walkers = scene.add_many(root, vec![Sprite::new(walk); WALKERS])?;
        let name = Text::new("Wren").font_size(7.0).outline(0.6, Color::BLACK).anchor(0.5, 1.0);
        scene.add(walkers[0], name.at(0.0, -22.0).depth_mode(DepthMode::Test))?;
        Ok(Self { root, trees, walkers })
    }

    /// Walks the people round the altar, and turns all that stands toward the camera.
    pub fn update(&self, scene: &mut Scene, yaw: f32) -> Result<()> {
        let facing = Quat::from_rotation_y(yaw);
        for &(tree, foot) in &self.trees {
            stand(scene, tree, foot, facing)?;
        }
        for (&walker, index) in self.walkers.iter().zip(0..) {
            let turns = (scene.time().as_secs_f64() / 24.0).fract() as f32;
            let way = Vec2::from_angle((turns + index as f32 / WALKERS as f32) * TAU);
            stand(scene, walker.any(), vec3(way.x, 0.0, way.y) * 2.9, facing)?;
            let goes_left = vec3(-way.y, 0.0, way.x).dot(facing * Vec3::X) < 0.0;
            scene.get_mut(walker)?.set_flip([goes_left, false])?;
        }
        Ok(())
    }
}

fn stand(scene: &mut Scene, node: NodeId, foot: Vec3, facing: Quat) -> Result<()> {
    let mut node = scene.get_mut(node)?;
    // The depth buffer orders what is opaque. Soft shadows still need to go from back to front.
    node.set_z_index((foot.dot(facing * Vec3::Z) * 100.0) as i32);
    node.set_matrix(Mat4::from_scale_rotation_translation(METRES_FROM_UNITS, facing, foot))
}

/// Lays the tile layers of the middle of a map just above the ground.
fn lay_ground(scene: &mut Scene, parent: Handle<Container>) -> Outcome {
    let lying = Quat::from_rotation_x(-FRAC_PI_2);
    let matrix = Mat4::from_scale_rotation_translation(METRES_FROM_UNITS, lying, Vec3::Y * 0.01);
    let half = Vec2::splat(GROUND_SIDE * UNITS_PER_METRE / 2.0);
    let ground = Container::new().matrix(matrix).clip(Clip::from(Rect::from_corners(-half, half)));
    // Its layers lie in one plane, so they go by their order and write no depth.
    let ground = scene.add(parent, ground.depth_mode(DepthMode::Test).z_index(i32::MIN))?;

    let map = tiled::Map::load(asset("island.tmx"))?;
    let nodes = map.spawn_with(&DiskReader, scene, ground, &Default::default())?;
    scene.get_mut(nodes.root)?.set_position(-nodes.canvas.center() - vec2(48.0, 0.0))?;
    for layer in nodes.layers.iter().filter(|layer| layer.tiles.is_none()) {
        scene.remove(layer.node)?;
    }
    Ok(())
}
