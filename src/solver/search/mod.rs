//! The search behind `exact`, `lengths` and `longest`.
//!
//! No engine is best on every maze, and it cannot be told beforehand which is. So they take turns, in rounds of
//! doubling effort. Effort is counted in work done, not in time, so the course of a search is the same on any machine.
//! Its unit is one arc of the frontier programme, about 25 ns.

mod local;
mod presolve;
mod prover;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::local::LocalSearch;
pub(super) use self::presolve::{Presolve, UpperBound};
use self::prover::Prover;
use super::optimise::route_from_flow;
use crate::budget::{Budget, Limits, Progress, if_affordable};
use crate::engine::backtrack::Backtracker;
use crate::engine::bound::maximum_flow;
use crate::graph::{EdgeSet, LengthSet};
use crate::model::{Proof, Stop};

/// The first round is just long enough for annealing to try each face some dozens of times.
const FIRST_EFFORT_PER_CELL: u64 = 40;

/// After a stop, the best route may take this long to be unfolded.
const GRACE: Duration = Duration::from_millis(200);

/// A route, or why there is none.
pub(super) type Decision = Result<EdgeSet, Proof>;

/// One search serves one question.
pub(super) struct Search<'a> {
    presolve: &'a Presolve,
    budget: &'a Budget,
    local: LocalSearch<'a>,
    prover: Option<Prover<'a>>,
    backtracker: Option<Backtracker>,
    upper_bound: UpperBound,
    /// All the lengths up to the one asked about, once a sweep has given them.
    pub swept: Option<LengthSet>,
    /// How many lengths are open, for the progress reports.
    pub undecided: Option<u64>,
    has_flow_bound: bool,
    has_tried_prover: bool,
}

