//! Where cells lie, and the order in which they are drawn.

use glam::{DMat2, DVec2, IVec2, Vec2, dvec2, ivec2, vec2};

use crate::error::check;
use crate::{Error, Rect, Result};

/// The axis along which a staggered or hexagonal grid's lines interlock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Every second column is shifted down. Hexagons have flat tops.
    X,
    /// Every second row is shifted right. Hexagons have pointed tops.
    Y,
}

/// Which lines of a staggered or hexagonal grid are shifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    /// Lines 1, 3, 5 and so on.
    Odd,
    /// Lines 0, 2, 4 and so on.
    Even,
}

/// The order of an orthogonal or oblique grid's tiles, row by row. It shows where tiles overlap.
/// Other grids are drawn from the top of the screen down, then from the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderOrder {
    /// From the top left.
    #[default]
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Rows { skew: Vec2 },
    Isometric,
    Interlocked { side: f32, axis: Axis, parity: Parity },
}

/// The shape and size of a layer's cells.
///
/// Each cell has a box of the cell size. Cell (0, 0) has its box's top left at the layer's origin,
/// before any stagger or skew; on an isometric grid its top corner is there instead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    cell: Vec2,
    shape: Shape,
    order: RenderOrder,
}

impl Grid {
    /// Rectangles.
    pub const fn orthogonal(width: f32, height: f32) -> Self {
        Self::oblique(width, height, Vec2::ZERO)
    }

    /// Rows and columns that slant: each row is `skew.x` further right, and each column `skew.y`
    /// further down.
    pub const fn oblique(width: f32, height: f32, skew: Vec2) -> Self {
        Self::with_shape(width, height, Shape::Rows { skew })
    }

    /// Diamonds, with x running down to the right and y down to the left.
    pub const fn isometric(width: f32, height: f32) -> Self {
        Self::with_shape(width, height, Shape::Isometric)
    }

    /// Diamonds in zigzag lines, so that a map is a rectangle.
    pub const fn staggered(width: f32, height: f32, axis: Axis, parity: Parity) -> Self {
        Self::hexagonal(width, height, 0.0, axis, parity)
    }

    /// Hexagons, whose two straight sides along `axis` have the length `side`.
    pub const fn hexagonal(width: f32, height: f32, side: f32, axis: Axis, parity: Parity) -> Self {
        Self::with_shape(width, height, Shape::Interlocked { side, axis, parity })
    }

    const fn with_shape(width: f32, height: f32, shape: Shape) -> Self {
        Self { cell: vec2(width, height), shape, order: RenderOrder::RightDown }
    }

    /// The same grid, drawn in another order.
    pub const fn render_order(self, order: RenderOrder) -> Self {
        Self { order, ..self }
    }

    /// The size of a cell's box.
    pub const fn cell_size(&self) -> Vec2 {
        self.cell
    }

    /// The top left of a cell's box, in the layer's space.
    pub fn cell_origin(&self, cell: IVec2) -> DVec2 {
        self.lattice().corner(self.slot(cell))
    }

    /// The middle of a cell, in the layer's space.
    pub fn cell_center(&self, cell: IVec2) -> DVec2 {
        let skew = if let Shape::Rows { skew } = self.shape { skew } else { Vec2::ZERO };
        self.cell_origin(cell) + ((self.cell + vec2(-skew.x, skew.y)) * 0.5).as_dvec2()
    }

    /// The cell that holds a point of the layer's space. A left or top edge belongs to its cell.
    pub fn cell_at(&self, point: impl Into<DVec2>) -> IVec2 {
        let (point, size) = (point.into(), self.cell.as_dvec2());
        match self.shape {
            Shape::Rows { skew: Vec2::ZERO } => (point / size).floor().as_ivec2(),
            Shape::Rows { skew } => {
                let axes = DMat2::from_cols_array(&[size.x, skew.y.into(), skew.x.into(), size.y]);
                (axes.inverse() * point).floor().as_ivec2()
            }
            Shape::Isometric => {
                let unit = point / size;
                dvec2(unit.y + unit.x, unit.y - unit.x).floor().as_ivec2()
            }
            Shape::Interlocked { side, axis, .. } => {
                // Work as if rows were staggered. The point is in one of two rows.
                let swap = |v: DVec2| if axis == Axis::X { dvec2(v.y, v.x) } else { v };
                let (point, size, side) = (swap(point), swap(size), f64::from(side));
                let (step, tip) = ((size.y + side) * 0.5, (size.y - side) * 0.5);
                let in_row = |row: f64| {
                    let shift = swap(self.cell_origin(swap(dvec2(0.0, row)).as_ivec2())).x;
                    let across = (point.x - shift) / size.x;
                    (swap(dvec2(across.floor(), row)).as_ivec2(), across - across.floor())
                };
                let row = (point.y / step).floor();
                let (cell, across) = in_row(row);
                let below_tip = point.y - row * step >= tip * (across * 2.0 - 1.0).abs();
                if below_tip { cell } else { in_row(row - 1.0).0 }
            }
        }
    }

