//! The least cost to every cell.

use super::Position;

/// The least cost from a start to every cell of a maze.
#[derive(Clone, Debug, PartialEq)]
pub struct Distances {
    columns: usize,
    costs: Vec<f64>,
}

impl Distances {
    pub(crate) fn new(columns: usize, costs: Vec<f64>) -> Self {
        Self { columns, costs }
    }

    /// That of a cell: `None` for a wall, a cell on which no move ends, or a position outside the maze.
    pub fn get(&self, at: Position) -> Option<f64> {
        self.rows().nth(at.row)?.get(at.column).copied().filter(|cost| cost.is_finite())
    }

    /// The rows from the top, with infinity where [`get`](Self::get) has `None`.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f64]> + Clone {
        self.costs.chunks_exact(self.columns)
    }

    /// The [`rows`](Self::rows), one after another.
    pub fn into_vec(self) -> Vec<f64> {
        self.costs
    }
}
