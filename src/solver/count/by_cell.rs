//! The number of routes through each cell.
//!
//! A route through a part in series stands for as many whole routes as the other parts have ways to complete it. So
//! all parts are counted first, and those numbers are the weights with which each is then swept backward.

use std::sync::Arc;

use num_bigint::BigUint;

use super::decomposition::Part;
use super::method::{Job, Outcome};
use super::presolve::Question;
use super::sweeps::{Dense, Purpose, Schedule, Sweeps};
use crate::budget::{Budget, Halt};
use crate::engine::count::{Counts, Meter, Walks, Wanted, reduced};
use crate::graph::NONE;
use crate::model::{Count, CountsByCell, Position, Route, Stop};

/// The share of the work that counting the parts takes.
const COUNTING: f64 = 0.15;

pub(super) struct ByCell;

impl Job for ByCell {
    type Output = CountsByCell;
    const PURPOSE: Purpose = Purpose::ByCell;

    fn by_walks(&self, question: &Question, walks: &Walks, allowance: f64, meter: Meter) -> Outcome<CountsByCell> {
        let (total, through) = walks.through(question.modulus, allowance, meter)?;
        Ok(finished(question, total, through))
    }

    fn by_parts(
        &self,
        question: &Question,
        schedule: &Arc<Schedule>,
        allowance: f64,
        meter: Meter,
    ) -> Outcome<CountsByCell> {
        let (decomposition, instance, budget) = (&schedule.decomposition, &question.whole, meter.budget);
        let (mut so_far, mut counted) = ((decomposition.first_counts.clone(), budget.reserve(0)?), Vec::new());
        for (part, sweeps, meter) in schedule.parts(meter.part(0.0, COUNTING, 1.0)) {
            let own = sweeps.count(part, allowance, meter)?;
            let next = decomposition.extend(part, &so_far.0, &own, budget)?;
            counted.push((std::mem::replace(&mut so_far, next), own));
        }
        let total = reduced(so_far.0.values().sum(), question.modulus);
        if total == BigUint::ZERO {
            return Ok(None);
        }

        // By the steps so far, the ways to complete a route after the parts that are still to be weighed.
        let mut completions = Counts::from_iter(so_far.0.keys().map(|&steps| (steps, 1u32.into())));
        let mut weighed = Vec::new();
        for ((before, _memory), own) in counted.into_iter().rev() {
            let mut weights = completions.clone();
            if decomposition.is_series {
                weights = correlation(&own, &before, &completions, question.modulus, budget)?;
                completions = correlation(&before, &own, &completions, question.modulus, budget)?;
            }
            let bytes = weights.values().map(|weight| 96 + weight.bits() / 8).sum();
            weighed.push((own, weights, budget.reserve(bytes)?));
        }

        let bytes = Wanted { steps: None, modulus: question.modulus, bits: total.bits() }.bytes();
        let _results = budget.reserve(bytes.saturating_mul(instance.cells() as u64))?;
        let mut through = vec![BigUint::ZERO; instance.cells() as usize];
        let parts = schedule.parts(meter.part(COUNTING, 1.0 - COUNTING, 1.0));
        for ((part, sweeps, meter), (own, weights, _)) in parts.zip(weighed.into_iter().rev()) {
            for (&cell, routes) in part.cells.iter().zip(through_part(part, sweeps, &own, weights, allowance, meter)?) {
                through[cell as usize] += routes;
            }
        }
        if decomposition.is_series {
            let bridges = decomposition.bridges.iter().map(|&(cell, _)| cell);
            let entries = decomposition.parts.iter().map(|part| part.cells[part.instance.start as usize]);
            for (index, cut_vertex) in bridges.chain(entries).chain([instance.goal]).enumerate() {
                budget.check_at(index)?;
                through[cut_vertex as usize].clone_from(&total);
            }
        }
        Ok(finished(question, total, through))
    }

    fn by_listing(
        &self,
        question: &Question,
        routes: impl Iterator<Item = Result<Route, Halt>>,
    ) -> Outcome<CountsByCell> {
        let instance = &question.whole;
        let (mut total, mut through) = (0u64, vec![0u64; instance.cells() as usize]);
        for route in routes {
            total += 1;
            route?
                .positions()
                .skip(question.whole.is_loop.into())
                .for_each(|at| through[instance.cell_at(at) as usize] += 1);
        }
        Ok(finished(question, total.into(), through.into_iter().map(BigUint::from).collect()))
    }
}

fn finished(question: &Question, total: BigUint, through: Vec<BigUint>) -> Option<CountsByCell> {
    let count = |count| Count::new(count, question.modulus);
    let cells = (0..).zip(through).map(|(cell, routes)| (question.whole.position(cell), count(routes)));
    (total != BigUint::ZERO).then(|| CountsByCell::new(cells, count(total)))
}

/// For each length that `lengths` has, the ways to go on by one of the `other` counts and then by the `completions`.
fn correlation(
    lengths: &Counts,
    other: &Counts,
    completions: &Counts,
    modulus: Option<u64>,
    budget: &Budget,
) -> Result<Counts, Stop> {
    let sum = |&steps: &u64| {
        budget.check()?;
        let products = other.iter().filter_map(|(more, ways)| Some(ways * completions.get(&(steps + more))?));
        Ok((steps, reduced(products.sum(), modulus)))
    };
    lengths.keys().map(sum).collect()
}

/// For each cell of a part that has its `own` counts, the routes through it with their `weights`.
fn through_part(
    part: &Part,
    sweeps: &Sweeps,
    own: &Counts,
    mut weights: Counts,
    allowance: f64,
    meter: Meter,
) -> Result<Vec<BigUint>, Halt> {
    if own.is_empty() {
        return Ok(Vec::new());
    }
    // A single weight can wait until after the sweep, which then has shorter numbers.
    let factor = weights.first_entry().filter(|_| own.len() == 1).map(|mut only| only.insert(1u32.into()));
    let total: BigUint = own.iter().filter_map(|(steps, count)| Some(count * weights.get(steps)?)).sum();
    let (instance, modulus) = (&part.instance, part.wanted.modulus);
    let wanted = Wanted { bits: total.bits(), ..part.wanted.clone() };
    let by_narrow = |allowance| sweeps.narrow()?.through(&part.instance, &weights, &wanted, allowance, meter);
    let by_dense = |dense: &Dense| {
        let mut through = vec![BigUint::ZERO; instance.cells() as usize];
        for ([row, column], omitting) in dense.sweep.omitting(&weights, &wanted, meter)? {
            let cell =
                instance.cell_at(Position::new(row + dense.corner[0] as usize, column + dense.corner[1] as usize));
            if cell != NONE {
                // A residue is at most the modulus.
                through[cell as usize] = &total + modulus.unwrap_or(0) - omitting;
            }
        }
        Ok(through)
    };
    let mut through = sweeps.run(part, Purpose::ByCell, allowance, meter.budget, by_narrow, by_dense)?;
    if let Some(factor) = factor {
        through.iter_mut().for_each(|routes| *routes *= &factor);
    }
    Ok(through)
}
