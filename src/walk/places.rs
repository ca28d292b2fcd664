//! The few cells where something happens, and the least ways between them.
//!
//! A walk is a chain of *legs*, each from one such place to the next that it enters. Nothing changes along a leg, so
//! each may as well be a least one, and a search over states need not look at the cells between.

use super::field::Field;
use super::task::Task;
use crate::budget::Lease;
use crate::model::Stop;

/// The distances between all places take the cube of their number.
const MOST_PLACES: usize = 1024;

pub(super) struct Places {
    /// Ascending. One more number stands for the end of the walk.
    pub cells: Vec<u32>,
    /// From each place, and last from the starts: to which place, at what cost.
    legs: Vec<Vec<(u32, f64)>>,
    /// From each place to each, and to the end, if all doors were open.
    distances: Vec<f64>,
    _memory: Lease,
}

impl Places {
    /// `None` if they are too many.
    pub fn of(task: &Task, field: &mut Field) -> Result<Option<Self>, Stop> {
        let mut cells: Vec<u32> = task.items().take(MOST_PLACES + 1).collect();
        cells.extend(task.ordered.iter().chain(&task.locks));
        cells.sort_unstable();
        cells.dedup();
        if cells.len() > MOST_PLACES {
            return Ok(None);
        }
        let side = cells.len() + 1;
        let _memory = task.budget.reserve(40 * (side * side) as u64)?;
        let mut places = Self { cells, legs: Vec::new(), distances: vec![f64::INFINITY; side * side], _memory };
        for from in 0..=places.end() {
            let legs = places.search_from(from, task, field, |field| {
                let goal = field.nearest(|cell| places.may_end(from, cell, task))?;
                if !places.cells.is_empty() {
                    field.exhaust()?;
                }
                let ends = places.cells.iter().copied().zip(0..).chain(goal.map(|goal| (goal, places.end())));
                Ok(ends.map(|(cell, to)| (to, field.distance(cell))).filter(|leg| leg.1.is_finite()).collect())
            })?;
            places.legs.push(legs);
        }
        places.close(task)?;
        Ok(Some(places))
    }

    /// The number that stands for the end of the walk and, where a leg leaves it, for the starts.
    pub fn end(&self) -> u32 {
        self.cells.len() as u32
    }

    pub fn number(&self, cell: u32) -> u32 {
        self.cells.partition_point(|&other| other < cell) as u32
    }

    pub fn legs(&self, from: u32) -> impl Iterator<Item = (u32, f64)> + '_ {
        self.legs[from as usize].iter().copied().filter(move |&(to, _)| to != from || to == self.end())
    }

    /// From that place to each, and last to the end, if all doors were open.
    pub fn distances(&self, from: u32) -> &[f64] {
        &self.distances[from as usize * (self.cells.len() + 1)..][..=self.cells.len()]
    }

    /// Whether every walk's cost is a whole number.
    pub fn is_whole(&self) -> bool {
        self.legs.iter().flatten().all(|(_, cost)| cost.fract() == 0.0)
    }

    /// The cells of a walk through these places, of which the last is the end.
    pub fn walk(&self, stops: &[u32], task: &Task, field: &mut Field) -> Result<Vec<u32>, Stop> {
        let (mut cells, mut from) = (Vec::new(), self.end());
        for &to in stops {
            let leg = self.search_from(from, task, field, |field| {
                let is_at = |place: u32, cell| self.cells.get(place as usize).map(|&own| own == cell);
                let end = field.nearest(|cell| is_at(to, cell).unwrap_or_else(|| self.may_end(from, cell, task)))?;
                let is_source = |cell| is_at(from, cell).unwrap_or_else(|| task.is_start(cell));
                Ok(field.way_to(end.expect("the leg was found before"), is_source))
            })?;
            cells.pop();
            cells.extend(leg);
            from = to;
        }
        Ok(cells)
    }

    /// Whether the last leg may lead from that place to that cell. A goal on another place is entered as that place first,
    /// since it may be a door.
    fn may_end(&self, from: u32, cell: u32, task: &Task) -> bool {
        task.is_goal(cell) && self.cells.binary_search(&cell).ok().is_none_or(|place| place == from as usize)
    }

    /// Runs `work` on a search from one place, or from the starts, that leaves no other place.
    fn search_from<T>(
        &self,
        from: u32,
        task: &Task,
        field: &mut Field,
        work: impl FnOnce(&mut Field) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let source = self.cells.get(from as usize).copied();
        let others = || self.cells.iter().filter(|&&cell| Some(cell) != source).map(|&cell| cell as usize);
        let masks: Vec<u8> = others().map(|cell| std::mem::take(&mut field.exits.masks[cell])).collect();
        let started = if source.is_some() { field.start(source) } else { field.start(task.starts()) };
        let outcome = started.and_then(|()| work(field));
        others().zip(masks).for_each(|(cell, mask)| field.exits.masks[cell] = mask);
        outcome
    }

    /// Floyd and Warshall's closure.
    fn close(&mut self, task: &Task) -> Result<(), Stop> {
        let side = self.cells.len() + 1;
        for (from, row) in self.distances.chunks_exact_mut(side).enumerate() {
            self.legs[from].iter().filter(|_| from + 1 < side).for_each(|&(to, cost)| row[to as usize] = cost);
            row[from] = 0.0;
        }
        for middle in 0..self.end() {
            task.budget.check()?;
            let onward = self.distances(middle).to_vec();
            for row in self.distances.chunks_exact_mut(side) {
                let first = row[middle as usize];
                for (whole, rest) in row.iter_mut().zip(&onward) {
                    *whole = if first + rest < *whole { first + rest } else { *whole };
                }
            }
        }
        Ok(())
    }
}
