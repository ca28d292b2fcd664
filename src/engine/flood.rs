//! Which cells the start reaches: fills a block of 64 cells at a time, and passes what spills over to its neighbours.

use super::blocks::{Blocks, Thin};
use crate::budget::{Budget, Lease};
use crate::cpu;
use crate::model::{Maze, Plane, Position, Stop, ThinWalls};

/// Rows of 64 beat tiles where runs of open cells begin in fewer than one cell in this many.
const CELLS_PER_RUN: u64 = 24;

/// How to cut a maze into blocks. A row is filled a run at a time, however long the run; a tile costs the same
/// whichever way the corridors go.
#[derive(Debug, PartialEq)]
enum Cut {
    Rows,
    /// Rows of the transposed maze.
    Columns,
    Tiles,
}

/// Whether the start reaches the goal.
pub(crate) fn reaches_goal(maze: &Maze, budget: &Budget) -> Result<bool, Stop> {
    let dry = match best_cut(maze) {
        Cut::Rows => flood::<1>(maze, Some(maze.goal()), budget)?,
        Cut::Tiles => flood::<8>(maze, Some(maze.goal()), budget)?,
        Cut::Columns => {
            let (turned, _lease) = transposed(maze, budget)?;
            flood::<1>(&turned, Some(turned.goal()), budget)?
        }
    };
    Ok(dry.is_none())
}

/// Every cell that the start reaches.
pub(crate) fn reachable(maze: &Maze, budget: &Budget) -> Result<Plane, Stop> {
    match best_cut(maze) {
        Cut::Rows => region::<1>(maze, budget),
        Cut::Tiles => region::<8>(maze, budget),
        Cut::Columns => {
            let (turned, _lease) = transposed(maze, budget)?;
            Ok(region::<1>(&turned, budget)?.transposed())
        }
    }
}

/// The maze with its rows as columns.
fn transposed(maze: &Maze, budget: &Budget) -> Result<(Maze, Lease), Stop> {
    let planes = if maze.thin_walls().is_some() { 3 } else { 1 };
    let lease = budget.reserve((planes * maze.columns() * maze.rows().div_ceil(64) * size_of::<u64>()) as u64)?;
    let thin = maze.thin_walls().map(|thin| ThinWalls { east: thin.south.transposed(), south: thin.east.transposed() });
    let [start, goal] = [maze.start(), maze.goal()].map(|at| Position::new(at.column, at.row));
    let turned = Maze::from_planes(maze.open().transposed(), thin, start, goal).expect("the ends stay open");
    Ok((turned, lease))
}

fn region<const HEIGHT: usize>(maze: &Maze, budget: &Budget) -> Result<Plane, Stop> {
    let _plane = budget.reserve(size_of_val(maze.open().words()) as u64)?;
    let (dry, _lease) = flood::<HEIGHT>(maze, None, budget)?.expect("without a goal the flood runs to its end");
    let mut words = Blocks::<HEIGHT>::of(maze).join(&dry);
    words.iter_mut().zip(maze.open().words()).for_each(|(word, open)| *word ^= open);
    Ok(Plane::from_words(maze.rows(), maze.columns(), words))
}

fn best_cut(maze: &Maze) -> Cut {
    // An odd step sees all phases of the regular patterns that mazes have.
    let sample = (1..maze.rows()).step_by(if maze.rows() < 256 { 1 } else { 7 });
    let (mut level_runs, mut upright_runs, mut cells) = (0, 0, 0);
    for row in sample {
        let thin = maze.thin_walls().map(|thin| (thin.east.row(row), thin.south.row(row - 1)));
        for (index, (&open, &above)) in maze.open().row(row).iter().zip(maze.open().row(row - 1)).enumerate() {
            let (east, north) = thin.map_or((0, 0), |(east, north)| (east[index], north[index]));
            level_runs += u64::from((open & !((open & !east) << 1)).count_ones());
            upright_runs += u64::from((open & !(above & !north)).count_ones());
            cells += 64;
        }
    }
    if maze.rows() == 1 || maze.columns() > 32 && level_runs * CELLS_PER_RUN < cells {
        Cut::Rows
    } else if maze.rows() > 256 && upright_runs * CELLS_PER_RUN < cells.min(cells * maze.columns() as u64 / 64) {
        Cut::Columns
    } else {
        Cut::Tiles
    }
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
    // A ring whose length is a power of two. It grows at both ends, so they begin far from 0.
    let (mut queue, mut head, mut tail, mut taken) = (vec![start; 16], usize::MAX / 2, usize::MAX / 2 + 1, 0);
    dry[start.0] ^= start.1;
    while head != tail {
        budget.check_at(taken)?;
        taken += 1;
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
        for (way, (next, spilled)) in blocks.beyond(block, cells, thin).into_iter().enumerate() {
            // Writing every time, and keeping only what is not empty, spares a branch that mazes make hard to predict.
            let entered = spilled & dry[next];
            dry[next] ^= entered;
            if HEIGHT == 1 && way >= 2 {
                // The words beside it go first, so that memory is read in its order.
                queue[(head - 1) & wrap] = (next, entered);
                head -= usize::from(entered != 0);
            } else {
                queue[tail & wrap] = (next, entered);
                tail += usize::from(entered != 0);
            }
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
            let turned = transposed(&maze, &budget).unwrap().0;
            assert_eq!(region::<1>(&turned, &budget).unwrap().transposed(), expected, "{maze}");
            assert_eq!(reaches_goal(&maze, &budget), Ok(expected.get(maze.goal())), "{maze}");
        }
    }

    #[test]
    fn upright_corridors_are_cut_into_columns() {
        let (rows, columns, budget) = (300, 99, Budget::unlimited());
        let is_open = |at: Position| at.column.is_multiple_of(2) || at.row == (at.column / 2 + 1) % 2 * (rows - 1);
        let (open, goal) = (Plane::from_fn(rows, columns, is_open), Position::new(7, columns - 1));
        let mut maze = Maze::from_planes(open.clone(), None, Position::new(0, 0), goal).unwrap();
        assert_eq!(best_cut(&maze), Cut::Columns);
        assert_eq!((reaches_goal(&maze, &budget), reachable(&maze, &budget)), (Ok(true), Ok(open)));
        maze.set_wall(Position::new(100, 50), true).unwrap();
        assert_eq!(reaches_goal(&maze, &budget), Ok(false));
    }

    #[test]
    fn limits_stop_it() {
        let maze = Maze::new(2000, 2000).unwrap();
        let stop = |limits: Limits| reaches_goal(&maze, &limits.start()).unwrap_err().kind();
        assert_eq!(stop(Limits { checks: Some(0), ..Limits::default() }), StopKind::Time);
        assert_eq!(stop(Limits { memory: Some(100_000), ..Limits::default() }), StopKind::Memory);
    }
}
