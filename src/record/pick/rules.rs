//! What a node and its ancestors decide about a pick that finds it.

use rustc_hash::FxHashMap;

use crate::Scene;

#[derive(Clone, Copy, Default)]
pub(super) struct Rules {
    /// Whether it has faded out, or an ancestor keeps picks from its descendants.
    pub is_barred: bool,
    bars_children: bool,
    pub min_alpha: f32,
    /// The highest node that answers for it.
    pub answerer: Option<u32>,
    /// The nearest node that blocks.
    pub blocker: Option<u32>,
}

impl Rules {
    fn for_child(self, scene: &Scene, node: u32) -> Self {
        let (props, values) = (scene.props_of(node), scene.values_of(node));
        Self {
            is_barred: self.is_barred
                || self.bars_children
                || values.opacity * values.tint.a <= 0.0,
            bars_children: !props.picking.descendants,
            min_alpha: self.min_alpha.max(props.picking.min_alpha),
            answerer: self.answerer.or(props.picking.answers.then_some(node)),
            blocker: props.picking.blocks.then_some(node).or(self.blocker),
        }
    }
}

/// The rules of the ancestors met so far, so that one search looks at each of them once.
#[derive(Default)]
pub(super) struct KnownRules(FxHashMap<u32, Rules>);

impl KnownRules {
    pub fn of(&mut self, scene: &Scene, node: u32) -> Rules {
        let (mut rules, mut unknown) = (Rules::default(), smallvec::SmallVec::<[u32; 16]>::new());
        for ancestor in scene.tree.lineage(node).skip(1) {
            if let Some(&known) = self.0.get(&ancestor) {
                rules = known;
                break;
            }
            unknown.push(ancestor);
        }
        for ancestor in unknown.into_iter().rev() {
            rules = rules.for_child(scene, ancestor);
            self.0.insert(ancestor, rules);
        }
        rules.for_child(scene, node)
    }
}
