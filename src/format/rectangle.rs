//! Lines with a character for each cell, made into a rectangle.
//!
//! Where blanks are floor, they may as well be indentation or padding. They are that only outside an outer wall.

use std::borrow::Cow;
use std::fmt::Display;

use super::body;
use super::candidate::{self, Candidate, Cells};
use super::error::{ReadError, ReadErrorKind};
use super::header::Header;
use super::settings::Options;
use super::sheet::{Line, Sheet};
use super::symbols::{self, Counts, FLOORS, Marks};
use crate::model::{Maze, Plane, Position};

/// So many blanks before every line are the indentation of a code block.
const INDENTATION: usize = 4;

pub(super) struct Rectangle<'a> {
    /// The input as it was written, for errors.
    pub source: &'a Sheet,
    pub rows: Cow<'a, [Line<'a>]>,
    pub columns: usize,
    pub counts: Counts,
    pub notes: Vec<String>,
}

impl<'a> Rectangle<'a> {
    pub fn new(source: &'a Sheet, rows: impl Into<Cow<'a, [Line<'a>]>>, columns: usize) -> Self {
        let rows = rows.into();
        let mut counts = symbols::counts(&rows);
        if let padding @ 1.. = rows.len() * columns - counts.values().sum::<usize>() {
            *counts.entry(' ').or_default() += padding;
        }
        Self { source, rows, columns, counts, notes: Vec::new() }
    }

    /// `spare` holds the rows if they must be shifted.
    pub fn of(
        source: &'a Sheet,
        lines: &'a [Line<'a>],
        spare: &'a mut Sheet,
        header: &Header,
        options: &Options,
    ) -> Result<Self, ReadError> {
        let counts = symbols::counts(lines);
        let has = |wanted: &dyn Fn(char) -> bool| counts.keys().any(|&symbol| wanted(symbol));
        let filled = || lines.iter().copied().filter(|line| !line.is_empty());
        let floor_shows = has(&|c| c != ' ' && FLOORS.contains(c) && !options.is_wall(c));
        let has_blanks = has(&|c| c == ' ' || c == '\t');
        let has_inner_blanks = has_blanks && filled().any(|line| line.count(|c| c == ' ' || c == '\t') > line.indent());
        let blank_is_floor = has_inner_blanks || !floor_shows && has(&symbols::is_terrain);
        let indent = if has_blanks { filled().map(Line::indent).min().unwrap_or(0) } else { 0 };
        let longest = filled().map(Line::len).max().unwrap_or(0);

        let visible = body::trimmed(lines);
        // Blanks at the edge may be floor if others are, or if all else is wall.
        let is_mark = |c| !options.is_wall(c) && (options.names(c) || symbols::is_mark(c) && !symbols::is_terrain(c));
        let only_walls = match Vec::from_iter(counts.keys().copied().filter(|&c| c != ' ' && !is_mark(c)))[..] {
            ['1'] => filled().any(|line| line.indent() > indent),
            ref kinds => kinds.len() == 1,
        };
        let is_bare = !floor_shows
            && (has_inner_blanks || only_walls)
            && !has(&|c| c == '\t')
            && (header.is_empty() || !header.allows(visible.len(), longest - indent))
            && !has_outer_wall(visible, indent, longest);
        let width = filled().map(Line::padded_len).max().unwrap_or(0);
        let is_in_full = is_bare && blank_is_floor && filled().all(|line| line.padded_len() == width);
        let margin = match indent {
            _ if !blank_is_floor => usize::MAX,
            _ if !is_bare => {
                if indent == 1 && lines[0].get(0) != '\t' && !is_walled(lines, 1) {
                    0
                } else {
                    indent
                }
            }
            0 | 1 => 0,
            _ if is_in_full && indent < INDENTATION || !header.is_empty() => 0,
            INDENTATION.. if !is_in_full => indent,
            _ => {
                let message = "are the blanks before every row floor? If so, write it as dots; if not, remove them";
                return Err(source.error_at(visible[0], 0, message).of(ReadErrorKind::Ambiguous));
            }
        };
        // Lines of blanks above and below are rows if they are written out as such.
        let is_row = |line: &Line| !line.is_empty() || is_bare && line.padded_len() >= longest;
        let blank_rows = |edge: &mut dyn Iterator<Item = &Line>| edge.take_while(|line| is_row(line)).count();
        let first = lines.iter().position(|line| !line.is_empty()).unwrap_or(0);
        let end = lines.iter().rposition(|line| !line.is_empty()).map_or(first, |last| last + 1);
        let lines =
            &lines[first - blank_rows(&mut lines[..first].iter().rev())..end + blank_rows(&mut lines[end..].iter())];

        let (mut rows, mut notes) = (Cow::from(lines), Vec::new());
        if margin > 0 && has_blanks && filled().any(|line| line.indent() > 0) {
            *spare = Sheet::remade(lines, |line| {
                let skipped = if line.is_empty() { indent } else { margin.min(line.indent()) };
                line.padded_chars().into_iter().skip(skipped).collect()
            })?;
            rows = spare.lines()?.into();
            notes.extend(is_bare.then(|| "the indentation is left out".to_owned()));
        }
        if is_in_full && width > longest {
            // Beside a column with many walls, they are as likely to be stray.
            let walls = filled().filter(|line| line.len() == longest && !is_mark(line.get(longest - 1))).count();
            let is_delimited = source.as_written(visible[0]).has(|c| "\"';".contains(c));
            if header.is_empty() && !is_delimited && 3 * walls > rows.len() {
                let message = "are the blanks after every row floor? If so, write it as dots; if not, remove them";
                return Err(source.error_at(visible[0], longest, message).of(ReadErrorKind::Ambiguous));
            }
            notes.push("the blanks after every row are floor".to_owned());
        }
        let spaces_show = has_blanks && rows.iter().any(|row| row.has(|c| c == ' '));
        let is_padded = is_bare && rows.iter().all(|row| row.padded_len() >= longest - margin.min(indent));
        let columns = match blank_is_floor && (spaces_show || is_padded) {
            _ if is_in_full => width,
            true => rows.iter().map(|row| row.len()).max().unwrap_or(0),
            false => usual_width(&rows),
        };
        settle_empty_lines(source, &mut rows, columns, blank_is_floor && (spaces_show || !floor_shows), header)?;
        Maze::check_size(rows.len() as u64, columns as u64)?;

        if let Some(&row) = rows.iter().find(|row| row.len() != columns && !row.is_empty()) {
            let counts = symbols::counts(&rows);
            let count = |symbol| counts.get(&symbol).copied().unwrap_or(0);
            let visible_floor = FLOORS.chars().skip(1).map(count).max().unwrap_or(0);
            let may_be_ragged = blank_is_floor && (count(' ') > visible_floor || count('%') > 0 && spaces_show);
            let is_padded =
                blank_is_floor && rows.iter().all(|row| row.len() <= columns && row.padded_len() >= columns);
            if !may_be_ragged && !is_padded {
                let (length, ending) = (row.len(), if row.len() == 1 { "" } else { "s" });
                let message = format!("this row has {length} cell{ending}, but should have {columns}");
                return Err(body::next_case(source, &rows)
                    .unwrap_or_else(|| source.error_at(row, columns.min(length), message)));
            } else if rows.iter().any(|row| row.padded_len() < columns) {
                notes.push("short lines end in floor".to_owned());
            }
        }
        Ok(Self { notes, ..Self::new(source, rows, columns) })
    }

