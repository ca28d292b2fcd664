//! A set of cells.

use super::{Plane, Position};

/// Some of a maze's cells, such as those that can be reached from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region(pub(crate) Plane);

impl Region {
    /// Whether that cell belongs to the region.
    pub fn contains(&self, at: Position) -> bool {
        self.0.get(at)
    }

    /// How many cells the region has.
    pub fn cells(&self) -> u64 {
        self.0.count()
    }

    /// Its cells, row by row.
    ///
    /// ```
    /// use mazewalk::{Maze, Position, Solver};
    ///
    /// let maze: Maze = "S.XD".parse()?;
    /// assert!(Solver::new().reachable(&maze)?.iter().eq([(0, 0), (0, 1)].map(Position::from)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = Position> + '_ {
        self.0.positions()
    }
}
