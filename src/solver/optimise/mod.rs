//! The heaviest cycle of a weighted graph, by cutting planes.
//!
//! Each round solves the [relaxation](crate::engine::lp) a little further, which lowers the bound, while the
//! [primal side](primal) makes cycles from the point of the round before. Then the point is cut off: by subtours and
//! blossoms, and when those run out, by [cores](crate::engine::window::cores). Now and then clause learning searches the
//! whole graph, with a fixed share of all the work so far, which makes the method complete.
//!
//! Work is counted in *ticks* of about a nanosecond, not read from a clock, so the course is the same on any machine.

mod open_floor;
mod primal;

pub(super) use self::open_floor::route_from_flow;
use self::primal::{Guide, Primal};
use crate::budget::{Budget, Lease, if_affordable};
use crate::engine::lp::Relaxation;
use crate::engine::patching::cross_over;
use crate::engine::window::{self, Picker, Repair};
use crate::graph::{Cover, Losses, Weighted};
use crate::model::Stop;

pub(crate) struct Optimiser {
    graph: Weighted,
    /// The weights of any two cycles differ by a multiple of this.
    stride: u32,
    relaxation: Relaxation,
    /// The relaxation's point and losses at the end of the last round.
    point: Vec<f32>,
    losses: Losses,
    primal: Primal,
    /// The heaviest cycle known; until there is one, the last cover that could not be joined.
    best: Cover,
    /// No cycle weighs more. It is negative if there is none.
    bound: i64,
    rounds: u32,
    /// How many rounds in a row have found no core, and no better cycle.
    rounds_without_core: u32,
    rounds_without_gain: u32,
    last_added: usize,
    core_ticks: u64,
    search_ticks: u64,
    _memory: Lease,
}

impl Optimiser {
    pub fn new(graph: Weighted, stride: u32, budget: &Budget) -> Result<Self, Stop> {
        let bytes = Weighted::BYTES_PER_ELEMENT + 3 * Cover::BYTES_PER_ELEMENT + 32;
        let memory = budget.reserve(bytes * graph.elements() as u64)?;
        let relaxation = Relaxation::new(&graph, vec![0.5; graph.nodes()], budget)?;
        let (point, losses) = (relaxation.point.clone(), relaxation.losses(&graph, 1));
        Ok(Self {
            best: Cover::new(&graph, vec![false; graph.edges.len()]),
            bound: losses.bound.div_euclid(Losses::SCALE),
            graph,
            stride,
            relaxation,
            point,
            losses,
            primal: Primal::new(),
            rounds: 0,
            rounds_without_core: 0,
            rounds_without_gain: 0,
            last_added: 0,
            core_ticks: 0,
            search_ticks: 0,
            _memory: memory,
        })
    }

    /// The heaviest cycle known.
    pub fn best(&self) -> Option<&Cover> {
        Some(&self.best).filter(|best| best.is_solution())
    }

    /// A weight that no cycle exceeds, or `None` if there is no cycle.
    pub fn upper_bound(&self) -> Option<u32> {
        let bound = u32::try_from(self.bound.min(u32::MAX.into())).ok();
        let Some(best) = self.best().map(Cover::weight) else { return bound };
        let above = bound.and_then(|bound| bound.checked_sub(best)).expect("bug in mazewalk: a bound is below a route");
        Some(best + above / self.stride * self.stride)
    }

    /// The work done.
    pub fn ticks(&self) -> u64 {
        self.relaxation.work + self.primal.ticks + self.core_ticks + self.search_ticks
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
        self.best().map_or(0, |best| best.weight() + self.stride).max(cutoff)
    }

    /// Whether it is proven that no cycle of at least `cutoff` is heavier than the best.
    pub fn is_done(&self, cutoff: u32) -> bool {
        self.bound < self.floor(cutoff).into()
    }

    /// Takes in that no cycle of at least `floor` weighs over `most`.
    fn lower_bound(&mut self, most: i64, floor: u32) {
        self.bound = self.bound.min(most.max(i64::from(floor) - 1));
    }

    /// One round. `cutoff` may not fall from one to the next. All that is known stays so after a stop.
    pub fn advance(&mut self, cutoff: u32, budget: &Budget) -> Result<(), Stop> {
        let (weight_before, bound_before) = (self.best.weight(), self.losses.bound);
        self.solve_and_round(cutoff, budget)?;
        self.rounds += 1;
        self.rounds_without_gain = if self.best.weight() > weight_before { 0 } else { self.rounds_without_gain + 1 };
        if self.is_done(cutoff) {
            return Ok(());
        }
        let floor = self.floor(cutoff);
        let is_stalling = 8 * (bound_before - self.losses.bound) < self.losses.allowance(floor).max(Losses::SCALE);
        self.relaxation.patience = if self.rounds.is_multiple_of(3) { 5000 } else { 150 };
        self.last_added = self.relaxation.separate(&self.graph, floor, 0.1, budget)?;
        if is_stalling && self.rounds > 3 && self.core_ticks < 2 * self.relaxation.work {
            self.add_cores(floor, budget)?;
        }
        if is_stalling {
            self.search(floor, budget)?;
        }
        Ok(())
    }

