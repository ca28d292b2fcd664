//! Reading one maze.

use std::io::Read;
use std::str::FromStr;

use super::text::Decoded;
use super::{ReadError, grid};
use crate::model::{Maze, Position};

/// A way of writing a maze down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A character for each cell.
    Grid,
}

impl Format {
    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        "grid"
    }
}

/// Reads a maze.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    start: Option<Position>,
    goal: Option<Position>,
}

/// A maze, and how it was read.
#[derive(Clone, Debug)]
pub struct Reading {
    maze: Maze,
}

impl Reading {
    /// The maze.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The format that it was in.
    pub fn format(&self) -> Format {
        Format::Grid
    }
}

impl Reader {
    /// A reader that detects everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts there, whatever the input marks.
    pub fn start(self, start: Position) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Ends there, whatever the input marks.
    pub fn goal(self, goal: Position) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Reads `input` to its end.
    pub fn read(&self, input: impl Read) -> Result<Reading, ReadError> {
        let sketch = grid::read(&std::io::read_to_string(Decoded::new(input))?)?;
        let end = |given: Option<Position>, marks: &[Position], name| match (given, marks) {
            (Some(at), _) | (None, &[at]) => Ok(at),
            _ => Err(ReadError::new(format_args!("the maze needs exactly one {name}"))),
        };
        let (start, goal) = (end(self.start, &sketch.starts, "S")?, end(self.goal, &sketch.goals, "D")?);
        Ok(Reading { maze: Maze::from_planes(sketch.open, sketch.thin, start, goal)? })
    }
}

impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Reader::new().read(text.as_bytes())?.maze)
    }
}
