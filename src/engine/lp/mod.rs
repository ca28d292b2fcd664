//! The linear relaxation of the heaviest cycle, and the separation of cuts that tighten it.
//!
//! Each element has a value from 0 to 1, and the edges at a node add up to twice its value. Cuts are added where the
//! present point violates them, and dropped once they have been idle for some rounds. The floating-point work only
//! proposes multipliers; [`Losses`] turns them into a bound, exactly.

pub(crate) mod blossom;
mod flow;
mod pdhg;
mod subtour;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

use self::pdhg::{Pdhg, Programme, Row};
pub(crate) use self::subtour::Subtours;
use crate::budget::{Budget, Lease};
use crate::graph::{Evidence, Graph, Inequality, Losses, NONE};
use crate::model::Stop;

/// A round of the solver has this many iterations. The first, which has no cuts, is shorter.
const ITERATIONS: u32 = 100;
const FIRST_ITERATIONS: u32 = 60;

/// The point is only near an optimum, so a cut that it violates by less than this may not be violated at all.
const VIOLATION: f32 = 0.1;

/// A cut is dropped after this many rounds without a multiplier.
const IDLE_ROUNDS: u8 = 6;

/// What the relaxation takes, with the solver and the separation, for each element and for each term of a cut.
const BYTES_PER_ELEMENT: u64 = 160;
const BYTES_PER_TERM: u64 = 56;

struct Cut {
    inequality: Inequality,
    multiplier: f32,
    idle: u8,
}

pub(crate) struct Relaxation {
    /// The value of each element.
    pub point: Vec<f32>,
    potentials: Vec<f32>,
    /// How far a step moves the multipliers, compared with the point (the *primal weight* of Applegate and others' PDLP).
    balance: f32,
    cuts: Vec<Cut>,
    /// Dropped cuts, which come back when they are violated again.
    pool: Vec<Inequality>,
    /// The work done.
    pub ticks: u64,
    cut_memory: Lease,
    _memory: Lease,
}

