//! What is always on show: the clock, the quest and the keys.

use tilestage::{Frame, Handle, NineSliceSprite, Result, Scene, Sprite, Text, vec2};

use super::skin::{Skin, stressed};
use crate::common::Outcome;
use crate::game::Game;
use crate::theme::{CREAM, GOLD};

const KEYS: &str = "*Arrows* walk    *Space* talk or dig    *E* bag    *T* wait";

pub struct Hud {
    dial: Handle<Sprite>,
    clock: Handle<Text>,
    goal: Handle<Text>,
    stones: Vec<Handle<Sprite>>,
    keys: Handle<NineSliceSprite>,
    sun_and_moon: [Frame; 2],
    lost_and_found: [Frame; 2],
}

impl Hud {
    pub fn new(scene: &mut Scene, skin: &mut Skin, sunstones: usize) -> Outcome<Self> {
        let panel = skin.panel(scene, "panel-dark", vec2(116.0, 57.0), vec2(0.0, 0.0))?;
        let mut stones = Vec::new();
        for index in 0..sunstones {
            let stone = skin.icon("no-sunstone")?.at(14.0 + 13.0 * index as f32, 43.5);
            stones.push(scene.add(panel, stone)?);
        }
        let keys = skin.panel(scene, "panel-dark", vec2(238.0, 23.0), vec2(0.5, 1.0))?;
        let list = scene.add(keys, skin.text("", CREAM).anchor(0.5, 0.0).at(119.0, 7.0))?;
        scene.get_mut(list)?.set_spans(stressed(KEYS, GOLD))?;
        Ok(Self {
            dial: scene.add(panel, skin.icon("sun")?.at(14.5, 14.5))?,
            clock: scene.add(panel, skin.text("", CREAM).at(25.0, 10.0))?,
            goal: scene.add(panel, skin.text("", GOLD).at(9.0, 25.0))?,
            sun_and_moon: [skin.atlas.frame("sun")?, skin.atlas.frame("moon")?],
            lost_and_found: [skin.atlas.frame("no-sunstone")?, skin.atlas.frame("sunstone")?],
            stones,
            keys,
        })
    }

    pub fn show(&self, scene: &mut Scene, game: &Game) -> Result<()> {
        let minutes = (game.daylight.hours * 6.0) as u32 * 10;
        let (day, hour, minute) = (1 + minutes / (24 * 60), minutes / 60 % 24, minutes % 60);
        scene.get_mut(self.clock)?.set_text(&format!("Day {day}, {hour:02}:{minute:02}"))?;
        let night = game.daylight.darkness() > 0.7;
        scene.get_mut(self.dial)?.set_frame(self.sun_and_moon[usize::from(night)])?;

        let buried = game.soil.sunstones().count();
        scene.get_mut(self.goal)?.set_text(game.quest.goal(buried))?;
        for (index, &stone) in self.stones.iter().rev().enumerate() {
            scene.get_mut(stone)?.set_frame(self.lost_and_found[usize::from(index >= buried)])?;
        }
        scene.get_mut(self.keys)?.set_visible(!game.ui.dialogue.is_open());
        Ok(())
    }
}
