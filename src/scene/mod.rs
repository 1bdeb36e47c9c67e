//! The tree of nodes. It is the truth: everything on the GPU can be rebuilt from it.
//!
//! Setters only change the node and note that in the journal. The work follows once a frame, in
//! `record`, so a value set many times costs one patch.

mod access;
mod bulk;
mod children;
mod effects;
mod journal;
mod meshes;
mod setters;
mod shapes;
mod space;
mod structure;
mod style;
#[cfg(feature = "text")]
mod text;
mod time;

use std::sync::Arc;
use std::time::Duration;

use slotmap::{DefaultKey, SlotMap};

pub use access::{NodeMut, NodeRef};
pub use bulk::SpriteData;
use children::{Link, Tree};
pub(crate) use journal::{Hot, Journal, dirty};

use crate::assets::Store;
use crate::clock::{Pace, micros};
use crate::drawable::{Drawable, Kind, NodeKind, Props, Values, frame_data};
use crate::error::check;
use crate::id::{Id, NONE};
use crate::pool::Pool;
use crate::{Assets, Container, Error, Handle, Node, NodeId, Result, RetainedContainer};

pub(crate) struct Slot {
    key: DefaultKey,
    pub kind: Kind,
}

/// A tree of nodes, and the clock that animates them.
///
/// Nodes are drawn parents first, then children in order. A call that fails has changed nothing.
/// Unless it says otherwise, a call takes constant time.
pub struct Scene {
    assets: Assets,
    owner: u32,
    root: Handle<RetainedContainer>,
    time: Duration,
    /// Whether any node has had a time scale. Until then, finding a clock takes no search.
    has_clocks: bool,
    /// Issues and checks handles. The nodes are in the arrays below, by slot.
    keys: SlotMap<DefaultKey, ()>,
    pub(crate) slots: Vec<Slot>,
    pub(crate) hot: Vec<Hot>,
    pub(crate) props: Pool<Props>,
    values: Pool<Values>,
    /// Where each node's values are. Number 0 is the default, which is shared.
    value_numbers: Vec<u32>,
    pub(crate) tree: Tree,
    pub(crate) journal: Journal,
    /// Lets a renderer see that the scene is gone, and free what it holds for it.
    pub(crate) alive: Arc<()>,
    scratch: Vec<u32>,
}

impl Scene {
    /// An empty scene that shows these assets, with the defaults of their [`Preset`](crate::Preset).
    pub fn new(assets: &Assets) -> Self {
        let owner = Id::new_owner();
        let mut scene = Self {
            assets: assets.clone(),
            owner,
            root: Handle::new(Id { key: DefaultKey::default(), owner }),
            time: Duration::ZERO,
            has_clocks: false,
            keys: SlotMap::new(),
            slots: Vec::new(),
            hot: Vec::new(),
            props: Pool::default(),
            values: Pool::default(),
            value_numbers: Vec::new(),
            tree: Tree::default(),
            journal: Journal::default(),
            alive: Arc::new(()),
            scratch: Vec::new(),
        };
        scene.props.take();
        scene.values.take();
        // A slot map never issues slot 0.
        scene.grow(DefaultKey::default());
        scene.root = scene.store(RetainedContainer::new());
        scene
    }

    /// The assets that its nodes show.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The top of the tree. It is retained, and cannot be removed.
    pub fn root(&self) -> Handle<RetainedContainer> {
        self.root
    }

    /// The number of nodes, the root and detached ones included.
    pub fn node_count(&self) -> usize {
        self.keys.len()
    }

    /// Whether a handle names a node of this scene that has not been removed.
    pub fn contains<T>(&self, node: Handle<T>) -> bool {
        self.index(node).is_ok()
    }

    /// Moves the clock of all animation on. It uploads nothing but the views.
    pub fn advance(&mut self, elapsed: Duration) {
        self.time = self.time.saturating_add(elapsed);
    }

    /// The clock, which starts at zero.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Sets the clock.
    pub fn set_time(&mut self, time: Duration) {
        self.time = time;
    }

