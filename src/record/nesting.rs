//! What a list covers with all that is in it, so that the list above can cull a group.
//!
//! Other nested lists are entered wherever they are, which keeps their bundles ready for a pan.

use glam::{Mat2, Vec2};

use super::Recorder;
use super::encode::InList;
use super::entry::traits;
use super::pictures::reach_of;
use super::sight::{STRAY_PX, Sight};
use crate::drawable::Props;
use crate::{Effect, Rect, View};

/// Bounds are handed up through this many lists. Deeper ones may be anywhere, which ends the work.
const MAX_LEVELS: u32 = 32;
/// An effect's sizes are rounded up to pixels, in up to three steps.
const ROUNDING_PX: f32 = 3.0;

/// What barriers and nested lists cover, in the space of a list.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cover {
    /// Before any effect.
    rect: Rect,
    /// How far effects reach beyond that, and how many pixels further yet.
    units: f32,
    px: f32,
}

impl Default for Cover {
    fn default() -> Self {
        Self::of(Rect::EMPTY)
    }
}

impl Cover {
    const ANYWHERE: Self = Self::of(Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY });

    const fn of(rect: Rect) -> Self {
        Self { rect, units: 0.0, px: 0.0 }
    }

    fn join(self, other: Self) -> Self {
        let (units, px) = (self.units.max(other.units), self.px.max(other.px));
        Self { rect: self.rect.union(other.rect), units, px }
    }

    pub fn has_groups(&self) -> bool {
        self.px > 0.0
    }

    /// How far a group may draw beyond the bounds that it is listed by, in units.
    pub fn margin(&self, sight: &Sight, view: &View) -> f32 {
        if !self.has_groups() {
            return 0.0;
        }
        // Under an uneven scale effects stay round, and so reach more units along the short axis.
        let [out, back] =
            [sight.screen_from_row, sight.row_from_screen].map(|it| stretch(it.matrix2.as_mat2()));
        self.units * (out * back - 1.0).max(0.0)
            + self.px * view.scale_factor.max(1.0) as f32 * sight.units_per_pixel()
    }
}

/// The most that a matrix lengthens anything.
fn stretch(matrix: Mat2) -> f32 {
    let (x, y) = (matrix.x_axis, matrix.y_axis.perp());
    ((x - y).length() + (x + y).length()) * 0.5
}

/// What a node with a list of its own adds to the cover of that.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    is_group: bool,
    /// Whether its place depends on the view, or it has a part in the frame even out of sight.
    is_anywhere: bool,
    units: f32,
    px: f32,
}

impl Nesting {
    pub fn of(props: &Props) -> Self {
        let effects = &props.effects.list;
        // A shader may fill the corners of its bounds on the screen, however those are turned.
        let has_shader = effects.iter().any(|effect| matches!(effect, Effect::Shader { .. }));
        let moves_with_view =
            props.parallax != crate::Parallax::NONE || props.fixed_size || props.matrix.is_some();
        Self {
            is_group: props.is_group(),
            is_anywhere: moves_with_view || props.on_top || props.reads_backdrop() || has_shader,
            // A shadow's offset is longest at a slant.
            units: (reach_of(effects, glam::DMat2::IDENTITY) * std::f64::consts::SQRT_2) as f32,
            px: if props.is_group() { STRAY_PX + ROUNDING_PX * effects.len() as f32 } else { 0.0 },
        }
    }
}

impl Recorder {
    /// What the entry of a nested list is culled by.
    pub(super) fn nested_bounds(&self, node: u32) -> Rect {
        let cover = match self.lists[self.home(node).list].nesting.is_group {
            true => self.nested_cover(node),
            false => Cover::ANYWHERE,
        };
        cover.rect.grown(cover.units)
    }

    /// Takes note of a barrier, or a nested list, that is new or may have moved.
    #[inline(never)]
    pub(super) fn cover_special(&mut self, record: u32, index: u32, bounds: Rect) {
        let entry = &self.memory.entries[record];
        let is_nested = entry.traits & traits::NESTED != 0;
        let cover = if is_nested { self.nested_cover(entry.node) } else { Cover::of(bounds) };
        self.lists[index].specials = self.lists[index].specials.join(cover);
    }

    /// Tells the lists above this one what it covers now, for as long as that makes them cover more.
    pub(super) fn hand_up_bounds(&mut self, mut index: u32) {
        for level in 0.. {
            let node = self.lists[index].node;
            let record = self.branches[self.states[node as usize].branch].nested;
            if record == 0 || !self.memory.entries[record].is_listed() {
                return;
            }
            if level == MAX_LEVELS {
                self.lists[index].specials.rect = Cover::ANYWHERE.rect;
            }
            index = self.memory.blocks[self.memory.entries[record].block].list;
            let old = self.lists[index].specials;
            self.rebound(record, index);
            if self.lists[index].specials == old {
                return;
            }
        }
    }

    /// In the space of the list above the node's own.
    fn nested_cover(&self, node: u32) -> Cover {
        let list = &self.lists[self.home(node).list];
        let rect = list.specials.rect.union(list.bounds.unwrap_or(Rect::EMPTY));
        let own = self.rows.all[list.row].local.transform.as_affine2();
        let (InList::At(place), false) =
            (self.above(node).list_from_row.then(own), list.nesting.is_anywhere)
        else {
            return Cover::ANYWHERE;
        };
        let placed = rect.transformed(place);
        let cover = Cover {
            rect: placed,
            units: (list.specials.units + list.nesting.units) * stretch(place.matrix2),
            px: list.specials.px + list.nesting.px + list.widest_outline,
        };
        let is_finite =
            rect.size().is_finite() && placed.size().is_finite() && cover.units.is_finite();
        match rect.is_empty() {
            true => Cover::default(),
            false if is_finite => cover,
            false => Cover::ANYWHERE,
        }
    }
}

#[test]
fn stretch_is_the_longest_axis_at_any_angle() {
    let uneven =
        Mat2::from_angle(0.7) * Mat2::from_diagonal(Vec2::new(2.0, -5.0)) * Mat2::from_angle(2.1);
    assert!((stretch(uneven) - 5.0).abs() < 1e-5);
}
