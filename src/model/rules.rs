//! Further conditions on routes.

use super::{Flaw, MoveSet, Position};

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
    edge_goal: bool,
    moves: MoveSet,
    corner_walls: Option<u8>,
    max_steps: Option<u64>,
    revisit: bool,
    all_keys: bool,
    break_walls: Option<u64>,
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
        Self { free_goal: true, edge_goal: false, ..self }
    }

    /// Routes end on the maze's own goals.
    pub(crate) fn given_goal(self) -> Self {
        Self { free_goal: false, edge_goal: false, ..self }
    }

    /// Routes end on any open cell on the maze's edge that is not a start.
    pub fn edge_goal(self) -> Self {
        Self { edge_goal: true, free_goal: false, ..self }
    }

    /// Routes come back to the start after 4 steps or more, and there is no goal. A loop is one, whichever way and from
    /// wherever it is walked. With [`free_start`](Self::free_start), loops lie anywhere.
    ///
    /// With diagonals 3 steps are enough. With [`revisit`](Self::revisit) it only means that the goal is the start.
    pub fn closed_loop(self) -> Self {
        Self { closed_loop: true, ..self }
    }

    /// Routes are made of these moves.
    pub fn move_set(self, moves: MoveSet) -> Self {
        Self { moves, ..self }
    }

    /// Of the two cells beside a diagonal move, at most so many are walls: 0, 1 or 2.
    pub fn corner_walls(self, most: u8) -> Self {
        Self { corner_walls: Some(most), ..self }
    }

    /// Routes have at most that many steps.
    pub fn max_steps(self, steps: u64) -> Self {
        Self { max_steps: Some(steps), ..self }
    }

    /// Routes may enter cells again, the goal too.
    pub fn revisit(self) -> Self {
        Self { revisit: true, ..self }
    }

    /// Routes enter every cell that holds a key.
    pub fn all_keys(self) -> Self {
        Self { all_keys: true, ..self }
    }

    /// Routes may enter walls that many times in all, at a cost of 1, and may enter cells again. They still end on an
    /// open cell, and thin walls do not break.
    pub fn break_walls(self, times: u64) -> Self {
        Self { break_walls: Some(times), ..self }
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

    /// Whether routes end anywhere on the edge.
    pub fn has_edge_goal(&self) -> bool {
        self.edge_goal
    }

    /// The moves that routes are made of.
    pub fn moves(&self) -> MoveSet {
        self.moves
    }

    /// The most walls beside a diagonal move: as given, or else 0 for [`MoveSet::OCTILE`] and otherwise 2.
    pub fn most_corner_walls(&self) -> u8 {
        self.corner_walls.unwrap_or(if self.moves == MoveSet::OCTILE { 0 } else { 2 })
    }

    /// The most steps of a route, if they are limited.
    pub fn most_steps(&self) -> Option<u64> {
        self.max_steps
    }

    /// Whether routes may enter cells again, as slides and broken walls imply. So do a maze's keys.
    pub fn allows_revisits(&self) -> bool {
        self.revisit || self.moves == MoveSet::SLIDE || self.break_walls.is_some()
    }

    /// Whether routes enter every key.
    pub fn has_all_keys(&self) -> bool {
        self.all_keys
    }

    /// How often routes may enter a wall, if that was given.
    pub fn walls_to_break(&self) -> Option<u64> {
        self.break_walls
    }

    /// Whether [`revisit`](Self::revisit) itself was given.
    pub fn has_revisit(&self) -> bool {
        self.revisit
    }

    /// The value of [`corner_walls`](Self::corner_walls), if that was given.
    pub fn given_corner_walls(&self) -> Option<u8> {
        self.corner_walls
    }

    /// Whether routes end on cells that the maze names.
    pub(crate) fn needs_goal(&self) -> bool {
        !self.free_goal && !self.closed_loop && !self.edge_goal
    }

    /// Whether routes must enter some cell besides their ends, or come back.
    pub(crate) fn asks_for_cells(&self) -> bool {
        self.all_cells || self.all_keys || self.closed_loop || self.named_cells().next().is_some()
    }

    /// Finds a mix that is excluded, or has no meaning, in any maze.
    pub(super) fn check_mix(&self) -> Result<(), Flaw> {
        let is_directed = self.free_goal || self.edge_goal || self.in_order || !self.at.is_empty();
        match self.corner_walls {
            _ if self.closed_loop && is_directed => Err(Flaw::DirectedLoop),
            Some(3..) => Err(Flaw::CornerWalls),
            Some(_) if !self.moves.has_diagonals() => {
                Err(Flaw::Needs("`corner-walls`", "the move set `king` or `octile`"))
            }
            _ if self.moves == MoveSet::SLIDE && self.break_walls.is_some() => {
                Err(Flaw::Mix("the move set `slide`", "`break`"))
            }
            _ => Ok(()),
        }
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
