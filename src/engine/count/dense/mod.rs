//! Counting on open boards, where nearly every state of a straight cut occurs.
//!
//! The states are numbered by a perfect hash, so the counts lie in one flat array that each cell updates in place
//! (after Iwashita, Nakazawa, Kawahara, Uno and Minato, 2013). The counts are [`whole`] numbers where those fit. Else
//! the board is swept several times, for a few residues each.

mod board;
mod parallel;
mod table;
mod update;
mod whole;
mod words;

use num_bigint::BigUint;

use self::board::{Board, Stage};
use self::table::Table;
use self::update::{Kernel, Tally};
use self::words::{Dictionary, Language};
use super::meter::Meter;
use super::residues::{self, Recombination};
use super::rings::{Four, Large, Ring, Small};
use super::{Cost, Counts, Wanted};
use crate::model::{Direction, Maze, Stop};

/// A wider board would take petabytes.
pub(super) const MAX_WIDTH: usize = 30;

/// What planning takes, at most, for each row of the board.
pub(super) const BYTES_PER_ROW: u64 = 2048;

/// Kept free above the expected length of a count.
const SPARE_BITS: f64 = 6.0;

/// What a state holds for each of its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A whole number of up to that many limbs.
    Whole(usize),
    Four,
    Small,
    Large,
}

impl Kind {
    fn bytes(self) -> f64 {
        match self {
            Self::Whole(limbs) => 8.0 * limbs as f64,
            Self::Four => 16.0,
            Self::Small => 4.0,
            Self::Large => 8.0,
        }
    }

    fn lanes(self) -> usize {
        if self == Self::Four { 4 } else { 1 }
    }

    fn sweeps(self, wanted: &Wanted) -> usize {
        match (self, wanted.modulus) {
            (Self::Four | Self::Small, None) => residues::primes_for(wanted.bits).div_ceil(self.lanes()),
            _ => 1,
        }
    }
}

/// A way to sweep one maze.
pub(super) struct Plan {
    board: Board,
    stages: Vec<Stage>,
    languages: Vec<Language>,
    /// The estimated nanoseconds of each stage, in one sweep.
    times: Vec<f64>,
    pub kind: Kind,
    /// By length: the steps of a route that leaves out no marked cell. Each that it leaves out takes two steps off.
    most_steps: u64,
    terms: usize,
    is_by_length: bool,
    pub cost: Cost,
}

impl Plan {
    /// The fastest plan within `memory` bytes, or else the smallest; `None` if the maze is too wide.
    /// Its ends must differ.
    pub fn new(maze: &Maze, wanted: &Wanted, memory: u64) -> Option<Self> {
        Self::all(maze, wanted).min_by(|one, other| one.cost.compare(&other.cost, memory))
    }

