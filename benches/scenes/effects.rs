//! `effects`: many small groups in front of a large one.

use tilestage::{
    Color, Container, Effect, Frame, Handle, Outline, Result, Scene, Shadow, Sprite, View, vec2,
};

use crate::rng::{Picker, Rng};
use crate::{AREA, Script, art};

/// Each frame, ten of them show another cell.
pub struct Badges {
    cells: Vec<Frame>,
    sprites: Vec<Handle<Sprite>>,
    picker: Picker,
    changes: Vec<(usize, Frame)>,
}

impl Badges {
    pub fn new(scene: &mut Scene, n: u32, rng: &mut Rng) -> Result<Self> {
        let cells = art::sprite_frames(scene.assets(), 0)?;
        let mut sprite = || Sprite::new(cells[rng.below(256) as usize]).position(rng.point(AREA));
        let backdrop = scene.add(scene.root(), Container::new().effect(Effect::Blur(16.0)))?;
        scene.add_many(backdrop, (0..2000).map(|_| sprite().size(64.0, 64.0)))?;

        let outline = Outline::new(2.0, Color::WHITE);
        let shadow = Shadow::new(vec2(3.0, 3.0), 4.0, Color::BLACK);
        let badges = (0..n).map(|index| {
            if index % 2 == 0 { sprite().effect(outline) } else { sprite().effect(shadow) }
        });
        let sprites = scene.add_many(scene.root(), badges)?;
        Ok(Self { cells, sprites, picker: Picker::new(n), changes: Vec::new() })
    }
}

impl Script for Badges {
    fn roll(&mut self, rng: &mut Rng, _view: &View) {
        let picked = self.picker.pick(rng, 10);
        self.changes.clear();
        self.changes.extend(picked.map(|index| (index, self.cells[rng.below(256) as usize])));
    }

    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        let mut changes = self.changes.iter();
        changes.try_for_each(|&(index, cell)| scene.get_mut(self.sprites[index])?.set_frame(cell))
    }
}
