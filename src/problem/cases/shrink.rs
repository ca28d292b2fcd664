//! Making a failing input smaller for as long as it fails.

use std::hash::BuildHasher;
use std::ops::ControlFlow::{self, Continue};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::dealer::{corners, maze_of};
use super::{Case, JudgeInput};
use crate::model::{Direction, Maze, Plane, Position};

/// A long input is first tried in this many parts. Few of them fail, which matters when each failure is a time-out.
const PARTS: usize = 16;

/// Above this many cases, changing them one by one would take too many tries.
const FEW: usize = 6;

impl JudgeInput {
    /// A smallest input that still `fails`: one from which no case, row, column, wall or step can be taken.
    ///
    /// Every input tried is valid for the problem and has its right answers. The result is the last one for which
    /// `fails` gave true, or else this one. `fails` can break off the work.
    #[must_use]
    pub fn shrink(self, fails: impl FnMut(&Self) -> ControlFlow<(), bool>) -> Self {
        let mut shrinker = Shrinker { best: self, fails, tried: FxHashSet::default() };
        let _ = shrinker.run();
        shrinker.best
    }

    /// The first and the second half of the cases, unless there is only one.
    pub fn halves(&self) -> Option<[Self; 2]> {
        let (first, second) = self.cases.split_at(self.cases.len() / 2);
        (!first.is_empty()).then(|| [first, second].map(|cases| Self { cases: cases.to_vec(), ..*self }))
    }
}

struct Shrinker<F> {
    best: JudgeInput,
    fails: F,
    /// Hashes of the inputs.
    tried: FxHashSet<u64>,
}

impl<F: FnMut(&JudgeInput) -> ControlFlow<(), bool>> Shrinker<F> {
    fn run(&mut self) -> ControlFlow<()> {
        while self.keep_a_part()? || self.change_all_cases()? || self.drop_a_part()? || self.change_one_case()? {}
        Continue(())
    }

    /// Takes the first of `candidates` that is smaller and fails.
    fn take_first(&mut self, candidates: impl Iterator<Item = Vec<Case>>) -> ControlFlow<(), bool> {
        let to_beat = size(&self.best.cases);
        for cases in candidates.filter(|cases| !cases.is_empty() && size(cases) < to_beat) {
            let candidate = JudgeInput { cases, ..self.best };
            if self.tried.insert(FxBuildHasher.hash_one(candidate.to_string())) && (self.fails)(&candidate)? {
                self.best = candidate;
                return Continue(true);
            }
        }
        Continue(false)
    }

    /// Tries the cases of each size and below, since the smallest that fails is wanted; then stretches of the input.
    fn keep_a_part(&mut self) -> ControlFlow<(), bool> {
        let cases = self.best.cases.clone();
        let mut areas: Vec<_> = cases.iter().map(area).collect();
        areas.sort_unstable();
        areas.dedup();
        let up_to = |most| cases.iter().filter(|case| area(case) <= most).cloned().collect();
        let stretches = [PARTS, 2].into_iter().flat_map(|parts| cases.chunks(cases.len().div_ceil(parts)));
        self.take_first(areas.into_iter().map(up_to).chain(stretches.map(<[Case]>::to_vec)))
    }

    /// Finds the cases that fail only together, such as one that sets a flag and one that sees it.
    fn drop_a_part(&mut self) -> ControlFlow<(), bool> {
        let before = self.best.cases.len();
        let mut length = before;
        while length > 1 {
            length = length.div_ceil(2);
            let mut first = 0;
            while first < self.best.cases.len() {
                let cases = &self.best.cases;
                let rest = [&cases[..first], &cases[cases.len().min(first + length)..]].concat();
                if !self.take_first([rest].into_iter())? {
                    first += length;
                }
            }
        }
        Continue(self.best.cases.len() < before)
    }

    /// For faults that need many cases of any kind, or several of the same size.
    fn change_all_cases(&mut self) -> ControlFlow<(), bool> {
        let cases = self.best.cases.clone();
        let all_tiny = tiny(&cases[0]).map(|case| vec![case; cases.len()]);
        let all_cut = cuts(&cases[0]).filter(|_| cases.len() <= FEW).filter_map(|cut| {
            cases.iter().map(|case| Some(Case::new(without(&case.maze, cut)?, case.steps))).collect()
        });
        self.take_first(all_tiny.chain(all_cut))
    }

    fn change_one_case(&mut self) -> ControlFlow<(), bool> {
        let cases = &self.best.cases.clone();
        let replaced = |index: usize| move |case| [&cases[..index], &[case], &cases[index + 1..]].concat();
        let indices = (0..cases.len()).filter(|_| cases.len() <= FEW);
        self.take_first(indices.flat_map(|index| simpler(&cases[index]).map(replaced(index))))
    }
}

fn area(case: &Case) -> u64 {
    (case.maze.rows() * case.maze.columns()) as u64
}

/// Cases, cells, steps and walls, in order of weight. Each change lowers it, so shrinking ends.
fn size(cases: &[Case]) -> [u64; 4] {
    let sum = |measure: fn(&Case) -> u64| cases.iter().map(measure).sum();
    [sum(|_| 1), sum(area), sum(|case| case.steps.unwrap_or(0)), sum(|case| area(case) - case.maze.open().count())]
}