    /// -1 on each axis that is drawn backwards.
    #[inline]
    fn direction(&self) -> IVec2 {
        match self.order {
            RenderOrder::RightDown => ivec2(1, 1),
            RenderOrder::RightUp => ivec2(1, -1),
            RenderOrder::LeftDown => ivec2(-1, 1),
            RenderOrder::LeftUp => ivec2(-1, -1),
        }
    }

    /// Whether a row of cells is a row of slots, in the same order.
    pub(super) fn keeps_rows(&self) -> bool {
        match self.shape {
            Shape::Rows { .. } => self.direction().x > 0,
            Shape::Isometric => false,
            Shape::Interlocked { axis, .. } => axis == Axis::Y,
        }
    }

    /// The column and row in which a cell is stored and drawn.
    #[inline]
    pub(crate) fn slot(&self, cell: IVec2) -> IVec2 {
        let IVec2 { x, y } = cell;
        match self.shape {
            Shape::Rows { .. } => cell.wrapping_mul(self.direction()),
            Shape::Isometric => ivec2(x.wrapping_sub(y) >> 1, x.wrapping_add(y)),
            Shape::Interlocked { axis: Axis::Y, .. } => cell,
            Shape::Interlocked { parity, .. } => {
                let lowered = (x & 1) ^ i32::from(parity == Parity::Even);
                ivec2(x >> 1, y.wrapping_mul(2) + lowered)
            }
        }
    }

    /// Undoes [`slot`](Self::slot).
    pub(crate) fn cell_of(&self, slot: IVec2) -> IVec2 {
        let (column, row) = (slot.x, slot.y);
        match self.shape {
            Shape::Rows { .. } => slot * self.direction(),
            Shape::Isometric => ivec2((row >> 1) + column + (row & 1), (row >> 1) - column),
            Shape::Interlocked { axis: Axis::Y, .. } => slot,
            Shape::Interlocked { parity, .. } => {
                ivec2(column * 2 + ((row & 1) ^ i32::from(parity == Parity::Even)), row >> 1)
            }
        }
    }

    pub(crate) fn lattice(&self) -> Lattice {
        let Vec2 { x: width, y: height } = self.cell;
        let zigzag = |column: f32, row: f32, parity| {
            let half = vec2(column * 0.5, 0.0);
            let (origin, odd) =
                if parity == Parity::Odd { (Vec2::ZERO, half) } else { (half, -half) };
            Lattice { origin, column: vec2(column, 0.0), row: vec2(0.0, row), odd }
        };
        match self.shape {
            Shape::Rows { skew } => {
                let direction = self.direction().as_vec2();
                let (column, row) =
                    (vec2(width, skew.y) * direction.x, vec2(skew.x, height) * direction.y);
                // A box stands on the bottom left corner of its slanted cell.
                Lattice { origin: vec2(skew.x, 0.0), column, row, odd: Vec2::ZERO }
            }
            Shape::Isometric => Lattice {
                origin: vec2(width * -0.5, 0.0),
                ..zigzag(width, height * 0.5, Parity::Odd)
            },
            Shape::Interlocked { side, axis: Axis::Y, parity } => {
                zigzag(width, (height + side) * 0.5, parity)
            }
            Shape::Interlocked { side, axis: Axis::X, parity } => {
                zigzag(width + side, height * 0.5, parity)
            }
        }
    }

    /// Whether the cells are plain rectangles.
    pub(crate) fn is_orthogonal(&self) -> bool {
        self.shape == Shape::Rows { skew: Vec2::ZERO }
    }

    pub(super) fn check(&self) -> Result<()> {
        check::positive("a grid's cell size", &self.cell.to_array())?;
        match self.shape {
            Shape::Rows { skew } => check::finite("a grid's skew", &skew.to_array())?,
            Shape::Interlocked { side, .. } => check::not_negative("a hexagon's side", &[side])?,
            Shape::Isometric => {}
        }
        if self.lattice().axes().determinant() == 0.0 { Err(Error::Singular) } else { Ok(()) }
    }
}

/// The top left corners of the slots' boxes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Lattice {
    pub origin: Vec2,
    /// The step to the next column.
    pub column: Vec2,
    /// The step to the next row.
    pub row: Vec2,
    /// What odd rows add.
    pub odd: Vec2,
}

impl Lattice {
    pub fn axes(&self) -> DMat2 {
        DMat2::from_cols(self.column.as_dvec2(), self.row.as_dvec2())
    }

    pub fn corner(&self, slot: IVec2) -> DVec2 {
        self.axes() * slot.as_dvec2() + (self.origin + self.odd * (slot.y & 1) as f32).as_dvec2()
    }

    /// What a tile can cover, from `axes * slot`, if it covers `reach` from its box's top left.
    pub fn spread(&self, reach: Rect) -> Rect {
        let shifts = Rect::from_corners(self.origin, self.origin + self.odd);
        Rect { min: reach.min + shifts.min, max: reach.max + shifts.max }
    }
}
