//! Inputs for programs that solve the two judge problems, with the right answers.

mod bone;
mod dealer;
mod shrink;
#[cfg(test)]
mod tests;
mod tom;

use std::fmt;

use dealer::Dealer;

use super::Problem;
use crate::model::{Answer, Maze, Position};
use crate::solver::Solver;

/// Cases of one judge problem, with their answers. It prints as the text that a program reads.
///
/// ```
/// use mazewalk::{JudgeInput, Problem};
///
/// let files: Vec<JudgeInput> = JudgeInput::test_files(Problem::Tom, 1).collect();
/// assert_eq!(files[0].to_string(), "1\n1\n1\n");
/// assert!(files[0].answers().eq([true]));
/// ```
#[derive(Clone, Debug)]
pub struct JudgeInput {
    problem: Problem,
    name: &'static str,
    cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq)]
struct Case {
    maze: Maze,
    /// `None` where any route will do.
    steps: Option<u64>,
    answer: bool,
}

impl Case {
    fn new(maze: Maze, steps: Option<u64>) -> Self {
        let answer = match steps {
            Some(steps) => decided(Solver::new().threads(1).exact_in_brief(&maze, steps)).is_some(),
            None => decided(Solver::new().threads(1).reach(&maze)).is_some(),
        };
        Self { maze, steps, answer }
    }
}

fn decided<T>(answer: Answer<T>) -> Option<T> {
    assert!(!matches!(answer, Answer::Unknown(_)), "bug in mazewalk: a small case reached the default limits");
    answer.yes()
}

/// What the cases are for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    TestFiles,
    Stress,
}

impl JudgeInput {
    /// A set of tests within the limits of the statement, each about half YES, from small cases to slow ones.
    pub fn test_files(problem: Problem, seed: u64) -> impl Iterator<Item = Self> {
        Self::deal(problem, seed, None, Purpose::TestFiles)
    }

    /// Inputs to try a program on: all the smallest cases, then rare shapes and large ones. The textbook solution
    /// needs little time for each, even in a slow language.
    ///
    /// No maze has a side above `side`; the default is the statement's. It may be from 2 to 8 for [`Problem::Bone`]
    /// and from 2 to 100 for [`Problem::Tom`], and any other gives `None`.
    pub fn stress_runs(problem: Problem, seed: u64, side: Option<usize>) -> Option<impl Iterator<Item = Self>> {
        let most = if problem == Problem::Bone { 8 } else { 100 };
        side.is_none_or(|side| (2..=most).contains(&side)).then(|| Self::deal(problem, seed, side, Purpose::Stress))
    }

    fn deal(problem: Problem, seed: u64, side: Option<usize>, purpose: Purpose) -> impl Iterator<Item = Self> {
        let (families, stated_side) = match problem {
            Problem::Bone => (bone::FAMILIES, bone::SIDE),
            Problem::Tom => (tom::FAMILIES, tom::SIDE),
        };
        let mut dealer = Dealer::new(seed, side.unwrap_or(stated_side), purpose);
        families.iter().flat_map(move |&(name, deal)| {
            let runs = deal(&mut dealer).into_iter().filter(|cases| !cases.is_empty());
            runs.map(move |cases| Self { problem, name, cases })
        })
    }

    /// The kind of cases, such as `sealed`. Several inputs may share it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Every [`name`](Self::name) that an input may have.
    pub fn names() -> impl Iterator<Item = &'static str> {
        bone::FAMILIES.iter().chain(tom::FAMILIES).map(|&(name, _)| name)
    }

    /// Each maze, with the steps asked for if the problem has any.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = (&Maze, Option<u64>)> {
        self.cases.iter().map(|case| (&case.maze, case.steps))
    }

    /// For each case, whether the answer is YES.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = bool> + '_ {
        self.cases.iter().map(|case| case.answer)
    }
}

impl fmt::Display for JudgeInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.problem == Problem::Tom {
            writeln!(f, "{}", self.cases.len())?;
        }
        for Case { maze, steps, .. } in &self.cases {
            let line = |row, mark: &dyn Fn(Position) -> &'static str, gap| {
                (0..maze.columns()).map(|column| mark(Position::new(row, column))).collect::<Vec<_>>().join(gap)
            };
            let digit = |at| if maze.is_open(at) { "1" } else { "0" };
            let letter = |at| match () {
                () if at == maze.start() => "S",
                () if at == maze.goal() => "D",
                () if maze.is_open(at) => ".",
                () => "X",
            };
            match steps {
                Some(steps) => writeln!(f, "{} {} {steps}", maze.rows(), maze.columns())?,
                None => writeln!(f, "{}", maze.rows())?,
            }
            for row in 0..maze.rows() {
                writeln!(f, "{}", if steps.is_some() { line(row, &letter, "") } else { line(row, &digit, " ") })?;
            }
        }
        if self.problem == Problem::Bone {
            writeln!(f, "0 0 0")?;
        }
        Ok(())
    }
}
