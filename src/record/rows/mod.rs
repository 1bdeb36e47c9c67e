//! Rows: the transform, tint and visibility of each retained subtree, composed in `f64`.
//!
//! A record names its row, so moving a retained container rewrites its row and those below it,
//! and no record.

mod planes;

use glam::{DAffine2, DVec2, Vec2};

use planes::Plane;

use super::heap::Heap;
use super::tint::Tint;
use crate::clock::Clock;
use crate::id::NONE;
use crate::layout::{floats, row_bits};
use crate::pool::Pool;
use crate::{Audience, Clip, Parallax, Rect};

const ROW_TEXELS: u32 = row_bits::CLOCK_AT + 1;
/// Each vertex goes through all the clips around it, so many more could hang the GPU.
pub(super) const MAX_NESTED_CLIPS: u32 = 256;

/// A row's values, from the row above it or from the world. Under a matrix, that matrix's plane
/// takes the world's place.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RowValues {
    pub transform: DAffine2,
    pub tint: Tint,
    pub visible: bool,
    /// The camera is taken to be at `shift + factor * camera`.
    pub factor: Vec2,
    pub shift: Vec2,
    pub is_root: bool,
    /// Its own, in its own space.
    pub clip: Option<Clip>,
    pub clip_snaps: bool,
    pub escapes_clips: bool,
    /// Whether it is a group, whose tint is for its picture.
    pub isolates: bool,
    pub audience: Audience,
    /// The point about which it ignores the view's zoom and rotation, if it does.
    pub fixed_at: Option<DVec2>,
    pub depth: f32,
    pub clock: Clock,
}

impl Default for RowValues {
    fn default() -> Self {
        let (factor, shift) = (Vec2::ONE, Vec2::ZERO);
        Self {
            transform: DAffine2::IDENTITY,
            tint: Tint::WHITE,
            visible: true,
            factor,
            shift,
            is_root: false,
            clip: None,
            clip_snaps: false,
            escapes_clips: false,
            isolates: false,
            audience: Audience::ALL,
            fixed_at: None,
            depth: 0.0,
            clock: Clock::SAME,
        }
    }
}

impl RowValues {
    pub fn with_parallax(self, Parallax { factor, origin }: Parallax) -> Self {
        Self { factor, shift: origin - factor * origin, ..self }
    }

    pub fn has_parallax(&self) -> bool {
        self.factor != Vec2::ONE || self.shift != Vec2::ZERO
    }

    fn below(self, above: &Self) -> Self {
        let mut transform = above.transform * self.transform;
        if self.fixed_at.is_some() {
            transform.matrix2 = self.transform.matrix2;
        }
        Self {
            transform,
            tint: above.tint.times(self.tint),
            visible: above.visible && self.visible,
            factor: above.factor * self.factor,
            shift: self.shift + self.factor * above.shift,
            depth: above.depth + self.depth,
            clock: self.clock.within(above.clock),
            audience: self.audience.within(above.audience),
            fixed_at: above
                .fixed_at
                .or(self.fixed_at.map(|at| above.transform.transform_point2(at))),
            ..self
        }
    }
}

#[derive(Default)]
pub(super) struct Row {
    pub address: u32,
    parent: u32,
    children: Vec<u32>,
    /// Its index among its parent's children.
    place: u32,
    depth: u32,
    pub local: RowValues,
    pub world: RowValues,
    /// The snap root above it, or `NONE`, and its translation from there.
    pub root: (u32, DVec2),
    /// The row of the innermost clip that cuts it, and of the clip outside its own, or `NONE`.
    pub clips: (u32, u32),
    /// How many clips cut it.
    clip_count: u32,
    /// The tint of its picture, if it is a group; and that times those of the groups around it.
    pub group_tint: Tint,
    pub held_tint: Tint,
    own_plane: Option<Box<Plane>>,
    /// The nearest row with a matrix, which may be itself.
    plane: Option<u32>,
    stale: bool,
}

#[derive(Default)]
pub(super) struct Rows {
    pub all: Pool<Row>,
    /// By depth, so that each is composed once, after those above it.
    stale: Vec<(u32, u32)>,
    stack: Vec<u32>,
    /// Those whose size on the screen the last flush may have changed.
    pub reshaped: Vec<u32>,
    /// While a picture is planned: the first of the clips that do not cut what is in it.
    pub deferred_clip: Option<u32>,
    /// The most clips that have cut any row.
    pub most_clips: u32,
    /// All that it composed.
    pub composed: Vec<u32>,
}

impl Rows {
    pub fn add(&mut self, heap: &mut Heap) -> u32 {
        let index = self.all.take();
        let row = &mut self.all[index];
        (row.address, row.parent, row.depth, row.stale) =
            (heap.take(ROW_TEXELS), NONE, NONE, false);
        index
    }

    pub fn remove(&mut self, heap: &mut Heap, index: u32) {
        self.unlink(index);
        while let Some(child) = self.all[index].children.pop() {
            self.all[child].parent = NONE;
        }
        self.set_plane(heap, index, None);
        self.all[index].stale = false;
        heap.free(self.all[index].address, ROW_TEXELS);
        self.all.free(index);
    }

    /// `depth` is that of the row's node.
    pub fn set(&mut self, index: u32, parent: u32, depth: u32, local: RowValues) {
        let row = &self.all[index];
        if (row.parent, row.depth) == (parent, depth) && row.local == local {
            return;
        }
        if row.parent != parent {
            self.unlink(index);
            self.all[index].place = self.all[parent].children.len() as u32;
            self.all[parent].children.push(index);
        }
        let row = &mut self.all[index];
        (row.parent, row.depth, row.local, row.stale) = (parent, depth, local, true);
        self.stale.push((depth, index));
    }

