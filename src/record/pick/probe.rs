//! What a pick looks with, and whether that touches a quad on the screen.

use glam::{BVec2, DAffine2, DVec2, Vec2};

use crate::assets::{FrameData, Store};
use crate::drawable::Quad;
use crate::record::rows::Rows;
use crate::{Clip, PixelSnap, Rect, View};

/// In physical pixels of the target.
#[derive(Clone, Copy)]
pub(super) enum Probe {
    Point(Vec2),
    Rect(Rect),
}

impl Probe {
    pub fn bounds(self) -> Rect {
        match self {
            Self::Point(point) => Rect { min: point, max: point },
            Self::Rect(rect) => rect,
        }
    }

    pub fn within(self, outer: Rect) -> Option<Self> {
        match self {
            Self::Point(point) => outer.contains(point).then_some(self),
            Self::Rect(rect) => {
                Some(rect.intersection(outer)).filter(|rect| !rect.is_empty()).map(Self::Rect)
            }
        }
    }

    /// The same probe on the screen that a row is laid out on, this much deeper.
    pub fn laid_out(self, view: &View, rows: &Rows, row: u32, depth: f32) -> Option<Self> {
        let Some(projection) = rows.projection(view, row, depth) else { return Some(self) };
        let layout = view.layout_from_plane();
        Some(match self {
            Self::Point(point) => {
                Self::Point(layout.transform_point2(projection.to_plane(point)?).as_vec2())
            }
            Self::Rect(rect) => {
                let area = Some(projection.area(rect)).filter(|area| !area.is_empty())?;
                Self::Rect(area.transformed(layout.as_affine2()))
            }
        })
    }

    /// What the clips of a row leave of it. Those of its own plane cut at the `depth` of what they cut.
    pub fn clipped(self, view: &View, rows: &Rows, own: u32, depth: f32) -> Option<Self> {
        let cuts = |&row: &u32| rows.share_a_matrix(own, row) || !rows.is_projected(view, row);
        rows.clips(own).filter(cuts).try_fold(self, |whole, row| {
            let between = rows.all[own].world.depth + depth - rows.all[row].world.depth;
            let probe = whole.laid_out(view, rows, row, between)?;
            let values = &rows.all[row].local;
            let Clip { rect, radii } =
                values.clip.filter(|clip| clip.rect.size().min_element() > 0.0)?;
            let shape =
                DAffine2::from_scale_angle_translation(rect.size().into(), 0.0, rect.min.into());
            let snap = if values.clip_snaps { PixelSnap::Geometry } else { PixelSnap::None };
            let placed = rows.space(view, row).place(shape, DVec2::ZERO, snap);
            let is_inside = |unit: Vec2| {
                let (half, point) = (rect.size() * 0.5, (unit - 0.5) * rect.size());
                let radius = radii
                    [[[0, 1], [3, 2]][usize::from(point.y > 0.0)][usize::from(point.x > 0.0)]]
                .min(half.min_element());
                (point.abs() - half + radius).max(Vec2::ZERO).length() <= radius
            };
            let around = Rect::new(0.0, 0.0, 1.0, 1.0).transformed(placed.as_affine2());
            let is_flat = !rows.is_projected(view, row);
            let narrowed = if is_flat { probe.within(around) } else { Some(whole) };
            narrowed.filter(|_| probe.touches(placed, is_inside))
        })
    }

    /// Whether it touches the quad that `placed` makes of the unit square. A point must also pass
    /// `holds`, which is given its place in that square.
    pub fn touches(self, placed: DAffine2, holds: impl FnOnce(Vec2) -> bool) -> bool {
        self.touches_endless(placed, BVec2::FALSE, holds)
    }

    pub fn touches_endless(
        self,
        placed: DAffine2,
        endless: BVec2,
        holds: impl FnOnce(Vec2) -> bool,
    ) -> bool {
        if !placed.matrix2.determinant().is_normal() {
            return false;
        }
        let to_unit = placed.inverse();
        let square = Rect {
            min: Vec2::select(endless, Vec2::MIN, Vec2::ZERO),
            max: Vec2::select(endless, Vec2::MAX, Vec2::ONE),
        };
        match self {
            Self::Point(point) => {
                // A point on an edge belongs to the pixel after it.
                let unit = to_unit.transform_point2(point.as_dvec2() + 1.0 / 1024.0).as_vec2();
                square.contains(unit) && holds(unit)
            }
            // Two parallelograms meet if neither's sides part them.
            Self::Rect(rect) => {
                let overlaps =
                    |a: Rect, b: Rect| a.min.cmplt(b.max).all() && b.min.cmplt(a.max).all();
                overlaps(rect.transformed(to_unit.as_affine2()), square)
                    && (endless.any() || overlaps(square.transformed(placed.as_affine2()), rect))
            }
        }
    }
}

/// A quad's picture, for the alpha test.
pub(super) struct Surface<'a> {
    pub store: &'a Store,
    pub frame: &'a FrameData,
    pub quad: Quad,
    pub min_alpha: f32,
}

impl Surface<'_> {
    /// Whether the texel at a point of the unit square is opaque enough. The game's own textures
    /// count as opaque.
    pub fn holds(&self, unit: Vec2) -> bool {
        let pixels = self.store.images[self.frame.image.id.key].pixels();
        let Some(pixels) = pixels.filter(|_| self.min_alpha > 0.0) else { return true };
        let texel =
            self.frame.desc.stored_texel(self.quad.texel_at(unit, self.frame.desc.source_size));
        texel
            .and_then(|at| pixels.get(at.x, at.y))
            .is_some_and(|rgba| f32::from(rgba[3]) >= self.min_alpha * 255.0)
    }
}
