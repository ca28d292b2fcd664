//! The least cost to every cell.

use super::Solver;
use super::scope::{Scope, scope};
use crate::model::{Asked, Distances, Maze, Refusal, Stop};
use crate::walk;

impl Solver {
    /// For every cell, the least [cost](crate::Route::cost) of a route from a start to it. The maze's goals are ignored.
    pub fn distances(&self, maze: &Maze) -> Result<Distances, Stop> {
        match scope(maze, Asked::Distances)? {
            Scope::Walks => walk::distances(maze, &self.limits.start()),
            Scope::Routes => Err(Refusal::NotBuilt.into()),
        }
    }
}
