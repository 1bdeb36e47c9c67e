//! Finding where two nodes' ancestors meet, in O(log depth).
//!
//! Besides its parent, each node knows one higher ancestor, chosen so that the jumps have the
//! lengths of skew-binary numbers. That takes constant time and space per node.

use crate::id::NONE;

/// What lies above a node. Siblings share it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lineage {
    pub parent: u32,
    pub depth: u32,
    jump: u32,
    jump_depth: u32,
}

impl Lineage {
    pub const TOP: Self = Self { parent: NONE, depth: 0, jump: NONE, jump_depth: 0 };

    /// For the children of `node`, whose own this is.
    pub fn below(self, node: u32, of: impl Fn(u32) -> Self) -> Self {
        let further = (self.jump != NONE).then(|| of(self.jump));
        let doubles = |far: &Self| {
            far.jump != NONE && self.depth - self.jump_depth == self.jump_depth - far.jump_depth
        };
        let (jump, jump_depth) =
            further.filter(doubles).map_or((node, self.depth), |far| (far.jump, far.jump_depth));
        Self { parent: node, depth: self.depth + 1, jump, jump_depth }
    }
}

/// The ancestors of `a` and `b`, or they themselves, that are siblings or the same node.
#[inline]
pub(super) fn meet(a: u32, b: u32, of: impl Fn(u32) -> Lineage) -> (u32, u32) {
    let (mut a, mut b) = ((a, of(a)), (b, of(b)));
    let up = |from: Lineage, jumps: bool| {
        let node = if jumps { from.jump } else { from.parent };
        (node, of(node))
    };
    while a.1.parent != b.1.parent {
        match a.1.depth.cmp(&b.1.depth) {
            std::cmp::Ordering::Greater => a = up(a.1, a.1.jump_depth >= b.1.depth),
            std::cmp::Ordering::Less => b = up(b.1, b.1.jump_depth >= a.1.depth),
            std::cmp::Ordering::Equal => {
                let jumps = a.1.jump != b.1.jump;
                (a, b) = (up(a.1, jumps), up(b.1, jumps));
            }
        }
    }
    (a.0, b.0)
}

/// Whether `node` is `top` or lies below it.
pub(super) fn is_within(node: u32, top: u32, of: impl Fn(u32) -> Lineage) -> bool {
    meet(node, top, of) == (top, top)
}
