//! A Numberlink board as the engines see it, and a solution as they give it.

use crate::model::{Direction, Numberlink, Position};

/// A set of the [`Direction`]s in which a cell has links.
pub type Sides = u8;

pub const fn side(direction: Direction) -> Sides {
    1 << direction as u8
}

/// The sides on which each cell's line leaves it, row by row.
pub type Wiring = Vec<Sides>;

pub struct Field {
    pub rows: usize,
    pub columns: usize,
    /// For each cell: whether it is no wall, where it has neighbours, and the number of its pair from 1, or 0.
    pub is_open: Vec<bool>,
    pub ways: Vec<Sides>,
    pub labels: Vec<u16>,
    pub pairs: Vec<[usize; 2]>,
}

impl Field {
    pub fn new(puzzle: &Numberlink) -> Self {
        let (floor, rows, columns) = (puzzle.floor(), puzzle.rows(), puzzle.columns());
        let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| Position::new(row, column)));
        let ways = |at| Direction::ALL.into_iter().filter(|&way| floor.neighbour(at, way).is_some()).map(side).sum();
        let pairs: Vec<[usize; 2]> =
            puzzle.pairs().map(|(_, ends)| ends.map(|at| at.row * columns + at.column)).collect();
        let mut labels = vec![0; rows * columns];
        pairs.iter().zip(1..).for_each(|(ends, label)| ends.iter().for_each(|&cell| labels[cell] = label));
        let is_open = cells().map(|at| floor.is_open(at)).collect();
        Self { rows, columns, is_open, ways: cells().map(ways).collect(), labels, pairs }
    }

    /// The next cell that way, which must be on the board.
    pub fn step(&self, cell: usize, direction: Direction) -> usize {
        match direction {
            Direction::Up => cell - self.columns,
            Direction::Down => cell + self.columns,
            Direction::Left => cell - 1,
            Direction::Right => cell + 1,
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
        let position = |(cell, _)| Position::new(cell / self.columns, cell % self.columns);
        let line = |first| std::iter::successors(Some((first, 0)), onward).take(wiring.len()).map(position).collect();
        self.pairs.iter().map(|ends| line(ends[0])).collect()
    }
}
