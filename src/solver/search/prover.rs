//! Combines the engines that are complete, block by block, on what is left of the maze after all reductions.

use super::Study;
use crate::budget::{Budget, Halt, Lease, if_affordable};
use crate::engine::branch::Brancher;
use crate::engine::frontier::{self, Order, Plan, Table};
use crate::engine::grow::Incumbent;
use crate::engine::kernel::Kernel;
use crate::graph::{EdgeSet, LengthSet, Part};
use crate::model::Stop;

/// A sweep that is made decides its block, so it may take this many times the effort of a round.
const SWEEP_BONUS: f64 = 4.0;

pub(super) struct Prover<'a> {
    study: &'a Study,
    core: Kernel,
    blocks: Vec<Block>,
    _memory: Lease,
}

struct Block {
    part: Part,
    order: Option<Order>,
    /// The effort that the order was searched with.
    searched_with: u64,
    /// The longest route known, with each edge at its longest.
    best: Incumbent,
    bound: u32,
    brancher: Option<Brancher>,
    /// The lengths that a route has, up to the `most` that this prover is asked about.
    lengths: Option<LengthSet>,
}

impl<'a> Prover<'a> {
    /// Roughly the effort that making one takes.
    pub fn price(study: &Study) -> u64 {
        let nodes = study.corridors.network.nodes() as u64;
        nodes * (nodes / 16).min(1000)
    }

    pub fn new(study: &'a Study, route: &EdgeSet, budget: &Budget) -> Result<Self, Stop> {
        let core = Kernel::of(&study.corridors, &study.chain, &study.faces, budget)?;
        let memory = budget.reserve((2 * Plan::BYTES_PER_NODE) * core.network.nodes() as u64)?;
        let used = core.fold(|corridor| study.corridors.corridors[corridor].is_on(route));
        let most: Vec<u32> = core.lengths().iter().map(|lengths| lengths.most()).collect();
        let block = |part: Part| {
            let best =
                Incumbent::new(part.network.clone(), part.pick(&most), |edge| used[part.edges[edge] as usize], budget)?;
            let bound = best.edge_steps().iter().sum();
            Ok(Block { part, order: None, searched_with: 0, best, bound, brancher: None, lengths: None })
        };
        let blocks = core.network.blocks(budget)?.into_iter().map(block).collect::<Result<_, Stop>>()?;
        Ok(Self { study, core, blocks, _memory: memory })
    }

    /// No route has more steps.
    pub fn bound(&self) -> u32 {
        self.blocks.iter().map(|block| block.bound).sum()
    }

    /// Whether every block's best route is proven longest.
    pub fn is_at_top(&self) -> bool {
        self.blocks.iter().all(|block| block.best.steps() == block.bound)
    }

    /// Takes from the route each block in which it is better than the best known.
    pub fn learn(&mut self, route: &EdgeSet) {
        let used = self.core.fold(|corridor| self.study.corridors.corridors[corridor].is_on(route));
        for Block { part, best, .. } in &mut self.blocks {
            let edges = (0..part.edges.len() as u32).filter(|&edge| used[part.edges[edge as usize] as usize]);
            if edges.clone().map(|edge| best.edge_steps()[edge as usize]).sum::<u32>() > best.steps() {
                best.choose(edges);
            }
        }
    }

    /// The best route of every block, joined up, if that has more than `steps` steps.
    pub fn route_longer_than(&self, steps: u32, budget: &Budget) -> Result<Option<EdgeSet>, Stop> {
        if self.blocks.iter().map(|block| block.best.steps()).sum::<u32>() <= steps {
            return Ok(None);
        }
        let edges = self.blocks.iter().flat_map(|Block { part, best, .. }| {
            best.edges().map(|edge| (part.edges[edge as usize], best.edge_steps()[edge as usize]))
        });
        self.edge_set(edges, budget).map(Some)
    }

    fn edge_set(&self, edges: impl IntoIterator<Item = (u32, u32)>, budget: &Budget) -> Result<EdgeSet, Stop> {
        Ok(self.study.corridors.edge_set(&self.study.graph, self.core.unfold(edges, budget)?))
    }

    /// Narrows the gap between the best route and the bound: by a sweep where one is affordable, else by branch and cut.
    pub fn climb(&mut self, effort: u64, may_branch: bool, budget: &Budget) -> Result<(), Stop> {
        for block in self.blocks.iter_mut().filter(|block| block.best.steps() < block.bound) {
            let steps = block.best.edge_steps().to_vec();
            if let Some(Some((most, edges))) =
                block.sweep(effort, budget, |plan, arcs| frontier::longest(plan, &steps, arcs, budget))?
            {
                block.best.choose(edges);
                (block.bound, block.brancher) = (most, None);
            } else if may_branch && if_affordable(block.branch(self.study.stride, effort, budget))?.is_none() {
                block.brancher = None;
            }
        }
        Ok(())
    }

    /// All lengths up to `most` that have a route, if every block can be swept. `most` must be the same at each call.
    pub fn lengths(&mut self, most: u32, effort: u64, budget: &Budget) -> Result<Option<LengthSet>, Stop> {
        let sets = self.core.lengths();
        for block in self.blocks.iter_mut().filter(|block| block.lengths.is_none()) {
            let sets = block.part.pick(&sets);
            // An arc costs more with a set on it than with a number.
            let effort = effort / (2 + u64::from(most.min(block.bound)) / 1024);
            block.lengths =
                block.sweep(effort, budget, |plan, arcs| frontier::lengths(plan, &sets, most, arcs, budget))?;
        }
        Ok(self.sums(budget)?.and_then(|(mut sums, _)| sums.pop()))
    }

    /// The lengths of the ways from the start to each gate.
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
    pub fn route_of(&self, mut steps: u32, budget: &Budget) -> Result<EdgeSet, Stop> {
        let ((sums, _memory), sets) = (self.sums(budget)?.expect("every block is swept"), self.core.lengths());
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
        self.edge_set(edges, budget)
    }
}

impl Block {
    /// Runs `sweep` with an allowance of arcs, if an order can be found that makes it affordable and it fits in memory.
    fn sweep<T>(
        &mut self,
        effort: u64,
        budget: &Budget,
        sweep: impl FnOnce(&Plan, &mut u64) -> Result<T, Halt>,
    ) -> Result<Option<T>, Stop> {
        let affordable = SWEEP_BONUS * effort as f64;
        if self.searched_with * 3 < effort && self.order.as_ref().is_none_or(|order| order.cost > affordable) {
            let found = if_affordable(Order::search(&self.part.network, effort as f64, budget))?;
            self.order = self.order.take().into_iter().chain(found).min_by(|a, b| a.cost.total_cmp(&b.cost));
            self.searched_with = effort;
        }
        let Some(order) = self.order.as_mut().filter(|order| order.cost <= affordable) else { return Ok(None) };
        let swept =
            if_affordable(sweep(&Plan::new(&self.part.network, &order.nodes), &mut ((3.0 * affordable) as u64)))?;
        if swept.is_none() {
            order.cost = 6.0 * affordable;
        }
        Ok(swept)
    }

    fn branch(&mut self, stride: u32, effort: u64, budget: &Budget) -> Result<(), Stop> {
        let brancher = match &mut self.brancher {
            Some(brancher) => brancher,
            none => none.insert(Brancher::new(&self.best, stride, budget)?),
        };
        let outcome = brancher.run(&mut self.best, effort, budget);
        self.bound = self.bound.min(brancher.bound(&self.best));
        outcome
    }
}
