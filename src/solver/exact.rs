//! A route of exactly T steps.

use std::borrow::Cow;

use super::Solver;
use super::portfolio::Portfolio;
use super::scope::{Scope, scope};
use crate::budget::{Budget, Halt, if_affordable};
use crate::engine::legs::{Legs, legs};
use crate::engine::{Aim, small};
use crate::graph::Window;
use crate::instance::{Measure, Vicinity};
use crate::model::{Answer, Asked, Board, Conflict, Maze, Proof, Reason, Route};
use crate::presolve::Presolved;
use crate::walk;

/// The nearest lengths are looked for only in mazes of up to this many open cells, with this effort, and this far away.
const NEAREST_CELLS: u64 = 1 << 14;
const NEAREST_EFFORT: u64 = 7_500_000;
const NEAREST_TRIES: usize = 8;

/// A simpler reason than a complete search is looked for in mazes of up to this many open cells.
const EXPLAINED_CELLS: u64 = 1 << 20;

/// A route is first sought beside a short one, among this many cells for each of its steps.
const CELLS_PER_STEP: u64 = 4;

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
        let budget = self.limits.start();
        Answer::unless_stopped(|| {
            if scope(maze, Asked::Exact)? == Scope::Walks {
                return Ok(walk::exact(maze, steps, &budget));
            }
            let Some(legs) = legs(maze, &budget)? else { return Ok(Answer::No(Proof::Unreachable.into())) };
            let mut question = Exact::new(maze, legs, &budget);
            Ok(match question.decide(steps, u64::MAX).map_err(Halt::into_stop)? {
                Ok(route) => Answer::Yes(route),
                Err(proof @ (Proof::TooShort { .. } | Proof::OneLength { .. })) => Answer::No(proof.into()),
                Err(proof) if with_nearest && maze.is_plain() => Answer::No(question.explained(proof, steps)),
                Err(proof) => Answer::No(proof.into()),
            })
        })
    }
}

/// Why no route of a maze without rules has that many `steps`, where its `shortest` route alone tells.
pub(super) fn refute_length(maze: &Maze, shortest: u64, steps: u64) -> Option<Proof> {
    // A route ends on reaching the goal, so if that is the start it has one cell.
    let cells = if shortest == 0 { 1 } else { maze.open().count() };
    match () {
        () if steps < shortest => Some(Proof::TooShort { shortest }),
        () if steps >= cells => Some(Proof::TooFewCells { cells }),
        () if steps % 2 != shortest % 2 => Some(Proof::Residue { modulus: 2, remainder: shortest % 2 }),
        () => None,
    }
}

/// A reason that linear time finds in the whole maze, unless that is large, why no route has those `steps`; and a bound
/// on all steps.
pub(super) fn simple_reason(maze: &Maze, steps: u64, budget: &Budget) -> (Proof, u64) {
    let of = |mut whole: Portfolio| {
        let least = whole.presolved.tours(budget).map_or(0, |tours| tours.least);
        whole.ledger.refute(Window::below(least), Proof::NoRoute);
        (whole.ledger.refutation(steps).unwrap_or(Proof::Exhausted { steps }), whole.ledger.possible().most)
    };
    let whole = (maze.open().count() <= EXPLAINED_CELLS).then(|| Portfolio::of(maze, Measure::Steps, budget).ok());
    whole.flatten().map_or((Proof::Exhausted { steps }, u64::MAX), |whole| whole.map_or_else(|proof| (proof, 0), of))
}

/// Exact-steps questions about one maze.
pub(super) struct Exact<'a> {
    maze: &'a Maze,
    /// A short route, if one is known, and steps that no route has fewer than.
    legs: Legs,
    budget: &'a Budget,
    /// No route has more steps.
    bound: u64,
}

/// A route, or why there is none.
type Decision = Result<Route, Proof>;

impl<'a> Exact<'a> {
    pub fn new(maze: &'a Maze, legs: Legs, budget: &'a Budget) -> Self {
        Self { maze, legs, budget, bound: maze.open().count() - u64::from(!maze.rules().is_loop()) }
    }

