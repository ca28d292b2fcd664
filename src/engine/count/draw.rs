//! Routes drawn exactly uniformly: every random choice is a whole number, weighted by exact counts.

use num_bigint::BigUint;
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

use super::blocks::Chain;
use super::diagram::Diagram;
use super::meter::Meter;
use super::question::{A_TRY, Lengths, Question};
use super::walks::Walks;
use super::{Cost, Counts, Wanted, narrow};
use crate::budget::{Budget, Lease};
use crate::model::{Direction, Stop, StopKind};

/// Nanoseconds past which no order is searched for. It is fixed because the order decides what a seed gives.
const AFFORDABLE: f64 = 1e11;

/// The routes of a batch are found together, and take about this many bytes.
const BATCH_BYTES: u64 = 32 << 20;

/// Draws the routes of a question. What a seed gives depends neither on the limits nor on the size of the batches.
pub(crate) struct Sampler {
    question: Question,
    method: Method,
    random: Pcg64,
    /// Only the first batch reports progress: after it the routes themselves show it.
    first_batch: bool,
}

enum Method {
    Walks(Diagram),
    Blocks(Box<Chain>, Vec<Stage>),
}

/// One block of the chain.
struct Stage {
    plan: narrow::Plan,
    diagram: Diagram,
    /// Where lengths matter: the counts through this block and all before it.
    so_far: Option<(Counts, Lease)>,
}

/// The share of the work that is done once the diagrams are made.
const PREPARED: f64 = 0.75;

impl Sampler {
    /// `None` if there is no such route.
    pub fn new(question: Question, seed: u64, budget: &Budget) -> Result<Option<Self>, Stop> {
        let method = Method::choose(&question, Meter::new(budget).part(0.0, PREPARED, 1.0))?;
        let has_routes = match &method {
            Method::Walks(diagram) => !diagram.counts.is_empty(),
            Method::Blocks(_, stages) => {
                stages.last().and_then(|stage| stage.so_far.as_ref()).is_none_or(|(counts, _)| !counts.is_empty())
            }
        };
        Ok(has_routes.then(|| Self { question, method, random: Pcg64::seed_from_u64(seed), first_batch: true }))
    }

    /// The moves of the next routes: at least one, and at most `number`.
    pub fn draw(&mut self, number: u64, budget: &Budget) -> Result<(Vec<Vec<Direction>>, Lease), Stop> {
        let graph = &self.question.graph;
        let route_bytes = 256 + 8 * graph.cells() as u64;
        let number = number.min(BATCH_BYTES.min(budget.free_memory() / 8) / route_bytes).max(1);
        let memory = budget.reserve(number * route_bytes)?;
        let meter = match std::mem::take(&mut self.first_batch) {
            true => Meter::new(budget).part(PREPARED, 1.0 - PREPARED, 1.0),
            false => Meter::silent(budget),
        };
        let mut randoms: Vec<Pcg64> = (0..number).map(|_| Pcg64::from_rng(&mut self.random)).collect();
        let (chain, stages) = match &self.method {
            Method::Blocks(chain, stages) => (chain, stages),
            Method::Walks(diagram) => {
                let paths =
                    diagram.paths(randoms.iter_mut().map(|random| (0, below(&diagram.counts[&0], random))), meter)?;
                let moves = |sides: Vec<u8>| sides.into_iter().map(|side| Direction::ALL[usize::from(side)]).collect();
                return Ok((paths.into_iter().map(moves).collect(), memory));
            }
        };

        let steps = if let Lengths::Only(steps) = self.question.lengths { steps } else { 0 };
        let (mut routes, mut steps_left) = (vec![chain.bridges.clone(); randoms.len()], vec![steps; randoms.len()]);
        for (index, (stage, block)) in stages.iter().zip(&chain.blocks).enumerate().rev() {
            let before = index.checked_sub(1).and_then(|index| stages[index].so_far.as_ref());
            let before = before.map_or(&chain.first_counts, |(counts, _)| counts);
            let numbers = randoms.iter_mut().zip(&mut steps_left).map(|(random, left)| {
                let length = stage.length(before, *left, random);
                *left -= length;
                (length, below(&stage.diagram.counts[&length], random))
            });
            let meter = meter.part((stages.len() - 1 - index) as f64, 1.0, stages.len() as f64);
            for (route, choices) in routes.iter_mut().zip(stage.diagram.paths(numbers, meter)?) {
                route.extend(stage.plan.edges(&choices).map(|edge| block.part.edges[edge as usize]));
            }
        }
        let moves = |edges| budget.check().map(|()| chain.corridors.edge_set(graph, edges).moves(graph).collect());
        Ok((routes.into_iter().map(moves).collect::<Result<_, _>>()?, memory))
    }
}

