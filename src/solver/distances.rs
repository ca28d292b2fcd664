//! The least cost to every cell.

use super::Solver;
use super::cheapest::cheapest_route;
use super::scope::{Scope, scope};
use crate::budget::Budget;
use crate::model::{Answer, Asked, Distances, Maze, Stop};
use crate::walk;

impl Solver {
    /// For every cell, the least [cost](crate::Route::cost) of a route from a start to it. The maze's goals are ignored.
    pub fn distances(&self, maze: &Maze) -> Result<Distances, Stop> {
        match scope(maze, Asked::Distances)? {
            Scope::Walks => walk::distances(maze, &self.limits.start()),
            Scope::Routes => by_routes(maze.clone(), &self.limits.start()),
        }
    }
}

/// Through cells that the rules ask for, a cheapest route need not extend another. So each cell is a question of its own.
fn by_routes(mut maze: Maze, budget: &Budget) -> Result<Distances, Stop> {
    let (starts, columns) = (Some(maze.starts()).filter(|starts| !starts.is_empty()), maze.columns());
    let _memory = budget.reserve(24 * (maze.rows() * columns) as u64)?;
    let mut costs = vec![f64::INFINITY; maze.rows() * columns];
    maze.set_rules(maze.rules().clone().given_goal()).expect("the rules were accepted before");
    for goal in Vec::from_iter(maze.open_cells()) {
        maze.set_several_ends(starts.as_deref().unwrap_or(&[goal]), &[goal]).expect("they are open");
        match budget.check().map(|()| cheapest_route(&maze, budget).into_answer())? {
            Answer::Yes(route) => costs[goal.row * columns + goal.column] = route.cost(),
            Answer::No(_) => {}
            Answer::Unknown(stop) => return Err(stop),
        }
    }
    Ok(Distances::new(columns, costs))
}
