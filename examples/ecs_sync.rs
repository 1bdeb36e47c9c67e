//! An entity system (hecs) drives 100,000 animated sprites through the bulk calls.
//!
//! The game's components are the truth. Each frame hands their positions to the scene in one call,
//! and new animations only for those that turned. Frames advance on the GPU.
//!
//! `cargo run --release --example ecs_sync -- [--png PATH]`

mod common;

use std::time::Duration;

use tilestage::formats::atlas::Atlas;
use tilestage::{
    Assets, Color, Frame, FreeCamera, Handle, Scene, Sprite, SpriteData, Vec2, Window, vec2,
};

const COUNT: usize = 100_000;
const FIELD: Vec2 = vec2(8000.0, 4500.0);
const PEOPLE: [&str; 3] = ["hero", "farmer", "maid"];

struct Position(Vec2);
struct Velocity(Vec2);
/// Its animations for going up and for going down.
struct Walks([Frame; 2]);

impl Walks {
    fn along(&self, velocity: Vec2) -> Frame {
        self.0[usize::from(velocity.y > 0.0)]
    }
}

fn main() -> common::Outcome {
    common::start(show)
}

fn show() -> common::Outcome {
    let assets = Assets::new();
    let (mut scene, mut world) = (Scene::new(&assets), hecs::World::new());
    spawn(&mut scene, &mut world, &walks(&assets)?)?;

    // Kept from frame to frame, so that syncing allocates nothing.
    let (mut turned, mut frames) = (Vec::new(), Vec::new());
    let (mut sprites, mut positions) = (Vec::new(), Vec::new());
    let mut camera = FreeCamera { center: (FIELD / 2.0).into(), ..FreeCamera::default() };
    let window =
        Window::new("100,000 entities: drag to pan, scroll to zoom").clear(Color::hex(0x4d8a45));
    common::run(window, &mut scene, |scene, tick| {
        let movers = world.query_mut::<(&mut Position, &mut Velocity, &Walks, &Handle<Sprite>)>();
        for (Position(position), Velocity(velocity), walks, &sprite) in movers {
            let moved = *position + *velocity * tick.dt.as_secs_f32();
            *position = moved.clamp(Vec2::ZERO, FIELD);
            if *position != moved {
                *velocity = Vec2::select(position.cmpne(moved), -*velocity, *velocity);
                turned.push(sprite);
                frames.push(walks.along(*velocity));
            }
            sprites.push(sprite);
            positions.push(*position);
        }
        scene.set_positions(&sprites, &positions)?;
        scene.sync_sprites(&turned, SpriteData { frames: Some(&frames), ..Default::default() })?;
        [&mut sprites, &mut turned].into_iter().for_each(Vec::clear);
        positions.clear();
        frames.clear();

        let view = tick.view(scene.root());
        camera.steer(tick, view);
        tick.show(camera.aim(view));
        Ok(())
    })
}

fn spawn(
    scene: &mut Scene,
    world: &mut hecs::World,
    walks: &[[Frame; 2]],
) -> tilestage::Result<()> {
    let mut seed = 1u64;
    let mut random = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 40) as f32 / (1 << 24) as f32
    };
    let mut walker = |index: usize| {
        let velocity =
            Vec2::from_angle(random() * std::f32::consts::TAU) * (12.0 + random() * 24.0);
        (
            Position(vec2(random(), random()) * FIELD),
            Velocity(velocity),
            Walks(walks[index % walks.len()]),
        )
    };
    let walkers: Vec<_> = (0..COUNT).map(&mut walker).collect();
    let sprites = walkers.iter().zip(0..).map(|((position, Velocity(velocity), walks), index)| {
        let sprite = Sprite::new(walks.along(*velocity)).position(position.0);
        sprite.speed(velocity.length() / 24.0).playing_from(Duration::from_millis(index * 37))
    });
    let sprites = scene.add_many(scene.root(), sprites)?;
    let entities = walkers.into_iter().zip(sprites).map(|((a, b, c), sprite)| (a, b, c, sprite));
    world.spawn_batch(entities);
    Ok(())
}

fn walks(assets: &Assets) -> common::Outcome<Vec<[Frame; 2]>> {
    let atlas = Atlas::load_with(assets, common::files(), common::asset("people.json"))?;
    let walk = |name: &str, way: &str| atlas.playable(&format!("{name}/walk/{way}"));
    PEOPLE.iter().map(|name| Ok([walk(name, "up")?, walk(name, "down")?])).collect()
}
