//! The frontier programme as layers to count in.

use std::iter::successors;

use super::layers::{Growth, Hop, Layer, Source, Values};
use super::{Cost, Wanted};
use crate::budget::{Budget, Lease};
use crate::engine::frontier::{self, FINISHED, Order, Sweep};
use crate::graph::{NONE, Network};
use crate::model::{Stop, StopKind};

/// The time to make one arc and look up its state.
const NANOSECONDS_PER_ARC: f64 = 40.0;

/// What a sweep holds for each arc of a layer, besides the counts.
const BYTES_PER_ARC: f64 = 48.0;

/// Walls can make the memory this many times less than its estimate.
pub(super) const DOUBT: f64 = 8.0;

/// The arcs that leave a state, on average.
const ARCS_PER_STATE: f64 = 1.55;

/// About how many arcs a sweep makes for each that the search for its order reckons with.
const ARCS_PER_ORDER_COST: f64 = 6.0;

pub(super) struct Plan {
    frontier: frontier::Plan,
    /// The steps of each edge.
    steps: Vec<u32>,
    /// The share of all arcs that is made up to each step.
    done: Vec<f64>,
    pub cost: Cost,
    /// The memory for keeping all layers, and the counts of enough of them.
    pub bytes_to_draw: f64,
    _memory: Lease,
}

impl Plan {
    /// `affordable` is the time, in nanoseconds, past which the plan would not be used.
    pub fn new(
        network: &Network,
        steps: Vec<u32>,
        wanted: &Wanted,
        affordable: f64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let memory = budget.reserve((frontier::Plan::BYTES_PER_NODE + 24) * network.nodes() as u64)?;
        let order = Order::search(network, affordable / NANOSECONDS_PER_ARC / ARCS_PER_ORDER_COST, budget)?;
        let mut done = arcs_by_step(network, &order.nodes);
        let widest = done.iter().copied().fold(0.0, f64::max);
        (1..done.len()).for_each(|step| done[step] += done[step - 1]);
        let arcs = done[done.len() - 1];
        done.iter_mut().for_each(|done| *done /= arcs);

        // Real counts have about three quarters of the bits of the bound, and a state about half of the lengths.
        let limbs = if wanted.modulus.is_some() { 1 } else { wanted.bits * 3 / 4 / 64 + 1 };
        let most_steps = steps.iter().map(|&steps| u64::from(steps) - 1).sum::<u64>() + network.nodes() as u64;
        let terms = wanted.steps.as_ref().map_or(1, |wanted| (*wanted.end()).min(most_steps - wanted.start()) / 6 + 1);
        let words = (limbs * terms) as f64;
        let bytes = widest * (BYTES_PER_ARC + 8.0 * words);
        let cost = Cost { nanoseconds: arcs * (NANOSECONDS_PER_ARC + words), bytes, least_bytes: bytes / DOUBT };
        let bytes_to_draw = cost.bytes + 8.0 * arcs + 4.0 * words * widest * (arcs / widest).sqrt();
        let frontier = frontier::Plan::new(network, &order.nodes);
        Ok(Self { frontier, steps, done, cost, bytes_to_draw, _memory: memory })
    }

    /// The layers. They end as if out of memory after about `allowance` nanoseconds.
    pub fn layers<'a>(&'a self, wanted: &'a Wanted, allowance: f64, budget: &'a Budget) -> Result<Layers<'a>, Stop> {
        let cells = self.steps.iter().map(|steps| steps - 1).sum::<u32>() + self.frontier.steps.len() as u32;
        Ok(Layers {
            plan: self,
            wanted,
            sweep: Sweep::new(&self.frontier, (allowance / NANOSECONDS_PER_ARC) as u64, budget)?,
            layer: Layer::default(),
            step: 0,
            cells_left: cells,
            memory: budget.reserve(0)?,
        })
    }

    /// The edges of the path with these choices, one for each layer.
    pub fn edges<'a>(&'a self, choices: &'a [u8]) -> impl Iterator<Item = u32> + 'a {
        self.frontier.steps.iter().zip(choices).flat_map(|(step, &choice)| step.edges(choice))
    }
}

/// An estimate of the arcs of each step, from the nodes in the frontier after it.
///
/// The factors are fitted to open, scattered and room mazes, where the sum was within a factor of three of the truth.
fn arcs_by_step(network: &Network, order: &[u32]) -> Vec<f64> {
    const PASSED: usize = usize::MAX;
    /// For a node that is an open end or not; and for one that can also be either free or full.
    const GROWTH: [f64; 2] = [2.83, 3.95];
    /// By how many ends of the route have been met.
    const STATES: [f64; 3] = [0.056, 0.089, 0.104];
    let powers = GROWTH.map(|growth| Vec::from_iter(successors(Some(1.0), |power| Some(power * growth)).take(100)));
    let neighbours = network.neighbours();
    let onward = |node: u32| neighbours[node as usize].into_iter().filter(|&other| other != NONE);
    let kind = |node: u32, decided: usize| usize::from(decided >= 2 && onward(node).count() - decided >= 2);

    let (mut decided, mut nodes, mut ends) = (vec![0; network.nodes()], [0; 2], 0);
    let arcs = |&node: &u32| {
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
        ARCS_PER_STATE * (2.0 + STATES[ends] * plain * rich)
    };
    order.iter().map(arcs).collect()
}

/// Each layer has one state more than the frontier has: the last, for the routes that are finished.
pub(super) struct Layers<'a> {
    plan: &'a Plan,
    wanted: &'a Wanted,
    sweep: Sweep<'a>,
    layer: Layer,
    step: usize,
    /// The cells that are not passed yet. The rest of a route has fewer steps than that.
    cells_left: u32,
    memory: Lease,
}

impl Source for Layers<'_> {
    fn next(&mut self, counts: &Values) -> Result<Option<(&Layer, f64)>, Stop> {
        let Plan { frontier, steps, done, .. } = self.plan;
        let Some(step) = frontier.steps.get(self.step) else { return Ok(None) };
        self.cells_left -= 1 + step.edges(u8::MAX).map(|edge| steps[edge as usize] - 1).sum::<u32>();
        self.layer.lengths = self.wanted.steps.as_ref().map(|wanted| Growth {
            gains: step.weights(|edge| steps[edge as usize]),
            useful: (*wanted.start() as u32).saturating_sub(self.cells_left)..=*wanted.end() as u32,
        });
        let arcs = match &self.layer.lengths {
            None => self.sweep.advance(step, |_, _| true),
            Some(growth) => self.sweep.advance(step, |from, taken| counts.is_useful(from, taken, growth)),
        };
        let arcs = arcs.map_err(|halt| match halt {
            crate::budget::Halt::GaveUp => Stop::new(StopKind::Memory),
            crate::budget::Halt::Stopped(stop) => stop,
        })?;
        if arcs.states >= Hop::STATES {
            return Err(Stop::new(StopKind::Memory));
        }

        let (hops, finished) = (&mut self.layer.hops, arcs.states);
        hops.clear();
        self.memory.resize((size_of::<Hop>() * hops.capacity().max(arcs.arcs.len() + 1)) as u64)?;
        hops.reserve_exact(arcs.arcs.len() + 1);
        let state = |to: u32| if to == FINISHED { finished } else { to as usize };
        hops.extend(arcs.arcs.iter().map(|arc| Hop::new(arc.from(), arc.taken(), state(arc.to))));
        hops.extend((self.step > 0).then(|| Hop::new(counts.states() - 1, 0, finished)));
        self.layer.states = finished + 1;
        self.step += 1;
        Ok(Some((&self.layer, done[self.step - 1])))
    }
}
