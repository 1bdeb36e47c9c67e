//! The JSON as LDtk writes it. Whatever some version lacks is optional.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::allowance::{list, name, optional_list};
use super::{LayerKind, TileRenderMode, WorldLayout};
use crate::Color;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    #[serde(default)]
    pub json_version: String,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub dummy_world_iid: String,
    pub bg_color: Option<Hex>,
    pub default_level_bg_color: Option<Hex>,
    pub defs: Definitions,
    #[serde(default, deserialize_with = "list")]
    pub worlds: Vec<World>,
    #[serde(default, deserialize_with = "list")]
    pub levels: Vec<Level>,
    pub world_layout: Option<WorldLayout>,
    pub world_grid_width: Option<u32>,
    pub world_grid_height: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    #[serde(deserialize_with = "name")]
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(deserialize_with = "list")]
    pub levels: Vec<Level>,
    pub world_layout: Option<WorldLayout>,
    pub world_grid_width: Option<u32>,
    pub world_grid_height: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Definitions {
    #[serde(deserialize_with = "list")]
    pub layers: Vec<LayerDefinition>,
    #[serde(deserialize_with = "list")]
    pub entities: Vec<EntityDefinition>,
    #[serde(deserialize_with = "list")]
    pub tilesets: Vec<TileSheet>,
    #[serde(deserialize_with = "list")]
    pub enums: Vec<Enum>,
    #[serde(deserialize_with = "list")]
    pub external_enums: Vec<Enum>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileSheet {
    #[serde(deserialize_with = "name")]
    pub identifier: String,
    pub uid: i64,
    pub rel_path: Option<String>,
    #[serde(default)]
    pub px_wid: u32,
    #[serde(default)]
    pub px_hei: u32,
    pub tile_grid_size: u32,
    #[serde(default)]
    pub spacing: u32,
    #[serde(default)]
    pub padding: u32,
    #[serde(default, deserialize_with = "list")]
    pub tags: Vec<String>,
    #[serde(default, deserialize_with = "list")]
    pub custom_data: Vec<CustomData>,
    #[serde(default, deserialize_with = "list")]
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    #[serde(deserialize_with = "list")]
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    #[serde(deserialize_with = "name")]
    pub identifier: String,
    pub uid: i64,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    pub grid_size: u32,
    pub display_opacity: Option<f32>,
    #[serde(default)]
    pub px_offset_x: i32,
    #[serde(default)]
    pub px_offset_y: i32,
    #[serde(default)]
    pub parallax_factor_x: f32,
    #[serde(default)]
    pub parallax_factor_y: f32,
    pub parallax_scaling: Option<bool>,
    #[serde(default)]
    pub tile_pivot_x: f32,
    #[serde(default)]
    pub tile_pivot_y: f32,
    #[serde(default, deserialize_with = "list")]
    pub int_grid_values: Vec<IntGridValue>,
    pub tileset_def_uid: Option<i64>,
    pub auto_tileset_def_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct IntGridValue {
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: Hex,
    pub tile: Option<TileRect>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    #[serde(deserialize_with = "name")]
    pub identifier: String,
    pub uid: i64,
    pub width: u32,
    pub height: u32,
    pub color: Option<Hex>,
    #[serde(default)]
    pub pivot_x: f32,
    #[serde(default)]
    pub pivot_y: f32,
    #[serde(default, deserialize_with = "list")]
    pub tags: Vec<String>,
    pub tile_opacity: Option<f32>,
    pub tile_render_mode: Option<TileRenderMode>,
    pub nine_slice_borders: Option<Vec<u32>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Enum {
    #[serde(deserialize_with = "name")]
    pub identifier: String,
    #[serde(deserialize_with = "list")]
    pub values: Vec<EnumValue>,
    pub icon_tileset_uid: Option<i64>,
    #[serde(default, deserialize_with = "list")]
    pub tags: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumValue {
    pub id: String,
    pub color: Option<i64>,
    pub tile_rect: Option<TileRect>,
    #[serde(rename = "__tileSrcRect")]
    pub old_tile_rect: Option<[i32; 4]>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileRect {
    pub tileset_uid: Option<i64>,
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
    /// Before 1.0, in place of the four above.
    pub src_rect: Option<[i32; 4]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    #[serde(deserialize_with = "name")]
    pub identifier: String,
    #[serde(default)]
    pub uid: i64,
    pub iid: Option<String>,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub background: Option<Hex>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub placement: Option<Placement>,
    pub bg_pivot_x: Option<f32>,
    pub bg_pivot_y: Option<f32>,
    pub external_rel_path: Option<String>,
    #[serde(default, deserialize_with = "list")]
    pub field_instances: Vec<Field>,
    #[serde(default, deserialize_with = "optional_list")]
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(default, rename = "__neighbours", deserialize_with = "list")]
    pub neighbours: Vec<Neighbour>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Placement {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Neighbour {
    pub level_iid: Option<String>,
    pub level_uid: Option<i64>,
    pub dir: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier", deserialize_with = "name")]
    pub identifier: String,
    pub layer_def_uid: i64,
    #[serde(default)]
    pub iid: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    pub visible: Option<bool>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub total_offset_x: Option<i32>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub total_offset_y: Option<i32>,
    #[serde(default)]
    pub px_offset_x: i32,
    #[serde(default)]
    pub px_offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    pub int_grid_csv: Option<Vec<u32>>,
    #[serde(default, deserialize_with = "optional_list")]
    pub int_grid: Option<Vec<SparseCell>>,
    #[serde(default, deserialize_with = "list")]
    pub grid_tiles: Vec<Tile>,
    #[serde(default, deserialize_with = "list")]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default, deserialize_with = "list")]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseCell {
    pub coord_id: usize,
    pub v: i32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [i32; 2],
    pub src: [i32; 2],
    #[serde(default)]
    pub f: u8,
    pub t: Option<u32>,
    pub a: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier", deserialize_with = "name")]
    pub identifier: String,
    pub def_uid: i64,
    #[serde(default)]
    pub iid: String,
    pub px: [i32; 2],
    pub width: Option<u32>,
    pub height: Option<u32>,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f32; 2]>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default, deserialize_with = "list")]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier", deserialize_with = "name")]
    pub identifier: String,
    #[serde(rename = "__type", deserialize_with = "name")]
    pub kind: String,
    /// Left as text until its length is checked: as a tree it takes many times the memory.
    #[serde(rename = "__value")]
    pub value: Option<Box<serde_json::value::RawValue>>,
}

/// A colour written `#RRGGBB`.
#[derive(Clone, Copy)]
pub(super) struct Hex(pub Color);

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        rgb.map(|rgb| Self(Color::hex(rgb)))
            .ok_or_else(|| D::Error::custom(format!("{text:?} is not a colour like \"#RRGGBB\"")))
    }
}
