//! A subtree as text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{History, Recorded, title};
use crate::{Audience, Handle, NodeId, NodeRef, Parallax, Recorder, Result, Scene};

/// Deeper lines give their depth as a number, so that a long chain does not fill memory with spaces.
const MAX_INDENT: usize = 32;

/// Describes a node and its descendants, a line to each: what it is, whether it has a recording of
/// its own or is a barrier, and why it was last recorded. Costs O(subtree).
///
/// `recorder` is your own or [a renderer's](crate::Renderer::recorder_of). Fails if `top` is stale.
pub fn dump<T>(
    scene: &Scene,
    top: Handle<T>,
    recorder: Option<&Recorder>,
    history: &History,
) -> Result<String> {
    let barriers: FxHashMap<_, _> = scene.recordability(top)?.barriers().iter().copied().collect();
    let recorded: FxHashSet<NodeId> =
        recorder.into_iter().flat_map(|recorder| recorder.recordings(scene)).collect();
    let (mut text, mut stack) = (String::new(), vec![(top.any(), 0)]);
    while let Some((id, depth)) = stack.pop() {
        let node = scene.get(id)?;
        text += &"  ".repeat(depth.min(MAX_INDENT));
        if depth > MAX_INDENT {
            text += &format!("({depth} deep) ");
        }
        text += &format!("{} ({id:?}) at {}", title(scene, id), node.position());
        for (_, name) in properties(&node).iter().filter(|property| property.0) {
            text += &format!(", {name}");
        }
        if recorded.contains(&id) {
            text += "; own recording";
        }
        if let Some(why) = barriers.get(&id) {
            text += &format!("; barrier: {why}");
        }
        if let Some(Recorded { frame, reason, times }) = history.last(id) {
            text += &format!("; recorded {times}x, last in frame {frame}: {reason}");
        }
        text.push('\n');
        stack.extend(scene.children(id)?.rev().map(|child| (child, depth + 1)));
    }
    Ok(text)
}

/// The properties that bear on how a node is recorded, and whether it has each.
fn properties<T>(node: &NodeRef<T>) -> [(bool, &'static str); 9] {
    [
        (!node.visible(), "hidden"),
        (node.retained(), "retained"),
        (node.snap_root(), "snap root"),
        (node.clip().is_some(), "clips"),
        (node.cached(), "cached"),
        (node.on_top(), "on top"),
        (node.parallax() != Parallax::NONE, "parallax"),
        (node.fixed_size(), "fixed size"),
        (node.audience() != Audience::ALL, "not in every view"),
    ]
}
