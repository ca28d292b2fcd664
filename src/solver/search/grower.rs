//! Combines the engines that only ever say yes.

use super::Study;
use crate::Progress;
use crate::budget::{Budget, Lease, if_affordable};
use crate::engine::grow::{Annealer, Flipper, Incumbent, Rooms, Windows};
use crate::graph::EdgeSet;
use crate::model::Stop;

/// Faces that the annealer tries in the time of one arc.
const TRIES_PER_ARC: u64 = 3;

/// The heat that melts a route which is to grow, and the one that loosens a route which is to shrink.
const MELTING_HEAT: f64 = 0.27;
const ADJUSTING_HEAT: f64 = 0.5;

/// Planning rooms takes about this effort at least, which smaller rounds would not repay.
const LEAST_EFFORT_TO_PLAN: u64 = 20_000;

pub(super) struct Grower<'a> {
    study: &'a Study,
    route: Flipper<'a>,
    /// The longest route so far. Unlike `route`, it is whole after any stop.
    pub best: EdgeSet,
    annealer: Annealer,
    windows: Windows,
    /// Whether melting the route and letting it set again still gives a longer one.
    melting_pays: bool,
    has_planned: bool,
    /// The best route's steps a round ago.
    steps_before: u32,
    /// For the progress reports.
    pub outlook: Progress,
    _memory: Lease,
}

