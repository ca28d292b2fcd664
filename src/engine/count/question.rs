//! Which routes are to be counted, and by which method.

use super::blocks::Chain;
use super::meter::Meter;
use super::walks::{self, Walks};
use super::{Cost, Counts, Wanted, layers};
use crate::budget::{Budget, Lease};
use crate::engine::flood;
use crate::graph::Graph;
use crate::model::{Maze, Proof, Stop, StopKind};

/// Nanoseconds that are not worth planning to save.
pub(super) const A_MOMENT: f64 = 1e6;

/// The nanoseconds for which walks are tried where nothing is expected to fit. Walls can make them far cheaper than
/// their estimate.
pub(super) const A_TRY: f64 = 2e8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lengths {
    /// All routes, in one count.
    Together,
    /// All routes, in a count for each length.
    Apart,
    /// The routes of this many steps.
    Only(u64),
}

/// Some routes of a maze, with only the cells that they can use.
pub(crate) struct Question {
    pub(super) graph: Graph,
    pub(super) lengths: Lengths,
    pub(super) from_start: Vec<u32>,
    _memory: Lease,
}

impl Question {
    /// The question, or a quick proof that there is no such route.
    pub fn new(maze: &Maze, lengths: Lengths, budget: &Budget) -> Result<Result<Self, Proof>, Stop> {
        // Planning can take seconds, and shows as work of which nothing is done yet.
        Meter::new(budget).reached(0.0)?;
        // The flood needs far less memory than the graph.
        let graph = if flood::reaches_goal(maze, budget)? { crate::graph::usable(maze, budget)? } else { None };
        let Some(graph) = graph else { return Ok(Err(Proof::Unreachable)) };
        let question = Self::on(graph, lengths, budget)?;
        let Lengths::Only(steps) = lengths else { return Ok(Ok(question)) };
        let (shortest, cells) = (question.shortest(), question.graph.cells() as u64);
        Ok(match () {
            () if steps < shortest => Err(Proof::TooShort { shortest }),
            () if steps % 2 != shortest % 2 => Err(Proof::Residue { modulus: 2, remainder: shortest % 2 }),
            () if steps >= cells => Err(Proof::TooFewCells { cells }),
            () => match question.graph.usable_within(steps as u32, budget)? {
                Some(near) if steps < near.cells() as u64 => Ok(Self::on(near, lengths, budget)?),
                _ => Err(Proof::Exhausted { steps }),
            },
        })
    }

    fn on(graph: Graph, lengths: Lengths, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(4 * graph.cells() as u64)?;
        Ok(Self { from_start: graph.distances(graph.start, budget)?, graph, lengths, _memory: memory })
    }

    fn shortest(&self) -> u64 {
        self.from_start[self.graph.goal as usize].into()
    }

    /// If one length is asked for: that, and the cost of counting it by walks.
    pub(super) fn by_walks(&self) -> Option<(u32, Cost)> {
        let Lengths::Only(steps @ 1..) = self.lengths else { return None };
        Some((steps as u32, walks::cost(self.graph.cells(), steps, steps - self.shortest())))
    }

    /// Whether walks cost so little that planning anything else would take longer.
    pub(super) fn is_quick(&self, cost: Cost) -> bool {
        cost.nanoseconds < A_MOMENT + 1000.0 * self.graph.cells() as f64
    }

    /// The counts, or their residues.
    pub fn count(&self, modulus: Option<u64>, budget: &Budget) -> Result<Counts, Stop> {
        let meter = Meter::new(budget);
        let (steps, walk_cost) = self.by_walks().unwrap_or((0, Cost::ENDLESS));
        let walk = |allowance| {
            let wanted = Wanted { modulus, ..Wanted::ALL };
            let counts = layers::count(Walks::new(&self.graph, steps, allowance, budget)?, &wanted, meter)?;
            Ok::<Counts, Stop>(counts.into_values().map(|count| (steps.into(), count)).collect())
        };
        if self.is_quick(walk_cost) {
            return walk(f64::INFINITY);
        }

        let chain = Chain::new(self, modulus, budget)?;
        let methods = chain.blocks.iter().map(|block| chain.methods(block, &self.graph, walk_cost.nanoseconds, budget));
        let methods = methods.collect::<Result<Vec<_>, _>>()?;
        let memory = budget.free_memory();
        let cost = methods.iter().map(|methods| methods.cost(memory)).fold(Cost::default(), Cost::then);
        if walk_cost.fits(memory) && walk_cost.compare(&cost, memory).is_lt() {
            return walk(f64::INFINITY);
        }
        if steps > 0 && (!cost.fits(memory) || cost.nanoseconds > 10.0 * A_TRY) {
            match walk(A_TRY) {
                Err(stop) if stop.kind() == StopKind::Memory => {}
                outcome => return outcome,
            }
        }
        if !cost.fits(memory) {
            return Err(Cost { bytes: cost.bytes.min(walk_cost.bytes), ..cost }.declined());
        }

        let (mut counts, mut done) = ((chain.first_counts.clone(), budget.reserve(0)?), 0.0);
        for (block, methods) in chain.blocks.iter().zip(&methods) {
            let time = methods.cost(memory).nanoseconds;
            let own = methods.count(&block.wanted, meter.part(done, time, cost.nanoseconds))?;
            counts = block.extend(&counts.0, &own, budget)?;
            done += time;
        }
        Ok(counts.0)
    }
}
