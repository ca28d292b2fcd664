//! Reading one maze.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::error::{ReadError, ReadErrorKind};
use super::options::{Choice, Format, Setting, Told};
use super::{choose, detect, numbered, write};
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

    /// Takes these characters, or these entries of a matrix such as `-1,inf`, as the walls, and all else as floor or
    /// marks. For a picture, it is `dark` or `light`.
    pub fn walls(mut self, characters: &str) -> Self {
        self.told.walls = Some(characters.to_owned());
        self
    }

    /// Starts on this character, or this entry of a matrix.
    pub fn start_mark(mut self, mark: &str) -> Self {
        self.told.start_mark = Some(mark.to_owned());
        self
    }

    /// Ends on this character, or this entry of a matrix.
    pub fn goal_mark(mut self, mark: &str) -> Self {
        self.told.goal_mark = Some(mark.to_owned());
        self
    }

    /// Takes the whole of a picture as squares of that many pixels: nothing is cropped or searched for.
    pub fn cell_size(mut self, pixels: u32) -> Self {
        self.told.cell_size = Some(pixels);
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
        if let Some(format @ (Format::Zip | Format::Numbrix)) = self.told.format {
            let maze = numbered::read(input, format, &self.told)?;
            let clues = maze.rules().via_cells().len().max(maze.rules().at_cells().len());
            let (size, ending) = (format!("{}x{}", maze.rows(), maze.columns()), if clues == 1 { "" } else { "s" });
            let note = Some(format!("read as a {} of {size}: {clues} number{ending}", format.noun()));
            return Ok(Reading { goals: vec![maze.goal()], maze, format, note });
        }
        let (found, ends) = choose::choose(detect::propose(input, &self.told)?, &self.told)?;
        if let ([first, second, ..], false) = (&ends.goals[..], self.several_goals) {
            let message = format!("{} goals are marked, the first at {first} and {second}", ends.goals.len());
            return Err(ReadErrorKind::Ends.error(message).wanting(&[Setting::Goal]));
        }
        let maze = Maze::from_planes(found.open, found.thin, ends.start, ends.goals[0]);
        let mut maze = maze.map_err(|error| ReadErrorKind::Ends.error(error))?;
        maze.set_rules(self.told.rules.clone())?;
        let (format, mut notes) = (found.format, found.notes);
        let (words, are_inferred) = ends.in_words(&maze, &found.marked_by);
        let is_plain = (format == Format::Grid || self.told.format.is_some()) && notes.is_empty() && !are_inferred;
        notes.push(words);
        let note = (!is_plain).then(|| {
            format!("read as a {} of {}x{}: {}", format.noun(), maze.rows(), maze.columns(), notes.join("; "))
        });
        Ok(Reading { maze, format, goals: ends.goals, note })
    }
}

/// The maze as it prints itself, but with a mark on every goal, or with the numbers of Zip and Numbrix.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.format {
            Format::Zip | Format::Numbrix => numbered::write_numbered(&self.maze, f),
            _ => write::with_goals(&self.maze, &self.goals[1..], f),
        }
    }
}

impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Reader::new().read(text.as_bytes())?.maze)
    }
}
