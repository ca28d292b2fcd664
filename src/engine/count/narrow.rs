//! The frontier programme as layers to count in.

use std::iter::successors;

use num_bigint::BigUint;

use super::cost::Cost;
use super::diagram::Diagram;
use super::layers::{Growth, Hop, Layer};
use super::meter::Meter;
use super::ordered::{Checkpoints, Product, SINK, SOURCE};
use super::tree_order;
use super::values::{self, Source, Values};
use super::wanted::{Counts, Wanted, reduced};
use crate::budget::{Budget, Halt, Lease};
use crate::engine::frontier::{self, FINISHED, Order, Sweep, TO_SINK, TO_SOURCE};
use crate::graph::{Corridors, NONE, Network, Subinstance};
use crate::model::{Stop, StopKind};

/// The time to make one arc and look up its state.
const NANOSECONDS_PER_ARC: f64 = 40.0;

/// What a sweep holds for each arc of a layer, besides the counts.
const BYTES_PER_ARC: f64 = 48.0;

/// Walls can make the memory this many times less than its estimate.
const DOUBT: f64 = 8.0;

/// The arcs that leave a state, on average.
const ARCS_PER_STATE: f64 = 1.55;

/// About how many arcs a sweep makes for each that the search for its order reckons with.
const ARCS_PER_ORDER_COST: f64 = 6.0;

/// A way to sweep one connected subinstance. Its ends must differ, and a loop must lie in one block.
pub(crate) struct NarrowSweep {
    corridors: Corridors,
    order: Vec<u32>,
    /// `None` if the frontier is far too wide for any memory.
    frontier: Option<frontier::Plan>,
    checkpoints: Option<Checkpoints>,
    keeps_parity: bool,
    /// The share of all arcs that is made up to each step.
    done: Vec<f64>,
    pub cost: Cost,
    /// The same with all layers kept, and the counts of enough of them.
    pub cost_of_diagram: Cost,
    _memory: Lease,
}

impl NarrowSweep {
    /// `affordable` is the time, in nanoseconds, past which the sweep would not be used.
    pub fn new(part: &Subinstance, wanted: &Wanted, affordable: f64, budget: &Budget) -> Result<Self, Stop> {
        let free_ends = part.free_ends();
        // A free end can lie within a corridor. A ring has no junction, and needs two nodes to have edges.
        let is_node = |cell: u32| free_ends > 0 || part.required[cell as usize] || part.is_loop && cell < 2;
        let corridors = Corridors::keeping(&part.graph, is_node, budget)?;
        let (network, mut memory) = (&corridors.network, budget.reserve(48 * corridors.cells.len() as u64)?);
        let required: Vec<bool> = corridors.cells.iter().map(|&cell| part.required[cell as usize]).collect();
        let Order { nodes: mut order, cost } =
            Order::search(network, affordable / NANOSECONDS_PER_ARC / ARCS_PER_ORDER_COST, budget)?;
        let neighbours = network.neighbours();
        let estimate = |order: &[u32]| arcs_by_step(network, &neighbours, order, free_ends, budget);
        let mut done = if cost.is_finite() { estimate(&order)? } else { vec![f64::INFINITY] };
        if free_ends > 0 || part.is_ordered() {
            // Such a part is not cut into blocks, so it may be much like a tree.
            let along_tree = tree_order::heavy_first(&neighbours, budget)?;
            let arcs = estimate(&along_tree)?;
            if arcs.iter().sum::<f64>() < done.iter().sum() {
                (order, done) = (along_tree, arcs);
            }
        }
        let widest = done.iter().copied().fold(0.0, f64::max);
        (1..done.len()).for_each(|step| done[step] += done[step - 1]);
        let arcs = done[done.len() - 1];
        done.iter_mut().for_each(|done| *done /= arcs);

        let mut frontier = None;
        if widest < u64::MAX as f64 {
            memory.resize((frontier::Plan::BYTES_PER_NODE + 32) * network.nodes() as u64)?;
            frontier = frontier::Plan::ruled(network, &order, &required, part.is_loop, budget)?;
        }
        let checkpoints = part.is_ordered().then(|| checkpoints(part, &corridors, wanted));
        let (cost, cost_of_diagram) = match frontier {
            Some(_) => costs(part, wanted, arcs, widest),
            None => (Cost::ENDLESS, Cost::ENDLESS),
        };
        let keeps_parity = free_ends == 0;
        Ok(Self { corridors, order, frontier, checkpoints, keeps_parity, done, cost, cost_of_diagram, _memory: memory })
    }

