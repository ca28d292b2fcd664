//! The route of least cost.

use super::Solver;
use super::scope::{Scope, scope};
use crate::model::{Answer, Asked, Best, Maze, Refusal};
use crate::walk::{self, Measure};

impl Solver {
    /// A route of least [cost](crate::Route::cost). If a limit comes first, the cheapest that was found and a bound on all.
    pub fn cheapest(&self, maze: &Maze) -> Best<f64> {
        match scope(maze, Asked::Least) {
            Ok(_) if maze.is_plain() && !maze.has_costs() => self.shortest_so_far(maze).map_bound(|steps| steps as f64),
            Ok(Scope::Walks) => walk::least(maze, Measure::Cost, &self.limits.start()),
            Ok(Scope::Routes) => self.cheapest_route(maze),
            Err(stop) => Best::new(Answer::Unknown(stop), None, 0.0),
        }
    }

    /// Without revisits, and through cells that the rules ask for.
    fn cheapest_route(&self, _maze: &Maze) -> Best<f64> {
        Best::new(Answer::Unknown(Refusal::NotBuilt.into()), None, 0.0)
    }
}
