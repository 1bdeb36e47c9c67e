//! What a scene may come to draw in some view, so that a renderer can make its pipelines ahead.

use super::{Draw, Recorder, is_large};
use crate::{Blend, Effect, Scene};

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

    /// The effects and the blend mode of each node that is drawn to a picture.
    pub(crate) fn all_groups<'a>(&self, scene: &'a Scene) -> Vec<(&'a [Effect], Blend)> {
        let nodes = self.recordings(scene).map(|node| node.id.index());
        let group =
            |node| (&scene.props_of(node).effects.list[..], self.blend_of_picture(scene, node));
        nodes.filter(|&node| scene.props_of(node).is_group()).map(group).collect()
    }
}
