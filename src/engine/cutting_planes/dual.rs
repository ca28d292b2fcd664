//! Bounds from the relaxation: solve it a little further, and cut its point off by subtours and blossoms and, when those
//! run out, by [cores](crate::engine::neighbourhood::cores).
//!
//! A round's separation looks at the point of the round before, beside the solver. The families of cuts take turns, so
//! each sees a point that has had a round to answer its last cuts.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::guide::Guide;
use crate::budget::{Budget, Lease, if_affordable};
use crate::engine::lp::{Relaxation, Subtours, blossom};
use crate::engine::neighbourhood::{self, Picker};
use crate::graph::{Cover, Evidence, Graph, Inequality, Losses};
use crate::model::Stop;

/// The visits that a separation may spend on a node, each time in turn. Most violated sets are small. That of blossoms
/// cannot be shared among threads, and keeps to a narrower range.
const SEPARATION_PATIENCE: [usize; 6] = [150, 150, 3_000, 150, 150, 10_000];

/// The nodes of a neighbourhood for cores, and its work, at the lowest level.
const CORE_NEIGHBOURHOOD: usize = 200;
const CORE_TICKS: u64 = 2_000_000;

/// A poor cycle loses something everywhere, so it does not show where cores are. They wait this many rounds for a good one.
const ROUNDS_BEFORE_BLIND_CORES: u32 = 20;

pub(super) struct Dual {
    relaxation: Relaxation,
    /// The relaxation's losses and point at the end of the last round.
    pub solution: Arc<(Losses, Vec<f32>)>,
    pub rounds: u32,
    /// The bounds of the two rounds before, in the scale of the losses.
    earlier: [i64; 2],
    subtours: Subtours,
    separation_ticks: u64,
    cores: Cores,
    /// The terms that cores have kept as evidence.
    kept_terms: (u64, Lease),
}

struct Cores {
    /// It rises with each round that finds no core, and the neighbourhoods grow with it.
    level: u32,
    ticks: u64,
    random: Pcg64Mcg,
}

impl Dual {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self, Stop> {
        let relaxation = Relaxation::new(graph, budget)?;
        Ok(Self {
            solution: Arc::new((relaxation.losses(graph), relaxation.point.clone())),
            relaxation,
            rounds: 0,
            earlier: [i64::MAX / 16; 2],
            subtours: Subtours::default(),
            separation_ticks: 0,
            cores: Cores { level: 0, ticks: 0, random: Pcg64Mcg::seed_from_u64(1) },
            kept_terms: (0, budget.reserve(0)?),
        })
    }

    pub fn losses(&self) -> &Losses {
        &self.solution.0
    }

    /// No cycle of interest weighs more.
    pub fn bound(&self) -> i64 {
        self.losses().bound.div_euclid(Losses::SCALE)
    }

    /// The work done.
    pub fn ticks(&self) -> u64 {
        self.relaxation.ticks + self.separation_ticks + self.cores.ticks
    }

    /// By how much the last turn of all families has lowered the bound.
    fn last_drop(&self) -> i64 {
        self.earlier[0] - self.losses().bound
    }

    /// Whether the bound has slowed down so far that the point is a good guide.
    pub fn has_settled(&self) -> bool {
        self.last_drop() < (self.losses().bound / 1500).max(Losses::SCALE)
    }

    /// Whether it would take many rounds like the last to bring the bound below `floor`.
    pub fn has_stalled(&self, floor: u32) -> bool {
        self.has_settled() && 8 * self.last_drop() < self.losses().allowance(floor).max(Losses::SCALE)
    }

