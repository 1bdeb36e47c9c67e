//! A layer's tiles, as tile layers with batches of sprites between them.
//!
//! The level clips its tiles. One that it cuts is a sprite of the part that is left.

use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2, uvec2};

use super::super::{Layer, PlacedTile, TileSheet};
use super::stacking::{Plane, common_grid, planes};
use super::{Job, Site, key};
use crate::formats::FormatError;
use crate::{
    BatchItem, Color, Grid, Handle, Image, PixelRect, Result, SpriteBatch, Tile, TileDesc,
    TileLayer, TileSet,
};

/// A sheet's grid over its real image, numbered as LDtk does: cut-off tiles have ids too.
#[derive(Clone, Copy)]
struct Cells {
    image: Image,
    texels: UVec2,
    side: u32,
    step: u32,
    padding: u32,
    count: UVec2,
}

impl Cells {
    fn new(sheet: &TileSheet, image: Image, texels: UVec2) -> Self {
        let (side, step, padding) =
            (sheet.tile_size, sheet.tile_size + sheet.spacing, sheet.padding);
        let count = texels.map(|length| length.saturating_sub(2 * padding).div_ceil(step));
        Self { image, texels, side, step, padding, count }
    }

    fn tile(self, id: u32) -> Option<TileDesc> {
        let origin = uvec2(id % self.count.x, id / self.count.x) * self.step + self.padding;
        let rect = PixelRect::at(origin, UVec2::splat(self.side));
        rect.fits_in(self.texels).then(|| TileDesc::new(self.image, rect))
    }

    /// The id of the tile whose top left is `source`.
    fn id(self, source: IVec2) -> Option<u32> {
        let at = UVec2::try_from(source).ok()?.checked_sub(UVec2::splat(self.padding))?;
        let cell = at / self.step;
        (at % self.step == UVec2::ZERO && cell.cmplt(self.count).all())
            .then(|| cell.y * self.count.x + cell.x)
    }
}

/// The top left of a tile of `side` pixels, from its layer's origin. A flip mirrors a tile about
/// the middle of its cell, which shows if they differ in size.
fn corner(layer: &Layer, tile: &PlacedTile, side: u32) -> IVec2 {
    let (pivot, spare) =
        (layer.definition.tile_pivot, layer.definition.grid_size as f32 - side as f32);
    let pivot = Vec2::select(flips(tile), 1.0 - pivot, pivot).clamp(Vec2::ZERO, Vec2::ONE);
    tile.position + (pivot * spare).floor().as_ivec2()
}

fn flips(tile: &PlacedTile) -> BVec2 {
    BVec2::new(tile.flip_x, tile.flip_y)
}

/// The part of a tile at `corner` that is in both the level and the image, if any.
fn sprite(tile: &PlacedTile, corner: IVec2, cells: Cells, level: UVec2) -> Option<BatchItem> {
    let (side, flips) = (IVec2::splat(cells.side as i32), flips(tile));
    // From the tile's first texel: a flipped tile runs the other way on the screen.
    let origin = IVec2::select(flips, corner + side, corner);
    let min = IVec2::select(flips, origin - level.as_ivec2(), -origin);
    let max =
        (min + level.as_ivec2()).min(side).min(cells.texels.as_ivec2().saturating_sub(tile.source));
    let min = min.max(IVec2::ZERO).max(IVec2::ZERO.saturating_sub(tile.source));
    min.cmplt(max).all().then(|| {
        let sign = IVec2::select(flips, IVec2::NEG_ONE, IVec2::ONE);
        let at = (origin + min * sign).as_vec2();
        BatchItem {
            transform: Affine2::from_translation(at) * Affine2::from_scale(sign.as_vec2()),
            size: None,
            source: Some(PixelRect::at((tile.source + min).as_uvec2(), (max - min).as_uvec2())),
            color: Color::WHITE.with_alpha(tile.alpha),
        }
    })
}

