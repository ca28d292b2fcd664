//! Conditions on order as clauses. Cells get labels that edges pass on: the *leg* between two ordered cells that they lie
//! on, as in Numberlink, or the step at which they are entered.

use crate::budget::{Budget, Halt};
use crate::engine::sat::{Cdcl, Literal};
use crate::graph::{Distances, Graph, NONE};
use crate::instance::Instance;
use crate::presolve::Tours;

/// The solver for a closed graph whose nodes are the cells, and a literal that always holds.
pub(super) struct Encoder<'a> {
    pub instance: &'a Instance,
    pub graph: &'a Graph,
    pub ends: [u32; 2],
    pub sat: &'a mut Cdcl,
    pub truth: Literal,
    pub budget: &'a Budget,
}

/// The labels that each node may have, ascending.
struct Labels {
    of: Vec<Vec<(u32, Literal)>>,
    never: Literal,
}

impl Labels {
    fn get(&self, node: u32, label: u32) -> Literal {
        let labels = &self.of[node as usize];
        labels.binary_search_by_key(&label, |&(label, _)| label).map_or(self.never, |index| labels[index].1)
    }

    fn all(&self, node: u32) -> impl Iterator<Item = Literal> + Clone + '_ {
        self.of[node as usize].iter().map(|&(_, literal)| literal)
    }
}

impl<'a> Encoder<'a> {
    /// A new variable that is first tried as false.
    fn variable(&mut self) -> Literal {
        let literal = self.sat.add_variable();
        self.sat.prefer(!literal);
        literal
    }

    /// `holders` has, for each label, the nodes that may have it.
    fn labels(&mut self, holders: &[Vec<u32>]) -> Labels {
        let mut of = vec![Vec::new(); self.graph.nodes()];
        for (label, nodes) in (0..).zip(holders) {
            nodes.iter().for_each(|&node| of[node as usize].push((label, self.variable())));
        }
        Labels { of, never: !self.truth }
    }

    fn at_most_one(&mut self, literals: impl Iterator<Item = Literal>) {
        self.sat.add_linear(literals.map(|literal| (literal, -1)), -1);
    }

