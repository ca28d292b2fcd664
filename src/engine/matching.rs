//! From a fractional point to disjoint cycles that lose little: a perfect matching in Tutte's gadget, by Edmonds' method.
//!
//! ```text
//! u0 --.         .-- v0      Each node has two slots, and each edge two halves. An edge is unused if its halves are
//!  |    e --- e'     |       matched to each other, and a node if its slots are. So a perfect matching gives every node
//! u1 --'         '-- v1      two edges or none.
//! ```
//!
//! Edges are first taken greedily. Each slot that is left open then gets an augmenting path, from a tree that grows
//! cheapest first. That is not the cheapest matching, but it is near, and most searches stay small.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::{Budget, Lease};
use crate::graph::{Cover, Graph, NONE, UnionFind};
use crate::model::Stop;

/// The cost of a choice that no cycle may make.
pub(crate) const FORBIDDEN: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Unseen,
    Even,
    Odd,
}

/// An edge from an even vertex, under the cost of the path through it. As one integer it compares without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arc(u128);

impl Arc {
    fn new(cost: u32, from: u32, to: u32) -> Self {
        Self(u128::from(cost) << 64 | u128::from(from) << 32 | u128::from(to))
    }

    fn parts(self) -> (u32, u32, u32) {
        ((self.0 >> 64) as u32, (self.0 >> 32) as u32, self.0 as u32)
    }
}

/// The vertices of element `i` are `2i` and `2i + 1`.
pub(crate) struct Matching<'a> {
    graph: &'a Graph,
    /// Those of leaving out each element, and of having it.
    costs: &'a [[u32; 2]],
    mates: Vec<u32>,
    labels: Vec<Label>,
    /// The unmatched edge by which the alternating path to the root goes on.
    parents: Vec<u32>,
    /// The blossoms, named by their bases.
    bases: UnionFind,
    marks: Vec<u32>,
    stamp: u32,
    seen: Vec<u32>,
    arcs: BinaryHeap<Reverse<Arc>>,
    /// Those that add nothing to the cost at hand, which need no heap.
    free_arcs: Vec<Arc>,
    /// An edge that the search at hand may not leave unused.
    forced: u32,
    /// The work done.
    pub ticks: u64,
    _memory: Lease,
}

/// The new pairs of an augmenting path, and their cost.
struct Path {
    cost: u32,
    pairs: Vec<[u32; 2]>,
}

impl<'a> Matching<'a> {
    /// Takes each of the `wanted` edges that finds two open slots.
    pub fn greedy(
        graph: &'a Graph,
        costs: &'a [[u32; 2]],
        wanted: impl Iterator<Item = u32>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let vertices = 2 * graph.elements();
        let mut matching = Self {
            _memory: budget.reserve(28 * vertices as u64)?,
            graph,
            costs,
            mates: (0..2 * graph.edges.len() as u32).map(|half| half ^ 1).collect(),
            labels: vec![Label::Unseen; vertices],
            parents: vec![0; vertices],
            bases: UnionFind::new(vertices),
            marks: vec![0; vertices],
            stamp: 0,
            seen: Vec::new(),
            arcs: BinaryHeap::new(),
            free_arcs: Vec::new(),
            forced: NONE,
            ticks: 10 * vertices as u64,
        };
        matching.mates.resize(vertices, NONE);
        for (index, edge) in wanted.enumerate().filter(|&(_, edge)| costs[edge as usize][1] != FORBIDDEN) {
            budget.check_at(index)?;
            let slots = graph.edges[edge as usize].map(|node| {
                let first = 2 * graph.element_of(node);
                (first..first + 2).find(|&slot| matching.mates[slot as usize] == NONE)
            });
            if let [Some(a), Some(b)] = slots {
                matching.pair([a, 2 * edge]);
                matching.pair([b, 2 * edge + 1]);
            }
        }
        for (element, &[without, with]) in costs.iter().enumerate() {
            let (first, second) = (2 * element as u32, 2 * element as u32 + 1);
            if matching.mates[first as usize] == second && without == FORBIDDEN {
                matching.mates[first as usize..=second as usize].fill(NONE);
            } else if matching.mates[first as usize] == NONE && without <= with {
                matching.pair([first, second]);
            }
        }
        Ok(matching)
    }

