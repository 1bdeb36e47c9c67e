//! The viewer's list of layers, and the user's choices of what to show.

use std::collections::HashMap;

use tilestage::formats::MapNodes;
use tilestage::{NodeId, Result, Scene};

/// A layer's name, and how many layers of its level had that name before it.
type Key = (String, usize);

/// One line of the list. In a world, it stands for the layer of that name in every level.
pub struct Entry {
    key: Key,
    nodes: Vec<NodeId>,
    pub visible: bool,
}

impl Entry {
    pub fn name(&self) -> &str {
        &self.key.0
    }
}

#[derive(Default)]
pub struct Layers {
    /// The top layer first, as the editors list them.
    pub entries: Vec<Entry>,
    /// They outlast a reload.
    choices: HashMap<Key, bool>,
}

impl Layers {
    /// Lists the layers of a new map, and applies the earlier choices to it.
    pub fn adopt(&mut self, scene: &mut Scene, map: &MapNodes) -> Result<()> {
        self.entries.clear();
        let (mut repeats, mut places) = (HashMap::new(), HashMap::new());
        for layer in &map.layers {
            let repeat =
                repeats.entry((layer.level, &layer.name)).and_modify(|n| *n += 1).or_insert(0);
            let key = (layer.name.clone(), *repeat);
            let mut node = scene.get_mut(layer.node)?;
            if let Some(&visible) = self.choices.get(&key) {
                node.set_visible(visible);
            }
            let place = *places.entry(key.clone()).or_insert_with(|| {
                self.entries.push(Entry { key, nodes: Vec::new(), visible: false });
                self.entries.len() - 1
            });
            self.entries[place].nodes.push(layer.node);
            self.entries[place].visible |= node.visible();
        }
        self.entries.reverse();
        Ok(())
    }

    /// Does nothing past the end of the list.
    pub fn toggle(&mut self, scene: &mut Scene, index: usize) -> Result<()> {
        let Some(entry) = self.entries.get_mut(index) else { return Ok(()) };
        entry.visible = !entry.visible;
        self.choices.insert(entry.key.clone(), entry.visible);
        for &node in &entry.nodes {
            scene.get_mut(node)?.set_visible(entry.visible);
        }
        Ok(())
    }
}
