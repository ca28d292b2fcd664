//! Which cells the start reaches: fills a block of 64 cells at a time, and passes what spills over to its neighbours.

use std::ops::Range;

use super::descent;
use super::grain::{Layout, best_layout, transposed};
use super::tiling::{Thin, Tiling};
use crate::budget::{Budget, Lease};
use crate::cpu;
use crate::model::{Maze, Plane, Position, Stop};

/// From this size on, a copy of the maze costs more than trying to do without one.
const LARGE_WORDS: usize = 1 << 12;

/// Whether the start reaches the goal.
pub(crate) fn reaches_goal(maze: &Maze, budget: &Budget) -> Result<bool, Stop> {
    let is_large = maze.open().words().len() >= LARGE_WORDS;
    if is_large && maze.thin_walls().is_none() && descent::reaches_goal(maze, budget)? {
        return Ok(true);
    }
    let dry = match best_layout(maze) {
        Layout::Rows => flood::<1>(maze, Some(maze.goal()), budget)?,
        Layout::Tiles => flood::<8>(maze, Some(maze.goal()), budget)?,
        Layout::Columns => {
            let (turned, _lease) = transposed(maze, budget)?;
            flood::<1>(&turned, Some(turned.goal()), budget)?
        }
    };
    Ok(dry.is_none())
}

/// Every cell that the start reaches.
pub(crate) fn reachable(maze: &Maze, budget: &Budget) -> Result<Plane, Stop> {
    match best_layout(maze) {
        Layout::Rows => region::<1>(maze, budget),
        Layout::Tiles => region::<8>(maze, budget),
        Layout::Columns => {
            let (turned, _lease) = transposed(maze, budget)?;
            Ok(region::<1>(&turned, budget)?.transposed())
        }
    }
}

fn region<const HEIGHT: usize>(maze: &Maze, budget: &Budget) -> Result<Plane, Stop> {
    let _plane = budget.reserve(size_of_val(maze.open().words()) as u64)?;
    let (dry, _lease) = flood::<HEIGHT>(maze, None, budget)?.expect("without a goal the flood runs to its end");
    let mut words = Tiling::<HEIGHT>::of(maze).join(&dry);
    words.iter_mut().zip(maze.open().words()).for_each(|(word, open)| *word ^= open);
    Ok(Plane::from_words(maze.rows(), maze.columns(), words))
}

