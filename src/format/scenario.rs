//! MovingAI scenarios: a line for each query, on a map that is in another file.

use std::io::Read;

use super::error::{ReadError, ReadErrorKind};
use super::sheet::{Line, Sheet};
use super::text;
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
    /// Version 0 does not state it.
    size: Option<(usize, usize)>,
    start: Position,
    goal: Position,
}

/// Whether the lines are a scenario.
pub(super) fn is_in(lines: &[Line]) -> bool {
    let head = lines.iter().filter(|line| !line.is_empty()).take(2).take_while(|line| line.len() < 1024);
    let head: Vec<String> = head.map(|line| line.text()).collect();
    head.len() > 1 && Query::is_scenario(head.join("\n").as_bytes())
}

fn version(line: &str) -> Option<f32> {
    line.trim().to_ascii_lowercase().strip_prefix("version")?.trim().parse().ok()
}

/// Version 0 needs no line that says so.
fn is_bare_query(line: &str) -> bool {
    line.to_ascii_lowercase().contains(".map") && Query::parse(0, line.to_owned(), true).is_some()
}

impl Query {
    /// Whether a file that begins with these bytes is a scenario. Its first 1024 are enough.
    pub fn is_scenario(head: &[u8]) -> bool {
        let mut bytes = Vec::new();
        let _ = text::decoded(head).take(1024).read_to_end(&mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        let is_query = |line: &str| line.split_whitespace().count() > 4 && line.contains(char::is_alphabetic);
        lines
            .next()
            .is_some_and(|first| version(first).is_some() && lines.next().is_none_or(is_query) || is_bare_query(first))
    }

    /// Reads a scenario to its end. A faulty line is an error in its place, so the queries before it are not lost.
    pub fn read_all(input: impl Read) -> Result<Vec<Result<Self, ReadError>>, ReadError> {
        let sheet = Sheet::read(input)?;
        let mut lines = sheet.lines()?.into_iter().filter(|line| !line.is_empty()).peekable();
        let stated = lines.next_if(|line| version(&line.text()).is_some()).and_then(|line| version(&line.text()));
        if stated.is_none() && !lines.peek().is_some_and(|line| is_bare_query(&line.text())) {
            return Err(ReadError::new("a scenario begins with a line such as `version 1`"));
        }
        let is_old = stated.is_none_or(|version| version < 1.0);
        let size = if is_old { "" } else { " its width and height," };
        let expected = format!("a query is a bucket, a map,{size} the start's and the goal's x and y, and a length");
        Ok(lines
            .map(|line| Self::parse(line.number, line.text(), is_old).ok_or_else(|| line.error(0, &expected)))
            .collect())
    }

    fn parse(line: u32, text: String, may_lack_size: bool) -> Option<Self> {
        let [_bucket, rest @ .., x0, y0, x1, y1, _length] = &text.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let pair = |x: &str, y: &str| Some((y.parse().ok()?, x.parse().ok()?));
        let [start, goal] = [pair(x0, y0)?, pair(x1, y1)?].map(|(row, column)| Position::new(row, column));
        let (map, size) = match rest {
            [map @ .., width, height] if let Some(size) = pair(width, height) => (map, Some(size)),
            map => (map, None),
        };
        let map = Some(map.join(" ")).filter(|map| !map.is_empty() && (size.is_some() || may_lack_size))?;
        Some(Self { line, text, map, size, start, goal })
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
        let error =
            |kind: ReadErrorKind, message: String| kind.error(message).at(self.line.into(), self.text.chars(), 0);
        let found = (map.rows(), map.columns());
        // Some published scenarios state the height first.
        if let Some((rows, columns)) =
            self.size.filter(|&(rows, columns)| found != (rows, columns) && found != (columns, rows))
        {
            let sizes = format!("this is for a map of {rows}x{columns}, but the map is {}x{}", found.0, found.1);
            return Err(error(ReadErrorKind::Unsupported, format!("{sizes}: scaled scenarios are not read")));
        }
        map.set_ends(self.start, self.goal).map_err(|flaw| error(ReadErrorKind::Ends, flaw.to_string()))
    }
}
