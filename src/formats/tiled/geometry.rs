//! Where a map's cells and objects lie, in pixels. Tiled rounds some sizes, and so does this.

use glam::{DVec2, I64Vec2, IVec2, Vec2, dvec2, i64vec2, ivec2};

use super::{
    Chunk, Gid, Layer, LayerKind, Map, Orientation, RenderOrder, Stagger, StaggerAxis, StaggerIndex,
};
use crate::{Axis, Grid, Parity, Rect};

/// The editor keeps an infinite map in chunks of this side, whatever the file does.
const EDITOR_CHUNK: i32 = 16;

impl Map {
    /// The grid of its tile layers, whose origin lies at [`grid_origin`](Self::grid_origin).
    pub fn grid(&self) -> Grid {
        let Vec2 { x: width, y: height } = self.cell_size().as_vec2();
        let order = match self.render_order {
            RenderOrder::RightDown => crate::RenderOrder::RightDown,
            RenderOrder::RightUp => crate::RenderOrder::RightUp,
            RenderOrder::LeftDown => crate::RenderOrder::LeftDown,
            RenderOrder::LeftUp => crate::RenderOrder::LeftUp,
        };
        match (self.stagger(), self.orientation) {
            (Some((Stagger { axis, index }, side)), _) => {
                let axis = if axis == StaggerAxis::X { Axis::X } else { Axis::Y };
                let parity = if index == StaggerIndex::Odd { Parity::Odd } else { Parity::Even };
                Grid::hexagonal(width, height, side as f32, axis, parity)
            }
            (_, Orientation::Isometric) => Grid::isometric(width, height),
            _ => Grid::oblique(width, height, self.skew().as_vec2()).render_order(order),
        }
    }

    /// The pixel at the origin of the [`grid`](Self::grid): zero, except on isometric maps.
    pub fn grid_origin(&self) -> Vec2 {
        if self.orientation != Orientation::Isometric {
            return Vec2::ZERO;
        }
        // An odd size puts every other row on half pixels. Tiled moves those rows right, and the
        // others down. These fractions round the same way, and leave no texel on a pixel's edge.
        self.origin().as_vec2() + (self.tile_size % 2).as_vec2() * Vec2::new(0.25, 0.75)
    }

    /// The pixel at which an object with this stored position lies, before its layer's offset.
    ///
    /// The two differ only on isometric and oblique maps.
    pub fn object_to_pixel(&self, position: Vec2) -> Vec2 {
        let (DVec2 { x, y }, tile) = (position.as_dvec2(), self.tile_size.as_dvec2());
        let pixel = match self.orientation {
            Orientation::Isometric => dvec2((x - y) * tile.x / tile.y, x + y) / 2.0,
            _ => dvec2(x, y) + self.skew().as_dvec2() * dvec2(y / tile.y, x / tile.x),
        };
        (pixel + self.origin()).as_vec2()
    }

    /// The pixels that its grid covers. For an infinite map, that is the bounds of the 16 x 16
    /// chunks that hold tiles, which costs O(cells).
    pub fn bounds(&self) -> Rect {
        let (first, count) = self.cell_bounds();
        // In floats, since a hostile size overflows even 64 bits.
        let (first, count, cell) =
            (first.as_dvec2(), count.as_dvec2(), self.cell_size().as_dvec2());
        let (min, size) = match (self.stagger(), self.orientation) {
            (Some((stagger, side)), _) => {
                let (along, across) = if stagger.axis == StaggerAxis::X { (0, 1) } else { (1, 0) };
                let (mut step, mut extra) = (cell, DVec2::ZERO);
                step[along] = (cell[along] + side as f64) / 2.0;
                extra[along] = cell[along] - step[along];
                extra[across] = if count[along] > 1.0 { cell[across] / 2.0 } else { 0.0 };
                (first * step, count * step + extra)
            }
            (_, Orientation::Isometric) => {
                let corner = dvec2(first.x - first.y - count.y, first.x + first.y);
                let size = (cell * count.element_sum() / 2.0).trunc();
                ((corner * cell / 2.0).trunc() + self.origin(), size)
            }
            _ => {
                let slant = |cells: DVec2| self.skew().as_dvec2() * dvec2(cells.y, cells.x);
                let min = first * cell + slant(first) + slant(count).min(DVec2::ZERO);
                (min, count * cell + slant(count).abs())
            }
        };
        Rect { min: min.as_vec2(), max: (min + size).as_vec2() }
    }

