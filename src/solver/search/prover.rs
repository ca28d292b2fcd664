//! Combines the engines that are complete, block by block, on what is left of the maze after all reductions.

use super::presolve::Presolve;
use crate::budget::{Budget, Halt, Lease, if_affordable};
use crate::engine::frontier::{self, Order, Plan, Table};
use crate::engine::kernel::Kernel;
use crate::graph::{EdgeSet, LengthSet, Part, Weighted};
use crate::model::Stop;
use crate::solver::optimise::Optimiser;

/// A sweep that is made decides its block, so it may take this many times the effort of a round.
const SWEEP_BONUS: f64 = 4.0;

/// The ticks of the optimiser in the time of one arc.
const TICKS_PER_ARC: u64 = 25;

pub(super) struct Prover<'a> {
    presolve: &'a Presolve,
    kernel: Kernel,
    blocks: Vec<Block>,
    _memory: Lease,
}

struct Block {
    part: Part,
    order: Option<Order>,
    /// The effort that the order was searched with.
    searched_with: u64,
    /// The most steps of each edge.
    weights: Vec<u32>,
    /// The edges of the longest route known, and its steps.
    best: Vec<u32>,
    steps: u32,
    bound: u32,
    optimiser: Option<Box<Optimiser>>,
    is_too_large_to_optimise: bool,
    /// The lengths that a route has, up to the `most` that this prover is asked about.
    lengths: Option<LengthSet>,
}

impl<'a> Prover<'a> {
    /// `route` is any route.
    pub fn new(presolve: &'a Presolve, route: &EdgeSet, budget: &Budget) -> Result<Self, Stop> {
        let kernel = Kernel::of(&presolve.corridors, &presolve.chain, &presolve.faces, budget)?;
        let memory = budget.reserve((2 * Plan::BYTES_PER_NODE) * kernel.network.nodes() as u64)?;
        let most: Vec<u32> = kernel.lengths().iter().map(|lengths| lengths.most()).collect();
        let block = |part: Part| {
            let weights = part.pick(&most);
            Block {
                bound: weights.iter().sum(),
                part,
                order: None,
                searched_with: 0,
                weights,
                best: Vec::new(),
                steps: 0,
                optimiser: None,
                is_too_large_to_optimise: false,
                lengths: None,
            }
        };
        let blocks = kernel.network.blocks(budget)?.into_iter().map(block).collect();
        let mut prover = Self { presolve, kernel, blocks, _memory: memory };
        prover.learn(route);
        Ok(prover)
    }

    /// No route has more steps.
    pub fn bound(&self) -> u32 {
        self.blocks.iter().map(|block| block.bound).sum()
    }

    fn steps(&self) -> u32 {
        self.blocks.iter().map(|block| block.steps).sum()
    }

    /// Whether every block with a gap has room for an optimiser.
    pub fn fits_in_memory(&self) -> bool {
        self.blocks.iter().all(|block| block.steps == block.bound || !block.is_too_large_to_optimise)
    }

    /// If the route is longer than its own, takes from it each block in which it is better.
    pub fn learn(&mut self, route: &EdgeSet) {
        if route.steps > self.steps() {
            let used = self.kernel.fold(|corridor| self.presolve.corridors.corridors[corridor].is_on(route));
            for block in &mut self.blocks {
                block.offer(
                    (0..)
                        .zip(&block.part.edges)
                        .filter(|(_, edge)| used[**edge as usize])
                        .map(|(edge, _)| edge)
                        .collect(),
                );
            }
        }
    }

    /// The best route of every block, joined up, if that has more than `steps` steps.
    pub fn route_longer_than(&mut self, steps: u32, budget: &Budget) -> Result<Option<EdgeSet>, Stop> {
        if self.steps() <= steps {
            return Ok(None);
        }
        let edges = self.blocks.iter().flat_map(|Block { part, best, weights, .. }| {
            best.iter().map(|&edge| (part.edges[edge as usize], weights[edge as usize]))
        });
        let corridors = self.kernel.unfold(edges, budget)?;
        Ok(Some(self.presolve.corridors.edge_set(&self.presolve.graph, corridors)))
    }

    /// Narrows the gap in each block: by a sweep if one is affordable, else by a round of cutting planes. Only routes of
    /// at least `cutoff` steps matter. Returns false once the `effort` is spent.
    pub fn advance(&mut self, cutoff: u32, effort: u64, budget: &Budget) -> Result<bool, Stop> {
        let (total, mut has_worked) = (self.bound(), false);
        for block in self.blocks.iter_mut().filter(|block| block.steps < block.bound) {
            match block.sweep(effort, budget, |plan, weights, arcs| frontier::longest(plan, weights, arcs, budget))? {
                Some(longest) => {
                    let (most, edges) = longest.expect("the block has a route");
                    block.offer(edges);
                    block.lower_bound(most);
                }
                None => {
                    let cutoff = cutoff.saturating_sub(total - block.bound);
                    has_worked |= block.optimise(self.presolve.stride, cutoff, effort, budget)?;
                }
            }
        }
        Ok(has_worked)
    }

    /// All lengths up to `most` that have a route, if every block can be swept. `most` must be the same at each call.
    pub fn lengths(&mut self, most: u32, effort: u64, budget: &Budget) -> Result<Option<LengthSet>, Stop> {
        let sets = self.kernel.lengths();
        for block in self.blocks.iter_mut().filter(|block| block.lengths.is_none()) {
            let sets = block.part.pick(&sets);
            // An arc costs more with a set on it than with a number.
            let effort = effort / (2 + u64::from(most.min(block.bound)) / 1024);
            block.lengths =
                block.sweep(effort, budget, |plan, _, arcs| frontier::lengths(plan, &sets, most, arcs, budget))?;
        }
        Ok(self.sums(budget)?.and_then(|(mut sums, _)| sums.pop()))
    }

