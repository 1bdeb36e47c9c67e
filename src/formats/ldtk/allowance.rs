//! Limits that hold while a project's JSON is parsed, before the memory is taken.
//!
//! Three bytes of JSON can become a list item of hundreds, so the file's length is no bound.

use std::cell::Cell;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::formats::text::OVER_LIMIT;

/// The most memory for a project's levels, layers, tiles, entities and definitions as they are read.
pub(super) const MAX_MODEL_BYTES: usize = 512 << 20;
/// The longest identifier, in bytes. Each node of a layer or entity holds a copy.
pub(super) const MAX_NAME_BYTES: usize = 256;

thread_local! {
    /// Derived `Deserialize` code takes no argument, so this is how the lists share one count.
    static LEFT: Cell<usize> = const { Cell::new(0) };
}

/// What is left of [`MAX_MODEL_BYTES`], over all files of a project.
pub(super) struct Allowance(usize);

impl Allowance {
    pub fn new() -> Self {
        Self(MAX_MODEL_BYTES)
    }

    /// Pays for each [`list`] that `parse` reads.
    pub fn spend<T>(&mut self, parse: impl FnOnce() -> T) -> T {
        LEFT.set(self.0);
        let parsed = parse();
        self.0 = LEFT.get();
        parsed
    }
}

struct List<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Items(PhantomData))
    }
}

struct Items<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
    type Value = List<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<List<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element()? {
            LEFT.set(LEFT.get().checked_sub(size_of::<T>()).ok_or_else(|| {
                let limit = MAX_MODEL_BYTES >> 20;
                A::Error::custom(format!("{OVER_LIMIT} {limit} MiB for the project's content"))
            })?);
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(List(items))
    }
}

pub(super) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    Ok(List::deserialize(deserializer)?.0)
}

pub(super) fn optional_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<Vec<T>>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|List(items)| items))
}

pub(super) fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let name = String::deserialize(deserializer)?;
    if name.len() > MAX_NAME_BYTES {
        return Err(D::Error::custom(format!("{OVER_LIMIT} {MAX_NAME_BYTES} bytes in a name")));
    }
    Ok(name)
}
