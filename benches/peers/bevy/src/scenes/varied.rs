//! Sprites that are turned, nested, animated, translucent or each of its own image.

use std::f32::consts::TAU;

use bevy::{prelude::*, sprite::Anchor};

use super::{
    Content, Kind, View, place,
    sprites::{AREA, random_step},
};
use crate::{
    args::Args,
    rng::{Picker, Rng},
    textures::{self, CELL, CELLS},
};

const TREE: usize = 64;
const CLIP_CELLS: u32 = 8;
const CELL_MS: u32 = 125;
const FRAME_MS: u32 = 16;

/// Clockwise radians, and their change per frame.
#[derive(Component)]
struct Spin {
    angle: f32,
    speed: f32,
}

#[derive(Component)]
struct Clip {
    first: u32,
    ms: u32,
}

impl Clip {
    fn cell(&self) -> u32 {
        self.first + self.ms / CELL_MS % CLIP_CELLS
    }

    /// Plays one frame's time, and returns the new cell if there is one.
    fn advance(&mut self) -> Option<u32> {
        let old = self.cell();
        self.ms += FRAME_MS;
        Some(self.cell()).filter(|&cell| cell != old)
    }
}

/// Spawns `Sprite`s, or `SpriteMesh`es if it has a layout.
struct Maker {
    atlas: Handle<Image>,
    mesh_layout: Option<Handle<TextureAtlasLayout>>,
}

impl Maker {
    fn sprite(&self, cell: u32) -> Sprite {
        Sprite {
            image: self.atlas.clone(),
            rect: Some(textures::cell_rect(cell, CELL)),
            ..default()
        }
    }

    fn cell(&self, world: &mut World, cell: u32, rest: impl Bundle) -> Entity {
        let Some(layout) = self.mesh_layout.clone() else {
            return world.spawn((self.sprite(cell), rest)).id();
        };
        let index = cell as usize;
        let mesh = SpriteMesh::from_atlas_image(self.atlas.clone(), TextureAtlas { layout, index });
        world.spawn((mesh, rest)).id()
    }

    fn image(&self, world: &mut World, image: Image, rest: impl Bundle) -> Entity {
        let image = world.add_asset(image);
        match self.mesh_layout {
            Some(_) => world.spawn((SpriteMesh::from_image(image), rest)).id(),
            None => world.spawn((Sprite::from_image(image), rest)).id(),
        }
    }

    /// Spawns the sprite that comes after `earlier`.
    fn next(&self, world: &mut World, rng: &mut Rng, kind: Kind, earlier: &[Entity]) -> Entity {
        let index = earlier.len();
        let parent = (kind == Kind::Deep && index % TREE != 0).then(|| (index - 1) / 2 * 2);
        let area = match kind {
            Kind::Translucent => Vec2::new(1664.0, 824.0),
            _ => AREA,
        };
        let at = match parent {
            Some(parent) => place(random_step(rng) * 4.0, (index - parent) as f32),
            None => place(Vec2::new(rng.unit(), rng.unit()) * area, index as f32),
        };
        let (cell, corner) = (rng.below(CELLS), Anchor::TOP_LEFT);
        match kind {
            Kind::Animated => {
                let clip = Clip {
                    first: cell / CLIP_CELLS * CLIP_CELLS,
                    ms: rng.below(1000),
                };
                self.cell(world, clip.cell(), (corner, at, clip))
            }
            Kind::Translucent => {
                let sprite = Sprite {
                    custom_size: Some(Vec2::splat(256.0)),
                    color: Color::WHITE.with_alpha(0.25),
                    ..self.sprite(cell)
                };
                world.spawn((sprite, corner, at)).id()
            }
            Kind::Images => {
                let size = UVec2::new(rng.below(57), rng.below(57)) + 8;
                let image = textures::filled(size, index as u32, cell);
                self.image(world, image, (corner, at))
            }
            Kind::Deep => {
                let rest = (corner, at.with_rotation(clockwise(rng.unit() - 0.5)));
                match parent {
                    Some(parent) => self.cell(world, cell, (rest, ChildOf(earlier[parent]))),
                    None => self.cell(world, cell, rest),
                }
            }
            _ => {
                let angle = rng.unit() * TAU;
                let scale = Vec2::new(rng.unit(), rng.unit()) + 0.5;
                let speed = (rng.unit() - 0.5) / 4.0;
                let at = at.with_rotation(clockwise(angle));
                let at = at.with_scale(scale.extend(1.0));
                self.cell(world, cell, (Anchor::CENTER, at, Spin { angle, speed }))
            }
        }
    }
}

fn clockwise(angle: f32) -> Quat {
    Quat::from_rotation_z(-angle)
}

pub struct Varied {
    kind: Kind,
    entities: Vec<Entity>,
    picker: Picker,
    transforms: QueryState<&'static mut Transform>,
    spinners: QueryState<(&'static mut Transform, &'static mut Spin)>,
    sprites: QueryState<(&'static mut Sprite, &'static mut Clip)>,
    meshes: QueryState<(&'static mut SpriteMesh, &'static mut Clip)>,
}

impl Varied {
    pub fn spawn(world: &mut World, rng: &mut Rng, args: &Args) -> Self {
        let maker = Maker {
            atlas: world.add_asset(textures::sprite_atlas(0)),
            mesh_layout: args.sprite_mesh.then(|| world.add_asset(textures::layout())),
        };
        let mut entities = Vec::new();
        for _ in 0..args.n {
            entities.push(maker.next(world, rng, args.scene, &entities));
        }
        Self {
            kind: args.scene,
            entities,
            picker: Picker::new(args.n),
            transforms: world.query(),
            spinners: world.query(),
            sprites: world.query(),
            meshes: world.query(),
        }
    }

    fn spin(&mut self, world: &mut World) {
        self.spinners
            .par_iter_mut(world)
            .for_each(|(mut transform, mut spin)| {
                spin.angle += spin.speed;
                transform.rotation = clockwise(spin.angle);
            });
    }

    /// Touches a sprite only when its cell changes.
    fn animate(&mut self, world: &mut World) {
        for (mut sprite, mut clip) in self.sprites.iter_mut(world) {
            if let Some(cell) = clip.advance() {
                sprite.rect = Some(textures::cell_rect(cell, CELL));
            }
        }
        for (mut mesh, mut clip) in self.meshes.iter_mut(world) {
            if let Some(cell) = clip.advance()
                && let Some(atlas) = &mut mesh.texture_atlas
            {
                atlas.index = cell as usize;
            }
        }
    }

    fn bend(&mut self, world: &mut World, rng: &mut Rng) {
        let mut transforms = self.transforms.query_mut(world);
        for &index in self.picker.pick(rng, self.entities.len() as u32 / 100) {
            let entity = self.entities[index as usize];
            let mut transform = transforms.get_mut(entity).expect("live sprite");
            transform.translation += place(random_step(rng), 0.0).translation;
        }
    }
}

impl Content for Varied {
    fn step(&mut self, world: &mut World, rng: &mut Rng, _: View) {
        match self.kind {
            Kind::Spinning => self.spin(world),
            Kind::Animated => self.animate(world),
            Kind::Deep => self.bend(world, rng),
            _ => {}
        }
    }
}