    /// It gives up rather than begin a round of more than `most_effort`.
    pub fn decide(&mut self, steps: u64, most_effort: u64) -> Result<Decision, Halt> {
        let (maze, budget, least) = (self.maze, self.budget, self.legs.least);
        let proof = maze.is_plain().then(|| refute_length(maze, least, steps)).flatten();
        let too_few = (steps < least).then_some(Proof::Conflict(Conflict::TooFewSteps { least: least as u32 }));
        Ok(match (proof.or(too_few), &self.legs.route, Board::of(maze).filter(|_| maze.is_plain())) {
            (Some(proof), ..) => Err(proof),
            (_, Some(route), _) if route.steps() == steps => Ok(route.clone()),
            (.., Some(board)) => small::exact(&board, steps, &mut small::Layers::new(), &mut || budget.check())?
                .map(|route| maze.certified(board.moves(route), Some(steps))),
            _ => self.search(steps, most_effort)?,
        })
    }

    /// Searches ever larger parts of the maze, so that the work follows the steps and not the size.
    fn search(&mut self, steps: u64, most_effort: u64) -> Result<Decision, Halt> {
        let (maze, budget, room) = (self.maze, self.budget, CELLS_PER_STEP.saturating_mul(steps));
        if steps >= maze.open().count() / 2 {
            return self.search_in(Presolved::of(maze, Measure::Steps, None, budget)?, steps, true, most_effort);
        }
        let is_roomy = Vicinity::within(maze, steps, budget)?.is_none_or(|near| near.cells.count() > 4 * room);
        if let Some(route) = self.legs.route.as_ref().filter(|route| is_roomy && route.steps() < steps) {
            let tube = Vicinity::beside(maze, route, room as usize, budget)?;
            let tube = Presolved::on(maze, &tube.cells, Measure::Steps, None, budget)?;
            if let Some(Ok(route)) = if_affordable(self.search_in(tube, steps, false, 0))? {
                return Ok(Ok(route));
            }
        }
        let decision =
            self.search_in(Presolved::of(maze, Measure::Steps, Some(steps), budget)?, steps, false, most_effort)?;
        // What holds for the cells near enough for this length need not hold for the maze.
        Ok(decision.map_err(|_| {
            let (proof, bound) = simple_reason(maze, steps, budget);
            self.bound = self.bound.min(bound);
            proof
        }))
    }

    fn search_in(
        &mut self,
        presolved: Result<Presolved, Proof>,
        steps: u64,
        is_whole: bool,
        most_effort: u64,
    ) -> Result<Decision, Halt> {
        let (mut portfolio, aim) = match Portfolio::new(Cow::Borrowed(self.maze), presolved, self.budget)? {
            Ok(portfolio) => (portfolio, Aim::Exactly(steps)),
            Err(proof) => return Ok(Err(proof)),
        };
        portfolio.seed(self.legs.route.as_ref().filter(|route| is_whole || route.steps() < steps), self.legs.least);
        let (settled, ledger) = (portfolio.settle(aim, most_effort, |_| {}), &portfolio.ledger);
        self.bound = self.bound.min(if is_whole { ledger.possible().most } else { u64::MAX });
        match (settled, ledger.heaviest()) {
            (Ok(()), _) => Ok(portfolio.best(aim).ok_or_else(|| ledger.refutation(steps).expect("it is settled"))),
            (Err(Halt::Stopped(stop)), Some(best)) => Err(stop.knowing(best.weight as u32, self.bound as u32).into()),
            (Err(halt), _) => Err(halt),
        }
    }

    /// In a maze without rules: the reason, with the nearest lengths that have a route where a little effort finds them.
    fn explained(&mut self, proof: Proof, steps: u64) -> Reason {
        let shortest = self.legs.least;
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
        self.decide(steps, NEAREST_EFFORT).ok().map(|decision| decision.is_ok())
    }
}