    /// Adds a node as the last child of `parent`, so that it draws above its siblings.
    ///
    /// Fails if a handle is stale or foreign, or a value is not finite, negative or out of its frame.
    #[inline]
    pub fn add<P, T: NodeKind>(&mut self, parent: Handle<P>, node: Node<T>) -> Result<Handle<T>> {
        let count = self.tree.child_count(self.index(parent)?);
        self.insert(parent, count, node)
    }

    /// Adds a node at `index` among the children of `parent`.
    ///
    /// Finding the place takes a step per 200 or so children from the nearer end.
    #[inline]
    pub fn insert<P, T: NodeKind>(
        &mut self,
        parent: Handle<P>,
        index: usize,
        node: Node<T>,
    ) -> Result<Handle<T>> {
        let parent = self.index(parent)?;
        check_child_index(index, self.tree.child_count(parent))?;
        let handle = self.create_for(parent, node)?;
        self.attach(handle.id.index(), parent, index);
        Ok(handle)
    }

    /// Makes a node with no parent. It is not drawn until it is [reparented](Self::reparent) into
    /// the tree, so a subtree can be built below it first.
    #[inline]
    pub fn create<T: NodeKind>(&mut self, node: Node<T>) -> Result<Handle<T>> {
        self.create_for(self.root.id.index(), node)
    }

    /// Makes a node whose own time starts by the clock of `parent`.
    #[inline]
    fn create_for<T: NodeKind>(&mut self, parent: u32, mut node: Node<T>) -> Result<Handle<T>> {
        let ends = check_node(&self.assets.read(), &node)?;
        node.kind.prepare(&self.assets)?;
        let start = node.start.or(ends.then_some(0));
        self.has_clocks |= node.props.as_ref().is_some_and(|it| it.subtree_time != Pace::NORMAL);
        if let Some(start) = start {
            let props = node.props.get_or_insert_default();
            let clock = props.subtree_time.clock.within(self.clock_of(parent));
            props.playback = props.playback.showing(start, clock.at(micros(self.time)));
        }
        Ok(self.store(node))
    }