    /// One round toward a bound below `floor`. Its cuts hold for every cycle that weighs at least `kept`.
    pub fn advance(
        &mut self,
        graph: &Graph,
        best: &Cover,
        [kept, floor]: [u32; 2],
        budget: &Budget,
    ) -> Result<(), Stop> {
        // While the gap is wide it is the cycle that is poor, and cores would not close it.
        let is_narrow = self.losses().allowance(floor) < self.losses().bound / 100 || !best.is_solution();
        let share = if is_narrow { 4 } else { u64::from(self.rounds > ROUNDS_BEFORE_BLIND_CORES) };
        let earned = share * (self.ticks() - self.cores.ticks) * u64::from(1 + self.cores.level / 2);
        let seeks_cores = self.has_stalled(floor) && 2 * self.cores.ticks < earned;
        let Self { relaxation, solution, subtours, cores, rounds, .. } = self;
        let guide = Guide { graph, losses: &solution.0, point: &solution.1 };
        let patience = SEPARATION_PATIENCE[*rounds as usize / 2 % SEPARATION_PATIENCE.len()];
        let separate = |budget: &Budget| {
            let (mut cuts, ticks) = match *rounds {
                0 => Default::default(),
                round if round % 2 == 1 => blossom::separate(graph, guide.point, patience.clamp(500, 3_000), budget)?,
                _ => subtours.separate(graph, guide.point, kept, patience, budget)?,
            };
            if seeks_cores && *rounds % 2 == 0 {
                cuts.extend(cores.separate(guide, best, kept, budget)?);
            }
            Ok::<_, Stop>((cuts, ticks + 70 * graph.elements() as u64))
        };
        let solve = |budget: &Budget| {
            let outcome = relaxation.solve(graph, budget);
            (outcome.map(|()| relaxation.separate(graph)), (relaxation.losses(graph), relaxation.point.clone()))
        };
        let ((solved, solution), separated) = budget.join(solve, separate)?;
        (self.earlier, self.rounds) = ([self.earlier[1], self.losses().bound], self.rounds + 1);
        self.solution = Arc::new(solution);
        let (mut cuts, ticks) = separated?;
        self.separation_ticks += ticks;
        cuts.extend(solved?);
        self.add_cuts(best, cuts)
    }

    /// Gives back the memory of the cuts.
    pub fn retire(&mut self) {
        self.relaxation.forget();
    }

    pub fn add_cuts(&mut self, best: &Cover, cuts: Vec<Inequality>) -> Result<(), Stop> {
        for cut in &cuts {
            let holds = !best.is_solution() || cut.slack(|element| best.has(element)) >= 0;
            assert!(holds, "bug in mazewalk: a cut excludes the best route");
            if let Evidence::Core(Some(core)) = &cut.evidence {
                let cuts = core.members.iter().chain(&core.neighbourhood.1);
                self.kept_terms.0 += cuts.map(|cut| cut.terms.len() as u64 + 8).sum::<u64>();
            }
        }
        self.kept_terms.1.resize(8 * self.kept_terms.0)?;
        self.relaxation.add(cuts)
    }
}

impl Cores {
    /// Looks around the places where `best` loses something.
    fn separate(&mut self, guide: Guide, best: &Cover, kept: u32, budget: &Budget) -> Result<Vec<Inequality>, Stop> {
        let graph = guide.graph;
        let (size, ticks) = (CORE_NEIGHBOURHOOD << (self.level / 2), CORE_TICKS << self.level.div_ceil(2));
        let neighbourhoods: Vec<Vec<u32>> = if size < graph.nodes() {
            let (mut picker, root) = (Picker::new(graph), graph.root());
            let around =
                guide.losing_nodes(best, &mut self.random).into_iter().map(|node| picker.around(&[node], size));
            around.filter(|nodes| !nodes.is_empty() && !graph.may_hold_cycle(nodes, root, kept)).collect()
        } else {
            vec![(0..graph.nodes() as u32).collect()]
        };
        let found =
            budget.map(&neighbourhoods, neighbourhood::bytes(size.min(graph.nodes()), ticks), |nodes, budget| {
                if_affordable(neighbourhood::cores(graph, nodes, (guide.point, guide.losses), best, ticks, budget))
            })?;
        self.ticks += 20 * graph.elements() as u64 + found.iter().flatten().map(|found| found.1).sum::<u64>();
        let cuts: Vec<Inequality> = found.into_iter().flatten().flat_map(|found| found.0).collect();
        #[cfg(test)]
        if !cuts.is_empty() {
            cov_mark::hit!(cores_tighten_the_relaxation);
        }
        self.level = if cuts.is_empty() { (self.level + 1).min(10) } else { self.level.saturating_sub(1) };
        Ok(cuts)
    }
}
