//! The number of routes, in all or of each length.

use std::sync::Arc;

use super::method::{Job, Outcome};
use super::presolve::Question;
use super::sweeps::{Purpose, Schedule};
use crate::budget::Halt;
use crate::engine::count::{Counts, Meter, Walks};
use crate::model::Route;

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
