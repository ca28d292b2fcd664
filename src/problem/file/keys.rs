//! The keys of a TOML table, with errors that name their line.

use std::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::format::ReadError;
use crate::problem::template::unknown;

pub struct Keys<'a> {
    text: &'a str,
    table: DeTable<'a>,
}

#[derive(Clone, Copy)]
pub struct Entry<'k, 'a> {
    text: &'a str,
    value: &'k Spanned<DeValue<'a>>,
}

fn error_at(text: &str, offset: usize, message: impl Display) -> ReadError {
    let before = &text[..text.floor_char_boundary(offset)];
    let begin = before.rfind('\n').map_or(0, |end| end + 1);
    let line = before.matches('\n').count() as u64 + 1;
    ReadError::new(message).at(line, text[begin..].chars(), before[begin..].chars().count())
}

impl<'a> Keys<'a> {
    pub fn parse(text: &'a str) -> Result<Self, ReadError> {
        let placed =
            |error: toml::de::Error| error_at(text, error.span().map_or(0, |span| span.start), error.message());
        Ok(Self { text, table: DeTable::parse(text).map_err(placed)?.into_inner() })
    }

    /// Refuses any other key.
    pub fn only(&self, kind: &str, known: &[&str]) -> Result<(), ReadError> {
        let others = self.table.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        match others.min_by_key(|key| key.span().start) {
            Some(key) => {
                Err(error_at(self.text, key.span().start, unknown(key.get_ref(), kind, known.iter().copied())))
            }
            None => Ok(()),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, Entry<'_, 'a>)> {
        self.table.iter().map(|(key, value)| (key.get_ref().as_ref(), Entry { text: self.text, value }))
    }

    pub fn get(&self, key: &str) -> Option<Entry<'_, 'a>> {
        self.entries().find(|&(name, _)| name == key).map(|(_, entry)| entry)
    }

    pub fn needed(&self, key: &str, meaning: &str) -> Result<Entry<'_, 'a>, ReadError> {
        self.get(key).ok_or_else(|| {
            let range = self.get("range").and_then(|range| range.table().ok());
            match range.as_ref().and_then(|range| range.get(key)) {
                Some(astray) => astray.error(format_args!("`{key}` must stand above [range]")),
                None => ReadError::new(format_args!("the key `{key}` is missing: {meaning}")),
            }
        })
    }
}

impl<'k, 'a> Entry<'k, 'a> {
    pub fn error(&self, message: impl Display) -> ReadError {
        error_at(self.text, self.value.span().start, message)
    }

    pub fn text(&self) -> Result<&'k str, ReadError> {
        match self.value.get_ref().as_str() {
            Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                Err(self.error("this has bytes that are no text"))
            }
            text => text.ok_or_else(|| self.error("expected text in quotes")),
        }
    }

    pub fn whole(&self) -> Result<i64, ReadError> {
        let parse = |number: &toml::de::DeInteger| i64::from_str_radix(number.as_str(), number.radix()).ok();
        self.value.get_ref().as_integer().and_then(parse).ok_or_else(|| self.error("expected a whole number"))
    }

    pub fn switch(&self) -> Result<bool, ReadError> {
        self.value.get_ref().as_bool().ok_or_else(|| self.error("expected true or false"))
    }

    pub fn list(&self) -> Result<Vec<Self>, ReadError> {
        let list = self.value.get_ref().as_array().ok_or_else(|| self.error("expected a list in brackets"))?;
        Ok(list.iter().map(|value| Self { text: self.text, value }).collect())
    }

    pub fn table(&self) -> Result<Keys<'a>, ReadError> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.error("expected a table"))?;
        Ok(Keys { text: self.text, table: table.clone() })
    }

    pub fn one_of<T: Copy>(&self, kind: &str, choices: &[(&str, T)]) -> Result<T, ReadError> {
        let text = self.text()?;
        let chosen = choices.iter().find(|&&(name, _)| name == text).map(|&(_, choice)| choice);
        chosen.ok_or_else(|| self.error(unknown(text, kind, choices.iter().map(|&(name, _)| name))))
    }
}
