//! The checker's way through a maze with terrain, other moves, revisits or several ends. It works each move out from
//! the rules, and does not ask the maze for its moves as the engines do.

use super::route::Details;
use super::{Direction, Fault, Maze, MoveSet, Offset, Plane, Position, Proof, Route};

/// A move as it was given.
#[derive(Clone, Copy)]
pub(super) enum Written {
    Letter(Direction),
    To(Position),
}

/// A route, as far as it has been followed.
pub(super) struct Trace<'a> {
    maze: &'a Maze,
    revisits: bool,
    start: Position,
    at: Position,
    letters: Vec<Direction>,
    stops: Vec<Position>,
    entered: Plane,
    keys: u64,
    broken: u64,
    /// How many of the cells to pass have been met in their order.
    met: usize,
    cost: f64,
    reward: u64,
}

impl<'a> Trace<'a> {
    pub fn new(maze: &'a Maze, start: Position) -> Result<Self, Proof> {
        let revisits = maze.allows_revisits();
        let begins_anywhere = maze.rules().is_loop() && !revisits;
        if !(maze.may_start_on(start) || begins_anywhere && maze.is_open(start)) {
            let fixed = maze.fixed_start().filter(|_| !begins_anywhere);
            let is_no_start = fixed.is_none() && maze.is_open(start);
            return Err(if is_no_start {
                Proof::NoStart { at: start }
            } else {
                Proof::WrongStart { at: start, start: fixed }
            });
        }
        let (letters, stops, entered) = (Vec::new(), Vec::new(), Plane::empty(maze.rows(), maze.columns()));
        let (keys, broken, met, cost, reward) = (0, 0, 0, 0.0, 0);
        let mut trace =
            Self { maze, revisits, start, at: start, letters, stops, entered, keys, broken, met, cost, reward };
        trace.arrive(start);
        Ok(trace)
    }

