//! Object layers. Each tile object becomes a sprite and each text object a text. Others draw nothing.

use glam::Vec2;

use super::layers::{MapBuilder, Placed, place};
use super::order::sort_offset;
use super::tile_set::Slot;
use crate::formats::FormatError;
use crate::formats::map_nodes::refused;
use crate::formats::tiled::placement::Placement;
use crate::formats::tiled::{DrawOrder, Object, ObjectLayer, Shape, Tile};
use crate::{Frame, Handle, Node, NodeKind, RetainedContainer, Sprite};

impl MapBuilder<'_, '_, '_> {
    pub(super) fn object_layer(
        &mut self,
        placed: Placed,
        layer: &ObjectLayer,
    ) -> Result<(), FormatError> {
        let container = self.add(placed, RetainedContainer::new(), Vec2::ZERO)?;
        let mut objects: Vec<_> = layer.objects.iter().collect();
        if layer.draw_order == DrawOrder::TopDown {
            // Adding zero makes -0 equal to 0.
            objects.sort_by(|a, b| (a.position.y + 0.0).total_cmp(&(b.position.y + 0.0)));
        }
        let mut absent = None;
        for object in objects {
            #[cfg(feature = "text")]
            if let (Shape::Text(text), true) = (&object.shape, self.job.options.text) {
                self.add_object(container, placed, object, self.text(placed, object, text))?;
            }
            let Shape::Tile(tile) = object.shape else { continue };
            let slot = self.sets[tile.tileset].slot(tile.id);
            match self.job.spawner.need(slot, placed.shown && object.visible)? {
                Some(Slot::Ready { frame, size }) => {
                    let sprite = self.sprite(placed, object, tile, frame, size);
                    self.add_object(container, placed, object, sprite)?;
                }
                Some(Slot::Absent) => absent = absent.or(Some(tile)),
                None => {}
            }
        }
        if let Some(tile) = absent {
            self.warn_of_absent(placed.layer, tile);
        }
        Ok(())
    }

    /// A sprite whose position is the object's, so that it turns about that point.
    fn sprite(
        &self,
        placed: Placed,
        object: &Object,
        tile: Tile,
        frame: Frame,
        tile_size: Vec2,
    ) -> Result<Node<Sprite>, FormatError> {
        let Placement { size, anchor, flip, rotation, bottom } =
            self.map.place_object(object, tile, tile_size);
        let sprite = Sprite::new(frame).size(size.x, size.y).anchor(anchor.x, anchor.y);
        self.as_object(sprite.flip(flip.x, flip.y).rotation(rotation), placed, object, bottom)
    }

    /// Gives a node what all objects have. Its bottom edge lies `bottom` below its position.
    pub(super) fn as_object<T>(
        &self,
        node: Node<T>,
        placed: Placed,
        object: &Object,
        bottom: f32,
    ) -> Result<Node<T>, FormatError> {
        let mut node = node
            .position(self.map.object_to_pixel(object.position))
            .visible(object.visible)
            .opacity(object.opacity)
            .user_data(object.id.into());
        if placed.role.joins_sort {
            let name = &self.job.options.sort_offset_property;
            node =
                node.sort_offset(bottom + sort_offset(&self.map.file, &object.properties, name)?);
        }
        Ok(if object.name.is_empty() { node } else { node.name(&object.name) })
    }

    /// An error names the object.
    fn add_object<P, T: NodeKind>(
        &mut self,
        container: Handle<P>,
        placed: Placed,
        object: &Object,
        node: Result<Node<T>, FormatError>,
    ) -> Result<(), FormatError> {
        let scene = &mut self.job.spawner.scene;
        node.and_then(|own| scene.add(container, own).map(drop).map_err(refused(&self.map.file)))
            .map_err(|e| e.at(format!("{}, object {}", place(placed.layer), object.id)))
    }
}