/// Changes to one case, the boldest first.
fn simpler(case: &Case) -> impl Iterator<Item = Case> {
    let Case { maze, steps, .. } = case;
    // A smaller maze seldom fails with the same steps.
    let with_fewer_steps = move |maze: Maze, most: u64| {
        let choices = (0..=most).filter_map(move |fewer| match *steps {
            Some(steps) => (steps > fewer).then(|| Some(steps - fewer)),
            None => (fewer == 0).then_some(None),
        });
        choices.map(move |steps| Case::new(maze.clone(), steps))
    };
    let smaller = cuts(case).filter_map(|cut| without(maze, cut)).flat_map(move |maze| with_fewer_steps(maze, 4));
    let shorter = (1..steps.unwrap_or(0)).map(|steps| Case::new(maze.clone(), Some(steps)));
    let moved = moved_ends(maze).filter(move |_| steps.is_some()).flat_map(move |maze| with_fewer_steps(maze, 1));
    tiny(case).chain(smaller).chain(shorter).chain(fewer_walls(maze).map(|maze| Case::new(maze, *steps))).chain(moved)
}

/// The smallest cases of the same problem, with either answer.
fn tiny(like: &Case) -> impl Iterator<Item = Case> + use<> {
    let choices = match like.steps {
        Some(_) => [(2, false, Some(1)), (2, false, Some(2)), (2, true, Some(2))],
        None => [(1, false, None), (2, false, None), (2, true, None)],
    };
    choices
        .into_iter()
        .map(|(side, walls, steps)| Case::new(maze_of((side, side), corners(side, side), |_| walls), steps))
}

/// Rows and columns to take out of a maze.
#[derive(Clone, Copy)]
struct Cut {
    first: Position,
    rows: usize,
    columns: usize,
    /// The maze is a square with the ends in its corners, and stays one.
    square: bool,
}

fn cuts(case: &Case) -> impl Iterator<Item = Cut> + use<> {
    let (rows, columns, square) = (case.maze.rows(), case.maze.columns(), case.steps.is_none());
    let cut = |row, column, rows, columns| Cut { first: Position::new(row, column), rows, columns, square };
    let mut cuts = Vec::new();
    if square {
        for width in std::iter::successors(Some(rows / 2), |width| Some(width / 2)).take_while(|&width| width > 0) {
            let last = rows - width;
            let firsts = (0..last).step_by(width).chain([last]);
            let pairs = firsts.flat_map(|first| [(first, first), (first, 0), (0, first), (first, last), (last, first)]);
            cuts.extend(pairs.map(|(row, column)| cut(row, column, width, width)));
        }
    } else {
        cuts.extend((0..rows).map(|row| cut(row, 0, 1, 0)));
        cuts.extend((0..columns).map(|column| cut(0, column, 0, 1)));
    }
    cuts.into_iter()
}

/// An end that is cut out moves to the nearest cell that stays.
fn without(maze: &Maze, Cut { first, rows, columns, square }: Cut) -> Option<Maze> {
    let size = (maze.rows().checked_sub(rows)?, maze.columns().checked_sub(columns)?);
    if size.0.min(size.1) < if square { 1 } else { 2 } {
        return None;
    }
    let old = |new: usize, first: usize, count: usize| if new < first { new } else { new + count };
    let new = |old: usize, first: usize, count: usize| if old > first { old - count } else { old };
    let kept = |at: Position| {
        Position::new(
            new(at.row, first.row, rows).min(size.0 - 1),
            new(at.column, first.column, columns).min(size.1 - 1),
        )
    };
    let ends = if square { corners(size.0, size.1) } else { [maze.start(), maze.goal()].map(kept) };
    let was_wall = |at: Position| {
        !maze.is_open(Position::new(old(at.row, first.row, rows), old(at.column, first.column, columns)))
    };
    (square || ends[0] != ends[1]).then(|| maze_of(size, ends, was_wall))
}

/// Opens all the walls, then halves of them, and so on down to single ones.
fn fewer_walls(maze: &Maze) -> impl Iterator<Item = Maze> {
    let (size, ends) = ((maze.rows(), maze.columns()), [maze.start(), maze.goal()]);
    let walls: Vec<Position> = Plane::full(size.0, size.1).positions().filter(|&at| !maze.is_open(at)).collect();
    let lengths = std::iter::successors(Some(walls.len()), |length| Some(length / 2)).take_while(|&length| length > 0);
    let parts: Vec<Vec<Position>> = lengths.flat_map(|length| walls.chunks(length).map(<[_]>::to_vec)).collect();
    parts
        .into_iter()
        .map(move |opened| maze_of(size, ends, |at| !maze.is_open(at) && opened.binary_search(&at).is_err()))
}

/// One end a step further on, which can make room for a cut.
fn moved_ends(maze: &Maze) -> impl Iterator<Item = Maze> {
    let (start, goal) = (maze.start(), maze.goal());
    let ends = Direction::ALL.into_iter().flat_map(move |side| [(start.moved(side), goal), (start, goal.moved(side))]);
    ends.filter(|(start, goal)| start != goal).filter_map(|(start, goal)| {
        let mut moved = maze.clone();
        moved.set_ends(start, goal).ok().map(|()| moved)
    })
}
