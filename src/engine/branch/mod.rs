//! The longest route of a wide network, by branch and cut.
//!
//! A linear programme takes each edge between 0 and 1, with at most 2 at a node. [`cuts`] tighten it until it is
//! within a step or two of the truth; what is left is split on a node or an edge, depth first. A branch is dropped
//! only on an exact [`proof`].

mod cuts;
mod factors;
mod proof;
mod simplex;
#[cfg(test)]
mod tests;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use self::cuts::{Ring, WHOLE};
use self::proof::Proof;
use self::simplex::{Outcome, Row, Simplex};
use super::grow::Incumbent;
use crate::budget::{Budget, Lease};
use crate::model::Stop;

/// The costs are nudged by this many steps in all, toward the best route known. That breaks the ties that stall the
/// simplex method, and keeps its solution a route wherever that loses nothing.
const NUDGE: f64 = 0.04;

/// A cut that has been idle for this many rounds is dropped.
const MOST_IDLE_ROUNDS: u8 = 4;

/// Cutting gives way to splitting when this many rounds have gained less than this many steps. What is gained at the
/// root serves every branch, so it gets more patience.
const STALL_AT_ROOT: (usize, f64) = (12, 0.02);
const STALL_IN_BRANCH: (usize, f64) = (2, 0.05);

/// A bound that was changed, and what it was before.
struct Change {
    variable: usize,
    bounds: [i32; 2],
    /// If it was a choice, the value still to be tried.
    other: Option<i32>,
}

pub(crate) struct Brancher {
    ring: Ring,
    steps: Vec<u32>,
    /// The lengths of any two routes differ by a multiple of this.
    stride: u32,
    simplex: Simplex,
    /// For each row after those of the nodes.
    idle_rounds: Vec<u8>,
    changes: Vec<Change>,
    /// The objective after each round of cuts in the present branch.
    history: Vec<f64>,
    /// No route is longer than both this and the best one.
    bound: u32,
    /// The steps of the route that the costs lean toward.
    guide: u32,
    random: Pcg64Mcg,
    memory: Lease,
}

impl Brancher {
    pub fn new(best: &Incumbent, stride: u32, budget: &Budget) -> Result<Self, Stop> {
        let network = &best.network;
        let memory = budget.reserve(1500 * network.nodes() as u64)?;
        let edges: Vec<[u32; 2]> = network.edges.iter().copied().chain([[network.goal, network.start]]).collect();
        let mut around = vec![Vec::new(); network.nodes()];
        for (edge, &[a, b]) in (0..).zip(&edges) {
            around[a as usize].push((edge, b));
            around[b as usize].push((edge, a));
        }
        let mut simplex = Simplex::new(edges.len());
        simplex.set_bounds(edges.len() - 1, [1, 1]);
        for (node, around) in (0..).zip(&around) {
            let terms = around.iter().map(|&(edge, _)| (edge, 1.0)).collect();
            simplex.add_row(Row { terms, bounds: [if network.is_end(node) { 2 } else { 0 }, 2] });
        }
        let mut brancher = Self {
            ring: Ring { edges, around, start: network.start },
            steps: best.edge_steps().iter().copied().chain([0]).collect(),
            stride,
            simplex,
            idle_rounds: Vec::new(),
            changes: Vec::new(),
            history: Vec::new(),
            bound: best.edge_steps().iter().sum(),
            guide: 0,
            random: Pcg64Mcg::seed_from_u64(0),
            memory,
        };
        brancher.restart(best);
        Ok(brancher)
    }

    /// The most steps that a route can have.
    pub fn bound(&self, best: &Incumbent) -> u32 {
        best.steps() + self.bound.saturating_sub(best.steps()) / self.stride * self.stride
    }

    /// Takes back every choice, and leans toward that route from now on. Cuts and what is proven stay.
    pub fn restart(&mut self, best: &Incumbent) {
        let proven = self.changes.iter().position(|change| change.other.is_some()).unwrap_or(self.changes.len());
        for change in self.changes.drain(proven..).rev() {
            self.simplex.set_bounds(change.variable, change.bounds);
        }
        let nudge = NUDGE / self.steps.len() as f64;
        let cost = |(edge, &steps): (u32, &u32)| {
            let toward = if best.edges_used().get(edge as usize) == Some(&true) { nudge } else { -nudge };
            f64::from(steps) + toward * self.random.random_range(0.5..1.5)
        };
        let costs = (0..).zip(&self.steps).map(cost).collect();
        self.simplex.set_costs(costs);
        self.history.clear();
        self.guide = best.steps();
    }

    /// Searches for routes longer than `best`, which may only ever grow between calls, until there can be none or
    /// about `effort` is spent.
    pub fn run(&mut self, best: &mut Incumbent, effort: u64, budget: &Budget) -> Result<(), Stop> {
        let most_work = self.simplex.work.saturating_add(effort);
        while self.bound(best) > best.steps() {
            if best.steps() > self.guide {
                self.restart(best);
            }
            let wanted = best.steps() + self.stride;
            let outcome = self.simplex.solve(f64::from(wanted) - 2.0 * NUDGE, most_work, budget)?;
            let proof = Proof::of(&self.simplex, &self.steps);
            if self.is_at_root() {
                self.bound = self.bound.min(proof.bound());
            }
            match outcome {
                _ if proof.bound() < wanted => self.backtrack(),
                Outcome::Unfinished => break,
                // The simplex method gave up the branch, but has not proven it empty. Splitting it is always right.
                Outcome::CutOff => self.split_blindly(best),
                Outcome::Optimal => {
                    self.fix_forced(&proof, wanted);
                    self.refine(best)?;
                }
            }
        }
        Ok(())
    }

