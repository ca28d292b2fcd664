//! The routes that leave out each cell, by a sweep that runs backward (the forward-backward algorithm).
//!
//! It needs the forward tables in reverse order. Keeping them all would take too much memory, so the stages are halved
//! again and again, with a table kept at the beginning of each half (Griewank's checkpointing, 1992).

use std::sync::Mutex;

use num_bigint::BigUint;

use super::adjoint::Adjoint;
use super::board::Stage;
use super::forward::from_residues;
use super::plan::{DenseSweep, Kind};
use super::table::Table;
use super::update::Tally;
use super::whole::tally;
use super::words::Dictionary;
use crate::engine::count::cost::Cost;
use crate::engine::count::meter::Meter;
use crate::engine::count::rings::{Four, Large, Small, Word};
use crate::engine::count::wanted::{Counts, Wanted, from_limbs};
use crate::model::Stop;

/// The ways to reach a state are saved for each cell of a group, which comes to about this many times the group.
const SAVED_PER_GROUP: f64 = 3.0;

impl DenseSweep {
    /// About what [`omitting`](Self::omitting) costs.
    pub fn cost_by_cell(&self, wanted: &Wanted, threads: usize) -> Cost {
        self.backward_cost(self.kind, wanted, threads)
    }

    fn backward_cost(&self, kind: Kind, wanted: &Wanted, threads: usize) -> Cost {
        let halvings = f64::from(self.stages.len().next_power_of_two().ilog2());
        let table_bytes = self.states().into_iter().fold(0.0, f64::max) * kind.bytes() * self.terms as f64;
        // The largest group has up to twice the share of the states for each column outside its window.
        let groups = (0..self.board.width.saturating_sub(9)).fold(1.0, |groups, _| groups * 1.5);
        let tables = halvings + 3.0 + SAVED_PER_GROUP * (threads as f64 / groups).min(1.0);
        let results = (self.board.rows.len() * self.board.width) as f64 * 2.0 * wanted.bytes() as f64;
        let nanoseconds = self.cost_of(kind, wanted).nanoseconds * (5.0 + halvings);
        Cost::new(nanoseconds, tables * table_bytes + 2.0 * self.overhead_bytes() + results)
    }

    /// For each cell of the grid, the routes that leave it out. A route counts as often as `weights` has for its
    /// length, and `wanted` bounds the sum for all routes.
    pub fn omitting(
        &self,
        weights: &Counts,
        wanted: &Wanted,
        meter: Meter,
    ) -> Result<Vec<([usize; 2], BigUint)>, Stop> {
        let (budget, width) = (meter.budget, self.board.width);
        let costs = Kind::all(wanted, wanted.bits as f64).into_iter();
        let (kind, cost) = costs
            .map(|kind| (kind, self.backward_cost(kind, wanted, budget.threads())))
            .min_by(|(_, one), (_, other)| one.compare(other, budget.free_memory()))
            .expect("some kind can hold any count");
        let _lease = cost.reserve(budget)?;
        let (dictionaries, cells) = (self.dictionaries(budget)?, self.board.rows.len() * width);
        let weight = |term| weights.get(&if self.is_by_length { self.steps_of(term) } else { 0 });
        let weights: Vec<BigUint> = (0..self.terms).map(|term| weight(term).cloned().unwrap_or_default()).collect();

        let numbers = if let Kind::Whole(limbs) = kind {
            let kernels: [&dyn Adjoint<u64>; _] =
                [&tally::<1>(), &tally::<2>(), &tally::<3>(), &tally::<4>(), &tally::<5>(), &tally::<6>()];
            let padded = |number: &BigUint| number.iter_u64_digits().chain([0; 6]).take(limbs).collect::<Vec<_>>();
            let seeds = [padded(&1u32.into()), padded(&weights[0])];
            self.backward(kernels[limbs - 1], seeds, &dictionaries, meter)?.chunks(limbs).map(from_limbs).collect()
        } else {
            from_residues(kind, wanted, cells, meter, |moduli, meter| {
                let residue =
                    |weight, &modulus: &u64| u64::try_from(weight % modulus).expect("it is below the modulus");
                let last = weights.iter().flat_map(|weight| moduli.iter().map(move |modulus| residue(weight, modulus)));
                self.backward_residues(kind, moduli, last.collect(), &dictionaries, meter)
            })?
        };
        let cell = |index: usize| self.board.cell(index / width, index % width);
        Ok(numbers.into_iter().enumerate().map(|(index, number)| (cell(index), number)).collect())
    }

