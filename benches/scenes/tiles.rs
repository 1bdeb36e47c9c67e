//! `tiles` and `tiles-far`: an orthogonal map of four layers.

use tilestage::{
    DVec2, Grid, Handle, IVec2, Result, Scene, Tile, TileLayer, TileRect, View, ivec2,
};

use crate::args::Args;
use crate::rng::Rng;
use crate::{MIDDLE, Script, art};

pub struct Map {
    side: u32,
    is_far: bool,
    layers: Vec<Handle<TileLayer>>,
    edits: Vec<(usize, IVec2, Tile)>,
}

fn tile(layer: usize, rng: &mut Rng) -> Tile {
    if layer == 0 || rng.below(4) == 0 { Tile::new(rng.below(256)) } else { Tile::EMPTY }
}

impl Map {
    pub fn new(scene: &mut Scene, args: &Args, rng: &mut Rng) -> Result<Self> {
        let set = scene
            .assets()
            .add_tile_set(scene.assets().add_image(art::sheet(0, false))?, art::CELLS)?;
        let (mut layers, mut row) = (Vec::new(), vec![Tile::EMPTY; args.n as usize]);
        for index in 0..4 {
            let layer =
                scene.add(scene.root(), TileLayer::new(Grid::orthogonal(16.0, 16.0), [set]))?;
            for y in 0..args.n {
                row.fill_with(|| tile(index, rng));
                scene.get_mut(layer)?.copy_tiles(TileRect::new(0, y as i32, args.n, 1), &row)?;
            }
            layers.push(layer);
        }
        Ok(Self { side: args.n, is_far: args.scene == "tiles-far", layers, edits: Vec::new() })
    }
}

impl Script for Map {
    fn camera(&self, _frame: u32) -> (DVec2, f64) {
        let pixels = 16.0 * f64::from(self.side);
        (DVec2::splat(pixels / 2.0), if self.is_far { (1080.0 / pixels).min(1.0) } else { 1.0 })
    }

    fn roll(&mut self, rng: &mut Rng, view: &View) {
        let (center, side) = (view.center.unwrap_or_default(), IVec2::splat(self.side as i32));
        let first = ((center - MIDDLE) / 16.0).floor().as_ivec2().clamp(IVec2::ZERO, side - 1);
        let count = (((center + MIDDLE) / 16.0).ceil().as_ivec2().min(side) - first).as_uvec2();
        self.edits.clear();
        for _ in 0..if self.is_far { 0 } else { 100 } {
            let layer = rng.below(4) as usize;
            let cell = first + ivec2(rng.below(count.x) as i32, rng.below(count.y) as i32);
            self.edits.push((layer, cell, tile(layer, rng)));
        }
    }

    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        self.edits.iter().try_for_each(|&(layer, cell, tile)| {
            scene.get_mut(self.layers[layer])?.set_tile(cell, tile)
        })
    }
}