    /// A plan for each direction and each fitting kind of count.
    pub fn all(maze: &Maze, wanted: &Wanted) -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().filter_map(|toward| Board::new(maze, toward)).flat_map(move |board| {
            let stages = board.stages();
            let kinds = match wanted.modulus {
                None if wanted.steps.is_none() => {
                    let bits = stages.iter().map(Stage::expected_bits).sum::<f64>() + SPARE_BITS;
                    let limbs = Some(bits as usize / 64 + 1).filter(|&limbs| limbs <= whole::KERNELS.len());
                    limbs.map(Kind::Whole).into_iter().chain([Kind::Four, Kind::Small]).collect()
                }
                Some(modulus) if modulus > Small::LARGEST => vec![Kind::Large],
                _ => vec![Kind::Small],
            };
            kinds.into_iter().map(move |kind| Self::with(board.clone(), stages.clone(), kind, maze, wanted))
        })
    }

    fn with(board: Board, stages: Vec<Stage>, kind: Kind, maze: &Maze, wanted: &Wanted) -> Self {
        let width = board.width;
        let mut languages: Vec<_> =
            [board.first_language()].into_iter().chain(stages.iter().map(|stage| stage.language)).collect();
        languages.dedup();

        let marked: u64 = board.rows.iter().map(|row| u64::from(row.marked.count_ones())).sum();
        let distance = maze.start().row.abs_diff(maze.goal().row) + maze.start().column.abs_diff(maze.goal().column);
        let most_steps = 2 * (marked - 1) + distance as u64 % 2;
        let terms = wanted.steps.as_ref().map_or(1, |steps| most_steps.saturating_sub(*steps.start()) as usize / 2 + 1);

        // While an end is passed, the tables before and after it both exist.
        let states: Vec<f64> = languages.iter().map(|words| words.states(width) + words.states(width - 1)).collect();
        let most_states = states.windows(2).map(|pair| pair[0] + pair[1]).fold(states[0], f64::max);
        let sets = (1u64 << width) as f64;
        let dictionaries: f64 = languages.iter().map(|language| language.dictionary_bytes(width)).sum();
        let bookkeeping = sets * if languages.len() > 1 { 60.0 } else { 12.0 } + dictionaries;
        let state_bytes = kind.bytes() * terms as f64;

        let time = |bits: &mut f64, stage: &Stage| {
            *bits += stage.expected_bits();
            let in_use = if let Kind::Whole(_) = kind { 8.0 * (*bits / 64.0 + 1.0).floor() } else { state_bytes };
            Some(stage.work * (0.6 + in_use / 25.0) + 5.0 * sets)
        };
        let times: Vec<f64> = stages.iter().scan(0.0, time).collect();
        let sweep = times.iter().sum::<f64>() + most_states * state_bytes;
        let cost = Cost::new(
            sweep * kind.sweeps(wanted) as f64 + 4.0 * dictionaries + 50_000.0,
            most_states * state_bytes + bookkeeping + 2.0 * size_of_val(&stages[..]) as f64,
        );
        Self { board, stages, languages, times, kind, most_steps, terms, is_by_length: wanted.steps.is_some(), cost }
    }

    pub fn count(&self, wanted: &Wanted, meter: Meter) -> Result<Counts, Stop> {
        let _lease = self.cost.reserve(meter.budget)?;
        let dictionaries =
            self.languages.iter().map(|&language| Dictionary::new(language, self.board.width, meter.budget));
        let dictionaries = dictionaries.collect::<Result<Vec<_>, _>>()?;
        let terms = match (self.kind, wanted.modulus) {
            (Kind::Whole(room), _) => match whole::count(self, room, &dictionaries, meter)? {
                Some(count) => vec![count],
                // The number of limbs was only an estimate. Residues fit in the same memory, however long the count.
                None => {
                    self.recombined(if room > 1 { Kind::Four } else { Kind::Small }, wanted, &dictionaries, meter)?
                }
            },
            (kind, None) => self.recombined(kind, wanted, &dictionaries, meter)?,
            (kind, Some(modulus)) => {
                self.residues(kind, &[modulus], &dictionaries, meter)?.into_iter().map(BigUint::from).collect()
            }
        };
        Ok(wanted.select(terms.into_iter().zip(0..).map(|(count, left_out)| (self.most_steps - 2 * left_out, count))))
    }

    /// Each stage, with the new dictionary if it begins at an end of the route, and its part of the progress.
    fn incumbent<'a>(
        &'a self,
        mut dictionaries: &'a [Dictionary],
        meter: Meter<'a>,
    ) -> impl Iterator<Item = (&'a Stage, Option<&'a Dictionary>, Meter<'a>)> {
        let (total, mut done) = (self.times.iter().sum(), 0.0);
        self.stages.iter().zip(&self.times).map(move |(stage, &time)| {
            let is_end = stage.language != dictionaries[0].language;
            dictionaries = &dictionaries[usize::from(is_end)..];
            done += time;
            (stage, is_end.then_some(&dictionaries[0]), meter.part(done - time, time, total))
        })
    }

    /// The count of each term, from as many sweeps as it takes.
    fn recombined(
        &self,
        kind: Kind,
        wanted: &Wanted,
        dictionaries: &[Dictionary],
        meter: Meter,
    ) -> Result<Vec<BigUint>, Stop> {
        let (sweeps, mut primes) = (kind.sweeps(wanted), residues::primes().map(u64::from));
        let mut whole = Recombination::new(self.terms);
        for done in 0..sweeps {
            let moduli: Vec<u64> = primes.by_ref().take(kind.lanes()).collect();
            let residues = self.residues(kind, &moduli, dictionaries, meter.part(done as f64, 1.0, sweeps as f64))?;
            for (lane, &prime) in moduli.iter().enumerate() {
                whole.learn(prime as u32, residues.chunks(moduli.len()).map(|term| term[lane]));
            }
        }
        Ok(whole.numbers)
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
        let mut table = Table::new(&dictionaries[0], self.board.width, lanes * self.terms, meter.budget)?;
        table.first_state(self.board.first_plugs())[..lanes].fill(R::Word::from(1));
        for (stage, next, meter) in self.incumbent(dictionaries, meter) {
            if let Some(next) = next {
                table = table.with_end(stage.columns.start, next, kernel, meter.budget)?;
            }
            table.sweep(stage, kernel, [None, None], meter)?;
        }
        Ok(table.first_state(self.board.last_plugs()).iter().map(|&word| word.into()).collect())
    }
}
