//! What a maze asks of walks, in terms of numbered cells.

use crate::budget::{Budget, Lease};
use crate::model::{Direction, Maze, MoveSet, Position, Route, Stop};

/// What a least walk has least of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Steps,
    Cost,
}

/// Cells are numbered row by row.
pub(super) struct Task<'a> {
    pub maze: &'a Maze,
    pub measure: Measure,
    pub budget: &'a Budget,
    /// The cells to enter in any order, ascending.
    pub required: Vec<u32>,
    /// The cells to enter in this order.
    pub ordered: Vec<u32>,
    /// The further cells whose rewards count, ascending.
    pub rewarded: Vec<u32>,
    /// The cells that are doors, and those with a key to one of them, ascending.
    pub locks: Vec<u32>,
    /// The keys that open some door.
    pub useful_keys: u64,
    /// The start, if there is just one.
    pub origin: Option<u32>,
    memory: Lease,
}

impl<'a> Task<'a> {
    pub fn new(maze: &'a Maze, measure: Measure, budget: &'a Budget) -> Result<Self, Stop> {
        let (rules, columns) = (maze.rules(), maze.columns());
        let cell = |at: Position| (at.row * columns + at.column) as u32;
        let is_scanned = rules.has_all_cells() || maze.has_keys();
        let memory = budget.reserve(if is_scanned { 8 * maze.open().count() } else { 0 })?;
        let tiles = maze.has_keys().then(|| maze.open_cells()).into_iter().flatten();
        let tiles =
            Vec::from_iter(tiles.filter(|&at| maze.tile(at).is_some_and(|tile| tile.key != 0 || tile.door.is_some())));
        let tiles = || tiles.iter().filter_map(|&at| Some((cell(at), maze.tile(at)?)));
        let useful_keys = tiles().fold(0, |keys, (_, tile)| keys | tile.door.unwrap_or(0));
        let locks = tiles().filter(|(_, tile)| tile.door.is_some() || tile.key & useful_keys != 0);

        let via = rules.via_cells().iter().map(|&at| cell(at)).collect();
        let (ordered, mut required) = if rules.is_in_order() { (via, Vec::new()) } else { (Vec::new(), via) };
        required.extend(tiles().filter(|(_, tile)| rules.has_all_keys() && tile.key != 0).map(|(cell, _)| cell));
        if rules.has_all_cells() {
            required = maze.open_cells().map(cell).collect();
        }
        required.sort_unstable();
        required.dedup();
        let (locks, origin) = (locks.map(|(cell, _)| cell).collect(), maze.fixed_start().map(cell));
        Ok(Self { maze, measure, budget, required, ordered, rewarded: Vec::new(), locks, useful_keys, origin, memory })
    }

    /// Makes the rewards of those cells count that `is_near` accepts.
    pub fn count_rewards(&mut self, is_near: impl Fn(u32) -> bool) -> Result<(), Stop> {
        self.memory.resize(16 * self.maze.open().count())?;
        let rewarded = self.maze.open_cells().filter(|&at| self.maze.reward(at) > 0).map(|at| self.cell(at));
        self.rewarded = rewarded.filter(|&cell| is_near(cell) && self.required.binary_search(&cell).is_err()).collect();
        Ok(())
    }

    pub fn cell(&self, at: Position) -> u32 {
        (at.row * self.maze.columns() + at.column) as u32
    }

    pub fn position(&self, cell: u32) -> Position {
        let columns = self.maze.columns() as u32;
        Position::new((cell / columns) as usize, (cell % columns) as usize)
    }

    /// The cells whose entering is remembered: the required ones, then the rewarded ones.
    pub fn items(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        self.required.iter().chain(&self.rewarded).copied()
    }

    /// The place of a cell among the [`items`](Self::items).
    pub fn item(&self, cell: u32) -> Option<usize> {
        let rewarded = || self.rewarded.binary_search(&cell).ok().map(|index| self.required.len() + index);
        self.required.binary_search(&cell).ok().or_else(rewarded)
    }

    pub fn starts(&self) -> impl Iterator<Item = u32> + '_ {
        let given = if self.origin.is_some() { &[] } else { self.maze.given_starts() };
        let is_free = self.origin.is_none() && given.is_empty();
        let others = given.iter().copied().chain(is_free.then(|| self.maze.open_cells()).into_iter().flatten());
        self.origin.into_iter().chain(others.map(|at| self.cell(at)))
    }

    pub fn is_start(&self, cell: u32) -> bool {
        self.origin.map_or_else(|| self.maze.may_start_on(self.position(cell)), |origin| origin == cell)
    }

    /// The goal, if there is just one.
    pub fn only_goal(&self) -> Option<u32> {
        if self.maze.rules().is_loop() { self.origin } else { self.maze.fixed_goal().map(|at| self.cell(at)) }
    }

    /// For a loop without an origin it is true of every open cell.
    pub fn is_goal(&self, cell: u32) -> bool {
        self.only_goal().map_or_else(|| self.maze.may_end_on(self.position(cell)), |goal| goal == cell)
    }

    /// Whether a walk must remember where it began.
    pub fn remembers_start(&self) -> bool {
        self.maze.rules().is_loop() && self.origin.is_none()
    }

    /// Whether a least way between two cells serves every walk, once the doors on it are open.
    pub fn has_legs(&self) -> bool {
        let rules = self.maze.rules();
        rules.moves() != MoveSet::SLIDE
            && rules.walls_to_break().unwrap_or(0) == 0
            && rules.at_cells().is_empty()
            && !self.remembers_start()
    }

    /// Whether nothing but the cell matters to how a walk can go on.
    pub fn is_memoryless(&self) -> bool {
        self.has_legs() && self.required.is_empty() && self.ordered.is_empty() && self.locks.is_empty()
    }

    /// Whether every move counts 1.
    pub fn is_unweighted(&self) -> bool {
        self.measure == Measure::Steps || !self.maze.has_costs() && self.maze.rules().moves() != MoveSet::SLIDE
    }

    /// The further cells that a move from `from` enters after `first`: none unless it is a slide.
    pub fn slide(&self, from: Position, first: Position) -> impl Iterator<Item = Position> + use<'a> {
        let maze = self.maze;
        let way = (maze.rules().moves() == MoveSet::SLIDE).then(|| Direction::between(from, first)).flatten();
        let next =
            move |at: Position| maze.neighbour(at, way?).filter(|_| !maze.tile(at).is_some_and(|tile| tile.grip));
        std::iter::successors(next(first), move |&at| next(at))
    }

    /// The route that stops on those cells, from the checker.
    pub fn certified(&self, cells: &[u32], steps: Option<u64>) -> Route {
        self.maze.certified_positions(cells.iter().map(|&cell| self.position(cell)), steps)
    }
}