impl Relaxation {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _memory: budget.reserve(BYTES_PER_ELEMENT * graph.elements() as u64)?,
            point: (0..graph.elements()).map(|element| if element < graph.edges.len() { 0.5 } else { 1.0 }).collect(),
            potentials: vec![0.5; graph.nodes()],
            balance: 1.0,
            cuts: Vec::new(),
            pool: Vec::new(),
            ticks: 0,
            cut_memory: budget.reserve(0)?,
        })
    }

    /// Moves the point and the multipliers toward an optimum, and drops the idle cuts. A stop only cuts that short.
    pub fn solve(&mut self, graph: &Graph, budget: &Budget) -> Result<(), Stop> {
        let iterations = if self.ticks == 0 { FIRST_ITERATIONS } else { ITERATIONS };
        let (mut solver, columns) = self.solver(graph);
        let outcome = solver.run(iterations, budget);
        self.ticks += solver.size() * u64::from(iterations + 30);
        let [mut point_moved, mut potentials_moved] = [1e-8, 0.0];
        for (value, &column) in self.point.iter_mut().zip(&columns).filter(|(_, column)| **column != NONE) {
            point_moved += (std::mem::replace(value, solver.latest[column as usize]) - *value).powi(2);
        }
        for (row, multiplier) in solver.multipliers() {
            match row.checked_sub(graph.nodes()) {
                Some(cut) => self.cuts[cut].multiplier = multiplier,
                None => {
                    potentials_moved += (std::mem::replace(&mut self.potentials[row], multiplier) - multiplier).powi(2)
                }
            }
        }
        // On open floor the potentials of a whole region must drift a long way, at a pace of one over its area. So the
        // side that has moved more gets longer steps.
        let ratio = 5.0 * (potentials_moved / point_moved).sqrt() / graph.mean_weight().max(1.0);
        self.balance = (self.balance * ratio).sqrt().clamp(1.0, 16.0);
        for cut in &mut self.cuts {
            cut.idle = if cut.multiplier > 0.0 { 0 } else { cut.idle + 1 };
        }
        self.pool.extend(self.cuts.extract_if(.., |cut| cut.idle >= IDLE_ROUNDS).map(|cut| cut.inequality));
        outcome
    }

    /// The solver at the present point, and the column of each element that is not required.
    fn solver(&mut self, graph: &Graph) -> (Pdhg, Vec<u32>) {
        let (mut programme, mut columns) = (Programme::default(), vec![NONE; graph.elements()]);
        for (element, &is_required) in graph.required.iter().enumerate() {
            if is_required {
                self.point[element] = 1.0;
            } else {
                columns[element] = programme.gains.len() as u32;
                programme
                    .gains
                    .push(graph.weights.get(element).map_or(0.0, |&weight| (graph.sign() * weight as i32) as f32));
                programme.values.push(self.point[element]);
            }
        }
        let mut add = |terms: &mut dyn Iterator<Item = (u32, i32)>, mut least: i32, is_equation, multiplier| {
            let first = programme.terms.len();
            for (element, coefficient) in terms {
                match columns[element as usize] {
                    NONE => least -= coefficient,
                    column => programme.terms.push((column, coefficient as f32)),
                }
            }
            let terms = first..programme.terms.len();
            programme.rows.push(Row { terms, least: least as f32, is_equation, multiplier });
        };
        for (node, &potential) in (0..).zip(&self.potentials) {
            let edges = graph.edges_at(node).iter().map(|&edge| (edge, -1));
            add(&mut edges.chain([(graph.element_of(node), 2)]), 0, true, potential);
        }
        for Cut { inequality, multiplier, .. } in &self.cuts {
            add(&mut inequality.terms.iter().copied(), inequality.least, false, *multiplier);
        }
        (Pdhg::new(programme, self.balance * graph.mean_weight().max(1.0)), columns)
    }

    /// The losses under the present multipliers.
    pub fn losses(&self, graph: &Graph) -> Losses {
        let exact = |multiplier: f32| (f64::from(multiplier).clamp(-1e6, 1e6) * Losses::SCALE as f64).round() as i64;
        let potentials: Vec<i64> = self.potentials.iter().map(|&potential| exact(potential)).collect();
        let cuts = self.cuts.iter().map(|cut| (cut.inequality.clone(), exact(cut.multiplier))).collect();
        Losses::new(graph, potentials, cuts)
    }

    /// The violated cuts that take no search: dropped ones, and that an edge has no more value than its nodes.
    pub fn separate(&mut self, graph: &Graph) -> Vec<Inequality> {
        let point = &self.point;
        let mut found: Vec<_> =
            self.pool.extract_if(.., |cut| cut.slack_at(point) < -VIOLATION * cut.unit as f32 / 2.0).collect();
        #[cfg(test)]
        if !found.is_empty() {
            cov_mark::hit!(dropped_cut_comes_back);
        }
        self.pool.drain(..self.pool.len().saturating_sub(graph.nodes() + 1000));
        for (edge, ends) in (0..).zip(&graph.edges) {
            for node in ends.map(|node| graph.element_of(node)) {
                if point[edge as usize] - point[node as usize] > VIOLATION / 4.0 {
                    found.push(Inequality::new(vec![(node, 1), (edge, -1)], 0, Evidence::Bound));
                }
            }
        }
        found
    }

    /// Adds those of the cuts that it has not yet.
    pub fn add(&mut self, mut cuts: Vec<Inequality>) -> Result<(), Stop> {
        let mut known: FxHashSet<&Inequality> = self.cuts.iter().map(|cut| &cut.inequality).collect();
        let mut is_new = cuts.iter().map(|cut| known.insert(cut)).collect::<Vec<_>>().into_iter();
        let terms: usize = known.into_iter().chain(&self.pool).map(|cut| cut.terms.len() + 2).sum();
        self.cut_memory.resize(BYTES_PER_TERM * terms as u64)?;
        cuts.retain(|_| is_new.next() == Some(true));
        self.cuts.extend(cuts.into_iter().map(|inequality| Cut { inequality, multiplier: 0.0, idle: 0 }));
        Ok(())
    }

    /// Drops all cuts.
    pub fn forget(&mut self) {
        (self.cuts, self.pool) = Default::default();
        _ = self.cut_memory.resize(0);
    }
}
