//! The chain of blocks between the ends.
//!
//! A block is a largest part that no single cell cuts in two. A route that left the chain through a cut cell could
//! come back only through that cell again, so every route crosses the blocks of the chain in order, and no other.

use super::cells::{Graph, NONE};
use crate::budget::{Budget, Lease};
use crate::model::{Maze, Stop};

pub(crate) struct Chain {
    /// Each node's block, counted from the start, or [`NONE`] off the chain. A cut vertex has the earlier of its two.
    pub block_of: Vec<u32>,
    /// The start, the cut vertices and the goal: block `i` is entered at `cut_vertices[i]` and left at `cut_vertices[i + 1]`.
    pub cut_vertices: Vec<u32>,
    _memory: Lease,
}

impl Chain {
    /// The chain in a graph given by each node's neighbours, or `None` if the goal cannot be reached.
    pub fn find(next: &[[u32; 4]], start: u32, goal: u32, budget: &Budget) -> Result<Option<Self>, Stop> {
        let memory = budget.reserve(8 * next.len() as u64)?;
        let _scratch = budget.reserve(21 * next.len() as u64)?;
        let DepthFirstTree { mut rank, order, parent, heads_block } =
            DepthFirstTree::from(next, start..start + 1, budget)?;
        if rank[goal as usize] == NONE {
            return Ok(None);
        }

        // The blocks that the tree's path to the goal crosses are the chain.
        let path = std::iter::successors(Some(rank[goal as usize] as usize), |&at| Some(parent[at] as usize));
        let mut heads: Vec<usize> = path.take_while(|&at| at != 0).filter(|&at| heads_block[at]).collect();
        heads.reverse();
        let mut blocks = vec![NONE; order.len()];
        for (block, &head) in (0..).zip(&heads) {
            blocks[head] = block;
        }
        for at in 1..order.len() {
            budget.check_at(at)?;
            if !heads_block[at] {
                blocks[at] = blocks[parent[at] as usize];
            }
        }
        blocks[0] = 0;
        rank.iter_mut().for_each(|at| *at = blocks.get(*at as usize).copied().unwrap_or(NONE));
        let cut_vertices = heads.iter().map(|&head| order[parent[head] as usize]).chain([goal]).collect();
        Ok(Some(Self { block_of: rank, cut_vertices, _memory: memory }))
    }

    pub fn blocks(&self) -> usize {
        self.cut_vertices.len() - 1
    }

    /// The block that the link between two nodes of the chain is in.
    #[inline]
    pub fn block_between(&self, a: u32, b: u32) -> u32 {
        self.block_of[a as usize].max(self.block_of[b as usize])
    }
}

/// For each node of a whole graph, its block. A link is in the later block of its two nodes.
pub(crate) fn all_blocks(next: &[[u32; 4]], budget: &Budget) -> Result<Vec<u32>, Stop> {
    let _scratch = budget.reserve(25 * next.len() as u64)?;
    let DepthFirstTree { mut rank, mut parent, heads_block, .. } =
        DepthFirstTree::from(next, 0..next.len() as u32, budget)?;
    // A block is named by the rank of its head. The root of a tree heads one without links.
    for at in 1..parent.len() {
        parent[at] = if heads_block[at] { at as u32 } else { parent[parent[at] as usize] };
    }
    rank.iter_mut().for_each(|at| *at = parent[*at as usize]);
    Ok(rank)
}

/// A depth-first tree, with Hopcroft and Tarjan's test for cut vertices. All but `rank` go by rank, which keeps the search
/// within the cache.
struct DepthFirstTree {
    /// For each node, how many were found before it, or [`NONE`].
    rank: Vec<u32>,
    order: Vec<u32>,
    parent: Vec<u32>,
    /// Nothing at or below this node has a link to above its parent.
    heads_block: Vec<bool>,
}

