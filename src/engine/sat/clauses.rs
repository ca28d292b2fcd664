//! Clauses, propagated by two watched literals (Moskewicz and others, Chaff).

use super::literal::{Literal, Reason, Trail};

struct Clause {
    first: u32,
    end: u32,
    /// The number of decision levels that it had when it was learned (Audemard and Simon), or 0 if it was given.
    glue: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While it is true, the clause need not be looked at.
    blocker: Literal,
}

#[derive(Default)]
pub(super) struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each literal, the clauses that have it first or second.
    watches: Vec<Vec<Watch>>,
    given: usize,
    pub ticks: u64,
}

impl Clauses {
    pub fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    pub fn learned(&self) -> usize {
        self.clauses.len() - self.given
    }

    pub fn bytes(&self) -> usize {
        size_of::<Literal>() * self.literals.capacity() + 48 * self.clauses.capacity()
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        let Clause { first, end, .. } = self.clauses[clause as usize];
        &self.literals[first as usize..end as usize]
    }

    /// Adds a clause of two literals or more, and watches the first two.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let (clause, first) = (self.clauses.len() as u32, self.literals.len() as u32);
        self.literals.extend_from_slice(literals);
        self.given += usize::from(glue == 0);
        self.clauses.push(Clause { first, end: self.literals.len() as u32, glue });
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    /// Visits the clauses that watch a literal which has become false, and returns one that is violated.
    #[inline]
    pub fn falsify(&mut self, literal: Literal, trail: &mut Trail) -> Option<u32> {
        if self.watches[literal.index()].is_empty() {
            return None;
        }
        let (mut watches, mut violated) = (std::mem::take(&mut self.watches[literal.index()]), None);
        self.ticks += watches.len() as u64;
        watches.retain_mut(|watch| {
            if trail.is_true(watch.blocker) || violated.is_some() {
                return true;
            }
            let Clause { first, end, .. } = self.clauses[watch.clause as usize];
            let literals = &mut self.literals[first as usize..end as usize];
            if literals[0] == literal {
                literals.swap(0, 1);
            }
            watch.blocker = literals[0];
            self.ticks += 2 + literals.len() as u64 / 8;
            if trail.is_true(literals[0]) {
                return true;
            }
            if let Some(other) = (2..literals.len()).find(|&other| !trail.is_false(literals[other])) {
                literals.swap(1, other);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }
            if trail.is_false(literals[0]) {
                violated = Some(watch.clause);
            } else {
                trail.assign(literals[0], Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[literal.index()] = watches;
        violated
    }

    /// Keeps those that were given, and of the others the half with the least glue. All must be propagated, at level 0, where no reason is asked for.
    pub fn reduce(&mut self, trail: &Trail) {
        let (mut clauses, literals) = (std::mem::take(&mut self.clauses), std::mem::take(&mut self.literals));
        self.watches.iter_mut().for_each(Vec::clear);
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        let (mut open, kept) = (Vec::new(), (clauses.len() + std::mem::take(&mut self.given)) / 2);
        for Clause { first, end, glue } in &clauses[..kept] {
            open.clear();
            open.extend(literals[*first as usize..*end as usize].iter().filter(|&&literal| !trail.is_false(literal)));
            if !open.iter().any(|&literal| trail.is_true(literal)) {
                self.add(&open, *glue);
            }
        }
    }
}
