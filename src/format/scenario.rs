//! MovingAI scenarios: a line for each query, on a map that is in another file.

use std::io::Read;

use super::ReadError;
use super::sheet::{Line, Sheet};
use super::text::Decoded;
use crate::model::{Maze, Position};

/// A line of a MovingAI `.scen` file: a start and a goal on a map that it names.
///
/// ```
/// use mazewalk::{Position, Query};
///
/// let scenario = b"version 1\n0\tden.map\t4\t3\t0\t0\t3\t2\t3.83\n";
/// assert!(Query::is_scenario(scenario));
/// let query = Query::read_all(&scenario[..])?.remove(0)?;
/// assert_eq!((query.map(), query.goal()), ("den.map", Position::new(2, 3)));
/// # Ok::<(), mazewalk::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    line: u32,
    text: String,
    map: String,
    size: (usize, usize),
    start: Position,
    goal: Position,
}

pub(super) fn is_version(line: Line) -> bool {
    line.len() < 32 && is_version_text(&line.text())
}

fn is_version_text(line: &str) -> bool {
    line.trim().to_ascii_lowercase().strip_prefix("version").is_some_and(|number| number.trim().parse::<f32>().is_ok())
}

impl Query {
    /// Whether a file that begins with these bytes is a scenario. Its first 1024 are enough.
    pub fn is_scenario(head: &[u8]) -> bool {
        let mut bytes = Vec::new();
        let _ = Decoded::new(head).take(1024).read_to_end(&mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        lines.next().is_some_and(is_version_text) && lines.next().is_none_or(|line| line.split_whitespace().count() > 4)
    }

    /// Reads a scenario to its end. A faulty line is an error in its place, so the queries before it are not lost.
    pub fn read_all(input: impl Read) -> Result<Vec<Result<Self, ReadError>>, ReadError> {
        let sheet = Sheet::read(input)?;
        let mut lines = sheet.lines().into_iter().filter(|line| !line.is_empty());
        if !lines.next().is_some_and(is_version) {
            return Err(ReadError::new("a scenario begins with a line such as `version 1`"));
        }
        let expected =
            "a query is a bucket, a map, its width and height, the start's and the goal's x and y, and a length";
        Ok(lines.map(|line| Self::parse(line).ok_or_else(|| line.error(0, expected))).collect())
    }

    fn parse(line: Line) -> Option<Self> {
        let text = line.text();
        let [_bucket, map @ .., width, height, x0, y0, x1, y1, _length] =
            &text.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let pair = |x: &str, y: &str| Some((y.parse().ok()?, x.parse().ok()?));
        let [start, goal] = [pair(x0, y0)?, pair(x1, y1)?].map(|(row, column)| Position::new(row, column));
        let (map, size) = (Some(map.join(" ")).filter(|map| !map.is_empty())?, pair(width, height)?);
        Some(Self { line: line.number, text, map, size, start, goal })
    }

    /// The path of the map, as it is written.
    pub fn map(&self) -> &str {
        &self.map
    }

    /// The start. In the file, x is the column.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The goal.
    pub fn goal(&self) -> Position {
        self.goal
    }

    /// Moves the ends of `map` to those of the query. It must be of the size that the query states.
    pub fn apply(&self, map: &mut Maze) -> Result<(), ReadError> {
        let error = |message: String| ReadError::new(message).at(self.line.into(), self.text.chars(), 0);
        let ((rows, columns), found) = (self.size, (map.rows(), map.columns()));
        // Some published scenarios state the height first.
        if found != (rows, columns) && found != (columns, rows) {
            return Err(error(format!(
                "this is for a map of {rows}x{columns}, but the map is {}x{}",
                found.0, found.1
            )));
        }
        map.set_ends(self.start, self.goal).map_err(|flaw| error(flaw.to_string()))
    }
}
