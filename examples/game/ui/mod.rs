//! The interface. It has a root and a view of its own, so the camera and the night leave it alone.

mod dialogue;
mod hud;
mod inventory;
mod minimap;
mod signs;
mod skin;

use tilestage::{Handle, Result, Scene, UVec2, Vec2, View, vec2};

use crate::common::Outcome;
use crate::game::Game;
use crate::island::Island;
use dialogue::Dialogue;
use hud::Hud;
use inventory::Inventory;
use minimap::Minimap;
use signs::Signs;
use skin::Skin;

pub struct Ui {
    pub dialogue: Dialogue,
    pub inventory: Inventory,
    pub signs: Signs,
    hud: Hud,
    minimap: Minimap,
    skin: Skin,
}

impl Ui {
    pub fn new(scene: &mut Scene, island: &Island, sunstones: usize) -> Outcome<Self> {
        let mut skin = Skin::load(scene)?;
        Ok(Self {
            signs: Signs::new(scene, &skin, island)?,
            hud: Hud::new(scene, &mut skin, sunstones)?,
            minimap: Minimap::new(scene, &mut skin, island, sunstones)?,
            dialogue: Dialogue::new(scene, &mut skin)?,
            inventory: Inventory::new(scene, &mut skin)?,
            skin,
        })
    }

    /// Makes it show the state of the game.
    pub fn show(&self, scene: &mut Scene, game: &Game) -> Result<()> {
        self.hud.show(scene, game)?;
        self.signs.show(scene, game)?;
        self.minimap.show(scene, game)
    }

    /// Fits it to a window of `size` pixels, and returns its view and the minimap's.
    pub fn lay_out(&self, scene: &mut Scene, size: UVec2) -> Result<[View; 2]> {
        let zoom = (size.as_vec2() / vec2(480.0, 330.0)).min_element().floor().max(1.0);
        let view = View::of(self.skin.root, size).zoomed(zoom.into());
        self.skin.pin_panels(scene, view.world_bounds())?;
        Ok([view, self.minimap.view(scene, &view)?])
    }
}

/// Shows a mark at a position, or hides it.
fn place<T>(scene: &mut Scene, mark: Handle<T>, position: Option<Vec2>) -> Result<()> {
    let mut mark = scene.get_mut(mark)?;
    mark.set_visible(position.is_some());
    position.map_or(Ok(()), |position| mark.set_position(position))
}
