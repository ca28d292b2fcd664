//! Direct deductions for Numbrix and Hidato, where a fact is that a number is in a cell, or is not.
//!
//! A number stands next to a place of the one before it, and of the one after (arc consistency). Each number has one
//! cell, and each cell one number (naked and hidden singles). A number is its index here, from 0.

use std::array::from_fn;

use super::cell_set::{self, CellSet, Floor, both, count_to_two, members};
use super::fact::{Deduction, Fact};
use super::number_log::Log;
use super::state::{Claim, State};
use crate::puzzle::grid::{Cell, Solution};

#[derive(Clone)]
pub struct Numbers<'a> {
    floor: &'a Floor<'a>,
    /// For each number, the set of cells where it may be.
    places: Vec<u64>,
    /// The cells without a written number, and the numbers without a cell.
    blank: Vec<u64>,
    unwritten: Vec<u16>,
    /// For each number, whether its places have shrunk since the next number looked at them, and the one before.
    has_shrunk: Vec<[bool; 2]>,
    log: Option<Box<Log>>,
}

impl<'a> Numbers<'a> {
    pub fn new(floor: &'a Floor<'a>) -> Self {
        let count = members(&floor.open).count();
        let mut free = floor.open.clone();
        floor.grid.numbered().for_each(|(_, cell)| cell_set::remove(&mut free, cell));
        let mut numbers = Self {
            floor,
            places: free.repeat(count),
            blank: floor.open.clone(),
            unwritten: (0..count as u16).collect(),
            has_shrunk: vec![[true; 2]; count],
            log: None,
        };
        // A clue that is too high, or stands a second time, leaves a cell that no number can reach.
        for (clue, cell) in floor.grid.numbered().filter(|&(clue, _)| usize::from(clue) <= count) {
            numbers.put(usize::from(clue) - 1, cell);
        }
        numbers
    }

    fn places_of(&self, index: usize) -> &[u64] {
        &self.places[index * self.floor.words..][..self.floor.words]
    }

    fn only_place(&self, index: usize) -> Option<Cell> {
        let mut places = members(self.places_of(index));
        places.next().filter(|_| places.next().is_none())
    }

    /// The number and the cell of a claim. Its fact is the index of their bit in `places`.
    fn parts(&self, claim: Claim) -> (usize, Cell) {
        let bits = 64 * self.floor.words;
        (claim.fact as usize / bits, (claim.fact as usize % bits) as Cell)
    }

    fn claim_of(&self, index: usize, cell: Cell, is_so: bool) -> Claim {
        Claim { fact: (64 * self.floor.words * index + usize::from(cell)) as u32, is_so }
    }

    fn put(&mut self, index: usize, cell: Cell) {
        let places = &mut self.places[index * self.floor.words..][..self.floor.words];
        places.fill(0);
        cell_set::insert(places, cell);
        self.has_shrunk[index] = [true; 2];
    }

    fn note(&mut self, event: impl FnOnce(&mut Log)) {
        if let Some(log) = &mut self.log {
            event(log);
        }
    }

    fn deduce_in<const WORDS: usize>(&mut self) -> bool {
        loop {
            if let Some(index) = self.narrow::<WORDS>() {
                self.note(|log| log.no_place(index));
                return false;
            }
            match self.write_singles::<WORDS>() {
                None => return false,
                Some(true) => continue,
                Some(false) => {}
            }
            match self.find_lone_cells::<WORDS>() {
                None => return false,
                Some(true) => continue,
                Some(false) => return true,
            }
        }
    }

    /// Keeps each number to blank cells next to places of its neighbours, and returns one that has none left. The
    /// numbers form a chain, so one pass up and one down are enough.
    fn narrow<const WORDS: usize>(&mut self) -> Option<usize> {
        let places = self.places.as_chunks_mut::<WORDS>().0;
        let blank: CellSet<WORDS> = from_fn(|word| self.blank[word]);
        let up = self.unwritten.iter().map(|&index| (usize::from(index), usize::from(index).wrapping_sub(1), 0));
        let down = self.unwritten.iter().rev().map(|&index| (usize::from(index), usize::from(index) + 1, 1));
        let mut narrow = |(index, neighbour, way): (usize, usize, usize)| {
            let mut kept = both(places[index], blank);
            if self.has_shrunk.get_mut(neighbour).is_some_and(|shrunk| std::mem::take(&mut shrunk[way])) {
                kept = both(kept, self.floor.around(&places[neighbour]));
            }
            if kept != places[index] {
                (places[index], self.has_shrunk[index]) = (kept, [true; 2]);
            }
            (kept == [0; WORDS]).then_some(index)
        };
        up.chain(down).find_map(&mut narrow)
    }

    /// Writes each number that has one place. Returns whether there was any, or `None` at a contradiction.
    fn write_singles<const WORDS: usize>(&mut self) -> Option<bool> {
        let (before, mut kept) = (self.unwritten.len(), 0);
        for turn in 0..before {
            let index = usize::from(self.unwritten[turn]);
            let places = &self.places.as_chunks::<WORDS>().0[index];
            if count_to_two(places) == 2 {
                self.unwritten[kept] = index as u16;
                kept += 1;
                continue;
            }
            let cell = members(places).next().expect("a number without a place was a contradiction");
            if !cell_set::contains(&self.blank, cell) {
                self.note(|log| log.no_place(index));
                return None;
            }
            cell_set::remove(&mut self.blank, cell);
            let grid = self.floor.grid;
            self.note(|log| log.only_place(index, grid.position(cell)));
        }
        self.unwritten.truncate(kept);
        Some(kept < before)
    }

