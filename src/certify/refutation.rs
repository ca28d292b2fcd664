//! The course of a proof: presolve, then cutting planes from the side that the claim bounds, and last a search.

use super::cuts::Derivations;
use super::denial::Denial;
use super::log::{Id, Log, Sum};
use super::reduction::{Claim, Reduction};
use crate::budget::Budget;
use crate::engine::CuttingPlanes;
use crate::graph::{Distances, Graph, Inequality, Losses, NONE};
use crate::model::{Maze, Route, Stop};

/// That the steps times some sign are at least a number.
type Bound = (Id, i64);

/// Writes the claim and its proof. The denial must be true, and the `best` route is only a guide.
pub(super) fn refute(
    maze: &Maze,
    denial: Denial,
    best: Option<&Route>,
    log: &mut Log,
    budget: &Budget,
) -> Result<(), Stop> {
    let claim = Claim::write(maze, denial, log, budget)?;
    let is_refuted = if let Denial::Exactly(steps) = denial { claim.refute_parity(steps, log)? } else { false };
    if !is_refuted && let Some(reduction) = Reduction::new(claim, log, budget)? {
        contradict(&mut Derivations::new(reduction, log, budget)?, denial, best, budget)?;
    }
    log.conclude();
    Ok(())
}

/// Derives constraints until propagation meets a contradiction.
fn contradict(proof: &mut Derivations, denial: Denial, best: Option<&Route>, budget: &Budget) -> Result<(), Stop> {
    let total: i64 = proof.reduction.weights(1).iter().map(|term| term.1).sum();
    let [least, most] = match denial {
        Denial::Every => [Some(0), None],
        Denial::Exactly(steps) => [Some(i64::try_from(steps).unwrap_or(i64::MAX)); 2],
        Denial::AtLeast(steps) => [Some(steps as i64), None],
        Denial::AtMost(steps) => [None, Some(steps)],
    };
    if least > Some(total) || most.is_some_and(|most| most < 0) {
        return Ok(());
    }
    let stride = proof.reduction.modulus();
    let mut bound = |side: usize, steps: i64| -> Result<Bound, Stop> {
        let (id, sign) = (proof.reduction.steps(side, proof.log)?, [1, -1][side]);
        proof.reduction.round_up(id, &proof.reduction.weights(sign), sign * steps, stride, proof.log)
    };
    let below = least.map(|steps| bound(0, steps)).transpose()?;
    let above = most.map(|steps| bound(1, steps)).transpose()?;
    match (below, above) {
        (Some((one, least)), Some((other, negated))) if least > -negated => {
            proof.log.sum(Sum::of(one).plus(other));
            return Ok(());
        }
        (_, Some((_, 1..))) => return Ok(()),
        _ => {}
    }

    // Each side is a graph in which no cycle weighs the floor or more, with the cuts to begin from.
    let mut sides =
        Vec::from_iter(below.map(|(id, least)| (id, proof.reduction.graph.clone(), least as u32, Vec::new())));
    if let Some((id, negated)) = above {
        let mut graph = proof.reduction.graph.clone();
        graph.ceiling = Some(-negated as u32);
        let losses = Losses::new(&graph, vec![0; graph.nodes()], layers(&graph, budget)?);
        if losses.allowance(0) < 0 {
            return proof.losses(id, &losses, 0);
        }
        sides.push((id, graph, 0, losses.cuts.into_iter().map(|(cut, _)| cut).collect()));
    }
    let mut tried = Vec::new();
    for (id, graph, floor, cuts) in sides {
        let guide = best.filter(|_| graph.ceiling.is_none());
        let mut planes = CuttingPlanes::new(graph, stride as u32, budget)?;
        guide.into_iter().for_each(|route| planes.offer(proof.reduction.edges_of(route)));
        let is_refuted = planes.refute(floor, cuts, budget)?;
        tried.push((is_refuted, id, floor, planes));
        if is_refuted {
            break;
        }
    }
    // A length between two that have routes is left to the search, under the losses that allow it less.
    let rank = |(is_refuted, _, floor, planes): &(bool, _, u32, CuttingPlanes)| {
        (!is_refuted, planes.repair(0).losses.allowance(*floor))
    };
    let (is_refuted, id, floor, planes) = tried.into_iter().min_by_key(rank).expect("the claim has a side");
    let (repair, only) = (planes.repair(0), least.filter(|_| !is_refuted && most.is_some()));
    proof.losses(id, repair.losses, floor)?;
    let is_proven =
        repair.losses.allowance(floor) < 0 || proof.search(&repair, floor, only.map(|steps| steps as u32))?;
    assert!(is_proven, "bug in mazewalk: the answer is that {denial}, and a search for its proof has found a route");
    Ok(())
}

/// The dual of a shortest route between fixed ends: a cut around the start for each distance below the goal's, as
/// often as no node lies between that and the next.
fn layers(graph: &Graph, budget: &Budget) -> Result<Vec<(Inequality, i64)>, Stop> {
    let outside = graph.root();
    let ends = Vec::from_iter(graph.neighbours(outside).filter(|&(edge, _)| graph.required[edge as usize]));
    let [(entry, start), (_, goal)] = ends[..] else { return Ok(Vec::new()) };
    let mut distances = Distances::new(graph.nodes(), budget)?;
    let onward = |node, _| {
        let edges = graph.neighbours(node).filter(|&(_, next)| next != outside);
        edges.map(|(edge, next)| (next, graph.weights[edge as usize].into()))
    };
    distances.search([start], NONE, onward, budget)?;
    let mut levels = Vec::from_iter(distances.to.iter().copied().filter(|&steps| steps <= distances.to[goal as usize]));
    levels.sort_unstable();
    levels.dedup();
    let mut boundaries = vec![vec![entry]; levels.len() - 1];
    for (edge, ends) in (0..).zip(&graph.edges).filter(|(_, ends)| ends[1] != outside) {
        let [one, other] =
            ends.map(|node| levels[..boundaries.len()].partition_point(|&level| level < distances.to[node as usize]));
        boundaries[one.min(other)..one.max(other)].iter_mut().for_each(|boundary| boundary.push(edge));
    }
    let cut = |(boundary, &[near, far]): (Vec<u32>, &[u64; 2])| {
        (Inequality::subtour(boundary.into_iter(), graph.element_of(start)), (far - near) as i64 * Losses::SCALE)
    };
    Ok(boundaries.into_iter().zip(levels.array_windows()).map(cut).collect())
}
