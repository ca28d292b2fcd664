//! What a user can say about an input, and the readings that an error offers to choose from.

use crate::model::{Position, Rules};

/// A way of writing a maze down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A character for each cell.
    Grid,
    /// Digits, or cells with separators between them, or nested lists.
    Matrix,
    /// Thin walls of `+--+`, `o---o`, `|_` or box-drawing characters.
    Drawing,
    /// A line for each cell, with its four sides.
    CellList,
    /// A MovingAI `.map`.
    MovingAi,
    /// PNG, JPEG, GIF, BMP or PNM.
    Picture,
    /// A route through all cells that meets their numbers in order. It is never detected.
    Zip,
    /// A route through all cells that is on the number N after N - 1 steps. It is never detected.
    Numbrix,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Grid,
        Self::Matrix,
        Self::Drawing,
        Self::CellList,
        Self::MovingAi,
        Self::Picture,
        Self::Zip,
        Self::Numbrix,
    ];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Matrix => "matrix",
            Self::Drawing => "drawing",
            Self::CellList => "cells",
            Self::MovingAi => "movingai",
            Self::Picture => "picture",
            Self::Zip => "zip",
            Self::Numbrix => "numbrix",
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Drawing => "wall drawing",
            Self::CellList => "list of cells",
            Self::MovingAi => "MovingAI map",
            Self::Zip => "Zip puzzle",
            Self::Numbrix => "Numbrix puzzle",
            _ => self.name(),
        }
    }
}

/// One thing that a [`Reader`](crate::Reader) can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after the reader's method")]
pub enum Setting {
    Start,
    Goal,
    Format,
    Walls,
    StartMark,
    GoalMark,
    CellSize,
}

impl Setting {
    /// The name of the reader's method, such as `start_mark`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Format => "format",
            Self::Walls => "walls",
            Self::StartMark => "start_mark",
            Self::GoalMark => "goal_mark",
            Self::CellSize => "cell_size",
        }
    }
}

/// One way to read an input that was refused. [`Reader::choose`](crate::Reader::choose) picks it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    description: String,
    settings: Vec<(Setting, String)>,
}

impl Choice {
    pub(super) fn new(description: impl ToString, setting: Setting, value: impl ToString) -> Self {
        Self { description: description.to_string(), settings: Vec::new() }.and(setting, value)
    }

    pub(super) fn and(mut self, setting: Setting, value: impl ToString) -> Self {
        self.settings.push((setting, value.to_string()));
        self
    }

    /// The reading in a few words, for people.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// What to tell the reader, with each value as text: a symbol, a number, or the name of a format.
    pub fn settings(&self) -> &[(Setting, String)] {
        &self.settings
    }
}

/// What the user said about the input.
#[derive(Clone, Debug, Default)]
pub(super) struct Told {
    pub format: Option<Format>,
    pub walls: Option<String>,
    pub start_mark: Option<String>,
    pub goal_mark: Option<String>,
    pub cell_size: Option<u32>,
    pub start: Option<Position>,
    pub goal: Option<Position>,
    pub rules: Rules,
}

impl Told {
    pub fn is_end(&self, at: Position) -> bool {
        [self.start, self.goal].contains(&Some(at))
    }

    pub fn allows(&self, format: Format) -> bool {
        self.format.is_none_or(|told| told == format)
    }

    pub fn adopt(&mut self, choice: &Choice) {
        for (setting, value) in &choice.settings {
            match setting {
                Setting::Format => self.format = Format::ALL.iter().copied().find(|format| format.name() == value),
                Setting::Walls => self.walls = Some(value.clone()),
                Setting::StartMark => self.start_mark = Some(value.clone()),
                Setting::GoalMark => self.goal_mark = Some(value.clone()),
                Setting::CellSize => self.cell_size = value.parse().ok(),
                // Only the user knows these.
                Setting::Start | Setting::Goal => {}
            }
        }
    }
}