impl<'a> Search<'a> {
    pub fn new(presolve: &'a Presolve, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self {
            presolve,
            budget,
            local: LocalSearch::new(presolve, budget)?,
            prover: None,
            backtracker: None,
            upper_bound: presolve.upper_bound,
            swept: None,
            undecided: None,
            has_flow_bound: false,
            has_tried_prover: false,
        })
    }

    /// The effort of each round.
    pub fn rounds(&self) -> impl Iterator<Item = u64> + use<> {
        std::iter::successors(Some(self.first_effort()), |effort| Some((2 * effort).min(1 << 56)))
    }

    fn first_effort(&self) -> u64 {
        (FIRST_EFFORT_PER_CELL * self.presolve.graph.cells() as u64).max(1000)
    }

    /// The longest route found.
    pub fn best(&self) -> &EdgeSet {
        self.local.best()
    }

    /// A number of steps that no route exceeds.
    pub fn upper_bound(&self) -> u32 {
        let (bound, seen) = (self.upper_bound.steps, self.local.most_seen());
        assert!(seen <= bound, "bug in mazewalk: a route of {seen} steps exceeds the bound {bound}");
        bound
    }

    /// Whether any route on the way had that many steps.
    pub fn has_seen(&self, steps: u32) -> bool {
        self.local.has_seen(steps)
    }

    /// The cheap first try for `target` steps.
    pub fn grow_greedily(&mut self, target: u32) -> Result<(), Stop> {
        self.report();
        self.local.grow_greedily(target, self.budget)?;
        self.report();
        Ok(())
    }

    pub fn report(&self) {
        let (longest_found, upper_bound) = (Some(self.best().steps.into()), Some(self.upper_bound().into()));
        self.budget.publish(Progress { longest_found, upper_bound, undecided: self.undecided, ..Progress::default() });
    }

    fn lower_upper_bound(&mut self, bound: u32, proof: Proof) {
        assert!(bound >= self.local.most_seen(), "bug in mazewalk: the bound {bound} is below a route");
        if self.presolve.round_down(bound) < self.upper_bound.steps {
            self.upper_bound = UpperBound { steps: self.presolve.round_down(bound), proof };
        }
        self.report();
    }

    /// Lowers the bound by a maximum flow. If that leaves out no more than the colours demand, the floor is open, and
    /// the flow itself is nearly a longest route.
    fn use_flow(&mut self, cutoff: u32) -> Result<(), Stop> {
        let (Presolve { graph, .. }, budget) = (self.presolve, self.budget);
        let Some(flow) = if_affordable(maximum_flow(graph, self.best().clone(), budget))? else { return Ok(()) };
        let is_open_floor = flow.steps >= self.presolve.upper_bound.steps;
        self.lower_upper_bound(flow.steps, Proof::Flow { bound: flow.steps.into() });
        if is_open_floor
            && !self.has_settled_top(cutoff)
            && let Some(route) = if_affordable(route_from_flow(graph, &flow, budget))?.flatten()
        {
            self.local.offer(route);
        }
        Ok(())
    }

    fn make_prover(&mut self) -> Result<(), Stop> {
        if !std::mem::replace(&mut self.has_tried_prover, true) {
            self.prover = if_affordable(Prover::new(self.presolve, self.local.best(), self.budget))?;
        }
        Ok(())
    }

    /// Takes over the prover's bound and its route.
    fn adopt_from_prover(&mut self, budget: &Budget) -> Result<(), Stop> {
        let Some(prover) = &mut self.prover else { return Ok(()) };
        let (bound, route) = (prover.bound(), prover.route_longer_than(self.local.best().steps, budget));
        self.lower_upper_bound(bound, Proof::Searched { bound: bound.into() });
        if_affordable(route)?.flatten().into_iter().for_each(|route| self.local.offer(route));
        self.report();
        Ok(())
    }

    /// The last resort, from when a sweep that the effort affords would no longer fit in memory. It gives up, or
    /// returns a route or that there is none.
    fn backtrack(&mut self, steps: u32, effort: u64) -> Result<Option<Decision>, Stop> {
        if effort < self.budget.free_memory() / 32 {
            return Ok(None);
        }
        let backtracker = match &mut self.backtracker {
            Some(backtracker) if backtracker.steps() == steps => backtracker,
            other => {
                *other = None;
                other.insert(Backtracker::new(&self.presolve.graph, steps, self.budget)?)
            }
        };
        let searched = if_affordable(backtracker.run(&self.presolve.graph, effort / 8, self.budget))?;
        Ok(searched.map(|route| route.ok_or(Proof::Exhausted { steps: steps.into() })))
    }

    /// Without a cutoff, whether the best route is proven longest. With one, also whether it is known if any reaches that.
    fn has_settled_top(&self, cutoff: u32) -> bool {
        let (best, bound) = (self.best().steps, self.upper_bound());
        best == bound || cutoff > 0 && !(best + 1..=bound).contains(&cutoff)
    }

    /// One round of bringing the best route and the bound together, or either of them past `cutoff` if that is not 0.
    pub fn close_gap(&mut self, cutoff: u32, effort: u64) -> Result<(), Stop> {
        if !self.has_settled_top(cutoff) && !std::mem::replace(&mut self.has_flow_bound, true) {
            self.use_flow(cutoff)?;
        }
        while !self.has_settled_top(cutoff) {
            self.make_prover()?;
            let Some(prover) = &mut self.prover else { break };
            prover.learn(self.local.best());
            let stepped = prover.advance(cutoff, effort, self.budget);
            if let Err(stop) = stepped.and(self.adopt_from_prover(self.budget)) {
                // What cannot be unfolded in that time is lost, but the stop is reported either way.
                let _ = self.adopt_from_prover(&Limits { time: Some(GRACE), ..Limits::default() }.start());
                return Err(stop);
            }
            if stepped == Ok(false) {
                break;
            }
        }
        let target = if cutoff > 0 { cutoff } else { self.upper_bound() };
        if !self.has_settled_top(cutoff) && !self.prover.as_ref().is_some_and(Prover::fits_in_memory) {
            self.local.grow(target, effort, self.budget)?;
        }
        if cutoff == 0 && !self.has_settled_top(cutoff) {
            match self.backtrack(target, effort)? {
                Some(Ok(route)) => self.local.offer(route),
                Some(Err(_)) => {
                    let bound = target - self.presolve.stride;
                    self.lower_upper_bound(bound, Proof::Searched { bound: bound.into() });
                }
                None => {}
            }
        }
        Ok(())
    }

    /// What is known about routes of that many steps, which are not fewer than the shortest.
    pub fn decision(&self, steps: u32) -> Option<Decision> {
        if let Some(proof) = self.presolve.excludes(steps) {
            Some(Err(proof))
        } else if steps > self.upper_bound() {
            Some(Err(self.upper_bound.proof))
        } else if self.swept.as_ref().is_some_and(|lengths| !lengths.contains(steps)) {
            Some(Err(Proof::Exhausted { steps: steps.into() }))
        } else {
            self.local.route_of(steps).map(Ok)
        }
    }

    /// One round toward a route of exactly that many steps, or a proof that there is none.
    pub fn decide(&mut self, steps: u32, effort: u64) -> Result<Option<Decision>, Stop> {
        // A length far below the top is sooner reached from below than from a longest route.
        let is_high = 2 * steps > self.upper_bound();
        let has_waited = effort > 4 * self.first_effort();
        // Between the best route and the last few percent, local search mostly arrives before the relaxation has settled.
        let is_within_reach = steps < self.upper_bound() - self.upper_bound() / 50 && !has_waited;
        if is_high && is_within_reach && steps > self.best().steps {
            self.local.grow(steps, effort, self.budget)?;
        } else if is_high || has_waited {
            self.close_gap(steps, effort)?;
        }
        if self.decision(steps).is_none() && (steps < self.best().steps || !is_high) {
            self.local.adjust(steps, effort, self.budget)?;
            if self.decision(steps).is_none()
                && let Some(route) = self.sweep_for(steps, effort)?
            {
                return Ok(Some(Ok(route)));
            }
        }
        match self.decision(steps) {
            None => self.backtrack(steps, effort),
            decision => Ok(decision),
        }
    }

    /// A route of that length from a sweep, if one is affordable and finds one.
    fn sweep_for(&mut self, steps: u32, effort: u64) -> Result<Option<EdgeSet>, Stop> {
        self.sweep_up_to(steps, effort)?;
        match (&mut self.prover, &self.swept) {
            (Some(prover), Some(lengths)) if lengths.contains(steps) => {
                if_affordable(prover.route_of(steps, self.budget))
            }
            _ => Ok(None),
        }
    }

    /// Tries to get every length up to `most` into [`swept`](Self::swept).
    pub fn sweep_up_to(&mut self, most: u32, effort: u64) -> Result<(), Stop> {
        self.make_prover()?;
        if let Some(prover) = &mut self.prover {
            self.swept = if_affordable(prover.lengths(most, effort, self.budget))?.flatten();
        }
        Ok(())
    }

    /// Looks for routes of the `wanted` lengths, which ascend and are below the best route's.
    pub fn find_lengths(&mut self, wanted: &[u32], effort: u64) -> Result<(), Stop> {
        self.local.find_lengths(wanted, effort, self.budget)
    }
}
