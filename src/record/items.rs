//! Writes the items of a batch.

use glam::Vec2;

use super::Recorder;
use super::encode::{self, Content, InList, QuadGeometry};
use super::parts::Visit;
use super::state::Order;
use super::tint::Tint;
use crate::assets::Store;
use crate::drawable::{Drawable as _, Props, Refill, frame_data};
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
        let (joined, len) = (self.joined_sorter(branch, props), batch.items().len());
        self.truncate_parts(store, branch, len);
        // Whether an item's record is just the item's own values.
        let is_plain = visit.look.tint == Tint::WHITE
            && visit.placement.pivot == Vec2::ZERO
            && !visit.look.style.traits.reads_local
            && joined.is_none()
            && !visit.restyled;
        let refill = std::mem::take(&mut batch.refill);
        if refill == Refill::Positions
            && is_plain
            && batch.changed.is_empty()
            && self.move_items(branch, batch)
        {
            return len;
        }
        self.branches[branch].item_reach = None;

        let all = refill != Refill::None || visit.restyled;
        let count = if all { len } else { batch.changed.len() };
        let mut left_over = std::mem::take(&mut self.left_over);
        let changed = (0..count).map(|index| if all { index as u32 } else { batch.changed[index] });
        match is_plain {
            true => self.rewrite_items(store, branch, batch, changed, &mut left_over),
            false => left_over.extend(changed),
        }
        let frame = frame_data(store, batch.shown());
        for index in left_over.drain(..).map(|index| index as usize) {
            let item = &batch.items()[index];
            let (quad, transform) = (
                batch.item_quad(item, frame.map(|frame| &frame.desc)),
                item.transform.as_daffine2(),
            );
            let reads_local = visit.look.style.traits.reads_local;
            let mut content = Content {
                placement: visit.placement.inner(transform),
                local: reads_local.then(|| quad.rect().transformed(item.transform)),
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

    /// An item that is as opaque as before needs only its texels written. The others are left over.
    fn rewrite_items(
        &mut self,
        store: &Store,
        branch: u32,
        batch: &SpriteBatch,
        changed: impl Iterator<Item = u32>,
        left_over: &mut Vec<u32>,
    ) {
        let (context, desc) = (
            self.branches[branch].context,
            frame_data(store, batch.shown()).map(|frame| &frame.desc),
        );
        let has_cells = self.lists[context.list].cells.is_some();
        let (parts, mut bounds) = (std::mem::take(&mut self.branches[branch].parts), Rect::EMPTY);
        for index in changed {
            let (item, heap) = (&batch.items()[index as usize], &mut self.memory.heap);
            let rewritten = parts.get(index as usize).and_then(|&record| {
                let color = Tint::of(item.color, 1.0).bytes_in_place_of(heap.get(record + 1)[0])?;
                let geometry = QuadGeometry::new(
                    &batch.item_quad(item, desc),
                    item.transform.matrix2,
                    Vec2::ZERO,
                );
                Some((record, geometry.rewrite(heap, record, item.transform.translation, color)?))
            });
            match rewritten {
                None => left_over.push(index),
                Some((_, false)) => {}
                Some((record, true)) => {
                    self.stats.records_patched += 1;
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
    }

    /// Writes only the items' origins, if rough bounds will do for their list. Returns whether it did.
    fn move_items(&mut self, branch: u32, batch: &SpriteBatch) -> bool {
        let (branch, heap) = (&mut self.branches[branch], &mut self.memory.heap);
        let list = &mut self.lists[branch.context.list];
        if list.cells.is_some() || branch.context.list_from_row != InList::Own {
            return false;
        }
        let reach = *branch.item_reach.get_or_insert_with(|| {
            let reach_of = |&record: &u32| {
                let origin = Vec2::from_slice(&heap.get_floats(record));
                Some(encode::bounds(heap, record, &InList::Own))
                    .filter(|it| !it.is_empty())
                    .map(|it| it.moved(-origin))
            };
            branch.parts.iter().filter_map(reach_of).fold(Rect::EMPTY, Rect::union)
        });
        let (mut origins, mut patched) = (Rect::EMPTY, 0);
        for (item, &record) in batch.items().iter().zip(&branch.parts) {
            let origin = item.transform.translation;
            patched += u32::from(heap.set_origin(record, origin));
            origins = origins.union(Rect { min: origin, max: origin });
        }
        list.cover(Rect { min: origins.min + reach.min, max: origins.max + reach.max });
        self.stats.records_patched += patched;
        true
    }
}
