//! The cells of one case, however they are spaced.
//!
//! Rows stand each on its own line, or run on within a line. A line never ends inside a row: if it could, a short row
//! would shift all the later cells and go unnoticed.

use std::io::Read;

use super::clean;
use super::problem::{Cell, Problem};
use super::source::{Parsed, Source};
use crate::model::{Plane, Position};

pub struct Cells {
    pub open: Plane,
    pub start: Option<Position>,
    pub goal: Option<Position>,
}

struct Rows<'a, R> {
    source: &'a mut Source<R>,
    problem: Problem,
    case: u64,
    rows: usize,
    columns: usize,
    /// Grows with the cells that have come, never on the header's word.
    words: Vec<u64>,
    start: Option<Position>,
    goal: Option<Position>,
    cells_on_line: usize,
}

pub fn read<R: Read>(
    source: &mut Source<R>,
    problem: Problem,
    case: u64,
    rows: usize,
    columns: usize,
) -> Parsed<Cells> {
    let mut reader =
        Rows { source, problem, case, rows, columns, words: Vec::new(), start: None, goal: None, cells_on_line: 0 };
    let mut row_a_line = false;
    for row in 0..rows {
        let evenly_spaced = reader.row(row)?;
        let next = reader.source.peek()?;
        let ends_line = matches!(reader.source.skip_spaces()?, None | Some('\n'));
        let runs_into_cell = row + 1 == rows && next.is_some_and(|next| problem.cell(next).is_some());
        if row_a_line && !ends_line || runs_into_cell && (problem == Problem::Bone || rows == 1) {
            return Err(reader
                .source
                .error(format_args!("case {case}: row {} goes on after its {columns} cells", row + 1)));
        }
        let fills_line = ends_line && reader.cells_on_line == columns;
        if !evenly_spaced && !fills_line {
            return Err(reader
                .source
                .error(format_args!("case {case}: row {} is not a group of {columns} cells", row + 1)));
        }
        row_a_line |= row == 0 && ends_line;
        if ends_line {
            reader.cells_on_line = 0;
        }
    }
    Ok(Cells { open: Plane::from_words(rows, columns, reader.words), start: reader.start, goal: reader.goal })
}

impl<R: Read> Rows<'_, R> {
    /// Reads a row, and says whether it has spaces between all its cells or between none.
    fn row(&mut self, row: usize) -> Parsed<bool> {
        self.source.skip_blank()?;
        let (mut column, mut gaps) = (0, 0);
        while column < self.columns {
            if self.source.peek()? == Some(' ') {
                self.source.skip_spaces()?;
                gaps += 1;
            }
            let (bits, count) = match self.clean_run(column) {
                Some(bits) => (bits, 32),
                None => (u64::from(self.cell(Position::new(row, column))?), 1),
            };
            if column % 64 == 0 {
                self.words.push(0);
            }
            let last = self.words.len() - 1;
            self.words[last] |= bits << (column % 64);
            gaps += if self.problem == Problem::Tom { count - 1 } else { 0 };
            column += count;
            self.cells_on_line += count;
        }
        Ok(gaps == 0 || gaps == self.columns - 1)
    }

    /// Takes 32 cells at once, if they are written as the statement says.
    fn clean_run(&mut self, column: usize) -> Option<u64> {
        let (bytes, valid) = self.source.raw();
        if !column.is_multiple_of(32) || self.columns - column < 32 || valid < 64 {
            return None;
        }
        let (bits, length) = match self.problem {
            Problem::Bone => (clean::floor_and_walls(bytes)?, 32),
            Problem::Tom => (clean::spaced_digits(bytes, 32, false)?, 63),
        };
        self.source.skip_raw(length, 0);
        Some(bits)
    }

    /// Takes one cell, and says whether it is open.
    fn cell(&mut self, at: Position) -> Parsed<bool> {
        let next = self.source.peek()?;
        let Some((character, cell)) = next.and_then(|character| Some((character, self.problem.cell(character)?)))
        else {
            return Err(self.source.error(format_args!("case {}: {}", self.case, self.why_no_cell(next, at))));
        };
        let mark = match cell {
            Cell::Start => Some((&mut self.start, 'S')),
            Cell::Goal => Some((&mut self.goal, 'D')),
            Cell::Open | Cell::Wall => None,
        };
        if let Some((mark, letter)) = mark
            && let Some(first) = mark.replace(at)
        {
            return Err(self
                .source
                .error(format_args!("case {}: a second {letter}; the first is at {first}", self.case)));
        }
        self.source.take(character);
        Ok(cell != Cell::Wall)
    }

    fn why_no_cell(&self, found: Option<char>, at: Position) -> String {
        let (rows, columns) = (self.rows, self.columns);
        match (found, self.problem) {
            (None, _) => format!("the input ends in row {} of {rows}", at.row + 1),
            (Some('\n'), _) => format!("a row has {columns} cells, but this line has {}", self.cells_on_line),
            (Some('0'..='9'), Problem::Bone) if at.column == 0 => {
                format!("a number stands where row {} of {rows} should begin", at.row + 1)
            }
            (Some(other), Problem::Bone) => format!("`{other}` is no cell: expected one of . X S D"),
            (Some(other), Problem::Tom) => {
                format!("`{other}` is no cell: expected 0 or 1 in row {} of {rows}", at.row + 1)
            }
        }
    }
}
