//! An input for a program that solves a judge problem, with the right answers.

use std::fmt;
use std::sync::Arc;

use super::definition::Definition;
use super::question::Command;
use super::solved::{Solved, solver};
use crate::model::{Answer, Maze, Route};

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
    pub(super) problem: Arc<Definition>,
    pub(super) name: &'static str,
    pub(super) cases: Vec<Arc<Solved>>,
}

impl JudgeInput {
    /// The kind of cases, such as `sealed`. Several inputs may share it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Each maze, with the steps asked for if the problem has any. An end that is a wall in the case is open here.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = (&Maze, Option<u64>)> {
        self.cases.iter().map(|solved| (&solved.posed.maze, solved.posed.maze.steps()))
    }

    /// For each case, whether there is such a route as the problem asks for.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = bool> + '_ {
        self.cases.iter().map(|solved| solved.is_yes())
    }

    /// What a right program prints. Where that holds a route, others may be right too: see [`check`](Self::check).
    pub fn output(&self) -> String {
        self.cases.iter().flat_map(|solved| [&solved.output, "\n"]).collect()
    }

    /// A right route for the case of that index, or in words why it has none. `None` if there is no such case, or
    /// finding out takes too long.
    pub fn solution(&self, case: usize) -> Option<Result<Route, String>> {
        let (solved, question) = (self.cases.get(case)?, &self.problem.question);
        let maze = &solved.posed.maze;
        if let Some(why) = solved.posed.hopeless {
            return Some(Err(why.to_string()));
        } else if let Some(route) = solved.found.as_ref().and_then(|found| found.route.clone()) {
            return Some(Ok(route));
        }
        let answer = match maze.steps() {
            Some(steps) => solver().exact(maze, steps),
            None if question.command == Command::Count => solver().solve(maze),
            None => solver().shortest(maze),
        };
        match answer {
            Answer::Yes(route) => Some(Ok(route)),
            Answer::No(reason) => Some(Err(reason.to_string())),
            Answer::Unknown(_) => None,
        }
    }

    pub(super) fn with_cases(&self, cases: Vec<Arc<Solved>>) -> Self {
        Self { problem: self.problem.clone(), name: self.name, cases }
    }
}

impl fmt::Display for JudgeInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.problem.write_input(self.cases.iter().map(|solved| &solved.case), &mut text);
        f.write_str(&text)
    }
}
