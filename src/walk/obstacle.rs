//! A flood that holds every key in its reach. It refutes in linear time where a search would try every order in vain.

use std::collections::VecDeque;

use super::task::Task;
use crate::model::{Proof, Stop};

/// Why there is no walk, if the flood misses a cell that the rules ask for, or every goal.
pub(super) fn obstacle(task: &Task) -> Result<Option<Proof>, Stop> {
    let maze = task.maze;
    let cells = maze.rows() * maze.columns();
    let _memory = task.budget.reserve(9 * cells as u64)?;
    // For each cell, the fewest walls broken to stop on it, and whether any move enters it.
    let (mut broken, mut entered) = (vec![u32::MAX; cells], vec![false; cells]);
    let mut queue: VecDeque<u32> = task.starts().collect();
    queue.iter().for_each(|&cell| (broken[cell as usize], entered[cell as usize]) = (0, true));
    let (mut keys, mut before_doors, mut work) = (0, Vec::new(), 0);
    while let Some(cell) = queue.pop_front() {
        work += 1;
        task.budget.check_at(work)?;
        let from = task.position(cell);
        let found = maze.tile(from).map_or(0, |tile| tile.key) & !keys;
        if found != 0 {
            keys |= found;
            queue.extend(before_doors.drain(..));
        }
        for (first, _) in maze.moves_into_walls(from) {
            let walls = broken[cell as usize] + u32::from(!maze.is_open(first));
            if maze.tile(first).and_then(|tile| tile.door).is_some_and(|opening| opening & keys == 0) {
                before_doors.extend((before_doors.last() != Some(&cell)).then_some(cell));
            } else if u64::from(walls) <= maze.rules().walls_to_break().unwrap_or(0) {
                let passed = std::iter::once(first).chain(task.slide(from, first)).map(|at| task.cell(at));
                let stop = passed.inspect(|&cell| entered[cell as usize] = true).last().expect("there is the first");
                if walls < broken[stop as usize] {
                    broken[stop as usize] = walls;
                    let is_next = maze.is_open(first) && maze.rules().walls_to_break().is_some();
                    if is_next { queue.push_front(stop) } else { queue.push_back(stop) }
                }
            }
        }
    }
    let required = task.required.iter().map(|&cell| task.position(cell));
    let missed = maze.rules().named_cells().chain(required).find(|&at| !entered[task.cell(at) as usize]);
    let has_goal = (0..cells as u32).any(|cell| broken[cell as usize] < u32::MAX && task.is_goal(cell));
    Ok((missed.is_some() || !has_goal).then_some(Proof::NoWay { cell: missed }))
}
