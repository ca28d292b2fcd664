//! Wall drawings: thin walls of `+--+`, `o---o`, `|_` or box-drawing characters around cells.

mod bare;
mod lattice;
mod signs;
mod strokes;

use std::collections::BTreeMap;
use std::ops::Range;

use self::bare::Bare;
use self::lattice::Lattice;
use self::strokes::{has_arm, is_joint, is_level, is_stroke, is_upright};
use super::bits::is_set;
use super::candidate::{Candidate, Cells};
use super::error::ReadError;
use super::matrix;
use super::settings::{Format, Options};
use super::sheet::Line;
use super::symbols::{self, Counts, Marks, Named, subject};
use super::{legend, stated};
use crate::model::{Direction, Maze, Plane, Position, ThinWalls};

/// Dots and arrows that decorate the floor.
const DECORATION: &str = ".·•*o^v<>←↑→↓⇦⇧⇨⇩➡";
/// More of one symbol than this are not remembered, as they can be neither one start nor sensible goals.
const MOST_OF_A_SYMBOL: usize = 1 << 16;

pub(super) fn propose(lines: &[Line], options: &Options) -> Result<Vec<Candidate>, ReadError> {
    let strokes_are_cells = options.walls.as_deref().is_some_and(|walls| walls.chars().any(is_upright));
    if strokes_are_cells && options.format != Some(Format::Drawing) {
        return Ok(Vec::new());
    }
    let Some(drawn) = Lattice::find(lines)? else { return Ok(Vec::new()) };
    let tracer = Tracer::of(drawn, options)?;
    let (rows, columns) = (tracer.open.rows(), tracer.open.columns());
    let signs = signs::around(lines, &tracer.lattice, &tracer.openings);
    let mut found = Candidate { lines: drawn[0].number..=drawn[drawn.len() - 1].number, ..tracer.finish()? };
    let Candidate { starts, goals, marked_by, openings, .. } = &mut found;
    if let (Some((start, goal)), true) = (signs, starts.is_empty() && goals.is_empty()) {
        (*starts, *goals) = (vec![start], vec![goal]);
        marked_by.fill("the names beside the openings".to_owned());
    } else if openings.as_ref().is_some_and(|openings| openings.len() != 2) {
        let stated = signs::further_numbers(lines, drawn, rows, columns).map(stated::error);
        found.unread_ends = found.unread_ends.or(stated);
    }
    Ok(vec![found])
}

/// A drawing with a line of text in each cell, as numbered puzzles are drawn.
pub(super) struct Boxes {
    /// The number of each row's line, and the characters of each column.
    pub rows: Vec<u32>,
    pub columns: Vec<Range<usize>>,
    /// With a line on every side of every cell it is a ruled table, which has no walls.
    pub thin: Option<ThinWalls>,
}

pub(super) fn boxes(lines: &[Line], options: &Options) -> Result<Option<Boxes>, ReadError> {
    let is_corner = |character| character == '+' || is_joint(character);
    let Some(drawn) = Lattice::find(lines)?.filter(|drawn| drawn[0].has(is_corner)) else { return Ok(None) };
    let Tracer { lattice: Lattice { across, down, .. }, thin, has_passage, contents, .. } = Tracer::of(drawn, options)?;
    if down.pitch != 2 {
        return Err(drawn[0].error(0, "a drawing has a line of corners above and below each row of cells"));
    }
    let is_astray =
        |at: &&Content| at.line.is_multiple_of(2) || (at.column - across.first).is_multiple_of(across.pitch);
    if let Some(at) = contents.values().flatten().find(is_astray) {
        return Err(drawn[at.line].error(at.column, "this stands on the line between two cells"));
    }
    Ok(Some(Boxes {
        rows: drawn.iter().skip(1).step_by(2).map(|line| line.number).collect(),
        columns: (0..across.cells).map(|cell| across.line(cell) + 1..across.line(cell + 1)).collect(),
        thin: has_passage.then_some(thin),
    }))
}

/// A character that is no stroke: where it is written, and its cell, unless it lies between two.
#[derive(Clone, Copy)]
struct Content {
    line: usize,
    column: usize,
    cell: Option<Position>,
}

struct Tracer<'a> {
    lattice: Lattice<'a>,
    options: &'a Options,
    open: Plane,
    thin: ThinWalls,
    /// The cell behind each gap in the outer wall, and the side that the gap is on.
    openings: Vec<(Position, Direction)>,
    has_passage: bool,
    contents: BTreeMap<char, Vec<Content>>,
    cells: Option<Cells>,
}

