//! How many walks have exactly T steps: the states are numbered once, and counts flow along their moves T times.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::space::{Space, State};
use super::task::{Measure, Task};
use crate::budget::{Budget, Lease};
use crate::model::{Answer, Count, Maze, Proof, Stop, StopKind};

pub(crate) fn count(maze: &Maze, steps: u64, modulus: Option<u64>, budget: &Budget) -> Answer<Count> {
    if let Some(most) = maze.rules().most_steps().filter(|&most| most < steps) {
        return Answer::No(Proof::NeedsSteps { least: steps, most }.into());
    }
    Answer::unless_stopped(|| {
        let graph = Transitions::within(&Task::new(maze, Measure::Steps, budget)?, steps)?;
        let states = graph.is_final.len() as f64;
        let is_power_quicker = 2.0 * states.powi(3) * (steps as f64).log2() < steps as f64 * graph.targets.len() as f64;
        let total = match modulus {
            _ if !graph.is_final.contains(&true) => BigUint::ZERO,
            Some(modulus) if is_power_quicker => graph.by_powers(steps, modulus, budget)?,
            _ => graph.by_steps(steps, modulus, budget)?,
        };
        Ok(match total == BigUint::ZERO {
            true => Answer::No(Proof::Exhausted { steps }.into()),
            false => Answer::Yes(Count::new(total, modulus)),
        })
    })
}

/// The states, numbered breadth first.
struct Transitions {
    /// For each number of steps, how many states so many reach. The last holds for all greater numbers.
    reached: Vec<usize>,
    /// The moves of state `s` are `targets[firsts[s]..firsts[s + 1]]`.
    firsts: Vec<usize>,
    targets: Vec<u32>,
    is_final: Vec<bool>,
    _memory: Lease,
}

impl Transitions {
    fn within(task: &Task, steps: u64) -> Result<Self, Stop> {
        let (mut space, mut memory) = (Space::new(task, None), task.budget.reserve(0)?);
        let mut states = Vec::new();
        space.begin(|space, state, _| {
            states.push(state);
            memory.resize(96 * states.len() as u64 + space.bytes())
        })?;
        let mut numbers: FxHashMap<State, u32> = states.iter().copied().zip(0..).collect();
        let (mut reached, mut firsts, mut targets, mut moves) = (vec![states.len()], vec![0], Vec::new(), Vec::new());
        while reached.len() as u64 <= steps && firsts.len() <= states.len() {
            for number in firsts.len() - 1..states.len() {
                if number % 256 == 0 {
                    memory.resize(160 * states.len() as u64 + 12 * targets.len() as u64 + space.bytes())?;
                    u32::try_from(states.len() + 4096).map_err(|_| Stop::new(StopKind::Memory))?;
                    task.budget.check()?;
                }
                space.follow(states[number], &mut moves);
                targets.extend(moves.iter().map(|&(state, _)| {
                    *numbers.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() as u32 - 1
                    })
                }));
                firsts.push(targets.len());
            }
            reached.push(states.len());
        }
        firsts.resize(states.len() + 1, targets.len());
        let is_final = states.iter().map(|&state| space.is_final(state)).collect();
        memory.resize(16 * states.len() as u64 + 8 * targets.len() as u64)?;
        Ok(Self { reached, firsts, targets, is_final, _memory: memory })
    }

    fn moves(&self, state: usize) -> impl Iterator<Item = usize> + '_ {
        self.targets[self.firsts[state]..self.firsts[state + 1]].iter().map(|&target| target as usize)
    }

    /// Counts the ways to finish from each state, for one more step at a time. A count is `width` words, lowest first.
    fn by_steps(&self, steps: u64, modulus: Option<u64>, budget: &Budget) -> Result<BigUint, Stop> {
        let (mut counts, mut next) =
            (Vec::from_iter(self.is_final.iter().map(|&is_final| u64::from(is_final))), Vec::new());
        let (mut width, mut memory, mut work) = (1, budget.reserve(0)?, 0);
        for taken in (0..steps).rev() {
            let states = self.reached[taken.min(self.reached.len() as u64 - 1) as usize];
            // A state has at most 8 moves, so 3 free bits are enough.
            let is_full = modulus.is_none() && counts.chunks_exact(width).any(|count| count[width - 1] >> 61 != 0);
            let wider = width + usize::from(is_full);
            memory.resize(32 * (self.is_final.len() * wider) as u64)?;
            next.clear();
            for state in 0..states {
                work += wider;
                if work >= 1 << 16 {
                    work = 0;
                    budget.check()?;
                }
                let mut sum = 0;
                for word in 0..width {
                    sum += self.moves(state).map(|target| u128::from(counts[target * width + word])).sum::<u128>();
                    next.push(modulus.map_or(sum as u64, |modulus| residue(sum, modulus)));
                    sum >>= 64;
                }
                next.extend(is_full.then_some(sum as u64));
            }
            (counts, next, width) = (next, counts, wider);
            if counts.iter().all(|&word| word == 0) {
                break;
            }
        }
        let whole =
            |count: &[u64]| BigUint::from_bytes_le(&Vec::from_iter(count.iter().flat_map(|word| word.to_le_bytes())));
        Ok(counts.chunks_exact(width).take(self.reached[0]).map(whole).sum())
    }

    /// The same by repeated squaring of the matrix of moves.
    fn by_powers(&self, steps: u64, modulus: u64, budget: &Budget) -> Result<BigUint, Stop> {
        let states = self.is_final.len();
        let _memory = budget.reserve(24 * (states * states) as u64)?;
        let dot = |row: &[u64], column: &[u64]| {
            let products = row.iter().zip(column).map(|(&one, &other)| u128::from(one) * u128::from(other));
            // What is below 2^64 can still take any product.
            residue(
                products.fold(0, |sum: u128, product| {
                    product + if sum >> 64 == 0 { sum } else { residue(sum, modulus).into() }
                }),
                modulus,
            )
        };
        let mut power = vec![vec![0; states]; states];
        power.iter_mut().enumerate().for_each(|(state, row)| self.moves(state).for_each(|target| row[target] += 1));
        let mut counts: Vec<u64> = self.is_final.iter().map(|&is_final| is_final.into()).collect();
        for bit in 0..u64::BITS - steps.leading_zeros() {
            if steps >> bit & 1 == 1 {
                counts = power.iter().map(|row| dot(row, &counts)).collect();
            }
            let columns: Vec<Vec<u64>> =
                (0..states).map(|column| power.iter().map(|row| row[column]).collect()).collect();
            for row in &mut power {
                budget.check()?;
                *row = columns.iter().map(|column| dot(row, column)).collect();
            }
        }
        Ok(counts[..self.reached[0]].iter().copied().map(BigUint::from).sum())
    }
}

/// A number from 1 to the modulus with the same remainder, so that only no walks at all are 0.
fn residue(count: u128, modulus: u64) -> u64 {
    match u64::try_from(count) {
        Ok(0) => 0,
        Ok(count) => (count - 1) % modulus + 1,
        Err(_) => ((count - 1) % u128::from(modulus)) as u64 + 1,
    }
}
