//! The order in which the nodes are passed. The work is exponential in the widest frontier, so this decides everything.

use rustc_hash::FxHashSet;

use super::tree_order;
use crate::budget::Budget;
use crate::graph::{Graph, NONE};
use crate::model::Stop;

/// A beam search copies a byte for each node at each step, which on more nodes than this costs more than it finds.
const MOST_NODES_SEARCHED: usize = 6000;

/// The states that a frontier node allows, as a power of [`GROWTH`], by how many of its edges are decided.
/// After one it is free or an open end; after more it can also be full.
const BULK: [u32; 9] = [0, 3, 4, 4, 4, 4, 4, 4, 4];

/// Fitted to the arcs counted on scattered, corridor and room mazes.
const GROWTH: f64 = 1.42;

#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub nodes: Vec<u32>,
    /// An estimate of the arcs that a sweep makes. It may be infinite.
    pub cost: f64,
}

/// The estimated arcs of one step, for each bulk of the frontier. It is made by multiplying, which unlike a power
/// function gives the same on every machine.
struct Costs(Vec<f64>);

impl Costs {
    fn new() -> Self {
        Self(
            std::iter::successors(Some(0.07), |cost| Some(cost * GROWTH))
                .take(400)
                .map(|cost: f64| cost + 1.0)
                .collect(),
        )
    }

    #[inline]
    fn of(&self, bulk: u32) -> f64 {
        self.0.get(bulk as usize).copied().unwrap_or(f64::INFINITY)
    }
}

/// Those of each node that are no hubs, padded with [`NONE`] to one width.
struct Neighbours {
    all: Vec<u32>,
    width: usize,
    nodes: usize,
}

impl Neighbours {
    fn new(graph: &Graph) -> Self {
        let (nodes, width) = (graph.cells(), graph.conditions.lattice.offsets().len());
        let padded = |node| graph.cells_beside(node).chain(std::iter::repeat(NONE)).take(width);
        Self { all: (0..nodes as u32).flat_map(padded).collect(), width, nodes }
    }

    #[inline]
    fn of(&self, node: u32) -> &[u32] {
        &self.all[node as usize * self.width..][..self.width]
    }
}

/// Which nodes are passed, and how many decided edges each of the others has.
#[derive(Clone)]
struct Boundary {
    decided: Vec<u8>,
    bulk: u32,
}

const PASSED: u8 = u8::MAX;

impl Boundary {
    fn new(nodes: usize) -> Self {
        Self { decided: vec![0; nodes], bulk: 0 }
    }

    fn pass(&mut self, node: u32, neighbours: &Neighbours, mut enters: impl FnMut(u32)) {
        self.bulk -= BULK[usize::from(std::mem::replace(&mut self.decided[node as usize], PASSED))];
        for &other in neighbours.of(node) {
            if let Some(decided) = self.decided.get_mut(other as usize).filter(|decided| **decided != PASSED) {
                self.bulk += BULK[usize::from(*decided) + 1] - BULK[usize::from(*decided)];
                *decided += 1;
                if *decided == 1 {
                    enters(other);
                }
            }
        }
    }

    /// The bulk after passing `node`; with two edges to one neighbour, a little more than that.
    #[inline]
    fn bulk_after(&self, node: u32, neighbours: &Neighbours) -> u32 {
        let added = |other: u32| match self.decided.get(other as usize) {
            Some(0) => BULK[1],
            Some(1) => BULK[2] - BULK[1],
            _ => 0,
        };
        self.bulk - BULK[usize::from(self.decided[node as usize])]
            + neighbours.of(node).iter().copied().map(added).sum::<u32>()
    }
}

impl Order {
    /// A good order for a graph. The search takes a small share of the time that the sweep would, and is
    /// not begun where even a far better order would cost more than `affordable`.
    pub fn search(graph: &Graph, affordable: f64, budget: &Budget) -> Result<Self, Stop> {
        let _scratch = budget.reserve(80 * graph.nodes() as u64)?;
        let (neighbours, costs, nodes) = (Neighbours::new(graph), Costs::new(), graph.cells());
        let mut best = Self { nodes: Vec::new(), cost: f64::INFINITY };
        let mut corners = Vec::new();
        budget.check()?;
        let mut by_rows: Vec<u32> = (0..nodes as u32).collect();
        by_rows.sort_unstable_by_key(|&node| graph.places[node as usize]);
        for [down, right] in [[1, 0], [0, 1], [1, 1], [1, -1]] {
            let line = |node: u32| {
                let [row, column] = graph.places[node as usize].map(i64::from);
                down * row + right * column
            };
            let order = counting_sort(&by_rows, line, budget)?;
            corners.extend([order[0], order[nodes - 1]]);
            best.consider(order, &neighbours, &costs, budget)?;
            if best.cost < 30.0 * nodes as f64 {
                return Ok(best);
            }
        }
        // A free end or a timed node keeps a graph from being cut into blocks, so it may be nearly a tree.
        if graph.hubs > 0 || !graph.conditions.timed.is_empty() {
            best.consider(tree_order::heavy_first(graph, budget)?, &neighbours, &costs, budget)?;
        }
        corners.sort_unstable();
        corners.dedup();

        let mut beam_width = 1;
        // A beam's step takes about as long as 20 arcs. Wider beams seldom gain more than a hundredfold, and one that
        // has come to far more than is affordable is given up.
        let price = |beam_width: usize| (20 * beam_width * nodes * corners.len()) as f64;
        while nodes <= MOST_NODES_SEARCHED
            && beam_width <= 1024
            && 2.0 * price(beam_width) < best.cost.min(affordable)
            && (beam_width == 1 || best.cost < 100.0 * affordable)
        {
            let _beam = budget.reserve(((2 * nodes + 8 * nodes + 4096) * beam_width) as u64)?;
            // The last node of a good order is a good first one too.
            for first in corners.iter().copied().map(Some).chain([None]) {
                let first = first.unwrap_or(best.nodes[nodes - 1]);
                let to_beat = best.cost.min(1e3 * affordable);
                if let Some(order) = beam_search(first, beam_width, to_beat, &neighbours, &costs, budget)? {
                    best.consider(order, &neighbours, &costs, budget)?;
                }
            }
            beam_width *= 4;
        }
        Ok(best)
    }

