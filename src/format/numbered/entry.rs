//! What a cell of a numbered puzzle holds, and where in the text it stands.

use std::fmt::Display;
use std::ops::Range;

use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::settings::{Choice, Setting};
use crate::model::ThinWalls;

pub struct Line {
    /// From 1.
    pub number: u64,
    pub text: Vec<char>,
}

impl Line {
    pub fn error(&self, index: usize, message: impl Display) -> ReadError {
        ReadError::new(message).at(self.number, self.text.iter().copied(), index)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Blank,
    Wall,
    Number(u64),
}

pub struct Cell<'a> {
    pub entry: Entry,
    line: &'a Line,
    index: usize,
    /// The first character of its word.
    mark: Option<char>,
}

/// At least one row, all of one length.
pub struct Grid<'a> {
    pub rows: Vec<Vec<Cell<'a>>>,
    pub thin: Option<ThinWalls>,
}

impl Grid<'_> {
    /// A Hidato is often no rectangle, and then one of two such marks stands for what lies outside it.
    pub fn refuse_two_blanks(&self) -> Result<(), ReadError> {
        let mut blanks = self.rows.iter().flatten().filter(|cell| cell.entry == Entry::Blank && cell.mark.is_some());
        let first = blanks.next().and_then(|cell| cell.mark);
        let Some(other) = blanks.find(|cell| cell.mark != first) else { return Ok(()) };
        let choice = |mark| Choice::new(format_args!("`{mark}` is a wall"), Setting::Walls, mark);
        let error =
            other.error("blanks are written in two ways, so one of them may be a wall").of(ReadErrorKind::Ambiguous);
        Err(error.offering([first, other.mark].into_iter().flatten().map(choice)))
    }
}

impl<'a> Cell<'a> {
    /// Reads that part of a line. `walls` are further characters, or one more entry, that stand for a wall.
    pub fn read(line: &'a Line, span: Range<usize>, walls: &str) -> Result<Self, ReadError> {
        let text: String = line.text[span.clone()].iter().collect();
        let word = text.trim().trim_matches(['"', '\'']).trim();
        let index = span.start + text.chars().take_while(|character| character.is_whitespace()).count();
        let is_all = |characters: &str| word.chars().all(|character| characters.contains(character));
        // Spreadsheets and data frames write a whole number as 7.0.
        let whole = word
            .split_once('.')
            .filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'))
            .map_or(word, |(whole, _)| whole);
        let entry = match whole.parse() {
            _ if word.is_empty() => Entry::Blank,
            _ if word == walls || is_all(walls) && whole.parse::<u64>().is_err() => Entry::Wall,
            Ok(0) => Entry::Blank,
            _ if whole == "-1" && walls == "0" => Entry::Blank,
            Ok(number) => Entry::Number(number),
            _ if is_all("._-·?") || ["null", "None"].contains(&word) => Entry::Blank,
            _ if is_all("Xx#█■") => Entry::Wall,
            _ => {
                let shown: String = word.chars().take(20).collect();
                return Err(line.error(index, format_args!("`{shown}` is no number, blank (0 or .) or wall (X or #)")));
            }
        };
        Ok(Self { entry, line, index, mark: word.chars().next() })
    }

    pub fn error(&self, message: impl Display) -> ReadError {
        self.line.error(self.index, message)
    }
}
