//! The frontier programme as layers to count in.

use std::sync::OnceLock;

use num_bigint::BigUint;

use super::cost::Cost;
use super::diagram::Diagram;
use super::layers::{Growth, Layer};
use super::meter::Meter;
use super::narrow_cost::{NANOSECONDS_PER_ARC, arcs_by_step, costs, is_hopeless};
use super::values::{self, Source, Values};
use super::wanted::{Counts, Wanted, reduced};
use crate::budget::{Budget, Halt, Lease};
use crate::engine::frontier::{self, Arc, FINISHED, MOST_STATES, Order, Sweep, TICKS_PER_ARC};
use crate::graph::NONE;
use crate::instance::Instance;
use crate::model::{Stop, StopKind};
use crate::presolve::Corridors;

/// About how many arcs a sweep makes for each that the search for its order reckons with.
const ARCS_PER_ORDER_COST: f64 = 6.0;

/// A way to sweep one connected instance. Its ends must differ, and a loop must lie in one block.
pub(crate) struct NarrowSweep {
    corridors: Corridors,
    order: Vec<u32>,
    /// Made when it is first needed, as it is large.
    frontier: OnceLock<frontier::Plan>,
    /// No route has more.
    most_steps: u64,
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
    pub fn new(part: &Instance, wanted: &Wanted, affordable: f64, budget: &Budget) -> Result<Option<Self>, Stop> {
        // Free ends, and cells with a given step, keep a part from being cut into blocks.
        let (free_ends, may_be_like_a_tree) = (part.free_ends(), part.free_ends() > 0 || !part.timed.is_empty());
        if !may_be_like_a_tree && is_hopeless(part, budget)? {
            return Ok(None);
        }
        let corridors = Corridors::of(part, budget)?;
        let (graph, memory) = (&corridors.graph, budget.reserve(16 * corridors.cells.len() as u64)?);
        budget.check()?;
        let Order { nodes: order, cost } =
            Order::search(graph, affordable / NANOSECONDS_PER_ARC / ARCS_PER_ORDER_COST, budget)?;
        budget.check()?;
        let mut done = if cost.is_finite() { arcs_by_step(graph, &order, budget)? } else { vec![f64::INFINITY] };
        let widest = done.iter().copied().fold(0.0, f64::max);
        if widest >= u64::MAX as f64 {
            return Ok(None);
        }
        (1..done.len()).for_each(|step| done[step] += done[step - 1]);
        let arcs = done[done.len() - 1];
        done.iter_mut().for_each(|done| *done /= arcs);

        let (cost, cost_of_diagram) = costs(part, wanted, arcs, widest);
        Ok(Some(Self {
            corridors,
            order,
            frontier: OnceLock::new(),
            most_steps: wanted.steps.as_ref().map_or(u64::MAX, |steps| *steps.end()).min(part.steps_through_all()),
            keeps_parity: free_ends == 0 && part.lattice.is_two_coloured(),
            done,
            cost,
            cost_of_diagram,
            _memory: memory,
        }))
    }

    fn frontier(&self, budget: &Budget) -> Result<&frontier::Plan, Stop> {
        if let Some(plan) = self.frontier.get() {
            return Ok(plan);
        }
        let plan = frontier::Plan::new(&self.corridors.graph, &self.order, budget)?;
        Ok(self.frontier.get_or_init(|| plan))
    }

