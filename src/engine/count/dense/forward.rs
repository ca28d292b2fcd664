//! The count, from sweeps in the kind of number that the plan chose.

use num_bigint::BigUint;

use super::plan::{DenseSweep, Kind};
use super::table::Table;
use super::update::{Kernel, Tally};
use super::whole;
use super::words::Dictionary;
use crate::engine::count::meter::Meter;
use crate::engine::count::residues::{self, Recombination};
use crate::engine::count::rings::{Four, Large, Ring, Small};
use crate::engine::count::wanted::{Counts, Wanted};
use crate::model::Stop;

impl DenseSweep {
    pub fn count(&self, wanted: &Wanted, meter: Meter) -> Result<Counts, Stop> {
        let _lease = self.cost.reserve(meter.budget)?;
        let dictionaries = self.dictionaries(meter.budget)?;
        let by_residues = |kind| {
            let sweep = |moduli: &[u64], meter: Meter| self.residues(kind, moduli, &dictionaries, meter);
            from_residues(kind, wanted, self.terms, meter, sweep)
        };
        let terms = match self.kind {
            Kind::Whole(room) => match whole::count(self, room, &dictionaries, meter)? {
                Some(count) => vec![count],
                // The number of limbs was only an estimate. Residues fit in the same memory, however long the count.
                None => by_residues(if room > 1 { Kind::Four } else { Kind::Small })?,
            },
            kind => by_residues(kind)?,
        };
        Ok(wanted.select(terms.into_iter().enumerate().map(|(term, count)| (self.steps_of(term), count))))
    }

    /// From one sweep: for each term, its residue by each of the `moduli`.
    fn residues(
        &self,
        kind: Kind,
        moduli: &[u64],
        dictionaries: &[Dictionary],
        meter: Meter,
    ) -> Result<Vec<u64>, Stop> {
        let small = |lane: usize| moduli[lane] as u32;
        match (kind, self.is_by_length) {
            (Kind::Four, _) => self.sweep::<_, false>(Four([0, 1, 2, 3].map(small)), 4, dictionaries, meter),
            (Kind::Small, false) => self.sweep::<_, false>(Small(small(0)), 1, dictionaries, meter),
            (Kind::Small, true) => self.sweep::<_, true>(Small(small(0)), 1, dictionaries, meter),
            (_, false) => self.sweep::<_, false>(Large(moduli[0]), 1, dictionaries, meter),
            (_, true) => self.sweep::<_, true>(Large(moduli[0]), 1, dictionaries, meter),
        }
    }

    fn sweep<R: Ring, const BY_LENGTH: bool>(
        &self,
        ring: R,
        lanes: usize,
        dictionaries: &[Dictionary],
        meter: Meter,
    ) -> Result<Vec<u64>, Stop> {
        let kernel: &dyn Kernel<R::Word> = &Tally::<R, BY_LENGTH> { ring, terms: self.terms };
        let room = lanes * self.terms;
        let mut table = Table::new(&dictionaries[0], self.board.width, room, meter.budget)?;
        let first = dictionaries[0].language.first_word() * room;
        table.run(self.board.first_plugs())[first..][..lanes].fill(R::Word::from(1));
        for (stage, next, meter) in self.schedule(dictionaries, meter) {
            if let Some(next) = next {
                table = table.with_end(stage.columns.start, next, kernel, meter.budget)?;
            }
            table.sweep(stage, kernel, [None, None], meter)?;
        }
        Ok(table.run(self.board.last_plugs())[..room].iter().map(|&word| word.into()).collect())
    }
}

/// Some `numbers`, from as many sweeps as it takes. A sweep gives each number's residue by each of some moduli.
pub(super) fn from_residues(
    kind: Kind,
    wanted: &Wanted,
    numbers: usize,
    meter: Meter,
    sweep: impl Fn(&[u64], Meter) -> Result<Vec<u64>, Stop>,
) -> Result<Vec<BigUint>, Stop> {
    if let Some(modulus) = wanted.modulus {
        return Ok(sweep(&[modulus], meter)?.into_iter().map(BigUint::from).collect());
    }
    let (sweeps, mut primes) = (kind.sweeps(wanted), residues::primes().map(u64::from));
    let mut whole = Recombination::new(numbers);
    // A spare prime checks the result. The bound on the bits mostly leaves one, and else it takes one more sweep.
    for done in 0..=sweeps {
        let moduli: Vec<u64> = primes.by_ref().take(kind.lanes()).collect();
        let residues = sweep(&moduli, meter.part(done.min(sweeps - 1) as f64, 1.0, sweeps as f64))?;
        let mut is_checked = false;
        for (lane, &prime) in moduli.iter().enumerate() {
            meter.budget.check()?;
            is_checked = whole.learn(prime as u32, residues.chunks(moduli.len()).map(|term| term[lane]));
        }
        if is_checked && done + 1 >= sweeps {
            return Ok(whole.numbers);
        }
    }
    panic!("bug in mazewalk: a count fails its check by a spare prime")
}

#[test]
#[should_panic(expected = "spare prime")]
fn one_wrong_residue_is_caught() {
    let (wanted, budget) = (Wanted { steps: None, modulus: None, bits: 100 }, crate::budget::Budget::unlimited());
    let sweep = |moduli: &[u64], _: Meter| Ok(vec![7 + u64::from(moduli[0] == Small::LARGEST)]);
    _ = from_residues(Kind::Small, &wanted, 1, Meter::new(&budget), sweep);
}
