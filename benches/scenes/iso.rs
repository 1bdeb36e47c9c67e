//! An isometric map whose walls and trees share a y-sort with sprites.
//!
//! Its images have mipmaps, so that the whole map does not twinkle.

use tilestage::{
    Container, DVec2, Grid, Handle, Pixels, Result, Sampling, Scene, SheetGrid, Sort, Sprite, Tile,
    TileLayer, TileRect, Vec2, View, ivec2, vec2,
};

use crate::args::Args;
use crate::rng::Rng;
use crate::{SIZE, Script, art};

const GRID: Grid = Grid::isometric(64.0, 32.0);

/// 16 tiles of 64 x `height`: a diamond, drawn out upward into a block.
fn blocks(height: u32, shades: u32) -> Pixels {
    Pixels::from_fn(1024, height, |x, y| {
        let from_middle = (2 * (x % 64)).abs_diff(63) / 4;
        let [r, g, b, _] = art::cell_color(shades + x / 64, 0);
        let light = if y + from_middle < 32 { 4 } else { 2 + x % 64 / 32 };
        let shade = |value: u8| (u32::from(value) * light / 4) as u8;
        if (from_middle..height - from_middle).contains(&y) {
            [shade(r), shade(g), shade(b), 255]
        } else {
            [0; 4]
        }
    })
}

/// Adds the map, and returns its sprites.
fn add_map(scene: &mut Scene, n: u32, rng: &mut Rng) -> Result<Vec<Handle<Sprite>>> {
    let (assets, root) = (scene.assets().clone(), scene.root());
    let add_image = |pixels| {
        let image = assets.add_image(pixels)?;
        assets.set_sampling(image, Sampling::NEAREST.with_mipmaps()).map(|()| image)
    };
    let ground = assets.add_tile_set(add_image(blocks(32, 160))?, SheetGrid::new(64, 32))?;
    let tall = assets.add_tile_set(add_image(blocks(96, 64))?, SheetGrid::new(64, 96))?;
    let ground = scene.add(root, TileLayer::new(GRID, [ground]))?;
    let sorted = scene.add(root, Container::new().sort(Sort::Y))?;
    let mut sparse = || scene.add(sorted, TileLayer::new(GRID, [tall]).joins_sort(true));
    let layers = [(ground, 1), (sparse()?, 40), (sparse()?, 40)];

    let mut row = vec![Tile::EMPTY; n as usize];
    for (layer, one_in) in layers {
        for y in 0..n {
            row.fill_with(|| {
                if rng.below(one_in) == 0 { Tile::new(rng.below(16)) } else { Tile::EMPTY }
            });
            scene.get_mut(layer)?.copy_tiles(TileRect::new(0, y as i32, n, 1), &row)?;
        }
    }
    let frames = assets.add_grid(add_image(art::sheet(0, true))?, art::CELLS)?;
    let add_sprite = |_| {
        let foot = GRID.cell_center(ivec2(rng.below(n) as i32, rng.below(n) as i32)).as_vec2()
            + rng.step();
        let sprite =
            Sprite::new(frames[rng.below(256) as usize]).anchor(0.5, 1.0).scale(vec2(1.5, 3.0));
        scene.add(sorted, sprite.position(foot))
    };
    (0..u64::from(n).pow(2) / 40).map(add_sprite).collect()
}

fn middle(n: u32) -> DVec2 {
    DVec2::Y * 16.0 * f64::from(n)
}

/// `iso`: the map is seen at every zoom.
pub struct Sweep {
    middle: DVec2,
    far_zoom: f64,
    frames: u32,
}

impl Sweep {
    pub fn new(scene: &mut Scene, args: &Args, rng: &mut Rng) -> Result<Self> {
        let n = args.n;
        add_map(scene, n, rng)?;
        let far_zoom = (f64::from(SIZE.x) / (64.0 * f64::from(n))).min(2.0);
        Ok(Self { middle: middle(n), far_zoom, frames: args.warmup + args.frames })
    }
}

impl Script for Sweep {
    fn view(&self, scene: &Scene, frame: u32) -> View {
        let zoom = 2.0 * (self.far_zoom / 2.0).powf(f64::from(frame) / f64::from(self.frames));
        View::of(scene.root(), SIZE).centered_on(self.middle).zoomed(zoom)
    }
}

/// `iso-walk`: every sprite walks in a straight line, in front of walls and behind them.
pub struct Walk {
    middle: DVec2,
    actors: Vec<(Handle<Sprite>, Vec2)>,
}

impl Walk {
    pub fn new(scene: &mut Scene, n: u32, rng: &mut Rng) -> Result<Self> {
        let actors = add_map(scene, n, rng)?.into_iter().map(|actor| (actor, rng.step() / 2.0));
        Ok(Self { middle: middle(n), actors: actors.collect() })
    }
}

impl Script for Walk {
    fn camera(&self, _frame: u32) -> (DVec2, f64) {
        (self.middle, 1.0)
    }

    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        self.actors.iter().try_for_each(|&(actor, step)| scene.get_mut(actor)?.translate(step))
    }
}
