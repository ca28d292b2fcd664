//! A route of exactly T steps.

use super::Solver;
use super::first_checks::refute_length;
use super::scope::{Scope, scope};
use super::search::{Decision, Presolve, Search};
use crate::budget::{Budget, Halt, if_affordable};
use crate::engine::{shortest, small};
use crate::graph::{Graph, Vicinity, usable};
use crate::model::{Answer, Asked, Board, Direction, Maze, Proof, Reason};
use crate::walk;

/// The nearest lengths are looked for only in mazes of up to this many open cells, with this effort, and this far away.
const NEAREST_CELLS: u64 = 1 << 14;
const NEAREST_EFFORT: u64 = 300_000;
const NEAREST_TRIES: usize = 8;

/// A simpler reason than a complete search is looked for in mazes of up to this many open cells.
const EXPLAINED_CELLS: u64 = 1 << 20;

/// A route is first sought beside the shortest one, among this many cells for each of its steps.
const CELLS_PER_STEP: usize = 4;

impl Solver {
    /// A route of exactly `steps` steps, or why there is none.
    ///
    /// ```
    /// use mazewalk::{Answer, Maze, Solver};
    ///
    /// let maze: Maze = "S.X.\n..X.\n...D".parse()?;
    /// assert_eq!(Solver::new().exact(&maze, 7).yes().map(|route| route.steps()), Some(7));
    /// let Answer::No(reason) = Solver::new().exact(&maze, 6) else { panic!() };
    /// assert_eq!((reason.nearest_shorter(), reason.nearest_longer()), (Some(5), Some(7)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn exact(&self, maze: &Maze, steps: u64) -> Answer {
        self.answer_exact(maze, steps, true)
    }

    /// [`exact`](Self::exact) for those who will not read the reason.
    pub(crate) fn exact_in_brief(&self, maze: &Maze, steps: u64) -> Answer {
        self.answer_exact(maze, steps, false)
    }

    fn answer_exact(&self, maze: &Maze, steps: u64, with_nearest: bool) -> Answer {
        match scope(maze, Asked::Exact) {
            Ok(Scope::Walks) => return walk::exact(maze, steps, &self.limits.start()),
            Ok(Scope::Routes) if !maze.is_plain() => return self.exact_with_rules(maze, steps),
            Ok(Scope::Routes) => {}
            Err(stop) => return Answer::Unknown(stop),
        }
        let budget = self.limits.start();
        Answer::unless_stopped(|| {
            let Some(shortest) = shortest::moves(maze, &budget)? else {
                return Ok(Answer::No(Proof::Unreachable.into()));
            };
            let mut question = Exact::new(maze, &shortest, &budget);
            Ok(match question.decide(steps, u64::MAX).map_err(Halt::into_stop)? {
                Ok(moves) => Answer::Yes(maze.certified(moves, Some(steps))),
                Err(proof @ (Proof::TooShort { .. } | Proof::OneLength { .. })) => Answer::No(proof.into()),
                Err(proof) if with_nearest => Answer::No(question.explained(proof, steps)),
                Err(proof) => Answer::No(proof.into()),
            })
        })
    }
}

/// Exact-steps questions about one maze.
pub(super) struct Exact<'a> {
    maze: &'a Maze,
    shortest: &'a [Direction],
    budget: &'a Budget,
    /// No route has more steps.
    bound: u64,
}

impl<'a> Exact<'a> {
    pub fn new(maze: &'a Maze, shortest: &'a [Direction], budget: &'a Budget) -> Self {
        Self { maze, shortest, budget, bound: maze.open().count() - 1 }
    }

    /// The moves of a route, or why there is none. It gives up rather than begin a round of more than `most_effort`.
    pub fn decide(&mut self, steps: u64, most_effort: u64) -> Result<Result<Vec<Direction>, Proof>, Halt> {
        let (maze, budget, shortest) = (self.maze, self.budget, self.shortest.len() as u64);
        Ok(match (refute_length(maze, shortest, steps), Board::of(maze)) {
            (Some(proof), _) => Err(proof),
            _ if steps == shortest => Ok(self.shortest.to_vec()),
            (_, Some(board)) => small::exact(&board, steps, &mut small::Layers::new(), &mut || budget.check())?
                .map(|route| board.moves(route).collect()),
            (_, None) => self.search(steps as u32, most_effort)?,
        })
    }