    /// The start, and where the good moves end.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        std::iter::once(self.start).chain(self.stops.iter().copied())
    }

    pub fn take(&mut self, written: Written) -> Result<(), Proof> {
        let (from, index, moves) = (self.at, self.stops.len(), self.maze.rules().moves());
        let offset = match written {
            Written::Letter(direction) => direction.offset(),
            Written::To(to) => {
                let (down, right) = from.offset_to(to);
                if moves == MoveSet::SLIDE { (down.signum(), right.signum()) } else { (down, right) }
            }
        };
        let bad = |fault| match written {
            Written::Letter(direction) => Proof::BadMove { fault, index, from, direction },
            Written::To(to) => Proof::BadStep { fault, index, from, to },
        };
        let is_closed = self.maze.rules().is_loop() && index > 0 && from == self.start;
        if !self.revisits && (is_closed || Some(from) == self.maze.fixed_goal()) {
            return Err(bad(Fault::PastGoal));
        }
        if !moves.offsets().any(|allowed| allowed == offset) {
            return Err(bad(Fault::NoSuchMove));
        }
        self.enter(offset).map_err(bad)?;
        if moves == MoveSet::SLIDE {
            while !self.maze.tile(self.at).is_some_and(|tile| tile.grip) && self.enter(offset).is_ok() {}
            if matches!(written, Written::To(to) if to != self.at) {
                return Err(bad(Fault::SlidesOn));
            }
        }
        self.letters.extend(Direction::between(from, from.shifted(offset)).filter(|_| moves.has_letters()));
        self.stops.push(self.at);
        Ok(())
    }

    /// Goes on to one cell, or changes nothing.
    fn enter(&mut self, offset: Offset) -> Result<(), Fault> {
        let (maze, rules, from, to) = (self.maze, self.maze.rules(), self.at, self.at.shifted(offset));
        let is_diagonal = offset.0.abs() == offset.1.abs();
        let corner_walls = || {
            u8::from(!maze.is_open(Position::new(from.row, to.column)))
                + u8::from(!maze.is_open(Position::new(to.row, from.column)))
        };
        let is_thin_wall = |side| maze.is_open(from) && maze.is_open(to) && maze.neighbour(from, side).is_none();
        let closes = rules.is_loop() && to == self.start && self.stops.len() >= 2;
        let fault = match () {
            () if maze.tile(from).and_then(|tile| tile.arrow).is_some_and(|way| from.moved(way) != to) => Fault::Arrow,
            () if !maze.open().contains(to) => Fault::Outside,
            () if !maze.is_open(to) && self.broken >= rules.walls_to_break().unwrap_or(0) => Fault::Wall,
            () if Direction::between(from, to).is_some_and(is_thin_wall) => Fault::Wall,
            () if is_diagonal && corner_walls() > rules.most_corner_walls() => Fault::Corner,
            () if maze.tile(to).and_then(|tile| tile.door).is_some_and(|keys| keys & self.keys == 0) => Fault::Locked,
            () if !self.revisits && self.entered.get(to) && !closes => Fault::Revisit,
            () => {
                let stretch = if is_diagonal && rules.moves() == MoveSet::OCTILE { 2f64.sqrt() } else { 1.0 };
                self.cost += maze.cost(to) * stretch;
                self.broken += u64::from(!maze.is_open(to));
                self.arrive(to);
                return Ok(());
            }
        };
        Err(fault)
    }

    fn arrive(&mut self, at: Position) {
        if !self.entered.get(at) {
            self.entered.set(at, true);
            self.reward += self.maze.reward(at);
            self.keys |= self.maze.tile(at).map_or(0, |tile| tile.key);
        }
        while self.maze.rules().via_cells().get(self.met) == Some(&at) {
            self.met += 1;
        }
        self.at = at;
    }

    /// The route, unless it ends on the wrong cell or leaves one out.
    pub fn finish(self) -> Result<Route, Proof> {
        let (maze, rules, taken, at) = (self.maze, self.maze.rules(), self.stops.len(), self.at);
        let missed_time = rules.at_cells().iter().filter_map(|&(cell, wanted)| {
            let there =
                wanted.checked_sub(1).map_or(Some(&self.start), |moves| self.stops.get(usize::try_from(moves).ok()?));
            match there {
                Some(&at) if at == cell => None,
                Some(&at) => Some((wanted, Proof::WrongStep { taken: wanted as usize, at, cell, wanted })),
                None => Some((wanted, Proof::EndsEarly { taken, cell, wanted })),
            }
        });
        if let Some((_, proof)) = missed_time.min_by_key(|&(wanted, _)| wanted).filter(|_| self.revisits) {
            return Err(proof);
        }
        if !maze.may_end_on(at) {
            return Err(maze.fixed_goal().map_or(Proof::NoGoal { taken, at }, |goal| Proof::StopsShort {
                taken,
                at,
                goal,
            }));
        }
        if rules.is_loop() && (at != self.start || taken == 0 && !self.revisits) {
            return Err(Proof::OpenLoop { taken, at, start: self.start });
        }
        let is_wanted = |at| rules.has_all_cells() || maze.tile(at).is_some_and(|tile| tile.key != 0);
        let everywhere =
            (rules.has_all_cells() || rules.has_all_keys()).then(|| maze.open_cells()).into_iter().flatten();
        let mut wanted = rules.named_cells().chain(maze.fixed_start()).chain(everywhere.filter(|&at| is_wanted(at)));
        if let Some(cell) = wanted.find(|&cell| !self.entered.get(cell)) {
            return Err(Proof::MissedCell { taken, cell });
        }
        let starts = maze.given_starts();
        if let Some(&cell) = starts.first().filter(|_| !starts.iter().any(|&start| self.entered.get(start))) {
            return Err(Proof::MissedCell { taken, cell });
        }
        if let (true, Some(&cell)) = (rules.is_in_order(), rules.via_cells().get(self.met)) {
            return Err(Proof::MissedTurn { taken, cell, after: rules.via_cells()[self.met - 1] });
        }
        let has_letters = rules.moves().has_letters();
        let stops = if has_letters && rules.moves() != MoveSet::SLIDE { Vec::new() } else { self.stops };
        let details = Details { stops, has_letters, cost_bits: self.cost.to_bits(), reward: self.reward };
        let is_bare = details.stops.is_empty() && has_letters && self.cost == taken as f64 && self.reward == 0;
        Ok(Route { start: self.start, moves: self.letters, details: (!is_bare).then(|| Box::new(details)) })
    }
}
