//! Transforms and bounds. None of them knows of snapping, which happens only on the GPU.

use glam::{DAffine2, DMat4, DVec2, Vec2};
use smallvec::SmallVec;

use super::Scene;
use crate::projection::{Projection, lifted};
use crate::{Error, Handle, Rect, Result, View};

/// What the nodes from the root down to some node make of a view.
struct Descent {
    /// From that node's space, with no scale or rotation from above one of fixed size.
    world: DAffine2,
    /// The camera that it is drawn with, after parallax.
    camera: DVec2,
    /// The place of the first node of fixed size.
    anchor: Option<DVec2>,
}

impl Descent {
    fn new(view: &View) -> Self {
        Self { world: DAffine2::IDENTITY, camera: view.camera(), anchor: None }
    }

    fn enter(&mut self, scene: &Scene, node: u32) {
        let (props, position) =
            (scene.props_of(node), scene.hot[node as usize].position.as_dvec2());
        let origin = props.parallax.origin.as_dvec2();
        self.camera = origin + props.parallax.factor.as_dvec2() * (self.camera - origin);
        if props.fixed_size {
            let anchor = self.world.transform_point2(position);
            self.world = DAffine2::from_translation(anchor - position);
            self.anchor.get_or_insert(anchor);
        }
        self.world *= scene.parent_from_local(node);
    }

    fn unzoomed(&self, view: &View) -> DAffine2 {
        self.anchor.map_or(self.world, |anchor| view.unzoom_about(anchor) * self.world)
    }
}

impl Scene {
    /// From a node's own space to the world's, before parallax. Costs O(depth).
    ///
    /// Like the bounds, it leaves out any [matrix](crate::NodeMut::set_matrix).
    pub fn world_from_local<T>(&self, node: Handle<T>) -> Result<DAffine2> {
        let lineage = self.tree.lineage(self.index(node)?);
        Ok(lineage.fold(DAffine2::IDENTITY, |below, node| self.parent_from_local(node) * below))
    }

    /// From a node's own space to the world's, with depths and matrices. Costs O(depth).
    pub fn world_from_local_3d<T>(&self, node: Handle<T>) -> Result<DMat4> {
        let lineage = self.tree.lineage(self.index(node)?);
        Ok(lineage.fold(DMat4::IDENTITY, |below, node| self.parent_from_local_3d(node) * below))
    }

    /// From a node's own space to the screen, with parallax but no matrix or projection. Costs O(depth).
    pub fn screen_from_local<T>(&self, node: Handle<T>, view: &View) -> Result<DAffine2> {
        view.check()?;
        let mut descent = Descent::new(view);
        self.top_down(node)?.for_each(|node| descent.enter(self, node));
        let shift = DAffine2::from_translation(view.camera() - descent.camera);
        Ok(view.screen_from_world() * shift * descent.unzoomed(view))
    }

    /// A point of a node's own space, in the world. Costs O(depth).
    pub fn local_to_world<T>(&self, node: Handle<T>, point: impl Into<DVec2>) -> Result<DVec2> {
        Ok(self.world_from_local(node)?.transform_point2(point.into()))
    }

    /// A world point, in a node's own space. Costs O(depth). Fails if a scale is zero.
    pub fn world_to_local<T>(&self, node: Handle<T>, point: impl Into<DVec2>) -> Result<DVec2> {
        Ok(inverse(self.world_from_local(node)?)?.transform_point2(point.into()))
    }

    /// A point of a node's own space, on the screen. Costs O(depth).
    pub fn local_to_screen<T>(
        &self,
        node: Handle<T>,
        view: &View,
        point: impl Into<DVec2>,
    ) -> Result<Vec2> {
        Ok(match self.projection(node, view)? {
            Some(projection) => projection.to_screen(point.into()),
            None => self.screen_from_local(node, view)?.transform_point2(point.into()).as_vec2(),
        })
    }

