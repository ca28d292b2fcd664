//! The route of most reward.

use super::Solver;
use super::scope::{Scope, scope};
use crate::model::{Answer, Asked, Best, Maze, Refusal};
use crate::walk;

impl Solver {
    /// A route of most [reward](crate::Route::reward). If a limit comes first, the richest that was found and a bound on
    /// all. The maze must have rewards and, with revisits, [`max_steps`](crate::Rules::max_steps).
    pub fn richest(&self, maze: &Maze) -> Best<u64> {
        match scope(maze, Asked::Richest) {
            Ok(Scope::Walks) => walk::richest(maze, &self.limits.start()),
            Ok(Scope::Routes) => self.richest_route(maze),
            Err(stop) => Best::new(Answer::Unknown(stop), None, u64::MAX),
        }
    }

    /// Without revisits.
    fn richest_route(&self, _maze: &Maze) -> Best<u64> {
        Best::new(Answer::Unknown(Refusal::NotBuilt.into()), None, u64::MAX)
    }
}
