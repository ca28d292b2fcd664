//! Every length that has a route.

use super::Solver;
use super::exact::Exact;
use super::scope::scope;
use super::search::{Presolve, Search};
use crate::budget::{Budget, Halt};
use crate::engine::shortest;
use crate::graph::usable;
use crate::model::{Answer, Asked, Direction, Lengths, Maze, Proof, Run, Stop, runs};

impl Solver {
    /// Every number of steps that a route has. If a limit comes first, those found and those still undecided.
    ///
    /// ```
    /// use mazewalk::{Maze, Solver};
    ///
    /// let maze: Maze = "S...\n....\n...D".parse()?;
    /// let lengths = Solver::new().lengths(&maze);
    /// assert!(lengths.found().eq([5, 7, 9, 11]));
    /// assert_eq!(lengths.to_string(), "5 to 11, odd");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lengths(&self, maze: &Maze) -> Lengths {
        if let Err(stop) = scope(maze, Asked::Lengths) {
            return Lengths::new(Answer::Unknown(stop), Vec::new(), Vec::new());
        }
        if !maze.is_plain() {
            return self.lengths_with_rules(maze);
        }
        let (budget, (start, goal)) = (self.limits.start(), (maze.start(), maze.goal()));
        let (distance, most) =
            (start.row.abs_diff(goal.row) + start.column.abs_diff(goal.column), maze.open().count() - 1);
        let mut known = Known { found: Vec::new(), undecided: Run::span(distance as u32, most as u32, 2) };
        let answer = Answer::unless_stopped(|| {
            let Some(shortest) = shortest::moves(maze, &budget)? else {
                known.undecided.clear();
                return Ok(Answer::No(Proof::Unreachable.into()));
            };
            match known.complete(maze, &shortest, &budget) {
                Err(stop) if !known.undecided.is_empty() => Err(stop),
                _ => Ok(Answer::Yes(())),
            }
        });
        Lengths::new(answer, known.found, known.undecided)
    }
}

struct Known {
    found: Vec<Run>,
    undecided: Vec<Run>,
}

impl Known {
    /// It holds all that is known at every stop.
    fn complete(&mut self, maze: &Maze, shortest: &[Direction], budget: &Budget) -> Result<(), Stop> {
        let least = maze.certified(shortest.iter().copied(), None).steps() as u32;
        let most = if least == 0 { 0 } else { (maze.open().count() - 1) as u32 };
        (self.found, self.undecided) = (Run::span(least, least, 2), Run::span(least + 2, most, 2));
        if self.undecided.is_empty() {
            return Ok(());
        }
        let presolve =
            Presolve::of(usable(maze, budget)?.expect("there is a route"), shortest.iter().copied(), budget)?;
        self.undecided = Run::span(least + presolve.stride, presolve.upper_bound.steps, presolve.stride);
        let _memory = budget.reserve(5 * u64::from(presolve.upper_bound.steps))?;
        let mut census = Census {
            search: Search::new(&presolve, budget)?,
            exact: Exact::new(maze, shortest, budget),
            maze,
            budget,
            least,
            stride: presolve.stride,
            open: self.undecided.iter().flat_map(|run| run.lengths()).collect(),
            absent: Vec::new(),
        };
        let outcome = census.take();
        census.update();
        (self.found, self.undecided) = census.known();
        outcome
    }
}

/// Each length with the right residue, from the shortest to the upper bound, is open, absent, or else found.
struct Census<'a> {
    search: Search<'a>,
    exact: Exact<'a>,
    maze: &'a Maze,
    budget: &'a Budget,
    least: u32,
    stride: u32,
    /// Ascending.
    open: Vec<u32>,
    absent: Vec<u32>,
}

impl Census<'_> {
    fn take(&mut self) -> Result<(), Stop> {
        self.search.grow_greedily(self.search.upper_bound())?;
        for effort in self.search.rounds() {
            // The low lengths come first: they are the cheapest, and the most asked for.
            self.budget.share_lengths(|| self.known());
            self.decide_below_best(effort)?;
            if self.update() {
                break;
            }
            self.search.sweep_up_to(u32::MAX, effort)?;
            if !self.update() && self.open.last() > Some(&self.search.best().steps) {
                self.search.close_gap(0, effort)?;
            }
        }
        Ok(())
    }

    /// The lengths that are found, and those that are undecided.
    fn known(&self) -> (Vec<Run>, Vec<Run>) {
        let (open, mut absent) = (&self.open, self.absent.clone());
        absent.sort_unstable();
        let candidates = (self.least..=self.search.upper_bound()).step_by(self.stride as usize);
        let found = candidates.filter(|steps| [open, &absent].iter().all(|list| list.binary_search(steps).is_err()));
        (runs(found), runs(open.iter().copied()))
    }

    /// How many of the open lengths are below the best route.
    fn gaps(&self) -> usize {
        self.open.partition_point(|&steps| steps < self.search.best().steps)
    }

    /// True gaps are mostly near the shortest route, where few cells are in reach and a search of its own is cheap.
    fn decide_below_best(&mut self, effort: u64) -> Result<(), Stop> {
        self.update();
        self.search.find_lengths(&self.open[..self.gaps()], effort)?;
        self.update();
        for _ in 0..self.gaps() {
            let steps = self.open[0];
            match self.exact.decide(steps.into(), effort / 2) {
                Ok(Ok(moves)) => drop(self.maze.certified(moves, Some(steps.into()))),
                Ok(Err(_)) => self.absent.push(steps),
                Err(Halt::GaveUp) => break,
                Err(Halt::Stopped(stop)) => return Err(stop),
            }
            self.open.remove(0);
        }
        Ok(())
    }

    /// Takes in what the search has learnt, and returns whether all is decided.
    fn update(&mut self) -> bool {
        let Self { search, open, absent, .. } = self;
        let bound = search.upper_bound();
        open.retain(|&steps| {
            let is_absent = steps > bound || search.swept.as_ref().is_some_and(|all| !all.contains(steps));
            assert!(!(is_absent && search.has_seen(steps)), "bug in mazewalk: engines disagree about {steps} steps");
            absent.extend(is_absent.then_some(steps));
            !is_absent && search.swept.is_none() && !search.has_seen(steps)
        });
        search.undecided = Some(open.len() as u64);
        search.report();
        open.is_empty()
    }
}
