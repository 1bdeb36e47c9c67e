//! Custom properties.

use std::path::{Path, PathBuf};

use crate::Color;

/// Custom properties by name. A look-up costs O(log n).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Vec<(String, Property)>);

impl Properties {
    /// Of two entries with one name, the later wins.
    pub(crate) fn new(mut entries: Vec<(String, Property)>) -> Self {
        entries.reverse();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|a, b| a.0 == b.0);
        entries.shrink_to_fit();
        Self(entries)
    }

    /// Adds those of `base` that it does not have.
    pub(crate) fn inherit(&mut self, base: &Self) {
        if !base.is_empty() {
            *self = Self::new(base.0.iter().cloned().chain(self.0.drain(..)).collect());
        }
    }

    /// Roughly the heap memory that a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        self.iter().map(|(name, own)| size_of::<String>() + name.len() + own.bytes()).sum()
    }

    /// The value of that name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        Some(&self.property(name)?.value)
    }

    /// The value of that name, with the name of its custom type.
    pub fn property(&self, name: &str) -> Option<&Property> {
        let index = self.0.binary_search_by(|(own, _)| own.as_str().cmp(name)).ok()?;
        Some(&self.0[index].1)
    }

    /// All of them, sorted by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, property)| (name.as_str(), property))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A custom property, or an item of a list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Property {
    /// Its value. That of an enum is a string or an integer, as the project chose.
    pub value: Value,
    /// The name of its class or enum, or an empty string.
    pub custom_type: String,
}

impl Property {
    fn bytes(&self) -> usize {
        let value = match &self.value {
            Value::String(text) => text.len(),
            Value::File(path) => path.as_os_str().len(),
            Value::Class(members) => members.bytes(),
            Value::List(items) => items.iter().map(Self::bytes).sum(),
            _ => 0,
        };
        size_of::<Self>() + self.custom_type.len() + value
    }
}

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Text, which may have several lines.
    String(String),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// True or false.
    Bool(bool),
    /// A colour, or `None` if unset.
    Color(Option<Color>),
    /// A path, joined to the folder of the file that holds it. Empty if unset.
    File(PathBuf),
    /// The id of an object, or 0 if unset.
    Object(u32),
    /// The members of a class that were set. JSON does not store their types, so there a colour
    /// or file is a string, and an object or a float with no fraction is an integer.
    Class(Properties),
    /// Values in order.
    List(Vec<Property>),
}

impl Value {
    /// The text of a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The value of an integer.
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = *self { Some(number) } else { None }
    }

    /// The value of a float or an integer.
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(number) = *self { Some(number) } else { Some(self.as_int()? as f64) }
    }

    /// The value of a bool.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = *self { Some(value) } else { None }
    }

    /// The value of a colour that is set.
    pub fn as_color(&self) -> Option<Color> {
        if let Self::Color(color) = *self { color } else { None }
    }

    /// The path of a file.
    pub fn as_file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The id in an object reference that is set.
    pub fn as_object(&self) -> Option<u32> {
        if let Self::Object(id @ 1..) = *self { Some(id) } else { None }
    }

    /// The members of a class.
    pub fn as_class(&self) -> Option<&Properties> {
        if let Self::Class(members) = self { Some(members) } else { None }
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<&[Property]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }
}
