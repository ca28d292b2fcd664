//! Puzzles with exactly one solution.

use std::collections::HashSet;
use std::fmt;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::error::{Cause, GenerateError};
use super::site::Site;
use super::{clues, detours, fill};
use crate::model::{Maze, Route};
use crate::solver::Solver;

/// Proving that a solution is the only one takes a search for each clue, and larger grids do not fit a page.
const MOST_SIDE: usize = 20;

/// Puzzles run out when this many in a row have been given before.
const MOST_REPEATS: usize = 200;

/// What a [`Puzzle`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// A route of exactly this many steps, mostly among both shorter and longer ones.
    Exact(u64),
    /// A route from the start through every open cell.
    Fill,
    /// A route through every cell that meets the numbers in order.
    Zip,
    /// A route through every cell that is on the number N after N - 1 steps.
    Numbrix,
}

impl PuzzleKind {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Exact(_) => "Exact steps",
            Self::Fill => "Fill",
            Self::Zip => "Zip",
            Self::Numbrix => "Numbrix",
        }
    }

    /// Different puzzles of this kind and size, each within the limits of `solver`. They end with an error if they run
    /// out. Within one version of this crate, the same seed gives the same puzzles on any machine.
    ///
    /// ```
    /// use mazewalk::{PuzzleKind, Solver};
    ///
    /// let solver = Solver::new();
    /// let puzzle = PuzzleKind::Zip.generate(5, 5, 1, &solver).next().unwrap()?;
    /// assert_eq!(solver.list(puzzle.maze(), None).collect::<Vec<_>>(), [Ok(puzzle.solution().clone())]);
    /// # Ok::<(), mazewalk::GenerateError>(())
    /// ```
    pub fn generate(
        self,
        rows: usize,
        columns: usize,
        seed: u64,
        solver: &Solver,
    ) -> impl Iterator<Item = Result<Puzzle, GenerateError>> + use<> {
        let (mut solver, mut rng, mut given) = (Some(solver.clone()), Pcg64::seed_from_u64(seed), HashSet::new());
        std::iter::from_fn(move || {
            let limits = &solver.as_ref()?.limits;
            let mut site = Site { rows, columns, rng: Pcg64::from_rng(&mut rng), budget: limits.start() };
            let mut puzzles = (0..MOST_REPEATS).filter_map(|_| Some(self.build(&mut site, solver.as_ref()?)));
            let new = puzzles.find(|puzzle| !puzzle.as_ref().is_ok_and(|puzzle| !given.insert(puzzle.to_string())));
            let puzzle = new.unwrap_or_else(|| Err(Cause::NoMorePuzzles { found: given.len() }.into()));
            solver.take_if(|_| puzzle.is_err());
            Some(puzzle)
        })
    }

    fn build(self, site: &mut Site, solver: &Solver) -> Result<Puzzle, GenerateError> {
        if [site.rows, site.columns].iter().any(|side| !(2..=MOST_SIDE).contains(side)) {
            return Err(Cause::PuzzleSize { most: MOST_SIDE }.into());
        }
        let (maze, solution) = match self {
            Self::Exact(steps) => detours::build(site, steps, solver)?,
            Self::Fill => fill::build(site)?,
            Self::Zip => clues::zip(site)?,
            Self::Numbrix => clues::numbrix(site)?,
        };
        Ok(Puzzle { kind: self, maze, solution })
    }
}

/// A maze with rules that has exactly one solution.
///
/// It prints as a file: Zip and Numbrix in their [formats](crate::Format), the others in the `. X S D` form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    kind: PuzzleKind,
    maze: Maze,
    solution: Route,
}

impl Puzzle {
    /// What it asks for.
    pub fn kind(&self) -> PuzzleKind {
        self.kind
    }

    /// The maze, with the puzzle's rules.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The only solution.
    pub fn solution(&self) -> &Route {
        &self.solution
    }

    /// The task in a few sentences, for a person who sees the puzzle drawn.
    pub fn task(&self) -> String {
        const MOVES: &str = "Move up, down, left or right, and enter no square twice.";
        match self.kind {
            PuzzleKind::Exact(steps) => {
                format!("Go from the disc to the target in exactly {steps} steps, over white squares. {MOVES}")
            }
            PuzzleKind::Fill => {
                format!("Start on the disc and draw one line through every white square. It may end anywhere. {MOVES}")
            }
            PuzzleKind::Zip => format!(
                "Draw one line through every square, from 1 through the numbers in order to the highest. {MOVES}"
            ),
            PuzzleKind::Numbrix => format!(
                "Write the numbers from 1 to {} so that each is above, below, left or right of the next.",
                self.solution.steps() + 1
            ),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut maze = self.maze.clone();
        if let PuzzleKind::Exact(steps) = self.kind {
            maze.set_steps(Some(steps));
        }
        maze.fmt(f)
    }
}
