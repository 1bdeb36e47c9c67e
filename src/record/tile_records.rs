//! A record for each tile, where a layer's tiles are sorted among sprites or are not in the atlas.

use glam::{DAffine2, IVec2, Vec2, ivec2};
use rustc_hash::FxHashMap;

use super::context::Sorter;
use super::encode::Content;
use super::parts::Visit;
use super::state::{Order, Role};
use super::tint::Tint;
use super::{Recorder, bits};
use crate::assets::Store;
use crate::drawable::frame_data;
use crate::drawable::tile::{CHUNK, Chunk};
use crate::{Color, TileLayer};

/// Orders tiles that tie in a sort: by row, then column. Only near ones overlap, so 16 bits will do.
fn part_of_slot(slot: IVec2) -> u32 {
    ((slot.y as u32 ^ 0x8000) << 16) | ((slot.x as u32 ^ 0x8000) & 0xffff)
}

/// The slot with this part that is nearest to `near`.
pub(super) fn slot_of_part(part: u32, near: IVec2) -> IVec2 {
    let step =
        |shift: u32| i32::from((part >> shift).wrapping_sub(part_of_slot(near) >> shift) as i16);
    near + ivec2(step(0), step(16))
}

impl Recorder {
    /// Makes, patches and frees the records of some rows of a chunk.
    pub(super) fn write_tile_records(
        &mut self,
        store: &Store,
        visit: &Visit,
        layer: &TileLayer,
        sorter: Option<Sorter>,
        records: &mut FxHashMap<IVec2, u32>,
        (at, chunk, rows): (IVec2, &Chunk, u64),
    ) {
        let (lattice, cell) = (layer.grid().lattice(), layer.grid().cell_size());
        for index in bits(rows).flat_map(|row| row * CHUNK as usize..(row + 1) * CHUNK as usize) {
            let slot = at * CHUNK + ivec2(index as i32 % CHUNK, index as i32 / CHUNK);
            let tile = chunk.tile(index);
            let Some(data) = layer.data(store, tile) else {
                self.free_record(store, records.remove(&slot).unwrap_or_default());
                continue;
            };
            let ((quad, place), corner) = (tile.quad(data, cell), lattice.corner(slot));
            let placement = visit.placement.inner(DAffine2::from_translation(corner) * place);
            let mut content =
                Content { placement, ..visit.content(&quad, frame_data(store, Some(data.frame))) };
            let [r, g, b, a] = chunk.tint(index);
            content.look.tint = content.look.tint.times(Tint::of(Color::rgba8(r, g, b, a), 1.0));
            content.local = Some(
                quad.rect().transformed((DAffine2::from_translation(corner) * place).as_affine2()),
            );
            content.tile = Some(layer.grid().is_orthogonal());
            let foot =
                corner + (cell * Vec2::new(0.5, 1.0) + Vec2::Y * data.sort_offset).as_dvec2();
            let key = sorter.map_or(visit.key, |sorter| sorter.key(0, foot, 0.0));
            let part = part_of_slot(slot);
            let record = records.entry(slot).or_default();
            *record = self.put(
                store,
                *record,
                &content,
                Order { key, part, ..visit.order() },
                Role::Quad,
            );
        }
    }
}
