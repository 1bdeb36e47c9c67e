//! Entities' tiles, each a sprite whose origin is the entity's pivot.

use glam::{UVec2, Vec2};

use super::super::{Entity, TileRenderMode};
use super::backdrop::window;
use super::{Job, Site};
use crate::formats::FormatError;
use crate::{
    Image, ImageFill, Insets, NineSliceSprite, Node, NodeKind, PixelRect, RepeatFit,
    RepeatingSprite, Result, Scene, Sprite,
};

impl Job<'_, '_> {
    pub(super) fn entities(&mut self, site: Site) -> Result<(), FormatError> {
        for (index, entity) in site.layer.entities.iter().enumerate() {
            let Some(tile) = &entity.tile else { continue };
            if let Some(image) = self.sheet(site, &tile.sheet, true)? {
                self.entity(site, index, image, tile.rect).map_err(site.refused())?;
            }
        }
        Ok(())
    }

    fn entity(&mut self, site: Site, index: usize, image: Image, rect: PixelRect) -> Result<()> {
        let scene = &mut *self.spawner.scene;
        let Entity { definition, size, pivot, .. } = &site.layer.entities[index];
        let whole = PixelRect::at(UVec2::ZERO, scene.assets().image_size(image)?);
        let Some(rect) = rect.intersection(whole).filter(|_| size.min_element() > 0) else {
            return Ok(());
        };
        let known = self.frames.get(&(image, rect)).copied();
        let frame = known.map_or_else(|| scene.assets().add_frame(image, rect), Ok)?;
        self.frames.insert((image, rect), frame);

        let (size, texels, [x, y]) = (size.as_vec2(), rect.size().as_vec2(), pivot.to_array());
        let sprite = |size: Vec2| Sprite::new(frame).size(size.x, size.y).anchor(x, y);
        let cropped = |scale: f32| {
            let shown = size.min(texels * scale);
            window(frame, shown, Vec2::splat(scale), (texels - shown / scale) * pivot).anchor(x, y)
        };
        let fit = size / texels;
        match definition.tile_render_mode {
            TileRenderMode::Stretch => add(scene, site, index, sprite(size)),
            TileRenderMode::FitInside => {
                add(scene, site, index, sprite(texels * fit.min_element()))
            }
            TileRenderMode::FullSizeUncropped => add(scene, site, index, sprite(texels)),
            TileRenderMode::Cover => add(scene, site, index, cropped(fit.max_element())),
            TileRenderMode::FullSizeCropped => add(scene, site, index, cropped(1.0)),
            TileRenderMode::Repeat => add(
                scene,
                site,
                index,
                RepeatingSprite::new(frame).size(size.x, size.y).anchor(x, y),
            ),
            TileRenderMode::NineSlice => {
                let node = NineSliceSprite::new(frame).slices(fitted(definition.borders, texels));
                let node = node
                    .edges(ImageFill::Repeat, RepeatFit::Clip)
                    .center(ImageFill::Repeat, RepeatFit::Clip);
                add(scene, site, index, node.size(size.x, size.y).anchor(x, y))
            }
        }
    }
}

fn add<T: NodeKind>(scene: &mut Scene, site: Site, index: usize, node: Node<T>) -> Result<()> {
    let entity = &site.layer.entities[index];
    let node = node.position(entity.position.as_vec2()).opacity(entity.definition.tile_opacity);
    let name = if entity.iid.is_empty() { entity.name() } else { &entity.iid };
    scene.add(site.node, node.name(name).user_data(index as u64)).map(drop)
}

/// A field can give an entity a tile that is too small for its definition's borders.
fn fitted(borders: Insets, size: Vec2) -> Insets {
    let (left, top) = (borders.left.min(size.x), borders.top.min(size.y));
    Insets::new(left, top, borders.right.min(size.x - left), borders.bottom.min(size.y - top))
}
