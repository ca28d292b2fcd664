//! A maze's terrain, cell by cell, and the moves that it allows.

use std::sync::Arc;

use super::{Costs, Direction, Flaw, Maze, MazeError, MoveSet, Offset, Position, Terrain, Tile};

impl Maze {
    /// The most that a cell may cost, so that no sum overflows.
    pub const MAX_COST: f64 = 1e100;

    /// The most kinds of key.
    pub const MAX_KEYS: usize = 64;

    /// A maze from what it costs to enter each cell, row after row, `columns` to a row. Infinity is a wall.
    ///
    /// ```
    /// use mazewalk::{Direction::*, Maze};
    ///
    /// let maze = Maze::from_costs(&[1.0, f64::INFINITY, 2.5, 4.0], 2, (0, 0), (1, 1))?;
    /// assert_eq!(maze.check([Down, Right], None).unwrap().cost(), 6.5);
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn from_costs<T: Copy + Into<f64>>(
        costs: &[T],
        columns: usize,
        start: impl Into<Position>,
        goal: impl Into<Position>,
    ) -> Result<Self, MazeError> {
        let is_bad = |&cost: &T| !((0.0..=Self::MAX_COST).contains(&cost.into()) | (cost.into() == f64::INFINITY));
        let maze = Self::from_slice(costs, columns, start, goal, |&cost| cost.into() == f64::INFINITY);
        if costs.iter().fold(false, |any, cost| any | is_bad(cost)) && columns > 0 {
            let cell = costs.iter().position(is_bad).expect("one is bad");
            let at = Position::new(cell / columns, cell % columns);
            return Err(Flaw::Cost { at, bits: costs[cell].into().to_bits() }.into());
        }
        let mut maze = maze?;
        maze.terrain_mut().costs = Some(Costs::narrowest(costs));
        Ok(maze)
    }

    /// Says what every cell gives, row after row. A saved cell holds one entry, so the maze must have no other terrain.
    pub fn set_rewards(&mut self, rewards: &[u32]) -> Result<(), MazeError> {
        if rewards.len() != self.rows() * self.columns() {
            return Err(Flaw::Rewards { given: rewards.len(), rows: self.rows(), columns: self.columns() }.into());
        }
        if self.terrain().is_some_and(|terrain| !terrain.tiles.is_empty() || terrain.costs.is_some()) {
            return Err(Flaw::Mix("rewards for every cell", "other terrain").into());
        }
        self.terrain_mut().rewards = rewards.to_vec();
        Ok(())
    }

    /// What it costs to enter that cell: 1 unless the terrain says otherwise, also for a wall that is broken.
    #[inline]
    pub fn cost(&self, at: Position) -> f64 {
        self.ground(at).map_or(1.0, |(terrain, cell)| terrain.cost(cell))
    }

    /// What that cell gives when it is first entered.
    #[inline]
    pub fn reward(&self, at: Position) -> u64 {
        self.ground(at).map_or(0, |(terrain, cell)| terrain.reward(cell).into())
    }

    /// Whether cells have numbers of their own, or marks with a meaning.
    pub fn has_terrain(&self) -> bool {
        self.terrain().is_some()
    }

    /// Whether costs were given, so that a route's cost may differ from its steps.
    pub fn has_costs(&self) -> bool {
        self.rules().moves() == MoveSet::OCTILE
            || self.terrain().is_some_and(|terrain| terrain.costs.is_some())
            || self.tiles().iter().any(|tile| tile.cost.is_some())
    }

    /// Whether rewards were given.
    pub fn has_rewards(&self) -> bool {
        self.terrain().is_some_and(|terrain| !terrain.rewards.is_empty())
            || self.tiles().iter().any(|tile| tile.reward.is_some())
    }

    /// Whether routes may enter cells again: the rules say so, or slides, keys or broken walls imply it.
    pub fn allows_revisits(&self) -> bool {
        self.rules().allows_revisits() || self.has_keys()
    }

    /// Whether routes are those of a maze with only walls, one start and one goal. Costs and rewards change no route.
    pub fn is_plain(&self) -> bool {
        self.rules().is_empty() && self.has_four_moves() && !self.has_keys() && !self.has_several_ends()
    }

    /// Whether the moves are just those of [`neighbour`](Self::neighbour).
    pub(crate) fn has_four_moves(&self) -> bool {
        self.rules().moves() == MoveSet::UDLR && !self.has_arrows()
    }

    /// Whether every move between two open cells can be made the other way too.
    pub(crate) fn has_symmetric_moves(&self) -> bool {
        self.rules().moves().is_symmetric() && !self.has_arrows()
    }

    /// The meaning of the mark on that cell, if it is open and has one.
    #[inline]
    pub(crate) fn tile(&self, at: Position) -> Option<&Tile> {
        self.ground(at).and_then(|(terrain, cell)| terrain.tile(cell))
    }

    /// The open cells that one move from `at` leads to, each with the cost of that move. It keeps the move set, the
    /// corner rule, arrows and thin walls, and knows nothing of doors. Of a slide it gives only the first cell.
    pub(crate) fn moves_from(&self, at: Position) -> impl Iterator<Item = (Position, f64)> + '_ {
        self.moves_into_walls(at).filter(|&(to, _)| self.is_open(to))
    }

    /// [`moves_from`](Self::moves_from) with the moves that end on a wall, for routes that may break some.
    pub(crate) fn moves_into_walls(&self, at: Position) -> impl Iterator<Item = (Position, f64)> + '_ {
        let (moves, arrow) = (self.rules().moves(), self.tile(at).and_then(|tile| tile.arrow));
        moves.offsets().filter(move |&offset| arrow.is_none_or(|arrow| arrow.offset() == offset)).filter_map(
            move |offset| {
                let to = at.shifted(offset);
                (self.open().contains(to) && !self.is_barred(at, offset))
                    .then(|| (to, self.cost(to) * moves.stretch(offset)))
            },
        )
    }

    /// Whether a thin wall, or the walls beside a diagonal, are in the way.
    fn is_barred(&self, at: Position, (down, right): Offset) -> bool {
        if down.abs() == right.abs() {
            let walls = [(down, 0), (0, right)].into_iter().filter(|&side| !self.is_open(at.shifted(side))).count();
            return walls > self.rules().most_corner_walls().into();
        }
        let to = at.shifted((down, right));
        self.thin_walls().is_some_and(|thin| {
            Direction::between(at, to).is_some_and(|side| thin.get(at, side)) && self.is_open(at) && self.is_open(to)
        })
    }

    /// Puts that tile on a cell.
    #[cfg(test)]
    pub(crate) fn paint(&mut self, at: Position, tile: &Tile) {
        let (cells, cell) = (self.rows() * self.columns(), at.row * self.columns() + at.column);
        let terrain = self.terrain_mut();
        let index = terrain.tiles.iter().position(|known| known == tile).unwrap_or_else(|| {
            terrain.tiles.push(tile.clone());
            terrain.tiles.len() - 1
        });
        terrain.marks.resize(cells, 0);
        terrain.marks[cell] = index as u16 + 1;
    }

    fn terrain_mut(&mut self) -> &mut Terrain {
        Arc::make_mut(self.terrain.get_or_insert_default())
    }
}
