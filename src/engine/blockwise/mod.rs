//! The complete engines, block by block, on what is left of the instance after all reductions.

mod block;
mod kernel;

use std::time::Duration;

use self::block::Block;
use self::kernel::Kernel;
use super::ledger::Aim;
use super::turn::{Engine, Turn};
use crate::budget::{Budget, Halt, Lease, Limits, if_affordable};
use crate::graph::{Blocks, LengthSet, Subgraph, Window};
use crate::model::{Proof, Stop, StopKind};
use crate::presolve::Corridors;

/// After a stop, the best route may take this long to be unfolded.
const GRACE: Duration = Duration::from_millis(200);

/// Most puzzles are solved within these.
const ROUNDS_LEFT_TO_CLAUSE_LEARNING: u32 = 3;

/// The engine. Where an end is free, the heaviest route lies in a smaller graph than the others do.
#[derive(Default)]
pub(crate) struct Blockwise {
    reductions: [Option<Reduction>; 2],
    is_too_large: bool,
}

/// The kernel as blocks in series. Without two fixed ends, or with timed cells, it is all one.
struct Reduction {
    corridors: Corridors,
    kernel: Kernel,
    blocks: Vec<Block>,
    /// The weight of the ledger's route that the blocks have been told of, and of theirs that it has been.
    learnt: Option<u64>,
    offered: i64,
    _memory: Lease,
}

impl Engine for Blockwise {
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let instance = turn.instance();
        if instance.is_puzzle() && turn.round < ROUNDS_LEFT_TO_CLAUSE_LEARNING && turn.aim != Aim::Every {
            return Err(Halt::GaveUp);
        }
        // A sweep for all lengths keeps the conditions. It is worth waiting for only once local search has had a turn.
        let has_waited = turn.round > 0 || turn.aim == Aim::Every;
        let wants_lengths =
            instance.weights.are_steps() && has_waited && (instance.has_conditions() || !turn.needs_heavier());
        if wants_lengths {
            self.reduction(turn, false)?.sweep_lengths(turn)?;
        } else if turn.aim == Aim::Lightest && !instance.weights.are_steps() {
            self.reduction(turn, false)?.sweep_lightest(turn)?;
        }
        if turn.needs_heavier() {
            let is_smaller = instance.free_ends() > 0 && !instance.has_conditions() && !instance.has_chosen_ends();
            self.reduction(turn, is_smaller)?.close_gap(turn)?;
        }
        Ok(())
    }
}

impl Blockwise {
    fn reduction(&mut self, turn: &Turn, is_for_heaviest: bool) -> Result<&mut Reduction, Halt> {
        let slot = &mut self.reductions[usize::from(is_for_heaviest)];
        if slot.is_none() && !self.is_too_large {
            *slot = if_affordable(Reduction::new(turn, is_for_heaviest))?;
            self.is_too_large = slot.is_none();
        }
        let reduction = slot.as_mut().ok_or(Stop::new(StopKind::Memory))?;
        reduction.corridors.scale.map(|_| reduction).ok_or(Halt::GaveUp)
    }
}

