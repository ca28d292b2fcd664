//! Separation of subtour elimination constraints: a cycle that has a node of a set, and does not lie within the set,
//! crosses its boundary at least twice.
//!
//! Each node in turn must send twice its value to the nodes before it, as in Hao and Orlin's minimum cut. Those are
//! near, and the flow is kept from one node to the next, so the searches stay short.

use rustc_hash::FxHashMap;

use super::VIOLATION;
use super::flow::{Flow, Support, by_adjacency};
use crate::budget::Budget;
use crate::graph::{Graph, Inequality, NONE};
use crate::model::Stop;

/// The order is cut into parts for the threads. Their number depends on the graph alone.
const NODES_PER_PART: usize = 1000;
const MOST_PARTS: usize = 16;

/// For each boundary, for how many of its nodes it has been made a cut.
#[derive(Default)]
pub(crate) struct Subtours(FxHashMap<Vec<u32>, usize>);

impl Subtours {
    /// Inequalities that the point violates and every cycle of at least `floor` keeps, and the work done. It gives up on
    /// a node after `patience` visits.
    pub fn separate(
        &mut self,
        graph: &Graph,
        point: &[f32],
        floor: u32,
        patience: usize,
        budget: &Budget,
    ) -> Result<(Vec<Inequality>, u64), Stop> {
        let (root, value) = (graph.root(), |node: u32| point[graph.element_of(node) as usize]);
        let sink = if root == NONE { graph.nodes() as u32 / 2 } else { root };
        let mut order = by_adjacency(graph, point, sink);
        // A node with a small value passes easily, and as a sink it would then hide the sets that it is in.
        order.sort_by_key(|&node| node != sink && value(node) < 0.5);
        let parts = (graph.nodes() / NODES_PER_PART).clamp(1, MOST_PARTS);
        let parts = Vec::from_iter((0..parts).map(|part| order.len() * part / parts..order.len() * (part + 1) / parts));
        let support = Support::of(graph, point);
        let outcomes = budget.map(&parts, Flow::BYTES_PER_ELEMENT * graph.elements() as u64, |part, budget| {
            let (mut flow, mut sets, mut members) = (Flow::new(graph, &support, point, budget)?, Vec::new(), 0);
            // Both ends of the closing edge are sinks, which spares a flow across the whole maze. Blossoms cover such cuts.
            let joined =
                graph.neighbours(sink).filter(|&(edge, _)| graph.required[edge as usize]).map(|(_, next)| next);
            joined.chain(order[..part.start.max(1)].iter().copied()).for_each(|node| flow.sinks[node as usize] = sink);
            for &node in &order[part.clone()] {
                if flow.sinks[node as usize] != sink
                    && members < 8 * part.len() + 20_000
                    && flow.is_cut_off([node, sink], 2.0 * value(node) - VIOLATION, patience, budget)?
                {
                    members += flow.set().len();
                    sets.push((flow.set().collect::<Vec<_>>(), flow.boundary()));
                }
                flow.sinks[node as usize] = sink;
            }
            Ok((sets, flow.ticks()))
        })?;
        let (ticks, mut found) = (outcomes.iter().map(|outcome| outcome.1).sum(), Vec::new());
        for (mut nodes, mut boundary) in outcomes.into_iter().flat_map(|outcome| outcome.0) {
            if root == NONE && graph.may_hold_cycle(&nodes, root, floor) {
                continue;
            }
            let crossings: f32 = boundary.iter().map(|&edge| point[edge as usize]).sum();
            nodes.retain(|&node| 2.0 * value(node) - crossings > VIOLATION / 2.0);
            nodes.sort_by(|&a, &b| value(b).total_cmp(&value(a)));
            // The point may answer a cut by giving up its one node, so a set that comes again gets twice as many.
            boundary.sort_unstable();
            let witnesses = self.0.entry(boundary.clone()).or_default();
            nodes.truncate((2 * *witnesses + 1).min(1 + 2000 / (boundary.len() + 1)));
            *witnesses += nodes.len();
            found.extend(
                nodes.iter().map(|&node| Inequality::subtour(boundary.iter().copied(), graph.element_of(node))),
            );
        }
        if self.0.len() > graph.nodes() {
            self.0.clear();
        }
        Ok((found, ticks))
    }
}