/// The open cells that stay dry, in blocks; or `None` as soon as `goal` is reached.
fn flood<const HEIGHT: usize>(
    maze: &Maze,
    goal: Option<Position>,
    budget: &Budget,
) -> Result<Option<(Vec<u64>, Lease)>, Stop> {
    let blocks = Tiling::<HEIGHT>::of(maze);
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

/// Blocks with the cells by which they were entered, in a ring whose length is a power of two.
struct Queue {
    ring: Vec<(usize, u64)>,
    head: usize,
    tail: usize,
    memory: Lease,
}

impl Queue {
    fn new(first: (usize, u64), budget: &Budget) -> Result<Self, Stop> {
        // It grows at both ends, so they begin far from 0.
        Ok(Self { ring: vec![first; 16], head: usize::MAX / 2, tail: usize::MAX / 2 + 1, memory: budget.reserve(0)? })
    }

    #[inline(always)]
    fn make_room(&mut self, entries: usize) -> Result<(), Stop> {
        while self.tail - self.head + entries > self.ring.len() {
            self.memory.resize(2 * size_of_val(&self.ring[..]) as u64)?;
            self.ring.extend_from_within(..);
        }
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, u64)> {
        let entry = (self.head != self.tail).then(|| self.ring[self.head & (self.ring.len() - 1)])?;
        self.head += 1;
        Some(entry)
    }

    /// Takes those of the `spilled` cells that are dry. They leave `dry` at once, so none joins twice.
    #[inline(always)]
    fn push(&mut self, dry: &mut [u64], (block, spilled): (usize, u64), in_front: bool) {
        let (entered, wrap) = (spilled & dry[block], self.ring.len() - 1);
        dry[block] ^= entered;
        // Writing every time, and keeping only what is not empty, spares a branch that mazes make hard to predict.
        if in_front {
            self.ring[(self.head - 1) & wrap] = (block, entered);
            self.head -= usize::from(entered != 0);
        } else {
            self.ring[self.tail & wrap] = (block, entered);
            self.tail += usize::from(entered != 0);
        }
    }
}

#[inline(always)]
fn spread<const HEIGHT: usize, T: Thin>(
    blocks: Tiling<HEIGHT>,
    dry: &mut [u64],
    thin: T,
    start: (usize, u64),
    goal: (usize, u64),
    budget: &Budget,
) -> Result<bool, Stop> {
    let (mut queue, mut taken) = (Queue::new(start, budget)?, 0);
    dry[start.0] ^= start.1;
    while let Some((block, entered)) = queue.pop() {
        budget.check_at(taken)?;
        taken += 1;
        let cells = Tiling::<HEIGHT>::fill(entered, dry[block] | entered, thin.of(block));
        dry[block] &= !cells;
        let beyond = blocks.beyond(block, cells, thin);
        if HEIGHT == 1 && T::ARE_NONE && cells == u64::MAX {
            if cross_floor(block, beyond[1].0 - block, dry, &mut queue)?.contains(&goal.0) {
                return Ok(true);
            }
        } else if block == goal.0 && cells & goal.1 != 0 {
            return Ok(true);
        } else {
            queue.make_room(4)?;
            for (way, spilled) in beyond.into_iter().enumerate() {
                // The words beside a row go first, so that memory is read in its order.
                queue.push(dry, spilled, HEIGHT == 1 && way >= 2);
            }
        }
    }
    Ok(false)
}

/// Floods the wholly dry words on both sides of one that is wholly wet, and returns them all.
#[inline(always)]
fn cross_floor(word: usize, stride: usize, dry: &mut [u64], queue: &mut Queue) -> Result<Range<usize>, Stop> {
    let is_whole = |cells: &&u64| **cells == u64::MAX;
    let first = word - dry[..word].iter().rev().take_while(is_whole).count();
    let end = word + 1 + dry[word + 1..].iter().take_while(is_whole).count();
    dry[first..end].fill(0);
    queue.make_room(2 * (end - first) + 2)?;
    queue.push(dry, (first - 1, 1 << 63), true);
    queue.push(dry, (end, 1), true);
    for beside in [first - stride..end - stride, first + stride..end + stride] {
        let mut before = 0;
        for next in beside {
            // Of whole words side by side, the first leads to the others.
            let cells = dry[next];
            if cells != 0 && cells & before != u64::MAX {
                queue.push(dry, (next, cells), false);
            }
            before = cells;
        }
    }
    Ok(first..end)
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::budget::Limits;
    use crate::engine::shortest::tests::{corridor_mazes, distances};
    use crate::model::{Direction, StopKind};
    use crate::testing::{self, random_mazes};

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
    fn wide_floors_with_a_few_long_walls_are_crossed() {
        let (budget, mut rng, mut cut_off) = (Budget::unlimited(), testing::rng(4), 0);
        for _ in 0..300 {
            let columns = rng.random_range(3..=6) * 64 + rng.random_range(0..2) * 9;
            let mut maze = testing::random_maze(&mut rng, 8, columns, 0.002, 0.0);
            for _ in 0..4 {
                let (row, column, length) = (rng.random_range(0..8), rng.random_range(0..columns), columns / 2);
                let level = (column..column + length).map(|column| Position::new(row, column));
                let upright = (rng.random_range(0..2)..8).map(|row| Position::new(row, column / 32 * 32));
                // The ends, and cells outside, refuse a wall.
                level.chain(upright).for_each(|at| drop(maze.set_wall(at, true)));
            }
            let steps = distances(&maze);
            let expected = Plane::from_fn(8, columns, |at| steps[at.row][at.column].is_some());
            assert_eq!(region::<1>(&maze, &budget).as_ref(), Ok(&expected), "{maze}");
            assert_eq!(reaches_goal(&maze, &budget), Ok(expected.get(maze.goal())), "{maze}");
            cut_off += usize::from(!expected.get(maze.goal()));
        }
        assert!((30..270).contains(&cut_off), "{cut_off} of 300 goals are cut off");
    }

    #[test]
    fn upright_corridors_are_cut_into_columns() {
        let (rows, columns, budget) = (300, 99, Budget::unlimited());
        let is_open = |at: Position| at.column.is_multiple_of(2) || at.row == (at.column / 2 + 1) % 2 * (rows - 1);
        let (open, goal) = (Plane::from_fn(rows, columns, is_open), Position::new(7, columns - 1));
        let mut maze = Maze::from_planes(open.clone(), None, Position::new(0, 0), goal).unwrap();
        assert_eq!(best_layout(&maze), Layout::Columns);
        assert_eq!((reaches_goal(&maze, &budget), reachable(&maze, &budget)), (Ok(true), Ok(open)));
        let moves = crate::engine::shortest::moves(&maze, &budget).unwrap().unwrap();
        assert!(maze.check(moves, distances(&maze)[goal.row][goal.column].map(|steps| steps as u64)).is_ok());
        maze.set_wall(Position::new(100, 50), true).unwrap();
        assert_eq!(reaches_goal(&maze, &budget), Ok(false));
    }

    #[test]
    fn limits_stop_it() {
        // A thin wall keeps it from crossing whole rows at once, which would end before the first check.
        let mut maze = Maze::new(2000, 2000).unwrap();
        maze.set_thin_wall(Position::new(1, 1), Direction::Right, true).unwrap();
        let stops = |limits: Limits| {
            let (goal, region) = (reaches_goal(&maze, &limits.start()), reachable(&maze, &limits.start()));
            [goal.unwrap_err().kind(), region.unwrap_err().kind()]
        };
        assert_eq!(stops(Limits { checks: Some(0), ..Limits::default() }), [StopKind::Time; 2]);
        assert_eq!(stops(Limits { memory: Some(100_000), ..Limits::default() }), [StopKind::Memory; 2]);
    }
}
