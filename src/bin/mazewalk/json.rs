//! JSON objects that keep their fields in the order in which they were added.

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

#[derive(Default)]
pub struct Object(Vec<(String, Box<RawValue>)>);

impl Object {
    /// Adds a field, or gives it a new value in its old place.
    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = raw(value),
            None => self.0.push((name.to_owned(), raw(value))),
        }
        self
    }

    pub fn with_known(self, name: &str, value: Option<impl Serialize>) -> Self {
        value.into_iter().fold(self, |object, value| object.with(name, value))
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &RawValue)> {
        self.0.iter().map(|(name, value)| (name.as_str(), &**value))
    }
}

/// From fields whose names all differ.
impl<T: Serialize> FromIterator<(String, T)> for Object {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(fields: I) -> Self {
        Self(fields.into_iter().map(|(name, value)| (name, raw(value))).collect())
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.fields())
    }
}

/// A list that is made while it is written, since it may be too long to hold in memory.
pub struct Stream<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Stream<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

fn raw(value: impl Serialize) -> Box<RawValue> {
    to_raw_value(&value).expect("every key is a string")
}
