//! A person who stands, walks or digs, facing one of four ways.

use tilestage::formats::atlas::Atlas;
use tilestage::{
    Audience, Frame, Handle, PixelSnap, Result, RetainedContainer, Scene, Sprite, Vec2,
};

use super::NEAR;
use crate::common::Outcome;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Stand,
    Walk,
    Dig,
}

pub struct Walker {
    pub sprite: Handle<Sprite>,
    pub position: Vec2,
    pub heading: Vec2,
    /// For each action: facing down, up and right.
    animations: Vec<Frame>,
}

impl Walker {
    /// `looks` is one of those in `people`.
    pub fn new(
        scene: &mut Scene,
        world: Handle<RetainedContainer>,
        people: &Atlas,
        looks: &str,
        position: Vec2,
    ) -> Outcome<Self> {
        let mut animations = Vec::new();
        for action in [&format!("{looks}/stand"), &format!("{looks}/walk"), "hero/dig"] {
            for facing in ["down", "up", "side"] {
                animations.push(people.playable(&format!("{action}/{facing}"))?);
            }
        }
        // Snapping only the position keeps a moving sprite's size from changing as it goes.
        let sprite = Sprite::new(animations[0]).snap(PixelSnap::Position).position(position);
        let sprite = scene.add(world, sprite.audience(Audience::layers(NEAR)))?;
        Ok(Self { sprite, position, heading: Vec2::Y, animations })
    }

    pub fn portrait(&self) -> Frame {
        self.animations[0]
    }

    pub fn show(&self, scene: &mut Scene, action: Action) -> Result<()> {
        let sideways = self.heading.x.abs() > self.heading.y.abs() - 0.01;
        let facing = if sideways { 2 } else { usize::from(self.heading.y < 0.0) };
        let animation = self.animations[action as usize * 3 + facing];
        let mut sprite = scene.get_mut(self.sprite)?;
        // From its start on, the GPU steps through the frames.
        if sprite.frame != Some(animation) {
            sprite.play(animation)?;
        }
        sprite.set_position(self.position)?;
        sprite.set_flip([sideways && self.heading.x < 0.0, false])
    }
}
