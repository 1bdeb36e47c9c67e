//! What a project defines once and its levels share: tile sheets, enums, layer and entity types.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use serde::Deserialize;

use super::load::{finite, length};
use super::raw;
use crate::formats::reader::resolve;
use crate::formats::{Cause, FormatError};
use crate::{Color, Insets, PixelRect};

/// What LDtk calls a tileset: an image cut into square tiles, numbered by rows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileSheet {
    /// Its identifier.
    pub name: String,
    /// The image, as a path for the reader. The editor's built-in icons have none.
    pub image: Option<PathBuf>,
    /// The image's size when the project was saved.
    pub image_size: UVec2,
    /// The side of a tile, which need not be a layer's grid size.
    pub tile_size: u32,
    /// Pixels between tiles.
    pub spacing: u32,
    /// Pixels between the tiles and the image's edge.
    pub padding: u32,
    /// The tags that sort sheets in the editor.
    pub tags: Vec<String>,
    /// The text attached to tiles, by [`PlacedTile::id`](super::PlacedTile::id).
    pub custom_data: BTreeMap<u32, String>,
    /// The ids of the tiles that each enum value marks, in ascending order.
    pub enum_tags: BTreeMap<String, Vec<u32>>,
}

impl TileSheet {
    /// Whether the tile `id` is marked with the enum value `tag`.
    pub fn has_tag(&self, id: u32, tag: &str) -> bool {
        self.enum_tags.get(tag).is_some_and(|ids| ids.binary_search(&id).is_ok())
    }

    /// The id of the tile whose top left in the image is `source`.
    pub(super) fn id_at(&self, source: IVec2) -> u32 {
        let step = self.tile_size + self.spacing;
        let columns = self.image_size.x.saturating_sub(2 * self.padding).div_ceil(step);
        let cell = (source.saturating_sub(IVec2::splat(self.padding as i32))).max(IVec2::ZERO);
        let cell = cell.as_uvec2() / step;
        cell.y.saturating_mul(columns).saturating_add(cell.x)
    }
}

/// A rectangle of a [`TileSheet`]'s image, one tile or several.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetRect {
    /// Whose image it is in.
    pub sheet: Arc<TileSheet>,
    /// Where, in pixels.
    pub rect: PixelRect,
}

/// An enum of the project, or one imported into it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Enum {
    /// Its identifier.
    pub name: String,
    /// Its values, in the editor's order.
    pub values: Vec<EnumValue>,
    /// The tags that sort enums in the editor.
    pub tags: Vec<String>,
}

/// One value of an [`Enum`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EnumValue {
    /// Its identifier.
    pub name: String,
    /// Its colour in the editor.
    pub color: Option<Color>,
    /// Its icon.
    pub tile: Option<SheetRect>,
}

/// What a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum LayerKind {
    /// A number in each cell, and tiles if it has rules.
    IntGrid,
    /// Tiles that rules placed from another layer's numbers.
    AutoLayer,
    /// Tiles placed by hand.
    Tiles,
    /// Entities.
    Entities,
}

/// What the layers of one name share across levels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerDefinition {
    /// Its identifier.
    pub name: String,
    /// What it holds.
    pub kind: LayerKind,
    /// The side of a cell in pixels.
    pub grid_size: u32,
    /// The share of the camera's motion that the layer follows: 0 is no parallax.
    pub parallax: Vec2,
    /// Whether parallax also scales the layer.
    pub parallax_scaling: bool,
    /// The point that a tile shares with its cell when their sizes differ, as a fraction of each.
    pub tile_pivot: Vec2,
    /// The meanings of an IntGrid's numbers, by number.
    pub int_grid_values: BTreeMap<u32, IntGridValue>,
}

/// The meaning of a number in an IntGrid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IntGridValue {
    /// Its identifier.
    pub name: Option<String>,
    /// The colour of its cells in the editor.
    pub color: Color,
    /// Its icon.
    pub tile: Option<SheetRect>,
}

/// How an entity's tile fills its box. All but the last two are aligned by the entity's pivot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum TileRenderMode {
    /// Scaled to the box on each axis.
    #[default]
    Stretch,
    /// Scaled evenly to the largest size that fits.
    FitInside,
    /// Scaled evenly to cover the box, and cropped to it.
    #[serde(alias = "Crop")]
    Cover,
    /// Not scaled, and cropped to the box.
    FullSizeCropped,
    /// Neither scaled nor cropped.
    FullSizeUncropped,
    /// Repeated from the top left.
    Repeat,
    /// A nine-slice whose edges and centre repeat.
    NineSlice,
}

/// What the entities of one name share.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntityDefinition {
    /// Its identifier.
    pub name: String,
    /// Its tags.
    pub tags: Vec<String>,
    /// The size of an entity that was not resized.
    pub size: UVec2,
    /// The point of the box that an entity's position names, as a fraction of it.
    pub pivot: Vec2,
    /// Its colour in the editor.
    pub color: Color,
    /// The opacity of its tile.
    pub tile_opacity: f32,
    /// How its tile fills its box.
    pub tile_render_mode: TileRenderMode,
    /// The borders for [`TileRenderMode::NineSlice`].
    pub borders: Insets,
}

/// A layer's definition, with the values that old files leave out of its instances.
#[derive(Clone)]
pub(super) struct LayerDefaults {
    pub definition: Arc<LayerDefinition>,
    pub opacity: f32,
    pub offset: IVec2,
    pub sheet_uid: Option<i64>,
}

/// The definitions by uid, while a project is read.
#[derive(Default)]
pub(super) struct Definitions {
    pub sheets: HashMap<i64, Arc<TileSheet>>,
    pub layers: HashMap<i64, LayerDefaults>,
    pub entities: HashMap<i64, Arc<EntityDefinition>>,
}