    /// A blank outside the rectangle.
    pub fn get(&self, at: Position) -> char {
        self.rows.get(at.row).map_or(' ', |row| row.get(at.column))
    }

    pub fn openings(&self, is_gap: impl Fn(char) -> bool) -> Option<Vec<Position>> {
        candidate::openings(self.rows.len(), self.columns, |at| is_gap(self.get(at)))
    }

    pub fn open(&self, walls: &[char]) -> Plane {
        let (stride, blank_is_wall) = (self.columns.div_ceil(64), walls.contains(&' '));
        let mut words = vec![if blank_is_wall { 0 } else { u64::MAX }; self.rows.len() * stride];
        for (row, bits) in self.rows.iter().zip(words.chunks_exact_mut(stride)) {
            row.flip(|symbol| walls.contains(&symbol) != blank_is_wall, bits);
        }
        Plane::from_words(self.rows.len(), self.columns, words)
    }

    /// Records the marks among the symbols that pass the test.
    pub fn mark(&self, maze: &mut Candidate, marks: Marks, is_mark: impl Fn(char) -> bool) -> Result<(), ReadError> {
        maze.marked_by = marks.in_words();
        for (index, &row) in self.rows.iter().enumerate() {
            for column in row.columns_where(|symbol| marks.contains(symbol) && is_mark(symbol)) {
                let error = |message| self.source.error_at(row, column, message);
                maze.mark(marks, row.get(column), Position::new(index, column), error)?;
            }
        }
        Ok(())
    }

