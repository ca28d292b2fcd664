//! An order of the nodes for mazes that are nearly trees, which no straight cut crosses narrowly.

use crate::budget::Budget;
use crate::graph::NONE;
use crate::model::Stop;

/// A spanning tree in post-order, with the largest subtree of each node first.
///
/// A node waits in the frontier only while a smaller subtree of it is passed, so in a tree of `n` nodes at most about
/// log2(`n`) do at once. The graph must be connected.
pub(super) fn heavy_first(neighbours: &[[u32; 4]], budget: &Budget) -> Result<Vec<u32>, Stop> {
    let _scratch = budget.reserve(20 * neighbours.len() as u64)?;
    let (mut parent, mut found) = (vec![NONE; neighbours.len()], vec![0]);
    parent[0] = 0;
    for index in 0..neighbours.len() {
        budget.check_at(index)?;
        let node = found[index];
        for other in neighbours[node as usize] {
            if parent.get(other as usize) == Some(&NONE) {
                parent[other as usize] = node;
                found.push(other);
            }
        }
    }
    let mut sizes = vec![1u32; neighbours.len()];
    found[1..].iter().rev().for_each(|&node| sizes[parent[node as usize] as usize] += sizes[node as usize]);

    // Post-order is the reverse of a pre-order that takes the smallest subtree first.
    let (mut order, mut pending) = (Vec::with_capacity(neighbours.len()), vec![0]);
    while let Some(node) = pending.pop() {
        budget.check_at(order.len())?;
        order.push(node);
        let first = pending.len();
        for other in neighbours[node as usize] {
            if parent.get(other as usize) == Some(&node) && !pending[first..].contains(&other) {
                pending.push(other);
            }
        }
        pending[first..].sort_by_key(|&child| std::cmp::Reverse(sizes[child as usize]));
    }
    order.reverse();
    Ok(order)
}
