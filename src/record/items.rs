//! Writes the items of a batch.

use super::Recorder;
use super::encode::{self, Content, Geometry};
use super::parts::Visit;
use super::state::Order;
use super::tint::Tint;
use crate::assets::Store;
use crate::drawable::{Drawable as _, Props, frame_data};
use crate::{Rect, SpriteBatch, Vec2};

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
        let is_plain = visit.look.tint == Tint::WHITE
            && visit.placement.pivot == Vec2::ZERO
            && joined.is_none();
        let has_cells = self.lists[context.list].cells.is_some();
        let parts = std::mem::take(&mut self.branches[branch].parts);
        let kept = if is_plain && !visit.restyled { &parts[..] } else { &[] };
        let (desc, mut bounds, mut patched) = (frame.map(|frame| &frame.desc), Rect::EMPTY, 0);

        // An item that is as opaque as before needs only its texels written. The others are left over.
        let count = if all { len } else { batch.changed.len() };
        let mut left_over = std::mem::take(&mut self.left_over);
        for index in (0..count).map(|index| if all { index } else { batch.changed[index] as usize })
        {
            let (item, heap) = (&batch.items()[index], &mut self.memory.heap);
            let rewritten = kept.get(index).and_then(|&record| {
                let color = Tint::of(item.color, 1.0).bytes()?;
                let was_opaque = heap.get(record + 1)[0] >> 24 == 255;
                if was_opaque != (item.color.a >= 1.0) || was_opaque != (color >> 24 == 255) {
                    return None;
                }
                let geometry =
                    Geometry::new(&batch.item_quad(item, desc), item.transform.matrix2, Vec2::ZERO);
                Some((record, geometry.rewrite(heap, record, item.transform.translation, color)?))
            });
            match rewritten {
                None => left_over.push(index as u32),
                Some((_, false)) => {}
                Some((record, true)) => {
                    patched += 1;
                    if !has_cells {
                        bounds = bounds.union(encode::bounds(heap, record, &context.list_from_row));
                    } else if self.memory.entries[record].is_listed() {
                        self.rebound(record, context.list);
                    }
                }
            }
        }
        self.branches[branch].parts = parts;
        self.lists[context.list].cover(bounds);
        self.stats.records_patched += patched;

        for index in left_over.drain(..).map(|index| index as usize) {
            let item = &batch.items()[index];
            let (quad, transform) = (batch.item_quad(item, desc), item.transform.as_daffine2());
            let mut content = Content {
                placement: visit.placement.inner(transform),
                local: visit
                    .look
                    .style
                    .traits
                    .reads_local
                    .then(|| quad.rect().transformed(item.transform)),
                ..visit.content(&quad, frame)
            };
            content.look.tint = content.look.tint.times(Tint::of(item.color, 1.0));
            let key = joined.map_or(visit.key, |sorter| sorter.key(0, transform.translation, 0.0));
            self.put_part(store, index, &content, Order { key, ..visit.order() });
        }
        self.left_over = left_over;
        batch.changed.clear();
        count
    }
}