impl<'a> Tracer<'a> {
    fn of(drawn: &'a [Line<'a>], options: &'a Options) -> Result<Self, ReadError> {
        let lattice = Lattice::fit(drawn)?;
        let (rows, columns) = (lattice.down.cells, lattice.across.cells);
        Maze::check_size(rows as u64, columns as u64)?;
        // Lines may be short, so a little text could otherwise claim a vast maze.
        if rows * columns > 64 * drawn.iter().map(|line| line.len()).sum::<usize>() {
            return Err(drawn[0].error(0, "the lines of this drawing are far shorter than it is wide"));
        }
        let mut tracer = Self {
            lattice,
            options,
            open: Plane::full(rows, columns),
            thin: ThinWalls::none(rows, columns),
            openings: Vec::new(),
            has_passage: false,
            contents: BTreeMap::new(),
            cells: (!options.meanings.is_empty())
                .then(|| Cells { symbols: vec!['.'; rows * columns], ..Cells::default() }),
        };
        tracer.trace()?;
        Ok(tracer)
    }

    fn trace(&mut self) -> Result<(), ReadError> {
        let Lattice { lines, across, down, is_underscored } = self.lattice;
        let spelled = |index: usize| {
            let mut chars = lines[index].chars();
            chars.resize(across.line(across.cells) + 1, ' ');
            chars
        };
        let bare = Bare::new(self.lattice);
        for row in 0..=down.cells {
            match bare.level_walls(row) {
                Some(walls) => {
                    (0..across.cells).for_each(|at| self.level(row, at, is_set(&walls, across.line(at) + 1)))
                }
                None => self.level_walls(row, &spelled(down.line(row)))?,
            }
            if row == down.cells {
                break;
            }
            if let Some(walls) = bare.upright_walls(row) {
                (0..=across.cells).for_each(|at| self.upright(row, at, is_set(&walls, across.line(at))));
                continue;
            }
            let band: Vec<Vec<char>> = (down.line(row)..=down.line(row + 1)).map(spelled).collect();
            let inner = &band[1..down.pitch + usize::from(is_underscored)];
            for column in 0..=across.cells {
                self.upright_wall(row, column, &band, inner)?;
            }
            for column in 0..across.cells {
                self.cell(Position::new(row, column), inner);
            }
        }
        Ok(())
    }

    /// The walls above the cells of `row`, which may be one past the last.
    fn level_walls(&mut self, row: usize, chars: &[char]) -> Result<(), ReadError> {
        let Lattice { lines, across, down, is_underscored } = self.lattice;
        let line = down.line(row);
        for column in 0..across.cells {
            let first = across.line(column) + 1;
            let slot = &chars[first..first + across.pitch - 1];
            let strokes = slot.iter().filter(|&&character| is_level(character)).count();
            let at = Position::new(row.min(down.cells - 1), column);
            let is_outer = row == 0 || row == down.cells;
            if strokes > 0 && slot.contains(&' ') && !is_centred(slot) {
                return Err(lines[line].error(first, "this wall covers only a part of a cell's side"));
            }
            let holds_cells = is_underscored && row > 0;
            if holds_cells && !is_outer && strokes == 0 && !slot.contains(&' ') {
                return Err(
                    lines[line].error(first, format_args!("{} hides whether a wall is under it", Named(slot[0])))
                );
            }
            for (offset, &character) in slot.iter().enumerate().filter(|_| !holds_cells && strokes < slot.len()) {
                self.remember(character, line, first + offset, is_outer.then_some(at));
            }
            self.level(row, column, strokes > 0);
        }
        Ok(())
    }

    /// The wall on the left of a cell, whose column may be one past the last.
    fn upright_wall(
        &mut self,
        row: usize,
        column: usize,
        band: &[Vec<char>],
        inner: &[Vec<char>],
    ) -> Result<(), ReadError> {
        let Lattice { lines, across, down, is_underscored } = self.lattice;
        let (x, line) = (across.line(column), down.line(row) + 1);
        let at = Position::new(row, column.min(across.cells - 1));
        let is_outer = column == 0 || column == across.cells;
        // Where no line lies between those of the lattice, the arms of the joints are the walls.
        let (drawn, whole) = match inner.len() {
            0 => {
                (usize::from(has_arm(band[0][x], Direction::Down)) + usize::from(has_arm(band[1][x], Direction::Up)), 2)
            }
            lines => (inner.iter().filter(|chars| is_upright(chars[x])).count(), lines),
        };
        if drawn != 0 && drawn != whole {
            return Err(lines[line].error(x, "this wall covers only a part of a cell's side"));
        }
        for (offset, chars) in
            inner.iter().enumerate().filter(|(_, chars)| drawn == 0 && !(is_underscored && chars[x] == '.'))
        {
            self.remember(chars[x], line + offset, x, is_outer.then_some(at));
        }
        self.upright(row, column, drawn > 0);
        Ok(())
    }

    /// Records what is above a cell, whose row may be one past the last.
    #[inline(always)]
    fn level(&mut self, row: usize, column: usize, is_wall: bool) {
        if row == self.open.rows() {
            return self.side(Position::new(row - 1, column), Direction::Down, true, is_wall);
        }
        self.side(Position::new(row, column), Direction::Up, row == 0, is_wall);
    }

    /// Records what is left of a cell, whose column may be one past the last.
    #[inline(always)]
    fn upright(&mut self, row: usize, column: usize, is_wall: bool) {
        if column == self.open.columns() {
            return self.side(Position::new(row, column - 1), Direction::Right, true, is_wall);
        }
        self.side(Position::new(row, column), Direction::Left, column == 0, is_wall);
    }

    #[inline(always)]
    fn side(&mut self, at: Position, side: Direction, is_outer: bool, is_wall: bool) {
        if !is_outer {
            self.thin.set(at, side, is_wall);
            self.has_passage |= !is_wall;
        } else if !is_wall {
            self.openings.push((at, side));
        }
    }

    fn cell(&mut self, at: Position, inner: &[Vec<char>]) {
        let Lattice { across, down, .. } = self.lattice;
        let columns = across.line(at.column) + 1..across.line(at.column + 1);
        let characters = || inner.iter().flat_map(|chars| &chars[columns.clone()]).copied();
        if characters().all(|character| character == ' ') {
            return;
        }
        if let Some(cells) = &mut self.cells {
            let entry: Vec<char> = characters().filter(|&character| character != ' ').collect();
            let is_counted = |symbol| self.options.meanings.numbers.is_some() && symbols::is_number(symbol);
            let is_named = |symbol| self.options.meanings.tiles.iter().any(|tile| tile.mark.chars().eq([symbol]));
            let whole = matrix::symbol(&entry, self.options)
                .filter(|&symbol| is_counted(symbol) || symbols::is_named_entry(symbol));
            if let Some(symbol) = whole.or_else(|| entry.iter().copied().find(|&symbol| is_named(symbol))) {
                cells.symbols[at.row * across.cells + at.column] = symbol;
                cells.other_numbers.extend(matrix::other_number(&entry, symbol, self.options));
                self.open.set(at, symbol != symbols::INFINITY && !self.options.is_wall(symbol));
                if whole.is_some() || entry.iter().all(|&other| other == symbol) && !self.options.names_end(symbol) {
                    return;
                }
            }
        }
        let is_filled =
            characters().all(symbols::is_wall) && (columns.len() > 1 || !characters().all(|c| c.is_ascii()));
        if is_filled || characters().any(|character| self.options.is_wall(character) && !is_stroke(character)) {
            return self.open.set(at, false);
        }
        for (offset, chars) in inner.iter().enumerate() {
            columns.clone().for_each(|x| self.remember(chars[x], down.line(at.row) + 1 + offset, x, Some(at)));
        }
    }

    #[inline]
    fn remember(&mut self, character: char, line: usize, column: usize, cell: Option<Position>) {
        if character != ' ' && !is_level(character) {
            let places = self.contents.entry(character).or_default();
            if places.len() < MOST_OF_A_SYMBOL {
                places.push(Content { line, column, cell });
            }
        }
    }

    fn finish(self) -> Result<Candidate, ReadError> {
        let Self { lattice, options, open, thin, openings, has_passage, contents, cells } = self;
        let error = |content: &Content, message: String| lattice.lines[content.line].error(content.column, message);
        let mut strangers: Counts = contents.iter().map(|(&symbol, places)| (symbol, places.len())).collect();
        let named = options.marks_among(&strangers);
        strangers = options.unnamed(&strangers);
        let may_pair = named.is_empty() && !Marks::among(&strangers).is_pair() && openings.is_empty() && has_passage;
        let marks = Marks::lone_pair(&strangers).filter(|_| may_pair).unwrap_or(named).completed(&mut strangers);
        let openings = openings.into_iter().map(|(at, _)| at).collect();
        let others: Vec<char> = strangers.keys().copied().collect();
        if !has_passage && options.format.is_none() && (marks.is_empty() || !others.is_empty()) {
            return Err(lattice.lines[0].error(0, "this is a table, not a maze: every cell is walled in"));
        }
        let mut found = Candidate {
            thin: Some(thin),
            cells,
            openings: Some(openings),
            marked_by: marks.in_words(),
            ..Candidate::new(Format::Drawing, open)
        };
        for (&symbol, places) in &contents {
            if marks.contains(symbol) {
                for content in places {
                    let cell = content.cell.filter(|_| places.len() < MOST_OF_A_SYMBOL);
                    let cell = cell.ok_or_else(|| error(content, format!("{} marks no one cell", Named(symbol))))?;
                    found.mark(marks, symbol, cell, |message| error(content, message))?;
                }
            } else if !strangers.contains_key(&symbol)
                || matches!(places[..], [Content { cell: Some(at), .. }] if options.is_end(at))
            {
                continue;
            } else if !DECORATION.contains(symbol) && options.walls.is_none() {
                return Err(legend::unknown(symbol, &strangers, marks, |message| error(&places[0], message)));
            } else if places.len() == 1 && found.openings.as_ref().is_some_and(|openings| openings.len() != 2) {
                found.unread_ends =
                    Some(legend::may_mark_end(symbol, &strangers, marks, |message| error(&places[0], message)));
            }
        }
        found.notes.extend((!others.is_empty()).then(|| format!("{} floor", subject(&others))));
        Ok(found)
    }
}

/// Some draw a level wall as ` - `, with a blank on either side.
fn is_centred(slot: &[char]) -> bool {
    matches!(slot, [' ', middle @ .., ' '] if middle.iter().all(|&character| is_level(character)))
}
