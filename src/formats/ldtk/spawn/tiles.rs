//! A layer's tiles, as tile layers with batches of sprites between them.
//!
//! The level clips its tiles. One that it cuts is a sprite of the part that is left.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2, uvec2};

use super::super::{Layer, PlacedTile, TileSheet};
use super::order::{SortOffsets, sort_offsets};
use super::stacking::{Plane, common_grid, planes};
use super::{Job, Site, key};
use crate::formats::FormatError;
use crate::{
    BatchItem, Color, Grid, Handle, Image, Node, PixelRect, Result, Sprite, SpriteBatch, Tile,
    TileDesc, TileLayer, TileSet,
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

    fn tile(self, id: u32, sort_offset: impl Fn(IVec2) -> f32) -> Option<TileDesc> {
        let origin = uvec2(id % self.count.x, id / self.count.x) * self.step + self.padding;
        let rect = PixelRect::at(origin, UVec2::splat(self.side));
        let sort_offset = sort_offset(origin.as_ivec2());
        rect.fits_in(self.texels)
            .then(|| TileDesc { sort_offset, ..TileDesc::new(self.image, rect) })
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

/// What an upright `item` draws, as a node that sorts at the y `foot`.
fn sorted_sprite(image: Image, item: BatchItem, foot: f32) -> Node<Sprite> {
    let (Affine2 { matrix2, translation }, source) =
        (item.transform, item.source.expect("a tile is a part of its sheet"));
    let size = item.size.unwrap_or(source.size().as_vec2());
    let sprite = Sprite::new(image).region(source).size(size.x, size.y).snaps_as_tile(true);
    let sprite = sprite.position(translation).scale(matrix2 * Vec2::ONE);
    sprite.tint(item.color).sort_offset(foot - translation.y)
}

impl Job<'_, '_> {
    /// Returns the lowest tile layer.
    pub(super) fn tiles(&mut self, site: Site) -> Result<Option<Handle<TileLayer>>, FormatError> {
        let Some(sheet) = &site.layer.sheet else { return Ok(None) };
        let Some(image) = self.sheet(site, sheet, !site.layer.tiles.is_empty())? else {
            return Ok(None);
        };
        let texels = self.spawner.scene.assets().image_size(image).map_err(site.refused())?;
        let cells = Cells::new(sheet, image, texels);
        let (set, offsets) = self.tile_set(site, sheet, cells)?;
        self.stack(site, cells, set, &offsets).map(Some).map_err(site.refused())
    }

    fn stack(
        &mut self,
        site: Site,
        cells: Cells,
        set: TileSet,
        offsets: &SortOffsets,
    ) -> Result<Handle<TileLayer>> {
        let Site { level, layer, node, sorted } = site;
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
                        let (tile, corner) = (&layer.tiles[i], squares[i].0 + origin);
                        let foot = (corner.y + side) as f32 + offsets.get(&tile.id).unwrap_or(&0.0);
                        Some((sprite(tile, corner, cells, level.size)?, foot))
                    };
                    self.loose_tiles(site, cells.image, list.into_iter().filter_map(sprite))?;
                }
                Plane::Cells(list) => {
                    let plane = TileLayer::new(Grid::orthogonal(side as f32, side as f32), [set]);
                    let plane = plane.position(origin.as_vec2()).joins_sort(sorted);
                    let plane = self.spawner.scene.add(node, plane)?;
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

    fn tile_set(
        &mut self,
        site: Site,
        sheet: &Arc<TileSheet>,
        cells: Cells,
    ) -> Result<(TileSet, Rc<SortOffsets>), FormatError> {
        if let Some(known) = self.tile_sets.get(&key(sheet)) {
            return Ok(known.clone());
        }
        let offsets = Rc::new(match self.options.y_sort.is_empty() {
            true => SortOffsets::default(),
            false => sort_offsets(&site.level.file, sheet, &self.options.sort_offset_property)?,
        });
        let offset = |source| offsets.get(&sheet.id_at(source)).copied().unwrap_or(0.0);
        let tiles = (0..cells.count.element_product()).map(|id| cells.tile(id, offset));
        let set = self.spawner.add_tile_set(&sheet.name, tiles).map_err(site.refused())?;
        self.tile_sets.insert(key(sheet), (set, offsets.clone()));
        Ok((set, offsets))
    }

    /// Adds tiles on top of the layer's nodes. Each comes with the y at which it would sort.
    pub(super) fn loose_tiles(
        &mut self,
        site: Site,
        image: Image,
        mut items: impl Iterator<Item = (BatchItem, f32)>,
    ) -> Result<()> {
        if site.sorted {
            // A batch's items have no sort offsets of their own.
            return items.try_for_each(|(item, foot)| {
                self.spawner.scene.add(site.node, sorted_sprite(image, item, foot)).map(drop)
            });
        }
        let mut items = items.peekable();
        if items.peek().is_none() {
            return Ok(());
        }
        let batch =
            self.spawner.scene.add(site.node, SpriteBatch::new(image).snaps_as_tile(true))?;
        let mut batch = self.spawner.scene.get_mut(batch)?;
        items.try_for_each(|(item, _)| batch.push_item(item))
    }
}
