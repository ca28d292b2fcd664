//! The route of most reward.

use super::Solver;
use super::best::best;
use super::scope::{Scope, scope};
use crate::engine::Aim;
use crate::instance::Measure;
use crate::model::{Answer, Asked, Best, Maze};
use crate::walk;

impl Solver {
    /// A route of most [reward](crate::Route::reward). If a limit comes first, the richest that was found and a bound on
    /// all. The maze must have rewards and, with revisits, [`max_steps`](crate::Rules::max_steps).
    pub fn richest(&self, maze: &Maze) -> Best<u64> {
        match scope(maze, Asked::Richest) {
            Ok(Scope::Walks) => walk::richest(maze, &self.limits.start()),
            Ok(Scope::Routes) => best(maze, Measure::Reward, Aim::Heaviest, false, &self.limits.start())
                .into_best()
                .map_bound(|reward| reward as u64),
            Err(stop) => Best::new(Answer::Unknown(stop), None, u64::MAX),
        }
    }
}