    /// The layers. They give up after about `allowance` nanoseconds.
    fn layers<'a>(&'a self, wanted: &'a Wanted, allowance: f64, budget: &'a Budget) -> Result<Layers<'a>, Halt> {
        let frontier = self.frontier.as_ref().ok_or(Cost::ENDLESS.declined())?;
        let inner_cells = self.corridors.corridors.iter().map(|corridor| corridor.steps - 1).sum::<u32>();
        let product = |checkpoints| Product::new(checkpoints, allowance, budget);
        Ok(Layers {
            plan: self,
            frontier,
            wanted,
            sweep: Sweep::new(frontier, (allowance / NANOSECONDS_PER_ARC) as u64, budget)?,
            product: self.checkpoints.as_ref().map(product).transpose()?,
            layer: Layer::default(),
            step: 0,
            cells_left: inner_cells + self.order.len() as u32,
            budget,
            memory: budget.reserve(0)?,
        })
    }

    pub fn count(&self, wanted: &Wanted, allowance: f64, meter: Meter) -> Result<Counts, Halt> {
        values::count(&mut self.layers(wanted, allowance, meter.budget)?, wanted, meter)
    }

    pub fn diagram(&self, wanted: &Wanted, allowance: f64, meter: Meter) -> Result<Diagram, Halt> {
        Diagram::new(&mut self.layers(wanted, allowance, meter.budget)?, self.order.len(), wanted, meter)
    }

    fn edges(&self, step: usize, choice: u32) -> impl Iterator<Item = u32> {
        self.frontier.iter().flat_map(move |frontier| frontier.steps[step].edges(choice as u8))
    }

    /// The links of a path of the [`diagram`](Self::diagram), each as a cell and the side it is left by.
    pub fn links(&self, part: &Subinstance, path: &[u32]) -> impl Iterator<Item = (u32, usize)> {
        let edges = path.iter().enumerate().flat_map(|(step, &choice)| self.edges(step, choice));
        edges.flat_map(|edge| self.corridors.corridors[edge as usize].links(&part.graph))
    }

    /// The cell that such a path begins on, if the start is free.
    pub fn free_start(&self, path: &[u32]) -> Option<u32> {
        let step = path.iter().position(|&choice| choice as u8 & TO_SOURCE != 0)?;
        Some(self.corridors.cells[self.order[step] as usize])
    }

    /// For each cell, the routes that enter it. A route counts as often as `weights` has for its length.
    pub fn through(
        &self,
        part: &Subinstance,
        weights: &Counts,
        wanted: &Wanted,
        allowance: f64,
        meter: Meter,
    ) -> Result<Vec<BigUint>, Halt> {
        // A route is counted at both of its edges at a cell. Halving a residue takes twice the modulus.
        let wanted = Wanted { modulus: wanted.modulus.and_then(|modulus| modulus.checked_mul(2)), ..wanted.clone() };
        let _results = meter.budget.reserve(wanted.bytes().saturating_mul(part.graph.cells() as u64))?;
        let diagram = self.diagram(&wanted, allowance, meter.part(0.0, 1.0, 2.0))?;
        let (graph, mut twice) = (&part.graph, vec![BigUint::ZERO; part.graph.cells()]);
        diagram.flows(weights, meter.part(1.0, 1.0, 2.0), |step, choice, routes| {
            for edge in self.edges(step, choice) {
                for (cell, side) in self.corridors.corridors[edge as usize].links(graph) {
                    twice[cell as usize] += &routes;
                    twice[graph.next[cell as usize][side] as usize] += &routes;
                }
            }
            let terminals = (choice as u8 & (TO_SOURCE | TO_SINK)).count_ones();
            twice[self.corridors.cells[self.order[step] as usize] as usize] += routes * terminals;
        })?;
        for end in part.ends().into_iter().filter(|&end| end != NONE) {
            twice[end as usize] *= 2u32;
        }
        Ok(twice.into_iter().map(|twice| reduced(twice, wanted.modulus) >> 1).collect())
    }
}

