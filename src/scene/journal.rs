//! The record of changes: which recorded nodes were edited or left the tree.
//!
//! Both lists always have room for every node, so noting a change never allocates. Nodes that no
//! recorder has seen are not listed, so a scene that is never drawn gathers nothing.

use glam::Vec2;

/// What has happened to a node.
pub(crate) mod dirty {
    /// Its position.
    pub const POSITION: u8 = 1;
    /// Any other property that all nodes have.
    pub const PROPERTY: u8 = 2;
    /// Some of its tiles or batch items.
    pub const ITEMS: u8 = 4;
    /// Its place among its siblings.
    pub const ORDER: u8 = 8;
    /// What is particular to its kind, or the frames that it shows.
    pub const CONTENT: u8 = 16;
    /// Its rotation, scale, skew or pivot.
    pub const TRANSFORM: u8 = 32;
    /// Its tints, opacity or parameters.
    pub const COLORS: u8 = 64;
}

/// The part of a node that moving it touches, kept apart so that many moves stay in cache.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hot {
    pub position: Vec2,
    /// Its other properties. Number 0 is the default, which is shared.
    pub props: u32,
    pub dirty: u8,
    /// Whether this slot is in `Journal::edited`, whoever lives in it now.
    pub listed: bool,
    pub recorded: bool,
}

#[derive(Default)]
pub(crate) struct Journal {
    pub edited: Vec<u32>,
    /// Recorded nodes that were removed, detached or reparented, parents first.
    pub left: Vec<u32>,
    /// The recorder that read the journal last. Any other has missed changes.
    pub reader: u32,
}

impl Journal {
    pub fn reserve(&mut self, slots: usize) {
        self.edited.reserve(slots - self.edited.len());
        self.left.reserve(slots - self.left.len());
    }

    #[inline]
    pub fn edit(&mut self, node: u32, hot: &mut Hot, what: u8) {
        if hot.recorded {
            self.list(node, hot, what);
        }
    }

    /// Lists a node even if it is not recorded, as when it joins a recorded parent.
    #[inline]
    pub fn list(&mut self, node: u32, hot: &mut Hot, what: u8) {
        hot.dirty |= what;
        if !std::mem::replace(&mut hot.listed, true) {
            self.edited.push(node);
        }
    }

    pub fn leave(&mut self, node: u32, hot: &mut Hot) {
        hot.dirty = 0;
        if std::mem::take(&mut hot.recorded) {
            self.left.push(node);
        }
    }
}
