//! Every length that has a route which keeps the rules.

use super::portfolio::Portfolio;
use crate::budget::if_affordable;
use crate::engine::ruled::{Reshaper, Window};
use crate::model::{Answer, Lengths, Maze, Proof, Run, Stop, runs};
use crate::solver::Solver;

/// A round ends when this many lengths have been left undecided.
const MOST_FAILURES: usize = 4;

impl Solver {
    pub(in crate::solver) fn lengths_with_rules(&self, maze: &Maze) -> Lengths {
        let budget = self.limits.start();
        let (mut found, mut undecided) = (Vec::new(), Run::span(0, maze.open().count() as u32, 1));
        let answer = Answer::unless_stopped(|| {
            let portfolio = match Portfolio::new(maze, &budget)? {
                Ok(portfolio) => portfolio,
                Err(proof) => return Ok(Answer::No(proof.into())),
            };
            let Window { least, most } = portfolio.window;
            let _memory = budget.reserve(8 * u64::from(most))?;
            let open = (least..=most).step_by(portfolio.presolved.stride() as usize).collect();
            let mut census = Census { maze, portfolio, open, found: Vec::new() };
            let outcome = census.take();
            census.update();
            (found, undecided) = census.known();
            match outcome {
                Err(stop) if !undecided.is_empty() => Err(stop),
                _ if found.is_empty() => Ok(Answer::No(Proof::NoRoute.into())),
                _ => Ok(Answer::Yes(())),
            }
        });
        undecided.retain(|_| matches!(answer, Answer::Unknown(_)));
        Lengths::new(answer, found, undecided)
    }
}

struct Census<'a> {
    maze: &'a Maze,
    portfolio: Portfolio,
    /// Ascending.
    open: Vec<u32>,
    found: Vec<u32>,
}

impl Census<'_> {
    fn take(&mut self) -> Result<(), Stop> {
        if self.portfolio.decide(self.portfolio.window)?.is_none() {
            self.open.clear();
        }
        for effort in self.portfolio.rounds() {
            if self.open.is_empty() {
                break;
            }
            self.portfolio.budget.share_lengths(|| self.known());
            self.portfolio.shorten(effort)?;
            self.portfolio.lengthen(effort)?;
            self.update();
            self.tour(effort)?;
            self.decide_gaps(effort)?;
            self.portfolio.report(Some(self.open.len() as u64));
        }
        Ok(())
    }

    /// The lengths that are found, and those that are undecided.
    fn known(&self) -> (Vec<Run>, Vec<Run>) {
        let mut found = self.found.clone();
        found.sort_unstable();
        (runs(found.into_iter()), runs(self.open.iter().copied()))
    }

    /// Takes in the bounds and the extreme routes.
    fn update(&mut self) {
        let Self { portfolio, open, found, maze } = self;
        let extremes = portfolio.extremes.iter().flatten();
        let seen: Vec<u32> = extremes.map(|cells| portfolio.certified(maze, cells, None).steps() as u32).collect();
        found.extend(open.extract_if(.., |steps| seen.contains(steps)));
        open.retain(|&steps| portfolio.window.contains(steps));
    }

    /// Reshapes the longest route to each open length below it in turn. The route is checked where it ends up.
    fn tour(&mut self, effort: u64) -> Result<(), Stop> {
        let Portfolio { presolved, extremes: Some([_, longest]), rng, budget, .. } = &mut self.portfolio else {
            return Ok(());
        };
        let Some(mut reshaper) = if_affordable(Reshaper::new(presolved, longest, budget))? else { return Ok(()) };
        let (mut passed, mut failures, mut outcome) = (Vec::new(), 0, Ok(()));
        for &steps in self.open[..self.open.partition_point(|&steps| steps < reshaper.steps())].iter().rev() {
            match reshaper.settle(Window::only(steps), rng, &mut (effort / 16), budget) {
                Ok(true) => passed.push(steps),
                Ok(false) => failures += 1,
                Err(stop) => outcome = Err(stop),
            }
            if outcome.is_err() || failures > 16 * MOST_FAILURES + passed.len() {
                break;
            }
        }
        let steps = reshaper.steps();
        if let Some(cells) = reshaper.route() {
            self.portfolio.certified(self.maze, &cells, Some(steps.into()));
            self.portfolio.record(&cells);
            passed.reverse();
            self.open.retain(|steps| passed.binary_search(steps).is_err());
            self.found.extend(passed);
        }
        outcome
    }

    /// Asks for the lengths between the extreme routes, one by one, from the outside in.
    fn decide_gaps(&mut self, effort: u64) -> Result<(), Stop> {
        let seen = self.portfolio.seen().expect("a route is known");
        let gaps: Vec<u32> = self.open.iter().copied().filter(|&steps| seen.contains(steps)).collect();
        let from_both_ends = gaps.iter().zip(gaps.iter().rev()).flat_map(|(&low, &high)| [low, high]);
        let mut failures = 0;
        for steps in from_both_ends.take(gaps.len()) {
            let Some(route) = if_affordable(self.portfolio.find(Window::only(steps), effort))? else {
                failures += 1;
                if failures == MOST_FAILURES {
                    break;
                }
                continue;
            };
            self.found.extend(
                route.map(|cells| self.portfolio.certified(self.maze, &cells, Some(steps.into())).steps() as u32),
            );
            self.open.retain(|&other| other != steps);
        }
        Ok(())
    }
}
