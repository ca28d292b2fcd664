//! The level of a puzzle, and hints for a person who has half done it.

use std::fmt;

use super::deduce::{self, Deduction, Effort, Fact, Walkthrough};
use super::grid::{Grid, Logic, MOST_SIDE, Solution};
use super::kinds::{PuzzleRef, TABLE};
use super::level::Level;
use crate::budget::{Budget, Halt, unless_given_up};
use crate::model::{Answer, Position, Proof, Reason, Refusal, Stop};
use crate::solver::Solver;

/// After these ticks of trials the engines are asked, which are quicker to find that there are two solutions.
const TRIALS_FIRST: u64 = 500_000_000;

/// How a person solves a puzzle, from [`Solver::grade`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    level: Level,
    deductions: Vec<Deduction>,
}

impl Grade {
    /// The least that it takes.
    pub fn level(&self) -> Level {
        self.level
    }

    /// In the order of solving. For the level `Beyond`, they go as far as trials do.
    pub fn deductions(&self) -> &[Deduction] {
        &self.deductions
    }
}

/// What to tell a person who has half done a puzzle, from [`Solver::hint`]. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The first of their marks that is wrong.
    Mistake(Fact),
    /// What follows next. It is a trial only if no direct deduction is left.
    Next(Deduction),
    /// Not even a trial helps, so here is a part of the solution.
    Reveal(Fact),
    /// Nothing is left to do.
    Solved,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mistake(fact) => write!(f, "It is a mistake that {fact}."),
            Self::Next(deduction) => deduction.fmt(f),
            Self::Reveal(fact) => write!(f, "No single trial helps here. In the solution, {fact}."),
            Self::Solved => f.write_str("The puzzle is solved."),
        }
    }
}

/// A puzzle whose solution is known to be its only one.
struct Proper {
    grid: Grid,
    logic: Logic,
    solution: Solution,
    budget: Budget,
}

impl Proper {
    fn walkthrough(&self, facts: &[Fact], is_brief: bool) -> Result<Walkthrough, Stop> {
        let mut effort = Effort::new(u64::MAX, &self.budget);
        deduce::walkthrough(&self.grid, self.logic, &self.solution, facts, is_brief, &mut effort)
            .map_err(Halt::into_stop)
    }
}

impl Solver {
    /// The level of a Zip, Fill, Numbrix, Hidato or Flow of up to 50x50, and the deductions that solve it. Anything else
    /// is refused. With no solution, or several, it is a no.
    ///
    /// ```
    /// use mazewalk::{Level, Maze, Solver};
    ///
    /// let zip: Maze = "1 . 2\n. . .\n3 . 4\n\nformat zip".parse()?;
    /// let grade = Solver::new().grade(&zip).yes().unwrap();
    /// assert_eq!(grade.level(), Level::Easy);
    /// assert_eq!(grade.deductions()[0].to_string(), "0,2 needs two links, and its only ways left are to 0,1 and 1,2.");
    /// # Ok::<(), mazewalk::ReadError>(())
    /// ```
    pub fn grade<'a>(&self, puzzle: impl Into<PuzzleRef<'a>>) -> Answer<Grade> {
        self.if_proper(puzzle.into(), |puzzle| {
            let Walkthrough { deductions, beyond } = puzzle.walkthrough(&[], false)?;
            let level = match deductions.iter().filter(|deduction| deduction.is_trial()).count() {
                _ if beyond.is_some() => Level::Beyond,
                0 => Level::Easy,
                1 => Level::Medium,
                _ => Level::Hard,
            };
            Ok(Grade { level, deductions })
        })
    }

    /// The next step for a person who has made these marks, or the first mistake among them. It takes the puzzles that
    /// [`grade`](Self::grade) does. To go on, add the [`facts`](Deduction::facts) of the hint to the marks.
    pub fn hint<'a>(&self, puzzle: impl Into<PuzzleRef<'a>>, marks: &[Fact]) -> Answer<Hint> {
        self.if_proper(puzzle.into(), |puzzle| {
            if let Some(fact) = deduce::first_mistake(&puzzle.grid, puzzle.logic, &puzzle.solution, marks) {
                return Ok(Hint::Mistake(fact));
            }
            let Walkthrough { deductions, beyond } = puzzle.walkthrough(marks, true)?;
            Ok(deductions.into_iter().next().map(Hint::Next).or(beyond.map(Hint::Reveal)).unwrap_or(Hint::Solved))
        })
    }

    fn if_proper<T>(&self, puzzle: PuzzleRef, answer: impl FnOnce(&Proper) -> Result<T, Stop>) -> Answer<T> {
        Answer::unless_stopped(|| {
            if puzzle.floor().rows().max(puzzle.floor().columns()) > MOST_SIDE {
                return Err(Refusal::TooLargeToGrade { most: MOST_SIDE as u8 }.into());
            }
            let read = TABLE.iter().find_map(|(_, kind)| Some(((kind.read)(puzzle)?, kind.logic)));
            let ((grid, logic), budget) = (read.ok_or(Refusal::NoLevels)?, self.limits.start());
            budget.check()?;
            let deduced = deduce::solve(&grid, logic, Level::Hard, &mut Effort::new(TRIALS_FIRST, &budget));
            let solution = match unless_given_up(deduced)?.flatten() {
                Some(solution) => solution,
                None => match self.within(&budget).only_solution(puzzle)? {
                    Ok(lines) => {
                        lines.into_iter().map(|line| line.into_iter().flat_map(|at| grid.cell(at)).collect()).collect()
                    }
                    Err(reason) => return Ok(Answer::No(reason)),
                },
            };
            answer(&Proper { grid, logic, solution, budget }).map(Answer::Yes)
        })
    }

    /// This solver with the time that is left of a budget.
    fn within(&self, budget: &Budget) -> Self {
        budget.time_left().into_iter().fold(self.clone(), Self::time_limit)
    }

    /// By the engines.
    fn only_solution(&self, puzzle: PuzzleRef) -> Result<Result<Vec<Vec<Position>>, Reason>, Stop> {
        let (found, reason): (Result<Vec<Vec<Vec<Position>>>, Stop>, _) = match puzzle {
            PuzzleRef::Maze(maze) => {
                let mut routes = self.list(maze, None);
                let found = routes.by_ref().take(2).map(|route| Ok(vec![route?.positions().collect()])).collect();
                (found, routes.reason())
            }
            PuzzleRef::Numberlink(flow) => {
                let mut all = self.list_lines(flow);
                let found =
                    all.by_ref().take(2).map(|lines| Ok(lines?.iter().map(|(_, cells)| cells.to_vec()).collect()));
                (found.collect(), all.reason())
            }
        };
        Ok(match &found?[..] {
            [] => Err(reason.expect("an empty list has a reason")),
            [only] => Ok(only.clone()),
            [first, second, ..] => {
                let differing = first.concat().into_iter().zip(second.concat()).find(|(a, b)| a != b);
                Err(Proof::NotUnique { at: differing.expect("no solution is listed twice").0 }.into())
            }
        })
    }
}