    /// Records every cell's symbol, if the terrain will need it.
    pub fn keep_cells(&self, maze: &mut Candidate, options: &Options) {
        let padded = |row: &Line| row.chars().into_iter().chain(std::iter::repeat(' ')).take(self.columns);
        let cells = || Cells { symbols: self.rows.iter().flat_map(padded).collect(), ..Cells::default() };
        maze.cells = (!options.meanings.is_empty()).then(cells);
    }

    pub fn cells_of(&self, symbol: char) -> impl Iterator<Item = Position> + '_ {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(move |(index, row)| row.columns_of(symbol).map(move |column| Position::new(index, column)))
    }

    /// An error at the first cell with that symbol.
    pub fn error(&self, symbol: char, message: impl Display) -> ReadError {
        match self.cells_of(symbol).next() {
            Some(at) => self.source.error_at(self.rows[at.row], at.column, message),
            None => ReadError::new(message),
        }
    }

    /// Mazes for a terminal often double every character, to make the cells square.
    pub fn is_double_width(&self, walls: &[char]) -> bool {
        let is_wall = |symbol: char| walls.contains(&symbol);
        let is_doubled =
            |row: &Line| row.chars().chunks(2).all(|pair| is_wall(pair[0]) == is_wall(pair[pair.len() - 1]));
        self.rows.len() >= 5
            && self.columns >= 10
            && self.columns.is_multiple_of(2)
            && self.counts.contains_key(&' ')
            && [0, self.columns - 1].iter().all(|&column| is_walled(&self.rows, column))
            && self.rows.iter().all(is_doubled)
            && !self.rows[0].columns_where(is_wall).eq(self.rows[1].columns_where(is_wall))
    }
}

/// Whether walls make most of the border of the lines, from one column up to another.
fn has_outer_wall(lines: &[Line], first: usize, end: usize) -> bool {
    let is_wall = |symbol| symbol != ' ' && (symbols::is_terrain(symbol) || !symbols::is_mark(symbol));
    let (rows, columns) = (lines.len(), end - first);
    let walls = || candidate::border(rows, columns).filter(|at| is_wall(lines[at.row].get(first + at.column))).count();
    rows.min(columns) >= 3 && 4 * walls() >= 3 * 2 * (rows + columns - 2)
}

/// Whether an outer wall seems to run down that column.
fn is_walled(lines: &[Line], column: usize) -> bool {
    let filled = || lines.iter().filter(|line| !line.is_empty());
    5 * filled().filter(|line| line.get(column) != ' ').count() >= 3 * filled().count()
}

/// The length that rows are judged by: the first row's, unless most differ.
fn usual_width(rows: &[Line]) -> usize {
    let mut lengths: Vec<usize> = rows.iter().map(|row| row.len()).filter(|&length| length > 0).collect();
    let (first, middle) = (lengths.first().copied().unwrap_or(0), lengths.len() / 2);
    let is_usual = 2 * lengths.iter().filter(|&&length| length == first).count() >= lengths.len();
    if is_usual { first } else { *lengths.select_nth_unstable(middle).1 }
}

/// An empty line is a row of floor, or is spacing, only if something shows it. Else it may part two mazes.
fn settle_empty_lines(
    source: &Sheet,
    rows: &mut Cow<[Line]>,
    columns: usize,
    blank_is_floor: bool,
    header: &Header,
) -> Result<(), ReadError> {
    let Some(gap) = rows.iter().position(|row| row.is_empty()) else { return Ok(()) };
    let filled = rows.iter().filter(|row| !row.is_empty()).count();
    let is_spelled_out = rows.iter().all(|row| !row.is_empty() || row.padded_len() >= columns);
    let is_spacing = rows.windows(2).all(|pair| pair[0].is_empty() || pair[1].is_empty());
    if header.states(filled) && header.allows(filled, columns) || is_spacing && !blank_is_floor {
        rows.to_mut().retain(|row| !row.is_empty());
    } else if !blank_is_floor {
        let after = rows[gap..].iter().find(|row| !row.is_empty()).unwrap_or(&rows[gap]);
        return Err(source.error_at(
            *after,
            0,
            "rows go on after an empty line: keep one maze in a file, with no gaps",
        ));
    } else if !is_spelled_out && !header.states(rows.len()) {
        let message = "is this empty line a row of floor? If so, fill it with spaces; if not, keep one maze in a file, with no gaps";
        return Err(source.error_at(rows[gap], 0, message).of(ReadErrorKind::Ambiguous));
    }
    Ok(())
}
