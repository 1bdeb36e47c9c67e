//! The sprite scenes.

use tilestage::{
    DVec2, Frame, Handle, PixelRect, Placements, Result, Scene, Sort, Sprite, SpriteBatch, Vec2,
    View,
};

use crate::args::Args;
use crate::rng::{Picker, Rng};
use crate::{AREA, MIDDLE, Script, art};

enum Change {
    Nothing,
    /// This many sprites take a random step.
    Wander(u32),
    /// All move at these velocities.
    Bounce(Vec<Vec2>),
    Churn,
}

pub struct Crowd {
    change: Change,
    area: Vec2,
    home: DVec2,
    zooms: bool,
    frames: Vec<Frame>,
    sprites: Vec<Handle<Sprite>>,
    positions: Vec<Vec2>,
    picker: Picker,
    /// For each sprite picked in this frame: its step, or its new place and cell.
    rolled: Vec<(usize, Vec2, usize)>,
}

impl Crowd {
    pub fn new(scene: &mut Scene, args: &Args, rng: &mut Rng) -> Result<Self> {
        let (name, n, root) = (args.scene.as_str(), args.n, scene.root());
        let side = (103.68 * f64::from(n)).sqrt().round();
        let (area, home) = if matches!(name, "world" | "zoom") {
            (Vec2::splat(side as f32), DVec2::splat(side / 2.0))
        } else {
            (AREA, MIDDLE)
        };
        let atlases = if name == "textures" { 32 } else { 1 };
        let frames = (0..atlases)
            .map(|atlas| art::sprite_frames(scene.assets(), atlas))
            .collect::<Result<Vec<_>>>()?
            .concat();
        if name == "ysort" {
            scene.get_mut(root)?.set_sort(Sort::Y);
        }
        let (mut sprites, mut positions) = (Vec::new(), Vec::new());
        for index in 0..n {
            let (position, cell) = (rng.point(area), index % atlases * 256 + rng.below(256));
            sprites.push(scene.add(root, Sprite::new(frames[cell as usize]).position(position))?);
            positions.push(position);
        }
        let change = match name {
            "sparse" => Change::Wander(n / 100),
            "ysort" => Change::Wander(n / 10),
            "dynamic" => Change::Bounce((0..n).map(|_| rng.step()).collect()),
            "churn" => Change::Churn,
            _ => Change::Nothing,
        };
        Ok(Self {
            change,
            area,
            home,
            zooms: name == "zoom",
            frames,
            sprites,
            positions,
            picker: Picker::new(n),
            rolled: Vec::new(),
        })
    }
}

impl Script for Crowd {
    fn camera(&self, frame: u32) -> (DVec2, f64) {
        (self.home, if self.zooms { (1.5 * (f64::from(frame) / 10.0).sin()).exp2() } else { 1.0 })
    }

    fn roll(&mut self, rng: &mut Rng, _view: &View) {
        self.rolled.clear();
        match self.change {
            Change::Wander(count) => {
                self.rolled.extend(self.picker.pick(rng, count).map(|index| (index, rng.step(), 0)))
            }
            Change::Churn => {
                let picked = self.picker.pick(rng, 100);
                self.rolled.extend(
                    picked.map(|index| (index, rng.point(self.area), rng.below(256) as usize)),
                );
            }
            Change::Nothing | Change::Bounce(_) => {}
        }
    }

    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        let area = self.area;
        match &mut self.change {
            Change::Nothing => {}
            Change::Wander(_) => {
                for &(index, step, _) in &self.rolled {
                    let mut sprite = scene.get_mut(self.sprites[index])?;
                    // A step is shorter than the area, so this is the remainder, without a division.
                    let moved = sprite.position() + step;
                    let wrapped = Vec2::select(moved.cmpge(area), moved - area, moved);
                    sprite.set_position(Vec2::select(
                        moved.cmplt(Vec2::ZERO),
                        moved + area,
                        wrapped,
                    ))?;
                }
            }
            Change::Bounce(velocities) => {
                bounce(&mut self.positions, velocities);
                scene.set_positions(&self.sprites, &self.positions)?;
            }
            Change::Churn => {
                for &(index, position, cell) in &self.rolled {
                    scene.remove(self.sprites[index])?;
                    self.sprites[index] = scene
                        .add(scene.root(), Sprite::new(self.frames[cell]).position(position))?;
                }
            }
        }
        Ok(())
    }
}

fn bounce(positions: &mut [Vec2], velocities: &mut [Vec2]) {
    for (position, velocity) in positions.iter_mut().zip(velocities) {
        let moved = *position + *velocity;
        *position = moved.max(Vec2::ZERO).min(AREA);
        *velocity = Vec2::select(position.cmpne(moved), -*velocity, *velocity);
    }
}

/// `batch`: the picture of `dynamic`, from one node.
pub struct Particles {
    batch: Handle<SpriteBatch>,
    sources: Vec<PixelRect>,
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
}

impl Particles {
    pub fn new(scene: &mut Scene, n: u32, rng: &mut Rng) -> Result<Self> {
        let image = scene.assets().add_image(art::sheet(0, true))?;
        let source = |cell: u32| PixelRect::new(cell % 16 * 16, cell / 16 * 16, 16, 16);
        let (positions, sources) =
            (0..n).map(|_| (rng.point(AREA), source(rng.below(256)))).unzip();
        let velocities = (0..n).map(|_| rng.step()).collect();
        let batch = scene.add(scene.root(), SpriteBatch::new(image))?;
        let particles = Self { batch, sources, positions, velocities };
        particles.refill(scene).map(|()| particles)
    }

    fn refill(&self, scene: &mut Scene) -> Result<()> {
        let placements = Placements::Positions(&self.positions);
        scene.get_mut(self.batch)?.refill(placements, Some(&self.sources), None)
    }
}

impl Script for Particles {
    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        bounce(&mut self.positions, &mut self.velocities);
        self.refill(scene)
    }
}
