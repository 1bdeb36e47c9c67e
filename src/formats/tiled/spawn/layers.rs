//! The layers of one map.

use std::rc::Rc;

use glam::Vec2;

use super::Job;
use super::order::roles;
use super::tile_set::{LoadedSet, load_image};
use crate::formats::map_nodes::{Role, refused};
use crate::formats::tiled::{ImageLayer, Layer, LayerKind, Map, Quoted};
use crate::formats::{Cause, FormatError};
use crate::{
    Blend, Handle, Node, NodeId, NodeKind, Parallax, RepeatingSprite, RetainedContainer, Sprite,
};

pub(super) struct MapBuilder<'m, 'j, 'a> {
    pub job: &'m mut Job<'j, 'a>,
    pub map: &'m Map,
    /// One for each of the map's tile sets.
    pub sets: Vec<Rc<LoadedSet>>,
    /// In the world's space.
    parallax_origin: Vec2,
    roles: std::vec::IntoIter<Role>,
}

/// A layer, and where it goes.
#[derive(Clone, Copy)]
pub(super) struct Placed<'m> {
    pub layer: &'m Layer,
    pub role: Role,
    /// Whether it and all groups around it are visible.
    pub shown: bool,
    parent: NodeId,
}

impl<'m, 'j, 'a> MapBuilder<'m, 'j, 'a> {
    /// Fills `container`, which lies at `position` in the root.
    pub fn build(
        job: &'m mut Job<'j, 'a>,
        map: &'m Map,
        container: Handle<RetainedContainer>,
        position: Vec2,
    ) -> Result<(), FormatError> {
        #[cfg(feature = "text")]
        job.count_text(map)?;
        let copy =
            |own: &FormatError| FormatError::new(&own.file, Cause::Invalid(own.cause.to_string()));
        job.spawner.nodes.warnings.extend(map.warnings.iter().map(copy));
        let sets =
            map.tilesets.iter().map(|set| job.tile_set(map, set)).collect::<Result<_, _>>()?;
        let origin = (position + map.parallax_origin).as_dvec2();
        let parallax_origin = job.world_from_root.transform_point2(origin).as_vec2();
        let roles = roles(&map.layers, &job.options.y_sort).into_iter();
        Self { job, map, sets, parallax_origin, roles }.layers(&map.layers, container.any(), true)
    }

    fn layers(&mut self, layers: &[Layer], parent: NodeId, shown: bool) -> Result<(), FormatError> {
        for layer in layers {
            let role = self.roles.next().unwrap_or_default();
            let placed = Placed { layer, role, shown: shown && layer.visible, parent };
            match &layer.kind {
                LayerKind::Tiles(tiles) => self.tile_layer(placed, tiles)?,
                LayerKind::Objects(objects) => self.object_layer(placed, objects)?,
                LayerKind::Image(image) => self.image_layer(placed, image)?,
                LayerKind::Group(inner) => {
                    let group = self.add(placed, RetainedContainer::new(), Vec2::ZERO)?;
                    self.layers(inner, group.any(), placed.shown)?;
                }
            }
        }
        Ok(())
    }

    fn image_layer(&mut self, placed: Placed, layer: &ImageLayer) -> Result<(), FormatError> {
        let spawner = &mut *self.job.spawner;
        let wanted = layer.image.as_ref().map(|own| load_image(spawner, &self.map.file, own, true));
        match spawner.need(wanted.transpose(), placed.shown)?.flatten() {
            None => self.add(placed, Sprite::empty(), Vec2::ZERO).map(drop),
            Some(image) if layer.repeat.any() => {
                let node = RepeatingSprite::new(image).endless(layer.repeat.x, layer.repeat.y);
                self.add(placed, node, Vec2::ZERO).map(drop)
            }
            Some(image) => self.add(placed, Sprite::new(image), Vec2::ZERO).map(drop),
        }
    }

    /// Adds a layer's node, at its offset from `origin`, with all that layers have in common.
    pub fn add<T: NodeKind>(
        &mut self,
        Placed { layer, role, parent, .. }: Placed,
        node: Node<T>,
        origin: Vec2,
    ) -> Result<Handle<T>, FormatError> {
        let parallax = match self.job.options.parallax && layer.parallax != Vec2::ONE {
            true => Parallax { factor: layer.parallax, origin: self.parallax_origin },
            false => Parallax::NONE,
        };
        // Tiled neither flattens a group nor passes its mode on, so that mode does nothing.
        let blends =
            layer.blend_mode != Blend::Normal && !matches!(layer.kind, LayerKind::Group(_));
        let node = if blends { node.blend(layer.blend_mode) } else { node };
        let node = role
            .give_to(node)
            .position(origin + layer.offset)
            .visible(layer.visible)
            .opacity(layer.opacity)
            .tint(layer.tint)
            .parallax(parallax)
            .user_data(layer.id.into());
        self.job.spawner.add_layer(parent, &layer.name, node).map_err(self.refused(layer))
    }

    pub fn refused(&self, layer: &Layer) -> impl Fn(crate::Error) -> FormatError {
        move |error| refused(&self.map.file)(error).at(place(layer))
    }

    pub fn warn(&mut self, layer: &Layer, message: String) {
        let warning = FormatError::new(&self.map.file, Cause::Invalid(message));
        self.job.spawner.warn(warning.at(place(layer)));
    }
}

pub(super) fn place(layer: &Layer) -> String {
    format!("layer {}", Quoted(&layer.name))
}
