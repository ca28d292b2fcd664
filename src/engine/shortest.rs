//! A shortest route.

use std::collections::VecDeque;

use crate::budget::Budget;
use crate::model::{Direction, Maze, Position, Stop};

/// The moves of a shortest route, if there is any route.
pub(crate) fn moves(maze: &Maze, budget: &Budget) -> Result<Option<Vec<Direction>>, Stop> {
    let index = |at: Position| at.row * maze.columns() + at.column;
    let mut toward_goal = vec![None; maze.rows() * maze.columns()];
    let mut queue = VecDeque::from([maze.goal()]);
    for step in 0.. {
        budget.check_at(step)?;
        let Some(at) = queue.pop_front() else { return Ok(None) };
        if at == maze.start() {
            break;
        }
        for direction in Direction::ALL {
            if let Some(next) = maze.neighbour(at, direction)
                && next != maze.goal()
                && toward_goal[index(next)].is_none()
            {
                toward_goal[index(next)] = Some(direction.opposite());
                queue.push_back(next);
            }
        }
    }
    let mut at = maze.start();
    let follow = || toward_goal[index(at)].inspect(|&direction| at = at.moved(direction));
    Ok(Some(std::iter::from_fn(follow).collect()))
}
