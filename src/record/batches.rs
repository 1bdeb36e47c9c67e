//! Writes the items of a batch.

use super::Recorder;
use super::encode::{self, Content};
use super::parts::Visit;
use super::state::Order;
use super::tint::Tint;
use crate::assets::Store;
use crate::drawable::{Drawable as _, Props, frame_data};
use crate::layout::side_bits;
use crate::{Rect, SpriteBatch};

impl Recorder {
    /// Returns roughly how many records it wrote.
    pub(super) fn write_batch(
        &mut self,
        store: &Store,
        visit: &Visit,
        batch: &mut SpriteBatch,
        props: &Props,
    ) -> usize {
        let branch = self.states[visit.node as usize].branch;
        let (joined, context) = (self.joined_sorter(branch, props), self.branches[branch].context);
        let (frame, len) = (frame_data(store, batch.shown()), batch.items().len());
        self.truncate_parts(store, branch, len);
        let all = std::mem::take(&mut batch.all_changed) || visit.restyled;
        // Then only the texels of an item that is still as opaque can differ, and its entry can stay.
        let entries_stay =
            !visit.restyled && joined.is_none() && self.lists[context.list].cells.is_none();
        let (mut bounds, mut patched) = (Rect::EMPTY, 0);

        let count = if all { len } else { batch.changed.len() };
        for index in (0..count).map(|index| if all { index } else { batch.changed[index] as usize })
        {
            let item = &batch.items()[index];
            let (quad, transform) = (
                batch.item_quad(item, frame.map(|frame| &frame.desc)),
                item.transform.as_daffine2(),
            );
            let mut content = Content {
                placement: visit.placement.inner(transform),
                ..visit.content(&quad, frame)
            };
            content.look.tint = content.look.tint.times(Tint::of(item.color, 1.0));
            if let Some(&record) = self.branches[branch].parts.get(index).filter(|_| entries_stay) {
                let (heap, alpha) = (&mut self.memory.heap, content.look.tint.alpha);
                let old = heap.get(record + 1);
                let is_alike = if old[0] >> 24 == 255 {
                    alpha == 1.0 && old[3] & side_bits::TINT == 0
                } else {
                    alpha < 0.99
                };
                if is_alike {
                    patched += u32::from(encode::write(heap, record, old, &content));
                    bounds = bounds.union(encode::bounds(heap, record, &context.list_from_row));
                    continue;
                }
            }
            let key = joined.map_or(visit.key, |sorter| sorter.key(0, transform.translation, 0.0));
            self.put_part(store, index, &content, Order { key, ..visit.order() });
        }
        self.lists[context.list].cover(bounds);
        self.stats.records_patched += patched;
        batch.changed.clear();
        count
    }
}
