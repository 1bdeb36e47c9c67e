//! Recordings as plain data, and what stands in the way of one. Neither needs a GPU.

use std::fmt;
use std::ops::Range;

use glam::Affine2;

use super::entry::{SPECIAL, traits};
use super::{Recorder, encode};
use crate::drawable::{Kind, Props};
use crate::id::NONE;
use crate::layout::record_bits;
use crate::{Effect, Error, Handle, Image, NodeId, PixelSnap, Result, Scene};

/// Why a node splits the recording that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Barrier {
    /// It is a [`CustomDraw`](crate::CustomDraw), which runs the game's code every frame.
    CustomDraw,
    /// Its blend mode [reads the backdrop](crate::Blend::reads_backdrop).
    Backdrop,
    /// It has an [`Effect::Mask`].
    Mask,
    /// It has a blur, a colour matrix, an outline, a drop shadow or a shader among its effects.
    Filter,
    /// Its only effect is [`Effect::Group`], for group opacity.
    Group,
}

impl fmt::Display for Barrier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CustomDraw => "it calls the game's own draw code",
            Self::Backdrop => "its blend mode reads what is behind it",
            Self::Mask => "it is masked",
            Self::Filter => "it has a filter",
            Self::Group => "it is drawn as one picture, for group opacity",
        })
    }
}

/// Whether a subtree can be replayed with no work per frame. See [`Scene::recordability`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recordability {
    barriers: Vec<(NodeId, Barrier)>,
}

impl Recordability {
    /// Whether nothing stands in the way.
    pub fn is_recordable(&self) -> bool {
        self.barriers.is_empty()
    }

    /// Each node that stands in the way, and why, in the order of the tree.
    pub fn barriers(&self) -> &[(NodeId, Barrier)] {
        &self.barriers
    }
}

impl fmt::Display for Recordability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_recordable() {
            return f.write_str("recordable");
        }
        f.write_str("split by:")?;
        self.barriers.iter().try_for_each(|(node, why)| write!(f, "\n  {node:?}: {why}"))
    }
}

impl Scene {
    /// Lists what keeps a subtree from being recorded whole. Costs O(subtree), and needs no GPU.
    ///
    /// A barrier only splits a recording: what lies around it stays recorded. Snap modes, animation
    /// and visibility play no part.
    pub fn recordability<T>(&self, node: Handle<T>) -> Result<Recordability> {
        let barrier = |node: u32| Some((self.handle(node), self.barrier(node)?));
        Ok(Recordability {
            barriers: self.tree.subtree(self.index(node)?).filter_map(barrier).collect(),
        })
    }

    fn barrier(&self, node: u32) -> Option<Barrier> {
        barrier_of(&self.slots[node as usize].kind).or(group_barrier(self.props_of(node)))
    }
}

fn group_barrier(props: &Props) -> Option<Barrier> {
    let whys = props.effects.list.iter().map(|effect| match effect {
        Effect::Group => Barrier::Group,
        Effect::Mask(_) => Barrier::Mask,
        _ => Barrier::Filter,
    });
    let backdrop = props.reads_backdrop().then_some(Barrier::Backdrop);
    backdrop.into_iter().chain(whys).min_by_key(|&why| why as u8)
}

fn barrier_of(kind: &Kind) -> Option<Barrier> {
    matches!(kind, Kind::CustomDraw(_)).then_some(Barrier::CustomDraw)
}

/// One quad, as the GPU holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The node that it draws.
    pub node: NodeId,
    /// From the unit square to the quad, in the space of the nearest retained node. Never snapped.
    pub shape: Affine2,
    /// How the shader snaps it.
    pub snap: PixelSnap,
    /// Whether it is shown, as far as nodes below that retained one decide.
    pub visible: bool,
}

/// One step of an [`InstructionSet`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Instruction {
    /// One draw of these records.
    Quads {
        /// Indices into [`InstructionSet::records`].
        records: Range<usize>,
        /// The image whose own texture they show, or `None` for the atlas.
        texture: Option<Image>,
    },
    /// The instruction set of this descendant.
    Nested(NodeId),
    /// The chunks of this tile layer that the view sees.
    Tiles(NodeId),
    /// A node that cannot be recorded.
    Barrier(NodeId, Barrier),
}

/// What is recorded for a subtree, in painter's order. No view has any part in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InstructionSet {
    records: Vec<Record>,
    instructions: Vec<Instruction>,
}