    fn solve_and_round(&mut self, cutoff: u32, budget: &Budget) -> Result<(), Stop> {
        let floor = self.floor(cutoff);
        let is_primal_due = self.rounds > 0 && self.primal.ticks <= self.relaxation.work + self.core_ticks;
        let Self { graph, relaxation, point, losses, primal, best, stride, rounds, rounds_without_gain, .. } = self;
        let guide = Guide { graph, losses, point, stride: *stride };
        let improve = |budget: &Budget| match is_primal_due {
            true => improve(primal, guide, best, *rounds, *rounds_without_gain, budget),
            false => Ok(true),
        };
        let (has_cover, solved) = budget.join(improve, |budget| relaxation.solve(graph, 2, 100, budget))?;
        (self.losses, self.point) = (self.relaxation.losses(&self.graph, 1), self.relaxation.point.clone());
        self.lower_bound(self.losses.bound.div_euclid(Losses::SCALE), floor);
        if if_affordable(has_cover)? == Some(false) {
            self.bound = -1;
        }
        solved
    }

    fn add_cores(&mut self, floor: u32, budget: &Budget) -> Result<(), Stop> {
        let (graph, point, losses, best) = (&self.graph, &self.point, &self.losses, &self.best);
        let (level, root) = (self.rounds_without_core.min(12), graph.root());
        let (size, ticks) = (600 << (level / 2), 8_000_000 << (level.div_ceil(2)));
        let (guide, mut picker) = (Guide { graph, losses, point, stride: self.stride }, Picker::new(graph));
        let windows =
            guide.losing_nodes(best, &mut self.primal.random).into_iter().map(|node| picker.around(&[node], size));
        let is_sound = |window: &Vec<u32>| !window.is_empty() && !graph.may_hold_cycle(window, root, floor);
        let windows: Vec<Vec<u32>> = match size < graph.nodes() {
            true => windows.filter(is_sound).collect(),
            false => vec![(0..graph.nodes() as u32).collect()],
        };
        let found = budget.map(&windows, window::bytes(size.min(graph.nodes()), ticks), |nodes, budget| {
            if_affordable(window::cores(graph, nodes, (point, losses), best, ticks, budget))
        })?;
        self.core_ticks += 20 * graph.elements() as u64 + found.iter().flatten().map(|found| found.1).sum::<u64>();
        let added = self.relaxation.add(graph, found.into_iter().flatten().flat_map(|found| found.0).collect())?;
        self.last_added += added;
        self.rounds_without_core = if added == 0 { level + 1 } else { level.saturating_sub(1) };
        Ok(())
    }

    /// Searches the whole graph, if its share of the work has grown to half as much again as all searches before took.
    fn search(&mut self, floor: u32, budget: &Budget) -> Result<(), Stop> {
        let share = if self.losses.allowance(floor) < 2 * Losses::SCALE { 4 } else { 16 };
        let ticks = (self.ticks() / share).saturating_sub(self.search_ticks);
        if ticks < (self.search_ticks / 2).max(1500 * self.graph.elements() as u64) {
            return Ok(());
        }
        let repair = Repair { graph: &self.graph, cover: &self.best, losses: &self.losses, stride: self.stride, ticks };
        let searched = if_affordable(repair.whole(floor, budget))?.unwrap_or_default();
        self.search_ticks += searched.ticks.max(ticks);
        let mut used = self.best.used().to_vec();
        if let Some(patch) = searched.patch {
            patch.into_iter().for_each(|edge| used[edge as usize] ^= true);
            self.offer((0..).zip(used).filter(|(_, used)| *used).map(|(edge, _)| edge));
        }
        if searched.is_exhausted {
            self.lower_bound(-1, self.floor(floor));
        }
        Ok(())
    }
}

/// One turn of the primal side. Returns false if the graph has no cover at all.
fn improve(
    primal: &mut Primal,
    guide: Guide,
    best: &mut Cover,
    round: u32,
    idle: u32,
    budget: &Budget,
) -> Result<bool, Stop> {
    let (graph, has_best) = (guide.graph, best.is_solution());
    let per_node: u64 = 10_000;
    let is_near = guide.losses.allowance(best.weight()) < guide.losses.bound / 100;
    let hint = (is_near && !round.is_multiple_of(3)).then_some(&*best);
    let Some(cover) = primal.round(guide, hint, budget)? else { return Ok(false) };
    // A join that concedes more than the cover is ahead by can only give parts of a better cycle.
    let ahead = cover.weight().saturating_sub(if has_best { best.weight() } else { 0 });
    let mut cycle = primal.join(guide, &cover, (2 * ahead).max(4 * guide.stride).min(1 << 14), budget)?;
    if cycle.is_solution() {
        for size in [150, 300] {
            let polished = primal.polish(guide, &mut cycle, size, per_node * size as u64, budget);
            if polished.is_err() && (!has_best || cycle.weight() > best.weight()) {
                best.clone_from(&cycle);
            }
            polished?;
        }
        if !has_best || cycle.weight() >= best.weight() {
            std::mem::swap(best, &mut cycle);
        }
        if has_best {
            cross_over(graph, best, &cycle);
        }
    } else if !has_best {
        *best = cycle;
    }
    if best.is_solution() {
        let size = 150 << (round % (2 + idle.min(6) / 3));
        primal.polish(guide, best, size, per_node * size as u64, budget)?;
    }
    Ok(true)
}
