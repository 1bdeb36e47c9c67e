//! Custom properties.

use std::path::PathBuf;

use super::element::{Element, Node};
use super::field::{self, Raw};
use super::json::Json;
use super::limits::{Budget, check_nesting};
use crate::formats::FormatError;
use crate::formats::reader::resolve;
use crate::formats::tiled::{Properties, Property, Value};

/// The properties of a map, layer, object or the like.
pub(super) fn properties(owner: &Element, budget: &mut Budget) -> Result<Properties, FormatError> {
    Reading { budget, depth: 0 }.listed(owner)
}

/// Properties as JSON held them before Tiled 1.2: values by name, and their types beside them.
pub(super) fn keyed_properties(
    owner: &Element,
    values: &Json,
    types: Option<&Json>,
    budget: &mut Budget,
) -> Result<Properties, FormatError> {
    Reading { budget, depth: 0 }.keyed(owner, values, types)
}

struct Reading<'b> {
    budget: &'b mut Budget,
    depth: usize,
}

impl Reading<'_> {
    fn listed(&mut self, owner: &Element) -> Result<Properties, FormatError> {
        if let Some(values @ Json::Object(_)) = owner.json("properties") {
            return self.keyed(owner, values, owner.json("propertytypes"));
        }
        let listed = owner.wrapped_list("property", "properties")?;
        let entries = listed.iter().map(|own| Ok((own.string("name")?, self.typed(own)?)));
        Ok(Properties::new(entries.collect::<Result<_, FormatError>>()?))
    }

    fn keyed(
        &mut self,
        owner: &Element,
        values: &Json,
        types: Option<&Json>,
    ) -> Result<Properties, FormatError> {
        let types = types.map(Json::by_key).unwrap_or_default();
        let entries = values.members().map(|(name, value)| {
            let kind = if let Some(Json::String(kind)) = types.get(name) { kind } else { "" };
            let value = self.json_value(owner, name, kind, value)?;
            Ok((name.to_owned(), Property { value, custom_type: String::new() }))
        });
        Ok(Properties::new(entries.collect::<Result<_, FormatError>>()?))
    }

    /// A property or list item that states its type.
    fn typed(&mut self, at: &Element) -> Result<Property, FormatError> {
        let kind = at.or("type", "")?;
        let value = match (at.node, kind) {
            (Node::Json(json), _) => {
                self.json_value(at, "value", kind, json.get("value").unwrap_or(&Json::Null))?
            }
            (_, "class") => Value::Class(self.inside(at)?.listed(at)?),
            (_, "list") => Value::List(self.inside(at)?.items(&at.list("item", "")?)?),
            _ => {
                self.single(at, "value", kind, at.raw("value").unwrap_or(Raw::Text(&at.text())))?
            }
        };
        // Some versions of Tiled write the second spelling.
        let custom_type = at.or("propertytype", at.string("propertyType")?)?;
        Ok(Property { value, custom_type })
    }

    fn items(&mut self, items: &[Element]) -> Result<Vec<Property>, FormatError> {
        items.iter().map(|item| self.typed(item)).collect()
    }

    fn json_value(
        &mut self,
        at: &Element,
        name: &str,
        kind: &str,
        json: &Json,
    ) -> Result<Value, FormatError> {
        let untyped = |value| Property { value, custom_type: String::new() };
        match json {
            Json::Object(_) => Ok(Value::Class(self.inside(at)?.keyed(at, json, None)?)),
            Json::Array(items) => {
                let mut inside = self.inside(at)?;
                let items = items.iter().map(|item| match item.get("value") {
                    Some(_) => inside.typed(&at.wrap("item", Node::Json(item))),
                    None => inside.json_value(at, name, "", item).map(untyped),
                });
                Ok(Value::List(items.collect::<Result<_, _>>()?))
            }
            Json::Numbers(numbers) => {
                self.budget.take_bytes(at, numbers.len().saturating_mul(size_of::<Property>()))?;
                Ok(Value::List(numbers.iter().map(|&n| untyped(Value::Int(n.into()))).collect()))
            }
            Json::Null => self.single(at, name, kind, Raw::Text("")),
            _ => self.single(at, name, kind, json.into()),
        }
    }

    fn single(
        &mut self,
        at: &Element,
        name: &str,
        kind: &str,
        raw: Raw,
    ) -> Result<Value, FormatError> {
        self.budget.take_bytes(at, size_of::<(String, Property)>())?;
        let or_zero = if matches!(raw, Raw::Text("")) { Raw::Int(0) } else { raw };
        Ok(match (kind, raw) {
            ("int", _) | ("", Raw::Int(_)) => Value::Int(at.convert(name, or_zero)?),
            ("float", _) | ("", Raw::Float(_)) => Value::Float(at.convert(name, or_zero)?),
            ("bool", _) | ("", Raw::Bool(_)) => Value::Bool(at.convert(name, or_zero)?),
            ("object", _) => Value::Object(at.convert(name, or_zero)?),
            ("color", _) => Value::Color(field::color(at.convert(name, raw)?)),
            ("file", Raw::Text("")) => Value::File(PathBuf::new()),
            ("file", _) => Value::File(resolve(at.file, at.convert(name, raw)?)),
            _ => Value::String(at.convert(name, raw)?),
        })
    }

    fn inside(&mut self, at: &Element) -> Result<Reading<'_>, FormatError> {
        check_nesting(at, self.depth + 1)?;
        self.budget.take_bytes(at, size_of::<(String, Property)>())?;
        Ok(Reading { budget: self.budget, depth: self.depth + 1 })
    }
}
