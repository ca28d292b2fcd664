//! JSON objects that keep their fields in the order in which they were added.

use std::fmt;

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

/// A cost: whole ones have no point, and infinity is `null`.
pub struct Cost(pub f64);

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_whole = self.0.fract() == 0.0 && self.0 < 2_f64.powi(f64::MANTISSA_DIGITS as i32);
        if is_whole { serializer.serialize_u64(self.0 as u64) } else { serializer.serialize_f64(self.0) }
    }
}

/// For a person: twelve significant digits, which hide the rounding of sums.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = if self.0.fract() == 0.0 { self.0 } else { format!("{:.11e}", self.0).parse().unwrap_or(self.0) };
        if rounded < 1e16 { rounded.fmt(f) } else { write!(f, "{rounded:e}") }
    }
}

fn raw(value: impl Serialize) -> Box<RawValue> {
    to_raw_value(&value).expect("every key is a string")
}
