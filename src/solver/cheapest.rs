//! The route of least cost.

use super::Solver;
use super::best::best;
use super::scope::{Scope, scope};
use crate::budget::Budget;
use crate::engine::Aim;
use crate::instance::Measure;
use crate::model::{Answer, Asked, Best, Maze, Route};
use crate::walk;

impl Solver {
    /// A route of least [cost](crate::Route::cost). If a limit comes first, the cheapest that was found and a bound on all.
    pub fn cheapest(&self, maze: &Maze) -> Best<f64> {
        match scope(maze, Asked::Least) {
            Ok(scope) if (maze.is_plain() || scope == Scope::Routes) && !maze.has_costs() => {
                self.shortest_so_far(maze).map_bound(|steps| steps as f64)
            }
            Ok(Scope::Walks) => walk::least(maze, walk::Measure::Cost, &self.limits.start()),
            Ok(Scope::Routes) => cheapest_route(maze, &self.limits.start()),
            Err(stop) => Best::new(Answer::Unknown(stop), None, 0.0),
        }
    }
}

/// Without revisits, and through cells that the rules ask for.
pub(super) fn cheapest_route(maze: &Maze, budget: &Budget) -> Best<f64> {
    let mut ceiling = Maze::MAX_COST;
    loop {
        let mut outcome = best(
            maze,
            if maze.has_costs() { Measure::Cost { ceiling } } else { Measure::Steps },
            Aim::Lightest,
            false,
            budget,
        );
        let cost = outcome.route.as_ref().map(Route::cost).filter(|_| outcome.stop.is_none());
        outcome.bound = cost.unwrap_or(outcome.bound);
        // Rounded costs are as coarse as the dearest cell is dear. No cheaper route enters one that costs more than this.
        let is_coarse = |&cost: &f64| maze.open_cells().any(|at| maze.cost(at).min(ceiling) > 16.0 * cost);
        match cost.filter(|&cost| !outcome.is_exact && cost > 0.0).filter(is_coarse) {
            Some(cost) => ceiling = 2.0 * cost,
            None => return outcome.into_best(),
        }
    }
}
