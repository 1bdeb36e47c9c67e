//! The sprite scenes.

use tilestage::{DVec2, Frame, Handle, Result, Scene, Sort, Sprite, Vec2, View, vec2};

use crate::args::Args;
use crate::rng::{Picker, Rng};
use crate::{MIDDLE, Script, art};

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
        let (area, home) = if name == "world" {
            (Vec2::splat(side as f32), DVec2::splat(side / 2.0))
        } else {
            (vec2(1904.0, 1064.0), MIDDLE)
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
            frames,
            sprites,
            positions,
            picker: Picker::new(n),
            rolled: Vec::new(),
        })
    }
}

impl Script for Crowd {
    fn camera(&self) -> (DVec2, f64) {
        (self.home, 1.0)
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
                for (position, velocity) in self.positions.iter_mut().zip(velocities) {
                    let moved = *position + *velocity;
                    *position = moved.max(Vec2::ZERO).min(area);
                    *velocity = Vec2::select(position.cmpne(moved), -*velocity, *velocity);
                }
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
