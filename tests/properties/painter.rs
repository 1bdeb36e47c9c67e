//! Painter's order as the manual states it, worked out naively from the whole tree.

use tilestage::{
    DAffine2, DVec2, NodeId, Parallax, Sort, SpriteBatch, Text, TileLayer, Vec2, dvec2, glam::DMat2,
};

use crate::world::{TILE_SORT_OFFSETS, World};

/// The strips of the footprints that scripts use.
const STRIPS: u32 = 8;

/// What a node's children need to know of the sort that they take part in.
#[derive(Clone, Copy)]
struct Place {
    by_y: bool,
    sorter_from_local: DAffine2,
    z: i32,
    offset: f64,
}

/// A thing in a sort, with the node of each quad in it.
struct Member {
    z: i32,
    y: f32,
    nodes: Vec<NodeId>,
}

impl Place {
    fn member(&self, point: DVec2, nodes: Vec<NodeId>) -> Member {
        let y = self.sorter_from_local.transform_point2(point).y + self.offset;
        Member { z: self.z, y: if self.by_y { y as f32 } else { 0.0 }, nodes }
    }
}

impl World {
    /// The node of each quad, tile and barrier of the scene, from back to front. What is on
    /// top is listed in its place, as it is recorded: only drawing puts it off.
    pub fn painters_order(&self) -> Vec<NodeId> {
        self.below(self.root())
    }

    fn below(&self, node: NodeId) -> Vec<NodeId> {
        let by_y = self.scene.get(node).unwrap().sort() == Sort::Y;
        let place = Place { by_y, sorter_from_local: DAffine2::IDENTITY, z: 0, offset: 0.0 };
        let mut members = Vec::new();
        self.children(node).iter().for_each(|&child| self.gather(child, place, &mut members));
        members.sort_by(|a, b| (a.z, a.y).partial_cmp(&(b.z, b.y)).unwrap());
        members.into_iter().flat_map(|member| member.nodes).collect()
    }

    fn gather(&self, id: NodeId, outer: Place, members: &mut Vec<Member>) {
        let node = self.scene.get(id).unwrap();
        let (z, offset) = (outer.z + node.z_index(), outer.offset + f64::from(node.sort_offset()));
        let sorter_from_local = outer.sorter_from_local * self.parent_from_local(id);
        let inner = Place { sorter_from_local, z, offset, ..outer };
        let at_position = |nodes| inner.member(node.pivot().as_dvec2(), nodes);

        let stays_whole = node.parallax() != Parallax::NONE
            || node.on_top()
            || node.cached()
            || !node.effects().is_empty()
            || node.masks_parent()
            || node.blend().is_some_and(tilestage::Blend::reads_backdrop)
            || self.shown.contains(&id);
        let joins = node.joins_sort() && !stays_whole;
        let (parts, is_sprite) = (self.parts(id), node.kind_name().ends_with("Sprite"));
        match node.footprint() {
            Some(_) if is_sprite && outer.by_y && stays_whole => {
                members.push(at_position(vec![id; STRIPS as usize]));
            }
            Some(ground) if is_sprite && outer.by_y => members.extend((0..STRIPS).map(|strip| {
                let middle = ground.left.lerp(ground.right, (strip as f32 + 0.5) / STRIPS as f32);
                inner.member(middle.as_dvec2(), vec![id])
            })),
            _ if joins => {
                members.extend(parts.into_iter().map(|point| inner.member(point, vec![id])))
            }
            _ => members.push(at_position(vec![id; parts.len()])),
        }
        match joins {
            true => self.children(id).iter().for_each(|&child| self.gather(child, inner, members)),
            false => members.push(at_position(self.below(id))),
        }
    }

    /// The point in a node's space by which each of its own quads would sort. A text or a shape
    /// counts as one quad.
    pub fn parts(&self, id: NodeId) -> Vec<DVec2> {
        if let Ok(batch) = self.scene.downcast::<SpriteBatch>(id) {
            let batch = self.scene.get(batch).unwrap();
            return batch.items().iter().map(|item| item.transform.translation.into()).collect();
        }
        if let Ok(layer) = self.scene.downcast::<TileLayer>(id) {
            let layer = self.scene.get(layer).unwrap();
            let foot = (layer.grid().cell_size() * Vec2::new(0.5, 1.0)).as_dvec2();
            let parts = layer.tiles().filter_map(|(cell, tile)| {
                let (set, id) = (layer.tile_sets()[usize::from(tile.set())], tile.id()?);
                self.scene.assets().tile_frame(set, id).ok()??;
                let offset = if tile.set() == 1 { TILE_SORT_OFFSETS[id as usize] } else { 0.0 };
                Some(layer.grid().cell_origin(cell) + foot + dvec2(0.0, offset.into()))
            });
            return parts.collect();
        }
        let node = self.scene.get(id).unwrap();
        let text = self.scene.downcast::<Text>(id).and_then(|text| self.scene.get(text));
        let is_blank = text.is_ok_and(|text| text.text().trim().is_empty());
        let draws =
            !node.kind_name().ends_with("Container") && node.kind_name() != "Light" && !is_blank;
        draws.then_some(node.pivot().as_dvec2()).into_iter().collect()
    }

    /// Scripts turn and skew only by quarters.
    fn parent_from_local(&self, id: NodeId) -> DAffine2 {
        let node = self.scene.get(id).unwrap();
        let axis = |angle: f32| DVec2::from_angle(angle.into()).round();
        let (skew, scale) = (node.skew(), node.scale().as_dvec2());
        let linear = DMat2::from_cols(
            axis(node.rotation() + skew.y) * scale.x,
            axis(node.rotation() - skew.x).perp() * scale.y,
        );
        DAffine2::from_mat2_translation(linear, node.position().as_dvec2())
            * DAffine2::from_translation(-node.pivot().as_dvec2())
    }
}
