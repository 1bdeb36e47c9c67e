//! A level's background colour and image.

use glam::Vec2;

use super::super::{BackgroundImage, Level};
use super::{Job, refused};
use crate::formats::FormatError;
use crate::{
    Frame, Handle, Image, ImageFill, Node, Rect, RepeatingSprite, Result, RetainedContainer, Sprite,
};

impl Job<'_, '_> {
    pub(super) fn backdrop(
        &mut self,
        level: &Level,
        parent: Handle<RetainedContainer>,
        z_index: i32,
    ) -> Result<(), FormatError> {
        let (refused, size) = (refused(&level.file), level.size.as_vec2());
        let white = self.white.map_or_else(|| self.colors(&level.file, &[[255; 4]]), Ok)?;
        self.white = Some(white);
        let color = Sprite::new(white)
            .snaps_as_tile(true)
            .size(size.x, size.y)
            .z_index(z_index)
            .tint(level.background_color);
        self.spawner.scene.add(parent, color).map_err(&refused)?;

        let Some(background) = &level.background_image else { return Ok(()) };
        let image = self.spawner.image(&background.image, None);
        let image = image.map_err(|unusable| self.spawner.fail(unusable))?;
        let texels = self.spawner.scene.assets().image_size(image).map_err(&refused)?.as_vec2();
        if let Some(node) = placed(background, image, texels, size) {
            let node = node.z_index(z_index);
            self.spawner.scene.add(parent, node).map_err(refused)?;
        }
        Ok(())
    }
}

/// `None` if nothing of the image is in the level.
fn placed(
    background: &BackgroundImage,
    image: Image,
    texels: Vec2,
    level: Vec2,
) -> Option<Node<RepeatingSprite>> {
    let &BackgroundImage { crop, area, repeats, pivot, .. } = background;
    if repeats {
        let offset = (texels - level) * pivot;
        return Some(
            RepeatingSprite::new(image)
                .snaps_as_tile(true)
                .size(level.x, level.y)
                .offset(offset.as_dvec2()),
        );
    }
    let scale = area.size() / crop.size();
    // The image may have shrunk since the editor cropped it.
    let corner = area.min - crop.min * scale;
    let inside = Rect { min: corner.max(Vec2::ZERO), max: (corner + texels * scale).min(level) };
    let shown = area.intersection(inside);
    (area.size().min(crop.size()).min(shown.size()).min_element() > 0.0).then(|| {
        window(image.into(), shown.size(), scale, (shown.min - corner) / scale).position(shown.min)
    })
}

/// Shows `size` units of a scaled frame, from the texel at `start`. Unlike a sprite's region, the
/// cut may go through texels. Mirroring keeps a filter from blending in the opposite edge.
pub(super) fn window(frame: Frame, size: Vec2, scale: Vec2, start: Vec2) -> Node<RepeatingSprite> {
    let node =
        RepeatingSprite::new(frame).snaps_as_tile(true).fill(ImageFill::Mirror, ImageFill::Mirror);
    node.size(size.x, size.y).tile_scale(scale).offset(start.as_dvec2())
}
