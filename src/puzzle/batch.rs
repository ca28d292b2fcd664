//! Many different puzzles of one kind, size and level.

use std::collections::HashSet;
use std::fmt;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::deduce::Effort;
use super::grid::{Grid, Logic};
use super::kinds::{Kind, Posed, PuzzleKind, exact};
use super::level::Level;
use super::made::Puzzle;
use super::workshop::{Draft, Workshop};
use crate::budget::{Budget, Halt};
use crate::model::StopKind;
use crate::practice::{Cause, GenerateError, Site};
use crate::solver::Solver;

/// Larger grids do not fit a page.
const MOST_SIDE: usize = 20;

/// Puzzles run out when attempts on this many cells in all, one after another, have given no new one.
const MOST_CELLS_IN_VAIN: usize = 12_000;

/// An attempt is dropped after these ticks for each cube of its cells, but not before the least. Each drop allows the
/// next attempt half as much again, so that a slow kind is slow and not impossible.
const TICKS_A_CUBE: u64 = 100;
const LEAST_TICKS: u64 = 300_000_000;

impl PuzzleKind {
    /// Different puzzles of this kind and size, from 2x2 to 20x20. They are of the level `Medium` for as long as the
    /// size allows, and then of the nearest. See [`Puzzles`].
    ///
    /// ```
    /// use mazewalk::{PuzzleKind, Solver};
    ///
    /// let solver = Solver::new();
    /// let puzzle = PuzzleKind::Zip.generate(5, 5, 1, &solver).next().unwrap()?;
    /// assert_eq!(solver.list(puzzle.maze(), None).collect::<Vec<_>>(), [Ok(puzzle.solution().clone())]);
    /// # Ok::<(), mazewalk::GenerateError>(())
    /// ```
    pub fn generate(self, rows: usize, columns: usize, seed: u64, solver: &Solver) -> Puzzles {
        Puzzles {
            kind: self,
            size: [rows, columns],
            asked: None,
            levels: &[Level::Medium, Level::Easy, Level::Hard],
            solver: solver.clone(),
            rng: Pcg64::seed_from_u64(seed),
            given: HashSet::new(),
            ticks: LEAST_TICKS.max(TICKS_A_CUBE * ((rows.min(MOST_SIDE) * columns.min(MOST_SIDE)) as u64).pow(3)),
            timeouts: 0,
            is_over: false,
        }
    }
}

/// Puzzles that each have one solution, are of just their level, and have no clue that is needless at that level. None
/// is another one turned or mirrored. Within one version of this crate, the same seed gives the same puzzles on any
/// machine, unless a time limit is met.
///
/// The solver's limits count for each attempt. One that meets the time limit is dropped for another, and the puzzles
/// end with that error only if it happens three times, and four times more for each that was made. They also end with
/// an error if they run out.
#[must_use]
pub struct Puzzles {
    kind: PuzzleKind,
    size: [usize; 2],
    asked: Option<Level>,
    /// Those that have not run out, the current one first.
    levels: &'static [Level],
    solver: Solver,
    rng: Pcg64,
    given: HashSet<Vec<u16>>,
    ticks: u64,
    timeouts: usize,
    is_over: bool,
}

impl Puzzles {
    /// Makes puzzles of just this level. For a kind without levels, that is an error.
    pub fn level(self, level: Level) -> Self {
        Self { asked: Some(level), levels: &Level::ALL[level as usize..][..1], ..self }
    }

    fn make(&mut self) -> Result<Puzzle, GenerateError> {
        let [rows, columns] = self.size;
        if self.size.iter().any(|side| !(2..=MOST_SIDE).contains(side)) {
            return Err(Cause::PuzzleSize { most: MOST_SIDE }.into());
        } else if self.asked.is_some() && self.kind.entry().is_none() {
            return Err(Cause::NoLevels.into());
        }
        while let Some(&level) = self.levels.first() {
            for _ in 0..(MOST_CELLS_IN_VAIN / (rows * columns)).clamp(60, 400) {
                match self.attempt(level) {
                    Ok(Some(puzzle)) => return Ok(puzzle),
                    Ok(None) => {}
                    Err(error) => {
                        self.timeouts += 1;
                        let is_timeout = error.stop().is_some_and(|stop| stop.kind() == StopKind::Time);
                        if !is_timeout || self.timeouts >= 3 + 4 * self.given.len() {
                            return Err(error);
                        }
                    }
                }
            }
            self.levels = if self.kind.entry().is_some() { &self.levels[1..] } else { &[] };
        }
        Err(Cause::NoMorePuzzles { found: self.given.len(), level: self.asked.map(Level::name) }.into())
    }

    fn attempt(&mut self, level: Level) -> Result<Option<Puzzle>, GenerateError> {
        let ([rows, columns], entry) = (self.size, self.kind.entry());
        let (rng, budget) = (Pcg64::from_rng(&mut self.rng), self.solver.limits.start());
        budget.check()?;
        let (draft, posed) = match (self.kind, entry) {
            (PuzzleKind::Exact(steps), _) => {
                exact::make(&mut Site { rows, columns, rng, budget }, steps, &self.solver)?
            }
            (_, entry) => match self.at_level(entry.expect("the other kinds are in the table"), level, rng, &budget) {
                Ok(Some(made)) => made,
                Ok(None) => return Ok(None),
                Err(Halt::Stopped(stop)) => return Err(stop.into()),
                Err(Halt::GaveUp) => {
                    self.ticks = self.ticks.saturating_add(self.ticks / 2);
                    return Ok(None);
                }
            },
        };
        let is_new = self.given.insert(draft.grid.canonical(entry.is_some_and(|kind| kind.logic == Logic::Pairs)));
        Ok(is_new.then(|| Puzzle::new(self.kind, entry.map(|_| level), draft, posed)))
    }

    fn at_level(&self, kind: &Kind, level: Level, rng: Pcg64, budget: &Budget) -> Result<Option<(Draft, Posed)>, Halt> {
        let (blank, effort) = (Grid::blank(self.size[0], self.size[1]), Effort::new(self.ticks, budget));
        let mut workshop = Workshop { blank, logic: kind.logic, rng, effort };
        let Some(draft) = (kind.make)(&mut workshop, level)? else { return Ok(None) };
        let posed = (kind.pose)(&draft);
        Ok((!workshop.is_below(level, &draft)?).then_some((draft, posed)))
    }
}

impl Iterator for Puzzles {
    type Item = Result<Puzzle, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        let puzzle = (!self.is_over).then(|| self.make())?;
        self.is_over = puzzle.is_err();
        Some(puzzle)
    }
}

impl fmt::Debug for Puzzles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").field("kind", &self.kind).field("size", &self.size).finish_non_exhaustive()
    }
}
