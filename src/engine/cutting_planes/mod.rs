//! The heaviest cycle of a weighted graph, by cutting planes.
//!
//! The [dual side](dual) lowers the bound round by round. Meanwhile the [primal side](primal) takes a turn, and makes
//! cycles from the point that it was given at the start. Now and then clause learning searches the whole graph, with a
//! fixed share of all the work so far, which makes the method complete.
//!
//! Work is counted in *ticks* of about a nanosecond, not read from a clock, so the course is the same on any machine.

mod dual;
mod guide;
mod open_floor;
mod primal;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use self::dual::Dual;
use self::guide::Guide;
pub(crate) use self::open_floor::OpenFloor;
use self::primal::Primal;
use crate::budget::{Budget, Lease};
use crate::engine::neighbourhood::Repair;
use crate::graph::{Cover, Graph, Inequality, Losses, NONE};
use crate::model::Stop;

/// An earlier point is slow to round, and gives many loops. On a huge graph a fair route soon is worth that.
const ROUNDS_BEFORE_ROUNDING: u32 = 4;

/// The search of the whole seldom ends on a large graph. Its share is divided by one more for this many elements, up to 8.
const ELEMENTS_SEARCHED_WELL: u64 = 1500;

pub(crate) struct CuttingPlanes {
    graph: Graph,
    /// The weights of any two cycles differ by a multiple of this.
    stride: u32,
    /// No cycle weighs less. Where nothing is required, it tells a cycle from no edges at all.
    least: u32,
    dual: Dual,
    /// The heaviest cycle known; until there is one, the last cover that could not be joined.
    best: Cover,
    /// No cycle weighs more.
    bound: i64,
    /// The work done in all, on the primal side, and in searches of the whole.
    pub ticks: u64,
    primal_ticks: u64,
    search_ticks: u64,
    /// The turns of the primal side, and how many in a row have gained nothing.
    turns: [u32; 2],
    random: Pcg64Mcg,
    /// Under a ceiling: whether a search has found a cycle.
    has_cycle: bool,
    _memory: Lease,
}

impl CuttingPlanes {
    pub fn new(graph: Graph, stride: u32, budget: &Budget) -> Result<Self, Stop> {
        let bytes = Graph::BYTES_PER_ELEMENT + 4 * Cover::BYTES_PER_ELEMENT + 48;
        let memory = budget.reserve(bytes * graph.elements() as u64)?;
        let dual = Dual::new(&graph, budget)?;
        Ok(Self {
            best: Cover::new(&graph, vec![false; graph.edges.len()]),
            bound: dual.bound().max(-1),
            least: u32::from(graph.root() == NONE),
            graph,
            stride,
            dual,
            ticks: 0,
            primal_ticks: 0,
            search_ticks: 0,
            turns: [0; 2],
            random: Pcg64Mcg::seed_from_u64(0),
            has_cycle: false,
            _memory: memory,
        })
    }

    /// The heaviest cycle known.
    pub fn best(&self) -> Option<&Cover> {
        Some(&self.best).filter(|best| best.is_solution())
    }

    /// A weight that no cycle exceeds. It is negative if there is no cycle.
    pub fn upper_bound(&self) -> i64 {
        let Some(best) = self.best().map(|best| i64::from(best.weight())) else { return self.bound };
        assert!(self.bound >= best, "bug in mazewalk: a bound is below a route");
        self.bound - (self.bound - best) % i64::from(self.stride)
    }

    /// Takes a cycle that was found elsewhere, if it is the heaviest yet.
    pub fn offer(&mut self, edges: impl IntoIterator<Item = u32>) {
        let mut used = vec![false; self.graph.edges.len()];
        edges.into_iter().for_each(|edge| used[edge as usize] = true);
        let cover = Cover::new(&self.graph, used);
        assert!(cover.is_solution(), "bug in mazewalk: a route is no cycle of its graph");
        if self.best().is_none_or(|best| best.weight() < cover.weight()) {
            self.best = cover;
        }
    }

    /// The least weight of a cycle that would be news, if only those of at least `cutoff` are wanted.
    fn floor(&self, cutoff: u32) -> u32 {
        self.best().map_or(self.least, |best| best.weight() + self.stride).max(cutoff)
    }

    /// Whether it is proven that no cycle of at least `cutoff` is heavier than the best.
    pub fn is_done(&self, cutoff: u32) -> bool {
        self.bound < self.floor(cutoff).into()
    }

