//! The block of an edge, by Hopcroft and Tarjan's depth-first search.
//!
//! A cycle never leaves a block, since it could come back only through the cut vertex by which it left. So the nodes
//! that a partial route can still use are those in the block of an imagined edge from its last node to its first.

use crate::budget::{Budget, Lease};
use crate::graph::{Instance, NONE};
use crate::model::Stop;

pub(super) struct BlockFinder {
    /// For each node, how many were found before it, or [`NONE`].
    rank: Vec<u32>,
    /// The nodes by rank.
    found: Vec<Visit>,
    /// The ranks on the way down, each with the number of its edges that were followed.
    stack: Vec<(u32, u32)>,
    _memory: Lease,
}

struct Visit {
    node: u32,
    parent: u32,
    /// The least rank that an edge from this node or one below it leads to.
    lowest: u32,
    is_in_block: bool,
}

impl BlockFinder {
    pub fn new(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(28 * instance.nodes() as u64)?;
        Ok(Self { rank: vec![NONE; instance.nodes()], found: Vec::new(), stack: Vec::new(), _memory: memory })
    }

    /// Finds the block of an imagined edge from `root` to `first`, over the edges and to the nodes that `is_open`
    /// allows. Returns whether there is a cycle through that edge.
    pub fn find(
        &mut self,
        instance: &Instance,
        [root, first]: [u32; 2],
        is_open: impl Fn(u32, u32) -> bool,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let Self { rank, found, stack, .. } = self;
        found.drain(..).for_each(|visit| rank[visit.node as usize] = NONE);
        for (own, node) in [(0, root), (1, first)] {
            rank[node as usize] = own;
            found.push(Visit { node, parent: 0, lowest: own, is_in_block: true });
        }
        stack.clear();
        stack.push((1, 0));
        'descend: while let Some((own, followed)) = stack.pop() {
            let Visit { node, parent, mut lowest, .. } = found[own as usize];
            for (index, &edge) in (followed..).zip(&instance.edges_at(node)[followed as usize..]) {
                let next = instance.across(edge, node);
                if !is_open(edge, next) {
                    continue;
                }
                if rank[next as usize] == NONE {
                    budget.check_at(found.len())?;
                    let new = found.len() as u32;
                    (rank[next as usize], found[own as usize].lowest) = (new, lowest);
                    found.push(Visit { node: next, parent: own, lowest: new, is_in_block: false });
                    stack.extend([(own, index + 1), (new, 0)]);
                    continue 'descend;
                }
                lowest = lowest.min(rank[next as usize]);
            }
            found[own as usize].lowest = lowest;
            found[parent as usize].lowest = found[parent as usize].lowest.min(lowest);
        }
        for own in 2..found.len() {
            let Visit { parent, lowest, .. } = found[own];
            found[own].is_in_block = lowest < parent && found[parent as usize].is_in_block;
        }
        Ok(found[1].lowest == 0)
    }

    #[inline]
    pub fn contains(&self, node: u32) -> bool {
        self.found.get(self.rank[node as usize] as usize).is_some_and(|visit| visit.is_in_block)
    }

    /// The nodes of the block, `root` and `first` first.
    pub fn nodes(&self) -> impl Iterator<Item = u32> + '_ {
        self.found.iter().filter(|visit| visit.is_in_block).map(|visit| visit.node)
    }

    /// How many nodes the search came to.
    pub fn visits(&self) -> u64 {
        self.found.len() as u64
    }
}
