//! A JSON tree that keeps a layer's cells at four bytes each, and borrows its strings.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::limits::{MAX_JSON_COMMAS, MAX_JSON_VALUES};
use crate::formats::text::{OVER_LIMIT, json_cause};
use crate::formats::{Cause, FormatError};

#[derive(Debug)]
pub(super) enum Json<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Cow<'a, str>),
    /// An array, not empty, of nothing but numbers that fit.
    Numbers(Vec<u32>),
    Array(Vec<Json<'a>>),
    Object(Vec<(Cow<'a, str>, Json<'a>)>),
}

impl<'a> Json<'a> {
    pub fn parse(file: &Path, text: &'a str) -> Result<Self, FormatError> {
        let commas = || text.bytes().filter(|&byte| byte == b',').count();
        if text.len() > MAX_JSON_COMMAS && commas() > MAX_JSON_COMMAS {
            let message = format!("it has over {MAX_JSON_COMMAS} JSON values, cells included");
            return Err(FormatError::new(file, Cause::Limit(message)));
        }
        let mut deserializer = serde_json::Deserializer::from_str(text);
        let tree = Builder { values: &Cell::new(0) }.deserialize(&mut deserializer);
        tree.and_then(|tree| deserializer.end().map(|()| tree))
            .map_err(|error| FormatError::new(file, json_cause(&error)))
    }

    /// The member of that name, unless it is null.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let (_, value) = self.members().find(|&(own, _)| own == key)?;
        (!matches!(value, Self::Null)).then_some(value)
    }

    /// None, unless it is an object.
    pub fn members(&self) -> impl Iterator<Item = (&str, &Self)> {
        let members = if let Self::Object(members) = self { &members[..] } else { &[] };
        members.iter().map(|(key, value)| (&**key, value))
    }

    /// For looking up many members of a large object.
    pub fn by_key(&self) -> BTreeMap<&str, &Self> {
        self.members().collect()
    }
}

#[derive(Clone, Copy)]
struct Builder<'c> {
    /// How many full-sized values the tree holds so far.
    values: &'c Cell<usize>,
}

impl Builder<'_> {
    fn count<E: Error>(self, more: usize) -> Result<(), E> {
        self.values.set(self.values.get() + more);
        if self.values.get() > MAX_JSON_VALUES {
            return Err(E::custom(format!("{OVER_LIMIT} {MAX_JSON_VALUES} JSON values")));
        }
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for Builder<'_> {
    type Value = Json<'a>;

    #[inline]
    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Json<'a>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Builder<'_> {
    type Value = Json<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json<'a>, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json<'a>, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json<'a>, E> {
        Ok(Json::Int(value))
    }

    #[inline]
    fn visit_u64<E>(self, value: u64) -> Result<Json<'a>, E> {
        Ok(i64::try_from(value).map_or(Json::Float(value as f64), Json::Int))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json<'a>, E> {
        Ok(Json::Float(value))
    }

    fn visit_borrowed_str<E>(self, value: &'a str) -> Result<Json<'a>, E> {
        Ok(Json::String(value.into()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json<'a>, E> {
        Ok(Json::String(value.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut source: A) -> Result<Json<'a>, A::Error> {
        let mut numbers = Vec::new();
        let other = loop {
            match source.next_element_seed(self)? {
                Some(Json::Int(number @ 0..=0xffff_ffff)) => numbers.push(number as u32),
                Some(other) => break other,
                None if numbers.is_empty() => return Ok(Json::Array(Vec::new())),
                None => {
                    numbers.shrink_to_fit();
                    return Ok(Json::Numbers(numbers));
                }
            }
        };
        self.count(numbers.len() + 1)?;
        let mut items: Vec<_> =
            numbers.into_iter().map(|number| Json::Int(number.into())).chain([other]).collect();
        while let Some(item) = source.next_element_seed(self)? {
            self.count(1)?;
            items.push(item);
        }
        Ok(Json::Array(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut source: A) -> Result<Json<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some((Json::String(key), value)) = source.next_entry_seed(self, self)? {
            self.count(1)?;
            members.push((key, value));
        }
        members.shrink_to_fit();
        Ok(Json::Object(members))
    }
}