    fn is_at_root(&self) -> bool {
        self.changes.iter().all(|change| change.other.is_none())
    }

    fn change(&mut self, variable: usize, value: i32, other: Option<i32>) {
        self.changes.push(Change { variable, bounds: self.simplex.bounds(variable), other });
        self.simplex.set_bounds(variable, [value; 2]);
    }

    fn backtrack(&mut self) {
        self.history.clear();
        while let Some(Change { variable, bounds, other }) = self.changes.pop() {
            self.simplex.set_bounds(variable, bounds);
            if let Some(value) = other {
                return self.change(variable, value, None);
            }
        }
        self.bound = 0;
    }

    /// The edges and the nodes' sums, which a route has only at their bounds.
    fn choices(&self) -> std::ops::Range<usize> {
        0..self.steps.len() + self.ring.around.len()
    }

    fn fix_forced(&mut self, proof: &Proof, wanted: u32) {
        for variable in self.choices() {
            if let Some(value) = proof.forced(variable, self.simplex.bounds(variable), wanted) {
                self.change(variable, value, None);
            }
        }
    }

    /// Moves on from an optimal solution: by a better route, by cuts, or by a split.
    fn refine(&mut self, best: &mut Incumbent) -> Result<(), Stop> {
        let values: Vec<f64> = (0..self.steps.len()).map(|edge| self.simplex.value(edge)).collect();
        let before = best.steps();
        best.try_rounding(&values);
        self.simplex.work += 6 * values.len() as u64;
        if best.steps() > before {
            return Ok(());
        }
        self.history.push(self.simplex.objective());
        let split = self.most_doubtful();
        let (patience, least_gain) = if self.is_at_root() { STALL_AT_ROOT } else { STALL_IN_BRANCH };
        let has_stalled = self
            .history
            .iter()
            .rev()
            .nth(patience)
            .is_some_and(|earlier| earlier - self.simplex.objective() < least_gain);
        let cuts = if has_stalled && split.is_some() { Vec::new() } else { self.ring.broken_cuts(&values) };
        match split {
            _ if !cuts.is_empty() => self.add_cuts(cuts)?,
            Some(variable) => self.split(variable),
            None => self.split_blindly(best),
        }
        Ok(())
    }

    fn add_cuts(&mut self, mut cuts: Vec<Row>) -> Result<(), Stop> {
        let nodes = self.ring.around.len();
        for (row, rounds) in (nodes..).zip(&mut self.idle_rounds) {
            *rounds = if self.simplex.is_idle(row) { *rounds + 1 } else { 0 };
        }
        let keep: Vec<bool> = std::iter::repeat_n(true, nodes)
            .chain(self.idle_rounds.iter().map(|&rounds| rounds <= MOST_IDLE_ROUNDS))
            .collect();
        self.idle_rounds.retain(|&rounds| rounds <= MOST_IDLE_ROUNDS);
        self.simplex.keep_rows(&keep);
        cuts.truncate(nodes / 2 + 1);
        let terms: usize = self.simplex.rows().iter().chain(cuts.iter().map(|cut| &cut.terms)).map(Vec::len).sum();
        self.memory.resize((600 * (self.simplex.rows().len() + cuts.len()) + 128 * terms) as u64)?;
        self.idle_rounds.resize(self.idle_rounds.len() + cuts.len(), 0);
        cuts.into_iter().for_each(|cut| self.simplex.add_row(cut));
        Ok(())
    }

    /// The variable to split on: nodes before edges, and of those the one furthest from its bounds.
    fn most_doubtful(&self) -> Option<usize> {
        let doubt = |variable: usize| {
            let ([low, high], value) = (self.simplex.bounds(variable).map(f64::from), self.simplex.value(variable));
            (value - low).min(high - value)
        };
        self.choices().filter(|&variable| doubt(variable) > WHOLE).max_by(|&a, &b| doubt(a).total_cmp(&doubt(b)))
    }

    fn split(&mut self, variable: usize) {
        let [low, high] = self.simplex.bounds(variable);
        self.history.clear();
        self.change(variable, high, Some(low));
    }

    /// Splits on any open edge. With none left the branch is a single choice of edges, which is judged as it is.
    fn split_blindly(&mut self, best: &mut Incumbent) {
        let bounds: Vec<[i32; 2]> = (0..self.steps.len()).map(|edge| self.simplex.bounds(edge)).collect();
        match bounds.iter().position(|[low, high]| low < high) {
            Some(edge) => self.split(edge),
            None => {
                best.try_rounding(&bounds.iter().map(|&[value, _]| f64::from(value)).collect::<Vec<_>>());
                self.backtrack();
            }
        }
    }
}
