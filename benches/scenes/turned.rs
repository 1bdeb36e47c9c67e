//! Scenes of rotated sprites: side by side, and in deep trees.

use std::f32::consts::TAU;

use tilestage::{Handle, Result, Scene, Sprite, SpriteData, Vec2};

use crate::args::Args;
use crate::rng::Rng;
use crate::steps::Steps;
use crate::{AREA, Script, art};

/// `rotated` and `spinning`.
pub struct Tops {
    is_spinning: bool,
    sprites: Vec<Handle<Sprite>>,
    angles: Vec<f32>,
    spins: Vec<f32>,
}

impl Tops {
    pub fn new(scene: &mut Scene, args: &Args, rng: &mut Rng) -> Result<Self> {
        let cells = art::sprite_frames(scene.assets(), 0)?;
        let (mut sprites, mut angles, mut spins) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..args.n {
            let (position, cell) = (rng.point(AREA), cells[rng.below(256) as usize]);
            let (angle, scale) = (rng.unit() * TAU, rng.point(Vec2::ONE) + 0.5);
            let sprite = Sprite::new(cell).anchor(0.5, 0.5).rotation(angle).scale(scale);
            sprites.push(scene.add(scene.root(), sprite.position(position))?);
            angles.push(angle);
            spins.push((rng.unit() - 0.5) / 4.0);
        }
        Ok(Self { is_spinning: args.scene == "spinning", sprites, angles, spins })
    }
}

impl Script for Tops {
    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        if !self.is_spinning {
            return Ok(());
        }
        self.angles.iter_mut().zip(&self.spins).for_each(|(angle, spin)| *angle += spin);
        let data = SpriteData { rotations: Some(&self.angles), ..Default::default() };
        scene.sync_sprites(&self.sprites, data)
    }
}

/// `deep`: trees of 64 sprites, each a spine of 32 with a leaf at every joint.
pub fn trees(scene: &mut Scene, n: u32, rng: &mut Rng) -> Result<Steps<Sprite>> {
    let cells = art::sprite_frames(scene.assets(), 0)?;
    let mut sprites: Vec<Handle<Sprite>> = Vec::new();
    for index in 0..n as usize {
        let (parent, position) = if index % 64 == 0 {
            (scene.root().any(), rng.point(AREA))
        } else {
            (sprites[(index - 1) / 2 * 2].any(), rng.step() * 4.0)
        };
        let sprite = Sprite::new(cells[rng.below(256) as usize]).rotation(rng.unit() - 0.5);
        sprites.push(scene.add(parent, sprite.position(position))?);
    }
    Ok(Steps::new(sprites))
}
