//! What is in the air: the shadows of clouds, gulls by day and fireflies by night.

use std::f32::consts::TAU;

use tilestage::glam::Vec4;
use tilestage::{
    Audience, Blend, Color, Handle, Parallax, PixelSnap, RepeatingSprite, Result,
    RetainedContainer, Scene, Shape, Sprite, Vec2, vec2,
};

use crate::common::Outcome;
use crate::island::{Island, NEAR};
use crate::sparks::GOLDEN_ANGLE;

/// The places that gulls circle, in map pixels.
const ROOSTS: [Vec2; 7] = [
    vec2(800.0, 590.0),
    vec2(830.0, 610.0),
    vec2(740.0, 560.0),
    vec2(1150.0, 600.0),
    vec2(500.0, 720.0),
    vec2(60.0, 440.0),
    vec2(700.0, 10.0),
];
const ORBIT: Vec2 = vec2(90.0, 60.0);
const FIREFLY_HAUNTS: [&str; 5] = ["oak", "cherry", "maple", "apple", "bush"];

pub struct Sky {
    clouds: Handle<RepeatingSprite>,
    flock: Handle<RetainedContainer>,
    gulls: Vec<Handle<Sprite>>,
    swarm: Handle<RetainedContainer>,
}

impl Sky {
    pub fn new(scene: &mut Scene, island: &Island) -> Outcome<Self> {
        let clouds = scene.downcast::<RepeatingSprite>(island.layer("Cloud shadows")?)?;
        scene.get_mut(clouds)?.set_velocity(vec2(-5.0, -1.0))?;

        // Gulls are nearer to the eye than the ground is, so they pass by faster.
        let high = Parallax { factor: Vec2::splat(1.4), origin: island.nodes.canvas.center() };
        let air = RetainedContainer::new().z_index(90).audience(Audience::layers(NEAR));
        let flock = air.clone().parallax(high).snap(PixelSnap::Position);
        let flock = scene.add(island.nodes.root, flock)?;
        let gull = Sprite::new(island.people.playable("gull")?);
        let gulls = (0..ROOSTS.len()).map(|index| gull.clone().speed(0.8 + 0.07 * index as f32));
        let gulls = scene.add_many(flock, gulls)?;

        // The material moves the fireflies, so they cost a frame nothing.
        let material = scene.assets().add_material(include_str!("firefly.wgsl"))?;
        let swarm = scene.add(island.nodes.root, air.material(material).blend(Blend::Add))?;
        let haunts = island.map.objects().filter(|thing| FIREFLY_HAUNTS.contains(&&*thing.class));
        for (index, place) in haunts.flat_map(|thing| [thing.position; 3]).enumerate() {
            let angle = index as f32 * GOLDEN_ANGLE;
            let firefly = Shape::rect(14.0, 14.0).tint(Color::hex(0xd8ff70));
            let firefly = firefly.params(Vec4::splat((angle / TAU).fract()));
            scene.add(swarm, firefly.position(place + Vec2::from_angle(angle) * 24.0 - 12.0))?;
        }
        Ok(Self { clouds, flock, gulls, swarm })
    }

    pub fn update(&self, scene: &mut Scene, darkness: f32) -> Result<()> {
        // The world's time, which stops while the bag is open.
        let flown = scene.get(self.flock)?.time().as_secs_f32();
        for (index, (&gull, roost)) in self.gulls.iter().zip(ROOSTS).enumerate() {
            let outward = Vec2::from_angle(flown * 0.4 + index as f32 * GOLDEN_ANGLE);
            let mut gull = scene.get_mut(gull)?;
            gull.set_position(roost + outward * ORBIT)?;
            gull.set_rotation((outward.perp() * ORBIT).to_angle())?;
        }
        scene.get_mut(self.flock)?.set_opacity(2.0 - 2.0 * darkness)?;
        scene.get_mut(self.clouds)?.set_opacity(1.0 - darkness)?;
        scene.get_mut(self.swarm)?.set_opacity(2.0 * darkness - 1.0)
    }
}
