//! Picking on a tile layer.

use glam::{DAffine2, IVec2, Vec2, ivec2};

use super::Search;
use super::probe::{Probe, Surface};
use crate::drawable::frame_data;
use crate::drawable::tile::CHUNK;
use crate::record::encode;
use crate::record::entry::SPECIAL;
use crate::record::sight::Sight;
use crate::snap::Space;
use crate::{Rect, TileLayer};

impl Search<'_> {
    /// The cell of the topmost tile that the probe touches, among those that `record` draws.
    pub(super) fn tiles(
        &self,
        layer: &TileLayer,
        record: u32,
        probe: Probe,
        space: Space,
        min_alpha: f32,
    ) -> Option<IVec2> {
        let (recorder, grid) = (self.recorder, layer.grid());
        let entry = &recorder.memory.entries[record];
        let branch = &recorder.branches[recorder.states[entry.node as usize].branch];
        let tiles = branch.tiles.as_ref()?;
        let (first, last, _) = tiles.slots_in(&Sight::new(
            self.view,
            self.probe.bounds(),
            &recorder.rows,
            branch.context.row,
        )?)?;
        let snap = encode::snap_of(recorder.memory.heap.get(record + 1)[1]);

        let touches = |slot: &IVec2| {
            let found =
                layer.chunks.get(*slot).map(|(chunk, index)| chunk.tile(index)).and_then(|tile| {
                    let data = layer.data(self.store, tile)?;
                    Some((
                        tile.quad(data, grid.cell_size()),
                        frame_data(self.store, Some(data.frame))?,
                        layer.reach(self.store, tile),
                    ))
                });
            let Some(((quad, place), frame, reach)) = found else { return false };
            let corner = DAffine2::from_translation(tiles.lattice.corner(*slot));
            let shape =
                branch.context.transform * corner * place * DAffine2::from_scale(quad.size.into());
            // Where boxes overlap, only the picture tells which tile is meant.
            let fills_cell =
                grid.is_orthogonal() && reach == Rect { min: Vec2::ZERO, max: grid.cell_size() };
            let min_alpha = if fills_cell { min_alpha } else { min_alpha.max(0.5) };
            let surface = Surface { store: self.store, frame, quad, min_alpha };
            probe.touches(space.place_tile(shape, snap, !grid.is_orthogonal()), |unit| {
                surface.holds(unit)
            })
        };
        let slot = if entry.batch & SPECIAL == 0 {
            let near = first + (last - first) / 2;
            Some(crate::record::tile_records::slot_of_part(entry.part, near)).filter(touches)
        } else {
            // Only chunks that exist, as a rectangle may span any number of slots.
            let bands = tiles.bands.range(first.y >> CHUNK.ilog2()..=last.y >> CHUNK.ilog2()).rev();
            let within = |chunk: i32, first: i32, last: i32| {
                (first.max(chunk * CHUNK)..=last.min(chunk * CHUNK + CHUNK - 1)).rev()
            };
            let rows = bands.flat_map(|(&band, chunks)| {
                within(band, first.y, last.y).map(move |y| (y, chunks))
            });
            rows.flat_map(|(y, band)| {
                band.chunks.iter().rev().flat_map(move |chunk| {
                    within(chunk.column, first.x, last.x).map(move |x| ivec2(x, y))
                })
            })
            .find(touches)
        };
        slot.map(|slot| grid.cell_of(slot))
    }
}
