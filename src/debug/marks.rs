//! The overlay's rectangles: bounds, clips and flashes.

use glam::Vec2;
use rustc_hash::FxHashSet;

use crate::{
    Color, Container, Handle, Image, NineSliceSprite, NodeId, Pixels, Rect, Result, Scene, View,
};

/// More than this could not be told apart.
pub(super) const MAX_MARKS: usize = 4096;
const DRAWABLE: Color = Color::hex(0x5cff8a);
const RECORDING: Color = Color::hex(0x4cc3ff);
const CLIP: Color = Color::hex(0xffb13d);

/// Rectangles in physical pixels, laid anew each frame over the sprites of the last.
pub(super) struct Marks {
    pub root: Handle<Container>,
    hollow: Image,
    filled: Image,
    sprites: Vec<Handle<NineSliceSprite>>,
    used: usize,
}

impl Marks {
    pub fn new(own: &mut Scene) -> Result<Self> {
        let image = |inside: u8| {
            let texel = |x, y| [255, 255, 255, if (x, y) == (1, 1) { inside } else { 255 }];
            own.assets().add_image(Pixels::from_fn(3, 3, texel))
        };
        let (hollow, filled) = (image(0)?, image(90)?);
        let root = own.add(own.root(), Container::new())?;
        Ok(Self { root, hollow, filled, sprites: Vec::new(), used: 0 })
    }

    /// Hides the rectangles of the last frame that this one has not reused.
    pub fn finish(&mut self, own: &mut Scene) -> Result<()> {
        for &spare in &self.sprites[std::mem::take(&mut self.used)..] {
            own.get_mut(spare)?.set_visible(false);
        }
        Ok(())
    }

    /// Fills `local`, a rectangle of a node's own space, in each view that shows the node.
    pub fn fill(
        &mut self,
        own: &mut Scene,
        (scene, views): (&Scene, &[View]),
        node: NodeId,
        local: Rect,
        color: Color,
    ) -> Result<()> {
        for view in views {
            let lineage = || scene.ancestors(node).into_iter().flatten().chain([node]);
            if lineage().any(|id| id == view.root) && lineage().all(|id| shows(scene, id, view)) {
                self.put(own, on_screen(scene, node, view, local)?, self.filled, color)?;
            }
        }
        Ok(())
    }

    /// Outlines each childless drawable, recording and clip that a view shows.
    pub fn outline(
        &mut self,
        own: &mut Scene,
        scene: &Scene,
        view: &View,
        recordings: &FxHashSet<NodeId>,
    ) -> Result<()> {
        let mut stack = vec![view.root];
        while let Some(node) = stack.pop().filter(|_| self.used < MAX_MARKS) {
            if !shows(scene, node, view) {
                continue;
            }
            let mut outline = |local, color| {
                self.put(own, on_screen(scene, node, view, local)?, self.hollow, color)
            };
            if recordings.contains(&node) {
                outline(scene.local_bounds(node)?, RECORDING)?;
            } else if scene.child_count(node)? == 0 {
                outline(scene.local_bounds(node)?, DRAWABLE)?;
            }
            if let Some(clip) = scene.get(node)?.clip() {
                outline(clip.rect, CLIP)?;
            }
            stack.extend(scene.children(node)?);
        }
        Ok(())
    }

    fn put(&mut self, own: &mut Scene, rect: Rect, image: Image, color: Color) -> Result<()> {
        if !rect.size().cmpgt(Vec2::ZERO).all() || self.used == MAX_MARKS {
            return Ok(());
        }
        if self.used == self.sprites.len() {
            self.sprites.push(own.add(self.root, NineSliceSprite::new(image).slices(1.0))?);
        }
        let mut sprite = own.get_mut(self.sprites[self.used])?;
        self.used += 1;
        sprite.set_visible(true);
        sprite.set_frame(image)?;
        sprite.set_position(rect.min)?;
        sprite.set_size(rect.size())?;
        sprite.set_tint(color)
    }
}

fn shows(scene: &Scene, node: NodeId, view: &View) -> bool {
    scene.get(node).is_ok_and(|node| node.visible() && node.audience().includes(view))
}

/// The bounds of a rectangle of a node's space, cut to the viewport and the clips above the node.
fn on_screen(scene: &Scene, node: NodeId, view: &View, local: Rect) -> Result<Rect> {
    let place = |node, rect: Rect| {
        scene.screen_from_local(node, view).map(|place| rect.transformed(place.as_affine2()))
    };
    let (mut bounds, mut below) = (place(node, local)?.intersection(view.screen_rect()), node);
    for above in scene.ancestors(node)? {
        if bounds.is_empty() || scene.get(below)?.on_top() {
            break;
        }
        if let Some(clip) = scene.get(above)?.clip() {
            bounds = bounds.intersection(place(above, clip.rect)?);
        }
        below = above;
    }
    Ok(bounds)
}
