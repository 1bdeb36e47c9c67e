//! How a game tests what its frames cost, with no GPU and no image file.
//!
//! Each function below could be a `#[test]` of the game's own. With `--png PATH` the scene is also
//! drawn, which does need a GPU.

mod common;

use tilestage::{
    Assets, Barrier, Color, CustomDraw, Gpu, Handle, Instruction, NextFrame, NineSliceSprite,
    Offscreen, PixelSnap, Pixels, Recorder, Renderer, RepeatingSprite, Result, RetainedContainer,
    Scene, Sprite, Target, View, vec2,
};

const SIZE: (u32, u32) = (640, 360);

struct Game {
    scene: Scene,
    world: Handle<RetainedContainer>,
    hero: Handle<Sprite>,
    panel: Handle<RetainedContainer>,
}

impl Game {
    fn new() -> Result<Self> {
        // Images made in memory stand in for the game's art.
        let assets = Assets::new();
        let tile = assets.add_image(Pixels::from_fn(16, 16, |x, y| {
            if x % 15 == 0 || y % 15 == 0 { [200, 200, 200, 255] } else { [255; 4] }
        }))?;
        let mut scene = Scene::new(&assets);

        let world = scene.add(scene.root(), RetainedContainer::new().snap(PixelSnap::Geometry))?;
        scene.add(
            world,
            RepeatingSprite::new(tile).size(2000.0, 2000.0).tint(Color::hex(0x5a9a4e)),
        )?;
        for index in 0..1000 {
            let (x, y) = (index % 40 * 48 + index / 40 % 2 * 16, index / 40 * 64 + 16);
            scene
                .add(world, Sprite::new(tile).at(x as f32, y as f32).tint(Color::hex(0x2c5a38)))?;
        }
        let hero =
            scene.add(world, Sprite::new(tile).at(312.0, 172.0).tint(Color::hex(0xffd040)))?;

        let panel = scene.add(scene.root(), RetainedContainer::new().at(16.0, 300.0))?;
        scene.add(panel, NineSliceSprite::new(tile).slices(4.0).size(88.0, 40.0))?;
        for x in [12.0, 36.0, 60.0] {
            scene.add(panel, Sprite::new(tile).at(x, 12.0).tint(Color::hex(0xe04848)))?;
        }
        Ok(Self { scene, world, hero, panel })
    }

    fn view(&self) -> View {
        View::of(self.scene.root(), SIZE)
    }
}

fn only_the_games_own_draw_code_splits_a_recording() -> Result<()> {
    let Game { mut scene, world, .. } = Game::new()?;
    assert!(scene.recordability(world)?.is_recordable());

    let water = scene.insert(world, 1, CustomDraw::new(0))?;
    let recordability = scene.recordability(world)?;
    assert_eq!(recordability.barriers(), [(water.any(), Barrier::CustomDraw)]);
    println!("with water, the world is {recordability}");
    Ok(())
}

fn the_panel_is_one_draw() -> Result<()> {
    let Game { mut scene, panel, .. } = Game::new()?;
    let set = Recorder::new().instruction_set(&mut scene, panel)?;
    assert_eq!(set.instructions(), [Instruction::Quads { records: 0..4, texture: None }]);
    print!("the panel's instructions:\n{set}");
    Ok(())
}

fn a_frame_costs_what_changed() -> Result<()> {
    let game = Game::new()?;
    let (view, Game { mut scene, hero, panel, .. }) = (game.view(), game);
    let mut recorder = Recorder::new();
    println!("first frame: {}", recorder.record(&mut scene, &[view])?);

    let stats = recorder.record(&mut scene, &[view.centered_on((900.5, 700.0)).zoomed(1.7)])?;
    assert_eq!((stats.records_patched, stats.rows_patched, stats.recordings), (0, 0, 0));
    println!("pan and zoom: {stats}");

    scene.get_mut(hero)?.translate(vec2(0.4, 0.0))?;
    let stats = recorder.record(&mut scene, &[view])?;
    assert_eq!((stats.records_patched, stats.rows_patched, stats.recordings), (1, 0, 0));
    println!("the hero walks: {stats}");

    scene.get_mut(panel)?.set_opacity(0.5)?;
    let stats = recorder.record(&mut scene, &[view])?;
    assert_eq!((stats.records_patched, stats.rows_patched, stats.recordings), (0, 1, 0));
    println!("the panel fades: {stats}");

    // A value that is already set is no edit, so an idle game need not draw at all.
    scene.get_mut(panel)?.set_opacity(0.5)?;
    assert_eq!(recorder.next_frame(&scene), NextFrame::Never);
    Ok(())
}

fn main() -> common::Outcome {
    let arguments = common::Arguments::parse()?;
    only_the_games_own_draw_code_splits_a_recording()?;
    the_panel_is_one_draw()?;
    a_frame_costs_what_changed()?;

    if let Some(path) = arguments.png {
        let (gpu, mut game) = (Gpu::headless()?, Game::new()?);
        let (offscreen, view) = (Offscreen::new(&gpu, SIZE, Target::default())?, game.view());
        offscreen.draw(&mut Renderer::new(&gpu), &mut game.scene, &[view])?;
        offscreen.read()?.save_png(&path)?;
        println!("saved {}", path.display());
    }
    Ok(())
}
