//! The player's character, who walks along walls and swings a spade.

use tilestage::{IVec2, Result, Scene, Vec2};

use crate::island::{Action, Walker};
use crate::walls::Walls;

/// In map pixels a second.
const SPEED: f32 = 84.0;

pub struct Hero {
    pub walker: Walker,
    /// During a stroke, the cell under the spade, unless the ground there is hard.
    stroke: Option<Option<IVec2>>,
}

impl Hero {
    pub fn new(walker: Walker) -> Self {
        Self { walker, stroke: None }
    }

    pub fn position(&self) -> Vec2 {
        self.walker.position
    }

    pub fn dig(&mut self, cell: Option<IVec2>) {
        self.stroke.get_or_insert(cell);
    }

    /// Returns the cell that a stroke has just dug.
    pub fn update(
        &mut self,
        scene: &mut Scene,
        walls: &Walls,
        direction: Vec2,
        seconds: f32,
    ) -> Result<Option<IVec2>> {
        // Of the hero's animations, only the stroke has an end.
        let (mut action, ended) = (Action::Stand, scene.get(self.walker.sprite)?.has_ended());
        let dug = self.stroke.take_if(|_| ended).flatten();
        if self.stroke.is_some() {
            action = Action::Dig;
        } else if direction != Vec2::ZERO {
            self.walker.position = walls.slide(self.position(), direction * SPEED * seconds);
            (self.walker.heading, action) = (direction, Action::Walk);
        }
        self.walker.show(scene, action)?;
        Ok(dug)
    }
}
