//! Proofs of what the engines found: of each cut from its evidence, of the sum of the losses, and of a search.
//!
//! A cut is proven only when something that is proven rests on it, so most of those that were tried leave no trace.

use rustc_hash::FxHashMap;

use super::log::{Id, Log, Sum, Term, Variable};
use super::reduction::Reduction;
use crate::budget::{Budget, Lease};
use crate::engine::{Lemma, Repair, replay_core};
use crate::graph::{Core, Evidence, Inequality, Losses};
use crate::model::Stop;

/// Most cores hold without the other cuts of their neighbourhood, which would need proofs too. That is tried this long.
const TICKS_WITHOUT_CUTS: u64 = 5_000_000;

pub(super) struct Derivations<'a, 'b> {
    pub reduction: Reduction,
    pub log: &'a mut Log<'b>,
    proven: FxHashMap<Inequality, Id>,
    /// The bytes of `proven`.
    held: (u64, Lease),
    budget: &'a Budget,
}

impl<'a, 'b> Derivations<'a, 'b> {
    pub fn new(reduction: Reduction, log: &'a mut Log<'b>, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self { reduction, log, proven: FxHashMap::default(), held: (0, budget.reserve(0)?), budget })
    }

    /// An element, or after those the variable that says that a cut has slack.
    fn variable(&self, number: u32) -> Variable {
        self.reduction.variables.get(number as usize).copied().unwrap_or(Variable('y', [0, number]))
    }

    fn terms(&self, cut: &Inequality, sign: i64) -> Vec<Term> {
        cut.terms.iter().map(|&(element, factor)| (self.variable(element), sign * i64::from(factor))).collect()
    }

    /// From the constraint that the terms of a cut fall short of its least by less than a unit, that they do not.
    fn round_up(&mut self, id: Id, cut: &Inequality) -> Result<Id, Stop> {
        if cut.unit == 1 {
            return Ok(id);
        }
        let terms: Vec<(u32, i64)> = cut.terms.iter().map(|&(element, factor)| (element, factor.into())).collect();
        let (id, least) = self.reduction.round_up(id, &terms, (cut.least - 1).into(), 2, self.log)?;
        assert_eq!(least, i64::from(cut.least), "bug in mazewalk: a cut has the wrong parity");
        Ok(id)
    }

    fn cut(&mut self, cut: &Inequality) -> Result<Id, Stop> {
        if let Some(&id) = self.proven.get(cut) {
            return Ok(id);
        }
        self.log.check()?;
        let (terms, weaker) = (self.terms(cut, 1), i64::from(cut.least - cut.unit + 1));
        let id = match &cut.evidence {
            Evidence::Subtour => self.log.claim(terms, 0),
            Evidence::Bound | Evidence::Blossom => {
                let id = self.log.propagate(terms, weaker);
                self.round_up(id, cut)?
            }
            Evidence::Core(core) => {
                let id = self.core(core.as_ref().expect("the graph keeps evidence"), cut.unit, terms, weaker)?;
                self.round_up(id, cut)?
            }
        };
        self.held.0 += 8 * cut.terms.len() as u64 + 160;
        self.held.1.resize(self.held.0)?;
        self.proven.insert(cut.clone(), id);
        Ok(id)
    }

    /// That the slacks of the members, which the terms add up, are not all 0.
    fn core(&mut self, core: &Core, unit: i32, terms: Vec<Term>, least: i64) -> Result<Id, Stop> {
        let (graph, cuts) = (&self.reduction.graph, &core.neighbourhood.1);
        let lemmas = match replay_core(graph, core, &[], TICKS_WITHOUT_CUTS, self.budget)? {
            Some(lemmas) => lemmas,
            None => {
                let lemmas = replay_core(graph, core, cuts, u64::MAX, self.budget)?;
                cuts.iter().try_for_each(|cut| self.cut(cut).map(drop))?;
                lemmas.expect("bug in mazewalk: a core is none")
            }
        };
        let mut members = Vec::new();
        for member in core.members.iter().filter(|member| member.terms.len() > 1 || member.unit > 1) {
            members.push((self.cut(member)?, i64::from(unit / member.unit)));
        }
        let [id, opposite] = self.log.suppose_not(terms, least);
        // With all other slacks taken away, each is 0. Those of single elements stay together, and propagate.
        for kept in 0..=members.len() {
            let (mut sum, others) = (Sum::of(opposite), members.iter().enumerate().filter(|&(index, _)| index != kept));
            others.for_each(|(_, &(member, factor))| sum.add(member, factor));
            self.log.sum(sum);
        }
        lemmas.into_iter().try_for_each(|lemma| self.lemma(lemma))?;
        self.log.discharge();
        Ok(id)
    }

    fn lemma(&mut self, lemma: Lemma) -> Result<(), Stop> {
        match lemma {
            Lemma::Cut(cut) => _ = self.cut(&cut)?,
            Lemma::Clause(literals) => {
                let literals =
                    Vec::from_iter(literals.into_iter().map(|(number, value)| (self.variable(number), value)));
                self.log.clause(literals.into_iter());
            }
        }
        self.log.check()
    }

    /// From the constraint that a cycle weighs at least `floor`, that it loses no more than that allows. Unless this is
    /// a contradiction, the slack of each dear cut counts by a new variable, as in the search.
    pub fn losses(&mut self, steps: Id, losses: &Losses, floor: u32) -> Result<(), Stop> {
        let (allowance, mut sum) = (losses.allowance(floor), Sum::of(steps).times(Losses::SCALE));
        let mut next = self.reduction.graph.elements() as u32;
        for (cut, multiplier) in losses.cuts.iter().filter(|(_, multiplier)| *multiplier > 0) {
            let mut id = self.cut(cut)?;
            if allowance >= 0 && Repair::is_dear(multiplier * i64::from(cut.unit), allowance) {
                id = self.slack_variable(cut, self.variable(next))?;
                next += 1;
            }
            sum.add(id, *multiplier);
        }
        for (node, &potential) in (0..).zip(&losses.potentials).filter(|(_, potential)| **potential != 0) {
            self.log.check()?;
            sum.add(self.reduction.degree(node, usize::from(potential > 0), self.log), potential.abs());
        }
        self.log.sum(sum);
        Ok(())
    }

    /// Defines it, and returns that the slack is a unit or more if it is true.
    fn slack_variable(&mut self, cut: &Inequality, has_slack: Variable) -> Result<Id, Stop> {
        let (least, most) = (i64::from(cut.least), cut.terms.iter().map(|term| i64::from(term.1.max(0))).sum::<i64>());
        let with = |terms: Vec<Term>, factor| terms.into_iter().chain([(has_slack, factor)]);
        let id = self.log.define(with(self.terms(cut, 1), -1), least, (has_slack, 0));
        self.log.define(with(self.terms(cut, -1), (most - least).max(1)), -least, (has_slack, 1));
        if cut.unit == 1 {
            return Ok(id);
        }
        let at_most_one = self.log.propagate([(has_slack, -1)], -1);
        let weaker = self.log.sum(Sum::of(id).plus(at_most_one));
        self.round_up(weaker, cut)
    }

    /// The search of the whole graph, after its [`losses`](Self::losses). Returns whether it found no cycle.
    pub fn search(&mut self, repair: &Repair, floor: u32, only: Option<u32>) -> Result<bool, Stop> {
        let budget = self.budget;
        repair.replay(floor, only, &mut |lemma| self.lemma(lemma), budget)
    }
}