    /// A screen point, in a node's own space. Costs O(depth). Fails if a scale is zero, or the
    /// point's ray does not meet the node's plane.
    pub fn screen_to_local<T>(&self, node: Handle<T>, view: &View, point: Vec2) -> Result<DVec2> {
        match self.projection(node, view)? {
            Some(projection) => projection.to_plane(point).ok_or(Error::Singular),
            None => {
                Ok(inverse(self.screen_from_local(node, view)?)?.transform_point2(point.into()))
            }
        }
    }

    /// How a view sees a node's own space, if any matrix has a part in that.
    fn projection<T>(&self, node: Handle<T>, view: &View) -> Result<Option<Projection>> {
        view.check()?;
        let mut lineage = self.tree.lineage(self.index(node)?);
        if view.projection.is_none() && lineage.all(|node| self.props_of(node).matrix.is_none()) {
            return Ok(None);
        }
        let (mut descent, mut nodes, mut depth) = (Descent::new(view), self.top_down(node)?, 0.0);
        while let Some(node) = nodes.next() {
            descent.enter(self, node);
            depth += self.props_of(node).depth;
            if let Some(matrix) = &self.props_of(node).matrix {
                // Parallax and fixed sizes have no part below it.
                let plane = lifted(descent.world, depth) * matrix.as_dmat4();
                let world =
                    nodes.fold(plane, |above, node| above * self.parent_from_local_3d(node));
                let seen = view.moves_plane(descent.camera, descent.anchor) * world;
                return Ok(Projection::of(view, Some(&seen), 0.0));
            }
        }
        Ok(Projection::of(view, Some(&lifted(descent.unzoomed(view), depth)), 0.0))
    }

    fn top_down<T>(&self, node: Handle<T>) -> Result<impl Iterator<Item = u32> + use<T>> {
        Ok(SmallVec::<[u32; 16]>::from_iter(self.tree.lineage(self.index(node)?)).into_iter().rev())
    }

    fn parent_from_local_3d(&self, node: u32) -> DMat4 {
        let props = self.props_of(node);
        let own = props.matrix.as_ref().map_or(DMat4::IDENTITY, |matrix| matrix.as_dmat4());
        lifted(self.parent_from_local(node), props.depth) * own
    }

    /// What a node and its visible descendants cover, in its own space; [`Rect::EMPTY`] if nothing.
    /// Costs O(subtree), counting tiles and batch items.
    pub fn local_bounds<T>(&self, node: Handle<T>) -> Result<Rect> {
        Ok(self.bounds(self.index(node)?, DAffine2::IDENTITY))
    }

    /// The same as [`local_bounds`](Self::local_bounds), in the world.
    pub fn world_bounds<T>(&self, node: Handle<T>) -> Result<Rect> {
        Ok(self.bounds(self.index(node)?, self.world_from_local(node)?))
    }

    pub(crate) fn parent_from_local(&self, node: u32) -> DAffine2 {
        self.values_of(node).parent_from_local(self.hot[node as usize].position)
    }

    fn bounds(&self, top: u32, transform: DAffine2) -> Rect {
        let store = self.assets.read();
        let (mut bounds, mut stack) = (Rect::EMPTY, Vec::new());
        let mut next = Some((top, transform));
        while let Some((node, transform)) = next {
            let of = |node: u32, transform: DAffine2| {
                self.slots[node as usize]
                    .kind
                    .drawable()
                    .bounds(&store)
                    .transformed(transform.as_affine2())
            };
            bounds = bounds.union(of(node, transform));
            for child in self.tree.children(node).filter(|&child| self.props_of(child).visible) {
                let transform = transform * self.parent_from_local(child);
                match self.tree.child_count(child) {
                    0 => bounds = bounds.union(of(child, transform)),
                    _ => stack.push((child, transform)),
                }
            }
            next = stack.pop();
        }
        bounds
    }
}

pub(super) fn inverse(transform: DAffine2) -> Result<DAffine2> {
    transform.matrix2.determinant().is_normal().then(|| transform.inverse()).ok_or(Error::Singular)
}
