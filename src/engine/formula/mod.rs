//! An instance with its conditions as a formula, for clause learning.

mod labels;

use std::sync::Arc;

use self::labels::Encoder;
use super::ledger::Aim;
use super::sat::{Cdcl, Literal, Patience, Verdict};
use super::turn::{Engine, Turn};
use crate::budget::{Budget, Halt};
use crate::graph::{Graph, Window};
use crate::instance::Instance;
use crate::model::Proof;
use crate::presolve::{Corridors, Presolved};

/// With more labels than this, clause learning is too slow to help. A cell's own clauses count as a few labels.
const MOST_LABELS: u64 = 400_000;
const LABELS_PER_CELL: u64 = 3;
const TICKS_PER_LABEL: u64 = 1000;

/// In a puzzle no other engine does as well.
const PUZZLE_SHARE: u64 = 8;

/// The routes whose weights lie in a window.
pub(crate) struct Formula {
    pub window: Window,
    whole: Corridors,
    graph: Arc<Graph>,
    sat: Cdcl,
}

/// The engine. It keeps its formula for as long as the window only narrows.
#[derive(Default)]
pub(crate) struct ClauseLearning(Option<Formula>);

impl Engine for ClauseLearning {
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let instance = turn.instance();
        let mut effort = Formula::share(instance, turn.effort);
        while (instance.is_ordered() || instance.is_directed()) && turn.aim != Aim::Every && !turn.is_settled() {
            let wanted = turn.wanted();
            let mut formula = match self.0.take().filter(|formula| wanted.within(formula.window) == wanted) {
                Some(formula) => formula,
                None => Formula::new(turn.presolved, wanted, effort, turn.budget)?,
            };
            formula.narrow(turn.presolved, wanted)?;
            let outcome = formula.solve(instance, &[], &mut effort, turn.budget);
            // One that ran out of memory is of no more use, and holds what the other engines need.
            self.0 = Some(formula).filter(|_| !matches!(outcome, Err(Halt::Stopped(_))));
            match outcome? {
                Some(route) => turn.offer(route),
                None => turn.ledger.refute(wanted, Proof::Searched { bound: wanted.least.saturating_sub(1) }),
            }
        }
        Ok(())
    }
}

impl Formula {
    /// Its part of a round's effort.
    pub fn share(instance: &Instance, effort: u64) -> u64 {
        effort / 2 * if instance.is_puzzle() { PUZZLE_SHARE } else { 1 }
    }

    /// It gives up if building it would take more than `effort`, or for a puzzle a few times that.
    pub fn new(presolved: &Presolved, window: Window, effort: u64, budget: &Budget) -> Result<Self, Halt> {
        let instance = &presolved.instance;
        let labels = (effort / TICKS_PER_LABEL).saturating_mul(if instance.is_puzzle() { PUZZLE_SHARE } else { 1 });
        let most = labels.min(MOST_LABELS).checked_sub(LABELS_PER_CELL * u64::from(instance.cells()));
        let most = most.ok_or(Halt::GaveUp)? as usize;
        let whole = Corridors::uncontracted(instance, budget)?;
        let graph = Arc::new(whole.graph.closed(0..whole.corridors.len() as u32));
        let mut sat = Cdcl::new(&graph, graph.nodes() as u32, budget)?;
        let (truth, links) = (sat.add_variable(), (0..).zip(&whole.corridors).filter(|(_, link)| link.steps > 0));
        sat.fix(truth);
        if instance.is_loop {
            sat.add_clause(links.clone().map(|(edge, _)| Literal::new(edge, true)));
        }
        if let Some(most) = instance.most_steps {
            sat.add_linear(links.map(|(edge, _)| (Literal::new(edge, true), -1)), -(most as i32));
        }
        let mut encoder = Encoder { instance, graph: &graph, ends: whole.graph.ends, sat: &mut sat, truth, budget };
        if !instance.timed.is_empty() {
            let steps = if instance.weights.are_steps() { window.within(presolved.steps) } else { presolved.steps };
            encoder.number_steps(presolved.tours(budget)?, (steps.least == steps.most).then_some(steps.most), most)?;
        }
        if !instance.order.is_empty() {
            encoder.number_legs(most)?;
        }
        if !whole.graph.conditions.one_way.is_empty() {
            encoder.orient(&whole.graph.conditions.one_way);
        }
        sat.check(budget)?;
        let mut formula = Self { window: Window::ALL, whole, graph, sat };
        formula.narrow(presolved, window).map(|()| formula)
    }

    /// It declines weights that are too large for the edges.
    fn narrow(&mut self, presolved: &Presolved, window: Window) -> Result<(), Halt> {
        let weights = &presolved.instance.weights;
        let all = if weights.are_steps() { presolved.steps } else { Window { least: 0, most: weights.total() } };
        let known = self.window.within(all);
        for (sign, bound, is_new) in
            [(1, window.least, window.least > known.least), (-1, window.most, window.most < known.most)]
        {
            if is_new {
                self.whole.scale.ok_or(Halt::GaveUp)?;
                let terms =
                    (0..).zip(&self.graph.weights).map(|(edge, &own)| (Literal::new(edge, true), sign * own as i32));
                self.sat.add_linear(terms, sign * self.whole.scaled(bound).min(1 << 30) as i32);
            }
        }
        self.window = window;
        Ok(())
    }

    /// That the route has the cell.
    pub fn cell(&self, cell: u32) -> Literal {
        Literal::new(self.graph.element_of(cell), true)
    }

    /// That the route has the link between two cells.
    pub fn link(&self, cell: u32, next: u32) -> Literal {
        let (edge, _) = self.graph.neighbours(cell).find(|&(_, other)| other == next).expect("they are linked");
        Literal::new(edge, true)
    }

    /// That the cell is the free start, if `end` is 0, or the free goal.
    pub fn end(&self, cell: u32, end: usize) -> Literal {
        self.link(cell, self.whole.graph.ends[end])
    }

    /// A route that keeps the assumptions, if there is one. It takes what it spends from `effort`.
    pub fn solve(
        &mut self,
        instance: &Instance,
        assumptions: &[Literal],
        effort: &mut u64,
        budget: &Budget,
    ) -> Result<Option<Vec<u32>>, Halt> {
        let (before, patience) =
            (self.sat.ticks(), Patience::ticks(Some(*effort).filter(|&left| left > 0).ok_or(Halt::GaveUp)?));
        let verdict = self.sat.solve(assumptions, patience, budget);
        *effort = effort.saturating_sub(self.sat.ticks() - before + 10 * self.graph.elements() as u64);
        let edges = (0..self.whole.corridors.len() as u32).filter(|&edge| self.sat.value(edge));
        Ok(matches!(verdict?, Verdict::Satisfiable).then(|| self.whole.route(instance, edges)))
    }
}
