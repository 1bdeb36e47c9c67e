//! Layers and groups.

use glam::{BVec2, UVec2, Vec2};

use super::Loader;
use super::cells::tile_layer;
use super::element::{Element, Node};
use super::limits::check_nesting;
use super::property::properties;
use super::tileset::image;
use crate::formats::FormatError;
use crate::formats::tiled::model::GidRanges;
use crate::formats::tiled::{DrawOrder, ImageLayer, Layer, LayerKind, ObjectLayer, TileLayer};
use crate::{Blend, Color};

const BLEND_MODES: &[(&str, Blend)] = &[
    ("normal", Blend::Normal),
    ("add", Blend::Add),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Screen),
    ("overlay", Blend::Overlay),
    ("darken", Blend::Darken),
    ("lighten", Blend::Lighten),
    ("color-dodge", Blend::ColorDodge),
    ("color-burn", Blend::ColorBurn),
    ("hard-light", Blend::HardLight),
    ("soft-light", Blend::SoftLight),
    ("difference", Blend::Difference),
    ("exclusion", Blend::Exclusion),
];

impl Loader<'_> {
    /// The layers of the map, or of a group that is `depth` deep.
    pub(super) fn layers(
        &mut self,
        owner: &Element,
        map_size: UVec2,
        gids: &GidRanges,
        depth: usize,
    ) -> Result<Vec<Layer>, FormatError> {
        check_nesting(owner, depth)?;
        let listed = match owner.node {
            Node::Xml(node) => {
                owner.xml_list(node, &["layer", "objectgroup", "imagelayer", "group"])?
            }
            Node::Json(_) => owner.list("layer", "layers")?,
        };
        let mut layers = Vec::new();
        for at in &listed {
            let kind = match at.kind() {
                "layer" | "tilelayer" => {
                    let tiles = tile_layer(at, map_size, &mut self.budget)?;
                    check_gids(at, &tiles, gids)?;
                    LayerKind::Tiles(tiles)
                }
                "objectgroup" => LayerKind::Objects(self.object_layer(at, gids)?),
                "imagelayer" => LayerKind::Image(ImageLayer {
                    image: image(at)?,
                    repeat: BVec2::new(at.or("repeatx", false)?, at.or("repeaty", false)?),
                }),
                "group" => LayerKind::Group(self.layers(at, map_size, gids, depth + 1)?),
                "" => return Err(at.invalid("type is missing")),
                _ => continue,
            };
            layers.push(self.layer(at, kind)?);
        }
        Ok(layers)
    }

    fn layer(&mut self, at: &Element, kind: LayerKind) -> Result<Layer, FormatError> {
        self.budget.take_bytes(at, size_of::<Layer>())?;
        // Old image layers have a position in pixels where newer ones have an offset.
        let positioned = matches!(kind, LayerKind::Image(_)) && at.raw("offsetx").is_none();
        let position = if positioned { at.vec2("x", "y", Vec2::ZERO)? } else { Vec2::ZERO };
        Ok(Layer {
            id: at.or("id", 0)?,
            name: at.string("name")?,
            class: at.string("class")?,
            visible: at.or("visible", true)?,
            opacity: at.or("opacity", 1.0_f32)?.clamp(0.0, 1.0),
            tint: at.color("tintcolor")?.unwrap_or(Color::WHITE),
            offset: at.vec2("offsetx", "offsety", position)?,
            parallax: at.vec2("parallaxx", "parallaxy", Vec2::ONE)?,
            blend_mode: at.choice("mode", BLEND_MODES)?,
            properties: properties(at, &mut self.budget)?,
            kind,
        })
    }

    fn object_layer(&mut self, at: &Element, gids: &GidRanges) -> Result<ObjectLayer, FormatError> {
        let orders = [("topdown", DrawOrder::TopDown), ("index", DrawOrder::Index)];
        Ok(ObjectLayer {
            objects: self.objects(at, Some(gids))?,
            draw_order: at.choice("draworder", &orders)?,
            color: at.color("color")?,
        })
    }
}

/// Refuses a number below that of the first tile set.
fn check_gids(at: &Element, tiles: &TileLayer, gids: &GidRanges) -> Result<(), FormatError> {
    let first = gids.0.first().map_or(u32::MAX, |&(first, _)| first);
    if first > 1
        && let Some((cell, gid)) = tiles.cells().find(|(_, gid)| gid.number() < first)
    {
        let (x, y, number) = (cell.x, cell.y, gid.number());
        return Err(at.invalid(format!("tile {number} at ({x}, {y}) is in no tile set")));
    }
    Ok(())
}
