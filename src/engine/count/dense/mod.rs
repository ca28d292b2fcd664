//! Counting on open boards, where nearly every state of a straight cut occurs.
//!
//! The states are numbered by a perfect hash, so the counts lie in one flat array that each cell updates in place
//! (after Iwashita, Nakazawa, Kawahara, Uno and Minato, 2013). A count is too long to keep whole for every state, so
//! the board is swept several times, for a few residues each.

mod board;
mod table;
mod update;
mod words;

use num_bigint::BigUint;

use self::board::{Board, Stage};
use self::table::Table;
use self::update::Tally;
use self::words::{Dictionary, Language};
use super::meter::Meter;
use super::residues::{self, Four, Large, Recombination, Ring, Small};
use super::{Cost, Counts, Wanted};
use crate::model::{Direction, Maze, Stop};

/// A wider board would take petabytes.
pub(super) const MAX_WIDTH: usize = 30;

/// What planning takes, at most, for each row of the board.
pub(super) const BYTES_PER_ROW: u64 = 1024;

/// How the residues of one sweep are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lanes {
    Four,
    Small,
    Large,
}

impl Lanes {
    fn bytes(self) -> f64 {
        match self {
            Self::Four => 16.0,
            Self::Small => 4.0,
            Self::Large => 8.0,
        }
    }

    fn sweeps(self, wanted: &Wanted) -> usize {
        match wanted.modulus {
            Some(_) => 1,
            None => residues::primes_for(wanted.bits).div_ceil(if self == Self::Four { 4 } else { 1 }),
        }
    }
}

/// A way to sweep one maze.
pub(super) struct Plan {
    board: Board,
    stages: Vec<Stage>,
    languages: Vec<Language>,
    lanes: Lanes,
    /// By length: the steps of a route that leaves out no marked cell. Each that it leaves out takes two steps off.
    most_steps: u64,
    terms: usize,
    pub cost: Cost,
}

impl Plan {
    /// The fastest plan within `memory` bytes, or else the smallest; `None` if the maze is too wide. The ends of the maze must differ.
    pub fn new(maze: &Maze, wanted: &Wanted, memory: u64) -> Option<Self> {
        Self::all(maze, wanted).min_by(|one, other| one.cost.compare(&other.cost, memory))
    }

    /// A plan for each direction and each fitting kind of lanes.
    pub fn all(maze: &Maze, wanted: &Wanted) -> impl Iterator<Item = Self> {
        let choices: &[Lanes] = match wanted.modulus {
            None if wanted.steps.is_none() => &[Lanes::Four, Lanes::Small],
            Some(modulus) if modulus > Small::LARGEST => &[Lanes::Large],
            _ => &[Lanes::Small],
        };
        Direction::ALL.into_iter().flat_map(move |toward| {
            choices.iter().filter_map(move |&lanes| Some(Self::with(Board::new(maze, toward)?, lanes, maze, wanted)))
        })
    }

    fn with(board: Board, lanes: Lanes, maze: &Maze, wanted: &Wanted) -> Self {
        let (stages, width) = (board.stages(), board.width);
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
        let bookkeeping = sets * if languages.len() > 1 { 28.0 } else { 12.0 } + dictionaries;
        let state_bytes = lanes.bytes() * terms as f64;

        let updates: f64 = stages.iter().map(|stage| stage.work).sum();
        let sweep =
            updates * (0.5 + state_bytes / 25.0) + most_states * state_bytes / 2.0 + 3.0 * sets * stages.len() as f64;
        let cost = Cost {
            nanoseconds: sweep * lanes.sweeps(wanted) as f64 + 2.0 * dictionaries + 50_000.0,
            bytes: most_states * state_bytes + bookkeeping + size_of_val(&stages[..]) as f64,
        };
        Self { board, stages, languages, lanes, most_steps, terms, cost }
    }

    pub fn count(&self, wanted: &Wanted, meter: Meter) -> Result<Counts, Stop> {
        let _lease = self.cost.reserve(meter.budget)?;
        let dictionaries =
            self.languages.iter().map(|&language| Dictionary::new(language, self.board.width, meter.budget));
        let dictionaries = dictionaries.collect::<Result<Vec<_>, _>>()?;
        let sweep = |moduli: &[u64], meter| {
            let small = |lane: usize| moduli[lane] as u32;
            match (self.lanes, wanted.steps.is_some()) {
                (Lanes::Four, _) => self.sweep::<_, false>(Four([0, 1, 2, 3].map(small)), &dictionaries, meter),
                (Lanes::Small, false) => self.sweep::<_, false>(Small(small(0)), &dictionaries, meter),
                (Lanes::Small, true) => self.sweep::<_, true>(Small(small(0)), &dictionaries, meter),
                (Lanes::Large, false) => self.sweep::<_, false>(Large(moduli[0]), &dictionaries, meter),
                (Lanes::Large, true) => self.sweep::<_, true>(Large(moduli[0]), &dictionaries, meter),
            }
        };

        let terms: Vec<BigUint> = if let Some(modulus) = wanted.modulus {
            sweep(&[modulus], meter)?.iter().map(|term| term[0].into()).collect()
        } else {
            let (sweeps, mut primes) = (self.lanes.sweeps(wanted), residues::primes().map(u64::from));
            let mut whole = Recombination::new(self.terms);
            for done in 0..sweeps {
                let moduli: Vec<u64> = primes.by_ref().take(if self.lanes == Lanes::Four { 4 } else { 1 }).collect();
                let terms = sweep(&moduli, meter.part(done as f64, 1.0, sweeps as f64))?;
                for (lane, &prime) in moduli.iter().enumerate() {
                    whole.learn(prime as u32, terms.iter().map(|term| term[lane]));
                }
            }
            whole.numbers
        };
        Ok(wanted.select(terms.into_iter().zip(0..).map(|(count, left_out)| (self.most_steps - 2 * left_out, count))))
    }

    /// The residues of each term.
    fn sweep<R: Ring, const BY_LENGTH: bool>(
        &self,
        ring: R,
        dictionaries: &[Dictionary],
        meter: Meter,
    ) -> Result<Vec<Vec<u64>>, Stop> {
        let Board { width, rows } = &self.board;
        let tally = Tally::<R, BY_LENGTH> { ring, terms: self.terms };
        let mut table = Table::new(tally, &dictionaries[0], *width, meter.budget)?;
        table.first_state(rows[0].up)[0] = R::ONE;

        let total = self.stages.iter().map(|stage| stage.work).sum();
        let (mut current, mut done) = (0, 0.0);
        for stage in &self.stages {
            if stage.language != dictionaries[current].language {
                current += 1;
                table = table.with_end(stage.columns.start, &dictionaries[current], meter.budget)?;
            }
            table.sweep(stage, meter.part(done, stage.work, total))?;
            done += stage.work;
        }
        // What leaves the board is nothing, `*` or `()`, and each is the only word of its length.
        Ok(table.first_state(rows[rows.len() - 1].down).iter().map(|&term| R::residues(term)).collect())
    }
}
