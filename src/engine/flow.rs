//! The most links that can be chosen with at most two at each cell and one at each fixed end.
//!
//! Every route is such a choice. Links join the two colours, so the largest is a maximum flow from one to the other.

use crate::budget::Budget;
use crate::graph::NONE;
use crate::instance::{Colouring, EdgeSet, Instance};
use crate::model::Stop;

/// A largest such 2-matching, whose steps are the bound. It is found by enlarging `matching`, which may be any route.
pub(crate) fn maximum_flow(
    instance: &Instance,
    colours: Colouring,
    mut matching: EdgeSet,
    budget: &Budget,
) -> Result<EdgeSet, Stop> {
    let cells = instance.cells() as usize;
    let _scratch = budget.reserve(15 * cells as u64)?;
    let has_room = |matching: &EdgeSet, cell: u32| {
        matching.sides[cell as usize].count_ones() < 2 - u32::from(instance.is_end(cell))
    };
    let (mut root_of, mut came_by) = (vec![NONE; cells], vec![0u8; cells]);
    let (mut spent, mut queue) = (vec![false; cells], Vec::with_capacity(cells));
    // Each phase grows a tree from every black cell with room, all at once. A tree that reaches a white cell with room
    // gives one more link and is then spent. A phase without any is a complete search, so the matching is a largest one.
    loop {
        let before = matching.steps;
        queue.clear();
        queue.extend((0..cells as u32).filter(|&cell| colours.of(cell) == 0 && has_room(&matching, cell)));
        root_of.fill(NONE);
        for &root in &queue {
            (root_of[root as usize], spent[root as usize]) = (root, false);
        }
        budget.check()?;
        for index in 0.. {
            budget.check_at(index)?;
            let Some(&cell) = queue.get(index) else { break };
            let (root, is_white) = (root_of[cell as usize], colours.of(cell) == 1);
            for (side, next) in instance.sides(cell) {
                if spent[root as usize] || matching.has(cell, side) != is_white || root_of[next as usize] != NONE {
                    continue;
                }
                (root_of[next as usize], came_by[next as usize]) = (root, side as u8);
                queue.push(next);
                if !is_white && has_room(&matching, next) {
                    let mut at = next;
                    while at != root {
                        at = matching.toggle(instance, at, usize::from(came_by[at as usize]) ^ 1);
                    }
                    spent[root as usize] = true;
                }
            }
        }
        if matching.steps == before {
            return Ok(matching);
        }
    }
}
