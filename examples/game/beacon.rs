//! The lighthouse, once it shines again: its lantern, its beams and the fireworks.

use std::f32::consts::PI;

use tilestage::{
    Color, Gradient, Handle, Light, NodeId, Result, RetainedContainer, Scene, Shape, Vec2, vec2,
};

use crate::common::Outcome;
use crate::daylight::{Daylight, halo};
use crate::island::Island;
use crate::sparks::{Burst, GOLDEN_ANGLE, Sparks};

const RAY: Color = Color::hex(0xffe8a0);
const FIREWORKS: [u32; 4] = [0xffd166, 0xff7ab8, 0x7ae8ff, 0xb0ff8a];
/// The seconds between fireworks, and for how many they go on.
const FUSE: f32 = 0.55;
const SHOW: f32 = 60.0;

pub struct Beacon {
    pub position: Vec2,
    pub lit: bool,
    /// The seconds since it was lit.
    age: f32,
    lantern: NodeId,
    beams: Handle<RetainedContainer>,
}

impl Beacon {
    pub fn new(scene: &mut Scene, island: &Island, daylight: &Daylight) -> Outcome<Self> {
        let point = island.map.colliders().find(|point| point.object.class == "beacon");
        let position = point.ok_or("the map has no beacon")?.bounds().min;
        let lantern = island.layer("Beacon")?;

        let beams = scene.add(daylight.lamps, RetainedContainer::new().position(position))?;
        scene.add(beams, halo(RAY, 44.0))?;
        scene.add(beams, Light::point(RAY, 150.0).height(50.0))?;
        for angle in [0.0, PI] {
            let beam = Shape::polygon([(0.0, -3.0), (260.0, -40.0), (260.0, 40.0), (0.0, 3.0)]);
            let fade = Gradient::horizontal(RAY.with_alpha(0.38), RAY.with_alpha(0.0));
            let beam = scene.add(beams, beam.fill(fade).rotation(angle))?;
            scene.add(beam, Light::point(RAY, 70.0).height(60.0).intensity(3.0).at(150.0, 0.0))?;
        }
        Ok(Self { position, lit: false, age: 0.0, lantern, beams })
    }

    pub fn update(&mut self, scene: &mut Scene, seconds: f32, sparks: &mut Sparks) -> Result<()> {
        let before = (self.age / FUSE) as usize;
        self.age += if self.lit { seconds } else { 0.0 };
        let count = (self.age / FUSE) as usize;
        if count > before && self.age < SHOW {
            let place = Vec2::from_angle(count as f32 * GOLDEN_ANGLE) * vec2(140.0, 36.0);
            let mut burst = Burst::FIREWORK;
            burst.color = Color::hex(FIREWORKS[count % FIREWORKS.len()]);
            sparks.burst(self.position + place - vec2(0.0, 24.0), burst);
        }
        scene.get_mut(self.lantern)?.set_visible(self.lit);
        scene.get_mut(self.beams)?.set_opacity(self.age.min(1.0))?;
        scene.get_mut(self.beams)?.set_rotation(self.age * 0.7)
    }
}
