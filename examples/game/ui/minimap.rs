//! A second view of the same world, with marks that only it shows.

use tilestage::{
    Audience, Container, Handle, Material, NineSliceSprite, Rect, Result, Scene, Sprite, Vec2,
    View, vec2,
};

use super::skin::Skin;
use crate::common::Outcome;
use crate::game::Game;
use crate::island::{Island, MINIMAP};
use crate::quest::Quest;

/// Map pixels to a unit of the interface.
const SCALE: f32 = 12.0;
const BORDER: f32 = 4.0;

pub struct Minimap {
    panel: Handle<NineSliceSprite>,
    world: View,
    bounds: Rect,
    hero: Handle<Sprite>,
    keeper: Handle<Sprite>,
    stones: Vec<Handle<Sprite>>,
}

impl Minimap {
    pub fn new(
        scene: &mut Scene,
        skin: &mut Skin,
        island: &Island,
        sunstones: usize,
    ) -> Outcome<Self> {
        let (world, bounds) = (island.nodes.root, island.nodes.canvas);
        let size = (bounds.size() / SCALE).floor() + 2.0 * BORDER;
        let marks = Container::new().z_index(200).audience(Audience::layers(MINIMAP));
        let marks = scene.add(world, marks.material(Material::PLAIN))?;
        let mark = Sprite::new(skin.atlas.playable("mark")?).scale(Vec2::splat(SCALE));
        let hero = skin.icon("hero")?.scale(Vec2::splat(SCALE));
        Ok(Self {
            panel: skin.panel(scene, "panel-dark", size, vec2(1.0, 0.0))?,
            world: View::of(world, (1, 1)).with_layers(MINIMAP),
            bounds,
            stones: scene.add_many(marks, vec![mark; sunstones])?,
            keeper: scene.add(
                marks,
                Sprite::new(skin.atlas.playable("quest")?).scale(Vec2::splat(SCALE / 2.0)),
            )?,
            hero: scene.add(marks, hero)?,
        })
    }

    pub fn show(&self, scene: &mut Scene, game: &Game) -> Result<()> {
        let mut places = game.soil.sunstones().filter(|_| game.quest == Quest::Searching);
        for &stone in &self.stones {
            super::place(scene, stone, places.next())?;
        }
        super::place(scene, self.keeper, game.waiting_keeper())?;
        scene.get_mut(self.hero)?.set_position(game.hero.position())
    }

    /// It fills the opening in its panel, which `interface` shows.
    pub fn view(&self, scene: &Scene, interface: &View) -> Result<View> {
        let opening = scene.world_bounds(self.panel)?.grown(-BORDER);
        Ok(self.world.in_viewport(interface.viewport_of(opening)).fitted(self.bounds))
    }
}
