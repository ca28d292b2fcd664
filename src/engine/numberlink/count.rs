//! Counts the solutions of a sweep by dynamic programming, with one layer of frontiers at a time.

use num_bigint::BigUint;

use super::sweep::{Slot, Sweep};
use super::table::Table;
use crate::budget::{Budget, Lease, Progress};
use crate::model::Stop;

/// The frontiers before a step, each with the number of ways to it.
struct Layer {
    /// Each key has a 0 in front, so that none is empty.
    frontiers: Table,
    /// `digits` for each frontier, the lowest first.
    ways: Vec<u32>,
    digits: usize,
    memory: Lease,
}

impl Layer {
    fn new(digits: usize, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { frontiers: Table::new(budget)?, ways: Vec::new(), digits, memory: budget.reserve(0)? })
    }

    fn add(&mut self, key: &[Slot], ways: &[u32]) -> Result<(), Stop> {
        let index = self.frontiers.find(key).map_or(self.frontiers.len(), |start| start / key.len());
        if index == self.frontiers.len() {
            self.frontiers.insert(key)?;
            if self.ways.len() + self.digits > self.ways.capacity() {
                self.memory.resize(12 * (self.ways.len() + self.digits) as u64)?;
                self.ways.reserve_exact(self.ways.len() + self.digits);
            }
            self.ways.resize(self.ways.len() + self.digits, 0);
        }
        let mut carry = 0;
        for (place, digit) in self.ways[index * self.digits..][..self.digits].iter_mut().enumerate() {
            carry += u64::from(*digit) + u64::from(ways.get(place).copied().unwrap_or(0));
            (*digit, carry) = (carry as u32, carry >> 32);
        }
        Ok(())
    }

    /// The digits that the next layer needs. A frontier has two choices at most, so no number there is over twice the
    /// sum of those here.
    fn next_digits(&self) -> usize {
        let bits = |ways: &[u32]| {
            ways.iter().rposition(|&digit| digit != 0).map_or(0, |top| 32 * top + ways[top].ilog2() as usize + 1)
        };
        let most = self.ways.chunks(self.digits).map(bits).max().unwrap_or(0);
        (most + self.frontiers.len().max(1).ilog2() as usize + 2).div_ceil(32)
    }
}

pub fn count(sweep: &Sweep, budget: &Budget) -> Result<BigUint, Stop> {
    let mut layer = Layer::new(1, budget)?;
    layer.add(&[0], &[1])?;
    let (mut before, mut after, mut key) = (vec![0; sweep.slots], vec![0; sweep.slots], Vec::new());
    for step in 0..sweep.len() {
        budget.publish(Progress { share_done: Some(step as f64 / sweep.len() as f64), ..Progress::default() });
        budget.check()?;
        let (live, mut next) = (sweep.live(step), Layer::new(layer.next_digits(), budget)?);
        before.fill(0);
        let frontiers = layer.frontiers.keys().chunks(1 + live.len());
        for (index, (frontier, ways)) in frontiers.zip(layer.ways.chunks(layer.digits)).enumerate() {
            budget.check_at(index)?;
            before[live.clone()].copy_from_slice(&frontier[1..]);
            let choices = sweep.choices(step, &before);
            for choice in (0..4).filter(|choice| choices >> choice & 1 == 1) {
                after.copy_from_slice(&before);
                sweep.advance(step, choice, &mut after);
                key.clear();
                key.push(0);
                key.extend_from_slice(&after[sweep.live(step + 1)]);
                next.add(&key, ways)?;
            }
        }
        layer = next;
    }
    Ok(BigUint::new(layer.ways))
}
