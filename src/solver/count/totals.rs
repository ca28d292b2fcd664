//! The number of routes, in all or of each length.

use std::cmp::Ordering;
use std::sync::Arc;

use num_bigint::BigUint;

use super::method::{Job, Outcome};
use super::presolve::Question;
use super::sweeps::{Purpose, Schedule};
use crate::budget::{Budget, Halt};
use crate::engine::count::{Counts, Meter, Walks, reduced};
use crate::model::{Route, Stop};
use crate::presolve::Topological;

/// All routes together, where no moves lead back and there are no conditions on order or steps. The paths to a cell
/// that count are those with the most required cells, as for the [best](Topological::best) one.
pub(super) fn in_order(question: &Question, order: &Topological, budget: &Budget) -> Result<Counts, Stop> {
    let (whole, mut total) = (&question.whole, BigUint::ZERO);
    let (mut memory, mut held) = (budget.reserve(32 * u64::from(whole.cells()))?, 32 * u64::from(whole.cells()));
    let mut paths = vec![(0, BigUint::ZERO); whole.cells() as usize];
    let bytes = |count: &BigUint| count.bits().div_ceil(64) * 24;
    for (index, (cell, onward)) in order.cells(whole).enumerate() {
        budget.check_at(index).and_then(|()| memory.resize(held))?;
        let (mut met, mut count) = std::mem::take(&mut paths[cell as usize]);
        held -= bytes(&count);
        count += u32::from(met == 0 && whole.may_be_end(cell, 0));
        (met, count) = (met + u32::from(whole.is_required(cell)), reduced(count, question.modulus));
        if met == whole.required_cells && whole.may_be_end(cell, 1) {
            total += &count;
        }
        for next in onward.filter(|_| count != BigUint::ZERO) {
            let known = &mut paths[next as usize];
            held -= bytes(&known.1);
            match met.cmp(&known.0) {
                Ordering::Greater => *known = (met, count.clone()),
                Ordering::Equal => known.1 += &count,
                Ordering::Less => {}
            }
            held += bytes(&known.1);
        }
    }
    Ok(Counts::from([(0, total)]))
}

pub(super) struct Totals;

impl Job for Totals {
    type Output = Counts;
    const PURPOSE: Purpose = Purpose::Count;

    fn by_walks(&self, question: &Question, walks: &Walks, allowance: f64, meter: Meter) -> Outcome<Counts> {
        Ok(Some(walks.count(question.modulus, allowance, meter)?).filter(|counts| !counts.is_empty()))
    }

    fn by_parts(&self, question: &Question, schedule: &Arc<Schedule>, allowance: f64, meter: Meter) -> Outcome<Counts> {
        let (decomposition, budget) = (&schedule.decomposition, meter.budget);
        let mut counts = (decomposition.first_counts.clone(), budget.reserve(0)?);
        for (part, sweeps, meter) in schedule.parts(meter) {
            counts = decomposition.extend(part, &counts.0, &sweeps.count(part, allowance, meter)?, budget)?;
            if decomposition.is_series && counts.0.is_empty() {
                break;
            }
        }
        let counts = counts.0.into_iter().map(|(steps, count)| (question.common_steps.unwrap_or(steps), count));
        Ok(Some(Counts::from_iter(counts)).filter(|counts| !counts.is_empty()))
    }

    fn by_listing(&self, _: &Question, routes: impl Iterator<Item = Result<Route, Halt>>) -> Outcome<Counts> {
        let mut counts = Counts::new();
        for route in routes {
            *counts.entry(route?.steps()).or_default() += 1u32;
        }
        Ok(Some(counts).filter(|counts| !counts.is_empty()))
    }
}
