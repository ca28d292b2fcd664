//! A sweep with whole numbers, which get a further limb only when they are about to need it.
//!
//! The counts gain bits at an even pace, so on average they have half of their final length.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use super::plan::{DenseSweep, MOST_LIMBS};
use super::table::Table;
use super::update::{Group, Kernel, Tally};
use super::words::Dictionary;
use crate::engine::count::meter::Meter;
use crate::engine::count::rings::Whole;
use crate::engine::count::wanted::from_limbs;
use crate::model::Stop;

pub(super) const fn tally<const LIMBS: usize>() -> Tally<Whole<LIMBS>, false> {
    Tally { ring: Whole, terms: 1 }
}

/// For one limb, two, and so on.
static KERNELS: [&dyn Kernel<u64>; MOST_LIMBS] =
    [&tally::<1>(), &tally::<2>(), &tally::<3>(), &tally::<4>(), &tally::<5>(), &tally::<6>()];

/// The count, unless it turns out to need more than `room` limbs.
pub(super) fn count(
    plan: &DenseSweep,
    room: usize,
    dictionaries: &[Dictionary],
    meter: Meter,
) -> Result<Option<BigUint>, Stop> {
    let mut table = Table::new(&dictionaries[0], plan.board.width, room, meter.budget)?;
    table.run(plan.board.first_plugs())[dictionaries[0].language.first_word()] = 1;
    // The sum of all counts, and so each of them, is below 2^bits.
    let (mut limbs, mut bits) = (1, 1);
    for (index, (stage, next, meter)) in plan.schedule(dictionaries, meter).enumerate() {
        if let Some(next) = next {
            table = table.with_end(stage.columns.start, next, KERNELS[limbs - 1], meter.budget)?;
        }
        bits += stage.forks().count_ones() as usize;
        let grows = bits > 64 * limbs;
        limbs += usize::from(grows);
        if limbs > room {
            return Ok(None);
        }
        let coming = plan.stages.get(index + 1).map_or(0, |stage| stage.forks().count_ones() as usize);
        let measures = bits + coming > 64 * limbs;

        let (top_limbs, states) = (AtomicU64::new(0), AtomicU64::new(0));
        let widen = |group: &mut Group<u64>| group.each_run().for_each(|run| widen(run, room, limbs - 1));
        let measure = |group: &mut Group<u64>| {
            let (mut sum, mut counts) = (0, 0);
            for run in group.each_run() {
                sum += run.chunks_exact(limbs).take(run.len() / room).map(|count| count[limbs - 1]).sum::<u64>();
                counts += run.len() / room;
            }
            top_limbs.fetch_add(sum, Relaxed);
            states.fetch_add(counts as u64, Relaxed);
        };
        table.sweep(stage, KERNELS[limbs - 1], [grows.then_some(&widen), measures.then_some(&measure)], meter)?;
        if measures {
            // The lower limbs of a count are worth less than 1 in its top limb.
            let above = u128::from(top_limbs.into_inner()) + u128::from(states.into_inner());
            bits = bits.min(64 * (limbs - 1) + above.ilog2() as usize + 1);
        }
    }
    Ok(Some(from_limbs(&table.run(plan.board.last_plugs())[..limbs])))
}

/// Gives each count of a run, which has `limbs` limbs, one more.
fn widen(run: &mut [u64], room: usize, limbs: usize) {
    for count in (0..run.len() / room).rev() {
        run[count * (limbs + 1) + limbs] = 0;
        for limb in (0..limbs).rev() {
            run[count * (limbs + 1) + limb] = run[count * limbs + limb];
        }
    }
}