impl InstructionSet {
    /// The quads, back to front.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The steps that draw them.
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.instructions.iter().try_for_each(|instruction| match instruction {
            Instruction::Quads { records, texture } => {
                let source = if texture.is_some() { "an image's own texture" } else { "the atlas" };
                writeln!(f, "draw {} quads from {source}", records.len())?;
                self.records[records.clone()].iter().try_for_each(|Record { node, shape, snap, visible }| {
                    let (across, down, hidden) = (shape.x_axis, shape.y_axis, if *visible { "" } else { ", hidden" });
                    writeln!(f, "  {node:?}: at {}, across {across}, down {down}, snap {snap:?}{hidden}", shape.translation)
                })
            }
            Instruction::Nested(node) => writeln!(f, "replay {node:?}"),
            Instruction::Tiles(node) => writeln!(f, "draw the tiles of {node:?}"),
            Instruction::Barrier(node, why) => writeln!(f, "stop for {node:?}: {why}"),
        })
    }
}

impl Recorder {
    /// The nodes that had a recording of their own when it last recorded `scene`, and are still in
    /// it. Costs O(scene).
    pub fn recordings<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = NodeId> + 'a {
        let nodes = self.follows(scene).then(|| scene.tree.subtree(scene.root().id.index()));
        let owns_list = |&node: &u32| {
            scene.hot[node as usize].recorded && self.lists[self.home(node).list].node == node
        };
        nodes.into_iter().flatten().filter(owns_list).map(|node| scene.handle(node))
    }

    /// Reads back what is recorded for a node and its descendants, after recording any edits.
    /// Costs time in proportion to the recording that holds them.
    ///
    /// Fails if the node is detached.
    pub fn instruction_set<T>(
        &mut self,
        scene: &mut Scene,
        node: Handle<T>,
    ) -> Result<InstructionSet> {
        scene.index(node)?;
        self.record(scene, &[])?;
        self.read_back(scene, node)
    }

    /// The same between frames: what the edits cost counts toward the next.
    pub(crate) fn read_back<T>(
        &mut self,
        scene: &mut Scene,
        node: Handle<T>,
    ) -> Result<InstructionSet> {
        let top = scene.index(node)?;
        let assets = scene.assets().clone();
        self.apply_edits(scene, &assets.read(), &[])?;
        if !scene.hot[top as usize].recorded {
            return Err(Error::Detached);
        }
        let (store, list) = (scene.assets().read(), &self.lists[self.home(top).list]);
        let inside: Option<rustc_hash::FxHashSet<u32>> =
            (list.node != top).then(|| scene.tree.subtree(top).collect());
        let (mut set, mut last_batch) = (InstructionSet::default(), NONE);
        for record in list.chain.records(&self.memory.heap) {
            let entry = &self.memory.entries[record];
            let node = scene.handle(entry.node);
            if entry.traits & traits::HIT_AREA != 0
                || inside.as_ref().is_some_and(|inside| !inside.contains(&entry.node))
            {
                continue;
            }
            let continues = std::mem::replace(&mut last_batch, entry.batch) == entry.batch;
            if entry.batch & SPECIAL != 0 {
                set.instructions.push(if entry.traits & traits::NESTED != 0 {
                    let why = group_barrier(scene.props_of(entry.node));
                    why.map_or(Instruction::Nested(node), |why| Instruction::Barrier(node, why))
                } else {
                    let why = barrier_of(&scene.slots[entry.node as usize].kind);
                    why.map_or(Instruction::Tiles(node), |why| Instruction::Barrier(node, why))
                });
                continue;
            }
            let (flags, index) = (self.memory.heap.get(record + 1)[1], set.records.len());
            let snap = encode::snap_of(flags);
            let (shape, visible) =
                (encode::shape(&self.memory.heap, record), flags & record_bits::HIDDEN == 0);
            set.records.push(Record { node, shape, snap, visible });
            match set.instructions.last_mut() {
                Some(Instruction::Quads { records, .. }) if continues => records.end += 1,
                _ => {
                    let whole = store
                        .image_in_slot(self.batches.get(entry.batch).texture)
                        .map(|key| store.images[key].frames[0]);
                    let texture = whole.map(|frame| store.frames[frame].image);
                    set.instructions
                        .push(Instruction::Quads { records: index..index + 1, texture });
                }
            }
        }
        Ok(set)
    }
}
