//! The custom fields of entities and levels.

use std::path::{Path, PathBuf};

use glam::{IVec2, ivec2};
use serde::Deserialize;
use serde_json::{Value, from_value};

use super::definitions::Definitions;
use super::{SheetRect, raw};
use crate::Color;
use crate::formats::Cause;
use crate::formats::reader::resolve;

/// Named values, in the editor's order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields(Vec<(String, FieldValue)>);

impl Fields {
    /// The value of the field `name`, or `None` if there is no such field.
    pub fn get(&self, name: &str) -> Option<&FieldValue> {
        self.iter().find_map(|(own, value)| (own == name).then_some(value))
    }

    /// Each name and value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &FieldValue)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

/// The value of a field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldValue {
    /// Left empty.
    Null,
    /// A whole number.
    Int(i64),
    /// A number.
    Float(f64),
    /// A check box.
    Bool(bool),
    /// Text of one line or many.
    String(String),
    /// A colour.
    Color(Color),
    /// A cell of the entity's layer.
    Point(IVec2),
    /// A file, as a path for the reader.
    FilePath(PathBuf),
    /// The name of a value of an [`Enum`](super::Enum).
    Enum(String),
    /// A part of a tile sheet.
    Tile(SheetRect),
    /// Another entity, for [`Project::entity`](super::Project::entity).
    EntityRef(Box<EntityRef>),
    /// Values of one of these types, some of which may be `Null`.
    Array(Vec<FieldValue>),
    /// A value of a type that a later LDtk added, as JSON.
    Other(String),
}

impl FieldValue {
    /// The number, if it is an `Int`.
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(value) = self { Some(*value) } else { None }
    }

    /// The number, if it is a `Float` or an `Int`.
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(value) = self { Some(*value) } else { Some(self.as_int()? as f64) }
    }

    /// The state, if it is a `Bool`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The text, if it is a `String` or an `Enum`.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) | Self::Enum(text) = self { Some(text) } else { None }
    }

    /// The items, if it is an `Array`.
    pub fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }
}

/// The address of an entity: its iid and those of what holds it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityRef {
    /// The entity's.
    pub entity_iid: String,
    /// Its layer's.
    pub layer_iid: String,
    /// Its level's.
    pub level_iid: String,
    /// Its world's.
    #[serde(default)]
    pub world_iid: String,
}

/// What values refer to.
pub(super) struct FieldReader<'a> {
    pub project_file: &'a Path,
    pub definitions: &'a Definitions,
}

impl FieldReader<'_> {
    pub fn read(&self, fields: Vec<raw::Field>) -> Result<Fields, Cause> {
        let read = |raw::Field { identifier, kind, value }| {
            let value = value.map_or(Ok(Value::Null), |text| serde_json::from_str(text.get()));
            match value.and_then(|value| self.value(&kind, value)) {
                Ok(value) => Ok((identifier, value)),
                Err(error) => {
                    Err(Cause::Invalid(format!("field {identifier:?} ({kind}): {error}")))
                }
            }
        };
        fields.into_iter().map(read).collect::<Result<_, _>>().map(Fields)
    }

    fn value(&self, kind: &str, value: Value) -> Result<FieldValue, serde_json::Error> {
        #[derive(Deserialize)]
        struct Cell {
            cx: i32,
            cy: i32,
        }
        if value.is_null() {
            return Ok(FieldValue::Null);
        }
        if let Some(item) = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>')) {
            let items = from_value::<Vec<Value>>(value)?.into_iter();
            let items = items.map(|value| self.value(item, value));
            return items.collect::<Result<_, _>>().map(FieldValue::Array);
        }
        Ok(match kind.split('.').next().unwrap_or(kind) {
            "Int" => FieldValue::Int(from_value(value)?),
            "Float" => FieldValue::Float(from_value(value)?),
            "Bool" => FieldValue::Bool(from_value(value)?),
            "String" | "Multilines" => FieldValue::String(from_value(value)?),
            "Color" => FieldValue::Color(from_value::<raw::Hex>(value)?.0),
            "Point" => from_value(value).map(|Cell { cx, cy }| FieldValue::Point(ivec2(cx, cy)))?,
            "FilePath" => {
                FieldValue::FilePath(resolve(self.project_file, &from_value::<String>(value)?))
            }
            "LocalEnum" | "ExternEnum" => FieldValue::Enum(from_value(value)?),
            "Tile" => {
                let tile = self.definitions.tile_rect(from_value(value)?);
                tile.map_or(FieldValue::Null, FieldValue::Tile)
            }
            "EntityRef" => FieldValue::EntityRef(from_value(value)?),
            _ => FieldValue::Other(value.to_string()),
        })
    }
}
