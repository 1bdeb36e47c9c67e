//! The map itself.

use glam::{IVec2, UVec2, Vec2};

use super::element::Element;
use super::property::properties;
use super::tileset::{gid_ranges, pixels};
use super::{Loader, expect_kind};
use crate::formats::FormatError;
use crate::formats::tiled::{
    Layer, Map, Orientation, RenderOrder, Shape, Stagger, StaggerAxis, StaggerIndex,
};

impl Loader<'_> {
    pub(super) fn map(mut self, root: &Element) -> Result<Map, FormatError> {
        expect_kind(root, "map")?;
        let orientation = orientation(root)?;
        let size = root.pair::<u32, _>("width", "height", UVec2::ZERO)?;
        let tile_size = UVec2::new(pixels(root, "tilewidth", 1)?, pixels(root, "tileheight", 1)?);
        let gids = gid_ranges(&mut self, &root.list("tileset", "tilesets")?)?;
        let mut map = Map {
            file: root.file.to_owned(),
            class: root.string("class")?,
            orientation,
            render_order: root.choice(
                "renderorder",
                &[
                    ("right-down", RenderOrder::RightDown),
                    ("right-up", RenderOrder::RightUp),
                    ("left-down", RenderOrder::LeftDown),
                    ("left-up", RenderOrder::LeftUp),
                ],
            )?,
            size,
            tile_size,
            infinite: root.or("infinite", false)?,
            background: root.color("backgroundcolor")?,
            parallax_origin: root.vec2("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
            layers: self.layers(root, size, &gids, 0)?,
            properties: properties(root, &mut self.budget)?,
            tilesets: self.tilesets,
            warnings: Vec::new(),
            gids,
        };
        if !self.unread_tilesets.is_empty() {
            let used = used_tilesets(&map);
            for (index, error) in self.unread_tilesets {
                if used[index] {
                    return Err(error);
                }
                map.warnings.push(error);
            }
        }
        Ok(map)
    }
}

fn orientation(root: &Element) -> Result<Orientation, FormatError> {
    let stagger = Stagger {
        axis: root.choice("staggeraxis", &[("y", StaggerAxis::Y), ("x", StaggerAxis::X)])?,
        index: root
            .choice("staggerindex", &[("odd", StaggerIndex::Odd), ("even", StaggerIndex::Even)])?,
    };
    // Maps that are not hexagonal may have -1 here.
    let side = root.or("hexsidelength", 0_i32)?.max(0) as u32;
    let skew = root.pair::<i32, _>("skewx", "skewy", IVec2::ZERO)?;
    root.choice(
        "orientation",
        &[
            ("orthogonal", Orientation::Orthogonal),
            ("isometric", Orientation::Isometric),
            ("staggered", Orientation::Staggered(stagger)),
            ("hexagonal", Orientation::Hexagonal { stagger, side }),
            ("oblique", Orientation::Oblique { skew }),
        ],
    )
}

/// For each tile set, whether a cell or an object shows one of its tiles.
fn used_tilesets(map: &Map) -> Vec<bool> {
    let cells = map.all_layers().filter_map(Layer::tiles).flat_map(|tiles| tiles.cells());
    let objects = map.objects().filter_map(|object| match object.shape {
        Shape::Tile(tile) => Some(tile),
        _ => None,
    });
    let mut used = vec![false; map.tilesets.len()];
    cells.filter_map(|(_, gid)| map.tile(gid)).chain(objects).for_each(|t| used[t.tileset] = true);
    used
}