impl Job<'_, '_> {
    /// Returns the lowest tile layer.
    pub(super) fn tiles(&mut self, site: Site) -> Result<Option<Handle<TileLayer>>, FormatError> {
        let Some(sheet) = &site.layer.sheet else { return Ok(None) };
        let image = self.sheet(site, sheet, !site.layer.tiles.is_empty())?;
        image.map(|image| self.stack(site, sheet, image).map_err(site.refused())).transpose()
    }

    fn stack(
        &mut self,
        site: Site,
        sheet: &Arc<TileSheet>,
        image: Image,
    ) -> Result<Handle<TileLayer>> {
        let Site { level, layer, node } = site;
        let cells = Cells::new(sheet, image, self.spawner.scene.assets().image_size(image)?);
        let set = self.tile_set(sheet, cells)?;
        let side = cells.side as i32;
        let corners = layer.tiles.iter().map(|tile| corner(layer, tile, cells.side));
        let grid = common_grid(corners.clone(), side);
        let is_whole = |tile: &PlacedTile, corner: IVec2| {
            let fits = |at, size| {
                UVec2::try_from(at)
                    .is_ok_and(|at| PixelRect::at(at, UVec2::splat(cells.side)).fits_in(size))
            };
            fits(corner + layer.offset, level.size)
                && fits(tile.source, cells.texels)
                && cells.id(tile.source).is_some()
        };
        let squares: Vec<_> = layer
            .tiles
            .iter()
            .zip(corners)
            .map(|(tile, at)| (at - grid, is_whole(tile, at)))
            .collect();
        let mut planes = planes(&squares, side);
        if !planes.iter().any(|plane| matches!(plane, Plane::Cells(_))) {
            // So that a game can put tiles in a layer that starts empty.
            planes.insert(0, Plane::Cells(Vec::new()));
        }

        let (origin, mut lowest) = (layer.offset + grid, None);
        for plane in planes {
            match plane {
                Plane::Sprites(list) => {
                    let sprite = |i: usize| {
                        sprite(&layer.tiles[i], squares[i].0 + origin, cells, level.size)
                    };
                    self.batch(site, image, list.into_iter().filter_map(sprite))?;
                }
                Plane::Cells(list) => {
                    let plane = TileLayer::new(Grid::orthogonal(side as f32, side as f32), [set]);
                    let plane = self.spawner.scene.add(node, plane.position(origin.as_vec2()))?;
                    lowest.get_or_insert(plane);
                    for index in list {
                        self.put(plane, squares[index].0 / side, &layer.tiles[index], cells)?;
                    }
                }
            }
        }
        Ok(lowest.expect("there is a plane of cells"))
    }

    fn put(
        &mut self,
        plane: Handle<TileLayer>,
        cell: IVec2,
        tile: &PlacedTile,
        cells: Cells,
    ) -> Result<()> {
        let value = Tile::from(cells.id(tile.source)).flipped(tile.flip_x, tile.flip_y);
        self.spawner.copy_tiles(plane, cell.into(), &[value])?;
        if tile.alpha < 1.0 {
            self.spawner
                .scene
                .get_mut(plane)?
                .set_tile_tint(cell, Color::WHITE.with_alpha(tile.alpha))?;
        }
        Ok(())
    }

    fn tile_set(&mut self, sheet: &Arc<TileSheet>, cells: Cells) -> Result<TileSet> {
        if let Some(&set) = self.tile_sets.get(&key(sheet)) {
            return Ok(set);
        }
        let tiles = (0..cells.count.element_product()).map(|id| cells.tile(id));
        let set = self.spawner.add_tile_set(&sheet.name, tiles)?;
        self.tile_sets.insert(key(sheet), set);
        Ok(set)
    }

    /// Adds a batch on top of the layer's nodes, unless it would be empty.
    pub(super) fn batch(
        &mut self,
        site: Site,
        image: Image,
        items: impl Iterator<Item = BatchItem>,
    ) -> Result<()> {
        let mut items = items.peekable();
        if items.peek().is_none() {
            return Ok(());
        }
        let batch =
            self.spawner.scene.add(site.node, SpriteBatch::new(image).snaps_as_tile(true))?;
        let mut batch = self.spawner.scene.get_mut(batch)?;
        items.try_for_each(|item| batch.push_item(item))
    }
}
