//! Writes the records of one node: its quad, its strips, its items, or a stand-in.

use glam::{DAffine2, vec2};

use super::Recorder;
use super::encode::{self, Content, Look, Placement, RECORD_TEXELS};
use super::entry::traits;
use super::heap::{Heap, Span};
use super::state::{Order, Role};
use crate::assets::{FrameData, Store};
use crate::drawable::{Kind, Props, Quad, frame_data};
use crate::id::NONE;
use crate::layout::{Texel, feature, row_word};
use crate::{Footprint, Rect, Scene};

/// The most strips that a footprint is cut into.
const MAX_STRIPS: f32 = 64.0;

/// A node that is being brought up to date.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub node: u32,
    pub key: u64,
    /// Whether it must be sorted again even if its key is the same.
    pub moved: bool,
    pub placement: Placement,
    pub look: Look,
    /// Whether more has changed than single tiles or items.
    pub restyled: bool,
    pub as_tile: bool,
}

impl Visit {
    #[inline]
    pub fn order(&self) -> Order {
        Order { node: self.node, key: self.key, part: 0, moved: self.moved }
    }

    #[inline]
    pub fn content<'a>(&self, quad: &'a Quad, frame: Option<&'a FrameData>) -> Content<'a> {
        Content {
            quad,
            frame,
            placement: self.placement,
            look: self.look,
            strip: None,
            tile: self.as_tile.then_some(true),
            local: None,
        }
    }

    pub fn row_from_local(&self) -> DAffine2 {
        let Placement { origin, linear, .. } = self.placement.inner(DAffine2::IDENTITY);
        DAffine2::from_mat2_translation(linear, origin)
    }

    /// Writes the header that a node's parts share, with its extras. Returns whether anything
    /// differed, and the last three words of a record that names it.
    pub fn write_header(
        &self,
        heap: &mut Heap,
        place: &mut Span,
        header: &[Texel],
    ) -> (bool, [u32; 3]) {
        let (flags, row) = self.look.words();
        let Some(extras) = self.look.ahead_of_header(self.placement.linear, self.placement.pivot)
        else {
            return (place.write(heap, header), [flags, row, place.address]);
        };
        let texels: smallvec::SmallVec<[_; 40]> = extras.iter().chain(header).copied().collect();
        let differs = place.write(heap, &texels);
        (differs, [flags, row | row_word::EXTRAS, place.address + extras.len() as u32])
    }
}

impl Recorder {
    /// Returns roughly how many records it wrote.
    #[inline]
    pub(super) fn write_parts(&mut self, scene: &mut Scene, store: &Store, visit: &Visit) -> usize {
        let (node, state) = (visit.node as usize, self.states[visit.node as usize]);
        let props = &scene.props[scene.hot[node].props];
        if visit.look.style.traits.reads_lights {
            self.note_lit(visit.node);
        }
        match &mut scene.slots[node].kind {
            Kind::SpriteBatch(batch) => return self.write_batch(store, visit, batch, props),
            Kind::TileLayer(layer) => return self.write_tiles(store, visit, layer, props),
            #[cfg(feature = "text")]
            Kind::Text(text) => return self.write_text(store, visit, text),
            Kind::Shape(shape) => return self.write_shape(store, visit, shape),
            Kind::Mesh(mesh) => self.write_mesh(store, visit, mesh),
            Kind::Light(light) => self.write_light(visit, light),
            Kind::CustomDraw(_) => self.write_special(store, visit, Rect::new(0.0, 0.0, 0.0, 0.0)),
            kind => {
                let frame = frame_data(store, kind.drawable().shown());
                let Some(quad) = kind.drawable().quad(frame.map(|frame| &frame.desc)) else {
                    return 1;
                };
                let content = visit.content(&quad, frame);
                let by_y = self.branches[state.above].context.sorter.y.is_some();
                if let Some(footprint) = props.footprint.filter(|_| by_y) {
                    let (local, props) =
                        (scene.parent_from_local(visit.node), scene.props_of(visit.node));
                    self.write_strips(store, visit, content, footprint, local, props);
                    return 1;
                }
                if state.branch != NONE {
                    self.truncate_parts(store, state.branch, 0);
                }
                self.states[node].record =
                    self.put(store, state.record, &content, visit.order(), Role::Quad);
            }
        }
        1
    }

    /// A record that draws nothing itself, but holds a tint, visibility, and bounds in the node's space.
    pub(super) fn write_special(&mut self, store: &Store, visit: &Visit, bounds: Rect) {
        let quad = Quad { size: bounds.size(), ..Quad::default() };
        let placement = visit.placement.inner(DAffine2::from_translation(bounds.min.into()));
        let (record, content) = (
            self.states[visit.node as usize].record,
            Content { placement, ..visit.content(&quad, None) },
        );
        let record = self.put(store, record, &content, visit.order(), Role::Special);
        self.states[visit.node as usize].record = record;
    }

