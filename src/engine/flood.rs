//! Which cells the start reaches.

use crate::budget::Budget;
use crate::model::{Direction, Maze, Plane, Stop};

/// Whether the start reaches the goal.
pub(crate) fn reaches_goal(maze: &Maze, budget: &Budget) -> Result<bool, Stop> {
    Ok(reachable(maze, budget)?.get(maze.goal()))
}

/// Every cell that the start reaches.
pub(crate) fn reachable(maze: &Maze, budget: &Budget) -> Result<Plane, Stop> {
    let mut reached = Plane::empty(maze.rows(), maze.columns());
    let mut pending = vec![maze.start()];
    for step in 0.. {
        budget.check_at(step)?;
        let Some(at) = pending.pop() else { break };
        if !reached.get(at) {
            reached.set(at, true);
            pending.extend(Direction::ALL.into_iter().filter_map(|direction| maze.neighbour(at, direction)));
        }
    }
    Ok(reached)
}
