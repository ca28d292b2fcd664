//! Corridors as single edges. A route that enters a cell with two neighbours must leave by the other.

use super::cells::{Graph, NONE};
use super::edge_set::EdgeSet;
use super::network::Network;
use crate::budget::{Budget, Lease};
use crate::model::Stop;

/// The way from a junction or an end to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corridor {
    /// Where it begins.
    pub cell: u32,
    pub side: u8,
    pub steps: u32,
}

impl Corridor {
    pub fn is_on(&self, route: &EdgeSet) -> bool {
        route.has(self.cell, self.side.into())
    }

    /// Its links, each as a cell and the side it is left by.
    pub fn links<'a>(&self, graph: &'a Graph) -> impl Iterator<Item = (u32, usize)> + use<'a> {
        onward(graph, self.cell, self.side.into()).take(self.steps as usize)
    }
}

/// The routes of the network are those of the graph, one for one.
pub(crate) struct Corridors {
    pub network: Network,
    /// What each edge stands for.
    pub corridors: Vec<Corridor>,
    /// Each node's cell.
    pub cells: Vec<u32>,
    _memory: Lease,
}

/// The links from `cell` by that side, and on without turning back, each as a cell and the side it is left by.
fn onward(graph: &Graph, cell: u32, side: usize) -> impl Iterator<Item = (u32, usize)> + '_ {
    std::iter::successors(Some((cell, side)), |&(cell, side)| {
        let next = graph.next[cell as usize][side];
        graph.sides(next).find(|&(onward, _)| onward != side ^ 1).map(|(onward, _)| (next, onward))
    })
}

impl Corridors {
    /// Contracts a graph of [usable](Graph::usable) cells.
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Self, Stop> {
        Self::keeping(graph, |_| false, budget)
    }

    /// The same, with some more cells as nodes. An end that is [`NONE`] stays so.
    pub fn keeping(graph: &Graph, keep: impl Fn(u32) -> bool, budget: &Budget) -> Result<Self, Stop> {
        let is_node = |&cell: &u32| graph.is_end(cell) || graph.sides(cell).count() != 2 || keep(cell);
        let _scratch = budget.reserve(8 * graph.cells() as u64)?;
        let cells: Vec<u32> = (0..graph.cells() as u32).filter(is_node).collect();
        let memory = budget.reserve(52 * cells.len() as u64)?;
        budget.check()?;
        let mut node_of = vec![NONE; graph.cells()];
        for (node, &cell) in (0..).zip(&cells) {
            node_of[cell as usize] = node;
        }
        let (mut edges, mut corridors) = (Vec::with_capacity(2 * cells.len()), Vec::with_capacity(2 * cells.len()));
        for (node, &cell) in (0..).zip(&cells) {
            budget.check_at(node as usize)?;
            for (side, _) in graph.sides(cell) {
                let reached =
                    onward(graph, cell, side).map(|(cell, side)| node_of[graph.next[cell as usize][side] as usize]);
                let (steps, other) = (1..).zip(reached).find(|&(_, other)| other != NONE).expect("it ends at a node");
                if node < other {
                    edges.push([node, other]);
                    corridors.push(Corridor { cell, side: side as u8, steps });
                }
            }
        }
        budget.check()?;
        let places = cells.iter().map(|&cell| graph.places[cell as usize]).collect();
        let [start, goal] = [graph.start, graph.goal].map(|end| node_of.get(end as usize).copied().unwrap_or(NONE));
        let network = Network { places, edges, start, goal };
        Ok(Self { network, corridors, cells, _memory: memory })
    }

    /// The links of those edges.
    pub fn edge_set(&self, graph: &Graph, edges: impl IntoIterator<Item = u32>) -> EdgeSet {
        let mut set = EdgeSet::empty(graph);
        for edge in edges {
            for (cell, side) in self.corridors[edge as usize].links(graph) {
                set.toggle(graph, cell, side);
            }
        }
        set
    }
}