    /// A turn of the primal side, if one is due, and as many rounds of the dual side as take as long. Only cycles of at
    /// least `cutoff` matter. All that is known stays so after a stop.
    pub fn advance(&mut self, cutoff: u32, budget: &Budget) -> Result<(), Stop> {
        let (floor, rounding, search) = (self.floor(cutoff), self.due_rounding(cutoff), self.due_search(cutoff));
        let (kept, solution, known) =
            (self.best().map_or(self.least, Cover::weight), self.dual.solution.clone(), self.best.clone());
        let Self { graph, stride, dual, best, bound, turns, random, has_cycle, search_ticks, .. } = self;
        // The dual side stops once its bound is below this. It is raised only where that ends the proof for good.
        let (guide, aim) = (Guide { graph, losses: &solution.0, point: &solution.1 }, AtomicI64::new(floor.into()));
        let (mut solved, bound_before) = (Ok(()), *bound);
        let lead = |spend: &dyn Fn(u64), budget: &Budget| {
            let mut primal = Primal { guide, stride: *stride, random, spend, budget };
            let floor = |best: &Cover| floor.max(if best.is_solution() { best.weight() + *stride } else { 0 });
            // The matching leaves no evidence.
            let mut is_open =
                rounding.map_or(Ok(true), |ticks| primal.improve(best, turns, ticks))? || graph.keeps_evidence;
            if let Some(ticks) = search.filter(|_| is_open && bound_before >= floor(best).into()) {
                let searched = primal.search(best, floor(best), ticks)?;
                *search_ticks += searched.ticks.max(ticks);
                (is_open, *has_cycle) = (!searched.is_exhausted, graph.ceiling.is_some() && searched.patch.is_some());
            }
            if best.is_solution() && best.weight() + *stride >= cutoff {
                aim.store(if is_open { floor(best).into() } else { i64::MAX }, Relaxed);
            }
            Ok(is_open)
        };
        let follow = |budget: &Budget| {
            let before = dual.ticks();
            (solved.is_ok() && *bound >= aim.load(Relaxed)).then(|| {
                solved = dual.advance(graph, &known, [kept, floor], budget);
                *bound = dual.bound().max(i64::from(floor) - 1).min(*bound);
                dual.ticks() - before
            })
        };
        let (is_open, ticks): (Result<bool, Stop>, _) = budget.abreast(lead, follow)?;
        if is_open == Ok(false) {
            // A certificate replays the search, with the losses that it had.
            (self.bound, self.dual.solution) = (self.bound.min(i64::from(self.floor(cutoff)) - 1), solution);
        }
        if self.best().is_some_and(|best| self.upper_bound() == best.weight().into()) {
            // How far the dual side had come must not show in what follows.
            self.dual.retire();
            return Ok(());
        }
        self.primal_ticks += ticks;
        self.ticks = self.dual.ticks() + self.primal_ticks;
        is_open.and(solved)
    }

    /// The work that joining the loops of a rounded point may take, if the primal side has not had more than its share.
    fn due_rounding(&self, cutoff: u32) -> Option<u64> {
        let Self { graph, dual, turns: [_, idle_turns], .. } = self;
        // A certificate needs a good cycle only as a guide.
        let is_guided =
            graph.ceiling.is_some() || self.best().is_some_and(|best| best.weight() + self.stride >= cutoff);
        let is_wide = dual.has_settled() && dual.losses().allowance(self.floor(cutoff)) > dual.losses().bound / 200;
        // A cycle that turn after turn fails to improve is most likely the heaviest.
        let earned = dual.ticks() * if is_wide { 3 } else { 1 } / u64::from(1 + idle_turns / 2).min(4);
        let is_early = dual.rounds < if graph.is_huge() { 1 } else { ROUNDS_BEFORE_ROUNDING };
        let credit =
            earned.checked_sub(self.primal_ticks).filter(|_| !(is_early || graph.keeps_evidence && is_guided))?;
        Some(if dual.has_settled() { u64::MAX } else { 2 * credit })
    }

    /// The work for a search of the whole, if its share has grown to half as much again as all searches before took.
    fn due_search(&self, cutoff: u32) -> Option<u64> {
        let (floor, elements) = (self.floor(cutoff), self.graph.elements() as u64);
        let share = if self.dual.losses().allowance(floor) < 2 * Losses::SCALE { 4 } else { 16 };
        let ticks =
            (self.ticks / share / (1 + elements / ELEMENTS_SEARCHED_WELL).min(8)).checked_sub(self.search_ticks)?;
        (self.dual.has_stalled(floor) && ticks >= (self.search_ticks / 2).max(1500 * elements)).then_some(ticks)
    }

    /// For a certificate: goes on from some `cuts` until no cycle of at least `floor` is left, and returns whether it
    /// came to that. Then the losses of the [`repair`](Self::repair) show it, by themselves or with its search.
    pub fn refute(&mut self, floor: u32, cuts: Vec<Inequality>, budget: &Budget) -> Result<bool, Stop> {
        self.dual.add_cuts(&self.best, cuts)?;
        while !self.has_cycle && self.best().is_none_or(|best| best.weight() < floor) {
            if self.is_done(floor) {
                return Ok(true);
            }
            self.advance(floor, budget)?;
        }
        Ok(false)
    }

    pub fn repair(&self, ticks: u64) -> Repair<'_> {
        Repair { graph: &self.graph, cover: &self.best, losses: self.dual.losses(), stride: self.stride, ticks }
    }
}
