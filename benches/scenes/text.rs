//! Scenes with text.

use tilestage::{
    Clip, Color, Container, Handle, NineSliceSprite, Result, RetainedContainer, Scene, Sprite,
    Text, View, vec2,
};

use crate::rng::{Picker, Rng};
use crate::{Script, art};

const FONT_SIZE: f32 = 14.0;

fn score(rng: &mut Rng) -> String {
    format!("Score {}", 100_000 + rng.below(900_000))
}

/// `labels`: each frame, fifty labels get a new number.
pub struct Labels {
    labels: Vec<Handle<Text>>,
    picker: Picker,
    changes: Vec<(usize, String)>,
}

impl Labels {
    pub fn new(scene: &mut Scene, n: u32, rng: &mut Rng) -> Result<Self> {
        let add = |_| {
            let (position, color) = (rng.point(vec2(1820.0, 1064.0)).floor(), rng.light_color());
            let label = Text::new(score(rng)).font_size(FONT_SIZE).color(color);
            scene.add(scene.root(), label.position(position))
        };
        let labels = (0..n).map(add).collect::<Result<_>>()?;
        Ok(Self { labels, picker: Picker::new(n), changes: Vec::new() })
    }
}

impl Script for Labels {
    fn roll(&mut self, rng: &mut Rng, _view: &View) {
        self.changes.clear();
        self.changes.extend(self.picker.pick(rng, 50).map(|index| (index, score(rng))));
    }

    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        let mut changes = self.changes.iter();
        changes.try_for_each(|(index, text)| scene.get_mut(self.labels[*index])?.set_text(text))
    }
}

/// `scroll`: a list under a clip, which scrolls on from its middle and starts again at its end.
pub struct List {
    content: Handle<RetainedContainer>,
    scrolled: f64,
    most: f64,
}

impl List {
    pub fn new(scene: &mut Scene, n: u32, rng: &mut Rng) -> Result<Self> {
        const ROW_HEIGHT: f32 = 30.0;
        let (cells, clip) =
            (art::sprite_frames(scene.assets(), 0)?, Clip::new(0.0, 0.0, 600.0, 900.0));
        let most = f64::from(n as f32 * ROW_HEIGHT - clip.rect.size().y).max(1.0);
        let window = scene.add(scene.root(), Container::new().at(660.0, 90.0).clip(clip))?;
        let content = scene.add(window, RetainedContainer::new().at(0.0, (-most / 2.0) as f32))?;
        for index in 0..n {
            let [panel, icon] = [(); 2].map(|()| cells[rng.below(256) as usize]);
            let row = NineSliceSprite::new(panel).slices(4.0).size(600.0, ROW_HEIGHT - 2.0);
            let row = scene.add(content, row.at(0.0, index as f32 * ROW_HEIGHT))?;
            scene.add(row, Sprite::new(icon).at(6.0, 6.0))?;
            let line = Text::new(format!("Quest {index:06}: {}", score(rng)));
            scene.add(row, line.font_size(FONT_SIZE).color(Color::BLACK).at(30.0, 6.0))?;
        }
        Ok(Self { content, scrolled: most / 2.0, most })
    }
}

impl Script for List {
    fn apply(&mut self, scene: &mut Scene) -> Result<()> {
        self.scrolled = (self.scrolled + 7.3) % self.most;
        scene.get_mut(self.content)?.set_position(vec2(0.0, -self.scrolled as f32))
    }
}