    /// What `tmxrasterizer` draws: the [`bounds`](Self::bounds), grown by the offsets of all
    /// layers, hidden ones too.
    pub fn canvas(&self) -> Rect {
        let (bounds, offsets) = (self.exported_bounds(), offset_range(&self.layers, Vec2::ZERO));
        Rect { min: bounds.min + offsets.min.floor(), max: bounds.max + offsets.max.ceil() }
    }

    /// `tmxrasterizer` 1.8 shifts the bounds of an infinite isometric map sideways. So does this,
    /// to give the same picture, unless that would cut cells off.
    pub(super) fn exported_bounds(&self) -> Rect {
        let bounds = self.bounds();
        if !self.infinite || self.orientation != Orientation::Isometric {
            return bounds;
        }
        let (grid, tile) = (self.grid(), self.tile_size.as_vec2());
        let left = (self.cell_bounds().0.element_sum() as f32 * tile.x / 2.0).trunc();
        let inside = left..=left + bounds.size().x - tile.x;
        let left_of = |cell| (grid.cell_origin(cell) + self.origin()).x as f32;
        match self.row_ends().all(|cell| inside.contains(&left_of(cell))) {
            true => Rect::new(left, bounds.min.y, bounds.size().x, bounds.size().y),
            false => bounds,
        }
    }

    /// An isometric map's top corner lies so far right that its left corner is at x = 0.
    fn origin(&self) -> DVec2 {
        let rows = if self.orientation == Orientation::Isometric { self.size.y } else { 0 };
        dvec2((u64::from(rows) * u64::from(self.tile_size.x) / 2) as f64, 0.0)
    }

    fn skew(&self) -> IVec2 {
        if let Orientation::Oblique { skew } = self.orientation { skew } else { IVec2::ZERO }
    }

    /// With the length of a hexagon's side.
    fn stagger(&self) -> Option<(Stagger, i64)> {
        match self.orientation {
            Orientation::Staggered(stagger) => Some((stagger, 0)),
            Orientation::Hexagonal { stagger, side } => Some((stagger, side.into())),
            _ => None,
        }
    }

    /// Interlocking cells lose a pixel where their half steps would not be whole.
    fn cell_size(&self) -> I64Vec2 {
        let size = self.tile_size.as_i64vec2();
        let Some((stagger, side)) = self.stagger() else { return size };
        let sides =
            if stagger.axis == StaggerAxis::X { i64vec2(side, 0) } else { i64vec2(0, side) };
        (size - sides) / 2 * 2 + sides
    }

    /// The first cell, and the columns and rows.
    fn cell_bounds(&self) -> (IVec2, I64Vec2) {
        if !self.infinite {
            return (IVec2::ZERO, self.size.as_i64vec2());
        }
        let grow = |(low, high): (IVec2, IVec2), cell| (low.min(cell), high.max(cell));
        let (low, high) = self.row_ends().fold((IVec2::MAX, IVec2::MIN), grow);
        if low.x > high.x {
            return (IVec2::ZERO, I64Vec2::ONE);
        }
        let (first, last) = (low & -EDITOR_CHUNK, high | (EDITOR_CHUNK - 1));
        (first, (last - first + 1).as_i64vec2())
    }

    /// The first and the last cell with a tile, in each row of each chunk.
    fn row_ends(&self) -> impl Iterator<Item = IVec2> {
        let chunks = self.all_layers().filter_map(Layer::tiles).flat_map(|tiles| &tiles.chunks);
        chunks.flat_map(Chunk::rows).flat_map(|(start, row)| {
            let used = |gid: &Gid| gid.number() != 0;
            let ends = [row.iter().position(used), row.iter().rposition(used)];
            ends.into_iter().flatten().map(move |x| start + ivec2(x as i32, 0))
        })
    }
}

/// The bounds of zero and the total offset of each layer that is not a group.
fn offset_range(layers: &[Layer], outer: Vec2) -> Rect {
    let of = |layer: &Layer| match &layer.kind {
        LayerKind::Group(inner) => offset_range(inner, outer + layer.offset),
        _ => Rect::from_corners(Vec2::ZERO, outer + layer.offset),
    };
    layers.iter().map(of).fold(Rect::new(0.0, 0.0, 0.0, 0.0), Rect::union)
}
