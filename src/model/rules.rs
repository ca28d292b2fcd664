//! Further conditions on routes.

use super::Position;

/// Conditions that a route must keep, in any mix. Give them to a maze with [`Maze::set_rules`](super::Maze::set_rules),
/// and every question about it is then about the routes that keep them.
///
/// ```
/// use mazewalk::{Direction::*, Maze, Position, ReasonKind, Rules};
///
/// let mut maze = Maze::new(2, 2)?;
/// maze.set_rules(Rules::new().via(Position::new(1, 0)))?;
/// assert!(maze.check([Down, Right], None).is_ok());
/// assert_eq!(maze.check([Right, Down], None).unwrap_err().kind(), ReasonKind::MissedCell);
/// # Ok::<(), mazewalk::MazeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rules {
    all_cells: bool,
    via: Vec<Position>,
    in_order: bool,
    at: Vec<(Position, u64)>,
    free_start: bool,
    free_goal: bool,
    closed_loop: bool,
}

impl Rules {
    /// No rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Routes enter every open cell.
    pub fn all_cells(self) -> Self {
        Self { all_cells: true, ..self }
    }

    /// Routes enter that cell, which may be an end.
    pub fn via(mut self, cell: Position) -> Self {
        self.via.push(cell);
        self
    }

    /// Routes meet the cells of [`via`](Self::via) in the order in which they were given.
    pub fn in_order(self) -> Self {
        Self { in_order: true, ..self }
    }

    /// Routes are at that cell after that many steps.
    pub fn at(mut self, cell: Position, steps: u64) -> Self {
        self.at.push((cell, steps));
        self
    }

    /// Routes start on any open cell. A route has a direction, so with both ends free it and its reverse are two.
    pub fn free_start(self) -> Self {
        Self { free_start: true, ..self }
    }

    /// Routes end on any open cell.
    pub fn free_goal(self) -> Self {
        Self { free_goal: true, ..self }
    }

    /// Routes come back to the start after 4 steps or more, and there is no goal. A loop is one, whichever way and from
    /// wherever it is walked. With [`free_start`](Self::free_start), loops lie anywhere.
    pub fn closed_loop(self) -> Self {
        Self { closed_loop: true, ..self }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether routes enter every open cell.
    pub fn has_all_cells(&self) -> bool {
        self.all_cells
    }

    /// The cells that routes enter, as they were given.
    pub fn via_cells(&self) -> &[Position] {
        &self.via
    }

    /// Whether routes meet the [`via_cells`](Self::via_cells) in that order.
    pub fn is_in_order(&self) -> bool {
        self.in_order
    }

    /// The cells that routes are at after a given number of steps, each with that number.
    pub fn at_cells(&self) -> &[(Position, u64)] {
        &self.at
    }

    /// Whether routes start anywhere.
    pub fn has_free_start(&self) -> bool {
        self.free_start
    }

    /// Whether routes end anywhere.
    pub fn has_free_goal(&self) -> bool {
        self.free_goal
    }

    /// Whether routes are loops.
    pub fn is_loop(&self) -> bool {
        self.closed_loop
    }

    /// Whether routes end on one given cell.
    pub(crate) fn needs_goal(&self) -> bool {
        !self.free_goal && !self.closed_loop
    }

    /// The cells that `via` and `at` name.
    pub(crate) fn named_cells(&self) -> impl Iterator<Item = Position> + '_ {
        self.via.iter().copied().chain(self.at.iter().map(|&(cell, _)| cell))
    }

    /// The same rules for a maze whose cells have been moved.
    pub(crate) fn moved(&self, to: impl Fn(Position) -> Position) -> Self {
        let via = self.via.iter().map(|&cell| to(cell)).collect();
        Self { via, at: self.at.iter().map(|&(cell, steps)| (to(cell), steps)).collect(), ..*self }
    }
}
