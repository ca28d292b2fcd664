//! Why no maze was made.

use std::fmt;

use crate::model::{MazeError, Stop};

/// Why a [`Generator`](super::Generator) made no maze, or a [`PuzzleKind`](crate::PuzzleKind) no puzzle. It prints as a sentence.
#[derive(Clone, Debug)]
pub struct GenerateError(Cause);

#[derive(Clone, Debug)]
pub(crate) enum Cause {
    Size(MazeError),
    NoShare(f64),
    EmptyRooms,
    TooFewCells { steps: u64, cells: u64 },
    TooManyWalls { walls: usize, route: usize, cells: usize },
    RoomsTooSmall { steps: usize, reached: usize },
    PuzzleTooLong { steps: usize, most: usize },
    PuzzleSize { most: usize },
    NoMorePuzzles { found: usize, level: Option<&'static str> },
    NoLevels,
    OnlyOneRoute,
    NoPuzzle { steps: usize, reached: usize },
    Stopped(Stop),
}

impl GenerateError {
    /// The limit that came first, if the request itself was not at fault.
    pub fn stop(&self) -> Option<Stop> {
        match self.0 {
            Cause::Stopped(stop) => Some(stop),
            _ => None,
        }
    }
}

impl From<Cause> for GenerateError {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

impl From<Stop> for GenerateError {
    fn from(stop: Stop) -> Self {
        Self(Cause::Stopped(stop))
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Size(error) => error.fmt(f),
            Cause::NoShare(share) => write!(f, "a share is a number from 0 to 1, which {share} is not"),
            Cause::EmptyRooms => f.write_str("the side of a room is at least 1"),
            Cause::TooFewCells { steps, cells } => write!(
                f,
                "a route enters no cell twice, so a maze of this size allows {} steps at most, not {steps}",
                cells - 1
            ),
            Cause::TooManyWalls { walls, route, cells } => {
                write!(f, "{walls} walls do not fit: the route needs {route} of the {cells} cells")
            }
            Cause::RoomsTooSmall { steps, reached } => write!(
                f,
                "the walls of this style left room for a route of {reached} steps, not {steps}; \
                 ask for a larger maze, or for scattered walls"
            ),
            Cause::PuzzleTooLong { steps, most } => write!(f, "a puzzle has {most} steps at most, not {steps}"),
            Cause::PuzzleSize { most } => write!(f, "a puzzle has from 2 to {most} rows, and from 2 to {most} columns"),
            Cause::NoMorePuzzles { found: 0, level: Some(level) } => {
                write!(
                    f,
                    "found no puzzle of this kind and size at the level `{level}`: ask for a larger one, or another level"
                )
            }
            Cause::NoMorePuzzles { found, level } => {
                write!(f, "found no more than {found} different puzzles of this kind and size")?;
                level.map_or(Ok(()), |level| write!(f, " at the level `{level}`"))
            }
            Cause::NoLevels => f.write_str("the kind `exact` has no levels"),
            Cause::OnlyOneRoute => {
                f.write_str("a puzzle needs routes of other lengths, and so two rows, two columns and a step at least")
            }
            Cause::NoPuzzle { steps, reached } => write!(
                f,
                "found no puzzle of {steps} steps: a route that fills so much of the maze seldom stays the only one, \
                 and the longest that did had {reached}; ask for fewer steps or a larger maze"
            ),
            Cause::Stopped(stop) => stop.fmt(f),
        }
    }
}

impl std::error::Error for GenerateError {}
