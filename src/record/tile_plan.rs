//! Which parts of a tile layer a view draws, and how.
//!
//! Near, the vertex shader makes a quad of each tile in view, row by row across chunks. Far, where
//! tiles are a few pixels each, a chunk is one quad and the fragment shader looks its tiles up.

use glam::{DVec2, IVec2};

use super::batch::Batch;
use super::list::{Draw, Program};
use super::plan::{Plan, Step};
use super::sight::Sight;
use super::tiles::{ENTRY_TEXELS, TileRecord};
use crate::drawable::tile::CHUNK;
use crate::layout::feature;

/// The most quads in one instance: 16-bit indices allow 65,535 vertices.
pub(crate) const MAX_QUADS: u32 = 255 * CHUNK as u32;
/// Tiles that cover fewer square pixels than this are far.
const FAR_AREA: f32 = 30.0;
/// The same with mipmaps, where a far tile is just its mean colour.
const MEAN_AREA: f32 = 9.0;

impl TileRecord {
    pub(super) fn near_program(&self) -> (Program, u32, Batch) {
        (Program::Tiles, self.features & feature::OF_RECORDS, self.batch)
    }

    pub(super) fn far_program(&self) -> (Program, u32, Batch) {
        (Program::FarTiles, self.features, self.batch)
    }

    /// The first and last slot whose tiles may be in sight, and the most slots that a tile spans.
    pub(super) fn slots_in(&self, sight: &Sight) -> Option<(IVec2, IVec2, f64)> {
        let reach = self.reach?.grown(self.displacement);
        let (spread, to_slots) = (self.lattice.spread(reach), self.lattice.axes().inverse());
        let span = |points: [DVec2; 4]| {
            let slots = points.map(|point| to_slots * point);
            (
                slots.into_iter().fold(DVec2::MAX, DVec2::min),
                slots.into_iter().fold(DVec2::MIN, DVec2::max),
            )
        };
        let (min, max) = (spread.min.as_dvec2(), spread.max.as_dvec2());
        let (spread_min, spread_max) = span([min, max, min.with_x(max.x), min.with_y(max.y)]);
        let (seen_min, seen_max) = span(
            sight.screen.map(|corner| sight.row_from_screen.transform_point2(corner) - self.offset),
        );
        let limit = IVec2::splat(i32::MAX - CHUNK);
        let first = (seen_min - spread_max).ceil().as_ivec2().clamp(-limit, limit);
        let last = (seen_max - spread_min).floor().as_ivec2().clamp(-limit, limit);
        first.cmple(last).all().then(|| (first, last, (spread_max - spread_min).max_element()))
    }

    /// `height` gives the number of layers that its stack can draw. Returns how many were drawn.
    pub(super) fn plan(
        &self,
        plan: &mut Plan,
        sight: &Sight,
        height: impl FnOnce() -> usize,
    ) -> usize {
        let (Some((first, last, span)), Some(reach)) = (self.slots_in(sight), self.reach) else {
            return 1;
        };
        // A far chunk can see only its neighbours, and must not loop long in a pixel.
        let far_area = if self.features & feature::MIPMAPS == 0 { FAR_AREA } else { MEAN_AREA };
        let is_far = reach.area() * sight.magnification() < far_area
            && span < f64::from(CHUNK / 2)
            && !sight.is_projected;

        let (first_chunk, last_chunk) = (first >> CHUNK.ilog2(), last >> CHUNK.ilog2());
        let height = if is_far { height() } else { 1 };
        let (bands, stacked) =
            if height > 1 { (&self.stack.bands, feature::STACK) } else { (&self.bands, 0) };
        let mut open_end = None;
        for (&row, band) in bands.range(first_chunk.y..=last_chunk.y) {
            let start = band.chunks.partition_point(|chunk| chunk.column < first_chunk.x);
            let end = band.chunks.partition_point(|chunk| chunk.column <= last_chunk.x);
            if start == end {
                continue;
            }
            let entry = band.table.address / ENTRY_TEXELS + start as u32;
            if is_far {
                self.plan_far(plan, entry, (end - start) as u32, stacked, open_end == Some(entry));
                open_end = (end == band.chunks.len())
                    .then_some((band.table.address + band.table.len) / ENTRY_TEXELS);
                continue;
            }
            let inside = |slot: i32, chunk: i32| {
                slot.saturating_sub(chunk * CHUNK).clamp(0, CHUNK - 1) as u32
            };
            let rows = inside(first.y, row)..inside(last.y, row) + 1;
            let before_last = (end - start - 1) as u32 * CHUNK as u32;
            let columns = inside(first.x, band.chunks[start].column)
                ..before_last + inside(last.x, band.chunks[end - 1].column) + 1;
            for piece in (0..columns.end).step_by(MAX_QUADS as usize) {
                let base = entry * CHUNK as u32 + piece;
                let quads =
                    columns.start.saturating_sub(piece)..(columns.end - piece).min(MAX_QUADS);
                let ((program, features, batch), count) =
                    (self.near_program(), (quads.len() * rows.len()) as u32);
                let instances = base + rows.start..base + rows.end;
                plan.draw(Draw { program, features, batch, instances, quads }, count);
            }
        }
        height
    }

    /// With `follows`, only empty entries lie between the last draw's chunks and these.
    fn plan_far(&self, plan: &mut Plan, entry: u32, count: u32, stacked: u32, follows: bool) {
        if let Some(Step::Draw(last)) = plan.steps.last_mut().filter(|_| follows)
            && entry + count - last.instances.start <= MAX_QUADS
        {
            last.quads.end = entry + count - last.instances.start;
            plan.stats.quads += u64::from(count);
            return;
        }
        for piece in (0..count).step_by(MAX_QUADS as usize) {
            let (instances, quads) =
                (entry + piece..entry + piece + 1, 0..(count - piece).min(MAX_QUADS));
            let ((program, features, batch), count) = (self.far_program(), quads.end);
            let features = features | stacked;
            plan.draw(Draw { program, features, batch, instances, quads }, count);
        }
    }
}
