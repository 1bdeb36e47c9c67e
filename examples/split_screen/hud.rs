//! What lies over both halves: a divider, a card for each player and the minimap's frame.

use tilestage::formats::atlas::Atlas;
use tilestage::{
    Container, Handle, NineSliceSprite, PixelRect, Result, Scene, Sprite, Text, Tick, Vec2, vec2,
};

use crate::common::Outcome;
use crate::player::PLAYERS;
use crate::theme::{CREAM, INK, MUTED, frame};

const MARGIN: f32 = 14.0;
const CARD: Vec2 = vec2(212.0, 68.0);
/// The island is 84 by 58 tiles.
const MAP: Vec2 = vec2(252.0, 174.0);
const BORDER: f32 = 8.0;

pub struct Hud {
    root: Handle<Container>,
    divider: Handle<NineSliceSprite>,
    cards: Vec<Handle<NineSliceSprite>>,
    map: Handle<NineSliceSprite>,
    hint: Handle<Text>,
}

impl Hud {
    pub fn new(scene: &mut Scene, ui: &Atlas) -> Outcome<Self> {
        let root = scene.add(scene.root(), Container::new())?;
        let divider = scene.add(root, frame(ui, "bar")?.anchor(0.5, 0.0))?;
        let mut cards = Vec::new();
        for who in &PLAYERS {
            let card = scene.add(root, frame(ui, "panel-dark")?.size(CARD.x, CARD.y))?;
            scene.add(card, Text::new(who.name).weight(700).color(who.color).at(18.0, 14.0))?;
            scene.add(card, Text::new(who.hint).font_size(12.0).color(MUTED).at(18.0, 37.0))?;
            for (index, icon) in ["heart", "heart", "heart", "no-heart"].into_iter().enumerate() {
                let heart = Sprite::new(ui.frame(icon)?).scale(Vec2::splat(2.0));
                scene.add(card, heart.at(102.0 + 24.0 * index as f32, 24.0))?;
            }
            cards.push(card);
        }
        let outer = MAP + 2.0 * BORDER;
        let map = scene.add(root, frame(ui, "panel-dark")?.size(outer.x, outer.y))?;
        let hint =
            Text::new("Wheel: zoom    F3: debug overlay    F4: print the tree").font_size(13.0);
        let hint = scene.add(root, hint.color(CREAM).outline(2.0, INK).anchor(0.0, 1.0))?;
        Ok(Self { root, divider, cards, map, hint })
    }

    /// Returns the opening in the minimap's frame.
    pub fn show(&self, scene: &mut Scene, tick: &mut Tick) -> Result<PixelRect> {
        let view = tick.view(self.root);
        let size = view.world_bounds().size();
        scene.get_mut(self.divider)?.set_position(vec2(size.x / 2.0, -MARGIN))?;
        scene.get_mut(self.divider)?.set_size(vec2(8.0, size.y + 2.0 * MARGIN))?;
        for (&card, x) in self.cards.iter().zip([0.0, size.x / 2.0]) {
            scene.get_mut(card)?.set_position(vec2(x, 0.0) + MARGIN)?;
        }
        scene.get_mut(self.hint)?.set_position(vec2(MARGIN, size.y - MARGIN))?;
        let corner = vec2((size.x - MAP.x) / 2.0, size.y - MAP.y - BORDER - MARGIN);
        scene.get_mut(self.map)?.set_position(corner - BORDER)?;
        tick.show(view);
        Ok(view.viewport_of(tilestage::Rect { min: corner, max: corner + MAP }))
    }
}
