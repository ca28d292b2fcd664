//! The heaviest cycle of a weighted graph, by cutting planes.
//!
//! Each round solves the [relaxation](crate::engine::lp) a little further, which lowers the bound, while the
//! [primal side](primal) makes cycles from the point of the round before. Then the point is cut off: by subtours and
//! blossoms, and when those run out, by [cores](crate::engine::neighbourhood::cores). Now and then clause learning searches the
//! whole graph, with a fixed share of all the work so far, which makes the method complete.
//!
//! Work is counted in *ticks* of about a nanosecond, not read from a clock, so the course is the same on any machine.

mod guide;
mod open_floor;
mod primal;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use self::guide::Guide;
pub(crate) use self::open_floor::OpenFloor;
use self::primal::Primal;
use crate::budget::{Budget, Lease, if_affordable};
use crate::engine::lp::Relaxation;
use crate::engine::neighbourhood::{self, Picker, Repair};
use crate::graph::{Cover, Evidence, Graph, Inequality, Losses, NONE};
use crate::model::Stop;

/// The visits that the separation of subtours may spend on a node, in each round in turn. Most subtours are small.
const SEPARATION_PATIENCE: [usize; 6] = [150, 150, 3_000, 150, 150, 30_000];

/// The nodes of a neighbourhood for cores, and its work, at the lowest level.
const CORE_NEIGHBOURHOOD: usize = 200;
const CORE_TICKS: u64 = 2_000_000;

/// A poor cycle loses something everywhere, so it does not show where cores are. They wait this many rounds for a good one.
const ROUNDS_BEFORE_BLIND_CORES: u32 = 10;

/// The search of the whole seldom ends on a large graph. Its share is divided by one more for this many elements, up to 8.
const ELEMENTS_SEARCHED_WELL: u64 = 1500;

pub(crate) struct CuttingPlanes {
    graph: Graph,
    /// The weights of any two cycles differ by a multiple of this.
    stride: u32,
    /// No cycle weighs less. Where nothing is required, it tells a cycle from no edges at all.
    least: u32,
    relaxation: Relaxation,
    /// The relaxation's point and losses at the end of the last round.
    point: Vec<f32>,
    losses: Losses,
    primal: Primal,
    /// The heaviest cycle known; until there is one, the last cover that could not be joined.
    best: Cover,
    /// No cycle weighs more.
    bound: i64,
    rounds: u32,
    /// By how much the last round lowered the relaxation's bound, in the scale of the losses.
    last_drop: i64,
    /// It rises with each round that finds no core, and the neighbourhoods for cores grow with it.
    core_level: u32,
    core_ticks: u64,
    search_ticks: u64,
    /// Under a ceiling: whether a search has found a cycle.
    has_cycle: bool,
    /// The terms that cores have kept as evidence.
    kept_terms: (u64, Lease),
    _memory: Lease,
}

