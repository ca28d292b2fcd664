//! What is wrong with an input, and where.

use std::collections::TryReserveError;
use std::{fmt, io};

use super::settings::{Choice, Setting};
use crate::model::MazeError;

/// Characters shown on either side of the place of an error.
const CONTEXT: usize = 40;

/// Why an input could not be read. It prints as one line, with the place if there is one.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

/// What kind of trouble a [`ReadError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The source failed.
    Io,
    /// Nothing in the input looks like a maze.
    NoMaze,
    /// A kind of file, or a feature of a format, that is not read.
    Unsupported,
    /// A maze with a fault in it.
    Malformed,
    /// The evidence allows more than one maze.
    Ambiguous,
    /// The start or the goal is missing, in doubt, or on no open cell.
    Ends,
    /// Several cases of a judge problem, which [`Solver::judge`](crate::Solver::judge) answers.
    Batch,
    /// A MovingAI scenario, which [`Query`](crate::Query) reads.
    Scenario,
    /// A Numberlink or a Flow, which [`Reader::read_numberlink`](crate::Reader::read_numberlink) reads.
    Numberlink,
    /// The input is past a limit of size, or memory ran out.
    TooLarge,
    /// A setting, as an option or as a line of the input, is malformed or does not go with another.
    Setting,
}

impl ReadErrorKind {
    /// Its name for programs, such as `no_maze`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Io => "io",
            Self::NoMaze => "no_maze",
            Self::Unsupported => "unsupported",
            Self::Malformed => "malformed",
            Self::Ambiguous => "ambiguous",
            Self::Ends => "ends",
            Self::Batch => "batch",
            Self::Scenario => "scenario",
            Self::Numberlink => "numberlink",
            Self::TooLarge => "too_large",
            Self::Setting => "setting",
        }
    }

    pub(super) fn error(self, message: impl fmt::Display) -> ReadError {
        ReadError::new(message).of(self)
    }
}

#[derive(Debug)]
struct Details {
    kind: ReadErrorKind,
    message: String,
    choices: Vec<Choice>,
    wanted: &'static [Setting],
    place: Option<Place>,
    source: Option<io::Error>,
}

#[derive(Debug)]
struct Place {
    line: u64,
    excerpt: String,
    offset: usize,
}

/// Control and direction characters would act on a terminal instead of showing on it.
fn harmless(character: char) -> char {
    match character {
        '\t' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

impl ReadError {
    /// An error of the kind `Malformed`.
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        let message = message.to_string().chars().map(harmless).collect();
        let kind = ReadErrorKind::Malformed;
        Self(Box::new(Details { kind, message, choices: Vec::new(), wanted: &[], place: None, source: None }))
    }

    pub(super) fn of(mut self, kind: ReadErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(super) fn offering(mut self, choices: impl IntoIterator<Item = Choice>) -> Self {
        self.0.choices.extend(choices);
        self
    }

    pub(super) fn wanting(mut self, wanted: &'static [Setting]) -> Self {
        self.0.wanted = wanted;
        self
    }

    /// Adds the place: the line's number from 1, its characters, and the index from 0 of the one at fault.
    pub(crate) fn at(mut self, line: u64, text: impl IntoIterator<Item = char>, index: usize) -> Self {
        let first = index.saturating_sub(CONTEXT);
        let shown = text.into_iter().skip(first).take(2 * CONTEXT).take_while(|c| !matches!(c, '\r' | '\n'));
        let shown: Vec<char> = shown.collect();
        if shown.contains(&char::REPLACEMENT_CHARACTER) {
            self.0.message += "; the line is not UTF-8, so save the file as UTF-8";
        }
        let excerpt: String = shown.into_iter().map(harmless).collect();
        let offset = excerpt.char_indices().nth(index - first).map_or(excerpt.len(), |(offset, _)| offset);
        self.0.place = Some(Place { line, excerpt, offset });
        self
    }

    /// Adds only the line, where its text is no longer at hand.
    pub(crate) fn on_line(self, line: u64) -> Self {
        self.at(line, [], 0)
    }

    /// What kind of trouble it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The readings that the input may have been meant as.
    ///
    /// ```
    /// use mazewalk::{ReadErrorKind, Reader};
    ///
    /// let text = &b"S 1 0\n0 0 E\n"[..];
    /// let error = Reader::new().read(text).unwrap_err();
    /// assert_eq!(error.kind(), ReadErrorKind::Ambiguous);
    /// let reading = Reader::new().choose(&error.choices()[1]).read(text)?;
    /// assert_eq!(reading.maze().to_string(), "SX.\n..D\n");
    /// # Ok::<(), mazewalk::ReadError>(())
    /// ```
    pub fn choices(&self) -> &[Choice] {
        &self.0.choices
    }

    /// The settings that would help, but whose values only the user knows.
    pub fn wanted(&self) -> &[Setting] {
        self.0.wanted
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The part of the line around the fault, safe to print, and the fault's byte offset in that part.
    pub fn excerpt(&self) -> Option<(&str, usize)> {
        self.0
            .place
            .as_ref()
            .filter(|place| !place.excerpt.is_empty())
            .map(|place| (place.excerpt.as_str(), place.offset))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.0.place {
            write!(f, "line {}: ", place.line)?;
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|error| error as _)
    }
}

impl From<io::Error> for ReadError {
    fn from(source: io::Error) -> Self {
        let mut error = ReadErrorKind::Io.error(format_args!("cannot read the input: {source}"));
        error.0.source = Some(source);
        error
    }
}

impl From<MazeError> for ReadError {
    fn from(error: MazeError) -> Self {
        let kind = if error.is_too_large() { ReadErrorKind::TooLarge } else { ReadErrorKind::Malformed };
        kind.error(error)
    }
}

/// Failing to allocate would end the process, so this asks for that many bytes first.
pub(super) fn ensure_room(bytes: u64) -> Result<(), ReadError> {
    Ok(Vec::<u8>::new().try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX))?)
}

impl From<TryReserveError> for ReadError {
    fn from(_: TryReserveError) -> Self {
        ReadErrorKind::TooLarge.error("there is not enough memory to read this")
    }
}
