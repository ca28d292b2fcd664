//! The frontier programme with the greatest weight as its value.

use super::layer::{Arc, FINISHED};
use super::plan::Plan;
use super::sweep::Sweep;
use crate::budget::{Budget, Halt};
use crate::graph::Graph;

const UNREACHED: i32 = i32::MIN;

/// The edges of the route whose weight times `sign` is greatest. It gives up after `most_ticks`.
pub(crate) fn heaviest(
    graph: &Graph,
    plan: &Plan,
    sign: i32,
    most_ticks: u64,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Halt> {
    let (mut sweep, mut memory) = (Sweep::new(graph, plan, u64::MAX, most_ticks, budget)?, budget.reserve(0)?);
    let (mut weights, mut next, mut stored) = (vec![0i32], Vec::new(), 0);
    let mut best_arcs: Vec<Vec<Arc>> = Vec::with_capacity(plan.steps.len());
    let mut best = (UNREACHED, 0, Arc::default());
    for (index, step) in plan.steps.iter().enumerate() {
        let gains = step.weights(|edge| sign * graph.weights[edge as usize] as i32);
        let layer = sweep.advance(step, |_, _| true)?;
        stored += size_of::<Arc>() * layer.states + 48;
        memory.resize((stored + 4 * (weights.capacity() + next.capacity().max(2 * layer.states))) as u64)?;
        next.clear();
        next.resize(layer.states, UNREACHED);
        let mut arcs = vec![Arc::default(); layer.states];
        for &arc in &layer.arcs {
            let weight = weights[arc.from()] + gains[usize::from(arc.choice())];
            if arc.to == FINISHED {
                best = if weight > best.0 { (weight, index, arc) } else { best };
            } else if weight > next[arc.to as usize] {
                (next[arc.to as usize], arcs[arc.to as usize]) = (weight, arc);
            }
        }
        best_arcs.push(arcs);
        std::mem::swap(&mut weights, &mut next);
    }

    let (last, mut arc) = (best.1, best.2);
    if best.0 == UNREACHED {
        return Ok(None);
    }
    let mut edges: Vec<u32> = plan.steps[last].edges(arc.choice()).collect();
    for (step, arcs) in plan.steps[..last].iter().zip(&best_arcs).rev() {
        arc = arcs[arc.from()];
        edges.extend(step.edges(arc.choice()));
    }
    Ok(Some(edges))
}