    /// Makes the matching perfect. Returns false if no disjoint cycles avoid all that is forbidden. It hands its
    /// work over to `spend` as it goes.
    pub fn complete(&mut self, spend: &dyn Fn(u64), budget: &Budget) -> Result<bool, Stop> {
        for vertex in 0..self.mates.len() as u32 {
            budget.check_at(vertex as usize)?;
            if self.mates[vertex as usize] == NONE {
                let Some(path) = self.search(vertex, u32::MAX, usize::MAX, budget)? else { return Ok(false) };
                path.pairs.into_iter().for_each(|pair| self.pair(pair));
                if self.ticks > 1 << 20 {
                    spend(std::mem::take(&mut self.ticks));
                }
            }
        }
        Ok(true)
    }

    /// Brings one of the `edges` into a perfect matching, by the cheapest alternating cycle that a search of `steps`
    /// steps from each finds, if that costs at most `most`.
    pub fn force_one(&mut self, edges: &[u32], mut most: u32, steps: usize, budget: &Budget) -> Result<bool, Stop> {
        let mut best = None;
        for &edge in edges {
            let (half, own_cost) = (2 * edge, self.costs[edge as usize][1]);
            if self.mates[half as usize] == half + 1 && own_cost <= most {
                self.mates[half as usize..=half as usize + 1].fill(NONE);
                self.forced = edge;
                if let Some(path) = self.search(half, most - own_cost, steps, budget)? {
                    (most, best) = ((own_cost + path.cost).saturating_sub(1), Some(path));
                }
                self.pair([half, half + 1]);
            }
        }
        self.forced = NONE;
        Ok(best.map(|path| path.pairs.into_iter().for_each(|pair| self.pair(pair))).is_some())
    }

    /// The cycles of a perfect matching.
    pub fn into_cover(self) -> Cover {
        let (graph, used) = (self.graph, self.mates.iter().step_by(2).zip(0..).map(|(&mate, edge)| mate / 2 != edge));
        let used = used.take(graph.edges.len()).collect();
        drop(self);
        Cover::new(graph, used)
    }

    fn pair(&mut self, [a, b]: [u32; 2]) {
        (self.mates[a as usize], self.mates[b as usize]) = (b, a);
    }

    /// Makes a vertex even, and offers its edges.
    fn scan(&mut self, vertex: u32, distance: u32) {
        let (graph, element) = (self.graph, vertex / 2);
        self.labels[vertex as usize] = Label::Even;
        let mut offer = |to: u32, mut cost: u32| {
            // The path goes on through the mate, and if that is the other half, it takes the element up.
            if self.mates[to as usize] == to ^ 1 {
                cost = cost.saturating_add(self.costs[to as usize / 2][1]);
            }
            if cost != FORBIDDEN && self.mates[vertex as usize] != to && self.labels[to as usize] != Label::Odd {
                match cost {
                    0 => self.free_arcs.push(Arc::new(distance, vertex, to)),
                    _ => self.arcs.push(Reverse(Arc::new(distance.saturating_add(cost), vertex, to))),
                }
            }
        };
        offer(vertex ^ 1, if element == self.forced { FORBIDDEN } else { self.costs[element as usize][0] });
        match graph.edges.get(element as usize) {
            Some(ends) => {
                let slot = 2 * graph.element_of(ends[vertex as usize % 2]);
                offer(slot, 0);
                offer(slot + 1, 0);
            }
            None => {
                let node = element - graph.edges.len() as u32;
                for &edge in graph.edges_at(node) {
                    offer(2 * edge + u32::from(graph.edges[edge as usize][1] == node), 0);
                }
            }
        }
    }

