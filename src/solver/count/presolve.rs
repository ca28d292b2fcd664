//! From a maze to the cells that the wanted routes can use, or to a quick proof that there are none.

use crate::budget::Budget;
use crate::engine::count::{Meter, Walks};
use crate::engine::{flood, shortest};
use crate::graph::{Blocks, Window};
use crate::instance::{Instance, Measure};
use crate::model::{Answer, Maze, Proof, Stop};
use crate::presolve::{Presolved, Refutable, Topological};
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
    /// It holds the steps of the routes that are asked for, and of no others.
    pub window: Window,
    /// Whether the parts must tell lengths apart.
    pub is_by_length: bool,
    /// Whether the window may be narrow enough to follow the routes step by step.
    is_narrow: bool,
    pub topological: Option<Topological>,
    /// The steps of every route, if they all enter every cell.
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
            let Presolved { instance: whole, blocks, steps, has_parity, topological, .. } = presolved;
            let window = lengths.only().map_or(steps, |only| steps.within(Window::only(only)));
            if window.is_empty() || has_parity && (window.least - steps.least) % 2 == 1 {
                return Err(Proof::NoRoute);
            }
            let common_steps = (whole.required_cells == whole.cells()).then(|| whole.steps_through_all());
            let (is_limited, is_acyclic) = (whole.most_steps.is_some(), topological.is_some());
            let is_by_length = common_steps.is_none() && (lengths != Lengths::Together || is_limited);
            // A loop is followed in one direction only, which its one-way links may not allow.
            let is_narrow = (is_acyclic || common_steps.is_none() && (lengths.only().is_some() || is_limited))
                && !(whole.is_loop && whole.is_directed());
            Ok(Self { maze, whole, blocks, window, is_by_length, is_narrow, topological, common_steps, modulus })
        }))
    }

    /// The steps of every route that is asked for, if they have the same.
    pub fn steps(&self) -> Option<u64> {
        (self.window.least == self.window.most).then_some(self.window.most)
    }

    pub fn walks(&self, budget: &Budget) -> Result<Option<Walks<'_>>, Stop> {
        self.is_narrow.then(|| Walks::new(&self.whole, self.window, self.topological.is_some(), budget)).transpose()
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