    /// Searches ever larger parts of the maze, so that the work follows the steps and not the size.
    fn search(&mut self, steps: u32, most_effort: u64) -> Result<Result<Vec<Direction>, Proof>, Halt> {
        let (maze, budget, cells) = (self.maze, self.budget, self.maze.open().count());
        // A route through half of the cells could reach nearly any, so measuring their distances would not pay.
        if 2 * u64::from(steps) >= cells {
            return self.search_in(usable(maze, budget)?, steps, true, most_effort);
        }
        let near = Vicinity::within(maze, steps, budget)?;
        let room = CELLS_PER_STEP * steps as usize;
        if near.maze.open().count() > 4 * room as u64 {
            let tube = usable(&Vicinity::beside(maze, self.shortest, room, budget)?.maze, budget)?;
            if let Some(Ok(moves)) = if_affordable(self.search_in(tube, steps, false, 0))? {
                return Ok(Ok(moves));
            }
        }
        let graph = Graph::of(&near.maze, budget)?.usable_within(steps, budget)?;
        drop(near);
        let decision = self.search_in(graph, steps, false, most_effort)?;
        // What holds for the cells near enough for this length need not hold for the maze.
        Ok(decision.map_err(|_| self.simple_reason(steps).unwrap_or(Proof::Exhausted { steps: steps.into() })))
    }

    fn search_in(
        &mut self,
        graph: Option<Graph>,
        steps: u32,
        is_whole: bool,
        most_effort: u64,
    ) -> Result<Result<Vec<Direction>, Proof>, Halt> {
        let graph = graph.expect("the shortest route is in the graph");
        let presolve = Presolve::of(graph, self.shortest.iter().copied(), self.budget)?;
        let mut search = Search::new(&presolve, self.budget)?;
        let decision = Self::run(&mut search, steps, most_effort);
        if is_whole {
            self.bound = self.bound.min(search.upper_bound().into());
        }
        match decision {
            Ok(decision) => Ok(decision.map(|route| route.moves(&presolve.graph).collect())),
            Err(Halt::Stopped(stop)) => Err(stop.knowing(search.best().steps, self.bound as u32).into()),
            Err(Halt::GaveUp) => Err(Halt::GaveUp),
        }
    }

    fn run(search: &mut Search, steps: u32, most_effort: u64) -> Result<Decision, Halt> {
        if search.decision(steps).is_none() {
            search.grow_greedily(steps)?;
        }
        if let Some(decision) = search.decision(steps) {
            return Ok(decision);
        }
        for effort in search.rounds() {
            match search.decide(steps, effort)? {
                Some(decision) => return Ok(decision),
                None if effort > most_effort / 2 => break,
                None => {}
            }
        }
        Err(Halt::GaveUp)
    }

    /// A reason that linear time finds in the whole maze, unless that is large.
    fn simple_reason(&mut self, steps: u32) -> Option<Proof> {
        let maze = Some(self.maze).filter(|maze| maze.open().count() <= EXPLAINED_CELLS)?;
        let presolve =
            Presolve::of(usable(maze, self.budget).ok()??, self.shortest.iter().copied(), self.budget).ok()?;
        self.bound = self.bound.min(presolve.upper_bound.steps.into());
        presolve.excludes(steps)
    }

    /// The reason, with the nearest lengths that have a route where a little effort finds them.
    fn explained(&mut self, proof: Proof, steps: u64) -> Reason {
        let shortest = self.shortest.len() as u64;
        if shortest == 0 || self.maze.open().count() > NEAREST_CELLS {
            return proof.into();
        }
        let right_parity = |steps: u64| steps - (steps - shortest) % 2;
        let mut shorter = None;
        let mut candidate = steps;
        for _ in 0..self.tries() {
            candidate = right_parity((candidate - 1).min(self.bound));
            match self.exists(candidate) {
                Some(false) => continue,
                found => shorter = found.map(|_| candidate),
            }
            break;
        }
        let mut longer = None;
        for candidate in (right_parity(steps.min(self.bound)) + 2..).step_by(2).take(self.tries()) {
            match (candidate <= self.bound).then(|| self.exists(candidate)).flatten() {
                Some(false) => continue,
                found => longer = found.map(|_| candidate),
            }
            break;
        }
        Reason::from(proof).with_nearest(shorter, longer)
    }

    fn tries(&self) -> usize {
        if Board::of(self.maze).is_some() { 32 } else { NEAREST_TRIES }
    }

    /// A stop here loses only the hint, not the answer.
    fn exists(&mut self, steps: u64) -> Option<bool> {
        let decision = self.decide(steps, NEAREST_EFFORT).ok()?;
        Some(decision.map(|moves| self.maze.certified(moves, Some(steps))).is_ok())
    }
}
