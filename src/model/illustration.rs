//! A reason for a no that one can see.

use super::Position;

/// The cells that show why there is no route, made by [`Solver::illustrate`](crate::Solver::illustrate).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illustration {
    pub(crate) cells: Vec<(Position, Highlight)>,
    pub(crate) caption: String,
}

/// What a cell of an [`Illustration`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Highlight {
    /// It can be reached from the start.
    Reached,
    /// A cell of the wall that parts the ends.
    Barrier,
    /// A cell that routes can use, of the same colour as 0,0 on a chessboard.
    White,
    /// One of the other colour.
    Black,
    /// A route could leave it only the way it came.
    DeadEnd,
    /// The one way between two parts of the maze, which a route cannot take twice.
    Bottleneck,
}

impl Illustration {
    /// Each highlighted cell once, row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (Position, Highlight)> + Clone + '_ {
        self.cells.iter().copied()
    }

    /// What the highlights mean, with the counts of the colours if it shows those.
    pub fn caption(&self) -> &str {
        &self.caption
    }
}

impl Highlight {
    /// Its name in lower case, such as `dead_end`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reached => "reached",
            Self::Barrier => "barrier",
            Self::White => "white",
            Self::Black => "black",
            Self::DeadEnd => "dead_end",
            Self::Bottleneck => "bottleneck",
        }
    }
}
