//! What one list holds, whatever the view: a few boxes that bound its records.

use glam::Vec2;
use smallvec::SmallVec;

use crate::Rect;
use crate::drawable::Kind;
use crate::projection::scale_of_z;
use crate::record::encode::{self, InList};
use crate::record::entry::{SPECIAL, traits};
use crate::record::plan::Stage;
use crate::record::survey::MIN_CULLED;
use crate::record::{Recorder, extras};

/// Stands for what may draw anywhere. Unlike infinity, it can be multiplied by zero.
pub(super) const EVERYWHERE: Rect = Rect { min: Vec2::splat(-1e12), max: Vec2::splat(1e12) };

/// A box in the space of a row.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub row: u32,
    pub rect: Rect,
    pub depth: f32,
    /// The least and greatest z of its meshes, from that depth. Unlike that, it scales with the row.
    pub mesh_z: [f32; 2],
    /// Whether it may also draw at other depths.
    pub has_other_depths: bool,
    /// Whether its depths were asked for, and it is neither faded out nor empty.
    pub takes_up_depth: bool,
}

#[derive(Default)]
pub(super) struct Contents {
    /// The list's `version` and `edited` when this was found.
    stamp: (u64, u64),
    has_depths: bool,
    pub parts: SmallVec<[Part; 1]>,
    /// The lists within it, in order.
    pub nested: Vec<u32>,
}

impl Contents {
    fn add(&mut self, part: Part) {
        let rect = part.rect.intersection(EVERYWHERE);
        let place = |it: &Part| (it.row, it.depth, it.has_other_depths, it.takes_up_depth);
        match self.parts.last_mut() {
            _ if rect.is_empty() => {}
            Some(last) if place(last) == place(&part) => {
                last.rect = last.rect.union(rect);
                last.mesh_z =
                    [last.mesh_z[0].min(part.mesh_z[0]), last.mesh_z[1].max(part.mesh_z[1])];
            }
            _ => self.parts.push(Part { rect, ..part }),
        }
    }
}

impl Recorder {
    /// A large list is taken as one part, unless its depths are needed.
    pub(super) fn contents<'a>(
        &self,
        known: &'a mut Vec<Contents>,
        stage: &Stage,
        index: u32,
        needs_depths: bool,
    ) -> &'a Contents {
        known.resize_with(known.len().max(index as usize + 1), Contents::default);
        let (list, contents) = (&self.lists[index], &mut known[index as usize]);
        let stamp = (list.version, list.edited);
        if contents.stamp == stamp && (contents.has_depths || !needs_depths) {
            return contents;
        }
        (contents.stamp, contents.has_depths) = (stamp, needs_depths);
        contents.nested.clear();
        contents.parts.clear();
        let mut add = |record: u32| {
            let entry = &self.memory.entries[record];
            let home = self.home(entry.node);
            if entry.traits & traits::NESTED != 0 {
                contents.nested.push(home.list);
            } else if entry.traits & traits::HIT_AREA == 0 && self.rows.all[home.row].world.visible
            {
                contents.add(self.part_of(stage, record, needs_depths));
            }
        };
        if needs_depths || list.len < MIN_CULLED {
            list.chain.records(&self.memory.heap).for_each(add);
        } else {
            let specials = list.runs.iter().filter(|run| run.is_special());
            specials.for_each(|run| add(run.batch & !SPECIAL));
            let rect = list.bounds.unwrap_or(Rect::EMPTY);
            contents.add(Part {
                row: list.row,
                rect,
                depth: 0.0,
                mesh_z: [0.0; 2],
                has_other_depths: true,
                takes_up_depth: false,
            });
        }
        contents
    }

    fn part_of(&self, stage: &Stage, record: u32, needs_depths: bool) -> Part {
        let (entry, heap) = (&self.memory.entries[record], &self.memory.heap);
        let home = self.home(entry.node);
        let is_callback = entry.batch & SPECIAL != 0 && self.tiles_of(entry.node).is_none();
        let rect = match self.small_layer_bounds(stage, entry.node) {
            Some(bounds) => bounds,
            None if is_callback => EVERYWHERE,
            None => encode::bounds(heap, record, &InList::Own),
        };
        let mesh_z = match &stage.scene.slots[entry.node as usize].kind {
            Kind::Mesh(mesh) => {
                let corners = mesh.geometry.corners(&mesh.transform);
                corners.map(|corner| corner.z * scale_of_z(home.transform) as f32)
            }
            _ => [0.0; 2],
        };
        let is_seen = || {
            let alpha = self.opacity(stage.scene, entry.node)
                * stage.scene.values_of(entry.node).self_tint.a;
            alpha > 0.0 && (rect.area() > 0.0 || mesh_z[0] < mesh_z[1])
        };
        Part {
            row: home.row,
            rect,
            depth: extras::depth(heap, record),
            mesh_z,
            has_other_depths: is_callback,
            takes_up_depth: needs_depths && is_seen(),
        }
    }

    /// A tile layer's record covers whole chunks, which is far too much for a few tiles.
    fn small_layer_bounds(&self, stage: &Stage, node: u32) -> Option<Rect> {
        let bands =
            &self.tiles_of(node).filter(|_| self.home(node).style.traits.reach == 0.0)?.bands;
        (bands.len() <= 2 && bands.values().all(|band| band.chunks.len() <= 2)).then(|| {
            let bounds = stage.scene.slots[node as usize].kind.drawable().bounds(stage.store);
            bounds.transformed(self.home(node).transform.as_affine2())
        })
    }
}
