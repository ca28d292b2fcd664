//! Settings as they were given, and how options go with the lines of a file.

use std::collections::HashSet;

use super::error::{ReadError, ReadErrorKind};
use super::settings::{Options, Repeat, Setting, Written};
use crate::model::{Maze, MoveSet, Rules};

/// Settings with their values as text, in the order given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Given(pub Vec<(Setting, String)>);

impl Given {
    /// The settings that make these rules and, with the maze, all else that its grid does not show.
    pub fn written(rules: &Rules, maze: Option<&Maze>) -> Self {
        let values = |setting: Setting| match setting.entry().written {
            Written::Never => Vec::new(),
            Written::FromRules(write) => write(rules),
            Written::FromMaze(write) => maze.map(write).unwrap_or_default(),
        };
        let pairs = |&setting: &Setting| values(setting).into_iter().map(move |value| (setting, value));
        Self(Setting::ALL.iter().flat_map(pairs).collect())
    }

    pub fn push(&mut self, setting: Setting, value: impl ToString) {
        if !setting.is_repeatable() {
            self.remove(setting);
        }
        self.0.push((setting, value.to_string()));
    }

    pub fn remove(&mut self, setting: Setting) {
        self.0.retain(|&(other, _)| other != setting);
    }

    pub fn values(&self, setting: Setting) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |&&(other, _)| other == setting).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, setting: Setting) -> bool {
        self.values(setting).next().is_some()
    }

    /// These options on top of a file's lines.
    pub fn over(&self, file: &Self) -> Self {
        let mut both = Self::default();
        for &setting in Setting::ALL {
            let overrides = |&other: &Setting| other.entry().overrides.contains(&setting) && self.has(other);
            let (mut own, mut filed): (Vec<_>, Vec<_>) =
                (self.values(setting).collect(), file.values(setting).collect());
            let set_of = |values: &[&str]| values.iter().map(|value| packed(value)).collect::<HashSet<_>>();
            // To say again what the file says changes nothing: a cell that stood twice in an order would leave no route.
            if Setting::ALL.iter().any(overrides)
                || setting.entry().repeat != Repeat::Adds && !own.is_empty()
                || set_of(&filed).is_subset(&set_of(&own))
            {
                filed.clear();
            }
            let repeated = set_of(&filed);
            own.retain(|value| !repeated.contains(&packed(value)));
            both.0.extend(filed.into_iter().chain(own).map(|value| (setting, value.to_owned())));
        }
        both
    }

    /// Refuses one of these that lacks, among `all`, what it needs.
    pub fn check_needs(&self, all: &Self) -> Result<(), ReadError> {
        for &setting in Setting::ALL.iter().filter(|&&setting| self.has(setting)) {
            if let Some(needed) = setting.entry().needs.filter(|&needed| !all.has(needed)) {
                return Err(misused(format_args!("`{}` needs `{}`", setting.option(), needed.option())));
            }
        }
        Ok(())
    }

    pub fn options(&self) -> Result<Options, ReadError> {
        let mut options = Options::default();
        for &setting in Setting::ALL.iter().filter(|&&setting| self.has(setting)) {
            let (option, entry) = (setting.option(), setting.entry());
            if let Some(other) = entry.excludes.iter().find(|&&other| self.has(other)) {
                return Err(misused(format_args!("`{option}` does not go with `{}`", other.option())));
            }
            for value in self.values(setting) {
                (entry.apply)(&mut options, value).map_err(|expected| bad_value(setting, value, &expected))?;
            }
        }
        for end in [Setting::Start, Setting::Goal] {
            let word = self.values(end).find(|value| !value.contains(','));
            if let Some(word) = word.filter(|word| self.values(end).any(|other| !other.eq_ignore_ascii_case(word))) {
                return Err(misused(format_args!("`{0} {word}` does not go with another `{0}`", end.option())));
            }
        }
        if options.rules.moves() == MoveSet::SLIDE && self.has(Setting::Arrows) {
            return Err(misused("the move set `slide` and `arrows` do not go together"));
        }
        Ok(options)
    }
}

fn packed(value: &str) -> String {
    value.replace(' ', "")
}

fn misused(message: impl std::fmt::Display) -> ReadError {
    ReadErrorKind::Setting.error(message)
}

pub(super) fn bad_value(setting: Setting, value: &str, expected: &str) -> ReadError {
    misused(format_args!("`{value}` is no value for `{}`: {expected}", setting.option()))
}
