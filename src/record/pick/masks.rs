//! What a mask hides is not picked at a point.

use smallvec::SmallVec;

use super::probe::Probe;
use super::{Part, Search};
use crate::id::NONE;
use crate::record::entry::{SPECIAL, traits};
use crate::{Effect, Mask};

/// A mask counts where it is at least this opaque.
const MIN_ALPHA: f32 = 0.5;

impl Search<'_> {
    /// Whether the masks of the groups around a node let it show. Each list is judged once.
    pub(super) fn passes_masks(&mut self, node: u32) -> bool {
        let (recorder, scene) = (self.recorder, self.scene);
        let (mut unknown, mut passes) = (SmallVec::<[u32; 8]>::new(), true);
        let mut index = recorder.home(node).list;
        while index != NONE && matches!(self.probe, Probe::Point(_)) {
            if let Some(&known) = self.unmasked.get(&index) {
                passes = known;
                break;
            }
            unknown.push(index);
            let list = &recorder.lists[index];
            let is_outermost =
                list.node == self.view.root.id.index() || scene.props_of(list.node).on_top;
            index = if is_outermost { NONE } else { list.parent };
        }
        for index in unknown.into_iter().rev() {
            let mut effects = scene.props_of(recorder.lists[index].node).effects.list.iter();
            passes = passes
                && effects.all(|effect| match effect {
                    Effect::Mask(mode) => self.is_on_mask(index) != (*mode == Mask::Outside),
                    _ => true,
                });
            self.unmasked.insert(index, passes);
        }
        passes
    }

    /// Costs a step for each quad of the group's mask.
    fn is_on_mask(&self, group: u32) -> bool {
        let (recorder, scene) = (self.recorder, self.scene);
        let (group, mut parts) = (&recorder.lists[group], Vec::new());
        for run in group.runs.iter().filter(|run| run.is_special()) {
            let entry = &recorder.memory.entries[run.batch & !SPECIAL];
            if entry.traits & traits::NESTED != 0
                && scene.props_of(entry.node).effects.masks_parent
                && scene.tree.parent(entry.node) == group.node
            {
                parts.extend(self.parts(recorder.home(entry.node).list));
            }
        }
        let touches = |record: u32| self.test(record, MIN_ALPHA).is_some();
        parts.into_iter().any(|part| match part {
            Part::Special(record) => touches(record),
            Part::Quads(list, runs) => {
                let list = &recorder.lists[list];
                let links =
                    list.runs[runs].iter().flat_map(|run| &list.chain.links[run.links.clone()]);
                links
                    .flat_map(|link| recorder.memory.heap.words(link.address, link.len()))
                    .copied()
                    .any(touches)
            }
        })
    }
}
