//! A box with a portrait, in which what someone says is typed out page by page.

use tilestage::{Clip, Color, Handle, NineSliceSprite, Result, Scene, Sprite, Text, Vec2, vec2};

use super::skin::{Skin, stressed};
use crate::common::Outcome;
use crate::island::Villager;
use crate::theme::{GOLD, INK};

const SIZE: Vec2 = vec2(340.0, 66.0);
const STRESS: Color = Color::hex(0xb2423f);
const LETTERS_A_SECOND: f32 = 55.0;

pub struct Dialogue {
    panel: Handle<NineSliceSprite>,
    portrait: Handle<Sprite>,
    name: Handle<Text>,
    words: Handle<Text>,
    more: Handle<Sprite>,
    /// Those that are left, with the one on show last.
    pages: Vec<String>,
    typed: f32,
}

impl Dialogue {
    pub fn new(scene: &mut Scene, skin: &mut Skin) -> Outcome<Self> {
        let panel = skin.panel(scene, "panel", SIZE, vec2(0.5, 1.0))?;
        let slot = skin.frame("slot", Vec2::splat(50.0))?.clip(Clip::new(0.0, 0.0, 50.0, 50.0));
        let slot = scene.add(panel, slot.at(8.0, 8.0))?;
        let tag = scene.add(panel, skin.frame("panel-dark", vec2(66.0, 21.0))?.at(62.0, -13.0))?;
        let words = skin.text("", INK).wrap(SIZE.x - 84.0).line_height(13.0 / 11.0);
        let more = Sprite::new(skin.atlas.playable("more")?).position(SIZE - vec2(14.0, 6.0));
        Ok(Self {
            portrait: scene.add(slot, Sprite::empty().scale(Vec2::splat(3.0)).at(25.0, 60.0))?,
            name: scene.add(tag, skin.text("", GOLD).anchor(0.5, 0.0).at(33.0, 6.0))?,
            words: scene.add(panel, words.at(66.0, 14.0))?,
            more: scene.add(panel, more)?,
            panel,
            pages: Vec::new(),
            typed: 0.0,
        })
    }

    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    pub fn open(&mut self, scene: &mut Scene, speaker: &Villager, says: &str) -> Result<()> {
        self.pages = says.rsplit('|').map(String::from).collect();
        scene.get_mut(self.portrait)?.set_frame(speaker.walker.portrait())?;
        scene.get_mut(self.name)?.set_text(&speaker.name)?;
        self.begin_page(scene)
    }

    /// `hurry` finishes the page, or turns one that is finished.
    pub fn update(&mut self, scene: &mut Scene, seconds: f32, hurry: bool) -> Result<()> {
        let length = scene.get(self.words)?.text().chars().count() as f32;
        let finished = self.typed >= length;
        self.typed = if hurry { length } else { self.typed + LETTERS_A_SECOND * seconds };
        if hurry && finished {
            self.pages.pop();
            self.begin_page(scene)?;
        }
        // Revealing lays nothing out, so no word jumps to the next line as it grows.
        scene.get_mut(self.words)?.set_revealed(Some(self.typed.min(length) as usize));
        scene.get_mut(self.more)?.set_visible(finished && !hurry);
        scene.get_mut(self.panel)?.set_visible(self.is_open());
        Ok(())
    }

    fn begin_page(&mut self, scene: &mut Scene) -> Result<()> {
        let Some(page) = self.pages.last() else { return Ok(()) };
        self.typed = 0.0;
        scene.get_mut(self.words)?.set_spans(stressed(page, STRESS))
    }
}