    /// The edges at a node but the closing one, each with the node that it leads to.
    fn edges_at(&self, node: u32) -> impl Iterator<Item = (Literal, u32)> + Clone + use<'a> {
        let graph = self.graph;
        let own = graph.neighbours(node).filter(|&(edge, _)| !graph.required[edge as usize]);
        own.map(|(edge, next)| (Literal::new(edge, true), next))
    }

    fn is_used(&self, node: u32) -> Literal {
        Literal::new(self.graph.element_of(node), true)
    }

    /// Each edge of the route is taken one way, and each of its nodes left once.
    pub fn orient(&mut self, one_way: &[bool]) {
        let mut leaving = vec![Vec::new(); self.graph.nodes()];
        for (edge, &[from, to]) in (0..).zip(&self.graph.edges) {
            let (is_used, forward, backward) = (Literal::new(edge, true), self.variable(), self.variable());
            for sign in [1, -1] {
                self.sat.add_linear([(forward, sign), (backward, sign), (is_used, -sign)], 0);
            }
            // The closing edge leads from the goal back to the start.
            match one_way.get(edge as usize) {
                None => self.sat.fix(!forward),
                Some(true) => self.sat.fix(!backward),
                Some(false) => {}
            }
            leaving[from as usize].push(forward);
            leaving[to as usize].push(backward);
        }
        for (node, arcs) in (0..).zip(leaving) {
            for sign in [1, -1] {
                self.sat.add_linear(arcs.iter().map(|&arc| (arc, sign)).chain([(self.is_used(node), -sign)]), 0);
            }
        }
    }

    /// The route meets the ordered cells in order. It gives up rather than make over `most` labels.
    ///
    /// Leg `i` runs from stop `i` to stop `i + 1`, where the ends are the first and the last stop. Each stop has one
    /// edge that leaves it and one that enters. The label that leaves a stop goes on along the route, and no other stop
    /// than the next takes it in.
    pub fn number_legs(&mut self, mut most: usize) -> Result<(), Halt> {
        let (graph, instance) = (self.graph, self.instance);
        let stops = [&self.ends[..1], &instance.order, &self.ends[1..]].concat();
        let is_free = |&node: &u32| !graph.is_hub(node) && !instance.is_end(node) && instance.turn_of(node) == NONE;
        let (mut search, mut holders) = (Distances::new(graph.nodes(), self.budget)?, Vec::new());
        for &stop in &stops[..stops.len() - 1] {
            let onward = |node, _| graph.cells_beside(node).filter(is_free).map(|next| (next, 1));
            search.search([stop], NONE, onward, self.budget)?;
            most = most.checked_sub(search.reached.len()).ok_or(Halt::GaveUp)?;
            holders.push(search.reached[1..].to_vec());
        }
        let labels = self.labels(&holders);
        for (leg, pair) in (0..).zip(stops.windows(2)) {
            for (stop, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let mut ways = Vec::new();
                for (edge, next) in self.edges_at(stop) {
                    let label = if next == other { self.truth } else { labels.get(next, leg) };
                    if label != labels.never {
                        let way = self.variable();
                        [[!way, edge], [!way, label]].into_iter().for_each(|clause| self.sat.add_clause(clause));
                        self.sat.add_clause([way, !edge, !label]);
                        ways.push(way);
                    }
                }
                self.at_most_one(ways.iter().copied());
                self.sat.add_clause(ways);
            }
            for &cell in &holders[leg as usize] {
                let (own, truth) = (labels.get(cell, leg), self.truth);
                let theirs = |next| if pair.contains(&next) { truth } else { labels.get(next, leg) };
                let around: Vec<_> = self.edges_at(cell).map(|(edge, next)| (edge, theirs(next))).collect();
                around.iter().for_each(|&(edge, label)| self.sat.add_clause([!own, !edge, label]));
                // Two neighbours share the leg. That follows from the rest, but only after a search.
                for left_out in (0..around.len()).filter(|&index| around[index].1 != labels.never) {
                    let others = around.iter().enumerate().filter(|&(index, _)| index != left_out);
                    self.sat.add_clause(others.map(|(_, &(_, label))| label).chain([!own]));
                }
            }
            self.sat.check(self.budget)?;
        }
        for cell in (0..instance.cells()).filter(is_free) {
            self.at_most_one(labels.all(cell));
            labels.all(cell).for_each(|label| self.sat.add_clause([!label, self.is_used(cell)]));
            self.sat.add_clause(labels.all(cell).chain([!self.is_used(cell)]));
        }
        Ok(())
    }

    /// The route is at each timed cell on time and, if `steps` is given, has that many. It gives up rather than make
    /// over `most` labels.
    ///
    /// Each label is followed and preceded by a neighbour's, over an edge of the route. Without `steps`, labels end with
    /// the last timed cell.
    pub fn number_steps(&mut self, tours: &Tours, steps: Option<u64>, most: usize) -> Result<(), Halt> {
        let layers = cells_of_steps(self.instance, tours, steps, most)?;
        let (labels, last, ends) = (self.labels(&layers), layers.len() as u32 - 1, self.ends);
        // For the first and the last step, a hub stands in for the neighbour with a label.
        let label_at = |next: u32, step: u32| {
            if [(ends[0], NONE), (ends[1], last + 1)].contains(&(next, step)) {
                !labels.never
            } else {
                labels.get(next, step)
            }
        };
        for (step, cells) in (0u32..).zip(&layers) {
            let all = cells.iter().map(|&cell| labels.get(cell, step));
            self.at_most_one(all.clone());
            self.sat.add_clause(all.clone());
            let before = (step > 0 || self.graph.is_hub(ends[0])).then(|| step.wrapping_sub(1));
            let after = (step < last || steps.is_some() && self.graph.is_hub(ends[1])).then_some(step + 1);
            for (&cell, own) in cells.iter().zip(all) {
                let edges = self.edges_at(cell);
                self.sat.add_clause([!own, self.is_used(cell)]);
                for other in before.into_iter().chain(after) {
                    self.sat.add_clause(edges.clone().map(|(_, next)| label_at(next, other)).chain([!own]));
                    if other > step {
                        edges
                            .clone()
                            .for_each(|(edge, next)| self.sat.add_clause([!own, !label_at(next, other), edge]));
                    }
                }
                for ((edge, next), (before, after)) in edges.filter_map(|edge| Some((edge, before.zip(after)?))) {
                    self.sat.add_clause([!own, !edge, label_at(next, before), label_at(next, after)]);
                }
            }
            self.sat.check(self.budget)?;
        }
        for cell in 0..self.instance.cells() {
            self.at_most_one(labels.all(cell));
            if steps.is_some() {
                self.sat.add_clause(labels.all(cell).chain([!self.is_used(cell)]));
            }
        }
        Ok(())
    }
}

/// For each step, the cells that a walk which keeps the times can be at. It gives up if they are more than `most` in all.
fn cells_of_steps(instance: &Instance, tours: &Tours, steps: Option<u64>, most: usize) -> Result<Vec<Vec<u32>>, Halt> {
    let last = steps.unwrap_or(0).max(instance.timed.last().map_or(0, |&(_, steps)| steps));
    let may_be_at = |cell: u32, step: u64| {
        let next = instance.timed.get(instance.timed.partition_point(|&(_, due)| due < step));
        let is_in_time = next.is_none_or(|&(timed, due)| {
            let changes_colour = instance.colouring().map(|colours| colours.of(timed) != colours.of(cell));
            tours.steps_to(instance, timed, cell) <= due - step
                && changes_colour != Some((due - step).is_multiple_of(2))
        });
        is_in_time
            && [NONE, step as u32].contains(&instance.step_of(cell))
            && steps.is_none_or(|_| tours.steps_to(instance, instance.goal, cell) <= last - step)
            && (cell != instance.start || step == 0)
            && (cell != instance.goal || step == last)
    };
    let (mut candidates, mut layers, mut total) = (Vec::from_iter(tours.firsts(instance)), Vec::new(), 0);
    for step in 0..=last {
        candidates.sort_unstable();
        candidates.dedup();
        candidates.retain(|&cell| may_be_at(cell, step));
        total += candidates.len();
        if total > most {
            return Err(Halt::GaveUp);
        }
        let later = candidates.iter().flat_map(|&cell| instance.moves(cell, false)).map(|(_, next)| next).collect();
        layers.push(std::mem::replace(&mut candidates, later));
    }
    for step in (0..last as usize).rev() {
        let (earlier, later) = layers.split_at_mut(step + 1);
        earlier[step].retain(|&cell| instance.neighbours(cell).any(|next| later[0].binary_search(&next).is_ok()));
    }
    Ok(layers)
}
