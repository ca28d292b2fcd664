//! The linear relaxation of the heaviest cycle, tightened by cutting planes.
//!
//! Each element has a value from 0 to 1, and the edges at a node add up to twice its value. Cuts are added where the
//! present point violates them, and dropped once they have been idle for some rounds. The floating-point work only
//! proposes multipliers; [`Losses`] turns them into a bound, exactly.

mod blossom;
mod pdhg;
mod subtour;
#[cfg(test)]
mod tests;

use rustc_hash::{FxHashMap, FxHashSet};

use self::pdhg::{Pdhg, Programme, Row};
use crate::budget::{Budget, Lease};
use crate::graph::{Evidence, Graph, Inequality, Losses, NONE};
use crate::model::Stop;

/// A round of the solver has two halves of this many iterations, with a restart between. The first round on a huge
/// graph is shorter.
const ITERATIONS: u32 = 100;
const FIRST_ITERATIONS: u32 = 40;

/// The point is only near an optimum, so a cut that it violates by less than this may not be violated at all.
const VIOLATION: f32 = 0.1;

/// A cut is dropped after this many rounds without a multiplier.
const IDLE_ROUNDS: u8 = 3;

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
    cuts: Vec<Cut>,
    /// Dropped cuts, which come back when they are violated again.
    pool: Vec<Inequality>,
    /// For each boundary of a subtour, for how many of its nodes it has been made a cut.
    witnesses: FxHashMap<Vec<u32>, usize>,
    /// The work done.
    pub ticks: u64,
    memory: Lease,
}

impl Relaxation {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(BYTES_PER_ELEMENT * graph.elements() as u64)?;
        let point = (0..graph.elements()).map(|element| if element < graph.edges.len() { 0.5 } else { 1.0 }).collect();
        let potentials = vec![0.5; graph.nodes()];
        let (cuts, pool, witnesses) = Default::default();
        Ok(Self { point, potentials, cuts, pool, witnesses, ticks: 0, memory })
    }

    fn cuts(&self) -> impl Iterator<Item = &Inequality> {
        self.cuts.iter().map(|cut| &cut.inequality)
    }

    /// Moves the point and the multipliers toward an optimum, drops the idle cuts, and returns some that the point
    /// violated halfway, which lets a second thread look for them meanwhile. They hold for every cycle that weighs at
    /// least `floor`. The search for subtours gives up on a node after `patience` visits.
    pub fn advance(
        &mut self,
        graph: &Graph,
        floor: u32,
        patience: usize,
        budget: &Budget,
    ) -> Result<Vec<Inequality>, Stop> {
        let iterations = if self.ticks == 0 && graph.is_huge() { FIRST_ITERATIONS } else { ITERATIONS };
        let (mut solver, columns) = self.solver(graph);
        let found = solver.run(iterations, budget).and_then(|()| {
            self.read(graph, &solver, &columns);
            let separate = |budget: &Budget| self.separate(graph, floor, patience, budget);
            let (found, solved) = budget.join(separate, |budget| solver.run(iterations, budget))?;
            solved.and(found)
        });
        self.ticks += solver.size() * u64::from(2 * iterations + 20);
        self.read(graph, &solver, &columns);
        for cut in &mut self.cuts {
            cut.idle = if cut.multiplier > 0.0 { 0 } else { cut.idle + 1 };
        }
        self.pool.extend(self.cuts.extract_if(.., |cut| cut.idle >= IDLE_ROUNDS).map(|cut| cut.inequality));
        found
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
        (Pdhg::new(programme, graph.mean_weight().max(1.0)), columns)
    }

    fn read(&mut self, graph: &Graph, solver: &Pdhg, columns: &[u32]) {
        for (value, &column) in self.point.iter_mut().zip(columns).filter(|(_, column)| **column != NONE) {
            *value = solver.latest[column as usize];
        }
        for (row, multiplier) in solver.multipliers() {
            match row.checked_sub(graph.nodes()) {
                Some(cut) => self.cuts[cut].multiplier = multiplier,
                None => self.potentials[row] = multiplier,
            }
        }
    }

    /// The losses under the present multipliers.
    pub fn losses(&self, graph: &Graph) -> Losses {
        let exact = |multiplier: f32| (f64::from(multiplier).clamp(-1e6, 1e6) * Losses::SCALE as f64).round() as i64;
        let potentials: Vec<i64> = self.potentials.iter().map(|&potential| exact(potential)).collect();
        let cuts = self.cuts.iter().map(|cut| (cut.inequality.clone(), exact(cut.multiplier))).collect();
        Losses::new(graph, potentials, cuts)
    }

    fn separate(
        &mut self,
        graph: &Graph,
        floor: u32,
        patience: usize,
        budget: &Budget,
    ) -> Result<Vec<Inequality>, Stop> {
        self.ticks += 150 * graph.elements() as u64;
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
        found.extend(blossom::separate(graph, point, VIOLATION, budget)?);
        self.separate_subtours(graph, floor, patience, &mut found, budget)?;
        Ok(found)
    }

    fn separate_subtours(
        &mut self,
        graph: &Graph,
        floor: u32,
        patience: usize,
        found: &mut Vec<Inequality>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (point, root) = (&self.point, graph.root());
        let value = |node: u32| point[graph.element_of(node) as usize];
        let sink = if root == NONE { graph.nodes() as u32 / 2 } else { root };
        let (subtours, ticks) = subtour::separate(graph, point, sink, VIOLATION, patience, budget)?;
        self.ticks += ticks;
        for subtour::Subtour { mut nodes, mut boundary } in subtours {
            if root == NONE && graph.may_hold_cycle(&nodes, root, floor) {
                continue;
            }
            let crossings: f32 = boundary.iter().map(|&edge| point[edge as usize]).sum();
            nodes.retain(|&node| 2.0 * value(node) - crossings > VIOLATION / 2.0);
            nodes.sort_by(|&a, &b| value(b).total_cmp(&value(a)));
            // The point may answer a cut by giving up its one node, so a set that comes again gets twice as many.
            boundary.sort_unstable();
            let witnesses = self.witnesses.entry(boundary.clone()).or_default();
            nodes.truncate((2 * *witnesses + 1).min(1 + 2000 / (boundary.len() + 1)));
            *witnesses += nodes.len();
            found.extend(
                nodes.iter().map(|&node| Inequality::subtour(boundary.iter().copied(), graph.element_of(node))),
            );
        }
        if self.witnesses.len() > graph.nodes() {
            self.witnesses.clear();
        }
        Ok(())
    }

    /// Adds those of the cuts that it has not yet, and returns how many they are.
    pub fn add(&mut self, graph: &Graph, mut cuts: Vec<Inequality>) -> Result<usize, Stop> {
        let mut known: FxHashSet<&Inequality> = self.cuts().collect();
        let mut is_new = cuts.iter().map(|cut| known.insert(cut)).collect::<Vec<_>>().into_iter();
        cuts.retain(|_| is_new.next() == Some(true));
        let terms: usize = self.cuts().chain(&self.pool).chain(&cuts).map(|cut| cut.terms.len() + 2).sum();
        self.memory.resize(BYTES_PER_ELEMENT * graph.elements() as u64 + BYTES_PER_TERM * terms as u64)?;
        let added = cuts.len();
        self.cuts.extend(cuts.into_iter().map(|inequality| Cut { inequality, multiplier: 0.0, idle: 0 }));
        Ok(added)
    }
}
