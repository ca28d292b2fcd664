//! The search behind `exact`, `lengths` and `longest`.
//!
//! No engine is best on every maze, and it cannot be told beforehand which is. So they take turns, in rounds of
//! doubling effort. Effort is counted in work done, not in time, so the incumbent of a search is the same on any machine.
//! Its unit is one arc of the frontier programme, about 25 ns.

mod grower;
mod prover;
mod race;
mod study;
#[cfg(test)]
mod tests;

use self::grower::Grower;
use self::prover::Prover;
use self::race::race;
pub(super) use self::study::{Ceiling, Study};
use crate::Progress;
use crate::budget::{Budget, if_affordable};
use crate::engine::backtrack::Backtracker;
use crate::engine::bound::flow_bound;
use crate::graph::{EdgeSet, LengthSet};
use crate::model::{Proof, Stop};

/// The first round is just long enough for annealing to try each face some dozens of times.
const FIRST_EFFORT_PER_CELL: u64 = 40;

/// Branch and cut leans on the best route, so it waits until that has had some effort.
const EFFORT_PER_NODE_TO_BRANCH: u64 = 400;

/// A route, or why there is none.
pub(super) type Decision = Result<EdgeSet, Proof>;

/// One search serves one question.
pub(super) struct Search<'a> {
    study: &'a Study,
    budget: &'a Budget,
    grower: Grower<'a>,
    prover: Option<Prover<'a>>,
    backtracker: Option<Backtracker>,
    pub ceiling: Ceiling,
    /// All the lengths up to the one asked about, once a sweep has given them.
    pub swept: Option<LengthSet>,
    has_flow_bound: bool,
}

impl<'a> Search<'a> {
    pub fn new(study: &'a Study, budget: &'a Budget) -> Result<Self, Stop> {
        let grower = Grower::new(study, budget)?;
        let ceiling = study.ceiling;
        Ok(Self { study, budget, grower, prover: None, backtracker: None, ceiling, swept: None, has_flow_bound: false })
    }

    /// The effort of each round.
    pub fn rounds(&self) -> impl Iterator<Item = u64> + use<> {
        let first = (FIRST_EFFORT_PER_CELL * self.study.graph.cells() as u64).max(1000);
        std::iter::successors(Some(first), |effort| Some((2 * effort).min(1 << 56)))
    }

    /// The longest route found.
    pub fn best(&self) -> &EdgeSet {
        &self.grower.best
    }

    pub fn into_best(self) -> EdgeSet {
        self.grower.best
    }

    /// Whether any route on the way had that many steps.
    pub fn has_seen(&self, steps: u32) -> bool {
        self.grower.has_seen(steps)
    }

    /// The cheap first try for `target` steps.
    pub fn sprout(&mut self, target: u32) -> Result<(), Stop> {
        self.report(None);
        self.grower.sprout(target, self.budget)
    }

    pub fn report(&mut self, undecided: Option<u64>) {
        let undecided = undecided.or(self.grower.outlook.undecided);
        self.grower.outlook =
            Progress { upper_bound: Some(self.ceiling.steps.into()), undecided, ..Progress::default() };
        self.budget.publish(Progress { longest_found: Some(self.best().steps.into()), ..self.grower.outlook });
    }

    fn lower_ceiling(&mut self, bound: u32, proof: Proof) {
        if self.study.round_down(bound) < self.ceiling.steps {
            self.ceiling = Ceiling { steps: self.study.round_down(bound), proof };
            self.report(None);
        }
    }

    /// Makes the flow bound and the prover, each when it is first worth its price. A route that meets the ceiling
    /// settles the longest, but not one `length`, which may be a gap below it.
    fn equip(&mut self, length: Option<u32>, effort: u64) -> Result<(), Stop> {
        let (study, budget) = (self.study, self.budget);
        if !std::mem::replace(&mut self.has_flow_bound, true)
            && let Some(bound) = if_affordable(flow_bound(&study.graph, self.best().clone(), budget))?
        {
            self.lower_ceiling(bound, Proof::Flow { bound: bound.into() });
        }
        let is_open = length.map_or(self.best().steps < self.ceiling.steps, |steps| self.decision(steps).is_none());
        match &mut self.prover {
            Some(prover) => prover.learn(&self.grower.best),
            None if effort >= Prover::price(study) && is_open => {
                self.prover = if_affordable(Prover::new(study, &self.grower.best, budget))?;
            }
            None => {}
        }
        Ok(())
    }

    /// Takes over what the prover has found.
    fn hear_prover(&mut self) -> Result<(), Stop> {
        let Some(prover) = &self.prover else { return Ok(()) };
        let (bound, route) = (prover.bound(), prover.route_longer_than(self.best().steps, self.budget));
        self.lower_ceiling(bound, Proof::Searched { bound: bound.into() });
        if_affordable(route)?.flatten().map_or(Ok(()), |route| self.grower.offer(&route, self.budget))
    }

    fn may_branch(&self, effort: u64) -> bool {
        effort >= EFFORT_PER_NODE_TO_BRANCH * self.study.corridors.network.nodes() as u64
    }

