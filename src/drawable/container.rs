//! Nodes that draw nothing themselves.

use super::{Drawable, Node};

/// Groups nodes. It costs nothing to draw, but moving or tinting it patches every drawable below.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Container;

impl Container {
    /// An empty container.
    pub fn new() -> Node<Self> {
        Node::of(Self)
    }
}

impl Drawable for Container {}

/// A container whose content is recorded in its own space.
///
/// Moving, tinting or hiding it writes one row on the GPU, and one more per retained container
/// below it, however much it holds. It draws the same picture as a [`Container`]. Small ones share
/// their draws, so thousands are fine.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RetainedContainer;

impl RetainedContainer {
    /// An empty retained container.
    pub fn new() -> Node<Self> {
        Node::of(Self).retained(true)
    }
}

impl Drawable for RetainedContainer {}

/// Calls the game's own draw code at its place in the painter's order.
///
/// It is a barrier: it splits a recording in two, and what lies before and after it stays recorded.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CustomDraw {
    /// Picks the callback given to [`Renderer::bind_callback`](crate::Renderer::bind_callback).
    pub callback: u64,
}

impl CustomDraw {
    /// A node that calls the callback bound to this number, or draws nothing if there is none.
    pub fn new(callback: u64) -> Node<Self> {
        Node::of(Self { callback })
    }
}

impl Drawable for CustomDraw {}
