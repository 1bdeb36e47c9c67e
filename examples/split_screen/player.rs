//! A player, their name tag, their mark on the minimap and their camera.

use tilestage::winit::keyboard::KeyCode::{self, *};
use tilestage::{
    Audience, Color, Container, Follow, Handle, Rect, Result, Scene, Text, Tick, Vec2, View, vec2,
};

use crate::common::Outcome;
use crate::island::{Action, Island, MINIMAP, NEAR, Walker};
use crate::theme::INK;

/// In map pixels a second.
const SPEED: f32 = 70.0;

pub struct Who {
    pub name: &'static str,
    pub color: Color,
    pub hint: &'static str,
    start: Vec2,
    /// Up, left, down and right.
    keys: [KeyCode; 4],
}

pub static PLAYERS: [Who; 2] = [
    Who {
        name: "Wren",
        color: Color::hex(0xffd166),
        hint: "W A S D",
        start: vec2(440.0, 450.0),
        keys: [KeyW, KeyA, KeyS, KeyD],
    },
    Who {
        name: "Orin",
        color: Color::hex(0xff9de2),
        hint: "Arrow keys",
        start: vec2(740.0, 470.0),
        keys: [ArrowUp, ArrowLeft, ArrowDown, ArrowRight],
    },
];

pub struct Player {
    who: &'static Who,
    walker: Walker,
    /// Holds the tag and the mark, above the trees that the walker goes behind.
    signs: Handle<Container>,
    camera: Follow,
    zoom: f64,
}

impl Player {
    pub fn new(scene: &mut Scene, island: &mut Island, who: &'static Who) -> Outcome<Self> {
        let world = island.nodes.root;
        let mut walker = island.take(who.name)?;
        walker.position = who.start;
        let signs = scene.add(world, Container::new().z_index(1000).snap_root(true))?;
        let name =
            Text::new(who.name).font_size(15.0).weight(700).color(who.color).outline(2.0, INK);
        let name = name.anchor(0.5, 1.0).at(0.0, -21.0);
        scene.add(signs, name.fixed_size(true).audience(Audience::layers(NEAR)))?;
        let mark =
            Text::new("●").font_size(16.0).color(who.color).outline(2.0, INK).anchor(0.5, 0.5);
        scene.add(signs, mark.fixed_size(true).audience(Audience::layers(MINIMAP)))?;

        let camera = Follow::new(who.start).with_dead_zone((16.0, 12.0));
        Ok(Self { who, walker, signs, camera, zoom: 3.0 })
    }

    /// Moves the player within `bounds`, and points `view` at them.
    pub fn update(
        &mut self,
        scene: &mut Scene,
        tick: &Tick,
        view: View,
        bounds: Rect,
    ) -> Result<View> {
        let [up, left, down, right] = self.who.keys.map(|key| f32::from(tick.input.key_down(key)));
        let (walker, mut action) = (&mut self.walker, Action::Stand);
        if let Some(heading) = vec2(right - left, down - up).try_normalize() {
            let step = heading * SPEED * tick.dt.as_secs_f32();
            walker.position = (walker.position + step).clamp(bounds.min, bounds.max);
            (walker.heading, action) = (heading, Action::Walk);
        }
        walker.show(scene, action)?;
        scene.get_mut(self.signs)?.set_position(walker.position)?;

        let columns = view.viewport.x as f32..view.viewport.end().x as f32;
        if tick.input.cursor().is_some_and(|cursor| columns.contains(&cursor.x)) {
            self.zoom = (self.zoom * 1.2_f64.powf(tick.input.scroll().y.into())).clamp(1.0, 8.0);
        }
        self.camera.update(self.walker.position, tick.dt)?;
        Ok(self.camera.aim(view.zoomed(self.zoom)).clamped(bounds))
    }
}
