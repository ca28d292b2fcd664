//! The most links that can be chosen with at most two at each cell and one at each end.
//!
//! Every route is such a choice. Links join the two colours, so the largest is a maximum flow from one to the other.

use crate::budget::Budget;
use crate::graph::{EdgeSet, Graph, NONE};
use crate::model::Stop;

/// The bound, found by enlarging `cover`, which may be any route.
pub(crate) fn flow_bound(graph: &Graph, mut cover: EdgeSet, budget: &Budget) -> Result<u32, Stop> {
    let _scratch = budget.reserve(15 * graph.cells() as u64)?;
    let has_room =
        |cover: &EdgeSet, cell: u32| cover.sides[cell as usize].count_ones() < 2 - u32::from(graph.is_end(cell));
    let (mut root_of, mut came_by) = (vec![NONE; graph.cells()], vec![0u8; graph.cells()]);
    let (mut spent, mut queue) = (vec![false; graph.cells()], Vec::with_capacity(graph.cells()));
    // Each phase grows a tree from every black cell with room, all at once. A tree that reaches a white cell with room
    // gives one more link and is then spent. A phase without any is a complete search, so the cover is a largest one.
    loop {
        let before = cover.steps;
        queue.clear();
        queue.extend((0..graph.cells() as u32).filter(|&cell| graph.colour(cell) == 0 && has_room(&cover, cell)));
        root_of.fill(NONE);
        for &root in &queue {
            (root_of[root as usize], spent[root as usize]) = (root, false);
        }
        budget.check()?;
        for index in 0.. {
            budget.check_at(index)?;
            let Some(&cell) = queue.get(index) else { break };
            let (root, is_white) = (root_of[cell as usize], graph.colour(cell) == 1);
            for (side, next) in graph.sides(cell) {
                if spent[root as usize] || cover.has(cell, side) != is_white || root_of[next as usize] != NONE {
                    continue;
                }
                (root_of[next as usize], came_by[next as usize]) = (root, side as u8);
                queue.push(next);
                if !is_white && has_room(&cover, next) {
                    let mut at = next;
                    while at != root {
                        at = cover.toggle(graph, at, usize::from(came_by[at as usize]) ^ 1);
                    }
                    spent[root as usize] = true;
                }
            }
        }
        if cover.steps == before {
            return Ok(cover.steps);
        }
    }
}