impl Definitions {
    /// Reads all definitions, and lists them in `project`.
    pub fn read(raw: raw::Definitions, project: &mut super::Project) -> Result<Self, FormatError> {
        let file = &project.file;
        let at = |what: &str, name: &str| {
            let place = format!("{what} {name:?}");
            move |cause: Cause| FormatError::new(file, cause).at(place)
        };
        let mut own = Self::default();
        for raw in raw.tilesets {
            let (uid, at) = (raw.uid, at("tileset", &raw.identifier));
            let sheet = Arc::new(sheet(raw, file).map_err(at)?);
            project.tile_sheets.push(sheet.clone());
            own.sheets.insert(uid, sheet);
        }
        for raw in raw.layers {
            let (uid, at) = (raw.uid, at("layer", &raw.identifier));
            let layer = own.layer(raw).map_err(at)?;
            project.layer_definitions.push(layer.definition.clone());
            own.layers.insert(uid, layer);
        }
        for raw in raw.entities {
            let (uid, at) = (raw.uid, at("entity", &raw.identifier));
            let entity = Arc::new(entity(raw).map_err(at)?);
            project.entity_definitions.push(entity.clone());
            own.entities.insert(uid, entity);
        }
        let enums = raw.enums.into_iter().chain(raw.external_enums);
        project.enums = enums.map(|raw| own.enumeration(raw)).collect();
        Ok(own)
    }

    /// `None` if the sheet is gone, which the editor tolerates too.
    pub fn tile_rect(&self, raw: raw::TileRect) -> Option<SheetRect> {
        let [x, y, w, h] = raw.src_rect.unwrap_or([raw.x, raw.y, raw.w, raw.h]).map(u32::try_from);
        let rect = PixelRect::new(x.ok()?, y.ok()?, w.ok()?, h.ok()?);
        Some(SheetRect { sheet: self.sheets.get(&raw.tileset_uid?)?.clone(), rect })
    }

    fn layer(&self, raw: raw::LayerDefinition) -> Result<LayerDefaults, Cause> {
        // Before values were stored, they counted from 1.
        let values = raw.int_grid_values.into_iter().zip(1..).map(|(raw, position)| {
            let tile = raw.tile.and_then(|tile| self.tile_rect(tile));
            let value = IntGridValue { name: raw.identifier, color: raw.color.0, tile };
            (raw.value.unwrap_or(position), value)
        });
        let definition = LayerDefinition {
            name: raw.identifier,
            kind: raw.kind,
            grid_size: length("grid size", raw.grid_size, 1)?,
            parallax: finite("parallax", vec2(raw.parallax_factor_x, raw.parallax_factor_y))?,
            parallax_scaling: raw.parallax_scaling.unwrap_or(true),
            tile_pivot: finite("tile pivot", vec2(raw.tile_pivot_x, raw.tile_pivot_y))?,
            int_grid_values: values.filter(|_| raw.kind == LayerKind::IntGrid).collect(),
        };
        Ok(LayerDefaults {
            definition: Arc::new(definition),
            opacity: raw.display_opacity.unwrap_or(1.0),
            offset: ivec2(raw.px_offset_x, raw.px_offset_y),
            sheet_uid: raw.tileset_def_uid.or(raw.auto_tileset_def_uid),
        })
    }

    fn enumeration(&self, raw: raw::Enum) -> Enum {
        let value = |value: raw::EnumValue| {
            let old = value.old_tile_rect.map(|rect| raw::TileRect {
                tileset_uid: raw.icon_tileset_uid,
                src_rect: Some(rect),
                ..Default::default()
            });
            EnumValue {
                name: value.id,
                color: value.color.and_then(|rgb| u32::try_from(rgb).ok()).map(Color::hex),
                tile: value.tile_rect.or(old).and_then(|tile| self.tile_rect(tile)),
            }
        };
        let values = raw.values.into_iter().map(value).collect();
        Enum { name: raw.identifier, values, tags: raw.tags }
    }
}

fn sheet(raw: raw::TileSheet, file: &Path) -> Result<TileSheet, Cause> {
    let sorted = |mut tag: raw::EnumTag| {
        tag.tile_ids.sort_unstable();
        (tag.enum_value_id, tag.tile_ids)
    };
    Ok(TileSheet {
        name: raw.identifier,
        image: raw.rel_path.map(|path| resolve(file, &path)),
        image_size: uvec2(raw.px_wid, raw.px_hei),
        tile_size: length("tile size", raw.tile_grid_size, 1)?,
        spacing: length("spacing", raw.spacing, 0)?,
        padding: length("padding", raw.padding, 0)?,
        tags: raw.tags,
        custom_data: raw.custom_data.into_iter().map(|entry| (entry.tile_id, entry.data)).collect(),
        enum_tags: raw.enum_tags.into_iter().map(sorted).collect(),
    })
}

fn entity(raw: raw::EntityDefinition) -> Result<EntityDefinition, Cause> {
    let borders = match *raw.nine_slice_borders.unwrap_or_default() {
        [top, right, bottom, left] => {
            Insets::new(left as f32, top as f32, right as f32, bottom as f32)
        }
        _ => Insets::default(),
    };
    Ok(EntityDefinition {
        name: raw.identifier,
        tags: raw.tags,
        size: uvec2(raw.width, raw.height),
        pivot: finite("pivot", vec2(raw.pivot_x, raw.pivot_y))?,
        color: raw.color.map_or(Color::WHITE, |hex| hex.0),
        tile_opacity: raw.tile_opacity.unwrap_or(1.0).clamp(0.0, 1.0),
        tile_render_mode: raw.tile_render_mode.unwrap_or_default(),
        borders,
    })
}
