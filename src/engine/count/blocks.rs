//! The maze as a chain of blocks. A route is one route through each, so their counts multiply.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::meter::Meter;
use super::question::{Lengths, Question};
use super::{Cost, Counts, Wanted, dense, layers, narrow, residues};
use crate::budget::{Budget, Lease};
use crate::graph::{Corridor, Corridors, Graph, Part};
use crate::model::{Direction, Maze, Plane, Position, Stop, StopKind, ThinWalls};

/// With fewer nodes the frontier programme is over before a dense sweep is planned.
const FEWEST_NODES_FOR_DENSE: usize = 40;

pub(super) struct Chain {
    pub corridors: Corridors,
    /// The edges that every route takes, each a block by itself.
    pub bridges: Vec<u32>,
    /// The other blocks.
    pub blocks: Vec<Block>,
    /// The counts for the bridges alone.
    pub first_counts: Counts,
    _memory: Lease,
}

pub(super) struct Block {
    pub part: Part,
    pub wanted: Wanted,
    /// The steps through the bridges, this block and those before it that can still add up to what is asked.
    useful: RangeInclusive<u64>,
}

impl Chain {
    pub fn new(question: &Question, modulus: Option<u64>, budget: &Budget) -> Result<Self, Stop> {
        let graph = &question.graph;
        let corridors = Corridors::of(graph, budget)?;
        let memory = budget.reserve(200 * corridors.network.nodes() as u64)?;
        let (bridges, parts): (Vec<_>, Vec<_>) =
            corridors.network.blocks(budget)?.into_iter().partition(|part| part.edges.len() == 1);
        let bridges: Vec<u32> = bridges.iter().map(|part| part.edges[0]).collect();
        let steps_of =
            |edges: &[u32]| edges.iter().map(|&edge| u64::from(corridors.corridors[edge as usize].steps)).sum();
        let bridge_steps: u64 = steps_of(&bridges);

        let distance = |part: &Part, node: u32| {
            let cell = graph.places.binary_search(&part.network.places[node as usize]).expect("a node is a cell");
            u64::from(question.from_start[cell])
        };
        let least = |part: &Part| distance(part, part.network.goal) - distance(part, part.network.start);
        let most = |part: &Part| steps_of(&part.edges) - part.edges.len() as u64 + part.network.nodes() as u64 - 1;
        let (mut least_after, mut most_after): (u64, u64) =
            (parts.iter().map(least).sum(), parts.iter().map(most).sum());
        let (shortest, longest) = (bridge_steps + least_after, bridge_steps + most_after);
        let (lower, upper) = match question.lengths {
            Lengths::Only(steps) => (steps, steps),
            Lengths::Together | Lengths::Apart => (shortest, longest),
        };

        let by_length = question.lengths != Lengths::Together;
        let block = |part: Part| {
            let (least, most) = (least(&part), most(&part));
            (least_after, most_after) = (least_after - least, most_after - most);
            let steps = least.max(lower.saturating_sub(longest - most))..=most.min(upper - (shortest - least));
            // Two routes differ by a sum of cycles; and a route has at most three ways on from each cell.
            let bits = ((part.edges.len() + 1 - part.network.nodes()) as u64).min(steps.end() * 8 / 5 + 2);
            let useful = if by_length { lower.saturating_sub(most_after)..=upper - least_after } else { 0..=0 };
            Block { part, wanted: Wanted { steps: by_length.then_some(steps), modulus, bits }, useful }
        };
        let blocks = parts.into_iter().map(block).collect();
        let first_counts = Counts::from([(if by_length { bridge_steps } else { 0 }, BigUint::from(1u32))]);
        Ok(Self { corridors, bridges, blocks, first_counts, _memory: memory })
    }

    pub fn narrow_plan(&self, block: &Block, affordable: f64, budget: &Budget) -> Result<narrow::Plan, Stop> {
        let steps = block.part.edges.iter().map(|&edge| self.corridors.corridors[edge as usize].steps).collect();
        narrow::Plan::new(&block.part.network, steps, &block.wanted, affordable, budget)
    }

    /// The ways to count a block. More time than `affordable` nanoseconds would not be spent on it.
    pub fn methods(&self, block: &Block, graph: &Graph, affordable: f64, budget: &Budget) -> Result<Methods, Stop> {
        let (nodes, memory) = (block.part.network.nodes(), budget.free_memory());
        let dense = match nodes {
            ..FEWEST_NODES_FOR_DENSE => None,
            _ => self.board(block, graph, budget)?.and_then(|maze| dense::Plan::new(&maze, &block.wanted, memory)),
        };
        let dense_time =
            dense.as_ref().map(|plan| plan.cost).filter(|cost| cost.fits(memory)).map(|cost| cost.nanoseconds);
        // A layer that fills the memory takes about a nanosecond a byte, and most layers are far smaller.
        let affordable = affordable.min(dense_time.unwrap_or(memory as f64 * nodes as f64 / 4.0));
        Ok(Methods { narrow: self.narrow_plan(block, affordable, budget)?, dense })
    }