fn checkpoints(part: &Subinstance, corridors: &Corridors, wanted: &Wanted) -> Checkpoints {
    let node = |cell: u32| corridors.cells.binary_search(&cell).expect("a required cell is a node") as u32;
    let order: Vec<u32> = part.order.iter().map(|&cell| node(cell)).collect();
    let timed: Vec<(u32, u64)> = part.timed.iter().map(|&(cell, steps)| (node(cell), steps)).collect();
    let most_steps = wanted.steps.as_ref().map_or(u64::MAX, |steps| *steps.end()).min(part.most_steps());
    let network = &corridors.network;
    Checkpoints::new(&network.places, [network.start, network.goal], &order, &timed, most_steps)
}

/// The cost of a count and that of a diagram, from the `arcs` of all layers and those of the `widest`.
fn costs(part: &Subinstance, wanted: &Wanted, arcs: f64, widest: f64) -> (Cost, Cost) {
    // Real counts have about three quarters of the bits of the bound, and a state about half of the lengths.
    let limbs = if wanted.modulus.is_some() { 1 } else { wanted.bits * 3 / 4 / 64 + 1 };
    let lengths =
        wanted.steps.as_ref().map(|steps| (part.most_steps() + 1).saturating_sub(*steps.start()).min(*steps.end()));
    let terms = lengths.map_or(1, |lengths| lengths / if part.free_ends() > 0 { 3 } else { 6 } + 1);
    let words = limbs as f64 * terms as f64;
    let bytes = widest * (BYTES_PER_ARC + 8.0 * words);
    // What conditions on order do to the number of states cannot be foreseen. Each costs more to make.
    let per_arc = if part.is_ordered() { 10.0 * Product::NANOSECONDS_PER_HOP } else { NANOSECONDS_PER_ARC };
    let cost = |bytes| Cost { nanoseconds: arcs * (per_arc + words), bytes, least_bytes: bytes / DOUBT };
    (cost(bytes), cost(bytes + 8.0 * arcs + 4.0 * words * widest * (arcs / widest).sqrt()))
}

/// An estimate of the arcs of each step, from the nodes in the frontier after it.
///
/// The factors are fitted to open, scattered and room mazes, where the sum was within a factor of three of the truth.
fn arcs_by_step(
    network: &Network,
    neighbours: &[[u32; 4]],
    order: &[u32],
    free_ends: usize,
    budget: &Budget,
) -> Result<Vec<f64>, Stop> {
    const PASSED: u8 = u8::MAX;
    /// For a node that is an open end or not; and for one that can also be either free or full.
    const GROWTH: [f64; 2] = [2.83, 3.95];
    /// By how many ends of the route have been met.
    const STATES: [f64; 3] = [0.056, 0.089, 0.104];
    /// By how many ends are free: a piece that leads to one can lie between any two others.
    const FREEDOM: [f64; 3] = [1.0, 6.0, 20.0];
    let powers = GROWTH.map(|growth| Vec::from_iter(successors(Some(1.0), |power| Some(power * growth)).take(100)));
    let onward = |node: u32| neighbours[node as usize].into_iter().filter(|&other| other != NONE);
    let kind = |node: u32, decided: u8| usize::from(decided >= 2 && onward(node).count() >= usize::from(decided) + 2);

    let (mut decided, mut nodes, mut ends) = (vec![0; network.nodes()], [0; 2], 0);
    let arcs = |(step, &node): (usize, &u32)| {
        budget.check_at(step)?;
        for (other, is_passed) in onward(node).map(|other| (other, false)).chain([(node, true)]) {
            let decided = &mut decided[other as usize];
            match *decided {
                PASSED => continue,
                0 => ends += usize::from(network.is_end(other)),
                _ => nodes[kind(other, *decided)] -= 1,
            }
            *decided = if is_passed { PASSED } else { *decided + 1 };
            if !is_passed {
                nodes[kind(other, *decided)] += 1;
            }
        }
        let [plain, rich] = [0, 1].map(|kind| powers[kind][nodes[kind].min(powers[kind].len() - 1)]);
        Ok(ARCS_PER_STATE * (2.0 + STATES[ends] * FREEDOM[free_ends] * plain * rich))
    };
    order.iter().enumerate().map(arcs).collect()
}

