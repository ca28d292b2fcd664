//! Conflict-driven clause learning (Marques-Silva and Sakallah) for a cycle under linear constraints.
//!
//! There is a variable for each element of a graph. Degrees and losses are [linear constraints](linear), and subtours are
//! [cut off as they close](circuit). The solver is the project's own because both must act during propagation, and
//! because a solver is made for each of many thousands of small neighbourhoods.

mod circuit;
mod clauses;
mod linear;
mod literal;
mod queue;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::circuit::Circuit;
pub(crate) use self::circuit::Subtour;
use self::clauses::Clauses;
use self::linear::Linear;
pub(crate) use self::literal::Literal;
use self::literal::{Reason, Trail};
use self::queue::Queue;
use crate::budget::{Budget, Halt, Lease};
use crate::graph::{Graph, NONE};
use crate::model::Stop;

const CONFLICTS_PER_RESTART: u64 = 32;

pub(crate) enum Verdict {
    /// The variables have [values](Cdcl::value) that keep every constraint and assumption.
    Satisfiable,
    /// These assumptions cannot all hold.
    Core(Vec<Literal>),
}

/// What a search has found out at a conflict.
pub(crate) enum Inference<'a> {
    Subtour(&'a Subtour),
    /// It follows by unit propagation from the constraints and the earlier inferences.
    Clause(&'a [Literal]),
}

/// When a search gives up.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub ticks: u64,
    /// Decisions in a row without a conflict.
    pub decisions: u64,
}

impl Patience {
    pub fn ticks(ticks: u64) -> Self {
        Self { ticks, decisions: u64::MAX }
    }
}

pub(crate) struct Cdcl {
    graph: Arc<Graph>,
    trail: Trail,
    linear: Linear,
    clauses: Clauses,
    circuit: Circuit,
    queue: Queue,
    /// The value to try first for each variable.
    phases: Vec<bool>,
    /// The literal whose propagation ended in a conflict before the circuit took it in.
    unincluded: usize,
    is_contradictory: bool,
    /// The cause of the last conflict, if it was that.
    subtour: Option<Subtour>,
    /// The linear constraints that were not learned.
    given: usize,
    most_clauses: usize,
    conflicts: u64,
    /// False literals: those of the conflict, and then of the reasons.
    pending: Vec<Literal>,
    seen: Vec<bool>,
    analysed: Vec<u32>,
    memory: Lease,
}

impl Cdcl {
    const BYTES_PER_VARIABLE: usize = 130;

    /// The nodes from `first_exit` on have one edge each, beyond which the cycle goes on unseen.
    pub fn new(graph: &Arc<Graph>, first_exit: u32, budget: &Budget) -> Result<Self, Stop> {
        let mut solver = Self {
            memory: budget.reserve((2 * Self::BYTES_PER_VARIABLE * graph.elements()) as u64)?,
            graph: graph.clone(),
            trail: Trail::default(),
            linear: Linear::default(),
            clauses: Clauses::default(),
            circuit: Circuit::new(graph, first_exit),
            queue: Queue::new(),
            phases: Vec::with_capacity(graph.elements()),
            unincluded: usize::MAX,
            is_contradictory: false,
            subtour: None,
            given: 0,
            most_clauses: 4000,
            conflicts: 0,
            pending: Vec::new(),
            seen: Vec::with_capacity(graph.elements()),
            analysed: Vec::new(),
        };
        for &is_required in &graph.required {
            let literal = solver.add_variable();
            if is_required {
                solver.fix(literal);
            }
        }
        for node in 0..graph.nodes() as u32 {
            budget.check_at(16 * node as usize + 15)?;
            let has_node = Literal::new(graph.element_of(node), true);
            if node >= first_exit {
                solver.fix(!has_node);
                continue;
            }
            for sign in [1, -1] {
                let edges = graph.edges_at(node).iter().map(|&edge| (Literal::new(edge, true), sign));
                solver.add_linear(edges.chain([(has_node, -2 * sign)]), 0);
            }
        }
        Ok(solver)
    }

    /// A new variable, as the literal that makes it true, which is its phase.
    pub fn add_variable(&mut self) -> Literal {
        self.trail.add_variable();
        self.linear.add_variable();
        self.clauses.add_variable();
        self.queue.add_variable();
        self.phases.push(true);
        self.seen.push(false);
        Literal::new(self.phases.len() as u32 - 1, true)
    }

    /// Makes a literal true for good.
    pub fn fix(&mut self, literal: Literal) {
        self.backtrack(0);
        self.is_contradictory |= self.trail.is_false(literal);
        if self.trail.is_open(literal) {
            self.trail.assign(literal, Reason::Decision);
        }
    }

    /// Adds `Σ coefficient · literal ≥ least`. No variable may come twice, and the sum must fit its type.
    pub fn add_linear(&mut self, terms: impl IntoIterator<Item = (Literal, i32)>, least: i32) {
        self.backtrack(0);
        let constraint = self.linear.add(terms, least, &self.trail);
        self.is_contradictory |= !self.linear.enforce(constraint, &mut self.trail);
        self.given = self.linear.len();
    }

