//! Negotiated routing (McMurchie and Ebeling's PathFinder), for boards with room to spare. Each line takes its cheapest
//! way, and cells that lines share grow dearer until one of them gives way. It can only say yes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::field::{Field, Wiring};
use super::square;
use crate::budget::{Budget, Halt, Lease};
use crate::model::{Direction, Stop};

/// The cells of a line from its second end, each with the way back to the one after. The first end is left out.
type Way = Vec<(usize, Direction)>;

pub struct Routing {
    ways: Vec<Way>,
    /// For each cell, how many lines enter it, and what it has cost to share it so far.
    load: Vec<u32>,
    history: Vec<u32>,
    /// The pairs that are yet to be routed in this round.
    waiting: Vec<usize>,
    round: u32,
    is_flow: bool,
    rng: Pcg64,
    _memory: Lease,
}

impl Routing {
    pub fn new(field: &Field, is_flow: bool, budget: &Budget) -> Result<Self, Stop> {
        let (cells, pairs) = (field.labels.len(), field.pairs.len());
        Ok(Self {
            _memory: budget.reserve((100 * cells + 32 * pairs * (field.rows + field.columns)) as u64)?,
            ways: vec![Vec::new(); pairs],
            load: vec![0; cells],
            history: vec![0; cells],
            waiting: (0..pairs).collect(),
            round: 0,
            is_flow,
            rng: Pcg64::seed_from_u64(0),
        })
    }

    /// A solution. It takes its work from `effort`, and may go on after it has given up.
    pub fn next(&mut self, field: &Field, effort: &mut u64, budget: &Budget) -> Result<Wiring, Halt> {
        while *effort > 0 {
            budget.check()?;
            if let Some(pair) = self.waiting.pop() {
                self.ways[pair].iter().for_each(|&(cell, _)| self.load[cell] -= 1);
                self.ways[pair] = cheapest(field, pair, |cell| self.price(field, cell), effort).ok_or(Halt::GaveUp)?;
                self.ways[pair].iter().for_each(|&(cell, _)| self.load[cell] += 1);
                continue;
            }
            if self.load.iter().all(|&load| load <= 1) {
                let mut wiring = vec![0; self.load.len()];
                self.ways.iter().flatten().for_each(|&(cell, back)| field.toggle(&mut wiring, cell, back));
                if !self.is_flow || square::fill(field, &mut wiring, &mut self.rng, effort, budget)? {
                    return Ok(wiring);
                }
                // These lines may wind round the labels in a way that cannot fill the board.
                self.history.fill_with(|| self.rng.random_range(0..64));
            }
            for (history, &load) in self.history.iter_mut().zip(&self.load) {
                // Old quarrels fade, or in the end every cell would be dear.
                let rise = if load > 1 { 1 + *history / 4 + self.rng.random_range(0..4) } else { 0 };
                *history = (*history - *history / 64 + rise).min(1 << 24);
            }
            self.round += 1;
            self.waiting.extend(0..self.ways.len());
            self.waiting.shuffle(&mut self.rng);
        }
        Err(Halt::GaveUp)
    }

    /// Sharing is cheap at first, and grows until no detour is too long to avoid it; then that begins anew. Lines also
    /// keep their distance where they can, so that others fit between them.
    fn price(&self, field: &Field, cell: usize) -> u64 {
        let clear = field.neighbours(cell).filter(|&(_, next)| self.load[next] == 0 && field.labels[next] == 0).count();
        let sharing = u64::from(self.load[cell]) << (1 + 2 * (self.round % 6));
        (u64::from(4 + self.history[cell]) + 12 * (4 - clear as u64)) * (1 + sharing)
    }
}

/// A pair that cannot be joined even alone.
pub fn cut_off(field: &Field) -> Option<usize> {
    let mut region = vec![usize::MAX; field.labels.len()];
    for first in 0..region.len() {
        let mut reached = vec![first];
        while let Some(cell) = reached.pop() {
            if field.labels[cell] == 0 && region[cell] == usize::MAX {
                region[cell] = first;
                reached.extend(field.neighbours(cell).map(|(_, next)| next));
            }
        }
    }
    field.pairs.iter().position(|&[a, b]| {
        let borders = |own: usize| own != usize::MAX && field.neighbours(b).any(|(_, next)| region[next] == own);
        !field.neighbours(a).any(|(_, next)| next == b || borders(region[next]))
    })
}

/// Dijkstra's algorithm, around the other labels.
fn cheapest(field: &Field, pair: usize, price: impl Fn(usize) -> u64, effort: &mut u64) -> Option<Way> {
    let [first, second] = field.pairs[pair];
    let mut back: Vec<Option<Direction>> = vec![None; field.labels.len()];
    let mut queue = BinaryHeap::from([Reverse((0, first))]);
    *effort = effort.saturating_sub(1 + back.len() as u64 / 256);
    // The price is that of a cell, so the first way to reach one is its cheapest.
    while back[second].is_none() {
        let Reverse((cost, cell)) = queue.pop()?;
        *effort = effort.saturating_sub(1);
        for (way, next) in field.neighbours(cell) {
            if back[next].is_none() && (field.labels[next] == 0 || next == second) {
                back[next] = Some(way.opposite());
                queue.push(Reverse((cost + price(next), next)));
            }
        }
    }
    let entry = |cell: usize| Some((cell, back[cell]?));
    Some(std::iter::successors(entry(second), |&(cell, way)| entry(field.step(cell, way))).collect())
}
