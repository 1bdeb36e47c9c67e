//! The open bag: a grid of slots to move through, and a few words on the chosen thing.

use tilestage::winit::keyboard::KeyCode::*;
use tilestage::{Frame, Handle, Input, NineSliceSprite, Result, Scene, Sprite, Text, Vec2, vec2};

use super::skin::Skin;
use crate::common::Outcome;
use crate::items::{Bag, ITEMS};
use crate::theme::{CREAM, GOLD, INK};

const COLUMNS: usize = 6;
const SLOT: f32 = 32.0;
const SIZE: Vec2 = vec2(222.0, 134.0);

pub struct Inventory {
    pub open: bool,
    panel: Handle<NineSliceSprite>,
    /// Each with its icon and its count.
    slots: Vec<(Handle<NineSliceSprite>, Handle<Sprite>, Handle<Text>)>,
    chosen: usize,
    title: Handle<Text>,
    about: Handle<Text>,
    plain_and_chosen: [Frame; 2],
    icons: Vec<Frame>,
}

impl Inventory {
    pub fn new(scene: &mut Scene, skin: &mut Skin) -> Outcome<Self> {
        let panel = skin.panel(scene, "panel", SIZE, vec2(0.5, 0.5))?;
        let tag = scene.add(panel, skin.frame("panel-dark", vec2(72.0, 21.0))?.at(75.0, -11.0))?;
        scene.add(tag, skin.text("Wren's bag", GOLD).anchor(0.5, 0.0).at(36.0, 6.0))?;
        let mut slots = Vec::new();
        for index in 0..ITEMS.len() {
            let cell = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            let slot = skin.frame("slot", Vec2::splat(SLOT))?;
            let slot = scene.add(panel, slot.position(vec2(10.0, 14.0) + cell * (SLOT + 2.0)))?;
            let icon = Sprite::empty().anchor(0.5, 0.5).scale(Vec2::splat(2.0));
            let icon = scene.add(slot, icon.position(Vec2::splat(SLOT / 2.0)))?;
            let count = skin.text("", CREAM).outline(1.0, INK).anchor(1.0, 1.0);
            slots.push((slot, icon, scene.add(slot, count.at(SLOT - 2.0, SLOT))?));
        }
        let card = scene.add(panel, skin.frame("panel-dark", vec2(206.0, 43.0))?.at(8.0, 83.0))?;
        Ok(Self {
            open: false,
            title: scene.add(card, skin.text("", GOLD).at(9.0, 6.0))?,
            about: scene
                .add(card, skin.text("", CREAM).wrap(188.0).line_height(0.91).at(9.0, 17.0))?,
            plain_and_chosen: [skin.atlas.frame("slot")?, skin.atlas.frame("slot-chosen")?],
            icons: skin.items.clone(),
            chosen: 0,
            panel,
            slots,
        })
    }

    pub fn update(&mut self, scene: &mut Scene, input: &Input, bag: &Bag) -> Result<()> {
        scene.get_mut(self.panel)?.set_visible(self.open);
        if !self.open {
            return Ok(());
        }
        let count = self.slots.len();
        let steps = [
            ([ArrowRight, KeyD], 1),
            ([ArrowLeft, KeyA], count - 1),
            ([ArrowDown, KeyS], COLUMNS),
            ([ArrowUp, KeyW], count - COLUMNS),
        ];
        for (keys, step) in steps {
            if keys.into_iter().any(|key| input.key_pressed(key)) {
                self.chosen = (self.chosen + step) % count;
            }
        }

        for (index, &(slot, icon, label)) in self.slots.iter().enumerate() {
            let look = self.plain_and_chosen[usize::from(index == self.chosen)];
            scene.get_mut(slot)?.set_frame(look)?;
            let stack = bag.stacks.get(index);
            match stack {
                Some((item, _)) => scene.get_mut(icon)?.set_frame(self.icons[item.0])?,
                None => scene.get_mut(icon)?.clear_frame()?,
            }
            let count = stack.filter(|stack| stack.1 > 1).map(|stack| stack.1.to_string());
            scene.get_mut(label)?.set_text(&count.unwrap_or_default())?;
        }
        let chosen = bag.stacks.get(self.chosen);
        let (_, title, about) = chosen.map_or(("", "", ""), |(item, _)| ITEMS[item.0]);
        scene.get_mut(self.title)?.set_text(title)?;
        scene.get_mut(self.about)?.set_text(about)
    }
}