impl Reduction {
    fn new(turn: &Turn, is_for_heaviest: bool) -> Result<Self, Stop> {
        let (instance, budget) = (turn.instance(), turn.budget);
        let corridors = if is_for_heaviest { Corridors::for_heaviest } else { Corridors::of }(instance, budget)?;
        let kernel = Kernel::of(turn.presolved, &corridors, budget)?;
        let (graph, mut subgraphs) = (&kernel.graph, Vec::new());
        let memory = budget.reserve(40 * graph.elements() as u64)?;
        let mut chain = Blocks::new(graph.nodes(), budget)?;
        let is_series = instance.has_fixed_ends() && instance.timed.is_empty() && !instance.is_directed();
        if is_series && chain.find_chain(graph.ends, |node| graph.cells_beside(node), budget)? {
            let mut edges = vec![Vec::new(); chain.cut_vertices.len() - 1];
            (0..).zip(&graph.edges).for_each(|(edge, &[a, b])| edges[chain.between(a, b) as usize].push(edge));
            for (edges, &gates) in edges.into_iter().zip(chain.cut_vertices.array_windows()) {
                budget.check()?;
                subgraphs.push(
                    graph.subgraph(edges, gates, |edge| (graph.edges[edge as usize], graph.weights[edge as usize])),
                );
            }
        } else {
            subgraphs.push(Subgraph { graph: graph.clone(), edges: (0..graph.edges.len() as u32).collect() });
        }
        let stride = match corridors.scale {
            _ if instance.weights.are_steps() && instance.has_fixed_ends() => turn.ledger.stride as u32,
            Some((2, _)) => 2,
            _ => 1 + u32::from(instance.lattice.is_two_coloured()),
        };
        let is_symmetric =
            !instance.has_chosen_ends() && !matches!(instance.weights.measure, crate::instance::Measure::Cost { .. });
        let blocks = subgraphs.into_iter().map(|subgraph| Block::new(subgraph, stride, is_symmetric)).collect();
        Ok(Self { corridors, kernel, blocks, learnt: None, offered: -1, _memory: memory })
    }

    /// The cells of the route that takes, in each block, those edges in those lengths.
    fn unfold(&self, turn: &Turn, edges: Vec<(u32, u32)>, budget: &Budget) -> Result<Vec<u32>, Stop> {
        Ok(self.corridors.route(turn.instance(), self.kernel.unfold(edges, budget)?))
    }

    /// Brings the heaviest route and the bound together, until the effort is spent.
    fn close_gap(&mut self, turn: &mut Turn) -> Result<(), Stop> {
        let (instance, budget) = (turn.instance(), turn.budget);
        // Where their routes may be none of the maze, cutting planes give only a bound.
        let effort = turn.effort / if instance.is_puzzle() { 8 } else { 1 };
        while turn.needs_heavier() {
            self.learn(turn);
            let (cutoff, total) = (self.corridors.scaled(turn.wanted().least), self.bound());
            let may_sweep = !instance.has_conditions() || !instance.weights.are_steps();
            let advanced = self.blocks.iter_mut().try_fold(false, |has_worked, block| {
                let cutoff = (cutoff - (total - block.bound)).clamp(0, 1 << 30) as u32;
                Ok(block.advance(cutoff, may_sweep, effort, budget)? | has_worked)
            });
            if let Err(stop) = advanced.and(self.report(turn, budget)) {
                // What cannot be unfolded in that time is lost, but the stop is reported either way.
                _ = self.report(turn, &Limits { time: Some(GRACE), ..Limits::default() }.start());
                return Err(stop);
            }
            if advanced == Ok(false) {
                break;
            }
        }
        let is_starved = turn.needs_heavier() && self.blocks.iter().any(Block::is_starved);
        if is_starved { Err(Stop::new(StopKind::Memory)) } else { Ok(()) }
    }

    /// No route weighs more in the kernel. It is negative if there is none.
    fn bound(&self) -> i64 {
        self.blocks.iter().map(|block| (block.bound >= 0).then_some(block.bound)).sum::<Option<i64>>().unwrap_or(-1)
    }

    /// Takes from the ledger's heaviest route each block in which that is better.
    fn learn(&mut self, turn: &Turn) {
        let is_news = |weight| Some(weight) > self.learnt && self.corridors.scaled(weight) > self.offered;
        let Some(route) = turn.ledger.heaviest().filter(|route| is_news(route.weight)) else { return };
        self.learnt = Some(route.weight);
        let Some(used) = self.corridors.edges_of(turn.instance(), &route.cells) else { return };
        let used = self.kernel.fold(&used);
        for block in &mut self.blocks {
            block
                .offer((0..).zip(block.subgraph.pick(&used)).filter(|&(_, used)| used).map(|(edge, _)| edge).collect());
        }
    }

