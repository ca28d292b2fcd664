//! Reading one maze.

use std::io::Read;
use std::str::FromStr;

use super::detect::{self, Found};
use super::options::{Choice, Format, Told};
use super::sheet::Sheet;
use super::{ReadError, ends, picture};
use crate::model::{Maze, Position, Rules};

/// Reads a maze in any format, which it detects by content. Where the evidence does not decide, it refuses.
///
/// ```
/// use mazewalk::{Format, Position, Reader};
///
/// let reading = Reader::new().walls("1").read("0,1,0\n0,0,0\n".as_bytes())?;
/// assert_eq!(reading.format(), Format::Matrix);
/// assert_eq!(reading.maze().goal(), Position::new(1, 2));
/// # Ok::<(), mazewalk::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    told: Told,
    several_goals: bool,
}

/// A maze, and how it was read.
#[derive(Clone, Debug)]
pub struct Reading {
    maze: Maze,
    format: Format,
    goals: Vec<Position>,
    note: Option<String>,
}

impl Reading {
    /// The maze.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The maze, to keep.
    pub fn into_maze(self) -> Maze {
        self.maze
    }

    /// The format that it was in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The maze's goal, followed by any others that [`Reader::several_goals`] let through.
    pub fn goals(&self) -> &[Position] {
        &self.goals
    }

    /// One line on the format, the size, the walls and the ends, unless nothing had to be inferred.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }
}

impl Reader {
    /// A reader that detects everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts there, whatever the input marks.
    pub fn start(mut self, start: Position) -> Self {
        self.told.start = Some(start);
        self
    }

    /// Ends there, whatever the input marks.
    pub fn goal(mut self, goal: Position) -> Self {
        self.told.goal = Some(goal);
        self
    }

    /// Reads only this format.
    pub fn format(mut self, format: Format) -> Self {
        self.told.format = Some(format);
        self
    }

    /// In text, takes these characters, or this number, as the walls, and all else as floor or marks.
    pub fn walls(mut self, characters: &str) -> Self {
        self.told.walls = Some(characters.to_owned());
        self
    }

    /// Gives the maze these rules. An end that they leave free needs no mark, and a mark for it is plain floor.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.told.rules = rules;
        self
    }

    /// Takes one of the readings that [`ReadError::choices`] offered.
    pub fn choose(mut self, choice: &Choice) -> Self {
        self.told.adopt(choice);
        self
    }

    /// Accepts more than one goal mark, which is otherwise an error. See [`Reading::goals`].
    pub fn several_goals(self) -> Self {
        Self { several_goals: true, ..self }
    }

    /// Reads `input` to its end. It needs no buffering.
    pub fn read(&self, input: impl Read) -> Result<Reading, ReadError> {
        let (format, mut found) = self.find(input)?;
        let ends::Ends { start, goals, inferred } =
            ends::settle(&mut found, self.told.start, self.told.goal, &self.told.rules)?;
        if let ([first, second, ..], false) = (&goals[..], self.several_goals) {
            let count = goals.len();
            return Err(ReadError::new(format_args!(
                "{count} goals are marked, the first at {first} and {second}: choose one with --to"
            )));
        }
        let mut notes = found.sketch.notes;
        let mut maze = Maze::from_planes(found.sketch.open, found.sketch.thin, start, goals[0])?;
        maze.set_rules(self.told.rules.clone())?;
        let is_plain = (format == Format::Grid || self.told.format.is_some()) && notes.is_empty() && inferred.is_none();
        let note = (!is_plain || goals.len() > 1).then(|| {
            notes.push(format!(
                "{}{}",
                ends::in_words(&maze, goals.len()),
                inferred.map_or(String::new(), |by| format!(", by {by}"))
            ));
            format!("read as a {} of {}x{}: {}", format.noun(), maze.rows(), maze.columns(), notes.join("; "))
        });
        Ok(Reading { maze, format, goals, note })
    }

    fn find(&self, mut input: impl Read) -> Result<(Format, Found), ReadError> {
        let mut bytes = Vec::new();
        input.by_ref().take(32).read_to_end(&mut bytes)?;
        // A terminal gives its end of input only once.
        let mut rest = input.take(if bytes.len() < 32 { 0 } else { u64::MAX });
        if !self.told.format.map_or_else(|| picture::is_picture(&bytes), |format| format == Format::Picture) {
            return detect::read(&Sheet::read(bytes.as_slice().chain(rest))?, &self.told);
        }
        if self.told.walls.is_some() {
            return Err(ReadError::new("--wall names characters, and a picture has none"));
        }
        rest.by_ref().take(picture::MAX_BYTES).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > picture::MAX_BYTES {
            return Err(ReadError::new(format_args!(
                "the picture is over {} MiB, the limit",
                picture::MAX_BYTES >> 20
            )));
        }
        Ok((Format::Picture, Found::new(picture::read(&bytes)?)))
    }
}

impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Reader::new().read(text.as_bytes())?.maze)
    }
}
