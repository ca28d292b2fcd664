//! Dijkstra's search where the state is only the cell. It knows nothing of doors, slides or broken walls.
//!
//! A move's cost is that of the cell which it enters. So the search keeps for each cell the least cost *before* that is
//! paid, and can compare neighbours without looking their costs up, and without a branch.

use std::borrow::Cow;
use std::f64::consts::SQRT_2;

use super::buckets::{Buckets, Entry};
use super::exits::Exits;
use super::task::Measure;
use crate::budget::{Budget, Lease};
use crate::cpu;
use crate::model::{Costs, Maze, MoveSet, Stop};

/// Entries are expanded this many at a time, so that what they improve stays in the first cache.
const CHUNK: usize = 128;

/// The budget is asked after this many entries.
const CHECK_INTERVAL: usize = 1 << 16;

/// The costs of about this many cells decide the width of the buckets.
const SAMPLE: usize = 512;

pub(super) struct Field<'a> {
    pub exits: Exits,
    /// `None` if every cell costs 1.
    costs: Option<Cow<'a, Costs>>,
    is_octile: bool,
    /// The least cost found for each cell, less its own.
    before: Vec<f64>,
    queue: Buckets,
    batch: Vec<Entry>,
    improved: Box<[Entry; 8 * CHUNK]>,
    /// The cells taken from the queue, for as long as clearing them one by one is quicker than clearing all.
    taken: Option<Vec<u32>>,
    unchecked: usize,
    budget: &'a Budget,
    queue_memory: Lease,
    _memory: Lease,
}

impl<'a> Field<'a> {
    pub fn new(maze: &'a Maze, measure: Measure, budget: &'a Budget) -> Result<Self, Stop> {
        let cells = maze.rows() * maze.columns();
        let terrain = maze.terrain().filter(|_| measure == Measure::Cost);
        let by_mark = terrain.filter(|terrain| terrain.tiles.iter().any(|tile| tile.cost.is_some()));
        let _memory = budget.reserve(cells as u64 * if by_mark.is_some() { 18 } else { 10 })?;
        let costs = match by_mark {
            Some(terrain) => Some(Cow::Owned(Costs::narrowest(&Vec::from_iter((0..cells).map(|at| terrain.cost(at)))))),
            None => terrain.and_then(|terrain| terrain.costs.as_ref()).map(Cow::Borrowed),
        };
        let exits = Exits::of(maze, budget)?;
        // Multiples of a large prime fall in step with no pattern.
        let sampled = (0..SAMPLE.min(cells) as u64).map(|index| (index * 2_654_435_761 % cells as u64) as usize);
        let sample = costs
            .iter()
            .flat_map(|costs| sampled.clone().filter(|&cell| exits.masks[cell] != 0).map(|cell| costs.get(cell)));
        Ok(Self {
            queue: Buckets::for_costs(sample.collect()),
            exits,
            costs,
            is_octile: measure == Measure::Cost && maze.rules().moves() == MoveSet::OCTILE,
            before: vec![f64::INFINITY; cells],
            batch: Vec::new(),
            improved: Box::new([Entry::default(); _]),
            taken: Some(Vec::new()),
            unchecked: 0,
            budget,
            queue_memory: budget.reserve(0)?,
            _memory,
        })
    }

    pub fn cost_of(&self, cell: u32) -> f64 {
        self.costs.as_ref().map_or(1.0, |costs| costs.get(cell as usize))
    }

    /// The least cost found so far, or infinity.
    pub fn distance(&self, cell: u32) -> f64 {
        self.before[cell as usize] + self.cost_of(cell)
    }

    /// Whether nothing that is still to be found can cost that little.
    pub fn is_past(&self, cost: f64) -> bool {
        self.queue.is_past(cost)
    }

    /// Forgets the last search, and begins one from these cells.
    pub fn start(&mut self, sources: impl IntoIterator<Item = u32>) -> Result<(), Stop> {
        let before = &mut self.before;
        self.queue.clear(|cell| before[cell as usize] = f64::INFINITY);
        match &mut self.taken {
            Some(taken) => taken.drain(..).for_each(|cell| before[cell as usize] = f64::INFINITY),
            None => before.fill(f64::INFINITY),
        }
        self.taken.get_or_insert_default();
        for cell in sources {
            self.before[cell as usize] = -self.cost_of(cell);
            self.queue.extend([Entry { cost: 0.0, cell }].into_iter());
            self.spend(1)?;
        }
        Ok(())
    }

    /// Expands the next cells and returns them, or none at the end. A cell may come again at a lower cost.
    pub fn advance(&mut self) -> Result<&[Entry], Stop> {
        if self.queue.take(&mut self.batch) {
            self.taken.take_if(|taken| taken.len() + self.batch.len() > self.before.len() / 32);
            if let Some(taken) = &mut self.taken {
                taken.extend(self.batch.iter().map(|entry| entry.cell));
            }
            let costs = self.costs.take();
            match costs.as_deref() {
                None => self.expand(|_| 1.0),
                Some(Costs::Bytes(costs)) => self.expand(|cell| costs[cell].into()),
                Some(Costs::Singles(costs)) => self.expand(|cell| costs[cell].into()),
                Some(Costs::Doubles(costs)) => self.expand(|cell| costs[cell]),
            }
            self.costs = costs;
            self.spend(self.batch.len())?;
        }
        Ok(&self.batch)
    }

