//! The cells of a large maze that matter for a route of few steps, in time that follows their number.

use crate::budget::{Budget, Lease};
use crate::model::{Maze, Plane, Position, Route, Stop};

/// Some of the open cells of a maze.
pub(crate) struct Vicinity {
    pub cells: Plane,
    _memory: Lease,
}

impl Vicinity {
    /// The cells that a route of at most `steps` steps could pass if there were no walls, and those that the rules name.
    /// So it has every such route. There is none where the routes lie anywhere, or have other moves.
    pub fn within(maze: &Maze, steps: u64, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (rules, open) = (maze.rules(), maze.open());
        let named = || maze.fixed_start().into_iter().chain(maze.fixed_goal()).chain(rules.named_cells());
        let Some(anchor) = named().next().filter(|_| rules.moves().has_letters() && !rules.has_all_cells()) else {
            return Ok(None);
        };
        // There and back is twice as far as a route with a free end can get.
        let (start, goal, steps) = match maze.fixed_start().zip(maze.fixed_goal()) {
            Some((start, goal)) => (start, goal, steps),
            None => (anchor, anchor, steps.saturating_mul(if rules.is_loop() { 1 } else { 2 })),
        };
        let memory = budget.reserve(size_of_val(open.words()) as u64)?;
        let mut words = vec![0; open.words().len()];
        for (row, words) in words.chunks_mut(open.stride()).enumerate() {
            budget.check_at(row)?;
            let needed = row.abs_diff(start.row) + row.abs_diff(goal.row) + start.column.abs_diff(goal.column);
            let Some(spare) = steps.checked_sub(needed as u64) else { continue };
            let margin = (spare / 2).min(maze.columns() as u64) as usize;
            let first = start.column.min(goal.column).saturating_sub(margin);
            let last = (start.column.max(goal.column) + margin).min(maze.columns() - 1);
            words[first / 64..=last / 64].copy_from_slice(&open.row(row)[first / 64..=last / 64]);
            words[first / 64] &= u64::MAX << (first % 64);
            words[last / 64] &= u64::MAX >> (63 - last % 64);
        }
        let mut cells = Plane::from_words(maze.rows(), maze.columns(), words);
        named().for_each(|at| cells.set(at, true));
        Ok(Some(Self { cells, _memory: memory }))
    }

    /// The cells of a route, and those nearest to it up to about `most` in all.
    pub fn beside(maze: &Maze, route: &Route, most: usize, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(size_of_val(maze.open().words()) as u64)?;
        let _scratch = budget.reserve((size_of::<Position>() * (most.max(route.steps() as usize) + 8)) as u64)?;
        let (mut cells, mut queue) = (Plane::empty(maze.rows(), maze.columns()), Vec::from_iter(route.positions()));
        queue.iter().for_each(|&at| cells.set(at, true));
        for index in 0.. {
            budget.check_at(index)?;
            let Some(&at) = queue.get(index).filter(|_| queue.len() < most) else { break };
            for (next, _) in maze.moves_from(at) {
                queue.extend((!cells.get(next)).then_some(next));
                cells.set(next, true);
            }
        }
        Ok(Self { cells, _memory: memory })
    }
}