    fn consider(
        &mut self,
        nodes: Vec<u32>,
        neighbours: &Neighbours,
        costs: &Costs,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut cut, mut cost) = (Boundary::new(nodes.len()), 0.0);
        for (index, &node) in nodes.iter().enumerate() {
            budget.check_at(index)?;
            cut.pass(node, neighbours, |_| {});
            cost += costs.of(cut.bulk);
            if cost >= self.cost {
                break;
            }
        }
        if cost < self.cost || self.nodes.is_empty() {
            *self = Self { nodes, cost };
        }
        Ok(())
    }
}

/// A stable sort in linear time, which can be stopped.
fn counting_sort(nodes: &[u32], key: impl Fn(u32) -> i64, budget: &Budget) -> Result<Vec<u32>, Stop> {
    budget.check()?;
    let keys = nodes.iter().map(|&node| key(node));
    let (low, high) = keys.clone().fold((i64::MAX, i64::MIN), |(low, high), key| (low.min(key), high.max(key)));
    let _scratch = budget.reserve(4 * (high - low) as u64)?;
    let (mut ends, mut sorted) = (vec![0u32; (high - low) as usize + 1], vec![0; nodes.len()]);
    keys.for_each(|key| ends[(key - low) as usize] += 1);
    (1..ends.len()).for_each(|index| ends[index] += ends[index - 1]);
    for (index, &node) in nodes.iter().enumerate().rev() {
        budget.check_at(index)?;
        let end = &mut ends[(key(node) - low) as usize];
        *end -= 1;
        sorted[*end as usize] = node;
    }
    Ok(sorted)
}

#[derive(Clone)]
struct Candidate {
    cut: Boundary,
    frontier: Vec<u32>,
    cost: f64,
    /// A hash of the passed nodes.
    fingerprint: u64,
    /// Its last entry in the history.
    last: u32,
}

/// Grows the passed part from `first`, keeping the `beam_width` most promising parts of each size.
fn beam_search(
    first: u32,
    beam_width: usize,
    to_beat: f64,
    neighbours: &Neighbours,
    costs: &Costs,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Stop> {
    /// A wide frontier stays wide for some steps, so it counts as that many.
    const LOOKAHEAD: f64 = 16.0;
    let mark = |node: u32| {
        (u64::from(node) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    };
    let root = Candidate {
        cut: Boundary::new(neighbours.nodes),
        frontier: vec![first],
        cost: 0.0,
        fingerprint: 0,
        last: NONE,
    };
    let (mut beam, mut next, mut spare) = (vec![root], Vec::new(), Vec::<Candidate>::new());
    let (mut history, mut moves, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    for size in 0..neighbours.nodes {
        if size % 16 == 0 {
            budget.check()?;
        }
        if beam.is_empty() {
            break;
        }
        moves.clear();
        for (parent, candidate) in beam.iter().enumerate() {
            let own_moves = moves.len();
            for &node in &candidate.frontier {
                let bulk = candidate.cut.bulk_after(node, neighbours);
                let entry = (candidate.cost + LOOKAHEAD * costs.of(bulk), moves.len(), parent, node);
                // A move that narrows the frontier is as good now as later, so no other needs trying.
                if bulk < candidate.cut.bulk {
                    moves.truncate(own_moves);
                    moves.push(entry);
                    break;
                }
                moves.push(entry);
            }
        }
        let by_score = |a: &(f64, usize, usize, u32), b: &(f64, usize, usize, u32)| {
            a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2)))
        };
        if moves.len() > 3 * beam_width {
            moves.select_nth_unstable_by(3 * beam_width, by_score);
            moves.truncate(3 * beam_width);
        }
        moves.sort_unstable_by(by_score);
        seen.clear();
        for &(_, _, parent, node) in &moves {
            let parent = &beam[parent];
            if next.len() == beam_width || parent.cost >= to_beat || !seen.insert(parent.fingerprint ^ mark(node)) {
                continue;
            }
            let mut child = spare.pop().unwrap_or_else(|| parent.clone());
            child.cut.decided.copy_from_slice(&parent.cut.decided);
            child.cut.bulk = parent.cut.bulk;
            child.frontier.clear();
            child.frontier.extend(parent.frontier.iter().filter(|&&other| other != node));
            child.cut.pass(node, neighbours, |other| child.frontier.push(other));
            (child.cost, child.fingerprint) = (parent.cost + costs.of(child.cut.bulk), parent.fingerprint ^ mark(node));
            child.last = history.len() as u32;
            history.push((parent.last, node));
            next.push(child);
        }
        spare.append(&mut beam);
        std::mem::swap(&mut beam, &mut next);
    }
    Ok(beam.first().map(|best| {
        let entries = std::iter::successors(history.get(best.last as usize), |entry| history.get(entry.0 as usize));
        let mut order: Vec<u32> = entries.map(|entry| entry.1).collect();
        order.reverse();
        order
    }))
}
