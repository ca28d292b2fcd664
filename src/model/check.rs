//! The checker that every route passes. It shares no code with the engines.

use std::collections::HashMap;

use super::trace::{Trace, Written};
use super::{Direction, Fault, Maze, Position, Proof, Reason, Route};

impl Maze {
    /// Follows `moves` from the start and returns them as a route, or says what is wrong with the first bad one.
    /// The route must keep the maze's rules and, with `steps`, be of that length.
    ///
    /// ```
    /// use mazewalk::{Direction::*, Maze};
    ///
    /// let maze: Maze = "SX\n.D".parse()?;
    /// assert_eq!(maze.check([Down, Right], None).unwrap().to_string(), "DR");
    /// assert_eq!(maze.check([Right, Down], None).unwrap_err().bad_move(), Some(0));
    /// # Ok::<(), mazewalk::ReadError>(())
    /// ```
    pub fn check(&self, moves: impl IntoIterator<Item = Direction>, steps: Option<u64>) -> Result<Route, Reason> {
        self.check_from(self.start(), moves, steps)
    }

    /// [`check`](Self::check) for moves that begin at `start`, as those of a route with a free start or of a loop may.
    pub fn check_from(
        &self,
        start: Position,
        moves: impl IntoIterator<Item = Direction>,
        steps: Option<u64>,
    ) -> Result<Route, Reason> {
        if self.needs_trace() {
            return Ok(self.trace(start, moves.into_iter().map(Written::Letter), steps)?);
        }
        let route = Route { start, moves: moves.into_iter().collect(), details: None };
        self.check_moves(&route).and_then(|end| self.check_whole(&route, end, steps))?;
        Ok(route)
    }

    /// [`check`](Self::check) for a route given as its cells. Those of a loop end with the first one again,
    /// and those of slides are where they stop.
    pub fn check_positions(
        &self,
        positions: impl IntoIterator<Item = Position>,
        steps: Option<u64>,
    ) -> Result<Route, Reason> {
        let mut positions = positions.into_iter();
        let mut from = positions.next().ok_or(Proof::NoCells)?;
        if self.needs_trace() {
            return Ok(self.trace(from, positions.map(Written::To), steps)?);
        }
        let mut route = Route { start: from, moves: Vec::new(), details: None };
        for to in positions {
            let Some(direction) = Direction::between(from, to) else {
                self.check_moves(&route)?;
                return Err(Proof::Jump { index: route.moves.len(), from, to }.into());
            };
            route.moves.push(direction);
            from = to;
        }
        self.check_from(route.start, route.moves, steps)
    }

    /// Whether there is more to a move than [`follow`](Self::follow) knows.
    fn needs_trace(&self) -> bool {
        self.terrain().is_some() || !self.has_four_moves() || self.rules().allows_revisits() || self.has_several_ends()
    }

    fn trace(
        &self,
        start: Position,
        mut moves: impl Iterator<Item = Written>,
        steps: Option<u64>,
    ) -> Result<Route, Proof> {
        let mut trace = Trace::new(self, start)?;
        let followed = moves.try_for_each(|written| trace.take(written));
        if !self.allows_revisits() {
            self.check_order(trace.positions())?;
        }
        let route = followed.and_then(|()| trace.finish())?;
        self.check_length(route.steps() as usize, steps).map(|()| route)
    }

    /// Finds the first bad move, or else where the moves end.
    fn check_moves(&self, route: &Route) -> Result<Position, Proof> {
        let (start, fixed) = (route.start, self.fixed_start().filter(|_| !self.rules().is_loop()));
        if !self.is_open(start) || fixed.is_some_and(|fixed| fixed != start) {
            return Err(Proof::WrongStart { at: start, start: fixed });
        }
        let (mut good, mut at) = self.follow(route);
        let closes = |direction| good >= 3 && self.neighbour(at, direction) == Some(start);
        let is_closed = self.rules().is_loop() && route.moves.get(good).copied().is_some_and(closes);
        if is_closed {
            (good, at) = (good + 1, start);
        }
        self.check_order(route.positions().take(good + 1))?;
        let Some(&direction) = route.moves.get(good) else { return Ok(at) };
        let fault = match self.neighbour(at, direction) {
            _ if is_closed || Some(at) == self.fixed_goal() => Fault::PastGoal,
            Some(_) => Fault::Revisit,
            None if self.open().contains(at.moved(direction)) => Fault::Wall,
            None => Fault::Outside,
        };
        Err(Proof::BadMove { fault, index: good, from: at, direction })
    }