    /// Keeps a number to a cell that no other can reach. Returns whether there was any, or `None` at a contradiction.
    fn find_lone_cells<const WORDS: usize>(&mut self) -> Option<bool> {
        let (grid, mut once, mut twice) = (self.floor.grid, [0; WORDS], [0; WORDS]);
        for &index in &self.unwritten {
            let places = self.places.as_chunks::<WORDS>().0[usize::from(index)];
            twice = from_fn(|word| twice[word] | once[word] & places[word]);
            once = from_fn(|word| once[word] | places[word]);
        }
        let unreached: CellSet<WORDS> = from_fn(|word| self.blank[word] & !once[word]);
        if let Some(cell) = members(&unreached).next() {
            self.note(|log| log.no_number(grid.position(cell)));
            return None;
        }
        let lone = from_fn(|word| once[word] & !twice[word]);
        if lone == [0; WORDS] {
            return Some(false);
        }
        for turn in 0..self.unwritten.len() {
            let index = usize::from(self.unwritten[turn]);
            if let Some(cell) = members(&both(self.places.as_chunks::<WORDS>().0[index], lone)).next() {
                self.put(index, cell);
                self.note(|log| log.only_number(index, grid.position(cell)));
                // These are the harder ones to spot, so a person is told no more of them than are needed.
                if self.log.is_some() {
                    break;
                }
            }
        }
        Some(true)
    }
}

impl State for Numbers<'_> {
    fn copy_from(&mut self, other: &Self) {
        self.places.copy_from_slice(&other.places);
        self.blank.copy_from_slice(&other.blank);
        self.unwritten.clone_from(&other.unwritten);
        self.has_shrunk.copy_from_slice(&other.has_shrunk);
    }

    #[inline]
    fn knows(&self, claim: Claim) -> bool {
        let is_possible = self.places[claim.fact as usize / 64] >> (claim.fact % 64) & 1 == 1;
        if claim.is_so { is_possible && self.only_place(self.parts(claim).0).is_some() } else { !is_possible }
    }

    fn open_claims(&self) -> Vec<Claim> {
        let mut numbers: Vec<usize> = self.unwritten.iter().map(|&index| index.into()).collect();
        // Claims are tried from the back, and those about a number with few places decide the most.
        numbers.sort_by_cached_key(|&index| std::cmp::Reverse(members(self.places_of(index)).count()));
        let claims = |index| members(self.places_of(index)).map(move |cell| self.claim_of(index, cell, true));
        numbers.into_iter().flat_map(claims).collect()
    }

    fn undecided(&self) -> usize {
        let words = self.unwritten.iter().flat_map(|&index| self.places_of(index.into()));
        words.map(|word| word.count_ones() as usize).sum()
    }

    fn unwritten(&self) -> usize {
        self.unwritten.len()
    }

    fn cost(&self) -> u64 {
        (200 + self.places.len() + 8 * (self.floor.words + 2) * self.unwritten.len()) as u64
    }

    fn assume(&mut self, claim: Claim) {
        let (index, cell) = self.parts(claim);
        if claim.is_so {
            let at = self.floor.grid.position(cell);
            self.put(index, cell);
            self.note(|log| log.given(index, at));
        } else {
            cell_set::remove(&mut self.places[index * self.floor.words..], cell);
            self.has_shrunk[index] = [true; 2];
        }
    }

    fn assume_solution(&mut self, solution: &Solution) {
        solution[0].iter().enumerate().for_each(|(index, &cell)| self.put(index, cell));
    }

    fn deduce(&mut self) -> bool {
        match self.floor.words {
            1 => self.deduce_in::<1>(),
            2 => self.deduce_in::<2>(),
            4 => self.deduce_in::<4>(),
            7 => self.deduce_in::<7>(),
            _ => self.deduce_in::<40>(),
        }
    }

    fn solution(&self) -> Solution {
        vec![(0..self.has_shrunk.len()).filter_map(|index| self.only_place(index)).collect()]
    }

    fn claim(&self, fact: Fact) -> Option<Claim> {
        let (Fact::Number(number, at) | Fact::NotNumber(number, at)) = fact else { return None };
        let index = number.checked_sub(1).filter(|&index| index < self.has_shrunk.len() as u64)?;
        Some(self.claim_of(index as usize, self.floor.grid.cell(at)?, !fact.is_denial()))
    }

    fn fact(&self, claim: Claim) -> Fact {
        let (index, cell) = self.parts(claim);
        let fact = if claim.is_so { Fact::Number } else { Fact::NotNumber };
        fact(index as u64 + 1, self.floor.grid.position(cell))
    }

    fn start_log(&mut self) {
        let (grid, mut log) = (self.floor.grid, Log::default());
        grid.numbered().for_each(|(clue, cell)| log.given(usize::from(clue) - 1, grid.position(cell)));
        self.log = Some(Box::new(log));
    }

    fn tell(&mut self) -> Vec<Deduction> {
        self.log.as_mut().map_or_else(Vec::new, |log| log.tell())
    }
}