    /// The last resort, from when a sweep that the effort affords would no longer fit in memory.
    fn backtrack(&mut self, steps: u32, effort: u64) -> Result<Option<Option<EdgeSet>>, Stop> {
        if effort < self.budget.free_memory() / 32 {
            return Ok(None);
        }
        let backtracker = match &mut self.backtracker {
            Some(backtracker) if backtracker.steps() == steps => backtracker,
            other => {
                *other = None;
                other.insert(Backtracker::new(&self.study.graph, steps, self.budget)?)
            }
        };
        backtracker.run(&self.study.graph, effort / 8, self.budget)
    }

    /// One round toward the longest route. It is proven when it has the ceiling's steps.
    pub fn climb(&mut self, effort: u64) -> Result<(), Stop> {
        self.equip(None, effort)?;
        let (target, may_branch) = (self.ceiling.steps, self.may_branch(effort));
        if self.best().steps == target {
            return Ok(());
        }
        let Self { grower, prover, .. } = self;
        let growth = if prover.is_some() && may_branch { effort / 2 } else { effort };
        let raced = race(
            effort,
            self.budget,
            |budget| {
                let Some(prover) = prover else { return Ok(None) };
                prover.climb(effort, may_branch, budget)?;
                if prover.is_at_top() {
                    if_affordable(prover.route_longer_than(0, budget)).map(Option::flatten)
                } else {
                    Ok(None)
                }
            },
            |budget| grower.grow(target, growth, budget).map(|()| None),
        );
        if let Ok(Some(longest)) = raced {
            // The grower may have been called off at any point, so nothing of it may show in the answer.
            self.lower_ceiling(longest.steps, Proof::Searched { bound: longest.steps.into() });
            return self.grower.settle_on(&longest, self.budget);
        }
        self.hear_prover().and(raced)?;
        if self.best().steps < self.ceiling.steps {
            match self.backtrack(self.ceiling.steps, effort)? {
                Some(Some(route)) => self.grower.offer(&route, self.budget)?,
                Some(None) => {
                    let bound = self.ceiling.steps - self.study.stride;
                    self.lower_ceiling(bound, Proof::Searched { bound: bound.into() });
                }
                None => {}
            }
        }
        Ok(())
    }

    /// What is known about routes of that many steps, which are not fewer than the shortest.
    pub fn decision(&self, steps: u32) -> Option<Decision> {
        if let Some(proof) = self.study.excludes(steps) {
            Some(Err(proof))
        } else if steps > self.ceiling.steps {
            Some(Err(self.ceiling.proof))
        } else if self.swept.as_ref().is_some_and(|lengths| !lengths.contains(steps)) {
            Some(Err(Proof::Exhausted { steps: steps.into() }))
        } else {
            self.grower.route_of(steps).map(Ok)
        }
    }

    /// One round toward a route of exactly that many steps, or a proof that there is none.
    pub fn aim(&mut self, steps: u32, effort: u64) -> Result<Option<Decision>, Stop> {
        let may_branch = self.may_branch(effort) && steps > self.best().steps;
        let Self { grower, prover, swept, .. } = self;
        let found = race(
            effort,
            self.budget,
            |budget| grower.grow(steps, effort, budget).map(|()| grower.route_of(steps)),
            |budget| {
                let Some(prover) = prover else { return Ok(None) };
                *swept = if_affordable(prover.lengths(steps, effort, budget))?.flatten();
                match swept {
                    Some(lengths) if !lengths.contains(steps) => return Ok(None),
                    Some(_) => {
                        if let Some(route) = if_affordable(prover.route_of(steps, budget))? {
                            return Ok(Some(route));
                        }
                    }
                    None => {}
                }
                if may_branch {
                    prover.climb(effort, true, budget)?;
                }
                Ok(None)
            },
        )?;
        if let Some(route) = found {
            return Ok(Some(Ok(route)));
        }
        self.hear_prover()?;
        if self.decision(steps).is_none() {
            self.equip(Some(steps), effort)?;
        }
        match self.decision(steps) {
            None => {
                Ok(self.backtrack(steps, effort)?.map(|route| route.ok_or(Proof::Exhausted { steps: steps.into() })))
            }
            decision => Ok(decision),
        }
    }

    /// Tries to get every length at once into [`swept`](Self::swept).
    pub fn sweep_all(&mut self, effort: u64) -> Result<(), Stop> {
        if self.prover.is_none() && effort >= Prover::price(self.study) {
            self.prover = if_affordable(Prover::new(self.study, self.best(), self.budget))?;
        }
        if let Some(prover) = &mut self.prover {
            self.swept = if_affordable(prover.lengths(u32::MAX, effort, self.budget))?.flatten();
        }
        Ok(())
    }

    /// Looks for routes of the `wanted` lengths, which ascend and are below the best route's.
    pub fn tour(&mut self, wanted: &[u32], effort: u64) -> Result<(), Stop> {
        self.grower.tour(wanted, effort, self.budget)
    }
}
