//! Object layers. Each tile object becomes a sprite and each text object a text. Others draw nothing.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use glam::{Vec2, vec2};

use super::layers::{MapBuilder, Placed, place};
use super::order::sort_offset;
use super::tile_set::{Slot, fill_scale};
use crate::formats::FormatError;
use crate::formats::map_nodes::refused;
use crate::formats::tiled::{DrawOrder, Flips, Object, ObjectLayer, Orientation, Shape, Tile};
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
        let set = &self.map.tilesets[tile.tileset];
        let isometric = self.map.orientation == Orientation::Isometric;
        let alignment =
            set.object_alignment.unwrap_or(vec2(if isometric { 0.5 } else { 0.0 }, 1.0));
        let outer = Vec2::select(object.size.cmpeq(Vec2::ZERO), tile_size, object.size);
        let scale = fill_scale(set.fill_mode, tile_size, outer);
        let mut center = (0.5 - alignment) * outer + set.offset.as_vec2() * scale;

        let Flips { horizontal, vertical, diagonal, rotated_120 } = tile.flips;
        let (turn, flip_x, flip_y) = match self.map.orientation {
            Orientation::Hexagonal { .. } => {
                let sixths = u8::from(diagonal) + 2 * u8::from(rotated_120);
                (f32::from(sixths) * FRAC_PI_3, horizontal, vertical)
            }
            _ if diagonal => {
                // The turned box keeps its bottom left corner.
                center += (outer.y - outer.x) / 2.0;
                (FRAC_PI_2, vertical, !horizontal)
            }
            _ => (0.0, horizontal, vertical),
        };
        let size = (tile_size * scale).abs();
        let anchor = 0.5 - Vec2::from_angle(-turn).rotate(center) / size.max(Vec2::splat(1e-6));
        let sprite = Sprite::new(frame)
            .size(size.x, size.y)
            .anchor(anchor.x, anchor.y)
            .flip(flip_x != (scale.x < 0.0), flip_y != (scale.y < 0.0))
            .rotation(object.rotation + turn);
        self.as_object(sprite, placed, object, (1.0 - alignment.y) * outer.y)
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
