//! The choice among walks, sweeps of the parts, and listing the routes.
//!
//! Estimates choose where they can. But walls and rules can make a method far cheaper than its estimate, so before
//! long work, and before declining, the methods that may be lucky are tried with an allowance.

use std::sync::Arc;

use super::decomposition::Decomposition;
use super::presolve::Question;
use super::sweeps::{Purpose, Schedule};
use crate::budget::{Budget, Halt};
use crate::engine::count::{Cost, Meter, Walks};
use crate::model::{Route, Stop, StopKind};
use crate::solver::list::Routes;

/// Nanoseconds that are not worth planning to save.
const A_MOMENT: f64 = 1e6;

/// The nanoseconds for which a method is tried.
const A_TRY: f64 = 2e8;

/// A try at listing gives up once its routes have this many cells together.
const CELLS_LISTED: u64 = 1 << 18;

/// What is to be made of the routes, in each of the ways. A way gives `None` if there is no route, and gives up after
/// about `allowance` nanoseconds.
pub(super) trait Job {
    type Output;
    const PURPOSE: Purpose;

    fn by_walks(&self, question: &Question, walks: &Walks, allowance: f64, meter: Meter) -> Outcome<Self::Output>;

    fn by_parts(
        &self,
        question: &Question,
        schedule: &Arc<Schedule>,
        allowance: f64,
        meter: Meter,
    ) -> Outcome<Self::Output>;

    fn by_listing(
        &self,
        question: &Question,
        routes: impl Iterator<Item = Result<Route, Halt>>,
    ) -> Outcome<Self::Output>;
}

pub(super) type Outcome<T> = Result<Option<T>, Halt>;

/// Does a job by the best method. `None` if there is no route.
pub(super) fn run<J: Job>(job: &J, question: &Question, budget: &Budget) -> Result<Option<J::Output>, Stop> {
    let (whole, meter, is_repeatable) = (&question.whole, Meter::new(budget), J::PURPOSE == Purpose::Sample);
    let walks = question.walks(budget)?;
    let walk = |allowance| job.by_walks(question, walks.as_ref().ok_or(Halt::GaveUp)?, allowance, meter);
    let walk_cost = match &walks {
        Some(walks) if J::PURPOSE == Purpose::Count => walks.cost(),
        Some(walks) => walks.cost_of_diagram(),
        None => Cost::ENDLESS,
    };
    if walk_cost.nanoseconds < A_MOMENT + 1000.0 * whole.cells() as f64 {
        return walk(f64::INFINITY).map_err(Halt::into_stop);
    }

    let list = |most: u64| {
        let routes = Routes::within(question.maze, question.steps(), budget.clone()).zip(0..);
        job.by_listing(question, routes.map(|(route, index)| if index < most { Ok(route?) } else { Err(Halt::GaveUp) }))
    };
    // A puzzle with many clues is listed in less time than a sweep is planned.
    if question.common_steps.is_some() && 8 * whole.timed.len() > whole.cells() as usize {
        match list(4) {
            Err(Halt::GaveUp) => {}
            outcome => return outcome.map_err(Halt::into_stop),
        }
    }

    let Some(decomposition) = Decomposition::new(question, budget)? else { return Ok(None) };
    let schedule = Arc::new(Schedule::new(decomposition, J::PURPOSE, walk_cost.nanoseconds, budget)?);
    let sweep = |allowance| job.by_parts(question, &schedule, allowance, meter);
    let memory = budget.free_memory();
    let prefers_walks = walk_cost.compare(&schedule.cost, if is_repeatable { u64::MAX } else { memory }).is_lt();
    let cost = if prefers_walks { walk_cost } else { schedule.cost };
    let fits = cost.fits(memory);
    let finish = |outcome: Outcome<J::Output>| outcome.map_err(|halt| cost.explain(halt.into_stop(), memory));
    let is_final = |outcome: &Outcome<J::Output>| match outcome {
        Err(Halt::GaveUp) => false,
        Err(Halt::Stopped(stop)) => is_repeatable || stop.kind() != StopKind::Memory,
        Ok(_) => true,
    };

    if prefers_walks && fits {
        return finish(walk(f64::INFINITY));
    }
    let has_conditions =
        schedule.decomposition.parts.iter().any(|part| part.instance.is_ordered() || part.instance.is_directed());
    // Such rules make a puzzle, which has few solutions that a search finds far sooner than a sweep.
    let is_puzzle = has_conditions && question.common_steps.is_some();
    let is_long = cost.nanoseconds > 10.0 * A_TRY;
    let may_sweep = !(is_repeatable && prefers_walks);
    let tries: [(bool, &dyn Fn() -> _); 3] = [
        (prefers_walks || is_long || !fits && !is_repeatable, &|| walk(A_TRY)),
        (may_sweep && (has_conditions || !fits && !question.maze.is_plain()), &|| {
            sweep(if is_puzzle { 5.0 * A_MOMENT } else { A_TRY })
        }),
        (may_sweep && has_conditions, &|| list(2 + CELLS_LISTED / whole.cells() as u64)),
    ];
    if let Some(outcome) = tries.iter().filter(|(applies, _)| *applies).map(|(_, attempt)| attempt()).find(is_final) {
        return finish(outcome);
    }
    let outcome = if fits { sweep(f64::INFINITY) } else { Err(cost.declined().into()) };
    finish(if is_puzzle && !is_final(&outcome) { list(u64::MAX) } else { outcome })
}
