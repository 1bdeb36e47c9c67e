//! The lights of one view's root, arranged so that a pixel looks only at those near it.
//!
//! Point lights of a like radius share a grid, which is hashed, so the world has no edge. Nothing
//! here depends on a camera. `shaders/light.wgsl` reads it.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::layout::Texel;
use crate::pool::position_of;
use crate::record::heap::{Heap, Span};

/// A light is at most this many cells across, since a cell's side is at least half its radius.
const MAX_SPAN: i32 = 5;
/// A grid of so many buckets never has one light twice in a bucket.
const MIN_BUCKETS: usize = 64;

/// Where a light is listed.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Reach {
    #[default]
    Nowhere,
    Everywhere,
    Cells(GridKey, Patch),
}

/// What the lights of a grid have in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GridKey {
    /// Whether every view sees them, so that a pixel need not read their rows. Those grids are last.
    is_plain: bool,
    /// A cell's side is 4 to this power.
    level: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Patch {
    first: IVec2,
    count: IVec2,
}

impl Reach {
    pub fn around(center: Vec2, radius: f32, is_plain: bool) -> Self {
        let level = (((radius.log2() - 1.0) / 2.0).ceil() as i32).clamp(-32, 62);
        let cell = |point: Vec2| (point * cells_per_unit(level)).floor().as_ivec2();
        let (first, last) = (cell(center - radius), cell(center + radius));
        let count = last.saturating_sub(first).min(IVec2::splat(MAX_SPAN - 1)) + 1;
        Self::Cells(GridKey { is_plain, level }, Patch { first, count })
    }
}

fn cells_per_unit(level: i32) -> f32 {
    4f32.powi(-level)
}

/// The addresses of some lights, in no order, and then a zero.
#[derive(Clone, Copy, Default)]
struct Bucket {
    address: u32,
    len: u32,
    texels: u32,
}

impl Bucket {
    fn add(&mut self, heap: &mut Heap, light: u32) {
        if self.len + 1 >= self.texels * 4 {
            let (mut old, texels) = (*self, (self.texels * 2).max(2));
            *self = Self { address: heap.take_zeroed(texels), texels, ..old };
            for texel in 0..old.texels {
                heap.set(self.address + texel, heap.get(old.address + texel));
            }
            old.free(heap);
        }
        heap.set_word(self.address, self.len as usize, light);
        self.len += 1;
    }

    fn remove(&mut self, heap: &mut Heap, light: u32) {
        let words = heap.words(self.address, self.len as usize);
        let place = position_of(words, light, u32::MAX).expect("a light is in its buckets");
        self.len -= 1;
        heap.set_word(self.address, place, words[self.len as usize]);
        heap.set_word(self.address, self.len as usize, 0);
        if self.len == 0 {
            self.free(heap);
        }
    }

    fn free(&mut self, heap: &mut Heap) {
        let Self { address, texels, .. } = std::mem::take(self);
        if texels > 0 {
            heap.free(address, texels);
        }
    }
}

#[derive(Default)]
struct Grid {
    key: GridKey,
    lights: FxHashMap<u32, Patch>,
    /// A power of two of them.
    buckets: Vec<Bucket>,
    /// Where the heap has a word for each.
    address: u32,
}

impl Grid {
    /// The buckets from one row of cells to the next. It is odd, so a tall world uses them all.
    fn stride(&self) -> u32 {
        (1 << (self.buckets.len().ilog2() / 2)) + 1
    }

    fn texel(&self) -> Texel {
        let mask = self.buckets.len() as u32 - 1;
        [cells_per_unit(self.key.level).to_bits(), self.address, mask, self.stride()]
    }

    fn edit(&mut self, heap: &mut Heap, span: Patch, edit: impl Fn(&mut Bucket, &mut Heap)) {
        let stride = self.stride();
        for (x, y) in (0..span.count.y).flat_map(|y| (0..span.count.x).map(move |x| (x, y))) {
            let cell = span.first.wrapping_add(IVec2::new(x, y)).as_uvec2();
            let index = cell.y.wrapping_mul(stride).wrapping_add(cell.x) as usize;
            let index = index % self.buckets.len();
            edit(&mut self.buckets[index], heap);
            heap.set_word(self.address, index, self.buckets[index].address);
        }
    }

    fn add(&mut self, heap: &mut Heap, light: u32, span: Patch) {
        if self.lights.len() * 8 >= self.buckets.len() {
            let count = (self.buckets.len() * 4).max(MIN_BUCKETS);
            self.free(heap);
            self.buckets.resize(count, Bucket::default());
            self.address = heap.take_zeroed(count as u32 / 4);
            for (light, span) in self.lights.clone() {
                self.edit(heap, span, |bucket, heap| bucket.add(heap, light));
            }
        }
        self.lights.insert(light, span);
        self.edit(heap, span, |bucket, heap| bucket.add(heap, light));
    }

    fn free(&mut self, heap: &mut Heap) {
        if !self.buckets.is_empty() {
            heap.free(self.address, self.buckets.len() as u32 / 4);
        }
        self.buckets.drain(..).for_each(|mut bucket| bucket.free(heap));
    }
}

#[derive(Default)]
pub(super) struct Table {
    /// A texel that names `everywhere` and counts the grids that are not plain and all grids,
    /// then one for each grid.
    header: Span,
    everywhere: Bucket,
    grids: Vec<Grid>,
}

impl Table {
    pub(super) fn address(&self) -> u32 {
        self.header.address
    }

    /// Moves the light whose texels are at `light`.
    pub(super) fn relist(&mut self, heap: &mut Heap, light: u32, old: Reach, new: Reach) {
        match old {
            Reach::Nowhere => {}
            Reach::Everywhere => self.everywhere.remove(heap, light),
            Reach::Cells(key, span) => {
                let grid = self.grid(key);
                grid.lights.remove(&light);
                grid.edit(heap, span, |bucket, heap| bucket.remove(heap, light));
            }
        }
        match new {
            Reach::Nowhere => {}
            Reach::Everywhere => self.everywhere.add(heap, light),
            Reach::Cells(key, span) => self.grid(key).add(heap, light, span),
        }
        self.grids.extract_if(.., |grid| grid.lights.is_empty()).for_each(|mut it| it.free(heap));
        let with_rows = self.grids.partition_point(|grid| !grid.key.is_plain);
        let first = [self.everywhere.address, with_rows as u32, self.grids.len() as u32, 0];
        let texels = std::iter::once(first).chain(self.grids.iter().map(Grid::texel));
        self.header.write(heap, &texels.collect::<SmallVec<[Texel; 8]>>());
    }

    pub(super) fn free(mut self, heap: &mut Heap) {
        self.header.write(heap, &[]);
        self.everywhere.free(heap);
        self.grids.iter_mut().for_each(|grid| grid.free(heap));
    }

    fn grid(&mut self, key: GridKey) -> &mut Grid {
        let index =
            self.grids.binary_search_by_key(&key, |grid| grid.key).unwrap_or_else(|index| {
                self.grids.insert(index, Grid { key, ..Grid::default() });
                index
            });
        &mut self.grids[index]
    }
}
