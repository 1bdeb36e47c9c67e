//! Tile sets, embedded or in files of their own, and images.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::time::Duration;

use glam::{IVec2, UVec2, Vec2, vec2};

use super::Loader;
use super::cells::base64;
use super::element::{Element, Node};
use super::field::{self, Raw};
use super::json::Json;
use super::limits::MAX_TILE_PIXELS;
use super::object::class;
use super::property::{keyed_properties, properties};
use super::wang::wang_sets;
use crate::PixelRect;
use crate::formats::tiled::model::GidRanges;
use crate::formats::tiled::{FillMode, Frame, Image, ImageSource, RenderSize, TileData, Tileset};
use crate::formats::{Cause, FormatError};

const ALIGNMENTS: &[(&str, Option<Vec2>)] = &[
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

/// Loads the tile sets that a map or template lists.
pub(super) fn gid_ranges(
    loader: &mut Loader,
    listed: &[Element],
) -> Result<GidRanges, FormatError> {
    let mut ranges = Vec::new();
    for at in listed {
        let first = at.or("firstgid", 1)?;
        if first == 0 {
            return Err(at.invalid("firstgid is 0, which means an empty cell"));
        }
        ranges.push((first, loader.tileset_index(at)?));
    }
    ranges.sort_by_key(|&(first, _)| first);
    Ok(GidRanges(ranges))
}

impl Loader<'_> {
    fn tileset_index(&mut self, at: &Element) -> Result<usize, FormatError> {
        self.budget.take_bytes(at, size_of::<Tileset>())?;
        let Some(file) = at.path("source")? else {
            let embedded = self.tileset(at)?;
            self.tilesets.push(embedded);
            return Ok(self.tilesets.len() - 1);
        };
        if let Some(&known) = self.tileset_files.get(&file) {
            return Ok(known);
        }
        let loaded = self.follow(at, &file, "tileset", Self::tileset);
        let index = self.tilesets.len();
        self.tilesets.push(match loaded {
            Err(error) if error.file == file && is_missing(&error) => {
                self.unread_tilesets.push((index, error));
                Tileset { file: file.clone(), ..Tileset::default() }
            }
            other => other?,
        });
        self.tileset_files.insert(file, index);
        Ok(index)
    }

    fn tileset(&mut self, at: &Element) -> Result<Tileset, FormatError> {
        let image = image(at)?;
        let least = u32::from(image.is_some());
        let offset = at.child("tileoffset").map(|own| own.pair::<i32, _>("x", "y", IVec2::ZERO));
        let isometric = at
            .child("grid")
            .filter(|grid| matches!(grid.raw("orientation"), Some(Raw::Text("isometric"))));
        let listed = tile_elements(at)?;
        Ok(Tileset {
            file: at.file.to_owned(),
            name: at.string("name")?,
            class: at.string("class")?,
            image,
            tile_size: UVec2::new(
                pixels(at, "tilewidth", least)?,
                pixels(at, "tileheight", least)?,
            ),
            margin: pixels(at, "margin", 0)?,
            spacing: pixels(at, "spacing", 0)?,
            tile_count: at.or("tilecount", 0_i32)?.max(0) as u32,
            columns: at.or("columns", 0_i32)?.max(0) as u32,
            offset: offset.transpose()?.unwrap_or_default(),
            object_alignment: at.choice("objectalignment", ALIGNMENTS)?,
            render_size: at.choice(
                "tilerendersize",
                &[("tile", RenderSize::Tile), ("grid", RenderSize::Grid)],
            )?,
            fill_mode: at.choice(
                "fillmode",
                &[
                    ("stretch", FillMode::Stretch),
                    ("preserve-aspect-fit", FillMode::PreserveAspectFit),
                ],
            )?,
            isometric_grid: isometric
                .map(|grid| grid.pair::<u32, _>("width", "height", UVec2::ZERO))
                .transpose()?,
            tiles: self.tiles(at, &listed)?,
            wang_sets: wang_sets(at, &listed, &mut self.budget)?,
            properties: properties(at, &mut self.budget)?,
        })
    }

    fn tiles(
        &mut self,
        tileset: &Element,
        listed: &[(u32, Element)],
    ) -> Result<BTreeMap<u32, TileData>, FormatError> {
        let mut tiles = BTreeMap::new();
        for (id, at) in listed {
            tiles.insert(*id, self.tile(at)?);
        }
        // Before Tiled 1.2, JSON kept the tiles' properties apart from the tiles.
        let types = tileset.json("tilepropertytypes").map(Json::by_key).unwrap_or_default();
        for (key, values) in tileset.json("tileproperties").into_iter().flat_map(Json::members) {
            let id = tileset.convert("a tile's id", Raw::Text(key))?;
            let blank = self.tile(&tileset.wrap("tile", Node::Json(&Json::Null)))?;
            tiles.entry(id).or_insert(blank).properties =
                keyed_properties(tileset, values, types.get(key).copied(), &mut self.budget)?;
        }
        Ok(tiles)
    }

    fn tile(&mut self, at: &Element) -> Result<TileData, FormatError> {
        // A tree's nodes may be only half full.
        self.budget.take_bytes(at, 2 * size_of::<TileData>())?;
        let region = PixelRect::at(
            at.pair::<u32, _>("x", "y", UVec2::ZERO)?,
            at.pair::<u32, _>("width", "height", UVec2::ZERO)?,
        );
        let frame = |frame: &Element| {
            let duration = Duration::from_millis(frame.or("duration", 0_u32)?.into());
            Ok(Frame { tile: frame.required("tileid")?, duration })
        };
        let frames = at.wrapped_list("frame", "animation")?;
        let collision = at.child("objectgroup").map(|group| self.objects(&group, None));
        Ok(TileData {
            class: class(at)?.unwrap_or_default(),
            image: image(at)?,
            region: (region.size().min_element() > 0).then_some(region),
            probability: at.or("probability", 1.0)?,
            animation: frames.iter().map(frame).collect::<Result<_, FormatError>>()?,
            collision: collision.transpose()?.unwrap_or_default(),
            properties: properties(at, &mut self.budget)?,
        })
    }
}

