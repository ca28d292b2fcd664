//! Separation of blossom inequalities (Edmonds): a cycle crosses the boundary of a set of nodes an even number of times,
//! so it differs in at least one edge from any odd set of *teeth* on that boundary.
//!
//! An edge's *doubt* is how far its value is from 0 and from 1. Only a boundary with less than one doubt in all can be
//! violated, and it is enough to try the cuts of a Gomory-Hu tree (Letchford, Reinelt and Theis). The tree is Gusfield's,
//! but a node that can send a whole doubt to its parent is merged into it, so that most searches stay short.

use super::flow::{Flow, Support, by_adjacency};
use crate::budget::Budget;
use crate::graph::{Evidence, Graph, Inequality, NONE};
use crate::model::Stop;

/// The less violated cuts are many and long, and seldom lower the bound.
const VIOLATION: f32 = 0.2;

/// Inequalities that the point violates, and the work done. It gives up on a node after `patience` visits.
pub(crate) fn separate(
    graph: &Graph,
    point: &[f32],
    patience: usize,
    budget: &Budget,
) -> Result<(Vec<Inequality>, u64), Stop> {
    let doubts: Vec<f32> = point[..graph.edges.len()].iter().map(|value| value.min(1.0 - value)).collect();
    let support = Support::of(graph, &doubts);
    let (mut flow, mut found) = (Flow::new(graph, &support, &doubts, budget)?, Vec::new());
    let doubt_at = |node: u32| graph.edges_at(node).iter().map(|&edge| doubts[edge as usize]).sum::<f32>();
    let (mut order, mut parents) = (by_adjacency(graph, &doubts, graph.nodes() as u32 / 2), vec![NONE; graph.nodes()]);
    // A node with little doubt is a poor parent: all that hangs on it would be searched to find that out.
    order.retain(|&node| doubt_at(node) > VIOLATION);
    order.sort_by_key(|&node| doubt_at(node) < 1.0);
    for node in order {
        // The first node of a component seeks a sink that is not there yet, and so reaches all of it.
        let parent = parents[node as usize];
        let (sink, patience) = if parent == NONE { (node, graph.nodes()) } else { (parent, patience) };
        let is_cut_off = flow.is_cut_off([node, sink], 1.0 - VIOLATION, patience, budget)?;
        flow.undo(&doubts);
        flow.sinks[node as usize] = if is_cut_off { node } else { sink };
        if is_cut_off {
            for member in flow.set().map(|member| member as usize) {
                parents[member] = if parents[member] == parent { node } else { parents[member] };
            }
            found.extend(violated(&flow.boundary(), point, &doubts));
        }
    }
    // Long cuts slow the relaxation down, and many are violated for the same reason as a short one.
    found.sort_by_key(|cut| cut.terms.len());
    let mut room = Some(graph.elements() / 8 + 2000);
    found.retain(|cut| {
        room = room.and_then(|room| room.checked_sub(cut.terms.len()));
        room.is_some()
    });
    Ok((found, flow.ticks()))
}

/// With the nearest odd set of teeth: the edges above a half, with the most doubtful one changed if need be.
fn violated(boundary: &[u32], point: &[f32], doubts: &[f32]) -> Option<Inequality> {
    let doubt = |edge: u32| doubts[edge as usize];
    let (mut changed, mut distance) = (NONE, boundary.iter().copied().map(doubt).sum::<f32>());
    if boundary.iter().filter(|&&edge| point[edge as usize] > 0.5).count() % 2 == 0 {
        changed = boundary.iter().copied().max_by(|&a, &b| doubt(a).total_cmp(&doubt(b)))?;
        distance += 1.0 - 2.0 * doubt(changed);
    }
    let sign = |edge: u32| if (point[edge as usize] > 0.5) != (edge == changed) { -1 } else { 1 };
    (distance <= 1.0 - VIOLATION).then(|| {
        let teeth = boundary.iter().filter(|&&edge| sign(edge) < 0).count() as i32;
        Inequality::new(boundary.iter().map(|&edge| (edge, sign(edge))).collect(), 1 - teeth, Evidence::Blossom)
    })
}