    /// How many of the moves are good before the first bad one, and where those end.
    fn follow(&self, route: &Route) -> (usize, Position) {
        // Tables, since a branch on the direction would be mispredicted at every turn.
        const DOWN: [isize; 4] = [-1, 1, 0, 0];
        const ACROSS: [isize; 4] = [0, 0, -1, 1];
        let goal = self.fixed_goal().unwrap_or(Position::new(usize::MAX, usize::MAX));
        let (mut unentered, mut at) = (self.open().staggered(), route.start);
        let thin = self.thin_walls().map(|thin| [&thin.south, &thin.east]);
        unentered.set(at, false);
        for (index, &direction) in route.moves.iter().enumerate() {
            let way = direction as usize;
            let next = Position::new(at.row.wrapping_add_signed(DOWN[way]), at.column.wrapping_add_signed(ACROSS[way]));
            let first_of_both = Position::new(at.row.min(next.row), at.column.min(next.column));
            if at == goal || !unentered.take(next) || thin.is_some_and(|thin| thin[way / 2].get(first_of_both)) {
                return (index, at);
            }
            at = next;
        }
        (route.moves.len(), at)
    }

    /// Finds the first of `cells` that comes before its turn, or stands where another should.
    fn check_order(&self, cells: impl Iterator<Item = Position>) -> Result<(), Proof> {
        let rules = self.rules();
        if !rules.is_in_order() && rules.at_cells().is_empty() {
            return Ok(());
        }
        let mut by_step = rules.at_cells().to_vec();
        by_step.sort_by_key(|&(_, steps)| steps);
        let last_step: HashMap<Position, u64> = by_step.iter().copied().collect();
        let mut numbered = by_step.iter().peekable();
        let ordered = if rules.is_in_order() { rules.via_cells() } else { &[] };
        let last_turn: HashMap<Position, usize> = ordered.iter().copied().zip(0..).collect();
        let mut turn = 0;
        for (taken, at) in cells.enumerate() {
            while let Some(&(cell, wanted)) = numbered.next_if(|&&(_, steps)| steps == taken as u64) {
                if cell != at {
                    return Err(Proof::WrongStep { taken, at, cell, wanted });
                }
            }
            if let Some(&wanted) = last_step.get(&at).filter(|&&wanted| wanted != taken as u64) {
                return Err(Proof::WrongStep { taken, at, cell: at, wanted });
            }
            while ordered.get(turn) == Some(&at) {
                turn += 1;
            }
            if last_turn.get(&at).is_some_and(|&last| last >= turn) {
                return Err(Proof::OutOfOrder { taken, at, due: ordered[turn] });
            }
        }
        Ok(())
    }

    /// Finds what is wrong with good moves that end at `end`.
    fn check_whole(&self, route: &Route, end: Position, steps: Option<u64>) -> Result<(), Proof> {
        let taken = route.moves.len();
        if let Some(goal) = self.fixed_goal().filter(|&goal| goal != end) {
            return Err(Proof::StopsShort { taken, at: end, goal });
        }
        if self.rules().is_loop() && (end != route.start || taken == 0) {
            return Err(Proof::OpenLoop { taken, at: end, start: route.start });
        }
        if let Some(cell) = self.missed_cell(route) {
            return Err(Proof::MissedCell { taken, cell });
        }
        self.check_length(taken, steps)
    }

    fn check_length(&self, taken: usize, steps: Option<u64>) -> Result<(), Proof> {
        match (steps, self.rules().most_steps()) {
            (Some(wanted), _) if wanted != taken as u64 => Err(Proof::WrongLength { taken, wanted }),
            (_, Some(most)) if most < taken as u64 => Err(Proof::OverLimit { taken, most }),
            _ => Ok(()),
        }
    }

    fn missed_cell(&self, route: &Route) -> Option<Position> {
        let rules = self.rules();
        if rules.is_empty() {
            return None;
        }
        let mut unentered = self.open().clone();
        route.positions().for_each(|at| unentered.set(at, false));
        let named = rules.named_cells().chain(self.fixed_start()).find(|&cell| unentered.get(cell));
        named.or_else(|| rules.has_all_cells().then(|| unentered.positions().next()).flatten())
    }

    /// An engine's moves as a route.
    ///
    /// # Panics
    ///
    /// If they are none. That is a bug in the engine, and stopping is better than answering wrongly.
    pub(crate) fn certified(&self, moves: impl IntoIterator<Item = Direction>, steps: Option<u64>) -> Route {
        self.certified_from(self.start(), moves, steps)
    }

    /// [`certified`](Self::certified) for moves that begin at `start`.
    pub(crate) fn certified_from(
        &self,
        start: Position,
        moves: impl IntoIterator<Item = Direction>,
        steps: Option<u64>,
    ) -> Route {
        self.check_from(start, moves, steps).unwrap_or_else(engine_bug)
    }

    /// [`certified`](Self::certified) for a route given as its cells.
    pub(crate) fn certified_positions(
        &self,
        positions: impl IntoIterator<Item = Position>,
        steps: Option<u64>,
    ) -> Route {
        self.check_positions(positions, steps).unwrap_or_else(engine_bug)
    }
}

fn engine_bug(fault: Reason) -> Route {
    panic!("bug in mazewalk: an engine's route is bad: {fault}")
}
