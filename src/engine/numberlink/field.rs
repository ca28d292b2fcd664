//! A Numberlink board as the engines see it, and a solution as they give it.

use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::model::{Numberlink, Position};

/// A set of the [`Direction`]s in which a cell has links.
pub type Sides = u8;

pub const fn side(direction: Direction) -> Sides {
    1 << direction as u8
}

/// The sides on which each cell's line leaves it, row by row.
pub type Wiring = Vec<Sides>;

/// A wide board is transposed, so that rows are no longer than columns.
pub struct Field {
    pub rows: usize,
    pub columns: usize,
    /// For each cell: whether it is no wall, where it has neighbours, and the number of its pair from 1, or 0.
    pub is_open: Vec<bool>,
    pub ways: Vec<Sides>,
    pub labels: Vec<u16>,
    pub pairs: Vec<[usize; 2]>,
    is_transposed: bool,
}

impl Field {
    pub fn new(puzzle: &Numberlink) -> Self {
        let (rows, columns) = (puzzle.rows().max(puzzle.columns()), puzzle.rows().min(puzzle.columns()));
        let (cells, is_transposed) = (rows * columns, rows != puzzle.rows());
        let cell =
            |at: Position| if is_transposed { at.column * columns + at.row } else { at.row * columns + at.column };
        let pairs: Vec<[usize; 2]> = puzzle.pairs().map(|(_, ends)| ends.map(cell)).collect();
        let (mut is_open, mut ways, mut labels) = (vec![false; cells], vec![0; cells], vec![0; cells]);
        pairs.iter().zip(1..).for_each(|(ends, label)| ends.iter().for_each(|&cell| labels[cell] = label));
        let turned = if is_transposed { [Left, Right, Up, Down] } else { [Up, Down, Left, Right] };
        for at in puzzle.floor().open_cells() {
            let has = |&(way, _): &(Direction, _)| puzzle.floor().neighbour(at, way).is_some();
            ways[cell(at)] =
                [Up, Down, Left, Right].into_iter().zip(turned.map(side)).filter(has).map(|way| way.1).sum();
            is_open[cell(at)] = true;
        }
        Self { rows, columns, is_open, ways, labels, pairs, is_transposed }
    }

    /// Where a cell is on the puzzle's own board.
    fn position(&self, cell: usize) -> Position {
        let (row, column) = (cell / self.columns, cell % self.columns);
        if self.is_transposed { Position::new(column, row) } else { Position::new(row, column) }
    }

    /// The next cell that way, which must be on the board.
    pub fn step(&self, cell: usize, direction: Direction) -> usize {
        match direction {
            Up => cell - self.columns,
            Down => cell + self.columns,
            Left => cell - 1,
            Right => cell + 1,
        }
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = (Direction, usize)> + '_ {
        let ways = Direction::ALL.into_iter().filter(move |&way| self.ways[cell] & side(way) != 0);
        ways.map(move |way| (way, self.step(cell, way)))
    }

    /// Draws the link from a cell that way, or takes it away.
    pub fn toggle(&self, wiring: &mut Wiring, cell: usize, direction: Direction) {
        wiring[cell] ^= side(direction);
        wiring[self.step(cell, direction)] ^= side(direction.opposite());
    }

    pub fn is_filled(&self, wiring: &Wiring) -> bool {
        wiring.iter().zip(&self.is_open).all(|(&sides, &is_open)| sides != 0 || !is_open)
    }

    /// The cells of each pair's line, from its first end.
    pub fn lines(&self, wiring: &Wiring) -> Vec<Vec<Position>> {
        let onward = |&(cell, back): &(usize, Sides)| {
            let (way, next) = self.neighbours(cell).find(|&(way, _)| wiring[cell] & !back & side(way) != 0)?;
            Some((next, side(way.opposite())))
        };
        let position = |(cell, _)| self.position(cell);
        let line = |first| std::iter::successors(Some((first, 0)), onward).take(wiring.len()).map(position).collect();
        self.pairs.iter().map(|ends| line(ends[0])).collect()
    }
}
