//! A route that the checker has passed.

use std::fmt;

use super::{Direction, Position};

/// Moves from the start of a maze to its goal that enter no cell twice and keep its rules. It prints as its moves: `DDRRR`.
///
/// Only [`Maze::check`](super::Maze::check) and its variants make one, so every `Route` has been checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub(super) start: Position,
    pub(super) moves: Vec<Direction>,
}

impl Route {
    /// The number of moves.
    pub fn steps(&self) -> u64 {
        self.moves.len() as u64
    }

    /// The cell where it begins.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The cell where it ends: for a loop, its start.
    pub fn end(&self) -> Position {
        self.moves().fold(self.start, Position::moved)
    }

    /// The moves, in order.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Direction> + Clone + '_ {
        self.moves.iter().copied()
    }

    /// The cells, from the start to the goal, both included. A loop has its start at both ends.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone + '_ {
        let later = self.moves().scan(self.start, |at, direction| {
            *at = at.moved(direction);
            Some(*at)
        });
        std::iter::once(self.start).chain(later)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.chunks(4096).try_for_each(|moves| f.write_str(&moves.iter().map(|m| m.letter()).collect::<String>()))
    }
}
