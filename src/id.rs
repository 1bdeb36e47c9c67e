//! Handles: small copyable names for nodes and assets, checked on every use.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering};

use slotmap::{DefaultKey, Key as _, SlotMap};

use crate::{Error, Result};

/// Stands for "no index" where an `Option` would cost space.
pub(crate) const NONE: u32 = u32::MAX;

/// A slot and its generation, with the scene or asset store that issued it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Id {
    pub key: DefaultKey,
    pub owner: u32,
}

impl Id {
    /// A number that no other scene or store has.
    pub fn new_owner() -> u32 {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }

    #[inline]
    pub fn index(self) -> u32 {
        self.key.data().as_ffi() as u32
    }

    /// The slot's value, if `owner` issued this handle and the slot is still the same.
    #[inline]
    pub fn find<'a, T>(
        self,
        owner: u32,
        slots: &'a SlotMap<DefaultKey, T>,
        what: &'static str,
    ) -> Result<&'a T> {
        if self.owner != owner {
            return Err(Error::Foreign(what));
        }
        match slots.get(self.key) {
            Some(value) => Ok(value),
            None => Err(Error::Stale(what)),
        }
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.key.data())
    }
}

/// The kind of a [`NodeId`]: any node at all.
#[derive(Clone, Copy, Debug)]
pub enum AnyNode {}

/// Names a node of kind `T` in one [`Scene`](crate::Scene).
///
/// Once the node is removed the handle is stale for good, even when its slot is used again.
pub struct Handle<T> {
    pub(crate) id: Id,
    kind: PhantomData<fn() -> T>,
}

/// A handle to a node of any kind. [`Scene::downcast`](crate::Scene::downcast) gives the kind back.
pub type NodeId = Handle<AnyNode>;

impl<T> Handle<T> {
    #[inline]
    pub(crate) fn new(id: Id) -> Self {
        Self { id, kind: PhantomData }
    }

    /// The same handle without its kind, to keep with handles of other kinds.
    #[inline]
    pub fn any(self) -> NodeId {
        Handle::new(self.id)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T, U> PartialEq<Handle<U>> for Handle<T> {
    fn eq(&self, other: &Handle<U>) -> bool {
        self.id == other.id
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {:?}", self.id)
    }
}
