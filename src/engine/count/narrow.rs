//! The frontier programme as layers to count in.

use std::sync::OnceLock;

use num_bigint::BigUint;

use super::cost::Cost;
use super::diagram::Diagram;
use super::layers::{Growth, Hop, Layer};
use super::meter::Meter;
use super::narrow_cost::{NANOSECONDS_PER_ARC, arcs_by_step, costs, is_hopeless};
use super::ordered::{Checkpoints, Product, SINK, SOURCE};
use super::tree_order;
use super::values::{self, Source, Values};
use super::wanted::{Counts, Wanted, reduced};
use crate::budget::{Budget, Halt, Lease};
use crate::engine::frontier::{self, FINISHED, Order, Sweep, TO_SINK, TO_SOURCE};
use crate::graph::{Corridors, NONE, Subinstance};
use crate::model::{Stop, StopKind};

/// About how many arcs a sweep makes for each that the search for its order reckons with.
const ARCS_PER_ORDER_COST: f64 = 6.0;

/// A way to sweep one connected subinstance. Its ends must differ, and a loop must lie in one block.
pub(crate) struct NarrowSweep {
    corridors: Corridors,
    order: Vec<u32>,
    /// For each node, whether every route has it.
    required: Vec<bool>,
    is_loop: bool,
    /// Made when it is first needed, as it is large.
    frontier: OnceLock<(frontier::Plan, Lease)>,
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
    /// `None` if the frontier is far too wide for any memory. `affordable` is the time, in nanoseconds, past which the
    /// sweep would not be used.
    pub fn new(part: &Subinstance, wanted: &Wanted, affordable: f64, budget: &Budget) -> Result<Option<Self>, Stop> {
        // Free ends, and cells with a given step, keep a part from being cut into blocks.
        let (free_ends, may_be_like_a_tree) = (part.free_ends(), part.free_ends() > 0 || !part.timed.is_empty());
        if !may_be_like_a_tree && is_hopeless(&part.graph, budget)? {
            return Ok(None);
        }
        // A free end can lie within a corridor. A ring has no junction, and needs two nodes to have edges.
        let is_node = |cell: u32| free_ends > 0 || part.required[cell as usize] || part.is_loop && cell < 2;
        let corridors = Corridors::keeping(&part.graph, is_node, budget)?;
        let (network, memory) = (&corridors.network, budget.reserve(48 * corridors.cells.len() as u64)?);
        let required: Vec<bool> = corridors.cells.iter().map(|&cell| part.required[cell as usize]).collect();
        budget.check()?;
        let Order { nodes: mut order, cost } =
            Order::search(network, affordable / NANOSECONDS_PER_ARC / ARCS_PER_ORDER_COST, budget)?;
        budget.check()?;
        let neighbours = network.neighbours();
        let estimate = |order: &[u32]| arcs_by_step(network, &neighbours, order, free_ends, budget);
        let mut done = if cost.is_finite() { estimate(&order)? } else { vec![f64::INFINITY] };
        if may_be_like_a_tree {
            let along_tree = tree_order::heavy_first(&neighbours, budget)?;
            let arcs = estimate(&along_tree)?;
            if arcs.iter().sum::<f64>() < done.iter().sum() {
                (order, done) = (along_tree, arcs);
            }
        }
        let widest = done.iter().copied().fold(0.0, f64::max);
        if widest >= u64::MAX as f64 {
            return Ok(None);
        }
        (1..done.len()).for_each(|step| done[step] += done[step - 1]);
        let arcs = done[done.len() - 1];
        done.iter_mut().for_each(|done| *done /= arcs);

        let checkpoints = part.is_ordered().then(|| checkpoints(part, &corridors, wanted));
        let (cost, cost_of_diagram) = costs(part, wanted, arcs, widest);
        Ok(Some(Self {
            corridors,
            order,
            required,
            is_loop: part.is_loop,
            frontier: OnceLock::new(),
            checkpoints,
            keeps_parity: free_ends == 0,
            done,
            cost,
            cost_of_diagram,
            _memory: memory,
        }))
    }

    fn frontier(&self, budget: &Budget) -> Result<&frontier::Plan, Stop> {
        if let Some((plan, _)) = self.frontier.get() {
            return Ok(plan);
        }
        let memory = budget.reserve(frontier::Plan::BYTES_PER_NODE * self.order.len() as u64)?;
        let plan = frontier::Plan::ruled(&self.corridors.network, &self.order, &self.required, self.is_loop, budget)?;
        let plan = plan.ok_or(self.cost.declined())?;
        Ok(&self.frontier.get_or_init(|| (plan, memory)).0)
    }

    /// The layers. They give up after about `allowance` nanoseconds.
    fn layers<'a>(&'a self, wanted: &'a Wanted, allowance: f64, budget: &'a Budget) -> Result<Layers<'a>, Halt> {
        let frontier = self.frontier(budget)?;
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
        self.frontier.get().into_iter().flat_map(move |(frontier, _)| frontier.steps[step].edges(choice as u8))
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