    fn spend(&mut self, entries: usize) -> Result<(), Stop> {
        self.unchecked += entries;
        if self.unchecked >= CHECK_INTERVAL {
            self.unchecked = 0;
            self.queue_memory.resize(self.queue.bytes())?;
            self.budget.check()?;
        }
        Ok(())
    }

    fn expand(&mut self, cost_of: impl Fn(usize) -> f64) {
        cpu::tuned(
            #[inline(always)]
            || match (self.exits.ways, self.is_octile) {
                (..=4, _) => self.expand_ways::<4, false>(cost_of),
                (_, false) => self.expand_ways::<8, false>(cost_of),
                (_, true) => self.expand_ways::<8, true>(cost_of),
            },
        );
    }

    #[inline(always)]
    fn expand_ways<const WAYS: usize, const OCTILE: bool>(&mut self, cost_of: impl Fn(usize) -> f64) {
        let (before, improved, deltas) = (&mut self.before[..], &mut *self.improved, self.exits.deltas);
        for chunk in self.batch.chunks(CHUNK) {
            let mut count = 0;
            for &Entry { cost, cell } in chunk {
                let mask = u32::from(self.exits.masks[cell as usize]);
                for (way, delta) in deltas.into_iter().enumerate().take(WAYS) {
                    // A move that cannot be made stays on the cell, which it cannot improve.
                    let to = cell.wrapping_add(delta & (mask >> way & 1).wrapping_neg());
                    let cost = if OCTILE && way >= 4 { cost + (SQRT_2 - 1.0) * cost_of(to as usize) } else { cost };
                    let known = before[to as usize];
                    before[to as usize] = if cost < known { cost } else { known };
                    improved[count % (8 * CHUNK)] = Entry { cost, cell: to };
                    count += usize::from(cost < known);
                }
            }
            let paid = |&Entry { cost, cell }: &Entry| Entry { cost: cost + cost_of(cell as usize), cell };
            self.queue.extend(improved[..count].iter().map(paid));
        }
    }

    /// Searches on until the nearest of the cells that are wanted is certain.
    pub fn nearest(&mut self, is_wanted: impl Fn(u32) -> bool) -> Result<Option<u32>, Stop> {
        let mut best: Option<Entry> = None;
        while best.is_none_or(|best| !self.is_past(best.cost)) {
            let batch = self.advance()?;
            if batch.is_empty() {
                break;
            }
            for entry in batch.iter().filter(|entry| is_wanted(entry.cell)) {
                best = best.filter(|best| best.cost <= entry.cost).or(Some(*entry));
            }
        }
        Ok(best.map(|best| best.cell))
    }

    pub fn exhaust(&mut self) -> Result<(), Stop> {
        while !self.advance()?.is_empty() {}
        Ok(())
    }

    /// The cells of a least way from a source to `end`, none of them twice. It uses the search up.
    pub fn way_to(&mut self, end: u32, is_source: impl Fn(u32) -> bool) -> Vec<u32> {
        // Cells that cost nothing tie with their neighbours, so the way back is a depth-first search.
        let enter =
            |field: &mut Self, cell: u32| (cell, std::mem::replace(&mut field.before[cell as usize], f64::INFINITY));
        let mut way = vec![enter(self, end)];
        while let Some(&(cell, before)) = way.last().filter(|&&(cell, _)| !is_source(cell)) {
            let previous = (0..self.exits.ways).find_map(|way| {
                let from = cell.wrapping_sub(self.exits.deltas[way]);
                let is_move = self.exits.masks.get(from as usize)? >> way & 1 == 1;
                let extra = if self.is_octile && way >= 4 { (SQRT_2 - 1.0) * self.cost_of(cell) } else { 0.0 };
                (is_move && self.distance(from) + extra <= before).then_some(from)
            });
            match previous {
                Some(from) => way.push(enter(self, from)),
                None => _ = way.pop(),
            }
        }
        way.into_iter().rev().map(|(cell, _)| cell).collect()
    }

    /// The distance of every cell, row by row.
    pub fn into_distances(mut self) -> Vec<f64> {
        fn add<T: Copy + Into<f64>>(sums: &mut [f64], costs: &[T]) {
            sums.iter_mut().zip(costs).for_each(|(sum, &cost)| *sum += cost.into());
        }
        match self.costs.as_deref() {
            None => self.before.iter_mut().for_each(|sum| *sum += 1.0),
            Some(Costs::Bytes(costs)) => add(&mut self.before, costs),
            Some(Costs::Singles(costs)) => add(&mut self.before, costs),
            Some(Costs::Doubles(costs)) => add(&mut self.before, costs),
        }
        self.before
    }
}