    /// An augmenting path from an open vertex that costs at most `most`.
    fn search(&mut self, root: u32, most: u32, steps: usize, budget: &Budget) -> Result<Option<Path>, Stop> {
        for vertex in self.seen.drain(..) {
            self.labels[vertex as usize] = Label::Unseen;
            self.bases.detach(vertex);
        }
        self.arcs.clear();
        self.free_arcs.clear();
        self.seen.push(root);
        self.scan(root, 0);
        for _ in 0..steps {
            self.ticks += 40;
            budget.check_at((self.ticks / 40) as usize)?;
            let arc = self.free_arcs.pop().or_else(|| self.arcs.pop().map(|arc| arc.0));
            let Some((distance, from, to)) = arc.map(Arc::parts).filter(|arc| arc.0 <= most) else { break };
            let label = self.labels[to as usize];
            match label {
                Label::Unseen if self.mates[to as usize] == NONE => {
                    let earlier = |&[_, even]: &[u32; 2]| {
                        let odd = Some(self.mates[even as usize]).filter(|&odd| odd != NONE)?;
                        Some([odd, self.parents[odd as usize]])
                    };
                    return Ok(Some(Path {
                        cost: distance,
                        pairs: std::iter::successors(Some([to, from]), earlier).collect(),
                    }));
                }
                Label::Unseen => {
                    let mate = self.mates[to as usize];
                    (self.labels[to as usize], self.parents[to as usize]) = (Label::Odd, from);
                    self.seen.extend([to, mate]);
                    self.scan(mate, distance);
                }
                Label::Even if self.bases.find(from) != self.bases.find(to) => {
                    #[cfg(test)]
                    cov_mark::hit!(blossom_is_shrunk);
                    let base = self.common_base(from, to);
                    let mut absorbed = Vec::new();
                    self.shrink(from, to, base, distance, &mut absorbed);
                    self.shrink(to, from, base, distance, &mut absorbed);
                    absorbed.into_iter().for_each(|vertex| self.bases.unite(vertex, base));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// The base of the blossom where the paths from two even vertices to the root meet.
    fn common_base(&mut self, mut a: u32, mut b: u32) -> u32 {
        self.stamp += 1;
        loop {
            if a != NONE {
                a = self.bases.find(a);
                if std::mem::replace(&mut self.marks[a as usize], self.stamp) == self.stamp {
                    return a;
                }
                a = self.parents.get(self.mates[a as usize] as usize).copied().unwrap_or(NONE);
            }
            (a, b) = (b, a);
        }
    }

    /// Goes from `vertex` up to the base, pointing the path round the other side of the blossom, through `across`.
    fn shrink(&mut self, mut vertex: u32, mut across: u32, base: u32, distance: u32, absorbed: &mut Vec<u32>) {
        while self.bases.find(vertex) != base {
            self.parents[vertex as usize] = across;
            across = self.mates[vertex as usize];
            if self.labels[across as usize] == Label::Odd {
                self.scan(across, distance);
            }
            absorbed.extend([vertex, across]);
            vertex = self.parents[across as usize];
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::testing::{self, cycles};

    #[test]
    fn it_finds_a_cover_whenever_there_is_one_and_can_force_an_edge_into_it() {
        cov_mark::check!(blossom_is_shrunk);
        let (budget, mut rng, mut outcomes) = (Budget::unlimited(), testing::rng(5), [0; 2]);
        for graph in cycles::random_graphs(5, 600) {
            let mut cost = |is_forbidden: bool| if is_forbidden { FORBIDDEN } else { rng.random_range(1..9) };
            let costs: Vec<[u32; 2]> = (0..graph.elements())
                .map(|element| {
                    [cost(graph.required[element]), cost(element % 11 == 3 && element + 1 < graph.edges.len())]
                })
                .collect();
            let mut truth = cycles::covers(&graph);
            truth.retain(|cover| cover.edges().all(|edge| costs[edge as usize][1] != FORBIDDEN));

            let wanted = (0..graph.edges.len() as u32).filter(|_| rng.random_bool(0.5));
            let mut matching = Matching::greedy(&graph, &costs, wanted, &budget).unwrap();
            let is_perfect = matching.complete(&|_| {}, &budget).unwrap();
            assert_eq!(is_perfect, !truth.is_empty(), "{graph:?}");
            outcomes[usize::from(is_perfect)] += 1;
            if is_perfect {
                let edge = rng.random_range(0..graph.edges.len() as u32);
                matching.force_one(&[edge], 1 << 20, usize::MAX, &budget).unwrap();
                let cover = matching.into_cover();
                assert!(truth.iter().any(|other| other.used() == cover.used()), "{graph:?}");
                assert_eq!(cover.has(edge), truth.iter().any(|other| other.has(edge)), "{edge} of {graph:?}");
            }
        }
        assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
    }
}