fn is_missing(error: &FormatError) -> bool {
    matches!(&error.cause, Cause::Read(error) if error.kind() == ErrorKind::NotFound)
}

/// A tile set's tiles with their ids, which are keys in JSON before Tiled 1.2.
fn tile_elements<'a>(tileset: &'a Element) -> Result<Vec<(u32, Element<'a>)>, FormatError> {
    if let Some(keyed @ Json::Object(_)) = tileset.json("tiles") {
        let tile = |(key, tile)| {
            let id = tileset.convert("a tile's id", Raw::Text(key))?;
            Ok((id, tileset.wrap("tile", Node::Json(tile))))
        };
        return keyed.members().map(tile).collect();
    }
    tileset.list("tile", "tiles")?.into_iter().map(|at| Ok((at.required("id")?, at))).collect()
}

/// A length in pixels, which may be absent if `least` is 0.
pub(super) fn pixels(at: &Element, name: &str, least: u32) -> Result<u32, FormatError> {
    match if least == 0 { at.or(name, 0)? } else { at.required(name)? } {
        value if value < least => Err(at.invalid(format!("{name} is {value}"))),
        value if value > MAX_TILE_PIXELS => {
            let message = format!("{name} is {value}, over the limit of {MAX_TILE_PIXELS}");
            Err(at.error(Cause::Limit(message)))
        }
        value => Ok(value),
    }
}

/// The image of a tile set, a tile or an image layer.
pub(super) fn image(owner: &Element) -> Result<Option<Image>, FormatError> {
    let Some(at) = owner.spelled(owner.child("image"), Some(*owner)) else { return Ok(None) };
    let [source, width, height, key] = at.spelled(
        ["source", "width", "height", "trans"],
        ["image", "imagewidth", "imageheight", "transparentcolor"],
    );
    let source = match (at.path(source)?, at.spelled(at.child("data"), None)) {
        (Some(file), _) => ImageSource::File(file),
        (None, Some(data)) => ImageSource::Embedded(base64(&data, &data.text())?),
        (None, None) => return Ok(None),
    };
    // Tiled writes -1 or 0 for the size of an image that it could not load.
    let size = at.pair::<i32, _>(width, height, IVec2::ZERO)?;
    Ok(Some(Image {
        source,
        size: (size.min_element() > 0).then(|| size.as_uvec2()),
        color_key: at.get(key)?.and_then(field::color_key),
    }))
}
