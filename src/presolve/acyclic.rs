//! Where no moves lead round in a circle, every walk is a route, and the best one is found in topological order.

use crate::budget::{Budget, Lease};
use crate::graph::NONE;
use crate::instance::Instance;
use crate::model::Stop;

/// The cells in an order in which every move leads to a later one.
pub(crate) struct Topological {
    cells: Vec<u32>,
    _memory: Lease,
}

/// The moves that a route can make from a cell: none from the goal, and none back to the start.
fn onward(instance: &Instance, cell: u32) -> impl Iterator<Item = (usize, u32)> {
    instance.moves(cell, false).filter(move |&(_, next)| cell != instance.goal && next != instance.start)
}

impl Topological {
    /// By Kahn's algorithm. There is none if the moves have a cycle.
    pub(super) fn of(instance: &Instance, budget: &Budget) -> Result<Option<Self>, Stop> {
        if !instance.is_directed() {
            return Ok(None);
        }
        let memory = budget.reserve(30 * u64::from(instance.cells()))?;
        let mut waiting = vec![0u8; instance.cells() as usize];
        let moves = (0..instance.cells()).flat_map(|cell| onward(instance, cell));
        moves.for_each(|(_, next)| waiting[next as usize] += 1);
        let mut cells: Vec<u32> = (0..instance.cells()).filter(|&cell| waiting[cell as usize] == 0).collect();
        for index in 0.. {
            budget.check_at(index)?;
            let Some(&cell) = cells.get(index) else { break };
            for (_, next) in onward(instance, cell) {
                waiting[next as usize] -= 1;
                cells.extend((waiting[next as usize] == 0).then_some(next));
            }
        }
        Ok((cells.len() == waiting.len()).then_some(Self { cells, _memory: memory }))
    }

    /// Each cell with those that its moves lead to.
    pub fn cells<'a>(&'a self, instance: &'a Instance) -> impl Iterator<Item = (u32, impl Iterator<Item = u32>)> {
        self.cells.iter().map(move |&cell| (cell, onward(instance, cell).map(|(_, next)| next)))
    }

    /// The path through all required cells with the greatest sum of `gain` for its `first` cell and for each move, by
    /// the cell that it enters and its side. Conditions on order and steps are ignored.
    ///
    /// Such a path has, up to any cell, every required one that comes earlier. So more of them is better than any gain.
    pub fn best(
        &self,
        instance: &Instance,
        first: impl Fn(u32) -> i64,
        gain: impl Fn(u32, usize) -> i64,
    ) -> Option<Vec<u32>> {
        let required = |cell: u32| u32::from(instance.is_required(cell));
        let beginning = |cell| instance.may_be_end(cell, 0).then(|| (required(cell), first(cell), NONE));
        let mut best: Vec<Option<(u32, i64, u32)>> = (0..instance.cells()).map(beginning).collect();
        for &cell in &self.cells {
            let Some((met, sum, _)) = best[cell as usize] else { continue };
            for (side, next) in onward(instance, cell) {
                let known = &mut best[next as usize];
                *known = (*known).max(Some((met + required(next), sum + gain(next, side), cell)));
            }
        }
        let ends = (0..instance.cells()).filter(|&cell| instance.may_be_end(cell, 1) && !instance.is_loop);
        let last = ends.max_by_key(|&cell| best[cell as usize])?;
        best[last as usize].filter(|&(met, ..)| met == instance.required_cells)?;
        let before = |&cell: &u32| best[cell as usize].map(|best| best.2).filter(|&before| before != NONE);
        let mut path: Vec<u32> = std::iter::successors(Some(last), before).collect();
        path.reverse();
        Some(path)
    }
}
