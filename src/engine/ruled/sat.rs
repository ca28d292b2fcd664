//! A clause-learning solver that keeps to the budget, and the clauses for counting up to one.

use std::cell::Cell;

pub(super) use batsat::Lit;
use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, lbool};

use crate::budget::{Budget, Halt, Lease};
use crate::model::Stop;

/// What a conflict costs, in the effort of the depth-first search.
const EFFORT_A_CONFLICT: u64 = 1000;

const BYTES_A_VARIABLE: u64 = 160;

/// Up to this many literals, a clause for each pair is cheaper than new variables.
const MOST_PAIRED: usize = 6;

/// Counts effort and memory for the solver, and tells it when to stop.
struct Meter {
    budget: Budget,
    effort: u64,
    bytes: u64,
    memory: Lease,
    decisions: Cell<usize>,
    stop: Cell<Option<Stop>>,
}

impl Meter {
    /// A clause and its two watches, in vectors that may be half empty.
    fn bytes_of(clause: &[Lit]) -> u64 {
        48 + 8 * clause.len() as u64
    }

    fn lease(&mut self, bytes: u64) {
        const STEP: u64 = 1 << 16;
        self.bytes += bytes;
        if self.bytes % STEP < bytes {
            let outcome = self.memory.resize(self.bytes + STEP).and_then(|()| self.budget.check());
            self.stop.set(self.stop.get().or(outcome.err()));
        }
    }
}

impl Callbacks for Meter {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.effort = self.effort.saturating_sub(EFFORT_A_CONFLICT);
            self.lease(Self::bytes_of(clause));
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(Self::bytes_of(clause));
    }

    fn stop(&self) -> bool {
        if self.decisions.replace(self.decisions.get().wrapping_add(1)).is_multiple_of(256) {
            self.stop.set(self.stop.get().or(self.budget.check().err()));
        }
        self.effort == 0 || self.stop.get().is_some()
    }
}

pub(super) struct Sat {
    solver: Solver<Meter>,
    clause: Vec<Lit>,
    /// A literal that always holds.
    pub truth: Lit,
}

impl Sat {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        let (memory, decisions, stop) = (budget.reserve(0)?, Cell::new(0), Cell::new(None));
        let meter = Meter { budget: budget.clone(), effort: 0, bytes: 0, memory, decisions, stop };
        let mut solver = Solver::new(SolverOpts::default(), meter);
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Ok(Self { solver, clause: Vec::new(), truth })
    }

    /// Whether the clauses so far were within the limits.
    pub fn check(&self) -> Result<(), Stop> {
        self.solver.cb().stop.get().map_or(Ok(()), Err)
    }

    pub fn variable(&mut self) -> Lit {
        self.solver.cb_mut().lease(BYTES_A_VARIABLE);
        Lit::new(self.solver.new_var_default(), true)
    }

    /// One of the literals holds.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        if !self.clause.contains(&self.truth) {
            self.solver.cb_mut().lease(Meter::bytes_of(&self.clause));
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }

    /// At most one of the literals holds: a few at a time, with a new variable for "one of those before".
    pub fn at_most_one(&mut self, mut literals: &[Lit]) {
        let mut group = Vec::new();
        while !literals.is_empty() {
            let count = if group.len() + literals.len() <= MOST_PAIRED { literals.len() } else { 3 - group.len() };
            group.extend(literals.split_off(..count).unwrap_or_default());
            let earlier = (!literals.is_empty()).then(|| self.variable());
            group.extend(earlier.map(|earlier| !earlier));
            for (index, &a) in group.iter().enumerate() {
                group[..index].iter().for_each(|&b| self.any([!a, !b]));
            }
            group.clear();
            group.extend(earlier);
        }
    }

    /// Whether the clauses and the assumptions can all hold. It takes what it spends from `effort`.
    pub fn solve(&mut self, assumptions: &[Lit], effort: &mut u64) -> Result<bool, Halt> {
        self.solver.cb_mut().effort = *effort;
        let result = if *effort > 0 { self.solver.solve_limited(assumptions) } else { lbool::UNDEF };
        *effort = self.solver.cb().effort.saturating_sub(u64::from(self.solver.num_vars()));
        self.check()?;
        if result == lbool::UNDEF { Err(Halt::GaveUp) } else { Ok(result == lbool::TRUE) }
    }

    /// Whether a literal holds in the last solution.
    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}