    /// The lengths of the ways from the start to each cut vertex.
    fn sums(&self, budget: &Budget) -> Result<Option<(Vec<LengthSet>, Lease)>, Stop> {
        let Some(sets) = self.blocks.iter().map(|block| block.lengths.as_ref()).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let spread: u64 = sets.iter().map(|set| u64::from(set.most() - set.least())).sum();
        let (mut sums, memory) = (vec![LengthSet::single(0)], budget.reserve(spread / 16 * sets.len() as u64)?);
        for set in sets {
            budget.check()?;
            sums.push(sums[sums.len() - 1].plus(set));
        }
        Ok(Some((sums, memory)))
    }

    /// A route with one of the [`lengths`](Self::lengths).
    pub fn route_of(&mut self, mut steps: u32, budget: &Budget) -> Result<EdgeSet, Stop> {
        let ((sums, _memory), sets) = (self.sums(budget)?.expect("every block is swept"), self.kernel.lengths());
        let mut edges = Vec::new();
        for (block, before) in self.blocks.iter().zip(&sums).rev() {
            let (Some(lengths), Some(order)) = (&block.lengths, &block.order) else {
                unreachable!("every block is swept")
            };
            let (share, sets) = (lengths.share(before, steps), block.part.pick(&sets));
            let plan = Plan::new(&block.part.network, &order.nodes);
            let route = Table::new(&plan, &sets, share, &mut { u64::MAX }, budget)
                .map_err(Halt::into_stop)?
                .route(share, budget)?;
            let route = route.expect("the block has a route of each of its lengths");
            edges.extend(route.into_iter().map(|(edge, steps)| (block.part.edges[edge as usize], steps)));
            steps -= share;
        }
        Ok(self.presolve.corridors.edge_set(&self.presolve.graph, self.kernel.unfold(edges, budget)?))
    }
}

impl Block {
    /// Runs `sweep` with an allowance of arcs, if an order can be found that makes it affordable and it fits in memory.
    fn sweep<T>(
        &mut self,
        effort: u64,
        budget: &Budget,
        sweep: impl FnOnce(&Plan, &[u32], &mut u64) -> Result<T, Halt>,
    ) -> Result<Option<T>, Stop> {
        let affordable = SWEEP_BONUS * effort as f64;
        if self.searched_with * 3 < effort && self.order.as_ref().is_none_or(|order| order.cost > affordable) {
            let found = if_affordable(Order::search(&self.part.network, effort as f64, budget))?;
            self.order = self.order.take().into_iter().chain(found).min_by(|a, b| a.cost.total_cmp(&b.cost));
            self.searched_with = effort;
        }
        let Some(order) = self.order.as_mut().filter(|order| order.cost <= affordable) else { return Ok(None) };
        let swept = if_affordable(sweep(
            &Plan::new(&self.part.network, &order.nodes),
            &self.weights,
            &mut ((3.0 * affordable) as u64),
        ))?;
        if swept.is_none() {
            order.cost = 6.0 * affordable;
        }
        Ok(swept)
    }

    /// Takes the route over those edges if it is the longest yet.
    fn offer(&mut self, edges: Vec<u32>) {
        let steps = edges.iter().map(|&edge| self.weights[edge as usize]).sum();
        if steps > self.steps {
            (self.best, self.steps) = (edges, steps);
            self.lower_bound(self.bound);
        }
    }

    fn lower_bound(&mut self, bound: u32) {
        self.bound = self.bound.min(bound);
        assert!(self.steps <= self.bound, "bug in mazewalk: the bound {bound} of a block is below a route");
        self.optimiser.take_if(|_| self.steps == self.bound);
    }

    /// One round of the optimiser, unless that has had its share of the `effort`. Returns whether there was one.
    fn optimise(&mut self, stride: u32, cutoff: u32, effort: u64, budget: &Budget) -> Result<bool, Stop> {
        let is_ahead =
            |optimiser: &Optimiser| optimiser.ticks() / TICKS_PER_ARC >= 2 * effort || optimiser.is_done(cutoff);
        if self.is_too_large_to_optimise || self.optimiser.as_deref().is_some_and(is_ahead) {
            return Ok(false);
        }
        let new = || Optimiser::new(Weighted::closing(&self.part.network, &self.weights), stride, budget).map(Box::new);
        let Some(mut optimiser) = if_affordable(self.optimiser.take().map_or_else(new, Ok))? else {
            self.is_too_large_to_optimise = true;
            return Ok(false);
        };
        let closing_edge = self.weights.len() as u32;
        if optimiser.best().is_none_or(|best| best.weight() < self.steps) {
            optimiser.offer(self.best.iter().copied().chain([closing_edge]));
        }
        let outcome = if_affordable(optimiser.advance(cutoff, budget));
        let (best, bound) = optimiser.best().zip(optimiser.upper_bound()).expect("the optimiser has a cycle");
        self.offer(best.edges().filter(|&edge| edge != closing_edge).collect());
        self.is_too_large_to_optimise = outcome == Ok(None);
        self.optimiser = Some(optimiser).filter(|_| !self.is_too_large_to_optimise);
        self.lower_bound(bound);
        outcome.map(|_| true)
    }
}
