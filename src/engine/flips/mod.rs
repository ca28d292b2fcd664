//! Local search across the faces of a planar instance. It only ever says yes.

mod anneal;
mod detour;
mod flip;

use self::anneal::Annealer;
use self::flip::Flipper;
use super::ledger::Aim;
use super::turn::{Engine, Turn};
use crate::budget::{Budget, Halt, if_affordable};
use crate::graph::Lattice;
use crate::instance::{EdgeSet, Instance};
use crate::model::Stop;

const TICKS_PER_TRY: u64 = 10;

/// The heat that melts a route which is to grow, and the one that loosens a route which is near its length.
const MELTING_HEAT: f64 = 0.27;
const ADJUSTING_HEAT: f64 = 0.5;

pub(crate) struct Flips {
    annealer: Annealer,
    has_grown: bool,
}

/// The route at hand, and the longest that it has been between stages.
struct Walk<'a> {
    route: Flipper<'a>,
    longest: Option<EdgeSet>,
    budget: &'a Budget,
}

impl Default for Flips {
    fn default() -> Self {
        Self { annealer: Annealer::new(0), has_grown: false }
    }
}

impl Flips {
    /// A flip changes the steps to every later cell, and may go against a one-way link.
    pub fn applies_to(instance: &Instance) -> bool {
        let is_planar = instance.lattice == Lattice::Square && !instance.is_directed();
        is_planar && instance.weights.are_steps() && instance.timed.is_empty()
    }

    /// Looks for routes of all the open lengths: up from the shortest route, then down from the longest. Only the
    /// attempts that fail count against the effort.
    fn find_lengths(&mut self, walk: &mut Walk, turn: &Turn) -> Result<(), Stop> {
        let (ledger, faces) = (&*turn.ledger, walk.route.faces.count() as u64);
        let (shortest, longest) = ledger.lightest().zip(ledger.heaviest()).expect("a route is known");
        let grown = walk.longest.take().filter(|grown| u64::from(grown.steps) > longest.weight);
        let grown = grown.map(|grown| walk.route.route(&grown));
        let top = grown.as_ref().unwrap_or(&longest.cells);
        let middle = (shortest.weight + turn.instance().steps_of(top)) / 2;
        for (first, most) in [(&shortest.cells, middle), (top, turn.instance().steps_of(top))] {
            let is_missing = |&steps: &u64| {
                steps <= most && steps % 2 == turn.instance().steps_of(first) % 2 && !walk.route.has_had(steps as u32)
            };
            let mut missing: Vec<u64> = ledger.undecided().filter(is_missing).collect();
            if most > middle {
                missing.reverse();
            } else if missing.is_empty() {
                continue;
            }
            walk.longest = None;
            walk.route.move_to(first, walk.budget)?;
            walk.keep(Ok(()))?;
            let mut left = turn.effort / 2 / TICKS_PER_TRY;
            let each = (left / missing.len().max(1) as u64).max(10 * faces);
            for target in missing.into_iter().map(|steps| steps as u32) {
                if left > 0 && !walk.route.has_had(target) {
                    self.annealer.set_heat(0.3);
                    self.annealer.run(&mut walk.route, target, each / 2, walk.budget)?;
                }
                if left > 0 && !walk.route.has_had(target) {
                    self.anneal(walk, target, ADJUSTING_HEAT, each)?;
                    left = left.saturating_sub(each);
                }
            }
        }
        Ok(())
    }

    /// Cools from `heat` down, and ends early on `target` steps.
    fn anneal(&mut self, walk: &mut Walk, target: u32, mut heat: f64, tries: u64) -> Result<(), Stop> {
        const STAGES: u64 = 16;
        for _ in 0..STAGES {
            if walk.route.steps() != target {
                self.annealer.set_heat(heat);
                let outcome = self.annealer.run(&mut walk.route, target, tries / STAGES, walk.budget);
                walk.keep(outcome)?;
                heat *= 0.8;
            }
        }
        Ok(())
    }
}

impl Engine for Flips {
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let (instance, wanted, budget) = (turn.instance(), turn.wanted(), turn.budget);
        let is_applicable = Self::applies_to(instance) && !matches!(turn.aim, Aim::Any | Aim::Lightest);
        let first = turn.ledger.nearest(wanted.most).filter(|_| is_applicable).ok_or(Halt::GaveUp)?;
        let is_left_to_others = turn.needs_heavier() && !turn.is_starved && !instance.has_conditions();
        if self.has_grown && is_left_to_others {
            return Err(Halt::GaveUp);
        }
        // Flips keep the parity. A free end can give up the step that is too many.
        let target = (wanted.most + (wanted.most ^ first.weight) % 2) as u32;
        let is_growing = turn.ledger.heaviest().is_some_and(|longest| longest.weight < wanted.least);
        let faces = turn.presolved.faces(budget)?.ok_or(Halt::GaveUp)?;
        let mut walk = Walk { route: Flipper::new(instance, faces, &first.cells, budget)?, longest: None, budget };
        let is_first = !std::mem::replace(&mut self.has_grown, true);
        let outcome = if is_first { walk.grow_greedily(target) } else { Ok(()) }.and_then(|()| match turn.aim {
            Aim::Every => self.find_lengths(&mut walk, turn),
            _ if is_left_to_others => Ok(()),
            _ => {
                let heat = if is_growing { MELTING_HEAT } else { ADJUSTING_HEAT };
                self.anneal(&mut walk, target, heat, turn.effort / TICKS_PER_TRY)
            }
        });
        let Walk { route, longest, .. } = walk;
        // After a stop the links at hand may be between two routes.
        let last = Some(route.edge_set()).filter(|&last| outcome.is_ok() && Some(last) != longest.as_ref());
        longest.iter().chain(last).for_each(|links| turn.offer(route.route(links)));
        turn.note_lengths(&route.lengths);
        Ok(outcome?)
    }
}

impl Walk<'_> {
    /// Keeps the route at hand if it is the longest yet, whether or not the work on it was stopped.
    fn keep<T>(&mut self, outcome: Result<T, Stop>) -> Result<T, Stop> {
        if self.longest.as_ref().is_none_or(|longest| longest.steps < self.route.steps()) {
            self.longest = Some(self.route.edge_set().clone());
        }
        outcome
    }

    /// The growth that takes linear time.
    fn grow_greedily(&mut self, target: u32) -> Result<(), Stop> {
        let outcome = self.route.spread_everywhere(target, self.budget);
        self.keep(outcome)?;
        for _ in 0..24 {
            let before = self.route.steps();
            if before >= target || before == 0 {
                break;
            }
            let outcome = if_affordable(self.route.take_detours(target, self.budget));
            self.keep(outcome)?;
            if self.route.steps() <= before + before / 100 {
                break;
            }
        }
        Ok(())
    }
}