    /// Adds that one of the literals holds.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.backtrack(0);
        self.pending.clear();
        self.pending.extend(literals.into_iter().filter(|&literal| !self.trail.is_false(literal)));
        self.pending.sort_unstable();
        self.pending.dedup();
        match self.pending[..] {
            _ if self.pending.iter().any(|&literal| self.trail.is_true(literal)) => {}
            [] => self.is_contradictory = true,
            [unit] => self.fix(unit),
            _ => _ = self.clauses.add(&self.pending, 0),
        }
    }

    /// Whether the limits allow what was added so far.
    pub fn check(&mut self, budget: &Budget) -> Result<(), Stop> {
        let bytes = Self::BYTES_PER_VARIABLE * self.phases.len() + self.linear.bytes() + self.clauses.bytes();
        self.memory.resize(bytes as u64).and_then(|()| budget.check())
    }

    /// Has the literal tried before its negation.
    pub fn prefer(&mut self, literal: Literal) {
        self.phases[literal.variable()] = literal.value();
    }

    /// Has the variable decided before all others.
    pub fn focus(&mut self, variable: u32) {
        self.queue.bump(variable);
    }

    /// After a [satisfiable](Verdict::Satisfiable) search.
    pub fn value(&self, variable: u32) -> bool {
        self.trail.is_true(Literal::new(variable, true))
    }

    /// The work done.
    pub fn ticks(&self) -> u64 {
        5 * (self.linear.ticks + self.clauses.ticks + self.circuit.ticks + 20 * self.phases.len() as u64)
    }

    pub fn solve(&mut self, assumptions: &[Literal], patience: Patience, budget: &Budget) -> Result<Verdict, Halt> {
        self.solve_logging(assumptions, patience, &mut |_| Ok(()), budget)
    }

    pub fn solve_logging(
        &mut self,
        assumptions: &[Literal],
        patience: Patience,
        log: &mut dyn FnMut(Inference) -> Result<(), Stop>,
        budget: &Budget,
    ) -> Result<Verdict, Halt> {
        let last_tick = self.ticks().saturating_add(patience.ticks);
        let (mut decisions, mut restarts, mut next_check) = (0, 0u64, self.ticks() + (1 << 18));
        let mut next_restart = self.conflicts + CONFLICTS_PER_RESTART;
        self.backtrack(0);
        while !self.is_contradictory {
            if self.ticks() >= next_check {
                next_check = self.ticks() + (1 << 20);
                self.check(budget)?;
            }
            if !self.propagate() {
                let level = self.pending.iter().map(|&literal| self.trail.of(literal).level).max().unwrap_or(0);
                self.backtrack(level);
                self.subtour.take().map_or(Ok(()), |subtour| log(Inference::Subtour(&subtour)))?;
                match level {
                    0 => self.is_contradictory = true,
                    1 => return Ok(Verdict::Core(self.assumptions_behind_conflict())),
                    _ => log(Inference::Clause(&self.learn()))?,
                }
                (self.conflicts, decisions) = (self.conflicts + 1, 0);
            } else if self.trail.level() == 0 {
                self.forget();
                // All assumptions are decided together, on level 1.
                self.trail.levels.push(self.trail.literals.len());
                for &literal in assumptions {
                    if self.trail.is_false(literal) {
                        return Ok(Verdict::Core(vec![literal]));
                    } else if self.trail.is_open(literal) {
                        self.trail.assign(literal, Reason::Decision);
                    }
                }
            } else if self.ticks() > last_tick || decisions >= patience.decisions {
                return Err(Halt::GaveUp);
            } else if self.conflicts >= next_restart {
                restarts += 1;
                next_restart = self.conflicts + (CONFLICTS_PER_RESTART << (restarts + 1).trailing_zeros().min(5));
                self.backtrack(u32::from(self.clauses.learned() < self.most_clauses));
            } else if let Some(variable) = self.queue.next(|variable| self.trail.is_open(Literal::new(variable, true)))
            {
                self.trail.levels.push(self.trail.literals.len());
                self.trail.assign(Literal::new(variable, self.phases[variable as usize]), Reason::Decision);
                decisions += 1;
            } else {
                return Ok(Verdict::Satisfiable);
            }
        }
        Ok(Verdict::Core(Vec::new()))
    }

    /// Drops learned constraints if there are too many.
    fn forget(&mut self) {
        if self.clauses.learned() >= self.most_clauses {
            #[cfg(test)]
            cov_mark::hit!(learned_constraints_are_forgotten);
            self.clauses.reduce(&self.trail);
            self.linear.truncate(self.given + (self.linear.len() - self.given).min(self.most_clauses / 8));
            self.most_clauses += self.most_clauses / 16 + 1;
        }
    }

    /// Returns false at a conflict, whose literals are then pending.
    fn propagate(&mut self) -> bool {
        self.pending.clear();
        while let Some(&literal) = self.trail.literals.get(self.trail.propagated) {
            self.trail.propagated += 1;
            self.circuit.ticks += 4;
            let mut violated = self.linear.falsify(!literal, &mut self.trail);
            if violated.is_some() {
                self.unincluded = self.trail.propagated - 1;
            } else if literal.value() {
                violated = self.circuit.include(literal.variable() as u32, &self.trail).map(|cut| self.eliminate(cut));
            }
            if let Some(constraint) = violated {
                self.linear.explain(constraint, None, &self.trail, &mut self.pending);
                return false;
            }
            if let Some(clause) = self.clauses.falsify(!literal, &mut self.trail) {
                self.pending.extend_from_slice(self.clauses.literals(clause));
                return false;
            }
        }
        true
    }

    /// Learns that the boundary is crossed twice if both nodes are true.
    fn eliminate(&mut self, subtour: Subtour) -> u32 {
        let Subtour { boundary, inside, outside } = &*self.subtour.insert(subtour);
        let nodes = [*inside, *outside].into_iter().filter(|&node| node != NONE);
        let nodes = nodes.map(|node| (Literal::new(self.graph.element_of(node), false), 2));
        self.linear.add(boundary.iter().map(|&edge| (Literal::new(edge, true), 1)).chain(nodes), 2, &self.trail)
    }

    fn backtrack(&mut self, level: u32) {
        let Some(&kept) = self.trail.levels.get(level as usize) else { return };
        for place in (kept..self.trail.literals.len()).rev() {
            let literal = self.trail.pop();
            if place < self.trail.propagated {
                self.linear.restore(!literal);
                if literal.value() && place != self.unincluded {
                    self.circuit.exclude(literal.variable() as u32);
                }
            }
            self.prefer(literal);
            self.queue.release(literal.variable() as u32);
        }
        self.trail.levels.truncate(level as usize);
        (self.trail.propagated, self.unincluded) = (self.trail.propagated.min(kept), usize::MAX);
    }

    /// Makes the false literals that imply a true one pending.
    fn push_reason(&mut self, literal: Literal) {
        match self.trail.of(literal).reason {
            Reason::Decision => {}
            Reason::Clause(clause) => self.pending.extend_from_slice(&self.clauses.literals(clause)[1..]),
            Reason::Linear(constraint) => {
                self.linear.explain(constraint, Some(literal), &self.trail, &mut self.pending)
            }
        }
    }

    /// Marks a variable, and returns whether it is new and not fixed.
    fn see(&mut self, literal: Literal) -> bool {
        let is_new = self.trail.of(literal).level > 0 && !std::mem::replace(&mut self.seen[literal.variable()], true);
        self.analysed.extend(is_new.then_some(literal.variable() as u32));
        is_new
    }

    /// Moves the variables that were seen to the front, in their old order.
    fn bump_seen(&mut self) {
        self.circuit.ticks += 10 * self.analysed.len() as u64;
        self.analysed.sort_unstable_by_key(|&variable| self.queue.stamp(variable));
        for variable in self.analysed.drain(..) {
            self.seen[variable as usize] = false;
            self.queue.bump(variable);
        }
    }

    fn assumptions_behind_conflict(&mut self) -> Vec<Literal> {
        let mut core = Vec::new();
        while let Some(literal) = self.pending.pop() {
            if self.see(literal) {
                core.extend((self.trail.of(literal).reason == Reason::Decision).then_some(!literal));
                self.push_reason(!literal);
            }
        }
        self.bump_seen();
        core
    }

    /// Learns the clause of the first unique implication point, and jumps back to where it implies a literal.
    fn learn(&mut self) -> Vec<Literal> {
        let (level, mut place) = (self.trail.level(), self.trail.literals.len());
        let (mut clause, mut unresolved) = (Vec::new(), 0);
        let point = loop {
            while let Some(literal) = self.pending.pop() {
                match self.see(literal) {
                    true if self.trail.of(literal).level == level => unresolved += 1,
                    true => clause.push(literal),
                    false => {}
                }
            }
            place = (0..place).rfind(|&place| self.seen[self.trail.literals[place].variable()]).expect("one is seen");
            unresolved -= 1;
            if unresolved == 0 {
                break self.trail.literals[place];
            }
            self.push_reason(self.trail.literals[place]);
        };
        // A literal whose whole reason is in the clause adds nothing to it.
        clause.retain(|&literal| {
            self.push_reason(!literal);
            let is_new = |other: Literal| !self.seen[other.variable()] && self.trail.of(other).level > 0;
            self.pending.drain(..).any(is_new) || self.trail.of(literal).reason == Reason::Decision
        });
        self.bump_seen();
        clause.push(!point);
        clause.sort_unstable_by_key(|&literal| std::cmp::Reverse(self.trail.of(literal).level));
        let glue = clause.chunk_by(|&a, &b| self.trail.of(a).level == self.trail.of(b).level).count() as u32;
        match clause[..] {
            [unit] => self.fix(unit),
            _ => {
                self.backtrack(self.trail.of(clause[1]).level);
                let learned = self.clauses.add(&clause, glue);
                self.trail.assign(clause[0], Reason::Clause(learned));
            }
        }
        clause
    }
}
