//! A depth-first search along a sweep, which remembers the frontiers that lead nowhere.
//!
//! It is as quick to a first solution as backtracking, and at worst meets each frontier once, as dynamic programming
//! does. If memory runs out it forgets, and stays complete.

use super::field::{Field, Wiring};
use super::sweep::{Choice, Slot, Sweep};
use super::table::Table;
use crate::budget::{Budget, Halt, Lease};
use crate::model::Stop;

/// A dead end that takes fewer steps than this to see is cheaper to walk again than to store.
const WORTH_STORING: u64 = 48;

/// A step with two choices.
struct Fork {
    /// Where its key begins in `FrontierSearch::keys`.
    key: usize,
    untried: Option<Choice>,
    began: u64,
}

pub struct FrontierSearch {
    sweep: Sweep,
    slots: Vec<Slot>,
    /// How many more cells may stay empty, unless any number may.
    spare: Option<u16>,
    /// The next step, or `None` if the search has to turn back.
    step: Option<usize>,
    choices: Vec<Choice>,
    forks: Vec<Fork>,
    /// For each fork, its step, the cells to spare, and then its live slots.
    keys: Vec<Slot>,
    /// So many of the first forks have led to a solution.
    fruitful: usize,
    dead_ends: Table,
    ticks: u64,
    _memory: Lease,
}

impl FrontierSearch {
    /// It meets the solutions of the sweep that leave no more than `spare` cells empty.
    pub fn new(sweep: Sweep, spare: Option<u16>, budget: &Budget) -> Result<Self, Stop> {
        let keys: usize = (0..sweep.len()).map(|step| 2 + sweep.live(step).len()).sum();
        Ok(Self {
            _memory: budget.reserve(4 * keys as u64 + (Sweep::BYTES_PER_CELL + 50) * sweep.len() as u64)?,
            slots: vec![0; sweep.slots],
            spare,
            step: Some(0),
            choices: vec![0; sweep.len()],
            forks: Vec::new(),
            keys: Vec::new(),
            fruitful: 0,
            dead_ends: Table::new(budget)?,
            ticks: 0,
            sweep,
        })
    }

    /// The next solution, or `None` if there are no more. It takes its steps from `effort`, and may go on after it has
    /// given up.
    pub fn next(&mut self, field: &Field, effort: &mut u64, budget: &Budget) -> Result<Option<Wiring>, Halt> {
        let mut next_check = 0;
        loop {
            if self.ticks >= next_check {
                next_check = self.ticks + (1 << 15);
                budget.check()?;
            }
            if *effort == 0 {
                return Err(Halt::GaveUp);
            }
            let Some(first) = self.step.take().or_else(|| self.turn_back()) else { return Ok(None) };
            let reached = self.descend(first);
            *effort = effort.saturating_sub((reached - first) as u64 + 1);
            if reached == self.sweep.len() {
                self.fruitful = self.forks.len();
                return Ok(Some(self.sweep.wiring(field, &self.choices)));
            }
        }
    }

    /// Goes on for as long as it can, and returns the step at which it cannot.
    fn descend(&mut self, first: usize) -> usize {
        for step in first..self.sweep.len() {
            self.ticks += 1;
            let is_needed = self.spare == Some(0) && self.sweep.is_untouched(step, &self.slots);
            let choices = self.sweep.choices(step, &self.slots) & !u8::from(is_needed);
            if choices == 0 {
                return step;
            }
            let (choice, others) = (choices.trailing_zeros() as Choice, choices & (choices - 1));
            if others != 0 {
                let key = self.keys.len();
                self.keys.extend([step as Slot, self.spare.unwrap_or(0)]);
                self.keys.extend_from_slice(&self.slots[self.sweep.live(step)]);
                if self.dead_ends.find(&self.keys[key..]).is_some() {
                    self.keys.truncate(key);
                    return step;
                }
                self.forks.push(Fork { key, untried: Some(others.trailing_zeros() as Choice), began: self.ticks });
            }
            self.take(step, choice);
        }
        self.sweep.len()
    }

    #[inline]
    fn take(&mut self, step: usize, choice: Choice) {
        if let Some(spare) = &mut self.spare {
            *spare -= u16::from(choice == 0 && self.sweep.is_untouched(step, &self.slots));
        }
        self.choices[step] = choice;
        self.sweep.advance(step, choice, &mut self.slots);
    }

    /// Takes the last untried choice, and returns the step after it.
    fn turn_back(&mut self) -> Option<usize> {
        loop {
            let fork = self.forks.last_mut()?;
            let (start, began) = (fork.key, fork.began);
            let key = &self.keys[start..];
            if let Some(choice) = fork.untried.take() {
                let step = usize::from(key[0]);
                self.slots.fill(0);
                self.slots[self.sweep.live(step)].copy_from_slice(&key[2..]);
                self.spare = self.spare.and(Some(key[1]));
                self.take(step, choice);
                return Some(step + 1);
            }
            let is_dead_end = self.forks.len() > self.fruitful;
            if is_dead_end && self.ticks - began >= WORTH_STORING && self.dead_ends.insert(key).is_err() {
                self.dead_ends.clear();
            }
            self.forks.pop();
            self.keys.truncate(start);
            self.fruitful = self.fruitful.min(self.forks.len());
        }
    }
}
