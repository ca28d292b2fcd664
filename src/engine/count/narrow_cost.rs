//! What the frontier programme costs along an order.

use std::iter::successors;

use super::cost::Cost;
use super::wanted::Wanted;
use crate::budget::Budget;
use crate::engine::frontier::TICKS_PER_PRODUCT_ARC;
use crate::graph::Graph;
use crate::instance::Instance;
use crate::model::Stop;

/// The time to make one arc and look up its state.
pub(super) const NANOSECONDS_PER_ARC: f64 = 40.0;

/// What a sweep holds for each arc of a layer, besides the counts.
const BYTES_PER_ARC: f64 = 48.0;

/// Walls can make the memory this many times less than its estimate.
const DOUBT: f64 = 8.0;

/// The arcs that leave a state, on average.
const ARCS_PER_STATE: f64 = 1.55;

/// The cost of a count and that of a diagram, from the `arcs` of all layers and those of the `widest`.
pub(super) fn costs(part: &Instance, wanted: &Wanted, arcs: f64, widest: f64) -> (Cost, Cost) {
    // Real counts have about three quarters of the bits of the bound, and a state about half of the lengths.
    let limbs = if wanted.modulus.is_some() { 1 } else { wanted.bits * 3 / 4 / 64 + 1 };
    let lengths = wanted
        .steps
        .as_ref()
        .map(|steps| (part.steps_through_all() + 1).saturating_sub(*steps.start()).min(*steps.end()));
    let terms = lengths.map_or(1, |lengths| lengths / if part.free_ends() > 0 { 3 } else { 6 } + 1);
    let words = limbs as f64 * terms as f64;
    let bytes = widest * (BYTES_PER_ARC + 8.0 * words);
    // What conditions on order do to the number of states cannot be foreseen. Each costs more to make.
    let has_product = part.is_ordered() || part.is_directed();
    let per_arc = if has_product { 10.0 * TICKS_PER_PRODUCT_ARC as f64 } else { NANOSECONDS_PER_ARC };
    let cost = |bytes| Cost { nanoseconds: arcs * (per_arc + words), bytes, least_bytes: bytes / DOUBT };
    (cost(bytes), cost(bytes + 8.0 * arcs + 4.0 * words * widest * (arcs / widest).sqrt()))
}

/// An estimate of the arcs of each step, from the nodes in the frontier after it.
///
/// The factors are fitted to open, scattered and room mazes, where the sum was within a factor of three of the truth.
pub(super) fn arcs_by_step(graph: &Graph, order: &[u32], budget: &Budget) -> Result<Vec<f64>, Stop> {
    const PASSED: u8 = u8::MAX;
    /// For a node that is an open end or not; and for one that can also be either free or full.
    const GROWTH: [f64; 2] = [2.83, 3.95];
    /// By how many ends of the route have been met.
    const STATES: [f64; 3] = [0.056, 0.089, 0.104];
    /// By how many ends are free: a piece that leads to one can lie between any two others.
    const FREEDOM: [f64; 3] = [1.0, 6.0, 20.0];
    let powers = GROWTH.map(|growth| Vec::from_iter(successors(Some(1.0), |power| Some(power * growth)).take(100)));
    let onward = |node: u32| graph.cells_beside(node);
    let kind = |node: u32, decided: u8| usize::from(decided >= 2 && onward(node).count() >= usize::from(decided) + 2);

    let (mut decided, mut nodes, mut ends) = (vec![0; graph.nodes()], [0; 2], 0);
    let arcs = |(step, &node): (usize, &u32)| {
        budget.check_at(step)?;
        for (other, is_passed) in onward(node).map(|other| (other, false)).chain([(node, true)]) {
            let decided = &mut decided[other as usize];
            match *decided {
                PASSED => continue,
                0 => ends += usize::from(graph.is_end(other)),
                _ => nodes[kind(other, *decided)] -= 1,
            }
            *decided = if is_passed { PASSED } else { *decided + 1 };
            if !is_passed {
                nodes[kind(other, *decided)] += 1;
            }
        }
        let [plain, rich] = [0, 1].map(|kind| powers[kind][nodes[kind].min(powers[kind].len() - 1)]);
        Ok(ARCS_PER_STATE * (2.0 + STATES[ends] * FREEDOM[graph.hubs as usize] * plain * rich))
    };
    order.iter().enumerate().map(arcs).collect()
}

/// Whether a graph is so large that only straight orders would be tried, and each of those has a cut that no memory
/// could hold. That takes one pass over the cells, where planning takes many.
pub(super) fn is_hopeless(graph: &Instance, budget: &Budget) -> Result<bool, Stop> {
    const MANY_EDGES: usize = 1 << 15;
    /// At least half as many nodes wait in the frontier, and each more than doubles the states.
    const WIDE_CUT: u32 = 128;
    if (graph.cells() as usize) < MANY_EDGES / 2 {
        return Ok(false);
    }
    let (top, bottom) = (graph.places[0][0], graph.places[graph.places.len() - 1][0]);
    let (left, right) =
        graph.places.iter().fold((u32::MAX, 0), |(left, right), &[_, at]| (left.min(at), right.max(at)));
    if (bottom - top).min(right - left) < WIDE_CUT / 2 {
        return Ok(false);
    }
    // The edges from each row, column, diagonal and antidiagonal to the next. A link between two junctions is an edge.
    let lines = (bottom - top + right - left) as usize + 2;
    let _scratch = budget.reserve(16 * lines as u64)?;
    let (mut cuts, mut edges) = ([(); 4].map(|()| vec![0u32; lines]), 0);
    let is_junction = |cell: u32| graph.sides(cell).count() > 2;
    let lines_of = |cell: u32| {
        let [row, column] = graph.places[cell as usize];
        [row - top, column - left, row - top + column - left, row - top + right - column]
    };
    for cell in 0..graph.cells() {
        budget.check_at(cell as usize)?;
        for (_, next) in graph.sides(cell).filter(|&(_, next)| next > cell && is_junction(cell) && is_junction(next)) {
            edges += 1;
            for (cut, (one, other)) in cuts.iter_mut().zip(lines_of(cell).into_iter().zip(lines_of(next))) {
                cut[one.min(other) as usize] += u32::from(one != other);
            }
        }
    }
    Ok(edges >= MANY_EDGES && cuts.iter().all(|cut| cut.iter().any(|&edges| edges >= WIDE_CUT)))
}