    fn backward_residues(
        &self,
        kind: Kind,
        moduli: &[u64],
        last: Vec<u64>,
        dictionaries: &[Dictionary],
        meter: Meter,
    ) -> Result<Vec<u64>, Stop> {
        let (terms, lane) = (self.terms, |lane: usize| moduli[lane] as u32);
        let small = |kernel: &dyn Adjoint<u32>| {
            let seeds = [vec![1; moduli.len()], last.iter().map(|&residue| residue as u32).collect()];
            Ok(self.backward(kernel, seeds, dictionaries, meter)?.into_iter().map(u64::from).collect())
        };
        let large = |kernel: &dyn Adjoint<u64>| self.backward(kernel, [vec![1], last.clone()], dictionaries, meter);
        match (kind, self.is_by_length) {
            (Kind::Four, _) => small(&Tally::<_, false> { ring: Four([0, 1, 2, 3].map(lane)), terms }),
            (Kind::Small, false) => small(&Tally::<_, false> { ring: Small(lane(0)), terms }),
            (Kind::Small, true) => small(&Tally::<_, true> { ring: Small(lane(0)), terms }),
            (_, false) => large(&Tally::<_, false> { ring: Large(moduli[0]), terms }),
            (_, true) => large(&Tally::<_, true> { ring: Large(moduli[0]), terms }),
        }
    }

    /// The count of each cell, in the order of the sweep. `one` is the number 1, and `last` has a weight for each term.
    fn backward<W: Word>(
        &self,
        kernel: &dyn Adjoint<W>,
        [one, last]: [Vec<W>; 2],
        dictionaries: &[Dictionary],
        meter: Meter,
    ) -> Result<Vec<W>, Stop> {
        let (board, room, budget) = (&self.board, last.len(), meter.budget);
        let mut forward = Table::new(&dictionaries[0], board.width, room, budget)?;
        forward.run(board.first_plugs())[dictionaries[0].language.first_word() * room..][..one.len()]
            .copy_from_slice(&one);
        let mut backward = Table::new(&dictionaries[dictionaries.len() - 1], board.width, room, budget)?;
        backward.run(board.last_plugs())[..room].copy_from_slice(&last);

        let stages: Vec<_> = self.schedule(dictionaries, meter).map(|(stage, next, _)| (stage, next)).collect();
        let mut omitting = vec![W::default(); board.rows.len() * board.width * one.len()];
        let mut reversal =
            Reversal { kernel, backward, omitting: &mut omitting, lanes: one.len(), meter, done: 0, all: 0 };
        reversal.all = stages.len() * (REVERSE_EFFORT + stages.len().ilog2() as usize / 2 + 1);
        reversal.run(&stages, forward)?;
        Ok(omitting)
    }
}

/// Reversing a stage takes as long as sweeping about this many.
const REVERSE_EFFORT: usize = 4;

struct Reversal<'a, W> {
    kernel: &'a dyn Adjoint<W>,
    backward: Table<'a, W>,
    /// The cells that the backward table has not passed yet, with `lanes` words each.
    omitting: &'a mut [W],
    lanes: usize,
    meter: Meter<'a>,
    /// The progress, in stages swept.
    done: usize,
    all: usize,
}

impl<'a, W: Word> Reversal<'a, W> {
    /// Brings the backward table from after these stages to before them, where the `forward` table stands.
    fn run(&mut self, stages: &[(&Stage, Option<&'a Dictionary>)], mut forward: Table<'a, W>) -> Result<(), Stop> {
        let (kernel, budget) = (self.kernel, self.meter.budget);
        let &[(stage, next)] = stages else {
            let (earlier, later) = stages.split_at(stages.len() / 2);
            let mut middle = forward.copy(budget)?;
            for &(stage, next) in earlier {
                if let Some(next) = next {
                    middle = middle.with_end(stage.columns.start, next, kernel, budget)?;
                }
                middle.sweep(stage, kernel, [None, None], self.advance(1))?;
            }
            self.run(later, middle)?;
            return self.run(earlier, forward);
        };

        let (column, dictionary) = (stage.columns.start, forward.dictionary);
        if let Some(next) = next {
            forward = forward.with_end(column, next, kernel, budget)?;
        }
        let first = self.omitting.len() - stage.columns.len() * self.lanes;
        let omitting = Mutex::new(self.omitting.split_off_mut(first..).expect("the stages hold each cell once"));
        let meter = self.advance(REVERSE_EFFORT);
        forward.for_each_pair(&mut self.backward, stage, meter, |groups, is_long| {
            kernel.reverse_stage(groups, stage, &omitting, is_long.then_some(budget))
        })?;
        if next.is_some() {
            let mut before = Table::new(dictionary, forward.width, forward.room, budget)?;
            before.across_end(&mut self.backward, column, budget, |before, after, rewrite| {
                kernel.add_run_back(before, after, rewrite);
            })?;
            self.backward = before;
        }
        Ok(())
    }

    fn advance(&mut self, effort: usize) -> Meter<'a> {
        self.done += effort;
        self.meter.part((self.done - effort) as f64, effort as f64, self.all as f64)
    }
}
