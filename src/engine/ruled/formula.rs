//! An instance as a Boolean formula, for clause learning.
//!
//! A variable for each edge says that the route has it, and a node on the route has two. That allows stray loops
//! beside the route. They are cut off as they turn up, by subtour elimination clauses.

use super::labels::{Variables, cells_of_legs, cells_of_steps, number_legs, number_steps};
use super::lower_bound::LowerBound;
use super::presolve::Presolved;
use super::sat::{Lit, Sat};
use crate::budget::{Budget, Halt};
use crate::graph::NONE;

/// With more labels than this, clause learning is too slow to help. A cell's own clauses count as a few labels.
const MOST_LABELS: u64 = 400_000;
const LABELS_A_CELL: u64 = 3;
const EFFORT_A_LABEL: u64 = 100;

pub(crate) struct Formula {
    sat: Sat,
    variables: Variables,
    /// A node of every route.
    root: u32,
    cuts: u64,
}

impl Formula {
    /// The formula of the routes, or of those of that many steps. It gives up if they share no node, or if building it
    /// would take more than `effort`.
    pub fn new(
        presolved: &Presolved,
        bound: &LowerBound,
        steps: Option<u32>,
        effort: u64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let instance = &presolved.instance;
        let root = instance.terminals.map(|terminals| terminals.sink).or(presolved.start).ok_or(Halt::GaveUp)?;
        let most_labels =
            (effort / EFFORT_A_LABEL).min(MOST_LABELS).checked_sub(LABELS_A_CELL * u64::from(presolved.cells()));
        let most_labels = most_labels.ok_or(Halt::GaveUp)? as usize;
        let is_timed = steps.is_some() || !presolved.timed.is_empty();
        let steps = steps.or((presolved.window.least == presolved.window.most).then_some(presolved.window.most));
        let layers = is_timed.then(|| cells_of_steps(presolved, bound, steps, most_labels)).transpose()?;
        let legs = (presolved.order.len() > 1).then(|| cells_of_legs(presolved, most_labels)).transpose()?;

        let mut sat = Sat::new(budget)?;
        let closing_edge = instance.terminals.map_or(NONE, |terminals| terminals.closing_edge);
        let mut variable = |is_possible: bool, is_certain: bool| match is_possible {
            false => !sat.truth,
            true if is_certain => sat.truth,
            true => sat.variable(),
        };
        let is_usable = |node: u32| presolved.usable[node as usize];
        let edges = (0..)
            .zip(&instance.edges)
            .map(|(edge, ends)| variable(ends.iter().all(|&end| is_usable(end)), edge == closing_edge));
        let edges = edges.collect();
        let nodes = (0..instance.nodes() as u32).map(|node| variable(is_usable(node), presolved.is_required(node)));
        let mut formula = Self { variables: Variables { edges, nodes: nodes.collect() }, sat, root, cuts: 0 };
        formula.add_degrees(presolved, closing_edge)?;

        if let Some(layers) = layers {
            number_steps(presolved, &layers, steps, &formula.variables, &mut formula.sat)?;
        }
        if let Some(legs) = legs {
            number_legs(presolved, &legs, &formula.variables, &mut formula.sat)?;
        }
        formula.sat.check()?;
        Ok(formula)
    }

    fn add_degrees(&mut self, presolved: &Presolved, closing_edge: u32) -> Result<(), Halt> {
        let (Self { sat, variables, .. }, instance) = (self, &presolved.instance);
        for node in (0..instance.nodes() as u32).filter(|&node| presolved.usable[node as usize]) {
            let edges = instance.edges_at(node).iter().filter(|&&edge| edge != closing_edge);
            let edges: Vec<Lit> =
                edges.map(|&edge| variables.edges[edge as usize]).filter(|&edge| edge != !sat.truth).collect();
            let is_used = variables.nodes[node as usize];
            sat.any(edges.iter().copied().chain([!is_used]));
            if node >= presolved.cells() {
                sat.at_most_one(&edges);
                continue;
            }
            for (index, &edge) in edges.iter().enumerate() {
                sat.any([!edge, is_used]);
                sat.any(edges.iter().copied().filter(|&other| other != edge).chain([!is_used]));
                for second in 0..index {
                    edges[..second].iter().for_each(|&third| sat.any([!edge, !edges[second], !third]));
                }
            }
            sat.check()?;
        }
        Ok(())
    }

    /// How many clauses were added against stray loops. They are never forgotten.
    pub fn cuts(&self) -> u64 {
        self.cuts
    }

    /// Whether some route has all the edges `taken` and none of those `refused`. It takes what it spends from `effort`.
    pub(super) fn is_satisfiable(
        &mut self,
        presolved: &Presolved,
        taken: &[u32],
        refused: &[u32],
        effort: &mut u64,
    ) -> Result<bool, Halt> {
        let literal = |&edge: &u32| self.variables.edges[edge as usize];
        let assumptions: Vec<Lit> =
            taken.iter().map(literal).chain(refused.iter().map(|edge| !literal(edge))).collect();
        while self.sat.solve(&assumptions, effort)? {
            let cuts = self.violated_cuts(presolved);
            if cuts.is_empty() {
                return Ok(true);
            }
            self.cuts += cuts.len() as u64;
            cuts.into_iter().for_each(|cut| self.sat.any(cut));
        }
        Ok(false)
    }

    /// Whether the last solution has that edge: on its route, or on a stray loop that holds no required cell.
    pub(super) fn has(&self, edge: u32) -> bool {
        self.sat.holds(self.variables.edges[edge as usize])
    }

    /// For each stray loop with a required cell: the route takes an edge that leaves the loop's cells.
    fn violated_cuts(&self, presolved: &Presolved) -> Vec<Vec<Lit>> {
        let instance = &presolved.instance;
        let edges_at = |node| instance.edges_at(node).iter().map(move |&edge| (edge, instance.across(edge, node)));
        let (mut cycle_of, mut cuts) = (vec![NONE; instance.nodes()], Vec::new());
        for first in
            std::iter::once(self.root).chain((0..presolved.cells()).filter(|&cell| presolved.is_required(cell)))
        {
            let (mut cycle, mut next) = (Vec::new(), Some(first).filter(|_| cycle_of[first as usize] == NONE));
            while let Some(node) = next {
                cycle_of[node as usize] = first;
                cycle.push(node);
                next = edges_at(node)
                    .find(|&(edge, next)| self.has(edge) && cycle_of[next as usize] == NONE)
                    .map(|(_, next)| next);
            }
            if first != self.root && !cycle.is_empty() {
                let leaving =
                    cycle.into_iter().flat_map(edges_at).filter(|&(_, next)| cycle_of[next as usize] != first);
                cuts.push(leaving.map(|(edge, _)| self.variables.edges[edge as usize]).collect());
            }
        }
        cuts
    }
}
