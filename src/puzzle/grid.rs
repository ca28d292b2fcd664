//! A puzzle as a person sees it: numbers, blanks and walls, and the way to reason about them.

use crate::model::Position;

/// A cell by its number, counted row by row.
pub type Cell = u16;

/// The cells of each line of a solution, in order.
pub type Solution = Vec<Vec<Cell>>;

/// The largest side of a grid that is reasoned about. Trials take time with the cube of the cells.
pub const MOST_SIDE: usize = 50;

/// What the clues mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    /// One line meets the clues in order, from 1 to the highest.
    InOrder,
    /// One line starts on the only clue, and ends anywhere.
    FreeEnd,
    /// A line joins each two equal clues.
    Pairs,
    /// Every cell gets a number, next to the one before.
    Counting { diagonals: bool },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// For each cell its number, 0 for a blank, or `None` for a wall.
    pub clues: Vec<Option<u16>>,
    /// Neighbours that a thin wall parts: the lower first, in rising order.
    pub thin_walls: Vec<[Cell; 2]>,
    /// How the clues 1, 2, ... are written, unless as these numbers.
    pub labels: Vec<String>,
}

impl Grid {
    pub fn blank(rows: usize, columns: usize) -> Self {
        Self { rows, columns, clues: vec![Some(0); rows * columns], thin_walls: Vec::new(), labels: Vec::new() }
    }

    pub fn position(&self, cell: Cell) -> Position {
        Position::new(usize::from(cell) / self.columns, usize::from(cell) % self.columns)
    }

    /// The cell at a position, if that is on the grid.
    pub fn cell(&self, at: Position) -> Option<Cell> {
        (at.row < self.rows && at.column < self.columns).then(|| (at.row * self.columns + at.column) as Cell)
    }

    /// The cell that many rows down and columns to the right.
    pub fn beside(&self, cell: Cell, [down, right]: [isize; 2]) -> Option<Cell> {
        let at = self.position(cell);
        self.cell(Position::new(at.row.wrapping_add_signed(down), at.column.wrapping_add_signed(right)))
    }

    pub fn label(&self, clue: u16) -> String {
        self.labels.get(usize::from(clue) - 1).cloned().unwrap_or_else(|| clue.to_string())
    }

    /// The cells that have a number, each after its number, row by row.
    pub fn numbered(&self) -> impl Iterator<Item = (u16, Cell)> + '_ {
        self.clues.iter().zip(0..).filter_map(|(clue, cell)| Some((clue.filter(|&clue| clue > 0)?, cell)))
    }

    /// Each two open cells that a line can pass between, the lower first, in rising order.
    pub fn links(&self, diagonals: bool) -> Vec<[Cell; 2]> {
        let (columns, mut links) = (self.columns, Vec::with_capacity(3 * self.clues.len()));
        for (row, first) in (0..self.clues.len()).step_by(columns).enumerate() {
            for column in (0..columns).filter(|column| self.clues[first + column].is_some()) {
                let (left, right, down) = (column > 0, column + 1 < columns, row + 1 < self.rows);
                let slants = down && diagonals;
                for (is_inside, offset) in
                    [(right, 1), (slants && left, columns - 1), (down, columns), (slants && right, columns + 1)]
                {
                    let link = [first + column, first + column + offset];
                    if is_inside && self.clues[link[1]].is_some() {
                        links.push(link.map(|cell| cell as Cell));
                    }
                }
            }
        }
        links.retain(|link| self.thin_walls.binary_search(link).is_err());
        links
    }

    /// What this grid shares with its turned and mirrored copies, and with no other. If the clues are only names, such
    /// a copy may have them exchanged.
    pub fn canonical(&self, clues_are_names: bool) -> Vec<u16> {
        let image = |symmetry: u8| {
            let moved = |cell: Cell| {
                let at = self.position(cell);
                let row = if symmetry & 1 == 0 { at.row } else { self.rows - 1 - at.row };
                let column = if symmetry & 2 == 0 { at.column } else { self.columns - 1 - at.column };
                (if symmetry & 4 == 0 { row * self.columns + column } else { column * self.rows + row }) as Cell
            };
            let mut image = vec![0; self.clues.len()];
            (0..).zip(&self.clues).for_each(|(cell, clue)| image[usize::from(moved(cell))] = clue.unwrap_or(u16::MAX));
            if clues_are_names {
                let names = image.clone();
                for clue in image.iter_mut().filter(|clue| (1..u16::MAX).contains(clue)) {
                    *clue = 1 + names.iter().take_while(|&name| name != clue).count() as u16;
                }
            }
            let walls = self.thin_walls.iter().map(|wall| wall.map(moved));
            let mut walls: Vec<[Cell; 2]> = walls.map(|[a, b]| [a.min(b), a.max(b)]).collect();
            walls.sort_unstable();
            image.extend(walls.as_flattened());
            image
        };
        (0..if self.rows == self.columns { 8 } else { 4 }).map(image).min().expect("there are symmetries")
    }
}
