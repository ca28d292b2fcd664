//! Cells and the moves between them.

use std::fmt;

/// Rows down, and columns to the right.
pub(crate) type Offset = (isize, isize);

/// A cell: its row and column, counted from 0 at the top left. It prints as `ROW,COLUMN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

impl Position {
    /// The cell in that row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.column
    }

    /// The next cell that way. Above or left of the maze it wraps to a position that no maze contains.
    pub(crate) const fn moved(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::new(self.row.wrapping_sub(1), self.column),
            Direction::Down => Self::new(self.row.wrapping_add(1), self.column),
            Direction::Left => Self::new(self.row, self.column.wrapping_sub(1)),
            Direction::Right => Self::new(self.row, self.column.wrapping_add(1)),
        }
    }

    /// The cell that far away, which wraps as [`moved`](Self::moved) does.
    pub(crate) const fn shifted(self, (down, right): Offset) -> Self {
        Self::new(self.row.wrapping_add_signed(down), self.column.wrapping_add_signed(right))
    }

    pub(crate) const fn offset_to(self, other: Self) -> Offset {
        (other.row.wrapping_sub(self.row) as isize, other.column.wrapping_sub(self.column) as isize)
    }
}

/// From `(row, column)`.
impl From<(usize, usize)> for Position {
    fn from((row, column): (usize, usize)) -> Self {
        Self { row, column }
    }
}

/// As `(row, column)`.
impl From<Position> for (usize, usize) {
    fn from(at: Position) -> Self {
        (at.row, at.column)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// One move. It prints as `U`, `D`, `L` or `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the previous column.
    Left,
    /// To the next column.
    Right,
}

impl Direction {
    /// The four moves.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that `U`, `D`, `L` or `R` stands for, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    pub(crate) const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    pub(crate) const fn offset(self) -> Offset {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The move from one cell to a neighbour of it.
    pub(crate) fn between(from: Position, to: Position) -> Option<Self> {
        Self::ALL.into_iter().find(|&direction| from.moved(direction) == to)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, self.letter())
    }
}