impl DepthFirstTree {
    /// A tree from each of the `roots` that no earlier one has reached.
    fn from(next: &[[u32; 4]], mut roots: std::ops::Range<u32>, budget: &Budget) -> Result<Self, Stop> {
        let [mut order, mut parent, mut lowest] = [(); 3].map(|()| Vec::with_capacity(next.len()));
        let (mut rank, mut pending) = (vec![NONE; next.len()], Vec::new());
        while let Some(node) = pending.pop().or_else(|| roots.next()) {
            if rank[node as usize] != NONE {
                continue;
            }
            budget.check_at(order.len())?;
            // The neighbours that were found before a node are all its ancestors, and the latest is its parent.
            let (mut earliest, mut latest) = (NONE, 0);
            for other in next[node as usize].into_iter().filter(|&other| other != NONE) {
                match rank[other as usize] {
                    NONE => pending.push(other),
                    found => (earliest, latest) = (earliest.min(found), latest.max(found)),
                }
            }
            rank[node as usize] = order.len() as u32;
            order.push(node);
            parent.push(latest);
            lowest.push(earliest);
        }
        let mut heads_block = vec![false; order.len()];
        for at in (1..order.len()).rev() {
            budget.check_at(at)?;
            heads_block[at] = lowest[at] >= parent[at];
            lowest[parent[at] as usize] = lowest[parent[at] as usize].min(lowest[at]);
        }
        Ok(Self { rank, order, parent, heads_block })
    }
}

impl Graph {
    /// Only the cells that lie on some route, or `None` if there is no route.
    pub fn usable(&self, budget: &Budget) -> Result<Option<Self>, Stop> {
        let chain = Chain::find(&self.next, self.start, self.goal, budget)?;
        chain.map(|chain| self.only(|cell| chain.block_of[cell] != NONE, budget)).transpose()
    }

    /// Only the cells that may lie on a route of at most `steps` steps, or `None` if there is no such route.
    pub fn usable_within(&self, steps: u32, budget: &Budget) -> Result<Option<Self>, Stop> {
        let _scratch = budget.reserve(8 * self.cells() as u64)?;
        let (from_start, from_goal) = (self.distances(self.start, budget)?, self.distances(self.goal, budget)?);
        let is_near =
            |cell: usize| from_start[cell].checked_add(from_goal[cell]).is_some_and(|way| way <= steps && way != NONE);
        if is_near(self.start as usize) { self.only(is_near, budget)?.usable(budget) } else { Ok(None) }
    }
}

/// The cells of the maze that lie on some route, or `None` if there is no route.
pub(crate) fn usable(maze: &Maze, budget: &Budget) -> Result<Option<Graph>, Stop> {
    Graph::of(maze, budget)?.usable(budget)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::{for_each_route, random_mazes};

    #[test]
    fn the_usable_cells_are_those_on_routes_and_the_cut_vertices_those_on_all() {
        let budget = Budget::unlimited();
        for maze in random_mazes(1, 3000, 1..=5) {
            let mut routes: Vec<BTreeSet<[u32; 2]>> = Vec::new();
            for_each_route(&maze, |cells| {
                routes.push(cells.iter().map(|at| [at.row as u32, at.column as u32]).collect())
            });
            let Some(graph) = usable(&maze, &budget).unwrap() else {
                assert!(routes.is_empty());
                continue;
            };
            assert!(graph.places.iter().eq(routes.iter().flatten().collect::<BTreeSet<_>>()), "\n{maze}");

            let chain = Chain::find(&graph.next, graph.start, graph.goal, &budget).unwrap().unwrap();
            let cut_vertices: BTreeSet<_> = chain.cut_vertices.iter().map(|&cut| graph.places[cut as usize]).collect();
            assert_eq!(Some(cut_vertices), routes.iter().cloned().reduce(|a, b| &a & &b), "\n{maze}");

            let steps = routes[0].len() as u32 - 1;
            let near = graph.usable_within(steps, &budget).unwrap().unwrap();
            let short_routes = routes.iter().filter(|route| route.len() <= routes[0].len());
            assert!(short_routes.flatten().all(|place| near.places.contains(place)), "\n{maze}");
        }
    }
}