    /// Composes and writes the rows that were set, and those below. Returns how many differed.
    pub fn flush(&mut self, heap: &mut Heap) -> u32 {
        let mut written = 0;
        self.reshaped.clear();
        self.composed.clear();
        self.stale.sort_unstable_by(|a, b| b.cmp(a));
        while let Some((_, top)) = self.stale.pop() {
            self.stack.extend(self.all[top].stale.then_some(top));
            while let Some(index) = self.stack.pop() {
                written += u32::from(self.compose(heap, index));
                self.stack.extend(&self.all[index].children);
                self.composed.push(index);
            }
        }
        written
    }

    fn compose(&mut self, heap: &mut Heap, index: u32) -> bool {
        let Row { parent, local, address, .. } = self.all[index];
        let (mut world, mut root, mut outer_clip, mut in_fixed) =
            (local, (NONE, local.transform.translation), NONE, false);
        if parent != NONE {
            let above = &self.all[parent];
            world = local.below(&above.world);
            if above.plane.is_some() {
                // What lies in a plane stays in it.
                (world.factor, world.shift) = (above.world.factor, above.world.shift);
            }
            // Summed from the root, so that it stays the same bits while the root moves.
            let (row, from) = if above.world.is_root { (parent, DVec2::ZERO) } else { above.root };
            root = (row, from + above.world.transform.matrix2 * local.transform.translation);
            outer_clip = if local.escapes_clips { NONE } else { above.clips.0 };
            in_fixed = above.world.fixed_at.is_some();
        }
        let mut held = if parent == NONE { Tint::WHITE } else { self.all[parent].held_tint };
        if local.escapes_clips {
            world.tint = std::mem::take(&mut held).times(world.tint);
        }
        let own = if local.isolates { std::mem::take(&mut world.tint) } else { Tint::WHITE };
        (self.all[index].group_tint, self.all[index].held_tint) = (own, held.times(own));
        let (mut plane, mut differs) =
            (if parent == NONE { None } else { self.all[parent].plane }, false);
        if self.all[index].own_plane.is_some() {
            differs = self.compose_plane(heap, index, &mut world);
            (plane, root, in_fixed) = (Some(index), (NONE, DVec2::ZERO), false);
        }
        self.all[index].plane = plane;
        let plane =
            plane.and_then(|row| self.all[row].own_plane.as_ref()).map_or(0, |it| it.address);
        let clips = (if local.clip.is_some() { index } else { outer_clip }, outer_clip);
        let outer_clips = if outer_clip == NONE { 0 } else { self.all[outer_clip].clip_count };
        let row = &mut self.all[index];
        row.clip_count = outer_clips + u32::from(local.clip.is_some());
        self.most_clips = self.most_clips.max(row.clip_count);
        let shape = |values: &RowValues| (values.transform.matrix2, values.fixed_at.is_some());
        self.reshaped.extend((shape(&row.world) != shape(&world)).then_some(index));
        (row.world, row.root, row.clips, row.stale) = (world, root, clips, false);

        let flags = [
            (!world.visible, row_bits::HIDDEN),
            (world.is_root, row_bits::IS_ROOT),
            (root.0 != NONE, row_bits::UNDER_ROOT),
            (world.has_parallax(), row_bits::PARALLAX),
            (clips.0 != NONE, row_bits::CLIPPED),
            (local.clip_snaps && local.clip.is_some(), row_bits::CLIP_SNAPS),
            (world.audience != Audience::ALL, row_bits::FILTERED),
            (world.fixed_at.is_some(), row_bits::FIXED),
            (in_fixed, row_bits::FIXED_ORIGIN),
            (world.clock != Clock::SAME, row_bits::CLOCKED),
        ];
        let mut tint = world.tint.texel();
        tint[3] |= flags.iter().map(|&(is_set, flag)| u32::from(is_set) * flag).sum::<u32>();
        // Two floats hold the translation, for precision far from the origin.
        let coarse = root.1.as_vec2();
        let fine = (root.1 - coarse.as_dvec2()).as_vec2();
        let Clip { rect, radii } = local.clip.unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0).into());
        let size = rect.size().max(Vec2::ZERO);
        let address_of = |row: u32| if row == NONE { 0 } else { self.all[row].address };
        let [min_zoom, max_zoom] =
            [world.audience.min_zoom, world.audience.max_zoom].map(f32::to_bits);
        let [base_low, base_high, rate] = world.clock.words();
        let texels = [
            floats(world.transform.matrix2.as_mat2().to_cols_array()),
            floats([coarse.x, coarse.y, fine.x, fine.y]),
            tint,
            [address_of(root.0), address_of(clips.0), address_of(clips.1), world.audience.layers],
            floats([world.factor.x, world.factor.y, world.shift.x, world.shift.y]),
            floats([rect.min.x, rect.min.y, size.x, size.y]),
            floats(radii),
            [min_zoom, max_zoom, world.depth.to_bits(), plane],
            [base_low, base_high, rate, 0],
        ];
        heap.set_all(address, &texels) | differs
    }

    fn unlink(&mut self, index: u32) {
        let Row { parent, place, .. } = self.all[index];
        if parent != NONE {
            let siblings = &mut self.all[parent].children;
            siblings.swap_remove(place as usize);
            if let Some(&moved) = siblings.get(place as usize) {
                self.all[moved].place = place;
            }
            self.all[index].parent = NONE;
        }
    }
}
