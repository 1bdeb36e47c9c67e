//! The script of scenes in which a hundredth of the nodes take a step each frame.

use tilestage::{Handle, Result, Scene, Vec2, View};

use crate::Script;
use crate::rng::{Picker, Rng};

pub struct Steps<T> {
    nodes: Vec<Handle<T>>,
    picker: Picker,
    steps: Vec<(usize, Vec2)>,
}

impl<T> Steps<T> {
    pub fn new(nodes: Vec<Handle<T>>) -> Self {
        Self { picker: Picker::new(nodes.len() as u32), nodes, steps: Vec::new() }
    }
}

impl<T> Script for Steps<T> {
    fn roll(&mut self, rng: &mut Rng, _view: &View) {
        let picked = self.picker.pick(rng, self.nodes.len() as u32 / 100);
        self.steps.clear();
        self.steps.extend(picked.map(|index| (index, rng.step())));
    }

    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        let mut steps = self.steps.iter();
        steps.try_for_each(|&(index, step)| scene.get_mut(self.nodes[index])?.translate(step))
    }
}
