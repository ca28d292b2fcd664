//! Where routes may begin and end.

use super::{Flaw, Maze, MazeError, Position};

impl Maze {
    /// Lets routes begin on any of `starts` and end on any of `goals`. Both must hold an open cell, or several.
    ///
    /// ```
    /// use mazewalk::{Maze, Position};
    ///
    /// let mut maze = Maze::new(1, 9)?;
    /// maze.set_several_ends(&[Position::new(0, 0), Position::new(0, 8)], &[Position::new(0, 6)])?;
    /// assert_eq!((maze.starts().len(), maze.fixed_start()), (2, None));
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn set_several_ends(&mut self, starts: &[Position], goals: &[Position]) -> Result<(), MazeError> {
        let mut ends = [starts.to_vec(), goals.to_vec()];
        for (cells, what) in ends.iter_mut().zip(["the start", "the goal"]) {
            cells.iter().try_for_each(|&at| self.require_open(what, at))?;
            cells.sort_unstable();
            cells.dedup();
        }
        let (&start, &goal) = starts.first().zip(goals.first()).ok_or(Flaw::NoEnd)?;
        self.set_ends(start, goal)?;
        self.several = ends.iter().any(|cells| cells.len() > 1).then(|| Box::new(ends));
        Ok(())
    }

    /// The cells on which routes may begin, row by row: none if the start is free.
    pub fn starts(&self) -> Vec<Position> {
        self.given_starts().to_vec()
    }

    /// The cells on which routes may end, row by row: none if the goal is free or routes are loops.
    pub fn goals(&self) -> Vec<Position> {
        if !self.rules().has_edge_goal() {
            return self.given_goals().to_vec();
        }
        let (rows, columns) = (self.rows(), self.columns());
        let rim = (0..rows).flat_map(|row| {
            let stride = if row == 0 || row == rows - 1 { 1 } else { (columns - 1).max(1) };
            (0..columns).step_by(stride).map(move |column| Position::new(row, column))
        });
        rim.filter(|&at| self.may_end_on(at)).collect()
    }

    /// Whether there are several starts or several goals, as those on the edge are. A free end is not meant.
    pub fn has_several_ends(&self) -> bool {
        self.given_starts().len() > 1 || self.given_goals().len() > 1 || self.rules().has_edge_goal()
    }

    pub(crate) fn may_start_on(&self, at: Position) -> bool {
        self.is_open(at) && (self.rules().has_free_start() || self.given_starts().binary_search(&at).is_ok())
    }

    /// For a loop it is true of every open cell.
    pub(crate) fn may_end_on(&self, at: Position) -> bool {
        let is_on_edge = || [0, self.rows() - 1].contains(&at.row) || [0, self.columns() - 1].contains(&at.column);
        self.is_open(at)
            && match self.given_goals() {
                [] if self.rules().has_edge_goal() => is_on_edge() && self.given_starts().binary_search(&at).is_err(),
                [] => true,
                goals => goals.binary_search(&at).is_ok(),
            }
    }
}
