//! Reading one maze.

use std::fmt;
use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use super::candidate::Candidate;
use super::detect::{self, Content};
use super::error::{ReadError, ReadErrorKind};
use super::given::{self, Given};
use super::settings::{Choice, Coloured, Format, Options, Setting};
use super::sheet::{Line, Sheet};
use super::{body, choose, numbered, pairs, picture, setting_lines, terrain, text};
use crate::model::{Maze, Numberlink, Position, Rules};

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
    given: Given,
    rules: Rules,
    several_goals: bool,
    without_goal: bool,
    expects_pairs: bool,
}

/// A maze, and how it was read.
#[derive(Clone, Debug)]
pub struct Reading {
    maze: Maze,
    format: Format,
    goals: Vec<Position>,
    note: Option<String>,
}

/// What an input holds.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A maze, in which routes are sought.
    Maze(Box<Reading>),
    /// Pairs to join.
    Numberlink(Box<Numberlink>),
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

    /// The maze's goal, followed by any others.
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

    /// Starts there, whatever the input marks. For several starts, [`set`](Self::set) each.
    pub fn start(mut self, start: Position) -> Self {
        self.given.remove(Setting::Start);
        self.given.push(Setting::Start, start);
        self
    }

    /// Ends there, whatever the input marks. For several goals, [`set`](Self::set) each.
    pub fn goal(mut self, goal: Position) -> Self {
        self.given.remove(Setting::Goal);
        self.given.push(Setting::Goal, goal);
        self
    }

    /// Reads only this format.
    pub fn format(mut self, format: Format) -> Self {
        self.given.push(Setting::Format, format.name());
        self
    }

    /// Takes these characters, or these entries of a matrix such as `-1,inf`, as the walls, and all else as floor or
    /// marks. For a picture, it is `dark` or `light`.
    pub fn walls(mut self, characters: &str) -> Self {
        self.given.push(Setting::Walls, characters);
        self
    }

    /// Starts on this character, or this entry of a matrix.
    pub fn start_mark(mut self, mark: &str) -> Self {
        self.given.push(Setting::StartMark, mark);
        self
    }

    /// Ends on this character, or this entry of a matrix.
    pub fn goal_mark(mut self, mark: &str) -> Self {
        self.given.push(Setting::GoalMark, mark);
        self
    }

    /// Takes the whole of a picture as squares of that many pixels: nothing is cropped or searched for.
    pub fn cell_size(mut self, pixels: u32) -> Self {
        self.given.push(Setting::CellSize, pixels);
        self
    }

    /// Says what a picture's cells of a further colour are. Without it, they must be a route or a flood.
    pub fn coloured(mut self, meaning: Coloured) -> Self {
        self.given.push(Setting::Coloured, meaning.name());
        self
    }

    /// Gives the maze these rules, beside any that the input states. An end that they leave free needs no mark, and a mark for it is plain floor.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// Takes any setting, with its value as the command line spells it; that of a switch is empty. Settings add to the
    /// rules that the input states. Where both give one thing, such as an end, this wins.
    ///
    /// ```
    /// use mazewalk::{Reader, Setting};
    ///
    /// let reader = Reader::new().set(Setting::Goal, "0,2")?.set(Setting::AllCells, "")?;
    /// let reading = reader.read("S..\n...\n\nto any\nvia 1,1\n".as_bytes())?;
    /// assert_eq!(reading.to_string(), "S.D\n...\n\nvia 1,1\nall-cells\n");
    /// # Ok::<(), mazewalk::ReadError>(())
    /// ```
    pub fn set(mut self, setting: Setting, value: &str) -> Result<Self, ReadError> {
        setting.check(value).map_err(|expected| given::bad_value(setting, value, &expected))?;
        self.given.push(setting, value);
        Ok(self)
    }

    /// Takes one of the readings that [`ReadError::choices`] offered.
    pub fn choose(mut self, choice: &Choice) -> Self {
        choice.settings().iter().for_each(|(setting, value)| self.given.push(*setting, value));
        self
    }

    /// Accepts a goal mark that stands several times, which is otherwise an error unless the mark was named.
    pub fn several_goals(self) -> Self {
        Self { several_goals: true, ..self }
    }

    /// Leaves the goal free, whatever the input and the settings say, as [distances](crate::Solver::distances) need none.
    pub fn without_goal(self) -> Self {
        Self { without_goal: true, ..self }
    }

    /// Reads `input` to its end. It needs no buffering.
    pub fn read(&self, input: impl Read) -> Result<Reading, ReadError> {
        match self.read_subject(input)? {
            Subject::Maze(reading) => Ok(*reading),
            Subject::Numberlink(_) => {
                Err(ReadErrorKind::Numberlink.error("this has pairs to join, and no single route"))
            }
        }
    }

    /// Reads a Numberlink or a Flow. Unless the reader or the text names the format, it is a Numberlink.
    pub fn read_numberlink(&self, input: impl Read) -> Result<Numberlink, ReadError> {
        match (Self { expects_pairs: true, ..self.clone() }).read_subject(input)? {
            Subject::Numberlink(puzzle) => Ok(*puzzle),
            Subject::Maze(_) => Err(ReadErrorKind::Unsupported.error("this is a maze, and has no pairs to join")),
        }
    }

    /// Reads a maze, or else the Numberlink or Flow that the format asks for.
    pub fn read_subject(&self, input: impl Read) -> Result<Subject, ReadError> {
        let options = self.options().options()?;
        match detect::load(input, &options)? {
            Content::Picture(candidates) => {
                Ok(Subject::Maze(self.choose_among(candidates, &self.told_with(&Given::default())?)?.into()))
            }
            Content::Saved(sheet) => {
                // What was said about the pixels has no bearing on the text.
                let mut reader = self.clone();
                reader.given.0.retain(|&(setting, _)| match setting {
                    Setting::Walls => picture::shade_named(&options).is_none(),
                    _ => !matches!(setting, Setting::Format | Setting::Coloured),
                });
                let mut subject = reader.read_text(&sheet)?;
                if let Subject::Maze(reading) = &mut subject {
                    (reading.format, reading.note) = (Format::Picture, None);
                }
                Ok(subject)
            }
            Content::Text { sheet, seems_binary } => {
                self.read_text(&sheet).map_err(|error| if seems_binary { text::binary() } else { error })
            }
        }
    }

    fn options(&self) -> Given {
        let mut options = self.given.clone();
        for (setting, value) in Given::written(&self.rules, None).0 {
            if matches!(setting, Setting::Start | Setting::Goal) {
                options.remove(setting);
            }
            options.push(setting, value);
        }
        // Rules that ask for a loop make the goal a mere stand-in.
        if self.rules.is_loop() && !self.rules.has_free_goal() {
            options.remove(Setting::Goal);
        }
        options
    }

    fn told_with(&self, file: &Given) -> Result<Options, ReadError> {
        let mut all = self.options().over(file);
        if self.without_goal && !all.has(Setting::Loop) {
            all.remove(Setting::Goal);
            all.push(Setting::Goal, "any");
        }
        self.given.check_needs(&all)?;
        all.options()
    }

    fn read_text(&self, sheet: &Sheet) -> Result<Subject, ReadError> {
        let mut lines = sheet.lines()?;
        let file = setting_lines::take(&mut lines)?;
        let options = self.told_with(&file)?;
        let has_pairs = match options.format {
            Some(format) => matches!(format, Format::Numberlink | Format::Flow),
            None => self.expects_pairs || lines.len() < 4 && lines.iter().copied().any(pairs::is_address),
        };
        Ok(match has_pairs {
            true => Subject::Numberlink(pairs::read(&lines, &options, &self.options().over(&file))?.into()),
            false => Subject::Maze(self.read_maze(sheet, lines, options)?.into()),
        })
    }

    fn read_maze(&self, sheet: &Sheet, lines: Vec<Line>, options: Options) -> Result<Reading, ReadError> {
        if let Some(format @ (Format::Zip | Format::Numbrix | Format::Hidato)) = options.format {
            if !options.meanings.is_empty() {
                return Err(terrain::needs_text(format.noun()));
            }
            let mut maze = numbered::read(&lines, format, &options)?;
            maze.set_steps(options.steps);
            let clues = maze.rules().via_cells().len().max(maze.rules().at_cells().len());
            let (size, ending) = (format!("{}x{}", maze.rows(), maze.columns()), if clues == 1 { "" } else { "s" });
            let note = Some(format!("read as a {} of {size}: {clues} number{ending}", format.noun()));
            return Ok(Reading { goals: vec![maze.goal()], maze, format, note });
        }
        let head: Vec<_> =
            lines.iter().copied().filter(|&line| !line.is_empty() && !body::is_prose(line)).take(3).collect();
        let mut reading = self.choose_among(detect::in_text(sheet, lines, &options)?, &options)?;
        reading.maze.set_steps(options.steps.or_else(|| setting_lines::steps_in_header(&head, &reading.maze)));
        Ok(reading)
    }

    fn choose_among(&self, candidates: Vec<Candidate>, options: &Options) -> Result<Reading, ReadError> {
        let (mut found, ends) = choose::choose(candidates, options)?;
        let are_meant = self.several_goals || options.goal_mark.is_some() || !options.goals.is_empty();
        if let ([first, second, ..], false) = (&ends.goals[..], are_meant) {
            let message = format!("{} goals are marked, the first at {first} and {second}", ends.goals.len());
            return Err(ReadErrorKind::Ends.error(message).wanting(&[Setting::Goal]));
        }
        let (terrain, via) = terrain::lay(&mut found, options)?;
        let of_ends = |error| ReadErrorKind::Ends.error(error);
        let mut maze = Maze::from_planes(found.open, found.thin, ends.starts[0], ends.goals[0]).map_err(of_ends)?;
        maze.set_several_ends(&ends.starts, &ends.goals).map_err(of_ends)?;
        maze.terrain = terrain.map(Arc::new);
        maze.set_rules(via.into_iter().fold(options.rules.clone(), Rules::via))?;
        maze.set_steps(options.steps);
        let (format, mut notes) = (found.format, found.notes);
        let (words, are_inferred) = ends.in_words(&maze, &found.marked_by);
        let is_plain = (format == Format::Grid || options.format.is_some()) && notes.is_empty() && !are_inferred;
        notes.push(words);
        let note = (!is_plain).then(|| {
            format!("read as a {} of {}x{}: {}", format.noun(), maze.rows(), maze.columns(), notes.join("; "))
        });
        Ok(Reading { maze, format, goals: ends.goals, note })
    }
}

/// The maze as it prints itself.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.maze.fmt(f)
    }
}

impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Reader::new().read(text.as_bytes())?.maze)
    }
}

/// It is a Numberlink, unless the text has the line `format flow`.
impl FromStr for Numberlink {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().read_numberlink(text.as_bytes())
    }
}
