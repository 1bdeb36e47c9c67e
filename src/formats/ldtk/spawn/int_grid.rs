//! An IntGrid's colours, as a tile layer whose tiles are one texel each.

use glam::{Vec2, ivec2};

use super::{Job, Site, key};
use crate::formats::FormatError;
use crate::{
    BatchItem, Grid, Handle, Image, PixelRect, Rect, Result, Tile, TileDesc, TileLayer, TileRect,
    TileSet,
};

impl Job<'_, '_> {
    pub(super) fn int_grid(
        &mut self,
        site: Site,
    ) -> Result<Option<Handle<TileLayer>>, FormatError> {
        let definition = &site.layer.definition;
        let values = definition.int_grid_values.values();
        if values.len() == 0 {
            return Ok(None);
        }
        if !self.palettes.contains_key(&key(definition)) {
            let colors: Vec<_> = values.map(|value| value.color.to_rgba8()).collect();
            let image = self.colors(&site.level.file, &colors)?;
            let size = Some(Vec2::splat(definition.grid_size as f32));
            let tiles = (0..colors.len() as u32)
                .map(|id| TileDesc { size, ..TileDesc::new(image, texel(id)) });
            let set = self.spawner.add_tile_set(&definition.name, tiles).map_err(site.refused())?;
            self.palettes.insert(key(definition), (image, set));
        }
        let (image, set) = self.palettes[&key(definition)];
        self.cells(site, image, set).map(Some).map_err(site.refused())
    }

    fn cells(&mut self, site: Site, image: Image, set: TileSet) -> Result<Handle<TileLayer>> {
        let Site { level, layer, node, sorted } = site;
        let (side, origin) = (layer.definition.grid_size as f32, layer.offset.as_vec2());
        let grid = TileLayer::new(Grid::orthogonal(side, side), [set]).position(origin);
        let grid = self.spawner.scene.add(node, grid.joins_sort(sorted))?;
        let values: Vec<u32> = layer.definition.int_grid_values.keys().copied().collect();
        let inside = Rect { min: Vec2::ZERO, max: level.size.as_vec2() };

        let (mut row, mut cut) = (Vec::new(), Vec::new());
        for (numbers, y) in layer.int_grid.chunks(layer.cells.x.max(1) as usize).zip(0..) {
            // Most of a collision grid is empty.
            let Some(last) = numbers.iter().rposition(|number| *number != 0) else { continue };
            row.clear();
            row.extend(numbers[..=last].iter().zip(0..).map(|(number, x)| {
                let found = values.binary_search(number).ok().filter(|_| *number != 0);
                let Some(id) = found.map(|id| id as u32) else { return Tile::EMPTY };
                let min = origin + ivec2(x, y).as_vec2() * side;
                let cell = Rect { min, max: min + side };
                let shown = cell.intersection(inside);
                if shown == cell {
                    return Tile::new(id);
                }
                if shown.size().min_element() > 0.0 {
                    let (size, source) = (Some(shown.size()), Some(texel(id)));
                    cut.push((BatchItem { size, source, ..BatchItem::at(shown.min) }, cell.max.y));
                }
                Tile::EMPTY
            }));
            self.spawner.copy_tiles(grid, TileRect::new(0, y, row.len() as u32, 1), &row)?;
        }
        self.loose_tiles(site, image, cut.into_iter())?;
        Ok(grid)
    }
}

fn texel(id: u32) -> PixelRect {
    PixelRect::new(id, 0, 1, 1)
}
