//! The route of least or most weight: the shortest, the longest, the cheapest and the richest are one question.

use super::portfolio::Portfolio;
use crate::budget::{Budget, Halt};
use crate::engine::Aim;
use crate::engine::legs::{Legs, legs};
use crate::instance::Measure;
use crate::model::{Answer, Best, Maze, Proof, Route, Stop};

/// In a maze of more open cells than this, any route will do for `solve`.
const MOST_CELLS_SHORTENED: u64 = 1 << 18;

/// How a search for a best route has ended.
pub(super) struct Outcome {
    /// With a stop, the best so far.
    pub route: Option<Route>,
    pub stop: Option<Stop>,
    /// Why there is no route, if there is neither.
    pub proof: Proof,
    /// No route does better, in the maze's own unit.
    pub bound: f64,
    /// Whether the weights were the maze's own numbers, not rounded ones.
    pub is_exact: bool,
}

impl Outcome {
    pub fn into_best(self) -> Best<f64> {
        match (self.stop, self.route) {
            (Some(stop), route) => Best::new(Answer::Unknown(stop), route, self.bound),
            (None, Some(route)) => Best::new(Answer::Yes(route), None, self.bound),
            (None, None) => Best::new(Answer::No(self.proof.into()), None, 0.0),
        }
    }
}

/// The best route for the aim. That of [`Aim::Any`] has had a round of shortening if it is to be `sensible`.
pub(super) fn best(maze: &Maze, measure: Measure, aim: Aim, is_sensible: bool, budget: &Budget) -> Outcome {
    let bound = match (aim, measure) {
        (Aim::Heaviest, Measure::Reward) => maze.open_cells().map(|at| maze.reward(at)).sum(),
        (Aim::Heaviest, _) => maze.open().count() - u64::from(!maze.rules().is_loop()),
        _ => 0,
    };
    let mut outcome = Outcome { route: None, stop: None, proof: Proof::NoRoute, bound: bound as f64, is_exact: true };
    outcome.stop = search(maze, measure, aim, is_sensible, &mut outcome, budget).err();
    outcome
}

fn search(
    maze: &Maze,
    measure: Measure,
    aim: Aim,
    is_sensible: bool,
    outcome: &mut Outcome,
    budget: &Budget,
) -> Result<(), Stop> {
    let Some(Legs { least, route }) = legs(maze, budget)? else {
        outcome.proof = Proof::Unreachable;
        return Ok(());
    };
    let least = if measure == Measure::Steps { least } else { 0 };
    let is_shortest = measure == Measure::Steps && route.as_ref().is_some_and(|route| route.steps() == least);
    let will_do = aim == Aim::Any && route.is_some() && (!is_sensible || maze.open().count() > MOST_CELLS_SHORTENED);
    outcome.route = route;
    if aim != Aim::Heaviest {
        outcome.bound = least as f64;
        if is_shortest || will_do {
            return Ok(());
        }
    }
    let mut portfolio = match Portfolio::of(maze, measure, budget)? {
        Ok(portfolio) => portfolio,
        Err(proof) => {
            outcome.proof = proof;
            return Ok(());
        }
    };
    portfolio.seed(outcome.route.as_ref(), least);
    let share = |portfolio: &Portfolio| {
        if aim == Aim::Heaviest && measure == Measure::Steps && portfolio.ledger.heaviest().is_some() {
            let route = || portfolio.best(aim).expect("a route is known");
            budget.share_longest(route, portfolio.ledger.possible().most as u32);
        }
    };
    let settled = portfolio.settle(aim, u64::MAX, share).map_err(Halt::into_stop);
    if aim == Aim::Any && is_sensible && settled.is_ok() {
        // A stop here costs only some steps, not the answer.
        _ = portfolio.round(Aim::Lightest, 0).and_then(|_| portfolio.round(Aim::Lightest, 1));
    }
    let (possible, weights) = (portfolio.ledger.possible(), &portfolio.presolved.instance.weights);
    outcome.bound = weights.unit * if aim == Aim::Heaviest { possible.most } else { possible.least } as f64;
    (outcome.route, outcome.proof, outcome.is_exact) =
        (portfolio.best(aim), portfolio.ledger.why_none(), weights.is_exact);
    settled
}