impl<'a> Grower<'a> {
    pub fn new(study: &'a Study, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _memory: budget.reserve(4 * study.graph.cells() as u64)?,
            study,
            route: Flipper::new(&study.graph, &study.faces, &study.shortest, budget)?,
            best: study.shortest.clone(),
            annealer: Annealer::new(0),
            windows: Windows::new(0),
            melting_pays: true,
            has_planned: false,
            steps_before: 0,
            outlook: Progress::default(),
        })
    }

    /// The route at hand, if it has that many steps.
    pub fn route_of(&self, steps: u32) -> Option<EdgeSet> {
        [self.route.edge_set(), &self.best].into_iter().find(|route| route.steps == steps).cloned()
    }

    /// Whether any route on the way had that many steps.
    pub fn has_seen(&self, steps: u32) -> bool {
        self.route.has_had(steps) || self.best.steps == steps
    }

    /// Goes on from a route that was found elsewhere, if it is the longest yet.
    pub fn offer(&mut self, route: &EdgeSet, budget: &Budget) -> Result<(), Stop> {
        if route.steps > self.best.steps { self.settle_on(route, budget) } else { Ok(()) }
    }

    /// Takes a route as the best, and goes on from it.
    pub fn settle_on(&mut self, route: &EdgeSet, budget: &Budget) -> Result<(), Stop> {
        self.best.clone_from(route);
        self.route.move_to(route, budget)
    }

    /// Keeps the route if it is the longest yet, whether or not the work on it was stopped.
    fn keeping<T>(&mut self, outcome: Result<T, Stop>, budget: &Budget) -> Result<T, Stop> {
        if self.route.steps() > self.best.steps {
            self.best.clone_from(self.route.edge_set());
        }
        budget.publish(Progress { longest_found: Some(self.best.steps.into()), ..self.outlook });
        outcome
    }

    /// The growth that takes linear time.
    pub fn sprout(&mut self, target: u32, budget: &Budget) -> Result<(), Stop> {
        let outcome = self.route.spread_everywhere(target, budget);
        self.keeping(outcome, budget)?;
        for _ in 0..24 {
            let before = self.route.steps();
            if before == target {
                break;
            }
            let outcome = if_affordable(self.route.take_detours(target, budget));
            self.keeping(outcome, budget)?;
            if self.route.steps() <= before + before / 100 {
                break;
            }
        }
        Ok(())
    }

    /// Spends about `effort` on a route of `target` steps, or failing that on a longer route than the best.
    pub fn grow(&mut self, target: u32, mut effort: u64, budget: &Budget) -> Result<(), Stop> {
        if target > self.best.steps && effort >= LEAST_EFFORT_TO_PLAN && !std::mem::replace(&mut self.has_planned, true)
        {
            if_affordable(self.plan_rooms(target, budget))?;
        }
        if target < self.best.steps {
            return self.adjust(target, effort, budget);
        }
        if std::mem::replace(&mut self.steps_before, self.best.steps) == self.best.steps && !self.melting_pays {
            let share = effort / 5 * 3;
            effort -= share;
            self.start_afresh(target, share, budget)?;
            if self.route.steps() == target {
                return Ok(());
            }
        }
        if self.melting_pays {
            let before = self.best.steps;
            self.return_to_best(budget)?;
            self.anneal(target, MELTING_HEAT, effort / 2 * TRIES_PER_ARC, budget)?;
            self.melting_pays = self.route.steps() > before + before / 200;
        }
        if self.route.steps() == target {
            return Ok(());
        }
        self.return_to_best(budget)?;
        self.polish(target, effort, budget)
    }

    /// The best route may be in a shape that no small change improves. Melting it gives other shapes their chance.
    fn start_afresh(&mut self, target: u32, effort: u64, budget: &Budget) -> Result<(), Stop> {
        // Both the number of starts and the effort of each grow from round to round.
        let starts = (effort / (50 * self.study.corridors.network.nodes() as u64)).isqrt();
        for _ in 0..starts {
            if self.route.steps() != target {
                self.anneal(target, MELTING_HEAT, effort / starts / 5 * TRIES_PER_ARC, budget)?;
                self.polish(target, effort / starts, budget)?;
            }
        }
        Ok(())
    }

    /// The changes that never lose a step.
    fn polish(&mut self, target: u32, effort: u64, budget: &Budget) -> Result<(), Stop> {
        self.annealer.set_heat(0.0);
        let outcome = self.annealer.stir(&mut self.route, target, effort / 2 * TRIES_PER_ARC, budget);
        self.keeping(outcome, budget)?;
        // Windows grow with the effort that each node gets.
        let nodes = self.study.corridors.network.nodes() as u64;
        self.windows.price = (20 * effort / nodes.max(1000)).clamp(2_000, 1 << 24);
        self.solve_windows(target, effort, budget)
    }

    fn return_to_best(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.route.steps() < self.best.steps { self.route.move_to(&self.best, budget) } else { Ok(()) }
    }

    /// In a maze of rooms, starts again from a route that visits as many of them as can be found.
    fn plan_rooms(&mut self, target: u32, budget: &Budget) -> Result<(), Stop> {
        let Study { graph, faces, corridors, shortest, .. } = self.study;
        let Some(mut rooms) = Rooms::of(graph, faces, corridors, shortest, budget)? else { return Ok(()) };
        let (mut windows, nodes) = (Windows::new(0), rooms.plan.network.nodes() as u64);
        windows.price = (4 * nodes).min(5_000);
        for _ in 0..8 {
            windows.improve(&mut rooms.plan, u32::MAX, nodes * nodes.min(600), budget)?;
        }
        let route = rooms.route(graph, corridors, budget)?;
        self.route.move_to(&route, budget)?;
        self.melting_pays = false;
        self.sprout(target, budget)
    }

    /// Spends about `effort` on bringing the route at hand to `target` steps, which a longer route has passed.
    fn adjust(&mut self, target: u32, effort: u64, budget: &Budget) -> Result<(), Stop> {
        self.anneal(target, ADJUSTING_HEAT, effort / 2 * TRIES_PER_ARC, budget)?;
        self.windows.price = (effort / 32).clamp(2_000, 1 << 20);
        self.solve_windows(target, effort / 2, budget)
    }

    /// Cools from `heat` down, and ends early on `target` steps.
    fn anneal(&mut self, target: u32, mut heat: f64, tries: u64, budget: &Budget) -> Result<(), Stop> {
        const STAGES: u64 = 16;
        for _ in 0..STAGES {
            if self.route.steps() != target {
                self.annealer.set_heat(heat);
                let outcome = self.annealer.run(&mut self.route, target, tries / STAGES, budget);
                self.keeping(outcome, budget)?;
                heat *= 0.8;
            }
        }
        Ok(())
    }

    fn solve_windows(&mut self, target: u32, effort: u64, budget: &Budget) -> Result<(), Stop> {
        let Study { graph, corridors, .. } = self.study;
        if self.route.steps() == target {
            return Ok(());
        }
        let Some(mut incumbent) = if_affordable(Incumbent::along(corridors, self.route.edge_set(), budget))? else {
            return Ok(());
        };
        let outcome = if_affordable(self.windows.improve(&mut incumbent, target, effort, budget));
        let route = corridors.edge_set(graph, incumbent.edges());
        if route.steps > self.best.steps {
            self.best.clone_from(&route);
        }
        outcome?;
        self.route.move_to(&route, budget)?;
        self.keeping(Ok(()), budget)
    }

    /// Looks for routes of all the `wanted` lengths, which ascend: down from the best route, then up from the shortest.
    /// Only the attempts that fail count against `effort`.
    pub fn tour(&mut self, wanted: &[u32], effort: u64, budget: &Budget) -> Result<(), Stop> {
        let faces = self.study.faces.count() as u64;
        for is_downward in [true, false] {
            let mut missing: Vec<u32> = wanted.iter().copied().filter(|&steps| !self.has_seen(steps)).collect();
            if missing.is_empty() {
                break;
            }
            if is_downward {
                missing.reverse();
            }
            self.route.move_to(if is_downward { &self.best } else { &self.study.shortest }, budget)?;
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
