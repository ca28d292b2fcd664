//! What the settings come to, as the reader of each format takes them.

use super::meanings::Meanings;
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
    /// PNG, JPEG, GIF, BMP or PNM, or an SVG that this library wrote.
    Picture,
    /// A route through all cells that meets their numbers in order. It is never detected.
    Zip,
    /// A route through all cells that is on the number N after N - 1 steps. It is never detected.
    Numbrix,
    /// The same with a king's moves. It is never detected.
    Hidato,
    /// Pairs of labels to join, which are no maze: see [`Reader::read_subject`](crate::Reader::read_subject). Only an
    /// address of puzz.link is detected.
    Numberlink,
    /// The same, with no cell left empty. It is never detected.
    Flow,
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
        Self::Hidato,
        Self::Numberlink,
        Self::Flow,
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
            Self::Hidato => "hidato",
            Self::Numberlink => "numberlink",
            Self::Flow => "flow",
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Drawing => "wall drawing",
            Self::CellList => "list of cells",
            Self::MovingAi => "MovingAI map",
            Self::Zip => "Zip puzzle",
            Self::Numbrix => "Numbrix puzzle",
            Self::Hidato => "Hidato puzzle",
            _ => self.name(),
        }
    }
}

/// What the cells of a picture are that a further colour fills: neither the walls', nor the floor's, nor an end's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coloured {
    /// Obstacles, such as water.
    Wall,
    /// Highlights.
    Floor,
}

impl Coloured {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
        }
    }
}

/// What the user said about the input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub format: Option<Format>,
    pub walls: Option<String>,
    pub start_mark: Option<String>,
    pub goal_mark: Option<String>,
    pub cell_size: Option<u32>,
    pub coloured: Option<Coloured>,
    pub starts: Vec<Position>,
    pub goals: Vec<Position>,
    pub(super) meanings: Meanings,
    pub rules: Rules,
    pub steps: Option<u64>,
}

impl Options {
    pub fn add_rule(&mut self, add: impl FnOnce(Rules) -> Rules) {
        self.rules = add(std::mem::take(&mut self.rules));
    }

    /// The starts and the goals that were given by position.
    pub fn ends(&self) -> impl Iterator<Item = Position> + '_ {
        self.starts.iter().chain(&self.goals).copied()
    }

    pub fn is_end(&self, at: Position) -> bool {
        self.ends().any(|end| end == at)
    }

    pub fn allows(&self, format: Format) -> bool {
        self.format.is_none_or(|options| options == format)
    }
}
