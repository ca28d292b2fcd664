//! Measures straight corridors, which a search can leap over.

use crate::model::{Direction, Maze, Plane, Position};

/// How many cells in a row, from the neighbour of `from` on that side, can be entered straight on, are not `stop`, and
/// lead nowhere to the left or right.
#[inline(always)]
pub(super) fn length(maze: &Maze, from: Position, direction: Direction, stop: Position) -> usize {
    let to_stop = match direction {
        Direction::Up if stop.column == from.column => from.row.checked_sub(stop.row + 1),
        Direction::Down if stop.column == from.column => stop.row.checked_sub(from.row + 1),
        Direction::Left if stop.row == from.row => from.column.checked_sub(stop.column + 1),
        Direction::Right if stop.row == from.row => stop.column.checked_sub(from.column + 1),
        _ => None,
    };
    let length = match direction {
        Direction::Up => (0..from.row).rev().take_while(|&row| is_upright(maze, row, from.column, row)).count(),
        Direction::Down => {
            (from.row + 1..maze.rows()).take_while(|&row| is_upright(maze, row, from.column, row - 1)).count()
        }
        Direction::Left => leftward(maze, from),
        Direction::Right => rightward(maze, from),
    };
    length.min(to_stop.unwrap_or(usize::MAX))
}

/// Whether the cell is open, shut on both sides, and entered through the south side of the cell in row `through`.
#[inline(always)]
fn is_upright(maze: &Maze, row: usize, column: usize, through: usize) -> bool {
    let (at, open) = (Position::new(row, column), maze.open());
    let is_shut = |side| !open.get(at.moved(side)) || maze.thin_walls().is_some_and(|thin| thin.get(at, side));
    let is_barred = maze.thin_walls().is_some_and(|thin| thin.south.get(Position::new(through, column)));
    open.get(at) && !is_barred && is_shut(Direction::Left) && is_shut(Direction::Right)
}

/// For a word of a row: its open cells that lead neither up nor down, and its thin walls to the east.
#[inline(always)]
fn level(maze: &Maze, row: usize, word: usize) -> (u64, u64) {
    let bits = |plane: &Plane, row: usize| if row < plane.rows() { plane.row(row)[word] } else { 0 };
    let (above, open) = (row.wrapping_sub(1), maze.open());
    let thin = maze.thin_walls().map(|thin| [bits(&thin.south, above), bits(&thin.south, row), bits(&thin.east, row)]);
    let [north, south, east] = thin.unwrap_or_default();
    (bits(open, row) & !(bits(open, above) & !north) & !(bits(open, row + 1) & !south), east)
}

#[inline(always)]
fn leftward(maze: &Maze, from: Position) -> usize {
    let mut end = from.column;
    while end > 0 {
        let (plain, east) = level(maze, from.row, (end - 1) / 64);
        let in_word = (end - 1) % 64 + 1;
        let run = ((plain & !east) << (64 - in_word)).leading_ones() as usize;
        end -= run;
        if run < in_word {
            break;
        }
    }
    from.column - end
}

#[inline(always)]
fn rightward(maze: &Maze, from: Position) -> usize {
    let mut next = from.column + 1;
    while next < maze.columns() && maze.neighbour(Position::new(from.row, next - 1), Direction::Right).is_some() {
        let (plain, east) = level(maze, from.row, next / 64);
        let run = (plain >> (next % 64) & !(east >> (next % 64) << 1)).trailing_ones() as usize;
        next += run;
        if run == 0 {
            break;
        }
    }
    next - from.column - 1
}
