//! The shape that the exact engines work on: nodes and edges, with what an edge stands for kept elsewhere.

use rustc_hash::FxHashMap;

use super::blocks::Chain;
use super::cells::NONE;
use crate::budget::Budget;
use crate::model::Stop;

/// A node has at most four edges. Two edges may join the same nodes, but none joins a node to itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Network {
    /// Each node's row and column.
    pub places: Vec<[u32; 2]>,
    pub edges: Vec<[u32; 2]>,
    pub start: u32,
    pub goal: u32,
}

/// Some edges of a network as a network of their own.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub network: Network,
    /// For each edge of the part, its number in the whole.
    pub edges: Vec<u32>,
}

impl Network {
    pub fn nodes(&self) -> usize {
        self.places.len()
    }

    pub fn is_end(&self, node: u32) -> bool {
        node == self.start || node == self.goal
    }

    /// The node at the other end of the edge.
    #[inline]
    pub fn across(&self, edge: u32, node: u32) -> u32 {
        let [a, b] = self.edges[edge as usize];
        a ^ b ^ node
    }

    /// Each node's edges, padded with [`NONE`].
    pub fn incidence(&self) -> Vec<[u32; 4]> {
        let mut incidence = vec![[NONE; 4]; self.nodes()];
        for (edge, ends) in (0..).zip(&self.edges) {
            for &node in ends {
                let free = incidence[node as usize].iter_mut().find(|slot| **slot == NONE);
                *free.expect("a node has at most four edges") = edge;
            }
        }
        incidence
    }

    /// Each node's neighbours, in the order of [`incidence`](Self::incidence).
    pub fn neighbours(&self) -> Vec<[u32; 4]> {
        let across = |node, edge| if edge == NONE { NONE } else { self.across(edge, node) };
        let mut lists = self.incidence();
        (0..).zip(&mut lists).for_each(|(node, edges)| *edges = edges.map(|edge| across(node, edge)));
        lists
    }

    /// Those edges, with new ends.
    pub fn part(&self, edges: Vec<u32>, start: u32, goal: u32) -> Part {
        let (mut numbers, mut places) = (FxHashMap::default(), Vec::new());
        let mut number = |node: u32| {
            *numbers.entry(node).or_insert_with(|| {
                places.push(self.places[node as usize]);
                places.len() as u32 - 1
            })
        };
        let (start, goal) = (number(start), number(goal));
        let ends = edges.iter().map(|&edge| self.edges[edge as usize].map(&mut number)).collect();
        Part { network: Self { places, edges: ends, start, goal }, edges }
    }

    /// The chain of blocks, from the start to the goal, which must be joined. A route is a route through each.
    pub fn blocks(&self, budget: &Budget) -> Result<Vec<Part>, Stop> {
        let chain = Chain::find(&self.neighbours(), self.start, self.goal, budget)?.expect("the ends are joined");
        let mut edges = vec![Vec::new(); chain.blocks()];
        for (edge, &[a, b]) in (0..).zip(&self.edges) {
            if let Some(block) = edges.get_mut(chain.block_between(a, b) as usize) {
                block.push(edge);
            }
        }
        let parts = edges.into_iter().zip(chain.cut_vertices.windows(2));
        parts.map(|(edges, ends)| budget.check().map(|()| self.part(edges, ends[0], ends[1]))).collect()
    }
}

impl Part {
    /// From a value for each edge of the whole, one for each edge of the part.
    pub fn pick<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.edges.iter().map(|&edge| values[edge as usize].clone()).collect()
    }
}
