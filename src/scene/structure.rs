//! Moving, removing, copying and walking nodes.

use glam::{DAffine2, Vec2, vec2};

use super::{Scene, check_child_index, dirty};
use crate::drawable::{Kind, Props};
use crate::error::check;
use crate::id::NONE;
use crate::{Container, Error, Handle, NodeId, Result};

impl Scene {
    /// Removes a node and its descendants, whose handles become stale. Costs O(subtree).
    pub fn remove<T>(&mut self, node: Handle<T>) -> Result<()> {
        let node = self.movable(node)?;
        self.unlink(node);
        self.destroy(node);
        Ok(())
    }

    /// Removes all of a node's descendants. Costs O(subtree).
    pub fn clear_children<T>(&mut self, node: Handle<T>) -> Result<()> {
        let node = self.index(node)?;
        let children: Vec<_> = self.tree.children(node).collect();
        self.tree.drop_children(node);
        for child in children {
            self.destroy(child);
            self.touch(node, dirty::PROPERTY);
        }
        Ok(())
    }

    /// Takes a node out of the tree, and keeps it and its descendants for later. Costs O(subtree).
    pub fn detach<T>(&mut self, node: Handle<T>) -> Result<()> {
        let node = self.movable(node)?;
        self.keep_times(node, NONE);
        self.take_out(node);
        Ok(())
    }

    /// Moves a node to the end of `parent`'s children, so that it draws on top of them.
    ///
    /// Costs O(subtree). Fails if `parent` is the node or is inside it.
    pub fn reparent<T, P>(&mut self, node: Handle<T>, parent: Handle<P>) -> Result<()> {
        let (node, parent) = self.checked_move(node, parent)?;
        self.move_to(node, parent, self.other_children(parent, node));
        Ok(())
    }

    /// Like [`reparent`](Self::reparent), but the node ends up at `index` among the children.
    pub fn reparent_at<T, P>(
        &mut self,
        node: Handle<T>,
        parent: Handle<P>,
        index: usize,
    ) -> Result<()> {
        let (node, parent) = self.checked_move(node, parent)?;
        check_child_index(index, self.other_children(parent, node))?;
        self.move_to(node, parent, index);
        Ok(())
    }

    /// Like [`reparent`](Self::reparent), but changes the node's position, rotation, scale and skew
    /// so that it stays where it is in the world. The y scale keeps its sign, and so does the x
    /// scale unless just one of the two parents is mirrored. Fails if the parent has a scale of zero.
    pub fn reparent_keeping_world<T, P>(
        &mut self,
        node: Handle<T>,
        parent: Handle<P>,
    ) -> Result<()> {
        let parent_from_local =
            super::space::inverse(self.world_from_local(parent)?)? * self.world_from_local(node)?;
        let (index, parent) = self.checked_move(node, parent)?;
        let pivot = self.values_of(index).pivot.as_dvec2();
        let position = parent_from_local.transform_point2(pivot).as_vec2();
        let (rotation, scale, skew) = decompose(parent_from_local, self.values_of(index).scale.y);
        check::finite("the new transform", &[position.x, position.y, scale.x, scale.y, skew.x])?;
        self.move_to(index, parent, self.other_children(parent, index));
        let mut node = self.get_mut(node)?;
        node.set_position(position)?;
        node.set_rotation(rotation)?;
        node.set_scale(scale)?;
        node.set_skew(skew)
    }

    /// Moves a node to `index` among its siblings.
    ///
    /// Costs O(subtree), or O(1) for a large retained container, plus a step per 200 or so siblings.
    pub fn reorder<T>(&mut self, node: Handle<T>, index: usize) -> Result<()> {
        let parent = self.tree.parent(self.movable(node)?);
        if parent == NONE {
            return Err(Error::Detached);
        }
        self.reparent_at(node, self.handle::<()>(parent), index)
    }

    /// Copies a node and its descendants. The copy is detached. Costs O(subtree).
    pub fn clone_subtree<T>(&mut self, node: Handle<T>) -> Result<Handle<T>> {
        let original = self.index(node)?;
        let top = self.copy(original);
        let mut pairs = vec![(original, top)];
        while let Some((original, copy)) = pairs.pop() {
            for (index, child) in
                self.tree.children(original).collect::<Vec<_>>().into_iter().enumerate()
            {
                let child_copy = self.copy(child);
                self.attach(child_copy, copy, index);
                pairs.push((child, child_copy));
            }
        }
        self.rebase_times(top, self.outer_time(self.tree.parent(original)), self.outer_time(NONE));
        Ok(self.handle(top))
    }

    /// A node's parent. The root and detached nodes have none.
    pub fn parent<T>(&self, node: Handle<T>) -> Result<Option<NodeId>> {
        Ok(self.tree.lineage(self.index(node)?).nth(1).map(|parent| self.handle(parent)))
    }

    /// A node's children, in child order. Z-index and sorting do not change that order. Costs a step
    /// per child read.
    pub fn children<T>(&self, node: Handle<T>) -> Result<impl DoubleEndedIterator<Item = NodeId>> {
        Ok(self.tree.children(self.index(node)?).map(|child| self.handle(child)))
    }

    /// The number of a node's children.
    pub fn child_count<T>(&self, node: Handle<T>) -> Result<usize> {
        Ok(self.tree.child_count(self.index(node)?))
    }

    /// The child at `index`, if there are that many. Costs a step per 200 or so children.
    pub fn child_at<T>(&self, node: Handle<T>, index: usize) -> Result<Option<NodeId>> {
        Ok(self.tree.child_at(self.index(node)?, index).map(|child| self.handle(child)))
    }

