//! Which cells the start reaches: fills a block of 64 cells at a time, and passes what spills over to its neighbours.

use super::blocks::{Blocks, Thin};
use crate::budget::{Budget, Lease};
use crate::cpu;
use crate::model::{Maze, Plane, Position, Stop};

/// Rows of 64 beat tiles where level runs of open cells begin in fewer than one cell in this many.
const CELLS_PER_RUN: u64 = 24;

/// Whether the start reaches the goal.
pub(crate) fn reaches_goal(maze: &Maze, budget: &Budget) -> Result<bool, Stop> {
    let goal = Some(maze.goal());
    Ok(if suits_rows(maze) { flood::<1>(maze, goal, budget)? } else { flood::<8>(maze, goal, budget)? }.is_none())
}

/// Every cell that the start reaches.
pub(crate) fn reachable(maze: &Maze, budget: &Budget) -> Result<Plane, Stop> {
    if suits_rows(maze) { region::<1>(maze, budget) } else { region::<8>(maze, budget) }
}

fn region<const HEIGHT: usize>(maze: &Maze, budget: &Budget) -> Result<Plane, Stop> {
    let _plane = budget.reserve(size_of_val(maze.open().words()) as u64)?;
    let (dry, _lease) = flood::<HEIGHT>(maze, None, budget)?.expect("without a goal the flood runs to its end");
    let mut words = Blocks::<HEIGHT>::of(maze).join(&dry);
    words.iter_mut().zip(maze.open().words()).for_each(|(word, open)| *word ^= open);
    Ok(Plane::from_words(maze.rows(), maze.columns(), words))
}

/// A row is filled a run at a time, however long the run; a tile costs the same whichever way the corridors go.
fn suits_rows(maze: &Maze) -> bool {
    // An odd step sees all phases of the regular patterns that mazes have.
    let sample = (0..maze.rows()).step_by(if maze.rows() < 256 { 1 } else { 7 });
    let (mut runs, mut words) = (0, 0);
    for row in sample {
        let walls = maze.thin_walls().map(|thin| thin.east.row(row));
        for (index, &open) in maze.open().row(row).iter().enumerate() {
            runs += u64::from((open & !((open & !walls.map_or(0, |walls| walls[index])) << 1)).count_ones());
            words += 1;
        }
    }
    maze.rows() == 1 || maze.columns() > 32 && runs * CELLS_PER_RUN < 64 * words
}

/// The open cells that stay dry, in blocks; or `None` as soon as `goal` is reached.
fn flood<const HEIGHT: usize>(
    maze: &Maze,
    goal: Option<Position>,
    budget: &Budget,
) -> Result<Option<(Vec<u64>, Lease)>, Stop> {
    let blocks = Blocks::<HEIGHT>::of(maze);
    let lease = budget.reserve(blocks.bytes::<u64>(maze))?;
    let (start, goal) = (blocks.locate(maze.start()), goal.map_or((0, 0), |goal| blocks.locate(goal)));
    cpu::tuned(
        #[inline(always)]
        || {
            let mut dry = blocks.cut([maze.open()], |[open]| open);
            let is_reached = match blocks.thin_walls(maze) {
                Some(walls) => spread(blocks, &mut dry, &walls[..], start, goal, budget)?,
                None => spread(blocks, &mut dry, (), start, goal, budget)?,
            };
            Ok((!is_reached).then_some((dry, lease)))
        },
    )
}

/// Cells leave `dry` as they join the queue, so none joins twice.
#[inline(always)]
fn spread<const HEIGHT: usize>(
    blocks: Blocks<HEIGHT>,
    dry: &mut [u64],
    thin: impl Thin,
    start: (usize, u64),
    goal: (usize, u64),
    budget: &Budget,
) -> Result<bool, Stop> {
    let mut lease = budget.reserve(0)?;
    // A ring whose length is a power of two; `head` and `tail` only ever count up.
    let (mut queue, mut head, mut tail) = (vec![start; 16], 0, 1);
    dry[start.0] ^= start.1;
    while head != tail {
        budget.check_at(head)?;
        if tail - head + 4 > queue.len() {
            lease.resize(2 * size_of_val(&queue[..]) as u64)?;
            queue.extend_from_within(..);
        }
        let wrap = queue.len() - 1;
        let (block, entered) = queue[head & wrap];
        head += 1;
        let cells = Blocks::<HEIGHT>::fill(entered, dry[block] | entered, thin.of(block));
        dry[block] &= !cells;
        if block == goal.0 && cells & goal.1 != 0 {
            return Ok(true);
        }
        for (next, spilled) in blocks.beyond(block, cells, thin) {
            // Writing every time, and keeping only what is not empty, spares a branch that mazes make hard to predict.
            let entered = spilled & dry[next];
            dry[next] ^= entered;
            queue[tail & wrap] = (next, entered);
            tail += usize::from(entered != 0);
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limits;
    use crate::engine::shortest::tests::{corridor_mazes, distances};
    use crate::model::StopKind;
    use crate::testing::random_mazes;

    #[test]
    fn rows_and_tiles_reach_what_a_plain_search_does() {
        let budget = Budget::unlimited();
        for maze in random_mazes(1, 2000, 1..=12).chain(random_mazes(2, 150, 1..=200)).chain(corridor_mazes(3, 100)) {
            let steps = distances(&maze);
            let expected = Plane::from_fn(maze.rows(), maze.columns(), |at| steps[at.row][at.column].is_some());
            assert_eq!(region::<1>(&maze, &budget).as_ref(), Ok(&expected), "{maze}");
            assert_eq!(region::<8>(&maze, &budget).as_ref(), Ok(&expected), "{maze}");
            assert_eq!(reaches_goal(&maze, &budget), Ok(expected.get(maze.goal())), "{maze}");
        }
    }

    #[test]
    fn limits_stop_it() {
        let maze = Maze::new(2000, 2000).unwrap();
        let stop = |limits: Limits| reaches_goal(&maze, &limits.start()).unwrap_err().kind();
        assert_eq!(stop(Limits { checks: Some(0), ..Limits::default() }), StopKind::Time);
        assert_eq!(stop(Limits { memory: Some(100_000), ..Limits::default() }), StopKind::Memory);
    }
}