    /// The layers. They give up after about `allowance` nanoseconds.
    fn layers<'a>(&'a self, wanted: &'a Wanted, allowance: f64, budget: &Budget) -> Result<Layers<'a>, Halt> {
        let (frontier, ticks) =
            (self.frontier(budget)?, (allowance / NANOSECONDS_PER_ARC * TICKS_PER_ARC as f64) as u64);
        let inner_cells = self.corridors.corridors.iter().map(|corridor| corridor.steps.saturating_sub(1)).sum::<u32>();
        Ok(Layers {
            plan: self,
            frontier,
            wanted,
            sweep: Sweep::new(&self.corridors.graph, frontier, self.most_steps, ticks, budget)?,
            layer: Layer::default(),
            step: 0,
            cells_left: inner_cells + self.order.len() as u32,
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
        self.frontier.get().into_iter().flat_map(move |frontier| frontier.steps[step].edges(choice as u8))
    }

    /// The links of a path of the [`diagram`](Self::diagram), each as a cell and the side it is left by.
    pub fn links(&self, part: &Instance, path: &[u32]) -> impl Iterator<Item = (u32, usize)> {
        let edges = path.iter().enumerate().flat_map(|(step, &choice)| self.edges(step, choice));
        edges.flat_map(|edge| self.corridors.corridors[edge as usize].links(part))
    }

    /// The cell that such a path begins on, if the start is free.
    pub fn free_start(&self, path: &[u32]) -> Option<u32> {
        let (graph, mut edges) =
            (&self.corridors.graph, path.iter().enumerate().flat_map(|(step, &choice)| self.edges(step, choice)));
        let edge = edges.find(|&edge| graph.edges[edge as usize][1] == graph.ends[0] && graph.is_hub(graph.ends[0]))?;
        Some(self.corridors.corridors[edge as usize].cell)
    }

    /// For each cell, the routes that enter it. A route counts as often as `weights` has for its length.
    pub fn through(
        &self,
        part: &Instance,
        weights: &Counts,
        wanted: &Wanted,
        allowance: f64,
        meter: Meter,
    ) -> Result<Vec<BigUint>, Halt> {
        // A route is counted at both of its edges at a cell. Halving a residue takes twice the modulus.
        let wanted = Wanted { modulus: wanted.modulus.and_then(|modulus| modulus.checked_mul(2)), ..wanted.clone() };
        let _results = meter.budget.reserve(wanted.bytes().saturating_mul(part.cells() as u64))?;
        let diagram = self.diagram(&wanted, allowance, meter.part(0.0, 1.0, 2.0))?;
        let mut twice = vec![BigUint::ZERO; part.cells() as usize];
        diagram.flows(weights, meter.part(1.0, 1.0, 2.0), |step, choice, routes| {
            for corridor in self.edges(step, choice).map(|edge| self.corridors.corridors[edge as usize]) {
                let cells = corridor.links(part).flat_map(|(cell, side)| [cell, part.beyond(cell, side)]);
                cells
                    .chain((corridor.steps == 0).then_some(corridor.cell))
                    .for_each(|cell| twice[cell as usize] += &routes);
            }
        })?;
        for end in part.ends().into_iter().filter(|&end| end != NONE) {
            twice[end as usize] *= 2u32;
        }
        Ok(twice.into_iter().map(|twice| reduced(twice, wanted.modulus) >> 1).collect())
    }
}

/// Each layer has one state more than the frontier has: the last, for the routes that are finished.
struct Layers<'a> {
    plan: &'a NarrowSweep,
    frontier: &'a frontier::Plan,
    wanted: &'a Wanted,
    sweep: Sweep,
    layer: Layer,
    step: usize,
    /// The cells that are not passed yet. The rest of a route has fewer steps than that.
    cells_left: u32,
    memory: Lease,
}

impl Source for Layers<'_> {
    fn next(&mut self, counts: &Values) -> Result<Option<(&Layer, f64)>, Halt> {
        let Some(step) = self.frontier.steps.get(self.step) else { return Ok(None) };
        let steps = |edge: u32| self.plan.corridors.corridors[edge as usize].steps;
        self.cells_left -= 1 + step.decided().map(|edge| steps(edge).saturating_sub(1)).sum::<u32>();
        let growth = self.wanted.steps.as_ref().map(|wanted| Growth {
            gains: step.weights(steps),
            useful: (*wanted.start() as u32).saturating_sub(self.cells_left)..=*wanted.end() as u32,
            keeps_parity: self.plan.keeps_parity,
        });
        let swept = match &growth {
            Some(growth) => self.sweep.advance(step, |from, choice| counts.is_useful(from, choice, growth)),
            None => self.sweep.advance(step, |_, _| true),
        }?;

        let (arcs, finished) = (&mut self.layer.arcs, swept.states as u32);
        if swept.states >= MOST_STATES {
            return Err(Stop::new(StopKind::Memory).into());
        }
        self.memory.resize((size_of::<Arc>() * arcs.capacity().max(swept.arcs.len() + 1)) as u64)?;
        arcs.clear();
        arcs.reserve_exact(swept.arcs.len() + 1);
        let state = |to: u32| if to == FINISHED { finished } else { to };
        arcs.extend(swept.arcs.iter().map(|arc| Arc::new(arc.from(), arc.choice(), state(arc.to))));
        arcs.extend((self.step > 0).then(|| Arc::new(counts.states() - 1, 0, finished)));
        (self.layer.states, self.layer.lengths) = (swept.states + 1, growth);
        self.step += 1;
        Ok(Some((&self.layer, self.plan.done[self.step - 1])))
    }
}