    /// The entry that stands for a branch's own list in the list above.
    pub(super) fn write_nested(&mut self, store: &Store, branch: u32, visit: &Visit) {
        let (record, quad) = (self.branches[branch].nested, Quad::default());
        // It is never drawn, so nothing that an edit can change goes into it.
        let mut content = visit.content(&quad, None);
        (content.placement.origin, content.placement.pivot, content.tile) = Default::default();
        (content.look.snap, content.look.style, content.look.extras) = Default::default();
        self.branches[branch].nested =
            self.put(store, record, &content, visit.order(), Role::Nested);
    }

    pub(super) fn write_hit_area(
        &mut self,
        store: &Store,
        visit: &Visit,
        props: &Props,
        kind: &Kind,
    ) {
        let branch = self.states[visit.node as usize].branch;
        let old = std::mem::take(&mut self.branches[branch].hit_area);
        let own_box = || match kind {
            // A wrapped text's box can reach far from any glyph.
            #[cfg(feature = "text")]
            Kind::Text(text) if text.style().wrap.is_some() => Some(kind.drawable().bounds(store)),
            _ => None,
        };
        let Some(bounds) = props
            .hit_area
            .as_ref()
            .map(crate::HitArea::bounds)
            .or_else(own_box)
            .filter(|it| !it.is_empty())
        else {
            return self.free_record(store, old);
        };
        let quad = Quad { size: bounds.size(), ..Quad::default() };
        let mut content = visit.content(&quad, None);
        content.placement.pivot -= bounds.min;
        let record =
            self.put(store, old, &content, Order { part: u32::MAX, ..visit.order() }, Role::Quad);
        self.memory.entries[record].traits |= super::entry::traits::HIT_AREA;
        self.branches[branch].hit_area = record;
    }

    pub(super) fn put_part(
        &mut self,
        store: &Store,
        index: usize,
        content: &Content,
        order: Order,
    ) {
        let branch = self.states[order.node as usize].branch;
        let old = self.branches[branch].parts.get(index).copied().unwrap_or_default();
        let record =
            self.put(store, old, content, Order { part: index as u32, ..order }, Role::Quad);
        if old == 0 {
            self.branches[branch].parts.push(record);
        }
    }

    /// Writes a part that names a shared header: a glyph, or a piece of a shape.
    #[inline]
    pub(super) fn put_headed(
        &mut self,
        store: &Store,
        visit: &Visit,
        index: usize,
        texels: [Texel; 2],
        (texture, features): (u32, u32),
    ) {
        let (branch, memory) = (self.states[visit.node as usize].branch, &mut self.memory);
        let parts = &mut self.branches[branch].parts;
        let old = parts.get(index).map(|record| encode::frame_of(memory.heap.get(record + 1)));
        if old.is_none() {
            parts.push(memory.heap.take(RECORD_TEXELS));
            memory.entries.reset(parts[index]);
        }
        let record = parts[index];
        self.stats.records_patched +=
            u32::from(memory.heap.set_all(record, &texels) || old.is_none());
        self.uses.swap(store, old.unwrap_or_default(), encode::frame_of(texels[1]));
        let clips = u32::from(self.branches[branch].context.is_clipped) * feature::CLIPS;
        let traits = (features | clips) as u16 | traits::BLENDS | traits::STRAYS;
        let order = Order { part: index as u32, ..visit.order() };
        let batch = self.batches.number(visit.look.style.batch(texture));
        self.enlist(record, order, Role::Quad, (batch, traits));
    }

    /// Cuts a quad into upright strips, each sorted by the footprint's y below its middle.
    fn write_strips(
        &mut self,
        store: &Store,
        visit: &Visit,
        content: Content,
        Footprint { left, right }: Footprint,
        parent_from_local: DAffine2,
        props: &Props,
    ) {
        let state = self.states[visit.node as usize];
        let whole = std::mem::take(&mut self.states[visit.node as usize].record);
        self.free_record(store, whole);
        let (sorter, rect) = (self.branches[state.above].context.sorter, content.quad.rect());
        // About two units of y to a strip, for art of a unit per texel.
        let count = ((right.y - left.y).abs() / 2.0).ceil().clamp(8.0, MAX_STRIPS) as usize;
        let along = |index: f32| left.lerp(right, index / count as f32);
        let edge = |index: usize| match index {
            0 => 0.0,
            _ if index == count => 1.0,
            _ => ((along(index as f32).x - rect.min.x) / rect.size().x.max(f32::MIN_POSITIVE))
                .clamp(0.0, 1.0),
        };
        for index in 0..count {
            let ground = parent_from_local.transform_point2(along(index as f32 + 0.5).as_dvec2());
            let order = Order {
                key: sorter.key(props.z_index, ground, props.sort_offset),
                ..visit.order()
            };
            self.put_part(
                store,
                index,
                &Content { strip: Some(vec2(edge(index), edge(index + 1))), ..content },
                order,
            );
        }
        self.truncate_parts(store, state.branch, count);
    }

    /// The y-sort in which a branch's tiles or items each take part, if they do.
    pub(super) fn joined_sorter(
        &self,
        branch: u32,
        props: &Props,
    ) -> Option<super::context::Sorter> {
        let branch = &self.branches[branch];
        Some(branch.context.sorter)
            .filter(|sorter| props.joins_sort && !branch.has_list && sorter.y.is_some())
    }
}
