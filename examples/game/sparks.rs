//! Flying earth, glitter and fireworks: one batch of particles, refilled on each frame.

use tilestage::{
    Audience, BatchItem, Color, Handle, Material, Pixels, Result, RetainedContainer, Scene,
    SpriteBatch, Vec2, vec2,
};

use crate::island::NEAR;

/// The angle that spreads any number of things evenly round a circle.
pub const GOLDEN_ANGLE: f32 = 2.399_963;
/// Room for this many is made at the start.
const CAPACITY: usize = 512;

/// Speeds are in map pixels a second.
#[derive(Clone, Copy)]
pub struct Burst {
    pub color: Color,
    count: u16,
    size: f32,
    speed: f32,
    lift: f32,
    gravity: f32,
    seconds: f32,
}

impl Burst {
    pub const EARTH: Self = Self {
        color: Color::hex(0x835a42),
        count: 14,
        size: 2.0,
        speed: 36.0,
        lift: 70.0,
        gravity: 300.0,
        seconds: 0.5,
    };
    pub const GLITTER: Self =
        Self { color: Color::hex(0xfff0a0), count: 40, size: 1.0, lift: 24.0, ..Self::FIREWORK };
    pub const FIREWORK: Self = Self {
        color: Color::WHITE,
        count: 110,
        size: 2.0,
        speed: 62.0,
        lift: 0.0,
        gravity: 22.0,
        seconds: 1.6,
    };
}

pub struct Sparks {
    batch: Handle<SpriteBatch>,
    /// Each with its place and its age.
    bursts: Vec<(Burst, Vec2, f32)>,
}

impl Sparks {
    pub fn new(scene: &mut Scene, world: Handle<RetainedContainer>) -> Result<Self> {
        let dot = scene.assets().add_image(Pixels::filled(1, 1, [255; 4]))?;
        let batch = SpriteBatch::new(dot).z_index(100).audience(Audience::layers(NEAR));
        let batch = scene.add(world, batch.material(Material::PLAIN))?;
        scene.get_mut(batch)?.reserve(CAPACITY)?;
        Ok(Self { batch, bursts: Vec::new() })
    }

    pub fn burst(&mut self, place: Vec2, burst: Burst) {
        self.bursts.push((burst, place, 0.0));
    }

    pub fn update(&mut self, scene: &mut Scene, seconds: f32) -> Result<()> {
        self.bursts.retain(|(burst, _, age)| age + seconds < burst.seconds);
        let mut batch = scene.get_mut(self.batch)?;
        batch.clear_items()?;
        for (burst, place, age) in &mut self.bursts {
            *age += seconds;
            let spent = *age / burst.seconds;
            let center = *place + vec2(0.0, (burst.gravity * *age / 2.0 - burst.lift) * *age);
            let radius = burst.speed * *age * (1.0 - spent / 2.0);
            let color = burst.color.with_alpha(1.0 - spent.powi(3));
            for index in (1..=burst.count).map(f32::from) {
                let reach = radius * (index / f32::from(burst.count)).powf(0.3);
                let spark = BatchItem::at(center + Vec2::from_angle(index * GOLDEN_ANGLE) * reach);
                batch.push_item(BatchItem {
                    color,
                    size: Some(Vec2::splat(burst.size)),
                    ..spark
                })?;
            }
        }
        Ok(())
    }
}
