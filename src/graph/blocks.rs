//! The one block finder, by Hopcroft and Tarjan's depth-first search.
//!
//! A block is a largest part that no single node cuts in two. A route that left a block through a cut vertex could come
//! back only through that vertex again. So a loop lies in one block, and a route between two ends crosses the *chain*
//! of blocks between them in order, and no other.

use super::weighted::NONE;
use crate::budget::{Budget, Lease};
use crate::model::Stop;

/// It can search again, in time that follows what it reaches. All but `block_of` go by the order in which nodes were
/// found, their *rank*, which keeps the search within the cache.
pub(crate) struct Blocks {
    /// Each node's block, or [`NONE`]. A cut vertex has the earliest of its blocks, so an edge is in the later block of
    /// its two nodes.
    pub block_of: Vec<u32>,
    /// Of a chain, the start, the cut vertices and the goal: block `i` lies between numbers `i` and `i + 1` of these.
    pub cut_vertices: Vec<u32>,
    /// The nodes that the search came to.
    pub found: Vec<u32>,
    parent: Vec<u32>,
    /// The least rank that an edge from this node, or from one below it, leads to.
    lowest: Vec<u32>,
    memory: Lease,
}

impl Blocks {
    pub fn new(nodes: usize, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(28 * nodes as u64)?;
        let [found, parent, lowest] = [(); 3].map(|()| Vec::with_capacity(nodes));
        Ok(Self { block_of: vec![NONE; nodes], cut_vertices: Vec::new(), found, parent, lowest, memory })
    }

    /// Keeps the result, and gives up searching again.
    pub fn finished(mut self) -> Result<Self, Stop> {
        (self.found, self.parent, self.lowest) = Default::default();
        self.memory.resize(4 * (self.block_of.len() + self.cut_vertices.len()) as u64).map(|()| self)
    }

    /// Numbers the blocks of the chain from the start, and returns whether the goal can be reached.
    pub fn find_chain<I: Iterator<Item = u32>>(
        &mut self,
        [start, goal]: [u32; 2],
        neighbours: impl Fn(u32) -> I,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        self.search(start..start + 1, neighbours, budget)?;
        let last = self.block_of[goal as usize];
        if last == NONE {
            return Ok(false);
        }
        // The blocks that the tree's path to the goal crosses are the chain.
        let path = std::iter::successors(Some(last), |&rank| Some(self.parent[rank as usize]));
        let mut heads: Vec<u32> = path.take_while(|&rank| rank != 0).filter(|&rank| self.heads_block(rank)).collect();
        heads.reverse();
        self.cut_vertices.extend(heads.iter().map(|&head| self.found[self.parent[head as usize] as usize]));
        self.cut_vertices.push(goal);
        self.label(|head| heads.binary_search(&head).map_or(NONE, |block| block as u32));
        Ok(true)
    }

    /// Names every block of the graph by some number below that of its nodes.
    pub fn find_all<I: Iterator<Item = u32>>(
        &mut self,
        neighbours: impl Fn(u32) -> I,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.search(0..self.block_of.len() as u32, neighbours, budget)?;
        self.label(|head| head);
        Ok(())
    }

    /// The block of the edge between two nodes.
    #[inline]
    pub fn between(&self, a: u32, b: u32) -> u32 {
        self.block_of[a as usize].max(self.block_of[b as usize])
    }

    /// Each block that a node with those neighbours is in, once.
    pub fn at(&self, node: u32, neighbours: impl Iterator<Item = u32> + Clone) -> impl Iterator<Item = u32> {
        let (own, blocks) = (self.block_of[node as usize], neighbours.map(|next| self.block_of[next as usize]));
        let is_new = {
            let blocks = blocks.clone();
            move |&(index, block): &(usize, u32)| block > own && !blocks.clone().take(index).any(|other| other == block)
        };
        [own]
            .into_iter()
            .chain(blocks.enumerate().filter(is_new).map(|(_, block)| block))
            .filter(|&block| block != NONE)
    }

    fn heads_block(&self, rank: u32) -> bool {
        self.lowest[rank as usize] >= self.parent[rank as usize]
    }

    /// Grows a tree from each of the `roots` that no earlier one has reached, and leaves the ranks in `block_of`.
    fn search<I: Iterator<Item = u32>>(
        &mut self,
        mut roots: std::ops::Range<u32>,
        neighbours: impl Fn(u32) -> I,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Self { block_of: rank, cut_vertices: pending, found, parent, lowest, .. } = self;
        found.drain(..).for_each(|node| rank[node as usize] = NONE);
        [&mut *pending, parent, lowest].into_iter().for_each(Vec::clear);
        while let Some(node) = pending.pop().or_else(|| roots.next()) {
            if rank[node as usize] != NONE {
                continue;
            }
            budget.check_at(found.len())?;
            // The neighbours that were found before a node are all its ancestors, and the latest is its parent.
            let (mut earliest, mut latest) = (NONE, 0);
            for other in neighbours(node) {
                match rank[other as usize] {
                    NONE => pending.push(other),
                    found => (earliest, latest) = (earliest.min(found), latest.max(found)),
                }
            }
            rank[node as usize] = found.len() as u32;
            found.push(node);
            parent.push(latest);
            lowest.push(earliest);
        }
        for at in (1..found.len()).rev() {
            lowest[parent[at] as usize] = lowest[parent[at] as usize].min(lowest[at]);
        }
        pending.shrink_to(64);
        Ok(())
    }

    /// A node is in the block of its parent, unless it heads one.
    fn label(&mut self, name: impl Fn(u32) -> u32) {
        self.block_of[self.found[0] as usize] = 0;
        for rank in 1..self.found.len() {
            let inherited = self.parent[self.parent[rank] as usize];
            self.parent[rank] = if self.heads_block(rank as u32) { name(rank as u32) } else { inherited };
            self.block_of[self.found[rank] as usize] = self.parent[rank];
        }
    }
}
