//! The part of a large maze that matters for a route with few steps to spare, in time that follows its size.

use crate::budget::{Budget, Lease};
use crate::model::{Direction, Maze, Plane, Position, Stop};

/// A maze with some of its open cells.
pub(crate) struct Vicinity {
    pub maze: Maze,
    _memory: Lease,
}

impl Vicinity {
    fn new(maze: &Maze, budget: &Budget, open: impl FnOnce() -> Result<Plane, Stop>) -> Result<Self, Stop> {
        let planes = if maze.thin_walls().is_some() { 3 } else { 1 };
        let memory = budget.reserve(planes * size_of_val(maze.open().words()) as u64)?;
        let part = Maze::from_planes(open()?, maze.thin_walls().cloned(), maze.start(), maze.goal());
        Ok(Self { maze: part.expect("the ends are kept"), _memory: memory })
    }

    /// The cells that a route of `steps` steps could pass if there were no walls. So it has every such route.
    /// The steps are no fewer than the shortest route's.
    pub fn within(maze: &Maze, steps: u32, budget: &Budget) -> Result<Self, Stop> {
        let (start, goal, open) = (maze.start(), maze.goal(), maze.open());
        Self::new(maze, budget, || {
            let mut words = vec![0; open.words().len()];
            for (row, words) in words.chunks_mut(open.stride()).enumerate() {
                budget.check_at(row)?;
                let needed = row.abs_diff(start.row) + row.abs_diff(goal.row) + start.column.abs_diff(goal.column);
                let Some(spare) = (steps as usize).checked_sub(needed) else { continue };
                let first = start.column.min(goal.column).saturating_sub(spare / 2);
                let last = (start.column.max(goal.column) + spare / 2).min(maze.columns() - 1);
                words[first / 64..=last / 64].copy_from_slice(&open.row(row)[first / 64..=last / 64]);
                words[first / 64] &= u64::MAX << (first % 64);
                words[last / 64] &= u64::MAX >> (63 - last % 64);
            }
            Ok(Plane::from_words(maze.rows(), maze.columns(), words))
        })
    }

    /// The cells of a route, and those nearest to it up to about `cells` in all.
    pub fn beside(maze: &Maze, route: &[Direction], cells: usize, budget: &Budget) -> Result<Self, Stop> {
        let _scratch = budget.reserve((size_of::<Position>() * (cells.max(route.len()) + 4)) as u64)?;
        Self::new(maze, budget, || {
            let (mut open, mut queue) = (Plane::empty(maze.rows(), maze.columns()), vec![maze.start()]);
            route.iter().for_each(|&direction| queue.push(queue[queue.len() - 1].moved(direction)));
            queue.iter().for_each(|&at| open.set(at, true));
            for index in 0.. {
                budget.check_at(index)?;
                let Some(&at) = queue.get(index).filter(|_| queue.len() < cells) else { break };
                for next in Direction::ALL.into_iter().filter_map(|direction| maze.neighbour(at, direction)) {
                    queue.extend((!open.get(next)).then_some(next));
                    open.set(next, true);
                }
            }
            Ok(open)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{self, for_each_route};

    #[test]
    fn it_has_every_route_of_those_steps_and_no_cell_beyond_their_reach() {
        let (budget, mut rng, mut routes) = (Budget::unlimited(), testing::rng(1), 0);
        let strips = (0..100).map(|_| testing::random_maze(&mut rng, 1, 200, 0.0, 0.0));
        for maze in testing::random_mazes(2, 300, 1..=4).chain(strips) {
            for_each_route(&maze, |cells| {
                let near = Vicinity::within(&maze, cells.len() as u32 - 1, &budget).unwrap().maze;
                let apart = |a: Position, b: Position| a.row.abs_diff(b.row) + a.column.abs_diff(b.column);
                let is_near = |&at: &Position| apart(at, maze.start()) + apart(at, maze.goal()) < cells.len();
                assert!(near.open().positions().eq(maze.open().positions().filter(is_near)), "\n{maze}");
                near.check_positions(cells.iter().copied(), None).unwrap();
                routes += 1;
            });
        }
        assert!(routes > 1000, "only {routes} routes");
    }
}
