//! Disjoint cycles in a weighted graph (a 2-matching in which no node has just one edge), and changes to them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::weighted::{Graph, NONE};

/// Where a node lies: on which cycle, how far along, and by which edge the cycle leaves it. All [`NONE`] off the cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub cycle: u32,
    pub rank: u32,
    pub onward: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cycle {
    pub first: u32,
    pub nodes: u32,
    pub weight: u32,
    pub has_required: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Cover {
    used: Vec<bool>,
    places: Vec<Place>,
    cycles: Vec<Cycle>,
    is_solution: bool,
}

impl Cover {
    /// What a cover takes for each element of its graph.
    pub const BYTES_PER_ELEMENT: u64 = 8;

    /// # Panics
    ///
    /// Unless each node has two of the used edges or none.
    pub fn new(graph: &Graph, used: Vec<bool>) -> Self {
        let (mut places, mut cycles) =
            (vec![Place { cycle: NONE, rank: NONE, onward: NONE }; graph.nodes()], Vec::new());
        for first in 0..graph.nodes() as u32 {
            let mut cycle = Cycle { first, nodes: 0, weight: 0, has_required: false };
            let (mut node, mut came_by) = (first, NONE);
            while places[node as usize].cycle == NONE {
                let mut edges = graph.edges_at(node).iter().copied().filter(|&edge| used[edge as usize]);
                let onward = match [edges.next(), edges.next(), edges.next()] {
                    [None, ..] => break,
                    [Some(a), Some(b), None] => {
                        if a == came_by {
                            b
                        } else {
                            a
                        }
                    }
                    _ => panic!("bug in mazewalk: a change broke the route"),
                };
                places[node as usize] = Place { cycle: cycles.len() as u32, rank: cycle.nodes, onward };
                cycle.nodes += 1;
                cycle.weight += graph.weights[onward as usize];
                cycle.has_required |= graph.is_node_required(node);
                (node, came_by) = (graph.across(onward, node), onward);
            }
            cycles.extend((cycle.nodes > 0).then_some(cycle));
        }
        let mut cover = Self { used, places, cycles, is_solution: false };
        let has_all = || (0..).zip(&graph.required).all(|(element, &required)| !required || cover.has(element));
        cover.is_solution = cover.cycles.len() == 1 && has_all();
        cover
    }

    /// For each edge, whether the cover has it.
    pub fn used(&self) -> &[bool] {
        &self.used
    }

    pub fn edges(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(&self.used).filter(|(_, used)| **used).map(|(edge, _)| edge)
    }

    /// Whether it has the edge or the node.
    #[inline]
    pub fn has(&self, element: u32) -> bool {
        let node = (element as usize).checked_sub(self.used.len());
        node.map_or_else(|| self.used[element as usize], |node| self.places[node].cycle != NONE)
    }

    #[inline]
    pub fn place(&self, node: u32) -> Place {
        self.places[node as usize]
    }

    pub fn cycles(&self) -> &[Cycle] {
        &self.cycles
    }

    pub fn weight(&self) -> u32 {
        self.cycles.iter().map(|cycle| cycle.weight).sum()
    }

    /// Whether it is one cycle through all that is required.
    pub fn is_solution(&self) -> bool {
        self.is_solution
    }

    /// All cycles but the one to keep: the heaviest of those with a required node, if there is such a one.
    pub fn loops(&self) -> impl Iterator<Item = u32> + use<> {
        let cycles = 0..self.cycles.len() as u32;
        let rank = |&cycle: &u32| (self.cycles[cycle as usize].has_required, self.cycles[cycle as usize].weight);
        let main = cycles.clone().max_by_key(rank);
        cycles.filter(move |&cycle| Some(cycle) != main)
    }

    /// Drops the loops of at most that weight that have nothing required.
    pub fn drop_loops(&mut self, graph: &Graph, weight: u32) {
        let is_dropped = |cycle: Cycle| !cycle.has_required && cycle.weight <= weight;
        let dropped: Vec<u32> = self.loops().filter(|&cycle| is_dropped(self.cycles[cycle as usize])).collect();
        if !dropped.is_empty() {
            let mut used = self.used.clone();
            for node in dropped.into_iter().flat_map(|cycle| self.nodes(graph, cycle)) {
                used[self.place(node).onward as usize] = false;
            }
            *self = Self::new(graph, used);
        }
    }

    /// The nodes of a cycle, in order.
    pub fn nodes<'a>(&'a self, graph: &'a Graph, cycle: u32) -> impl Iterator<Item = u32> + 'a {
        let Cycle { first, nodes, .. } = self.cycles[cycle as usize];
        std::iter::successors(Some(first), |&node| Some(graph.across(self.place(node).onward, node)))
            .take(nodes as usize)
    }

    /// The edges from a cycle that lead to another, directly or over nodes that are off the cover.
    pub fn exits(&self, graph: &Graph, cycle: u32) -> Vec<u32> {
        /// A free region of more nodes than this is taken to lead somewhere.
        const MOST_FREE_NODES: usize = 32;
        let onward = |node: u32| {
            graph.neighbours(node).filter(|&(_, next)| self.place(next).cycle != cycle && !graph.is_hub(next))
        };
        let leads_on = |&(_, first): &(u32, u32)| {
            let (mut seen, mut pending) = (FxHashSet::default(), vec![first]);
            while let Some(node) = pending.pop() {
                if self.place(node).cycle != NONE || seen.len() > MOST_FREE_NODES {
                    return true;
                }
                pending.extend(onward(node).map(|(_, next)| next).filter(|&next| seen.insert(next)));
            }
            false
        };
        self.nodes(graph, cycle).flat_map(onward).filter(leads_on).map(|(edge, _)| edge).collect()
    }

    /// Sorts nodes of the cover along their cycles, and gives each with the next of them on its cycle.
    pub fn successions<'a>(&'a self, nodes: &'a mut [u32]) -> impl Iterator<Item = [u32; 2]> + 'a {
        nodes.sort_unstable_by_key(|&node| self.place(node));
        let cycles = nodes.chunk_by(|&a, &b| self.place(a).cycle == self.place(b).cycle);
        cycles.flat_map(|nodes| (0..nodes.len()).map(|index| [nodes[index], nodes[(index + 1) % nodes.len()]]))
    }

    /// Exchanges the edges of each patch in turn, unless that makes more cycles, and returns which were kept.
    ///
    /// Each patch by itself must leave a cover, and no two may share a node. They can still clash, by each joining up
    /// the stretches between them in a new way. That is tried on the cover contracted to the nodes of the patches.
    pub fn apply(&mut self, graph: &Graph, patches: &[Vec<u32>]) -> Vec<bool> {
        if patches.is_empty() {
            return Vec::new();
        }
        let (mut numbers, mut on_cover) = (FxHashMap::default(), Vec::new());
        for node in patches.iter().flatten().flat_map(|&edge| graph.edges[edge as usize]) {
            let number = numbers.len() as u32;
            if *numbers.entry(node).or_insert(number) == number && self.place(node).cycle != NONE {
                on_cover.push(node);
            }
        }
        let mut contracted = Contracted(vec![[NONE; 2]; numbers.len()]);
        for pair in self.successions(&mut on_cover) {
            contracted.replace(pair.map(|node| numbers[&node]), true);
        }
        let (mut used, mut cycles) = (std::mem::take(&mut self.used), contracted.cycles());
        let mut exchange = |patch: &[u32], contracted: &mut Contracted| {
            patch.iter().for_each(|&edge| used[edge as usize] ^= true);
            for is_added in [false, true] {
                for &edge in patch.iter().filter(|&&edge| used[edge as usize] == is_added) {
                    contracted.replace(graph.edges[edge as usize].map(|node| numbers[&node]), is_added);
                }
            }
        };
        let try_patch = |patch: &Vec<u32>| {
            exchange(patch, &mut contracted);
            let after = contracted.cycles();
            let is_kept = after <= cycles;
            if is_kept {
                cycles = after
            } else {
                #[cfg(test)]
                cov_mark::hit!(patch_would_make_a_loop);
                exchange(patch, &mut contracted)
            }
            is_kept
        };
        let kept = patches.iter().map(try_patch).collect();
        *self = Self::new(graph, used);
        kept
    }
}

/// Each node's two neighbours on its cycle, or [`NONE`].
struct Contracted(Vec<[u32; 2]>);

impl Contracted {
    fn replace(&mut self, [a, b]: [u32; 2], is_added: bool) {
        for (node, other) in [(a, b), (b, a)] {
            let (old, new) = if is_added { (NONE, other) } else { (other, NONE) };
            *self.0[node as usize].iter_mut().find(|slot| **slot == old).expect("a patch leaves a cover") = new;
        }
    }

    fn cycles(&self) -> usize {
        let (mut seen, mut cycles) = (vec![false; self.0.len()], 0);
        for first in 0..self.0.len() {
            let (mut node, mut before) = (first as u32, self.0[first][0]);
            cycles += usize::from(before != NONE && !seen[first]);
            while before != NONE && !std::mem::replace(&mut seen[node as usize], true) {
                let [a, b] = self.0[node as usize];
                (node, before) = (a ^ b ^ before, node);
            }
        }
        cycles
    }
}