    /// The block as a maze of its own, unless it is too wide for a dense sweep.
    fn board(&self, block: &Block, graph: &Graph, budget: &Budget) -> Result<Option<Maze>, Stop> {
        let links = block.part.edges.iter().flat_map(|&edge| {
            let Corridor { cell, side, steps } = self.corridors.corridors[edge as usize];
            let onward = |&(cell, side): &(u32, usize)| {
                let next = graph.next[cell as usize][side];
                graph.sides(next).find(|&(onward, _)| onward != side ^ 1).map(|(onward, _)| (next, onward))
            };
            std::iter::successors(Some((cell, usize::from(side))), onward).take(steps as usize)
        });
        let places = links.clone().map(|(cell, _)| cell).map(|cell| graph.places[cell as usize]);
        let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
        for place in places.chain(block.part.network.places.iter().copied()) {
            (low, high) =
                ([0, 1].map(|axis| low[axis].min(place[axis])), [0, 1].map(|axis| high[axis].max(place[axis])));
        }
        let [rows, columns] = [0, 1].map(|axis| (high[axis] - low[axis]) as usize + 1);
        budget.check()?;
        if rows.min(columns) > dense::MAX_WIDTH
            || budget.reserve(dense::BYTES_PER_ROW * rows.max(columns) as u64).is_err()
        {
            return Ok(None);
        }

        let position = |[row, column]: [u32; 2]| Position::new((row - low[0]) as usize, (column - low[1]) as usize);
        let mut open = Plane::empty(rows, columns);
        let mut thin = ThinWalls { east: Plane::full(rows, columns), south: Plane::full(rows, columns) };
        for (cell, side) in links {
            let (at, side) = (position(graph.places[cell as usize]), Direction::ALL[side]);
            open.set(at, true);
            open.set(at.moved(side), true);
            thin.set(at, side, false);
        }
        let network = &block.part.network;
        let [start, goal] = [network.start, network.goal].map(|node| position(network.places[node as usize]));
        Ok(Maze::from_planes(open, Some(thin), start, goal).ok())
    }
}

impl Block {
    /// The counts through this block and all before it, from those of the two.
    pub fn extend(&self, before: &Counts, own: &Counts, budget: &Budget) -> Result<(Counts, Lease), Stop> {
        let (mut product, mut memory, mut unchecked) = (Counts::new(), budget.reserve(0)?, 0);
        let most_bits = |counts: &Counts| counts.values().map(BigUint::bits).max().unwrap_or(0);
        let term_bytes = 96 + (most_bits(before) + most_bits(own)) / 4;
        for (&steps, count) in before.range(..=self.useful.end()) {
            memory.resize((product.len() + own.len()) as u64 * term_bytes)?;
            for (more, ways) in own.range(self.useful.start().saturating_sub(steps)..=self.useful.end() - steps) {
                *product.entry(steps + more).or_default() += count * ways;
                unchecked += term_bytes;
                if unchecked > 1 << 16 {
                    unchecked = 0;
                    budget.check()?;
                }
            }
        }
        product.values_mut().for_each(|count| *count = residues::reduced(std::mem::take(count), self.wanted.modulus));
        Ok((product, memory))
    }
}

/// The plans for one block.
pub(super) struct Methods {
    pub narrow: narrow::Plan,
    pub dense: Option<dense::Plan>,
}

impl Methods {
    /// That of the better one.
    pub fn cost(&self, memory: u64) -> Cost {
        let dense = self.dense.as_ref().map_or(Cost::ENDLESS, |plan| plan.cost);
        std::cmp::min_by(self.narrow.cost, dense, |one, other| one.compare(other, memory))
    }

    pub fn count(&self, wanted: &Wanted, meter: Meter) -> Result<Counts, Stop> {
        let memory = meter.budget.free_memory();
        let narrow = |allowance| layers::count(self.narrow.layers(wanted, allowance, meter.budget)?, wanted, meter);
        match self.dense.as_ref().filter(|dense| dense.cost.fits(memory)) {
            None => narrow(f64::INFINITY).map_err(|stop| self.narrow.cost.explain(stop, memory)),
            Some(dense) if dense.cost.compare(&self.narrow.cost, memory).is_lt() => dense.count(wanted, meter),
            // Only the dense cost is sure, so it caps what a wrong guess about the other can waste.
            Some(dense) => match narrow(dense.cost.nanoseconds) {
                Err(stop) if stop.kind() == StopKind::Memory => dense.count(wanted, meter),
                outcome => outcome,
            },
        }
    }
}
