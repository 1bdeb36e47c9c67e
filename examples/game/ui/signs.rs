//! What floats in the world: bubbles over villagers, the spade's target, and what was just found.

use tilestage::{
    Audience, Color, Container, Frame, Handle, Material, PixelSnap, Result, Scene, Shape, Sprite,
    Text, Vec2, vec2,
};

use super::place;
use super::skin::Skin;
use crate::common::Outcome;
use crate::game::Game;
use crate::island::{Island, NEAR};
use crate::items::{ITEMS, Item};
use crate::theme::{CREAM, INK};

const OVERHEAD: Vec2 = vec2(0.0, -18.0);
/// How long a find is shown, in seconds.
const LINGER: f32 = 1.8;

pub struct Signs {
    quest: Handle<Sprite>,
    talk: Handle<Sprite>,
    target: Handle<Shape>,
    find: Handle<Sprite>,
    title: Handle<Text>,
    /// Where the last find was made, and how many seconds ago.
    found: (Vec2, f32),
    icons: Vec<Frame>,
}

impl Signs {
    pub fn new(scene: &mut Scene, skin: &Skin, island: &Island) -> Outcome<Self> {
        let root =
            Container::new().z_index(200).snap(PixelSnap::Position).material(Material::PLAIN);
        let root = scene.add(island.nodes.root, root.audience(Audience::layers(NEAR)))?;
        let target = Shape::rect(18.0, 18.0).anchor(0.5, 0.5).radius(4.0).fill(Color::TRANSPARENT);
        let target = scene.add(root, target.border(1.0, CREAM.with_alpha(0.8)))?;
        let find = scene.add(root, skin.icon("spade")?)?;
        let title = skin.text("", CREAM).outline(1.0, INK).anchor(0.5, 1.0).at(0.0, -6.0);
        Ok(Self {
            quest: scene.add(root, Sprite::new(skin.atlas.playable("quest")?))?,
            talk: scene.add(root, Sprite::new(skin.atlas.playable("talk")?))?,
            title: scene.add(find, title)?,
            found: (Vec2::ZERO, LINGER),
            icons: skin.items.clone(),
            target,
            find,
        })
    }

    pub fn announce(&mut self, scene: &mut Scene, item: Item, position: Vec2) -> Result<()> {
        self.found = (position, 0.0);
        scene.get_mut(self.find)?.set_frame(self.icons[item.0])?;
        scene.get_mut(self.title)?.set_text(ITEMS[item.0].1)
    }

    pub fn advance(&mut self, seconds: f32) {
        self.found.1 += seconds;
    }

    pub fn show(&self, scene: &mut Scene, game: &Game) -> Result<()> {
        let idle = !game.ui.dialogue.is_open();
        let keeper = game.waiting_keeper().filter(|_| idle);
        let listener = game.listener().map(|who| game.island.villagers[who].walker.position);
        let talker = listener.filter(|_| idle && listener != keeper);
        place(scene, self.quest, keeper.map(|feet| feet + OVERHEAD))?;
        place(scene, self.talk, talker.map(|feet| feet + OVERHEAD))?;

        let target = game.soil.target(&game.hero.walker, &game.walls);
        let target = target.filter(|&cell| listener.is_none() && game.soil.holds(cell));
        place(scene, self.target, target.map(|cell| game.soil.center(cell)))?;

        let (position, age) = self.found;
        let rise = 30.0 * (1.0 - (-7.0 * age).exp());
        place(scene, self.find, (age < LINGER).then_some(position - vec2(0.0, rise)))?;
        scene.get_mut(self.find)?.set_opacity((4.0 * (LINGER - age)).clamp(0.0, 1.0))
    }
}
