//! Many nodes in one call, for games that keep their own arrays.

use glam::{Vec2, Vec4};

use super::{NodeMut, Scene, check_kind, dirty};
use crate::drawable::{NodeKind, Values};
use crate::error::check;
use crate::{Color, Frame, Handle, Node, Result, Sprite};

/// New values for [`Scene::sync_sprites`]: for each property, one value per sprite, or `None` to
/// leave it as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteData<'a> {
    /// Positions in the parents' spaces.
    pub positions: Option<&'a [Vec2]>,
    /// Clockwise rotations, in radians.
    pub rotations: Option<&'a [f32]>,
    /// Scales.
    pub scales: Option<&'a [Vec2]>,
    /// Sizes in units.
    pub sizes: Option<&'a [Vec2]>,
    /// Tints, which reach the children too.
    pub tints: Option<&'a [Color]>,
    /// Frames, which may be animations. A sprite's own time goes on.
    pub frames: Option<&'a [Frame]>,
    /// Parameters for materials.
    pub params: Option<&'a [Vec4]>,
}

impl Scene {
    /// Adds many nodes to the end of `parent`'s children. If any is bad, none is added, and the
    /// error has its [index](crate::Error::Item). Costs O(nodes).
    pub fn add_many<P, T: NodeKind>(
        &mut self,
        parent: Handle<P>,
        nodes: impl IntoIterator<Item = Node<T>>,
    ) -> Result<Vec<Handle<T>>> {
        let (parent, nodes) = (self.index(parent)?, nodes.into_iter());
        let mut handles = Vec::with_capacity(nodes.size_hint().0);
        for node in nodes {
            match self.create_for(parent, node) {
                Ok(handle) => handles.push(handle),
                Err(error) => {
                    handles.iter().try_for_each(|&handle| self.remove(handle))?;
                    return Err(error.in_item(handles.len()));
                }
            }
        }
        for (handle, index) in handles.iter().zip(self.tree.child_count(parent)..) {
            self.attach(handle.id.index(), parent, index);
        }
        Ok(handles)
    }

    /// Sets the position of each node. Costs O(nodes), and allocates nothing.
    ///
    /// Fails, changing nothing, if the lengths differ, or with the [index](crate::Error::Item) of a
    /// bad handle or value.
    pub fn set_positions<T>(&mut self, nodes: &[Handle<T>], positions: &[Vec2]) -> Result<()> {
        self.check_handles(nodes)?;
        check_each("the list of positions", Some(positions), nodes.len(), finite_lanes)?;
        self.write_positions(nodes, positions);
        Ok(())
    }

    /// Sets several properties of each sprite. Costs O(sprites), and allocates nothing.
    ///
    /// Fails, changing nothing, if the lengths differ, or with the [index](crate::Error::Item) of a
    /// bad handle or value.
    pub fn sync_sprites(&mut self, sprites: &[Handle<Sprite>], data: SpriteData) -> Result<()> {
        let len = sprites.len();
        self.check_handles(sprites)?;
        check_each("the list of positions", data.positions, len, finite_lanes)?;
        check_each("the list of rotations", data.rotations, len, finite_lanes)?;
        check_each("the list of scales", data.scales, len, finite_lanes)?;
        check_each("the list of parameters", data.params, len, finite_lanes)?;
        check_each("the list of sizes", data.sizes, len, |what, all| {
            check::each(all, |size| check::not_negative(what, &size.to_array()))
        })?;
        check_each("the list of tints", data.tints, len, |what, all| {
            check::each(all, |&tint| check::color(what, tint))
        })?;
        check_each("the list of frames", data.frames, len, |_, frames| {
            let store = self.assets.read();
            check::each(sprites.iter().zip(frames), |(&sprite, &frame)| {
                let old = *self.get(sprite)?;
                check_kind(&store, &Sprite { frame: Some(frame), ..old }, old.frame != Some(frame))
            })
        })?;

        self.write_positions(sprites, data.positions.unwrap_or_default());
        self.write_values(sprites, data.rotations, |it| &mut it.rotation, dirty::TRANSFORM);
        self.write_values(sprites, data.scales, |it| &mut it.scale, dirty::TRANSFORM);
        self.write_values(sprites, data.tints, |it| &mut it.tint, dirty::COLORS);
        self.write_values(sprites, data.params, |it| &mut it.params, dirty::COLORS);
        let changes_content = data.sizes.is_some() || data.frames.is_some();
        for (item, sprite) in sprites.iter().enumerate().take_while(|_| changes_content) {
            let index = sprite.id.index();
            let mut node = NodeMut::<Sprite>::new(self, index);
            let sprite = node.kind_mut();
            let size = data.sizes.map(|all| all[item]).or(sprite.size);
            let frame = data.frames.map(|all| all[item]).or(sprite.frame);
            if (size, frame) != (sprite.size, sprite.frame) {
                (sprite.size, sprite.frame) = (size, frame);
                self.touch(index, dirty::CONTENT);
            }
        }
        Ok(())
    }

    fn write_values<V: Copy + PartialEq>(
        &mut self,
        sprites: &[Handle<Sprite>],
        values: Option<&[V]>,
        field: impl Fn(&mut Values) -> &mut V,
        what: u8,
    ) {
        for (sprite, &value) in sprites.iter().zip(values.unwrap_or_default()) {
            let node = sprite.id.index();
            if *field(&mut { *self.values_of(node) }) != value {
                *field(self.values_mut(node)) = value;
                self.touch(node, what);
            }
        }
    }

    fn check_handles<T>(&self, nodes: &[Handle<T>]) -> Result<()> {
        let live =
            |node: &Handle<T>| (node.id.owner == self.owner) & self.keys.contains_key(node.id.key);
        let Some(bad) = nodes.iter().position(|node| !live(node)) else { return Ok(()) };
        self.index(nodes[bad]).map(drop).map_err(|cause| cause.in_item(bad))
    }

    fn write_positions<T>(&mut self, nodes: &[Handle<T>], positions: &[Vec2]) {
        for (node, &position) in nodes.iter().zip(positions) {
            self.write_position(node.id.index(), position);
        }
    }
}

fn check_each<V>(
    what: &'static str,
    values: Option<&[V]>,
    len: usize,
    check_values: impl FnOnce(&'static str, &[V]) -> Result<()>,
) -> Result<()> {
    let Some(values) = values else { return Ok(()) };
    check::length(what, values.len(), len)?;
    check_values(what, values)
}

/// For values made of `f32`s. The bad one is looked for only once the quick check has failed.
fn finite_lanes<V: bytemuck::Pod>(what: &'static str, values: &[V]) -> Result<()> {
    let finite = |values: &[V]| check::finite(what, bytemuck::cast_slice(values));
    finite(values).or_else(|_| check::each(values.chunks(1), finite))
}