impl CuttingPlanes {
    pub fn new(graph: Graph, stride: u32, budget: &Budget) -> Result<Self, Stop> {
        let bytes = Graph::BYTES_PER_ELEMENT + 3 * Cover::BYTES_PER_ELEMENT + 32;
        let memory = budget.reserve(bytes * graph.elements() as u64)?;
        let relaxation = Relaxation::new(&graph, budget)?;
        let (point, losses) = (relaxation.point.clone(), relaxation.losses(&graph));
        Ok(Self {
            best: Cover::new(&graph, vec![false; graph.edges.len()]),
            bound: losses.bound.div_euclid(Losses::SCALE).max(-1),
            least: u32::from(graph.root() == NONE),
            graph,
            stride,
            relaxation,
            point,
            losses,
            primal: Primal::new(),
            rounds: 0,
            last_drop: i64::MAX,
            core_level: 0,
            core_ticks: 0,
            search_ticks: 0,
            has_cycle: false,
            kept_terms: (0, budget.reserve(0)?),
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

    /// The work done.
    pub fn ticks(&self) -> u64 {
        self.relaxation.ticks + self.primal.ticks + self.core_ticks + self.search_ticks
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

    /// Takes in that no cycle of at least `floor` weighs over `most`.
    fn lower_bound(&mut self, most: i64, floor: u32) {
        self.bound = self.bound.min(most.max(i64::from(floor) - 1));
    }

    /// One round, in which only cycles of at least `cutoff` matter. All that is known stays so after a stop.
    pub fn advance(&mut self, cutoff: u32, budget: &Budget) -> Result<(), Stop> {
        // A certificate needs a good cycle only as a guide.
        let is_guided =
            self.graph.ceiling.is_some() || self.best().is_some_and(|best| best.weight() + self.stride >= cutoff);
        let cuts = self.solve_and_round(self.floor(cutoff), !(self.graph.keeps_evidence && is_guided), budget)?;
        if self.is_done(cutoff) {
            return Ok(());
        }
        let floor = self.floor(cutoff);
        self.rounds += 1;
        self.add_cuts(cuts)?;
        let allowance = self.losses.allowance(floor);
        if self.has_settled() && 8 * self.last_drop < allowance.max(Losses::SCALE) {
            // While the gap is wide it is the cycle that is poor, and neither cores nor a search would close it.
            let is_narrow = allowance < self.losses.bound / 100 || self.best().is_none();
            let share = if is_narrow { 4 } else { u64::from(self.rounds > ROUNDS_BEFORE_BLIND_CORES) };
            if 2 * self.core_ticks < share * self.relaxation.ticks * u64::from(1 + self.core_level / 2) {
                self.add_cores(budget)?;
            }
            self.search(floor, budget)?;
        }
        Ok(())
    }

    /// For a certificate: goes on from some `cuts` until no cycle of at least `floor` is left, and returns whether it
    /// came to that. Then the losses of the [`repair`](Self::repair) show it, by themselves or with its search.
    pub fn refute(&mut self, floor: u32, cuts: Vec<Inequality>, budget: &Budget) -> Result<bool, Stop> {
        self.add_cuts(cuts)?;
        while !self.has_cycle && self.best().is_none_or(|best| best.weight() < floor) {
            if self.is_done(floor) {
                return Ok(true);
            }
            self.advance(floor, budget)?;
        }
        Ok(false)
    }

    pub fn repair(&self, ticks: u64) -> Repair<'_> {
        Repair { graph: &self.graph, cover: &self.best, losses: &self.losses, stride: self.stride, ticks }
    }

    /// No cut may exclude a cycle of this weight or more.
    fn least_kept(&self) -> u32 {
        self.best().map_or(self.least, Cover::weight)
    }

    /// Returns how many of them are new.
    fn add_cuts(&mut self, cuts: Vec<Inequality>) -> Result<usize, Stop> {
        let holds = |cut: &Inequality| self.best().is_none_or(|best| cut.slack(|element| best.has(element)) >= 0);
        assert!(cuts.iter().all(holds), "bug in mazewalk: a cut excludes the best route");
        self.relaxation.add(&self.graph, cuts)
    }

    /// Whether the bound has slowed down so far that the point is a good guide.
    fn has_settled(&self) -> bool {
        self.last_drop < (self.losses.bound / 1500).max(Losses::SCALE)
    }

    /// Solves the relaxation further, and meanwhile makes a cycle of its last point, if that side has not had more than
    /// its half of the work. Returns new cuts.
    fn solve_and_round(&mut self, floor: u32, may_round: bool, budget: &Budget) -> Result<Vec<Inequality>, Stop> {
        let (kept, patience) =
            (self.least_kept(), SEPARATION_PATIENCE[self.rounds as usize % SEPARATION_PATIENCE.len()]);
        let is_wide = self.losses.allowance(floor) > self.losses.bound / 200 && self.has_settled();
        let earned = (self.relaxation.ticks + self.core_ticks) * if is_wide { 3 } else { 1 };
        let credit = earned.checked_sub(self.primal.ticks).filter(|_| self.rounds > 0 && may_round);
        let credit = credit.map(|credit| if self.has_settled() { u64::MAX } else { 2 * credit });
        let Self { graph, relaxation, point, losses, primal, best, stride, bound, .. } = self;
        let guide = Guide { graph, losses, point, stride: *stride };
        let (bound, ticks, is_proven) = (*bound, relaxation.ticks, AtomicBool::new(false));
        let improve = |budget: &Budget| {
            let has_cover = credit.map_or(Ok(true), |credit| primal.improve(guide, best, credit, budget));
            is_proven.store(best.is_solution() && bound < i64::from(best.weight() + guide.stride), Relaxed);
            has_cover
        };
        let solve = |budget: &Budget| {
            if is_proven.load(Relaxed) { Ok(Vec::new()) } else { relaxation.advance(graph, kept, patience, budget) }
        };
        let (has_cover, solved) = budget.join(improve, solve)?;
        if is_proven.into_inner() {
            // Whether a second thread had begun to solve must not show in what follows.
            self.relaxation.ticks = ticks;
            return Ok(Vec::new());
        }
        let losses = self.relaxation.losses(&self.graph);
        self.lower_bound(losses.bound.div_euclid(Losses::SCALE), floor);
        self.last_drop = self.losses.bound - losses.bound;
        (self.losses, self.point) = (losses, self.relaxation.point.clone());
        // The matching leaves no evidence.
        if has_cover? || self.graph.keeps_evidence {
            solved
        } else {
            self.bound = -1;
            Ok(Vec::new())
        }
    }

    /// Looks for cores around the places where the best cycle loses something.
    fn add_cores(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (graph, point, losses, best, kept) =
            (&self.graph, &self.point, &self.losses, &self.best, self.least_kept());
        let (size, ticks) = (CORE_NEIGHBOURHOOD << (self.core_level / 2), CORE_TICKS << self.core_level.div_ceil(2));
        let neighbourhoods: Vec<Vec<u32>> = if size < graph.nodes() {
            let (guide, mut picker, root) =
                (Guide { graph, losses, point, stride: self.stride }, Picker::new(graph), graph.root());
            let neighbourhoods =
                guide.losing_nodes(best, &mut self.primal.random).into_iter().map(|node| picker.around(&[node], size));
            neighbourhoods
                .filter(|neighbourhood| !neighbourhood.is_empty() && !graph.may_hold_cycle(neighbourhood, root, kept))
                .collect()
        } else {
            vec![(0..graph.nodes() as u32).collect()]
        };
        let found =
            budget.map(&neighbourhoods, neighbourhood::bytes(size.min(graph.nodes()), ticks), |nodes, budget| {
                if_affordable(neighbourhood::cores(graph, nodes, (point, losses), best, ticks, budget))
            })?;
        self.core_ticks += 20 * graph.elements() as u64 + found.iter().flatten().map(|found| found.1).sum::<u64>();
        for cut in found.iter().flatten().flat_map(|found| &found.0) {
            if let Evidence::Core(Some(core)) = &cut.evidence {
                let cuts = core.members.iter().chain(&core.neighbourhood.1);
                self.kept_terms.0 += cuts.map(|cut| cut.terms.len() as u64 + 8).sum::<u64>();
            }
        }
        self.kept_terms.1.resize(8 * self.kept_terms.0)?;
        let added = self.add_cuts(found.into_iter().flatten().flat_map(|found| found.0).collect())?;
        #[cfg(test)]
        if added > 0 {
            cov_mark::hit!(cores_tighten_the_relaxation);
        }
        self.core_level = if added == 0 { (self.core_level + 1).min(10) } else { self.core_level.saturating_sub(1) };
        Ok(())
    }

    /// Searches the whole graph, if its share of the work has grown to half as much again as all searches before took.
    fn search(&mut self, floor: u32, budget: &Budget) -> Result<(), Stop> {
        let share = if self.losses.allowance(floor) < 2 * Losses::SCALE { 4 } else { 16 };
        let share = share * (1 + self.graph.elements() as u64 / ELEMENTS_SEARCHED_WELL).min(8);
        let ticks = (self.ticks() / share).saturating_sub(self.search_ticks);
        if ticks < (self.search_ticks / 2).max(1500 * self.graph.elements() as u64) {
            return Ok(());
        }
        let searched = if_affordable(self.repair(ticks).whole(floor, budget))?.unwrap_or_default();
        self.search_ticks += searched.ticks.max(ticks);
        let mut used = self.best.used().to_vec();
        self.has_cycle = self.graph.ceiling.is_some() && searched.patch.is_some();
        if let Some(patch) = searched.patch.filter(|_| !self.has_cycle) {
            patch.into_iter().for_each(|edge| used[edge as usize] ^= true);
            self.offer((0..).zip(used).filter(|(_, used)| *used).map(|(edge, _)| edge));
        }
        if searched.is_exhausted {
            #[cfg(test)]
            cov_mark::hit!(search_of_the_whole_ends_the_proof);
            self.lower_bound(-1, self.floor(floor));
        }
        Ok(())
    }
}
