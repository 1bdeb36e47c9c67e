//! The time of day, and the lights that go with it.
//!
//! The map has a lit material, so a change of light uploads that light and nothing it shines on.

use tilestage::glam::Vec4;
use tilestage::{
    Audience, Blend, Color, Gradient, Handle, Light, Material, Node, NodeId, Result,
    RetainedContainer, Scene, Shape, Vec2, vec2,
};

use crate::common::{Outcome, files};
use crate::island::{Island, MINIMAP};

const SECONDS_AN_HOUR: f32 = 12.0;
/// How many times faster a hurried clock runs.
const HURRY: f32 = 50.0;
const FLAME: Color = Color::hex(0xffc078);
const MOONLIGHT: Color = Color::hex(0x5864b0);
/// An hour, the light of the sky then, and how far the lamps are turned up.
const SKIES: [(f32, Color, f32); 9] = [
    (0.0, MOONLIGHT, 1.0),
    (4.5, MOONLIGHT, 1.0),
    (6.0, Color::hex(0xe8b0b8), 0.4),
    (8.0, Color::WHITE, 0.0),
    (16.0, Color::WHITE, 0.0),
    (18.0, Color::hex(0xffdcb4), 0.2),
    (19.2, Color::hex(0xb890c0), 0.8),
    (20.5, MOONLIGHT, 1.0),
    (24.0, MOONLIGHT, 1.0),
];

pub struct Daylight {
    /// Since the first midnight.
    pub hours: f32,
    /// What is added to it shines only after dark.
    pub lamps: Handle<RetainedContainer>,
    sky: Handle<Light>,
    lantern: Handle<Light>,
    windows: NodeId,
}

impl Daylight {
    pub fn new(scene: &mut Scene, island: &Island) -> Outcome<Self> {
        let (world, windows) = (island.nodes.root, island.layer("Glow")?);
        let lit = scene.assets().add_material(include_str!("night.wgsl"))?;
        scene.get_mut(world)?.set_material(lit)?;
        // Glass is sorted with the houses and people. With their material, it shares their draw.
        for layer in [windows, island.layer("Beacon")?] {
            let panes: Vec<_> = scene.children(layer)?.collect();
            for glass in panes {
                scene.get_mut(glass)?.set_params(Vec4::X)?;
            }
        }
        add_normal_maps(scene, island)?;

        let lamps = RetainedContainer::new().z_index(80).material(Material::PLAIN);
        let lamps = scene.add(world, lamps.blend(Blend::Add))?;
        // The tile sets mark where things shine, with points among their collision shapes.
        for point in island.map.colliders() {
            let place = point.bounds().min;
            match point.object.class.as_str() {
                "lamp" => {
                    let light = Light::point(FLAME, 84.0).height(30.0).intensity(1.7);
                    scene.add(lamps, light.position(place + vec2(0.0, 18.0)))?;
                    scene.add(lamps, halo(FLAME, 16.0).position(place))?;
                }
                "window" => {
                    let light = Light::point(FLAME, 56.0).height(22.0).intensity(0.8);
                    scene.add(lamps, light.position(place + vec2(0.0, 10.0)))?;
                }
                _ => {}
            }
        }
        // This one keeps the minimap readable, and no other view sees it.
        scene
            .add(lamps, Light::ambient(Color::hex(0x808070)).audience(Audience::layers(MINIMAP)))?;
        Ok(Self {
            hours: 19.4,
            sky: scene.add(world, Light::ambient(Color::WHITE))?,
            lantern: scene.add(lamps, Light::point(FLAME, 58.0).height(26.0).intensity(0.8))?,
            lamps,
            windows,
        })
    }

    /// From 0 by day to 1 at night.
    pub fn darkness(&self) -> f32 {
        self.sky().1
    }

    pub fn advance(&mut self, seconds: f32, hurry: bool) {
        self.hours += seconds / SECONDS_AN_HOUR * if hurry { HURRY } else { 1.0 };
    }

    pub fn show(&self, scene: &mut Scene, hero: Vec2) -> Result<()> {
        let (sky, darkness) = self.sky();
        scene.get_mut(self.sky)?.set_color(sky)?;
        scene.get_mut(self.lantern)?.set_position(hero)?;
        scene.get_mut(self.lamps)?.set_opacity(darkness)?;
        scene.get_mut(self.windows)?.set_opacity(1.5 * darkness)
    }

    fn sky(&self) -> (Color, f32) {
        let hour = self.hours % 24.0;
        let next = SKIES.partition_point(|sky| sky.0 <= hour);
        let (from, to) = (SKIES[next - 1], SKIES[next]);
        let part = (hour - from.0) / (to.0 - from.0);
        (from.1.mix(to.1, part), from.2 + (to.2 - from.2) * part)
    }
}

/// The glow in the air about a flame.
pub fn halo(color: Color, radius: f32) -> Node<Shape> {
    let stops =
        [(0.0, 0.55), (0.35, 0.18), (1.0, 0.0)].map(|(at, alpha)| (at, color.with_alpha(alpha)));
    Shape::circle(radius).fill(Gradient::radial(vec2(0.5, 0.5), 0.5, stops))
}

/// Each tile set names its normal map in a property, so that lamps pick out cobbles and leaves.
fn add_normal_maps(scene: &Scene, island: &Island) -> Outcome {
    let assets = scene.assets();
    for set in &island.map.tilesets {
        let Some(file) = set.properties.get("normals").and_then(|file| file.as_file()) else {
            continue;
        };
        let sheet = set.image.as_ref().and_then(|image| island.nodes.image(image.file()?));
        let sheet = sheet.ok_or("a tile set with normals needs a sheet")?;
        assets.set_normal_map(sheet, assets.decode_image(&files().read(file)?)?)?;
    }
    Ok(())
}
