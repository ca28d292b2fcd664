//! One way to read an input, with what the reader had to assume and what it left out.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::error::{ReadError, ReadErrorKind};
use super::settings::{Choice, Format, Setting};
use super::symbols::Marks;
use crate::model::{Direction, Plane, Position, ThinWalls};

const MAX_MARKS: usize = 1 << 22;

/// What speaks for a candidate, before its shape is looked at.
#[derive(Debug)]
pub(super) enum Basis {
    /// The user's word, or the usual meaning of symbols and colours.
    Convention,
    /// Nothing: another candidate has walls and floor swapped.
    Guess(Choice),
    /// The input fits the format, but might do so by chance.
    Coincidence(Choice),
}

#[derive(Debug)]
pub(super) struct Candidate {
    pub format: Format,
    pub basis: Basis,
    /// The lines of a text that it was read from.
    pub lines: RangeInclusive<u32>,
    pub open: Plane,
    pub thin: Option<ThinWalls>,
    /// With thin walls, the cell behind each gap in the outer wall, row by row. For a maze of whole squares it is
    /// `None`, and the openings follow from `open`.
    pub openings: Option<Vec<Position>>,
    /// Cells marked as a start, and as a goal.
    pub starts: Vec<Position>,
    pub goals: Vec<Position>,
    /// What the cells hold, if marks or numbers were given a meaning and the format has any.
    pub cells: Option<Cells>,
    /// What marks each, such as "the green cell". It is empty for the program's own marks.
    pub marked_by: [String; 2],
    /// Short phrases on what was inferred, such as "dark is wall". The one on the walls comes first.
    pub notes: Vec<String>,
    /// Something that it leaves out, though it seems to belong to the maze.
    pub left_out: Option<ReadError>,
    /// These two are errors only if the ends are needed. Ends that are given in a way that cannot be read must not be
    /// guessed.
    pub second_start: Option<ReadError>,
    pub unread_ends: Option<ReadError>,
}

/// Row by row.
#[derive(Debug, Default)]
pub(super) struct Cells {
    pub symbols: Vec<char>,
    /// Those that the symbols do not hold.
    pub other_numbers: Vec<f64>,
}

impl Candidate {
    pub fn new(format: Format, open: Plane) -> Self {
        Self {
            format,
            basis: Basis::Convention,
            lines: 0..=u32::MAX,
            open,
            thin: None,
            openings: None,
            starts: Vec::new(),
            goals: Vec::new(),
            cells: None,
            marked_by: Default::default(),
            notes: Vec::new(),
            left_out: None,
            second_start: None,
            unread_ends: None,
        }
    }

    pub fn keep_numbers(&mut self, numbers: &[f64]) {
        self.cells.iter_mut().for_each(|cells| cells.other_numbers = numbers.to_vec());
    }

    /// Records the mark `symbol` on a cell. `error` places a message on it.
    pub fn mark(
        &mut self,
        marks: Marks,
        symbol: char,
        at: Position,
        error: impl Fn(String) -> ReadError,
    ) -> Result<(), ReadError> {
        if self.starts.len().max(self.goals.len()) == MAX_MARKS {
            return Err(error(format!("there are more than {MAX_MARKS} marks of an end")).of(ReadErrorKind::TooLarge));
        }
        if marks.is_start(symbol) && marks.allows_several_starts() {
            self.starts.push(at);
        } else if marks.is_start(symbol) && self.starts.len() < 2 && !self.starts.contains(&at) {
            self.second_start = self.starts.first().map(|&first| error(two_starts(first, at)));
            self.starts.push(at);
        }
        if marks.is_goal(symbol) && self.goals.last() != Some(&at) {
            self.goals.push(at);
        }
        Ok(())
    }
}

pub(super) fn two_starts(first: Position, second: Position) -> String {
    format!("there is a second start at {second}, after the one at {first}")
}

/// Makes `error` ask for both ends.
pub(super) fn wanting_ends(error: ReadError) -> ReadError {
    error.of(ReadErrorKind::Ends).wanting(&[Setting::Start, Setting::Goal])
}

/// The outermost cells of a rectangle, row by row.
pub(super) fn border(rows: usize, columns: usize) -> impl Iterator<Item = Position> {
    (0..rows).flat_map(move |row| {
        let step = if row == 0 || row == rows - 1 { 1 } else { (columns - 1).max(1) };
        (0..columns).step_by(step).map(move |column| Position::new(row, column))
    })
}

/// The gaps in the border of a rectangle, if it is a wall but for two single cells at most.
pub(super) fn openings(rows: usize, columns: usize, is_gap: impl Fn(Position) -> bool) -> Option<Vec<Position>> {
    if rows < 3 || columns < 3 {
        return None;
    }
    let gaps: Vec<Position> = border(rows, columns).filter(|&at| is_gap(at)).take(3).collect();
    match gaps[..] {
        [a, b] if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1 => None,
        [_, _, _] => None,
        _ => Some(gaps),
    }
}

/// Takes the floor that hangs together with a cell out of `unseen`, and counts it.
pub(super) fn take_piece(unseen: &mut Plane, thin: Option<&ThinWalls>, first: Position) -> u64 {
    let (mut waiting, mut size) = (VecDeque::from_iter(unseen.take(first).then_some(first)), 0);
    while let Some(at) = waiting.pop_front() {
        size += 1;
        let free = Direction::ALL.into_iter().filter(|&side| !thin.is_some_and(|thin| thin.get(at, side)));
        waiting.extend(free.map(|side| at.moved(side)).filter(|&next| unseen.take(next)));
    }
    size
}
