//! Pseudo-Boolean constraints, `Σ coefficient · literal ≥ least`, propagated by counters and explained on demand.

use super::literal::{Literal, Reason, Trail};
use crate::graph::NONE;

struct Constraint {
    /// By how much the literals that are not yet propagated as false exceed the least.
    slack: i32,
    /// The slack with no literal false.
    full_slack: i32,
    largest: i32,
    /// Its terms, with the largest coefficient first.
    first: u32,
    end: u32,
}

#[derive(Clone, Copy)]
struct Term {
    literal: Literal,
    coefficient: i32,
    constraint: u32,
    /// The term with the same literal that was added before.
    earlier: u32,
}

#[derive(Default)]
pub(super) struct Linear {
    constraints: Vec<Constraint>,
    terms: Vec<Term>,
    /// For each literal, its last term.
    latest: Vec<u32>,
    pub ticks: u64,
}

impl Linear {
    pub fn add_variable(&mut self) {
        self.latest.extend([NONE; 2]);
    }

    pub fn len(&self) -> usize {
        self.constraints.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Term>() * self.terms.capacity() + size_of::<Constraint>() * self.constraints.capacity()
    }

    /// Adds a constraint whose variables differ, and returns its number. Coefficients may be negative.
    pub fn add(&mut self, terms: impl IntoIterator<Item = (Literal, i32)>, mut least: i32, trail: &Trail) -> u32 {
        let (first, constraint) = (self.terms.len(), self.constraints.len() as u32);
        for (mut literal, mut coefficient) in terms {
            if coefficient < 0 {
                (literal, coefficient, least) = (!literal, -coefficient, least - coefficient);
            }
            if !trail.is_open(literal) && trail.of(literal).level == 0 {
                least -= if trail.is_true(literal) { coefficient } else { 0 };
            } else if coefficient > 0 {
                self.terms.push(Term { literal, coefficient, constraint, earlier: NONE });
            }
        }
        if least <= 0 {
            self.terms.truncate(first);
        }
        self.terms[first..].sort_by_key(|term| -term.coefficient);
        let (mut full_slack, mut lost) = (-least, 0);
        for (index, term) in (first as u32..).zip(&mut self.terms[first..]) {
            term.earlier = std::mem::replace(&mut self.latest[term.literal.index()], index);
            full_slack += term.coefficient;
            if trail.is_false(term.literal) && (trail.of(term.literal).place as usize) < trail.propagated {
                lost += term.coefficient;
            }
        }
        let (largest, end) = (self.terms.get(first).map_or(0, |term| term.coefficient), self.terms.len() as u32);
        self.constraints.push(Constraint { slack: full_slack - lost, full_slack, largest, first: first as u32, end });
        self.ticks += u64::from(end) - first as u64;
        constraint
    }

    /// Drops all constraints after the first `count`. None of them may be a reason.
    pub fn truncate(&mut self, count: usize) {
        let first = self.constraints.get(count).map_or(self.terms.len(), |constraint| constraint.first as usize);
        self.terms.drain(first..).rev().for_each(|term| self.latest[term.literal.index()] = term.earlier);
        self.constraints.truncate(count);
    }

    /// Assigns what the constraint implies. Returns false if it is violated.
    #[inline]
    pub fn enforce(&mut self, number: u32, trail: &mut Trail) -> bool {
        let Constraint { slack, first, end, .. } = self.constraints[number as usize];
        if slack >= 0 {
            for term in self.terms[first as usize..end as usize].iter().take_while(|term| term.coefficient > slack) {
                self.ticks += 1;
                if trail.is_open(term.literal) {
                    trail.assign(term.literal, Reason::Linear(number));
                }
            }
        }
        slack >= 0
    }

    /// Counts a literal as false, and returns a constraint that this violates.
    #[inline]
    pub fn falsify(&mut self, literal: Literal, trail: &mut Trail) -> Option<u32> {
        let (mut next, mut violated) = (self.latest[literal.index()], None);
        while let Some(&Term { coefficient, constraint: number, earlier, .. }) = self.terms.get(next as usize) {
            let constraint = &mut self.constraints[number as usize];
            constraint.slack -= coefficient;
            if constraint.slack < constraint.largest && !self.enforce(number, trail) {
                violated = Some(number);
            }
            (next, self.ticks) = (earlier, self.ticks + 2);
        }
        violated
    }

    /// Undoes [`falsify`](Self::falsify).
    #[inline]
    pub fn restore(&mut self, literal: Literal) {
        let mut next = self.latest[literal.index()];
        while let Some(term) = self.terms.get(next as usize) {
            self.constraints[term.constraint as usize].slack += term.coefficient;
            next = term.earlier;
        }
    }

    /// Appends false literals that suffice to imply a literal or, without one, to violate the constraint.
    pub fn explain(&mut self, number: u32, implied: Option<Literal>, trail: &Trail, into: &mut Vec<Literal>) {
        let Constraint { full_slack, first, end, .. } = self.constraints[number as usize];
        let terms = &self.terms[first as usize..end as usize];
        let before = implied.map_or(NONE, |literal| trail.of(literal).place);
        let counts = |term: &&Term| trail.is_false(term.literal) && trail.of(term.literal).place < before;
        let is_lost = |term: &&Term| counts(term) || Some(term.literal) == implied;
        let mut excess = terms.iter().filter(is_lost).map(|term| term.coefficient).sum::<i32>() - full_slack - 1;
        assert!(excess >= 0, "bug in mazewalk: a constraint does not imply what it was said to");
        for term in terms.iter().rev().filter(counts).filter(|term| trail.of(term.literal).level > 0) {
            if term.coefficient <= excess {
                excess -= term.coefficient;
            } else {
                into.push(term.literal);
            }
        }
        self.ticks += terms.len() as u64;
    }
}
