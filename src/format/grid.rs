//! Character grids: lines that have a character for each cell, made into a rectangle.

use super::ReadError;
use super::body::{self, Header};
use super::detect::{Found, Told};
use super::legend::Legend;
use super::sheet::{Line, Sheet};
use super::sketch::Sketch;
use super::symbols::{self, FLOORS};
use crate::model::{Maze, Plane, Position};

pub(super) struct Grid<'a> {
    /// The input as it was written, for errors.
    pub source: &'a Sheet,
    pub rows: &'a [Line<'a>],
    pub columns: usize,
}

pub(super) fn read(source: &Sheet, lines: &[Line], header: &Header, told: &Told) -> Result<Found, ReadError> {
    let mut notes = Vec::new();
    let filled = || lines.iter().copied().filter(|line| !line.is_empty());
    let floor_shows = filled().any(|line| line.has(|c| c != ' ' && FLOORS.contains(c) && !told.is_wall(c)));
    let has_inner_blanks = filled().any(|line| line.count(|c| c == ' ' || c == '\t') > line.indent());
    let blank_is_floor = has_inner_blanks || !floor_shows && filled().any(|line| line.has(symbols::is_terrain));

    let margin = if blank_is_floor { margin(lines) } else { usize::MAX };
    let shifted;
    let mut rows = lines.to_vec();
    if margin > 0 && filled().any(|line| line.indent() > 0) {
        shifted = remade(lines, |line| {
            let padding = std::iter::repeat_n(' ', line.padded_len() - line.len());
            line.chars().into_iter().chain(padding).skip(margin.min(line.indent())).collect()
        })?;
        rows = shifted.lines();
    }
    let spaces_show = rows.iter().any(|row| row.has(|c| c == ' '));
    let columns = if blank_is_floor && spaces_show { ragged_width(&rows) } else { usual_width(&rows) };
    let has_gaps =
        settle_empty_lines(source, &mut rows, columns, blank_is_floor && (spaces_show || !floor_shows), header)?;
    Maze::check_size(rows.len() as u64, columns as u64)?;

    let counts = symbols::counts(&rows);
    let count = |symbol| counts.get(&symbol).copied().unwrap_or(0);
    let visible_floor = FLOORS.chars().skip(1).map(count).max().unwrap_or(0);
    let may_be_ragged = blank_is_floor && (count(' ') > visible_floor || count('%') > 0 && spaces_show);
    if let Some(&row) = rows.iter().find(|row| row.len() != columns && !row.is_empty()) {
        let is_padded = blank_is_floor && rows.iter().all(|row| row.len() <= columns && row.padded_len() >= columns);
        if !may_be_ragged && !is_padded {
            return Err(wrong_length(source, &rows, row, columns));
        } else if rows.iter().any(|row| row.padded_len() < columns) {
            notes.push("short lines end in floor".to_owned());
        }
    }
    let further_numbers = header.check(rows.len(), columns)?;

    let halved;
    let mut grid = Grid { source, rows: &rows, columns };
    let mut legend = Legend::of(&grid, header, told)?;
    let halved_rows;
    if header.is_empty() && grid.is_double_width(&legend) {
        let cell = |pair: &[char]| pair.iter().copied().find(|&cell| legend.is_mark(cell)).unwrap_or(pair[0]);
        halved = remade(&rows, |row| row.chars().chunks(2).map(cell).collect())?;
        halved_rows = halved.lines();
        grid = Grid { source, rows: &halved_rows, columns: columns / 2 };
        notes.push("a cell is two characters wide".to_owned());
    }
    let mut found = Found::new(Sketch::new(grid.open(|symbol| legend.walls.contains(&symbol))));
    for (index, &row) in grid.rows.iter().enumerate() {
        for column in row.columns_where(|symbol| legend.is_mark(symbol)) {
            let error = |message| source.error_at(row, column, message);
            found.mark(legend.marks, row.get(column), Position::new(index, column), error)?;
        }
    }
    if header.is_of_judge_matrix() && legend.marks.is_empty() {
        // The judge's ends are the corners, whatever openings the border happens to have.
        found.sketch.openings = Some(Vec::new());
    }
    if let Some(gap) = has_gaps
        && header.is_empty()
        && (found.sketch.starts.len() != 1 || found.sketch.goals.is_empty())
    {
        return Err(source.error_at(gap, 0, "rows go on after an empty line: keep one maze in a file, with no gaps"));
    }
    found.unread_ends = further_numbers.map(Found::may_state_ends).or(legend.unread_ends.take());
    found.sketch.notes = [legend.notes, notes].concat();
    Ok(found)
}

fn remade(lines: &[Line], cells: impl Fn(Line) -> Vec<char>) -> Result<Sheet, ReadError> {
    let mut sheet = Sheet::default();
    lines.iter().try_for_each(|&line| sheet.push(line.number, &cells(line)))?;
    Ok(sheet)
}

/// Whether an outer wall seems to run down that column.
fn is_walled(lines: &[Line], column: usize) -> bool {
    let filled = || lines.iter().filter(|line| !line.is_empty());
    5 * filled().filter(|line| line.get(column) != ' ').count() >= 3 * filled().count()
}

