//! A route that the checker has passed.

use std::fmt;

use super::{Direction, Position};

/// Moves from a start of a maze to a goal that keep its rules, and enter no cell twice unless those allow it.
/// It prints as its moves, `DDRRR`, or if they have no letters as its positions, `0,0 1,1`.
///
/// Only [`Maze::check`](super::Maze::check) and its variants make one, so every `Route` has been checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub(super) start: Position,
    pub(super) moves: Vec<Direction>,
    pub(super) details: Option<Box<Details>>,
}

/// What does not follow from the letters, on a maze with terrain or other moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Details {
    /// Where each move ends, unless every move is a letter that leads to the next cell.
    pub stops: Vec<Position>,
    pub has_letters: bool,
    pub cost_bits: u64,
    pub reward: u64,
}

impl Route {
    /// The number of moves.
    pub fn steps(&self) -> u64 {
        self.moves.len().max(self.stops().len()) as u64
    }

    /// What it costs to enter its cells after the first, each as often as it is entered.
    pub fn cost(&self) -> f64 {
        self.details.as_ref().map_or(self.moves.len() as f64, |details| f64::from_bits(details.cost_bits))
    }

    /// What its cells give, once each.
    pub fn reward(&self) -> u64 {
        self.details.as_ref().map_or(0, |details| details.reward)
    }

    /// The cell where it begins.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The cell where it ends: for a loop, its start.
    pub fn end(&self) -> Position {
        self.stops().last().copied().unwrap_or_else(|| self.moves().fold(self.start, Position::moved))
    }

    /// Whether it has [`moves`](Self::moves). With a move set of diagonals or jumps it has only positions.
    pub fn has_moves(&self) -> bool {
        self.details.as_ref().is_none_or(|details| details.has_letters)
    }

    /// The moves, in order, [if it has any](Self::has_moves). A slide is one move.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Direction> + Clone + '_ {
        self.moves.iter().copied()
    }

    /// The start, and the cell on which each move ends. A loop has its start at both ends.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone + '_ {
        let unit_moves = if self.stops().is_empty() { &self.moves[..] } else { &[] };
        let later = unit_moves.iter().scan(self.start, |at, &direction| {
            *at = at.moved(direction);
            Some(*at)
        });
        std::iter::once(self.start).chain(later).chain(self.stops().iter().copied())
    }

    fn stops(&self) -> &[Position] {
        self.details.as_ref().map_or(&[], |details| &details.stops)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_moves() {
            return self.start.fmt(f).and_then(|()| self.stops().iter().try_for_each(|at| write!(f, " {at}")));
        }
        self.moves.chunks(4096).try_for_each(|moves| f.write_str(&moves.iter().map(|m| m.letter()).collect::<String>()))
    }
}
