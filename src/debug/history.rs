//! Remembers the reasons that each frame's statistics give.

use rustc_hash::FxHashMap;

use crate::{Handle, NodeId, Reason, Scene, Stats};

/// When and why a node was last recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recorded {
    /// The frame, counting from 1 for the first that was noted.
    pub frame: u64,
    /// The first reason given in that frame, from which any others follow.
    pub reason: Reason,
    /// In how many frames it has been recorded.
    pub times: u64,
}

/// When and why each node of one scene was last recorded.
#[derive(Clone, Debug, Default)]
pub struct History {
    frames: u64,
    nodes: FxHashMap<NodeId, Recorded>,
    /// Removed nodes are forgotten when there are more than this in all.
    sweep_at: usize,
}

impl History {
    /// A history of no frames.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in a frame's statistics. Call it once a frame. Costs a step for each recording.
    pub fn note(&mut self, scene: &Scene, stats: &Stats) {
        self.frames += 1;
        for &(node, reason) in &stats.reasons {
            let last = self.nodes.entry(node).or_insert(Recorded { frame: 0, reason, times: 0 });
            if last.frame != self.frames {
                *last = Recorded { frame: self.frames, reason, times: last.times + 1 };
            }
        }
        if self.nodes.len() > self.sweep_at {
            self.nodes.retain(|&node, _| scene.contains(node));
            self.sweep_at = self.nodes.len() * 2;
        }
    }

    /// How many frames have been noted.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// A node's last recording, if it had one in a frame that was noted.
    pub fn last<T>(&self, node: Handle<T>) -> Option<Recorded> {
        self.nodes.get(&node.any()).copied()
    }
}
