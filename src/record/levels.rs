//! Reorders things that do not overlap, so that those of a kind come together and share a draw.
//!
//! A thing's *level* is the lowest that keeps it after all that it may cover. Things of one level
//! and different kinds never overlap, so the picture is that of painter's order.

use glam::{IVec2, Vec2};

use crate::Rect;

/// The grid wraps around, so far things may be taken to overlap, which is harmless.
const GRID: IVec2 = IVec2::new(256, 128);
/// A thing that touches more cells than this is taken to cover everything.
const MAX_CELLS: i64 = 1024;

/// A thing's place in the new order.
#[derive(Clone, Copy)]
pub(super) struct Ranked {
    level: u32,
    pub kind: u32,
    /// Its place in painter's order.
    pub index: u32,
}

#[derive(Default)]
pub(super) struct Levels {
    /// What to sort: bounds and kinds, in painter's order.
    pub things: Vec<(Rect, u32)>,
    /// The level and kind of the last thing in each.
    cells: Vec<(u32, u32)>,
    /// The highest level yet. Each sort starts above it, so the cells need no clearing.
    top: u32,
    ranked: Vec<Ranked>,
}

impl Levels {
    /// Takes the things, each of which may draw `margin` beyond its bounds. Costs O(n log n).
    pub fn sort(&mut self, margin: f32) -> &[Ranked] {
        if self.cells.is_empty() || self.top > u32::MAX / 2 {
            (self.cells, self.top) = (vec![(0, 0); GRID.element_product() as usize], 0);
        }
        let sides = self.things.iter().map(|(rect, _)| rect.size().max_element());
        let sum: f32 = sides.filter(|side| side.is_finite()).sum();
        let per_unit = 2.0 / (sum / self.things.len() as f32 + 2.0 * margin);
        let cell = |point: Vec2| (point * per_unit).as_ivec2();

        let mut floor = self.top + 1;
        self.ranked.clear();
        for ((rect, kind), index) in self.things.drain(..).zip(0..) {
            let (first, last) = (cell(rect.min - margin), cell(rect.max + margin));
            let span = last.as_i64vec2() - first.as_i64vec2() + 1;
            let level = if span.min_element() <= 0 {
                floor
            } else if span.x.saturating_mul(span.y) > MAX_CELLS {
                floor = floor.max(self.top + 1) + 1;
                floor - 1
            } else {
                stack(&mut self.cells, (first, last), kind, floor)
            };
            self.top = self.top.max(level);
            self.ranked.push(Ranked { level, kind, index });
        }
        self.ranked.sort_unstable_by_key(|it| {
            ((u64::from(it.level) << 32) | u64::from(it.kind), it.index)
        });
        &self.ranked
    }
}

/// Puts a thing on top of the cells from `first` to `last`, and returns its level.
#[inline]
fn stack(cells: &mut [(u32, u32)], (first, last): (IVec2, IVec2), kind: u32, floor: u32) -> u32 {
    let (mut level, span) = (floor, last - first + 1);
    let mut each = |visit: &mut dyn FnMut(&mut (u32, u32))| {
        for y in 0..span.y {
            let row = ((first.y + y) & (GRID.y - 1)) * GRID.x;
            (0..span.x)
                .for_each(|x| visit(&mut cells[(row + ((first.x + x) & (GRID.x - 1))) as usize]));
        }
    };
    each(&mut |&mut (below, other)| level = level.max(below + u32::from(other != kind)));
    each(&mut |cell| *cell = (level, kind));
    level
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn things_that_come_within_the_margin_keep_their_order() {
        let side = prop_oneof![20 => 0f32..30.0, 1 => 500f32..5000.0, 1 => Just(f32::INFINITY)];
        let thing = (-200f32..200.0, -200f32..200.0, side.clone(), side, 0u32..3);
        let levels = std::cell::RefCell::new(Levels::default());
        let check = |(things, margin): (Vec<_>, f32)| {
            let rect = |&(x, y, width, height, kind)| (Rect::new(x, y, width, height), kind);
            let (things, mut levels) =
                (Vec::from_iter(things.iter().map(rect)), levels.borrow_mut());
            levels.things.clone_from(&things);
            let order = levels.sort(margin);
            prop_assert_eq!(order.len(), things.len());
            for (at, later) in order.iter().enumerate() {
                let bounds = |it: &Ranked| things[it.index as usize].0.grown(margin);
                for passed in order[..at].iter().filter(|it| it.index > later.index) {
                    prop_assert!(!bounds(passed).intersects(bounds(later)));
                }
            }
            Ok(())
        };
        let inputs = (prop::collection::vec(thing, 1..200), 0.1f32..8.0);
        proptest::test_runner::TestRunner::deterministic().run(&inputs, check).unwrap();
    }
}
