//! Ground that can be dug, and what is buried in it.
//!
//! A tile's class is `soft` or `hard`, and the highest tile with a class decides for its cell. The
//! property `holds` names an item. Digging sets one cell of a layer, which uploads one row of it.

use std::collections::HashMap;

use tilestage::{Color, Grid, Handle, IVec2, Light, Result, Scene, Tile, TileLayer, Vec2, ivec2};

use crate::common::Outcome;
use crate::daylight::Daylight;
use crate::island::{Island, Walker};
use crate::items::{Item, SUNSTONE};
use crate::walls::Walls;

/// How far the spade reaches, in map pixels.
const REACH: f32 = 11.0;

pub struct Soil {
    /// The cells that can still be dug, with what each holds.
    cells: HashMap<IVec2, Option<Item>>,
    /// The sunstones that are still buried, each with the glow that it gives at night.
    sunstones: Vec<(IVec2, Handle<Light>)>,
    grid: Grid,
    details: Handle<TileLayer>,
    hole: Tile,
}

impl Soil {
    pub fn new(scene: &mut Scene, island: &Island, daylight: &Daylight) -> Outcome<Self> {
        let (Island { map, nodes, .. }, grid) = (island, island.map.grid());
        let (mut cells, mut sunstones) = (HashMap::new(), Vec::new());
        for (cell, gid) in
            map.all_layers().filter_map(|layer| layer.tiles()).flat_map(|t| t.cells())
        {
            let Some(tile) = map.tile(gid).and_then(|tile| map.tile_data(tile)) else { continue };
            let holds = tile.properties.get("holds").and_then(|name| Item::named(name.as_str()?));
            if holds == Some(SUNSTONE) {
                let glow = Light::point(Color::hex(0xffd040), 36.0).intensity(2.0);
                let glow = glow.position(grid.cell_center(cell).as_vec2());
                sunstones.push((cell, scene.add(daylight.lamps, glow)?));
            }
            match tile.class.as_str() {
                "soft" => cells.insert(cell, holds),
                "hard" => cells.remove(&cell),
                _ => None,
            };
        }
        let hole = map.tilesets[0].tiles.iter().find(|(_, tile)| tile.class == "hole");
        let hole = Tile::new(*hole.ok_or("the ground has no tile of a hole")?.0);
        let details = nodes.tile_layer("Details").ok_or("the map has no details")?;
        Ok(Self { cells, sunstones, grid, details, hole })
    }

    pub fn center(&self, cell: IVec2) -> Vec2 {
        self.grid.cell_center(cell).as_vec2()
    }

    /// Where the sunstones that are still buried lie.
    pub fn sunstones(&self) -> impl Iterator<Item = Vec2> {
        self.sunstones.iter().map(|&(cell, _)| self.center(cell))
    }

    /// The cell that a stroke would dig: a find near the spade, or else the ground under it.
    pub fn target(&self, digger: &Walker, walls: &Walls) -> Option<IVec2> {
        let spade = digger.position + digger.heading.normalize_or_zero() * REACH;
        let under = self.grid.cell_at(spade);
        let distance = |cell: &IVec2| self.center(*cell).distance(spade);
        let around = (0..9).map(|index| under + ivec2(index % 3, index / 3) - 1);
        let finds = around.filter(|cell| self.holds(*cell) && distance(cell) < 1.5 * REACH);
        let open = self.cells.contains_key(&under) && walls.is_free(self.center(under));
        finds.min_by(|a, b| distance(a).total_cmp(&distance(b))).or(open.then_some(under))
    }

    pub fn holds(&self, cell: IVec2) -> bool {
        matches!(self.cells.get(&cell), Some(Some(_)))
    }

    /// Leaves a hole, and returns what was there.
    pub fn dig(&mut self, scene: &mut Scene, cell: IVec2) -> Result<Option<Item>> {
        scene.get_mut(self.details)?.set_tile(cell, self.hole)?;
        for (_, glow) in self.sunstones.extract_if(.., |stone| stone.0 == cell) {
            scene.remove(glow)?;
        }
        Ok(self.cells.remove(&cell).flatten())
    }
}
