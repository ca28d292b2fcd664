//! The direction of a sweep, the kind of its counts, and what they cost.

use super::board::{Board, Grid, Stage};
use super::words::{Dictionary, Language};
use crate::budget::Budget;
use crate::engine::count::cost::Cost;
use crate::engine::count::meter::Meter;
use crate::engine::count::residues;
use crate::engine::count::rings::Small;
use crate::engine::count::wanted::Wanted;
use crate::model::{Direction, Stop};

/// More would need too much memory on a board that is as wide as it is long.
pub(super) const MOST_LIMBS: usize = 6;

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
    pub fn bytes(self) -> f64 {
        match self {
            Self::Whole(limbs) => 8.0 * limbs as f64,
            Self::Four => 16.0,
            Self::Small => 4.0,
            Self::Large => 8.0,
        }
    }

    pub fn lanes(self) -> usize {
        if self == Self::Four { 4 } else { 1 }
    }

    pub fn sweeps(self, wanted: &Wanted) -> usize {
        match (self, wanted.modulus) {
            (Self::Four | Self::Small, None) => residues::primes_for(wanted.bits).div_ceil(self.lanes()),
            _ => 1,
        }
    }

    /// Those that can give what is wanted, where a count has about that many bits.
    pub fn all(wanted: &Wanted, bits: f64) -> Vec<Self> {
        match wanted.modulus {
            None if wanted.steps.is_none() => {
                let limbs = Some(bits as usize / 64 + 1).filter(|&limbs| limbs <= MOST_LIMBS);
                limbs.map(Self::Whole).into_iter().chain([Self::Four, Self::Small]).collect()
            }
            Some(modulus) if modulus > Small::LARGEST => vec![Self::Large],
            _ => vec![Self::Small],
        }
    }
}

/// A way to sweep one grid.
pub(crate) struct DenseSweep {
    pub(super) board: Board,
    pub(super) stages: Vec<Stage>,
    languages: Vec<Language>,
    pub(super) kind: Kind,
    pub(super) terms: usize,
    pub(super) is_by_length: bool,
    pub cost: Cost,
}

impl DenseSweep {
    /// The fastest sweep within the free memory, or else the smallest; `None` if the grid is too wide.
    pub fn new(grid: &Grid, wanted: &Wanted, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (mut best, memory) = (None::<Self>, budget.free_memory());
        for toward in Direction::ALL {
            if let Some(sweep) = Self::toward(grid, toward, wanted, budget)?
                && best.as_ref().is_none_or(|best| sweep.cost.compare(&best.cost, memory).is_lt())
            {
                best = Some(sweep);
            }
        }
        Ok(best)
    }

    pub(super) fn toward(
        grid: &Grid,
        toward: Direction,
        wanted: &Wanted,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let Some(board) = Board::new(grid, toward, budget)? else { return Ok(None) };
        let stages = board.stages(budget)?;
        let mut languages = vec![board.first_language()];
        for stage in &stages {
            languages.extend(Some(stage.language).filter(|language| languages.last() != Some(language)));
        }
        let optional: u64 = board.rows.iter().map(|row| u64::from((row.marked & !row.required).count_ones())).sum();
        let left_out = wanted.steps.as_ref().map_or(0, |steps| board.most_steps.saturating_sub(*steps.start()) / 2);
        let (terms, is_by_length) = (left_out.min(optional) as usize + 1, wanted.steps.is_some());
        let bits = stages.iter().map(Stage::expected_bits).sum::<f64>() + SPARE_BITS;
        let mut sweep = Self { board, stages, languages, kind: Kind::Small, terms, is_by_length, cost: Cost::ENDLESS };
        for kind in Kind::all(wanted, bits) {
            budget.check()?;
            let cost = sweep.cost_of(kind, wanted);
            if cost.compare(&sweep.cost, budget.free_memory()).is_lt() {
                (sweep.kind, sweep.cost) = (kind, cost);
            }
        }
        Ok(Some(sweep))
    }

    /// The states of the table for each language.
    pub(super) fn states(&self) -> Vec<f64> {
        let width = self.board.width;
        self.languages.iter().map(|words| words.states(width) + words.states(width - 1)).collect()
    }

    fn dictionary_bytes(&self) -> f64 {
        self.languages.iter().map(|language| language.dictionary_bytes(self.board.width)).sum()
    }

    /// What a sweep holds besides the counts.
    pub(super) fn overhead_bytes(&self) -> f64 {
        let sets = (1u64 << self.board.width) as f64;
        let lists = sets * if self.languages.len() > 1 { 60.0 } else { 12.0 };
        lists + self.dictionary_bytes() + 2.0 * size_of_val(&self.stages[..]) as f64
    }

    /// The estimated nanoseconds of each stage, in one sweep.
    fn times(&self, kind: Kind) -> impl Iterator<Item = f64> {
        let (sets, state_bytes) = ((1u64 << self.board.width) as f64, kind.bytes() * self.terms as f64);
        self.stages.iter().scan(0.0, move |bits: &mut f64, stage| {
            *bits += stage.expected_bits();
            let in_use = if let Kind::Whole(_) = kind { 8.0 * (*bits / 64.0 + 1.0).floor() } else { state_bytes };
            Some(stage.work * (0.6 + in_use / 25.0) + 5.0 * sets)
        })
    }

    pub(super) fn cost_of(&self, kind: Kind, wanted: &Wanted) -> Cost {
        // While an end is passed, the tables before and after it both exist.
        let states = self.states();
        let most_states = states.windows(2).map(|pair| pair[0] + pair[1]).fold(states[0], f64::max);
        let table_bytes = most_states * kind.bytes() * self.terms as f64;
        let sweep = self.times(kind).sum::<f64>() + table_bytes;
        let nanoseconds = sweep * kind.sweeps(wanted) as f64 + 4.0 * self.dictionary_bytes() + 50_000.0;
        Cost::new(nanoseconds, table_bytes + self.overhead_bytes())
    }

    pub(super) fn dictionaries(&self, budget: &Budget) -> Result<Vec<Dictionary>, Stop> {
        self.languages.iter().map(|&language| Dictionary::new(language, self.board.width, budget)).collect()
    }

    /// The steps of the routes that a term counts.
    pub(super) fn steps_of(&self, term: usize) -> u64 {
        self.board.most_steps.saturating_sub(2 * term as u64)
    }

    /// Each stage, with the new dictionary if it begins at an end of the route, and its part of the progress.
    pub(super) fn schedule<'a>(
        &'a self,
        mut dictionaries: &'a [Dictionary],
        meter: Meter<'a>,
    ) -> impl Iterator<Item = (&'a Stage, Option<&'a Dictionary>, Meter<'a>)> {
        let (total, mut done) = (self.times(self.kind).sum(), 0.0);
        self.stages.iter().zip(self.times(self.kind)).map(move |(stage, time)| {
            let is_end = stage.language != dictionaries[0].language;
            dictionaries = &dictionaries[usize::from(is_end)..];
            done += time;
            (stage, is_end.then_some(&dictionaries[0]), meter.part(done - time, time, total))
        })
    }
}
