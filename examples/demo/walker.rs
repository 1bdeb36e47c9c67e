//! A villager who walks a route.

use tilestage::formats::atlas::Atlas;
use tilestage::formats::tiled::Object;
use tilestage::{Frame, Handle, PixelSnap, Result, RetainedContainer, Scene, Sprite};

use crate::common::Outcome;
use crate::route::Route;

/// In map pixels a second.
const SPEED: f32 = 26.0;
/// The map pixels covered in one frame of the walk.
const STRIDE: f32 = 4.5;
const STEPS: usize = 4;

pub struct Walker {
    sprite: Handle<Sprite>,
    /// The steps facing down, then up, then right.
    frames: Vec<Frame>,
    route: Route,
    walked: f32,
}

impl Walker {
    /// The object's name says who it is, and its shape where they go.
    pub fn new(
        scene: &mut Scene,
        world: Handle<RetainedContainer>,
        people: &Atlas,
        object: &Object,
    ) -> Outcome<Self> {
        let mut frames = Vec::new();
        for facing in ["down", "up", "side"] {
            for step in 0..STEPS {
                frames.push(people.frame(&format!("{}/{facing}/{step}", object.name))?);
            }
        }
        // Snapping only the position keeps a moving sprite's size from changing as it goes.
        let sprite = scene.add(world, Sprite::new(frames[0]).snap(PixelSnap::Position))?;
        Ok(Self { sprite, frames, route: Route::of(object)?, walked: 0.0 })
    }

    pub fn walk(&mut self, scene: &mut Scene, seconds: f32) -> Result<()> {
        self.walked += SPEED * seconds;
        let (position, heading) = self.route.at(self.walked);
        let sideways = heading.x.abs() > heading.y.abs();
        let facing = if sideways { 2 } else { usize::from(heading.y < 0.0) };
        let step = (self.walked / STRIDE) as usize % STEPS;

        let mut sprite = scene.get_mut(self.sprite)?;
        sprite.set_position(position)?;
        sprite.set_frame(self.frames[facing * STEPS + step])?;
        sprite.set_flip([sideways && heading.x < 0.0, false])
    }
}