    /// Reads a node.
    #[inline]
    pub fn get<T>(&self, node: Handle<T>) -> Result<NodeRef<'_, T>> {
        Ok(NodeRef::new(self, self.index(node)?))
    }

    /// Edits a node.
    #[inline]
    pub fn get_mut<T>(&mut self, node: Handle<T>) -> Result<NodeMut<'_, T>> {
        let index = self.index(node)?;
        Ok(NodeMut::new(self, index))
    }

    /// Gives a handle its kind back. Fails if the node is of another kind.
    pub fn downcast<T: NodeKind>(&self, node: NodeId) -> Result<Handle<T>> {
        let kind = &self.slots[self.index(node)? as usize].kind;
        T::from_kind(kind)
            .map(|_| Handle::new(node.id))
            .ok_or(Error::WrongKind { expected: T::NAME })
    }

    #[inline]
    pub(crate) fn index<T>(&self, node: Handle<T>) -> Result<u32> {
        node.id.find(self.owner, &self.keys, "node").map(|()| node.id.index())
    }

    pub(crate) fn handle<T>(&self, node: u32) -> Handle<T> {
        Handle::new(Id { key: self.slots[node as usize].key, owner: self.owner })
    }

    pub(crate) fn owner(&self) -> u32 {
        self.owner
    }

    #[inline]
    pub(crate) fn props_of(&self, node: u32) -> &Props {
        &self.props[self.hot[node as usize].props]
    }

    #[inline]
    pub(crate) fn values_of(&self, node: u32) -> &Values {
        &self.values[self.value_numbers[node as usize]]
    }

    /// A node's own values, copied from the default on first use. This never allocates.
    #[inline]
    fn values_mut(&mut self, node: u32) -> &mut Values {
        let number = &mut self.value_numbers[node as usize];
        if *number == 0 {
            *number = self.values.insert(Values::default());
        }
        &mut self.values[*number]
    }

    /// A node's own properties, copied from the default on first use. This never allocates.
    #[inline]
    fn props_mut(&mut self, node: u32) -> &mut Props {
        let hot = &mut self.hot[node as usize];
        if hot.props == 0 {
            hot.props = self.props.insert(Props::default());
        }
        &mut self.props[hot.props]
    }

    #[inline]
    pub(crate) fn touch(&mut self, node: u32, what: u8) {
        self.journal.edit(node, &mut self.hot[node as usize], what);
    }

    /// Stores a node that has been checked.
    #[inline]
    fn store<T: NodeKind>(&mut self, node: Node<T>) -> Handle<T> {
        let index = self.store_parts(node.kind.into_kind(), node.position, node.values, node.props);
        self.handle(index)
    }

    #[inline]
    fn store_parts(
        &mut self,
        kind: Kind,
        position: glam::Vec2,
        values: Option<Values>,
        props: Option<Props>,
    ) -> u32 {
        let key = self.keys.insert(());
        let index = Id { key, owner: self.owner }.index();
        if index as usize == self.slots.len() {
            self.grow(key);
        }
        self.slots[index as usize] = Slot { key, kind };
        self.value_numbers[index as usize] = values.map_or(0, |values| self.values.insert(values));
        let hot = &mut self.hot[index as usize];
        (hot.position, hot.props) = (position, props.map_or(0, |props| self.props.insert(props)));
        index
    }

    #[inline]
    fn grow(&mut self, key: DefaultKey) {
        let full = self.slots.len() == self.slots.capacity();
        self.slots.push(Slot { key, kind: Kind::Container(Container) });
        self.hot.push(Hot::default());
        self.value_numbers.push(0);
        self.tree.links.push(Link::LOOSE);
        if full {
            // Address space only, until it is used: it keeps every setter free of allocation.
            self.journal.reserve(self.slots.capacity());
            self.props.reserve(self.slots.capacity() + 1);
            self.values.reserve(self.slots.capacity() + 1);
        }
    }

    #[inline]
    fn attach(&mut self, node: u32, parent: u32, index: usize) {
        self.tree.insert(parent, index, node);
        if self.hot[parent as usize].recorded {
            self.journal.list(node, &mut self.hot[node as usize], dirty::PROPERTY);
            if self.tree.child_count(parent) == 1 {
                self.touch(parent, dirty::PROPERTY);
            }
        }
    }

    fn has_parent(&self, node: u32) -> bool {
        self.tree.parent(node) != NONE
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scene").field("nodes", &self.node_count()).finish_non_exhaustive()
    }
}

#[inline]
fn check_child_index(index: usize, len: usize) -> Result<()> {
    if index <= len { Ok(()) } else { Err(Error::OutOfRange { what: "child index", index, len }) }
}

/// Returns whether it shows an animation that ends.
#[inline]
fn check_node<T: NodeKind>(store: &Store, node: &Node<T>) -> Result<bool> {
    check::finite("position", &node.position.to_array())?;
    node.values.as_ref().map_or(Ok(()), Values::check)?;
    if let Some(props) = &node.props {
        props.check()?;
        style::check_material(store, props.material)?;
        effects::check_materials(store, &props.effects.list)?;
    }
    node.kind.check_assets(store)?;
    check_kind(store, &node.kind, true)?;
    Ok(store.timeline_of(node.kind.shown()).is_some_and(|timeline| timeline.ends()))
}

/// A frame that has been freed is an error only when it is newly given.
#[inline]
fn check_kind(store: &Store, kind: &impl Drawable, new_frame: bool) -> Result<()> {
    let frame = match kind.shown() {
        Some(frame) if new_frame => Some(store.frame(frame)?),
        frame => frame_data(store, frame),
    };
    // A reserved image has no size to check against yet.
    kind.check(frame.map(|data| &data.desc).filter(|desc| desc.source_size.x > 0))
}
