//! The frontier programme with the greatest length as its value.

use super::{Arc, FINISHED, Plan, Sweep};
use crate::budget::{Budget, Halt};

/// The greatest sum of `weights` over a route, and that route's edges. The arcs made are taken from `allowance`; see [`Sweep::new`].
pub(crate) fn longest(
    plan: &Plan,
    weights: &[u32],
    allowance: &mut u64,
    budget: &Budget,
) -> Result<Option<(u32, Vec<u32>)>, Halt> {
    let (mut sweep, mut memory) = (Sweep::new(plan, std::mem::take(allowance), budget)?, budget.reserve(0)?);
    // Lengths are kept one too high, so that 0 is "not reached yet".
    let (mut lengths, mut next, mut stored) = (vec![1u32], Vec::new(), 0);
    let mut best_arcs: Vec<Vec<Arc>> = Vec::with_capacity(plan.steps.len());
    let mut best = (0, 0, Arc::default());
    for (index, step) in plan.steps.iter().enumerate() {
        let gains = step.weights(|edge| weights[edge as usize]);
        let layer = sweep.advance(step, |_, _| true)?;
        stored += size_of::<Arc>() * layer.states + 48;
        memory.resize((stored + 4 * (lengths.capacity() + next.capacity().max(2 * layer.states))) as u64)?;
        next.clear();
        next.resize(layer.states, 0);
        let mut arcs = vec![Arc::default(); layer.states];
        for &arc in &layer.arcs {
            let length = lengths[arc.from()] + gains[usize::from(arc.taken())];
            if arc.to == FINISHED {
                best = if length > best.0 { (length, index, arc) } else { best };
            } else if length > next[arc.to as usize] {
                (next[arc.to as usize], arcs[arc.to as usize]) = (length, arc);
            }
        }
        best_arcs.push(arcs);
        std::mem::swap(&mut lengths, &mut next);
    }

    *allowance = sweep.allowance();
    let (length @ 1.., last, mut arc) = best else { return Ok(None) };
    let mut edges: Vec<u32> = plan.steps[last].edges(arc.taken()).collect();
    for (step, arcs) in plan.steps[..last].iter().zip(&best_arcs).rev() {
        arc = arcs[arc.from()];
        edges.extend(step.edges(arc.taken()));
    }
    Ok(Some((length - 1, edges)))
}