impl Stage {
    /// The steps through this block, out of those `left` for it and the blocks `before` it. A length is as likely as
    /// the number of routes that have it.
    fn length(&self, before: &Counts, left: u64, random: &mut Pcg64) -> u64 {
        let Some((so_far, _)) = &self.so_far else { return 0 };
        let mut number = below(&so_far[&left], random);
        for (&length, own) in self.diagram.counts.range(..=left) {
            let routes = before.get(&(left - length)).map_or(BigUint::ZERO, |before| before * own);
            if number < routes {
                return length;
            }
            number -= routes;
        }
        unreachable!("the routes of the lengths add up to those so far")
    }
}

impl Method {
    /// The choice must not depend on the limits: they may only stop it.
    fn choose(question: &Question, meter: Meter) -> Result<Self, Stop> {
        let budget = meter.budget;
        let (steps, walk_cost) = question.by_walks().unwrap_or((0, Cost::ENDLESS));
        let walk = |allowance| {
            Diagram::new(Walks::new(&question.graph, steps, allowance, budget)?, steps as usize, &Wanted::ALL, meter)
        };
        if question.is_quick(walk_cost) {
            return walk(f64::INFINITY).map(Self::Walks);
        }

        let chain = Chain::new(question, None, budget)?;
        let plans =
            chain.blocks.iter().map(|block| chain.narrow_plan(block, walk_cost.nanoseconds.min(AFFORDABLE), budget));
        let plans = plans.collect::<Result<Vec<_>, _>>()?;
        let (memory, bytes) = (budget.free_memory(), plans.iter().map(|plan| plan.bytes_to_draw).sum());
        let nanoseconds = plans.iter().map(|plan| plan.cost.nanoseconds).sum();
        let cost = Cost { nanoseconds, bytes, least_bytes: bytes / narrow::DOUBT };
        let walk_cost = Cost::new(walk_cost.nanoseconds, walk_cost.nanoseconds * Walks::BYTES_KEPT_PER_NANOSECOND);
        let prefers_walks = walk_cost.nanoseconds < cost.nanoseconds;
        let cheaper = if prefers_walks { walk_cost } else { cost };
        let fits = cheaper.fits(memory);
        if prefers_walks && fits {
            return walk(f64::INFINITY).map(Self::Walks);
        }
        if steps > 0 && (prefers_walks || cost.nanoseconds > 10.0 * A_TRY) {
            match walk(A_TRY) {
                Err(stop) if stop == Walks::gave_up() || !fits && stop.kind() == StopKind::Memory => {}
                outcome => return outcome.map(Self::Walks),
            }
        }
        if !fits {
            return Err(cheaper.declined());
        }

        let (mut stages, mut done) = (Vec::<Stage>::new(), 0.0);
        for (block, plan) in chain.blocks.iter().zip(plans) {
            let (layers, nodes) = (plan.layers(&block.wanted, f64::INFINITY, budget)?, block.part.network.nodes());
            let diagram =
                Diagram::new(layers, nodes, &block.wanted, meter.part(done, plan.cost.nanoseconds, cost.nanoseconds))
                    .map_err(|stop| cost.explain(stop, memory))?;
            done += plan.cost.nanoseconds;
            let before =
                stages.last().and_then(|stage| stage.so_far.as_ref()).map_or(&chain.first_counts, |(counts, _)| counts);
            let so_far = (steps > 0).then(|| block.extend(before, &diagram.counts, budget)).transpose()?;
            stages.push(Stage { plan, diagram, so_far });
        }
        Ok(Self::Blocks(Box::new(chain), stages))
    }
}

/// A uniform number below `bound`, which is not zero.
fn below(bound: &BigUint, random: &mut Pcg64) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..digits).map(|_| random.next_u32()).collect()) >> (32 * digits - bound.bits());
        if number < *bound {
            return number;
        }
    }
}
