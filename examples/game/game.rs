//! The rules: what each key does, and what follows from it.
//!
//! Every node is made once, in `load`. After that the game only sets properties, and sets most of
//! them on every frame, since setting a value to what it already is costs nothing.

use std::time::Duration;

use tilestage::winit::keyboard::KeyCode;
use tilestage::{
    Assets, ColorMatrix, Effect, Follow, IVec2, Input, Preset, Result, Sampling, Scene, UVec2,
    Vec2, View, vec2,
};

use crate::beacon::Beacon;
use crate::common::Outcome;
use crate::daylight::Daylight;
use crate::hero::Hero;
use crate::island::{Island, NEAR};
use crate::items::{Bag, SUNSTONE};
use crate::quest::{KEEPER, Quest};
use crate::sky::Sky;
use crate::soil::Soil;
use crate::sparks::{Burst, Sparks};
use crate::ui::Ui;
use crate::walls::Walls;

const ACT: KeyCode = KeyCode::Space;
const BAG: KeyCode = KeyCode::KeyE;
const WAIT: KeyCode = KeyCode::KeyT;
/// How near the hero must be to talk to someone, in map pixels.
const EARSHOT: f32 = 24.0;

pub struct Game {
    pub island: Island,
    pub walls: Walls,
    pub soil: Soil,
    pub hero: Hero,
    pub bag: Bag,
    pub quest: Quest,
    pub daylight: Daylight,
    pub beacon: Beacon,
    pub ui: Ui,
    sky: Sky,
    sparks: Sparks,
    camera: Follow,
}

impl Game {
    pub fn load() -> Outcome<(Self, Scene)> {
        // Mipmaps keep the minimap calm.
        let preset = Preset { sampling: Sampling::NEAREST.with_mipmaps(), ..Preset::pixel_art() };
        let mut scene = Scene::new(&Assets::with_preset(preset));
        let mut island = Island::load(&mut scene)?;
        let hero = Hero::new(island.take("Wren")?);
        let daylight = Daylight::new(&mut scene, &island)?;
        let soil = Soil::new(&mut scene, &island, &daylight)?;
        let game = Self {
            walls: Walls::new(&island.map),
            bag: Bag::new(),
            quest: Quest::Unasked,
            beacon: Beacon::new(&mut scene, &island, &daylight)?,
            sky: Sky::new(&mut scene, &island)?,
            sparks: Sparks::new(&mut scene, island.nodes.root)?,
            ui: Ui::new(&mut scene, &island, soil.sunstones().count())?,
            camera: Follow::new(hero.position()).with_dead_zone((10.0, 6.0)),
            island,
            daylight,
            soil,
            hero,
        };
        Ok((game, scene))
    }

    pub fn update(&mut self, scene: &mut Scene, input: &Input, dt: Duration) -> Result<()> {
        if input.key_pressed(BAG) && !self.ui.dialogue.is_open() {
            self.toggle_bag(scene)?;
        }
        self.ui.inventory.update(scene, input, &self.bag)?;
        if self.ui.inventory.open {
            return Ok(());
        }

        let (seconds, listener) = (dt.as_secs_f32(), self.listener());
        let talking = self.ui.dialogue.is_open();
        self.ui.dialogue.update(scene, seconds, input.key_pressed(ACT))?;
        if input.key_pressed(ACT) && !talking {
            self.act(scene, listener)?;
        }
        let direction = if talking { Vec2::ZERO } else { input.direction() };
        if let Some(cell) = self.hero.update(scene, &self.walls, direction, seconds)? {
            self.unearth(scene, cell)?;
        }
        self.island.advance(scene, seconds, listener.map(|who| (who, self.hero.position())))?;

        // The keeper's thanks are said over a view of the lighthouse, as night falls.
        let finale = self.quest == Quest::Thanking;
        if finale && !self.ui.dialogue.is_open() {
            self.quest = Quest::Done;
        }
        let hurry = input.key_down(WAIT) || (finale && self.daylight.darkness() < 1.0);
        self.daylight.advance(seconds, hurry);
        self.daylight.show(scene, self.hero.position())?;
        self.beacon.update(scene, seconds, &mut self.sparks)?;
        self.sky.update(scene, self.daylight.darkness())?;
        self.sparks.update(scene, seconds)?;
        self.camera.lag = Duration::from_millis(if finale { 700 } else { 150 });
        self.camera.update(if finale { self.beacon.position } else { self.hero.position() }, dt)?;

        self.ui.signs.advance(seconds);
        self.ui.show(scene, self)
    }

    /// The world, the interface over it, and the minimap in that, for a window of `size` pixels.
    pub fn views(&self, scene: &mut Scene, size: UVec2) -> Result<[View; 3]> {
        // A whole number of pixels to the texel, whatever the display's scale factor.
        let zoom = (size.as_vec2() / vec2(420.0, 240.0)).min_element().round().max(1.0);
        let world = View::of(self.island.nodes.root, size).zoomed(zoom.into()).with_layers(NEAR);
        let [interface, minimap] = self.ui.lay_out(scene, size)?;
        Ok([self.camera.aim(world).clamped(self.island.nodes.canvas), interface, minimap])
    }

    /// The villager who is nearest to the hero, if any is near enough to talk to.
    pub fn listener(&self) -> Option<usize> {
        let villagers = self.island.villagers.iter();
        let distances = villagers.map(|who| who.walker.position.distance(self.hero.position()));
        let near = distances.enumerate().filter(|&(_, distance)| distance < EARSHOT);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Where the keeper is, if he has something new to say.
    pub fn waiting_keeper(&self) -> Option<Vec2> {
        let keeper = self.island.villagers.iter().find(|who| who.name == KEEPER)?;
        self.quest.keeper_waits(self.soil.sunstones().count()).then_some(keeper.walker.position)
    }

    /// Behind the open bag, the world is stopped and out of focus.
    fn toggle_bag(&mut self, scene: &mut Scene) -> Result<()> {
        let open = !self.ui.inventory.open;
        self.ui.inventory.open = open;
        let effects = [Effect::Blur(3.0), ColorMatrix::brightness(0.7).into()];
        let mut world = scene.get_mut(self.island.nodes.root)?;
        world.set_time_scale(if open { 0.0 } else { 1.0 })?;
        world.set_effects(if open { &effects } else { &[] })
    }

    /// Talks to the listener, or else digs.
    fn act(&mut self, scene: &mut Scene, listener: Option<usize>) -> Result<()> {
        let Some(villager) = listener.map(|index| &self.island.villagers[index]) else {
            self.hero.dig(self.soil.target(&self.hero.walker, &self.walls));
            return Ok(());
        };
        let mut says = villager.says.as_str();
        if villager.name == KEEPER {
            says = self.quest.talk(self.soil.sunstones().count());
            if self.quest == Quest::Thanking {
                self.bag.remove(SUNSTONE);
                self.beacon.lit = true;
            }
        }
        self.hero.walker.heading = villager.walker.position - self.hero.position();
        self.ui.dialogue.open(scene, villager, says)
    }

    fn unearth(&mut self, scene: &mut Scene, cell: IVec2) -> Result<()> {
        let place = self.soil.center(cell);
        self.sparks.burst(place, Burst::EARTH);
        let Some(item) = self.soil.dig(scene, cell)? else { return Ok(()) };
        if item == SUNSTONE {
            self.sparks.burst(place, Burst::GLITTER);
        }
        self.bag.add(item);
        self.ui.signs.announce(scene, item, place)
    }
}
