//! A person with a walk cycle.

use tilestage::formats::atlas::Atlas;
use tilestage::{Frame, Handle, PixelSnap, Result, RetainedContainer, Scene, Sprite, Vec2};

use crate::common::Outcome;

/// The map pixels covered in one frame of the walk.
const STRIDE: f32 = 4.5;
const STEPS: usize = 4;

pub struct Walker {
    pub sprite: Handle<Sprite>,
    /// The steps facing down, then up, then right.
    frames: Vec<Frame>,
}

impl Walker {
    /// `name` is one of those in `people`.
    pub fn new(
        scene: &mut Scene,
        world: Handle<RetainedContainer>,
        people: &Atlas,
        name: &str,
    ) -> Outcome<Self> {
        let mut frames = Vec::new();
        for facing in ["down", "up", "side"] {
            for step in 0..STEPS {
                frames.push(people.frame(&format!("{name}/{facing}/{step}"))?);
            }
        }
        // Snapping only the position keeps a moving sprite's size from changing as it goes.
        let sprite = scene.add(world, Sprite::new(frames[0]).snap(PixelSnap::Position))?;
        Ok(Self { sprite, frames })
    }

    /// Shows them in the step that follows from the distance `walked`.
    pub fn pose(
        &self,
        scene: &mut Scene,
        position: Vec2,
        heading: Vec2,
        walked: f32,
    ) -> Result<()> {
        let sideways = heading.x.abs() > heading.y.abs();
        let facing = if sideways { 2 } else { usize::from(heading.y < 0.0) };
        let step = (walked / STRIDE) as usize % STEPS;

        let mut sprite = scene.get_mut(self.sprite)?;
        sprite.set_position(position)?;
        sprite.set_frame(self.frames[facing * STEPS + step])?;
        sprite.set_flip([sideways && heading.x < 0.0, false])
    }
}
