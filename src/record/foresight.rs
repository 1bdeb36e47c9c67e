//! What a scene may come to draw in some view, so that a renderer can make its pipelines ahead.

use super::{Draw, Recorder, is_large};
use crate::id::NONE;
use crate::{Blend, DepthMode, Effect, Scene};

/// A node that is drawn to a picture, and how that is laid down.
pub(crate) struct Group<'a> {
    pub effects: &'a [Effect],
    pub blend: Blend,
    pub depth_mode: DepthMode,
    pub is_clipped: bool,
}

impl Recorder {
    /// Every draw of a list that has been recorded. Those of a list that is large enough to be
    /// drawn front to back say so.
    pub(crate) fn all_draws<'a>(
        &'a self,
        scene: &'a Scene,
    ) -> impl Iterator<Item = (&'a Draw, bool)> {
        let lists = self.recordings(scene).map(|node| &self.lists[self.home(node.id.index()).list]);
        let segments =
            lists.flat_map(|list| list.segments.iter().map(|runs| &list.draws[runs.clone()]));
        segments.flat_map(|draws| draws.iter().zip(std::iter::repeat(is_large(draws))))
    }

    /// Cached nodes too.
    pub(crate) fn all_groups<'a>(&self, scene: &'a Scene) -> Vec<Group<'a>> {
        let nodes = self.recordings(scene).map(|node| node.id.index());
        let group = |node: u32| Group {
            effects: &scene.props_of(node).effects.list,
            blend: self.blend_of_picture(scene, node),
            depth_mode: self.home(node).style.depth_mode,
            is_clipped: self.rows.all[self.home(node).row].clips.1 != NONE,
        };
        nodes.filter(|&node| scene.props_of(node).is_group()).map(group).collect()
    }
}
