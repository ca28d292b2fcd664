//! A longest route on open floor, where a maximum flow can stand in for the relaxation.

use super::guide::Guide;
use super::primal::{Pace, Primal};
use crate::budget::Budget;
use crate::graph::{Cover, EdgeSet, Graph, Losses, Weighted};
use crate::model::Stop;

/// A route made of the links of a maximum flow that the cells of one colour saturate.
pub(in crate::solver) fn route_from_flow(
    cells: &Graph,
    flow: &EdgeSet,
    budget: &Budget,
) -> Result<Option<EdgeSet>, Stop> {
    let bytes = Weighted::BYTES_PER_ELEMENT + 2 * Cover::BYTES_PER_ELEMENT + 24;
    let _memory = budget.reserve(bytes * 3 * cells.cells() as u64)?;
    let links =
        || (0..cells.cells() as u32).flat_map(|cell| cells.sides(cell).map(move |(side, next)| (cell, side, next)));
    let links = || links().filter(|&(cell, _, next)| cell < next);
    let edges: Vec<[u32; 2]> = links().map(|(cell, _, next)| [cell, next]).chain([[cells.start, cells.goal]]).collect();
    let closing_edge = edges.len() as u32 - 1;
    let weights = (0..=closing_edge).map(|edge| u32::from(edge != closing_edge)).collect();
    let mut graph = Weighted::new(cells.cells(), edges, weights);
    graph.require_edge(closing_edge);
    budget.check()?;

    // Every link has one cell of each colour, so a route loses two steps for each cell of the scarcer that it leaves out.
    let slots = |colour| {
        let own = (0..cells.cells() as u32).filter(move |&cell| cells.colour(cell) == colour);
        own.map(|cell| 2 - u64::from(cells.is_end(cell))).sum::<u64>()
    };
    let scarcer = usize::from(slots(1) < slots(0));
    let potential = |cell| if cells.colour(cell) == scarcer { Losses::SCALE } else { 0 };
    let losses = Losses::new(&graph, &(0..cells.cells() as u32).map(potential).collect::<Vec<_>>(), Vec::new());
    let taken = links().map(|(cell, side, _)| flow.has(cell, side)).chain([true]);
    let point: Vec<f32> = taken.chain(flow.sides.iter().map(|&sides| sides != 0)).map(f32::from).collect();
    budget.check()?;

    let (guide, mut primal) = (Guide { graph: &graph, losses: &losses, point: &point, stride: 2 }, Primal::new());
    let Some(mut cycle) = primal.round(guide, None, budget)? else { return Ok(None) };
    primal.join(guide, &mut cycle, 0, Pace::Thorough, budget)?;
    let mut route = EdgeSet::empty(cells);
    for (_, (cell, side, _)) in (0..).zip(links()).filter(|&(edge, _)| cycle.has(edge)) {
        route.toggle(cells, cell, side);
    }
    Ok(cycle.is_solution().then_some(route))
}
