//! What the families of both problems share: chance, balance, and ways to build and turn a maze.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::model::{Answer, Maze, Plane, Position};
use crate::solver::Solver;

/// What the cases are for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    TestFiles,
    Stress,
}

/// A maze of walls and floor, and whether it has a route.
#[derive(Clone, Debug, PartialEq)]
pub struct Plain {
    pub maze: Maze,
    /// `None` where any route will do.
    pub steps: Option<u64>,
    pub answer: bool,
}

impl Plain {
    pub fn new(maze: Maze, steps: Option<u64>) -> Self {
        let answer = match steps {
            Some(steps) => decided(Solver::new().threads(1).exact_in_brief(&maze, steps)).is_some(),
            None => decided(Solver::new().threads(1).reach(&maze)).is_some(),
        };
        Self { maze, steps, answer }
    }
}

pub fn decided<T>(answer: Answer<T>) -> Option<T> {
    assert!(!matches!(answer, Answer::Unknown(_)), "bug in mazewalk: a small case reached the default limits");
    answer.yes()
}

/// The cases of one input.
pub type Run = Vec<Plain>;

/// A name, and how to deal the inputs that bear it.
pub type Family = (&'static str, fn(&mut Dealer) -> Vec<Run>);

/// A program in a slow language reads this many small cases in a few hundredths of a second.
const LONGEST_RUN: usize = 600;

pub struct Dealer {
    pub rng: Pcg64,
    /// The largest side of a maze.
    pub side: usize,
    pub purpose: Purpose,
}

impl Dealer {
    pub fn new(seed: u64, side: usize, purpose: Purpose) -> Self {
        Self { rng: Pcg64::seed_from_u64(seed), side, purpose }
    }

    /// A side from `least` to `most`, as far as the largest side allows.
    pub fn side_within(&mut self, least: usize, most: usize) -> usize {
        self.rng.random_range(least.min(self.side)..=most.min(self.side))
    }

    /// One test file, or `count` runs of a stress test.
    pub fn runs(&mut self, count: usize, mut deal: impl FnMut(&mut Self) -> Run) -> Vec<Run> {
        (0..if self.purpose == Purpose::Stress { count } else { 1 }).map(|_| deal(self)).collect()
    }

    /// Up to `count` different cases, half of them YES, in an order that shows state left over from the case before.
    ///
    /// `draw` is told which answer is wanted, and may fail or give the other.
    pub fn balanced(&mut self, count: usize, mut draw: impl FnMut(&mut Self, bool) -> Option<Plain>) -> Run {
        let mut run = Run::new();
        for wanted in (0..count).map(|index| index % 2 == 0) {
            let mut draws = (0..300).filter_map(|_| draw(self, wanted));
            match draws.find(|case| case.answer == wanted && !run.contains(case)) {
                Some(case) => run.push(case),
                None => break,
            }
        }
        run.shuffle(&mut self.rng);
        run
    }

    /// All of `cases` for a stress test. A test file gets a balanced sample.
    pub fn all_of(&mut self, mut cases: Vec<Plain>) -> Vec<Run> {
        cases.shuffle(&mut self.rng);
        if self.purpose == Purpose::Stress {
            return cases.chunks(LONGEST_RUN).map(<[Plain]>::to_vec).collect();
        }
        let (mut yes, mut no): (Run, Run) = cases.into_iter().partition(|case| case.answer);
        let count = LONGEST_RUN.min(2 * yes.len().min(no.len()));
        vec![self.balanced(count, |_, wanted| if wanted { yes.pop() } else { no.pop() })]
    }

    pub fn cell(&mut self, rows: usize, columns: usize) -> Position {
        Position::new(self.rng.random_range(0..rows), self.rng.random_range(0..columns))
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.rng.random_ratio(chance, 100)
    }
}

/// The maze with walls where `is_wall` says, but for the ends.
pub fn maze_of(size: (usize, usize), ends: [Position; 2], mut is_wall: impl FnMut(Position) -> bool) -> Maze {
    let open = Plane::from_fn(size.0, size.1, |at| ends.contains(&at) || !is_wall(at));
    Maze::from_planes(open, None, ends[0], ends[1]).expect("the ends are open cells")
}

pub fn corners(rows: usize, columns: usize) -> [Position; 2] {
    [Position::new(0, 0), Position::new(rows - 1, columns - 1)]
}

/// The same maze upside down.
pub fn flipped(maze: &Maze) -> Maze {
    let flip = |at: Position| Position::new(maze.rows() - 1 - at.row, at.column);
    maze_of((maze.rows(), maze.columns()), [maze.start(), maze.goal()].map(flip), |at| !maze.is_open(flip(at)))
}

/// How far apart two cells would be without walls.
pub fn distance(from: Position, to: Position) -> u64 {
    (from.row.abs_diff(to.row) + from.column.abs_diff(to.column)) as u64
}