/// Each layer has one state more than the frontier has: the last, for the routes that are finished.
struct Layers<'a> {
    plan: &'a NarrowSweep,
    frontier: &'a frontier::Plan,
    wanted: &'a Wanted,
    sweep: Sweep<'a>,
    product: Option<Product<'a>>,
    layer: Layer,
    step: usize,
    /// The cells that are not passed yet. The rest of a route has fewer steps than that.
    cells_left: u32,
    budget: &'a Budget,
    memory: Lease,
}

impl Source for Layers<'_> {
    fn next(&mut self, counts: &Values) -> Result<Option<(&Layer, f64)>, Halt> {
        let Some(step) = self.frontier.steps.get(self.step) else { return Ok(None) };
        let Corridors { network, corridors, .. } = &self.plan.corridors;
        let steps = |edge: u32| corridors[edge as usize].steps;
        self.cells_left -= 1 + step.edges(u8::MAX).map(|edge| steps(edge) - 1).sum::<u32>();
        let growth = self.wanted.steps.as_ref().map(|wanted| Growth {
            gains: step.weights(steps),
            useful: (*wanted.start() as u32).saturating_sub(self.cells_left)..=*wanted.end() as u32,
            keeps_parity: self.plan.keeps_parity,
        });
        let is_useful = |from, choice| growth.as_ref().is_none_or(|growth| counts.is_useful(from, choice, growth));
        let arcs = match (&self.product, &growth) {
            (Some(product), _) => self.sweep.advance(step, |from, _| product.is_live[from]),
            (None, Some(growth)) => self.sweep.advance(step, |from, choice| counts.is_useful(from, choice, growth)),
            (None, None) => self.sweep.advance(step, |_, _| true),
        }?;

        self.layer.hops.clear();
        let state = |to: usize, finished: usize| if to == FINISHED as usize { finished } else { to };
        let finished = if let Some(product) = &mut self.product {
            let node = self.plan.order[self.step];
            let mut edges = [[node, SINK, 1]; 6];
            edges[TO_SOURCE.ilog2() as usize][1] = SOURCE;
            for (bit, edge) in step.edges(u8::MAX).enumerate() {
                edges[bit] = [node, network.across(edge, node), steps(edge)];
            }
            let states = product.advance((&arcs.arcs, arcs.states), &edges, is_useful, &mut self.layer, self.budget)?;
            self.layer
                .hops
                .iter_mut()
                .for_each(|hop| *hop = Hop::new(hop.from(), hop.choice(), state(hop.to(), states)));
            states
        } else {
            let hops = &mut self.layer.hops;
            self.memory.resize((size_of::<Hop>() * hops.capacity().max(arcs.arcs.len() + 1)) as u64)?;
            hops.reserve_exact(arcs.arcs.len() + 1);
            hops.extend(
                arcs.arcs.iter().map(|arc| Hop::new(arc.from(), arc.choice(), state(arc.to as usize, arcs.states))),
            );
            arcs.states
        };
        if finished >= Hop::STATES {
            return Err(Stop::new(StopKind::Memory).into());
        }
        self.layer.hops.extend((self.step > 0).then(|| Hop::new(counts.states() - 1, 0, finished)));
        (self.layer.states, self.layer.lengths) = (finished + 1, growth);
        self.step += 1;
        Ok(Some((&self.layer, self.plan.done[self.step - 1])))
    }
}
