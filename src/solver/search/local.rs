//! Local search on one route: flips, detours and windows. These engines only ever say yes.

use super::presolve::Presolve;
use crate::budget::{Budget, Lease, if_affordable};
use crate::engine::grow::{Annealer, Flipper, Incumbent, Windows};
use crate::graph::EdgeSet;
use crate::model::Stop;

/// Faces that the annealer tries in the time of one arc.
const TRIES_PER_ARC: u64 = 3;

/// The heat that melts a route which is to grow, and the one that loosens a route which is near its length.
const MELTING_HEAT: f64 = 0.27;
const ADJUSTING_HEAT: f64 = 0.5;

pub(super) struct LocalSearch<'a> {
    presolve: &'a Presolve,
    /// The route at hand. After a stop it may be none.
    route: Flipper<'a>,
    /// The longest route so far, which has been checked.
    best: EdgeSet,
    annealer: Annealer,
    windows: Windows,
    _memory: Lease,
}

impl<'a> LocalSearch<'a> {
    pub fn new(presolve: &'a Presolve, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _memory: budget.reserve(4 * presolve.graph.cells() as u64)?,
            presolve,
            route: Flipper::new(&presolve.graph, &presolve.faces, &presolve.shortest, budget)?,
            best: presolve.shortest.clone(),
            annealer: Annealer::new(0),
            windows: Windows::new(0),
        })
    }

    pub fn best(&self) -> &EdgeSet {
        &self.best
    }

    /// A route at hand that has that many steps.
    pub fn route_of(&self, steps: u32) -> Option<EdgeSet> {
        [self.route.edge_set(), &self.best].into_iter().find(|route| route.steps == steps).cloned()
    }

    /// Whether any route on the way had that many steps.
    pub fn has_seen(&self, steps: u32) -> bool {
        self.route.has_had(steps) || self.best.steps == steps
    }

    /// The most steps that any route on the way had.
    pub fn most_seen(&self) -> u32 {
        self.route.most_had().max(self.best.steps)
    }

    /// Keeps a route if it is the longest yet.
    pub fn offer(&mut self, route: EdgeSet) {
        if route.steps > self.best.steps {
            assert!(route.is_route(&self.presolve.graph), "bug in mazewalk: a change broke the route");
            self.best = route;
        }
    }

    /// Offers the route at hand, whether or not the work on it was stopped.
    fn keeping<T>(&mut self, outcome: Result<T, Stop>) -> Result<T, Stop> {
        if self.route.steps() > self.best.steps {
            self.offer(self.route.edge_set().clone());
        }
        outcome
    }

    /// The growth that takes linear time.
    pub fn grow_greedily(&mut self, target: u32, budget: &Budget) -> Result<(), Stop> {
        let outcome = self.route.spread_everywhere(target, budget);
        self.keeping(outcome)?;
        for _ in 0..24 {
            let before = self.route.steps();
            if before == target {
                break;
            }
            let outcome = if_affordable(self.route.take_detours(target, budget));
            self.keeping(outcome)?;
            if self.route.steps() <= before + before / 100 {
                break;
            }
        }
        Ok(())
    }

    /// Spends about `effort` on melting the best route and letting it set again, longer or with `target` steps.
    pub fn grow(&mut self, target: u32, effort: u64, budget: &Budget) -> Result<(), Stop> {
        self.route.move_to(&self.best, budget)?;
        self.anneal(target, MELTING_HEAT, effort / 2 * TRIES_PER_ARC, budget)?;
        self.solve_windows(target, effort / 2, budget)
    }

    /// Spends about `effort` on bringing a route to `target` steps, from the best one if that is the nearer.
    pub fn adjust(&mut self, target: u32, effort: u64, budget: &Budget) -> Result<(), Stop> {
        if self.best.steps.abs_diff(target) < self.route.steps().abs_diff(target) {
            self.route.move_to(&self.best, budget)?;
        }
        self.anneal(target, ADJUSTING_HEAT, effort / 2 * TRIES_PER_ARC, budget)?;
        self.solve_windows(target, effort / 2, budget)
    }

    /// Cools from `heat` down, and ends early on `target` steps.
    fn anneal(&mut self, target: u32, mut heat: f64, tries: u64, budget: &Budget) -> Result<(), Stop> {
        const STAGES: u64 = 16;
        for _ in 0..STAGES {
            if self.route.steps() != target {
                self.annealer.set_heat(heat);
                let outcome = self.annealer.run(&mut self.route, target, tries / STAGES, budget);
                self.keeping(outcome)?;
                heat *= 0.8;
            }
        }
        Ok(())
    }

    fn solve_windows(&mut self, target: u32, effort: u64, budget: &Budget) -> Result<(), Stop> {
        let Presolve { graph, corridors, .. } = self.presolve;
        if self.route.steps() == target {
            return Ok(());
        }
        let Some(mut incumbent) = if_affordable(Incumbent::along(corridors, self.route.edge_set(), budget))? else {
            return Ok(());
        };
        self.windows.price = (effort / 16).clamp(2_000, 1 << 20);
        let outcome = if_affordable(self.windows.improve(&mut incumbent, target, effort, budget));
        let route = corridors.edge_set(graph, incumbent.edges());
        self.offer(route.clone());
        outcome?;
        self.route.move_to(&route, budget)
    }

    /// Looks for routes of all the `wanted` lengths, which ascend: up from the shortest route, then down from the best.
    /// Only the attempts that fail count against `effort`.
    pub fn find_lengths(&mut self, wanted: &[u32], effort: u64, budget: &Budget) -> Result<(), Stop> {
        let faces = self.presolve.faces.count() as u64;
        for is_downward in [false, true] {
            let mut missing: Vec<u32> = wanted.iter().copied().filter(|&steps| !self.has_seen(steps)).collect();
            if is_downward {
                missing.reverse();
            } else {
                missing.retain(|&steps| 2 * steps <= self.best.steps + self.presolve.shortest.steps);
            }
            if missing.is_empty() {
                continue;
            }
            self.route.move_to(if is_downward { &self.best } else { &self.presolve.shortest }, budget)?;
            let (mut left, each) = (effort / 2, (effort / 2 / missing.len() as u64).max(4 * faces));
            for target in missing {
                if self.has_seen(target) {
                    continue;
                }
                self.annealer.set_heat(0.3);
                self.annealer.run(&mut self.route, target, each / 2 * TRIES_PER_ARC, budget)?;
                if !self.has_seen(target) {
                    self.adjust(target, each, budget)?;
                    left = left.saturating_sub(each);
                }
                if left == 0 {
                    break;
                }
            }
        }
        Ok(())
    }
}
