//! Random cases of a problem.

use std::sync::Arc;

use rand::seq::{IndexedRandom, index};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rustc_hash::FxHashSet;

use crate::problem::case::{COLUMNS, Case, ROWS, Symbol};
use crate::problem::definition::Definition;
use crate::problem::solved::{Solved, Unfit, open_ends};

/// The most cells of a generated case.
pub const MOST_CELLS: i64 = 1 << 24;

/// In percent of the cells.
const WALLS: [u32; 8] = [0, 10, 20, 25, 30, 40, 50, 60];
const TERRAIN: [u32; 5] = [10, 25, 40, 60, 100];

pub struct Deck {
    pub problem: Arc<Definition>,
    pub rng: Pcg64,
    pub floor: Symbol,
    pub walls: Vec<Symbol>,
    /// The open cells other than the floor.
    terrain: Vec<Symbol>,
    limits: Vec<usize>,
    /// Hashes of the cases that were dealt.
    dealt: FxHashSet<u64>,
}

impl Deck {
    pub fn new(problem: Arc<Definition>, seed: u64) -> Self {
        let floor = problem.floor().expect("a problem that can be dealt has floor");
        let others = problem.cells.iter().filter(|&&symbol| symbol != floor);
        let (walls, terrain) = others.partition(|&&symbol| problem.question.is_wall(symbol));
        let (rng, limits) = (Pcg64::seed_from_u64(seed), problem.limits());
        Self { problem, rng, floor, walls, terrain, limits, dealt: FxHashSet::default() }
    }

    pub fn is_new(&mut self, solved: &Solved) -> bool {
        self.dealt.insert(solved.hash)
    }

    /// Numbers for a grid whose sides `size` picks from their ranges. Most limits are low enough to matter in it.
    pub fn numbers(&mut self, mut size: impl FnMut(&mut Pcg64, usize, [i64; 2]) -> i64) -> Option<Vec<i64>> {
        let (rng, limits) = (&mut self.rng, &self.limits);
        let numbers = self.problem.numbers(|number, [least, most], numbers| match (number, rng.random_range(0..10)) {
            (ROWS | COLUMNS, _) => size(rng, number, [least, most]),
            (_, ..3) if limits.contains(&number) => least.saturating_add(rng.random_range(0..3)),
            (_, ..7) if limits.contains(&number) => least.saturating_add(
                rng.random_range(0..=numbers[ROWS].saturating_mul(numbers[COLUMNS]).min(most.saturating_sub(least))),
            ),
            _ => rng.random_range(least..=most),
        });
        numbers.filter(|numbers| numbers[ROWS].saturating_mul(numbers[COLUMNS]) <= MOST_CELLS)
    }

    /// A case with walls where `is_wall` says, terrain on that percentage of the rest, and the marks anywhere.
    pub fn case(
        &mut self,
        numbers: Vec<i64>,
        terrain: u32,
        mut is_wall: impl FnMut(&mut Pcg64, usize) -> bool,
    ) -> Option<Case> {
        let (area, rng) = ((numbers[ROWS] * numbers[COLUMNS]) as usize, &mut self.rng);
        // A few kinds at a time let a key meet its door, and cheap cells lie beside dear ones.
        let kinds = match self.terrain.len() {
            count @ 3.. if rng.random_bool(0.5) => {
                let count = rng.random_range(1..count.min(5));
                self.terrain.choose_multiple(rng, count).copied().collect()
            }
            _ => self.terrain.clone(),
        };
        let symbol = |cell| match is_wall(rng, cell) {
            // Without walls, the last symbol is taken for the dearest.
            true => *self.walls.choose(rng).or(self.terrain.last()).unwrap_or(&self.floor),
            false if rng.random_ratio(terrain, 100) => *kinds.choose(rng).unwrap_or(&self.floor),
            false => self.floor,
        };
        let mut case = Case { numbers, cells: (0..area).map(symbol).collect() };
        let once = &self.problem.once;
        let lacking =
            self.problem.question.marks.iter().flatten().filter(|it| !once.contains(it) && !case.cells.contains(it));
        let marks: Vec<Symbol> = once.iter().chain(lacking).copied().collect();
        let places = index::sample(rng, area, (marks.len() <= area).then_some(marks.len())?);
        places.into_iter().zip(marks).for_each(|(cell, mark)| case.cells[cell] = mark);
        if !self.problem.walled_ends || rng.random_ratio(4, 5) {
            open_ends(&self.problem, &mut case);
        }
        Some(case)
    }

    fn random(&mut self, size: impl FnMut(&mut Pcg64, usize, [i64; 2]) -> i64) -> Result<Arc<Solved>, Unfit> {
        let numbers = self.numbers(size).ok_or(Unfit::Invalid)?;
        let [walls, terrain] = [&WALLS[..], &TERRAIN].map(|shares| shares[self.rng.random_range(0..shares.len())]);
        let case = self.case(numbers, terrain, |rng, _| rng.random_ratio(walls, 100)).ok_or(Unfit::Invalid)?;
        Solved::new(&self.problem, case)
    }

    /// The different valid cases of that many draws. It ends early at one that is too hard.
    fn drawn(&mut self, draws: usize, mut size: impl FnMut(&mut Pcg64, usize, [i64; 2]) -> i64) -> Vec<Arc<Solved>> {
        let mut seen = FxHashSet::default();
        let outcomes = (0..draws).map(|_| self.random(&mut size)).take_while(|it| !matches!(it, Err(Unfit::Undecided)));
        outcomes.flatten().filter(|solved| seen.insert(solved.hash)).collect()
    }

    /// With sides of up to `side`, or the least that the ranges allow.
    pub fn pool(&mut self, side: i64, draws: usize) -> Vec<Arc<Solved>> {
        self.drawn(draws, |rng, _, [least, most]| {
            let most = most.min(side.max(least));
            rng.random_range(least..=most).max(rng.random_range(least..=most))
        })
    }

    /// With one side at its least and the other at its most.
    pub fn thin(&mut self, draws: usize) -> Vec<Arc<Solved>> {
        let (mut is_flat, is_square) = (false, self.problem.is_square);
        self.drawn(if is_square { 0 } else { draws }, |_, axis, [least, most]| {
            is_flat ^= axis == ROWS;
            if is_flat == (axis == ROWS) { least } else { most }
        })
    }
}

/// A smallest case with a route and one without, as far as there are such, and the next smallest with one.
pub fn smallest(problem: &Definition) -> Vec<Arc<Solved>> {
    let mut deck = Deck::new(Arc::new(problem.clone()), 0);
    let mut pool = Vec::new();
    for more in 0..4 {
        let has = |is_yes| pool.iter().any(|solved: &Arc<Solved>| solved.is_yes() == is_yes);
        if more < 2 || !has(true) || !has(false) && problem.no.is_some() {
            pool.extend(deck.drawn(40, |rng, _, [least, _]| least + rng.random_range(0..=more)));
        }
    }
    let walls = |case: &Case| case.cells.iter().filter(|&&symbol| symbol != deck.floor).count();
    pool.sort_by_key(|solved| (solved.case.cells.len(), solved.case.numbers.clone(), walls(&solved.case), solved.hash));
    pool.dedup_by_key(|solved| solved.hash);
    let nth = |is_yes, index| pool.iter().filter(|solved| solved.is_yes() == is_yes).nth(index).cloned();
    [nth(true, 0), nth(false, 0), nth(true, 1)].into_iter().flatten().collect()
}