/// Where blanks are floor, those that all lines begin with are a margin only if a wall follows, or they are wide.
fn margin(lines: &[Line]) -> usize {
    let shared = lines.iter().filter(|line| !line.is_empty()).map(|line| line.indent()).min().unwrap_or(0);
    if shared != 1 || lines[0].get(0) == '\t' || is_walled(lines, shared) { shared } else { 0 }
}

/// Where blanks are floor, those at the ends of most lines are cells, unless they are outside a wall.
fn ragged_width(rows: &[Line]) -> usize {
    let longest = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    if longest == 0 || is_walled(rows, longest - 1) {
        return longest;
    }
    longest.max(median(rows.iter().map(|row| row.padded_len())))
}

/// The length that rows are judged by: the first row's, unless most differ.
fn usual_width(rows: &[Line]) -> usize {
    let lengths = || rows.iter().map(|row| row.len()).filter(|&length| length > 0);
    let first = lengths().next().unwrap_or(0);
    if 2 * lengths().filter(|&length| length == first).count() >= lengths().count() { first } else { median(lengths()) }
}

fn median(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable(middle).1
}

/// Keeps the empty lines that are rows of floor and drops the rest. It returns a row that followed a dropped one.
fn settle_empty_lines<'a>(
    source: &Sheet,
    rows: &mut Vec<Line<'a>>,
    columns: usize,
    blank_is_floor: bool,
    header: &Header,
) -> Result<Option<Line<'a>>, ReadError> {
    let Some(gap) = rows.iter().position(|row| row.is_empty()) else { return Ok(None) };
    let filled = rows.iter().filter(|row| !row.is_empty()).count();
    if blank_is_floor && (header.is_empty() || !header.allows(filled, columns)) {
        let is_spelled_out = rows.iter().all(|row| !row.is_empty() || row.padded_len() >= columns);
        let is_only_floor = symbols::counts(rows).len() == 1;
        if is_spelled_out || is_only_floor || !header.is_empty() {
            return Ok(None);
        }
        let message = "is this empty line a row of floor? If so, fill it with spaces; if not, remove it";
        return Err(source.error_at(rows[gap], 0, message));
    }
    let after = rows[gap..].iter().copied().find(|row| !row.is_empty());
    rows.retain(|row| !row.is_empty());
    Ok(after)
}

fn wrong_length(source: &Sheet, rows: &[Line], row: Line, columns: usize) -> ReadError {
    if let Some(next_case) = next_case(source, rows) {
        return next_case;
    }
    let (length, ending) = (row.len(), if row.len() == 1 { "" } else { "s" });
    source.error_at(
        row,
        columns.min(length),
        format_args!("this row has {length} cell{ending}, but should have {columns}"),
    )
}

/// An error for a line like the header of a judge's case in the midst of the rows.
pub(super) fn next_case(source: &Sheet, rows: &[Line]) -> Option<ReadError> {
    let is_header =
        |row: &&Line| body::numbers(**row).is_some_and(|values| (2..=9).contains(&values[0]) || values.len() == 3);
    let header = rows.iter().skip(1).find(is_header).filter(|_| body::numbers(rows[0]).is_none_or(|n| n.len() == 1))?;
    Some(source.error_at(*header, 0, "another maze seems to begin here; `mazewalk judge` answers a batch of them"))
}

impl Grid<'_> {
    /// A blank outside the rectangle.
    pub fn get(&self, at: Position) -> char {
        self.rows.get(at.row).map_or(' ', |row| row.get(at.column))
    }

    pub fn open(&self, is_wall: impl Fn(char) -> bool) -> Plane {
        let stride = self.columns.div_ceil(64);
        let blank_is_wall = is_wall(' ');
        let mut words = vec![if blank_is_wall { 0 } else { u64::MAX }; self.rows.len() * stride];
        for (row, bits) in self.rows.iter().zip(words.chunks_exact_mut(stride)) {
            row.flip(|symbol| is_wall(symbol) != blank_is_wall, bits);
        }
        Plane::from_words(self.rows.len(), self.columns, words)
    }

    pub fn cells_of(&self, symbol: char) -> impl Iterator<Item = Position> + '_ {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(move |(index, row)| row.columns_of(symbol).map(move |column| Position::new(index, column)))
    }

    /// An error at the first cell with that symbol.
    pub fn error(&self, symbol: char, message: impl std::fmt::Display) -> ReadError {
        match self.cells_of(symbol).next() {
            Some(at) => self.source.error_at(self.rows[at.row], at.column, message),
            None => ReadError::new(message),
        }
    }

    /// Mazes for a terminal often double every character, to make the cells square.
    fn is_double_width(&self, legend: &Legend) -> bool {
        let is_wall = |symbol: char| legend.walls.contains(&symbol);
        let walls = |row: Line| row.columns_where(is_wall);
        let is_doubled =
            |row: &Line| row.chars().chunks(2).all(|pair| is_wall(pair[0]) == is_wall(pair[pair.len() - 1]));
        self.rows.len() >= 5
            && self.columns >= 10
            && self.columns.is_multiple_of(2)
            && self.rows.iter().any(|row| row.has(|symbol| symbol == ' '))
            && [0, self.columns - 1].iter().all(|&column| is_walled(self.rows, column))
            && self.rows.iter().all(is_doubled)
            && !walls(self.rows[0]).eq(walls(self.rows[1]))
    }
}
