//! An order of the nodes for mazes that are nearly trees, which no straight cut crosses narrowly.

use crate::budget::Budget;
use crate::graph::{Distances, Graph, NONE};
use crate::model::Stop;

/// A spanning forest in post-order, with the largest subtree of each node first.
///
/// A node waits in the frontier only while a smaller subtree of it is passed, so in a tree of `n` nodes at most about
/// log2(`n`) do at once.
pub(super) fn heavy_first(graph: &Graph, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let _scratch = budget.reserve(12 * graph.cells() as u64)?;
    let (mut tree, mut sizes) = (Distances::new(graph.cells(), budget)?, vec![1u32; graph.cells()]);
    let (mut order, mut is_placed) = (Vec::with_capacity(graph.cells()), vec![false; graph.cells()]);
    for root in 0..graph.cells() as u32 {
        if is_placed[root as usize] {
            continue;
        }
        tree.search([root], NONE, |node, _| graph.cells_beside(node).map(|next| (next, 1)), budget)?;
        let parent = |node: u32| tree.way_back(node).nth(1).unwrap_or(NONE);
        tree.reached[1..].iter().rev().for_each(|&node| sizes[parent(node) as usize] += sizes[node as usize]);
        // Post-order is the reverse of a pre-order that takes the smallest subtree first.
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            budget.check_at(order.len())?;
            if !std::mem::replace(&mut is_placed[node as usize], true) {
                order.push(node);
                let first = pending.len();
                pending.extend(graph.cells_beside(node).filter(|&next| parent(next) == node));
                pending[first..].sort_by_key(|&child| std::cmp::Reverse(sizes[child as usize]));
            }
        }
    }
    order.reverse();
    Ok(order)
}