    /// A node's index among its siblings, if it has a parent. Costs a step per 200 or so siblings.
    pub fn child_index<T>(&self, node: Handle<T>) -> Result<Option<usize>> {
        let node = self.index(node)?;
        Ok(self.has_parent(node).then(|| self.tree.index_of(node)))
    }

    /// All nodes below a node, parents first and children in order. Costs a step per node.
    pub fn descendants<T>(&self, node: Handle<T>) -> Result<impl Iterator<Item = NodeId>> {
        Ok(self.tree.subtree(self.index(node)?).skip(1).map(|node| self.handle(node)))
    }

    /// A node's parent, that one's parent, and so on. Costs a step per level.
    pub fn ancestors<T>(&self, node: Handle<T>) -> Result<impl Iterator<Item = NodeId>> {
        Ok(self.tree.lineage(self.index(node)?).skip(1).map(|node| self.handle(node)))
    }

    /// The first node below `within` that has this name. Costs O(subtree), so keep the handle.
    pub fn find<T>(&self, within: Handle<T>, name: &str) -> Result<Option<NodeId>> {
        let mut below = self.tree.subtree(self.index(within)?).skip(1);
        let found = below.find(|&node| self.props_of(node).name.as_deref() == Some(name));
        Ok(found.map(|node| self.handle(node)))
    }

    fn movable<T>(&self, node: Handle<T>) -> Result<u32> {
        if node == self.root { Err(Error::Root) } else { self.index(node) }
    }

    fn checked_move<T, P>(&self, node: Handle<T>, parent: Handle<P>) -> Result<(u32, u32)> {
        let (node, parent) = (self.movable(node)?, self.index(parent)?);
        let could_hold_it = self.tree.child_count(node) > 0 && self.tree.parent(node) != parent;
        // What is inside the node is fewer steps below it than it has descendants.
        let above = || self.tree.lineage(parent).zip(self.tree.subtree(node));
        if node == parent || could_hold_it && above().any(|(above, _)| above == node) {
            return Err(Error::Cycle);
        }
        Ok((node, parent))
    }

    fn other_children(&self, parent: u32, node: u32) -> usize {
        self.tree.child_count(parent) - usize::from(self.tree.parent(node) == parent)
    }

    fn move_to(&mut self, node: u32, parent: u32, index: usize) {
        if self.tree.parent(node) != parent {
            self.keep_times(node, parent);
            self.take_out(node);
            self.attach(node, parent, index);
        } else if self.tree.child_at(parent, index) != Some(node) {
            self.tree.unlink(node);
            self.tree.insert(parent, index, node);
            self.touch(node, dirty::ORDER);
        }
    }

    fn unlink(&mut self, node: u32) {
        let parent = self.tree.parent(node);
        self.tree.unlink(node);
        // A drawable is a snap root only while it has children.
        if parent != NONE && self.tree.child_count(parent) == 0 {
            self.touch(parent, dirty::PROPERTY);
        }
    }

    fn take_out(&mut self, node: u32) {
        self.unlink(node);
        self.forget(node);
    }

    /// Makes the recorder drop what it has of a subtree.
    pub(crate) fn forget(&mut self, top: u32) {
        self.scratch.push(top);
        while let Some(node) = self.scratch.pop() {
            let hot = &mut self.hot[node as usize];
            if hot.recorded {
                self.scratch.extend(self.tree.children(node).rev());
            }
            self.journal.leave(node, hot);
        }
    }

    fn destroy(&mut self, top: u32) {
        self.scratch.push(top);
        while let Some(node) = self.scratch.pop() {
            self.scratch.extend(self.tree.children(node).rev());
            self.tree.drop_children(node);
            self.tree.links[node as usize].parent = NONE;
            let (slot, hot) = (&mut self.slots[node as usize], &mut self.hot[node as usize]);
            self.journal.leave(node, hot);
            self.keys.remove(slot.key);
            slot.kind = Kind::Container(Container);
            match std::mem::take(&mut self.value_numbers[node as usize]) {
                0 => {}
                number => self.values.free(number),
            }
            if hot.props != 0 {
                self.props[hot.props] = Props::default();
                self.props.free(std::mem::take(&mut hot.props));
            }
        }
    }

    fn copy(&mut self, node: u32) -> u32 {
        let hot = self.hot[node as usize];
        let props = (hot.props != 0).then(|| self.props[hot.props].clone());
        let values = (self.value_numbers[node as usize] != 0).then(|| *self.values_of(node));
        self.store_parts(self.slots[node as usize].kind.clone(), hot.position, values, props)
    }
}

/// Rotation, scale and skew. The y scale keeps the sign of `old_y`, so that an upright node stays
/// upright and any mirroring goes to the x scale.
fn decompose(transform: DAffine2, old_y: f32) -> (f32, Vec2, Vec2) {
    let y_sign = f64::from(old_y.signum());
    let x_sign = transform.matrix2.determinant().signum() * y_sign;
    let (x, y) = (transform.matrix2.x_axis * x_sign, transform.matrix2.y_axis * y_sign);
    let skew = x.dot(y).atan2(x.perp_dot(y));
    let skew = if skew.abs() < 1e-7 { 0.0 } else { skew as f32 };
    (
        x.to_angle() as f32,
        vec2((x.length() * x_sign) as f32, (y.length() * y_sign) as f32),
        vec2(skew, 0.0),
    )
}
