//! Whole numbers, and indices that know their list.

use std::cmp::Ordering;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, Unexpected};

use super::Document;
use crate::error::Place;

/// A number from 0 to 2³² − 1. The specification lets it be written as `3.0` or `3e2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Whole(pub(crate) usize);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if f64::from(number as u32) == number {
            return Ok(Self(number as usize));
        }
        let expected = &"a whole number from 0 to 4294967295";
        Err(de::Error::invalid_value(Unexpected::Other(&format!("{number:?}")), expected))
    }
}

/// An entry of one of the document's lists.
pub(crate) trait Item: Sized + 'static {
    const LIST: &str;

    fn list(document: &Document) -> &[Self];
}

/// An index into the list of `T`, which may be past its end. It displays as `nodes[3]`.
pub(crate) struct Id<T> {
    pub(crate) index: usize,
    list: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    pub(crate) fn new(index: usize) -> Self {
        Self { index, list: PhantomData }
    }
}

impl<'de, T> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(Whole::deserialize(deserializer)?.0))
    }
}

impl<T: Item> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", T::LIST, self.index)
    }
}

impl<T: Item> From<Id<T>> for Place {
    fn from(id: Id<T>) -> Self {
        id.to_string().into()
    }
}

// Derived, these would ask the same of `T`.
impl<T> Copy for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.index.cmp(&other.index)
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
