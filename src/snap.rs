//! How content lands on the pixel grid. Drawing follows the rule in `shaders/snap.wgsl`; this
//! is the same rule for the CPU.

use glam::{DAffine2, DMat2, DVec2};

/// What of a drawable is moved to whole physical pixels.
///
/// Snapping happens in the vertex shader, so it changes no position or bounds that you read and
/// never causes a recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PixelSnap {
    /// Exact positions.
    #[default]
    None,
    /// The origin is snapped and the size is kept. The drawable's children move rigidly with it.
    /// For things that move.
    Position,
    /// Every edge is snapped, so neighbours stay joined at any zoom. For tiles and panels.
    /// A quad that is not axis-aligned on screen gets `Position` instead.
    Geometry,
}

/// The most snap roots that can nest. Deeper ones move with the innermost that counts.
pub(crate) const MAX_ROOT_DEPTH: u8 = 16;

pub(crate) fn rnd(px: DVec2) -> DVec2 {
    (px + (0.5 + 1.0 / 1024.0)).floor()
}

fn is_aligned(axes: DMat2) -> bool {
    [axes.x_axis, axes.y_axis]
        .iter()
        .all(|axis| axis.abs().min_element() <= 1e-5 * axis.abs().max_element())
}

/// A row as one view sees it: `Space` in the shader, for picking and for placing cached pictures.
#[derive(Clone, Copy)]
pub(crate) struct Space {
    /// To pixels from the nearest snap root, or else from the world's origin.
    pub px_from_row: DAffine2,
    /// What takes those to the screen: as they are, and once they are rounded.
    pub exact: DVec2,
    pub snapped: DVec2,
}

impl Space {
    /// From the unit square to the screen, for a quad that `shape` puts in the row's space.
    pub fn place(&self, shape: DAffine2, origin: DVec2, snap: PixelSnap) -> DAffine2 {
        let mut placed = self.px_from_row * shape;
        let (corner, axes, aligned) =
            (placed.translation, placed.matrix2, is_aligned(placed.matrix2));
        match snap {
            PixelSnap::None => placed.translation += self.exact,
            PixelSnap::Geometry if aligned => {
                let [across, down] =
                    [axes.x_axis, axes.y_axis].map(|axis| rnd(corner + axis) - rnd(corner));
                placed = DAffine2::from_cols(across, down, rnd(corner) + self.snapped);
            }
            _ => {
                let origin = self.px_from_row.transform_point2(origin);
                let step = if aligned { rnd(corner - origin) } else { corner - origin };
                placed.translation = rnd(origin) + step + self.snapped;
            }
        }
        placed
    }

    /// The same for a tile, which keeps its exact place where its edges cannot be snapped.
    pub fn place_tile(&self, shape: DAffine2, snap: PixelSnap, interlocks: bool) -> DAffine2 {
        match snap {
            PixelSnap::None => self.place(shape, DVec2::ZERO, snap),
            _ if !interlocks && is_aligned(self.px_from_row.matrix2) => {
                self.place(shape, shape.translation, PixelSnap::Geometry)
            }
            _ => Self { exact: self.snapped, ..*self }.place(shape, DVec2::ZERO, PixelSnap::None),
        }
    }
}
