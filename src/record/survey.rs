//! Decides which lists get cells, and of what size.

use super::Recorder;
use super::cells::Cells;
use super::chain::BLOCK;
use super::entry::{SPECIAL, traits};
use super::list::List;

/// A list with fewer records is drawn whole: the GPU discards them faster than we could cull.
pub(super) const MIN_CULLED: u32 = 1024;
/// A cell's side, in sides of a typical record.
const CELL_SIDES: f32 = 32.0;

/// What a sample of a list's records showed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Survey {
    /// That of a typical record.
    side: f32,
    /// The mean.
    pub area: f32,
    /// The list's length at the time.
    len: u32,
}

impl Recorder {
    /// Gives a list cells once it is large and spread out, sized to its records.
    pub(super) fn survey(&mut self, index: u32) {
        let list = &self.lists[index];
        if list.len == 0 {
            (self.lists[index].bounds, self.lists[index].specials) = Default::default();
            return;
        }
        // A sample of only hidden or empty records tells nothing.
        let surveyed = if list.survey.side > 0.0 { list.survey.len } else { 0 };
        if list.len >= MIN_CULLED && !(surveyed / 2..surveyed * 2).contains(&list.len) {
            self.lists[index].survey = self.sample(list);
        }

        let list = &self.lists[index];
        let size = (list.survey.side * CELL_SIDES).log2().round().exp2();
        let extent = list
            .bounds
            .map_or(glam::Vec2::ZERO, |bounds| bounds.size().max(glam::Vec2::ZERO) / size);
        let wanted = match &list.cells {
            Some(cells) => !(0.3..3.0).contains(&(size / cells.size)),
            // Tile layers and groups are not in the bounds, but many of them are worth culling wherever they are.
            None => {
                extent.element_product() > 12.0
                    || extent.max_element() > 8.0
                    || list.chain.links.len() > list.len as usize / 8
            }
        };
        if wanted && size.is_normal() {
            self.build_cells(index, size);
        }
    }

    fn sample(&self, list: &List) -> Survey {
        let mut sizes = smallvec::SmallVec::<[glam::Vec2; 128]>::new();
        // Samples are spaced by records: a barrier has a link to itself, and would count too much.
        let (stride, mut passed) = (list.len.div_ceil(128) as usize, 0);
        for (place, link) in list.chain.links.iter().enumerate() {
            let before = passed;
            passed += link.len();
            if before / stride == passed / stride {
                continue;
            }
            // Not always the first, since blocks may all start with the same kind of thing.
            let record = self.memory.heap.words(link.address, link.len())[place % link.len()];
            // A tile layer's bounds are whole chunks, so cells need not be many times that.
            let is_layer = link.batch & SPECIAL != 0
                && self.memory.entries[record].traits & traits::NESTED == 0;
            let scale = if is_layer { 1.0 / CELL_SIDES } else { 1.0 };
            let size = self.bounds_in_list(record).size() * scale;
            if size.is_finite() {
                sizes.extend(std::iter::repeat_n(size, passed / stride - before / stride));
            }
        }
        sizes.sort_unstable_by(|a, b| a.max_element().total_cmp(&b.max_element()));
        let side = sizes.get(sizes.len() * 3 / 4).map_or(0.0, |size| size.max_element());
        let area = sizes.iter().map(|size| size.element_product()).sum::<f32>()
            / sizes.len().max(1) as f32;
        Survey { side, area, len: list.len }
    }

    fn build_cells(&mut self, index: u32, size: f32) {
        let list = &mut self.lists[index];
        list.cells.take().into_iter().for_each(|old| old.clear(&mut self.memory));
        let mut cells = Cells::new(size, self.rows.all[list.row].address);
        for link in 0..list.chain.links.len() {
            let link = self.lists[index].chain.links[link];
            for offset in 0..link.len() {
                let record = self.memory.heap.words(link.address, BLOCK)[offset];
                let span = cells.span(self.bounds_in_list(record));
                cells.add(&mut self.memory, record, span, None);
            }
        }
        self.lists[index].cells = Some(cells);
    }
}
