//! Short text in the pixel capitals of `ui.json`, a sprite to a letter. The demo uses it too.

use tilestage::formats::atlas::Atlas;
use tilestage::{Handle, Node, Result, RetainedContainer, Scene, Sprite, Vec2, vec2};

/// The distance between lines, in units.
pub const LINE: f32 = 8.0;
const SPACE: f32 = 3.0;

pub struct Label {
    pub node: Handle<RetainedContainer>,
    letters: Vec<Handle<Sprite>>,
}

impl Label {
    /// An empty label. `node` gives its place and tint.
    pub fn new<P>(
        scene: &mut Scene,
        parent: Handle<P>,
        node: Node<RetainedContainer>,
    ) -> Result<Self> {
        Ok(Self { node: scene.add(parent, node)?, letters: Vec::new() })
    }

    /// Shows `text` and returns its size. Only the letters that differ are uploaded.
    pub fn set(&mut self, scene: &mut Scene, font: &Atlas, text: &str) -> Result<Vec2> {
        let (mut used, mut size) = (0, Vec2::ZERO);
        for line in text.to_ascii_uppercase().lines() {
            let mut x = 0.0;
            for letter in line.chars() {
                let frame =
                    font.frame(&format!("letter/{letter}")).or_else(|_| font.frame("letter/?"));
                let Some(frame) = frame.ok().filter(|_| letter != ' ') else {
                    x += SPACE;
                    continue;
                };
                if used == self.letters.len() {
                    self.letters.push(scene.add(self.node, Sprite::empty())?);
                }
                let mut sprite = scene.get_mut(self.letters[used])?;
                sprite.set_frame(frame)?;
                sprite.set_position(vec2(x, size.y))?;
                x += scene.assets().frame(frame)?.1.size().x + 1.0;
                used += 1;
            }
            size = vec2(size.x.max(x - 1.0), size.y + LINE);
        }
        for &spare in &self.letters[used..] {
            scene.get_mut(spare)?.clear_frame()?;
        }
        Ok(size)
    }
}
