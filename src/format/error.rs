//! What is wrong with an input, and where.

use std::{fmt, io};

use crate::model::MazeError;

/// Characters shown on either side of the place of an error.
const CONTEXT: usize = 40;

/// Why an input could not be read. It prints as one line, with the place if there is one.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    message: String,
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
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        let message = message.to_string().chars().map(harmless).collect();
        Self(Box::new(Details { message, place: None, source: None }))
    }

    /// Adds the place: the line's number from 1, its characters, and the index from 0 of the one at fault.
    pub(crate) fn at(mut self, line: u64, text: impl IntoIterator<Item = char>, index: usize) -> Self {
        let first = index.saturating_sub(CONTEXT);
        let shown = text.into_iter().skip(first).take(2 * CONTEXT).take_while(|c| !matches!(c, '\r' | '\n'));
        let excerpt: String = shown.map(harmless).collect();
        let offset = excerpt.char_indices().nth(index - first).map_or(excerpt.len(), |(offset, _)| offset);
        self.0.place = Some(Place { line, excerpt, offset });
        self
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
        self.0.place.as_ref().map(|place| (place.excerpt.as_str(), place.offset))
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
        let mut error = Self::new(format_args!("cannot read the input: {source}"));
        error.0.source = Some(source);
        error
    }
}

impl From<MazeError> for ReadError {
    fn from(error: MazeError) -> Self {
        Self::new(error)
    }
}
