//! Every length that has a route.

use super::Solver;
use super::exact::Exact;
use super::portfolio::Portfolio;
use super::scope::scope;
use crate::budget::Halt;
use crate::engine::Aim;
use crate::engine::legs::{Legs, legs};
use crate::graph::Window;
use crate::instance::Measure;
use crate::model::{Answer, Asked, Lengths, Maze, Proof, Run, Stop, runs};

/// A round leaves the other gaps for later once this many have stayed undecided.
const MOST_FAILURES: usize = 2;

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
        let (budget, most) = (self.limits.start(), maze.open().count() as u32 - u32::from(!maze.rules().is_loop()));
        let (mut found, mut undecided) = (Vec::new(), Run::span(0, most, 1));
        let answer = Answer::unless_stopped(|| {
            scope(maze, Asked::Lengths).inspect_err(|_| undecided.clear())?;
            let Some(Legs { least, route }) = legs(maze, &budget)? else {
                return Ok(Answer::No(Proof::Unreachable.into()));
            };
            if route.as_ref().is_some_and(|route| route.steps() == least) {
                (found, undecided) = (Run::span(least as u32, least as u32, 2), Run::span(least as u32 + 2, most, 2));
            }
            let mut portfolio = match Portfolio::of(maze, Measure::Steps, &budget)? {
                Ok(portfolio) => portfolio,
                Err(proof) => return Ok(Answer::No(proof.into())),
            };
            portfolio.seed(route.as_ref(), least);
            let outcome = decide_all(&mut portfolio);
            (found, undecided) = known(&portfolio);
            match outcome {
                Err(stop) if !undecided.is_empty() => Err(stop),
                _ if found.is_empty() => Ok(Answer::No(portfolio.ledger.why_none().into())),
                _ => Ok(Answer::Yes(())),
            }
        });
        undecided.retain(|_| matches!(answer, Answer::Unknown(_)));
        Lengths::new(answer, found, undecided)
    }
}

/// The lengths that are found, and those that are undecided.
fn known(Portfolio { ledger, .. }: &Portfolio) -> (Vec<Run>, Vec<Run>) {
    (runs(ledger.found().map(|steps| steps as u32)), runs(ledger.undecided().map(|steps| steps as u32)))
}

/// The low lengths come first: they are the cheapest, and the most asked for.
fn decide_all(portfolio: &mut Portfolio) -> Result<(), Stop> {
    for round in 0.. {
        portfolio.budget.share_lengths(|| known(portfolio));
        for aim in [Aim::Lightest, Aim::Every, Aim::Heaviest] {
            if portfolio.ledger.undecided().next().is_none() {
                return Ok(());
            }
            portfolio.round(aim, round)?;
            if aim == Aim::Every {
                decide_gaps(portfolio, round)?;
            }
        }
    }
    Ok(())
}

/// Asks for the open lengths between the shortest route and the longest, one by one. True gaps are mostly near the
/// shortest, where few cells are in reach and a search of its own is cheap.
fn decide_gaps(portfolio: &mut Portfolio, round: u32) -> Result<(), Stop> {
    let Some((lightest, heaviest)) = portfolio.ledger.lightest().zip(portfolio.ledger.heaviest()) else {
        return Ok(());
    };
    let (between, maze, budget) = (lightest.weight..heaviest.weight, portfolio.maze.clone(), portfolio.budget.clone());
    let gaps: Vec<u64> = portfolio.ledger.undecided().filter(|steps| between.contains(steps)).collect();
    let legs = Legs { least: portfolio.ledger.possible().least, route: portfolio.best(Aim::Lightest) };
    let (mut exact, mut failures) = (Exact::new(&maze, legs, &budget), 0);
    for steps in gaps {
        if failures == MOST_FAILURES {
            break;
        } else if portfolio.ledger.is_undecided(steps) && steps >= maze.open().count() / 2 {
            failures += usize::from(!portfolio.round(Aim::Exactly(steps), round)?);
        } else if portfolio.ledger.is_undecided(steps) {
            match exact.decide(steps, portfolio.effort(round) / 2) {
                Ok(Ok(_)) => portfolio.ledger.note(steps),
                Ok(Err(proof)) => portfolio.ledger.refute(Window::only(steps), proof),
                Err(Halt::GaveUp) => failures += 1,
                Err(Halt::Stopped(stop)) => return Err(portfolio.explained(stop)),
            }
        }
    }
    Ok(())
}
