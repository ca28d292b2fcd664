//! From a maze to the cells that the wanted routes can use, or to a quick proof that there are none.

use crate::budget::Budget;
use crate::engine::count::Meter;
use crate::engine::{flood, shortest};
use crate::graph::Blocks;
use crate::instance::{Instance, Measure};
use crate::model::{Answer, Maze, Proof, Stop};
use crate::presolve::{Presolved, Refutable};
use crate::solver::exact::{refute_length, simple_reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lengths {
    /// All routes, in one count.
    Together,
    /// All routes, in a count for each length.
    Apart,
    /// The routes of this many steps.
    Only(u64),
}

impl Lengths {
    pub fn of(steps: Option<u64>) -> Self {
        steps.map_or(Self::Together, Self::Only)
    }

    pub fn only(self) -> Option<u64> {
        if let Self::Only(steps) = self { Some(steps) } else { None }
    }
}

/// Some routes of a maze, to be counted.
pub(super) struct Question<'a> {
    pub maze: &'a Maze,
    pub whole: Instance,
    pub blocks: Blocks,
    pub lengths: Lengths,
    /// The steps of every route, if they all enter every cell. Lengths are then not told apart.
    pub common_steps: Option<u64>,
    pub modulus: Option<u64>,
}

impl<'a> Question<'a> {
    /// The answer, where `work` gives `None` if there is no such route.
    pub fn ask<T>(
        maze: &'a Maze,
        lengths: Lengths,
        modulus: Option<u64>,
        budget: &Budget,
        work: impl FnOnce(Self) -> Result<Option<T>, Stop>,
    ) -> Answer<T> {
        Answer::unless_stopped(|| {
            // Planning can take seconds, and shows as work of which nothing is done yet.
            Meter::new(budget).reached(0.0)?;
            if let Some(proof) = refutation(maze, lengths.only(), budget)? {
                return Ok(Answer::No(proof.into()));
            }
            let proof = match Self::new(maze, lengths, modulus, budget)?.map(work) {
                Ok(found) => match found? {
                    Some(found) => return Ok(Answer::Yes(found)),
                    None => Proof::NoRoute,
                },
                Err(proof) => proof,
            };
            Ok(Answer::No(lengths.only().map_or(proof, |steps| simple_reason(maze, steps, budget).0).into()))
        })
    }

    pub fn new(maze: &'a Maze, lengths: Lengths, modulus: Option<u64>, budget: &Budget) -> Refutable<Self> {
        Ok(Presolved::of(maze, Measure::Steps, lengths.only(), budget)?.and_then(|presolved| {
            let Presolved { instance: whole, blocks, steps, has_parity, .. } = presolved;
            if lengths.only().is_some_and(|only| !steps.contains(only) || has_parity && (only - steps.least) % 2 == 1) {
                return Err(Proof::NoRoute);
            }
            let common_steps = (whole.required_cells == whole.cells()).then(|| whole.steps_through_all());
            let lengths = common_steps.map_or(lengths, |_| Lengths::Together);
            Ok(Self { maze, whole, blocks, lengths, common_steps, modulus })
        }))
    }

    /// The steps of every route that is asked for, if they have the same.
    pub fn steps(&self) -> Option<u64> {
        self.lengths.only().or(self.common_steps)
    }
}

/// A proof that the grid itself gives, if there are no rules.
fn refutation(maze: &Maze, steps: Option<u64>, budget: &Budget) -> Result<Option<Proof>, Stop> {
    Ok(match steps {
        _ if !maze.is_plain() => None,
        None => (!flood::reaches_goal(maze, budget)?).then_some(Proof::Unreachable),
        Some(steps) => shortest::moves(maze, budget)?
            .map_or(Some(Proof::Unreachable), |moves| refute_length(maze, moves.len() as u64, steps)),
    })
}