    /// Enters the bound, and the best routes of the blocks joined up.
    fn report(&mut self, turn: &mut Turn, budget: &Budget) -> Result<(), Stop> {
        let beyond = if self.bound() < 0 { 0 } else { self.corridors.beyond(self.bound()) };
        let bound = beyond.saturating_sub(1);
        let bound = bound - (bound.saturating_sub(turn.ledger.possible().least)) % turn.ledger.stride;
        turn.ledger.refute(Window::from(beyond), Proof::Searched { bound });
        turn.report();
        let weight = self.blocks.iter().map(|block| Some(block.best.as_ref()?.0)).sum::<Option<i64>>();
        let known = turn.ledger.heaviest().map_or(-1, |route| self.corridors.scaled(route.weight));
        if let Some(weight) = weight.filter(|&weight| weight > known && weight != self.offered) {
            let edges =
                self.blocks.iter().flat_map(|block| block.at_most(&block.best.as_ref().expect("each has one").1));
            if let Some(route) = if_affordable(self.unfold(turn, edges.collect(), budget))? {
                self.offered = weight;
                turn.propose(route);
            }
        }
        Ok(())
    }

    /// The lightest route, if every block can be swept.
    fn sweep_lightest(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let mut edges = Vec::new();
        for block in &mut self.blocks {
            let Some(own) = block.lightest(turn.effort, turn.budget)? else {
                turn.ledger.refute(Window::ALL, Proof::NoRoute);
                return Ok(());
            };
            edges.extend(block.at_most(&own));
        }
        let route = self.unfold(turn, edges, turn.budget)?;
        turn.ledger.refute(Window::below(turn.instance().weight_of(&route)), Proof::NoRoute);
        turn.propose(route);
        Ok(())
    }

    /// Decides every length up to the greatest that is wanted, if every block can be swept.
    fn sweep_lengths(&mut self, turn: &mut Turn) -> Result<(), Stop> {
        let (budget, most) = (turn.budget, turn.wanted().most);
        let (is_kept, mut is_swept) = (turn.instance().has_conditions(), true);
        // With conditions no other engine is as sure, unless they make a puzzle.
        let effort = turn.effort * if is_kept && turn.instance().is_sparse() { 4 } else { 1 };
        let effort = effort / if is_kept && !turn.instance().is_sparse() { 2 } else { 1 };
        for block in &mut self.blocks {
            is_swept &=
                if_affordable(block.sweep_lengths(&self.kernel, most as u32, is_kept, effort, budget))?.is_some();
        }
        let Some(sets) =
            self.blocks.iter().map(|block| block.lengths.as_ref().filter(|_| is_swept)).collect::<Option<Vec<_>>>()
        else {
            return Ok(());
        };
        // The lengths of the ways from the start to each cut vertex.
        let spread: u64 = sets.iter().map(|set| u64::from(set.most() - set.least())).sum();
        let (mut sums, _memory) = (vec![LengthSet::single(0)], budget.reserve(spread / 16 * sets.len() as u64)?);
        for set in &sets {
            budget.check()?;
            sums.push(sums[sums.len() - 1].plus(set));
        }
        let (all, mut next) = (sums.pop().expect("there is a block"), 0);
        for steps in all.iter().map(u64::from).take_while(|&steps| steps <= most) {
            turn.ledger.refute(Window::from(next).within(Window::below(steps)), Proof::NoRoute);
            turn.ledger.note(steps);
            next = steps + 1;
        }
        turn.ledger.refute(Window { least: next, most }, Proof::Searched { bound: next.saturating_sub(1) });

        let wanted = turn.wanted();
        if !wanted.is_empty() {
            let (mut steps, mut edges) =
                (if turn.aim == Aim::Heaviest { wanted.most } else { wanted.least } as u32, Vec::new());
            for ((block, own), before) in self.blocks.iter().zip(sets).zip(&sums).rev() {
                let share = own.share(before, steps);
                edges.extend(block.route_of(share, budget)?);
                steps -= share;
            }
            let route = self.unfold(turn, edges, budget)?;
            turn.offer(route);
        }
        Ok(())
    }
}
