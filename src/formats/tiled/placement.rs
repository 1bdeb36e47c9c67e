//! Where a placed tile lies, and with it the shapes that its tile set draws on it.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use glam::{Affine2, BVec2, Vec2, vec2};

use super::{
    FillMode, Flips, Layer, LayerKind, Map, Object, Orientation, RenderSize, Shape, Tile, TileData,
};
use crate::Rect;

/// One of a tile's collision shapes, at a place where the map has that tile.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Collider<'a> {
    /// The shape as the tile set has it, with its class and properties.
    pub object: &'a Object,
    /// The layer that the tile is in.
    pub layer: &'a Layer,
    /// To the map's pixels, from a space that has the shape's position as its origin.
    pub pixel_from_shape: Affine2,
}

impl Collider<'_> {
    /// The pixels that it covers, or more if it is turned. That of a point has no size.
    pub fn bounds(&self) -> Rect {
        let own = match &self.object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => {
                points.iter().map(|&point| Rect::from_corners(point, point)).reduce(Rect::union)
            }
            _ => None,
        };
        let own = own.unwrap_or(Rect::from_corners(Vec2::ZERO, self.object.size));
        own.transformed(self.pixel_from_shape)
    }
}

/// A tile's picture as a sprite has it, about the point where it is placed.
pub(super) struct Placement {
    pub size: Vec2,
    pub anchor: Vec2,
    pub flip: BVec2,
    pub rotation: f32,
    /// How far below that point the bottom of its box lies.
    pub bottom: f32,
}

impl Map {
    /// The collision shapes of every cell and tile object, lowest layer first, hidden ones too.
    ///
    /// Each lies as its tile is drawn: aligned, scaled, flipped, turned and offset. Shapes that
    /// were drawn on a tile set's isometric grid are not projected. Costs O(cells + objects).
    pub fn colliders(&self) -> impl Iterator<Item = Collider<'_>> {
        let mut layers = Vec::new();
        flatten(&self.layers, Vec2::ZERO, &mut layers);
        layers.into_iter().flat_map(move |(layer, offset)| {
            let tiles = self.solid_cells(layer).chain(self.solid_objects(layer));
            tiles.flat_map(move |(data, layer_from_tile)| {
                let pixel_from_tile = Affine2::from_translation(offset) * layer_from_tile;
                data.collision.iter().map(move |object| {
                    let own = Affine2::from_angle_translation(object.rotation, object.position);
                    Collider { object, layer, pixel_from_shape: pixel_from_tile * own }
                })
            })
        })
    }

    fn solid_cells(&self, layer: &Layer) -> impl Iterator<Item = (&TileData, Affine2)> {
        let grid = self.grid();
        let foot = self.grid_origin() + Vec2::Y * grid.cell_size();
        layer.tiles().into_iter().flat_map(|own| own.cells()).filter_map(move |(cell, gid)| {
            let tile = self.tile(gid)?;
            let (data, own) = self.solid(tile)?;
            let fits = self.tilesets[tile.tileset].render_size == RenderSize::Grid;
            let outer = if fits { self.tile_size.as_vec2() } else { own };
            let placement = self.place(tile, own, outer, Vec2::Y);
            Some((data, placement.transform(own, grid.cell_origin(cell).as_vec2() + foot)))
        })
    }

    fn solid_objects(&self, layer: &Layer) -> impl Iterator<Item = (&TileData, Affine2)> {
        layer.objects().iter().filter_map(|object| {
            let Shape::Tile(tile) = object.shape else { return None };
            let (data, own) = self.solid(tile)?;
            let placement = self.place_object(object, tile, own);
            Some((data, placement.transform(own, self.object_to_pixel(object.position))))
        })
    }

    /// The data of a tile that has collision shapes, and the size that the file gives its image.
    fn solid(&self, tile: Tile) -> Option<(&TileData, Vec2)> {
        let data = self.tile_data(tile).filter(|data| !data.collision.is_empty())?;
        let size = data.region.map(|region| region.size()).or_else(|| data.image.as_ref()?.size);
        let size = size.unwrap_or(self.tilesets[tile.tileset].tile_size);
        Some((data, size.as_vec2().max(Vec2::ONE)))
    }

    /// `own` is the size of the tile's image.
    pub(super) fn place_object(&self, object: &Object, tile: Tile, own: Vec2) -> Placement {
        let isometric = self.orientation == Orientation::Isometric;
        let alignment = self.tilesets[tile.tileset].object_alignment;
        let alignment = alignment.unwrap_or(vec2(if isometric { 0.5 } else { 0.0 }, 1.0));
        let outer = Vec2::select(object.size.cmpeq(Vec2::ZERO), own, object.size);
        let placement = self.place(tile, own, outer, alignment);
        Placement { rotation: object.rotation + placement.rotation, ..placement }
    }

    /// Fits a tile to a box of size `outer`, whose point `alignment` is where it is placed.
    fn place(&self, tile: Tile, own: Vec2, outer: Vec2, alignment: Vec2) -> Placement {
        let set = &self.tilesets[tile.tileset];
        let scale = fill_scale(set.fill_mode, own, outer);
        let mut center = (0.5 - alignment) * outer + set.offset.as_vec2() * scale;

        let Flips { horizontal, vertical, diagonal, rotated_120 } = tile.flips;
        let (rotation, flip_x, flip_y) = match self.orientation {
            Orientation::Hexagonal { .. } => {
                let sixths = u8::from(diagonal) + 2 * u8::from(rotated_120);
                (f32::from(sixths) * FRAC_PI_3, horizontal, vertical)
            }
            _ if diagonal => {
                // The turned box keeps its bottom left corner.
                center += (outer.y - outer.x) / 2.0;
                (FRAC_PI_2, vertical, !horizontal)
            }
            _ => (0.0, horizontal, vertical),
        };
        let size = (own * scale).abs();
        let anchor = 0.5 - Vec2::from_angle(-rotation).rotate(center) / size.max(Vec2::splat(1e-6));
        let flip = BVec2::new(flip_x, flip_y) ^ scale.cmplt(Vec2::ZERO);
        Placement { size, anchor, flip, rotation, bottom: (1.0 - alignment.y) * outer.y }
    }
}

impl Placement {
    /// From the pixels of the tile's image, of size `own`, when it is placed at `position`.
    fn transform(&self, own: Vec2, position: Vec2) -> Affine2 {
        let scale = Vec2::select(self.flip, -self.size, self.size) / own;
        let corner = (Vec2::select(self.flip, Vec2::ONE, Vec2::ZERO) - self.anchor) * self.size;
        Affine2::from_angle_translation(self.rotation, position)
            * Affine2::from_scale_angle_translation(scale, 0.0, corner)
    }
}

/// The scale at which an image of size `own` fills a box of size `outer`.
pub(super) fn fill_scale(mode: FillMode, own: Vec2, outer: Vec2) -> Vec2 {
    match mode {
        FillMode::Stretch => outer / own,
        FillMode::PreserveAspectFit => Vec2::splat((outer / own).min_element()),
    }
}

/// Lists the layers that are not groups, each with its total offset.
fn flatten<'a>(layers: &'a [Layer], outer: Vec2, found: &mut Vec<(&'a Layer, Vec2)>) {
    for layer in layers {
        match &layer.kind {
            LayerKind::Group(inner) => flatten(inner, outer + layer.offset, found),
            _ => found.push((layer, outer + layer.offset)),
        }
    }
}
